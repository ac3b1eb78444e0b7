//! Making puzzles.

mod distance;
mod records;

use core::fmt;

use self::distance::Climb;
use super::cars::Designing;
use super::graph::{Links, Step};
use super::puzzle::validate;
use super::quick::{Phase, QuickSolver};
use super::solve::SearchTables;
use super::{Difficulty, Motion, Patterns, PuzzleError, Rules, Slide, SolveError, Solving};
use crate::arena::OutOfWorkspace;
use crate::random::{self, Rng, XorShiftRng};
use crate::slices::Slice;
use crate::{Arena, Budget, Game, Job, Progress};

/// Shuffles that end at the goal this often mean that little or nothing else can be reached.
const MAX_SHUFFLES: u32 = 64;
/// The moves that a random walk tries, for each cell.
const WALK: u32 = 2048;

/// Works on a position, and tells whether the puzzle is made.
type Method = fn(&mut Generating<'_>, Draft<'_>, &mut Budget) -> Made;
pub(super) type Made = Result<bool, GenerateError>;

/// The position that is being made, and the memory to make it in.
pub(super) struct Draft<'d> {
    pub(super) rules: Rules<'d>,
    pub(super) labels: &'d mut [u16],
    pub(super) arena: Arena<'d>,
}

/// What to make. The default is a shuffle that is not solved already.
///
/// Tiles with one blank, and lines, are drawn uniformly from all positions that can be solved. The
/// blocks of the game take a long random walk, so they can be solved if they could before. Rules
/// that [design cars](Rules::designs_cars) get a new layout, of the default [`Difficulty`] or, below
/// 6x6, of a move for every four cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    layout: Option<&'a [u16]>,
    distance: Option<u32>,
    patterns: Option<Patterns<'a>>,
    /// A pointer, so that a firmware that asks for no proof links no search.
    proving: Option<Method>,
}

impl<'a> Options<'a> {
    /// With these blocks to shuffle. A search proves that they can be solved.
    #[must_use]
    pub const fn with_layout(self, layout: &'a [u16]) -> Self {
        Self { layout: Some(layout), proving: Some(prove), ..self }
    }

    /// With a shortest solution of exactly so many `moves`, or the proof that there is none.
    #[must_use]
    pub const fn with_distance(self, moves: u32) -> Self {
        Self { distance: Some(moves), proving: Some(prove), ..self }
    }

    /// Where the rules [design cars](Rules::designs_cars), with a layout of this `difficulty`.
    /// Unlike [`with_distance`](Self::with_distance), it links no search for other rules.
    #[must_use]
    pub const fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { distance: Some(difficulty.moves()), ..self }
    }

    /// With pattern databases, which make a distance faster to prove, and do not change the result.
    #[must_use]
    pub const fn with_patterns(self, patterns: Option<Patterns<'a>>) -> Self {
        Self { patterns, ..self }
    }
}

/// Makes a puzzle, as its [`Options`] say.
pub type Generator<'w, 'a, const CELLS: usize> = crate::Generator<'w, Slide<'a, CELLS>>;

/// The job of a [`Generator`].
pub struct Generating<'a> {
    options: Options<'a>,
    rng: XorShiftRng,
    survey: Phase,
    shuffles: u32,
    tries: u32,
    climb: Climb<'a>,
    design: Designing,
}

impl<'a> Generating<'a> {
    pub(super) fn new(options: Options<'a>, rng: XorShiftRng) -> Self {
        let (survey, climb, design) = Default::default();
        Self { options, rng, survey, shuffles: 0, tries: 0, climb, design }
    }
}

impl<const CELLS: usize> Job<&mut Slide<'_, CELLS>> for Generating<'_> {
    type Output = Result<(), GenerateError>;

    fn step(
        &mut self,
        game: &mut Slide<'_, CELLS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let (rules, method) = (game.rules(), self.options.proving.unwrap_or(shuffle));
        let labels = game.puzzle.labels.span_mut(0..rules.size().area());
        let made = if rules.designs_cars() {
            let usual = Difficulty::default().moves().min(labels.len() as u32 / 4);
            let moves = self.options.distance.unwrap_or(usual);
            self.design.work(moves, Draft { rules, labels, arena }, &mut self.rng, budget)
        } else {
            method(self, Draft { rules, labels, arena }, budget)
        };
        game.restart();
        if made == Ok(false) { Progress::Paused } else { Progress::Done(made.map(drop)) }
    }
}

fn shuffle(job: &mut Generating<'_>, draft: Draft<'_>, budget: &mut Budget) -> Made {
    let Draft { rules, labels, mut arena } = draft;
    let mut quick = QuickSolver::carve(rules, &mut arena)?;
    let area = labels.len() as u32;
    while !budget.is_spent() {
        if job.shuffles < MAX_SHUFFLES && rules.motion() != Motion::Blocks {
            if job.survey.is_surveying() {
                // A survey yields no step.
                let _ = quick.work(&mut job.survey);
                budget.charge(quick.board.take_cost());
                continue;
            }
            budget.charge(8 * area);
            quick.shuffle(&rules, labels, &mut job.rng);
            job.shuffles += 1;
        } else if job.tries < 2 * WALK * area {
            budget.charge(area);
            let m = random_step(&rules, &mut job.rng).to_move(&rules);
            if rules.check(labels, m).is_ok() {
                rules.apply(labels, m);
            }
            job.tries += 1;
            if job.tries < WALK * area {
                continue;
            }
        } else {
            return Err(GenerateError::AlwaysSolved);
        }
        if !rules.is_solved(labels) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Climbs to a distance, or else shuffles, and then searches where that leaves a doubt.
fn prove(job: &mut Generating<'_>, draft: Draft<'_>, budget: &mut Budget) -> Made {
    let Draft { rules, labels, mut arena } = draft;
    if let Some(layout) = job.options.layout.take() {
        validate(&rules, layout).map_err(GenerateError::Puzzle)?;
        labels.copy_from(layout);
    }
    if let Some(distance) = job.options.distance {
        return job.climb(distance, Draft { rules, labels, arena }, budget);
    }
    if let distance::Phase::Prove(search) = &mut job.climb.phase {
        let found = search.run(&mut SearchTables::carve(rules, &mut arena)?, arena, budget);
        return Ok(found.transpose().map_err(GenerateError::Layout)?.is_some());
    }
    let is_shuffled = shuffle(job, Draft { rules, labels, arena: arena.lend() }, budget)?;
    if is_shuffled && rules.motion() == Motion::Blocks {
        let search = Solving::of(&mut SearchTables::carve(rules, &mut arena)?, labels, None);
        job.climb.phase = distance::Phase::Prove(search);
    }
    Ok(is_shuffled && rules.motion() != Motion::Blocks)
}

fn random_step(rules: &Rules<'_>, rng: &mut impl Rng) -> Step {
    let (choice, ways) = (random::below(rng, Links::length(rules)), rules.ways().max(1));
    Step { cell: (choice / ways) as u8, way: (choice % ways) as u8 }
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GenerateError {
    /// The board is too large for the type, or the layout does not suit the rules.
    Puzzle(PuzzleError),
    /// The workspace is too small.
    OutOfWorkspace,
    /// The blocks cannot be solved, or a search cannot tell.
    Layout(SolveError),
    /// No move leads away from the goal.
    AlwaysSolved,
    /// No position is as far from the goal as was asked.
    TooFar {
        /// The greatest distance that there is.
        most: u32,
    },
    /// No position at the distance was found, though there may be one.
    GaveUp,
    /// A distance could not be proved.
    Solve(SolveError),
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Puzzle(error) => error.fmt(f),
            Self::OutOfWorkspace => SolveError::OutOfWorkspace.fmt(f),
            Self::Layout(error) => error.fmt(f),
            Self::AlwaysSolved => f.write_str("no move leads away from the goal"),
            Self::TooFar { most } => {
                write!(f, "there is no such position: none is more than {most} moves from the goal")
            }
            Self::GaveUp => f.write_str("no position that far away was found; there may be none"),
            Self::Solve(error) => write!(f, "the distance cannot be proved: {error}"),
        }
    }
}

impl core::error::Error for GenerateError {}

impl From<OutOfWorkspace> for GenerateError {
    fn from(_: OutOfWorkspace) -> Self {
        Self::OutOfWorkspace
    }
}
