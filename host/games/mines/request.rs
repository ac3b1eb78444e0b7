//! The board that the options of a command ask for.

use anyhow::{Context, Result, bail};
use gridlet_core::mines::{self, Difficulty, Level, MAX_PUZZLE, Promise, Rules};
use gridlet_core::{Cell, Size};

use super::NOTATION;
use super::engine::Game;
use super::generate::lay;
use crate::options::Options;
use crate::work::Work;

pub const BOARDS: [&str; 3] = ["beginner", "intermediate", "expert"];
pub const DIFFICULTIES: [&str; 3] = ["easy", "medium", "hard"];

/// The size that `--size` or `--difficulty` names, and how hard the steps are to be. Under the
/// classic rules and without a size, all the names of difficulties are those of boards.
pub fn level(options: &Options, is_classic: bool) -> Result<(Option<Size>, Option<Difficulty>)> {
    let names: Vec<_> = BOARDS.into_iter().chain(DIFFICULTIES).zip(0..).collect();
    let (size, Some(number)) = (options.size()?, options.choice("difficulty", &names)?) else {
        return Ok((options.size()?, None));
    };
    let board = [Level::BEGINNER, Level::INTERMEDIATE, Level::EXPERT][number % 3].size;
    let fits = size.is_none_or(|size| size == board);
    match (number.checked_sub(BOARDS.len()), size) {
        (Some(grade), _) if !(is_classic && fits) => Ok((size, Some(Difficulty::ALL[grade]))),
        (_, Some(size)) if !fits => {
            bail!("that --difficulty is a {board} board, but --size asks for {size}")
        }
        _ => Ok((Some(board), None)),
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
    (size, difficulty): (Size, Option<Difficulty>),
    options: &Options,
    random: bool,
) -> Result<mines::Options> {
    let first = [("safe", Promise::SafeStart), ("opening", Promise::Opening)];
    let promise = match (random || options.is_on("guess"), options.choice("first", &first)?) {
        (true, first) => first.unwrap_or(Promise::SafeStart),
        (false, None) => Promise::NoGuess,
        (false, Some(_)) => bail!("--first is for random boards, so it needs --guess"),
    };
    if difficulty.is_some() && promise != Promise::NoGuess {
        bail!("a random board has no difficulty but its size: {}", BOARDS.join(", "));
    }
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
    let is_open = options.text("mines").is_none() && rules.has_limits();
    let mines = if is_open { nearest_allowed(rules, size, mines, start) } else { mines };
    let mut wanted = mines::Options::new(size, mines, start).with_promise(promise);
    wanted.difficulty = difficulty;
    Ok(wanted)
}

/// The number of mines nearest to `usual` that the rules have a layout for, on a small board.
fn nearest_allowed(rules: Rules<'static>, size: Size, usual: u16, start: Cell) -> u16 {
    let can_be_laid = |&mines: &u16| {
        let bare = mines::Options::new(size, mines, start).with_promise(Promise::SafeStart);
        lay(&mut Game::empty(rules), bare, 0, &Work::default()).is_ok()
    };
    let near = [0, 1, -1, 2, -2].into_iter().filter_map(|by| usual.checked_add_signed(by));
    near.filter(|&mines| mines > 0 && size.area() <= MAX_PUZZLE).find(can_be_laid).unwrap_or(usual)
}
