//! A game between two people, or a person and the computer.

use anyhow::{Context, Result, ensure};
use gridlet_core::gomoku::{self, Colors, Level, Phase, PointName};
use gridlet_core::{Cell, Game, Player};
use serde_json::{Value, json};

use super::explain::{self, seat};
use super::puzzle::GomokuPuzzle;
use super::{COLORS, GAME, Position, View, answer, color, formats, name, names, parse, word};
use crate::games::{self, Control, Effect, Keep, Key, Move, Puzzle, Search, Show};
use crate::input::tidy;
use crate::notation::Words;
use crate::options::Options;
use crate::work::Work;

const MARKS: [(&str, Player); 4] =
    [("x", Player::Black), ("o", Player::White), COLORS[0], COLORS[1]];
const SIDES: [(&str, Player); 4] =
    [COLORS[0], ("first", Player::Black), COLORS[1], ("second", Player::White)];

#[derive(Clone)]
pub struct GomokuPlay {
    pub(super) game: GomokuPuzzle,
    /// The moves of the record that was loaded.
    loaded: Vec<gomoku::Move>,
    /// Its level and its seat.
    pub(super) computer: Option<(Level, Player)>,
    pub(super) seed: u64,
    /// In a problem, the moves up to the last one that was found to be wrong. It outlasts undo.
    pub(super) failed: Vec<String>,
}

impl GomokuPlay {
    pub fn new(record: &GomokuPuzzle, options: &Options, seed: u64) -> Result<Self> {
        let level = match options.text("opponent") {
            Some(word) if word.eq_ignore_ascii_case("none") => None,
            // A problem defends itself, and never carelessly.
            word => word.map(parse_level).transpose()?.max(record.problem.map(|_| Level::Hard)),
        };
        let side = options.choice("side", &SIDES)?;
        ensure!(side.is_none() || level.is_some(), "--side needs --opponent");
        let computer = side.unwrap_or(record.end.view().seat_to_move()).opponent();
        let (game, loaded) = (record.unplayed(), record.moves.clone());
        Ok(Self {
            game,
            loaded,
            computer: level.map(|level| (level, computer)),
            seed,
            failed: Vec::new(),
        })
    }

    fn view(&self) -> View<'_> {
        self.game.end.view()
    }

    /// The stone that `place` asks for.
    fn stone(&self, words: &mut Words) -> Result<gomoku::Move> {
        let (view, mut typed) = (self.view(), words.rest());
        let mut mark = None;
        if view.rules().colors() == Colors::Either {
            let last = typed.pop().unwrap_or_default();
            let found = MARKS.iter().find_map(|&(it, color)| Some((last.strip_suffix(it)?, color)));
            let (rest, color) =
                found.context("say which stone goes there, as in `place c3 x` or `place c3 o`")?;
            typed.extend((!rest.is_empty()).then(|| rest.to_owned()));
            mark = Some(color);
        }
        let cell = match &typed[..] {
            [word] if view.rules().has_gravity() && formats::is_column(word) => {
                formats::landing(&view, word)?
            }
            _ => {
                *words = Words::new(&typed, GAME.notation, view.size());
                words.cell()?
            }
        };
        Ok(mark.and_then(|color| view.placing(cell, color)).unwrap_or(gomoku::Move::Place(cell)))
    }

    pub const fn position(&self) -> &Position {
        &self.game.end
    }

    /// The move on the board with which the player let a problem's win go, if there is one.
    pub(super) fn wrong_attempt(&self) -> Option<&String> {
        self.failed.last().filter(|_| self.game.words().starts_with(&self.failed))
    }

    /// What a problem asks, or what has become of it.
    fn progress(&self) -> Option<String> {
        let (stones, start) = (self.game.problem?, self.game.start.view());
        Some(match self.wrong_attempt() {
            _ if self.position().winner() == Some(start.to_move()) => {
                "The problem is solved.".into()
            }
            Some(word) if self.game.is_over() => format!(
                "{word} is not the answer: the reply has ended the game. `undo` tries again."
            ),
            Some(word) => format!(
                "{word} is not the answer: no forced win is found after the reply. `undo` tries again."
            ),
            None if self.game.is_over() => "That is not the answer. `undo` tries again.".into(),
            None if self.game.moves.is_empty() => explain::task(&start, stones),
            None if self.computer.is_some() => "The win is still there: go on.".into(),
            None => return None,
        })
    }
}

impl Show for GomokuPlay {
    fn game(&self) -> &dyn games::AnyGame {
        &self.game.end
    }

    fn opponent(&self) -> Option<(Player, String)> {
        self.computer.map(|(level, seat)| (self.view().color_of(seat), level.name().to_owned()))
    }

    fn at(&self, cell: Cell) -> Value {
        (self.view().at(cell) as u8).into()
    }

    fn json(&self) -> Value {
        let view = self.view();
        let phase = match view.phase() {
            Phase::Play => "play",
            phase if phase.is_choice() => "choice",
            _ => "opening",
        };
        json!({
            "to_move": color(view.to_move()),
            "stones_left": view.stones_left(),
            "last": view.last().map(|cell| name(&view, cell)),
            "line": names(&view, view.deciding_line()),
            "forbidden": names(&view, answer::forbidden(&view)),
            "captured": { "black": view.captured_by(Player::Black), "white": view.captured_by(Player::White) },
            "phase": phase,
            "seat": seat(view.seat_to_move()),
            "problem": self.game.problem.map(|stones| json!({ "stones": stones, "wrong": self.wrong_attempt(), "message": self.progress() })),
        })
    }

    fn caption(&self) -> String {
        let (view, mut notes) = (self.view(), Vec::new());
        notes.extend(view.last().map(|cell| format!("Last stone: {}.", name(&view, cell))));
        if view.rules().has_captures() {
            let [black, white] = COLORS.map(|(_, player)| view.captured_by(player));
            notes.push(format!("Captured: {black} by black, {white} by white."));
        }
        if !answer::forbidden(&view).is_empty() {
            notes.push("! is forbidden.".to_owned());
        }
        let color_of = |seat| color(view.color_of(seat));
        match (self.computer, view.phase()) {
            (Some((level, seat)), Phase::Play) => {
                notes.push(format!("The computer ({}) is {}.", level.name(), color_of(seat)));
            }
            (None, Phase::Play) if view.rules().has_swap2() => {
                notes.push(format!("The first player is {}.", color_of(Player::Black)));
            }
            _ => {}
        }
        let lines = [
            explain::standing(self.position()),
            notes.join(" "),
            self.progress().unwrap_or_default(),
        ];
        lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

impl Control for GomokuPlay {
    fn command(&mut self, name: &str, words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        let m = match name {
            "place" => self.stone(words)?,
            "take" => gomoku::Move::Take(parse("a colour", &words.word("the colour")?, &COLORS)?),
            "defer" => gomoku::Move::Defer,
            "record" => {
                let text = formats::write(&self.game, &words.word("").unwrap_or("moves".into()))?;
                return Ok(Effect::says(text.trim_end(), json!({ "record": text })));
            }
            _ => {
                let usual = self.computer.map_or(Level::Expert, |computer| computer.0);
                let level = words.word("").map_or(Ok(usual), |word| parse_level(&word))?;
                return Ok(Effect::moves(self.turn(level, search)?));
            }
        };
        Ok(Effect::moves([Move::of(self.position(), m)]))
    }

    fn play(&mut self, m: Move, _: &Work) -> Result<()> {
        let m = m.typed(self.position())?;
        self.game.end.play(m)?;
        self.game.moves.push(m);
        Ok(())
    }

    fn spell(&self, m: Move) -> String {
        match m.typed(self.position()) {
            Ok(m) if m.cell().is_some() => format!("place {}", word(&self.view(), m)),
            Ok(gomoku::Move::Take(side)) => format!("take {}", color(side)),
            _ => m.action.verb.name().to_owned(),
        }
    }

    fn value(&self, m: Move) -> Value {
        let chosen = match m.typed(self.position()) {
            Ok(gomoku::Move::Take(side)) => Some(side),
            Ok(m) if self.view().rules().colors() == Colors::Either => self.view().color_placed(m),
            _ => None,
        };
        chosen.map(color).into()
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        let view = self.view();
        let (is_choice, has_marks) =
            (view.phase().is_choice(), view.rules().colors() == Colors::Either);
        let point = PointName::of(cursor, view.size());
        let point =
            if view.rules().has_gravity() { point.letter().into() } else { point.to_string() };
        Some(match key {
            Key::Confirm | Key::Click | Key::Char('x') if has_marks => format!("place {point} x"),
            Key::RightClick | Key::Char('o') if has_marks => format!("place {point} o"),
            Key::Confirm | Key::Click => format!("place {point}"),
            Key::Char('c') => "ai".to_owned(),
            Key::Char('b') if is_choice => "take black".to_owned(),
            Key::Char('w') if is_choice => "take white".to_owned(),
            Key::Char('d') if is_choice => "defer".to_owned(),
            _ => return None,
        })
    }

    fn legend(&self) -> String {
        match self.view().phase() {
            Phase::FirstChoice => "b take black  w take white  d defer  c computer",
            Phase::LastChoice => "b take black  w take white  c computer",
            _ if self.view().rules().colors() == Colors::Either => {
                "x place X  o place O  c computer moves"
            }
            _ => "space place  c computer moves",
        }
        .to_owned()
    }
}

impl Keep for GomokuPlay {
    /// A final foul is left out, as play refuses it.
    fn record(&self) -> Vec<Move> {
        describe(self.game.start.clone(), self.loaded.clone())
    }

    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(self.game.unplayed())
    }

    fn played(&self) -> Box<dyn Puzzle> {
        Box::new(self.game.clone())
    }

    fn memo(&self) -> Value {
        let computer = self.computer.map(|(level, side)| [level.name(), seat(side)]);
        let mut memo = json!({ "computer": computer, "seed": self.seed });
        if let Some(stones) = self.game.problem {
            memo["problem"] = json!((stones, &self.failed));
        }
        memo
    }

    fn recall(&mut self, memo: &Value) -> Result<()> {
        let computer: Option<[String; 2]> = serde_json::from_value(memo["computer"].clone())?;
        if let Some([level, side]) = computer {
            self.computer = Some((parse_level(&level)?, parse("a side", &side, &SIDES)?));
        }
        if let Some((stones, failed)) = serde_json::from_value(memo["problem"].clone())? {
            (self.game.problem, self.failed) = (Some(stones), failed);
        }
        self.seed = memo["seed"].as_u64().context("the seed is missing")?;
        Ok(())
    }
}

/// `moves`, as far as they can be played one after another in `game`.
pub fn describe(mut game: Position, moves: Vec<gomoku::Move>) -> Vec<Move> {
    let play = |m| Some(Move::of(&game, m)).filter(|_| game.play(m).is_ok());
    moves.into_iter().map_while(play).collect()
}

/// A level's name, or its number from 1.
fn parse_level(word: &str) -> Result<Level> {
    let levels: Vec<_> = Level::ALL.iter().map(|&level| (level.name(), level)).collect();
    let numbered = word.parse().ok().and_then(|number: usize| levels.get(number.wrapping_sub(1)));
    numbered.map_or_else(|| parse("a level", &tidy(word), &levels), |level| Ok(level.1))
}
