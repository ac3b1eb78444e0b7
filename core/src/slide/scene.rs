//! How a position looks.

use core::fmt;

use super::{BLANK, Direction, Motion, View, WALL};
use crate::Cell;
use crate::scene::{Board, Cells, Clue, Face, Figure, Ground, Scene, Style, Tiling, Tone};

impl Scene for View<'_> {
    fn board(&self) -> Board {
        let size = self.size();
        Board { tiling: Tiling::Tray, boxes: Some(size), has_goal: true, ..Board::new(size) }
    }

    fn face(&self, cell: Cell) -> Face {
        let label = self.at(cell);
        self.face_of(label, if label == self.wanted(cell) { Tone::Right } else { Tone::Given })
    }

    fn goal(&self, cell: Cell) -> Face {
        self.face_of(self.wanted(cell), Tone::Plain)
    }

    /// The ends of the lines that are joined.
    fn clues(&self, visit: &mut dyn FnMut(&Clue<'_>)) {
        for (cell, way) in
            self.size().cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way)))
        {
            if self.rules.is_joined(cell, way) && self.size().step(cell, way.offset()).is_none() {
                let direction = Some(way.reversed().offset());
                visit(&Clue { direction, ..Clue::new(Style::Passage, Cells::Listed(&[cell])) });
            }
        }
    }
}

impl View<'_> {
    fn wanted(&self, cell: Cell) -> u16 {
        self.rules.goal_at(self.size().index(cell))
    }

    fn face_of(&self, label: u16, tone: Tone) -> Face {
        match label {
            BLANK => Face::EMPTY,
            WALL => Face::new(Figure::Wall, Tone::Faint),
            _ if self.rules.motion() == Motion::Blocks => {
                let is_target = self.rules.goal().any(|wanted| wanted == label);
                Face::new(BlockName(label).figure(), Tone::Plain).on(Ground::Block { is_target })
            }
            _ => Face::new(Figure::Number(label), tone).on(Ground::Tile),
        }
    }
}

/// The label of a block as people read it: an ASCII letter or digit, or else a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockName(pub u16);

impl BlockName {
    /// Added to a number, which keeps it clear of the letters.
    pub const NUMBERED: u16 = 256;

    fn figure(self) -> Figure {
        let letter = u8::try_from(self.0).ok().filter(u8::is_ascii_alphanumeric);
        let number = self.0.checked_sub(Self::NUMBERED).unwrap_or(self.0);
        letter.map_or(Figure::Number(number), Figure::Letter)
    }
}

impl fmt::Display for BlockName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.figure() {
            Figure::Letter(letter) => char::from(letter).fmt(f),
            Figure::Number(number) => number.fmt(f),
            _ => Ok(()),
        }
    }
}
