//! The next step for a player, with its reason.

mod finder;
mod one_line;

use core::fmt;

pub use finder::{Hinter, Hinting};

use super::{Line, MAX_COLORS, Move, Nonogram, Run, SolveError, View};
use crate::slices::Slice;
use crate::{Advice, Cell};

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

/// A mark for some neighbouring cells of one line. Where it is [explained](Advice::explain), the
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
}

impl Hint {
    const fn of_cell(reason: Reason, line: Option<Line>, m: Move) -> Self {
        Self { reason, line, from: m.cell(), to: m.cell(), next: m }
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
fn name(value: u8, view: View<'_>) -> &'static str {
    const COLORS: [&str; MAX_COLORS as usize] = [
        "colour a", "colour b", "colour c", "colour d", "colour e", "colour f", "colour g",
        "colour h", "colour i", "colour j", "colour k", "colour l", "colour m", "colour n",
        "colour o", "colour p",
    ];
    match value.checked_sub(1) {
        None => "blank",
        Some(color) if view.clues.colors > 1 => COLORS.at(color),
        _ => "filled",
    }
}

impl<'a, const CELLS: usize> Advice<Nonogram<'a, CELLS>> for Hint {
    fn advised(&self) -> Move {
        self.next
    }

    fn cells(&self, view: View<'_>, visit: &mut dyn FnMut(Cell)) {
        self.moves(view).map(Move::cell).for_each(visit);
    }

    fn explain(&self, view: View<'_>, out: &mut dyn fmt::Write) -> fmt::Result {
        let (places, cell) = (Places(self), self.next.cell());
        let value = name(self.next.mark().unwrap_or(0), view);
        let line = self.line.unwrap_or(Line::Row(cell.row));
        match self.reason {
            Reason::Overlap(run) => {
                let run = view.label(run);
                write!(out, "{line:#}: the {run} covers {places} wherever it starts.")
            }
            Reason::Covered => write!(out, "{line:#}: every arrangement has {places} {value}."),
            Reason::Unreachable => {
                write!(out, "{line:#}: no run can reach {places}, so cross there.")
            }
            Reason::Complete => {
                write!(out, "{line:#}: the clue is complete, so the rest is blank.")
            }
            Reason::Crossing => {
                write!(out, "The colours that rows and columns allow leave {cell} {value}.")
            }
            Reason::Contradiction(tried) => write!(
                out,
                "{line:#}: line logic breaks this clue if {cell} is {}, so it is {value}.",
                name(tried, view)
            ),
            Reason::Agreement(other) => {
                write!(out, "Whatever {other} is, line logic makes {cell} {value}.")
            }
            Reason::Probing => write!(out, "Trying cells one by one shows that {cell} is {value}."),
            Reason::Search => write!(out, "Only search helps here: {cell} is {value}."),
            Reason::Choice => write!(out, "Several solutions are left; one has {cell} {value}."),
            Reason::Mistake if self.line.is_some() => {
                write!(out, "{line:#}: the marks break this clue; erase {cell}.")
            }
            Reason::Mistake => write!(out, "No solution keeps every mark; erase {cell}."),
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
