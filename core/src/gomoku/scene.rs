//! How a position looks.

use super::{Point, View};
use crate::scene::{Board, Face, Figure, Ground, Scene, Tiling, Tone};
use crate::{Cell, Player};

impl<const POINTS: usize> Scene for View<'_, POINTS> {
    fn board(&self) -> Board {
        let tiling = match self.rules {
            rules if rules.is_hexagonal() => Tiling::Hexagons,
            rules if rules.has_gravity() => Tiling::Squares,
            rules => Tiling::Crossings { is_endless: rules.has_wrap() },
        };
        Board { tiling, is_lettered: true, ..Board::new(self.size()) }
    }

    fn face(&self, cell: Cell) -> Face {
        let figure = match self.at(cell) {
            Point::Empty if self.foul(cell).is_some() => Figure::Forbidden,
            Point::Empty => Figure::Empty,
            // Blocked points give a board of hexagons its outline.
            Point::Blocked if self.rules.is_hexagonal() => return Face::EMPTY.on(Ground::Hole),
            Point::Blocked => Figure::Wall,
            Point::Black => Figure::Stone(Player::Black, 0),
            Point::White => Figure::Stone(Player::White, 0),
        };
        let tone = if self.last() == Some(cell) { Tone::Recent } else { Tone::Plain };
        Face {
            is_highlighted: self.deciding_line().any(|it| it == cell),
            ..Face::new(figure, tone)
        }
    }
}
