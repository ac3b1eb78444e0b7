//! A nonogram being played, alone or as a round of the challenge.

mod advice;

use std::any::Any;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::nonogram::{self, Challenge, Line, MoveError, Nonogram};
use gridlet_core::{Cell, Game, Size, Status};
use serde_json::{Value, json};

use super::answer::{Answer, broken_lines, names, reviews, some_of};
use super::paint::Painter;
use super::palette::{letter, of_letter};
use super::puzzle::NonogramPuzzle;
use super::sheet::spell_clue;
use super::{CELLS, moves};
use crate::games::{Effect, Hint, Key, Move, Play, Puzzle, Search};
use crate::input::excerpt;
use crate::notation::Words;
use crate::render::Canvas;
use crate::work::Work;

#[derive(Clone)]
pub struct NonogramPlay {
    pub puzzle: NonogramPuzzle,
    game: Box<Nonogram<'static, CELLS>>,
    /// It outlives undo and restart, and passes to the next round.
    pub challenge: Option<Challenge>,
    /// The colour that the play screen fills with.
    brush: u8,
    /// On the play screen, where a range begins.
    anchor: Option<Cell>,
}

impl NonogramPlay {
    pub fn new(
        puzzle: NonogramPuzzle,
        mut challenge: Option<Challenge>,
        work: &Work,
    ) -> Result<Self> {
        if let Some(challenge) = &mut challenge {
            let is_scored = puzzle.rules.is_judged();
            ensure!(!is_scored, "--challenge cannot be combined with a variant's points or lives");
            challenge.begin_round(puzzle.sheet.size)?;
        }
        let game = puzzle.game(challenge.is_some(), work)?;
        Ok(Self { puzzle, game, challenge, brush: 1, anchor: None })
    }

    fn colors(&self) -> u8 {
        self.game.puzzle().clues().colors()
    }

    fn to_host(&self, m: nonogram::Move) -> Move {
        moves::to_host(m, self.colors())
    }

    /// `moves` as one turn, without any that would come after the end of the game.
    fn turn(&self, moves: impl IntoIterator<Item = nonogram::Move>) -> Result<Effect> {
        let (mut trial, mut effect) = (self.game.clone(), Effect::default());
        for m in moves {
            trial.play(m)?;
            effect.moves.push(self.to_host(m));
            if trial.status().is_over() {
                break;
            }
        }
        Ok(effect)
    }

    /// A range passes over the givens, and the cells that have the mark already.
    fn mark(&self, mut cells: Vec<Cell>, mark: Option<u8>) -> Result<Effect> {
        let view = self.game.view();
        if cells.len() > 1 {
            ensure!(!self.status().is_over(), MoveError::GameOver);
            cells.retain(|&cell| view.clues().given(cell).is_none() && view.at(cell) != mark);
            ensure!(!cells.is_empty(), "those cells are all given, or have that mark already");
        }
        self.turn(cells.into_iter().map(|cell| nonogram::Move::marking(cell, mark)))
    }

    fn color(&self, words: &mut Words) -> Result<u8> {
        let (colors, last) = (self.colors(), letter(self.colors()));
        if words.is_empty() {
            ensure!(
                colors == 1,
                "the colour is missing; write a letter from a to {last} after the cell"
            );
            return Ok(1);
        }
        let word = words.word("the colour")?;
        let color = word.parse().ok().or_else(|| word.parse().ok().and_then(of_letter));
        color.filter(|color| (1..=colors).contains(color)).with_context(|| match colors {
            1 => format!("`{}` is one word too many: this puzzle has one colour", excerpt(&word)),
            _ => format!(
                "`{}` is not a colour; they go from a to {last}, or 1 to {colors}",
                excerpt(&word)
            ),
        })
    }

    fn clues(&self) -> Effect {
        let (view, sheet, in_color) = (self.game.view(), &self.puzzle.sheet, self.colors() > 1);
        let describe = |(line, review): (Line, nonogram::Review)| {
            let state = match (review.is_broken(), view.is_met(line)) {
                (true, _) => "  (broken)",
                (_, true) => "  (finished)",
                _ => "",
            };
            format!("{line}: {}{state}", spell_clue(sheet.clue(line), in_color, " "))
        };
        let lines: Vec<_> = Line::all(sheet.size).zip(reviews(view)).map(describe).collect();
        Effect::says(lines.join("\n"), sheet.json())
    }

    /// The score, the wins and the lives, as far as this game has them.
    fn standing(&self) -> Option<String> {
        if let Some(challenge) = self.challenge {
            let (score, wins) = (challenge.score(), challenge.wins());
            return Some(match challenge.is_over() {
                true => {
                    format!("That is {wins} wins: the challenge is over. Final score: {score}.")
                }
                false => format!("Score {score}, with {wins} of {} wins.", Challenge::WINS),
            });
        }
        let score = self.game.score().map(|score| format!("Score {score}."));
        let lives = self.game.lives().map(|lives| format!("Lives left: {lives}."));
        let parts: Vec<_> = score.into_iter().chain(lives).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    /// The command that toggles `mark`, at the cursor or from the anchor to it.
    fn toggle(&mut self, mark: Option<u8>, cursor: Cell) -> String {
        let anchor = self.anchor.take();
        let mark = mark.filter(|_| anchor.is_some() || self.game.view().at(cursor) != mark);
        let command = self.to_host(nonogram::Move::marking(cursor, mark)).text;
        match anchor {
            Some(anchor) => command.replacen(' ', &format!(" {anchor}-"), 1),
            None => command,
        }
    }
}

impl Play for NonogramPlay {
    fn size(&self) -> Size {
        self.puzzle.sheet.size
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn score(&self) -> Option<i64> {
        self.challenge.map(|challenge| challenge.score()).or(self.game.score()).map(i64::from)
    }

    fn at(&self, cell: Cell) -> Value {
        self.game.view().at(cell).into()
    }

    fn json(&self) -> Value {
        let mut json = self.puzzle.sheet.json();
        json["colors"] = self.colors().into();
        json["broken"] = names(&broken_lines(self.game.view()));
        if let Some(lives) = self.game.lives() {
            json["lives"] = lives.into();
        }
        if self.game.rules().is_judged() {
            json["mistakes"] = self.game.mistakes().into();
        }
        if let Some(challenge) = self.challenge {
            json["wins"] = challenge.wins().into();
            json["challenge_over"] = challenge.is_over().into();
        }
        json
    }

    fn board(&self) -> Canvas {
        let painter = Painter::new(&self.puzzle.sheet);
        let mut canvas = painter.game(self.game.view(), self.status() == Status::Won);
        canvas.highlight(self.anchor.as_slice());
        canvas
    }

    fn caption(&self) -> String {
        let view = self.game.view();
        let (title, broken) = (self.puzzle.sheet.look.title(), broken_lines(view));
        let state = match self.status() {
            Status::Won if title.is_empty() => "Solved!".into(),
            Status::Won => format!("Solved: {title}"),
            Status::Lost => "That was the last life.".into(),
            _ if !broken.is_empty() => format!("Broken: {}.", some_of(&broken)),
            _ => {
                let lines = Line::all(self.size());
                let met = lines.clone().filter(|&line| view.is_met(line)).count();
                format!("{met} of {} clues are met.", lines.count())
            }
        };
        let is_between_rounds = |ledger: &Challenge| !ledger.is_counting() && !ledger.is_over();
        let next = self.challenge.filter(is_between_rounds).map(|_| {
            "This round earns no more; `new nonogram --size 4x4` (3x3 to 6x6) starts the next."
                .into()
        });
        let is_fresh = || self.size().cells().all(|cell| view.at(cell) == view.clues().given(cell));
        let verdict =
            self.puzzle.verdict.as_ref().filter(|_| is_fresh()).map(|found| found.summary());
        let first: Vec<_> = [state].into_iter().chain(self.standing()).collect();
        [first.join(" ")].into_iter().chain(next.or(verdict)).collect::<Vec<_>>().join("\n")
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.game.legal_moves(|m| moves.push(self.to_host(m)));
        moves
    }

    fn command(&mut self, name: &str, words: &mut Words, _search: &Search<'_>) -> Result<Effect> {
        match name {
            "fill" => self.mark(words.cells()?, Some(self.color(words)?)),
            "cross" => self.mark(words.cells()?, Some(0)),
            "erase" => self.mark(words.cells()?, None),
            "clues" => Ok(self.clues()),
            "score" => {
                let unscored =
                    || "This game keeps no score; `new nonogram --challenge` does.".into();
                Ok(Effect::says(
                    self.standing().unwrap_or_else(unscored),
                    json!({"score": self.score()}),
                ))
            }
            _ => bail!("`{name}` is not a command in a nonogram"),
        }
    }

    fn play(&mut self, m: &Move, _work: &Work) -> Result<()> {
        let m = moves::to_core(m)?;
        self.game.play(m)?;
        if let Some(challenge) = &mut self.challenge {
            challenge.record(&self.game, m);
        }
        Ok(())
    }

    fn carry_over(&mut self, present: &dyn Play) -> Result<()> {
        let present: &Self = (present as &dyn Any).downcast_ref().context("it is another game")?;
        (self.challenge, self.brush, self.anchor) =
            (present.challenge, present.brush, present.anchor);
        Ok(())
    }

    fn check(&self, work: &Work) -> Result<Effect> {
        let (broken, is_won) = (broken_lines(self.game.view()), self.status() == Status::Won);
        // Where marks are scored, saying more than the board shows would give points away.
        let may_look = !is_won && broken.is_empty() && self.challenge.is_none();
        let is_stuck = may_look && Answer::find(self.game.view(), 1, work)?.is_impossible();
        let text = match &broken[..] {
            _ if is_won => "Solved: the filled cells fit every clue.".into(),
            [] if is_stuck => "No clue is broken yet, but no solution keeps every mark.".into(),
            [] => "Not solved yet, and no clue is broken.".into(),
            lines => format!("The marks break the clues of {}.", some_of(lines)),
        };
        Ok(Effect::says(text, json!({"valid": broken.is_empty() && !is_stuck, "complete": is_won})))
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        let ((hint, cells), size) = (self.advise(search)?, self.size());
        if let Some(challenge) = &mut self.challenge {
            challenge.record_hint(size, cells);
        }
        Ok(hint)
    }

    fn solve(&mut self, _words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        self.challenge.iter_mut().for_each(Challenge::reveal);
        self.finish(search)
    }

    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(self.puzzle.clone())
    }

    fn memo(&self) -> Value {
        self.challenge.map_or(Value::Null, |challenge| json!({"challenge": challenge.to_bytes()}))
    }

    fn recall(&mut self, memo: &Value) -> Result<()> {
        let Some(bytes) = memo.get("challenge") else { return Ok(()) };
        let bytes: Vec<u8> = serde_json::from_value(bytes.clone())?;
        if self.challenge.is_none() {
            *self = Self::new(self.puzzle.clone(), Some(Challenge::new()), &Work::default())?;
        }
        self.challenge = Some(Challenge::from_bytes(&bytes)?);
        Ok(())
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        let mark = match key {
            Key::Confirm | Key::Click | Key::Char('f') => Some(self.brush),
            Key::RightClick | Key::Char('x') => Some(0),
            Key::Erase | Key::MiddleClick | Key::Char('e') => None,
            Key::Char('v') => {
                self.anchor = self.anchor.xor(Some(cursor));
                return None;
            }
            Key::Char('c') => {
                self.brush = self.brush % self.colors() + 1;
                return None;
            }
            _ => return None,
        };
        Some(self.toggle(mark, cursor))
    }

    fn legend(&self) -> String {
        let brush = (self.colors() > 1).then(|| format!("  c colour ({})", letter(self.brush)));
        format!("space fill  x cross  e erase  v range{}", brush.unwrap_or_default())
    }
}
