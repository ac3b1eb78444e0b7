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
use super::kind::{Kind, KindId, Placement, Shape};
use super::logic::{Logic, Machine, Sets, tag};
use super::records::{Record, Records};
use super::view::{self, Referee};
use crate::slices::Slice;
use crate::{FormatError, Size};

/// The most rows, columns and digits of a grid.
pub const MAX_SIDE: u8 = 16;
/// The most kinds of constraint in one variant.
pub const MAX_KINDS: usize = 254;
/// The most states of a machine.
pub const MAX_STATES: usize = 2048;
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
}

impl PartialEq for Rules<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.tables == other.tables
    }
}

impl Eq for Rules<'_> {}

impl<'a> Rules<'a> {
    /// Nine rows, nine columns and nine boxes.
    pub const CLASSIC: Rules<'static> = Rules { tables: &[9, 1, 3, 3, 0], referee: None };

    pub(super) const HEADER: usize = 5;

    /// Checks `tables`, as a [`RulesBuilder`](super::RulesBuilder) or `gridlet export` wrote them.
    ///
    /// # Errors
    ///
    /// If they are damaged or describe no grid.
    pub fn from_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        let rules = Self { tables, referee: Some(view::referee) };
        let &[side, code, width, height, kinds] = tables.first_chunk().ok_or(DAMAGED)?;
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(RulesError::Side);
        }
        if code > 3 || tables.len() < rules.records_start() + 4 * usize::from(kinds) {
            return Err(DAMAGED);
        }
        if code == 1 && width.checked_mul(height) != Some(side) {
            return Err(RulesError::Boxes);
        }
        if matches!(rules.regions(), Regions::Fixed(map) if !is_partition(map, side)) {
            return Err(RulesError::Regions);
        }
        rules.kinds().try_for_each(check_kind)?;
        let mut records = rules.records();
        records.by_ref().try_for_each(|record| rules.check(record))?;
        if records.is_finished() { Ok(rules) } else { Err(DAMAGED) }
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
        let bytes = Records::kind_body(records.span(offset..records.len())).unwrap_or_default().0;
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

    /// Checks that a constraint has a kind, and cells that are on the grid. Only a relation's or a
    /// machine's may repeat, as when a line closes into a ring.
    pub(super) fn check(&self, record: Record<'_>) -> Result<(), RulesError> {
        if record.kind.0 >= self.kind_count() {
            return Err(DAMAGED);
        }
        let area = self.size().area();
        let may_repeat = matches!(self.kind(record.kind).tag(), tag::RELATION | tag::MACHINE);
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

fn check_kind(kind: Kind<'_>) -> Result<(), RulesError> {
    let (length, all) = (kind.table().len(), up_to(kind.side.into()));
    let sound = match kind.logic() {
        Logic::Distinct => kind.tag() == tag::DISTINCT && kind.bytes.len() >= Kind::HEADER,
        Logic::Digits(_) | Logic::Sum(_) | Logic::Cage => true,
        Logic::Relation(_) => length == 2 * usize::from(kind.side),
        Logic::Sets(sets) => length % Sets::ENTRY == 0 && sets.iter().all(|(set, _)| set <= all),
        Logic::Machine(machine) => is_closed(machine),
        Logic::Sandwich(ends) => ends <= all && ends.count_ones() == 2,
    };
    if !sound {
        return Err(RulesError::Logic);
    }
    let placeable = |placement: Placement| {
        (1..=placement.longest).contains(&placement.shortest) && placement.longest <= MAX_CLUE_CELLS
    };
    let relates_edges = kind.tag() == tag::RELATION
        && kind.placement().is_some_and(|placement| placement.shape == Shape::Edge);
    if kind.placement().is_none_or(placeable) && (relates_edges || !kind.is_all_given()) {
        Ok(())
    } else {
        Err(RulesError::Placement)
    }
}

/// Whether a machine is of a size that can be run, and no step leads out of it.
fn is_closed(machine: Machine<'_>) -> bool {
    let states = machine.states();
    let stays = |&next| {
        let next = u16::from_le_bytes(next);
        next == Machine::REJECT || usize::from(next) < states
    };
    (1..=MAX_STATES).contains(&states)
        && (0..states).all(|state| machine.row(state).iter().all(stays))
}

/// Why rules were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RulesError {
    /// The tables are damaged, or do not fit their buffer.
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
    /// A [`Placement`] has impossible lengths, or is all given without being a relation on edges.
    Placement,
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
            Self::Placement => {
                "a clue has from 1 to 16 cells, and only relations on edges can be all given"
            }
        })
    }
}

impl core::error::Error for RulesError {}
