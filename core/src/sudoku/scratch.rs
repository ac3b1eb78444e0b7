//! Scratch space on the stack, in a few sizes, so that a small constraint takes a small frame.

use crate::slices::Slice;

/// The most items that [`with_scratch`] lends.
pub(super) const MOST_SCRATCH: usize = 8192;

/// Lends `work` so many items, all of the default value.
#[inline]
pub(super) fn with_scratch<T: Copy + Default, R: Default>(
    length: usize,
    mut work: impl FnMut(&mut [T]) -> R,
) -> R {
    let mut outcome = R::default();
    lend(length, &mut |items| outcome = work(items));
    outcome
}

#[inline]
fn lend<T: Copy + Default>(length: usize, work: &mut dyn FnMut(&mut [T])) {
    #[inline(never)]
    fn lend_from<const N: usize, T: Copy + Default>(length: usize, work: &mut dyn FnMut(&mut [T])) {
        work([T::default(); N].span_mut(0..length));
    }
    match length {
        ..=32 => lend_from::<32, T>(length, work),
        33..=192 => lend_from::<192, T>(length, work),
        193..=1024 => lend_from::<1024, T>(length, work),
        _ => lend_from::<MOST_SCRATCH, T>(length, work),
    }
}

/// Lends `work` a copy of `items`.
#[inline]
pub(super) fn with_copy<T: Copy + Default, R: Default>(
    items: impl ExactSizeIterator<Item = T> + Clone,
    mut work: impl FnMut(&mut [T]) -> R,
) -> R {
    with_scratch(items.len(), |copy| {
        copy.iter_mut().zip(items.clone()).for_each(|(slot, item)| *slot = item);
        work(copy)
    })
}
