//! The tables of a count, whose lengths are known only as it goes on.

use core::marker::PhantomData;
use core::ops::{Add, Range};

use bytemuck::{Pod, Zeroable};

use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;

/// Where a run of items starts in a [`Pool`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::mines) struct Table<T>(u32, PhantomData<T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T> Table<T> {
    #[inline]
    pub const fn cast<U>(self) -> Table<U> {
        Table(self.0, PhantomData)
    }

    /// The rest of the run, from the item at `index` on.
    pub fn from(self, index: usize) -> Self {
        Self(self.bytes(index, 0).start as u32, PhantomData)
    }

    #[inline]
    fn bytes(self, index: usize, count: usize) -> Range<usize> {
        let start = self.0 as usize + index * size_of::<T>();
        start..start + count * size_of::<T>()
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Unaligned<T>(T);

/// A double-ended stack allocator: lasting tables grow from the bottom, and passing ones from the top.
pub(in crate::mines) struct Pool<'w> {
    pub bytes: &'w mut [u8],
    pub free: &'w mut Range<usize>,
}

impl<'w> Pool<'w> {
    /// Frees the passing tables.
    #[inline]
    pub fn clear_top(&mut self) {
        self.free.end = self.bytes.len().min(i32::MAX as usize);
    }

    /// Gives away, for the rest of this step, all that lies above the lasting tables.
    pub fn split_off_spare(&mut self) -> Arena<'w> {
        let spare = self.bytes.split_off_mut(self.free.start.next_multiple_of(size_of::<u64>())..);
        Arena::new(bytemuck::try_cast_slice_mut(spare.unwrap_or_default()).unwrap_or_default())
    }

    #[inline]
    fn room<T>(&self, count: usize) -> Result<usize, OutOfWorkspace> {
        let fits = |&bytes: &usize| bytes <= self.free.end - self.free.start;
        count.checked_mul(size_of::<T>()).filter(fits).ok_or(OutOfWorkspace)
    }

    /// A lasting table with any contents. Tables allocated in a row are contiguous.
    #[inline]
    pub fn allocate<T>(&mut self, count: usize) -> Result<Table<T>, OutOfWorkspace> {
        let table = Table(self.free.start as u32, PhantomData);
        self.free.start += self.room::<T>(count)?;
        Ok(table)
    }

    /// A passing table with any contents.
    #[inline]
    pub fn borrow<T>(&mut self, count: usize) -> Result<Table<T>, OutOfWorkspace> {
        self.free.end -= self.room::<T>(count)?;
        Ok(Table(self.free.end as u32, PhantomData))
    }

    /// A lasting table of one item.
    #[inline]
    pub fn push<T: Pod>(&mut self, item: T) -> Result<Table<T>, OutOfWorkspace> {
        self.allocate(1).inspect(|&table| self.set(table, 0, item))
    }

    /// Zeroes the first `count` items.
    #[inline]
    pub fn zero<T>(&mut self, table: Table<T>, count: usize) {
        self.bytes.span_mut(table.bytes(0, count)).fill(0);
    }

    #[inline]
    pub fn get<T: Pod>(&self, table: Table<T>, index: usize) -> T {
        bytemuck::try_pod_read_unaligned(self.bytes.span(table.bytes(index, 1)))
            .unwrap_or(T::zeroed())
    }

    #[inline]
    fn update<T: Pod>(&mut self, table: Table<T>, index: usize, change: impl FnOnce(T) -> T) {
        let bytes = self.bytes.span_mut(table.bytes(index, 1));
        if let Ok(place) = bytemuck::try_from_bytes_mut::<Unaligned<T>>(bytes) {
            place.0 = change(place.0);
        }
    }

    #[inline]
    pub fn set<T: Pod>(&mut self, table: Table<T>, index: usize, item: T) {
        self.update(table, index, |_| item);
    }

    #[inline]
    pub fn add<T: Pod + Add<Output = T>>(&mut self, table: Table<T>, index: usize, more: T) {
        self.update(table, index, |sum| sum + more);
    }
}
