//! The commands that start a game.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Cell;
use gridlet_core::scene::{Scene, Tone};

use super::wish::{self, Wish};
use super::{Session, files, flags};
use crate::options::{Options, Verb};
use crate::session::Round;
use crate::variant::{Id, Recipe, Variant};

pub(super) fn new(session: &Session, words: &[String]) -> Result<Round> {
    let (positional, options) = flags::parse(Verb::New, words)?;
    as_said(session, &positional, options)
}

/// As [`as_said`], but whoever sits down at the screen gets an opponent, in a game for two.
pub(super) fn for_screen(session: &Session, words: &[String], options: Options) -> Result<Round> {
    let round = as_said(session, words, options.clone())?;
    let levels = round.variant.adapter.levels();
    let is_alone = round.position.play.opponent().is_none() && !round.position.status().is_over();
    match is_alone && levels.option == "opponent" && round.options.text(levels.option).is_none() {
        true => as_said(session, words, options.with(levels.option, levels.usual)),
        false => Ok(round),
    }
}

pub(super) fn as_said(session: &Session, words: &[String], options: Options) -> Result<Round> {
    if let [word] = words
        && ["daily", "每日"].contains(&&*word.to_lowercase())
    {
        ensure!(options == Options::default(), "today's puzzle takes no options");
        return new(session, &wish::daily());
    }
    let wish = Wish::read(words);
    let options = wish.sized(options)?;
    let previous = session.round.as_ref().map(|round| round.borrow());
    let (variant, options) = match (wish.game.as_deref().or(options.text("id")), &previous) {
        (Some(game), _) => {
            let (variant, options) = open(game, options.clone())?;
            let options = wish.at_level(options, &variant)?;
            flags::check(variant.game, Verb::New, &options)?;
            (variant, options)
        }
        (None, Some(it)) => (it.variant.clone(), again(it, &wish.at_level(options, &it.variant)?)?),
        (None, None) => bail!("name a game, as in `new sudoku`; `games` lists them"),
    };
    wish.check_puzzle(&variant)?;
    match wish.puzzle {
        Some(puzzle) => Round::load(variant, &files::path(&[puzzle])?, options, &session.resources),
        None => Round::new(variant, options, previous.as_deref(), &session.resources),
    }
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
    ensure_script(&previous.variant)?;
    let mut options = previous.options.clone();
    for particular in ["seed", "id", "puzzle"] {
        options.remove(particular);
    }
    changes.iter().for_each(|(name, value)| options.set(name, value));
    Ok(options)
}

fn ensure_script(variant: &Variant) -> Result<()> {
    ensure!(
        !variant.is_stand_in,
        "this puzzle came with its rules, but without the script that makes more; name a game, as \
         in `new {}`",
        variant.game.name
    );
    Ok(())
}

pub(super) fn load(session: &Session, words: &[String]) -> Result<Round> {
    let (positional, options) = flags::parse(Verb::New, words)?;
    let Some((game, path)) = positional.split_first() else {
        bail!("name a game and a file, as in `load sudoku hard.txt`")
    };
    let (variant, options) = open(game, options)?;
    Round::load(variant, &files::path(path)?, options, &session.resources)
}

pub(super) fn fix(session: &Session, _: &[String]) -> Result<Round> {
    let round = session.open_round()?.borrow();
    let puzzle = round.position.play.typed_in();
    let puzzle = puzzle
        .context("only digits typed into a sudoku can be fixed; `new sudoku --empty` starts one")?;
    let picture = round.position.play.picture();
    let is_wrong = |&cell: &Cell| picture.face(cell).tone == Tone::Wrong;
    if let Some(cell) = picture.board.size.cells().find(is_wrong) {
        bail!("{cell} breaks a rule; mend that before you fix the digits");
    }
    let mut options = round.options.clone();
    ["empty", "difficulty", "id"].into_iter().for_each(|name| _ = options.remove(name));
    let mut fixed = round.with_puzzle(&*puzzle, options)?;
    // Whoever sets a puzzle knows too much of it for a best time.
    fixed.aided = true;
    Ok(fixed)
}

pub(super) fn reload(session: &Session, _: &[String]) -> Result<Round> {
    let round = session.open_round()?.borrow();
    ensure_script(&round.variant)?;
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
