//! The tables of a search, as they lie at the front of the arena.

use super::deepen::{Frame, MAX_DEPTH};
use super::estimate::Estimator;
use super::sweep::{SCORES, blocks};
use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;
use crate::slide::quick::QuickSolver;
use crate::slide::{Motion, Rules, quick_memory};

/// The bytes of workspace to search a board of `area` cells in. More makes solutions shorter.
///
/// Blocks need a further `area + 16` for each position that can be reached, or 1 MB for Klotski.
pub const fn search_memory(area: usize) -> usize {
    let tables =
        38 * area.next_multiple_of(8) + size_of::<[Frame; MAX_DEPTH + 2]>() + 4 * SCORES + 16;
    // For a solution at two bytes a step, the distances between cells, and a beam.
    quick_memory(area) + tables + 384 * area
}

pub(crate) struct SearchTables<'w> {
    pub(crate) rules: Rules<'w>,
    /// The start.
    pub(crate) labels: &'w mut [u16],
    pub(in crate::slide) quick: QuickSolver<'w>,
    pub(super) estimator: Estimator<'w>,
    pub(super) frames: &'w mut [Frame; MAX_DEPTH + 2],
    /// The two ends of the solution, in the codes of a sweep.
    pub(crate) start: &'w mut [u8],
    pub(crate) goal: &'w mut [u8],
    /// The two ends of the present sweep.
    pub(crate) source: &'w mut [u8],
    pub(crate) target: &'w mut [u8],
    /// The target that a sweep last measured its distances to.
    pub(super) measured: &'w mut [u8],
    /// The position at hand, and the cells of a block that is lifted from it.
    pub(super) position: &'w mut [u8],
    pub(super) parts: &'w mut [[u8; 2]],
    /// How many children of a layer have each score.
    pub(super) histogram: &'w mut [u32; SCORES],
}

impl<'w> SearchTables<'w> {
    pub(crate) fn carve<'a: 'w>(
        rules: Rules<'w>,
        arena: &mut Arena<'a>,
    ) -> Result<Self, OutOfWorkspace> {
        let area = rules.size().area();
        Ok(Self {
            rules,
            labels: arena.take(area)?,
            quick: QuickSolver::carve(rules, arena)?,
            estimator: Estimator::carve(arena, area)?,
            frames: arena.take_one()?,
            start: arena.take(area)?,
            goal: arena.take(area)?,
            source: arena.take(area)?,
            target: arena.take(area)?,
            measured: arena.take(area)?,
            position: arena.take(area)?,
            parts: arena.take(area)?,
            histogram: arena.take_one()?,
        })
    }

    /// Writes the code of each cell: for a tile, the first cell on which its label belongs.
    pub(crate) fn encode_ends(&mut self) {
        let Self { rules, labels, quick, start, goal, .. } = self;
        let code = |label_on: &dyn Fn(u8) -> u16, cell| match rules.motion() {
            Motion::Blocks => blocks::encode(&quick.board.links, label_on, cell),
            _ => rules.home(label_on(cell)).unwrap_or_default() as u8,
        };
        for cell in quick.board.links.cells() {
            start.put(cell, code(&|cell| labels.at(cell), cell));
            goal.put(cell, code(&|cell| rules.goal_at(cell), cell));
        }
    }
}
