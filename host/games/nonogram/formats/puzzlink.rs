//! The links of puzz.link and its kin: `https://puzz.link/p?nonogram/W/H/CLUES`.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::nonogram::{MAX_SIDE, Run};

use crate::games::nonogram::sheet::{Clue, Sheet};
use crate::notation::parse_size;

/// What follows the name of the game, if `word` is such a link.
pub fn path(word: &str) -> Option<&str> {
    let (game, path) = word.split_once('?')?.1.split_once('/')?;
    matches!(game, "nonogram" | "nonogram_edit" | "nonogram_play").then_some(path)
}

/// The columns come first. Each line has a place for as many runs as could fit in it, and fills
/// those from the board outwards.
pub fn parse(path: &str) -> Result<Sheet> {
    let parts: Vec<_> = path.trim_end_matches('/').split('/').collect();
    let [width, height, code] = parts[..] else {
        bail!("the link does not end in a width, a height and the clues");
    };
    let size = parse_size(&format!("{width}x{height}"), MAX_SIDE)?;
    let (width, height) = (usize::from(size.width()), usize::from(size.height()));
    let (tall, wide) = (height.div_ceil(2), width.div_ceil(2));
    let places = places(code, width * tall + height * wide)?;
    let (columns, rows) = places.split_at(width * tall);
    let clue = |places: &[Option<Run>]| places.iter().rev().flatten().copied().collect::<Clue>();
    Sheet::new(rows.chunks(wide).map(clue).collect(), columns.chunks(tall).map(clue).collect())
}

/// A length is a hexadecimal digit, or two after `-`. `g` to `z` skip 1 to 20 places.
fn places(code: &str, count: usize) -> Result<Vec<Option<Run>>> {
    let (mut places, mut characters) = (Vec::new(), code.chars());
    let run = |length: u32| (length > 0).then(|| Run::new(length as u8, 1));
    while let Some(c) = characters.next() {
        match (c, c.to_digit(36)) {
            (_, Some(length @ ..16)) => places.push(run(length)),
            (_, Some(skip)) => places.extend((15..skip).map(|_| None)),
            ('.', _) => places.push(Some(Run::hidden(1))),
            ('-', _) => {
                let mut digit = || characters.next()?.to_digit(16);
                let (high, low) = digit().zip(digit()).context("`-` needs two digits after it")?;
                places.push(run(16 * high + low));
            }
            _ => bail!("`{c}` has no place among the clues of a link"),
        }
        ensure!(places.len() <= count, "the link has more clues than its board");
    }
    places.resize(count, None);
    Ok(places)
}
