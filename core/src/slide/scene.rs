//! How a position looks.

use core::fmt;

use super::{BLANK, Barrier, Direction, Motion, Move, View, WALL};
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

    /// Fences and gates, the tiles that can leap, and the ends of the lines that are joined.
    fn clues(&self, visit: &mut dyn FnMut(&Clue<'_>)) {
        let (rules, size) = (self.rules, self.size());
        let has_leaps = rules.has_leaps();
        for (cell, way) in
            size.cells().flat_map(|cell| rules.directions().map(move |it| (cell, it)))
        {
            let (barrier, is_edge) =
                (rules.barrier(cell, way), size.step(cell, way.offset()).is_none());
            let mut draw = |style, cells: &[Cell], name| {
                let direction = Some(way.reversed().offset());
                visit(&Clue { direction, name, ..Clue::new(style, Cells::Listed(cells)) });
            };
            match barrier {
                Some((_, next)) if way.is_leap() && cell < next => {
                    draw(Style::Hidden, &[cell, next], "no move between")
                }
                // Across a joined edge it shows on both sides.
                Some((_, next)) if way.is_leap() || next < cell && !is_edge => {}
                Some((Barrier::Fence, _)) => draw(Style::Fence, &[cell], "fence"),
                Some((Barrier::Gate, _)) => {
                    draw(Style::Gate, &[cell], "gate, for the target alone")
                }
                None => {}
            }
            let next =
                rules.step(cell, way).filter(|_| has_leaps && self.offers(Move::new(cell, way)));
            next.into_iter()
                .for_each(|next| draw(Style::Leap, &[cell, next], "can move to a blank"));
        }
        for (cell, way) in size.cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
            let is_edge = size.step(cell, way.offset()).is_none();
            if is_edge && rules.is_joined(cell, way) && rules.barrier(cell, way).is_none() {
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
