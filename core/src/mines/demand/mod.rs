//! What any one clue or area asks of the cells that it looks at.
//!
//! This is the one statement of what the rules mean. Play, the search of small boards and the count
//! of layouts all go by it; only the sums of the classic game have a faster way beside it.

mod forcing;
mod places;
mod rays;

use core::iter::successors;

use bytemuck::{Pod, Zeroable};
pub(super) use forcing::Forcing;
pub(super) use places::count;
pub(super) use rays::Rays;

use super::rules::MAX_SHAPE;
use super::sets::Counts;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::{Budget, Progress};

/// A cell that is looked at.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Place {
    pub cell: u16,
    /// What a mine there adds to a sum, or how far along a ray it is. 0 if there is no such cell.
    pub weight: i8,
}

pub(super) type Places = heapless::Vec<Place, MAX_SHAPE>;

/// Some places, as sets with the first place in the lowest bit. Those in neither set are safe.
#[derive(Clone, Copy)]
pub(super) struct Filling {
    pub mines: u64,
    pub unknown: u64,
}

/// How a filling comes to a count.
#[derive(Clone, Copy)]
pub(super) enum Tally<'a> {
    Sum,
    Table(&'a [u8]),
    Sight(Rays),
}

#[derive(Clone, Copy)]
pub(super) struct Demand<'a> {
    pub places: &'a [Place],
    pub tally: Tally<'a>,
    pub allowed: Counts,
}

impl Demand<'_> {
    /// The filling where `is_mine` says what it knows of a cell.
    #[inline]
    pub fn filling(&self, is_mine: impl Fn(u16) -> Option<bool>) -> Filling {
        let (mut mines, mut unknown) = (0, 0);
        for place in self.places.iter().rev() {
            let known = if place.weight == 0 { Some(false) } else { is_mine(place.cell) };
            mines = mines << 1 | u64::from(known == Some(true));
            unknown = unknown << 1 | u64::from(known.is_none());
        }
        Filling { mines, unknown }
    }

    /// Whether there is a way to fill the unknown places that it allows.
    pub fn may_hold(&self, filling: Filling) -> bool {
        match self.tally {
            Tally::Table(_) => {
                subsets(filling.unknown).any(|more| self.holds(filling.mines | more))
            }
            Tally::Sum | Tally::Sight(_) => self.outcomes(filling).0 != 0,
        }
    }

    /// Whether it is a sum that no way to fill the unknown places can break.
    pub fn is_idle(&self, filling: Filling) -> bool {
        matches!(self.tally, Tally::Sum) && self.outcomes(filling).1 == 0
    }

    /// Whether `filling`, and the same with `other` mines, allow the same ways to fill the rest. Both
    /// must allow some; without `other` mines, it tells whether `filling` allows none. A table may
    /// pause, and goes on from the `next` way.
    pub fn is_alike(
        &self,
        filling @ Filling { mines, unknown }: Filling,
        other: Option<u64>,
        next: &mut u64,
        budget: &mut Budget,
    ) -> Progress<bool> {
        budget.charge(4 + self.places.len() as u32);
        Progress::Done(match (self.tally, other) {
            (Tally::Table(_), _) => loop {
                let more = core::mem::take(next);
                if self.holds(mines | more) != other.is_some_and(|other| self.holds(other | more)) {
                    break false;
                } else if more == unknown {
                    break true;
                }
                *next = more.wrapping_sub(unknown) & unknown;
                budget.charge(1);
                if budget.is_spent() {
                    return Progress::Paused;
                }
            },
            (_, None) => !self.may_hold(filling),
            (Tally::Sum, Some(other)) => {
                self.outcomes(filling) == self.outcomes(Filling { mines: other, unknown })
            }
            (Tally::Sight(rays), Some(other)) => rays.is_alike(filling, other),
        })
    }

    /// The places that no mine hides.
    pub fn visible(&self, mines: u64) -> u64 {
        if let Tally::Sight(rays) = &self.tally { rays.visible(mines) } else { !0 }
    }

    #[inline]
    fn holds(&self, mines: u64) -> bool {
        self.allowed.contains(self.count(mines))
    }

    #[inline]
    fn count(&self, mines: u64) -> i32 {
        match &self.tally {
            Tally::Sum => mines.ones().map(|place| i32::from(self.places.at(place).weight)).sum(),
            Tally::Table(table) => table.at(mines as usize).into(),
            Tally::Sight(rays) => rays.count(mines),
        }
    }

    /// Of the sums or the sights that `filling` can come to, as a set of their excess over some
    /// base: those that are allowed, and those that are not.
    fn outcomes(&self, filling @ Filling { mines, unknown }: Filling) -> (u64, u64) {
        let (base, reached) = match &self.tally {
            Tally::Sight(rays) => (rays.count(mines | unknown), rays.gains(filling)),
            _ => unknown.ones().map(|place| self.places.at(place).weight).fold(
                (self.count(mines), 1),
                |(base, reached), weight| {
                    (base + i32::from(weight.min(0)), reached | reached << weight.unsigned_abs())
                },
            ),
        };
        let allowed = self.allowed.over(base);
        (reached & allowed, reached & !allowed)
    }
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    successors(Some(0), move |&last: &u64| (last != set).then(|| last.wrapping_sub(set) & set))
}
