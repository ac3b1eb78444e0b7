//! Texts with a terminator.

use core::ffi::c_int;
use core::fmt::{self, Display, Write};

use crate::codes::Error;

/// What is left of a buffer of zeros. The last is never written over, nor is a character cut in two.
struct Rest<'a>(&'a mut [u8]);

impl Write for Rest<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let length = text.floor_char_boundary(self.0.len().saturating_sub(1));
        let room = self.0.split_off_mut(..length).unwrap_or_default();
        room.iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte);
        if length == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// Has `say` write into a `buffer` of zeros, and returns the length of what it wrote.
pub fn write(
    buffer: &mut [u8],
    say: impl FnOnce(&mut dyn Write) -> Result<fmt::Result, Error>,
) -> Result<c_int, Error> {
    let (size, mut rest) = (buffer.len(), Rest(buffer));
    match say(&mut rest)? {
        Ok(()) if size > 0 => Ok((size - rest.0.len()) as c_int),
        _ => Err(Error::TooSmall),
    }
}

/// As much of `text` as fits.
pub fn array<const N: usize>(text: impl Display) -> [u8; N] {
    let mut bytes = [0; N];
    let _ = write!(Rest(&mut bytes), "{text}");
    bytes
}
