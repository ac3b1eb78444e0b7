//! Hints and solutions for a game in progress, as far as a variant's hooks allow them.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::sudoku::{self, HintError, Solver, View};
use gridlet_core::{Cell, Game, random};
use serde_json::{Value, json};

use super::count::{self, Count, End};
use super::{CoreGame, MEMORY, explain};
use crate::games::{Effect, Hint, HintStep, Move, Referee};
use crate::work::{Stopped, Work};

const NO_WAY: &str = "no way was found to enter a solution past the hooks";

pub struct Adviser<'a> {
    pub game: &'a CoreGame<'a>,
    /// Chooses among the solutions, where there are several.
    pub seed: u64,
    pub work: &'a Work,
}

/// A solution, and the moves that enter it in an order that the hooks allow.
pub struct Plan {
    solution: Vec<u8>,
    pub moves: Vec<Move>,
}

impl Adviser<'_> {
    pub fn hint(&self, referee: Option<&dyn Referee>) -> Result<Hint> {
        match referee {
            Some(referee) => self.refereed_hint(referee),
            None => {
                explain::hint(self.game, self.work, &|_| Ok(true))?.context(HintError::GameOver)
            }
        }
    }

    /// Writes the true digit in `cell`, or else in the cell that the hint is about.
    pub fn answer(&self, cell: Option<Cell>, referee: Option<&dyn Referee>) -> Result<Effect> {
        let view = self.game.view();
        let cell = match cell {
            Some(cell) => cell,
            None => {
                self.hint(referee)?.next.action.cell.context("name a cell, as in `answer r4c5`")?
            }
        };
        let solution = match referee {
            Some(referee) => self.plan(referee)?.solution,
            None => self.nearest_solution()?,
        };
        let digit = solution[view.size().index(cell)];
        ensure!(digit != 0, sudoku::MoveError::OffBoard(cell));
        let (number, set) =
            (view.rules().number(digit), Move::of(self.game, sudoku::Move::Set(cell, digit)));
        let said = Effect::says(
            format!("{cell} is {number}."),
            json!({ "cell": cell.to_string(), "digit": number }),
        );
        let moves = Vec::from_iter((view.at(cell) != Some(digit)).then_some(set));
        Ok(Effect { moves, targets: vec![cell], is_help: true, ..said })
    }

    fn solution(&self, view: View<'_>) -> Result<Option<Vec<u8>>> {
        // A search in random order cannot learn, and with hidden cells it may take very long without that.
        if view.rules().geometry().hidden > 0
            && let Count { end: End::AllCounted, found, digits, .. } =
                Count::of(view, 2, self.work)?
        {
            return Ok((found > 0).then_some(digits));
        }
        self.work.lend(MEMORY, |arena| {
            let rng = &mut random::seeded(self.seed);
            let mut solver = Solver::new(view, arena).with_limit(1).with_random_order(rng);
            self.work.run(&mut solver)??;
            Ok(solver.digits().map(<[u8]>::to_vec))
        })?
    }

    /// A solution that keeps the player's digits, or else one of the givens alone.
    pub fn nearest_solution(&self) -> Result<Vec<u8>> {
        let view = self.game.view();
        let mut solution = self.solution(view)?;
        if solution.is_none() && view.digits() != view.givens() {
            solution = self.solution(self.game.puzzle().view())?;
        }
        solution.context("this puzzle has no solution")
    }

    /// The nearest solution that the hooks let the player enter.
    pub fn plan(&self, referee: &dyn Referee) -> Result<Plan> {
        let with_moves = |solution: Vec<u8>| -> Result<_> {
            Ok(count::entry(referee, &solution, self.work)?.map(|moves| Plan { solution, moves }))
        };
        if let Some(plan) = with_moves(self.nearest_solution()?)? {
            return Ok(plan);
        }
        for start in [self.game, &CoreGame::new(self.game.puzzle().clone())] {
            match Count::refereed(start, 1, referee, self.work)? {
                Count { found: 1.., digits, .. } => {
                    return with_moves(digits.to_vec())?.context(NO_WAY);
                }
                Count { end: End::OutOfTime, .. } => return Err(Stopped::OutOfTime.into()),
                _ => {}
            }
        }
        bail!(NO_WAY)
    }

    /// A deduction after which the game can still be won, or else the next move of a way to win.
    fn refereed_hint(&self, referee: &dyn Referee) -> Result<Hint> {
        let (view, Plan { solution, moves }) = (self.game.view(), self.plan(referee)?);
        let is_good = |m| {
            let Some(after) = count::safely_after(referee, Move::of(self.game, m)) else {
                return Ok(false);
            };
            let wanted = |cell| solution[view.size().index(cell)];
            let is_progress = match m {
                sudoku::Move::Set(cell, digit) => digit == wanted(cell),
                sudoku::Move::Erase(cell) => view.at(cell) != Some(wanted(cell)),
                _ => true,
            };
            Ok(is_progress && count::entry(&*after, &solution, self.work)?.is_some())
        };
        if let Some(deduced) = explain::hint(self.game, self.work, &is_good)? {
            return Ok(deduced);
        }
        let next = *moves.first().context(HintError::GameOver)?;
        let command = referee.play().spell(next);
        let text = format!("Under this variant's hooks, `{command}` leads to a solution.");
        let steps = vec![HintStep::new(text, Vec::from_iter(next.action.cell))];
        Ok(Hint { steps, next, json: Value::Null })
    }
}
