//! Marks, from words and keys and back to words.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::nonogram::{self, Line, MoveError};
use gridlet_core::{Action, Cell, Game, Verb};
use serde_json::{Value, json};

use super::NonogramPlay;
use crate::games::nonogram::lines::reviews;
use crate::games::nonogram::palette::{letter, of_letter};
use crate::games::nonogram::sheet::spell_clue;
use crate::games::{Control, Effect, Key, Move, Search, Show};
use crate::input::excerpt;
use crate::notation::Words;
use crate::work::Work;

impl NonogramPlay {
    /// `moves` as one turn, without any that would come after the end of the game.
    pub(super) fn turn(&self, moves: impl IntoIterator<Item = nonogram::Move>) -> Result<Effect> {
        let (mut trial, mut effect) = (self.game.clone(), Effect::default());
        for m in moves {
            trial.play(m)?;
            effect.moves.push(Move::of(&*self.game, m));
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
            ensure!(!self.game.status().is_over(), MoveError::GameOver);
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

    /// The command that toggles `mark`, at the cursor or from the anchor to it.
    fn toggle(&mut self, mark: Option<u8>, cursor: Cell) -> String {
        let anchor = self.anchor.take();
        let mark = mark.filter(|_| anchor.is_some() || self.game.view().at(cursor) != mark);
        self.stroke = mark;
        let command = self.spell(Move::of(&*self.game, nonogram::Move::marking(cursor, mark)));
        match anchor {
            Some(anchor) => command.replacen(' ', &format!(" {anchor}-"), 1),
            None => command,
        }
    }
}

impl Control for NonogramPlay {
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

    fn play(&mut self, m: Move, _work: &Work) -> Result<()> {
        let m = m.typed(&*self.game)?;
        self.game.play(m)?;
        if let Some(challenge) = &mut self.challenge {
            challenge.record(&self.game, m);
        }
        Ok(())
    }

    fn spell(&self, m: Move) -> String {
        let Action { verb, cell, value } = m.action;
        let command = format!("{} {}", verb.name(), cell.unwrap_or_default());
        let has_color = verb == Verb::Fill && self.colors() > 1;
        if has_color { format!("{command} {}", letter(value as u8)) } else { command }
    }

    fn value(&self, m: Move) -> Value {
        (m.action.verb == Verb::Fill).then_some(m.action.value).into()
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        let mark = match key {
            Key::Confirm | Key::Click | Key::Char('f') => Some(self.brush),
            Key::RightClick | Key::Char('x') => Some(0),
            Key::Erase | Key::MiddleClick | Key::Char('e') => None,
            Key::DragFrom(start) => {
                self.anchor = Some(start);
                self.stroke
            }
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
        format!("space fill  x cross  e erase  v or drag range{}", brush.unwrap_or_default())
    }
}
