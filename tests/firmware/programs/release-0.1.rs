#![no_std]
#![no_main]

use cortex_m_semihosting::{debug, hprintln};
use gridlet_core::sudoku::{Classic, ClassicWorkspace, Generator, Hinter, Options, Rules};
use gridlet_core::{Budget, Game, History, Progress, Status, Task, random};

/// Runs long work a slice at a time.
fn run<T: Task>(task: &mut T) -> T::Output {
    loop {
        if let Progress::Done(output) = task.advance(&mut Budget::slice()) {
            return output;
        }
        // Feed the watchdog, refresh the display, read the buttons.
    }
}

fn play(seed: u64, workspace: &mut ClassicWorkspace) -> Option<Status> {
    let rng = random::seeded(seed);
    let puzzle = run(&mut Generator::new(Rules::CLASSIC, Options::default(), rng, &mut *workspace)).ok()?;

    // The last 32 moves can be undone.
    let mut history = History::<_, 32>::new(Classic::new(puzzle));
    while history.game().status() == Status::Playing {
        // A real firmware draws `history.game().view()` here, and plays the player's move.
        let hint = run(&mut Hinter::new(history.game().view(), &mut *workspace)).ok()?;
        history.play(hint.next).ok()?;
    }
    Some(history.game().status())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` makes this a safe `&mut`. Built on the stack, a workspace may be copied, and overflow it.
    static mut WORKSPACE: ClassicWorkspace = ClassicWorkspace::new();

    hprintln!("{:?}", play(7, WORKSPACE));
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
