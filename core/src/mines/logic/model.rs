//! A board's rules, laid out in the arena as sets of cells.

use crate::arena::OutOfWorkspace;
use crate::bits::BitSet;
use crate::mines::board::{BoardRules, Cells, Source};
use crate::mines::demand::{Place, Places};
use crate::mines::limit::{Placement, StoredLimit};
use crate::mines::rules::{Extras, Reading};
use crate::mines::sets::Counts;
use crate::slices::Slice;
use crate::{Arena, Budget};

/// A limit, and where its parts are.
#[derive(Clone, Copy)]
pub(super) struct Laid<'a> {
    pub limit: StoredLimit<'a>,
    pub number: u8,
    /// The first of its scopes, and how many they are.
    pub scopes: (usize, usize),
    pub first_place: usize,
}

pub(super) struct Model<'w, const W: usize> {
    pub board: &'w BoardRules<'w>,
    pub extras: Extras<'w>,
    /// Those that are no holes.
    pub cells: &'w mut BitSet<W>,
    /// The cells that each clue looks at, and then each area of each limit. A connection has those
    /// that each cell touches, and then those on the edge.
    pub scopes: &'w mut [BitSet<W>],
    /// The counts that each cell's number allows.
    pub allowed: &'w mut [Counts],
    /// The same cells in order, for each clue that is no plain sum and each area of a pattern.
    pub places: &'w mut [Place],
    pub places_per_clue: usize,
}

/// How many of each part a model has.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    scopes: usize,
    places: usize,
    places_per_clue: usize,
}

impl Lengths {
    pub fn of(board: &BoardRules<'_>) -> Self {
        let (rules, area) = (&board.rules, board.size.area());
        let places_per_clue =
            if rules.has_sums() && !rules.weighted { 0 } else { board.most_places() };
        let last = laid(board, places_per_clue).last();
        let (scopes, places) = last.map_or((area, area * places_per_clue), |last| last.end());
        Self { scopes, places, places_per_clue }
    }
}

/// The limits of `board`, whose parts follow those of clues with so many places each.
fn laid<'a>(
    board: &BoardRules<'a>,
    places_per_clue: usize,
) -> impl Iterator<Item = Laid<'a>> + use<'a> {
    let size = board.size;
    let mut next = (size.area(), size.area() * places_per_clue);
    board.rules.limits().zip(0..).map(move |(limit, number)| {
        let count = match limit.placement() {
            Placement::Rows => size.height().into(),
            Placement::Columns => size.width().into(),
            Placement::Cells => 1,
            Placement::Anywhere | Placement::Pattern => size.area(),
            Placement::Connected => size.area() + 1,
        };
        let laid = Laid { limit, number, scopes: (next.0, count), first_place: next.1 };
        next = laid.end();
        laid
    })
}

impl Laid<'_> {
    pub fn places_per_area(&self) -> usize {
        if self.limit.placement() == Placement::Pattern { self.limit.points().len() } else { 0 }
    }

    /// The scope and the place after its own.
    pub fn end(&self) -> (usize, usize) {
        (self.scopes.0 + self.scopes.1, self.first_place + self.scopes.1 * self.places_per_area())
    }
}

/// The bytes that it takes with sets of so many `words`.
pub(super) fn memory(board: &BoardRules<'_>, words: usize) -> usize {
    let Lengths { scopes, places, .. } = Lengths::of(board);
    Arena::bytes_for::<u64>(words * (1 + scopes))
        + Arena::bytes_for::<Counts>(board.size.area())
        + Arena::bytes_for::<Place>(places)
}

impl<'w, const W: usize> Model<'w, W> {
    pub fn resume<'m: 'w>(
        board: &'w BoardRules<'w>,
        Lengths { scopes, places, places_per_clue }: Lengths,
        arena: &mut Arena<'m>,
    ) -> Result<Self, OutOfWorkspace> {
        Ok(Self {
            board,
            extras: board.rules.extras(),
            cells: arena.take_one()?,
            scopes: arena.take(scopes)?,
            allowed: arena.take(board.size.area())?,
            places: arena.take(places)?,
            places_per_clue,
        })
    }

    /// The steps that it takes to find the cells that a number still depends on.
    #[inline]
    pub fn steps_per_number(&self) -> u32 {
        (2 * W + if self.extras.reading == Reading::Sight { self.places_per_clue } else { 0 })
            as u32
    }

    /// The cells that the `numbers` look at.
    pub fn counted_by(&self, numbers: BitSet<W>) -> BitSet<W> {
        let mut cells = BitSet::EMPTY;
        for cell in numbers {
            cells |= self.scopes.at(cell);
        }
        cells
    }

    pub fn limits(&self) -> impl Iterator<Item = Laid<'w>> + use<'w, W> {
        laid(self.board, self.places_per_clue)
    }

    /// Works out the scope at `index`, after those before it. Tells whether its rule can hold at all.
    #[inline(never)]
    pub fn build(&mut self, index: usize, budget: &mut Budget) -> bool {
        let (board, mut places) = (self.board, Places::new());
        budget.charge(12 + board.steps_per_look() + 2 * board.rules.limit_count());
        let (source, room) = match self
            .limits()
            .find(|laid| index < laid.end().0 && index >= laid.scopes.0)
        {
            None => {
                let earlier = if index == 0 { BitSet::EMPTY } else { *self.cells };
                *self.cells =
                    earlier | (!board.is_hole(index as u16)).then_some(index).into_iter().collect();
                (Source::clue(index as u16), (index * self.places_per_clue, self.places_per_clue))
            }
            Some(laid) => {
                let (nth, length) = (index - laid.scopes.0, laid.places_per_area());
                budget.charge(3 * laid.limit.points().len() as u32);
                let anchor = match laid.limit.placement() {
                    Placement::Connected => return self.build_links(&laid, nth),
                    Placement::Pattern if !self.cells.contains(nth) => None,
                    Placement::Rows => Some(nth * usize::from(board.size.width())),
                    _ => Some(nth),
                };
                self.scopes.put(index, BitSet::EMPTY);
                let Some(anchor) = anchor else { return true };
                (
                    Source::area(laid.number, anchor as u16),
                    (laid.first_place + nth * length, length),
                )
            }
        };
        let demand = board.demand(source, 0, &mut places);
        budget.charge((demand.places.len() + room.1) as u32);
        let present = demand.places.iter().filter(|place| place.weight != 0);
        self.scopes.put(index, present.map(|place| usize::from(place.cell)).collect());
        for (at, place) in self.places.span_mut(room.0..room.0 + room.1).iter_mut().enumerate() {
            *place = demand.places.at_or_default(at);
        }
        source.limit().is_none() || !demand.places.is_empty() || demand.allowed.contains(0)
    }

    fn build_links(&mut self, laid: &Laid<'_>, cell: usize) -> bool {
        let (edge, mut near) = (laid.scopes.0 + self.board.size.area(), Cells::new());
        if cell == 0 {
            self.scopes.put(edge, BitSet::EMPTY);
        }
        if let Some(connection) = laid.limit.connection().filter(|_| laid.scopes.0 + cell < edge) {
            if self.board.touching(cell as u16, connection, &mut near) {
                self.scopes.update(edge, |edge| *edge |= BitSet::only(cell));
            }
            self.scopes.put(laid.scopes.0 + cell, near.iter().map(|&it| usize::from(it)).collect());
        }
        true
    }
}
