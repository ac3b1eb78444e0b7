//! What is known of a puzzle's solutions.

use anyhow::Result;
use gridlet_core::nonogram::{Difficulty, Solution, Solver, View};
use gridlet_core::{Cell, Effort, Size};
use serde_json::Value;

use super::hooked::{MOST_REFUSED, Survey};
use super::memory;
use super::puzzle::NonogramPuzzle;
use crate::games::{Referee, Search};
use crate::phrases::first_few;
use crate::work::{Stopped, Work};

/// What the solver found in the time that it had.
pub struct Answer {
    /// None if the time ran out.
    outcome: Option<Solution>,
    count: u32,
    /// The first two, in reading order.
    pub solutions: Vec<Vec<u8>>,
    pub differences: Vec<Cell>,
    /// Why a variant's hooks leave the count open.
    doubt: Option<String>,
}

impl Answer {
    /// Counts the solutions that keep the marks of `view`, up to `limit`.
    pub fn find(view: View<'_>, limit: u32, work: &Work) -> Result<Self> {
        Self::search(view, limit, false, work)
    }

    /// If it `is_rating`, by the weakest method that is enough.
    pub fn search(view: View<'_>, limit: u32, is_rating: bool, work: &Work) -> Result<Self> {
        let describe = |solver: &Solver<'_>| {
            let Solution { count, difficulty, .. } = solver.so_far();
            format!("{difficulty}; solutions so far: {count}")
        };
        work.lend(memory(view.clues()), |mut arena| {
            let solver = Solver::new(view, arena.lend()).with_effort(Effort::Most);
            let mut solver =
                if is_rating { solver.with_rating() } else { solver }.with_limit(limit);
            let outcome = match work.run_noting(&mut solver, describe) {
                Err(Stopped::OutOfTime) => None,
                finished => Some(finished??),
            };
            let solutions: Vec<_> = solver.solutions().map(<[u8]>::to_vec).collect();
            let (count, differences) =
                (solver.so_far().count, differences(view.size(), &solutions));
            Ok(Self { outcome, count, solutions, differences, doubt: None })
        })?
    }

    /// What is left of this answer about the clues, once its solutions are played under the hooks.
    pub fn under(self, puzzle: &NonogramPuzzle, limit: u32, search: &Search<'_>) -> Result<Self> {
        let Some(referee) = search.referee else { return Ok(self) };
        let (sheet, limit) = (&puzzle.sheet, limit as usize);
        let survey = Survey::of(puzzle, &sheet.givens, limit, referee, search.work)?;
        let (count, doubt) = (survey.plans.len() as u32, doubt(&survey, referee));
        let is_in_time = survey.is_complete || survey.plans.len() == limit || survey.refused > 0;
        let outcome = self.outcome.filter(|_| is_in_time).map(|mut outcome| {
            (outcome.count, outcome.is_complete) = (count, survey.is_complete && doubt.is_none());
            outcome
        });
        let solutions: Vec<_> = survey.plans.into_iter().take(2).map(|plan| plan.picture).collect();
        let differences = differences(sheet.size, &solutions);
        Ok(Self { outcome, count, solutions, differences, doubt })
    }

    pub fn is_unique(&self) -> bool {
        self.outcome.is_some_and(|outcome| outcome.is_unique())
    }

    /// Whether it is proved that there is no solution.
    pub fn is_impossible(&self) -> bool {
        self.count == 0 && self.outcome.is_some() && self.doubt.is_none()
    }

    fn status(&self) -> &'static str {
        match self.count {
            2.. => "multiple",
            _ if self.is_unique() => "unique",
            _ if self.is_impossible() => "none",
            _ => "unknown",
        }
    }

    /// What it took, unless there is no solution or the hooks leave that in doubt.
    pub fn difficulty(&self) -> Option<Difficulty> {
        Some(self.outcome.filter(|it| it.count > 0 && self.doubt.is_none())?.difficulty)
    }

    pub fn is_unsolved(&self) -> bool {
        self.count == 0 || self.outcome.is_none()
    }

    pub fn summary(&self) -> String {
        let is_complete = self.outcome.is_some_and(|outcome| outcome.is_complete);
        let verdict = match (self.count, is_complete) {
            (0, _) if self.doubt.is_some() => "Whether it can be won is unknown.".into(),
            (0, true) => "It has no solution.".into(),
            (0, false) => "The time ran out before a solution was found.".into(),
            (1, true) => "The solution is unique.".into(),
            (1, false) => "It has a solution; whether there are more is unknown.".into(),
            (count, _) => format!(
                "It has {}{count} solutions; two of them differ at {}.",
                if is_complete { "" } else { "at least " },
                some_of(&self.differences),
            ),
        };
        [verdict].into_iter().chain(self.doubt.clone()).collect::<Vec<_>>().join(" ")
    }

    /// Adds the keys that say how many solutions there are.
    pub fn add_verdict(&self, json: &mut Value) {
        json["status"] = self.status().into();
        json["count"] = self.count.into();
        if self.count > 1 {
            json["differences"] = names(&self.differences);
        }
        if let Some(doubt) = &self.doubt {
            json["reason"] = doubt.as_str().into();
        }
    }
}

fn differences(size: Size, solutions: &[Vec<u8>]) -> Vec<Cell> {
    let [first, second] = solutions else { return Vec::new() };
    size.cells().filter(|&cell| first[size.index(cell)] != second[size.index(cell)]).collect()
}

fn doubt(survey: &Survey, referee: &dyn Referee) -> Option<String> {
    let more = if survey.refused == MOST_REFUSED { ", and no more were tried" } else { "" };
    match survey.refused {
        0 => {
            referee.may_end_game().then(|| "A hook may declare wins that the clues do not.".into())
        }
        refused => Some(format!(
            "The hooks stopped {refused} of the pictures that fit the clues, in the order of moves \
             that was tried{more}."
        )),
    }
}

/// The first few of `items`, for a sentence.
pub fn some_of(items: &[impl ToString]) -> String {
    const SHOWN: usize = 12;
    first_few(items, SHOWN, ", ")
}

pub fn names(items: &[impl ToString]) -> Value {
    items.iter().map(ToString::to_string).collect()
}
