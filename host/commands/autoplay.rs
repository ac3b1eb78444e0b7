//! Lets the computer play random boards, and counts its wins.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use serde_json::json;

use super::Request;
use super::errors::Exit;
use super::output::Format;

impl Request {
    pub(super) fn autoplay(&self) -> Result<Exit> {
        let games = self.options.number("games", 1..=u64::MAX)?.unwrap_or(1000);
        let play = self.variant.adapter.autoplayer(&self.options)?;
        ensure!(
            !self.variant.hooks.have_a_say(),
            "{} cannot be autoplayed: the automatic player does not ask its `forbid` and `outcome` hooks",
            self.variant.name
        );
        // A game that fails is told on standard error only.
        let total = self.each_seed(&Format::Id, games, |_, seed, work, output| {
            *if play(seed, work)? { &mut output.wins } else { &mut output.losses } += 1;
            Ok(())
        })?;
        let (wins, rate) = (total.wins, total.wins as f64 / games as f64);
        let (low, high) = wilson_interval(rate, games as f64);
        let unfinished = games - wins - total.losses;
        let summary = if self.options.is_on("json") {
            json!({ "games": games, "wins": wins, "rate": rate, "interval": [low, high], "unfinished": unfinished })
                .to_string()
        } else {
            let [rate, low, high] = [rate, low, high].map(|share| format!("{:.2}%", 100.0 * share));
            let rest = if unfinished > 0 {
                format!(", with {unfinished} unfinished")
            } else {
                String::new()
            };
            format!("Won {wins} of {games} games{rest}: {rate} (95% confidence: {low} to {high}).")
        };
        writeln!(io::stdout(), "{summary}")?;
        Ok(total.exit)
    }
}

/// Wilson's 95% interval for a share that was seen in `trials`.
fn wilson_interval(share: f64, trials: f64) -> (f64, f64) {
    let weight = 1.959964_f64.powi(2) / trials;
    let centre = (share + weight / 2.0) / (1.0 + weight);
    let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    (centre - spread, centre + spread)
}

#[test]
fn the_interval_matches_the_textbook() {
    let (low, high) = wilson_interval(0.5, 100.0);
    assert_eq!(format!("{low:.4} {high:.4}"), "0.4038 0.5962");
}
