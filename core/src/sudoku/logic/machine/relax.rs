//! Why a machine accepts no line, for a search that learns.

use super::{States, WORD, Word, add, layer_pair, members};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::logic::Relaxation;

impl States<'_> {
    /// A sweep back finds the states from which the rest of the line can end with `value`. A sweep
    /// forward then gives each cell back all digits but those that lead to one of them.
    pub(super) fn relax(self, value: i32, relaxation: &mut Relaxation<'_>) -> Option<()> {
        let Relaxation { masks, widest, scratch, .. } = relaxation;
        let (width, length) = (self.count.div_ceil(WORD), masks.len());
        let (front, layers) =
            scratch.get_mut(..(length + 3) * width)?.split_at_mut_checked(2 * width)?;
        layers.span_mut(0..width).fill(0);
        add(layers, 0);
        for (place, &widest) in widest.iter().enumerate() {
            let (from, to) = layer_pair(layers, place, width)?;
            self.advance(from, widest, to);
        }
        retain(layers.get_mut(length * width..)?, |state| self.value_at(state) == Some(value));
        for (place, &mask) in masks.iter().enumerate().rev() {
            let (from, alive) = layer_pair(layers, place, width)?;
            retain(from, |state| self.digits_into(state, alive) & mask != 0);
        }
        // The cells may fail only together with something else, such as one of them named twice.
        (layers.at(0_usize) == 0).then_some(())?;
        let (from, to) = front.split_at_mut_checked(width)?;
        from.fill(0);
        add(from, 0);
        for (place, (mask, &widest)) in masks.iter_mut().zip(*widest).enumerate() {
            let alive = layers.span((place + 1) * width..(place + 2) * width);
            *mask =
                members(from).fold(widest, |mask, state| mask & !self.digits_into(state, alive));
            self.advance(from, *mask, to);
            from.copy_from(to);
        }
        Some(())
    }

    /// The digits that lead from `state` to one of `states`.
    #[inline]
    fn digits_into(self, state: usize, states: &[Word]) -> u16 {
        let mut all = 0;
        self.edges(state, |digits, next| {
            all |= digits & ((states.at(next / WORD) >> (next % WORD) & 1) as u16).wrapping_neg();
        });
        all
    }
}

#[inline]
fn retain(states: &mut [Word], is_kept: impl Fn(usize) -> bool) {
    for (index, word) in states.iter_mut().enumerate() {
        word.ones().for_each(|bit| *word ^= Word::from(!is_kept(WORD * index + bit)) << bit);
    }
}
