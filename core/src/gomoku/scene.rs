//! How a position looks.

use super::{Point, View};
use crate::scene::{Board, Face, Figure, Scene, Tiling, Tone};
use crate::{Cell, Player};

impl<const POINTS: usize> Scene for View<'_, POINTS> {
    fn board(&self) -> Board {
        let tiling = match self.rules().has_gravity() {
            true => Tiling::Squares,
            false => Tiling::Crossings { is_endless: self.rules().has_wrap() },
        };
        Board { tiling, is_lettered: true, ..Board::new(self.size()) }
    }

    fn face(&self, cell: Cell) -> Face {
        let figure = match self.at(cell) {
            Point::Empty if self.foul(cell).is_some() => Figure::Forbidden,
            Point::Empty => Figure::Empty,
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
