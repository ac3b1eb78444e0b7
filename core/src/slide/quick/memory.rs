//! How the quick solver lies in an arena, where it lasts from one hint to the next.

use bytemuck::{Pod, Zeroable};

use super::ears::Ears;
use super::regions::Regions;
use super::theta::{Lap, MAX_SETUP, Rounds, Theta};
use super::turner::{MAX_DETOUR, Turn, Turner};
use super::walker::{Blank, Filling};
use super::{QuickSolver, TileGraph, Trials};
use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::slide::Rules;
use crate::slide::cell_set::CellSet;
use crate::slide::graph::{Flood, Links, Step};
use crate::slide::stack::Stack;

/// The bytes of workspace for shuffles and quick hints on a board of `area` cells: under 1 KB for
/// 4x4, and 7 KB for 16x16. With neighbours of its own a board needs more, which
/// [`Playable::memory`](crate::Playable::memory) tells.
pub const fn quick_memory(area: usize) -> usize {
    Arena::bytes_for::<Header>(1) + 25 * Arena::bytes_for::<u8>(area)
}

/// The bytes that the ways of `rules` take beyond the usual four.
pub(crate) fn further_memory(rules: &Rules<'_>) -> usize {
    Arena::bytes_for::<u8>(rules.size().area() * rules.ways().saturating_sub(4))
}

/// All that does not grow with the board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    taken: CellSet,
    trials: [Trials; 2],
    lengths: [u32; 8],
    turns: [Turn; 2 * MAX_DETOUR + 8],
    rounds: [Rounds; 2 * MAX_SETUP + 4],
    moved: [[u8; 2]; 4],
    offered: Step,
    filling: Filling,
    blank: u8,
    padding: [u8; 2],
}

/// An item for each cell. The room for all of them has been checked.
#[inline(never)]
fn table<'w, T: Pod>(arena: &mut Arena<'w>, area: usize) -> &'w mut [T] {
    let table = arena.take(area);
    debug_assert!(table.is_ok(), "`quick_memory` is too small");
    table.unwrap_or_default()
}

impl<'w> QuickSolver<'w> {
    pub(crate) fn carve<'a: 'w>(
        rules: Rules<'w>,
        arena: &mut Arena<'a>,
    ) -> Result<Self, OutOfWorkspace> {
        let area = rules.size().area();
        if arena.left() < quick_memory(area) + further_memory(&rules) {
            return Err(OutOfWorkspace);
        }
        let Header {
            taken, trials, lengths, turns, rounds, moved, offered, filling, blank, ..
        } = arena.take_one()?;
        let [trials, other_trials] = trials;
        let [n_ears, n_order, n_route, n_inner, n_outer, n_moved, n_rounds, n_turns] = lengths;
        let links = Links::new(rules, table(arena, Links::length(&rules)));
        let list = Stack::new(n_ears, table(arena, area));
        let (labels, freedom) = (table(arena, area), table(arena, area));
        let mut bytes = || table::<u8>(arena, area);
        let flood = Flood::new([bytes(), bytes(), bytes()]);
        let regions = Regions { of: bytes(), freedom, successor: bytes() };
        let ears =
            Ears { list, order: Stack::new(n_order, bytes()), rank: bytes(), color: bytes() };
        let blank = Blank { cell: blank, route: Stack::new(n_route, bytes()) };
        let inner = Lap { cells: Stack::new(n_inner, bytes()), image: bytes() };
        let outer = Lap { cells: Stack::new(n_outer, bytes()), image: bytes() };
        let (moved, agenda) = (Stack::new(n_moved, moved), Stack::new(n_rounds, rounds));
        let theta = Theta { inner, outer, moved, agenda, trials };
        let board = TileGraph { links, flood, regions, targets: bytes(), spent: 0 };
        let turner = Turner { agenda: Stack::new(n_turns, turns), trials: other_trials };
        Ok(Self { board, labels, taken, offered, ears, blank, filling, theta, turner })
    }
}
