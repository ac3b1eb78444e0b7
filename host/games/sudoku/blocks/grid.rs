//! The blocks that set the size, the regions and the givens.

use anyhow::{Result, ensure};
use gridlet_core::sudoku::MAX_SIDE;

use crate::games::sudoku::description::{Description, Layout};
use crate::games::sudoku::variant::{SudokuVariant, side_of};
use crate::input::tidy;
use crate::script::{Arg, Call};

const NEEDS_REGIONS: &str = "a jigsaw's own puzzle needs `regions`";

pub fn size(variant: &mut SudokuVariant, call: &Call) -> Result<()> {
    variant.side = Some(side_of(call.size_within(MAX_SIDE)?).map_err(|cause| call.error(cause))?);
    Ok(())
}

pub fn boxes(variant: &mut SudokuVariant, call: &Call) -> Result<()> {
    let side = call.size_within(MAX_SIDE)?.area();
    ensure!(side <= MAX_SIDE.into(), call.error(format!("a box has at most {MAX_SIDE} cells")));
    variant.implied_side = Some(side as u8);
    variant.defer(|draft, call| draft.lay_out(call, Layout::Boxes(call.size()?)), call)
}

pub fn jigsaw(variant: &mut SudokuVariant, call: &Call) -> Result<()> {
    variant.defer(|draft, call| draft.lay_out(call, Layout::Jigsaw), call)
}

pub fn no_boxes(variant: &mut SudokuVariant, call: &Call) -> Result<()> {
    variant.defer(|draft, call| draft.lay_out(call, Layout::Latin), call)
}

pub fn regions(variant: &mut SudokuVariant, call: &Call) -> Result<()> {
    imply_side(variant, &call[0])?;
    variant.defer(Description::regions, call)
}

pub fn givens(variant: &mut SudokuVariant, call: &Call) -> Result<()> {
    imply_side(variant, &call[0])?;
    variant.defer(Description::givens, call)
}

fn imply_side(variant: &mut SudokuVariant, grid: &Arg) -> Result<()> {
    let count = symbols(grid, None)?.len();
    let side = (1..=MAX_SIDE).find(|&side| usize::from(side).pow(2) == count);
    variant.implied_side = variant.implied_side.or(side);
    Ok(())
}

/// The entries of a grid that is written as a text, as rows of texts, or as numbers.
fn symbols(grid: &Arg, area: Option<usize>) -> Result<Vec<String>> {
    if let Ok(number) = grid.int(i64::MIN..=i64::MAX) {
        return Ok(vec![number.to_string()]);
    }
    let text = match grid.list() {
        Ok(rows) if rows.iter().all(|row| row.text().is_ok()) => grid.list_of(Arg::text)?.join(" "),
        Ok(_) => {
            let entries = |row: &Arg| row.list().unwrap_or_else(|_| vec![row.clone()]);
            let rows = grid.list()?;
            let is_uneven = |row: &&Arg| row.list().is_ok_and(|it| it.len() != rows.len());
            if let Some(row) = rows.iter().find(is_uneven) {
                return Err(row.expected(format!("a row of {} numbers", rows.len())));
            }
            let numbers = rows.into_iter().flat_map(|row| entries(&row));
            return numbers.map(|entry| Ok(entry.int(-1..=255_i16)?.to_string())).collect();
        }
        Err(_) => grid.text().map_err(|_| grid.expected("a text or an array of rows"))?,
    };
    let text = tidy(&text);
    let is_ruling =
        |word: &str| word.is_empty() || word.len() > 1 && word.chars().all(|c| "+-".contains(c));
    let words = text.split(|c: char| c.is_whitespace() || ",|/".contains(c));
    let words: Vec<_> = words.filter(|word| !is_ruling(word)).collect();
    // Numbers of two characters need spaces between the cells; otherwise each character is a cell.
    let could_be_cells =
        area.map_or(words.len() > 81 || words.contains(&"-1"), |area| area == words.len());
    let is_spaced = could_be_cells && words.iter().all(|word| word.len() <= 2);
    Ok(if is_spaced {
        words.into_iter().map(String::from).collect()
    } else {
        words.concat().chars().map(String::from).collect()
    })
}

impl Description {
    fn regions(&mut self, call: &Call) -> Result<()> {
        self.lay_out(call, Layout::numbered(&self.one_for_each_cell(&call[0])?))
    }

    fn one_for_each_cell(&self, grid: &Arg) -> Result<Vec<String>> {
        let (size, area) = (self.size(), self.size().area());
        let symbols = symbols(grid, Some(area))?;
        let fault = format!("a {size} grid has {area} cells, but this has {}", symbols.len());
        if symbols.len() == area { Ok(symbols) } else { Err(grid.error(fault)) }
    }

    fn givens(&mut self, call: &Call) -> Result<()> {
        let (grid, side, size) = (&call[0], self.side, self.size());
        ensure!(self.layout != Some(Layout::Jigsaw), call.error(NEEDS_REGIONS));
        if symbols(grid, None)?.is_empty() {
            self.givens = Some(vec![0; size.area()]);
            return Ok(());
        }
        let digit = |(cell, symbol): (_, String)| {
            let digit = match symbol.as_str() {
                "." | "_" | "*" | "-1" => Some(0),
                _ => symbol.parse().ok().or_else(|| u8::from_str_radix(&symbol, 17).ok()),
            };
            digit.filter(|&digit| digit <= side).ok_or_else(|| {
                grid.error(format!("`{symbol}` in {cell} is not a digit from 1 to {side}"))
            })
        };
        let digits = size.cells().zip(self.one_for_each_cell(grid)?).map(digit);
        self.givens = Some(digits.collect::<Result<_>>()?);
        Ok(())
    }

    fn lay_out(&mut self, call: &Call, layout: Layout) -> Result<()> {
        ensure!(layout != Layout::Jigsaw || self.givens.is_none(), call.error(NEEDS_REGIONS));
        let earlier = match &self.layout {
            Some(Layout::Latin) => "no_boxes",
            Some(Layout::Boxes(_)) => "boxes",
            Some(Layout::Map(_)) => "regions",
            Some(Layout::Jigsaw) if call.name() != "regions" => "jigsaw",
            _ => call.name(),
        };
        ensure!(
            earlier == call.name(),
            call.error(format!("this cannot be combined with `{earlier}`"))
        );
        let alone = Description { layout: Some(layout), ..Description::new(self.side) };
        alone.tables().map_err(|cause| call.error(cause))?;
        self.layout = alone.layout;
        Ok(())
    }
}
