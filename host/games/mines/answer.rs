//! What `solve`, `check` and `rate` say.

use anyhow::Result;
use gridlet_core::mines::{SolveError, Tile, View};
use gridlet_core::{Cell, Game as _};
use serde_json::{Value, json};

use super::engine::{self, Game, Odds};
use super::explain::{listed, percent};
use super::puzzle::{MinesPuzzle, json_map};
use super::{draw, hooks, paint};
use crate::games::{Facts, Report, Search, json_grid};
use crate::render::{Canvas, Drawing};
use crate::work::Stopped;

/// Below this, the core's counts are exact.
const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// The odds of a position, or why there are none.
pub enum Count {
    /// With the cells that would be the safest, if hooks did not rule them out.
    Exact(Odds, Vec<Cell>),
    NoSolution,
    Unknown(String),
}

impl Count {
    pub fn of(view: View<'_>, search: &Search<'_>) -> Result<Self> {
        let counted = Odds::of(view, search.work).and_then(|odds| match odds {
            Ok(odds) => Ok(Ok(Self::exact(odds, search)?)),
            Err(error) => Ok(Err(error)),
        });
        Ok(match counted {
            Ok(Ok(exact)) => exact,
            Ok(Err(SolveError::NoSolution)) => Self::NoSolution,
            Ok(Err(error)) => Self::Unknown(error.to_string()),
            Err(stopped @ Stopped::OutOfTime) => Self::Unknown(stopped.to_string()),
            Err(stopped) => return Err(stopped.into()),
        })
    }

    fn exact(odds: Odds, search: &Search<'_>) -> Result<Self, Stopped> {
        let mut barred = Vec::new();
        if let Some(referee) = search.referee.filter(|referee| !referee.status().is_over()) {
            let mut has_choice = false;
            for (cell, risk) in odds.ranked() {
                if risk == 1.0 || has_choice && risk > 0.0 {
                    break;
                }
                search.work.check()?;
                if hooks::bars(referee, cell) { barred.push(cell) } else { has_choice = true }
            }
        }
        Ok(Self::Exact(odds, barred))
    }

    pub fn odds(&self) -> Option<&Odds> {
        if let Self::Exact(odds, _) = self { Some(odds) } else { None }
    }

    /// The cells to choose from with their risks, safest first.
    fn choices(&self) -> Vec<(Cell, f64)> {
        let Self::Exact(odds, barred) = self else { return Vec::new() };
        odds.ranked().into_iter().filter(|(cell, _)| !barred.contains(cell)).collect()
    }

    pub fn json(&self, view: View<'_>) -> Value {
        match self {
            Self::Exact(odds, _) => json!({
                "status": "exact",
                "probabilities": json_grid(view.size(), |cell| odds.risk(cell)),
                "layouts": if odds.layouts < EXACT { json!(odds.layouts as u64) } else { json!(odds.layouts) },
            }),
            Self::NoSolution => json!({ "status": "none", "probabilities": null }),
            Self::Unknown(why) => {
                json!({ "status": "unknown", "probabilities": null, "reason": why })
            }
        }
    }

    pub fn summary(&self) -> String {
        let barred = match self {
            Self::Exact(_, barred) => barred,
            Self::NoSolution => return format!("No solution: {}.", SolveError::NoSolution),
            Self::Unknown(why) => return format!("Unknown: {why}."),
        };
        let ranked = self.choices();
        let verdict =
            match (ranked.iter().take_while(|&&(_, risk)| risk == 0.0).count(), ranked.first()) {
                (1, Some((cell, _))) => format!("{cell} is certainly safe."),
                (0, Some(&(cell, risk))) if risk < 1.0 => {
                    format!(
                        "No cell is certainly safe. The least risk is {}, at {cell}.",
                        percent(risk)
                    )
                }
                (0, _) if barred.is_empty() => "Every safe cell is open.".into(),
                (0, _) => "No cell can be safe.".into(),
                (safe, _) => format!("{safe} cells are certainly safe."),
            };
        match &barred[..] {
            [] => verdict,
            cells => format!(
                "The variant's hooks rule out {} for now. Of the rest: {verdict}",
                listed(cells)
            ),
        }
    }
}

/// The odds of a position. For a mine map, they are those after its first click, and the picture is
/// the whole map.
pub struct Solution<'b> {
    board: &'b MinesPuzzle,
    count: Count,
}

impl<'b> Solution<'b> {
    pub fn of(board: &'b MinesPuzzle, search: &Search<'_>) -> Result<Self> {
        let count = match search.referee.filter(|_| board.map().is_some()) {
            None => board.with_view(|view| Count::of(view, search))?,
            Some(referee) => match hooks::solve(referee, search.work) {
                Ok(Some(_)) => {
                    board.with_view(|view| Count::of(view, &Search::new(search.work)))?
                }
                Ok(None) => Count::Unknown(hooks::NO_WAY.into()),
                Err(stopped @ Stopped::OutOfTime) => Count::Unknown(stopped.to_string()),
                Err(stopped) => return Err(stopped.into()),
            },
        };
        Ok(Self { board, count })
    }
}

/// What `cell` would be with the whole board uncovered.
fn uncovered(game: &Game, cell: Cell) -> Tile {
    match (game.view().at(cell), game.number(cell)) {
        (Tile::Hole, _) => Tile::Hole,
        (_, number) => number.map_or(Tile::Mine, Tile::Open),
    }
}

impl Report for Solution<'_> {
    fn json(&self) -> Value {
        let mut json = self.board.with_view(|view| self.count.json(view));
        if let Some(map) = self.board.map() {
            json["mines"] = json_map(map);
            json["numbers"] = json_grid(map.size(), |cell| self.board.game.number(cell));
        }
        json
    }

    fn text(&self) -> Canvas {
        self.board.with_view(|view| {
            if self.board.map().is_some() {
                let mut canvas = paint::tiles(view, |cell| uncovered(&self.board.game, cell), None);
                if self.is_unsolved() {
                    paint::caption(&mut canvas, &self.count.summary());
                }
                return canvas;
            }
            let mut canvas =
                self.count.odds().map(|odds| paint::heat_map(view, odds)).unwrap_or_default();
            paint::caption(&mut canvas, &self.count.summary());
            canvas
        })
    }

    fn drawing(&self) -> Result<Drawing> {
        Ok(self.board.with_view(|view| match (self.board.map(), self.count.odds()) {
            (Some(_), _) => draw::board(view, |cell| uncovered(&self.board.game, cell)),
            (None, Some(odds)) => draw::heat_map(view, odds),
            (None, None) => {
                let mut drawing = draw::board(view, |cell| view.at(cell));
                drawing.title = self.count.summary();
                drawing
            }
        }))
    }

    fn is_unsolved(&self) -> bool {
        self.count.odds().is_none()
    }
}

/// For a mine map: its 3BV, and whether it needs a guess. For a position: whether it can occur.
pub fn judge(board: &MinesPuzzle, search: &Search<'_>) -> Result<Facts> {
    let Some(map) = board.map() else {
        let count = board.with_view(|view| Count::of(view, search))?;
        let ranked = count.choices();
        let safe =
            ranked.iter().filter(|&&(_, risk)| risk == 0.0).map(|(cell, _)| cell.to_string());
        let json = json!({
            "valid": (!matches!(count, Count::Unknown(_))).then(|| count.odds().is_some()),
            "safe": safe.collect::<Vec<_>>(),
            "least_risk": ranked.first().map(|&(_, risk)| risk),
        });
        return Ok(Facts { json, text: count.summary() });
    };
    let three_bv = board.game.three_bv().unwrap_or_default();
    let (no_guess, verdict) = match map.start() {
        Some(start) => {
            let (no_guess, verdict) = needs_no_guess(board, search)?;
            (no_guess, format!("From {start}, {verdict}."))
        }
        None => {
            (None, "Name a first click with `--start` to learn whether it needs a guess.".into())
        }
    };
    Ok(Facts {
        json: json!({ "valid": true, "mine_count": map.mine_count(), "three_bv": three_bv, "no_guess": no_guess }),
        text: format!(
            "{}, {}, 3BV {three_bv}. {verdict}",
            map.size(),
            paint::mines(map.mine_count())
        ),
    })
}

/// Whether a map can be cleared from its start without a guess, if that is known, and the words for it.
fn needs_no_guess(
    board: &MinesPuzzle,
    search: &Search<'_>,
) -> Result<(Option<bool>, &'static str)> {
    let by_rules = engine::needs_no_guess(board.opened(), search.work)?;
    let no_guess = match search.referee {
        None => by_rules,
        Some(referee) if hooks::deduce(referee, search.work)?.is_some() => Some(true),
        // Forbidding moves cannot make a guess needless.
        Some(referee) if by_rules == Some(false) && !referee.may_end_game() => by_rules,
        Some(_) => {
            return Ok((
                None,
                "it is unknown whether the variant's hooks leave a way without a guess",
            ));
        }
    };
    let verdict = match no_guess {
        Some(true) => "it needs no guess",
        Some(false) => "it needs a guess",
        None => "it gets too complex to tell if it needs a guess",
    };
    Ok((no_guess, verdict))
}
