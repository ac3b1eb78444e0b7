//! One board whose rows are marked: an option, a script's value, or a line with slashes. Every word
//! is a cell, so nothing here is taken for a title, a comment or padding.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Size;
use gridlet_core::slide::{BLANK, MAX_CELLS, MAX_SIDE};

use crate::games::slide::labels::{Alphabet, Layout, MAX_TILE};
use crate::input::{excerpt, size_title, tidy};
use crate::notation;
use crate::script::Arg;

/// Reads rows that are parted by `/`, line ends or brackets. Without any, the text is a [`line`].
pub fn text(text: &str, alphabet: Alphabet, size: Option<Size>) -> Result<Layout> {
    let text = tidy(text);
    let text = text.trim();
    if let Some(layout) = tatham_id(text, alphabet) {
        return layout;
    }
    let rows: Vec<_> = match text.strip_prefix(['[', '(', '{']) {
        Some(list) => (list.split([']', ')', '}']))
            .map(|row| row.trim_matches(|c: char| "[({,".contains(c) || c.is_whitespace()))
            .collect(),
        None => text.split(['/', '\n']).collect(),
    };
    let mut rows: Vec<_> = rows.into_iter().map(words).filter(|row| !row.is_empty()).collect();
    if let [row] = &rows[..]
        && !text.contains('/')
        && !text.starts_with("[[")
    {
        // Rows of letters may simply be parted by spaces.
        if !alphabet.is_for_blocks() || row.len() == 1 || row.iter().any(|word| word.len() < 2) {
            return line(apart(row.clone(), alphabet), alphabet, size);
        }
        rows = row.iter().map(|word| vec![word.clone()]).collect();
    }
    let is_column = rows.iter().any(|row| matches!(&row[..], [word] if word.len() == 1));
    let cells = |row| if is_column { row } else { apart(row, alphabet) };
    grid(&rows.into_iter().map(cells).collect::<Vec<_>>(), alphabet)
}

/// Reads a script's text, array of rows, or array of cells.
pub fn value(arg: &Arg, alphabet: Alphabet, size: Option<Size>) -> Result<Layout> {
    let cell = |cell: &Arg| cell.text().or_else(|_| Ok(cell.int(0..=MAX_TILE)?.to_string()));
    let row = |row: &Arg| match row.text() {
        Ok(text) => Ok(apart(words(&tidy(&text)), alphabet)),
        Err(_) => row.list_of(cell),
    };
    let layout = match (arg.text(), arg.list()) {
        (Ok(written), _) => text(&written, alphabet, size),
        (_, Ok(cells)) if cells.iter().any(|cell| cell.value().is_int()) => {
            line(arg.list_of(cell)?, alphabet, size)
        }
        (_, Ok(_)) => grid(&arg.list_of(row)?, alphabet),
        _ => return Err(arg.expected("an array of rows, or a text")),
    };
    layout.map_err(|cause| arg.error(cause))
}

/// Reads `3x3:8,7,1,4,3,0,6,2,5`, as Simon Tatham's Fifteen and Sixteen write it, alone or in a link.
pub fn tatham_id(text: &str, alphabet: Alphabet) -> Option<Result<Layout>> {
    let id = text.split_once(".html#").map_or(text, |(_, id)| id).replace("%3A", ":");
    let (size, tiles) = id.split_once(':')?;
    let (width, height) = size_title(size)?;
    let size = notation::size_within(width.parse().ok()?, height.parse().ok()?, MAX_SIDE);
    // `3x3: easy` is a title.
    (tiles.contains(',') && tiles.trim_start().starts_with(|c: char| c.is_ascii_digit()))
        .then(|| line(words(tiles), alphabet, Some(size?)))
}

/// Reads all the cells of a board of `size`, or else of a square one.
pub fn line(mut cells: Vec<String>, alphabet: Alphabet, size: Option<Size>) -> Result<Layout> {
    // A separator may end the line.
    let fits = |count: usize| size.map_or(count.isqrt().pow(2), Size::area) == count;
    if fits(cells.len().saturating_sub(1)) {
        cells.pop_if(|last| last.is_empty());
    }
    let count = cells.len();
    let is_missing = |&tile: &u16| cells.iter().all(|word| alphabet.parse(word) != Some(tile));
    if alphabet == Alphabet::Numbers
        && count < MAX_CELLS
        && fits(count + 1)
        && let Some(tile) = (0..=count as u16).find(is_missing)
    {
        let what = if tile == BLANK { "the blank".into() } else { format!("tile {tile}") };
        bail!("the line has {count} cells, one too few; is {what} missing?");
    }
    let width = match size {
        Some(size) if fits(count) => size.width().into(),
        Some(size) => bail!("the line has {count} cells, but a {size} board has {}", size.area()),
        None if fits(count) => count.isqrt(),
        None => bail!(
            "the line has {count} cells, which make no square; `--size WxH` gives another shape"
        ),
    };
    Layout::parse(alphabet, width, &cells)
}

fn grid(rows: &[Vec<String>], alphabet: Alphabet) -> Result<Layout> {
    let width = rows.first().context("the board has no cells")?.len();
    for (number, row) in (1..).zip(rows) {
        ensure!(
            row.len() == width,
            "row {number}, `{}`, has {} cells, but the first has {width}",
            excerpt(&row.join(" ")),
            row.len()
        );
    }
    Layout::parse(alphabet, width, &rows.concat())
}

/// The words of a row. Nothing between two commas is an empty word.
pub fn words(row: &str) -> Vec<String> {
    let row = row.replace(['"', '\'', '|'], " ");
    if row.trim().is_empty() {
        return Vec::new();
    }
    let in_field = |field: &str| match field.trim() {
        "" => vec![String::new()],
        field => field.split_whitespace().map(String::from).collect(),
    };
    row.split([',', ';']).flat_map(in_field).collect()
}

/// The cells of a row, some of which may be run together.
pub fn apart(words: Vec<String>, alphabet: Alphabet) -> Vec<String> {
    let is_alone = words.len() == 1;
    let cells = |word: String| {
        if is_alone && word.len() > 1 || alphabet.is_for_blocks() && alphabet.parse(&word).is_none()
        {
            word.chars().map(String::from).collect()
        } else {
            vec![word]
        }
    };
    words.into_iter().flat_map(cells).collect()
}
