//! Which places a demand leaves no choice for.

use super::{Demand, Filling, Tally};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

/// How far [`Demand::forced`] has come. A table may have thousands of fillings to try.
#[derive(Clone, Copy, Default)]
pub(in crate::mines) struct Forcing {
    /// The places that are found to be safe in some way that holds, and to be mines.
    may_be: [u64; 2],
    /// For a table: the next set of mines to try.
    next: u16,
}

impl Demand<'_> {
    /// The unknown places that must be safe and those that must be mines, unless it cannot hold.
    /// After a pause, the same must be asked again.
    pub fn forced(
        &self,
        Filling { mines, unknown }: Filling,
        forcing: &mut Forcing,
        budget: &mut Budget,
    ) -> Progress<Option<[u64; 2]>> {
        let filling @ Filling { unknown, .. } =
            Filling { mines, unknown: unknown & self.visible(mines) };
        let holds = match self.tally {
            _ if unknown == 0 => self.holds(mines),
            Tally::Table(_) => done!(self.try_fillings(filling, forcing, budget)),
            Tally::Sum | Tally::Sight(_) => done!(self.try_places(filling, forcing, budget)),
        };
        let [safe, mined] = core::mem::take(forcing).may_be;
        Progress::Done(holds.then_some([unknown & !mined, unknown & !safe]))
    }

    /// Tells whether any holds.
    fn try_fillings(
        &self,
        filling: Filling,
        forcing: &mut Forcing,
        budget: &mut Budget,
    ) -> Progress<bool> {
        let (unknown, [mut safe, mut mined]) =
            (filling.unknown as u16, forcing.may_be.map(|it| it as u16));
        let mut more = forcing.next;
        let progress = loop {
            if self.holds(filling.mines | u64::from(more)) {
                (safe, mined) = (safe | unknown & !more, mined | more);
            }
            budget.charge(1);
            if more == unknown || safe & mined == unknown {
                break Progress::Done(safe | mined != 0);
            }
            more = more.wrapping_sub(unknown) & unknown;
            if budget.is_spent() {
                break Progress::Paused;
            }
        };
        *forcing = Forcing { may_be: [safe.into(), mined.into()], next: more };
        progress
    }

    /// Tries a place both ways, and takes the answer for all that it speaks for. Tells whether it can hold.
    fn try_places(
        &self,
        filling: Filling,
        forcing: &mut Forcing,
        budget: &mut Budget,
    ) -> Progress<bool> {
        let (Filling { mines, unknown }, [safe, mined]) = (filling, &mut forcing.may_be);
        while let Some(at) = (unknown & !*safe & !*mined).ones().next() {
            let place = 1 << at;
            let may_hold =
                |mine| self.may_hold(Filling { mines: mines | mine, unknown: unknown & !place });
            let (may_be_safe, may_be_mine) = (may_hold(0), may_hold(place));
            budget.charge(3 + self.places.len() as u32);
            if !may_be_safe && !may_be_mine {
                return Progress::Done(false);
            }
            let (alike, hidden) = match self.tally {
                Tally::Sight(_) if may_be_mine => (place, unknown & !self.visible(place) & !place),
                Tally::Sight(_) => (place, 0),
                _ => (self.weighing(self.places.at(at).weight) & unknown, 0),
            };
            *safe |= hidden | if may_be_safe { alike } else { 0 };
            *mined |= hidden | if may_be_mine { alike } else { 0 };
            if budget.is_spent() {
                return Progress::Paused;
            }
        }
        Progress::Done(true)
    }

    /// The places of this `weight`.
    fn weighing(&self, weight: i8) -> u64 {
        self.places.iter().rfold(0, |set, place| set << 1 | u64::from(place.weight == weight))
    }
}
