//! Which positions can be reached.
//!
//! With the blank at home, the cells fall into regions that no tile ever leaves. By Wilson's
//! theorem, the tiles of a region can take any order, any even order, or only go round in a ring,
//! with one [exception](super::projective). The same holds where lines turn.

use bytemuck::{Pod, Zeroable};

use super::projective;
use crate::random::{self, Rng};
use crate::slices::Slice;
use crate::slide::cell_set::CellSet;
use crate::slide::graph::Links;
use crate::slide::{Rules, Unsolvable};

/// The orders that the tiles of a region can take.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Freedom(u8);

impl Freedom {
    /// The rotations of one order. A cell whose tile cannot leave is a ring of one.
    pub(super) const RING: Self = Self(0);
    pub(super) const EVEN: Self = Self(1);
    pub(super) const ANY: Self = Self(2);
    /// The orders of a [`projective`] line.
    const PROJECTIVE: Self = Self(3);
}

/// A region goes by the number of one of its cells.
pub(super) struct Regions<'w> {
    pub(super) of: &'w mut [u8],
    pub(super) freedom: &'w mut [Freedom],
    /// The next cell round a ring.
    pub(super) successor: &'w mut [u8],
}

impl Regions<'_> {
    /// Makes each cell a region of its own.
    pub(super) fn reset(&mut self, links: &Links<'_>) {
        self.freedom.fill(Freedom::RING);
        links.cells().for_each(|cell| self.join(cell, cell, cell));
    }

    pub(super) fn join(&mut self, cell: u8, region: u8, successor: u8) {
        self.of.put(cell, region);
        self.successor.put(cell, successor);
    }

    /// Keeps the points of `line` as a ring, with infinity left out.
    pub(super) fn make_projective(&mut self, region: u8, line: [u8; 6]) {
        self.freedom.put(region, Freedom::PROJECTIVE);
        for (cell, next) in line.into_iter().zip([1_usize, 2, 3, 4, 0, 5]) {
            self.successor.put(cell, line.at(next));
        }
    }

    /// Each cell of a projective `region`, with the one that `order` takes it to.
    fn projected(&self, region: u8) -> impl Fn(usize) -> [(u8, u8); 6] {
        let is_infinity = |cell| self.successor.at(cell) == cell;
        let mut line = [self.cells(region).find(|&cell| is_infinity(cell)).unwrap_or(region); 6];
        let zero = self.cells(region).find(|&cell| !is_infinity(cell)).unwrap_or(region);
        line.iter_mut().zip(self.ring(zero)).for_each(|(point, cell)| *point = cell);
        move |order| core::array::from_fn(|x| (line.at(x), line.at(projective::image(order, x))))
    }

    pub(super) fn of(&self, cell: u8) -> u8 {
        self.of.at(cell)
    }

    pub(super) fn freedom(&self, region: u8) -> Freedom {
        self.freedom.at(region)
    }

    pub(super) fn cells(&self, region: u8) -> impl Iterator<Item = u8> + Clone {
        let cells = self.of.iter().enumerate();
        cells.filter_map(move |(cell, &of)| (of == region).then_some(cell as u8))
    }

    fn ring(&self, from: u8) -> impl Iterator<Item = u8> {
        core::iter::successors(Some(from), move |&cell| {
            Some(self.successor.at(cell)).filter(|&next| next != from)
        })
    }

    /// Whether it takes an odd number of swaps to bring the tiles of `region` to their `targets`.
    pub(super) fn is_odd(&self, region: u8, targets: &[u8]) -> bool {
        let mut seen = CellSet::EMPTY;
        let mut is_odd = false;
        for mut cell in self.cells(region) {
            seen.insert(cell);
            while seen.insert(targets.at(cell)) {
                cell = targets.at(cell);
                is_odd = !is_odd;
            }
        }
        is_odd
    }

    /// Trades `targets` among equal tiles until `region` can reach them.
    pub(super) fn settle(
        &self,
        rules: &Rules<'_>,
        labels: &[u16],
        region: u8,
        targets: &mut [u8],
    ) -> Result<(), Unsolvable> {
        match self.freedom(region) {
            Freedom::RING => {
                let turned = |to| self.ring(region).zip(self.ring(to));
                let fits = |&to: &u8| turned(to).all(|(a, b)| labels.at(a) == rules.goal_at(b));
                let to = self.ring(region).find(fits).ok_or(Unsolvable::RingOrder)?;
                turned(to).for_each(|(cell, target)| targets.put(cell, target));
            }
            Freedom::PROJECTIVE => {
                let fits = |&(from, to): &(u8, u8)| labels.at(from) == rules.goal_at(to);
                let mut orders = (0..projective::ORDERS).map(self.projected(region));
                let order =
                    orders.find(|order| order.iter().all(fits)).ok_or(Unsolvable::Hexagon)?;
                order.into_iter().for_each(|(cell, target)| targets.put(cell, target));
            }
            Freedom::EVEN if self.is_odd(region, targets) => {
                let twin = |a| self.cells(region).find(|&b| b < a && labels.at(b) == labels.at(a));
                let twins = self.cells(region).find_map(|a| Some((a, twin(a)?)));
                let (a, b) = twins.ok_or(Unsolvable::Parity)?;
                targets.exchange(a, b);
            }
            _ => {}
        }
        Ok(())
    }

    /// Puts the `labels` of `region` in an order drawn uniformly from those that they can take.
    pub(super) fn shuffle(&self, region: u8, labels: &mut [u16], rng: &mut impl Rng) {
        if self.freedom(region) == Freedom::RING {
            for _ in 0..random::below(rng, self.ring(region).count()) {
                self.ring(region).for_each(|cell| labels.exchange(region, cell));
            }
            return;
        }
        if self.freedom(region) == Freedom::PROJECTIVE {
            let order = self.projected(region)(random::below(rng, projective::ORDERS));
            let moved = order.map(|(from, to)| (labels.at(from), to));
            return moved.into_iter().for_each(|(label, to)| labels.put(to, label));
        }
        let mut cells = self.cells(region);
        let mut is_odd = false;
        for left in (2..self.cells(region).count() + 1).rev() {
            // The last choice, between two cells, decides the parity.
            let is_forced = left == 2 && self.freedom(region) == Freedom::EVEN;
            let choice = if is_forced { is_odd.into() } else { random::below(rng, left) };
            is_odd ^= choice != 0;
            if let (Some(other), Some(cell)) = (cells.clone().nth(choice), cells.next()) {
                labels.exchange(cell, other);
            }
        }
    }
}
