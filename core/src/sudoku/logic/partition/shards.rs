//! Cells that are known to share a region form a *shard*. Each must be able to grow to a whole region,
//! across sides that may be open, without meeting a digit twice.

use super::MAX_PARTITIONED;
use super::links::{Board, Links, first, flood};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::{is_fixed, up_to};
use crate::sudoku::logic::{MAX_DISTINCT, keep};

#[derive(Clone, Copy, Default)]
struct Shard {
    cells: Board,
    /// The labels that it may have, and the digits that are fixed in it.
    labels: u16,
    held: u16,
}

/// A set of cells for each digit or label.
type Boards = [Board; MAX_DISTINCT];

/// The cells that may have each digit; and those of the shards that hold each digit, that may have each
/// label, and that have each size or more.
#[derive(Default)]
struct Index {
    places: Boards,
    holding: Boards,
    labelled: Boards,
    at_least: [Board; MAX_DISTINCT + 1],
}

#[inline]
fn union(boards: &Boards, of: u16) -> Board {
    of.ones().fold(0, |all, at| all | boards.at(at))
}

/// What is wrong with the cells in hand, if something is.
#[derive(Clone, Copy)]
#[cfg_attr(target_os = "none", expect(dead_code, reason = "only a search that learns asks"))]
pub(super) enum Fault {
    /// They are a shard, but cannot share a region.
    Clash,
    /// They are a shard that cannot grow to a region among these cells.
    Cramped(Board),
    /// Walls close them off, but they are no whole number of regions.
    Uneven,
    Other,
}

pub(super) struct Shards<'m> {
    size: usize,
    /// Whether a region holds every digit.
    is_house: bool,
    digits: &'m mut [u16],
    labels: &'m mut [u16],
    all: Links,
    /// The links that are known to lie within a region, and those between two.
    open: Links,
    walls: Links,
    /// The same, with what has been found. No finding builds on another, so that each has a short reason.
    pub(super) opened: Links,
    pub(super) walled: Links,
    pub(super) fault: Fault,
    /// The cells that are being looked at, which are to blame for a failure.
    pub(super) in_hand: Board,
}

impl<'m> Shards<'m> {
    pub(super) const fn new(
        size: usize,
        is_house: bool,
        digits: &'m mut [u16],
        labels: &'m mut [u16],
        [all, open, walls]: [Links; 3],
    ) -> Self {
        Self {
            size,
            is_house,
            digits,
            labels,
            all,
            open,
            walls,
            opened: open,
            walled: walls,
            fault: Fault::Clash,
            in_hand: 0,
        }
    }

    pub(super) fn narrow(&mut self, regions: usize) -> Option<()> {
        let everywhere = Board::MAX >> (MAX_PARTITIONED - self.digits.len());
        let mut named = Boards::default();
        for (cell, &label) in self.labels.iter().enumerate().filter(|it| is_fixed(*it.1)) {
            named.update(label.trailing_zeros() as usize % 16, |cells| *cells |= 1 << cell);
        }
        let mut shards = heapless::Vec::<Shard, MAX_PARTITIONED>::new();
        let (mut index, mut unseen) = (Index::default(), everywhere);
        let linked = self.open.around(everywhere);
        let mut seeds = named.into_iter().filter(|&cells| cells != 0);
        while let Some(seed) = seeds.next().or_else(|| (unseen != 0).then(|| first(unseen))) {
            let cells = if seed & linked == 0 { seed } else { self.joined(seed) };
            shards.push(self.shard(cells, &mut index)?).ok()?;
            unseen &= !cells;
        }
        for size in (1..self.size).rev() {
            let larger = index.at_least.at(size + 1);
            index.at_least.update(size, |cells| *cells |= larger);
        }
        shards.iter().try_for_each(|&shard| self.grow(shard, &index))?;

        // Whatever walls close off is made of whole regions.
        let (mut unseen, passable) = (everywhere, self.all.without(&self.walls));
        self.fault = Fault::Uneven;
        while unseen != 0 {
            self.in_hand = flood(first(unseen), |cells| passable.beside(cells));
            (self.in_hand.count_ones() as usize).is_multiple_of(self.size).then_some(())?;
            unseen &= !self.in_hand;
        }
        (self.in_hand, self.fault) = (0, Fault::Other);
        let has_room = |cells: &Board| cells.count_ones() as usize >= self.size;
        index.labelled.iter().take(regions).all(has_room).then_some(())
    }

    /// All that open links join to `cells`.
    #[inline]
    fn joined(&self, cells: Board) -> Board {
        flood(cells, |cells| self.open.around(cells))
    }

    /// Makes `cells` agree with each other, and enters them in the `index`.
    fn shard(&mut self, cells: Board, index: &mut Index) -> Option<Shard> {
        self.in_hand = cells;
        let (mut labels, mut held, mut size) = (u16::MAX, 0, 0);
        for cell in cells.ones() {
            let digit = Some(self.digits.at(cell)).filter(|&mask| is_fixed(mask)).unwrap_or(0);
            (held & digit == 0 && size < self.size).then_some(())?;
            (labels, held, size) = (labels & self.labels.at(cell), held | digit, size + 1);
        }
        for cell in cells.ones() {
            keep(self.labels.get_mut(cell)?, labels)?;
            let mask = self.digits.get_mut(cell)?;
            keep(mask, if is_fixed(*mask) { u16::MAX } else { !held })?;
            mask.ones().for_each(|digit| index.places.update(digit, |all| *all |= 1 << cell));
        }
        if size > 1 {
            (self.walls.around(cells) & cells == 0).then_some(())?;
            self.join(cells, cells);
        }
        held.ones().for_each(|digit| index.holding.update(digit, |all| *all |= cells));
        labels.ones().for_each(|label| index.labelled.update(label, |all| *all |= cells));
        index.at_least.update(size, |all| *all |= cells);
        Some(Shard { cells, labels, held })
    }

    /// Finds how far a shard can grow, and draws the consequences.
    fn grow(&mut self, Shard { cells, labels, held }: Shard, index: &Index) -> Option<()> {
        self.in_hand = cells;
        let missing = self.size - cells.count_ones() as usize;
        let rivals = union(&index.holding, held) | index.at_least.at(missing + 1);
        let shunned = self.joined(self.walls.around(cells));
        let fresh = if is_fixed(held) || held == 0 { !0 } else { union(&index.places, !held) };
        let welcome = union(&index.labelled, labels) & fresh & !rivals & !shunned | cells;
        let passable = self.all.without(&self.walls);
        self.fault = Fault::Cramped(welcome);
        if missing + 1 == self.size && !is_fixed(labels) {
            self.walled.extend(&self.all.between(cells, !welcome));
            return self.pass_door(cells, passable.beside(cells) & welcome);
        }
        // Each piece of it must get to the others, and to any further cell, by the cells that are missing.
        let (mut reach, mut unseen) = (welcome, cells);
        while unseen != 0 {
            let within = |from| flood(from, |from| passable.beside(from) & cells);
            let piece = within(first(unseen));
            if missing > 0 {
                self.pass_door(piece, passable.beside(piece) & reach & !piece)?;
            }
            reach = (0..missing).fold(piece, |near, _| {
                let near = near | passable.beside(near) & reach;
                if cells & !near == 0 { near } else { within(near) }
            });
            (reach & cells == cells).then_some(())?;
            unseen &= !piece;
        }
        self.walled.extend(&self.all.between(cells, !reach));
        if (reach.count_ones() as usize).checked_sub(self.size)? == 0 {
            (self.walls.around(reach) & reach == 0).then_some(())?;
            self.join(reach, reach);
        }
        if is_fixed(labels) {
            let beyond = union(&index.labelled, labels) & !reach;
            beyond.ones().try_for_each(|cell| keep(self.labels.get_mut(cell)?, !labels))?;
        }
        // Each digit that a house has not held yet needs a cell within its reach.
        let wanted = if self.is_house { up_to(self.size as i32) & !held } else { 0 };
        wanted.ones().try_for_each(|digit| {
            let places = Some(index.places.at(digit) & reach).filter(|&places| places != 0)?;
            if places == first(places) {
                keep(self.digits.get_mut(places.trailing_zeros() as usize)?, 1 << digit)?;
                keep(self.labels.get_mut(places.trailing_zeros() as usize)?, labels)?;
                self.join(cells, places);
            }
            Some(())
        })
    }

    /// The `cells` must grow through one of their `doors`, so they join a shard that has them all.
    #[inline]
    fn pass_door(&mut self, cells: Board, doors: Board) -> Option<()> {
        if doors & !self.joined(first(doors)) == 0 {
            self.join(cells, doors);
        }
        (doors != 0).then_some(())
    }

    /// Opens the links between `a` and `b`.
    fn join(&mut self, a: Board, b: Board) {
        self.opened.extend(&self.all.between(a, b));
    }
}
