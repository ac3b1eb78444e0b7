//! Weighted sums, for a search that knows which cells must differ.

use super::domains::Domains;
use super::program::Rule;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::{highest, is_fixed, lowest, up_to};
use crate::sudoku::logic::within_slack;

/// A cell's part in a sum. The cells come in groups that have one weight and differing digits.
#[derive(Clone, Copy)]
pub(super) struct Term(pub(super) u16);

impl Term {
    pub(super) const fn new(weight: i8, ends_group: bool) -> Self {
        Self(weight as u8 as u16 | (ends_group as u16) << 8)
    }

    #[inline]
    pub(super) const fn weight(self) -> i32 {
        self.0 as i8 as i32
    }

    #[inline]
    pub(super) const fn ends_group(self) -> bool {
        self.0 >> 8 != 0
    }
}

/// A cell that is not yet fixed.
#[derive(Clone, Copy, Default)]
struct Open {
    cell: u16,
    mask: u16,
    weight: i32,
}

/// The lowest and the highest digits that the cells of a group can have, all at once.
#[derive(Default)]
struct Extremes {
    low: u32,
    high: u32,
}

impl Extremes {
    /// Takes in a cell, and returns the digits by which the two totals grow.
    #[inline]
    fn add(&mut self, mask: u16) -> (i32, i32) {
        let low = (!self.low & (!0 << mask.trailing_zeros())).trailing_zeros() % 32;
        let high = highest(!self.high as u16 & up_to(highest(mask)));
        self.low |= 1 << low;
        self.high |= 1 << high >> 1;
        (low as i32 + 1, high)
    }
}

impl<const BLOCKS: usize> Domains<'_, BLOCKS> {
    pub(super) fn narrow_sum(&mut self, rule: &Rule<'_>) -> Option<()> {
        let terms = || rule.cells.iter().zip(rule.data).map(|(&cell, &term)| (cell, Term(term)));
        let (mut open, mut count, mut rest) = ([Open::default(); 3], 0_usize, rule.value);
        for (cell, term) in terms() {
            let mask = self.masks.at(cell);
            if let Some(slot) = open.get_mut(count) {
                *slot = Open { cell, mask, weight: term.weight() };
            }
            count += usize::from(!is_fixed(mask));
            rest =
                rest.saturating_sub(if is_fixed(mask) { term.weight() * lowest(mask) } else { 0 });
        }
        let few = open.get(..count).filter(|few| few.iter().all(|open| open.weight.abs() == 1));
        match few {
            Some([]) => (rest == 0).then_some(()),
            // Three digits make no more than this.
            Some(_) if !(-48..=48).contains(&rest) => None,
            Some(&[a]) => self.keep(a.cell, shifted(1, rest * a.weight - 1)),
            Some(&[a, b]) => {
                let (for_a, for_b) = pair(a, b, rest, self.are_peers(a.cell, b.cell));
                self.keep(a.cell, for_a)?;
                self.keep(b.cell, for_b)
            }
            Some(&[a, b, c]) => self.narrow_triple([a, b, c], rest),
            _ => self.narrow_bounds(rule.value, terms()),
        }
    }

    fn narrow_triple(&mut self, [a, b, c]: [Open; 3], total: i32) -> Option<()> {
        let differ = |x: Open, y: Open| self.are_peers(x.cell, y.cell);
        let (mut for_a, mut for_b, mut for_c) = (0, 0, 0);
        let (ab, ac, bc) = (u16::from(differ(a, b)), u16::from(differ(a, c)), differ(b, c));
        for digit in a.mask.ones() {
            let b = Open { mask: b.mask & !(ab << digit), ..b };
            let c = Open { mask: c.mask & !(ac << digit), ..c };
            let (in_b, in_c) = pair(b, c, total - a.weight * (digit as i32 + 1), bc);
            for_a |= u16::from(in_b != 0) << digit;
            for_b |= in_b;
            for_c |= in_c;
        }
        self.keep(a.cell, for_a)?;
        self.keep(b.cell, for_b)?;
        self.keep(c.cell, for_c)
    }

    fn narrow_bounds(
        &mut self,
        total: i32,
        terms: impl Iterator<Item = (u16, Term)> + Clone,
    ) -> Option<()> {
        // The least and the most of the sum, if digits could repeat and as they cannot.
        let (mut loose, mut tight, mut widest) = ((0, 0), (0, 0), 0);
        let mut group = Extremes::default();
        let grow = |(least, most): (i32, i32), weight: i32, (low, high): (i32, i32)| {
            // Past the middle of a group, `low` is the greater of the two.
            let (down, up) = if weight < 0 { (high, low) } else { (low, high) };
            (least + weight * down, most + weight * up)
        };
        for (cell, term) in terms.clone() {
            let (mask, weight) = (self.masks.at(cell), term.weight());
            loose = grow(loose, weight, (lowest(mask), highest(mask)));
            tight = grow(tight, weight, group.add(mask));
            widest = widest.max(weight.abs() * (highest(mask) - lowest(mask)));
            if term.ends_group() {
                group = Extremes::default();
            }
        }
        if !(tight.0..=tight.1).contains(&total) {
            return None;
        }
        let (rise, fall) = (total - tight.0, tight.1 - total);
        if rise.min(fall) >= widest {
            return Some(());
        }
        let mut members = terms.clone();
        let mut size = 0;
        for (cell, term) in terms {
            group.add(self.masks.at(cell));
            size += 1;
            if term.ends_group() {
                let weight = term.weight();
                let Extremes { low, high } = core::mem::take(&mut group);
                let reach = reach(low as u16, high as u16, weight, rise, fall);
                for (cell, _) in members.by_ref().take(core::mem::take(&mut size)) {
                    let alone =
                        within_slack(self.masks.at(cell), weight, total - loose.0, loose.1 - total);
                    self.keep(cell, reach & alone)?;
                }
            }
        }
        Some(())
    }
}

/// The digits that a group can hold if its sum may only `rise` above that of the `low` digits and
/// `fall` below that of the `high` ones: no digit is further than that from one of them.
#[inline]
fn reach(low: u16, high: u16, weight: i32, rise: i32, fall: i32) -> u16 {
    if weight.abs() != 1 {
        return !0;
    }
    let (up, down) = if weight < 0 { (fall, rise) } else { (rise, fall) };
    up_to(highest(low) + up) & !up_to(lowest(high) - down - 1)
}

/// The digits of two cells of weight 1 or -1 that make `total`.
#[inline]
fn pair(a: Open, b: Open, total: i32, differ: bool) -> (u16, u16) {
    let total = total * a.weight;
    if a.weight != b.weight {
        let partners = |mask, by| if differ && total == 0 { 0 } else { shifted(mask, by) };
        return (a.mask & partners(b.mask, total), b.mask & partners(a.mask, -total));
    }
    // Reversing a mask turns each digit into 17 less that digit.
    let partners = |mask: u16| shifted(mask.reverse_bits(), total - 17);
    let half = if differ && total % 2 == 0 { shifted(1, total / 2 - 1) } else { 0 };
    (a.mask & partners(b.mask) & !half, b.mask & partners(a.mask) & !half)
}

/// Adds `by` to each digit of `mask`.
#[inline]
fn shifted(mask: u16, by: i32) -> u16 {
    (u32::from(mask) << 16).checked_shr((16 - by) as u32).unwrap_or(0) as u16
}
