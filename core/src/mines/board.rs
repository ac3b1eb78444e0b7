//! Rules on a board of a given size: who sees whom. Cells go by their index in reading order.

use super::PuzzleError;
use super::rules::{MAX_SHAPE, Rules, flag};
use crate::slices::Append;
use crate::{Cell, Size};

/// The cells of a neighbourhood or a limit.
pub(super) type Cells = heapless::Vec<u16, MAX_SHAPE>;

/// Whether `cell` is among `cells`.
#[inline]
#[expect(clippy::manual_contains, reason = "`contains` is unrolled, which costs a firmware flash")]
pub(super) fn holds(cells: &[u16], cell: u16) -> bool {
    cells.iter().any(|&other| other == cell)
}

/// A clue, or an area where a limit applies, as one word: its first cell in the lower half, and
/// above that 0 or the limit plus 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Source(pub u32);

impl Source {
    #[inline]
    pub fn clue(cell: u16) -> Self {
        Self(cell.into())
    }

    pub fn area(limit: u8, anchor: u16) -> Self {
        Self(u32::from(anchor) | (u32::from(limit) + 1) << 16)
    }

    #[inline]
    pub fn cell(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    pub fn limit(self) -> Option<u8> {
        ((self.0 >> 16) as u8).checked_sub(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BoardRules<'a> {
    pub rules: Rules<'a>,
    pub size: Size,
    pub mines: u16,
    /// 2^24 over the width, rounded up: it finds any index's row without a division.
    per_row: u32,
}

impl<'a> BoardRules<'a> {
    pub const fn new(rules: Rules<'a>, size: Size, mines: u16) -> Self {
        let per_row = match 0xff_ffffu32.checked_div(size.width() as u32) {
            Some(rounded_down) => rounded_down + 1,
            None => 0,
        };
        Self { rules, size, mines, per_row }
    }

    /// Checks that the rules fit the board, and the board fits `capacity` cells.
    pub fn validate(&self, capacity: usize) -> Result<(), PuzzleError> {
        if self.size.area() > capacity {
            return Err(PuzzleError::TooLarge);
        }
        if self.rules.has_fixed_size() && self.size != self.rules.usual_size() {
            return Err(PuzzleError::WrongSize(self.rules.usual_size()));
        }
        self.rules.extension.map_or(Ok(()), |extension| (extension.check_board)(self))
    }

    /// Checks the board, and that its mines leave a cell to open.
    pub fn validate_for_play(&self, capacity: usize) -> Result<(), PuzzleError> {
        self.validate(capacity)?;
        match self.playable() {
            cells if cells > self.mines => Ok(()),
            cells => Err(PuzzleError::TooManyMines { most: cells.saturating_sub(1) }),
        }
    }

    #[inline]
    pub fn area(&self) -> u16 {
        self.size.area() as u16
    }

    /// The steps that it takes to look over a neighbourhood.
    #[inline]
    pub fn steps_per_look(&self) -> u32 {
        self.rules.steps_per_look.into()
    }

    /// The most neighbourhoods that one piece of work looks over.
    #[inline]
    pub fn looks_at_once(&self) -> usize {
        match self.rules.steps_per_look {
            ..=10 => 24,
            11..=20 => 12,
            21..=60 => 3,
            _ => 1,
        }
    }

    /// The steps that it takes to go over the board and tell its holes.
    pub fn steps_per_pass(&self) -> u32 {
        u32::from(self.area()) >> if self.rules.has_holes { 0 } else { 3 }
    }

    /// The number of cells that are not holes.
    pub fn playable(&self) -> u16 {
        (0..self.area()).filter(|&index| !self.is_hole(index)).count() as u16
    }

    #[inline]
    pub fn cell(&self, index: u16) -> Cell {
        let row = (u32::from(index).wrapping_mul(self.per_row) >> 24) as u16;
        Cell::new(row as u8, index.wrapping_sub(row * u16::from(self.size.width())) as u8)
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> u16 {
        self.size.index(cell) as u16
    }

    /// The index of `cell`, if it is on the board and no hole.
    pub fn locate(&self, cell: Cell) -> Result<u16, PuzzleError> {
        let index = self.index(cell);
        let present = self.size.contains(cell) && !self.is_hole(index);
        if present { Ok(index) } else { Err(PuzzleError::NoSuchCell(cell)) }
    }

    #[inline]
    pub fn is_hole(&self, index: u16) -> bool {
        self.rules.has_holes && self.rules.weight(self.cell(index)).is_none()
    }

    #[inline]
    pub fn weight(&self, index: u16) -> i32 {
        if self.rules.weighted { self.tabled_weight(index) } else { 1 }
    }

    #[inline(never)]
    fn tabled_weight(&self, index: u16) -> i32 {
        self.rules.weight(self.cell(index)).map_or(0, i32::from)
    }

    /// Lists in `cells`, which must be empty, those that the clue at `index` counts. The list is the
    /// caller's because returning it would copy it.
    #[inline]
    pub fn neighbors<'c>(&self, index: u16, cells: &'c mut Cells) -> &'c [u16] {
        self.around(index, true, cells);
        cells
    }

    /// Likewise the cells whose clues count the cell at `index`.
    #[inline]
    pub fn watchers<'c>(&self, index: u16, cells: &'c mut Cells) -> &'c [u16] {
        self.around(index, false, cells);
        cells
    }

    /// The count of the clue at `index`. It lists in `cells` those that the clue looks at.
    #[inline]
    pub fn count(&self, index: u16, is_mine: impl Fn(u16) -> bool, cells: &mut Cells) -> i32 {
        if let Some(extension) = self.rules.extension.filter(|_| !self.rules.has_sums()) {
            return (extension.count)(self, index, &is_mine, cells);
        }
        let mines = self.neighbors(index, cells).iter().filter(|&&other| is_mine(other));
        mines.map(|&mine| self.weight(mine)).sum()
    }

    fn around(&self, index: u16, outward: bool, cells: &mut Cells) {
        let (cell, width) = (self.cell(index), u16::from(self.size.width()));
        let inside = |place: u8, side: u8| place.wrapping_sub(1) < side.saturating_sub(2);
        if self.rules.king_moves
            && inside(cell.row, self.size.height())
            && inside(cell.column, self.size.width())
        {
            let (up, down) = (index - width, index + width);
            for other in [up - 1, up, up + 1, index - 1, index + 1, down - 1, down, down + 1] {
                cells.append(other);
            }
        } else if self.rules.king_moves && !self.wraps() {
            self.around_on_edge(cell, cells);
        } else {
            self.collect_around(cell, outward, cells);
        }
    }

    fn around_on_edge(&self, cell: Cell, cells: &mut Cells) {
        let near = |place: u8, side: u8| place.saturating_sub(1)..side.min(place.saturating_add(2));
        for row in near(cell.row, self.size.height()) {
            for column in near(cell.column, self.size.width()) {
                if Cell::new(row, column) != cell {
                    cells.append(self.index(Cell::new(row, column)));
                }
            }
        }
    }

    fn collect_around(&self, cell: Cell, outward: bool, cells: &mut Cells) {
        let (rules, wraps) = (&self.rules, self.wraps());
        // The classic offsets are their own reverses, and this keeps them in reading order.
        let sign = if outward || rules.king_moves { 1 } else { -1 };
        let own = (!rules.uniform).then(|| rules.entry(cell));
        for (bit, offset) in rules.offsets().enumerate() {
            let (down, right) = (sign * i32::from(offset.down), sign * i32::from(offset.right));
            let Some(other) = self.step(cell, down, right) else { continue };
            let counts = own.is_none_or(|own| {
                let others = rules.entry(other);
                let (clue, counted) = if outward { (own, others) } else { (others, own) };
                rules.counts(clue, bit) && rules.joins(clue, counted)
            });
            let index = self.index(other);
            // On a small torus, two offsets can reach the same cell.
            if counts && other != cell && !(wraps && holds(cells, index)) {
                cells.append(index);
            }
        }
    }

    /// Whether any edges are joined.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.rules.has(flag::WRAP_VERTICALLY | flag::WRAP_HORIZONTALLY)
    }

    #[inline(always)]
    pub fn step(&self, cell: Cell, down: i32, right: i32) -> Option<Cell> {
        let (row, column) = (i32::from(cell.row) + down, i32::from(cell.column) + right);
        if (row as u32) < self.size.height().into() && (column as u32) < self.size.width().into() {
            Some(Cell::new(row as u8, column as u8))
        } else {
            self.across_edges(row, column)
        }
    }

    /// The cell that a place beyond an edge stands for, if that edge is joined.
    #[inline(never)]
    fn across_edges(&self, row: i32, column: i32) -> Option<Cell> {
        let along = |place: i32, side: u8, wrap: u8| {
            let is_inside = |place: &i32| (0..side.into()).contains(place);
            let turned = place - place.signum() * i32::from(side);
            match self.rules.has(wrap) {
                _ if is_inside(&place) => Some(place as u8),
                true if is_inside(&turned) => Some(turned as u8),
                // Whole turns keep the sum positive, so that an unsigned remainder serves.
                true => ((place + 128 * i32::from(side)) as u32)
                    .checked_rem(side.into())
                    .map(|to| to as u8),
                false => None,
            }
        };
        Some(Cell::new(
            along(row, self.size.height(), flag::WRAP_VERTICALLY)?,
            along(column, self.size.width(), flag::WRAP_HORIZONTALLY)?,
        ))
    }
}
