//! What holds for every puzzle of a variant.
//!
//! The tables are, in order:
//!
//! - the number of digits, the code of the [`Regions`], the width and height of a box, and the number
//!   of kinds;
//! - if that code has the bit [`WIDE`](Rules::WIDE), the high byte of the number of kinds, the
//!   [`Geometry`] (width, height, lowest number, whether it has lines, and two bytes for the hidden
//!   cells), and a bit for each cell that says whether it is a hole. Otherwise the grid is a Latin
//!   square of digits from 1;
//! - for fixed regions, the region of each cell;
//! - records, each a kind or a constraint (see [`Records`]);
//! - for each kind, the 32-bit offset of its record.

use super::check::Linked;
use super::digits::up_to;
use super::kind::{Kind, KindId};
use super::logic::{Demand, Logics};
use super::records::{Indices, Records};
use super::{Geometry, Regions};
use crate::slices::Slice;
use crate::{Cell, Offset, Size};

/// A variant: the grid, its regions, the kinds of constraint, and the constraints fixed to cells.
#[derive(Clone, Copy, Debug)]
pub struct Rules<'a> {
    pub(super) tables: &'a [u8],
    /// It is a pointer so that classic rules alone link none of that code.
    pub(super) linked: Option<&'static Linked>,
    /// The [parts](super::parts) of the code that they need.
    pub(super) parts: u32,
    pub(super) size: Size,
    pub(super) digits: u8,
    pub(super) is_wide: bool,
}

impl PartialEq for Rules<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.tables == other.tables
    }
}

impl Eq for Rules<'_> {}

impl<'a> Rules<'a> {
    /// Nine rows, nine columns and nine boxes.
    pub const CLASSIC: Rules<'static> = Rules {
        tables: &[9, 1, 3, 3, 0],
        linked: None,
        parts: 0,
        size: Size::of::<9, 9>(),
        digits: 9,
        is_wide: false,
    };

    pub(super) const HEADER: usize = 5;
    pub(super) const WIDE_HEADER: usize = 12;
    pub(super) const WIDE: u8 = 4;

    /// The bytes that hold the rules.
    pub const fn tables(&self) -> &'a [u8] {
        self.tables
    }

    /// The size of the grid.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// How many digits there are.
    #[inline]
    pub const fn digit_count(&self) -> u8 {
        self.digits
    }

    /// The grid, its digits and its hidden cells.
    pub fn geometry(&self) -> Geometry {
        let (lowest, has_lines, hidden) = (self.number(1), self.has_lines(), self.hidden());
        Geometry { size: self.size, digits: self.digits, lowest, has_lines, hidden }
    }

    /// What a player sees for `digit`.
    #[inline]
    pub fn number(&self, digit: u8) -> u8 {
        digit.wrapping_add(self.wide_byte(8, 1)).wrapping_sub(1)
    }

    /// The digit that is shown as `number`, if there is one.
    pub fn digit(&self, number: i64) -> Option<u8> {
        let digit = u8::try_from(number.saturating_sub(i64::from(self.number(1)) - 1)).ok();
        digit.filter(|digit| (1..=self.digits).contains(digit))
    }

    /// Whether `cell` has been taken out of the grid.
    pub fn is_hole(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.is_hole_at(self.size.index(cell))
    }

    /// The regions.
    pub fn regions(&self) -> Regions<'a> {
        let Some(&[_, code, width, height]) = self.tables.first_chunk() else {
            return Regions::None;
        };
        match code % Self::WIDE {
            1 => Size::new(width, height).map_or(Regions::None, Regions::Boxes),
            2 => Regions::Fixed(self.tables.span(self.map_start()..self.records_start())),
            3 => Regions::Jigsaw,
            _ => Regions::None,
        }
    }

    /// The kinds of constraint, in the order in which they were built.
    pub fn kinds(&self) -> impl Iterator<Item = Kind<'a>> + Clone + use<'a> {
        let rules = *self;
        (0..self.kind_count()).map(move |index| rules.kind(KindId(index)))
    }

    /// Whether rows and columns hold each digit once, with no hole.
    pub(super) fn is_latin(&self) -> bool {
        self.geometry().is_latin() && !self.has_holes()
    }

    pub(super) fn has_lines(&self) -> bool {
        self.wide_byte(9, 1) != 0
    }

    pub(super) fn has_holes(&self) -> bool {
        self.is_wide
            && self.tables.span(Self::WIDE_HEADER..self.map_start()).iter().any(|&it| it != 0)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn is_hole_at(&self, index: usize) -> bool {
        index < self.size.area()
            && self.wide_byte(Self::WIDE_HEADER + index / 8, 0) >> (index % 8) & 1 != 0
    }

    fn hidden(&self) -> u16 {
        u16::from_le_bytes([self.wide_byte(10, 0), self.wide_byte(11, 0)])
    }

    /// The number of cells, the hidden ones included.
    pub(super) fn cells(&self) -> usize {
        self.size.area() + usize::from(self.hidden())
    }

    /// The cell and that at `offset` from it, if both are there.
    pub(super) fn pair(&self, cell: Cell, offset: Offset) -> Option<[u16; 2]> {
        let [a, b] = [self.size.index(cell), self.size.index(self.size.step(cell, offset)?)];
        (!self.is_wide || !self.is_hole_at(a) && !self.is_hole_at(b))
            .then_some([a as u16, b as u16])
    }

    /// The mask of every digit.
    #[inline]
    pub(super) fn all(&self) -> u16 {
        up_to(self.digits.into())
    }

    pub(super) fn kind_count(&self) -> u16 {
        u16::from_le_bytes([self.tables.at(Self::HEADER - 1), self.wide_byte(Self::HEADER, 0)])
    }

    pub(super) fn kind(&self, id: KindId) -> Kind<'a> {
        let directory = self.tables.span(self.records_end()..self.tables.len());
        let offset = u32::from_le_bytes(directory.as_chunks().0.at(id.0)) as usize;
        let record = self.record_bytes().get(offset..).unwrap_or_default();
        let bytes = self.records(record).next_kind().unwrap_or_default();
        let (logics, lowest) = (self.logics(), self.number(1));
        Kind { id, logics, size: self.size, digits: self.digits, lowest, bytes }
    }

    /// What the logic that has `tag` demands of `size` cells, by `table`.
    #[inline]
    pub(super) fn demand<'t>(&self, tag: u8, table: &'t [u8], size: usize) -> Demand<'t> {
        Demand {
            lowest: self.number(1),
            ..Demand::new(self.logics(), tag, table, self.digits, size)
        }
    }

    fn logics(&self) -> &'static Logics {
        self.linked.map_or(&Logics::NONE, |linked| &linked.logics)
    }

    /// The records in `bytes`, which are the [rules' own](Self::record_bytes) or a puzzle's clues.
    pub(super) const fn records<'b>(&self, bytes: &'b [u8]) -> Records<'b> {
        Records(Indices { bytes, is_wide: self.is_wide })
    }

    pub(super) fn record_bytes(&self) -> &'a [u8] {
        self.tables.span(self.records_start()..self.records_end())
    }

    /// A byte that only wide tables have, and what it is `otherwise`.
    #[cfg_attr(target_os = "none", inline(never))]
    fn wide_byte(&self, offset: usize, otherwise: u8) -> u8 {
        if self.is_wide { self.tables.at(offset) } else { otherwise }
    }

    fn map_start(&self) -> usize {
        if self.is_wide { Self::WIDE_HEADER + self.size.area().div_ceil(8) } else { Self::HEADER }
    }

    pub(super) fn records_start(&self) -> usize {
        let has_map = self.tables.at(1_usize) % Self::WIDE == 2;
        self.map_start() + if has_map { self.size.area() } else { 0 }
    }

    fn records_end(&self) -> usize {
        self.tables.len().saturating_sub(4 * usize::from(self.kind_count()))
    }
}
