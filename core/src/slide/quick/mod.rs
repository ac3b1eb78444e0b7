//! A solver for tiles and lines that needs no search, and a few bytes for each cell.

mod ears;
mod hinter;
mod regions;
mod theta;
mod turner;
mod walker;

pub use self::hinter::QuickHinter;
use self::regions::Regions;
use self::turner::Turner;
use self::walker::Walker;
use super::cell_set::CellSet;
use super::graph::{Flood, Links, Step};
use super::{BLANK, Motion, Move, Rules, SolveError, Unsolvable};
use crate::random::{self, Rng};
use crate::slices::Slice;
use crate::{Budget, Progress};

/// The method has no way on. Only a search can tell more.
struct Stuck;

/// What the methods share.
pub(super) struct Board<const CELLS: usize> {
    pub(super) links: Links<CELLS>,
    pub(super) flood: Flood<CELLS>,
    regions: Regions<CELLS>,
    /// The cell that the tile on each cell is bound for. Spare blanks count as tiles.
    targets: [u8; CELLS],
}

impl<const CELLS: usize> Board<CELLS> {
    /// Where the tile that is bound for `target` is.
    fn find(&self, target: u8) -> u8 {
        self.targets.iter().position(|&other| other == target).unwrap_or_default() as u8
    }

    fn is_home(&self, cells: &[u8]) -> bool {
        cells.iter().all(|&cell| self.targets.at(cell) == cell)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Done(Result<(), SolveError>),
    Read,
    /// Finding the regions. For lines, from this cell on.
    Survey(usize),
    /// Bringing the blank home, in thought.
    Normalize,
    /// Giving a target to the tile on this cell, and those after it.
    Claim(usize),
    /// Checking that this region, and those after it, can reach their targets.
    Settle(usize),
    Solve,
}

/// The least memory that a [`QuickHinter`] or a [`Generator`](super::Generator) can work in, for
/// boards of up to `CELLS` cells: under 1 KB for 4x4, and 7 KB for 16x16.
pub struct QuickWorkspace<const CELLS: usize> {
    pub(super) board: Board<CELLS>,
    labels: [u16; CELLS],
    /// The goal cell of the blank that does the work.
    home: u8,
    taken: CellSet,
    walker: Walker<CELLS>,
    turner: Turner,
    phase: Phase,
    /// The last hint, and a checksum of the rules that it was for.
    offered: Option<(Move, [u8; 4])>,
}

impl<const CELLS: usize> Default for QuickWorkspace<CELLS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const CELLS: usize> AsMut<Self> for QuickWorkspace<CELLS> {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl<const CELLS: usize> QuickWorkspace<CELLS> {
    /// An empty workspace.
    pub const fn new() -> Self {
        let (links, flood, regions) = (Links::new(), Flood::new(), Regions::new());
        Self {
            board: Board { links, flood, regions, targets: [0; CELLS] },
            labels: [BLANK; CELLS],
            home: 0,
            taken: CellSet::EMPTY,
            walker: Walker::new(),
            turner: Turner::new(),
            phase: Phase::Done(Ok(())),
            offered: None,
        }
    }

    pub(super) fn start(&mut self, labels: &[u16]) {
        self.labels.copy_from(labels);
        (self.phase, self.offered) = (Phase::Read, None);
    }

    /// Does one piece of work, which may yield the next step, or `None` at the goal.
    pub(super) fn work(
        &mut self,
        rules: &Rules<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Option<Step>, SolveError>> {
        match self.phase {
            Phase::Done(result) => return Progress::Done(result.map(|()| None)),
            Phase::Solve => return self.solve(rules, budget).map(|step| Ok(Some(step))),
            _ => budget.charge(2 * self.board.links.cost()),
        }
        self.phase = self.prepare(rules).unwrap_or_else(|error| {
            // Spare blanks can open ways that one blank alone does not have.
            let is_sure = rules.motion() == Motion::Lines || rules.has_one_blank();
            let is_doubtful = !is_sure && matches!(error, SolveError::NoSolution(_));
            Phase::Done(Err(if is_doubtful { SolveError::NeedsSearch } else { error }))
        });
        Progress::Paused
    }

    fn prepare(&mut self, rules: &Rules<'_>) -> Result<Phase, SolveError> {
        let Board { links, flood, regions, targets } = &mut self.board;
        Ok(match self.phase {
            Phase::Read => self.read(rules)?,
            Phase::Survey(cell) if rules.motion() == Motion::Lines => {
                if cell == links.area() {
                    return Ok(Phase::Claim(0));
                }
                turner::survey(&mut self.board, cell as u8);
                Phase::Survey(cell + 1)
            }
            Phase::Survey(_) => match self.walker.ears.grow(&mut self.board) {
                true => self.phase,
                false => Phase::Normalize,
            },
            Phase::Normalize => {
                let is_blank = |cell| self.labels.at(cell) == BLANK;
                let blank = flood.search(links, self.home, &|_, _, _| true, &is_blank);
                let blank = blank.ok_or(Unsolvable::Trapped(BLANK))?;
                drag(&mut self.labels, flood.trail(blank));
                self.walker.blank.cell = blank;
                Phase::Claim(0)
            }
            Phase::Claim(cell) if cell < links.area() => {
                flood.fill(links, [cell as u8]);
                targets.put(
                    cell,
                    regions.claim(rules, &self.labels, cell as u8, flood, &mut self.taken)?,
                );
                Phase::Claim(cell + 1)
            }
            Phase::Claim(_) => Phase::Settle(0),
            Phase::Settle(cell) if cell < links.area() => {
                if regions.of(cell as u8) == cell as u8 {
                    regions.settle(rules, &self.labels, cell as u8, targets)?;
                }
                Phase::Settle(cell + 1)
            }
            Phase::Settle(_) => {
                if rules.motion() == Motion::Tiles {
                    // Back along the trail that brought the blank home.
                    let blank = self.walker.blank.cell;
                    flood.fill(links, [self.home]);
                    for cell in flood.trail(blank) {
                        targets.exchange(blank, cell);
                        self.labels.exchange(blank, cell);
                    }
                }
                if rules.is_solved(&self.labels) { Phase::Done(Ok(())) } else { Phase::Solve }
            }
            Phase::Solve | Phase::Done(_) => self.phase,
        })
    }

    fn read(&mut self, rules: &Rules<'_>) -> Result<Phase, SolveError> {
        if rules.size().area() > CELLS {
            return Err(SolveError::OutOfWorkspace);
        }
        self.board.links.read(rules);
        if rules.motion() == Motion::Blocks {
            return Err(SolveError::NeedsSearch);
        }
        self.board.regions.reset(&self.board.links);
        self.home = rules.home(BLANK).unwrap_or_default() as u8;
        self.taken = CellSet::EMPTY;
        self.walker.reset(self.home);
        self.turner = Turner::new();
        Ok(Phase::Survey(0))
    }

    fn solve(&mut self, rules: &Rules<'_>, budget: &mut Budget) -> Progress<Step> {
        let is_lines = rules.motion() == Motion::Lines;
        let Self { board, walker, turner, labels, .. } = self;
        let Some(step) =
            (if is_lines { turner.advance(board) } else { walker.blank.advance(board) })
        else {
            budget.charge(if is_lines { 8 } else { 3 } * board.links.cost());
            match if is_lines { turner.plan(board) } else { walker.plan(board) } {
                Ok(true) => {}
                Ok(false) => self.phase = Phase::Done(Ok(())),
                Err(Stuck) => self.phase = Phase::Done(Err(SolveError::NeedsSearch)),
            }
            return Progress::Paused;
        };
        budget.charge(board.links.cost() / 2);
        // Moving a spare blank, or turning a line of equal tiles, changes nothing.
        let mut has_changed = false;
        for (label, &target) in labels.iter_mut().zip(&board.targets).take(board.links.area()) {
            has_changed |= core::mem::replace(label, rules.goal_at(target)) != *label;
        }
        // The goal may be passed on the way, above all with equal tiles, and play ends there.
        if rules.is_solved(labels) {
            self.phase = Phase::Done(Ok(()));
        }
        if has_changed { Progress::Done(step) } else { Progress::Paused }
    }

    /// Tells whether the regions are known, and if not, does one piece of the work.
    pub(super) fn survey(&mut self, rules: &Rules<'_>, budget: &mut Budget) -> bool {
        let is_known = !matches!(self.phase, Phase::Read | Phase::Survey(_));
        if !is_known {
            let _ = self.work(rules, budget);
        }
        is_known
    }

    /// Draws a position uniformly from those that can reach the goal, once the regions are known.
    pub(super) fn shuffle(&mut self, rules: &Rules<'_>, labels: &mut [u16], rng: &mut impl Rng) {
        let Board { links, flood, regions, .. } = &mut self.board;
        labels.iter_mut().zip(rules.goal()).for_each(|(label, wanted)| *label = wanted);
        for region in links.cells().filter(|&cell| regions.of(cell) == cell) {
            regions.shuffle(region, labels, rng);
        }
        if rules.motion() == Motion::Tiles {
            flood.fill(links, [self.home]);
            let blank = flood.reached().at(random::below(rng, flood.reached().len()));
            flood.trail(blank).for_each(|cell| labels.exchange(blank, cell));
        }
    }
}

/// Moves the label on the first cell of `trail` to its last, and each of the others back by one.
fn drag(labels: &mut [u16], trail: impl Iterator<Item = u8>) {
    trail.reduce(|from, to| {
        labels.exchange(from, to);
        to
    });
}

/// A fixed sequence of random choices, for methods that try until something fits.
struct Dice {
    state: u32,
    failures: u32,
}

impl Dice {
    const MAX_FAILURES: u32 = 1 << 22;

    const fn new() -> Self {
        Self { state: 0, failures: 0 }
    }

    /// A linear congruential generator is enough, and keeps the result apart from any seed.
    fn roll(&mut self, sides: usize) -> usize {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.state >> 16) as usize * sides) >> 16
    }

    /// Counts a try, and tells how many choices it should make: more as tries fail, up to `most`.
    fn next_try(&mut self, most: usize) -> Result<usize, Stuck> {
        self.failures += 1;
        if self.failures > Self::MAX_FAILURES {
            return Err(Stuck);
        }
        Ok((1..most)
            .find(|&choices| 16 * choices * choices > self.failures as usize)
            .unwrap_or(most))
    }

    fn is_fresh(&self) -> bool {
        self.failures == 0
    }

    fn succeed(&mut self) {
        self.failures = 0;
    }
}
