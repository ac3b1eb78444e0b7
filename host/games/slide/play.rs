//! A sliding puzzle in play.

use std::any::Any;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use gridlet_core::slide::{self, BLANK, Direction, Motion, Reason, WALL};
use gridlet_core::{Cell, Game, Status, Verb};
use serde_json::{Value, json};

use super::answer::{self, Answer, piece_word};
use super::commands::Rehearsal;
use super::labels::{Alphabet, Layout};
use super::puzzle::SlidePuzzle;
use super::search::{Found, Wait};
use super::{SlideGame, search};
use crate::games::{
    self, Advise, Control, Effect, Hint, HintStep, Keep, Key, Move, Play, Puzzle, Referee, Report,
    Search, Show,
};
use crate::notation::Words;
use crate::phrases::counted;
use crate::render::Picture;
use crate::work::Work;

#[derive(Clone)]
pub struct SlidePlay {
    board: SlideGame,
    /// The tile or block that the arrow keys move, where a direction alone names no move.
    held: Option<Cell>,
    /// Under hooks, the solution that hints follow, and how many of its steps have been made.
    plan: Option<(Rc<Found>, usize)>,
}

impl SlidePlay {
    pub fn new(board: SlideGame) -> Self {
        Self { board, held: None, plan: None }
    }

    pub fn board_of(referee: &dyn Referee) -> &SlideGame {
        let play: &dyn Any = referee.play();
        &play.downcast_ref::<Self>().expect("a slide's referee holds a slide").board
    }

    fn advice(&mut self, search: &Search<'_>) -> Result<slide::Hint> {
        if search.referee.is_none() {
            return search::hint(&self.board, search.work);
        }
        let (plan, made) = match &mut self.plan {
            Some(plan) => plan,
            none => {
                let found = Answer::find(&self.board, Wait::Briefly, search)?.outcome;
                none.insert((found.map_err(|failure| anyhow!("{failure}"))?.into(), 0))
            }
        };
        let left = &plan.steps[*made..];
        let next = *left.first().context(slide::MoveError::GameOver)?;
        let reason = if plan.is_optimal { Reason::Shortest } else { Reason::BestFound };
        Ok(slide::Hint::new(next, reason, Some(left.len() as u32)))
    }

    fn depths(&self, search: &Search<'_>) -> Result<Effect> {
        ensure!(search.referee.is_none(), "positions cannot be counted under a variant's hooks");
        let counts = search::depths(&self.board, search.work)?;
        let farthest = counts
            .len()
            .checked_sub(1)
            .context("no position that can be reached meets the goal")?;
        let (all, list) = (counts.iter().sum::<usize>(), counts.iter().map(usize::to_string));
        let text = format!(
            "{all} positions can reach the goal, the farthest in {}. By distance:\n{}",
            counted(farthest, "move"),
            list.collect::<Vec<_>>().join(" ")
        );
        Ok(Effect::says(text, json!({ "depths": counts })))
    }

    fn click(&mut self, cell: Cell) -> Option<String> {
        let (view, held) = (self.board.view(), self.held.take());
        let is_open = view.rules().motion() == Motion::Lines || view.at(cell) == BLANK;
        if let Some(from) = held.filter(|&from| is_open && from != cell) {
            if view.rules().has_leaps() {
                return Some(format!("move {from} to {cell}"));
            }
            let along = |way: &Direction| {
                let (step, gap) = (way.offset(), |to: u8, from: u8| to as i8 - from as i8);
                step.down * gap(cell.row, from.row) + step.right * gap(cell.column, from.column)
            };
            let way = Direction::ALL.into_iter().max_by_key(along)?;
            self.held = held;
            return Some(format!("{way} {from}"));
        }
        if view.push(cell).err() == Some(slide::MoveError::Ambiguous) {
            self.held = Some(cell).filter(|_| held != Some(cell));
            return None;
        }
        Some(format!("move {cell}"))
    }
}

impl Show for SlidePlay {
    fn game(&self) -> &dyn games::AnyGame {
        &self.board
    }

    fn picture(&self) -> Picture {
        let view = self.board.view();
        let is_block = view.rules().motion() == Motion::Blocks;
        let is_held = |&cell: &Cell| {
            self.held.is_some_and(|held| held == cell || is_block && view.at(held) == view.at(cell))
        };
        Picture::of(&view).highlighting(&view.size().cells().filter(is_held).collect::<Vec<_>>())
    }

    fn at(&self, cell: Cell) -> Value {
        Alphabet::of(self.board.rules()).json(self.board.view().at(cell))
    }

    fn json(&self) -> Value {
        let view = self.board.view();
        json!({
            "goal": Layout::goal(view.rules()).json(),
            "moves": view.moves(),
            "steps": view.steps(),
            "misplaced": view.misplaced(),
        })
    }

    fn caption(&self) -> String {
        let view = self.board.view();
        let mut moves = counted(view.moves() as usize, "move");
        if view.steps() != view.moves() {
            moves = format!("{moves} ({} steps)", view.steps());
        }
        match self.board.status() {
            Status::Playing => {
                format!("{moves}, {} misplaced", counted(view.misplaced(), piece_word(&self.board)))
            }
            _ => format!("Solved in {moves}."),
        }
    }
}

impl Control for SlidePlay {
    fn play(&mut self, m: Move, _: &Work) -> Result<()> {
        let step = m.typed(&self.board)?;
        self.board.play(step)?;
        let plan = self.plan.take().filter(|(plan, made)| plan.steps.get(*made) == Some(&step));
        self.plan = plan.map(|(plan, made)| (plan, made + 1));
        let ahead = self.board.rules().step(step.cell, step.direction);
        self.held = ahead.filter(|_| self.held == Some(step.cell));
        Ok(())
    }

    fn command(&mut self, name: &str, words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        let mut rehearsal = Rehearsal::new(&self.board);
        match Direction::ALL.into_iter().find(|way| way.name() == name) {
            Some(direction) => rehearsal.arrow(direction, words)?,
            None if name == "depths" => return self.depths(search),
            None => rehearsal.phrases(words)?,
        }
        Ok(Effect::moves(rehearsal.moves))
    }

    fn spell(&self, Move { action, .. }: Move) -> String {
        let rules = self.board.rules();
        if let (Verb::Move, Some(cell)) = (action.verb, action.cell) {
            let way = self.board.view().leap(action);
            let to = way.and_then(|way| rules.step(cell, way));
            return to.map_or(format!("move {cell}"), |to| format!("move {cell} to {to}"));
        }
        match action.cell.filter(|_| !self.board.rules().has_one_blank()) {
            Some(cell) => format!("{} {cell}", action.verb.name()),
            None => action.verb.name().into(),
        }
    }

    fn value(&self, m: Move) -> Value {
        Alphabet::of(self.board.rules()).json(self.board.view().piece(m.action))
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        let has_one_blank = self.board.rules().has_one_blank();
        // The arrows move the cursor, since they cannot name a leap.
        if self.board.rules().has_leaps() {
            return matches!(key, Key::Click | Key::Confirm).then(|| self.click(cursor))?;
        }
        let way = match key {
            Key::Up | Key::Char('i') => "up",
            Key::Down | Key::Char('k') => "down",
            Key::Left | Key::Char('j') => "left",
            Key::Right | Key::Char('l') => "right",
            Key::Click if has_one_blank => return Some(format!("move {cursor}")),
            Key::Click => return self.click(cursor),
            Key::Confirm if !has_one_blank => {
                let is_piece = !matches!(self.board.view().at(cursor), BLANK | WALL);
                self.held = Some(cursor).filter(|_| is_piece && self.held.is_none());
                return None;
            }
            _ => return None,
        };
        let cell = if let Key::Char(_) = key { Some(cursor) } else { self.held };
        if has_one_blank { Some(way.into()) } else { cell.map(|cell| format!("{way} {cell}")) }
    }

    fn legend(&self) -> String {
        match (self.board.rules().has_one_blank(), self.held) {
            (_, None) if self.board.rules().has_leaps() => "space moves a tile",
            (_, Some(_)) if self.board.rules().has_leaps() => "space on its blank",
            (true, _) => "arrows slide  click slides a line",
            (false, None) => "space pick up  ijkl push",
            (false, Some(_)) => "arrows slide  space put down",
        }
        .into()
    }
}

impl Advise for SlidePlay {
    fn check(&self, search: &Search<'_>) -> Result<Effect> {
        let (text, json) = answer::judge(&self.board, search)?;
        Ok(Effect::says(text, json))
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        let hint = self.advice(search)?;
        let is_optimal = hint.reason == Reason::Shortest;
        let reason = if is_optimal { "shortest" } else { "best found" };
        Ok(Hint {
            steps: vec![HintStep::of(&hint, &self.board)],
            next: Move::of(&self.board, hint.next),
            json: json!({ "reason": reason, "remaining": hint.steps_left, "optimal": is_optimal }),
        })
    }

    fn solve(&mut self, search: &Search<'_>) -> Result<Effect> {
        ensure!(self.board.status() == Status::Playing, slide::MoveError::GameOver);
        let answer = Answer::find(&self.board, Wait::WhileLikely, search)?;
        let Found { steps, .. } =
            answer.outcome.as_ref().map_err(|failure| anyhow!("{failure}"))?;
        let text = format!("{}:\n{}", answer.summary(), answer.lines());
        // In play, `moves` and `steps` are the counts of the game.
        let report = answer.json();
        let json = json!({
            "status": "solved",
            "solution": report["moves"],
            "length": report["length"],
            "optimal": report["optimal"],
        });
        let mut rehearsal = Rehearsal::new(&self.board);
        steps.iter().try_for_each(|&step| rehearsal.take(step))?;
        Ok(Effect { moves: rehearsal.moves, ..Effect::says(text, json) })
    }
}

impl Keep for SlidePlay {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        SlidePuzzle(SlideGame::new(self.board.puzzle().clone()), None).boxed()
    }

    fn carry_over(&mut self, _: &dyn Play) -> Result<()> {
        self.held = None;
        Ok(())
    }
}
