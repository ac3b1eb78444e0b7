//! The caller's memory, made into references.

use core::ffi::{c_int, c_void};
use core::mem::MaybeUninit;
use core::{ptr, slice};

use gridlet_core::handheld::{AnyRound, Handheld, Round};
use gridlet_core::{Arena, Portable, gomoku, mines, nonogram, slide, sudoku};

use crate::codes::{Error, OK, answer};

/// Where a result goes. It need not hold anything yet.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

type Words = &'static mut [u64];
type Opened = Result<&'static mut dyn AnyRound, Error>;

/// Opens an export of one game, in the words that it is given.
#[repr(transparent)]
pub struct Engine(fn(&'static [u8], Words) -> Opened);

macro_rules! engines {
    ($($game:ident: $usual:ident, $large:ident;)*) => {$(
        engines!($usual, $game::Classic<'static>, 0);
        engines!($large, $game::Classic<'static>, 1);
    )*};
    ($name:ident, $game:ty, $stock:literal) => {
        #[unsafe(no_mangle)]
        pub static $name: Engine = Engine(open::<
            <$game as Portable<'static>>::Holding<
                { <$game>::STOCK[$stock].cells },
                { if let Some(bytes) = <$game>::STOCK[$stock].clues { bytes } else { 0 } },
            >,
        >);
    };
}

engines! {
    nonogram: gridlet_nonogram, gridlet_nonogram_large;
    slide: gridlet_slide, gridlet_slide_large;
    sudoku: gridlet_sudoku, gridlet_sudoku_large;
    mines: gridlet_mines, gridlet_mines_large;
    gomoku: gridlet_gomoku, gridlet_gomoku_large;
}

fn open<G: Portable<'static> + 'static>(export: &'static [u8], mut words: Words) -> Opened {
    const { assert!(crate::codes::has_codes(G::VERBS), "gridlet.h lacks a verb") };
    Ok(Round::<G>::open(take(&mut words)?, export, Arena::new(words))?)
}

/// Takes the room for a `T` off the front of `words`.
fn take<T>(words: &mut Words) -> Result<&'static mut MaybeUninit<T>, Error> {
    const { assert!(align_of::<T>() <= align_of::<u64>()) };
    let room = words.split_off_mut(..size_of::<T>().div_ceil(8)).ok_or(Error::TooSmall)?;
    // SAFETY: it is large enough, aligned, and never seen as words again.
    Ok(unsafe { &mut *room.as_mut_ptr().cast() })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridlet_open(
    game: Out<'_, *mut Handheld<'static>>,
    engine: Option<&Engine>,
    export: *const u8,
    length: usize,
    memory: *mut c_void,
    size: usize,
) -> c_int {
    answer(|| {
        let game = game.ok_or(Error::Null)?.write(ptr::null_mut());
        let Engine(open) = engine.ok_or(Error::Null)?;
        // SAFETY: the caller leaves both to us for as long as the game is used.
        let (export, memory) = unsafe { (bytes(export, length)?, buffer(memory.cast(), size)?) };
        // SAFETY: any eight bytes are a `u64`.
        let (_, mut words, _) = unsafe { memory.align_to_mut() };
        *game = take(&mut words)?.write(Handheld::new(open(export, words)?, 0));
        Ok(OK)
    })
}

/// # Safety
///
/// Unless it is null, `start` must point to `length` bytes that stay as they are for `'a`.
pub unsafe fn bytes<'a>(start: *const u8, length: usize) -> Result<&'a [u8], Error> {
    // SAFETY: the caller's promise.
    (!start.is_null()).then(|| unsafe { slice::from_raw_parts(start, length) }).ok_or(Error::Null)
}

/// Clears the bytes, since C may never have set them.
///
/// # Safety
///
/// Unless it is null, `start` must point to `size` bytes that nothing else uses for `'a`.
pub unsafe fn buffer<'a>(start: *mut u8, size: usize) -> Result<&'a mut [u8], Error> {
    if start.is_null() {
        return Err(Error::Null);
    }
    // SAFETY: the caller's promise.
    unsafe {
        start.write_bytes(0, size);
        Ok(slice::from_raw_parts_mut(start, size))
    }
}
