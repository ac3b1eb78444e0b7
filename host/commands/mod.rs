//! Everything that a user can ask for. Two tables, one for play and one for batches, drive the
//! REPL, the command line, Rhai's methods, completion, the help and the reference page.

mod autoplay;
mod batch;
mod errors;
mod export;
mod files;
pub mod flags;
mod heading;
mod help;
mod line;
mod methods;
mod opening;
mod output;
mod print;
mod program;
mod progress;
pub mod reference;
mod request;
mod shorthand;
mod statistics;
mod table;
mod tools;
mod welcome;
mod wish;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, bail};

pub use errors::{Exit, is_broken_pipe, report_error};
pub use line::{is_command, is_comment, mistyped_command};
pub use output::is_styled;
pub use program::Program;
pub use request::Request;
pub use table::{COMMANDS, Command, Leave, Run};
pub use tools::{TOOLS, Tool};
pub use wish::daily;

use self::line::{split_command, unknown_command};
use crate::games::{Effect, GAMES};
use crate::input::excerpt;
use crate::notation::split_words;
use crate::options::{Options, Verb};
use crate::session::Round;
use crate::work::Resources;

/// A game that the session and any number of script variables can hold at once.
pub type SharedRound = Rc<RefCell<Round>>;

/// What a command came to.
#[derive(Default)]
pub struct Reply {
    pub effect: Effect,
    /// What else the player should know, such as a new best time.
    pub notice: Option<String>,
    /// Whether the board is worth showing again.
    pub shows_board: bool,
    pub leave: Option<Leave>,
}

/// The state that commands act on.
#[derive(Clone)]
pub struct Session {
    pub round: Option<SharedRound>,
    /// Whether a person is playing, at a terminal.
    pub is_typed: bool,
    /// What a script's `game.play()` opens.
    pub screen: Option<fn(&mut Session) -> Result<()>>,
    resources: Resources,
}

impl Default for Session {
    fn default() -> Self {
        Self { round: None, is_typed: false, screen: None, resources: progress::resources() }
    }
}

/// The name of every command, of whichever game.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    let own = GAMES.iter().flat_map(|game| game.commands).map(|command| command.name);
    COMMANDS.iter().map(|command| command.name).chain(own)
}

impl Session {
    /// Another session like this one, in which `round` is open.
    fn with(&self, round: Option<SharedRound>) -> Self {
        Self { round, ..self.clone() }
    }

    /// Starts a game as `new` does, with options that are already read.
    pub fn open(&mut self, words: &[String], options: Options) -> Result<()> {
        self.round = Some(Rc::new(opening::as_said(self, words, options)?.into()));
        Ok(())
    }

    /// As [`open`](Self::open), for `play`.
    pub fn open_for_screen(&mut self, words: &[String], options: Options) -> Result<()> {
        self.round = Some(Rc::new(opening::for_screen(self, words, options)?.into()));
        Ok(())
    }

    /// Carries out a typed command. If it fails, nothing has changed.
    pub fn execute_line(&mut self, line: &str) -> Result<Reply> {
        let line = self.spell_out(line).unwrap_or_else(|| line.to_owned());
        let (name, rest) = split_command(&line);
        let before = self.round.clone();
        let playing = before.as_ref().filter(|it| !it.borrow().position.status().is_over());
        let had_begun = playing.map(|round| round.borrow().has_begun());
        let mut reply = self.execute(&name, &split_words(rest)?)?;
        reply.notice = match had_begun.filter(|_| !reply.effect.moves.is_empty()) {
            Some(had_begun) => statistics::submit(&mut self.open_round()?.borrow_mut(), !had_begun),
            None => self.set_aside(before),
        };
        Ok(reply)
    }

    pub fn execute(&mut self, name: &str, arguments: &[String]) -> Result<Reply> {
        let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
            return self.execute_own(name, arguments);
        };
        if let (Some(extra), "") = (arguments.first(), command.arguments) {
            bail!("`{name}` takes nothing after it, but got `{}`", excerpt(extra));
        }
        let reply = |effect, shows_board| Reply { effect, shows_board, ..Reply::default() };
        Ok(match command.run {
            Run::Open(open) => {
                let round = open(self, arguments)?;
                let text = welcome::welcome(&round);
                let json = serde_json::json!({ "game": round.variant.name, "seed": round.seed });
                self.round = Some(Rc::new(round.into()));
                reply(Effect::says(text, json), true)
            }
            Run::Change(change) => {
                reply(change(&mut self.open_round()?.borrow_mut(), arguments)?, true)
            }
            Run::Ask(ask) => {
                let effect = ask(&mut self.open_round()?.borrow_mut(), arguments)?;
                let shows_board = effect.points();
                reply(effect, shows_board)
            }
            Run::Tell(tell) => reply(
                tell(self.round.as_ref().map(|round| round.borrow()).as_deref(), arguments)?,
                false,
            ),
            Run::Leave(leave) => {
                if leave == Leave::ForScreen && !arguments.is_empty() {
                    let (words, options) = flags::parse(Verb::New, arguments)?;
                    self.open_for_screen(&words, options)?;
                }
                Reply { leave: Some(leave), ..Reply::default() }
            }
        })
    }

    /// A command that only some games have.
    fn execute_own(&mut self, name: &str, arguments: &[String]) -> Result<Reply> {
        let has_it = |game: &&&crate::games::GameInfo| {
            game.commands.iter().any(|command| command.name == name)
        };
        let owners: Vec<_> = GAMES.iter().filter(has_it).map(|game| game.name).collect();
        if owners.is_empty() {
            return Err(unknown_command(name));
        }
        let mut round = self.open_round()?.borrow_mut();
        let game = round.variant.game.name;
        if !owners.contains(&game) {
            bail!("`{name}` is a command of {}, but this game is {game}", owners.join(" and "));
        }
        let effect = round.command(name, arguments)?;
        let shows_board = !effect.moves.is_empty() || effect.points() || effect.text.is_empty();
        Ok(Reply { effect, shows_board, ..Reply::default() })
    }

    pub fn open_round(&self) -> Result<&SharedRound> {
        self.round
            .as_ref()
            .context("no game is open; `new sudoku` starts one, and `games` lists them all")
    }

    /// Keeps the game in progress for `resume`.
    pub fn keep(&self) -> Result<()> {
        let Some(round) = &self.round else { return Ok(()) };
        round.borrow_mut().keep(self.is_typed).context("the game cannot be kept for `resume`")
    }

    /// Keeps the game that was open `before`, if another has replaced it while it was unfinished.
    pub fn set_aside(&self, before: Option<SharedRound>) -> Option<String> {
        let (before, present) = before.zip(self.round.as_ref())?;
        let mut round = (!Rc::ptr_eq(&before, present)).then(|| before.borrow_mut())?;
        if round.position.status().is_over() {
            round.forget();
            return None;
        }
        round.has_begun().then(|| match round.keep(self.is_typed) {
            Ok(()) => "`resume` goes back to the unfinished game.".into(),
            Err(error) => format!("The unfinished game could not be kept: {error:#}"),
        })
    }
}
