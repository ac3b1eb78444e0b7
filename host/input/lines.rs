//! Text, one line in memory at a time.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Error, Result, anyhow, bail};

use super::Notes;

/// The most bytes in a line of a format that streams.
pub const MAX_LINE: usize = 1 << 20;

/// Lines that end in LF, CRLF or CR.
pub struct Lines {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    number: usize,
    after_return: bool,
    pub notes: Notes,
}

impl Lines {
    pub(super) fn new(name: String, utf8: Box<dyn Read>, notes: Notes) -> Self {
        let reader = BufReader::with_capacity(64 << 10, utf8);
        Self { name, reader, line: Vec::new(), number: 0, after_return: false, notes }
    }

    /// The next line, without its ending. Nothing can be read after an error.
    pub fn next_line(&mut self) -> Result<Option<&str>> {
        if !self.read_line()? {
            return Ok(None);
        }
        // Files that were joined keep the marks that they started with.
        Ok(Some(str::from_utf8(&self.line)?.trim_start_matches('\u{FEFF}')))
    }

    fn read_line(&mut self) -> Result<bool> {
        self.line.clear();
        self.number += 1;
        loop {
            let buffer =
                self.reader.fill_buf().with_context(|| format!("cannot read {}", self.name))?;
            if buffer.is_empty() {
                return Ok(!self.line.is_empty());
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.unwrap_or(buffer.len());
            self.line.extend_from_slice(&buffer[..taken]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(taken + usize::from(end.is_some()));
            if self.line.len() > MAX_LINE {
                bail!(self.error(format!("the line is past the limit of {} MB", MAX_LINE >> 20)));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// An error in the line last read.
    pub fn error(&self, cause: impl Display) -> Error {
        self.error_at(self.number, cause)
    }

    pub fn error_at(&self, line: usize, cause: impl Display) -> Error {
        anyhow!("{}:{line}: {cause:#}", self.name)
    }

    /// Tells the user of something in `line` that was left out, or read in one of several ways.
    pub fn note_at(&self, line: usize, note: impl Display) {
        self.notes.add(format!("{}:{line}: {note}", self.name));
    }
}
