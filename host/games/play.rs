//! A game in progress, as the host sees it: a trait for each job.
//!
//! History, hooks, saves and rollback after an error are the host's business, the same for every
//! game. It works on a clone and keeps that only on success, so these methods may fail halfway.

use std::any::Any;

use anyhow::{Result, bail};
use dyn_clone::DynClone;
use gridlet_core::{Cell, Player};
use serde_json::Value;

use super::{AnyGame, Effect, Hint, Move, Puzzle, Search};
use crate::notation::Words;
use crate::render::Picture;
use crate::work::Work;

/// Whatever does all the jobs.
pub trait Play: Any + DynClone + Show + Control + Advise + Keep {}

impl<T: Any + DynClone + Show + Control + Advise + Keep> Play for T {}

dyn_clone::clone_trait_object!(Play);

/// The position, for people and for scripts.
pub trait Show {
    /// The core's game.
    fn game(&self) -> &dyn AnyGame;

    /// Its scene, with whatever the host adds.
    fn picture(&self) -> Picture {
        self.game().picture()
    }

    /// The cells that a clue at `cursor` is about, which the screen marks.
    fn cells_of_clue(&self, _cursor: Cell) -> Vec<Cell> {
        Vec::new()
    }

    /// A line or two under the board: the counts and whose turn it is, or how the game ended.
    fn caption(&self) -> String;

    /// The `board` key of one cell, as the player sees it.
    fn at(&self, cell: Cell) -> Value;

    /// Further keys of the JSON state, which are Rhai properties too: an object, or null.
    fn json(&self) -> Value;

    fn score(&self) -> Option<i64> {
        None
    }

    /// The score of a series of games that has ended, for the player's record.
    fn final_score(&self) -> Option<i64> {
        None
    }

    /// The colour that the computer plays, and the name of its level.
    fn opponent(&self) -> Option<(Player, String)> {
        None
    }

    /// Whether the clock waits for the first move, and its time is shown at the end.
    fn is_race(&self) -> bool {
        false
    }
}

/// Moves, from words and keys and back to words.
pub trait Control {
    fn play(&mut self, m: Move, work: &Work) -> Result<()>;

    /// Works out what one of the game's own commands comes to, without making its moves. The host
    /// refuses any words that are left over.
    fn command(&mut self, name: &str, words: &mut Words, search: &Search<'_>) -> Result<Effect>;

    /// The command that makes exactly `m`, such as `set r1c2 5`, in any position of this puzzle.
    /// Saves store it.
    fn spell(&self, m: Move) -> String;

    /// What scripts see as the `value` of `m`: a digit, a colour or a tile.
    fn value(&self, _m: Move) -> Value {
        Value::Null
    }

    /// The command for a key or click with the cursor on `cursor`. An arrow without one moves the
    /// cursor. The game may keep a mode of its own here, such as a colour to paint with.
    fn key(&mut self, key: Key, cursor: Cell) -> Option<String>;

    /// The game's own keys, in a few words: `space open  f flag`.
    fn legend(&self) -> String;
}

/// Searches, for the player and against them.
pub trait Advise {
    fn check(&self, search: &Search<'_>) -> Result<Effect>;

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint>;

    /// The `count` best moves, the best first.
    fn best_moves(&self, _count: usize, _search: &Search<'_>) -> Result<Effect> {
        bail!("only gomoku ranks its moves; ask for `hint` without a number")
    }

    /// The moves that finish the game from here.
    fn solve(&mut self, search: &Search<'_>) -> Result<Effect>;

    /// The computer's move, if it is the computer's turn. Asked until it has none.
    fn reply(&mut self, _search: &Search<'_>) -> Result<Option<Move>> {
        Ok(None)
    }
}

/// What outlasts a turn.
pub trait Keep {
    /// The puzzle being played, for its ID and for saves.
    fn puzzle(&self) -> Box<dyn Puzzle>;

    /// The puzzle with the moves that have been made, in a game whose puzzles can hold them.
    fn played(&self) -> Box<dyn Puzzle> {
        self.puzzle()
    }

    /// The puzzle that has what the player has entered as its givens.
    fn typed_in(&self) -> Option<Box<dyn Puzzle>> {
        None
    }

    /// The moves of a loaded record, which are played at the start so that undo steps through it.
    fn record(&self) -> Vec<Move> {
        Vec::new()
    }

    /// Whatever a save needs beyond the puzzle and the moves: settings, and what survives undo.
    fn memo(&self) -> Value {
        Value::Null
    }

    /// Takes a [`memo`](Self::memo) back. When a save is restored, this is called on a fresh start
    /// of its puzzle, and again once its moves are replayed.
    fn recall(&mut self, _memo: &Value) -> Result<()> {
        Ok(())
    }

    /// Takes what survives undo from `present`, the same game, whose place this one is taking.
    fn carry_over(&mut self, present: &dyn Play) -> Result<()> {
        self.recall(&present.memo())
    }
}

/// A key or a click on the play screen, which keeps `q h u y r n p S ? :` and Tab for itself.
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
    /// The button of the last click has been let go, after a drag from this cell.
    DragFrom(Cell),
}
