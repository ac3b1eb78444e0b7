//! The turns of a game, for undo and redo. Each costs the same, however long the game is.

use std::rc::Rc;

use anyhow::{Context, Result};
use json_patch::Patch;
use rpds::List;
use serde_json::Value;

use crate::games::Play;
use crate::variant::{History, Position, Ruling};
use crate::work::Work;

/// Undo replays moves from a copy of the game, of which one is kept after every so many.
const MOVES_PER_COPY: usize = 256;

/// What one undo takes back: the moves of one command, and the computer's reply to them.
pub(super) struct Turn {
    /// Every move up to the end of this turn.
    pub history: History,
    /// A command that makes all of its moves again, if it has many.
    pub command: Option<String>,
    pub score: Option<i64>,
    pub outcome: Option<String>,
    /// What it did to the hooks' memory, which may grow with every move.
    pub change: Patch,
    change_back: Patch,
    /// The game after this turn or an earlier one, and how many moves that was.
    copy: (Rc<dyn Play>, usize),
}

#[derive(Clone, Default)]
pub(super) struct Turns {
    /// Newest first. The oldest holds what came before the player's first move, and stays.
    played: List<Rc<Turn>>,
    undone: List<Rc<Turn>>,
    /// The hooks' memory after the last of `played`.
    memory: Value,
}

impl Turns {
    pub fn played(&self) -> usize {
        self.played.len()
    }

    pub fn undone(&self) -> usize {
        self.undone.len()
    }

    /// Played and undone, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Turn> {
        Vec::from_iter(&self.played).into_iter().rev().chain(&self.undone).map(|turn| &**turn)
    }

    /// Records the turn that led to `position`, and forgets those that were undone.
    pub fn push(&mut self, position: &Position, command: Option<String>) {
        let (Ruling { memory, score, outcome }, moves) =
            (position.ruling.clone(), position.history.count());
        let recent = self.played.first().filter(|last| moves - last.copy.1 < MOVES_PER_COPY);
        let turn = Turn {
            history: position.history.clone(),
            command,
            score,
            outcome,
            change: json_patch::diff(&self.memory, &memory),
            change_back: json_patch::diff(&memory, &self.memory),
            copy: recent.map_or_else(|| (position.play.clone(), moves), |last| last.copy.clone()),
        };
        self.played.push_front_mut(turn.into());
        (self.undone, self.memory) = (List::new(), memory);
    }

    /// Undoes or redoes turns until `played` are on the board, and returns what `present` becomes.
    pub fn go_to(&mut self, played: usize, present: &Position, work: &Work) -> Result<Position> {
        while self.played() != played {
            work.check()?;
            let is_undo = self.played() > played;
            let (from, to) = match is_undo {
                true => (&mut self.played, &mut self.undone),
                false => (&mut self.undone, &mut self.played),
            };
            let turn = from.first().context("there is no such turn")?.clone();
            apply(&mut self.memory, if is_undo { &turn.change_back } else { &turn.change })?;
            from.drop_first_mut();
            to.push_front_mut(turn);
        }
        self.memory.sort_all_objects();
        let Turn { history, score, outcome, copy: (copy, copied), .. } =
            &**self.played.first().context("there is no such turn")?;
        let mut play = dyn_clone::clone_box(&**copy);
        // The moves may depend on it, as on where the mines lie, but must not count in it again.
        play.carry_over(&*present.play)?;
        history.since(*copied).try_for_each(|m| play.play(m, work))?;
        play.carry_over(&*present.play)?;
        let ruling =
            Ruling { memory: self.memory.clone(), score: *score, outcome: outcome.clone() };
        Ok(Position { history: history.clone(), ruling, ..Position::new(present.game, play) })
    }
}

pub(super) fn apply(memory: &mut Value, change: &Patch) -> Result<()> {
    json_patch::patch(memory, change).context("the hooks' memory is damaged")
}
