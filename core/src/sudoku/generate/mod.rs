//! Making puzzles: fill a grid, place the clues, then take givens away while one solution is left.
//! If more is asked, [`refine`] takes over.

mod climb;
mod clues;
mod dig;
mod draft;
mod growth;
mod jigsaw;
mod judge;
mod making;
mod options;
mod placer;
mod refine;
#[cfg(test)]
mod tests;

use core::fmt;

use self::clues::Placing;
pub(super) use self::clues::clue_bytes;
use self::draft::Draft;
use self::making::Making;
pub use self::options::Options;
use self::options::Plan;
use self::refine::{Context, Refining, Verdict};
use super::parts::{ALL, OPTIONS, PLACED, has};
use super::solve::{Backtracking, Engine, Setup, lender, with_engine_of};
use super::{Difficulty, Puzzle, Rules, Sudoku};
use crate::random::{Rng, XorShiftRng, below, seeded};
use crate::symmetry::Motions;
use crate::task::done;
use crate::{Arena, Budget, Game, Job, Offset, Progress, Size};

/// The grids that are tried for a difficulty, or for regions that can be filled.
const ATTEMPTS: u32 = 1000;
/// The number of difficulties.
const LEVELS: u8 = 5;
/// The room up to which sums are implied. It steers the search, so it is the same in every workspace.
/// Without a plan there is none, as a chip has little.
const WORDS_PER_CELL: u16 = 11;

/// The steps from a cell to those that share a side with it, and then a corner.
const STEPS: [(i8, i8); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The bytes that a generator takes before those of its solver.
pub(super) const fn memory(area: usize, has_plan: bool) -> usize {
    Arena::bytes_for::<u16>(area) + if has_plan { Arena::bytes_for::<u8>(area) } else { 0 }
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
    task: Task,
    refining: Refining,
    attempts: u32,
    /// A cell, and the digits that it has at this level and no other of the seed.
    landmark: Option<(u16, u16)>,
    /// Whether the solver has been set up with the clues.
    is_marked: bool,
    /// The solver's position before any given.
    root: u16,
    /// Whether the fast path for classic rules, where there is one, answers for the solver.
    is_fast: bool,
}

/// What a stage has in hand. It lies apart, so that a [`Stage`] is small to pass around.
enum Task {
    Setup(Setup),
    Placing(Placing),
    Search(Backtracking),
}

#[derive(Clone, Copy)]
enum Stage {
    Start,
    /// The trades left.
    Regions(usize),
    /// Before the grid is filled, and again once it has its clues.
    SetUp,
    Fill,
    Clues,
    Placed,
    /// Drawing the consequences of the clues, once for all the checks.
    Settle,
    /// The next place in the order.
    Dig(usize),
    /// The place just emptied, and one of its images.
    Check(usize, u8),
    /// Searching for a solution that differs there.
    Search(usize, u8),
    /// With whether there was none.
    Rewind(usize, u8, bool),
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
            task: Task::Setup(Setup::new(false, None)),
            refining: Refining::default(),
            landmark: None,
            attempts: 0,
            is_marked: false,
            root: 0,
            is_fast: cfg!(not(target_os = "none")) && rules == Rules::CLASSIC,
        }
    }

    /// The plan, if that is among the `PARTS` that are linked.
    #[inline(always)]
    fn plan<const PARTS: u32>(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| has(PARTS, OPTIONS))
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

    #[inline(never)]
    fn refine<const CELLS: usize, const CLUES: usize>(
        &mut self,
        puzzle: &mut Puzzle<'_, CELLS, CLUES>,
        (order, spare): (&[u16], &mut [u8]),
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Stage> {
        let Some(plan) = &self.plan else { return Progress::Done(Stage::Over(Ok(()))) };
        let mut draft = Draft::of(puzzle, self.symmetry);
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
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        self.step_with::<CELLS, CLUES, ALL>(game, arena, budget)
    }
}

impl Generating {
    /// For rules that were read for `PARTS`.
    #[inline(never)]
    pub(super) fn step_with<const CELLS: usize, const CLUES: usize, const PARTS: u32>(
        &mut self,
        game: &mut Sudoku<'_, CELLS, CLUES>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        let (rules, puzzle) = (game.puzzle.rules, &mut game.puzzle);
        let no_room = Progress::Done(Err(GenerateError::OutOfWorkspace));
        let (area, has_plan) = (rules.size().area(), self.plan::<PARTS>().is_some());
        let (Ok(order), Ok(spare)) = (arena.take(area), arena.take(area * usize::from(has_plan)))
        else {
            return no_room;
        };
        loop {
            self.stage = match self.stage {
                Stage::Over(result) => {
                    game.restart();
                    return Progress::Done(result);
                }
                _ if budget.is_spent() => return Progress::Paused,
                // Deductions take the solver's memory.
                Stage::Refine if has_plan => {
                    done!(self.refine(puzzle, (order, spare), arena.lend(), budget))
                }
                Stage::Refine => Stage::Over(Ok(())),
                Stage::Clues if CLUES > 0 && has(PARTS, PLACED) => {
                    let placed = self.place_clues::<CELLS, CLUES, PARTS>(
                        puzzle,
                        order,
                        arena.lend(),
                        budget,
                    );
                    done!(placed).map_or_else(|error| Stage::Over(Err(error)), |()| Stage::Placed)
                }
                _ => {
                    let make = |engine: &mut dyn Engine| {
                        Making::<CELLS, CLUES, PARTS> { job: self, puzzle, engine, order }
                            .run(budget)
                    };
                    let run = with_engine_of(lender::<PARTS>(&rules), rules, arena.lend(), make);
                    let Some(run) = run else { return no_room };
                    done!(run);
                    continue;
                }
            }
        }
    }
}

/// The cells that share a side with the cell at `index`.
fn neighbours(size: Size, index: usize) -> impl Iterator<Item = usize> + Clone {
    let cell = size.cell(index);
    let steps = STEPS.iter().take(4);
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
