//! The room that a variant needs, so that nobody has to guess at a type.

use crate::Playable;

/// The const parameters of a game's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Capacity {
    /// The cells of the board.
    pub cells: usize,
    /// The bytes of clues, in a game whose type counts them.
    pub clues: Option<usize>,
}

impl Capacity {
    /// That of a type which counts only `cells`.
    pub const fn of(cells: usize) -> Self {
        Self { cells, clues: None }
    }

    /// With room for `bytes` of clues too.
    #[must_use]
    pub const fn with_clues(self, bytes: usize) -> Self {
        Self { clues: Some(bytes), ..self }
    }

    /// Whether it is as large as `other` in each respect.
    pub fn holds(self, other: Self) -> bool {
        self.cells >= other.cells && self.clues >= other.clues
    }
}

/// A game that plays an [`Export`](crate::Export) which lives for `'a`.
pub trait Portable<'a>: Playable {
    /// The same game with another capacity.
    type Holding<const CELLS: usize, const CLUES: usize>: Portable<'a>;

    /// That of this type.
    const CAPACITY: Capacity;
    /// Those that the C library is built for: one for the usual boards, and one for every shipped variant.
    const STOCK: [Capacity; 2];

    /// The rules that `tables` hold, unless they are damaged, from a later release, or need more
    /// [parts](crate::parts) than `PARTS`. No other part is linked.
    fn read_rules<const PARTS: u32>(tables: &'a [u8]) -> Option<Self::Rules>;

    /// The game's own [parts](crate::parts) that these rules need.
    fn parts(&self) -> u32 {
        0
    }

    /// The least capacity for this puzzle, and for those that the default options make.
    fn needs(&self) -> Capacity;
}
