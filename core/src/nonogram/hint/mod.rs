//! The next step for a player, with its reason.

mod finder;
mod one_line;

use core::fmt;

pub use finder::Hinter;

use super::{Line, Move, Run, SolveError, View};
use crate::Cell;

/// Why the cells of a [`Hint`] have its mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// This run covers the cells wherever it starts.
    Overlap(Run),
    /// Every arrangement of the line fills the cells, though not always with the same run.
    Covered,
    /// No run of the line can reach the cells.
    Unreachable,
    /// Every run of the line is filled in, so its other cells are blank.
    Complete,
    /// The colours that the rows allow and those that the columns allow leave only one.
    Crossing,
    /// If the cell had this value (0 for blank), line logic would break the hint's line.
    Contradiction(u8),
    /// Line logic leads to the mark from every value of this other cell.
    Agreement(Cell),
    /// Trials of several cells, one after another, lead to the mark.
    Probing,
    /// Search shows that the only solution has the mark.
    Search,
    /// Several solutions are left, and the mark picks among them.
    Choice,
    /// No solution keeps every mark, and this one differs from a solution.
    Mistake,
}

/// A mark for some neighbouring cells of one line. It displays as a sentence, in which the
/// colours of a colour puzzle are letters from `a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hint {
    /// The reason.
    pub reason: Reason,
    /// The line that the reason is about, if it is about one.
    pub line: Option<Line>,
    /// The first of the cells. Some of them may be marked already.
    pub from: Cell,
    /// The last of the cells.
    pub to: Cell,
    /// The first move that follows the hint.
    pub next: Move,
    in_color: bool,
}

impl Hint {
    const fn of_cell(reason: Reason, line: Option<Line>, m: Move) -> Self {
        Self { reason, line, from: m.cell(), to: m.cell(), next: m, in_color: false }
    }

    /// Every move that follows the hint, in the position that it was given for.
    pub fn moves<'a>(&self, view: View<'a>) -> impl Iterator<Item = Move> + use<'a> {
        let (line, positions) = if self.from.row == self.to.row {
            (Line::Row(self.from.row), self.from.column..=self.to.column)
        } else {
            (Line::Column(self.from.column), self.from.row..=self.to.row)
        };
        let mark = self.next.mark();
        let cells = positions.map(move |position| line.cell(position));
        cells
            .filter(move |&cell| view.at(cell).is_some() != mark.is_some())
            .map(move |cell| Move::marking(cell, mark))
    }
}

/// The cells of a hint, as places along its line: `columns 4 to 7`.
struct Places<'a>(&'a Hint);

impl fmt::Display for Places<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Hint { line, from, to, .. } = *self.0;
        let (noun, from, to) = match line {
            Some(Line::Column(_)) => ("row", from.row, to.row),
            _ => ("column", from.column, to.column),
        };
        let (from, to) = (u16::from(from) + 1, u16::from(to) + 1);
        match to.saturating_sub(from) {
            0 => write!(f, "{noun} {from}"),
            1 => write!(f, "{noun}s {from} and {to}"),
            _ => write!(f, "{noun}s {from} to {to}"),
        }
    }
}

/// The value of a cell, in words.
struct Value {
    value: u8,
    in_color: bool,
}

const fn letter(color: u8) -> char {
    color.wrapping_add(b'a' - 1) as char
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            0 => f.write_str("blank"),
            color if self.in_color => write!(f, "colour {}", letter(color)),
            _ => f.write_str("filled"),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (places, cell) = (Places(self), self.next.cell());
        let value = Value { value: self.next.mark().unwrap_or(0), in_color: self.in_color };
        self.line.map_or(Ok(()), |line| write!(f, "{line}: "))?;
        match self.reason {
            Reason::Overlap(run) if self.in_color => {
                write!(f, "the {run}{} covers {places} wherever it starts", letter(run.color()))
            }
            Reason::Overlap(run) => write!(f, "the {run} covers {places} wherever it starts"),
            Reason::Covered => write!(f, "every arrangement has {places} {value}"),
            Reason::Unreachable => write!(f, "no run can reach {places}, so cross there"),
            Reason::Complete => f.write_str("the clue is complete, so the rest is blank"),
            Reason::Crossing => {
                write!(f, "the colours that rows and columns allow leave {cell} {value}")
            }
            Reason::Contradiction(tried) => write!(
                f,
                "line logic breaks this clue if {cell} is {}, so it is {value}",
                Value { value: tried, ..value }
            ),
            Reason::Agreement(other) => {
                write!(f, "whatever {other} is, line logic makes {cell} {value}")
            }
            Reason::Probing => write!(f, "trying cells one by one shows that {cell} is {value}"),
            Reason::Search => write!(f, "only search helps here: {cell} is {value}"),
            Reason::Choice => write!(f, "several solutions are left; one has {cell} {value}"),
            Reason::Mistake if self.line.is_some() => {
                write!(f, "the marks break this clue; erase {cell}")
            }
            Reason::Mistake => write!(f, "no solution keeps every mark; erase {cell}"),
        }
    }
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum HintError {
    /// The marks fit every clue already.
    GameOver,
    /// The puzzle has no solution, whatever is marked.
    NoSolution,
    /// The workspace is too small.
    OutOfWorkspace,
}

impl fmt::Display for HintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the puzzle is solved"),
            Self::NoSolution => f.write_str("the puzzle has no solution"),
            Self::OutOfWorkspace => SolveError::OutOfWorkspace.fmt(f),
        }
    }
}

impl core::error::Error for HintError {}
