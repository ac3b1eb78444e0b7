//! A game in progress, as the host sees it.
//!
//! History, hooks, saves and rollback after an error are the host's business, the same for every
//! game. It works on a clone and keeps that only on success, so these methods may fail halfway.

use std::any::Any;

use anyhow::Result;
use dyn_clone::DynClone;
use gridlet_core::{Cell, Player, Size, Status};
use serde_json::Value;

use super::{Puzzle, Search};
use crate::notation::Words;
use crate::render::Canvas;
use crate::work::Work;

/// One move of any game.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// Its command word.
    pub kind: &'static str,
    pub cell: Option<Cell>,
    /// A digit, a colour, a tile or whatever else the move needs; otherwise null.
    pub value: Value,
    pub player: Option<Player>,
    /// The command that makes exactly this move, such as `set r1c2 5`. Saves store it.
    pub text: String,
}

/// What a command comes to: moves to make as one turn, something to say, or both.
#[derive(Default)]
pub struct Effect {
    pub moves: Vec<Move>,
    pub text: String,
    /// Keys for the JSON reply and the Rhai result: an object, or null.
    pub json: Value,
    pub highlight: Vec<Cell>,
    /// Shown in place of the board.
    pub picture: Option<Canvas>,
    /// Whether it tells the player more than the board does, which rules out a best time.
    pub is_help: bool,
}

impl Effect {
    pub fn moves(moves: impl IntoIterator<Item = Move>) -> Self {
        Self { moves: moves.into_iter().collect(), ..Self::default() }
    }

    pub fn says(text: impl Into<String>, json: Value) -> Self {
        Self { text: text.into(), json, ..Self::default() }
    }

    pub fn add_line(&mut self, line: &str) {
        self.text = format!("{}\n{line}", self.text.trim_end()).trim().to_owned();
    }
}

/// Advice on what to do next. Following it again and again must end the game.
pub struct Hint {
    /// From a nudge to the answer. Each `hint` in the same position shows one step more.
    pub steps: Vec<HintStep>,
    pub next: Move,
    /// Further keys, such as the technique or the risk: an object, or null.
    pub json: Value,
}

pub struct HintStep {
    pub text: String,
    pub cells: Vec<Cell>,
}

/// A key or a click on the play screen, which keeps `q h u y r s n ? :` for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// Enter or the space bar.
    Confirm,
    /// Backspace or Delete.
    Erase,
    Up,
    Down,
    Left,
    Right,
    Click,
    RightClick,
    MiddleClick,
}

pub trait Play: Any + DynClone {
    fn size(&self) -> Size;

    fn status(&self) -> Status;

    fn winner(&self) -> Option<Player> {
        None
    }

    fn score(&self) -> Option<i64> {
        None
    }

    /// Whether the clock waits for the first move, and its time is shown at the end.
    fn is_race(&self) -> bool {
        false
    }

    /// The `board` key of one cell, as the player sees it.
    fn at(&self, cell: Cell) -> Value;

    /// Further keys of the JSON state, which are Rhai properties too: an object, or null.
    fn json(&self) -> Value {
        Value::Null
    }

    /// The board, with a spot for every cell.
    fn board(&self) -> Canvas;

    /// A line or two under the board: the counts and whose turn it is, or how the game ended.
    fn caption(&self) -> String;

    fn legal_moves(&self) -> Vec<Move>;

    /// Works out what one of the game's own commands comes to, without making its moves. The host
    /// refuses any words that are left over.
    fn command(&mut self, name: &str, words: &mut Words, search: &Search<'_>) -> Result<Effect>;

    fn play(&mut self, m: &Move, work: &Work) -> Result<()>;

    /// Goes back to the start, and makes `moves` again. What survives undo, survives this.
    fn replay(&mut self, _moves: &mut dyn Iterator<Item = &Move>) -> Result<()> {
        Ok(())
    }

    /// Takes what survives undo from `present`, the same game, whose place this one is taking.
    fn carry_over(&mut self, present: &dyn Play) -> Result<()> {
        self.recall(&present.memo())
    }

    /// The computer's move, if it is the computer's turn. Asked until it has none.
    fn reply(&mut self, _search: &Search<'_>) -> Result<Option<Move>> {
        Ok(None)
    }

    /// The moves of a loaded record, which are played at the start so that undo steps through it.
    fn record(&self) -> Vec<Move> {
        Vec::new()
    }

    fn check(&self, work: &Work) -> Result<Effect>;

    fn check_under(&self, search: &Search<'_>) -> Result<Effect> {
        self.check(search.work)
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint>;

    /// The moves that finish the game from here.
    fn solve(&mut self, words: &mut Words, search: &Search<'_>) -> Result<Effect>;

    /// The puzzle being played, for its ID and for saves.
    fn puzzle(&self) -> Box<dyn Puzzle>;

    /// Whatever a save needs beyond the puzzle and the moves: settings, and what survives undo.
    fn memo(&self) -> Value {
        Value::Null
    }

    /// Takes a [`memo`](Self::memo) back. When a save is restored, this is called on a fresh start
    /// of its puzzle, and again once its moves are replayed.
    fn recall(&mut self, _memo: &Value) -> Result<()> {
        Ok(())
    }

    /// The command for a key or click with the cursor on `cursor`. An arrow without one moves the
    /// cursor. The game may keep a mode of its own here, such as a colour to paint with.
    fn key(&mut self, key: Key, cursor: Cell) -> Option<String>;

    /// The game's own keys, in a few words: `space open  f flag`.
    fn legend(&self) -> String;
}

dyn_clone::clone_trait_object!(Play);
