//! A moment of a game, as JSON and scripts see it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Context, Result};
use gridlet_core::{Player, Size, Status};
use rhai::{Dynamic, Engine, EvalAltResult};
use rpds::List;
use serde_json::{Map, Value};

use crate::games::{GameInfo, Move, Play, json_grid};
use crate::script::{throw, to_dynamic};
use crate::suggest::did_you_mean;

/// The properties of every game, and what they hold. A game may add its own.
pub const PROPERTIES: &[(&str, &str)] = &[
    ("state", "\"playing\", \"won\", \"lost\" or \"draw\"."),
    ("winner", "\"black\", \"white\" or `()`."),
    ("score", "The score, or `()` in a game without one."),
    ("width", "The number of columns."),
    ("height", "The number of rows."),
    ("board", "The player's view: an array of rows, top row first."),
    ("history", "The moves on the board, oldest first."),
    ("memory", "The state of the variant's hooks."),
];

/// What a variant's hooks have made of a position.
#[derive(Clone, Debug, Default)]
pub struct Ruling {
    pub memory: Value,
    pub score: Option<i64>,
    /// One of [`OUTCOMES`](Self::OUTCOMES).
    pub outcome: Option<String>,
}

impl Ruling {
    pub const OUTCOMES: &[(&str, (Status, Option<Player>))] = &[
        ("won", (Status::Won, None)),
        ("lost", (Status::Lost, None)),
        ("draw", (Status::Draw, None)),
        ("black", (Status::Won, Some(Player::Black))),
        ("white", (Status::Won, Some(Player::White))),
    ];

    fn ending(&self) -> Option<(Status, Option<Player>)> {
        let outcome = self.outcome.as_deref()?;
        Self::OUTCOMES.iter().find(|(name, _)| *name == outcome).map(|&(_, ending)| ending)
    }
}

/// The moves on the board. Clones share them, so a clone costs the same however long the game.
#[derive(Clone, Default)]
pub struct History(List<Move>);

impl History {
    pub fn push(&mut self, m: Move) {
        self.0.push_front_mut(m);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn last(&self) -> Option<Move> {
        self.0.first().copied()
    }

    /// The moves after the first `count`, oldest first.
    pub fn since(&self, count: usize) -> impl Iterator<Item = Move> + use<> {
        Vec::from_iter(self.0.iter().take(self.count() - count).copied()).into_iter().rev()
    }
}

/// Clones share the game until one of them changes.
#[derive(Clone)]
pub struct Position {
    pub game: &'static GameInfo,
    pub play: Rc<dyn Play>,
    pub history: History,
    pub ruling: Ruling,
    /// The properties that scripts have read, of this position or its clones.
    pub read: Rc<RefCell<BTreeSet<String>>>,
}

impl Position {
    pub fn new(game: &'static GameInfo, play: Box<dyn Play>) -> Self {
        let (history, ruling, read) = Default::default();
        Self { game, play: play.into(), history, ruling, read }
    }

    pub fn play_mut(&mut self) -> &mut dyn Play {
        dyn_clone::rc_make_mut(&mut self.play)
    }

    pub fn size(&self) -> Size {
        self.play.game().size()
    }

    pub fn status(&self) -> Status {
        self.ruling.ending().map_or_else(|| self.play.game().status(), |(status, _)| status)
    }

    pub fn state(&self) -> &'static str {
        match self.status() {
            Status::Playing => "playing",
            Status::Won => "won",
            Status::Lost => "lost",
            Status::Draw => "draw",
        }
    }

    pub fn winner(&self) -> Option<Player> {
        // A bare "won" is a win for whoever has just moved.
        let mover = self.history.last().and_then(|m| m.player);
        match self.ruling.ending() {
            Some((Status::Won, winner)) => winner.or(mover),
            Some((Status::Lost, _)) => mover.map(Player::opponent),
            Some(_) => None,
            None => self.play.game().winner(),
        }
    }

    pub fn winner_name(&self) -> Option<&'static str> {
        self.winner().map(player_name)
    }

    pub fn score(&self) -> Option<i64> {
        self.ruling.score.or_else(|| self.play.score())
    }

    fn board(&self) -> Value {
        json_grid(self.size(), |cell| self.play.at(cell))
    }

    /// The keys that each JSON reply has while this game is open.
    pub fn json(&self) -> Map<String, Value> {
        let mut keys =
            Map::from_iter([("state".into(), self.state().into()), ("board".into(), self.board())]);
        if let Value::Object(own) = self.play.json() {
            keys.extend(own);
        }
        if self.winner().is_some() || keys.contains_key("winner") {
            keys.insert("winner".into(), self.winner_name().into());
        }
        keys.extend(self.score().map(|score| ("score".into(), score.into())));
        keys.extend(
            (!self.ruling.memory.is_null()).then(|| ("memory".into(), self.ruling.memory.clone())),
        );
        keys
    }

    fn property(&self, name: &str) -> Result<Dynamic> {
        self.read.borrow_mut().insert(name.to_owned());
        Ok(to_dynamic(&match name {
            "state" => self.state().into(),
            "winner" => self.winner_name().into(),
            "score" => self.score().into(),
            "width" => self.size().width().into(),
            "height" => self.size().height().into(),
            "board" => self.board(),
            "history" => return Ok(self.script_moves(self.history.since(0)).into()),
            "memory" => return Ok(to_dynamic(&self.ruling.memory)),
            _ => {
                let mut own = self.play.json();
                own.get_mut(name).map(Value::take).with_context(|| {
                    let own = own.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
                    let near =
                        did_you_mean(name, PROPERTIES.iter().map(|&(name, _)| name).chain(own));
                    format!("a game of {} has no property `{name}`{near}", self.game.name)
                })?
            }
        }))
    }
}

pub(super) fn player_name(player: Player) -> &'static str {
    match player {
        Player::Black => "black",
        Player::White => "white",
    }
}

/// Lets scripts read a `T` as the position that it stands for.
pub fn register_properties<T: Clone + 'static>(engine: &mut Engine, position: fn(&T) -> Position) {
    for &(name, _) in PROPERTIES {
        engine.register_get(name, move |game: &mut T| position(game).property(name).map_err(throw));
    }
    // Rhai turns to the indexer for a property that it does not know.
    engine.register_indexer_get(move |game: &mut T, name: &str| {
        position(game).property(name).map_err(throw)
    });
    engine.register_fn(
        "at",
        move |game: &mut T, row: i64, column: i64| -> Result<_, Box<EvalAltResult>> {
            let Position { game, play, .. } = position(game);
            Ok(to_dynamic(
                &play.at(game.notation.cell(play.game().size(), row, column).map_err(throw)?),
            ))
        },
    );
    engine.register_fn("legal_moves", move |game: &mut T| {
        let position = position(game);
        position.script_moves(position.play.game().legal_moves())
    });
}
