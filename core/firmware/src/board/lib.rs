//! A micro:bit v1 with a display of 128x64 and five buttons, for this firmware and for one of your own.
//!
//! A terminal on the serial port can stand in for both, which is how it is played in QEMU.

#![no_std]

#[cfg_attr(target_arch = "arm", path = "microbit.rs")]
#[cfg_attr(target_arch = "riscv32", path = "virt.rs")]
mod chip;
mod flash;
mod frame;
mod keys;
mod register;

use core::convert::Infallible;

use gridlet_core::handheld::Button;

pub use self::chip::{random, stop};
pub use self::flash::Flash;
pub use self::frame::Frame;
pub use self::keys::Key;
use self::keys::{Buttons, Terminal};

/// The display and the buttons.
pub struct Board {
    buttons: Buttons,
    terminal: Terminal,
    /// Whether frames go to the terminal too, which is slow. They stop once a real button is pressed.
    is_mirrored: bool,
}

/// Starts the chip. Call it once.
pub fn start() -> (Board, Flash) {
    chip::start();
    let board =
        Board { buttons: Buttons::default(), terminal: Terminal::default(), is_mirrored: true };
    (board, Flash(()))
}

impl Board {
    /// What has been pressed or typed, if anything.
    pub fn key(&mut self) -> Option<Key> {
        let pressed = self.buttons.poll().map(Key::Button);
        let key = pressed.or_else(|| self.terminal.read(chip::receive()?))?;
        self.is_mirrored = pressed.is_none();
        Some(key)
    }

    /// As [`key`](Self::key), for a firmware that takes only buttons.
    pub fn button(&mut self) -> Option<Button> {
        if let Key::Button(button) = self.key()? { Some(button) } else { None }
    }

    /// Shows what `draw` draws. The frame is on the stack only meanwhile, so it shares that with the games.
    #[inline(never)]
    pub fn show(&mut self, draw: impl FnOnce(&mut Frame) -> Result<(), Infallible>) {
        let mut frame = Frame::DARK;
        let Ok(()) = draw(&mut frame);
        chip::display(frame.pages());
        if self.is_mirrored {
            frame.print_braille();
        }
    }
}

/// Writes to the terminal.
pub fn print(text: &[u8]) {
    text.iter().copied().for_each(chip::send);
}
