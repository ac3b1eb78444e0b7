//! A kind of constraint fixed to cells, whether by the rules or by a puzzle.

use super::Kind;
use super::digits::up_to;
use super::logic::Demand;
use crate::slices::Slice;
use crate::{Cell, Size};

/// One cage, line, dot or other demand on some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraint<'a> {
    kind: Kind<'a>,
    value: i32,
    cells: Cells<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cells<'a> {
    Listed(&'a [u8]),
    /// One of the pairs at an offset.
    Pair([u8; 2]),
    /// An edge without a mark.
    Unmarked([u8; 2]),
}

impl<'a> Constraint<'a> {
    pub(super) const fn new(kind: Kind<'a>, value: i32, cells: &'a [u8]) -> Self {
        Self { kind, value, cells: Cells::Listed(cells) }
    }

    pub(super) const fn pair(kind: Kind<'a>, cells: [u8; 2]) -> Self {
        Self { kind, value: 0, cells: Cells::Pair(cells) }
    }

    pub(super) const fn absence(kind: Kind<'a>, cells: [u8; 2]) -> Self {
        Self { kind, value: 0, cells: Cells::Unmarked(cells) }
    }

    /// Its kind, which has its label and its style.
    pub const fn kind(&self) -> Kind<'a> {
        self.kind
    }

    /// Its number, such as the total of a cage; 0 if it needs none.
    pub const fn value(&self) -> i32 {
        self.value
    }

    /// Its cells, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let size = Size::new(self.kind.side, self.kind.side);
        self.indices().iter().filter_map(move |&index| Some(size?.cell(index.into())))
    }

    /// Whether it stands for the lack of a mark whose kind is all given, and so demands the opposite
    /// of that kind.
    pub const fn is_absence(&self) -> bool {
        matches!(self.cells, Cells::Unmarked(_))
    }

    /// Whether some digits may satisfy it, taken alone. It is never wrongly `false`.
    pub fn is_satisfiable(&self) -> bool {
        let mut masks = [up_to(self.kind.side.into()); 256];
        self.demand().narrow(masks.span_mut(0..self.indices().len())).is_some()
    }

    /// Its cells, by their place in reading order.
    pub(super) const fn indices(&self) -> &[u8] {
        match &self.cells {
            Cells::Listed(cells) => cells,
            Cells::Pair(pair) | Cells::Unmarked(pair) => pair,
        }
    }

    #[inline]
    pub(super) fn demand(&self) -> Demand<'_> {
        let (cells, is_absence) = (self.indices(), self.is_absence());
        Demand { cells, value: self.value, is_absence, ..self.kind.demand() }
    }
}
