//! What `solve`, `check` and `rate` say.

use anyhow::Result;
use gridlet_core::mines::{Percent, SolveError, Tile, View};
use gridlet_core::scene::{Face, Figure};
use gridlet_core::{Cell, Game as _};
use serde_json::{Value, json};

use super::engine::{self, Odds};
use super::puzzle::{MinesPuzzle, json_map, json_numbers};
use super::{hooks, request, words};
use crate::games::{Facts, Report, Search, json_grid};
use crate::render::{Canvas, Picture, style};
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
    /// Running out of time is an answer too.
    pub fn of(view: View<'_>, search: &Search<'_>) -> Result<Self> {
        Self::counted(view, search).or_else(Self::stopped)
    }

    fn stopped(why: Stopped) -> Result<Self> {
        if why == Stopped::OutOfTime { Ok(Self::Unknown(why.to_string())) } else { Err(why.into()) }
    }

    fn counted(view: View<'_>, search: &Search<'_>) -> Result<Self, Stopped> {
        let odds = match Odds::of(view, search.work)? {
            Ok(odds) => odds,
            Err(SolveError::NoSolution) => return Ok(Self::NoSolution),
            Err(error) => return Ok(Self::Unknown(error.to_string())),
        };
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

    pub fn heat_map(&self, view: View<'_>) -> Option<Picture> {
        let odds = self.odds()?;
        let heat = |cell, face: Face| Face {
            figure: odds.risk(cell).map_or(face.figure, |risk| Figure::Risk(Percent(risk).whole())),
            ..face
        };
        Some(Picture::of(&view).with_faces(heat).titled(words::mines(view.mine_count())))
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
        let safe = ranked.iter().take_while(|&&(_, risk)| risk == 0.0).count();
        let verdict = match (safe, ranked.first()) {
            (1, Some((cell, _))) => format!("{cell} is certainly safe."),
            (0, Some(&(cell, risk))) if risk < 1.0 => {
                let risk = Percent(risk);
                format!("No cell is certainly safe. The least risk is {risk}, at {cell}.")
            }
            (0, _) if barred.is_empty() => "Every safe cell is open.".into(),
            (0, _) => "No cell can be safe.".into(),
            (safe, _) => format!("{safe} cells are certainly safe."),
        };
        match &barred[..] {
            [] => verdict,
            cells => format!(
                "The variant's hooks rule out {} for now. Of the rest: {verdict}",
                words::listed(cells)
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
        let count = |search: &Search<'_>| board.with_view(|view| Count::of(view, search));
        let referee = search.referee.filter(|_| board.map().is_some());
        let count = match referee.map(|referee| hooks::solve(referee, search.work)) {
            None => count(search)?,
            Some(Ok(Some(_))) => count(&Search::new(search.work))?,
            Some(Ok(None)) => Count::Unknown(hooks::NO_WAY.into()),
            Some(Err(why)) => Count::stopped(why)?,
        };
        Ok(Self { board, count })
    }

    /// The whole map, or else the heat map if there are odds.
    fn drawn(&self) -> Option<Picture> {
        let (board, game) = (self.board, &self.board.game);
        let face =
            |cell, _| game.view().face_of(cell, game.uncovered(cell).unwrap_or(Tile::Covered));
        let map = board.map().map(|_| board.drawn().with_faces(face));
        map.or_else(|| board.with_view(|view| self.count.heat_map(view)))
    }
}

impl Report for Solution<'_> {
    fn json(&self) -> Value {
        let mut json = self.board.with_view(|view| self.count.json(view));
        if let Some(map) = self.board.map() {
            json["mines"] = json_map(map);
            json["numbers"] = json_numbers(&self.board.game);
        }
        json
    }

    fn text(&self) -> Canvas {
        let mut canvas = self.drawn().map(|picture| picture.canvas()).unwrap_or_default();
        if self.board.map().is_none() || self.is_unsolved() {
            canvas.push_text(&self.count.summary(), style::PLAIN);
        }
        canvas
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.drawn().unwrap_or_else(|| self.board.drawn().titled(self.count.summary())))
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
    let (no_guess, verdict) = needs_no_guess(board, search)?;
    let (size, count) = (map.size(), map.mine_count());
    Ok(Facts {
        json: json!({ "valid": true, "mine_count": count, "three_bv": three_bv, "no_guess": no_guess }),
        text: format!("{size}, {}, 3BV {three_bv}. {verdict}", words::mines(count)),
    })
}

/// As [`judge`], and for a map with a start, how hard its steps are and whether its limits matter.
pub fn rate(board: &MinesPuzzle, search: &Search<'_>) -> Result<Facts> {
    let Facts { mut json, mut text } = judge(board, search)?;
    if json["no_guess"] != true || search.referee.is_some() {
        return Ok(Facts { json, text });
    }
    for (key, on_paper, words) in
        [("difficulty", false, "In play"), ("paper_difficulty", true, "On paper")]
    {
        let difficulty = engine::difficulty(*board.game, on_paper, search.work)?;
        let name = difficulty.map(|it| request::DIFFICULTIES[it as usize]);
        text.extend(name.map(|name| format!(" {words} it is {name}.")));
        json[key] = name.into();
    }
    if board.game.rules().has_limits() {
        let needs = engine::needs_no_guess(board.opened(), false, search.work)?.map(|does| !does);
        let verb = needs.map(|needs| if needs { "cannot" } else { "can" });
        text.extend(
            verb.map(|verb| format!(" It {verb} be cleared without the rules on where mines lie.")),
        );
        json["rule_matters"] = needs.into();
    }
    Ok(Facts { json, text })
}

/// Whether a map can be cleared from its start without a guess, if that is known, and the words for it.
fn needs_no_guess(board: &MinesPuzzle, search: &Search<'_>) -> Result<(Option<bool>, String)> {
    let Some(start) = board.game.view().start() else {
        let advice = "Name a first click with `--start` to learn whether it needs a guess.";
        return Ok((None, advice.into()));
    };
    // Under these rules, a player's steps are far quicker than a count.
    let has_steps = board.game.rules().needs_logic()
        && engine::difficulty(*board.game, false, search.work)?.is_some();
    let by_rules = if has_steps {
        Some(true)
    } else {
        engine::needs_no_guess(board.opened(), true, search.work)?
    };
    let no_guess = match search.referee {
        None => by_rules,
        Some(referee) if hooks::deduce(referee, search.work)?.is_some() => Some(true),
        // Forbidding moves cannot make a guess needless.
        Some(referee) => by_rules.filter(|&no_guess| !no_guess && !referee.may_end_game()),
    };
    let verdict = match (no_guess, search.referee) {
        (Some(true), _) => "it needs no guess",
        (Some(false), _) => "it needs a guess",
        (None, None) => "it gets too complex to tell if it needs a guess",
        (None, Some(_)) => "it is unknown whether the variant's hooks leave a way without a guess",
    };
    Ok((no_guess, format!("From {start}, {verdict}.")))
}
