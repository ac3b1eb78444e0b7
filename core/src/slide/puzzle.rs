//! A start position.

use core::fmt;

use super::cell_set::CellSet;
use super::{BLANK, Direction, Motion, Rules, WALL};
use crate::slices::Slice;
use crate::{Cell, Offset, Size};

/// A position that has the pieces which its rules ask for, on a board of up to `CELLS` cells.
///
/// It may still be unable to reach the goal; a solver tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle<'a, const CELLS: usize> {
    pub(super) rules: Rules<'a>,
    pub(super) labels: [u16; CELLS],
}

impl Puzzle<'static, 16> {
    /// The fifteen puzzle at its goal.
    pub(super) const CLASSIC: Self = Self {
        rules: Rules::CLASSIC,
        labels: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, BLANK],
    };
}

impl<'a, const CELLS: usize> Puzzle<'a, CELLS> {
    /// The position with these `labels`, in reading order.
    ///
    /// # Errors
    ///
    /// If the board is too large for `CELLS`, or its walls, tiles or blocks do not suit the goal.
    pub fn new(rules: Rules<'a>, labels: &[u16]) -> Result<Self, PuzzleError> {
        let mut puzzle = Self::solved(rules)?;
        validate(&rules, labels)?;
        puzzle.labels.copy_from(labels);
        Ok(puzzle)
    }

    /// The goal itself. Among blocks, it has only those that the goal places.
    ///
    /// # Errors
    ///
    /// If the board is too large for `CELLS`.
    pub fn solved(rules: Rules<'a>) -> Result<Self, PuzzleError> {
        if rules.size().area() > CELLS {
            return Err(PuzzleError::TooLarge);
        }
        let mut goal = rules.goal();
        Ok(Self { rules, labels: core::array::from_fn(|_| goal.next().unwrap_or(BLANK)) })
    }

    /// The rules that it was checked against.
    pub const fn rules(&self) -> Rules<'a> {
        self.rules
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.rules.size()
    }

    /// The label on each cell, in reading order.
    pub fn labels(&self) -> &[u16] {
        self.labels.span(0..self.rules.size().area())
    }
}

pub(super) fn validate(rules: &Rules<'_>, labels: &[u16]) -> Result<(), PuzzleError> {
    if labels.len() != rules.size().area() {
        return Err(PuzzleError::Size);
    }
    for (index, &label) in labels.iter().enumerate() {
        if (label == WALL) != (rules.goal_at(index) == WALL) {
            return Err(PuzzleError::Wall(rules.size().cell(index)));
        }
    }
    match rules.motion() {
        Motion::Blocks => validate_blocks(rules, labels),
        Motion::Tiles | Motion::Lines => validate_tiles(rules, labels),
    }
}

fn validate_tiles(rules: &Rules<'_>, labels: &[u16]) -> Result<(), PuzzleError> {
    let surplus = |label| {
        let pairs = labels.iter().zip(rules.goal());
        pairs
            .map(|(&held, wanted)| i32::from(held == label) - i32::from(wanted == label))
            .sum::<i32>()
    };
    let Some(&tile) = labels.iter().find(|&&label| surplus(label) > 0) else { return Ok(()) };
    let missing = rules.goal().find(|&label| surplus(label) < 0).unwrap_or_default();
    Err(match rules.home(tile) {
        Some(_) => PuzzleError::Repeated { tile, missing },
        None => PuzzleError::Foreign { tile, missing },
    })
}

fn validate_blocks(rules: &Rules<'_>, labels: &[u16]) -> Result<(), PuzzleError> {
    for (index, &label) in labels.iter().enumerate() {
        let cell = rules.size().cell(index);
        let cuts = |(barrier, next)| {
            labels.at(rules.size().index(next)) == label && rules.stops(barrier, label)
        };
        if !matches!(label, BLANK | WALL)
            && rules.directions().any(|way| rules.barrier(cell, way).is_some_and(cuts))
        {
            return Err(PuzzleError::Astride(cell));
        }
        if !matches!(label, BLANK | WALL)
            && labels.iter().position(|&it| it == label) == Some(index)
        {
            ensure_whole(rules, labels, index)?;
        }
        let wanted = rules.goal_at(index);
        if wanted != BLANK && rules.home(wanted) == Some(index) && !fits(rules, labels, index) {
            return Err(PuzzleError::GoalBlock(cell));
        }
    }
    Ok(())
}

/// Fails unless every cell with the label of `first` is joined to it.
fn ensure_whole(rules: &Rules<'_>, labels: &[u16], first: usize) -> Result<(), PuzzleError> {
    let size = rules.size();
    let block = size.cells().filter(|&cell| labels.at(size.index(cell)) == labels.at(first));
    let number = |cell| size.index(cell) as u8;
    let mut joined = CellSet::EMPTY;
    joined.insert(first as u8);
    loop {
        let mut loose = block.clone().filter(|&cell| !joined.contains(number(cell)));
        let Some(stray) = loose.clone().next() else { return Ok(()) };
        let touches =
            |cell, way| rules.step(cell, way).is_some_and(|to| joined.contains(number(to)));
        let next = loose.find(|&cell| Direction::ALL.iter().any(|&way| touches(cell, way)));
        joined.insert(number(next.ok_or(PuzzleError::Split(stray))?));
    }
}

/// Whether the board has a block with the label and shape of the one that the goal starts at `home`.
fn fits(rules: &Rules<'_>, labels: &[u16], home: usize) -> bool {
    let size = rules.size();
    let (label, home) = (rules.goal_at(home), size.cell(home));
    let holds = |cell| labels.at(size.index(cell)) == label;
    size.cells().filter(|&cell| holds(cell)).any(|anchor| {
        let shift = offset_between(home, anchor);
        let mut goal = size.cells().zip(rules.goal());
        goal.all(|(cell, wanted)| (wanted == label) == holds(size.step_wrapping(cell, shift)))
    })
}

pub(super) fn offset_between(from: Cell, to: Cell) -> Offset {
    Offset::new(to.row.wrapping_sub(from.row) as i8, to.column.wrapping_sub(from.column) as i8)
}

/// Why a position was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has more cells than the type holds.
    TooLarge,
    /// There is not one label for each cell.
    Size,
    /// The position and the rules disagree on whether this cell is a wall.
    Wall(Cell),
    /// A tile occurs more often than in the goal.
    Repeated {
        /// That tile.
        tile: u16,
        /// One that occurs less often.
        missing: u16,
    },
    /// A tile is not in the goal.
    Foreign {
        /// That tile.
        tile: u16,
        /// One that occurs less often than in the goal.
        missing: u16,
    },
    /// This cell is apart from the rest of its block.
    Split(Cell),
    /// The block on this cell lies across a fence, or a gate that is not for it.
    Astride(Cell),
    /// No block has the label and shape of the one that the goal puts on this cell.
    GoalBlock(Cell),
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooLarge => f.write_str("the board is too large"),
            Self::Size => f.write_str("the position is not the size of the board"),
            Self::Wall(cell) => {
                write!(f, "the position and the goal disagree on whether {cell} is a wall")
            }
            Self::Repeated { tile, missing } => {
                write!(f, "{} is repeated, and {} is missing", named(tile), named(missing))
            }
            Self::Foreign { tile, missing } => {
                write!(f, "{} is not in the goal, and {} is missing", named(tile), named(missing))
            }
            Self::Split(cell) => write!(f, "{cell} does not touch the rest of its block"),
            Self::Astride(cell) => write!(f, "the block on {cell} lies across a fence or a gate"),
            Self::GoalBlock(cell) => {
                write!(f, "no block has the name and shape of the one that must reach {cell}")
            }
        }
    }
}

impl core::error::Error for PuzzleError {}

fn named(label: u16) -> impl fmt::Display {
    fmt::from_fn(
        move |f| if label == BLANK { f.write_str("the blank") } else { write!(f, "tile {label}") },
    )
}
