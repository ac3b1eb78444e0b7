//! Mines behind the interface that all games share, and the memory that its jobs take.

use super::board::BoardRules;
use super::extension::{Extension, part};
use super::{GenerateError, Hint, Hinting, Laying, Level, Mines, Move, Options};
use super::{Puzzle, PuzzleError, Rules, SolveError, View};
use crate::parts::GENERATOR;
use crate::random::XorShiftRng;
use crate::{
    Arena, Bound, Budget, Capacity, Effort, Game, Job, Playable, Portable, Progress, Size, Task,
    Workspace,
};

/// The bytes of workspace for a board of `size`, unless it is a [logic puzzle](puzzle_memory).
///
/// Those of the least effort are all that laying mines and plain hints ever take. Odds take more as
/// the clues get more entangled: the usual effort counts most positions of the expert board.
pub const fn memory(size: Size, effort: Effort) -> usize {
    let marks = Arena::bytes_for::<u32>(size.area());
    match effort {
        Effort::Least => marks,
        Effort::Usual => 3 * marks + (2 << 10),
        Effort::Most => 16 << 20,
    }
}

/// The bytes of workspace in which a board of `size` is made, graded or explained as a logic puzzle.
pub fn puzzle_memory(rules: Rules<'_>, size: Size) -> usize {
    BoardRules::new(rules, size, 0).logic_memory().max(memory(size, Effort::Least))
}

/// The bytes in which to lay the expert board, and to give hints of the least effort on it.
pub const LEAST_MEMORY: usize = memory(Level::EXPERT.size, Effort::Least);

/// Room for that, and to count the odds of most positions of the expert board.
pub type ClassicWorkspace = Workspace<{ memory(Level::EXPERT.size, Effort::Usual) }>;

impl<'a, const CELLS: usize> Playable for Mines<'a, CELLS> {
    type Rules = Rules<'a>;
    type Puzzle = Puzzle<'a, CELLS>;
    type Options = Options;
    type Generating = Laying;
    type GenerateError = GenerateError;
    type Thinking = Hinting;
    type Hint = Hint;
    type HintError = SolveError;

    fn under(rules: Rules<'a>) -> Result<Self, GenerateError> {
        if rules.has_fixed_size() && rules.usual_size().area() > CELLS {
            return Err(PuzzleError::TooLarge.into());
        }
        Ok(Self::empty(rules))
    }

    fn puzzle(&self) -> &Self::Puzzle {
        &self.puzzle
    }

    fn memory(&self, effort: Effort) -> usize {
        let needed = |board: BoardRules<'_>| {
            memory(board.size, effort).max(if board.is_puzzle() { board.logic_memory() } else { 0 })
        };
        needed(self.puzzle.board).max(needed(usual_board(self.rules())))
    }

    #[inline(always)]
    fn generating(&self, options: Options, rng: XorShiftRng) -> Laying {
        Laying::new(self.rules(), options, rng)
    }

    fn preparing(&self, m: Move, rng: XorShiftRng) -> Option<Laying> {
        let Move::Open(start) = m else { return None };
        let is_due = !self.puzzle.is_laid && self.view().check(m).is_ok();
        let options = Options::new(self.puzzle.size(), self.puzzle.mine_count(), start);
        is_due.then(|| self.generating(options, rng))
    }

    #[inline(always)]
    fn hinting(_: View<'_>, effort: Effort) -> Hinting {
        Hinting::default().with(effort)
    }

    fn think(
        job: &mut Hinting,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, SolveError>> {
        job.step(view, arena, budget)
    }

    fn think_with<const PARTS: u32>(
        job: &mut Hinting,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, SolveError>> {
        job.step_with::<PARTS>(view, arena, budget)
    }

    fn generate_with<const PARTS: u32>(
        &mut self,
        job: &mut Laying,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        job.step_with::<PARTS, CELLS>(self, arena, budget)
    }
}

/// The board that the default options make.
fn usual_board(rules: Rules<'_>) -> BoardRules<'_> {
    let (size, mines) = Options::default().board(rules);
    BoardRules::new(rules, size, mines)
}

/// For the jobs that change the game.
impl<'a, J, T, const CELLS: usize> Task for Bound<'_, J, &mut Mines<'a, CELLS>>
where
    J: for<'g> Job<&'g mut Mines<'a, CELLS>, Output = T>,
{
    type Output = T;

    fn advance(&mut self, budget: &mut Budget) -> Progress<T> {
        self.job.step(self.subject, self.arena.lend(), budget)
    }
}

impl<'a, const CELLS: usize> Portable<'a> for Mines<'a, CELLS> {
    type Holding<const AREA: usize, const BYTES: usize> = Mines<'a, AREA>;

    const CAPACITY: Capacity = Capacity::of(CELLS);
    const STOCK: [Capacity; 2] = [Capacity::of(30 * 16), Capacity::of(50 * 40)];

    fn read_rules<const PARTS: u32>(tables: &'a [u8]) -> Option<Rules<'a>> {
        if PARTS & part::EXTENSION == 0 {
            return Rules::from_plain_tables(tables).ok();
        }
        let rules = Rules::with_extension(tables, Extension::of::<PARTS>()).ok()?;
        let method = if PARTS & GENERATOR == 0 { 0 } else { usual_board(rules).method_part() };
        part::links(PARTS, rules.parts() | method).then_some(rules)
    }

    fn parts(&self) -> u32 {
        // An export that has puzzles never makes the usual board.
        let board = if self.puzzle.is_laid { self.puzzle.board } else { usual_board(self.rules()) };
        match self.rules().parts() | board.method_part() {
            part::DEDUCTION if Rules::from_plain_tables(self.rules().tables()).is_ok() => 0,
            parts => part::EXTENSION | parts,
        }
    }

    fn needs(&self) -> Capacity {
        let (usual, _) = Options::default().board(self.rules());
        Capacity::of(usual.area().max(self.puzzle.size().area()))
    }
}
