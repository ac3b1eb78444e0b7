//! What holds for every puzzle of a variant.
//!
//! The tables are, in order:
//!
//! - the side, the code of the [`Regions`], the width and height of a box, and the number of kinds;
//! - for fixed regions, the region of each cell;
//! - records, each a kind or a constraint (see [`Records`]);
//! - for each kind, the 32-bit offset of its body among the records.

use core::fmt;

use super::digits::up_to;
use super::kind::{Kind, KindId};
use super::records::{Record, Records};
use super::solve::{self, Lender};
use super::view::{self, Referee};
use crate::slices::Slice;
use crate::{FormatError, Size};

/// The most rows, columns and digits of a grid.
pub const MAX_SIDE: u8 = 16;
/// The most kinds of constraint in one variant.
pub const MAX_KINDS: usize = 254;
/// The most cells of a generated clue.
pub const MAX_CLUE_CELLS: u8 = 16;

/// The sets of cells, besides rows and columns, that hold each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Regions<'a> {
    /// There are none: the grid is a Latin square.
    None,
    /// Equal rectangles.
    Boxes(Size),
    /// The same in every puzzle: each cell's region, counted from 0, in reading order.
    Fixed(&'a [u8]),
    /// Each puzzle has its own, which the generator draws.
    Jigsaw,
}

impl Regions<'_> {
    /// The usual boxes for a grid of `side`: as square as can be, and wider than high. A prime side
    /// has none.
    pub fn usual(side: u8) -> Self {
        let fits = |&height: &u8| side.is_multiple_of(height) && height * height <= side;
        let height = (2..=4).rfind(fits);
        height
            .and_then(|height| Size::new(side.checked_div(height)?, height))
            .map_or(Self::None, Self::Boxes)
    }

    pub(super) const fn header(self) -> [u8; 3] {
        match self {
            Self::None => [0, 0, 0],
            Self::Boxes(size) => [1, size.width(), size.height()],
            Self::Fixed(_) => [2, 0, 0],
            Self::Jigsaw => [3, 0, 0],
        }
    }
}

/// A variant: the grid, its regions, the kinds of constraint, and the constraints fixed to cells.
#[derive(Clone, Copy, Debug)]
pub struct Rules<'a> {
    tables: &'a [u8],
    /// Judges the constraints. It is a pointer so that classic rules alone link none of that code.
    pub(super) referee: Option<Referee>,
    /// Lends the solver for any grid and any logic, which plain rules do not link.
    pub(super) solver: Option<Lender>,
}

impl PartialEq for Rules<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.tables == other.tables
    }
}

impl Eq for Rules<'_> {}

impl<'a> Rules<'a> {
    /// Nine rows, nine columns and nine boxes.
    pub const CLASSIC: Rules<'static> =
        Rules { tables: &[9, 1, 3, 3, 0], referee: None, solver: None };

    pub(super) const HEADER: usize = 5;

    /// Checks `tables`, as a [`RulesBuilder`](super::RulesBuilder) or `gridlet export` wrote them.
    ///
    /// # Errors
    ///
    /// If they are damaged, are from a later release, or describe no grid.
    pub fn from_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        Self { tables, referee: Some(view::referee::<true>), solver: Some(solve::lend_any) }
            .checked::<true>()
    }

    /// As [`from_tables`](Self::from_tables), for grids up to 9x9 whose rules only make cells differ
    /// or limit their digits. A firmware that reads no others links far less code.
    ///
    /// # Errors
    ///
    /// As there, and [`RulesError::NotPlain`] for any other rules.
    pub fn from_plain_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        Self { tables, referee: Some(view::referee::<false>), solver: None }.checked::<false>()
    }

    fn checked<const FULL: bool>(self) -> Result<Self, RulesError> {
        let &[side, code, width, height, kinds] = self.tables.first_chunk().ok_or(DAMAGED)?;
        if code > 3 {
            return Err(FormatError::Newer.into());
        }
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(RulesError::Side);
        }
        if !FULL && side > 9 {
            return Err(RulesError::NotPlain);
        }
        if self.tables.len() < self.records_start() + 4 * usize::from(kinds) {
            return Err(DAMAGED);
        }
        if code == 1 && width.checked_mul(height) != Some(side) {
            return Err(RulesError::Boxes);
        }
        if matches!(self.regions(), Regions::Fixed(map) if !is_partition(map, side)) {
            return Err(RulesError::Regions);
        }
        self.kinds().try_for_each(|kind| kind.check::<FULL>())?;
        let mut records = self.records();
        records.by_ref().try_for_each(|record| self.check(record))?;
        if records.is_finished() { Ok(self) } else { Err(DAMAGED) }
    }

    /// The bytes that hold the rules.
    pub const fn tables(&self) -> &'a [u8] {
        self.tables
    }

    /// The number of rows, of columns and of digits.
    #[inline]
    pub fn side(&self) -> u8 {
        self.tables.at(0_usize)
    }

    /// The size of the grid.
    #[inline]
    pub fn size(&self) -> Size {
        Size::new(self.side(), self.side()).unwrap_or(Size::of::<1, 1>())
    }

    /// The regions.
    pub fn regions(&self) -> Regions<'a> {
        match *self.tables {
            [_, 1, width, height, ..] => {
                Size::new(width, height).map_or(Regions::None, Regions::Boxes)
            }
            [_, 2, ..] => Regions::Fixed(self.tables.span(Self::HEADER..self.records_start())),
            [_, 3, ..] => Regions::Jigsaw,
            _ => Regions::None,
        }
    }

    /// The kinds of constraint, in the order in which they were built.
    pub fn kinds(&self) -> impl Iterator<Item = Kind<'a>> + Clone + use<'a> {
        let rules = *self;
        (0..self.kind_count()).map(move |index| rules.kind(KindId(index)))
    }

    /// The mask of every digit.
    #[inline]
    pub(super) fn all(&self) -> u16 {
        up_to(self.side().into())
    }

    pub(super) fn kind_count(&self) -> u8 {
        self.tables.at(Self::HEADER - 1)
    }

    pub(super) fn kind(&self, id: KindId) -> Kind<'a> {
        let directory = self.tables.span(self.records_end()..self.tables.len());
        let offset = u32::from_le_bytes(directory.as_chunks().0.at(id.0)) as usize;
        let records = self.tables.span(self.records_start()..self.records_end());
        let bytes = records.get(offset..).and_then(Records::kind_body).unwrap_or_default().0;
        Kind { id, side: self.side(), bytes }
    }

    /// The constraints fixed to cells.
    pub(super) fn records(&self) -> Records<'a> {
        Records::new(self.tables.span(self.records_start()..self.records_end()))
    }

    fn records_start(&self) -> usize {
        Self::HEADER + if self.tables.at(1_usize) == 2 { self.size().area() } else { 0 }
    }

    fn records_end(&self) -> usize {
        self.tables.len().saturating_sub(4 * usize::from(self.kind_count()))
    }

    /// Checks that a constraint has a kind, and cells that are on the grid and, as a rule, differ.
    pub(super) fn check(&self, record: Record<'_>) -> Result<(), RulesError> {
        if record.kind.0 >= self.kind_count() {
            return Err(DAMAGED);
        }
        let area = self.size().area();
        let may_repeat = self.kind(record.kind).demand().may_repeat_cells();
        let stays_put = record.cells.is_empty() && record.value == 0;
        if stays_put || record.cells.len() > area {
            return Err(RulesError::Cells);
        }
        let mut seen = [0_u8; 32];
        for &cell in record.cells {
            if usize::from(cell) >= area || !may_repeat && seen.at(cell / 8) >> (cell % 8) & 1 != 0
            {
                return Err(RulesError::Cells);
            }
            seen.update(cell / 8, |byte| *byte |= 1 << (cell % 8));
        }
        Ok(())
    }
}

/// Whether `map` gives `side` cells to each of `side` regions.
pub(super) fn is_partition(map: &[u8], side: u8) -> bool {
    let side_cells = usize::from(side);
    map.len() == side_cells * side_cells
        && (0..side).all(|region| map.iter().filter(|&&of| of == region).count() == side_cells)
}

/// Why rules were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RulesError {
    /// The tables are damaged or newer, or do not fit their buffer.
    Format(FormatError),
    /// The side is 0 or above [`MAX_SIDE`].
    Side,
    /// A box does not have as many cells as a row.
    Boxes,
    /// A region does not have as many cells as a row.
    Regions,
    /// A constraint has no cell, a cell off the grid, or one cell twice.
    Cells,
    /// There are more than [`MAX_KINDS`] kinds.
    TooManyKinds,
    /// A label is longer than 255 bytes.
    Label,
    /// A kind names digits or states that do not exist, or has too many states.
    Logic,
    /// A [placement](super::Placement) has impossible lengths, or is all given without being a
    /// relation on edges.
    Placement,
    /// The rules need [`Rules::from_tables`].
    NotPlain,
}

const DAMAGED: RulesError = RulesError::Format(FormatError::Damaged);

impl From<FormatError> for RulesError {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format(error) => return error.fmt(f),
            Self::Side => "a sudoku has from 1 to 16 rows",
            Self::Boxes => "a box must have as many cells as a row",
            Self::Regions => "each region must have as many cells as a row",
            Self::Cells => "a constraint needs cells that are on the grid, each named once",
            Self::TooManyKinds => "a variant has at most 254 different kinds of constraint",
            Self::Label => "a label has at most 255 bytes",
            Self::Logic => "a constraint names digits or states that do not exist",
            Self::NotPlain => "these rules are not plain, so `from_tables` must read them",
            Self::Placement => {
                "a clue has from 1 to 16 cells, and only relations on edges can be all given"
            }
        })
    }
}

impl core::error::Error for RulesError {}
