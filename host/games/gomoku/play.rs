//! A game between two people, or a person and the computer.

use anyhow::{Context, Result, ensure};
use gridlet_core::gomoku::{self, Level, Phase, PointName, Reason, Thinking};
use gridlet_core::{Cell, Effort, Game, Playable, Player, Verb};
use serde_json::{Value, json};

use super::explain::{self, seat};
use super::puzzle::GomokuPuzzle;
use super::{
    COLORS, POINTS, Position, View, answer, color, formats, hooked, name, names, parse, think,
};
use crate::games::{
    self, Advise, Control, Effect, Hint, HintStep, Keep, Key, Move, Puzzle, Search, Show,
};
use crate::input::tidy;
use crate::notation::Words;
use crate::options::Options;
use crate::work::Work;

/// What `solve` searches for each move of a win.
const SOLVE_NODES: u32 = 5_000_000;
/// What is tried first for the later moves, and is mostly enough.
const NEXT_MOVE_NODES: u32 = 8000;
const SIDES: [(&str, Player); 4] =
    [COLORS[0], ("first", Player::Black), COLORS[1], ("second", Player::White)];

#[derive(Clone)]
pub struct GomokuPlay {
    game: GomokuPuzzle,
    /// The moves of the record that was loaded.
    loaded: Vec<gomoku::Move>,
    /// Its level and its seat.
    computer: Option<(Level, Player)>,
    seed: u64,
}

impl GomokuPlay {
    pub fn new(record: &GomokuPuzzle, options: &Options, seed: u64) -> Result<Self> {
        let level = options.text("opponent").map(parse_level).transpose()?;
        let side = options.choice("side", &SIDES)?;
        ensure!(side.is_none() || level.is_some(), "--side needs --opponent");
        let computer = side.unwrap_or(record.end.view().seat_to_move()).opponent();
        let (game, loaded) = (record.unplayed(), record.moves.clone());
        Ok(Self { game, loaded, computer: level.map(|level| (level, computer)), seed })
    }

    fn view(&self) -> View<'_> {
        self.game.end.view()
    }

    fn point(&self, words: &mut Words) -> Result<Cell> {
        let (view, typed) = (self.view(), words.rest());
        match &typed[..] {
            [word] if view.rules().has_gravity() && formats::is_column(word) => {
                formats::landing(&view, word)
            }
            _ => {
                *words = Words::new(&typed, super::GAME.notation, view.size());
                words.cell()
            }
        }
    }

    pub const fn position(&self) -> &Position {
        &self.game.end
    }

    fn choose(&self, game: &Position, level: Level, search: &Search<'_>) -> Result<gomoku::Move> {
        let stones = game.view().points().iter().filter(|point| point.player().is_some()).count();
        let seed = self.seed.wrapping_add(stones as u64);
        Ok(advise(game, || think::reply(game.view(), level, seed), search)?.next)
    }

    /// The engine's moves for what is left of this seat's turn in `game`.
    fn turn(&self, mut game: Position, level: Level, search: &Search<'_>) -> Result<Vec<Move>> {
        let m = self.choose(&game, level, search)?;
        let mut moves = vec![Move::of(&game, m)];
        let after = search.referee.and_then(|referee| referee.after(moves[0]));
        game.play(m)?;
        let status = after.as_ref().map_or(game.status(), |after| after.status());
        if game.view().seat_to_move() == self.view().seat_to_move() && !status.is_over() {
            let search = Search { referee: after.as_deref(), ..*search };
            moves.extend(self.turn(game, level, &search)?);
        }
        Ok(moves)
    }

    /// The stones of a forced win against the engine's defence, or none if no win is proved.
    fn winning_line(&self, work: &Work) -> Result<Vec<Cell>> {
        let (mut game, mut line) = (self.game.end.clone(), Vec::new());
        while !game.status().is_over() {
            let view = game.view();
            let m = if view.to_move() == self.view().to_move() {
                let prove = |nodes| think::prove(view, nodes, &[], work).transpose();
                let quick = (!line.is_empty()).then(|| prove(NEXT_MOVE_NODES)).flatten();
                let Some(win) = quick.or_else(|| prove(SOLVE_NODES)) else { break };
                gomoku::Move::Place(win?.cell)
            } else {
                self.choose(&game, Level::Hard, &Search::new(work))?
            };
            line.extend(m.cell());
            game.play(m)?;
        }
        let is_whole = line.is_empty() || game.status().is_over();
        ensure!(is_whole, "the win could not be played out; `--time SECONDS` allows more");
        Ok(line)
    }
}

/// What the search that `begin` starts would play, as far as any hooks allow it.
fn advise(
    game: &Position,
    begin: impl Fn() -> Thinking<gomoku::Hint, POINTS>,
    search: &Search<'_>,
) -> Result<gomoku::Hint> {
    let propose = |excluded: &[Cell]| think::finish(begin(), game.view(), excluded, search.work);
    search.referee.map_or_else(|| propose(&[]), |referee| hooked::safest(referee, propose))
}

impl Show for GomokuPlay {
    fn game(&self) -> &dyn games::AnyGame {
        &self.game.end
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
        format!("{}\n{}", explain::standing(self.position()), notes.join(" ")).trim_end().to_owned()
    }
}

impl Control for GomokuPlay {
    fn command(&mut self, name: &str, words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        let m = match name {
            "place" => gomoku::Move::Place(self.point(words)?),
            "take" => gomoku::Move::Take(parse("a colour", &words.word("the colour")?, &COLORS)?),
            "defer" => gomoku::Move::Defer,
            "record" => {
                let text = formats::write(&self.game, &words.word("").unwrap_or("moves".into()))?;
                return Ok(Effect::says(text.trim_end(), json!({ "record": text })));
            }
            _ => {
                let usual = self.computer.map_or(Level::Expert, |computer| computer.0);
                let level = words.word("").map_or(Ok(usual), |word| parse_level(&word))?;
                return Ok(Effect::moves(self.turn(self.game.end.clone(), level, search)?));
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
            Ok(gomoku::Move::Place(cell)) => format!("place {}", name(&self.view(), cell)),
            Ok(gomoku::Move::Take(side)) => format!("take {}", color(side)),
            _ => m.action.verb.name().to_owned(),
        }
    }

    fn value(&self, m: Move) -> Value {
        let taken = COLORS.get(usize::from(m.action.value)).filter(|_| m.action.verb == Verb::Take);
        taken.map(|color| color.0).into()
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        let view = self.view();
        let is_choice = view.phase().is_choice();
        Some(match key {
            Key::Confirm | Key::Click if view.rules().has_gravity() => {
                format!("place {}", PointName::of(cursor, view.size()).letter())
            }
            Key::Confirm | Key::Click => format!("place {}", name(&view, cursor)),
            Key::Char('a') => "ai".to_owned(),
            Key::Char('b') if is_choice => "take black".to_owned(),
            Key::Char('w') if is_choice => "take white".to_owned(),
            Key::Char('d') if is_choice => "defer".to_owned(),
            _ => return None,
        })
    }

    fn legend(&self) -> String {
        match self.view().phase() {
            Phase::FirstChoice => "b take black  w take white  d defer  a computer",
            Phase::LastChoice => "b take black  w take white  a computer",
            _ => "space place  a computer moves",
        }
        .to_owned()
    }
}

impl Advise for GomokuPlay {
    fn reply(&mut self, search: &Search<'_>) -> Result<Option<Move>> {
        let game = self.position();
        let due =
            self.computer.filter(|it| Some(it.1) == game.seat_to_move() && !self.game.is_over());
        due.map(|(level, _)| Ok(Move::of(game, self.choose(game, level, search)?))).transpose()
    }

    fn check(&self, search: &Search<'_>) -> Result<Effect> {
        let facts = answer::judge(&self.game, search)?;
        Ok(Effect::says(facts.text, facts.json))
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        let game = self.position();
        let mut hint = advise(game, || Position::hinting(game.view(), Effort::Most), search)?;
        if let Some(referee) = search.referee {
            hint.reason = hooked::reason(referee, hint, search.work)?;
        }
        let mut step = HintStep::of(&hint, game);
        if hint.reason == Reason::LooksBest {
            step.text += " Nothing is proved under this variant's hooks.";
        }
        let json = json!({ "reason": explain::reason_key(hint.reason) });
        Ok(Hint { steps: vec![step], next: Move::of(game, hint.next), json })
    }

    /// Plays a forced win out.
    fn solve(&mut self, search: &Search<'_>) -> Result<Effect> {
        let view = self.view();
        ensure!(!view.status().is_over(), "the game is over");
        let line = match search.referee {
            Some(referee) => hooked::prove(referee, SOLVE_NODES, search.work)?.line,
            None => self.winning_line(search.work)?,
        };
        let (side, points) = (view.to_move(), names(&view, line.iter().copied()));
        let Some(first) = points.first() else {
            let text =
                format!("No forced win was found for {}. `hint` suggests a move.", color(side));
            return Ok(Effect::says(text, json!({ "status": "unknown" })));
        };
        let moves = describe(self.game.end.clone(), line.into_iter().map(gomoku::Move::Place));
        let text =
            format!("{} has a forced win, for example {}.", explain::side(side), points.join(" "));
        Ok(Effect { moves, ..Effect::says(text, json!({ "status": "win", "move": first })) })
    }
}

impl Keep for GomokuPlay {
    /// A final foul is left out, as play refuses it.
    fn record(&self) -> Vec<Move> {
        describe(self.game.start.clone(), self.loaded.iter().copied())
    }

    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(self.game.unplayed())
    }

    fn memo(&self) -> Value {
        let computer = self.computer.map(|(level, side)| [level.name(), seat(side)]);
        json!({ "computer": computer, "seed": self.seed })
    }

    fn recall(&mut self, memo: &Value) -> Result<()> {
        let computer: Option<[String; 2]> = serde_json::from_value(memo["computer"].clone())?;
        if let Some([level, side]) = computer {
            self.computer = Some((parse_level(&level)?, parse("a side", &side, &SIDES)?));
        }
        self.seed = memo["seed"].as_u64().context("the seed is missing")?;
        Ok(())
    }
}

/// `moves`, as far as they can be played one after another in `game`.
fn describe(mut game: Position, moves: impl Iterator<Item = gomoku::Move>) -> Vec<Move> {
    let play = |m| Some(Move::of(&game, m)).filter(|_| game.play(m).is_ok());
    moves.map_while(play).collect()
}

/// A level's name, or its number from 1.
fn parse_level(word: &str) -> Result<Level> {
    let levels: Vec<_> = Level::ALL.iter().map(|&level| (level.name(), level)).collect();
    let numbered = word.parse().ok().and_then(|number: usize| levels.get(number.wrapping_sub(1)));
    numbered.map_or_else(|| parse("a level", &tidy(word), &levels), |level| Ok(level.1))
}
