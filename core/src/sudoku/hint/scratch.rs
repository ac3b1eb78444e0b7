//! What one search may overwrite, and what is remembered of searches that found nothing.

use bytemuck::Pod;

use super::finder::Finder;
use super::marks::PencilMarks;
use super::scope::Fillings;
use super::trail::Step;
use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;
use crate::sudoku::Constraint;
use crate::sudoku::solve::spare;

/// For each cell, so many constraints are remembered. Any more are looked at again each time.
const MEMOS_PER_CELL: usize = 6;
/// The low bits of a memo count the candidates of its constraint. The rest are [`Glance`]s.
const COUNT: u16 = (1 << 12) - 1;

/// A look at a constraint that finds nothing new until one of its cells has changed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Glance {
    Last = 1 << 12,
    Alone = 1 << 13,
    Crossing = 1 << 14,
    Needs = 1 << 15,
}

pub(super) struct Scratch<'a, 'm> {
    pub(super) constraints: &'m mut Finder<'a>,
    /// The steps of a budget that the present piece of work has taken, beyond its usual ones.
    pub(super) cost: u32,
    /// How far a narrowing in `grid` has come, if it has paused.
    pub(super) done: u16,
    /// A word for each cell, or for each that a constraint names.
    pub(super) grid: &'m mut [u16],
    /// A word for each cell, three times. The basic techniques have none of these, nor of the rest.
    pub(super) off: &'m mut [u16],
    pub(super) on: &'m mut [u16],
    pub(super) changed: &'m mut [u16],
    /// Room for each candidate, and one more. Searches that are no chains [overlay] it.
    pub(super) trail: &'m mut [Step],
    pub(super) memos: &'m mut [u16],
}

const fn trail_length(side: usize, area: usize) -> usize {
    let (steps, overlaid) = (area * side + 1, size_of::<Fillings>().div_ceil(size_of::<Step>()));
    if steps > overlaid { steps } else { overlaid }
}

impl<'a, 'm> Scratch<'a, 'm> {
    pub(super) const fn memory(side: usize, area: usize, is_full: bool) -> usize {
        let more = 3 * Arena::bytes_for::<u16>(area)
            + Arena::bytes_for::<Step>(trail_length(side, area))
            + Arena::bytes_for::<u16>(MEMOS_PER_CELL * area);
        Arena::bytes_for::<u16>(spare(area)) + if is_full { more } else { 0 }
    }

    pub(super) fn carve<const FULL: bool>(
        board: &PencilMarks,
        constraints: &'m mut Finder<'a>,
        mut arena: Arena<'m>,
    ) -> Result<Self, OutOfWorkspace> {
        let area = board.marks.len();
        Ok(Self {
            constraints,
            cost: 0,
            done: 0,
            grid: arena.take(spare(area))?,
            off: if FULL { arena.take(area)? } else { &mut [] },
            on: if FULL { arena.take(area)? } else { &mut [] },
            changed: if FULL { arena.take(area)? } else { &mut [] },
            trail: if FULL { arena.take(trail_length(board.side, area))? } else { &mut [] },
            memos: if FULL { arena.take(MEMOS_PER_CELL * area)? } else { &mut [] },
        })
    }

    /// Whether `glance` may find something at the constraint. It is then remembered as taken.
    #[inline]
    pub(super) fn is_news(
        &mut self,
        board: &PencilMarks,
        (index, constraint): (usize, &Constraint<'_>),
        glance: Glance,
    ) -> bool {
        let count: u32 = constraint.indices().map(|cell| board.marks.at(cell).count_ones()).sum();
        let Some(memo) = self.memos.get_mut(index).filter(|_| count <= COUNT.into()) else {
            return count > 0;
        };
        let before = if *memo & COUNT == count as u16 { *memo } else { count as u16 };
        *memo = before | glance as u16;
        count > 0 && before & glance as u16 == 0
    }

    pub(super) fn forget(&mut self, index: u16) {
        self.memos.get_mut(usize::from(index)).into_iter().for_each(|memo| *memo = 0);
    }
}

/// The memory of the trail, as the state of another search.
pub(super) fn overlay<T: Pod>(trail: &mut [Step]) -> Option<&mut T> {
    let bytes: &mut [u8] = bytemuck::try_cast_slice_mut(trail).ok()?;
    bytemuck::try_from_bytes_mut(bytes.get_mut(..size_of::<T>())?).ok()
}

/// The start of `grid`, with the `mask` of each of the `cells`.
#[inline]
pub(super) fn gather(
    grid: &mut [u16],
    cells: impl ExactSizeIterator<Item = u16>,
    mask: impl Fn(usize) -> u16,
) -> &mut [u16] {
    let masks = grid.span_mut(0..cells.len());
    masks.iter_mut().zip(cells).for_each(|(slot, cell)| *slot = mask(cell.into()));
    masks
}
