//! The best time for each kind of puzzle.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use gridlet_core::Status;
use serde::{Deserialize, Serialize};

use super::{Ledger, Round};
use crate::input::tidy;
use crate::synonyms;

/// Options that choose a puzzle, not a kind of puzzle.
const INCIDENTAL: [&str; 6] = ["seed", "id", "puzzle", "size", "start", "time"];

#[derive(Default, Serialize, Deserialize)]
pub struct BestTimes {
    /// Milliseconds, by [`category`](Round::category).
    #[serde(default)]
    times: BTreeMap<String, u64>,
}

impl Ledger for BestTimes {
    const FILE: &str = "best-times.json";
    const VERSION: u64 = 1;
}

impl BestTimes {
    pub fn get(&self, category: &str) -> Option<Duration> {
        self.times.get(category).copied().map(Duration::from_millis)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Duration)> {
        self.times.iter().map(|(category, &time)| (category.as_str(), Duration::from_millis(time)))
    }

    /// Records the time of `round` if it is a puzzle won without help, and says if that is a best.
    pub fn submit(round: &Round) -> Result<bool> {
        if round.aided
            || round.position.status() != Status::Won
            || round.position.winner().is_some()
        {
            return Ok(false);
        }
        let (category, time) = (round.category(), round.clock.elapsed());
        Self::change(|best| {
            let is_best = best.get(&category).is_none_or(|before| time < before);
            best.times.extend(is_best.then_some((category, time.as_millis() as u64)));
            is_best
        })
    }
}

impl Round {
    /// The kind of game, within which times and results compare: `mines 16x16 mines=40`.
    pub fn category(&self) -> String {
        let mut category = format!("{} {}", self.variant.name, self.position.size());
        let mut options = self.options.clone();
        if let Some((_, level)) = self.position.play.opponent() {
            options.set("opponent", level);
        }
        for (name, value) in options.iter().filter(|(name, _)| !INCIDENTAL.contains(name)) {
            let value = match tidy(value).to_lowercase().replace('\n', ",") {
                value if value == "true" => String::new(),
                value if value.is_ascii() => format!("={value}"),
                value => format!("={}", synonyms::level_among(&value, &[])),
            };
            category = format!("{category} {name}{value}");
        }
        category
    }
}
