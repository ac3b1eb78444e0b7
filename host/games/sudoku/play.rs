//! A sudoku being played.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::sudoku::{self, Digits, View};
use gridlet_core::{Action, Cell, Game, Status, Verb};
use serde_json::{Value, json};

use super::advice::Adviser;
use super::count::{Count, moves_to, open_cells};
use super::fog::Fog;
use super::listing::{self, spaced};
use super::puzzle::{SudokuPuzzle, json_digit, json_digits};
use super::{CoreGame, check};
use crate::games::{
    self, Advise, Control, Effect, Hint, HintStep, Keep, Key, Move, Puzzle, Search, Show, json_grid,
};
use crate::input::excerpt;
use crate::notation::Words;
use crate::phrases::counted;
use crate::render::Picture;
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
    pub game: CoreGame<'static>,
    /// Chooses among the solutions, where there are several.
    seed: u64,
    /// Whether the digit keys make pencil marks.
    is_pencil: bool,
    fog: Option<Fog>,
}

impl SudokuPlay {
    pub const fn new(
        board: SudokuPuzzle,
        game: CoreGame<'static>,
        seed: u64,
        fog: Option<Fog>,
    ) -> Self {
        Self { board, game, seed, is_pencil: false, fog }
    }

    /// Lends the position as far as the player can see it.
    fn with_seen<T>(&self, look: impl FnOnce(View<'_>) -> T) -> T {
        let Some(fog) = &self.fog else { return look(self.game.view()) };
        let seen = fog.with_seen(self.game.view(), |seen| look(seen.view()));
        seen.expect("a part of a sound puzzle is sound")
    }

    /// A hint from what is clear of the fog, or else a digit that clears some.
    fn hint_in(&self, fog: &Fog, work: &Work) -> Result<Hint> {
        let (view, size) = (self.game.view(), self.board.size());
        let wanted = |cell| fog.solution[size.index(cell)];
        let plain = |cell, next, text| {
            let steps = vec![HintStep { targets: vec![cell], ..HintStep::new(text, Vec::new()) }];
            Hint { steps, next: Move::of(&self.game, next), json: Value::Null }
        };
        if let Some(cell) =
            size.cells().find(|&cell| fog.digit(view, cell).is_some_and(|it| it != wanted(cell)))
        {
            return Ok(plain(
                cell,
                sudoku::Move::Erase(cell),
                format!("{cell} is wrong, as it cleared no fog."),
            ));
        }
        let deduced =
            fog.with_seen(view, |game| Adviser { game, seed: self.seed, work }.hint(None))?;
        let is_sound = |hint: &Hint| match self.game.interpret(hint.next.action) {
            Some(sudoku::Move::Set(cell, digit)) => {
                fog.digit(view, cell).is_none() && digit == wanted(cell)
            }
            _ => false,
        };
        if let Some(hint) = deduced.ok().filter(is_sound) {
            return Ok(hint);
        }
        let cell = size.cells().find(|&cell| view.at(cell).is_none() && wanted(cell) != 0);
        let cell = cell.context(sudoku::HintError::GameOver)?;
        let text = format!(
            "No step was found in what the fog leaves. {cell} is {}.",
            view.rules().number(wanted(cell))
        );
        Ok(plain(cell, sudoku::Move::Set(cell, wanted(cell)), text))
    }

    /// What the player sees for `digits`.
    fn numbers(&self, digits: Digits) -> impl Iterator<Item = u8> {
        digits.iter().map(|digit| self.game.rules().number(digit))
    }

    fn range(&self) -> (u8, u8) {
        let rules = self.game.rules();
        (rules.number(1), rules.number(rules.digit_count()))
    }

    /// Reads a number, or a letter from `a` for 10 where the grid needs them.
    fn digit(&self, word: &str) -> Result<u8> {
        let letter = || word.parse::<char>().ok()?.to_digit(17).map(i64::from);
        let digit = word.parse().ok().or_else(letter).and_then(|it| self.game.rules().digit(it));
        let (lowest, highest) = self.range();
        digit.with_context(|| {
            format!("`{}` is not a digit from {lowest} to {highest}", excerpt(word))
        })
    }

    /// Reads `1 3 7` or `137`. On a grid with a digit 12, `12` is that digit.
    fn digits(&self, words: &mut Words) -> Result<Digits> {
        ensure!(!words.is_empty(), "the digits are missing");
        let mut digits = Vec::new();
        for word in words.rest().iter().map(|word| word.trim_matches(['[', ']'])) {
            match self.digit(word) {
                Ok(digit) => digits.push(Ok(digit)),
                Err(_) => digits.extend(word.chars().map(|symbol| self.digit(&symbol.to_string()))),
            }
        }
        digits.into_iter().collect()
    }
}

impl Show for SudokuPlay {
    fn game(&self) -> &dyn games::AnyGame {
        &self.game
    }

    fn picture(&self) -> Picture {
        let seen = self.with_seen(|view| self.board.picture_of(view));
        self.fog.iter().fold(seen, |seen, fog| fog.picture(self.game.view(), seen))
    }

    fn at(&self, cell: Cell) -> Value {
        let view = self.game.view();
        let digit = self.fog.as_ref().map_or(view.at(cell), |fog| fog.digit(view, cell));
        json_digit(self.board.geometry, digit.unwrap_or(0))
    }

    fn json(&self) -> Value {
        let size = self.board.size();
        let mut json = self.with_seen(|view| {
            let mut json = listing::json(view);
            json["givens"] = json_digits(self.board.geometry, view.givens());
            json["notes"] =
                json_grid(size, |cell| self.numbers(view.notes(cell)).collect::<Value>());
            json["conflicts"] = check::conflicting(view).iter().map(Cell::to_string).collect();
            json
        });
        if let Some(is_clear) = self.fog.as_ref().map(|fog| fog.clear(self.game.view())) {
            json["fog"] = json_grid(size, |cell| !is_clear[size.index(cell)]);
        }
        self.board.remarks.add_to(&mut json);
        json
    }

    fn caption(&self) -> String {
        let (empty, conflicting) =
            self.with_seen(|it| (open_cells(it).count(), check::conflicting(it)));
        let left = format!("{} to fill.", counted(empty, "cell"));
        let state = match conflicting {
            _ if self.game.status() == Status::Won => "Solved!".into(),
            cells if cells.is_empty() && empty == 0 => check::UNFIT.into(),
            cells if cells.is_empty() => left,
            cells if cells.len() > 8 => format!("{left} {} cells are in conflict.", cells.len()),
            cells => format!("{left} In conflict: {}.", spaced(cells.into_iter())),
        };
        [vec![state], self.board.remarks.lines()].concat().join("\n")
    }
}

impl Control for SudokuPlay {
    fn command(&mut self, name: &str, words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        let view = self.game.view();
        let candidates = |cell| {
            self.with_seen(|view| {
                view.at(cell)
                    .filter(|_| view.is_given(cell))
                    .map_or_else(|| view.candidates(cell), Digits::of)
            })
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
                let list =
                    if digits.is_empty() { "none".into() } else { spaced(self.numbers(digits)) };
                let json = json!({ name: self.numbers(digits).collect::<Value>() });
                return Ok(Effect::says(format!("Candidates of {cell}: {list}"), json));
            }
            "allows" => {
                let (cell, digit) = (words.cell()?, self.digit(&words.word("the digit")?)?);
                let allows = candidates(cell).contains(digit);
                let digit = view.rules().number(digit);
                let text =
                    format!("{digit} {} go in {cell}.", if allows { "can" } else { "cannot" });
                return Ok(Effect::says(text, json!({ name: allows })));
            }
            "clues" => {
                let lines = self.with_seen(|view| Picture::of(&view)).listing().join("\n");
                let text = if lines.is_empty() { "There are only the givens." } else { &lines };
                let clues = self.with_seen(listing::json).get(name).cloned().unwrap_or(json!([]));
                return Ok(Effect::says(text, json!({ name: clues })));
            }
            "answer" => {
                let cell = (!words.is_empty()).then(|| words.cell()).transpose()?;
                let adviser = Adviser { game: &self.game, seed: self.seed, work: search.work };
                return adviser.answer(cell, search.referee);
            }
            _ => bail!("sudoku has no command `{name}`"),
        };
        Ok(Effect::moves([Move::of(&self.game, m)]))
    }

    fn play(&mut self, m: Move, work: &Work) -> Result<()> {
        let m = m.typed(&self.game)?;
        let is_telling =
            self.fog.is_some() && matches!(m, sudoku::Move::AutoNotes | sudoku::Move::FillNotes);
        ensure!(!is_telling, "marks for every cell would give away what the fog hides");
        if let Some(fog) = &mut self.fog
            && self.game.status() == Status::Playing
            && fog.guess(self.game.view(), m)?
        {
            return Ok(());
        }
        self.game.play(m)?;
        let view = self.game.view();
        if self.board.geometry.hidden > 0 && view.is_complete() && view.is_valid() {
            let count = Count::in_time(view, 1, work)?;
            self.game.set_hidden(&count.hidden);
        }
        Ok(())
    }

    fn spell(&self, m: Move) -> String {
        let Action { verb, cell, value } = m.action;
        let argument = match verb {
            Verb::Set => Some(value.to_string()),
            Verb::Note => Some(spaced(self.numbers(Digits::from_bits(value)))),
            _ => self.value(m).as_str().map(String::from),
        };
        let words = [Some(verb.name().to_owned()), cell.map(|cell| cell.to_string()), argument];
        spaced(words.into_iter().flatten())
    }

    fn value(&self, m: Move) -> Value {
        match self.game.interpret(m.action) {
            Some(sudoku::Move::Set(_, digit)) => self.game.rules().number(digit).into(),
            Some(sudoku::Move::Note(_, digits)) => self.numbers(digits).collect(),
            other => NOTE_MOVES.iter().find(|it| Some(it.1) == other).map(|it| it.0).into(),
        }
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        match key {
            Key::Erase | Key::Char('.') => Some(format!("erase {cursor}")),
            Key::Char('0') if self.range().0 > 0 => Some(format!("erase {cursor}")),
            Key::Confirm | Key::Char('m') => {
                self.is_pencil = !self.is_pencil;
                None
            }
            Key::Char('k') if self.game.view().has_auto_notes() => Some("notes clear".into()),
            Key::Char('k') => Some("notes auto".into()),
            Key::Char(symbol) => {
                let digit = self.game.rules().number(self.digit(&symbol.to_string()).ok()?);
                Some(format!("{} {cursor} {digit}", if self.is_pencil { "note" } else { "set" }))
            }
            _ => None,
        }
    }

    fn legend(&self) -> String {
        let digits = match self.range() {
            (lowest, highest @ ..=9) => format!("{lowest}-{highest}"),
            (lowest @ ..=9, highest @ ..=16) => {
                format!("{lowest}-9 a-{}", char::from(b'a' + highest - 10))
            }
            _ => "`:set CELL DIGIT` to".into(),
        };
        let erase = if self.range().0 == 0 { '.' } else { '0' };
        let (now, other) = if self.is_pencil { ("mark", "pen") } else { ("set", "pencil") };
        format!("{digits} {now}  {erase} erase  space {other}  k all marks")
    }
}

impl Advise for SudokuPlay {
    fn check(&self, search: &Search<'_>) -> Result<Effect> {
        let (facts, highlight) = self.with_seen(|view| check::check_fully(view, search.work))?;
        Ok(Effect { highlight, ..Effect::says(facts.text, facts.json) })
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        if let (Some(fog), None) = (&self.fog, search.referee) {
            return self.hint_in(fog, search.work);
        }
        Adviser { game: &self.game, seed: self.seed, work: search.work }.hint(search.referee)
    }

    fn solve(&mut self, search: &Search<'_>) -> Result<Effect> {
        let adviser = Adviser { game: &self.game, seed: self.seed, work: search.work };
        Ok(Effect::moves(match search.referee {
            Some(referee) => adviser.plan(referee)?.moves,
            None => moves_to(self, &adviser.nearest_solution()?),
        }))
    }
}

impl Keep for SudokuPlay {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(self.board.clone())
    }

    fn typed_in(&self) -> Option<Box<dyn Puzzle>> {
        let view = self.game.view();
        (view.digits() != view.givens()).then(|| Box::new(self.board.giving(view.digits())) as _)
    }

    fn memo(&self) -> Value {
        json!({ "seed": self.seed })
    }

    fn recall(&mut self, memo: &Value) -> Result<()> {
        self.seed = memo["seed"].as_u64().context("the seed is missing")?;
        Ok(())
    }
}
