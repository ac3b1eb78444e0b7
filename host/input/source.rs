//! A file or a pipe, as bytes or as lines of text in whatever encoding it has.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, GB18030, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most bytes of a format that is read whole.
pub const MAX_FILE: usize = 16 << 20;
/// The most bytes in a line of a format that streams.
pub const MAX_LINE: usize = 1 << 20;
/// How much is read ahead to tell the format.
const HEAD: usize = 8 << 10;

/// Something to read puzzles from.
pub struct Input {
    name: String,
    head: Vec<u8>,
    rest: Box<dyn Read>,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin());
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Self::new(&name, file)
    }

    /// Standard input, whose writer may be waiting for the answer to its first line.
    pub fn conversation() -> Self {
        let mut head = vec![0; HEAD];
        // A failure here comes again at the first line.
        let length = io::stdin().read(&mut head).unwrap_or(0);
        head.truncate(length);
        Self { name: "standard input".into(), head, rest: Box::new(io::stdin()) }
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::new(name, Cursor::new(bytes.into())).expect("memory can be read")
    }

    fn new(name: &str, mut reader: impl Read + 'static) -> Result<Self> {
        let mut head = Vec::new();
        let read = reader.by_ref().take(HEAD as u64).read_to_end(&mut head);
        read.with_context(|| format!("cannot read {name}"))?;
        // A terminal would wait for a second end of input.
        let rest: Box<dyn Read> =
            if head.len() < HEAD { Box::new(io::empty()) } else { Box::new(reader) };
        Ok(Self { name: name.to_owned(), head, rest })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first few thousand bytes, to tell a binary format by.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// The first few thousand characters, decoded, to tell a text format by.
    pub fn head_text(&self) -> String {
        Self::from_bytes("", self.head.clone()).text().unwrap_or_default()
    }

    /// Every byte, up to [`MAX_FILE`].
    pub fn bytes(self) -> Result<Vec<u8>> {
        self.bytes_within(MAX_FILE)
    }

    /// Every byte, up to `limit`, which is a number of whole megabytes.
    pub fn bytes_within(mut self, limit: usize) -> Result<Vec<u8>> {
        let read = self.rest.take(limit as u64).read_to_end(&mut self.head);
        read.with_context(|| format!("cannot read {}", self.name))?;
        ensure!(self.head.len() <= limit, "{} is past the limit of {} MB", self.name, limit >> 20);
        Ok(self.head)
    }

    /// The whole text, up to [`MAX_FILE`], with every line ended by `\n`.
    pub fn text(self) -> Result<String> {
        let mut lines = Self::from_bytes(&self.name.clone(), self.bytes()?).lines();
        lines.longest = MAX_FILE;
        let mut text = String::new();
        while let Some(line) = lines.next_line()? {
            text.push_str(line);
            text.push('\n');
        }
        Ok(text)
    }

    pub fn lines(self) -> Lines {
        let encoding = utf16(&self.head);
        let mut bytes: Box<dyn Read> = Box::new(Cursor::new(self.head).chain(self.rest));
        if encoding.is_some() {
            bytes = Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(bytes));
        }
        Lines {
            name: self.name,
            reader: BufReader::with_capacity(64 << 10, bytes),
            line: Vec::new(),
            number: 0,
            after_return: false,
            longest: MAX_LINE,
        }
    }
}

/// UTF-16 shows in its byte-order mark or, without one, in the zero half of ASCII characters.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Lines of text, one in memory at a time. They end in LF, CRLF or CR.
pub struct Lines {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    number: usize,
    after_return: bool,
    longest: usize,
}

impl Lines {
    /// The next line, without its ending. Nothing can be read after an error.
    pub fn next_line(&mut self) -> Result<Option<&str>> {
        if !self.read_line()? {
            return Ok(None);
        }
        if !self.line.is_ascii() && str::from_utf8(&self.line).is_err() {
            // What Windows saves as "ANSI": Chinese if it reads as such, else Western.
            let chinese = GB18030.decode_without_bom_handling_and_without_replacement(&self.line);
            let text =
                chinese.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(&self.line).0);
            self.line = text.into_owned().into_bytes();
        }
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
            if self.line.len() > self.longest {
                bail!(
                    self.error(format!("the line is past the limit of {} MB", self.longest >> 20))
                );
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        let text = "a 数独\n\n12\n";
        let utf16 =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let files: [Vec<u8>; 7] = [
            text.trim_end().into(),
            text.replace('\n', "\r").into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            GB18030.encode(text).0.into(),
        ];
        for file in files {
            assert_eq!(Input::from_bytes("file", file).text().unwrap(), text);
        }
    }

    #[test]
    fn endless_input_is_refused() {
        let endless = || Input::new("pipe", io::repeat(b'1')).unwrap();
        let error = endless().lines().next_line().unwrap_err().to_string();
        assert_eq!(error, "pipe:1: the line is past the limit of 1 MB");
        assert_eq!(endless().text().unwrap_err().to_string(), "pipe is past the limit of 16 MB");
    }
}
