//! Making puzzles: fill a grid, place the clues, then take givens away while one solution is left.

mod clues;
mod jigsaw;

use core::cmp::Ordering;
use core::fmt;

use self::clues::Placer;
use super::digits::bit;
use super::hint::Grading;
use super::solve::{Order, PerCell, Search, Setup};
use super::{Difficulty, KindId, Puzzle, Regions, Rules, Workspace};
use crate::Symmetry;
use crate::random::{Rng, shuffle};
use crate::slices::Slice;
use crate::symmetry::Motions;
use crate::task::done;
use crate::{Budget, Offset, Progress, Size, Task};

/// The grids that are tried for a difficulty, or for regions that can be filled.
const ATTEMPTS: u16 = 1000;
/// The dead ends after which a variant keeps a given rather than prove that it can go.
const DIG_PATIENCE: u32 = 100;
/// The dead ends after which a jigsaw's regions are drawn afresh.
const FILL_PATIENCE: u32 = 2000;
/// The trades that a jigsaw's regions are offered, for each cell.
const TRADES_PER_CELL: usize = 8;

/// The room up to which sums are implied. It steers the search, so it is the same in every workspace.
const WORDS_PER_CELL: usize = 16;

/// What a [`Generator`] is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Options {
    /// The pattern of the givens.
    pub symmetry: Symmetry,
}

/// Makes a puzzle that has exactly one solution under its rules.
///
/// It draws a jigsaw's regions, places the rules' kinds of clue, and chooses the givens. Under
/// classic rules, with no difficulty and no symmetry, no given can be spared.
pub struct Generator<
    'w,
    'a,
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
    'w,
    'a,
    R: Rng,
    const CELLS: usize,
    const CLUES: usize,
    const SIDE: usize,
    const BLOCKS: usize,
    const ROOM: usize,
> Generator<'w, 'a, R, CELLS, CLUES, SIDE, BLOCKS, ROOM>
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

    /// Asks for a rating in the band of `difficulty`. Only this links the deductions that rate.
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
                    _ if self.is_jigsaw() => self.retry(GenerateError::Regions),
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
            return Stage::Over(Err(GenerateError::NoRoom));
        }
        self.puzzle.clear();
        // Wild regions can seldom be filled on a large grid, so they get tamer as attempts fail.
        let tameness = usize::from(self.attempts / 2 % 6);
        let trades = (TRADES_PER_CELL * self.size().area()) >> tameness;
        Stage::Regions(if self.is_jigsaw() { trades } else { 0 })
    }

    fn retry(&mut self, otherwise: GenerateError) -> Stage {
        self.attempts += 1;
        if self.attempts < ATTEMPTS { Stage::Start } else { Stage::Over(Err(otherwise)) }
    }

    fn begin_fill(&mut self) -> Stage {
        self.workspace.engine().forget_blame();
        let order = Order::Random(self.rng.next_u32() | 1);
        Stage::Fill(Search::new(1, order, self.is_jigsaw().then_some(FILL_PATIENCE)))
    }

    fn shuffle_cells(&mut self) {
        let order = self.workspace.order.span_mut(0..self.puzzle.rules.size().area());
        order.iter_mut().enumerate().for_each(|(index, cell)| *cell = index as u8);
        shuffle(&mut self.rng, order);
    }

    fn begin_clues(&mut self) -> Stage {
        self.solution.copy_from(self.workspace.solution());
        if self.is_fast {
            return self.begin_digging();
        }
        if self.puzzle.rules.kinds().all(|kind| kind.placement().is_none()) {
            return Stage::SetUpClues(Setup::Start);
        }
        if CLUES == 0 {
            return Stage::Over(Err(GenerateError::NoRoom));
        }
        self.shuffle_cells();
        let taken = self.workspace.words().span_mut(0..self.puzzle.rules.size().area());
        taken.fill(0);
        for fixed in self.puzzle.view().constraints() {
            let claim = if fixed.is_absence() { 0 } else { clues::claim_of(&fixed) };
            fixed.indices().iter().for_each(|&cell| taken.update(cell, |taken| *taken |= claim));
        }
        Stage::Clues(0, 0)
    }

    fn place_clue(&mut self, place: usize, turn: u8, budget: &mut Budget) -> Stage {
        let (rules, size) = (self.puzzle.rules, self.size());
        if CLUES == 0 || place == size.area() {
            return Stage::SetUpClues(Setup::Start);
        }
        // The kinds take turns to go first, so that none crowds the others out.
        let kinds = usize::from(rules.kind_count());
        let id = (place + usize::from(turn)).checked_rem(kinds).unwrap_or(0);
        let kind = rules.kind(KindId(id as u8));
        if let Some(placement) = kind.placement() {
            let start = self.workspace.order.at(place);
            let (solution, taken, rng) = (&*self.solution, self.workspace.words(), &mut self.rng);
            let mut placer = Placer { kind, placement, size, solution, taken, rng };
            if placer.place(start, &mut self.puzzle).is_err() {
                return Stage::Over(Err(GenerateError::NoRoom));
            }
            budget.charge(50 * clues::TRIES);
        }
        budget.charge(2);
        if turn + 1 < rules.kind_count() {
            Stage::Clues(place, turn + 1)
        } else {
            Stage::Clues(place + 1, 0)
        }
    }

    fn begin_digging(&mut self) -> Stage {
        let engine = self.workspace.engine();
        engine.forget_blame();
        engine.solution.copy_from(&self.solution);
        self.root = engine.mark();
        self.puzzle.givens.copy_from(self.solution.span(0..self.puzzle.rules.size().area()));
        self.shuffle_cells();
        Stage::Dig(0)
    }

    /// Gives or empties the cell at `index` and its images.
    fn set_given(&mut self, index: u8, is_given: bool) {
        let size = self.size();
        for cell in self.symmetry.images(size, size.cell(index.into())) {
            let index = size.index(cell);
            self.puzzle.givens.put(index, if is_given { self.solution.at(index) } else { 0 });
        }
    }

    fn dig(&mut self, place: usize, budget: &mut Budget) -> Stage {
        let size = self.size();
        if place == size.area() {
            return Stage::Grade;
        }
        budget.charge(8);
        let cell = size.cell(self.workspace.order.at(place).into());
        if self.symmetry.images(size, cell).any(|image| image < cell) {
            return Stage::Dig(place + 1);
        }
        self.set_given(self.workspace.order.at(place), false);
        Stage::Check { place, image: 0, search: None }
    }

    fn begin_check(&mut self, place: usize, image: u8, budget: &mut Budget) -> Stage {
        let size = self.size();
        let first = size.cell(self.workspace.order.at(place).into());
        let Some(cell) = self.symmetry.images(size, first).nth(image.into()) else {
            return Stage::Dig(place + 1);
        };
        let (index, view, engine) = (size.index(cell), self.puzzle.view(), self.workspace.engine());
        let digit = self.solution.at(index);
        budget.charge(40);
        if engine.is_naked_single(index, view.givens) {
            return self.end_check(place, image, true);
        }
        #[cfg(not(target_os = "none"))]
        if let (true, Ok(givens)) = (self.is_fast, view.givens.try_into()) {
            let others = super::classic::Search::new(givens, 1).exclude(index, digit).finish();
            return self.end_check(place, image, others == 0);
        }

        engine.restrict(index, !bit(digit));
        engine.enter(view.givens);
        budget.charge(300);
        // Classic checks are exact, so that every target makes the same puzzle whichever solver it has.
        let patience = (!view.is_classic()).then_some(DIG_PATIENCE);
        Stage::Check { place, image, search: Some(Search::new(1, Order::Familiar, patience)) }
    }

    fn end_check(&mut self, place: usize, image: u8, is_forced: bool) -> Stage {
        if is_forced {
            return Stage::Check { place, image: image + 1, search: None };
        }
        self.set_given(self.workspace.order.at(place), true);
        Stage::Dig(place + 1)
    }

    /// A puzzle that is too hard gets a given back. One that is too easy is dropped.
    fn grade(&mut self, budget: &mut Budget) -> Progress<Stage> {
        let (view, area) = (self.puzzle.view(), self.size().area());
        let wanted = self.difficulty.map_or(Difficulty::Expert, |(wanted, _)| wanted);
        let grading = self.grading.get_or_insert_with(|| Grading::new(wanted.ceiling()));
        let rating = done!(grading.advance(
            view,
            self.solution.span(0..area),
            self.workspace.words(),
            budget
        ));
        self.grading = None;
        let empty =
            self.workspace.order.span(0..area).iter().rfind(|&&index| view.givens.at(index) == 0);
        Progress::Done(match (rating.map(|rating| rating.difficulty().cmp(&wanted)), empty) {
            (None, _) => Stage::Over(Err(GenerateError::OutOfWorkspace)),
            (Some(Ordering::Equal), _) => Stage::Over(Ok(())),
            (Some(Ordering::Greater), Some(&index)) => {
                self.set_given(index, true);
                Stage::Grade
            }
            _ => self.retry(GenerateError::Difficulty),
        })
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
> Task for Generator<'_, 'a, R, CELLS, CLUES, SIDE, BLOCKS, ROOM>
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
    /// None of the jigsaw regions that were tried could be filled.
    Regions,
    /// None of the puzzles that were tried had the difficulty.
    Difficulty,
    /// The grid or its clues are too large for the type of puzzle.
    NoRoom,
    /// The grid or its constraints are too large for the workspace.
    OutOfWorkspace,
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "no grid satisfies these rules",
            Self::Regions => "no regions were found that can be filled under these rules",
            Self::Difficulty => "no puzzle of that difficulty was found under these rules",
            Self::NoRoom => "there is no room for the grid or its clues",
            Self::OutOfWorkspace => "the grid or its constraints are too large for the workspace",
        })
    }
}

impl core::error::Error for GenerateError {}

#[test]
fn the_fast_path_makes_the_puzzles_of_a_small_chip() {
    for seed in 0..60 {
        let symmetry = if seed % 3 == 0 { Symmetry::QuarterTurn } else { Symmetry::None };

        let [fast, general] = [true, false].map(|is_fast| {
            let (rng, mut workspace) =
                (crate::random::seeded(seed), super::ClassicWorkspace::new());
            let mut generator =
                Generator::new(Rules::CLASSIC, Options { symmetry }, rng, &mut workspace);
            generator.is_fast = is_fast;
            if seed % 4 == 0 {
                generator = generator.with_difficulty(Difficulty::Medium);
            }
            let puzzle: Puzzle<'_, 81, 0> = generator.finish().unwrap();
            puzzle
        });
        assert_eq!(fast, general);
    }
}
