//! A short cut for long lines that their first cells decide, as where two numbers are compared.

use super::{States, WORD, Word, add, members};
use crate::slices::Slice;

/// The cells that are looked at, and the most words of a set of states.
const LOOK_AHEAD: usize = 3;
const MOST_WORDS: usize = 4;

impl States<'_> {
    /// The cells that need a sweep: all, unless the first few lead to a state that the rest cannot leave.
    pub(super) fn deciding(self, masks: &mut [u16]) -> &mut [u16] {
        let width = self.count.div_ceil(WORD);
        if masks.len() <= 4 * LOOK_AHEAD || width > MOST_WORDS {
            return masks;
        }
        let mut reached: [Word; MOST_WORDS] = [0; MOST_WORDS];
        add(&mut reached, 0);
        for &mask in masks.iter().take(LOOK_AHEAD) {
            let from = reached;
            self.advance(from.span(0..width), mask, reached.span_mut(0..width));
        }
        let mut states = members(&reached);
        let (Some(state), None) = (states.next(), states.next()) else { return masks };
        let (mut staying, mut leaving) = (0, 0);
        self.edges(state, |digits, to| {
            *if to == state { &mut staying } else { &mut leaving } |= digits
        });
        let stays =
            masks.iter().skip(LOOK_AHEAD).all(|&it| it != 0 && it & (!staying | leaving) == 0);
        if stays { masks.span_mut(0..LOOK_AHEAD) } else { masks }
    }
}
