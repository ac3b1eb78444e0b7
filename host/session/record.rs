//! The player's record: how the games of each kind have gone.

use std::collections::BTreeMap;

use anyhow::Result;
use gridlet_core::Status;
use serde::{Deserialize, Serialize};

use super::Round;
use super::ledger::Ledger;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// By [`category`](Round::category).
    pub tallies: BTreeMap<String, Tally>,
    /// By the name of the variant.
    pub high_scores: BTreeMap<String, i64>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Tally {
    pub played: u64,
    pub won: u64,
    pub lost: u64,
    pub drawn: u64,
    /// Wins in a row, now and at most.
    pub streak: u64,
    pub best_streak: u64,
    /// Whether the last game has yet to end. Beginning another then breaks the streak.
    is_open: bool,
}

impl Ledger for Record {
    const FILE: &str = "record.json";
    const VERSION: u64 = 1;
}

impl Record {
    /// Counts `round` as played if it `has_just_begun`, and its first end. Returns a new high score.
    pub fn submit(round: &mut Round, has_just_begun: bool) -> Result<Option<i64>> {
        let result = result(round);
        let has_just_ended = result.is_some_and(Status::is_over) && !round.is_recorded;
        if !has_just_begun && !has_just_ended || result.is_none() {
            return Ok(None);
        }
        round.is_recorded |= has_just_ended;
        Self::change(|record| {
            let tally = record.tallies.entry(round.category()).or_default();
            if has_just_begun {
                tally.begin();
            }
            result.filter(|_| has_just_ended).into_iter().for_each(|result| tally.end(result));
            let (name, score) = (&round.variant.name, round.position.play.final_score());
            let high = score.filter(|_| score > record.high_scores.get(name).copied());
            record.high_scores.extend(high.map(|score| (name.clone(), score)));
            high
        })
    }
}

/// How `round` stands for the player. A game between two people is nobody's record.
fn result(round: &Round) -> Option<Status> {
    let position = &round.position;
    match (position.status(), position.play.opponent()) {
        (_, None) if position.history.since(0).next()?.player.is_some() => None,
        (Status::Won, Some((computer, _))) if position.winner() == Some(computer) => {
            Some(Status::Lost)
        }
        // Such a game stays unfinished.
        (Status::Won, opponent) if round.is_given_up || opponent.is_some() && round.aided => {
            Some(Status::Playing)
        }
        (status, _) => Some(status),
    }
}

impl Tally {
    fn begin(&mut self) {
        self.streak *= u64::from(!self.is_open);
        (self.played, self.is_open) = (self.played + 1, true);
    }

    fn end(&mut self, result: Status) {
        *match result {
            Status::Won => &mut self.won,
            Status::Draw => &mut self.drawn,
            _ => &mut self.lost,
        } += 1;
        self.streak = if result == Status::Won { self.streak + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        // A game may have been begun by a script, or on another machine.
        (self.played, self.is_open) = (self.played.max(self.won + self.drawn + self.lost), false);
    }
}
