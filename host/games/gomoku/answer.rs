//! What `check`, `solve` and `rate` say of a position.

use anyhow::Result;
use gridlet_core::gomoku::{Outcome, Reason};
use gridlet_core::{Cell, Game};
use serde_json::{Value, json};

use super::analysis::{Analysis, Finding};
use super::puzzle::GomokuPuzzle;
use super::think::Reach;
use super::{View, color, explain, grade, hooked, names, word};
use crate::games::{Facts, Report, Search};
use crate::render::{Canvas, Picture};
use crate::work::Work;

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
    found: Finding,
    /// Why a win by the rules alone is not claimed.
    doubt: String,
}

impl<'a> Solution<'a> {
    pub fn find(record: &'a GomokuPuzzle, reach: Reach, search: &Search<'_>) -> Result<Self> {
        let found = match record.is_over() {
            true => Finding::default(),
            false => Analysis::new(&record.end, search).solve(reach)?,
        };
        let doubt = found.unproved.zip(search.referee).map(|(m, referee)| {
            let point = word(&record.end.view(), m);
            match hooked::allows(referee, m) {
                true => format!("; {point} is not proved under the hooks"),
                false => format!("; a hook forbids {point}"),
            }
        });
        Ok(Self { record, found, doubt: doubt.unwrap_or_default() })
    }

    /// `record` with a win played out, or with the move that holds a draw.
    fn played_out(&self, mut record: GomokuPuzzle) -> Result<GomokuPuzzle> {
        let work = Work::default();
        let mut line = Analysis::new(&record.end, &Search::new(&work)).winning_line(&self.found)?;
        line.extend(self.found.next.filter(|_| line.is_empty()));
        line.into_iter().try_for_each(|m| record.push(m))?;
        Ok(record)
    }

    /// The word for the outcome, and the most stones that it takes.
    fn status(&self) -> (&'static str, Option<u16>) {
        match self.record.end.winner() {
            Some(winner) if winner == self.record.end.view().to_move() => ("win", Some(0)),
            Some(_) => ("loss", Some(0)),
            None if self.record.is_over() => ("draw", None),
            None => explain::status(self.found.outcome),
        }
    }

    fn sentence(&self) -> String {
        let view = self.record.end.view();
        let side = color(view.to_move());
        let it =
            self.found.next.map(|m| format!("{side}'s {}", word(&view, m))).unwrap_or_default();
        match self.found.outcome {
            Some(Outcome::Win(win)) => Reason::from(win).sentence(it).to_string(),
            Some(Outcome::Draw) => format!("neither side can force a win, and {it} holds the draw"),
            Some(Outcome::Loss(stones)) => format!("{side} {}", explain::loses(stones)),
            None if self.record.is_over() => {
                format!("the game is over. {}", explain::standing(&self.record.end))
            }
            None => format!("no forced win was found for {side}{}", self.doubt),
        }
    }
}

impl Report for Solution<'_> {
    fn json(&self) -> Value {
        let (view, (status, stones)) = (self.record.end.view(), self.status());
        json!({
            "status": status,
            "move": self.found.next.map(|m| word(&view, m)),
            "to_move": color(view.to_move()),
            "stones": stones,
            "means": self.found.win().map(|win| ["fours", "threats", "search"][win.means as usize]),
        })
    }

    fn text(&self) -> Canvas {
        Canvas::from_text(&format!("{}: {}", self.status().0, self.sentence()))
    }

    /// Only the stones of the answer are numbered.
    fn picture(&self) -> Result<Picture> {
        let answer = self.played_out(GomokuPuzzle::new(self.record.end.clone(), true))?;
        let moves: Vec<_> =
            (1..).zip(answer.words()).map(|(n, word)| format!("{n}. {word}")).collect();
        let words = match self.found.win() {
            Some(_) => moves.join("  "),
            None => self.text().render(false).trim_end().to_owned(),
        };
        Ok(answer.picture()?.with_words([words]))
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        self.played_out(self.record.clone())?.write(format, out)
    }

    fn fills_file(&self, format: &str) -> bool {
        self.record.fills_file(format)
    }

    fn is_unsolved(&self) -> bool {
        self.found.outcome.is_none() && !self.record.is_over()
    }
}

/// A solution, graded by its length.
pub struct Rating<'a>(pub Solution<'a>);

impl Report for Rating<'_> {
    fn json(&self) -> Value {
        let win = self.0.found.win();
        json!({ "rating": win.map(|win| win.stones), "difficulty": win.map(|win| grade(win.stones)) })
    }

    fn text(&self) -> Canvas {
        let Some(win) = self.0.found.win() else { return self.0.text() };
        Canvas::from_text(&format!(
            "{}: a forced win within {} stones",
            grade(win.stones),
            win.stones
        ))
    }

    fn is_unsolved(&self) -> bool {
        self.0.found.win().is_none()
    }
}
