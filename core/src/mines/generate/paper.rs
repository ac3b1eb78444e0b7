//! Making a board that is laid fit for paper.

use super::{Difficulty, GenerateError, Grade};
use crate::mines::board::Cells;
use crate::mines::deduce::mark::KNOWN;
use crate::mines::deduce::{Knowledge, Summary};
use crate::mines::logic::{self, Design, MAX_PUZZLE, Purpose};
use crate::mines::puzzle::Spot;
use crate::mines::{Mines, Puzzle};
use crate::random::{self, XorShiftRng};
use crate::slices::Slice;
use crate::task::done;
use crate::{Arena, Bound, Budget, Game, Job, Progress, parts};

/// Has the first click of a game's puzzle open enough cells that only one layout fits them, and
/// that deduction finds it. The mines stay, and the game starts again.
///
/// It yields what it has made sure of, if the board is small enough for a logic puzzle.
pub type Printer<'a, 'w, const CELLS: usize> = Bound<'w, Printing, &'w mut Mines<'a, CELLS>>;

/// The job of a [`Printer`].
pub struct Printing {
    difficulty: Option<Difficulty>,
    rng: XorShiftRng,
    design: Option<Design>,
    state: Option<Summary>,
}

impl Printing {
    /// A job whose puzzle takes steps of at most this `difficulty`, and if it can, no less.
    pub const fn new(difficulty: Option<Difficulty>, rng: XorShiftRng) -> Self {
        Self { difficulty, rng, design: None, state: None }
    }

    /// By the deductions that suit a board of any size.
    fn reveal<const CELLS: usize>(
        &mut self,
        game: &mut Mines<'_, CELLS>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        let (board, is_new) = (game.puzzle.board, self.state.is_none());
        let mut known =
            or_fail!(Knowledge::resume(&board, self.state.get_or_insert_default(), &mut arena));
        if is_new {
            game.restart();
            game.give_head_start();
            known.load(game.view(), 0);
        }
        loop {
            done!(known.propagate(budget));
            if done!(known.compare_next(budget)) {
                continue;
            }
            let tells = |&cell: &u16| {
                let is_unknown = |&other: &u16| !known.has(other, KNOWN);
                game.is_due(cell)
                    && (is_unknown(&cell)
                        || board.neighbors(cell, &mut Cells::new()).iter().any(is_unknown))
            };
            let from = random::below(&mut self.rng, board.size.area()) as u16;
            let is_settled = known.state.mines_left == 0;
            let Some(cell) =
                (from..board.area()).chain(0..from).find(tells).filter(|_| !is_settled)
            else {
                return Progress::Done(Ok(()));
            };
            game.puzzle.spots.update(cell, |spot| spot.0 |= Spot::GIVEN);
            game.open(cell);
            known.read_news(game.view());
            budget.charge(u32::from(board.area()) / 4);
        }
    }
}

impl<const CELLS: usize> Job<&mut Mines<'_, CELLS>> for Printing {
    type Output = Result<Option<Grade>, GenerateError>;

    fn step(
        &mut self,
        game: &mut Mines<'_, CELLS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let puzzle = &mut game.puzzle;
        if puzzle.details.start.is_none() {
            puzzle.details.start = puzzle
                .size()
                .cells()
                .find(|&it| puzzle.board.locate(it).is_ok() && !puzzle.is_mine(it));
        }
        let Puzzle { board, details, spots, .. } = puzzle;
        let grade = if board.size.area() <= MAX_PUZZLE || self.difficulty.is_some() {
            let design = self
                .design
                .get_or_insert_with(|| Design::new(Purpose::Paper, self.difficulty, *details));
            or_fail!(done!(logic::design::<{ parts::ALL }>(
                design,
                board,
                (spots, &mut self.rng),
                arena,
                budget
            )));
            Some(design.plan.grade)
        } else {
            or_fail!(done!(self.reveal(game, arena, budget)));
            None
        };
        game.restart();
        Progress::Done(Ok(grade))
    }
}
