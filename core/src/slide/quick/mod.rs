//! A solver for tiles and lines that needs no search, and a few bytes for each cell.

mod ears;
mod hinter;
mod memory;
mod projective;
mod regions;
mod theta;
mod turner;
mod walker;

use bytemuck::{Pod, Zeroable};

use self::ears::Ears;
pub use self::hinter::{LEAST_MEMORY, QuickHinter, QuickHinting, QuickWorkspace};
pub(super) use self::memory::further_memory;
pub use self::memory::quick_memory;
use self::regions::Regions;
use self::theta::Theta;
use self::turner::Turner;
use self::walker::{Blank, Filling};
use super::cell_set::CellSet;
use super::graph::{Flood, Links, Step};
use super::{BLANK, Motion, Rules, SolveError, Unsolvable};
use crate::Progress;
use crate::random::{self, Rng};
use crate::slices::Slice;

/// The cells whose links are read at a time.
const CELLS_PER_PIECE: usize = 8;

/// The method has no way on. Only a search can tell more.
struct Stuck;

/// The board as a graph with a tile on each node, which the methods share.
pub(super) struct TileGraph<'w> {
    pub(super) links: Links<'w>,
    pub(super) flood: Flood<'w>,
    regions: Regions<'w>,
    /// The cell that the tile on each cell is bound for. Spare blanks count as tiles.
    targets: &'w mut [u8],
    /// The steps of work that no budget has been charged for yet.
    pub(super) spent: u32,
}

impl TileGraph<'_> {
    /// What the work since the last call has cost.
    pub(super) fn take_cost(&mut self) -> u32 {
        core::mem::take(&mut self.spent).max(1)
    }

    /// Where the tile that is bound for `target` is.
    fn find(&self, target: u8) -> u8 {
        self.targets.iter().position(|&other| other == target).unwrap_or_default() as u8
    }

    fn is_home(&self, cells: &[u8]) -> bool {
        cells.iter().all(|&cell| self.targets.at(cell) == cell)
    }
}

/// How far a [`QuickSolver`] has come. All else that it knows lies in the arena.
#[derive(Clone, Copy, Default)]
pub(super) enum Phase {
    #[default]
    Start,
    /// Reading the links from this cell on.
    Read(usize),
    /// Finding the regions, from this cell or rank on.
    Survey(usize),
    /// Bringing the blank home, in thought.
    Normalize,
    /// Giving a target to the tile on this cell, and those after it.
    Claim(usize),
    /// Checking that this region, and those after it, can reach their targets.
    Settle(usize),
    Solve,
    Done(Result<(), SolveError>),
}

impl Phase {
    pub(super) const fn is_surveying(self) -> bool {
        matches!(self, Self::Start | Self::Read(_) | Self::Survey(_))
    }
}

pub(super) struct QuickSolver<'w> {
    pub(super) board: TileGraph<'w>,
    /// The position, which follows the steps that it yields.
    pub(super) labels: &'w mut [u16],
    /// The goal cells that have been claimed.
    taken: &'w mut CellSet,
    /// The step of the last hint.
    offered: &'w mut Step,
    ears: Ears<'w>,
    blank: Blank<'w>,
    filling: &'w mut Filling,
    theta: Theta<'w>,
    turner: Turner<'w>,
}

impl QuickSolver<'_> {
    /// Does one piece of work, which may yield the next step, or `None` at the goal.
    pub(super) fn work(&mut self, phase: &mut Phase) -> Progress<Result<Option<Step>, SolveError>> {
        let rules = self.board.links.rules;
        match *phase {
            Phase::Done(result) => return Progress::Done(result.map(|()| None)),
            Phase::Solve => return self.solve(phase, &rules).map(|step| Ok(Some(step))),
            Phase::Read(_) => self.board.spent += 8 * (CELLS_PER_PIECE * rules.ways()) as u32,
            _ => self.board.spent += 2 * self.board.links.cost(),
        }
        *phase = self.prepare(*phase, &rules).unwrap_or_else(|error| {
            // Spare blanks can open ways that one blank alone does not have.
            let is_sure = rules.motion() == Motion::Lines || rules.has_one_blank();
            let is_doubtful = !is_sure && matches!(error, SolveError::NoSolution(_));
            Phase::Done(Err(if is_doubtful { SolveError::NeedsSearch } else { error }))
        });
        Progress::Paused
    }

    fn prepare(&mut self, phase: Phase, rules: &Rules<'_>) -> Result<Phase, SolveError> {
        let TileGraph { links, flood, regions, targets, .. } = &mut self.board;
        Ok(match phase {
            Phase::Read(first) if first < links.area() => {
                let cells = links.cells().skip(first).take(CELLS_PER_PIECE);
                cells.for_each(|cell| links.read_row(cell));
                Phase::Read(first + CELLS_PER_PIECE)
            }
            Phase::Read(_) => Phase::Survey(0),
            Phase::Start => {
                regions.reset(links);
                *self.taken = CellSet::EMPTY;
                *self.filling = Filling::default();
                self.ears.reset(rules.blank_home());
                self.blank.route.clear();
                self.turner.reset();
                *self.theta.trials = Trials::default();
                Phase::Read(0)
            }
            Phase::Survey(_) if rules.motion() == Motion::Blocks => Err(SolveError::NeedsSearch)?,
            Phase::Survey(cell) if rules.motion() == Motion::Lines => {
                let is_last = cell + 1 == links.area();
                turner::survey(&mut self.board, cell as u8);
                if is_last { Phase::Claim(0) } else { Phase::Survey(cell + 1) }
            }
            Phase::Survey(rank) => {
                self.ears.grow(&mut self.board, rank).map_or(Phase::Normalize, Phase::Survey)
            }
            Phase::Normalize => {
                let is_blank = |cell| self.labels.at(cell) == BLANK;
                let blank =
                    flood.start([rules.blank_home()]).spread(links, &|_, _, _| true, &is_blank);
                let blank = blank.ok_or(Unsolvable::Trapped(BLANK))?;
                let steps = flood.trail(blank).zip(flood.trail(blank).skip(1));
                steps.for_each(|(from, to)| self.labels.exchange(from, to));
                *self.blank.cell = blank;
                Phase::Claim(0)
            }
            Phase::Claim(cell) if cell < links.area() => {
                let (label, region) = (self.labels.at(cell), regions.of(cell as u8));
                // A tile that is on its goal stays. Any other takes the nearest goal that is free.
                let suits = |other| {
                    let is_free = usize::from(other) == cell || self.labels.at(other) != label;
                    rules.goal_at(other) == label
                        && regions.of(other) == region
                        && is_free
                        && !self.taken.contains(other)
                };
                let target = flood.start([cell as u8]).spread(links, &|_, _, _| true, &suits);
                let target = target.ok_or(Unsolvable::Trapped(label))?;
                self.taken.insert(target);
                targets.put(cell, target);
                Phase::Claim(cell + 1)
            }
            Phase::Claim(_) => Phase::Settle(0),
            Phase::Settle(cell) if cell < links.area() => {
                if regions.of(cell as u8) == cell as u8 {
                    regions.settle(rules, self.labels, cell as u8, targets)?;
                }
                Phase::Settle(cell + 1)
            }
            Phase::Settle(_) => {
                if rules.motion() == Motion::Tiles {
                    // Back along the trail that brought the blank home.
                    let blank = *self.blank.cell;
                    flood.fill(links, [rules.blank_home()]);
                    for cell in flood.trail(blank) {
                        targets.exchange(blank, cell);
                        self.labels.exchange(blank, cell);
                    }
                }
                if rules.is_solved(self.labels) { Phase::Done(Ok(())) } else { Phase::Solve }
            }
            Phase::Solve | Phase::Done(_) => phase,
        })
    }

    fn solve(&mut self, phase: &mut Phase, rules: &Rules<'_>) -> Progress<Step> {
        let Self { board, blank, turner, labels, .. } = self;
        let Some(step) = turner.advance(board).or_else(|| blank.advance(board)) else {
            let is_lines = rules.motion() == Motion::Lines;
            board.spent += if is_lines { 8 } else { 3 } * board.links.cost();
            match if is_lines { turner.plan(board) } else { self.plan_walk() } {
                Ok(true) => {}
                Ok(false) => *phase = Phase::Done(Ok(())),
                Err(Stuck) => *phase = Phase::Done(Err(SolveError::NeedsSearch)),
            }
            return Progress::Paused;
        };
        board.spent += board.links.cost() / 2;
        // Moving a spare blank, or turning a line of equal tiles, changes nothing.
        let mut has_changed = false;
        for (label, &target) in labels.iter_mut().zip(&*board.targets) {
            has_changed |= core::mem::replace(label, rules.goal_at(target)) != *label;
        }
        // The goal may be passed on the way, above all with equal tiles, and play ends there.
        if rules.is_solved(labels) {
            *phase = Phase::Done(Ok(()));
        }
        if has_changed { Progress::Done(step) } else { Progress::Paused }
    }

    /// Draws a position uniformly from those that can reach the goal, once the survey is over.
    pub(super) fn shuffle(&mut self, rules: &Rules<'_>, labels: &mut [u16], rng: &mut impl Rng) {
        let TileGraph { links, flood, regions, .. } = &mut self.board;
        labels.iter_mut().zip(rules.goal()).for_each(|(label, wanted)| *label = wanted);
        for region in links.cells().filter(|&cell| regions.of(cell) == cell) {
            regions.shuffle(region, labels, rng);
        }
        if rules.motion() == Motion::Tiles {
            flood.fill(links, [rules.blank_home()]);
            let blank = flood.reached().at(random::below(rng, flood.reached().len()));
            flood.trail(blank).for_each(|cell| labels.exchange(blank, cell));
        }
    }
}

/// A fixed sequence of random choices, for methods that try until something fits.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Trials {
    state: u32,
    /// Since the last success.
    failures: u32,
}

impl Trials {
    const MAX_FAILURES: u32 = 1 << 22;

    /// A linear congruential generator is enough, and keeps the result apart from any seed.
    fn roll(&mut self, sides: usize) -> usize {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.state >> 16) as usize * sides) >> 16
    }

    /// Counts a try, and tells how many choices it should make: more as tries fail, up to `most`.
    fn next_try(&mut self, most: usize) -> Result<usize, Stuck> {
        self.failures += 1;
        let choices = (1..most).find(|&choices| 16 * choices * choices > self.failures as usize);
        if self.failures > Self::MAX_FAILURES { Err(Stuck) } else { Ok(choices.unwrap_or(most)) }
    }
}
