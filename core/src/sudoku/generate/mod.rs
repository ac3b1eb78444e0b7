//! Making puzzles: fill a grid, place the clues, then take givens away while one solution is left.

mod clues;
mod dig;
mod jigsaw;
mod placer;
#[cfg(test)]
mod tests;

use core::fmt;

use super::hint::Grading;
use super::solve::{Order, PerCell, Search, Setup};
use super::{Difficulty, Puzzle, Regions, Rules, Workspace};
use crate::Symmetry;
use crate::random::{Rng, shuffle};
use crate::slices::Slice;
use crate::symmetry::Motions;
use crate::task::done;
use crate::{Budget, Offset, Progress, Size, Task};

/// The grids that are tried for a difficulty, or for regions that can be filled.
const ATTEMPTS: u16 = 1000;
/// The dead ends after which a jigsaw's regions are drawn afresh.
const FILL_PATIENCE: u32 = 2000;
/// The trades that a jigsaw's regions are offered, for each cell.
const TRADES_PER_CELL: usize = 8;

/// The room up to which sums are implied. It steers the search, so it is the same in every workspace.
const WORDS_PER_CELL: usize = 16;

/// What a [`Generator`] is asked for. For a difficulty, see [`Generator::with_difficulty`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Options {
    /// The pattern of the givens.
    pub symmetry: Symmetry,
}

impl Options {
    /// Sets the pattern of the givens.
    #[must_use]
    pub const fn with_symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = symmetry;
        self
    }
}

/// Makes a puzzle that has exactly one solution under its rules.
///
/// It draws a jigsaw's regions, places the rules' kinds of clue, and chooses the givens. Under
/// classic rules, with no difficulty and no symmetry, no given can be spared.
pub struct Generator<
    'a,
    'w,
    R,
    const CELLS: usize,
    const CLUES: usize,
    const SIDE: usize,
    const BLOCKS: usize,
    const ROOM: usize,
> {
    puzzle: Puzzle<'a, CELLS, CLUES>,
    workspace: &'w mut Workspace<SIDE, BLOCKS, ROOM>,
    symmetry: Motions,
    /// What is asked for, and what grades a puzzle.
    difficulty: Option<(Difficulty, Step<Self>)>,
    rng: R,
    stage: Stage,
    grading: Option<Grading>,
    attempts: u16,
    solution: PerCell<u8, SIDE>,
    /// The solver's position before any given.
    root: u16,
    /// Whether the fast path for classic rules, where there is one, answers for the solver.
    is_fast: bool,
}

/// A stage behind a pointer, so that its code is linked only where it is asked for.
type Step<G> = fn(&mut G, &mut Budget) -> Progress<Stage>;

enum Stage {
    Start,
    /// The trades left.
    Regions(usize),
    SetUpRules(Setup),
    Fill(Search),
    /// The next place in the order, and the next kind to start there.
    Clues(usize, u8),
    SetUpClues(Setup),
    /// Drawing the consequences of the clues, once for all the checks.
    Settle,
    /// The next place in the order.
    Dig(usize),
    /// A search for a solution that differs in one of the cells just emptied.
    Check {
        place: usize,
        image: u8,
        search: Option<Search>,
    },
    Grade,
    Over(Result<(), GenerateError>),
}

impl<
    'a,
    'w,
    R: Rng,
    const CELLS: usize,
    const CLUES: usize,
    const SIDE: usize,
    const BLOCKS: usize,
    const ROOM: usize,
> Generator<'a, 'w, R, CELLS, CLUES, SIDE, BLOCKS, ROOM>
{
    /// A generator of a puzzle under `rules`.
    pub fn new(
        rules: Rules<'a>,
        options: Options,
        rng: R,
        workspace: &'w mut Workspace<SIDE, BLOCKS, ROOM>,
    ) -> Self {
        Self {
            puzzle: Puzzle::blank(rules),
            workspace,
            symmetry: Motions::of(options.symmetry),
            difficulty: None,
            rng,
            stage: Stage::Start,
            grading: None,
            attempts: 0,
            solution: PerCell::new(0),
            root: 0,
            is_fast: cfg!(not(target_os = "none")) && rules == Rules::CLASSIC,
        }
    }

    /// Asks for a rating in the band of `difficulty`.
    ///
    /// It is a call, and no field of [`Options`], so that a firmware that never makes it does not
    /// link the deductions that rate.
    #[must_use]
    pub const fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = Some((difficulty, Self::grade));
        self
    }

    fn size(&self) -> Size {
        self.puzzle.rules.size()
    }

    fn is_jigsaw(&self) -> bool {
        matches!(self.puzzle.rules.regions(), Regions::Jigsaw)
    }

    /// Does a piece of the present stage, and returns the stage to go on with.
    fn step(&mut self, budget: &mut Budget) -> Progress<Stage> {
        let (view, rules) = (self.puzzle.view(), self.puzzle.rules);
        let room = WORDS_PER_CELL * view.digits.len();
        let no_room = |_| Stage::Over(Err(GenerateError::OutOfWorkspace));
        Progress::Done(match &mut self.stage {
            Stage::Start => {
                budget.charge(100);
                self.start()
            }
            Stage::Regions(0) => Stage::SetUpRules(Setup::Start),
            &mut Stage::Regions(left) => {
                jigsaw::trade(&mut self.puzzle.regions, rules.size(), &mut self.rng);
                budget.charge(150);
                Stage::Regions(left - 1)
            }
            Stage::SetUpRules(setup) => {
                done!(self.workspace.engine().set_up(setup, &view, false, room, budget))
                    .map_or_else(no_room, |()| self.begin_fill())
            }
            Stage::Fill(search) => {
                match done!(self.workspace.engine().search(search, rules, budget)) {
                    Some(1) => self.begin_clues(),
                    _ if self.is_jigsaw() => self.retry(),
                    _ => Stage::Over(Err(GenerateError::NoSolution)),
                }
            }
            &mut Stage::Clues(place, kind) => self.place_clue(place, kind, budget),
            Stage::SetUpClues(setup) => {
                done!(self.workspace.engine().set_up(setup, &view, true, room, budget))
                    .map_or_else(no_room, |()| Stage::Settle)
            }
            Stage::Settle => {
                // The solution fits every clue, so there is no contradiction to meet.
                _ = done!(self.workspace.engine().propagate(rules, budget));
                budget.charge(300);
                self.begin_digging()
            }
            &mut Stage::Dig(place) => self.dig(place, budget),
            &mut Stage::Check { place, image, search: None } => {
                self.begin_check(place, image, budget)
            }
            &mut Stage::Check { place, image, search: Some(ref mut search) } => {
                let others = done!(self.workspace.engine().search(search, rules, budget));
                self.workspace.engine().rewind(self.root);
                budget.charge(300);
                self.end_check(place, image, others == Some(0))
            }
            Stage::Grade => match self.difficulty {
                Some((_, grade)) => done!(grade(self, budget)),
                None => Stage::Over(Ok(())),
            },
            &mut Stage::Over(result) => Stage::Over(result),
        })
    }

    fn start(&mut self) -> Stage {
        if self.size().area() > CELLS {
            return Stage::Over(Err(GenerateError::TooLarge));
        }
        self.puzzle.clear();
        // Wild regions can seldom be filled on a large grid, so they get tamer as attempts fail.
        let tameness = usize::from(self.attempts / 2 % 6);
        let trades = (TRADES_PER_CELL * self.size().area()) >> tameness;
        Stage::Regions(if self.is_jigsaw() { trades } else { 0 })
    }

    fn retry(&mut self) -> Stage {
        self.attempts += 1;
        if self.attempts < ATTEMPTS {
            Stage::Start
        } else {
            Stage::Over(Err(GenerateError::GaveUp))
        }
    }

    fn begin_fill(&mut self) -> Stage {
        self.workspace.engine().forget_blame();
        let order = Order::random(&mut self.rng);
        Stage::Fill(Search::new(1, order, self.is_jigsaw().then_some(FILL_PATIENCE)))
    }

    fn shuffle_cells(&mut self) {
        let order = self.workspace.order.span_mut(0..self.puzzle.rules.size().area());
        order.iter_mut().enumerate().for_each(|(index, cell)| *cell = index as u8);
        shuffle(&mut self.rng, order);
    }
}

impl<
    'a,
    R: Rng,
    const CELLS: usize,
    const CLUES: usize,
    const SIDE: usize,
    const BLOCKS: usize,
    const ROOM: usize,
> Task for Generator<'a, '_, R, CELLS, CLUES, SIDE, BLOCKS, ROOM>
{
    type Output = Result<Puzzle<'a, CELLS, CLUES>, GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        loop {
            match self.stage {
                Stage::Over(result) => return Progress::Done(result.map(|()| self.puzzle.clone())),
                _ if budget.is_spent() => return Progress::Paused,
                _ => self.stage = done!(self.step(budget)),
            }
        }
    }
}

/// The cells that share a side with the cell at `index`, and perhaps those that share a corner.
fn neighbours(size: Size, index: usize, with_corners: bool) -> impl Iterator<Item = usize> + Clone {
    const STEPS: [(i8, i8); 8] =
        [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let cell = size.cell(index);
    let steps = STEPS.iter().take(if with_corners { 8 } else { 4 });
    steps.filter_map(move |&(down, right)| {
        Some(size.index(size.step(cell, Offset::new(down, right))?))
    })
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
    /// The grid or its clues are too large for the type of puzzle.
    TooLarge,
    /// The grid or its constraints are too large for the workspace.
    OutOfWorkspace,
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "no grid satisfies these rules",
            Self::GaveUp => "no such puzzle was found under these rules",
            Self::TooLarge => "the grid or its clues are too large for this type of puzzle",
            Self::OutOfWorkspace => "the grid or its constraints are too large for the workspace",
        })
    }
}

impl core::error::Error for GenerateError {}
