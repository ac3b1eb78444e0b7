//! Presses, from the pins and from a terminal.

use gridlet_core::handheld::Button;

use crate::chip;

/// The microseconds between two looks at the pins, which outlast a bounce.
const TICK: u32 = 20_000;
/// The ticks after which a held arrow repeats, and between its repeats.
const REPEAT: (u8, u8) = (20, 5);

/// What the player has done.
#[derive(Clone, Copy)]
pub enum Key {
    /// A button, or the arrow or Enter that stands for it.
    Button(Button),
    /// Any other byte from the terminal.
    Typed(u8),
}

#[derive(Default)]
pub struct Buttons {
    looked: u32,
    held: Option<Button>,
    until_repeat: u8,
}

impl Buttons {
    pub fn poll(&mut self) -> Option<Button> {
        let now = chip::microseconds();
        if now.wrapping_sub(self.looked) < TICK {
            return None;
        }
        let before = core::mem::replace(&mut self.held, chip::held());
        (self.looked, self.until_repeat) = (now, self.until_repeat.saturating_sub(1));
        self.until_repeat = match self.held {
            held if held != before => REPEAT.0,
            held if held != Some(Button::Select) && self.until_repeat == 0 => REPEAT.1,
            _ => return None,
        };
        self.held
    }
}

/// The last two bytes from the terminal, the newer last.
#[derive(Default)]
pub struct Terminal([u8; 2]);

impl Terminal {
    pub fn read(&mut self, byte: u8) -> Option<Key> {
        const ESCAPE: u8 = 0x1B;
        let before = self.0;
        self.0 = [before[1], byte];
        Some(Key::Button(match (before, byte) {
            ([ESCAPE, b'[' | b'O'], b'A') => Button::Up,
            ([ESCAPE, b'[' | b'O'], b'B') => Button::Down,
            ([ESCAPE, b'[' | b'O'], b'C') => Button::Right,
            ([ESCAPE, b'[' | b'O'], b'D') => Button::Left,
            (_, ESCAPE) | ([_, ESCAPE], _) | ([_, b'\r'], b'\n') => return None,
            (_, b'\r' | b'\n') => Button::Select,
            _ => return Some(Key::Typed(byte)),
        }))
    }
}
