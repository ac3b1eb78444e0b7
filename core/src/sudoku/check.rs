//! Checking tables once, so that nothing else has to.

use core::fmt;

use super::cursor::{Absences, Cursor};
use super::geometry::is_partition;
use super::logic::Logics;
use super::parts::{self, has};
use super::records::{Indices, Record};
use super::solve::{self, Lender};
use super::view::{self, Referee};
use super::{Geometry, MAX_CELLS, MAX_DIGITS, MAX_SIDE, Regions, Rules, View, generate};
use crate::slices::Slice;
use crate::{FormatError, Size};

/// The most kinds of constraint in one variant.
pub const MAX_KINDS: usize = 65_000;
/// The most cells of a cage or a line that the generator grows.
pub const MAX_CLUE_CELLS: u8 = 16;

/// The code that rules bring with them.
#[derive(Debug)]
pub(super) struct Linked {
    pub(super) logics: Logics,
    /// Judges the constraints.
    pub(super) referee: Referee,
    /// Lends the solver for rules that are not plain.
    pub(super) solver: Option<Lender>,
    /// Measures what that solver needs.
    pub(super) size: Option<fn(&View<'_>) -> solve::Size>,
    /// Measures the clues that the generator places.
    pub(super) clue_bytes: Option<fn(&Rules<'_>) -> usize>,
    pub(super) absences: Option<Absences>,
    /// Narrows automatic marks by the clues, under such rules.
    pub(super) marks: Option<fn(&View<'_>, usize) -> Option<u16>>,
}

impl Linked {
    /// No more than `PARTS`, and no solver for more than `CELLS` cells.
    const fn of<const CELLS: usize, const PARTS: u32>() -> Self {
        let is_plain = parts::are_plain(PARTS);
        let places_clues = has(PARTS, parts::GENERATOR) && has(PARTS, parts::PLACED);
        Self {
            logics: Logics::of(parts::linked(PARTS)),
            referee: view::referee,
            solver: if is_plain { None } else { Some(solve::lend_any::<CELLS, PARTS>) },
            size: if is_plain { None } else { Some(solve::Size::of::<PARTS>) },
            clue_bytes: if places_clues { Some(generate::clue_bytes::<PARTS>) } else { None },
            absences: if has(PARTS, parts::ABSENCES) { Some(Cursor::next_absence) } else { None },
            marks: if is_plain { None } else { Some(|view, index| view.left_by_clues(index)) },
        }
    }
}

impl<'a> Rules<'a> {
    /// Checks `tables`, as a [`RulesBuilder`](super::RulesBuilder) or `gridlet export` wrote them.
    ///
    /// # Errors
    ///
    /// If they are damaged, are from a later release, or describe no grid.
    pub fn from_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        Self::read::<MAX_CELLS, { parts::ALL }>(tables)
    }

    /// As [`from_tables`](Self::from_tables), for Latin squares up to 9x9 whose rules only make cells
    /// differ or limit their digits, and place no clues. A firmware that reads no others links far less code.
    ///
    /// # Errors
    ///
    /// As there, and [`RulesError::NotPlain`] for any other rules.
    pub fn from_plain_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        Self::read::<81, { parts::GENERATOR }>(tables)
    }

    /// For a game of `CELLS`, which refuses larger grids. It links only `PARTS`.
    pub(super) fn read<const CELLS: usize, const PARTS: u32>(
        tables: &'a [u8],
    ) -> Result<Self, RulesError> {
        let &[digits, code, box_width, box_height, _] = tables.first_chunk().ok_or(DAMAGED)?;
        let is_wide = code >= Self::WIDE;
        require(code < 2 * Self::WIDE, FormatError::Newer.into())?;
        require((1..=MAX_DIGITS).contains(&digits), RulesError::Digits)?;
        // On a wide grid, cells that differ may be short of a house, and are then narrowed.
        let parts = match (is_wide, digits) {
            (true, _) => parts::WIDE | parts::NARROWING | parts::of_logic(0),
            (false, 10..) => parts::WIDE,
            _ => 0,
        };
        require(parts & !PARTS == 0, RulesError::NotPlain)?;
        let &[.., width, height, _, _, _, _] = match is_wide {
            true => tables.first_chunk::<{ Rules::WIDE_HEADER }>().ok_or(DAMAGED)?,
            false => &[digits; Rules::WIDE_HEADER],
        };
        let size = Size::new(width, height).ok_or(RulesError::Side)?;
        let linked = Some(&const { Linked::of::<CELLS, PARTS>() });
        let mut rules = Self { tables, linked, parts, size, digits, is_wide };
        let directory = 4 * usize::from(rules.kind_count());
        require(tables.len() >= rules.records_start() + directory, DAMAGED)?;
        require(code % Self::WIDE != 1 || box_width > 0 && box_height > 0, RulesError::Boxes)?;
        match rules.regions() {
            _ if has(PARTS, parts::WIDE) && is_wide => rules.check_geometry()?,
            Regions::Boxes(boxes) => require(boxes.area() == digits.into(), RulesError::Boxes)?,
            Regions::Fixed(map) => require(is_partition(map, digits), RulesError::Regions)?,
            _ => {}
        }
        if is_wide && rules.cells() > size.area() {
            rules.parts |= parts::HIDDEN;
        }
        for kind in rules.kinds() {
            rules.parts |= kind.check()?;
            for cells in kind.place_indices().filter(|_| has(PARTS, parts::LISTED)) {
                require(cells.len() > 0, RulesError::Cells)?;
                rules.check(Record { kind: kind.id(), value: 0, cells })?;
            }
        }
        rules.parts |= u32::from(matches!(rules.regions(), Regions::Jigsaw)) * parts::JIGSAW;
        require(rules.parts & !parts::linked(PARTS) == 0, RulesError::NotPlain)?;
        rules.parts *= u32::from(rules.parts & !parts::PLAIN != 0);
        let mut records = rules.records(rules.record_bytes());
        records.by_ref().try_for_each(|record| rules.check(record))?;
        require(records.rest().is_empty(), DAMAGED).map(|()| rules)
    }

    fn check_geometry(&self) -> Result<(), RulesError> {
        let geometry @ Geometry { size, digits, lowest, has_lines, .. } = self.geometry();
        let is_small = size.width().max(size.height()) <= MAX_SIDE
            && geometry.cells() <= MAX_CELLS.min(255 * usize::from(size.width()));
        require(is_small, RulesError::Side)?;
        require(lowest.checked_add(digits).is_some(), RulesError::Digits)?;
        let is_crowded = |house_of: &dyn Fn(usize) -> usize| {
            let mut members = [0_u8; 256];
            (0..size.area()).filter(|&cell| !self.is_hole_at(cell)).any(|cell| {
                members.update(house_of(cell), |count| *count += 1);
                members.at(house_of(cell)) > digits
            })
        };
        let has_long_line = is_crowded(&|cell| size.cell(cell).row.into())
            || is_crowded(&|cell| size.cell(cell).column.into());
        require(!has_lines || !has_long_line, RulesError::Lines)?;
        match self.regions() {
            Regions::Boxes(boxes) => {
                let tiles = size.width().is_multiple_of(boxes.width())
                    && size.height().is_multiple_of(boxes.height());
                let are_few = size.area() <= 256 * boxes.area();
                require(tiles && are_few && boxes.area() <= digits.into(), RulesError::Boxes)
            }
            Regions::Fixed(map) => {
                require(!is_crowded(&|cell| map.at(cell).into()), RulesError::Regions)
            }
            Regions::Jigsaw => require(self.is_latin(), RulesError::Jigsaw),
            Regions::None => Ok(()),
        }
    }

    /// Checks that a constraint has a kind, and cells that are on the grid and, as a rule, differ.
    pub(super) fn check(
        &self,
        Record { kind, value, cells }: Record<'_>,
    ) -> Result<(), RulesError> {
        require(kind.0 < self.kind_count(), DAMAGED)?;
        // A constraint without cells holds on the pairs at an offset.
        let size = if cells.len() == 0 && value != 0 { 2 } else { cells.len() };
        let demand = self.kind(kind).demand(size, value);
        let fits = (1..=solve::spare(self.cells())).contains(&size) && demand.has_right_size();
        require(fits && self.are_cells(cells, demand.may_repeat_cells()), RulesError::Cells)
    }

    fn are_cells(&self, cells: Indices<'_>, may_repeat: bool) -> bool {
        let mut seen = [0_u8; MAX_CELLS / 8];
        cells.map(usize::from).all(|cell| {
            let is_there = cell < self.cells() && !self.is_hole_at(cell);
            is_there && (may_repeat || seen.at(cell / 8) >> (cell % 8) & 1 == 0) && {
                seen.update(cell / 8, |byte| *byte |= 1 << (cell % 8));
                true
            }
        })
    }

    /// Whether a type with room for so many `cells` can hold a puzzle, and save its pencil marks.
    pub(super) fn fit_in(&self, cells: usize) -> bool {
        self.cells() <= cells && self.cells() * usize::from(self.digits) <= cells * cells.isqrt()
    }
}

pub(super) const fn require(condition: bool, otherwise: RulesError) -> Result<(), RulesError> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Why rules were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RulesError {
    /// The tables are damaged or newer, or do not fit their buffer.
    Format(FormatError),
    /// A side is 0 or above [`MAX_SIDE`], or there are more than [`MAX_CELLS`].
    Side,
    /// There is no digit, or more than [`MAX_DIGITS`], or one above 254.
    Digits,
    /// A row or a column has more cells than there are digits.
    Lines,
    /// The boxes do not suit the grid.
    Boxes,
    /// A region does not suit the grid.
    Regions,
    /// A jigsaw is no Latin square.
    Jigsaw,
    /// A constraint has no cell, a cell off the grid, or one cell twice.
    Cells,
    /// There are more than [`MAX_KINDS`] kinds.
    TooManyKinds,
    /// There are more kinds, or cells in a constraint, than [`RulesBuilder::new`](super::RulesBuilder::new) takes.
    NeedsGeometry,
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

pub(super) const DAMAGED: RulesError = RulesError::Format(FormatError::Damaged);

impl From<FormatError> for RulesError {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format(error) => return error.fmt(f),
            Self::Side => "a sudoku has from 1 to 32 rows and columns, and at most 1,024 cells",
            Self::Digits => "a sudoku has from 1 to 16 digits",
            Self::Lines => "a row or a column has more cells than there are digits",
            Self::Boxes => "a box must have as many cells as a row, or tile the grid with fewer",
            Self::Regions => "each region must have as many cells as there are digits, or fewer",
            Self::Jigsaw => "a jigsaw is a square without holes, as wide as it has digits",
            Self::Cells => "a constraint needs cells that are on the grid, each named once",
            Self::TooManyKinds => "a variant has at most 65,000 different kinds of constraint",
            Self::NeedsGeometry => "these rules are large, so `with_geometry` must build them",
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
