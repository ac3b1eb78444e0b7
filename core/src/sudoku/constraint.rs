//! A kind of constraint fixed to cells, whether by the rules or by a puzzle.

use super::Kind;
use super::digits::up_to;
use super::logic::Demand;
use super::records::Indices;
use super::scratch::with_scratch;
use crate::scene::Style;
use crate::{Cell, Offset};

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

    /// The way in which a clue outside the grid looks in.
    pub(super) fn heading(&self) -> Offset {
        let mut cells = self.cells();
        cells.next().zip(cells.next()).map_or(Offset::new(0, 1), |(from, to)| from.heading(to))
    }

    /// The row and column at which it stands, if that is beyond the edge of the grid.
    pub(super) fn stand(&self) -> Option<[i16; 2]> {
        let first = self.cells().next().filter(|_| self.kind.style() == Style::Outside)?;
        let back = self.heading().reversed();
        let stand = [(first.row, back.down), (first.column, back.right)];
        let stand = stand.map(|(at, step)| i16::from(at) + i16::from(step));
        self.kind.size.step(first, back).is_none().then_some(stand)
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
