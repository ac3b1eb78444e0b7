//! How a position looks.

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
        self.rules.goal().nth(self.size().index(cell)).unwrap_or(BLANK)
    }

    fn face_of(&self, label: u16, tone: Tone) -> Face {
        match label {
            BLANK => Face::EMPTY,
            WALL => Face::new(Figure::Wall, Tone::Faint),
            _ if self.rules.motion() == Motion::Blocks => {
                let is_target = self.rules.goal().any(|wanted| wanted == label);
                Face::new(Figure::Letter(label as u8), Tone::Plain).on(Ground::Block { is_target })
            }
            _ => Face::new(Figure::Number(label), tone).on(Ground::Tile),
        }
    }
}
