//! Making puzzles: fill a grid, place the clues, then take givens away while one solution is left.

mod clues;
mod dig;
mod jigsaw;
mod placer;
#[cfg(test)]
mod tests;

use core::fmt;

use self::dig::Level;
use super::hint::Ladder;
use super::solve::{Backtracking, Engine, Order, Setup, with_engine};
use super::{Difficulty, Puzzle, Regions, Rules, Sudoku};
use crate::random::{XorShiftRng, shuffle};
use crate::symmetry::Motions;
use crate::task::done;
use crate::{Arena, Budget, Game, Job, Offset, Progress, Size, Symmetry};

/// The grids that are tried for a difficulty, or for regions that can be filled.
const ATTEMPTS: u16 = 1000;
/// The dead ends after which a jigsaw's regions are drawn afresh.
const FILL_PATIENCE: u32 = 2000;
/// The trades that a jigsaw's regions are offered, for each cell.
const TRADES_PER_CELL: usize = 8;

/// The room up to which sums are implied. It steers the search, so it is the same in every workspace.
const WORDS_PER_CELL: usize = 16;

/// The bytes that a generator takes before those of its solver.
pub(super) const fn memory(area: usize) -> usize {
    2 * Arena::bytes_for::<u16>(area)
}

/// What a [`Generator`] is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The pattern of the givens.
    pub symmetry: Symmetry,
    level: Option<Level>,
}

impl Options {
    /// Sets the pattern of the givens.
    #[must_use]
    pub const fn with_symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Asks for a rating in the band of `difficulty`. A firmware that never does links no rating.
    #[must_use]
    pub const fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        self.level = Some(Level::new(difficulty));
        self
    }
}

/// Makes a puzzle that has exactly one solution under its rules.
///
/// It draws a jigsaw's regions, places the rules' kinds of clue, and chooses the givens. Under
/// classic rules, with no difficulty and no symmetry, no given can be spared.
pub type Generator<'a, 'w, const CELLS: usize, const CLUES: usize> =
    crate::Generator<'w, Sudoku<'a, CELLS, CLUES>>;

impl<const CELLS: usize, const CLUES: usize> Generator<'_, '_, CELLS, CLUES> {
    /// As [`Options::with_difficulty`].
    pub fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        self.work.iter_mut().for_each(|(_, job)| job.level = Some(Level::new(difficulty)));
        self
    }
}

/// The job of a [`Generator`].
pub struct Generating {
    symmetry: Motions,
    level: Option<Level>,
    rng: XorShiftRng,
    stage: Stage,
    setup: Setup,
    ladder: Option<Ladder>,
    attempts: u16,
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
    Grade,
    Over(Result<(), GenerateError>),
}

impl Generating {
    pub(super) fn new(rules: Rules<'_>, options: Options, rng: XorShiftRng) -> Self {
        Self {
            symmetry: Motions::of(options.symmetry),
            level: options.level,
            rng,
            stage: Stage::Start,
            setup: Setup::new(false, None),
            ladder: None,
            attempts: 0,
            root: 0,
            is_fast: cfg!(not(target_os = "none")) && rules == Rules::CLASSIC,
        }
    }

    fn retry(&mut self) -> Stage {
        self.attempts += 1;
        let gave_up = Stage::Over(Err(GenerateError::GaveUp));
        if self.attempts < ATTEMPTS { Stage::Start } else { gave_up }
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
                Stage::Grade => self.stage = done!(self.grade(puzzle, order, arena.lend(), budget)),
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
        self.job.setup = Setup::new(is_marked, Some(WORDS_PER_CELL * self.order.len()));
        Stage::SetUp
    }

    /// Goes through the stages up to the grading.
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
                        Ok(()) if job.setup.is_marked => Stage::Settle,
                        Ok(()) => self.begin_fill(),
                        Err(_) => Stage::Over(Err(GenerateError::OutOfWorkspace)),
                    }
                }
                Stage::Fill(search) => match done!(self.engine.search(search, budget)) {
                    Some(1) => self.begin_clues(),
                    _ if self.is_jigsaw() => self.job.retry(),
                    _ => Stage::Over(Err(GenerateError::NoSolution)),
                },
                &mut Stage::Clues(place, kind) => self.place_clue(place, kind, budget),
                Stage::Settle => {
                    self.job.root = done!(self.engine.settle(budget));
                    budget.charge(300);
                    self.begin_digging()
                }
                &mut Stage::Dig(place) => self.dig(place, budget),
                &mut Stage::Check(place, image, None) => self.begin_check(place, image, budget),
                &mut Stage::Check(place, image, Some(ref mut search)) => {
                    let others = done!(self.engine.search(search, budget));
                    self.engine.rewind(self.job.root);
                    budget.charge(300);
                    self.end_check(place, image, others == Some(0))
                }
                Stage::Grade | Stage::Over(_) => return Progress::Done(()),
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
        // Wild regions can seldom be filled on a large grid, so they get tamer as attempts fail.
        let tameness = usize::from(self.job.attempts / 2 % 6);
        let trades = (TRADES_PER_CELL * self.size().area()) >> tameness;
        Stage::Regions(if self.is_jigsaw() { trades } else { 0 })
    }

    fn begin_fill(&mut self) -> Stage {
        self.engine.reset_weights();
        let order = Order::random(&mut self.job.rng);
        Stage::Fill(Backtracking::new(1, order, self.is_jigsaw().then_some(FILL_PATIENCE)))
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
    /// Of 1,000 attempts, none had the difficulty, or jigsaw regions that could be filled.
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
