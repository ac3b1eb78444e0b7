//! The digits of a grid that its rules have to explain: a rectangle, one with holes, or other digits.

use anyhow::Result;

use super::Found;
use crate::games::sudoku::blocks::read_givens;
use crate::games::sudoku::description::Description;

/// Whether a file of mere digits could not tell the grid.
pub fn is_shaped(grid: &Description) -> bool {
    let (size, geometry) = (grid.size(), grid.geometry);
    let is_square = size.width() == size.height() && size.width() == geometry.digits;
    !is_square || geometry.lowest != 1 || !grid.holes.is_empty()
}

/// Puts lines together until they have an entry for each cell. A blank line ends a puzzle too.
pub struct Shaped<'a> {
    grid: &'a Description,
    /// The lines so far, and the number of the first.
    text: String,
    line: usize,
}

impl<'a> Shaped<'a> {
    pub const fn new(grid: &'a Description) -> Self {
        Self { grid, text: String::new(), line: 0 }
    }

    pub fn push(&mut self, number: usize, line: &str, found: Found) -> std::ops::ControlFlow<()> {
        if self.text.is_empty() {
            self.line = number;
        }
        self.text.extend(line.split(" # ").take(1).chain([" "]));
        let (puzzle, area) = (self.puzzle(), self.grid.size().area());
        let is_over = line.is_empty()
            || self.text.split_whitespace().count() >= area
            || self.text.len() > 8 * area;
        if puzzle.is_err() && !is_over {
            return std::ops::ControlFlow::Continue(());
        }
        match std::mem::take(&mut self.text).trim() {
            "" => std::ops::ControlFlow::Continue(()),
            _ => found(self.line, puzzle),
        }
    }

    fn puzzle(&self) -> Result<Description> {
        let mut geometry = self.grid.geometry;
        geometry.hidden = 0;
        Ok(Description {
            givens: Some(read_givens(self.grid, &self.text)?),
            ..Description::new(geometry)
        })
    }
}
