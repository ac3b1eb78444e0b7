//! What one constraint removes from a grid of candidates, each a mask of digits.
//!
//! No function here removes a digit that some filling of the constraint uses, and each fails if its
//! cells have one candidate each and break it. Those that take `masks` work on the candidates of the
//! constraint's own cells, in order.

mod combinations;
pub(super) mod machine;
pub(super) mod sandwich;
pub(super) mod sets;

pub(super) use combinations::Combinations;

use super::Constraint;
use super::digits::{highest, is_fixed, lowest, up_to};
use super::logic::{Logic, Relation, Weights};
use crate::bits::Bits;
use crate::slices::Slice;

/// The most cells whose digits can all differ.
pub(super) const MAX_DISTINCT: usize = 16;
const MAX_CELLS: usize = MAX_DISTINCT * MAX_DISTINCT;

impl Constraint<'_> {
    /// Removes from `grid` the candidates that this constraint alone rules out.
    ///
    /// Returns the mask of digits that it found must be among its cells, or `None` if it cannot hold,
    /// in which case its cells' candidates are left in no useful state.
    pub(super) fn narrow(&self, grid: &mut [u16]) -> Option<u16> {
        let (cells, value) = (self.indices(), self.value());
        match self.logic() {
            Logic::Digits(allowed) => {
                cells.iter().try_for_each(|&cell| keep(grid, cell, allowed)).map(|()| 0)
            }
            Logic::Relation(relation) => chain(relation, cells, grid).map(|()| 0),
            Logic::Sum(weights) => sum(weights, value, cells, grid).map(|()| 0),
            Logic::Machine(rule) => gathered::<MAX_CELLS>(cells, grid, |masks| {
                machine::narrow(rule, value, masks).map(|()| 0)
            }),
            Logic::Distinct => gathered::<MAX_DISTINCT>(cells, grid, distinct),
            Logic::Cage => gathered::<MAX_DISTINCT>(cells, grid, |masks| {
                let pool = masks.iter().fold(0, |pool, mask| pool | mask);
                sets::narrow(Combinations::new(pool, masks.len(), value), masks)
            }),
            Logic::Sets(listed) => gathered::<MAX_DISTINCT>(cells, grid, |masks| {
                sets::narrow(listed.matching(masks.len(), value), masks)
            }),
            Logic::Sandwich(ends) => gathered::<MAX_DISTINCT>(cells, grid, |masks| {
                distinct(masks)?;
                sandwich::narrow(ends, value, masks)
            }),
        }
    }
}

/// Runs `narrow` on the candidates of `cells`, and fails if there are more than `MOST`.
#[inline(never)]
fn gathered<const MOST: usize>(
    cells: &[u8],
    grid: &mut [u16],
    narrow: impl FnOnce(&mut [u16]) -> Option<u16>,
) -> Option<u16> {
    let mut masks = [0; MOST];
    let masks = masks.get_mut(..cells.len())?;
    masks.iter_mut().zip(cells).for_each(|(mask, &cell)| *mask = grid.at(cell));
    let required = narrow(masks)?;
    masks.iter().zip(cells).try_for_each(|(&mask, &cell)| keep(grid, cell, mask))?;
    Some(required)
}

/// Leaves only `allowed` in `cell`, and fails if that is nothing.
fn keep(grid: &mut [u16], cell: u8, allowed: u16) -> Option<()> {
    let mask = grid.get_mut(usize::from(cell))?;
    *mask &= allowed;
    (*mask != 0).then_some(())
}

fn distinct(masks: &mut [u16]) -> Option<u16> {
    let (mut placed, mut pool) = (0, 0);
    for &mask in masks.iter() {
        pool |= mask;
        if is_fixed(mask) {
            if placed & mask != 0 {
                return None;
            }
            placed |= mask;
        }
    }
    masks.iter_mut().filter(|mask| !is_fixed(**mask)).for_each(|mask| *mask &= !placed);
    let spare = (pool.count_ones() as usize).checked_sub(masks.len())?;
    let again = masks
        .iter()
        .filter(|&&mask| is_fixed(mask))
        .try_fold(0, |seen, &mask| (mask != 0 && seen & mask == 0).then_some(seen | mask));
    again.map(|_| if spare == 0 { pool } else { 0 })
}

/// One sweep along the cells and one back leave only digits that some whole chain uses.
fn chain(relation: Relation<'_>, cells: &[u8], grid: &mut [u16]) -> Option<()> {
    let links = || cells.iter().zip(cells.iter().skip(1));
    for (&first, &second) in links() {
        let followers = grid.at(first).ones().fold(0, |mask, index| mask | relation.row(index));
        keep(grid, second, followers)?;
    }
    for (&first, &second) in links().rev() {
        let leads = |&index: &usize| relation.row(index) & grid.at(second) != 0;
        let leaders = grid.at(first).ones().filter(leads).fold(0, |mask, index| mask | 1 << index);
        keep(grid, first, leaders)?;
    }
    Some(())
}

/// Keeps each term within what the least and the most of the others allow, until nothing changes.
fn sum(weights: Weights<'_>, total: i32, cells: &[u8], grid: &mut [u16]) -> Option<()> {
    let terms = || cells.iter().enumerate().map(|(position, &cell)| (weights.of(position), cell));
    loop {
        let (mut least, mut most) = (0, 0);
        for (weight, cell) in terms() {
            let (a, b) = (weight * lowest(grid.at(cell)), weight * highest(grid.at(cell)));
            least += a.min(b);
            most += a.max(b);
        }
        if !(least..=most).contains(&total) {
            return None;
        }
        let mut changed = false;
        for (weight, cell) in terms() {
            let mask = grid.at(cell);
            keep(grid, cell, within_slack(mask, weight, total - least, most - total))?;
            changed |= grid.at(cell) != mask;
        }
        if !changed {
            return Some(());
        }
    }
}

/// The digits whose term is at most `rise` above the least that `mask` gives, and at most `fall`
/// below the most.
#[inline]
pub(super) fn within_slack(mask: u16, weight: i32, rise: i32, fall: i32) -> u16 {
    let (up, down) = if weight < 0 { (fall, rise) } else { (rise, fall) };
    let steps = |slack: i32| match weight.unsigned_abs() {
        1 => slack,
        by => (slack as u32).checked_div(by).unwrap_or(16) as i32,
    };
    up_to(lowest(mask) + steps(up)) & !up_to(highest(mask) - steps(down) - 1)
}
