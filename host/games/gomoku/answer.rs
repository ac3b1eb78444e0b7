//! What `check`, `solve` and `rate` say of a position.

use anyhow::Result;
use gridlet_core::gomoku::{Move, Reason, Win};
use gridlet_core::{Cell, Game};
use serde_json::{Value, json};

use super::puzzle::GomokuPuzzle;
use super::{DIFFICULTIES, View, color, explain, hooked, name, names, think};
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
        closed.extend(referee.map_or(Ok(Vec::new()), hooked::refused)?);
    }
    let forbidden = names(&view, closed);
    if !forbidden.is_empty() {
        text += &format!(" Forbidden: {}.", forbidden.join(" "));
    }
    let state = if is_over { winner.map_or("draw", |_| "won") } else { "playing" };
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
    doubt: String,
}

impl<'a> Solution<'a> {
    pub fn find(record: &'a GomokuPuzzle, search: &Search<'_>) -> Result<Self> {
        let (view, none) = (record.end.view(), Self { record, win: None, doubt: String::new() });
        let referee = match search.referee {
            _ if record.is_over() => return Ok(none),
            None => {
                return Ok(Self { win: think::prove(view, u32::MAX, &[], search.work)?, ..none });
            }
            Some(referee) => referee,
        };
        let finding = hooked::prove(referee, u32::MAX, search.work)?;
        let doubt = match finding.proposal.map(|win| (win.cell, name(&view, win.cell))) {
            Some((cell, point)) if !hooked::allows(referee, cell) => {
                format!("; a hook forbids {point}")
            }
            Some((_, point)) => format!("; {point} is not proved under the hooks"),
            None => String::new(),
        };
        Ok(Self { record, win: finding.proposal.filter(|_| !finding.line.is_empty()), doubt })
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
        let means = |win: Win| ["fours", "threats", "search"][win.means as usize];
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
            None => format!("unknown: no forced win was found for {side}{}", self.doubt),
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

impl Report for Rating<'_> {
    fn json(&self) -> Value {
        json!({ "rating": self.0.win.map(|win| win.stones), "difficulty": self.0.win.map(grade) })
    }

    fn text(&self) -> Canvas {
        let Some(win) = self.0.win else { return self.0.text() };
        Canvas::from_text(&format!("{}: a forced win within {} stones", grade(win), win.stones))
    }

    fn is_unsolved(&self) -> bool {
        self.0.is_unsolved()
    }
}

fn grade(win: Win) -> &'static str {
    DIFFICULTIES
        .iter()
        .rfind(|it| win.stones >= *it.1.stones().start())
        .unwrap_or(&DIFFICULTIES[0])
        .0
}
