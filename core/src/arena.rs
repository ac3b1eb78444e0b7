//! The memory that long work runs in.

use bytemuck::Pod;

/// Every part of an arena starts at a multiple of this, so that any type can lie there.
const ALIGNMENT: usize = align_of::<Workspace<0>>();

/// `BYTES` of memory for an [`Arena`]. Each game names some that suit its usual boards.
#[repr(C, align(8))]
pub struct Workspace<const BYTES: usize> {
    bytes: [u8; BYTES],
    stamp: u32,
}

impl<const BYTES: usize> Workspace<BYTES> {
    /// All zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { bytes: [0; BYTES], stamp: 0 }
    }
}

impl<const BYTES: usize> Default for Workspace<BYTES> {
    fn default() -> Self {
        Self::new()
    }
}

/// Memory that is lent to one step of a [`Job`](crate::Job), which shares it out among its tables.
///
/// It may hold anything when a job begins, and must be as the job left it at each later step.
pub struct Arena<'w> {
    bytes: &'w mut [u8],
    stamp: Option<&'w mut u32>,
}

/// An arena had too little left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfWorkspace;

impl<'w> Arena<'w> {
    /// An arena in `words`, which start as zeros. One of them is its own.
    pub fn new(words: &'w mut [u64]) -> Self {
        let (own, rest) = words.split_at_mut_checked(1).unwrap_or_default();
        let stamp = bytemuck::try_cast_slice_mut(own).unwrap_or_default().first_mut();
        Self { bytes: bytemuck::try_cast_slice_mut(rest).unwrap_or_default(), stamp }
    }

    /// The words that [`new`](Self::new) needs for an arena of `bytes`.
    pub const fn words(bytes: usize) -> usize {
        1 + bytes.div_ceil(size_of::<u64>())
    }

    /// The same memory, lent on for a while.
    #[inline]
    pub fn lend(&mut self) -> Arena<'_> {
        Arena { bytes: self.bytes, stamp: self.stamp.as_deref_mut() }
    }

    /// The bytes that have not been handed out.
    #[inline]
    pub const fn left(&self) -> usize {
        self.bytes.len()
    }

    /// For a job that leaves tables for the next of its kind: a number to know them by. It must be
    /// asked for before any memory is, since a job that does not ask sets it to 0.
    #[inline]
    pub(crate) fn stamp(&mut self) -> Result<&'w mut u32, OutOfWorkspace> {
        self.stamp.take().ok_or(OutOfWorkspace)
    }

    /// The bytes that [`take`](Self::take) uses for `count` items.
    pub(crate) const fn bytes_for<T>(count: usize) -> usize {
        (count * size_of::<T>()).next_multiple_of(ALIGNMENT)
    }

    /// Hands out `count` items. The same calls in the same order find the same items again.
    #[inline]
    pub(crate) fn take<T: Pod>(&mut self, count: usize) -> Result<&'w mut [T], OutOfWorkspace> {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let bytes = self.take_bytes(count.saturating_mul(size_of::<T>())).ok_or(OutOfWorkspace)?;
        bytemuck::try_cast_slice_mut(bytes).map_err(|_| OutOfWorkspace)
    }

    /// Hands out one item, such as an array whose length the compiler then knows.
    #[inline]
    pub(crate) fn take_one<T: Pod>(&mut self) -> Result<&'w mut T, OutOfWorkspace> {
        self.take(1)?.first_mut().ok_or(OutOfWorkspace)
    }

    /// Hands out as many items as still fit.
    #[inline]
    pub(crate) fn rest<T: Pod>(mut self) -> &'w mut [T] {
        let whole = self.left() / ALIGNMENT * ALIGNMENT;
        self.take(whole / size_of::<T>()).unwrap_or_default()
    }

    fn take_bytes(&mut self, length: usize) -> Option<&'w mut [u8]> {
        if let Some(stamp) = self.stamp.take() {
            *stamp = 0;
        }
        self.bytes.split_off_mut(..length.checked_next_multiple_of(ALIGNMENT)?)?.get_mut(..length)
    }
}

impl<'w, const BYTES: usize> From<&'w mut Workspace<BYTES>> for Arena<'w> {
    fn from(workspace: &'w mut Workspace<BYTES>) -> Self {
        Self { bytes: &mut workspace.bytes, stamp: Some(&mut workspace.stamp) }
    }
}

#[test]
fn parts_are_aligned_apart_and_found_again() {
    let mut workspace = Workspace::<40>::new();
    for step in 1..=2 {
        let mut arena = Arena::from(&mut workspace);
        let (bytes, wide) = (arena.take::<u8>(3).unwrap(), arena.take_one::<[u64; 2]>().unwrap());
        assert_eq!(arena.take::<u32>(5).err(), Some(OutOfWorkspace));
        let rest = arena.rest::<u32>();
        (bytes[2], wide[0], rest[3]) = (bytes[2] + 1, wide[0] + 2, rest[3] + 3);
        assert_eq!(
            (bytes[2], wide[0], rest[3], rest.len()),
            (step, 2 * u64::from(step), 3 * u32::from(step), 4)
        );
    }
}

#[test]
fn a_stamp_lasts_until_another_job_takes_memory() {
    let mut words = [0; Arena::words(8)];
    let mut arena = Arena::new(&mut words);
    let mut stamped = arena.lend();
    *stamped.stamp().unwrap() = 7;
    stamped.take::<u8>(8).unwrap();
    assert_eq!(arena.lend().stamp().copied(), Ok(7));
    arena.lend().take::<u8>(1).unwrap();
    assert_eq!(arena.stamp().copied(), Ok(0));
}
