//! One instance of a variant.

use core::fmt;

use super::records::{Record, Records};
use super::rules::is_partition;
use super::{KindId, Regions, Rules, View};
use crate::slices::Slice;
use crate::{Cell, Size};

#[cfg(not(target_os = "none"))]
#[expect(clippy::indexing_slicing, reason = "it is evaluated when compiling")]
const CLASSIC_BOXES: [u8; 81] = {
    let (mut boxes, mut cell) = ([0; 81], 0);
    while cell < 81 {
        boxes[cell as usize] = cell / 27 * 3 + cell % 9 / 3;
        cell += 1;
    }
    boxes
};

/// The givens, regions and clues of one puzzle, with room for `CELLS` cells and `CLUES` bytes of
/// clues. A clue takes six bytes and one for each of its cells.
///
/// Givens may clash, and a puzzle may have any number of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle<'a, const CELLS: usize, const CLUES: usize> {
    pub(super) rules: Rules<'a>,
    pub(super) givens: [u8; CELLS],
    /// Each cell's region. Without regions, its row.
    pub(super) regions: [u8; CELLS],
    /// Records, then zeros.
    pub(super) clues: [u8; CLUES],
    pub(super) clue_bytes: usize,
}

impl<'a, const CELLS: usize, const CLUES: usize> Puzzle<'a, CELLS, CLUES> {
    /// An empty grid. A jigsaw starts with the usual boxes, or with its rows as regions.
    ///
    /// # Errors
    ///
    /// If the grid has more than `CELLS` cells.
    pub fn new(rules: Rules<'a>) -> Result<Self, PuzzleError> {
        if rules.size().area() > CELLS {
            return Err(PuzzleError::TooLarge);
        }
        Ok(Self::empty(rules))
    }

    pub(super) fn empty(rules: Rules<'a>) -> Self {
        let (givens, regions, clues) = ([0; CELLS], [0; CELLS], [0; CLUES]);
        let mut puzzle = Self { rules, givens, regions, clues, clue_bytes: 0 };
        puzzle.clear();
        puzzle
    }

    /// A grid with these `givens`, in reading order, with 0 for an empty cell.
    ///
    /// # Errors
    ///
    /// If they are too many or too few, if one is too high, or if the grid has more than `CELLS` cells.
    pub fn with_givens(rules: Rules<'a>, givens: &[u8]) -> Result<Self, PuzzleError> {
        let mut puzzle = Self::new(rules)?;
        if givens.len() != rules.size().area() {
            return Err(PuzzleError::Length);
        }
        // Finding the highest takes a few vector instructions, and finding its place far more.
        if givens.iter().fold(0, |highest, &digit| digit.max(highest)) > rules.side() {
            let index = givens.iter().take_while(|&&digit| digit <= rules.side()).count();
            return Err(PuzzleError::Digit(rules.size().cell(index)));
        }
        puzzle.givens.copy_from(givens);
        Ok(puzzle)
    }

    /// Replaces the regions of a jigsaw with `map`: each cell's region, counted from 0.
    ///
    /// # Errors
    ///
    /// If the rules fix the regions, or if one does not have as many cells as a row.
    pub fn set_regions(&mut self, map: &[u8]) -> Result<(), PuzzleError> {
        if self.rules.regions() != Regions::Jigsaw || !is_partition(map, self.rules.side()) {
            return Err(PuzzleError::Regions);
        }
        self.regions.copy_from(map);
        Ok(())
    }

    /// Adds a clue of one of the rules' kinds. Kinds that need no `value` take 0.
    ///
    /// # Errors
    ///
    /// If the kind or the cells are wrong, or there is no room. The puzzle is then unchanged.
    pub fn add_clue(
        &mut self,
        kind: KindId,
        value: i32,
        cells: &[Cell],
    ) -> Result<(), PuzzleError> {
        let size = self.rules.size();
        if cells.len() > size.area() || !cells.iter().all(|&cell| size.contains(cell)) {
            return Err(PuzzleError::Clue);
        }
        let mut indices = [0; CELLS];
        for (index, &cell) in indices.iter_mut().zip(cells) {
            *index = size.index(cell) as u8;
        }
        self.add_record(Record { kind, value, cells: indices.span(0..cells.len()) })
    }

    /// The rules.
    pub const fn rules(&self) -> Rules<'a> {
        self.rules
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.rules.size()
    }

    /// The puzzle as a player first sees it.
    pub fn view(&self) -> View<'_> {
        let area = self.rules.size().area();
        View {
            rules: self.rules,
            givens: self.givens.span(0..area),
            digits: self.givens.span(0..area),
            regions: self.regions.span(0..area),
            clues: self.clues.span(0..self.clue_bytes),
            notes: &[],
            auto_notes: false,
        }
    }

    pub(super) fn add_record(&mut self, record: Record<'_>) -> Result<(), PuzzleError> {
        let Record { kind, value, cells } = record;
        let header = Records::header(kind, value, cells.len()).ok_or(PuzzleError::Clue)?;
        self.rules.check(record).map_err(|_| PuzzleError::Clue)?;
        let end = self.clue_bytes + header.len() + cells.len();
        let room = self.clues.get_mut(self.clue_bytes..end).ok_or(PuzzleError::TooLarge)?;
        room.iter_mut().zip(header.iter().chain(cells)).for_each(|(slot, &byte)| *slot = byte);
        self.clue_bytes = end;
        Ok(())
    }

    /// Goes back to an empty grid.
    pub(super) fn clear(&mut self) {
        self.givens.fill(0);
        self.clues.fill(0);
        self.clue_bytes = 0;
        // In a batch of easy puzzles, the loops below would take a noticeable share of the time.
        #[cfg(not(target_os = "none"))]
        if let Some(regions) =
            self.regions.first_chunk_mut().filter(|_| self.rules == Rules::CLASSIC)
        {
            *regions = CLASSIC_BOXES;
            return;
        }
        let (width, height) = match self.rules.regions() {
            Regions::Fixed(map) => return self.regions.copy_from(map),
            Regions::Boxes(size) => (size.width(), size.height()),
            Regions::Jigsaw if let Regions::Boxes(size) = Regions::usual(self.rules.side()) => {
                (size.width(), size.height())
            }
            Regions::Jigsaw | Regions::None => (self.rules.side(), 1),
        };
        // A band has `height` boxes, and there are `width` bands.
        let mut cells = self.regions.iter_mut();
        for band in 0..width {
            for _ in 0..height {
                for stack in 0..height {
                    cells.by_ref().take(width.into()).for_each(|of| *of = band * height + stack);
                }
            }
        }
    }
}

/// An empty classic grid.
impl<const CELLS: usize, const CLUES: usize> Default for Puzzle<'_, CELLS, CLUES> {
    fn default() -> Self {
        const { assert!(CELLS >= 81, "a classic grid has 81 cells") };
        Self::empty(Rules::CLASSIC)
    }
}

/// Why a puzzle was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PuzzleError {
    /// The grid or the clues are too large for this type.
    TooLarge,
    /// There is not one given or 0 for each cell.
    Length,
    /// The given in this cell is higher than the side of the grid.
    Digit(Cell),
    /// The rules fix the regions, or one does not have as many cells as a row.
    Regions,
    /// A clue is of an unknown kind, or has no cell, a cell off the grid, or one cell twice.
    Clue,
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLarge => "the grid or its clues are too large for this type of puzzle",
            Self::Length => "the puzzle is not of the size that the rules ask for",
            Self::Digit(cell) => return write!(f, "the digit in {cell} is too high for this grid"),
            Self::Regions => "only a jigsaw has regions of its own, each as large as a row",
            Self::Clue => "a clue needs a known kind, and cells on the grid, each named once",
        })
    }
}

impl core::error::Error for PuzzleError {}
