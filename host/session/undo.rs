//! Going back and forth among a round's turns.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::Round;
use super::turns::Turns;

impl Round {
    /// Takes back `count` turns, or as many as there are. Before the first, it takes back a restart.
    pub fn undo(&mut self, count: usize) -> Result<()> {
        if let Some(turns) = self.before_restart.take_if(|_| self.turns.played() == 1) {
            return self.go_among(turns.played(), turns);
        }
        ensure!(self.turns.played() > 1, "there is nothing to undo");
        self.go_to(self.turns.played().saturating_sub(count).max(1))
    }

    pub fn redo(&mut self, count: usize) -> Result<()> {
        ensure!(self.turns.undone() > 0, "there is nothing to redo");
        self.go_to(self.turns.played() + count.min(self.turns.undone()))
    }

    /// Undoes every turn. They can be redone until a new move is made.
    pub fn restart(&mut self) -> Result<()> {
        let before = (self.turns.played() > 1).then(|| self.turns.clone());
        self.go_to(1)?;
        self.before_restart = before.or(self.before_restart.take());
        Ok(())
    }

    pub(super) fn go_to(&mut self, played: usize) -> Result<()> {
        self.go_among(played, self.turns.clone())
    }

    fn go_among(&mut self, played: usize, mut turns: Turns) -> Result<()> {
        let position = turns.go_to(played, &self.position, &self.resources.work(Duration::MAX))?;
        self.aided |= self.position.status().is_over();
        (self.turns, self.position) = (turns, position);
        self.is_given_up = false;
        self.arrive();
        Ok(())
    }
}
