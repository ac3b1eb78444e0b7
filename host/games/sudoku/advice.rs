//! Hints and solutions for a game in progress, as far as a variant's hooks allow them.

use anyhow::{Context, Result};
use gridlet_core::sudoku::{self, Solver, View};
use gridlet_core::{Game, random};
use serde_json::Value;

use super::count::{self, Count, End};
use super::moves::spell;
use super::{CoreGame, explain, with_workspace};
use crate::games::{Hint, HintStep, Move, Referee};
use crate::work::{Stopped, Work};

pub struct Adviser<'a> {
    pub game: &'a CoreGame<'static>,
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
        let hint = match referee {
            Some(referee) => self.refereed_hint(referee)?,
            None => self.deduce(&|_| Ok(true))?,
        };
        hint.context("the variant forbids every hint")
    }

    fn deduce(&self, is_good: &dyn Fn(sudoku::Move) -> Result<bool>) -> Result<Option<Hint>> {
        with_workspace(|workspace| explain::hint(self.game.view(), self.work, workspace, is_good))
    }

    fn solution(&self, view: View<'_>) -> Result<Option<Vec<u8>>> {
        with_workspace(|workspace| {
            let rng = &mut random::seeded(self.seed);
            let mut solver = Solver::new(view, workspace).with_limit(1).with_random_order(rng);
            self.work.run(&mut solver)??;
            Ok(solver.digits().map(<[u8]>::to_vec))
        })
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
    pub fn plan(&self, referee: &dyn Referee) -> Result<Option<Plan>> {
        let with_moves = |solution: Vec<u8>| -> Result<_> {
            Ok(count::entry(referee, &solution, self.work)?.map(|moves| Plan { solution, moves }))
        };
        if let Some(plan) = with_moves(self.nearest_solution()?)? {
            return Ok(Some(plan));
        }
        for start in [self.game, &CoreGame::new(self.game.puzzle().clone())] {
            match Count::refereed(start, 1, referee, self.work)? {
                Count { found: 1.., digits, .. } => return with_moves(digits.to_vec()),
                Count { end: End::OutOfTime, .. } => return Err(Stopped::OutOfTime.into()),
                _ => {}
            }
        }
        Ok(None)
    }

    /// A deduction after which the game can still be won, or else the next move of a way to win.
    fn refereed_hint(&self, referee: &dyn Referee) -> Result<Option<Hint>> {
        let (view, plan) = (self.game.view(), self.plan(referee)?);
        let is_good = |m| {
            let Some(after) = count::safely_after(referee, &spell(m)) else { return Ok(false) };
            let Some(Plan { solution, .. }) = &plan else { return Ok(true) };
            let wanted = |cell| solution[view.size().index(cell)];
            let is_progress = match m {
                sudoku::Move::Set(cell, digit) => digit == wanted(cell),
                sudoku::Move::Erase(cell) => view.at(cell) != Some(wanted(cell)),
                _ => true,
            };
            Ok(is_progress && count::entry(&*after, solution, self.work)?.is_some())
        };
        let deduced = self.deduce(&is_good)?;
        Ok(deduced.or_else(|| {
            let next = plan?.moves.into_iter().next()?;
            let text = format!("Under this variant's hooks, `{}` leads to a solution.", next.text);
            let steps = vec![HintStep { text, cells: next.cell.into_iter().collect() }];
            Some(Hint { steps, next, json: Value::Null })
        }))
    }
}
