//! A sudoku being played.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::sudoku::{self, Digits};
use gridlet_core::{Cell, Game, Size, Status};
use serde_json::{Value, json};

use super::advice::Adviser;
use super::moves::{NOTE_MOVES, listed, moves_to, spell, unspell};
use super::puzzle::{SudokuPuzzle, json_digits};
use super::{CoreGame, answer, key, paint};
use crate::games::{Effect, Hint, Key, Move, Play, Puzzle, Search, json_grid};
use crate::input::excerpt;
use crate::notation::Words;
use crate::render::Canvas;
use crate::work::Work;

#[derive(Clone)]
pub struct SudokuPlay {
    board: SudokuPuzzle,
    game: CoreGame<'static>,
    /// Chooses among the solutions, where there are several.
    seed: u64,
    /// Whether the digit keys make pencil marks.
    is_pencil: bool,
}

impl SudokuPlay {
    pub const fn new(board: SudokuPuzzle, game: CoreGame<'static>, seed: u64) -> Self {
        Self { board, game, seed, is_pencil: false }
    }

    fn side(&self) -> u8 {
        self.size().width()
    }

    /// Reads a number, or a letter from `a` for 10 where the grid needs them.
    fn digit(&self, word: &str) -> Result<u8> {
        let letter = || word.parse::<char>().ok()?.to_digit(17).map(|digit| digit as u8);
        let digit =
            word.parse().ok().or_else(letter).filter(|digit| (1..=self.side()).contains(digit));
        digit.with_context(|| {
            format!("`{}` is not a digit from 1 to {}", excerpt(word), self.side())
        })
    }

    /// Reads `1 3 7` or `137`. On a grid with a digit 12, `12` is that digit.
    fn digits(&self, words: &mut Words) -> Result<Digits> {
        ensure!(!words.is_empty(), "the digits are missing");
        let mut digits = Vec::new();
        for word in words.rest().iter().map(|word| word.trim_matches(['[', ']'])) {
            match self.digit(word) {
                Ok(digit) => digits.push(digit),
                Err(_) => {
                    for symbol in word.chars() {
                        digits.push(self.digit(&symbol.to_string())?);
                    }
                }
            }
        }
        Ok(digits.into_iter().collect())
    }
}

impl Play for SudokuPlay {
    fn size(&self) -> Size {
        self.game.view().size()
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn at(&self, cell: Cell) -> Value {
        self.game.view().at(cell).unwrap_or(0).into()
    }

    fn json(&self) -> Value {
        let (view, size) = (self.game.view(), self.size());
        let mut json = key::json(view);
        json["givens"] = json_digits(size, view.givens());
        json["notes"] = json_grid(size, |cell| view.notes(cell).iter().collect::<Value>());
        json["conflicts"] = answer::conflicting(view).iter().map(Cell::to_string).collect();
        self.board.remarks().inspect(|remarks| remarks.add_to(&mut json));
        json
    }

    fn board(&self) -> Canvas {
        paint::board(self.game.view(), self.game.view().digits())
    }

    fn caption(&self) -> String {
        let view = self.game.view();
        let empty = view.digits().iter().filter(|&&digit| digit == 0).count();
        let left = format!("{empty} {} to fill.", if empty == 1 { "cell" } else { "cells" });
        let state = match answer::conflicting(view) {
            _ if self.status() == Status::Won => "Solved!".into(),
            cells if cells.is_empty() => left,
            cells if cells.len() > 8 => format!("{left} {} cells are in conflict.", cells.len()),
            cells => format!("{left} In conflict: {}.", key::names(cells.into_iter())),
        };
        [vec![state], self.board.words()].concat().join("\n")
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.game.legal_moves(|m| moves.push(spell(m)));
        moves
    }

    fn command(&mut self, name: &str, words: &mut Words, _search: &Search<'_>) -> Result<Effect> {
        let view = self.game.view();
        let candidates = |cell| match view.at(cell).filter(|_| view.is_given(cell)) {
            Some(given) => Digits::of(given),
            None => view.candidates(cell),
        };
        let m = match name {
            "set" => sudoku::Move::Set(words.cell()?, self.digit(&words.word("the digit")?)?),
            "erase" => sudoku::Move::Erase(words.cell()?),
            "note" => sudoku::Move::Note(words.cell()?, self.digits(words)?),
            "notes" => {
                let word = words.word("").unwrap_or_else(|_| NOTE_MOVES[0].0.into());
                let known = NOTE_MOVES.iter().find(|(known, _)| *known == word);
                known.with_context(|| format!("`{}` is not auto, fill or clear", excerpt(&word)))?.1
            }
            "candidates" => {
                let cell = words.cell()?;
                let digits = candidates(cell);
                let list = if digits.is_empty() { "none".into() } else { listed(digits) };
                let json = json!({ name: digits.iter().collect::<Value>() });
                return Ok(Effect::says(format!("Candidates of {cell}: {list}"), json));
            }
            "allows" => {
                let (cell, digit) = (words.cell()?, self.digit(&words.word("the digit")?)?);
                let allows = candidates(cell).contains(digit);
                let verb = if allows { "can" } else { "cannot" };
                return Ok(Effect::says(
                    format!("{digit} {verb} go in {cell}."),
                    json!({ name: allows }),
                ));
            }
            "clues" => {
                let lines: Vec<_> =
                    key::families(view).iter().flat_map(key::Family::listing).collect();
                let text = if lines.is_empty() {
                    "There are only the givens.".into()
                } else {
                    lines.join("\n")
                };
                let clues = key::json(view).get(name).cloned().unwrap_or(json!([]));
                return Ok(Effect::says(text, json!({ name: clues })));
            }
            _ => bail!("sudoku has no command `{name}`"),
        };
        Ok(Effect::moves([spell(m)]))
    }

    fn play(&mut self, m: &Move, _work: &Work) -> Result<()> {
        Ok(self.game.play(unspell(m).context("that is not a move of sudoku")?)?)
    }

    fn check(&self, _work: &Work) -> Result<Effect> {
        let (facts, highlight) = answer::check(self.game.view());
        Ok(Effect { highlight, ..Effect::says(facts.text, facts.json) })
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        Adviser { game: &self.game, seed: self.seed, work: search.work }.hint(search.referee)
    }

    fn solve(&mut self, _words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        let adviser = Adviser { game: &self.game, seed: self.seed, work: search.work };
        Ok(Effect::moves(match search.referee {
            Some(referee) => {
                let plan = adviser.plan(referee)?;
                plan.context("no way was found to enter a solution past the hooks")?.moves
            }
            None => moves_to(self, &adviser.nearest_solution()?),
        }))
    }

    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(self.board.clone())
    }

    fn memo(&self) -> Value {
        json!({ "seed": self.seed })
    }

    fn recall(&mut self, memo: &Value) -> Result<()> {
        self.seed = memo["seed"].as_u64().context("the seed is missing")?;
        Ok(())
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        match key {
            Key::Erase | Key::Char('0' | '.') => Some(format!("erase {cursor}")),
            Key::Confirm | Key::Char('m') => {
                self.is_pencil = !self.is_pencil;
                None
            }
            Key::Char('k') if self.game.view().has_auto_notes() => Some("notes clear".into()),
            Key::Char('k') => Some("notes auto".into()),
            Key::Char(symbol) => {
                let digit = self.digit(&symbol.to_string()).ok()?;
                Some(format!("{} {cursor} {digit}", if self.is_pencil { "note" } else { "set" }))
            }
            _ => None,
        }
    }

    fn legend(&self) -> String {
        let digits = match self.side() {
            side @ ..=9 => format!("1-{side}"),
            side => format!("1-9 a-{}", char::from(b'a' + side - 10)),
        };
        let (now, other) = if self.is_pencil { ("mark", "pen") } else { ("set", "pencil") };
        format!("{digits} {now}  0 erase  space {other}  k all marks")
    }
}
