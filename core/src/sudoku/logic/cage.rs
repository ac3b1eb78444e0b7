//! A plain sum of digits that differ. There is no table.

use super::sum::Sum;
use super::{Combinations, Demand, Form, Logic, encode, narrow_to_sets, pool};

/// The digits differ and add up to the constraint's value.
pub fn cage() -> impl Iterator<Item = u8> {
    encode(Cage::TAG, [])
}

#[derive(Clone, Copy)]
pub(super) struct Cage<'a>(pub(super) &'a Demand<'a>);

impl Cage<'_> {
    fn combinations(self, masks: &[u16]) -> Combinations {
        Combinations::new(pool(masks), masks.len(), Sum(self.0).total())
    }
}

impl<'a> Logic<'a> for Cage<'a> {
    const TAG: u8 = 4;

    fn is_sound(self) -> bool {
        self.0.table.is_empty()
    }

    fn is_distinct(self) -> bool {
        true
    }

    fn may_hold(self, digits: &[u8]) -> Option<bool> {
        Sum(self.0).may_hold(digits)
    }

    fn value(self, digits: &[u8]) -> Option<i32> {
        Sum(self.0).value(digits)
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        narrow_to_sets(self.combinations(masks), masks)
    }

    fn form(self) -> Form<'a> {
        Sum(self.0).form()
    }
}
