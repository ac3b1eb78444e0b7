//! The player's best times and record: adding to them, and showing them.

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::games::Effect;
use crate::session::{BestTimes, Ledger, Record, Round, Tally, tenths};

/// Records what the last turn of `round` has come to, and says what the player should know of it.
pub(super) fn submit(round: &mut Round, has_just_begun: bool) -> Option<String> {
    let time = tenths(round.clock.elapsed());
    let best = BestTimes::submit(round).map(|is| is.then(|| format!("A new best time: {time}.")));
    let high = Record::submit(round, has_just_begun);
    let high = high.map(|score| score.map(|score| format!("A new high score: {score}.")));
    // The move stands, whatever became of the record.
    let told = |what, outcome: Result<Option<String>>| {
        outcome.unwrap_or_else(|error| Some(format!("The {what} was not recorded: {error:#}")))
    };
    let lines: Vec<_> = told("time", best).into_iter().chain(told("game", high)).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

pub(super) fn times() -> Result<Effect> {
    let best = BestTimes::read()?;
    let lines: Vec<_> =
        best.iter().map(|(category, time)| format!("{:>9}  {category}", tenths(time))).collect();
    let text = match lines.is_empty() {
        true => "No puzzle has been won without help yet.".into(),
        false => lines.join("\n"),
    };
    let seconds: Value =
        best.iter().map(|(category, time)| (category, time.as_secs_f64())).collect();
    Ok(Effect::says(text, json!({ "times": seconds })))
}

pub(super) fn stats() -> Result<Effect> {
    let (record, times) = (Record::read()?, BestTimes::read()?);
    let timed = times.iter().map(|(category, _)| category);
    let categories: BTreeSet<_> = record.tallies.keys().map(String::as_str).chain(timed).collect();
    let mut lines = vec!["played  won lost drawn streak longest best time".to_owned()];
    let mut keys = Map::new();
    for category in categories {
        let Tally { played, won, lost, drawn, streak, best_streak, .. } =
            record.tallies.get(category).copied().unwrap_or_default();
        let time = times.get(category);
        lines.push(format!(
            "{played:6} {won:4} {lost:4} {drawn:5} {streak:6} {best_streak:7} {:>9}  {category}",
            time.map(tenths).unwrap_or_default()
        ));
        let tally = json!({
            "played": played, "won": won, "lost": lost, "drawn": drawn, "streak": streak,
            "best_streak": best_streak, "best_time": time.map(|time| time.as_secs_f64()),
        });
        keys.insert(category.to_owned(), tally);
    }
    if keys.is_empty() {
        lines = vec!["No game has been played yet.".into()];
    }
    for (name, score) in &record.high_scores {
        lines.push(format!("High score in the {name} challenge: {score}"));
        keys.insert(format!("{name} challenge"), json!({ "high_score": score }));
    }
    Ok(Effect::says(lines.join("\n"), json!({ "stats": keys })))
}
