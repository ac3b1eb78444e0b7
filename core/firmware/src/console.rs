//! The buttons, and the commands that can be typed in their place.

use core::convert::Infallible;

use gridlet_board::{Board, Frame, Key, print};
use gridlet_core::handheld::Button;

use crate::games;

#[derive(Clone, Copy)]
pub enum Input {
    Button(Button),
    Hint,
    /// A new game of the menu's entry in this place, with this seed.
    New(usize, u32),
}

pub struct Console {
    board: Board,
    line: [u8; 40],
    length: usize,
}

impl Console {
    pub const fn new(board: Board) -> Self {
        Self { board, line: [0; _], length: 0 }
    }

    pub fn show(&mut self, draw: &mut dyn FnMut(&mut Frame) -> Result<(), Infallible>) {
        self.board.show(draw);
        self.prompt();
    }

    pub fn poll(&mut self) -> Option<Input> {
        match self.board.key()? {
            Key::Button(Button::Select) if self.length > 0 => {
                let input = command(self.typed());
                self.length = 0;
                print(if input.is_some() { b"" } else { b"\r\nThat is no command.\r\n" });
                self.prompt();
                return input;
            }
            Key::Button(button) => return Some(Input::Button(button)),
            Key::Typed(8 | 127) => self.length = self.length.saturating_sub(1),
            Key::Typed(byte @ b' '..=b'~') => {
                *self.line.get_mut(self.length)? = byte;
                self.length += 1;
            }
            Key::Typed(_) => {}
        }
        self.prompt();
        None
    }

    fn typed(&self) -> &[u8] {
        self.line.get(..self.length).unwrap_or_default()
    }

    fn prompt(&self) {
        print(b"\rArrows, Enter, `new NAME [SEED]`, `hint` or `quit`> ");
        print(self.typed());
        print(b"\x1b[K");
    }
}

fn command(line: &[u8]) -> Option<Input> {
    let mut words = line.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    match (words.next()?, words.next(), words.next()) {
        (b"quit", None, _) => gridlet_board::stop(),
        (b"hint", None, _) => Some(Input::Hint),
        (b"new", Some(name), seed) => {
            let place = games::menu().position(|entry| entry.name().as_bytes() == name)?;
            Some(Input::New(place, seed.map_or_else(|| Some(gridlet_board::random()), number)?))
        }
        _ => None,
    }
}

fn number(word: &[u8]) -> Option<u32> {
    let append =
        |n: u32, &digit: &u8| n.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
    word.iter().try_fold(0, append)
}
