//! The search that works under any rules: propagation and backtracking.

mod branching;
mod cells;
mod domains;
mod encode;
mod implied;
#[cfg(not(target_os = "none"))]
mod learn;
mod linear;
mod program;
mod propagate;
#[cfg(not(target_os = "none"))]
mod race;
mod search;
mod setup;
mod size;
mod solver;

use self::branching::Weights;
use self::cells::blocks;
use self::domains::Domains;
#[cfg(all(feature = "internals", not(target_os = "none")))]
pub use self::learn::Learning;
use self::program::Program;
#[cfg(not(target_os = "none"))]
pub use self::race::LEARNING_MEMORY;
use self::search::Guess;
pub(super) use self::search::{Backtracking, Order};
pub(super) use self::setup::Setup;
pub(super) use self::size::Size;
pub(super) use self::solver::Counting;
pub use self::solver::{Solution, SolveError, Solver, Solving};
use super::digits::{bit, is_fixed};
use super::parts::{ALL, GENERATOR, LINEAR, OPTIONS, QUEUED, SUMS, WIDE, are_plain, has};
use super::{Rules, View};
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;
use crate::{Arena, Budget, Progress};

/// The blocks of a set of cells, on grids up to 9x9, up to 16x16, up to samurai's, and on all others.
const SMALL: usize = blocks(81);
const MEDIUM: usize = blocks(256);
const LARGE: usize = blocks(512);
const HUGE: usize = blocks(super::MAX_CELLS);

/// The removals that one piece of work undoes.
const MOST_UNDONE: u16 = 700;

type Ready = Result<(), SolveError>;

/// The solver as its users see it, whatever the size of its sets.
pub(super) trait Engine {
    /// Takes in the houses and the constraints of `view`, and then the sums that they imply.
    fn set_up(&mut self, setup: &mut Setup, view: &View, budget: &mut Budget) -> Progress<Ready>;

    /// Draws every consequence in a position that has a solution, and returns a mark to rewind to.
    fn settle(&mut self, budget: &mut Budget) -> Progress<u16>;

    /// Goes back to a position that was settled.
    fn rewind(&mut self, mark: u16, budget: &mut Budget) -> Progress<()>;

    /// Leaves only `allowed` in the cell at `index`, before a search.
    fn restrict(&mut self, index: usize, allowed: u16);

    /// Returns the number of solutions up to the limit, or `None` if the search lost patience.
    fn search(&mut self, search: &mut Backtracking, budget: &mut Budget) -> Progress<Option<u32>>;

    /// The same from the `digits` of a grid, 0 for an empty cell, which it first enters.
    fn search_from(
        &mut self,
        digits: &[u8],
        search: &mut Backtracking,
        budget: &mut Budget,
    ) -> Progress<Option<u32>> {
        while let Some(&digit) = digits.get(usize::from(search.entered)) {
            if digit != 0 {
                if budget.is_spent() {
                    return Progress::Paused;
                }
                self.restrict(search.entered.into(), bit(digit));
                budget.charge(5);
            }
            search.entered += 1;
        }
        self.search(search, budget)
    }

    /// The first solution that a search last found, unless its order was [`Order::Familiar`]. A hole
    /// has 0, and the hidden cells come last.
    fn solution(&self) -> &[u8];

    /// Whether the peers of the cell at `index` hold all digits but one.
    fn is_naked_single(&self, index: usize, digits: &[u8]) -> bool;
}

/// Carves an [`Engine`] from an arena, and hands it over.
pub(super) type Lender = fn(&Rules, Arena, Work) -> Carved<()>;
type Work<'a> = &'a mut dyn FnMut(&mut dyn Engine);
type Carved<T> = Result<T, OutOfWorkspace>;

/// Runs `work` with the engine of `rules`, as it was left in `arena`, if that is large enough.
pub(super) fn with_engine<T>(
    rules: Rules<'_>,
    arena: Arena<'_>,
    work: impl FnMut(&mut dyn Engine) -> T,
) -> Option<T> {
    with_engine_of(lender::<{ ALL }>(&rules), rules, arena, work)
}

/// The same, by the [`lender`] of the rules.
#[inline(always)]
pub(super) fn with_engine_of<T>(
    lend: Lender,
    rules: Rules<'_>,
    arena: Arena<'_>,
    mut work: impl FnMut(&mut dyn Engine) -> T,
) -> Option<T> {
    let mut outcome = None;
    lend(&rules, arena, &mut |engine| outcome = Some(work(engine))).ok()?;
    outcome
}

/// The [`Lender`] of rules that were read for `PARTS`. Plain rules bring none with them, and have a
/// faster one, which is not linked where some few parts are asked for.
pub(super) fn lender<const PARTS: u32>(rules: &Rules<'_>) -> Lender {
    let linked = rules.linked.and_then(|it| it.solver);
    if PARTS == ALL || are_plain(PARTS) {
        linked.filter(|_| rules.parts != 0).unwrap_or(lend::<SMALL, 0>)
    } else {
        linked.unwrap_or(|_, _, _| Err(OutOfWorkspace))
    }
}

/// The [`Lender`] for rules of up to `CELLS` cells that need only `PARTS`. It links no engine for more.
pub(super) fn lend_any<const CELLS: usize, const PARTS: u32>(
    rules: &Rules,
    arena: Arena,
    work: Work,
) -> Carved<()> {
    let lend = match blocks(rules.cells()) {
        wanted if const { blocks(CELLS) <= SMALL || !has(PARTS, WIDE) } || wanted <= SMALL => {
            lend::<SMALL, PARTS>
        }
        wanted if const { blocks(CELLS) <= MEDIUM } || wanted <= MEDIUM => lend::<MEDIUM, PARTS>,
        wanted if const { blocks(CELLS) <= LARGE } || wanted <= LARGE => lend::<LARGE, PARTS>,
        _ => lend::<HUGE, PARTS>,
    };
    lend(rules, arena, work)
}

/// Takes the [`Engine::solution`] from the start of an arena, which leaves the rest for other work.
pub(super) fn solution<'w>(rules: Rules, arena: &mut Arena<'w>) -> Carved<&'w mut [u8]> {
    arena.take(rules.cells())
}

/// The bytes of an engine, after its solution, for rules that need these `parts`.
pub(super) const fn memory(side: usize, area: usize, size: Size, parts: u32) -> usize {
    let blocks = match blocks(area) {
        ..=SMALL => SMALL,
        blocks if blocks <= MEDIUM => MEDIUM,
        blocks if blocks <= LARGE => LARGE,
        _ => HUGE,
    };
    domains::memory(side, area, blocks)
        + Weights::memory(side, area)
        + Arena::bytes_for::<Guess>(area)
        + if has(parts, QUEUED) { Arena::bytes_for::<u16>(spare(area)) } else { 0 }
        + if parts == 0 { 0 } else { Program::memory(area, size, parts) }
}

/// The most cells that a constraint can name, on a grid of so many.
pub(super) const fn spare(cells: usize) -> usize {
    if cells < 64 { 128 } else { 2 * cells }
}

fn lend<const BLOCKS: usize, const PARTS: u32>(
    rules: &Rules,
    arena: Arena,
    work: Work,
) -> Carved<()> {
    let unused = &mut bytemuck::Zeroable::zeroed();
    match &mut Propagator::<BLOCKS, PARTS>::carve(rules, arena, unused) {
        Ok(engine) => work(engine),
        Err(error) => return Err(*error),
    }
    Ok(())
}

/// An [`Engine`] whose sets of cells have `BLOCKS`. It links only `PARTS`, and with none
/// nothing that runs a program.
struct Propagator<'w, const BLOCKS: usize, const PARTS: u32> {
    rules: Rules<'w>,
    /// The mask of every digit.
    all: u16,
    solution: &'w mut [u8],
    domains: Domains<'w, BLOCKS>,
    weights: Weights<'w>,
    /// Until the search begins, their memory holds the cages.
    guesses: &'w mut [Guess],
    /// Scratch space, which would be too much for a small stack.
    spare: &'w mut [u16],
    program: Program<'w>,
}

impl<'w, const BLOCKS: usize, const PARTS: u32> Propagator<'w, BLOCKS, PARTS> {
    /// Whether it adds the sums that cages imply. A firmware that makes its own puzzles has no use for
    /// them, as its generator had none.
    const IMPLIES: bool = has(PARTS, SUMS) && (has(PARTS, OPTIONS) || !has(PARTS, GENERATOR));
    /// Whether it may meet a sum whose digits can repeat.
    const HAS_LINEAR: bool = Self::IMPLIES || has(PARTS, LINEAR);

    #[cfg_attr(target_os = "none", inline(never))]
    fn carve(
        &rules: &Rules<'w>,
        mut arena: Arena<'w>,
        unused: &'w mut program::State,
    ) -> Carved<Self> {
        let (side, area, parts) = (rules.digit_count().into(), rules.cells(), PARTS & rules.parts);
        Ok(Self {
            rules,
            all: rules.all(),
            solution: solution(rules, &mut arena)?,
            domains: Domains::carve(&mut arena, side, area)?,
            weights: Weights::carve(&mut arena, side, area)?,
            guesses: arena.take(area)?,
            spare: if has(parts, QUEUED) { arena.take(spare(area))? } else { &mut [] },
            program: match PARTS {
                0 => Program::unused(unused),
                _ => Program::carve(arena, side, area, parts)?,
            },
        })
    }
}

impl<const BLOCKS: usize, const PARTS: u32> Engine for Propagator<'_, BLOCKS, PARTS> {
    fn set_up(&mut self, setup: &mut Setup, view: &View, budget: &mut Budget) -> Progress<Ready> {
        self.take_in(setup, view, budget)
    }

    fn settle(&mut self, budget: &mut Budget) -> Progress<u16> {
        self.propagate(budget).map(|_| self.domains.counts.removals)
    }

    fn rewind(&mut self, mark: u16, budget: &mut Budget) -> Progress<()> {
        while !budget.is_spent() {
            let removals = self.domains.counts.removals;
            let left = removals.saturating_sub(MOST_UNDONE).max(mark);
            self.undo(left);
            budget.charge((removals - left).into());
            if left == mark {
                self.domains.counts.contradictions = 0;
                return Progress::Done(());
            }
        }
        Progress::Paused
    }

    fn restrict(&mut self, index: usize, allowed: u16) {
        self.domains.restrict(index as u16, allowed);
    }

    fn search(&mut self, search: &mut Backtracking, budget: &mut Budget) -> Progress<Option<u32>> {
        self.backtrack(search, budget)
    }

    fn solution(&self) -> &[u8] {
        self.solution
    }

    fn is_naked_single(&self, index: usize, digits: &[u8]) -> bool {
        let peers = self.domains.peers.at(index);
        let seen = peers.fold(0, |seen, peer| seen | bit(digits.at_or_default(peer)));
        is_fixed(self.all & !seen)
    }
}
