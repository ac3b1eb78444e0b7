//! The five games of gridlet on a micro:bit v1, played over its serial port.
//!
//! `play.rs` is the loop that all games share, and a line in `games.rs` is all that one game needs.

#![no_std]
#![no_main]
#![cfg_attr(feature = "play-only", allow(dead_code, reason = "the rest is left out on purpose"))]

mod board;
mod console;
mod games;
#[cfg_attr(not(feature = "measure"), path = "meter_off.rs")]
mod meter;
mod moves;
#[cfg_attr(feature = "play-only", path = "play_only.rs")]
mod play;
mod screen;

use console::{Line, print, print_all};
use games::{Entry, GAMES};

#[cfg_attr(target_arch = "arm", cortex_m_rt::entry)]
#[cfg_attr(target_arch = "riscv32", riscv_rt::entry)]
fn main() -> ! {
    board::start();
    meter::start();
    let mut line = Line::new();
    while line.command() != b"quit" {
        match requested(&line) {
            // A game returns with the line that ended it, and its memory is free for the next.
            Some((game, is_variant, seed)) => (game.play)(&mut line, is_variant, seed),
            None => {
                print("Type `new GAME [SEED]` or `quit`. The games are:");
                GAMES.iter().for_each(|game| print_all(&[" ", game.names[0], " ", game.names[1]]));
                print("\n");
                line.read();
            }
        }
    }
    board::stop()
}

/// The game that `line` asks for, whether under its variant's rules, and the seed.
fn requested(line: &Line) -> Option<(&'static Entry, bool, u32)> {
    let mut words = line.words();
    let (command, name, seed) = (words.word(), words.word(), words.number().unwrap_or(1));
    #[cfg(feature = "planted-panic")]
    assert!(seed != 13);
    let is_named = |known: &str| command == b"new" && known.as_bytes() == name;
    let game = GAMES.iter().find(|game| is_named(game.names[0]) || is_named(game.names[1]))?;
    Some((game, is_named(game.names[1]), seed))
}

/// Nothing can reach this, so the linker drops it; `./check` makes sure of that.
#[panic_handler]
#[inline(never)]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    board::stop()
}
