//! A handheld with the five games of gridlet: a menu, and a saved game for each of its entries.

#![no_std]
#![no_main]

mod console;
mod games;

use core::fmt::Display;

use gridlet_board::Flash;
use gridlet_core::handheld::{AnyRound, Button, Choice, Command, Handheld, Saves, State};
use gridlet_core::handheld::{draw_list, draw_text};

use self::console::{Console, Input};
use self::games::SAVE_ROOM;

struct Firmware {
    console: Console,
    saves: Saves<Flash>,
    /// The place in the menu.
    chosen: usize,
    /// The seed of a new game that has been typed for, in place of the saved one.
    typed: Option<u32>,
}

#[cfg_attr(target_arch = "arm", cortex_m_rt::entry)]
#[cfg_attr(target_arch = "riscv32", riscv_rt::entry)]
fn main() -> ! {
    let (board, flash) = gridlet_board::start();
    let mut firmware =
        Firmware { console: Console::new(board), saves: Saves::new(flash), chosen: 0, typed: None };
    loop {
        if firmware.typed.is_none() {
            firmware.choose();
        }
        let seed = firmware.typed.take();
        if let Some(entry) = games::menu().nth(firmware.chosen)
            && let Err(error) = entry.open(&mut |round| firmware.play(round, seed))
        {
            firmware.tell(&error);
        }
    }
}

impl Firmware {
    fn choose(&mut self) {
        let last = games::menu().count().saturating_sub(1);
        loop {
            self.console.show(&mut |frame| draw_list(frame, games::menu(), self.chosen));
            self.chosen = match self.wait() {
                Input::Button(Button::Up) => self.chosen.checked_sub(1).unwrap_or(last),
                Input::Button(Button::Down) if self.chosen < last => self.chosen + 1,
                Input::Button(Button::Down) => 0,
                Input::Button(Button::Select) => return,
                Input::New(place, seed) => return (self.chosen, self.typed) = (place, Some(seed)),
                _ => self.chosen,
            };
        }
    }

    fn play(&mut self, round: &mut dyn AnyRound, seed: Option<u32>) {
        let mut handheld = Handheld::new(round, seed.unwrap_or_else(gridlet_board::random));
        if seed.is_none() {
            self.use_saves(&mut handheld, true);
        }
        while !handheld.has_left() {
            if handheld.step() {
                self.use_saves(&mut handheld, false);
                self.console.show(&mut |frame| handheld.draw(frame));
            }
            // What is typed while a puzzle is being made waits for it.
            if seed.is_some() && handheld.round().state() == State::Generating {
                continue;
            }
            match self.console.poll() {
                Some(Input::Button(button)) => handheld.press(button),
                Some(Input::Hint) => handheld.choose(Choice::Command(Command::Hint)),
                Some(Input::New(place, seed)) => {
                    return (self.chosen, self.typed) = (place, Some(seed));
                }
                None => {}
            }
        }
    }

    /// Resumes the saved game, or keeps this one. Out of line, so that its buffer is not always on the stack.
    #[inline(never)]
    fn use_saves(&mut self, handheld: &mut Handheld<'_>, resumes: bool) {
        let buffer = &mut [0; SAVE_ROOM];
        let result = match resumes {
            true => self.saves.resume(handheld, buffer).map(drop),
            false => self.saves.keep(handheld, buffer),
        };
        result.unwrap_or_else(|error| self.tell(&error));
    }

    fn tell(&mut self, error: &dyn Display) {
        self.console.show(&mut |frame| draw_text(frame, error));
        self.wait();
    }

    fn wait(&mut self) -> Input {
        loop {
            if let Some(input) = self.console.poll() {
                return input;
            }
        }
    }
}

/// Nothing can reach this, so the linker drops it; `./check` makes sure of that.
#[panic_handler]
#[inline(never)]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    gridlet_board::stop()
}
