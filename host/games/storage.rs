//! The memory that an exported variant takes on a chip.

use anyhow::{Context, Result};
use gridlet_core::handheld::{Handheld, Round};
use gridlet_core::{Arena, Capacity, Portable, parts};

/// What holds a variant and each of its puzzles.
pub struct Storage {
    /// That of the least type of game.
    pub capacity: Capacity,
    /// The [`parts`] of the game's code.
    pub parts: u32,
    /// The bytes of workspace.
    pub workspace: usize,
    /// The bytes of such a game with its undo, and of the workspace.
    pub ram: usize,
    /// Whether the C library needs its large engine, and the words of memory for that; none if the
    /// variant is too large for either.
    pub in_c: Option<(bool, usize)>,
}

impl Storage {
    /// For the rules of `tables` and the saves of `puzzles`, which `G` must hold.
    pub fn of<G: Portable<'static>>(tables: &'static [u8], puzzles: &[Vec<u8>]) -> Result<Self> {
        let rules =
            G::read_rules::<{ parts::ALL }>(tables).context("the rules cannot be read back")?;
        let mut game = G::under(rules).map_err(|error| anyhow::anyhow!("{error}"))?;
        let (mut capacity, mut workspace) = Round::<G>::needs(&game);
        for puzzle in puzzles {
            game.restore(puzzle).context("a puzzle cannot be read back")?;
            let (Capacity { cells, clues }, bytes) = Round::<G>::needs(&game);
            capacity =
                Capacity { cells: cells.max(capacity.cells), clues: clues.max(capacity.clues) };
            workspace = workspace.max(bytes);
        }
        let words = |capacity| round_size::<G>(capacity).div_ceil(8) + Arena::words(workspace);
        let stock = [false, true].into_iter().zip(G::STOCK).find(|it| it.1.holds(capacity));
        let handle = size_of::<Handheld<'_>>().div_ceil(8);
        let in_c = stock.map(|(is_large, stock)| (is_large, handle + words(stock)));
        let parts = game.parts() | if puzzles.is_empty() { parts::GENERATOR } else { 0 };
        Ok(Self { capacity, parts, workspace, ram: 8 * words(capacity), in_c })
    }
}

/// At least the size of a round with `capacity`, on this machine and on any with shorter pointers.
///
/// Only the compiler knows sizes, and only of types that are written out. A round is made of sums and
/// maxima of arrays, so its size lies on or under the line between those of two such types.
fn round_size<G: Portable<'static>>(capacity: Capacity) -> usize {
    const PADDING: usize = 16;
    const fn sample<G: Portable<'static>, const CELLS: usize, const CLUES: usize>() -> (usize, usize)
    {
        (CELLS, size_of::<Round<'static, G::Holding<CELLS, CLUES>>>())
    }
    let samples = [
        sample::<G, 0, 0>(),
        sample::<G, 64, 0>(),
        sample::<G, 256, 0>(),
        sample::<G, 1024, 0>(),
        sample::<G, 65536, 0>(),
    ];
    let above = samples.partition_point(|it| it.0 < capacity.cells).clamp(1, samples.len() - 1);
    let ((from, least), (to, most)) = (samples[above - 1], samples[above]);
    let cells =
        ((capacity.cells - from) as u64 * (most - least) as u64).div_ceil((to - from) as u64);
    let per_clue_byte = (sample::<G, 256, 4096>().1 - sample::<G, 256, 0>().1).div_ceil(4096);
    least + cells as usize + per_clue_byte * capacity.clues.unwrap_or(0) + PADDING
}
