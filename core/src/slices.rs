//! Slice access that cannot panic in a release build.
//!
//! Indices are validated where they enter the crate, so none should be out of range here. If one
//! is, a debug build asserts. Otherwise a read gives the default value and a write is dropped.

use core::ops::Range;

pub(crate) trait Slice<T> {
    /// The item at `index`.
    fn at(&self, index: impl Into<usize>) -> T
    where
        T: Copy + Default;

    /// The item at `index`, which is meant to lie past the end at times.
    fn at_or_default(&self, index: impl Into<usize>) -> T
    where
        T: Copy + Default;

    /// Replaces the item at `index`.
    fn put(&mut self, index: impl Into<usize>, value: T);

    /// Changes the item at `index` in place.
    fn update(&mut self, index: impl Into<usize>, change: impl FnOnce(&mut T));

    /// Swaps two items.
    fn exchange(&mut self, a: impl Into<usize>, b: impl Into<usize>)
    where
        T: Copy;

    /// The items in `range`.
    fn span(&self, range: Range<usize>) -> &[T];

    /// The items in `range`.
    fn span_mut(&mut self, range: Range<usize>) -> &mut [T];

    /// Overwrites the start of this slice with `source`.
    fn copy_from(&mut self, source: &[T])
    where
        T: Copy;
}

/// `found`, which only a fault can have left empty.
#[inline]
#[cfg_attr(debug_assertions, track_caller)]
fn expected<T>(found: Option<T>) -> Option<T> {
    debug_assert!(found.is_some(), "out of range");
    found
}

impl<T> Slice<T> for [T] {
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn at(&self, index: impl Into<usize>) -> T
    where
        T: Copy + Default,
    {
        expected(self.get(index.into())).copied().unwrap_or_default()
    }

    #[inline]
    fn at_or_default(&self, index: impl Into<usize>) -> T
    where
        T: Copy + Default,
    {
        self.get(index.into()).copied().unwrap_or_default()
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn put(&mut self, index: impl Into<usize>, value: T) {
        self.update(index, |item| *item = value);
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn update(&mut self, index: impl Into<usize>, change: impl FnOnce(&mut T)) {
        if let Some(item) = expected(self.get_mut(index.into())) {
            change(item);
        }
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn exchange(&mut self, a: impl Into<usize>, b: impl Into<usize>)
    where
        T: Copy,
    {
        let (a, b) = (a.into(), b.into());
        if let Some((&first, &second)) = expected(self.get(a).zip(self.get(b))) {
            self.put(a, second);
            self.put(b, first);
        }
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn span(&self, range: Range<usize>) -> &[T] {
        expected(self.get(range)).unwrap_or_default()
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn span_mut(&mut self, range: Range<usize>) -> &mut [T] {
        expected(self.get_mut(range)).unwrap_or_default()
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn copy_from(&mut self, source: &[T])
    where
        T: Copy,
    {
        debug_assert!(source.len() <= self.len(), "out of range");
        for (target, &item) in self.iter_mut().zip(source) {
            *target = item;
        }
    }
}

/// For a vector whose capacity is known to be enough.
pub(crate) trait Append<T> {
    /// Adds `item` at the end. Where running out of room is meant, use `push` and its result.
    fn append(&mut self, item: T);
}

impl<T, const N: usize, L: heapless::LenType> Append<T> for heapless::Vec<T, N, L> {
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn append(&mut self, item: T) {
        expected(self.push(item).ok());
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "out of range"]
fn a_bad_index_fails_a_test() {
    [1, 2].at(2_usize);
}
