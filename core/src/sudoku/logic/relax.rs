//! Why a demand cannot hold, for a search that learns.

use crate::slices::Slice;

/// Candidates under which a demand cannot hold, and which are to be widened while that stays so.
pub(in crate::sudoku) struct Relaxation<'a> {
    pub masks: &'a mut [u16],
    /// How far each may be widened.
    pub widest: &'a [u16],
    /// How late the cell at a place lost the last of some digits. Late losses are best given back.
    pub recency: &'a dyn Fn(usize, u16) -> u16,
    pub scratch: &'a mut [u32],
}

impl Relaxation<'_> {
    /// If a cell has no candidate, that is reason enough.
    pub fn is_empty_somewhere(&mut self) -> bool {
        let Some(place) = self.masks.iter().position(|&mask| mask == 0) else { return false };
        self.masks.copy_from(self.widest);
        self.masks.put(place, 0);
        true
    }

    /// Hands `widen` the masks, and the place and the widest mask of each that can be widened, the last to
    /// have been narrowed first.
    pub fn in_order(&mut self, mut widen: impl FnMut(&mut [u16], usize, u16)) {
        self.in_order_with_spare(|masks, place, widest, _| widen(masks, place, widest));
    }

    /// The same, with as many spare words as there are masks.
    fn in_order_with_spare(&mut self, mut widen: impl FnMut(&mut [u16], usize, u16, &mut [u16])) {
        let Some((keys, spare)) = self.scratch.split_at_mut_checked(self.masks.len()) else {
            return;
        };
        let mut count = 0;
        for (place, (mask, widest)) in self.masks.iter().zip(self.widest).enumerate() {
            if mask != widest {
                keys.put(
                    count,
                    u32::from((self.recency)(place, widest & !mask)) << 16 | place as u32,
                );
                count += 1;
            }
        }
        let keys = keys.span_mut(0..count);
        insertion_sort(keys);
        let spare: &mut [u16] = bytemuck::try_cast_slice_mut(spare).unwrap_or_default();
        let spare = spare.span_mut(0..self.masks.len());
        for place in keys.iter().rev().map(|&key| usize::from(key as u16)) {
            widen(self.masks, place, self.widest.at(place), spare);
        }
    }

    /// Widens each cell in turn by the digits that `narrow` would take from it again, which serves any logic.
    pub fn by_narrowing(&mut self, mut narrow: impl FnMut(&mut [u16]) -> Option<u16>) {
        self.in_order_with_spare(|masks, place, widest, trial| {
            trial.copy_from(masks);
            trial.put(place, widest);
            let supported = narrow(trial).map_or(0, |_| trial.at(place));
            masks.update(place, |mask| *mask |= widest & !supported);
        });
    }
}

/// The standard sort would link a panic.
fn insertion_sort(keys: &mut [u32]) {
    for mut at in 1..keys.len() {
        while at > 0 && keys.at(at - 1) > keys.at(at) {
            keys.exchange(at - 1, at);
            at -= 1;
        }
    }
}
