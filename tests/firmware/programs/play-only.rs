//! The classic rules, play and undo, and the faces of the cells. It is weighed, never run.

#![no_std]
#![no_main]

use core::hint::black_box;

use gridlet_core::scene::Scene;
use gridlet_core::sudoku::Classic;
use gridlet_core::{Action, Cell, Game, History, Verb};

#[cortex_m_rt::entry]
fn main() -> ! {
    // What is hidden from the optimiser may be anything, so all the code for it is kept.
    let mut history = History::<_, 32>::new(black_box(Classic::default()));
    loop {
        let view = history.game().view();
        black_box((view.board(), view.face(black_box(Cell::new(0, 0))), history.game().status()));
        match history.game().interpret(black_box(Action::alone(Verb::Up, 0))) {
            Some(m) => black_box(history.play(m).is_ok()),
            None => black_box(history.undo().is_some()),
        };
    }
}

#[panic_handler]
#[inline(never)]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
