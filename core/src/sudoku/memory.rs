//! How much memory long work takes. Search and deduction take turns, so they share their bytes.

use super::solve::Size;
use super::{MAX_CELLS, MAX_DIGITS, Rules, View, generate, hint, parts, solve};
use crate::{Arena, Workspace};

/// The bytes for new puzzles without [`Options`](super::Options), and hints of the least
/// [`Effort`](crate::Effort), on a grid of up to 9x9 under [plain](Rules::from_plain_tables) rules.
pub const LEAST_MEMORY: usize = memory_for(9, 81, (Size::NONE, 0), false);
/// The bytes beyond which no grid or rule has a use for more.
pub const MOST_MEMORY: usize = memory_for(MAX_DIGITS, MAX_CELLS, (Size::MOST, parts::ALL), true);

/// A workspace for grids up to 9x9 whose rules only make cells differ or limit their digits: classic,
/// jigsaw, diagonal, anti-knight and the like.
pub type ClassicWorkspace = Workspace<{ memory(9, 0) }>;

/// A workspace for grids up to 9x9, with the clues of any shipped variant.
pub type SmallWorkspace = Workspace<{ memory_for(9, 81, (Size::SMALL, parts::ALL), true) }>;

/// A workspace for grids up to 16x16, with as much room for constraints as can be used.
pub type LargeWorkspace = Workspace<{ memory(MAX_DIGITS, u16::MAX as usize) }>;

/// The bytes for all work on a square of `side`, with `words` 16-bit words for the solver's form of
/// the constraints that are not plain. Every workspace that is large enough makes the same puzzle.
pub const fn memory(side: u8, words: usize) -> usize {
    memory_for(
        side,
        side as usize * side as usize,
        (Size::of_words(words), if words == 0 && side <= 9 { 0 } else { parts::ALL }),
        true,
    )
}

/// Unless it `is_full`, it is for the basic deductions only.
const fn memory_for(digits: u8, cells: usize, (size, parts): (Size, u32), is_full: bool) -> usize {
    let search = solve::memory(digits as usize, cells, size, parts);
    let deduction = hint::memory(digits as usize, cells, is_full);
    let solution = Arena::bytes_for::<u8>(cells);
    generate::memory(cells, is_full)
        + solution
        + if search > deduction { search } else { deduction }
}

impl Rules<'_> {
    /// The bytes that serve every puzzle under these rules. Unless they are plain, far fewer may do.
    pub fn memory(&self) -> usize {
        memory_for(self.digits, self.cells(), (Size::MOST, self.parts), true)
    }
}

impl View<'_> {
    /// The bytes for hints of the least effort, and for new puzzles without [`Options`](super::Options).
    pub(super) fn least_memory(&self) -> usize {
        let rules = self.rules;
        let size = rules.linked.and_then(|it| it.size).map_or(Size::NONE, |size| size(self));
        memory_for(rules.digits, rules.cells(), (size, rules.parts), false)
    }
}
