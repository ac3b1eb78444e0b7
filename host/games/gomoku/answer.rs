//! What `check`, `solve` and `rate` say of a position.

use anyhow::Result;
use gridlet_core::gomoku::{Means, Move, Reason, Win};
use gridlet_core::{Cell, Game};
use serde_json::{Value, json};

use super::generate::DIFFICULTIES;
use super::hooked;
use super::puzzle::GomokuPuzzle;
use super::{View, color, explain, name, names, think};
use crate::games::{Facts, Report, Search};
use crate::render::{Canvas, Picture};

pub fn forbidden(view: &View<'_>) -> Vec<Cell> {
    view.size().cells().filter(|&cell| view.foul(cell).is_some()).collect()
}

pub fn judge(record: &GomokuPuzzle, search: &Search<'_>) -> Result<Facts> {
    let (view, mut text) = (record.end.view(), explain::standing(&record.end));
    let (mut winner, mut is_over) = (record.end.winner(), record.is_over());
    let mut line = names(&view, view.deciding_line());
    // A foul is no move, so the hooks have not seen it.
    let referee = search.referee.filter(|_| view.losing_foul().is_none());
    if let Some(ruling) =
        referee.filter(|it| (it.winner(), it.status().is_over()) != (winner, is_over))
    {
        (winner, is_over, line) = (ruling.winner(), true, Vec::new());
        let result =
            winner.map_or("the game is a draw".into(), |it| format!("{} has won", color(it)));
        text = format!("By this variant's rules, {result}.");
    }
    let mut closed = Vec::new();
    if !is_over {
        closed = forbidden(&view);
        closed.extend(referee.map_or(Ok(Vec::new()), |it| hooked::refused(it, search.work))?);
    }
    let forbidden = names(&view, closed);
    if !forbidden.is_empty() {
        text += &format!(" Forbidden: {}.", forbidden.join(" "));
    }
    let state = match winner {
        Some(_) => "won",
        None if is_over => "draw",
        None => "playing",
    };
    let json = json!({
        "winner": winner.map(color),
        "forbidden": forbidden,
        "state": state,
        "to_move": (!is_over).then(|| color(view.to_move())),
        "line": line,
    });
    Ok(Facts { json, text })
}

pub struct Solution<'a> {
    record: &'a GomokuPuzzle,
    win: Option<Win>,
    /// Why a win by the rules alone is not claimed.
    doubt: Option<String>,
}

impl<'a> Solution<'a> {
    pub fn find(record: &'a GomokuPuzzle, search: &Search<'_>) -> Result<Self> {
        let (view, mut doubt) = (record.end.view(), None);
        let win = match search.referee {
            _ if record.is_over() => None,
            None => think::prove(view, u32::MAX, &[], search.work)?,
            Some(referee) => {
                let finding = hooked::prove(referee, u32::MAX, search.work)?;
                doubt = finding.proposal.map(|win| {
                    let point = name(&view, win.cell);
                    match hooked::after(referee, Move::Place(win.cell)) {
                        None => format!("; a hook forbids {point}"),
                        Some(_) => format!("; {point} is not proved under the hooks"),
                    }
                });
                finding.win()
            }
        };
        Ok(Self { record, win, doubt })
    }

    fn with_first_move(&self) -> Result<GomokuPuzzle> {
        let mut record = self.record.clone();
        self.win.map_or(Ok(()), |win| record.push(Move::Place(win.cell)))?;
        Ok(record)
    }
}

impl Report for Solution<'_> {
    fn json(&self) -> Value {
        let view = self.record.end.view();
        let means = |win: Win| match win.means {
            Means::Fours => "fours",
            Means::Threats => "threats",
            _ => "search",
        };
        json!({
            "status": if self.win.is_some() { "win" } else { "unknown" },
            "move": self.win.map(|win| name(&view, win.cell)),
            "to_move": color(view.to_move()),
            "stones": self.win.map(|win| win.stones),
            "means": self.win.map(means),
        })
    }

    fn text(&self) -> Canvas {
        let view = self.record.end.view();
        let side = color(view.to_move());
        Canvas::from_text(&match self.win {
            Some(win) => {
                let it = format!("{side}'s {}", name(&view, win.cell));
                format!("win: {}", Reason::from(win).sentence(it))
            }
            None if self.record.is_over() => {
                format!("unknown: the game is over. {}", explain::standing(&self.record.end))
            }
            None => {
                let doubt = self.doubt.as_deref().unwrap_or_default();
                format!("unknown: no forced win was found for {side}{doubt}")
            }
        })
    }

    fn picture(&self) -> Result<Picture> {
        self.with_first_move()?.picture()
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        self.with_first_move()?.write(format, out)
    }

    fn fills_file(&self, format: &str) -> bool {
        self.record.fills_file(format)
    }

    fn is_unsolved(&self) -> bool {
        self.win.is_none()
    }
}

/// A solution, graded by its length.
pub struct Rating<'a>(pub Solution<'a>);

impl Rating<'_> {
    fn grade(&self) -> Option<(&'static str, u16)> {
        let stones = self.0.win?.stones;
        DIFFICULTIES
            .iter()
            .find(|grade| stones <= *grade.1.stones().end())
            .map(|grade| (grade.0, stones))
    }
}

impl Report for Rating<'_> {
    fn json(&self) -> Value {
        let (difficulty, stones) = self.grade().unzip();
        json!({ "rating": stones, "difficulty": difficulty })
    }

    fn text(&self) -> Canvas {
        self.grade().map_or_else(
            || self.0.text(),
            |(grade, stones)| {
                Canvas::from_text(&format!("{grade}: a forced win within {stones} stones"))
            },
        )
    }

    fn is_unsolved(&self) -> bool {
        self.0.is_unsolved()
    }
}
