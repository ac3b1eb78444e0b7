//! A file or a pipe, as bytes or as text.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Lines, Notes, excerpt};

/// The most bytes of a format that is read whole.
pub const MAX_FILE: usize = 16 << 20;
/// How much tells the format. No more is read ahead from a pipe, whose writer may be slow.
const HEAD: usize = 8 << 10;
/// How much of a file that streams tells its encoding.
const SAMPLE: usize = 1 << 20;

/// Something to read puzzles from.
pub struct Input {
    name: String,
    start: Vec<u8>,
    rest: Box<dyn Read>,
    /// Set where it is known, and need not be told from the bytes.
    encoding: Option<&'static Encoding>,
    pub notes: Notes,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin(), HEAD);
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Self::new(&name, file, SAMPLE)
    }

    /// The file that a user names or, where a puzzle or a link is pasted in its place, that text.
    pub fn given(argument: &Path) -> Result<Self> {
        let is_word = |it: &str| it.len() < 12 && it.starts_with(char::is_alphabetic);
        let extension = argument.extension().and_then(OsStr::to_str).unwrap_or("");
        let is_file_name = is_word(extension) && extension.chars().all(char::is_alphanumeric);
        match argument.to_str() {
            Some(text) if text != "-" && !is_file_name && !argument.exists() => {
                Ok(Self::from_text(&format!("`{}` (which is no file)", excerpt(text)), text))
            }
            _ => Self::open(argument),
        }
    }

    /// Standard input, whose writer may be waiting for the answer to its first line.
    pub fn conversation() -> Self {
        const MARK: &str = "\u{FEFF}";
        let mut start = vec![0; HEAD];
        // A failure here comes again at the first line.
        let length = io::stdin().read(&mut start).unwrap_or(0);
        start.truncate(length);
        if length <= MARK.len() {
            // The decoder would wait for enough bytes to look for a mark in.
            start.splice(..0, MARK.bytes());
        }
        Self { rest: Box::new(io::stdin()), ..Self::from_bytes("standard input", start) }
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let (name, rest) = (name.to_owned(), Box::new(io::empty()));
        Self { name, start: bytes.into(), rest, encoding: None, notes: Notes::default() }
    }

    pub fn from_text(name: &str, text: impl Into<String>) -> Self {
        Self::from_bytes(name, text.into()).in_encoding(UTF_8)
    }

    fn new(name: &str, mut reader: impl Read + 'static, ahead: usize) -> Result<Self> {
        let mut start = Vec::new();
        let read = reader.by_ref().take(ahead as u64).read_to_end(&mut start);
        read.with_context(|| format!("cannot read {name}"))?;
        // A terminal would wait for a second end of input.
        let rest: Box<dyn Read> =
            if start.len() < ahead { Box::new(io::empty()) } else { Box::new(reader) };
        Ok(Self { rest, ..Self::from_bytes(name, start) })
    }

    /// In the encoding that its format declares or defaults to. A byte-order mark overrules that.
    #[must_use]
    pub fn in_encoding(self, encoding: &'static Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// With its notes going to those of the input that it was cut from.
    #[must_use]
    pub fn noting(self, notes: &Notes) -> Self {
        Self { notes: notes.clone(), ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Tells the user of something in the file that was left out, or read in one of several ways.
    pub fn note(&self, note: impl Display) {
        self.notes.add(format!("{}: {note}", self.name));
    }

    /// The first few thousand bytes, to tell a binary format by.
    pub fn head(&self) -> &[u8] {
        &self.start[..self.start.len().min(HEAD)]
    }

    /// The first few thousand characters, to tell a text format by.
    pub fn head_text(&self) -> String {
        with_newlines(&self.encoding_of(self.head()).decode(self.head()).0)
    }

    /// Every byte, up to [`MAX_FILE`].
    pub fn bytes(self) -> Result<Vec<u8>> {
        Ok(self.whole(MAX_FILE)?.start)
    }

    /// The whole text, up to [`MAX_FILE`], with every line ended by `\n`.
    pub fn text(self) -> Result<String> {
        self.text_within(MAX_FILE)
    }

    /// As [`text`](Self::text), up to `limit` bytes, which is a number of whole megabytes.
    pub fn text_within(self, limit: usize) -> Result<String> {
        let whole = self.whole(limit)?;
        Ok(with_newlines(&whole.encoding_of(&whole.start).decode(&whole.start).0))
    }

    /// The text of an XML document, in the encoding that it declares, or else in UTF-8.
    pub fn xml(self) -> Result<String> {
        let head = String::from_utf8_lossy(self.head());
        let declaration =
            head.trim_start().strip_prefix("<?xml").and_then(|it| it.split_once("?>"));
        let value = declaration.and_then(|(attributes, _)| attributes.split_once("encoding"));
        let label = value.and_then(|(_, value)| value.split(['"', '\'']).nth(1)).unwrap_or("UTF-8");
        let declared = Encoding::for_label(label.as_bytes())
            .with_context(|| format!("{} declares the unknown encoding `{label}`", self.name))?;
        let whole = self.whole(MAX_FILE)?;
        // A declaration that was readable as ASCII is not in UTF-16, whatever it says.
        let (text, used, is_malformed) = declared.output_encoding().decode(&whole.start);
        ensure!(
            !is_malformed,
            "{} is not in {}; name its encoding in its first line, as <?xml version=\"1.0\" encoding=\"windows-1252\"?>",
            whole.name,
            used.name()
        );
        Ok(with_newlines(&text))
    }

    pub fn lines(self) -> Lines {
        let utf8 = DecodeReaderBytesBuilder::new()
            .encoding(Some(self.encoding_of(&self.start)))
            .bom_override(true)
            .build(Cursor::new(self.start).chain(self.rest));
        Lines::new(self.name, Box::new(utf8), self.notes)
    }

    fn whole(mut self, limit: usize) -> Result<Self> {
        let read = self.rest.by_ref().take(limit as u64).read_to_end(&mut self.start);
        read.with_context(|| format!("cannot read {}", self.name))?;
        ensure!(self.start.len() <= limit, "{} is past the limit of {} MB", self.name, limit >> 20);
        Ok(self)
    }

    fn encoding_of(&self, bytes: &[u8]) -> &'static Encoding {
        // The detector would say the same of UTF-8, but far more slowly.
        let is_utf8 = str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none());
        self.encoding.or(is_utf8.then_some(encoding_rs::UTF_8)).unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, false);
            detector.guess(None, Utf8Detection::Allow)
        })
    }
}

fn with_newlines(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.lines().flat_map(|line| [line.trim_start_matches('\u{FEFF}'), "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GB18030, WINDOWS_1252};

    use super::*;

    fn by_lines(input: Input) -> String {
        let (mut lines, mut text) = (input.lines(), String::new());
        while let Some(line) = lines.next_line().unwrap() {
            text.extend([line, "\n"]);
        }
        text
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        for (text, legacy) in
            [("a 今天的数独\n\n12\n", GB18030), ("[René]\nÜbung für zwei\n", WINDOWS_1252)]
        {
            let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
            let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
            let files: [Vec<u8>; 6] = [
                text.trim_end().into(),
                text.replace('\n', "\r").into(),
                marked.clone().into(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
                legacy.encode(text).0.into(),
            ];
            for file in files {
                assert_eq!(by_lines(Input::from_bytes("file", file.clone())), text);
                assert_eq!(Input::from_bytes("file", file).text().unwrap(), text);
            }
        }
    }

    #[test]
    fn xml_is_in_the_encoding_that_it_declares() {
        let xml = |bytes: &[u8]| Input::from_bytes("file", bytes).xml();
        let greek = xml(b"<?xml version='1.0' encoding='ISO-8859-7'?><a>\xE1</a>");
        assert!(greek.unwrap().ends_with("<a>α</a>\n"));
        assert!(xml(b"<a>\xE1</a>").unwrap_err().to_string().starts_with("file is not in UTF-8"));
    }

    #[test]
    fn endless_input_is_refused() {
        let endless = || Input::new("pipe", io::repeat(b'1'), HEAD).unwrap();
        let error = endless().lines().next_line().unwrap_err().to_string();
        assert_eq!(error, "pipe:1: the line is past the limit of 1 MB");
        assert_eq!(endless().text().unwrap_err().to_string(), "pipe is past the limit of 16 MB");
    }
}
