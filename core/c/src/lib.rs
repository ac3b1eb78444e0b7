//! The functions of `gridlet.h`, which documents them.
//!
//! A pointer arrives as an `Option` of a reference, so that null is a value like any other. Only
//! `raw.rs` has pointers that Rust cannot check; the `unsafe` elsewhere is that of naming a symbol, and
//! of handing on the caller's promise about a buffer's length.

#![cfg_attr(target_os = "none", no_std)]
#![allow(clippy::missing_safety_doc, reason = "gridlet.h has the contract")]

mod codes;
mod display;
mod raw;
mod scene;
mod text;

use core::ffi::{c_int, c_void};

use gridlet_core::Cell;
use gridlet_core::handheld::{AnyRound, Handheld, State};

use self::codes::{BUSY, BUTTONS, Error, FlatAction, OK, answer, status};
use self::display::Display;
use self::scene::{Draw, FlatFace, ShapeSink};

type Game<'g> = Option<&'g mut Handheld<'static>>;

fn round(game: Game<'_>) -> Result<&mut dyn AnyRound, Error> {
    game.map(Handheld::round).ok_or(Error::Null)
}

/// The round, if it has a puzzle.
fn in_play(game: Game<'_>) -> Result<&mut dyn AnyRound, Error> {
    round(game).and_then(|it| if it.state().has_game() { Ok(it) } else { Err(Error::NoPuzzle) })
}

fn accepted(is_accepted: bool) -> Result<c_int, Error> {
    if is_accepted { Ok(OK) } else { Err(Error::Refused) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridlet_name(game: Game<'_>, buffer: *mut u8, size: usize) -> c_int {
    // SAFETY: the caller's promise.
    let buffer = unsafe { raw::buffer(buffer, size) };
    answer(|| text::write(buffer?, |out| Ok(out.write_str(round(game)?.export().name()))))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridlet_about(game: Game<'_>, buffer: *mut u8, size: usize) -> c_int {
    // SAFETY: the caller's promise.
    let buffer = unsafe { raw::buffer(buffer, size) };
    answer(|| text::write(buffer?, |out| Ok(out.write_str(round(game)?.export().about()))))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridlet_message(game: Game<'_>, buffer: *mut u8, size: usize) -> c_int {
    // SAFETY: the caller's promise.
    let buffer = unsafe { raw::buffer(buffer, size) };
    answer(|| text::write(buffer?, |out| Ok(round(game)?.message(out))))
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_start_puzzle(game: Game<'_>, seed: u32) -> c_int {
    answer(|| game.map(|game| game.new_game(seed)).and(Some(OK)).ok_or(Error::Null))
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_start_hint(game: Game<'_>) -> c_int {
    answer(|| {
        let round = in_play(game)?;
        round.ask_hint();
        accepted(round.state() == State::Hinting)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_step(game: Game<'_>) -> c_int {
    answer(|| {
        let round = round(game)?;
        let was_busy = round.state().is_busy();
        match round.step() {
            State::NoPuzzle => Err(Error::NoPuzzle),
            State::Ready => accepted(!was_busy || !round.has_message() || round.hint().is_some()),
            _ => Ok(BUSY),
        }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_play(game: Game<'_>, action: Option<&FlatAction>) -> c_int {
    answer(|| {
        let action = action.ok_or(Error::Null)?.read()?;
        accepted(in_play(game)?.play(action))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_undo(game: Game<'_>) -> c_int {
    answer(|| accepted(in_play(game)?.undo()))
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_redo(game: Game<'_>) -> c_int {
    answer(|| accepted(in_play(game)?.redo()))
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_restart(game: Game<'_>) -> c_int {
    answer(|| in_play(game).map(AnyRound::restart).and(Ok(OK)))
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_legal_actions(
    game: Game<'_>,
    visit: Option<extern "C" fn(*mut c_void, &FlatAction)>,
    context: *mut c_void,
) -> c_int {
    answer(|| {
        let visit = visit.ok_or(Error::Null)?;
        in_play(game)?.actions(&mut |action| visit(context, &action.into()));
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_status(game: Game<'_>) -> c_int {
    answer(|| Ok(status(in_play(game)?.status())))
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_hint(game: Game<'_>, action: raw::Out<'_, FlatAction>) -> c_int {
    answer(|| {
        action.ok_or(Error::Null)?.write(in_play(game)?.hint().ok_or(Error::Refused)?.into());
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_hint_cells(
    game: Game<'_>,
    visit: Option<extern "C" fn(*mut c_void, u8, u8)>,
    context: *mut c_void,
) -> c_int {
    answer(|| {
        let (visit, round) = (visit.ok_or(Error::Null)?, in_play(game)?);
        round.hint_cells(&mut |cell| visit(context, cell.row, cell.column));
        accepted(round.hint().is_some())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridlet_save(game: Game<'_>, buffer: *mut u8, size: usize) -> c_int {
    // SAFETY: the caller's promise.
    let buffer = unsafe { raw::buffer(buffer, size) };
    answer(|| {
        let (buffer, round) = (buffer?, in_play(game)?);
        round.save(buffer).map(|save| save.len() as c_int).or(Err(Error::TooSmall))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridlet_restore(game: Game<'_>, bytes: *const u8, length: usize) -> c_int {
    // SAFETY: the caller's promise.
    let bytes = unsafe { raw::bytes(bytes, length) };
    answer(|| Ok(game.ok_or(Error::Null)?.restore(bytes?).map(|()| OK)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_size(
    game: Game<'_>,
    columns: raw::Out<'_, u8>,
    rows: raw::Out<'_, u8>,
) -> c_int {
    answer(|| {
        let (columns, rows) = columns.zip(rows).ok_or(Error::Null)?;
        in_play(game)?.scene(&mut |scene| {
            columns.write(scene.board().size.width());
            rows.write(scene.board().size.height());
        });
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_face_at(
    game: Game<'_>,
    row: u8,
    column: u8,
    face: raw::Out<'_, FlatFace>,
) -> c_int {
    answer(|| {
        let (face, cell, mut found) = (face.ok_or(Error::Null)?, Cell::new(row, column), None);
        in_play(game)?.scene(&mut |scene| {
            found = scene.board().size.contains(cell).then(|| scene.face(cell));
        });
        face.write(found.ok_or(Error::OutOfRange)?.into());
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_shapes(
    game: Game<'_>,
    draw: Option<Draw>,
    context: *mut c_void,
) -> c_int {
    answer(|| {
        let mut sink = ShapeSink { draw: draw.ok_or(Error::Null)?, context };
        in_play(game)?.scene(&mut |scene| gridlet_core::scene::draw(scene, &mut sink));
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_press(game: Game<'_>, button: c_int) -> c_int {
    answer(|| {
        let (game, button) = (game.ok_or(Error::Null)?, BUTTONS.get(button as usize));
        game.press(*button.ok_or(Error::OutOfRange)?);
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_poll(game: Game<'_>) -> c_int {
    answer(|| {
        let game = game.ok_or(Error::Null)?;
        let [redraw, changed, exited] =
            [game.step(), game.take_change(), game.has_left()].map(c_int::from);
        Ok(redraw | changed << 1 | exited << 2)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gridlet_paint(game: Game<'_>, display: Option<&Display>) -> c_int {
    answer(|| {
        game.zip(display).and_then(|(game, it)| it.paint(game)).and(Some(OK)).ok_or(Error::Null)
    })
}

/// Nothing can reach this, so the linker drops it; `core/firmware/check` makes sure of that.
#[cfg(target_os = "none")]
#[panic_handler]
#[inline(never)]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
