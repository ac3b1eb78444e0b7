//! Chooses the hint for a game in progress.

use anyhow::{Context, Result};
use gridlet_core::{Cell, Game as _, mines};
use serde_json::{Value, json};

use super::answer::Count;
use super::engine::Advice;
use super::explain::percent;
use super::hooks;
use super::moves::{is_covered, to_host, towards_opening};
use super::play::MinesPlay;
use crate::games::{Hint, HintStep, Referee, Search};
use crate::work::Work;

pub fn of(play: &MinesPlay, search: &Search<'_>) -> Result<Hint> {
    let view = play.game().view();
    let (next, text, clues, json) = match play.start() {
        Some(start) => (
            towards_opening(view, start),
            format!("Start at {start}: as a first click, it is safe."),
            Vec::new(),
            json!({ "reason": "start", "certain": true, "risk": 0.0, "clues": [] }),
        ),
        None => {
            let advice = Advice::on(view, search.work)?;
            let (text, json) = (advice.text(view), advice.json());
            (advice.hint.next, text, advice.clues, json)
        }
    };
    match search.referee.filter(|&referee| hooks::bars(referee, next.cell())) {
        Some(referee) => safest_allowed(play, referee, search.work),
        None => Ok(hint(next, text, &clues, json)),
    }
}

fn safest_allowed(play: &MinesPlay, referee: &dyn Referee, work: &Work) -> Result<Hint> {
    let view = play.game().view();
    let count = Count::of(view, &Search::new(work))?;
    let risk = |cell| match play.game().puzzle() {
        Some(_) => count.odds()?.risk(cell),
        None => Some(0.0),
    };
    let mut cells: Vec<_> = view.size().cells().filter(|&cell| is_covered(view, cell)).collect();
    cells.sort_by(|&a, &b| risk(a).unwrap_or(1.0).total_cmp(&risk(b).unwrap_or(1.0)));
    let mut allowed = None;
    for cell in cells.into_iter().filter(|&cell| risk(cell) != Some(1.0)) {
        work.check()?;
        if !hooks::bars(referee, cell) {
            allowed = Some(cell);
            break;
        }
    }
    let cell = allowed.context("the variant's hooks rule out every cell that may be safe")?;
    let text = match risk(cell) {
        Some(risk) => format!(
            "Of the cells that the variant allows, {cell} is the safest, with a risk of {}.",
            percent(risk)
        ),
        None => format!("The variant allows {cell}, whose risk is too complex to count."),
    };
    let json = json!({ "reason": "allowed", "certain": risk(cell) == Some(0.0), "risk": risk(cell), "clues": [] });
    Ok(hint(towards_opening(view, cell), text, &[], json))
}

fn hint(m: mines::Move, text: String, clues: &[Cell], json: Value) -> Hint {
    let cells = clues.iter().copied().chain([m.cell()]).collect();
    Hint { steps: vec![HintStep { text, cells }], next: to_host(m), json }
}
