//! How a board looks.

use super::{Tile, View};
use crate::Cell;
use crate::scene::{Board, Face, Figure, Ground, Scene, Tone};

// All is inlined, so that a firmware links nothing for what its display leaves out.
impl Scene for View<'_> {
    #[inline(always)]
    fn board(&self) -> Board {
        Board { tiling: self.rules().tiling(), ..Board::new(self.size()) }
    }

    #[inline(always)]
    fn face(&self, cell: Cell) -> Face {
        self.face_of(cell, self.at(cell))
    }

    #[inline(always)]
    fn tally(&self) -> Option<(&'static str, i32)> {
        let flags = self.size().cells().filter(|&cell| self.at(cell) == Tile::Flagged).count();
        Some(("mines", i32::from(self.mine_count()) - flags as i32))
    }
}

impl View<'_> {
    /// How `cell` would look with `tile` on it.
    #[inline(always)]
    pub fn face_of(&self, cell: Cell, tile: Tile) -> Face {
        let (figure, tone) = match tile {
            Tile::Open(shown) => return self.face_of_number(shown),
            Tile::Hidden => return Face::new(Figure::Letter(b'?'), Tone::Plain),
            Tile::Covered | Tile::Unsure if self.is_won => (Figure::Flag, Tone::Entered),
            Tile::Unsure => (Figure::Letter(b'?'), Tone::Entered),
            Tile::Covered if self.start == Some(cell) => (Figure::Start, Tone::Right),
            Tile::Covered | Tile::Hole => (Figure::Empty, Tone::Plain),
            Tile::Flagged => (Figure::Flag, Tone::Entered),
            Tile::WrongFlag => (Figure::Flag, Tone::Wrong),
            Tile::Mine => (Figure::Mine, Tone::Given),
            Tile::Exploded => (Figure::Mine, Tone::Fatal),
        };
        Face::new(figure, tone).on(self.rules().weight(cell).map_or(Ground::Hole, Ground::Cover))
    }

    #[inline(always)]
    fn face_of_number(&self, shown: u8) -> Face {
        let rules = &self.board.rules;
        let figure = match rules.extension.and_then(|extension| (extension.figure)(rules, shown)) {
            Some(text) => text,
            // Only a zero that has opened its neighbours has nothing more to say.
            None if shown == 0 && rules.is_truthful() && rules.clears(0) => return Face::EMPTY,
            None => Figure::Number(shown.into()),
        };
        Face::new(figure, Tone::Hue(shown.saturating_sub(1)))
    }
}
