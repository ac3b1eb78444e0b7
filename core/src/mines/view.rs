//! What a player sees.

use super::board::{BoardRules, Cells, Source};
use super::demand::Places;
use super::game::Move;
use super::rules::{HIDDEN, Rules};
use crate::slices::Slice;
use crate::{Cell, Size};

/// What a cell looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Tile {
    /// Not opened yet.
    Covered,
    /// Covered, with the player's flag.
    Flagged,
    /// Covered, with the player's question mark.
    Unsure,
    /// Open, showing this number, or its [label](Rules::label).
    Open(u8),
    /// Open, showing `?` in place of its number.
    Hidden,
    /// No part of the board.
    Hole,
    /// After a loss: a mine without a flag.
    Mine,
    /// After a loss: the mine that was opened.
    Exploded,
    /// After a loss: a flag on a safe cell.
    WrongFlag,
}

/// A [`Tile`] in one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Square(u8);

impl Square {
    pub const COVERED: Self = Self(0);
    pub const UNSURE: Self = Self(1);
    pub const FLAGGED: Self = Self(2);
    pub const WRONG_FLAG: Self = Self(3);
    pub const HOLE: Self = Self(4);
    pub const MINE: Self = Self(5);
    pub const EXPLODED: Self = Self(6);
    /// Within a move only: about to be opened.
    pub const PENDING: Self = Self(7);
    const OPEN: u8 = 8;

    pub const fn open(shown: u8) -> Self {
        Self(Self::OPEN.saturating_add(shown))
    }

    #[inline]
    pub const fn shown(self) -> Option<u8> {
        self.0.checked_sub(Self::OPEN)
    }

    #[inline]
    pub fn is_covered(self) -> bool {
        self.0 <= Self::FLAGGED.0
    }

    /// Whether it is covered, and no flag protects it.
    #[inline]
    pub fn may_open(self) -> bool {
        self.0 <= Self::UNSURE.0
    }

    pub fn has_flag(self) -> bool {
        self == Self::FLAGGED || self == Self::WRONG_FLAG
    }

    pub fn tile(self) -> Tile {
        match self {
            Self::FLAGGED => Tile::Flagged,
            Self::HOLE => Tile::Hole,
            Self::MINE => Tile::Mine,
            Self::EXPLODED => Tile::Exploded,
            Self::WRONG_FLAG => Tile::WrongFlag,
            Self::UNSURE => Tile::Unsure,
            _ if self.shown() == Some(HIDDEN) => Tile::Hidden,
            _ => self.shown().map_or(Tile::Covered, Tile::Open),
        }
    }
}

/// A board as the player sees it. While the game goes on, it does not tell where the mines are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View<'a> {
    pub(super) board: &'a BoardRules<'a>,
    pub(super) squares: &'a [Square],
    pub(super) start: Option<Cell>,
    pub(super) is_laid: bool,
    pub(super) is_won: bool,
}

impl<'a> View<'a> {
    /// The rules in force.
    pub const fn rules(&self) -> Rules<'a> {
        self.board.rules
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.board.size
    }

    /// The number of mines, flagged or not.
    pub const fn mine_count(&self) -> u16 {
        self.board.mines
    }

    /// What `cell` looks like. Beyond the edges there are only holes.
    pub fn at(&self, cell: Cell) -> Tile {
        if !self.size().contains(cell) {
            return Tile::Hole;
        }
        self.squares.at(self.size().index(cell)).tile()
    }

    /// The cell that the puzzle promises to be a safe first click, while it is covered.
    pub fn start(&self) -> Option<Cell> {
        self.start.filter(|&start| self.squares.at(self.board.index(start)).is_covered())
    }

    /// A first click that is known to be safe: the [`start`](Self::start) or, as any will do before
    /// the mines are laid, the centre.
    pub fn first_click(&self) -> Option<Cell> {
        if self.is_laid { self.start() } else { Some(self.rules().centre(self.size())) }
    }

    /// Whether `cell` is yet to be opened, flagged or not.
    pub fn is_covered(&self, cell: Cell) -> bool {
        matches!(self.at(cell), Tile::Covered | Tile::Unsure | Tile::Flagged)
    }

    /// The move that opens `cell`, or first takes its flag off.
    pub fn towards_opening(&self, cell: Cell) -> Move {
        if matches!(self.at(cell), Tile::Flagged | Tile::WrongFlag) {
            Move::Flag(cell)
        } else {
            Move::Open(cell)
        }
    }

    /// Whether the flags around `cell` leave no way to its number.
    pub fn is_overflagged(&self, cell: Cell) -> bool {
        let Tile::Open(shown) = self.at(cell) else { return false };
        let mut places = Places::new();
        let demand = self.board.demand(Source::clue(self.board.index(cell)), shown, &mut places);
        !demand.may_hold(demand.filling(|other| {
            let square = self.squares.at(other);
            (square.has_flag() || square.shown().is_some()).then_some(square.has_flag())
        }))
    }

    /// The cells that a clue in `cell` counts. Where mines block its sight, so do flags here.
    pub fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        let (board, mut cells) = (self.board, Cells::new());
        if let Ok(index) = board.locate(cell) {
            self.count_flags(index, &mut cells);
        }
        cells.into_iter().map(|index| board.cell(index))
    }

    /// The count at `index` if the flags were the mines. It lists the cells counted.
    pub(super) fn count_flags(&self, index: u16, cells: &mut Cells) -> i32 {
        self.board.count(index, |other| self.squares.at(other).has_flag(), cells)
    }
}

pub(super) fn cover(board: &BoardRules<'_>, squares: &mut [Square]) {
    for (index, square) in (0..board.area()).zip(squares) {
        *square = if board.is_hole(index) { Square::HOLE } else { Square::COVERED };
    }
}
