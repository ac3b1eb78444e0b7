//! One instance of a variant.

use core::fmt;

use super::geometry::is_partition;
use super::records::Records;
use super::{KindId, Regions, Rules, View};
use crate::slices::Slice;
use crate::tables::TableWriter;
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
/// clues. A clue takes six bytes and one for each of its cells, or on an unusual grid eight and two.
///
/// Givens may clash, and a puzzle may have any number of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle<'a, const CELLS: usize, const CLUES: usize> {
    pub(super) rules: Rules<'a>,
    /// After those of the grid, the digits of the hidden cells in a solution, where one is known.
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
        if !rules.fit_in(CELLS) {
            return Err(PuzzleError::TooLarge);
        }
        Ok(Self::empty(rules))
    }

    /// Inlined, so that it is made in place and not copied on a small stack.
    #[inline(always)]
    pub(super) fn empty(rules: Rules<'a>) -> Self {
        let mut regions = [0; CELLS];
        rules.first_regions(&mut regions);
        Self { rules, givens: [0; CELLS], regions, clues: [0; CLUES], clue_bytes: 0 }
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
        if givens.iter().fold(0, |highest, &digit| digit.max(highest)) > rules.digits {
            let index = givens.iter().take_while(|&&digit| digit <= rules.digits).count();
            return Err(PuzzleError::Digit(rules.size().cell(index)));
        }
        let is_filled_hole =
            |&cell: &Cell| rules.is_hole(cell) && givens.at(rules.size.index(cell)) != 0;
        if let Some(hole) = rules.is_wide.then(|| rules.size.cells().find(is_filled_hole)).flatten()
        {
            return Err(PuzzleError::Hole(hole));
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
        if self.rules.regions() != Regions::Jigsaw || !is_partition(map, self.rules.digits) {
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
        let is_there =
            |&cell: &Cell| cell.column < size.width() && size.index(cell) < self.rules.cells();
        if cells.len() > size.area() || !cells.iter().all(is_there) {
            return Err(PuzzleError::Clue);
        }
        self.add_record(kind, value, cells.iter().map(|&cell| size.index(cell) as u16))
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

    pub(super) fn add_record(
        &mut self,
        kind: KindId,
        value: i32,
        cells: impl ExactSizeIterator<Item = u16>,
    ) -> Result<(), PuzzleError> {
        let (rules, room) = (self.rules, self.clues.span_mut(self.clue_bytes..CLUES));
        let mut writer = TableWriter::new(room);
        Records::write(&mut writer, rules.is_wide, (kind, value), cells);
        let outcome = writer.finish().map_err(|_| PuzzleError::TooLarge).and_then(|bytes| {
            let record = rules.records(bytes).next().filter(|&record| rules.check(record).is_ok());
            record.map(|_| self.clue_bytes += bytes.len()).ok_or(PuzzleError::Clue)
        });
        outcome.inspect_err(|_| room.fill(0))
    }

    /// Goes back to an empty grid.
    pub(super) fn clear(&mut self) {
        self.givens.fill(0);
        self.clues.fill(0);
        self.clue_bytes = 0;
        self.rules.first_regions(&mut self.regions);
    }
}

impl Rules<'_> {
    /// Writes each cell's region in an empty grid.
    #[inline]
    fn first_regions(&self, regions: &mut [u8]) {
        // In a batch of easy puzzles, the loops below would take a noticeable share of the time.
        #[cfg(not(target_os = "none"))]
        if let Some(regions) = regions.first_chunk_mut().filter(|_| *self == Rules::CLASSIC) {
            *regions = CLASSIC_BOXES;
            return;
        }
        let size = self.size;
        let boxes = match self.regions() {
            Regions::Fixed(map) => return regions.copy_from(map),
            Regions::Boxes(boxes) => (boxes.width(), boxes.height()),
            Regions::Jigsaw if let Regions::Boxes(boxes) = Regions::usual(size.width()) => {
                (boxes.width(), boxes.height())
            }
            Regions::Jigsaw | Regions::None => (size.width(), 1),
        };
        let whole =
            |length: u8, part: u8| usize::from(length).checked_div(part.into()).unwrap_or(0);
        let mut regions = regions.iter_mut();
        for row in 0..size.height() {
            let band = whole(row, boxes.1) * whole(size.width(), boxes.0);
            for (column, region) in (0..size.width()).zip(&mut regions) {
                *region = (band + whole(column, boxes.0)) as u8;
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
    /// The given in this cell is higher than the last digit.
    Digit(Cell),
    /// This hole has a given.
    Hole(Cell),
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
            Self::Hole(cell) => return write!(f, "{cell} is a hole, so it takes no digit"),
            Self::Regions => "only a jigsaw has regions of its own, each as large as a row",
            Self::Clue => "a clue needs a known kind, and cells on the grid, each named once",
        })
    }
}

impl core::error::Error for PuzzleError {}
