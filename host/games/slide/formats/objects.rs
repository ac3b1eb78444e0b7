//! The size that a JSON object gives to the flat lists in it, before them or after.

use anyhow::Result;
use gridlet_core::slide::MAX_SIDE;

use super::exact;
use super::pieces::{Piece, Row};
use crate::games::slide::labels::Alphabet;
use crate::notation;

/// An object that has not been closed yet.
#[derive(Default)]
pub struct Object {
    /// How many pieces came before it.
    pub first: usize,
    width: Option<usize>,
    height: Option<usize>,
}

impl Object {
    pub fn after(first: usize) -> Self {
        Self { first, ..Self::default() }
    }

    /// Takes a member that gives a side or both, and tells whether it was one.
    pub fn read(&mut self, key: &str, value: &str) -> bool {
        let numbers = value.split(|c: char| !c.is_ascii_digit());
        let numbers: Vec<usize> = numbers.filter_map(|digits| digits.parse().ok()).collect();
        let is_list = value.contains('[');
        match (key.to_lowercase().as_str(), &numbers[..]) {
            ("width" | "columns" | "cols", &[width]) if !is_list => self.width = Some(width),
            ("height" | "rows", &[height]) if !is_list => self.height = Some(height),
            ("size", &[width, height]) => (self.width, self.height) = (Some(width), Some(height)),
            _ => return false,
        }
        true
    }

    /// Makes a board of each row among its `pieces` that stands alone, or has all the cells.
    pub fn shape(&self, pieces: &mut [Piece], alphabet: Alphabet) {
        let rows = |a: &Piece, b: &Piece| matches!((a, b), (Piece::Row(_), Piece::Row(_)));
        for run in pieces.chunk_by_mut(rows).filter(|_| self.width.or(self.height).is_some()) {
            let is_alone = run.len() == 1;
            for piece in run {
                let Piece::Row(Row { line, cells: Ok(cells) }) = piece else { continue };
                let area = self.width.zip(self.height).and_then(|(a, b)| a.checked_mul(b));
                if is_alone || area == Some(cells.len()) {
                    let size = self.size(cells.len());
                    let board = size.and_then(|it| exact::line(cells.clone(), alphabet, Some(it)));
                    *piece = Piece::Board(*line, board);
                }
            }
        }
    }

    fn size(&self, cells: usize) -> Result<gridlet_core::Size> {
        let side = |own: Option<usize>, other: Option<usize>| {
            own.or_else(|| cells.checked_div(other?)).unwrap_or(0) as i64
        };
        notation::size_within(
            side(self.width, self.height),
            side(self.height, self.width),
            MAX_SIDE,
        )
    }
}
