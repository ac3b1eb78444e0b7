//! Chooses the hint for a game in progress.

use anyhow::{Context, Result};
use gridlet_core::mines::{Percent, Reason};
use gridlet_core::{Cell, Game as _};
use serde_json::json;

use super::answer::Count;
use super::engine::{self, Game};
use super::hooks;
use crate::games::{Hint, HintStep, Move, Referee, Search};
use crate::work::Work;

pub fn of(game: &Game, search: &Search<'_>) -> Result<Hint> {
    let (hint, clues) = engine::hint(game.view(), search.work)?;
    if let Some(referee) = search.referee.filter(|&it| hooks::bars(it, hint.next.cell())) {
        return safest_allowed(game, referee, search.work);
    }
    let (reason, risk) = match hint.reason {
        Reason::Start => ("start", 0.0),
        Reason::MineCount { .. } => ("mine count", 0.0),
        Reason::Guess { risk } => ("guess", risk),
        Reason::RoughGuess { risk } => ("rough guess", risk),
        _ => ("clues", 0.0),
    };
    let names: Vec<_> = clues.iter().map(Cell::to_string).collect();
    let labels = game.rules().limit_labels().enumerate();
    let mut rules: Vec<_> =
        labels.filter(|(limit, _)| hint.limits() >> limit & 1 == 1).map(|it| it.1).collect();
    rules.dedup();
    let json = json!({ "reason": reason, "certain": risk == 0.0, "risk": risk, "clues": names, "rules": rules });
    let targets = vec![hint.next.cell()];
    let cells = [clues, targets.clone()].concat();
    let step = HintStep { cells, targets, ..HintStep::of(&hint, game) };
    Ok(Hint { steps: vec![step], next: Move::of(game, hint.next), json })
}

fn safest_allowed(game: &Game, referee: &dyn Referee, work: &Work) -> Result<Hint> {
    let view = game.view();
    let count = Count::of(view, &Search::new(work))?;
    let risk = |cell| game.mine_map().map_or(Some(0.0), |_| count.odds()?.risk(cell));
    let may_be_safe = |&cell: &Cell| view.is_covered(cell) && risk(cell) != Some(1.0);
    let mut cells: Vec<_> = view.size().cells().filter(may_be_safe).collect();
    cells.sort_by(|&a, &b| risk(a).unwrap_or(1.0).total_cmp(&risk(b).unwrap_or(1.0)));
    let allowed = cells.into_iter().find(|&it| work.check().is_err() || !hooks::bars(referee, it));
    work.check()?;
    let cell = allowed.context("the variant's hooks rule out every cell that may be safe")?;
    let text = match risk(cell) {
        Some(risk) => format!(
            "Of the cells that the variant allows, {cell} is the safest, with a risk of {}.",
            Percent(risk)
        ),
        None => format!("The variant allows {cell}, whose risk is too complex to count."),
    };
    let json = json!({ "reason": "allowed", "certain": risk(cell) == Some(0.0), "risk": risk(cell), "clues": [], "rules": [] });
    let next = Move::of(game, view.towards_opening(cell));
    Ok(Hint { steps: vec![HintStep::new(text, vec![cell])], next, json })
}
