//! What holds for every puzzle of a variant.

use core::fmt;

use super::{BLANK, Direction, MAX_SIDE, WALL};
use crate::slices::Slice;
use crate::{Cell, FormatError, Size};

/// The width, height, motion, metric and whether blocks keep to their length, then the rows and
/// the columns whose ends are joined, 16 bits each. The goal follows, 16 bits a cell.
const HEADER: usize = 9;
const LENGTHWISE: usize = 4;
const JOINED: usize = 5;
/// The most blocks that a goal can place: the search tells them apart by four bits, of which two
/// values are taken.
const MAX_GOAL_BLOCKS: usize = 14;

/// What a move shifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Motion {
    /// One tile, into a blank beside it.
    Tiles,
    /// A whole row or column, by one cell. The tile that leaves one end enters at the other.
    Lines,
    /// One block: all the cells that bear the same label.
    Blocks,
}

/// What counts as one move of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Metric {
    /// One cell. Tiles and lines always count so.
    Steps,
    /// Any distance in one direction.
    Straight,
    /// Any path, until another block moves.
    Moves,
}

/// A board, its goal, and how things move on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules<'a> {
    tables: &'a [u8],
    size: Size,
    motion: Motion,
    metric: Metric,
}

impl Rules<'static> {
    /// The fifteen puzzle: 1 to 15 in reading order, then the blank.
    #[rustfmt::skip]
    pub const CLASSIC: Self = Self {
        size: Size::of::<4, 4>(),
        motion: Motion::Tiles,
        metric: Metric::Steps,
        tables: &[
            4, 4, 0, 0, 0, 0, 0, 0, 0,
            1, 0,   2, 0,   3, 0,   4, 0,
            5, 0,   6, 0,   7, 0,   8, 0,
            9, 0,   10, 0,  11, 0,  12, 0,
            13, 0,  14, 0,  15, 0,  0, 0,
        ],
    };
}

impl<'a> Rules<'a> {
    /// The most bytes that the tables of any rules take.
    pub const MAX_TABLES: usize = HEADER + 2 * super::MAX_CELLS;

    /// Reads what a [`RulesBuilder`](super::RulesBuilder) wrote.
    ///
    /// # Errors
    ///
    /// If the tables are damaged, from a newer release, or describe no game.
    pub fn from_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        let &[width, height, motion, metric, flags, ..] = tables else {
            return Err(FormatError::Damaged.into());
        };
        let size = Size::new(width, height).ok_or(FormatError::Damaged)?;
        if width.max(height) > MAX_SIDE {
            return Err(RulesError::TooLarge);
        }
        // There is no version: a later release adds a motion, a metric or a flag.
        let motion = [Motion::Tiles, Motion::Lines, Motion::Blocks].get(usize::from(motion));
        let metric = [Metric::Steps, Metric::Straight, Metric::Moves].get(usize::from(metric));
        let (Some(&motion), Some(&metric), 0..=1) = (motion, metric, flags) else {
            return Err(FormatError::Newer.into());
        };
        if tables.len() != HEADER + 2 * size.area() {
            return Err(FormatError::Damaged.into());
        }
        let rules = Self { tables, size, motion, metric };
        rules.validate().map(|()| rules)
    }

    fn validate(&self) -> Result<(), RulesError> {
        let motion = self.motion();
        let partly_joined = self.joined().iter().any(|&lines| lines != 0 && lines != u16::MAX);
        let has_blank = self.goal().any(|label| label == BLANK);
        let can_move = |cell| Direction::ALL.iter().any(|&way| self.step(cell, way).is_some());
        Err(match motion {
            Motion::Tiles | Motion::Blocks if partly_joined => FormatError::Damaged.into(),
            Motion::Tiles | Motion::Lines if self.metric() != Metric::Steps => RulesError::NoBlocks,
            Motion::Tiles | Motion::Lines if self.is_lengthwise() => RulesError::NoBlocks,
            _ if self.goal().all(|label| label == BLANK || label == WALL) => RulesError::EmptyGoal,
            Motion::Tiles | Motion::Blocks if !has_blank => RulesError::NoBlank,
            Motion::Lines if has_blank => RulesError::BlankInLines,
            Motion::Blocks if self.pieces().count() > MAX_GOAL_BLOCKS => {
                RulesError::TooManyGoalBlocks
            }
            _ if !self.size.cells().any(can_move) => RulesError::NothingMoves,
            _ => return Ok(()),
        })
    }

    /// The bytes that these rules read.
    pub const fn tables(&self) -> &'a [u8] {
        self.tables
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// What a move shifts.
    pub const fn motion(&self) -> Motion {
        self.motion
    }

    /// What counts as one move.
    pub const fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether a block that is one cell thick moves only along its length.
    pub fn is_lengthwise(&self) -> bool {
        self.tables.at(LENGTHWISE) != 0
    }

    /// The label that belongs on each cell, in reading order. Among blocks, [`BLANK`] stands for
    /// anything.
    pub fn goal(&self) -> impl Iterator<Item = u16> + Clone + use<'a> {
        let (labels, _) = self.tables.get(HEADER..).unwrap_or_default().as_chunks();
        labels.iter().map(|&label| u16::from_le_bytes(label))
    }

    /// Whether the ends of the row or column that runs through `cell` in `direction` are joined.
    pub fn is_joined(&self, cell: Cell, direction: Direction) -> bool {
        let [rows, columns] = self.joined();
        let (lines, line) =
            if direction.is_horizontal() { (rows, cell.row) } else { (columns, cell.column) };
        lines >> (line % MAX_SIDE) & 1 != 0
    }

    /// Where a step in `direction` leads from `cell`, if anywhere. A line that turns carries its
    /// tiles over walls.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let is_open = |cell| self.goal_at(self.size.index(cell)) != WALL;
        let (is_joined, turns) = (self.is_joined(cell, direction), self.motion == Motion::Lines);
        if !self.size.contains(cell) || !is_open(cell) || turns && !is_joined {
            return None;
        }
        let (mut next, offset) = (cell, direction.offset());
        loop {
            next = match self.size.step(next, offset) {
                Some(next) => next,
                None if is_joined => self.size.step_wrapping(next, offset),
                None => return None,
            };
            if is_open(next) || !turns {
                return (next != cell && is_open(next)).then_some(next);
            }
        }
    }

    /// Whether a direction alone names a move: tiles slide, and there is one blank.
    pub fn has_one_blank(&self) -> bool {
        self.motion() == Motion::Tiles && self.goal().filter(|&label| label == BLANK).count() == 1
    }

    pub(super) fn goal_at(&self, cell: impl Into<usize>) -> u16 {
        self.number_at(HEADER + 2 * cell.into())
    }

    /// The first cell on which `label` belongs.
    pub(super) fn home(&self, label: u16) -> Option<usize> {
        self.goal().position(|wanted| wanted == label)
    }

    /// Each label that the goal places, once.
    pub(super) fn pieces(&self) -> impl Iterator<Item = u16> {
        let firsts = self.goal().enumerate().filter(|&(cell, it)| self.home(it) == Some(cell));
        firsts.map(|(_, label)| label).filter(|&label| label != BLANK && label != WALL)
    }

    /// The cell on which the first blank belongs.
    pub(super) fn blank_home(&self) -> u8 {
        self.home(BLANK).unwrap_or_default() as u8
    }

    pub(super) fn is_solved(&self, labels: &[u16]) -> bool {
        let is_open = |wanted| wanted == BLANK && self.motion() == Motion::Blocks;
        self.goal().zip(labels).all(|(wanted, &held)| wanted == held || is_open(wanted))
    }

    fn joined(&self) -> [u16; 2] {
        [self.number_at(JOINED), self.number_at(JOINED + 2)]
    }

    fn number_at(&self, offset: usize) -> u16 {
        u16::from_le_bytes([self.tables.at(offset), self.tables.at(offset + 1)])
    }
}

/// Why rules were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RulesError {
    /// The tables are damaged, or the builder's buffer is too small.
    Format(FormatError),
    /// A side is longer than [`MAX_SIDE`].
    TooLarge,
    /// The goal does not have one label for each cell.
    GoalSize,
    /// The goal places nothing.
    EmptyGoal,
    /// Tiles or blocks have nowhere to go.
    NoBlank,
    /// Lines turn, yet the goal has a blank.
    BlankInLines,
    /// A rule for blocks was given to tiles.
    NoBlocks,
    /// The goal places more than 14 blocks.
    TooManyGoalBlocks,
    /// No cell leads to another.
    NothingMoves,
}

impl From<FormatError> for RulesError {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format(error) => return error.fmt(f),
            Self::TooLarge => "a sliding puzzle is at most 16x16",
            Self::GoalSize => "the goal is not the size of the board",
            Self::EmptyGoal => "the goal has no tile in it",
            Self::NoBlank => "the goal has no blank, so nothing could slide",
            Self::BlankInLines => "a board whose rows and columns rotate has no blank",
            Self::NoBlocks => {
                "only blocks can move lengthwise, or count more than a step as a move"
            }
            Self::TooManyGoalBlocks => "a goal places at most 14 blocks",
            Self::NothingMoves => "nothing can move on this board",
        })
    }
}

impl core::error::Error for RulesError {}
