//! What a Rhai program can do with games. Each command is a method.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use rhai::{Dynamic, Engine, Map};
use serde_json::Value;

use super::{COMMANDS, Reply, Run, Session, SharedRound, command_names, flags, opening};
use crate::notation::split_words;
use crate::options::{Options, Verb};
use crate::script::{self, throw, to_dynamic, to_json};
use crate::session::Round;
use crate::variant::{self, ScriptMove, Variant, register_properties};

/// The most arguments that a command's method takes. An array counts as one.
const MOST_ARGUMENTS: usize = 6;

/// A game in a script. Copies of the value are the same game; `copy()` makes another.
#[derive(Clone)]
pub(super) struct Game(pub SharedRound);

impl From<Round> for Game {
    fn from(round: Round) -> Self {
        Self(Rc::new(round.into()))
    }
}

/// Any value as JSON, with moves as their keys and other objects by what they are.
pub(super) fn plain(value: &Dynamic, depth: usize) -> Value {
    let value = value.flatten_clone();
    if depth > 32 {
        "...".into()
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().map(|item| plain(item, depth + 1)).collect()
    } else if let Ok(fields) = value.as_map_ref() {
        fields.iter().map(|(name, field)| (name.to_string(), plain(field, depth + 1))).collect()
    } else if let Some(m) = value.read_lock::<ScriptMove>() {
        m.json()
    } else if let Some(variant) = value.read_lock::<Variant>() {
        format!("a variant of {}", variant.game.name).into()
    } else if value.is::<Game>() {
        "a game".into()
    } else {
        to_json(&value).unwrap_or_else(|_| value.to_string().into())
    }
}

/// `session` lends its screen and its resources to the games of scripts.
pub(super) fn register(engine: &mut Engine, session: &Session) {
    let lender = session.with(None);
    // Wraps a method so that it gets a session of its own, and throws its errors.
    macro_rules! method {
        (|$session:ident $(, $name:ident: $type:ty)*| $body:expr) => {{
            let lender = lender.clone();
            move |$($name: $type),*| {
                let $session = &mut lender.clone();
                Result::map_err($body, throw)
            }
        }};
    }
    variant::register(engine);
    register_properties(engine, |game: &Game| game.0.borrow().position.clone());
    for name in command_names().collect::<BTreeSet<_>>() {
        let is_front_end = COMMANDS
            .iter()
            .any(|command| command.name == name && matches!(command.run, Run::Leave(_)));
        for count in (0..=MOST_ARGUMENTS).filter(|_| !is_front_end) {
            let (mut types, session) = (vec![TypeId::of::<Dynamic>(); count + 1], lender.clone());
            types[0] = TypeId::of::<Game>();
            engine.register_raw_fn(name, types, move |_, arguments| {
                let game = arguments[0].flatten_clone().cast::<Game>();
                words(arguments[1..].iter().map(|argument| &**argument))
                    .and_then(|words| game.execute(&session, name, &words))
                    .map_err(throw)
            });
        }
    }
    engine
        .register_type_with_name::<Game>("Game")
        .register_fn("new_game", method!(|it, game: Dynamic| open(it, game, None, Map::new())))
        .register_fn(
            "new_game",
            method!(|it, game: Dynamic, options: Map| open(it, game, None, options)),
        )
        .register_fn(
            "load_game",
            method!(|it, game: Dynamic, file: &str| open(it, game, Some(file), Map::new())),
        )
        .register_fn(
            "load_game",
            method!(|it, game: Dynamic, file: &str, options: Map| open(
                it,
                game,
                Some(file),
                options
            )),
        )
        .register_fn(
            "restore_game",
            method!(|it, file: &str| Round::restore(file.as_ref(), &it.resources).map(Game::from)),
        )
        .register_fn(
            "resume_game",
            method!(|it| Round::resume(0, None, &it.resources).map(Game::from)),
        )
        .register_fn("games", method!(|it| alone(it, "games", &[])))
        .register_fn("times", method!(|it| alone(it, "times", &[])))
        .register_fn("stats", method!(|it| alone(it, "stats", &[])))
        .register_fn("help", method!(|it| alone(it, "help", &[])))
        .register_fn("help", method!(|it, word: &str| alone(it, "help", &[word.to_owned()])))
        .register_fn("play", method!(|it, game: Game, m: Dynamic| game.play(it, m)))
        .register_fn("play", method!(|it, game: Game| game.full_screen(it)))
        .register_fn("copy", |game: Game| Game::from(game.0.borrow().copy()))
        .register_fn("hint", |game: Game| game.hint().map_err(throw))
        .register_fn("show", |game: Game| script::print(game.text().trim_end()))
        .register_fn("to_string", |game: &mut Game| game.text().trim_end().to_owned())
        .register_fn("legal_moves", |game: &mut Game| {
            let round = game.0.borrow();
            round.legal_moves().map(|moves| round.position.script_moves(moves)).map_err(throw)
        });
}

/// Arguments as the words that would be typed. A map is options.
fn words<'a>(arguments: impl Iterator<Item = &'a Dynamic>) -> Result<Vec<String>> {
    fn push(value: Value, words: &mut Vec<String>) {
        match value {
            Value::Null => {}
            Value::Array(items) => items.into_iter().for_each(|item| push(item, words)),
            Value::Object(options) => {
                for (name, value) in options.into_iter().filter(|(_, value)| *value != false) {
                    words.push(format!("--{name}"));
                    words.extend((value != true).then(|| option_text(&value)));
                }
            }
            scalar => words.push(option_text(&scalar)),
        }
    }
    let mut words = Vec::new();
    for argument in arguments {
        push(to_json(argument)?, &mut words);
    }
    Ok(words)
}

/// A value as it would follow a flag: `[4, 4]` is `4 4`, and `[[1, 2], [3, 0]]` is `1 2 / 3 0`.
fn option_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let separator = if items.iter().any(Value::is_array) { " / " } else { " " };
            items.iter().map(option_text).collect::<Vec<_>>().join(separator)
        }
        Value::Object(parameters) => {
            parameters.iter().map(|(name, value)| format!("{name}={value}\n")).collect()
        }
        other => other.to_string(),
    }
}

/// Starts a game, given its name, its variant, or another like it.
fn open(session: &Session, game: Dynamic, file: Option<&str>, given: Map) -> Result<Game> {
    let mut options = Options::default();
    for (name, value) in given {
        options.set(&name.replace('_', "-"), option_text(&to_json(&value)?));
    }
    if let Some(Game(round)) = game.clone().try_cast().filter(|_| file.is_none()) {
        return opening::as_said(&session.with(Some(round)), &[], options).map(Game::from);
    }
    let (variant, options) = match (game.clone().into_string(), game.try_cast::<Variant>()) {
        (Ok(name), _) => opening::open(&name, options)?,
        (_, Some(variant)) => {
            flags::check(variant.game, Verb::New, &options)?;
            (Rc::new(variant), options)
        }
        _ => bail!("expected the name of a game, or a variant"),
    };
    let round = match file {
        Some(file) => Round::load(variant, file.as_ref(), options, &session.resources),
        None => Round::new(variant, options, None, &session.resources),
    };
    round.map(Game::from)
}

/// The value of a command that needs no game.
fn alone(session: &mut Session, name: &str, words: &[String]) -> Result<Dynamic> {
    session.execute(name, words).map(|reply| value(name, &reply))
}

/// A command's keys as a map, or just the key of its own name if that is all there is.
fn value(name: &str, reply: &Reply) -> Dynamic {
    let json = &reply.effect.json;
    let is_alone = json.as_object().is_some_and(|keys| keys.len() == 1);
    to_dynamic(json.get(name).filter(|_| is_alone).unwrap_or(json))
}

impl Game {
    fn execute(&self, session: &Session, name: &str, words: &[String]) -> Result<Dynamic> {
        let mut session = session.with(Some(self.0.clone()));
        let reply = session.execute(name, words)?;
        // `restore` and its like put another game in this one's place.
        if let Some(opened) = session.round.filter(|round| !Rc::ptr_eq(round, &self.0)) {
            self.0.swap(&opened);
        }
        Ok(value(name, &reply))
    }

    /// Makes a move given as a move, as its command, or as a map of its parts.
    fn play(&self, session: &Session, m: Dynamic) -> Result<Dynamic> {
        if let Some(m) = m.read_lock::<ScriptMove>() {
            return self.0.borrow_mut().play(m.inner).map(|_| Dynamic::UNIT);
        }
        let line = match plain(&m, 0) {
            Value::String(line) => line,
            parts if parts["kind"].is_string() => {
                let words = ["kind", "row", "column", "value"]
                    .map(|key| &parts[key])
                    .into_iter()
                    .filter(|part| !part.is_null());
                words.map(option_text).collect::<Vec<_>>().join(" ")
            }
            _ => bail!("`play` takes a move, such as one from `legal_moves()` or `hint().move`"),
        };
        let words = split_words(&line)?;
        let (name, arguments) = words.split_first().context("the move is empty")?;
        self.execute(session, name, arguments)
    }

    fn hint(&self) -> Result<Map> {
        let mut round = self.0.borrow_mut();
        let (effect, next) = round.hint()?;
        let mut hint = to_dynamic(&effect.json).cast::<Map>();
        hint.insert("move".into(), Dynamic::from(round.position.script_move(next)));
        Ok(hint)
    }

    fn full_screen(&self, session: &Session) -> Result<()> {
        let mut session = session.with(Some(self.0.clone()));
        session.screen.context("there is no screen to play on")?(&mut session)?;
        let last = session.open_round()?.borrow().clone();
        self.0.replace(last);
        Ok(())
    }

    fn text(&self) -> String {
        self.0.borrow().canvas(&Default::default()).render(false)
    }
}
