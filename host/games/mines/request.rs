//! The board that the options of a command ask for.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::mines::{self, Promise, PuzzleError, Rules};
use gridlet_core::{Cell, Size};

use super::NOTATION;
use super::engine::Position;
use crate::options::Options;

const LEVELS: [(Size, u16); 3] =
    [(Size::of::<9, 9>(), 10), (Size::of::<16, 16>(), 40), (Size::of::<30, 16>(), 99)];

/// The size that `--size` or `--difficulty` names.
pub fn size(options: &Options) -> Result<Option<Size>> {
    let [beginner, intermediate, expert] = LEVELS.map(|(size, _)| size);
    let levels = [
        ("beginner", beginner),
        ("intermediate", intermediate),
        ("expert", expert),
        ("easy", beginner),
        ("medium", intermediate),
        ("hard", expert),
    ];
    match (options.size()?, options.choice("difficulty", &levels)?) {
        (Some(size), Some(level)) if size != level => {
            bail!("that --difficulty is a {level} board, but --size asks for {size}")
        }
        (size, level) => Ok(size.or(level)),
    }
}

/// The mines of a classic board of `size`, when nobody says how many.
pub fn classic_mines(size: Size) -> u16 {
    let level = LEVELS.iter().find(|(level, _)| level.area() == size.area());
    level.map_or_else(|| scaled(40, 256, size.area()), |&(_, mines)| mines)
}

/// As many mines for `to` cells as `mines` are for `from`, leaving one cell free.
pub fn scaled(mines: u16, from: usize, to: usize) -> u16 {
    let mines = (usize::from(mines) * to + from / 2) / from.max(1);
    mines.max(1).min(to.saturating_sub(1)) as u16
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
    let mines = mine_count(options)?.unwrap_or_else(|| usual_mines(rules, size));
    let cells = size.cells().filter(|&cell| rules.weight(cell).is_some()).count();
    ensure!(
        usize::from(mines) < cells,
        "{mines} mines are too many: a {size} board has room for {} at most",
        cells.saturating_sub(1)
    );
    Position::new(rules, size, mines)?;
    // A corner is likeliest to open a region. An opening does best a little way in from it.
    let wanted = match (random, promise) {
        (true, Promise::Opening) => {
            let inset = |side: u8| (if size.area() > 256 { 3 } else { 2 }).min(side / 2);
            Cell::new(inset(size.height()), inset(size.width()))
        }
        (true, _) => Cell::new(0, 0),
        (false, _) => centre(size),
    };
    let start = start(options, size)?.unwrap_or_else(|| nearest_cell(rules, size, wanted));
    Ok(mines::Options::new(size, mines, start).with_promise(promise))
}

/// The variant's density, moved to the nearest number of mines that its lines can share evenly.
pub fn usual_mines(rules: Rules<'static>, size: Size) -> u16 {
    let usual = match rules.usual_size() {
        usual if usual == size => rules.usual_mines(),
        _ if rules == Rules::CLASSIC => classic_mines(size),
        usual => scaled(rules.usual_mines(), usual.area(), size.area()),
    };
    let mut step = 1;
    loop {
        let mines = ((usual + step / 2) / step).max(u16::from(usual > 0)).saturating_mul(step);
        match Position::new(rules, size, mines) {
            Err(PuzzleError::Uneven { lines }) if !step.is_multiple_of(lines.into()) => {
                let common = (1..=u16::from(lines)).map(|times| times * step);
                step = common.into_iter().find(|n| n.is_multiple_of(lines.into())).unwrap_or(step);
            }
            _ => return mines,
        }
    }
}

pub fn centre(size: Size) -> Cell {
    Cell::new(size.height() / 2, size.width() / 2)
}

/// The cell nearest to `wanted` that is no hole.
pub fn nearest_cell(rules: Rules<'_>, size: Size, wanted: Cell) -> Cell {
    let distance = |cell: &Cell| {
        u16::from(cell.row.abs_diff(wanted.row)) + u16::from(cell.column.abs_diff(wanted.column))
    };
    let cells = size.cells().filter(|&cell| rules.weight(cell).is_some());
    cells.min_by_key(distance).unwrap_or(wanted)
}
