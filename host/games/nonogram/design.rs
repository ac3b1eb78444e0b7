//! The puzzle that a script carries.

use anyhow::Result;
use gridlet_core::nonogram::{MAX_COLORS, Rules};
use gridlet_core::{Cell, Size};

use super::formats::{art_color, lettered_clue};
use super::sheet::{Clue, Sheet, size_of_rows};
use crate::input::tidy;
use crate::notation::Notation;
use crate::script::{Arg, Call};

#[derive(Clone)]
pub enum Design {
    Picture(Arg),
    Clues(Call),
}

impl Design {
    /// The puzzle, checked against `rules`. Only a closure needs `size`.
    pub fn sheet(&self, rules: Rules<'static>, size: Size, givens: Option<&Arg>) -> Result<Sheet> {
        let (mut sheet, source) = match self {
            Self::Picture(art) => {
                let (size, cells) =
                    if art.is_closure() { drawn(art, size)? } else { written(art)? };
                (Sheet::of_picture(size, &cells, rules).map_err(|cause| art.error(cause))?, art)
            }
            Self::Clues(call) => {
                let sheet = Sheet::new(call[0].list_of(clue)?, call[1].list_of(clue)?);
                (sheet.map_err(|cause| call.error(cause))?, &call[0])
            }
        };
        sheet.compact(rules).map_err(|cause| source.error(cause))?;
        if let Some(givens) = givens {
            give(&mut sheet, givens)?;
            sheet.compact(rules).map_err(|cause| givens.error(cause))?;
        }
        Ok(sheet)
    }
}

fn color(value: &Arg) -> Result<u8> {
    match value.truth() {
        Ok(is_filled) => Ok(is_filled.into()),
        Err(_) if value.is_nothing() => Ok(0),
        Err(_) => value.int(0..=MAX_COLORS),
    }
}

fn drawn(closure: &Arg, size: Size) -> Result<(Size, Vec<u8>)> {
    let at = |cell| color(&closure.call(Notation::RowColumn.numbers(size, cell))?);
    Ok((size, size.cells().map(at).collect::<Result<_>>()?))
}

fn written(art: &Arg) -> Result<(Size, Vec<u8>)> {
    let rows = grid(art, art_color, color)?;
    Ok((size_of_rows(&rows).map_err(|cause| art.error(cause))?, rows.concat()))
}

/// The rows of a text, parted by spaces or `/`, or of an array of texts or of arrays.
fn grid<T>(
    arg: &Arg,
    of_character: fn(char) -> Option<T>,
    of_value: fn(&Arg) -> Result<T>,
) -> Result<Vec<Vec<T>>> {
    let cell = |c: char| of_character(c).ok_or_else(|| arg.error(format!("`{c}` is not a cell")));
    let row = |text: &str| text.chars().map(cell).collect::<Result<Vec<_>>>();
    match arg.text() {
        Ok(text) => tidy(&text).replace('/', " ").split_whitespace().map(row).collect(),
        Err(_) => arg
            .list_of(|item| item.text().map_or_else(|_| item.list_of(of_value), |text| row(&text))),
    }
}

fn clue(arg: &Arg) -> Result<Clue> {
    let of_text = |text: String| lettered_clue(&text).map_err(|cause| arg.error(cause));
    let runs = |item: &Arg| match item.text() {
        Ok(text) => of_text(text),
        Err(_) => of_text(item.int(0..=u8::MAX)?.to_string()),
    };
    if arg.value().is_array() { Ok(arg.list_of(runs)?.concat()) } else { runs(arg) }
}

fn give(sheet: &mut Sheet, givens: &Arg) -> Result<()> {
    let size = sheet.size;
    let in_picture = |cell: Cell| sheet.picture.as_ref().map(|cells| cells[size.index(cell)]);
    let is_name = |item: &Arg| item.text().is_ok_and(|text| text.starts_with(['r', 'R']));
    let is_pair = |item: &Arg| size.width() != 2 && item.list().is_ok_and(|pair| pair.len() == 2);
    let mut cells = vec![None; size.area()];
    if givens.list().is_ok_and(|items| items.iter().all(|item| is_name(item) || is_pair(item))) {
        for cell in givens.cells(Notation::RowColumn, size)? {
            let unknown = || givens.error("a list of cells needs a `picture` to take them from");
            cells[size.index(cell)] = Some(in_picture(cell).ok_or_else(unknown)?);
        }
    } else {
        let of_character = |c| match c {
            '.' | '?' => Some(None),
            'x' | 'X' => Some(Some(0)),
            c => art_color(c).map(Some),
        };
        let of_value = |value: &Arg| (!value.is_nothing()).then(|| color(value)).transpose();
        let rows = grid(givens, of_character, of_value)?;
        // One long row is the whole board, in reading order.
        let is_odd = |row: &Vec<_>| rows.len() > 1 && row.len() != usize::from(size.width());
        if let Some(odd) = rows.iter().position(is_odd) {
            let cause = format!("row {} has {} cells", odd + 1, rows[odd].len());
            return Err(givens.error(format!("{cause}, but the board is {size}")));
        }
        cells = rows.concat();
    }
    let differs = |&(cell, given): &(Cell, &Option<u8>)| {
        in_picture(cell).zip(*given).is_some_and(|(a, b)| a != b)
    };
    if let Some((cell, _)) = size.cells().zip(&cells).find(differs) {
        return Err(givens.error(format!("the given at {cell} differs from the picture")));
    }
    sheet.set_givens(&cells).map_err(|cause| givens.error(cause))
}
