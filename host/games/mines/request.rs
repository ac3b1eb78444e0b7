//! The board that the options of a command ask for.

use anyhow::{Context, Result, bail};
use gridlet_core::mines::{self, Level, Promise, Rules};
use gridlet_core::{Cell, Size};

use super::NOTATION;
use super::engine::Game;
use crate::options::Options;

/// The size that `--size` or `--difficulty` names.
pub fn size(options: &Options) -> Result<Option<Size>> {
    let names = ["beginner", "intermediate", "expert", "easy", "medium", "hard"];
    let sizes = [Level::BEGINNER, Level::INTERMEDIATE, Level::EXPERT].map(|level| level.size);
    let levels: Vec<_> = names.into_iter().zip(sizes.into_iter().cycle()).collect();
    match (options.size()?, options.choice("difficulty", &levels)?) {
        (Some(size), Some(level)) if size != level => {
            bail!("that --difficulty is a {level} board, but --size asks for {size}")
        }
        (size, level) => Ok(size.or(level)),
    }
}

pub fn mine_count(options: &Options) -> Result<Option<u16>> {
    options.number("mines", 0..=u16::MAX)
}

pub fn start(options: &Options, size: Size) -> Result<Option<Cell>> {
    options.text("start").map(|text| NOTATION.parse(size, text).context("--start")).transpose()
}

/// A board to generate under `rules`. `random` is whether it is uniformly random by default.
pub fn board(
    rules: Rules<'static>,
    size: Size,
    options: &Options,
    random: bool,
) -> Result<mines::Options> {
    let first = [("safe", Promise::SafeStart), ("opening", Promise::Opening)];
    let promise = match (random || options.is_on("guess"), options.choice("first", &first)?) {
        (true, first) => first.unwrap_or(Promise::SafeStart),
        (false, None) => Promise::NoGuess,
        (false, Some(_)) => bail!("--first is for random boards, so it needs --guess"),
    };
    let mines = mine_count(options)?.unwrap_or_else(|| rules.mines_for(size));
    Game::empty(rules).clear(size, mines)?;
    // A corner is likeliest to open a region. An opening does best a little way in from it.
    let wanted = match (random, promise) {
        (true, Promise::Opening) => {
            let inset = |side: u8| (if size.area() > 256 { 3 } else { 2 }).min(side / 2);
            Cell::new(inset(size.height()), inset(size.width()))
        }
        (true, _) => Cell::new(0, 0),
        (false, _) => rules.centre(size),
    };
    let start = start(options, size)?.unwrap_or_else(|| rules.nearest_cell(size, wanted));
    Ok(mines::Options::new(size, mines, start).with_promise(promise))
}
