//! Gathering rows into boards: grids, or one position a line.

use std::collections::HashSet;

use anyhow::{Error, Result, anyhow, ensure};
use gridlet_core::Size;
use gridlet_core::slide::{BLANK, MAX_SIDE, WALL};

use super::exact;
use super::pieces::{Piece, Pieces, Row, is_empty};
use crate::games::slide::labels::{Alphabet, Layout};
use crate::input::{Input, excerpt, size_title};

/// More rows than any grid has, so that a long batch is never all in memory.
const MAX_RUN: usize = 4 * MAX_SIDE as usize;

/// One board of a file.
pub struct Entry {
    /// Where it starts, or where its fault is.
    pub line: usize,
    /// Whether it stands under the heading `goal`.
    pub is_goal: bool,
    pub layout: Result<Layout>,
}

pub struct Reader {
    pieces: Pieces,
    alphabet: Alphabet,
    /// The size of every board, if that is known.
    size: Option<Size>,
    /// The size that a title gives to the one-line positions under it.
    titled: Option<Size>,
    /// The size of the last board, which is that of its goal too.
    last: Option<Size>,
    /// The line of a heading that waits for its goal.
    heading: Option<usize>,
}

impl Reader {
    pub fn new(input: Input, alphabet: Option<Alphabet>, size: Option<Size>) -> Result<Self> {
        let pieces = Pieces::new(input, alphabet)?;
        let alphabet = pieces.alphabet;
        Ok(Self { pieces, alphabet, size, titled: None, last: None, heading: None })
    }

    pub fn error_at(&self, line: usize, cause: Error) -> Error {
        self.pieces.lines.error_at(line, cause)
    }

    /// The next board. A fault in its layout spoils only that board.
    pub fn next_entry(&mut self) -> Result<Option<Entry>> {
        loop {
            match self.pieces.next_if(|piece| !matches!(piece, Piece::Row(_)))? {
                Some(Piece::Board(line, layout)) => {
                    self.last = layout.as_ref().ok().map(|layout| layout.size);
                    return Ok(Some(Entry {
                        line,
                        is_goal: self.heading.take().is_some(),
                        layout,
                    }));
                }
                Some(Piece::GoalHeading(line)) => self.heading = Some(line),
                Some(Piece::Break) => self.titled = None,
                Some(Piece::Row(_) | Piece::Gap) => {}
                None if self.gather()? => {}
                None => return Ok(None),
            }
        }
    }

    /// Puts boards in the place of the rows that come next. Returns false at the end of the file.
    fn gather(&mut self) -> Result<bool> {
        let rows = self.next_rows()?;
        let has_goal = self.heading.is_none() && self.goal_follows()?;
        let one_line = |Row { line, cells }| {
            let cells: Result<Vec<_>> = cells.map_err(Error::msg);
            let size = cells.as_ref().ok().and_then(|cells| self.size_of_line(cells.len()));
            Piece::Board(line, cells.and_then(|cells| exact::line(cells, self.alphabet, size)))
        };
        let boards = match (rows.is_empty(), self.heading) {
            (true, None) => return Ok(false),
            (true, Some(line)) => {
                vec![Piece::Board(line, Err(anyhow!("no board follows this heading")))]
            }
            _ if self.is_batch(&rows, has_goal) => rows.into_iter().map(one_line).collect(),
            _ => vec![flaw(&rows).unwrap_or_else(|| Piece::Board(rows[0].line, self.grid(&rows)))],
        };
        self.pieces.put_back(boards);
        Ok(true)
    }

    fn goal_follows(&mut self) -> Result<bool> {
        Ok(matches!(self.pieces.peek()?, Some(Piece::GoalHeading(_))))
    }

    /// The rows of one grid, or of some of a batch, without any title.
    fn next_rows(&mut self) -> Result<Vec<Row>> {
        let mut rows = self.paragraph()?;
        let may_repeat = self.heading.is_some() || self.goal_follows()?;
        if let Some((first, rest)) = rows.split_first()
            && self.take_title(first, rest, may_repeat)
        {
            rows.remove(0);
        }
        while rows.len() < MAX_RUN {
            while self.pieces.next_if(|piece| matches!(piece, Piece::Gap))?.is_some() {}
            let more = self.paragraph()?;
            if rows.len() == 1 && self.take_title(&rows[0], &more, false) {
                rows = more;
            } else if self.continues(&rows, &more) {
                rows.extend(more);
            } else {
                self.pieces.put_back(more.into_iter().map(Piece::Row).collect());
                break;
            }
        }
        Ok(rows)
    }

    /// The rows up to whatever is no row.
    fn paragraph(&mut self) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        while rows.len() < MAX_RUN
            && let Some(Piece::Row(row)) = self.pieces.next_if(|it| matches!(it, Piece::Row(_)))?
        {
            rows.push(row);
        }
        Ok(rows)
    }

    /// Whether `first` is a title that passes for a row: a short word, or the size of the board
    /// `below` as `4x3`, `4 3` or `4`. Tiles `may_repeat` where the file has a goal of its own.
    fn take_title(&mut self, first: &Row, below: &[Row], may_repeat: bool) -> bool {
        let (Ok(title), Some(below)) = (&first.cells, cells_of(below)) else { return false };
        let Some(width) = below.first().map(|row| row.len()) else { return false };
        let text = title.concat();
        let side = |text: &str| text.parse().ok().filter(|side| (2..=MAX_SIDE).contains(side));
        let size = |(width, height)| Size::new(side(width)?, side(height)?);
        let written = size_title(&text).and_then(size);
        let pair = if let [a, b] = &title[..] { size((a, b)) } else { None };
        let mut sizes = [written, pair, size((&text, &text))].into_iter().flatten();
        let fits = sizes.any(|size| size.area() == width * below.len());
        if title.len() != width {
            // A blank line may hide the rest of the board, so a width that fits is enough here.
            let widths = |it: Size| [it.width().into(), it.height().into(), it.area()];
            self.titled = written.filter(|size| size.area() == width).or(self.titled);
            let has_width = written.is_some_and(|size| widths(size).contains(&width));
            return fits || has_width || self.is_word_over(title, &below);
        }
        // It is as wide as a row, so it is one unless it alone would make a tile repeat.
        let is_needed = self.size.is_some_and(|size| usize::from(size.height()) > below.len());
        let is_plain = below.iter().copied().flatten().collect::<HashSet<_>>().len()
            == width * below.len()
            && !text.starts_with('0');
        let is_title =
            fits && !may_repeat && !is_needed && is_plain && shares_a_name(&[title], &below);
        if is_title {
            let note = format!("`{}` is read as the size, and not as a row", title.join(" "));
            self.pieces.lines.note_at(first.line, note);
        }
        is_title
    }

    /// Whether `first` is all letters, some of them small, over blocks that are named in capitals.
    fn is_word_over(&self, first: &[String], below: &[&Vec<String>]) -> bool {
        let is_small = |name: &String| name.contains(|c| self.alphabet.is_small_name(c));
        let mut names = below.iter().copied().flatten();
        first.iter().all(|name| name.len() == 1 && name.contains(char::is_alphabetic))
            && first.iter().any(is_small)
            && names.clone().any(|name| name.contains(char::is_uppercase))
            && !names.any(is_small)
    }

    /// Whether `more` belongs to `rows` in spite of a blank line. Another board would repeat a
    /// tile, or have a block of the same name somewhere else.
    fn continues(&self, rows: &[Row], more: &[Row]) -> bool {
        let (Some(upper), Some(lower)) = (cells_of(rows), cells_of(more)) else { return false };
        let (Some(last), Some(next)) = (upper.last(), lower.first()) else { return false };
        let is_goal = self.heading.is_some();
        let expected = self.size.or(self.last.filter(|_| is_goal));
        match (expected.filter(|size| usize::from(size.width()) == next.len()), self.alphabet) {
            _ if upper.iter().any(|row| row.len() != next.len()) => false,
            (Some(size), _) => upper.len() + lower.len() <= size.height().into(),
            (None, Alphabet::Numbers) => !shares_a_name(&upper, &lower),
            // A goal names too few blocks to tell by.
            (None, _) if is_goal => false,
            (None, _) => {
                let is_torn = |name: &String| {
                    let label = self.alphabet.parse(&name.replace(['x', 'X'], "."));
                    !matches!(label, Some(BLANK | WALL))
                        && upper.iter().any(|row| row.contains(name))
                        && !last.iter().zip(*next).any(|pair| pair == (name, name))
                };
                !lower.iter().copied().flatten().any(is_torn)
            }
        }
    }

    /// The size of a board that is written as a line of `count` cells, if that is known.
    fn size_of_line(&self, count: usize) -> Option<Size> {
        self.size.or(self.titled.filter(|size| size.area().abs_diff(count) <= 1))
    }

    /// Whether each of `rows` is a position, rather than a row of one. What `has_goal` under it is
    /// one position.
    fn is_batch(&self, rows: &[Row], has_goal: bool) -> bool {
        let good: Vec<_> = rows.iter().filter_map(|row| row.cells.as_ref().ok()).collect();
        let mut widths: Vec<_> = good.iter().map(|cells| cells.len()).collect();
        widths.sort_unstable();
        let Some(&width) = widths.get(widths.len() / 2) else { return rows.len() == 1 };
        let fits = |size: &Size| [size.area(), size.width().into()].contains(&width);
        let of_goal = self.last.filter(|size| self.heading.is_some() && fits(size));
        if let Some(size) = self.size_of_line(width).or(of_goal) {
            return width > size.width().into() && width.abs_diff(size.area()) <= 1
                || rows.len() == 1;
        }
        // One board has each tile once, where a batch has it in every line.
        let tiles = good.iter().copied().flatten().filter(|word| !word.is_empty());
        let repeats = 4 * tiles.clone().collect::<HashSet<_>>().len() <= 3 * tiles.count();
        let is_padded = good.iter().all(|cells| cells.last().is_some_and(String::is_empty));
        let is_square = |count: usize| count.isqrt().pow(2) == count;
        let has_blank = |cells: &&Vec<String>| {
            cells.iter().any(|word| self.alphabet.parse(word) == Some(BLANK))
        };
        let could_be = self.alphabet == Alphabet::Numbers
            && (is_square(width) || is_padded && is_square(width - 1))
            && (width > 4 || good.iter().all(has_blank));
        rows.len() == 1 || width > MAX_SIDE.into() || could_be && repeats && !has_goal
    }

    /// Reads `rows`, which have no [`flaw`].
    fn grid(&self, rows: &[Row]) -> Result<Layout> {
        let (line, rows) = (rows[0].line, cells_of(rows).unwrap_or_default());
        ensure!(
            !self.is_word_over(rows[0], &rows[1..]),
            "`{}` may be a title or a row of blocks; delete it, or write it in capitals",
            excerpt(&rows[0].concat())
        );
        let mut rows: Vec<_> = rows.into_iter().cloned().collect();
        let sides = self.size.map(|size| (size.width().into(), size.height().into()));
        // Spreadsheets pad with empty cells, which among blocks may as well be blanks.
        let is_blank = |word: &String| !word.is_empty() && self.alphabet.parse(word) == Some(BLANK);
        let may_trim = self.alphabet == Alphabet::Numbers || rows.iter().flatten().any(is_blank);
        let is_padded =
            |rows: &[Vec<String>]| rows.iter().all(|row| row.last().is_some_and(String::is_empty));
        let written = rows.concat().len();
        let has_spare =
            |rows: &[Vec<String>]| is_padded(rows) || rows.iter().any(|it| is_empty(it));
        while sides != Some((rows[0].len(), rows.len())) && has_spare(&rows) {
            ensure!(
                may_trim,
                "a whole row or column is empty; remove it, or write `.` for its blanks"
            );
            rows.retain(|row| !is_empty(row));
            if is_padded(&rows) {
                rows.iter_mut().for_each(|row| drop(row.pop()));
            }
        }
        // Tiles would show that a blank is missing, but blocks cannot.
        if self.alphabet.is_for_blocks() && rows.concat().len() < written {
            let note = "an empty row or column is left out; write `.` if it holds blanks";
            self.pieces.lines.note_at(line, note);
        }
        Layout::parse(self.alphabet, rows[0].len(), &rows.concat())
    }
}

/// The cells of `rows`, unless one is spoiled.
fn cells_of(rows: &[Row]) -> Option<Vec<&Vec<String>>> {
    rows.iter().map(|row| row.cells.as_ref().ok()).collect()
}

fn shares_a_name(upper: &[&Vec<String>], lower: &[&Vec<String>]) -> bool {
    let names: HashSet<_> = upper.iter().copied().flatten().collect();
    lower.iter().copied().flatten().any(|name| !name.is_empty() && names.contains(name))
}

/// The first line that keeps `rows` from being a grid, as a spoiled board.
fn flaw(rows: &[Row]) -> Option<Piece> {
    let width = rows[0].cells.as_ref().map_or(0, Vec::len);
    rows.iter().find_map(|Row { line, cells }| {
        let cause = match cells.as_ref().map(Vec::len) {
            Ok(count) if count == width => return None,
            Ok(count) => anyhow!("this row has {count} cells, but the first has {width}"),
            Err(cause) => anyhow!("{cause}"),
        };
        Some(Piece::Board(*line, Err(cause)))
    })
}
