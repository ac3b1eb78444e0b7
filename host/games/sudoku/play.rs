//! A sudoku being played.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::sudoku::{self, Digits, Solver, View};
use gridlet_core::{Cell, Game, Size, Status, random};
use serde_json::{Value, json};

use super::puzzle::{SudokuPuzzle, json_digits};
use super::{CoreGame, answer, explain, key, paint, with_workspace};
use crate::games::{Effect, Hint, Key, Move, Play, Puzzle, Search, json_grid};
use crate::input::excerpt;
use crate::notation::Words;
use crate::render::Canvas;
use crate::work::Work;

/// What `notes` takes. The first is what it does alone.
const NOTE_MOVES: [(&str, sudoku::Move); 3] = [
    ("auto", sudoku::Move::AutoNotes),
    ("fill", sudoku::Move::FillNotes),
    ("clear", sudoku::Move::ClearNotes),
];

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

    fn solution(&self, view: View<'_>, work: &Work) -> Result<Option<Vec<u8>>> {
        with_workspace(|workspace| {
            let rng = &mut random::seeded(self.seed);
            let mut solver = Solver::new(view, workspace).with_limit(1).with_random_order(rng);
            work.run(&mut solver)??;
            Ok(solver.digits().map(<[u8]>::to_vec))
        })
    }
}

fn listed(digits: Digits) -> String {
    digits.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join(" ")
}

fn spell(m: sudoku::Move) -> Move {
    let (kind, cell, value, words) = match m {
        sudoku::Move::Set(cell, digit) => {
            ("set", Some(cell), json!(digit), format!("{cell} {digit}"))
        }
        sudoku::Move::Erase(cell) => ("erase", Some(cell), Value::Null, cell.to_string()),
        sudoku::Move::Note(cell, digits) => {
            ("note", Some(cell), digits.iter().collect(), format!("{cell} {}", listed(digits)))
        }
        _ => {
            let (word, _) =
                NOTE_MOVES.iter().find(|(_, known)| *known == m).expect("no other move");
            ("notes", None, json!(word), (*word).to_owned())
        }
    };
    Move { kind, cell, value, player: None, text: format!("{kind} {words}") }
}

fn unspell(m: &Move) -> Option<sudoku::Move> {
    let digit = |value: &Value| u8::try_from(value.as_u64()?).ok();
    Some(match (m.kind, m.cell) {
        ("set", Some(cell)) => sudoku::Move::Set(cell, digit(&m.value)?),
        ("erase", Some(cell)) => sudoku::Move::Erase(cell),
        ("note", Some(cell)) => {
            sudoku::Move::Note(cell, m.value.as_array()?.iter().map(digit).collect::<Option<_>>()?)
        }
        _ => NOTE_MOVES.iter().find(|(word, _)| m.value == *word)?.1,
    })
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
        json
    }

    fn board(&self) -> Canvas {
        paint::board(self.game.view(), self.game.view().digits())
    }

    fn caption(&self) -> String {
        let view = self.game.view();
        let empty = view.digits().iter().filter(|&&digit| digit == 0).count();
        let left = format!("{empty} {} to fill.", if empty == 1 { "cell" } else { "cells" });
        match answer::conflicting(view) {
            _ if self.status() == Status::Won => "Solved!".into(),
            cells if cells.is_empty() => left,
            cells if cells.len() > 8 => format!("{left} {} cells are in conflict.", cells.len()),
            cells => format!("{left} In conflict: {}.", key::names(cells.into_iter())),
        }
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

    fn replay(&mut self, moves: &mut dyn Iterator<Item = &Move>) -> Result<()> {
        self.game.restart();
        let work = Work::default();
        for m in moves {
            self.play(m, &work)?;
        }
        Ok(())
    }

    fn check(&self, _work: &Work) -> Result<Effect> {
        let (facts, highlight) = answer::check(self.game.view());
        Ok(Effect { highlight, ..Effect::says(facts.text, facts.json) })
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        with_workspace(|workspace| explain::hint(self.game.view(), search, workspace, &spell))
    }

    fn solve(&mut self, _words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        let (view, puzzle) = (self.game.view(), self.game.puzzle().view());
        let mut solution = self.solution(view, search.work)?;
        if solution.is_none() && view.digits() != view.givens() {
            solution = self.solution(puzzle, search.work)?;
        }
        let solution = solution.context("this puzzle has no solution")?;
        let mut changes: Vec<_> = self
            .size()
            .cells()
            .zip(solution)
            .filter(|&(cell, digit)| view.at(cell) != Some(digit))
            .collect();
        // Wrong digits go first, so that the grid cannot fill up with another solution on the way.
        changes.sort_by_key(|&(cell, _)| view.at(cell).is_none());
        Ok(Effect::moves(
            changes.into_iter().map(|(cell, digit)| spell(sudoku::Move::Set(cell, digit))),
        ))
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
