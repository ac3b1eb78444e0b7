//! Proving a win: the narrow searches that find most wins quickly, then one of all moves.

use super::position::Logic;
use super::score::{PROVED, WIN};
use super::search::{AlphaBeta, Best, Goal};
use crate::gomoku::View;
use crate::task::done;
use crate::{Arena, Budget, Cell, Progress};

/// A win that no defence stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Win {
    /// Where it starts.
    pub cell: Cell,
    /// The most stones, of both colours, until the game ends. A quicker win may exist.
    pub stones: u16,
    /// The moves that it takes.
    pub means: Means,
}

/// The kind of moves that force a [`Win`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Means {
    /// Each threatens to win at once.
    Fours,
    /// Each makes a four or an open three.
    Threats,
    /// Any moves.
    Search,
}

impl Win {
    /// The win by one stone on `cell`.
    pub const fn at_once(cell: Cell) -> Self {
        Self { cell, stones: 1, means: Means::Search }
    }

    fn proved(best: Option<Best>, goal: Goal) -> Option<Self> {
        let Best { cell, score } = best.filter(|best| best.score >= PROVED)?;
        let means = match goal {
            Goal::Fours => Means::Fours,
            Goal::Threats => Means::Threats,
            Goal::Play | Goal::Proof => Means::Search,
        };
        Some(Self { cell, stones: WIN.abs_diff(score), means })
    }
}

/// The numbers of nodes at which the hunts for a win by fours, and by threats, give way.
#[derive(Clone, Copy)]
pub(in crate::gomoku) struct Hunts {
    pub fours: u32,
    pub threats: u32,
}

impl AlphaBeta {
    /// Runs the `hunts` if the rules let threats force, then the search that `begin_last` starts.
    /// It stops at the first that proves a win.
    pub fn pursue<const POINTS: usize>(
        &mut self,
        view: View<'_>,
        hunts: Option<Hunts>,
        begin_last: fn(&mut Self, View<'_>),
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Option<Win>> {
        match hunts {
            _ if !self.is_fresh() => {}
            Some(hunts) if self.can_hunt() => self.begin(Goal::Fours, hunts.fours),
            _ => begin_last(self, view),
        }
        loop {
            done!(self.advance::<POINTS>(self.goal, view, arena.lend(), budget));
            match (Win::proved(self.best, self.goal), self.goal, hunts) {
                (None, Goal::Fours, Some(hunts)) if self.is_cut_short() => {
                    self.resume(hunts.fours.midpoint(hunts.threats))
                }
                (None, Goal::Fours, Some(hunts)) => self.begin(Goal::Threats, hunts.threats),
                (None, Goal::Threats, _) => begin_last(self, view),
                (win, ..) => return Progress::Done(win),
            }
        }
    }

    /// Whether the rules let threats force.
    pub fn can_hunt(&self) -> bool {
        self.layout.logic == Logic::Plain
    }

    /// In place of a last search, ends the pursuit.
    pub fn give_up(&mut self, _: View<'_>) {
        (self.goal, self.best) = (Goal::Proof, None);
    }

    /// Starts a search for a win by any moves.
    pub fn begin_proof(&mut self, _: View<'_>) {
        self.begin(Goal::Proof, self.settings.nodes());
    }
}
