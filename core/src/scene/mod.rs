//! What a position looks like, in terms that no game owns.
//!
//! Every game's view is a [`Scene`]: a [`Board`], a [`Face`] for each cell, and [`Clue`]s. A character
//! display reads those directly. For any other, [`draw`] turns them into [`Shape`]s.

mod clue;
mod color;
mod face;
mod shapes;

pub use clue::{Cells, Clue, Label, Style};
pub use color::Rgb;
pub use face::{Face, Figure, Ground, ShortText, Tone};
pub use shapes::{Align, Pen, Point, Shape, Surface, UNIT, draw, draw_sample};

use crate::{Cell, Size};

/// Something to draw.
pub trait Scene {
    /// The cells, and the lines between them.
    fn board(&self) -> Board;

    /// What `cell` shows.
    fn face(&self, cell: Cell) -> Face;

    /// The region of `cell`, on a board that [has some](Board::has_regions).
    fn region(&self, _cell: Cell) -> u16 {
        0
    }

    /// What `cell` shows in the goal, on a board that [has one](Board::has_goal).
    fn goal(&self, _cell: Cell) -> Face {
        Face::EMPTY
    }

    /// Hands `visit` each clue.
    fn clues(&self, _visit: &mut dyn FnMut(&Clue<'_>)) {}

    /// What the player keeps count of, such as the mines without a flag, and its name.
    fn tally(&self) -> Option<(&'static str, i32)> {
        None
    }

    /// How [`Tone::Color`] looks. 0 is the paper.
    fn color(&self, color: u8) -> Rgb {
        Rgb::stock(color)
    }
}

/// The cells of a scene, and the lines between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Its columns and rows.
    pub size: Size,
    /// The form of its cells.
    pub tiling: Tiling,
    /// Heavy lines go around the board, and around boxes of this size.
    pub boxes: Option<Size>,
    /// Whether heavy lines go around its [regions](Scene::region).
    pub has_regions: bool,
    /// Whether it has [stacked](Style::Stacked) clues, without which it cannot be played.
    pub has_stacks: bool,
    /// Whether a [goal](Scene::goal) stands beside it.
    pub has_goal: bool,
    /// Whether a cell is named by its column's letter and its row from the bottom, as in `h8`.
    pub is_lettered: bool,
    /// The least and the greatest [pencil mark](Figure::Candidates), in a game that has them.
    pub digits: Option<(u8, u8)>,
}

impl Board {
    /// Plain squares.
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            tiling: Tiling::Squares,
            boxes: None,
            has_regions: false,
            has_stacks: false,
            has_goal: false,
            is_lettered: false,
            digits: None,
        }
    }

    /// The number that people give `row`.
    pub const fn row_number(self, row: u8) -> u8 {
        if self.is_lettered { self.size.height() - row } else { row + 1 }
    }
}

/// The form of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiling {
    /// Squares between lines.
    Squares,
    /// Hexagons, with every second row set half a cell to the right.
    Hexagons,
    /// Triangles that point up and down in turn, along rows and columns. The first points up.
    Triangles,
    /// The crossings of lines.
    Crossings {
        /// Whether the lines run on past the last, as opposite edges are joined.
        is_endless: bool,
    },
    /// No lines: pieces lie in a tray.
    Tray,
}

impl Tiling {
    /// Whether `cell` is a triangle that stands on its base.
    pub const fn points_up(self, cell: Cell) -> bool {
        matches!(self, Self::Triangles) && cell.row % 2 == cell.column % 2
    }
}

/// A scene with a player's cursor on it, and the cells of a hint or a selection.
#[derive(Clone, Copy)]
pub struct Focus<'a, S> {
    /// What lies under them.
    pub scene: S,
    /// The cell under the cursor.
    pub cursor: Option<Cell>,
    /// The cells that stand out.
    pub highlights: &'a [Cell],
}

impl<S: Scene> Scene for Focus<'_, S> {
    fn board(&self) -> Board {
        self.scene.board()
    }

    fn face(&self, cell: Cell) -> Face {
        let mut face = self.scene.face(cell);
        face.has_cursor |= self.cursor == Some(cell);
        face.is_highlighted |= self.highlights.contains(&cell);
        face
    }

    fn region(&self, cell: Cell) -> u16 {
        self.scene.region(cell)
    }

    fn tally(&self) -> Option<(&'static str, i32)> {
        self.scene.tally()
    }

    fn goal(&self, cell: Cell) -> Face {
        self.scene.goal(cell)
    }

    fn clues(&self, visit: &mut dyn FnMut(&Clue<'_>)) {
        self.scene.clues(visit);
    }

    fn color(&self, color: u8) -> Rgb {
        self.scene.color(color)
    }
}
