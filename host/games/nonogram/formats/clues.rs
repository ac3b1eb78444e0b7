//! Clues written one to a line, as most formats have them.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::nonogram::Run;

use crate::games::nonogram::palette::of_letter;
use crate::games::nonogram::sheet::Clue;
use crate::input::{Lines, excerpt, tidy};

/// No puzzle takes more lines, even with a blank one after each.
const MOST_LINES: usize = 2100;
const LONGEST_LINE: usize = 8000;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|\"'[]".contains(c)
}

/// A line without the separators that a spreadsheet or a table puts around it.
pub fn bare(line: &str) -> &str {
    line.trim_matches(is_separator)
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// A tidied line without its comment; none if it was only a comment, or the rule of a table.
pub fn content(line: &str) -> Option<String> {
    let line = tidy(line);
    let code = line.split(['#']).next().unwrap_or_default().split("//").next().unwrap_or_default();
    let is_ruled = code.contains("--") && code.chars().all(|c| "-+=|: \t".contains(c));
    let is_comment = code.len() < line.len() && bare(code).is_empty();
    (!is_ruled && !is_comment && !code.trim_start().starts_with("```"))
        .then(|| bare(code).to_owned())
}

/// Reads `3 1`, `3b,1a` or `? 2`. `color` numbers what follows a length. Zeros are padding.
pub fn parse_clue(text: &str, color: &mut dyn FnMut(&str) -> Result<u8>) -> Result<Clue> {
    let mut clue = Clue::new();
    for word in words(text) {
        // Spreadsheets and NumPy write whole numbers as floats.
        let word = word.strip_suffix(".0").unwrap_or(word);
        let digits = word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len());
        let (length, suffix) = word.split_at(if word.starts_with('?') { 1 } else { digits });
        let is_run = !length.is_empty() && suffix.chars().count() <= 1;
        ensure!(is_run, "`{}` is not the length of a run", excerpt(word));
        let too_long = || format!("a run of {} is past the limit of 255 cells", excerpt(length));
        match length {
            "?" => clue.push(Run::hidden(color(suffix)?)),
            _ => match length.parse().ok().with_context(too_long)? {
                0 => {}
                length => clue.push(Run::new(length, color(suffix)?)),
            },
        }
        ensure!(clue.len() <= 255, "the clue has more than 255 runs");
    }
    Ok(clue)
}

/// A clue whose colours, if it has any, are the letters from `a`.
pub fn lettered_clue(text: &str) -> Result<Clue> {
    parse_clue(&tidy(text), &mut |suffix| match suffix.chars().next() {
        None => Ok(1),
        Some(letter) => {
            of_letter(letter).with_context(|| format!("`{letter}` is not a colour from a to p"))
        }
    })
}

/// The colour of a run in a format that has only one.
pub fn black(suffix: &str) -> Result<u8> {
    ensure!(suffix.is_empty(), "`{suffix}` follows a length, but this format has no colours");
    Ok(1)
}

/// Lines that should be clues, with their numbers. A blank one may be an empty clue, or only space.
#[derive(Clone, Default)]
pub struct Section {
    pub start: usize,
    pub lines: Vec<(usize, String)>,
}

impl Section {
    pub fn at(start: usize) -> Self {
        Self { start, lines: Vec::new() }
    }

    /// Adds the line just read from `file`.
    pub fn push(&mut self, file: &Lines, text: String) -> Result<()> {
        if self.lines.len() == MOST_LINES || text.len() > LONGEST_LINE {
            bail!(file.error("the clues are past the limit of a 255x255 board"));
        }
        self.lines.push((file.number(), text));
        Ok(())
    }

    /// The lines that are not blank.
    pub fn written(&self) -> usize {
        self.lines.iter().filter(|(_, text)| !text.is_empty()).count()
    }

    /// The lines up to the last that is not blank.
    pub fn trimmed(&self) -> usize {
        self.lines.iter().rposition(|(_, text)| !text.is_empty()).map_or(0, |last| last + 1)
    }

    /// Whether an empty clue is spelled `0` here, so that blank lines are only space.
    pub fn spells_empty(&self) -> bool {
        self.lines.iter().any(|(_, text)| text == "0")
    }

    /// Leaves just `count` lines, of which `what` says what they are. Blank ones count only if they
    /// are needed; one more may have been lost with the end of the file.
    pub fn fit(mut self, count: usize, what: &str, file: &Lines) -> Result<Self> {
        let (written, lines) = (self.written(), self.lines.len());
        if written == count {
            self.lines.retain(|(_, text)| !text.is_empty());
        } else if self.trimmed() <= count && count <= lines + 1 && !self.spells_empty() {
            self.lines.resize(count, (self.start, String::new()));
        } else {
            bail!(
                file.error_at(self.start, format!("expected {count} {what}, but found {written}"))
            );
        }
        Ok(self)
    }

    pub fn parse(
        &self,
        file: &Lines,
        color: &mut dyn FnMut(&str) -> Result<u8>,
    ) -> Result<Vec<Clue>> {
        let parse = |(line, text): &(usize, String)| {
            parse_clue(text, color).map_err(|cause| file.error_at(*line, cause))
        };
        self.lines.iter().map(parse).collect()
    }
}
