//! Questions about an encoded logic, for whoever builds rules from it.

use super::{Demand, Logics};
use crate::slices::Slice;
use crate::sudoku::digits::bit;
use crate::sudoku::{MAX_CLUE_CELLS, MAX_DIGITS};

/// Whether a `pair` among so many `digits`, in this order, satisfies the relation in `encoding`.
pub fn relates(encoding: &[u8], digits: u8, pair: [u8; 2]) -> bool {
    let Some((&tag, table)) = encoding.split_first() else { return false };
    let demand = Demand::new(&Logics::ALL, tag, table, digits, 2);
    digits <= MAX_DIGITS
        && pair.iter().all(|digit| (1..=digits).contains(digit))
        && demand.is_sound() == Some(true)
        && demand.holds(&pair)
}

/// Whether the rule in `encoding`, on `size` cells among so many `digits`, reads differently backwards.
/// That is told from what each digit at either end leaves for the rest.
pub fn is_one_way(encoding: &[u8], digits: u8, size: u8) -> bool {
    let Some((&tag, table)) = encoding.split_first() else { return false };
    let demand = Demand::new(&Logics::ALL, tag, table, digits, size.into());
    if digits > MAX_DIGITS || demand.is_sound() != Some(true) || !demand.has_right_size() {
        return false;
    }
    let rising: [u8; MAX_CLUE_CELLS as usize] =
        core::array::from_fn(|place| (place as u8).checked_rem(digits).unwrap_or(0) + 1);
    let Some(rising) = rising.get(..size.into()) else { return false };
    let demand = Demand { value: demand.value_of(rising).unwrap_or(0), ..demand };
    let left = |digit: u8, is_reversed: bool| {
        let mut masks = [demand.all(); MAX_CLUE_CELLS as usize];
        let own = masks.span_mut(0..size.into());
        own.put(if is_reversed { own.len().saturating_sub(1) } else { 0 }, bit(digit));
        (0..size).try_for_each(|_| demand.narrow(own).map(drop))?;
        if is_reversed {
            own.reverse();
        }
        Some(masks)
    };
    (1..=digits).any(|digit| left(digit, false) != left(digit, true))
}
