//! The transposition table: what earlier searches found, by the hash of a position.

use super::plane::Spot;
use super::score::{INFINITE, Score};
use super::selectivity::Depth;

/// Two entries of three words: 32 bits of the key; 12 more, the depth and the age; the score, the
/// move and the bounds. The first keeps the deeper result and the second takes the rest.
pub(super) type Bucket = [[u32; 3]; 2];

/// The greatest depth that an entry tells from others.
pub(super) const DEEPEST: Depth = 0xFFF;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: Score,
    /// Whether the true score is at least `score`.
    pub is_lower: bool,
    /// Whether it is at most `score`.
    pub is_upper: bool,
    pub depth: Depth,
    pub best: Option<Spot>,
}

pub(super) struct TranspositionTable<'a> {
    pub buckets: &'a mut [Bucket],
    /// Tells this search's entries from older ones, which give way.
    pub age: &'a mut u8,
}

impl TranspositionTable<'_> {
    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let bucket = self.buckets.get(self.index(key))?;
        bucket.iter().find(|words| holds(words, key)).map(decode)
    }

    #[inline]
    pub fn store(&mut self, key: u64, mut entry: Entry) {
        let (index, age) = (self.index(key), *self.age);
        let Some([deep, other]) = self.buckets.get_mut(index) else { return };
        let gives_way = deep[1] as u8 != age || decode(deep).depth <= entry.depth;
        let slot = if holds(deep, key) || gives_way { deep } else { other };
        if holds(slot, key) {
            entry.best = entry.best.or(decode(slot).best);
        }
        let depth = entry.depth.clamp(0, DEEPEST) as u32;
        let best = entry.best.map_or(0, |best| best as u32 + 1);
        let bounds = u32::from(entry.is_lower) << 1 | u32::from(entry.is_upper);
        *slot = [
            key as u32,
            ((key >> 32) as u32) << 20 | depth << 8 | u32::from(age),
            u32::from(entry.score as u16) << 16 | best << 2 | bounds,
        ];
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * u64::from(self.buckets.len() as u32)) >> 32) as usize
    }
}

fn holds(words: &[u32; 3], key: u64) -> bool {
    words[0] == key as u32 && words[1] >> 20 == (key >> 32) as u32 & 0xFFF
}

fn decode(words: &[u32; 3]) -> Entry {
    Entry {
        score: ((words[2] >> 16) as Score).clamp(-INFINITE, INFINITE),
        is_lower: words[2] & 2 != 0,
        is_upper: words[2] & 1 != 0,
        depth: (words[1] >> 8 & 0xFFF) as Depth,
        best: (usize::from(words[2] as u16) >> 2).checked_sub(1),
    }
}
