//! A sliding puzzle in play.

use std::any::Any;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use gridlet_core::slide::{self, BLANK, Direction, Motion, WALL};
use gridlet_core::{Cell, Game, Size, Status};
use serde_json::{Value, json};

use super::answer::{self, Answer, counted, piece_word};
use super::commands::Rehearsal;
use super::labels::{Alphabet, Layout};
use super::puzzle::SlidePuzzle;
use super::search::{Effort, Found};
use super::{Board, paint, search};
use crate::games::{Effect, Hint, HintStep, Key, Move, Play, Puzzle, Referee, Report, Search};
use crate::notation::Words;
use crate::render::Canvas;
use crate::work::Work;

#[derive(Clone)]
pub struct SlidePlay {
    board: Board,
    /// The tile or block that the arrow keys move, where a direction alone names no move.
    held: Option<Cell>,
    /// Under hooks, the solution that hints follow, and how many of its steps have been made.
    plan: Option<(Rc<Found>, usize)>,
}

impl SlidePlay {
    pub fn new(board: Board) -> Self {
        Self { board, held: None, plan: None }
    }

    pub fn board_of(referee: &dyn Referee) -> &Board {
        let play: &dyn Any = referee.play();
        &play.downcast_ref::<Self>().expect("a slide's referee holds a slide").board
    }

    /// The next step of a solution, the steps that it has left, and whether it is a shortest one.
    fn next_step(&mut self, search: &Search<'_>) -> Result<(slide::Move, Option<u32>, bool)> {
        if search.referee.is_none() {
            let hint = search::hint(self.board.view(), search.work)?;
            return Ok((hint.next, hint.steps_left, hint.reason == slide::Reason::Shortest));
        }
        let (plan, made) = match &mut self.plan {
            Some(plan) => plan,
            none => {
                let found = Answer::find(&self.board, Effort::Hint, search)?.outcome;
                none.insert((found.map_err(|failure| anyhow!("{failure}"))?.into(), 0))
            }
        };
        let left = &plan.steps[*made..];
        let next = *left.first().context(slide::MoveError::GameOver)?;
        Ok((next, Some(left.len() as u32), plan.is_optimal))
    }

    /// `steps`, made one after another from the present position, as the host's moves.
    fn moves(&self, steps: &[slide::Move]) -> Result<Vec<Move>> {
        let mut board = self.board.clone();
        let make = |&step: &slide::Move| {
            let m = describe(&board, step);
            board.play(step)?;
            Ok(m)
        };
        steps.iter().map(make).collect()
    }

    fn step(&mut self, m: &Move) -> Result<()> {
        let (cell, direction) =
            m.cell.zip(direction(m.kind)).context("that is no move of this game")?;
        let step = slide::Move::new(cell, direction);
        self.board.play(step)?;
        let plan = self.plan.take().filter(|(plan, made)| plan.steps.get(*made) == Some(&step));
        self.plan = plan.map(|(plan, made)| (plan, made + 1));
        let ahead = self.board.rules().step(cell, direction);
        self.held = ahead.filter(|_| self.held == Some(cell));
        Ok(())
    }

    /// Names what `step` moves.
    fn subject(&self, step: slide::Move) -> String {
        let (rules, cell) = (self.board.rules(), step.cell);
        match rules.motion() {
            Motion::Lines if step.direction.is_horizontal() => format!("row {}", cell.row + 1),
            Motion::Lines => format!("column {}", cell.column + 1),
            _ => format!(
                "{} {}",
                piece_word(&self.board),
                Alphabet::of(rules).name(self.board.view().at(cell))
            ),
        }
    }

    fn depths(&self, search: &Search<'_>) -> Result<Effect> {
        ensure!(search.referee.is_none(), "positions cannot be counted under a variant's hooks");
        let counts = search::depths(self.board.view(), search.work)?;
        let farthest = counts
            .len()
            .checked_sub(1)
            .context("no position that can be reached meets the goal")?;
        let (all, list) = (counts.iter().sum::<usize>(), counts.iter().map(usize::to_string));
        let text = format!(
            "{all} positions can reach the goal, the farthest in {}. By distance:\n{}",
            counted(farthest as u32, "move"),
            list.collect::<Vec<_>>().join(" ")
        );
        Ok(Effect::says(text, json!({ "depths": counts })))
    }

    /// Picks up the tile on `cell`, or puts down the one that is held.
    fn toggle_hold(&mut self, cell: Cell) {
        let is_piece = !matches!(self.board.view().at(cell), BLANK | WALL);
        self.held = Some(cell).filter(|_| is_piece && self.held.is_none());
    }

    fn click(&mut self, cell: Cell) -> Option<String> {
        let (view, held) = (self.board.view(), self.held.take());
        let is_open = view.rules().motion() == Motion::Lines || view.at(cell) == BLANK;
        if let Some(from) = held.filter(|&from| is_open && from != cell) {
            let (down, right) = (cell.row.abs_diff(from.row), cell.column.abs_diff(from.column));
            let way = match (down > right, cell.row < from.row, cell.column < from.column) {
                (true, true, _) => "up",
                (true, false, _) => "down",
                (false, _, true) => "left",
                (false, _, false) => "right",
            };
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

fn direction(name: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|way| way.name() == name)
}

fn cells_moved(board: &Board, step: slide::Move) -> impl Iterator<Item = Cell> {
    let view = board.view();
    view.size().cells().filter(move |&cell| match view.rules().motion() {
        Motion::Lines if step.direction.is_horizontal() => cell.row == step.cell.row,
        Motion::Lines => cell.column == step.cell.column,
        Motion::Blocks => view.at(cell) == view.at(step.cell),
        _ => cell == step.cell,
    })
}

/// Each step that the rules allow. The core lists a block or a line once for each of its cells.
pub fn legal_steps(board: &Board) -> Vec<slide::Move> {
    let is_first = |step: slide::Move| {
        cells_moved(board, step).find(|&cell| board.view().at(cell) != WALL) == Some(step.cell)
    };
    let mut steps = Vec::new();
    board.legal_moves(|step| steps.extend(is_first(step).then_some(step)));
    steps
}

pub fn describe(board: &Board, step: slide::Move) -> Move {
    let (kind, rules) = (step.direction.name(), board.rules());
    Move {
        kind,
        cell: Some(step.cell),
        value: Alphabet::of(rules).json(board.view().at(step.cell)),
        player: None,
        text: if rules.has_one_blank() { kind.into() } else { format!("{kind} {}", step.cell) },
    }
}

impl Play for SlidePlay {
    fn size(&self) -> Size {
        self.board.rules().size()
    }

    fn status(&self) -> Status {
        self.board.status()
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

    fn board(&self) -> Canvas {
        paint::board_and_goal(self.board.view(), self.held)
    }

    fn caption(&self) -> String {
        let view = self.board.view();
        let mut moves = counted(view.moves(), "move");
        if view.steps() != view.moves() {
            moves = format!("{moves} ({} steps)", view.steps());
        }
        match self.status() {
            Status::Playing => format!(
                "{moves}, {} misplaced",
                counted(view.misplaced() as u32, piece_word(&self.board))
            ),
            _ => format!("Solved in {moves}."),
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        legal_steps(&self.board).into_iter().map(|step| describe(&self.board, step)).collect()
    }

    fn command(&mut self, name: &str, words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        let mut rehearsal = Rehearsal::new(&self.board);
        match direction(name) {
            Some(direction) => rehearsal.arrow(direction, words)?,
            None if name == "depths" => return self.depths(search),
            None => rehearsal.phrases(words)?,
        }
        self.moves(&rehearsal.steps).map(Effect::moves)
    }

    fn play(&mut self, m: &Move, _: &Work) -> Result<()> {
        self.step(m)
    }

    fn carry_over(&mut self, _: &dyn Play) -> Result<()> {
        self.held = None;
        Ok(())
    }

    fn check(&self, work: &Work) -> Result<Effect> {
        self.check_under(&Search::new(work))
    }

    fn check_under(&self, search: &Search<'_>) -> Result<Effect> {
        let (text, json) = answer::judge(&self.board, search)?;
        Ok(Effect::says(text, json))
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        let (step, steps_left, is_optimal) = self.next_step(search)?;
        let way = if is_optimal { "A shortest solution" } else { "The best solution found" };
        let mut text = format!("Move {} {}.", self.subject(step), step.direction.name());
        if let Some(left) = steps_left {
            let unit = if self.board.rules().motion() == Motion::Blocks { "step" } else { "move" };
            text += &format!(" {way} takes {} from here.", counted(left, unit));
        }
        let reason = if is_optimal { "shortest" } else { "best found" };
        let json = json!({ "reason": reason, "remaining": steps_left, "optimal": is_optimal });
        let steps = vec![HintStep { text, cells: cells_moved(&self.board, step).collect() }];
        Ok(Hint { steps, next: describe(&self.board, step), json })
    }

    fn solve(&mut self, _: &mut Words, search: &Search<'_>) -> Result<Effect> {
        ensure!(self.status() == Status::Playing, slide::MoveError::GameOver);
        let answer = Answer::find(&self.board, Effort::Usual, search)?;
        let Found { steps, .. } =
            answer.outcome.as_ref().map_err(|failure| anyhow!("{failure}"))?;
        let text = format!("{}:\n{}", answer.summary(), answer.lines().join("\n"));
        // In play, `moves` and `steps` are the counts of the game.
        let report = answer.json();
        let json = json!({
            "status": "solved",
            "solution": report["moves"],
            "length": report["length"],
            "optimal": report["optimal"],
        });
        Ok(Effect { moves: self.moves(steps)?, ..Effect::says(text, json) })
    }

    fn puzzle(&self) -> Box<dyn Puzzle> {
        SlidePuzzle(Board::new(self.board.puzzle().clone())).boxed()
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        let has_one_blank = self.board.rules().has_one_blank();
        let (way, cell) = match key {
            Key::Up => ("up", self.held),
            Key::Down => ("down", self.held),
            Key::Left => ("left", self.held),
            Key::Right => ("right", self.held),
            Key::Char('i') => ("up", Some(cursor)),
            Key::Char('k') => ("down", Some(cursor)),
            Key::Char('j') => ("left", Some(cursor)),
            Key::Char('l') => ("right", Some(cursor)),
            Key::Click if has_one_blank => return Some(format!("move {cursor}")),
            Key::Click => return self.click(cursor),
            Key::Confirm if !has_one_blank => {
                self.toggle_hold(cursor);
                return None;
            }
            _ => return None,
        };
        if has_one_blank { Some(way.into()) } else { cell.map(|cell| format!("{way} {cell}")) }
    }

    fn legend(&self) -> String {
        match (self.board.rules().has_one_blank(), self.held) {
            (true, _) => "arrows slide  click slides a line",
            (false, None) => "space pick up  ijkl push",
            (false, Some(_)) => "arrows slide  space put down",
        }
        .into()
    }
}
