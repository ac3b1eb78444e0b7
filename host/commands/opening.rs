//! The commands that start a game.

use std::rc::Rc;

use anyhow::{Context, Result, bail};

use super::{Session, files, flags};
use crate::options::{Options, Verb};
use crate::session::Round;
use crate::variant::{Id, Recipe, Variant};

pub(super) fn new(session: &Session, words: &[String]) -> Result<Round> {
    let (positional, options) = flags::parse(Verb::New, words)?;
    if let Some(extra) = positional.get(1) {
        bail!("`{extra}` is one word too many; options start with `--`, as in `--size 6x6`");
    }
    start(session, positional.first().map(String::as_str), options)
}

/// Starts `game`, the puzzle of `--id`, or else another like the one that is open.
pub(super) fn start(session: &Session, game: Option<&str>, options: Options) -> Result<Round> {
    let previous = session.round.as_ref().map(|round| round.borrow());
    let (variant, options) = match (game.or(options.text("id")), &previous) {
        (Some(game), _) => open(game, options.clone())?,
        (None, Some(previous)) => (previous.variant.clone(), again(previous, &options)?),
        (None, None) => bail!("name a game, as in `new sudoku`; `games` lists them"),
    };
    Round::new(variant, options, previous.as_deref(), &session.resources)
}

/// The variant that `game` names, be it a name, a path or an ID.
pub(super) fn open(game: &str, mut options: Options) -> Result<(Rc<Variant>, Options)> {
    let id = Id::parse(game);
    if id.is_some() {
        options.set("id", game);
    }
    let variant = flags::variant(id.map_or(game, |id| id.name), Verb::New, &options)?;
    Ok((Rc::new(variant), options))
}

/// The options of another puzzle like that of `previous`.
fn again(previous: &Round, changes: &Options) -> Result<Options> {
    flags::check(previous.variant.game, Verb::New, changes)?;
    if changes.text("param").is_some() {
        bail!("name the variant again to change its parameters");
    }
    let mut options = previous.options.clone();
    for particular in ["seed", "id", "puzzle"] {
        options.remove(particular);
    }
    changes.iter().for_each(|(name, value)| options.set(name, value));
    Ok(options)
}

pub(super) fn load(session: &Session, words: &[String]) -> Result<Round> {
    let (positional, options) = flags::parse(Verb::New, words)?;
    let Some((game, path)) = positional.split_first() else {
        bail!("name a game and a file, as in `load sudoku hard.txt`")
    };
    let (variant, options) = open(game, options)?;
    Round::load(variant, &files::path(path)?, options, &session.resources)
}

pub(super) fn reload(session: &Session, _: &[String]) -> Result<Round> {
    let round = session.open_round()?.borrow();
    let variant = round
        .variant
        .recipe
        .as_ref()
        .map(Recipe::reload)
        .context("this variant did not come from a file")??;
    let mut options = round.options.clone().with("seed", round.seed);
    // An ID holds the old rules.
    options.remove("id");
    Round::new(Rc::new(variant), options, None, &session.resources)
}
