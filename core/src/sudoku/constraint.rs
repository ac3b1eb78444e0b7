//! A kind of constraint fixed to cells, whether by the rules or by a puzzle.

use super::Kind;
use super::digits::up_to;
use super::logic::Demand;
use super::records::Indices;
use super::scratch::with_scratch;
use crate::Cell;

/// One cage, line, dot or other demand on some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraint<'a> {
    kind: Kind<'a>,
    value: i32,
    cells: Cells<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cells<'a> {
    Listed(Indices<'a>),
    /// One of the pairs at an offset.
    Pair([[u8; 2]; 2]),
    /// An edge without a mark.
    Unmarked([[u8; 2]; 2]),
}

impl<'a> Constraint<'a> {
    pub(super) const fn new(kind: Kind<'a>, value: i32, cells: Indices<'a>) -> Self {
        Self { kind, value, cells: Cells::Listed(cells) }
    }

    pub(super) const fn pair(kind: Kind<'a>, [a, b]: [u16; 2]) -> Self {
        Self { kind, value: 0, cells: Cells::Pair([a.to_le_bytes(), b.to_le_bytes()]) }
    }

    pub(super) const fn absence(kind: Kind<'a>, [a, b]: [u16; 2]) -> Self {
        Self { kind, value: 0, cells: Cells::Unmarked([a.to_le_bytes(), b.to_le_bytes()]) }
    }

    /// Its kind, which has its label and its style.
    pub const fn kind(&self) -> Kind<'a> {
        self.kind
    }

    /// Its number, such as the total of a cage; 0 if it needs none.
    pub const fn value(&self) -> i32 {
        self.value
    }

    /// Its cells, in order. Hidden ones lie below the last row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.indices().map(|index| self.kind.size.cell(index.into()))
    }

    /// The cells that it is drawn on.
    pub fn drawn_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells().take(self.drawn().len())
    }

    /// Whether it stands for the lack of a mark whose kind is all given, and so demands the opposite
    /// of that kind.
    pub const fn is_absence(&self) -> bool {
        matches!(self.cells, Cells::Unmarked(_))
    }

    /// Whether some digits may satisfy it, taken alone. It is never wrongly `false`.
    pub fn is_satisfiable(&self) -> bool {
        with_scratch(self.indices().len(), |masks| {
            masks.fill(up_to(self.kind.digits.into()));
            self.demand().narrow(masks).is_some()
        })
    }

    /// Its cells, by their place in reading order.
    #[inline]
    pub(super) const fn indices(&self) -> Indices<'_> {
        match &self.cells {
            Cells::Listed(cells) => *cells,
            Cells::Pair(pair) | Cells::Unmarked(pair) => Indices::wide(pair.as_flattened()),
        }
    }

    /// The first few of its cells, as its kind says, and none from a hidden one on.
    pub(super) fn drawn(&self) -> Indices<'_> {
        let (mut cells, area) = (self.indices(), self.kind.size.area());
        let visible = cells.take_while(|&cell| usize::from(cell) < area).count();
        let most = if self.kind.drawn() == 0 { usize::MAX } else { self.kind.drawn().into() };
        cells.split_off(visible.min(most)).unwrap_or(cells)
    }

    /// What it demands of the digits of its [cells](Self::indices), in their order.
    #[inline]
    pub(super) fn demand(&self) -> Demand<'a> {
        Demand {
            is_absence: self.is_absence(),
            ..self.kind.demand(self.indices().len(), self.value)
        }
    }
}
