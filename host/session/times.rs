//! The best time for each kind of puzzle.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridlet_core::Status;
use serde::{Deserialize, Serialize};

use super::Round;
use crate::input::{Input, tidy};
use crate::store::{data_folder, lock, write_atomically};

const VERSION: u32 = 1;
/// Options that choose a puzzle, not a kind of puzzle.
const INCIDENTAL: [&str; 6] = ["seed", "id", "puzzle", "size", "start", "time"];

#[derive(Serialize, Deserialize)]
pub struct BestTimes {
    version: u32,
    /// Milliseconds, by [`category`](Round::category).
    #[serde(default)]
    times: BTreeMap<String, u64>,
}

impl BestTimes {
    pub fn read() -> Result<Self> {
        let path = path()?;
        if !path.exists() {
            return Ok(Self { version: VERSION, times: BTreeMap::new() });
        }
        let read: Self = serde_json::from_str(&Input::open(&path)?.text()?).with_context(|| {
            format!("{} is damaged; move it away to start afresh", path.display())
        })?;
        ensure!(read.version <= VERSION, "{} is from a newer release of gridlet", path.display());
        Ok(read)
    }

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
        // Reading under the lock keeps what another running copy has just recorded.
        let _lock = lock(&path()?)?;
        let mut best = Self::read()?;
        if best.get(&round.category()).is_some_and(|time| time <= round.clock.elapsed()) {
            return Ok(false);
        }
        best.times.insert(round.category(), round.clock.elapsed().as_millis() as u64);
        write_atomically(&path()?, &serde_json::to_vec_pretty(&best)?)?;
        Ok(true)
    }
}

impl Round {
    /// The kind of puzzle, within which times compare: `mines 16x16 mines=40`.
    pub fn category(&self) -> String {
        let mut category = format!("{} {}", self.variant.name, self.position.size());
        for (name, value) in self.options.iter().filter(|(name, _)| !INCIDENTAL.contains(name)) {
            let value = if value == "true" {
                String::new()
            } else {
                format!("={}", tidy(value).to_lowercase().replace('\n', ","))
            };
            category = format!("{category} {name}{value}");
        }
        category
    }
}

fn path() -> Result<PathBuf> {
    Ok(data_folder()?.join("best-times.json"))
}
