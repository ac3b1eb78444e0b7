//! Scratch space on the stack, in a few sizes, so that a small constraint takes a small frame.

use crate::slices::Slice;

/// The most items that [`with_scratch`] lends.
pub(super) const MOST_SCRATCH: usize = 8192;

/// Lends `work` so many items, all of the default value.
#[inline]
pub(super) fn with_scratch<T: Copy + Default, R>(
    length: usize,
    mut work: impl FnMut(&mut [T]) -> R,
) -> R {
    #[inline(never)]
    fn lend<const N: usize, T: Copy + Default, R>(
        length: usize,
        work: &mut dyn FnMut(&mut [T]) -> R,
    ) -> R {
        work([T::default(); N].span_mut(0..length))
    }
    match length {
        ..=32 => lend::<32, T, R>(length, &mut work),
        33..=192 => lend::<192, T, R>(length, &mut work),
        193..=1024 => lend::<1024, T, R>(length, &mut work),
        _ => lend::<MOST_SCRATCH, T, R>(length, &mut work),
    }
}

/// Lends `work` a copy of `items`.
#[inline]
pub(super) fn with_copy<T: Copy + Default, R>(
    items: impl ExactSizeIterator<Item = T> + Clone,
    mut work: impl FnMut(&mut [T]) -> R,
) -> R {
    with_scratch(items.len(), |copy| {
        copy.iter_mut().zip(items.clone()).for_each(|(slot, item)| *slot = item);
        work(copy)
    })
}
