//! The memory of long work.

use super::solve::{Engine, PerCell};

/// A workspace for grids up to 9x9 whose rules only make cells differ or limit their digits: classic,
/// jigsaw, diagonal, anti-knight and the like. It links none of the code for other constraints.
pub type ClassicWorkspace = Workspace<9, { blocks(81) }, 0>;

/// A workspace for grids up to 9x9, with the clues of any shipped variant.
pub type SmallWorkspace = Workspace<9, { blocks(81) }, 1400>;

/// A workspace for any grid, with as much room for constraints as can be used.
pub type LargeWorkspace = Workspace<16, { blocks(256) }, 65536>;

const fn blocks(cells: usize) -> usize {
    cells.div_ceil(usize::BITS as usize)
}

/// The memory in which a task solves, generates, hints or rates.
///
/// It takes grids of up to `SIDE` rows that have a bit for each cell in `BLOCKS` of `usize`, and has
/// `ROOM` 16-bit words for their constraints. Every workspace that is large enough makes the same
/// puzzle from a seed.
pub struct Workspace<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> {
    memory: Memory<SIDE, BLOCKS, ROOM>,
    /// The cells in a generator's random order.
    pub(super) order: PerCell<u8, SIDE>,
    #[cfg(not(target_os = "none"))]
    pub(super) classic: super::classic::Search,
}

/// The words for each cell that deductions need on grids up to 9x9.
const WORDS_PER_CELL: usize = 45;

/// Search and deduction take turns, so they share their bytes.
#[repr(u8)]
#[expect(clippy::large_enum_variant, reason = "there is no heap, and their sizes are alike")]
enum Memory<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> {
    Search(Engine<SIDE, BLOCKS, ROOM>),
    /// A vector starts empty and grows a little at a time, so the change to it needs no stack.
    Words(heapless::Vec<[[u16; SIDE]; SIDE], WORDS_PER_CELL>),
}

impl<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Workspace<SIDE, BLOCKS, ROOM> {
    /// An empty workspace. On bare metal it is all zeros, so as a `static` it takes no flash.
    pub const fn new() -> Self {
        Self {
            memory: Memory::Search(Engine::new()),
            order: PerCell::new(0),
            #[cfg(not(target_os = "none"))]
            classic: super::classic::Search::idle(),
        }
    }

    /// The solver's memory. It is as the solver left it unless [`words`](Self::words) came between.
    #[inline(never)]
    pub(super) fn engine(&mut self) -> &mut Engine<SIDE, BLOCKS, ROOM> {
        loop {
            match self.memory {
                Memory::Search(ref mut engine) => return engine,
                Memory::Words(_) => self.memory = const { Memory::Search(Engine::new()) },
            }
        }
    }

    /// Plain memory. It is as it was left unless the solver ran in between.
    #[inline(never)]
    pub(super) fn words(&mut self) -> &mut [u16] {
        if ROOM > WORDS_PER_CELL * SIDE * SIDE {
            return self.engine().room();
        }
        loop {
            match self.memory {
                Memory::Words(ref mut words) => {
                    while !words.is_full() {
                        _ = words.push([[0; SIDE]; SIDE]);
                    }
                    return words.as_flattened_mut().as_flattened_mut();
                }
                Memory::Search(_) => self.memory = Memory::Words(heapless::Vec::new()),
            }
        }
    }

    /// The digits of the solution that a search last found.
    pub(super) fn solution(&self) -> &[u8] {
        match &self.memory {
            Memory::Search(engine) => &engine.solution,
            Memory::Words(_) => &[],
        }
    }
}

impl<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Default
    for Workspace<SIDE, BLOCKS, ROOM>
{
    fn default() -> Self {
        Self::new()
    }
}
