//! What `solve`, `check` and `rate` say.

use anyhow::Result;
use gridlet_core::mines::{SolveError, Tile, View};
use gridlet_core::{Cell, Game as _};
use serde_json::{Value, json};

use super::engine::{self, Game, Odds};
use super::explain::percent;
use super::puzzle::{MinesPuzzle, json_map};
use super::{draw, paint};
use crate::games::{Facts, Report, json_grid};
use crate::render::{Canvas, Drawing};
use crate::work::{Stopped, Work};

/// The odds of a position, or why there are none.
pub enum Count {
    Exact(Odds),
    NoSolution,
    Unknown(String),
}

impl Count {
    pub fn of(view: View<'_>, work: &Work) -> Result<Self> {
        Ok(match Odds::of(view, work) {
            Ok(Ok(odds)) => Self::Exact(odds),
            Ok(Err(SolveError::NoSolution)) => Self::NoSolution,
            Ok(Err(error)) => Self::Unknown(error.to_string()),
            Err(stopped @ Stopped::OutOfTime) => Self::Unknown(stopped.to_string()),
            Err(stopped) => return Err(stopped.into()),
        })
    }

    pub fn odds(&self) -> Option<&Odds> {
        if let Self::Exact(odds) = self { Some(odds) } else { None }
    }

    pub fn json(&self, view: View<'_>) -> Value {
        match self {
            Self::Exact(odds) => json!({
                "status": "exact",
                "probabilities": json_grid(view.size(), |cell| odds.risk(cell)),
                "layouts": odds.layouts,
            }),
            Self::NoSolution => json!({ "status": "none", "probabilities": null }),
            Self::Unknown(why) => {
                json!({ "status": "unknown", "probabilities": null, "reason": why })
            }
        }
    }

    pub fn summary(&self) -> String {
        let ranked = match self {
            Self::Exact(odds) => odds.ranked(),
            Self::NoSolution => return format!("No solution: {}.", SolveError::NoSolution),
            Self::Unknown(why) => return format!("Unknown: {why}."),
        };
        match (ranked.iter().take_while(|&&(_, risk)| risk == 0.0).count(), ranked.first()) {
            (1, Some((cell, _))) => format!("{cell} is certainly safe."),
            (0, Some(&(cell, risk))) if risk < 1.0 => {
                format!(
                    "No cell is certainly safe. The least risk is {}, at {cell}.",
                    percent(risk)
                )
            }
            (0, _) => "Every safe cell is open.".into(),
            (safe, _) => format!("{safe} cells are certainly safe."),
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
    pub fn of(board: &'b MinesPuzzle, work: &Work) -> Result<Self> {
        Ok(Self { board, count: board.with_view(|view| Count::of(view, work))? })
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
                return paint::tiles(view, |cell| uncovered(&self.board.game, cell), None);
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
pub fn judge(board: &MinesPuzzle, work: &Work) -> Result<Facts> {
    let Some(map) = board.map() else {
        let count = board.with_view(|view| Count::of(view, work))?;
        let ranked = count.odds().map(Odds::ranked).unwrap_or_default();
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
    let no_guess = match map.start() {
        Some(_) => engine::needs_no_guess(board.opened(), work)?,
        None => None,
    };
    let verdict = match (map.start(), no_guess) {
        (Some(start), Some(true)) => format!("From {start}, it needs no guess."),
        (Some(start), Some(false)) => format!("From {start}, it needs a guess."),
        (Some(start), None) => {
            format!("From {start}, it gets too complex to tell if it needs a guess.")
        }
        (None, _) => "Name a first click with `--start` to learn whether it needs a guess.".into(),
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
