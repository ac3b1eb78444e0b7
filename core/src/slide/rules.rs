//! What holds for every puzzle of a variant.

use core::fmt;

use super::edges::SIDES;
use super::mechanics::Mechanics;
use super::{BLANK, Direction, MAX_OFFSETS, MAX_SIDE, WALL, cars};
use crate::slices::Slice;
use crate::{Cell, FormatError, Size};

/// The width, height, motion, metric and flags, then the rows and the columns whose ends are
/// joined, 16 bits each. The goal follows, 16 bits a cell.
const HEADER: usize = 9;
const FLAGS: usize = 4;
const JOINED: usize = 5;
/// Blocks keep to their length.
pub(super) const LENGTHWISE: u8 = 1;
/// After the goal come 16 bits a cell that mark its fences and gates, and then any offsets.
pub(super) const GRAPH: u8 = 2;
/// Each new puzzle has cars of its own.
pub(super) const CARS: u8 = 4;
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
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    tables: &'a [u8],
    size: Size,
    motion: Motion,
    metric: Metric,
    has_leaps: bool,
    designs_cars: bool,
    pub(super) mechanics: &'static Mechanics,
}

impl PartialEq for Rules<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.tables == other.tables
    }
}

impl Eq for Rules<'_> {}

impl fmt::Debug for Rules<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.tables).finish()
    }
}

impl Rules<'static> {
    /// The fifteen puzzle: 1 to 15 in reading order, then the blank.
    #[rustfmt::skip]
    pub const CLASSIC: Self = Self {
        size: Size::of::<4, 4>(),
        motion: Motion::Tiles,
        metric: Metric::Steps,
        has_leaps: false,
        designs_cars: false,
        mechanics: &Mechanics::PLAIN,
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
    pub const MAX_TABLES: usize = HEADER + 4 * super::MAX_CELLS + 2 * MAX_OFFSETS;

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
        let (Some(&motion), Some(&metric), 0..8) = (motion, metric, flags) else {
            return Err(FormatError::Newer.into());
        };
        let least = HEADER + if flags & GRAPH == 0 { 2 } else { 4 } * size.area();
        let most = least + if flags & GRAPH == 0 { 0 } else { 2 * MAX_OFFSETS };
        if !(least..=most).contains(&tables.len()) || !(tables.len() - least).is_multiple_of(2) {
            return Err(FormatError::Damaged.into());
        }
        let mechanics = Mechanics::of(motion);
        let mut rules =
            Self { tables, size, motion, metric, has_leaps: false, designs_cars: false, mechanics };
        rules.has_leaps = rules.directions().any(Direction::is_leap);
        rules.validate()?;
        rules.designs_cars = rules.has_flag(CARS) && cars::suit(&rules);
        Ok(rules)
    }

    fn validate(&self) -> Result<(), RulesError> {
        let motion = self.motion();
        let partly_joined = self.joined().iter().any(|&lines| lines != 0 && lines != u16::MAX);
        let has_blank = self.goal().any(|label| label == BLANK);
        let can_move = |cell| self.directions().any(|way| self.step(cell, way).is_some());
        let is_repeated = |(nth, way)| self.directions().take(nth).any(|other| other == way);
        Err(match motion {
            Motion::Tiles | Motion::Blocks if partly_joined => FormatError::Damaged.into(),
            Motion::Tiles | Motion::Lines if self.metric() != Metric::Steps => RulesError::NoBlocks,
            Motion::Tiles | Motion::Lines if self.has_flag(LENGTHWISE | CARS) => {
                RulesError::NoBlocks
            }
            Motion::Lines if self.has_flag(GRAPH) => RulesError::LinesOnGraph,
            Motion::Blocks if self.offsets() != SIDES => RulesError::BlocksOnGraph,
            _ if self.directions().enumerate().any(is_repeated) => RulesError::Offsets,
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

    /// Whether a tile can go other than across a side of its cell.
    pub const fn has_leaps(&self) -> bool {
        self.has_leaps
    }

    /// Whether each new puzzle is a new layout of cars. That takes [cars](super::RulesBuilder::cars)
    /// on a board of up to 8x8 that does not wrap, and a goal that places one of them.
    pub const fn designs_cars(&self) -> bool {
        self.designs_cars
    }

    /// Whether a block that is one cell thick moves only along its length.
    pub fn is_lengthwise(&self) -> bool {
        self.has_flag(LENGTHWISE)
    }

    /// The label that belongs on each cell, in reading order. Among blocks, [`BLANK`] stands for
    /// anything.
    pub fn goal(&self) -> impl Iterator<Item = u16> + Clone + use<'a> {
        self.pairs(0).iter().take(self.size.area()).map(|&label| u16::from_le_bytes(label))
    }

    /// Whether the ends of the row or column that runs through `cell` in `direction` are joined.
    pub fn is_joined(&self, cell: Cell, direction: Direction) -> bool {
        let [rows, columns] = self.joined();
        let (lines, line) =
            if direction.is_horizontal() { (rows, cell.row) } else { (columns, cell.column) };
        lines >> (line % MAX_SIDE) & 1 != 0
    }

    /// Whether tiles slide and there is one blank, so that a direction alone names a move.
    pub fn has_one_blank(&self) -> bool {
        self.motion() == Motion::Tiles && self.goal().filter(|&label| label == BLANK).count() == 1
    }

    pub(super) fn goal_at(&self, cell: impl Into<usize>) -> u16 {
        u16::from_le_bytes(self.pairs(0).at(cell))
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

    pub(super) fn has_flag(&self, flags: u8) -> bool {
        self.tables.at(FLAGS) & flags != 0
    }

    pub(super) fn joined(&self) -> [u16; 2] {
        let at = |offset| self.tables.at(JOINED + offset);
        [u16::from_le_bytes([at(0), at(1)]), u16::from_le_bytes([at(2), at(3)])]
    }

    /// A bit for each offset from `cell` that is fenced. Plain tables end before them.
    pub(super) fn marks(&self, cell: usize) -> u16 {
        u16::from_le_bytes(self.pairs(1).at_or_default(cell))
    }

    pub(super) fn offsets(&self) -> &'a [[u8; 2]] {
        Some(self.pairs(2)).filter(|own| !own.is_empty()).unwrap_or(&SIDES)
    }

    /// What follows the header and so many `grids` of 16 bits a cell.
    fn pairs(&self, grids: usize) -> &'a [[u8; 2]] {
        self.tables.get(HEADER + 2 * grids * self.size.area()..).unwrap_or_default().as_chunks().0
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
    /// Lines turn, yet the board has fences or neighbours of its own.
    LinesOnGraph,
    /// Blocks were given neighbours of their own.
    BlocksOnGraph,
    /// An offset is zero, or there are more than [`MAX_OFFSETS`].
    Offsets,
    /// A fence or a gate stands between these cells, which no step joins.
    NotNeighbors([Cell; 2]),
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
                "only blocks can have gates, move lengthwise, or count more than a step as a move"
            }
            Self::TooManyGoalBlocks => "a goal places at most 14 blocks",
            Self::NothingMoves => "nothing can move on this board",
            Self::LinesOnGraph => "rows and columns that rotate cannot have fences or neighbors",
            Self::BlocksOnGraph => "blocks move only up, down, left and right",
            Self::Offsets => "there can be 16 offsets besides their reverses, and none is [0, 0]",
            Self::NotNeighbors([a, b]) => {
                return write!(f, "{a} and {b} are not neighbors, so nothing stands between them");
            }
        })
    }
}

impl core::error::Error for RulesError {}
