//! Lines in and text out, over the serial port.

use core::fmt;

use crate::board;

pub fn print(text: &str) {
    text.bytes().for_each(put);
}

pub fn print_all(texts: &[&str]) {
    texts.iter().copied().for_each(print);
}

pub fn put(byte: u8) {
    if byte == b'\n' {
        board::send(b'\r');
    }
    board::send(byte);
}

/// Prints `value` on the right of `width` columns.
pub fn print_number(value: u32, width: usize) {
    // Long division by hand: a Cortex-M0 has none, and the library's takes 250 bytes.
    let (mut tens, mut units) = (0, value);
    for bit in (0..29).rev() {
        if units >> bit >= 10 {
            (tens, units) = (tens | 1 << bit, units - (10 << bit));
        }
    }
    if tens > 0 {
        // At most ten deep.
        print_number(tens, width.saturating_sub(1));
    } else {
        (1..width).for_each(|_| put(b' '));
    }
    put(b'0' + units as u8);
}

/// The serial port, for `write!`.
pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        print(text);
        Ok(())
    }
}

/// The line last typed.
pub struct Line {
    bytes: [u8; 40],
    length: usize,
}

impl Line {
    pub const fn new() -> Self {
        Self { bytes: [0; 40], length: 0 }
    }

    /// Prompts, and reads up to the end of a line that is not empty.
    pub fn read(&mut self) {
        print("> ");
        self.length = 0;
        loop {
            match board::receive() {
                b'\r' | b'\n' if self.length > 0 => return put(b'\n'),
                8 | 127 if self.length > 0 => {
                    self.length -= 1;
                    print("\x08 \x08");
                }
                byte @ b' '..=b'~' => {
                    if let Some(slot) = self.bytes.get_mut(self.length) {
                        *slot = byte.to_ascii_lowercase();
                        self.length += 1;
                        put(byte);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn words(&self) -> Words<'_> {
        Words(self.bytes.get(..self.length).unwrap_or_default())
    }

    pub fn command(&self) -> &[u8] {
        self.words().word()
    }
}

/// What is left of a line.
pub struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    /// The next word, which is empty at the end of the line.
    pub fn word(&mut self) -> &'a [u8] {
        let rest = self.0.trim_ascii_start();
        let end = rest.iter().position(|&byte| byte == b' ').unwrap_or(rest.len());
        let (word, rest) = rest.split_at_checked(end).unwrap_or_default();
        self.0 = rest;
        word
    }

    pub fn number<T: TryFrom<u32>>(&mut self) -> Option<T> {
        number(self.word())
    }
}

/// Reads up to nine digits.
pub fn number<T: TryFrom<u32>>(word: &[u8]) -> Option<T> {
    let is_number = (1..=9).contains(&word.len()) && word.iter().all(u8::is_ascii_digit);
    let digits = word.iter().map(|digit| u32::from(digit - b'0'));
    is_number.then(|| digits.fold(0, |value, digit| value * 10 + digit))?.try_into().ok()
}
