//! Text that streams: a puzzle, link or ID on each line, or grids over several.

use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, ensure};
use gridlet_core::sudoku::MAX_DIGITS;

use super::digits::{self, Symbol};
use super::frame::is_padding;
use super::rows::{Row, Rows};
use super::shaped::Shaped;
use super::{CLASSIC_SIDE, Found, Settings, USUAL_SIDES, fpuzzles, iss, records, tatham};
use crate::games::sudoku::description::Description;
use crate::input::{GridSyntax, Grids, Input, Item, Lines};
use crate::input::{excerpt, size_title, starts_with_sheet_error, tidy};

/// A line with more cells than this, margins included, is a whole puzzle: 5x5 at the least.
const LONGEST_ROW: usize = 24;
/// A line with no more cells than this may be a row of a 25x25 grid, read a character at a time.
const LONGEST_OVERSIZED_ROW: usize = 50;
/// How many cells a row with letters has: from the first size that needs them to the last, labelled.
const LETTERED_ROW: RangeInclusive<usize> = 10..=MAX_DIGITS as usize + 1;

pub fn read(
    mut lines: Lines,
    settings: Settings,
    found: Found,
    note: &dyn Fn(usize, &str),
) -> Result<()> {
    // It is fed line by line, so it needs no input of its own.
    let layout =
        Grids::new(Input::from_bytes("", []).lines(), GridSyntax { is_cell, run_together: true });
    let rows = Rows::new(settings.side());
    let mut reader = Reader {
        layout,
        rows,
        shaped: settings.shaped.map(Shaped::new),
        settings,
        found,
        note,
        listed: None,
        in_state: false,
    };
    loop {
        let number = lines.number() + 1;
        let Some(line) = lines.next_line()? else { break };
        if reader.line(number, line).is_break() {
            return Ok(());
        }
    }
    reader.layout.ensure_closed(&lines)?;
    _ = reader.rows.end(reader.found);
    _ = reader.shaped.map(|mut shaped| shaped.push(lines.number(), "", reader.found));
    Ok(())
}

struct Reader<'a> {
    layout: Grids,
    rows: Rows,
    shaped: Option<Shaped<'a>>,
    settings: Settings<'a>,
    found: Found<'a>,
    note: &'a dyn Fn(usize, &str),
    /// The side of the puzzle on the last line, and whether the line before had one too.
    listed: Option<(u8, bool)>,
    /// Whether this is the part of an `.sdk` file that holds a player's progress.
    in_state: bool,
}

impl Reader<'_> {
    fn line(&mut self, number: usize, line: &str) -> ControlFlow<()> {
        let is_plain = !self.in_state && self.shaped.is_none();
        if let Some(puzzle) = digits::classic_line(line.as_bytes()).filter(|_| is_plain) {
            return self.whole_puzzle(number, Ok(puzzle));
        }
        let tidied = tidy(line);
        let trimmed = tidied.trim();
        match trimmed.to_ascii_lowercase().as_str() {
            "[puzzle]" => self.in_state = false,
            "[state]" | "[pencilmarks]" | "[solution]" => {
                self.in_state = true;
                (self.note)(number, &format!("`{trimmed}` is left out; only the givens are read"));
            }
            _ => {}
        }
        let is_comment = trimmed.starts_with('#') && !starts_with_sheet_error(trimmed);
        if self.in_state || is_comment || trimmed.starts_with("//") {
            return Continue(());
        }
        let whole = iss::from_line(trimmed)
            .or_else(|| fpuzzles::from_link(trimmed, self.settings))
            .or_else(|| tatham::from_id(trimmed));
        if let (Some(shaped), None) = (&mut self.shaped, &whole) {
            return shaped.push(number, trimmed, self.found);
        }
        // These say what size they are, so they are never taken to be cut short.
        if let Some(puzzle) = whole.or_else(|| records::sized(trimmed).map(Ok)) {
            self.listed = self
                .listed
                .map(|(side, is_list)| (puzzle.as_ref().map_or(side, Description::side), is_list));
            return self.whole_puzzle(number, puzzle);
        }
        if let Some(puzzle) = records::record(trimmed) {
            return self.whole_puzzle(number, puzzle);
        }
        if is_numeric_title(trimmed) {
            self.listed = None;
            return self.rows.end(self.found);
        }
        if let Some(cells) = lettered_row(&tidied).or_else(|| digits::candidate_row(trimmed)) {
            return self.row(number, Ok(cells));
        }
        self.layout.push_line(&digits::respelled(&tidied));
        while let Some(item) = self.layout.queued_item() {
            self.item(number, reconsidered(item, trimmed))?;
        }
        Continue(())
    }

    fn item(&mut self, number: usize, item: Item) -> ControlFlow<()> {
        match item {
            Item::Row(row) => {
                let cells: Vec<_> =
                    row.cells.iter().filter_map(|cell| Symbol::of_word(cell)).collect();
                if is_padding(&cells)
                    && (self.listed.is_some() || !(4..=LONGEST_ROW).contains(&cells.len()))
                {
                    Continue(())
                } else if cells.len() > LONGEST_ROW {
                    self.whole_puzzle(number, long_line(&cells, self.settings.side()))
                } else {
                    self.row(number, Ok(cells))
                }
            }
            Item::Bad { word, .. } => {
                self.row(number, Err(format!("`{}` is not a cell", excerpt(&word))))
            }
            Item::Break => {
                self.listed = None;
                self.rows.gap(self.found)
            }
            // Titles stand above puzzles. Amid a list of bare puzzles, words are a spoilt one.
            Item::Text(text) if self.listed.is_some_and(|(_, is_list)| is_list) => {
                (self.found)(number, Err(anyhow!("`{}` is not a puzzle", excerpt(&text))))
            }
            Item::Text(_) => {
                self.listed = None;
                self.rows.end(self.found)
            }
        }
    }

    fn row(&mut self, line: usize, cells: Result<Vec<Symbol>, String>) -> ControlFlow<()> {
        self.listed = None;
        self.rows.push(Row { line, cells }, self.found)
    }

    fn whole_puzzle(&mut self, number: usize, mut puzzle: Result<Description>) -> ControlFlow<()> {
        if !self.rows.is_empty() {
            self.rows.end(self.found)?;
        }
        let last = self.listed.map(|(side, _)| side);
        // A line of another rare size is more likely to have been cut short.
        if let (Ok(side), Some(last)) = (puzzle.as_ref().map(Description::side), last)
            && side != last
            && !USUAL_SIDES.contains(&side)
        {
            let (cells, expected) = (u16::from(side).pow(2), u16::from(last).pow(2));
            puzzle =
                Err(anyhow!("the puzzle has {cells} cells, but the one before has {expected}"));
        }
        let side = puzzle.as_ref().map_or(last.unwrap_or(CLASSIC_SIDE), Description::side);
        self.listed = Some((side, last.is_some() || number == 1));
        (self.found)(number, puzzle)
    }
}

/// The puzzle of a line that is too long for a row.
fn long_line(cells: &[Symbol], side: Option<u8>) -> Result<Description> {
    let count = cells.len();
    ensure!(
        count > LONGEST_OVERSIZED_ROW || count.isqrt().pow(2) == count,
        "the line has too few cells for a puzzle, and too many for a row: \
         a sudoku is at most {MAX_DIGITS}x{MAX_DIGITS}"
    );
    ensure!(
        count != 25 || side.is_some(),
        "25 cells may be a 5x5 puzzle or a part of a larger one, and a sudoku is at most \
         {MAX_DIGITS}x{MAX_DIGITS}; `--size 5x5` reads them as a puzzle"
    );
    digits::from_symbols(cells)
}

/// Whether a line is a size or a date, such as `9x9` or `2024-01-15`, which are spelled like cells.
fn is_numeric_title(line: &str) -> bool {
    let title = line.trim_end_matches([',', ';']);
    let pattern = title.chars().map(|c| if c.is_ascii_digit() { '0' } else { c });
    size_title(title).is_some_and(|(width, height)| width == height)
        || title.starts_with("20") && pattern.eq("0000-00-00".chars())
}

/// A title such as `Daily 2024-01-15` is mostly cells, but unlike a row has no separators.
fn reconsidered(item: Item, line: &str) -> Item {
    let fields = line.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"'));
    let cells = fields.filter(|field| !field.is_empty() && is_cell(field));
    let is_title = matches!(item, Item::Bad { .. }) && has_word(line) && cells.count() < 3;
    if is_title { Item::Text(line.to_owned()) } else { item }
}

fn is_cell(word: &str) -> bool {
    Symbol::of_word(word).is_some_and(|symbol| !symbol.is_letter())
}

fn has_word(line: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x');
    line.split(|c| !is_letter(c)).any(|letters| letters.len() >= 3)
}

/// A row of a grid that is large enough to have letters for digits.
fn lettered_row(line: &str) -> Option<Vec<Symbol>> {
    let word = |word: &str| Symbol::of_word(word.trim().trim_matches('"'));
    let between_bars = line.trim().strip_prefix('|').and_then(|line| line.strip_suffix('|'));
    // With a bar after every cell, an empty one is a blank; `||` only parts boxes.
    let tabled = between_bars
        .and_then(|line| line.split('|').filter(|field| !field.is_empty()).map(word).collect());
    let cells: Vec<_> = if let Some(cells) = tabled {
        cells
    } else if line.contains([',', ';', '\t']) {
        line.split([',', ';', '\t']).map(word).collect::<Option<_>>()?
    } else {
        line.chars().filter(|c| !" |".contains(*c)).map(Symbol::of_char).collect::<Option<_>>()?
    };
    // Column letters count up, and a title starts with a capitalised word.
    let letters: Vec<_> = cells.iter().filter(|cell| cell.is_letter()).collect();
    let is_heading =
        letters.len() >= 9 && (0..).zip(&letters).all(|(n, &&cell)| cell == Symbol::Letter(n));
    let is_title = line.split_whitespace().next().is_some_and(|word| {
        word.len() > 2
            && word.chars().all(char::is_alphabetic)
            && word.chars().skip(1).all(char::is_lowercase)
            && word.starts_with(char::is_uppercase)
    });
    let fits = LETTERED_ROW.contains(&cells.len());
    (fits && !letters.is_empty() && !is_heading && !is_title).then_some(cells)
}
