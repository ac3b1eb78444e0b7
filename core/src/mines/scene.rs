//! How a board looks.

use super::{Tile, View};
use crate::Cell;
use crate::scene::{Board, Face, Figure, Ground, Scene, Tiling, Tone};

// All is inlined, so that a firmware links nothing for what its display leaves out.
impl Scene for View<'_> {
    #[inline(always)]
    fn board(&self) -> Board {
        let tiling = if self.rules().is_hexagonal() { Tiling::Hexagons } else { Tiling::Squares };
        Board { tiling, ..Board::new(self.size()) }
    }

    #[inline(always)]
    fn face(&self, cell: Cell) -> Face {
        self.face_of(cell, self.at(cell))
    }
}

impl View<'_> {
    /// How `cell` would look with `tile` on it.
    #[inline(always)]
    pub fn face_of(&self, cell: Cell, tile: Tile) -> Face {
        let (figure, tone) = match tile {
            Tile::Open(0) if self.rules().is_truthful() => return Face::EMPTY,
            Tile::Open(shown) => {
                return Face::new(Figure::Number(shown.into()), Tone::Hue(shown.saturating_sub(1)));
            }
            Tile::Covered if self.is_won => (Figure::Flag, Tone::Entered),
            Tile::Covered if self.start == Some(cell) => (Figure::Start, Tone::Right),
            Tile::Covered | Tile::Hole => (Figure::Empty, Tone::Plain),
            Tile::Flagged => (Figure::Flag, Tone::Entered),
            Tile::WrongFlag => (Figure::Flag, Tone::Wrong),
            Tile::Mine => (Figure::Mine, Tone::Given),
            Tile::Exploded => (Figure::Mine, Tone::Fatal),
        };
        Face::new(figure, tone).on(self.rules().weight(cell).map_or(Ground::Hole, Ground::Cover))
    }
}
