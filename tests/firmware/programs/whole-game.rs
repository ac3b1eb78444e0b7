//! One variant, with new puzzles, hints, undo, saves and the faces of the cells. It is weighed, never run.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::mem::MaybeUninit;

use gridlet_core::handheld::AnyRound;
use gridlet_core::scene::Scene;
use gridlet_core::{Action, Arena, Cell, Game as _, Verb};

#[macro_use]
mod variant {
    // EXPORT
}

storage!();

#[cortex_m_rt::entry]
fn main() -> ! {
    // What is hidden from the optimiser may be anything, so all the code for it is kept.
    let (mut place, arena) = (MaybeUninit::uninit(), black_box(None::<&mut Workspace>));
    let Some(arena) = arena.map(Arena::from) else { loop {} };
    let Ok(round) = Round::open(&mut place, black_box(variant::EXPORT), arena) else { loop {} };
    loop {
        let view = round.game().view();
        black_box((view.board(), view.face(black_box(Cell::new(0, 0))), round.status()));
        round.new_game(black_box(0));
        round.ask_hint();
        black_box((round.step(), round.hint()));
        black_box((round.play(black_box(Action::alone(Verb::Up, 0))), round.undo(), round.redo()));
        black_box((round.save(black_box(&mut [])).is_ok(), round.restore(black_box(&[])).is_ok()));
    }
}

#[panic_handler]
#[inline(never)]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
