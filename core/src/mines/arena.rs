//! Tables of records, carved from a workspace's words.

use core::marker::PhantomData;

use crate::slices::Slice;

/// The workspace is used up.
pub(super) struct Full;

/// A value that is stored as words.
pub(super) trait Record: Copy {
    const WORDS: usize;
    fn read(words: &[u32]) -> Self;
    fn write(self, words: &mut [u32]);
}

/// Makes a struct of records a record.
macro_rules! record {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default)]
        $vis struct $name { $($(#[$field_meta])* $field_vis $field: $type,)* }

        impl Record for $name {
            const WORDS: usize = 0 $(+ <$type>::WORDS)*;

            #[inline]
            fn read(mut words: &[u32]) -> Self {
                Self { $($field: <$type>::read(words.split_off(..<$type>::WORDS).unwrap_or(&[])),)* }
            }

            #[inline]
            fn write(self, mut words: &mut [u32]) {
                $(self.$field.write(words.split_off_mut(..<$type>::WORDS).unwrap_or(&mut []));)*
            }
        }
    };
}
pub(super) use record;

/// Implements [`Record`] for a type that converts to and from an array of words.
macro_rules! stored_as {
    ($type:ty, $words:literal, $read:expr, $write:expr) => {
        impl Record for $type {
            const WORDS: usize = $words;

            #[inline]
            fn read(words: &[u32]) -> Self {
                words.first_chunk::<$words>().copied().map($read).unwrap_or_default()
            }

            #[inline]
            fn write(self, words: &mut [u32]) {
                if let Some(words) = words.first_chunk_mut::<$words>() {
                    *words = $write(self);
                }
            }
        }
    };
}

stored_as!(u32, 1, |[word]| word, |word| [word]);
stored_as!(i32, 1, |[word]| word as i32, |number| [number as u32]);
stored_as!([u32; 4], 4, |words| words, |words| words);
stored_as!([u8; 4], 1, |[word]| word.to_le_bytes(), |bytes| [u32::from_le_bytes(bytes)]);
stored_as!([u16; 2], 1, |[word]| [word as u16, (word >> 16) as u16], |[low, high]: Self| {
    [u32::from(low) | u32::from(high) << 16]
});
stored_as!(u64, 2, join, halves);
stored_as!(f64, 2, |words| f64::from_bits(join(words)), |number: f64| halves(number.to_bits()));

#[inline]
fn join([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

#[inline]
fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

/// Where a run of records starts in an [`Arena`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Table<T>(u32, PhantomData<T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T: Copy> Record for Table<T> {
    const WORDS: usize = 1;

    #[inline]
    fn read(words: &[u32]) -> Self {
        Self(u32::read(words), PhantomData)
    }

    #[inline]
    fn write(self, words: &mut [u32]) {
        self.0.write(words);
    }
}

/// Hands out lasting tables from the bottom of a workspace, and passing ones from its top.
pub(super) struct Arena<'w> {
    words: &'w mut [u32],
    bottom: usize,
    top: usize,
}

impl<'w> Arena<'w> {
    pub fn new(words: &'w mut [u32]) -> Self {
        let mut arena = Self { words, bottom: 0, top: 0 };
        arena.clear();
        arena
    }

    /// Frees every table.
    pub fn clear(&mut self) {
        self.bottom = 0;
        self.clear_top();
    }

    /// Frees the passing tables.
    #[inline]
    pub fn clear_top(&mut self) {
        self.top = self.words.len().min(i32::MAX as usize);
    }

    /// The words that no table uses.
    pub fn spare(&mut self) -> &mut [u32] {
        self.words.span_mut(self.bottom..self.top)
    }

    #[inline]
    fn room<T: Record>(&self, count: usize) -> Result<usize, Full> {
        count.checked_mul(T::WORDS).filter(|&words| words <= self.top - self.bottom).ok_or(Full)
    }

    /// A lasting table with any contents. Tables allocated in a row are contiguous.
    #[inline]
    pub fn allocate<T: Record>(&mut self, count: usize) -> Result<Table<T>, Full> {
        let table = Table(self.bottom as u32, PhantomData);
        self.bottom += self.room::<T>(count)?;
        Ok(table)
    }

    /// A passing table with any contents.
    #[inline]
    pub fn borrow<T: Record>(&mut self, count: usize) -> Result<Table<T>, Full> {
        self.top -= self.room::<T>(count)?;
        Ok(Table(self.top as u32, PhantomData))
    }

    /// A lasting table of one record.
    #[inline]
    pub fn push<T: Record>(&mut self, record: T) -> Result<Table<T>, Full> {
        let table = self.allocate(1)?;
        self.set(table, 0, record);
        Ok(table)
    }

    /// Frees every passing table but the first `count` records of `table`, which move.
    pub fn keep_only<T: Record>(
        &mut self,
        table: Table<T>,
        count: usize,
    ) -> Result<Table<T>, Full> {
        self.clear_top();
        let kept = self.borrow(count)?;
        for index in (0..count).rev() {
            self.set(kept, index, self.get(table, index));
        }
        Ok(kept)
    }

    /// Zeroes the first `count` records.
    #[inline]
    pub fn zero<T: Record>(&mut self, table: Table<T>, count: usize) {
        let start = table.0 as usize;
        self.words.span_mut(start..start + count * T::WORDS).fill(0);
    }

    #[inline]
    pub fn get<T: Record>(&self, table: Table<T>, index: usize) -> T {
        let start = table.0 as usize + index * T::WORDS;
        T::read(self.words.span(start..start + T::WORDS))
    }

    #[inline]
    pub fn set<T: Record>(&mut self, table: Table<T>, index: usize, record: T) {
        let start = table.0 as usize + index * T::WORDS;
        record.write(self.words.span_mut(start..start + T::WORDS));
    }
}
