//! A puzzle spelled out in few bytes, for its ID and for saves. The layout is for ever.
//!
//! The parts are the rules (empty if classic); the width, height and colours; the picture, if it is
//! known; the clues, unless they follow from the picture; the givens; and the look, as JSON.

use anyhow::{Context, Result, ensure};
use gridlet_core::nonogram::{MAX_COLORS, Rules, Run};
use gridlet_core::{Cell, Size};

use super::puzzle::NonogramPuzzle;
use super::sheet::{Clue, Look, Sheet};
use crate::games::{Puzzle, intern, join_parts, split_parts};

const DAMAGED: &str = "the puzzle is damaged";

pub fn encode(rules: Rules<'static>, sheet: &Sheet) -> Result<Vec<u8>> {
    // Going through the core drops a picture that does not fit.
    let checked = Sheet::of_core(&sheet.core(rules)?);
    let (size, colors) = (sheet.size, sheet.colors());
    let tables = if rules == Rules::CLASSIC { &[] } else { rules.tables() };
    let picture = checked.picture.as_ref().map_or(Vec::new(), |cells| pack(cells, colors));

    let mut clues = Vec::new();
    if picture.is_empty() || sheet.runs().any(|run| run.length().is_none()) {
        for clue in sheet.rows.iter().chain(&sheet.columns) {
            clues.push(clue.len() as u8);
            for run in clue {
                clues.push(run.length().unwrap_or(0));
                clues.extend((colors > 1).then_some(run.color()));
            }
        }
    }
    let givens = checked.givens.iter().flat_map(|&(cell, color)| [cell.row, cell.column, color]);
    let is_plain = sheet.look == Look::default();
    let look = if is_plain { Vec::new() } else { serde_json::to_vec(&sheet.look)? };
    let shape = [size.width(), size.height(), colors];
    Ok(join_parts(&[tables, &shape, &picture, &clues, &givens.collect::<Vec<_>>(), &look]))
}

pub fn decode(bytes: &[u8]) -> Result<Box<dyn Puzzle>> {
    let [tables, shape, picture, mut clues, givens, look] = split_parts(bytes)?;
    let rules = match tables {
        [] => Rules::CLASSIC,
        tables => Rules::from_tables(intern(Rules::from_tables(tables)?.tables()))?,
    };
    let [width, height, colors] = shape.try_into().ok().context(DAMAGED)?;
    let size = Size::new(width, height).filter(|_| (1..=MAX_COLORS).contains(&colors));
    let size = size.context(DAMAGED)?;
    let picture =
        (!picture.is_empty()).then(|| unpack(picture, colors, size.area()).context(DAMAGED));
    let picture = picture.transpose()?;

    let mut sheet = match &picture {
        Some(cells) if clues.is_empty() => Sheet::of_picture(size, cells, Rules::CLASSIC)?,
        _ => {
            let mut lines =
                |count| (0..count).map(|_| read_clue(&mut clues, colors)).collect::<Option<_>>();
            Sheet::new(lines(height).context(DAMAGED)?, lines(width).context(DAMAGED)?)?
        }
    };
    let (givens, rest) = givens.as_chunks();
    let has_its_colors = picture.iter().flatten().all(|&color| color <= colors);
    ensure!(clues.is_empty() && rest.is_empty() && has_its_colors, DAMAGED);
    sheet.picture = picture;
    sheet.givens =
        givens.iter().map(|&[row, column, color]| (Cell::new(row, column), color)).collect();
    if !look.is_empty() {
        sheet.look = serde_json::from_slice(look).ok().context(DAMAGED)?;
    }
    Ok(Box::new(NonogramPuzzle::new(rules, sheet)?))
}

fn read_clue(bytes: &mut &[u8], colors: u8) -> Option<Clue> {
    let mut next = || bytes.split_off_first().copied();
    (0..next()?).map(|_| Some(Run::new(next()?, if colors > 1 { next()? } else { 1 }))).collect()
}

/// The bits of a cell: 1, 2, 4 or 8, so that none straddles two bytes.
fn cell_bits(colors: u8) -> usize {
    (colors.ilog2() as usize + 1).next_power_of_two()
}

fn pack(cells: &[u8], colors: u8) -> Vec<u8> {
    let bits = cell_bits(colors);
    let byte =
        |cells: &[u8]| cells.iter().enumerate().map(|(at, cell)| cell << (at * bits)).sum::<u8>();
    cells.chunks(8 / bits).map(byte).collect()
}

fn unpack(bytes: &[u8], colors: u8, count: usize) -> Option<Vec<u8>> {
    let bits = cell_bits(colors);
    let cell = |index: usize| bytes[index * bits / 8] >> (index * bits % 8) & u8::MAX >> (8 - bits);
    (bytes.len() == (count * bits).div_ceil(8)).then(|| (0..count).map(cell).collect())
}
