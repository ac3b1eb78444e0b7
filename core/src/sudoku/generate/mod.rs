//! Making puzzles: fill a grid, place the clues, then take givens away while one solution is left.
//! If more is asked, [`refine`] takes over.

mod climb;
mod clues;
mod dig;
mod draft;
mod jigsaw;
mod judge;
mod options;
mod placer;
mod refine;
#[cfg(test)]
mod tests;

use core::fmt;

use self::draft::Draft;
pub use self::options::Options;
use self::options::Plan;
use self::refine::{Context, Refining, Verdict};
use super::solve::{Backtracking, Engine, Order, Setup, with_engine};
use super::{Difficulty, Puzzle, Regions, Rules, Sudoku};
use crate::random::{Rng, XorShiftRng, below, seeded, shuffle};
use crate::slices::Slice;
use crate::symmetry::Motions;
use crate::task::done;
use crate::{Arena, Budget, Game, Job, Offset, Progress, Size};

/// The grids that are tried for a difficulty, or for regions that can be filled.
const ATTEMPTS: u32 = 1000;
/// Where the rules place no clues, so many of those dig into one grid, which may have been slow to fill.
const ATTEMPTS_PER_GRID: u32 = 8;
/// The number of difficulties, and the dead ends after which a grid need not differ from theirs.
const LEVELS: u8 = 5;
const LANDMARK_PATIENCE: u32 = 200_000;
/// The dead ends after which a jigsaw's regions are drawn afresh.
const FILL_PATIENCE: u32 = 2000;
/// The same for a round of a climb. They double so many times before the climb is given up.
const REFILL_PATIENCE: u32 = 50;
const MOST_REFILLS: u8 = 12;
/// The trades that a jigsaw's regions are offered, for each cell.
const TRADES_PER_CELL: usize = 8;

/// The room up to which sums are implied. It steers the search, so it is the same in every workspace.
/// Without a plan there is none, as a chip has little.
const WORDS_PER_CELL: u16 = 11;

/// The bytes that a generator takes before those of its solver.
pub(super) const fn memory(area: usize) -> usize {
    2 * Arena::bytes_for::<u16>(area)
}

/// Makes a puzzle that has exactly one solution under its rules.
///
/// It draws a jigsaw's regions, places the rules' kinds of clue, and chooses the givens. Under
/// classic rules, with no difficulty and no symmetry, no given can be spared. Given any
/// [`Options`] but the symmetry, it also drops idle clues and sees that the puzzle needs its rule.
pub type Generator<'a, 'w, const CELLS: usize, const CLUES: usize> =
    crate::Generator<'w, Sudoku<'a, CELLS, CLUES>>;

impl<const CELLS: usize, const CLUES: usize> Generator<'_, '_, CELLS, CLUES> {
    /// As [`Options::with_difficulty`].
    pub fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        for (_, job) in self.work.iter_mut() {
            job.plan =
                Options { plan: job.plan, ..Options::default() }.with_difficulty(difficulty).plan;
        }
        self
    }

    /// Whether no puzzle was found that needs its rule and uses each kind of clue, so that the one
    /// that was made may not.
    pub fn is_rule_idle(&self) -> bool {
        self.work.as_ref().is_ok_and(|(_, job)| job.refining.has_relented())
    }
}

/// The job of a [`Generator`].
pub struct Generating {
    symmetry: Motions,
    plan: Option<Plan>,
    rng: XorShiftRng,
    stage: Stage,
    setup: Setup,
    refining: Refining,
    attempts: u32,
    /// A cell, and the digits that it has at this level and no other of the seed.
    landmark: Option<(u16, u16)>,
    /// The solver's position before any given.
    root: u16,
    /// Whether the fast path for classic rules, where there is one, answers for the solver.
    is_fast: bool,
}

/// A job with all that it works on, for one step.
struct Making<'s, 'a, const CELLS: usize, const CLUES: usize> {
    job: &'s mut Generating,
    puzzle: &'s mut Puzzle<'a, CELLS, CLUES>,
    engine: &'s mut dyn Engine,
    /// The cells in a random order.
    order: &'s mut [u16],
    /// The shapes of clue that have taken each cell.
    taken: &'s mut [u16],
}

enum Stage {
    Start,
    /// The trades left.
    Regions(usize),
    /// Before the grid is filled, and again once it has its clues.
    SetUp,
    Fill(Backtracking),
    /// The next place in the order, and the next kind to start there.
    Clues(usize, u16),
    /// Drawing the consequences of the clues, once for all the checks.
    Settle,
    /// The next place in the order.
    Dig(usize),
    /// The place just emptied, one of its images, and a search for a solution that differs there.
    Check(usize, u8, Option<Backtracking>),
    Refine,
    Redraw,
    Over(Result<(), GenerateError>),
}

impl Generating {
    pub(super) fn new(rules: Rules<'_>, options: Options, rng: XorShiftRng) -> Self {
        Self {
            symmetry: Motions::of(options.symmetry),
            plan: options.plan,
            rng,
            stage: Stage::Start,
            setup: Setup::new(false, None),
            refining: Refining::default(),
            landmark: None,
            attempts: 0,
            root: 0,
            is_fast: cfg!(not(target_os = "none")) && rules == Rules::CLASSIC,
        }
    }

    fn retry(&mut self) -> Stage {
        self.attempts += 1;
        self.refining.restart();
        let gave_up = Stage::Over(Err(GenerateError::GaveUp));
        if self.attempts < self.plan.map_or(ATTEMPTS, |plan| plan.attempts) {
            Stage::Start
        } else {
            gave_up
        }
    }

    /// Sets this `level` and variant apart from the others of the seed.
    fn choose_landmark(&mut self, rules: Rules<'_>, level: u8) {
        let (area, digits) = (rules.size().area(), rules.digit_count());
        let (first, offset) = (below(&mut self.rng, area), below(&mut self.rng, digits.into()));
        let cell = (first..area).chain(0..first).find(|&cell| !rules.is_hole_at(cell));
        let own =
            (offset as u8..digits).chain(0..offset as u8).skip(level.into()).step_by(LEVELS.into());
        let own = own.fold(0, |own, index| own | 1 << index);
        self.landmark = cell.filter(|_| own != 0).map(|cell| (cell as u16, own));
        // The first label, which sets one variant apart from another.
        let start = rules.tables().iter().skip(Rules::HEADER).take(32);
        let salt = start.fold(level.into(), |salt: u32, &it| salt.rotate_left(5) ^ u32::from(it));
        self.rng = seeded(self.rng.next_u64().wrapping_add(salt.into()));
    }

    fn refine(
        &mut self,
        mut draft: Draft<'_>,
        [order, spare]: [&mut [u16]; 2],
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Stage> {
        let Some(plan) = &self.plan else { return Progress::Done(Stage::Over(Ok(()))) };
        let spare = bytemuck::try_cast_slice_mut(spare).unwrap_or_default();
        let context = Context { draft: &mut draft, plan, attempts: self.attempts, order, spare };
        Progress::Done(match done!((plan.refine)(&mut self.refining, context, arena, budget)) {
            Ok(Verdict::Retry) => self.retry(),
            Ok(Verdict::Redraw) => Stage::Redraw,
            verdict => Stage::Over(verdict.map(drop)),
        })
    }
}

impl<const CELLS: usize, const CLUES: usize> Job<&mut Sudoku<'_, CELLS, CLUES>> for Generating {
    type Output = Result<(), GenerateError>;

    fn step(
        &mut self,
        game: &mut Sudoku<'_, CELLS, CLUES>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let (rules, puzzle) = (game.puzzle.rules, &mut game.puzzle);
        let no_room = Progress::Done(Err(GenerateError::OutOfWorkspace));
        let area = rules.size().area();
        let (Ok(order), Ok(taken)) = (arena.take(area), arena.take(area)) else { return no_room };
        loop {
            match self.stage {
                Stage::Over(result) => {
                    game.restart();
                    return Progress::Done(result);
                }
                _ if budget.is_spent() => return Progress::Paused,
                // Deductions take the solver's memory.
                Stage::Refine => {
                    let draft = Draft::of(puzzle, self.symmetry);
                    self.stage = done!(self.refine(draft, [order, taken], arena.lend(), budget));
                }
                _ => {
                    let make = |engine: &mut dyn Engine| {
                        Making { job: self, puzzle, engine, order, taken }.run(budget)
                    };
                    let Some(run) = with_engine(rules, arena.lend(), make) else { return no_room };
                    done!(run);
                }
            }
        }
    }
}

impl<const CELLS: usize, const CLUES: usize> Making<'_, '_, CELLS, CLUES> {
    fn size(&self) -> Size {
        self.puzzle.rules.size()
    }

    fn is_jigsaw(&self) -> bool {
        matches!(self.puzzle.rules.regions(), Regions::Jigsaw)
    }

    fn begin_setup(&mut self, is_marked: bool) -> Stage {
        let room = self.job.plan.map_or(0, |_| WORDS_PER_CELL * self.order.len() as u16);
        self.job.setup = Setup::new(is_marked, Some(room));
        Stage::SetUp
    }

    /// Goes through the stages up to the refining.
    fn run(&mut self, budget: &mut Budget) -> Progress<()> {
        while !budget.is_spent() {
            let (size, job) = (self.size(), &mut *self.job);
            self.job.stage = match &mut job.stage {
                Stage::Start => self.start(budget),
                Stage::Regions(0) => self.begin_setup(false),
                &mut Stage::Regions(left) => {
                    jigsaw::trade(&mut self.puzzle.regions, size, &mut job.rng);
                    budget.charge(150);
                    Stage::Regions(left - 1)
                }
                Stage::SetUp => {
                    match done!(self.engine.set_up(&mut job.setup, &self.puzzle.view(), budget)) {
                        Ok(()) if job.setup.is_marked && job.refining.climb().is_none() => {
                            Stage::Settle
                        }
                        Ok(()) => self.begin_fill(),
                        Err(_) => Stage::Over(Err(GenerateError::OutOfWorkspace)),
                    }
                }
                Stage::Fill(search) => match done!(self.engine.search(search, budget)) {
                    Some(1) => self.begin_clues(),
                    _ if self.job.refining.climb().is_some() => self.refill(),
                    _ if self.is_jigsaw() => self.job.retry(),
                    _ if self.job.landmark.take().is_some() => {
                        self.begin_setup(self.job.setup.is_marked)
                    }
                    _ => Stage::Over(Err(GenerateError::NoSolution)),
                },
                &mut Stage::Clues(place, kind) => self.place_clue(place, kind, budget),
                Stage::Redraw => self.begin_setup(true),
                Stage::Settle => {
                    self.job.root = done!(self.engine.settle(budget));
                    budget.charge(300);
                    self.begin_digging()
                }
                &mut Stage::Dig(place) => self.dig(place, budget),
                &mut Stage::Check(place, image, None) => self.begin_check(place, image, budget),
                &mut Stage::Check(place, image, Some(ref mut search)) => {
                    let givens = self.puzzle.givens.span(0..size.area());
                    let others = done!(self.engine.search_from(givens, search, budget));
                    self.engine.rewind(self.job.root);
                    budget.charge(300);
                    self.end_check(place, image, others == Some(0))
                }
                Stage::Refine | Stage::Over(_) => return Progress::Done(()),
            };
        }
        Progress::Paused
    }

    fn start(&mut self, budget: &mut Budget) -> Stage {
        budget.charge(100);
        self.puzzle.clear();
        if !self.job.symmetry.suit(self.size()) {
            return Stage::Over(Err(GenerateError::Symmetry));
        }
        let (rules, job) = (self.puzzle.rules, &mut *self.job);
        if let (0, Some(level)) = (job.attempts, job.plan.and_then(|plan| plan.difficulty)) {
            job.choose_landmark(rules, level as u8);
        }
        let has_clues = rules.kinds().any(|kind| kind.placement().is_some());
        let is_slow = rules.kind_count() > 0 && !has_clues && !self.is_jigsaw();
        if is_slow && !self.job.attempts.is_multiple_of(ATTEMPTS_PER_GRID) {
            return self.begin_clues();
        }
        // Wild regions can seldom be filled on a large grid, so they get tamer as attempts fail.
        let tameness = self.job.attempts / 2 % 6;
        let trades = (TRADES_PER_CELL * self.size().area()) >> tameness;
        Stage::Regions(if self.is_jigsaw() { trades } else { 0 })
    }

    fn begin_fill(&mut self) -> Stage {
        let order = Order::random(&mut self.job.rng);
        self.job.landmark.inspect(|&(cell, digits)| self.engine.restrict(cell.into(), digits));
        self.engine.enter(self.puzzle.view().givens);
        let patience = match self.job.refining.climb() {
            Some(climb) => Some(REFILL_PATIENCE << climb.failed_fills),
            None if self.is_jigsaw() => Some(FILL_PATIENCE),
            None => self.job.landmark.map(|_| LANDMARK_PATIENCE),
        };
        Stage::Fill(Backtracking::new(1, order, patience))
    }

    /// The clues of a climb have a solution, which a search in another order may find sooner.
    fn refill(&mut self) -> Stage {
        match self.job.refining.fail_fill() {
            ..MOST_REFILLS => self.begin_setup(true),
            _ => self.job.retry(),
        }
    }

    fn shuffle_cells(&mut self) {
        self.order.iter_mut().enumerate().for_each(|(index, cell)| *cell = index as u16);
        shuffle(&mut self.job.rng, self.order);
    }
}

/// The cells that share a side with the cell at `index`, and perhaps those that share a corner.
fn neighbours(size: Size, index: usize, with_corners: bool) -> impl Iterator<Item = usize> + Clone {
    const STEPS: [(i8, i8); 8] =
        [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let cell = size.cell(index);
    let steps = STEPS.iter().take(if with_corners { 8 } else { 4 });
    let cells = steps.filter_map(move |&(down, right)| size.step(cell, Offset::new(down, right)));
    cells.map(move |cell| size.index(cell))
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GenerateError {
    /// No grid satisfies the rules.
    NoSolution,
    /// Of all its attempts, none was as asked, or had jigsaw regions that could be filled.
    GaveUp,
    /// The symmetry needs a square grid.
    Symmetry,
    /// The grid or its clues are too large for the type of puzzle.
    TooLarge,
    /// The grid or its constraints are too large for the workspace.
    OutOfWorkspace,
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "no grid satisfies these rules",
            Self::Symmetry => "this symmetry needs a square grid",
            Self::GaveUp => "no such puzzle was found under these rules",
            Self::TooLarge => "the grid or its clues are too large for this type of puzzle",
            Self::OutOfWorkspace => "the grid or its constraints are too large for the workspace",
        })
    }
}

impl core::error::Error for GenerateError {}
