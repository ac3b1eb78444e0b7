//! Naming cells, the hidden ones too.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::sudoku::MAX_CELLS;
use gridlet_core::{Cell, Size};
use rhai::{Array, Dynamic};

use super::Draft;
use crate::input::excerpt;
use crate::notation::Notation;
use crate::script::{Arg, Call};
use crate::suggest::did_you_mean;

/// Hidden cells of one name, as a grid of their own.
#[derive(Clone)]
pub struct Group {
    pub name: String,
    /// The place of the first in reading order.
    first: usize,
    pub width: usize,
    count: usize,
}

impl Group {
    pub fn indices(&self) -> std::ops::Range<usize> {
        self.first..self.first + self.count
    }

    fn index(&self, row: i64, column: i64) -> Result<usize> {
        let within = |number: i64, most| {
            usize::try_from(number).ok()?.checked_sub(1).filter(|&it| it < most)
        };
        let place = within(row, self.count).zip(within(column, self.width));
        let place =
            place.map(|(row, column)| row * self.width + column).filter(|&it| it < self.count);
        Ok(self.first
            + place.with_context(|| format!("`{}` has no cell r{row}c{column}", self.name))?)
    }
}

impl Draft {
    pub(super) fn holes(&mut self, call: &Call) -> Result<()> {
        ensure!(self.depth == 0, call.error("only a variant itself can have holes"));
        let (size, earlier) = (self.size(), std::mem::take(&mut self.holes));
        let chosen = |cell: Cell| {
            let (row, column) = Notation::RowColumn.numbers(size, cell);
            Ok(call[0].call((row, column))?.truth()?.then_some(cell))
        };
        let cells: Vec<_> = match call[0].takes(2) {
            true => {
                size.cells().map(chosen).filter_map(Result::transpose).collect::<Result<_>>()?
            }
            false => self.cells_of(&call[0])?,
        };
        self.holes =
            size.cells().filter(|cell| cells.contains(cell) || earlier.contains(cell)).collect();
        ensure!(self.holes.len() < size.area(), call.error("no cell is left"));
        Ok(())
    }

    pub(super) fn hidden(&mut self, call: &Call) -> Result<()> {
        let number = |arg: &Arg| arg.int(1..=MAX_CELLS);
        let (width, count) = match call.arguments() {
            [_, count] => (number(count)?, number(count)?),
            [_, width, height] => (number(width)?, number(width)? * number(height)?),
            _ => (self.side().into(), self.size().area()),
        };
        self.hide(&call[0].text()?, width, count).map(drop).map_err(|cause| call.error(cause))
    }

    /// Adds `count` hidden cells in rows of `width`, unless those are there already, and returns them.
    pub fn hide(&mut self, name: &str, width: usize, count: usize) -> Result<Vec<Cell>> {
        let (size, first) = (self.size(), self.geometry.cells());
        if self.hidden.iter().all(|group| group.name != name) {
            let most = MAX_CELLS.min(255 * usize::from(size.width()));
            ensure!(
                first + count <= most,
                "this grid has room for {most} cells, the hidden ones included"
            );
            self.hidden.push(Group { name: name.to_owned(), first, width, count });
            self.geometry.hidden += count as u16;
        }
        let group = self.group(name)?;
        ensure!((group.width, group.count) == (width, count), "`{name}` has another size already");
        Ok(group.indices().map(|index| size.cell(index)).collect())
    }

    pub fn group(&self, name: &str) -> Result<&Group> {
        self.hidden.iter().find(|group| group.name == name).with_context(|| {
            let near = did_you_mean(name, self.hidden.iter().map(|group| group.name.as_str()));
            format!("there are no hidden cells `{}`{near}", excerpt(name))
        })
    }

    /// The group of a hidden cell, and the cell's row and column there or in the grid, from 1.
    pub fn locate(&self, cell: Cell) -> (Option<&Group>, i64, i64) {
        let index = self.size().index(cell);
        let group = self.hidden.iter().find(|group| group.indices().contains(&index));
        let (place, width) =
            group.map_or((index, self.side().into()), |it| (index - it.first, it.width));
        (group, (place / width + 1) as i64, (place % width + 1) as i64)
    }

    /// The opposite of [`locate`](Self::locate).
    pub fn cell_at(&self, group: Option<&Group>, row: i64, column: i64) -> Result<Cell> {
        match group {
            Some(group) => Ok(self.size().cell(group.index(row, column)?)),
            None => Notation::RowColumn.cell(self.size(), row, column),
        }
    }

    /// Cells as closures get them: `[row, column]`, or for a hidden one `[name, row, column]`.
    pub fn script_cells(&self, cells: &[Cell]) -> Array {
        let script_cell = |&cell: &Cell| {
            let (group, row, column) = self.locate(cell);
            let name = group.map(|group| Dynamic::from(group.name.clone()));
            Dynamic::from_array(name.into_iter().chain([row.into(), column.into()]).collect())
        };
        cells.iter().map(script_cell).collect()
    }

    /// A cell, an array of them, a text of them with ranges, or a closure from the side to any of those.
    pub(super) fn cells_of(&self, cells: &Arg) -> Result<Vec<Cell>> {
        let cells =
            if cells.is_closure() { cells.call((i64::from(self.side()),))? } else { cells.clone() };
        let mut found = Vec::new();
        self.gather(cells.value(), 4, &mut found).map_err(|cause| cells.error(cause))?;
        Ok(found)
    }

    pub(super) fn one_cell(&self, cell: &Arg) -> Result<Cell> {
        match self.cells_of(cell)?[..] {
            [cell] => Ok(cell),
            _ => Err(cell.expected("one cell")),
        }
    }

    /// Cells of which none is named twice.
    pub(super) fn different_cells(&self, cells: &Arg) -> Result<Vec<Cell>> {
        let found = self.cells_of(cells)?;
        match (1..found.len()).find(|&at| found[..at].contains(&found[at])) {
            Some(_) => {
                Err(cells.error("a constraint needs cells that are on the grid, each named once"))
            }
            None => Ok(found),
        }
    }

    fn gather(&self, value: &Dynamic, depth: u8, found: &mut Vec<Cell>) -> Result<()> {
        if let Ok(text) = value.as_immutable_string_ref() {
            let mut words = text.split([' ', ',', '\n']).filter(|word| !word.is_empty());
            let may_be_one = words.clone().nth(4).is_none();
            return match may_be_one.then(|| Notation::RowColumn.parse(self.size(), &text)) {
                Some(Ok(cell)) => self.take(cell, found),
                _ => words.try_for_each(|word| self.gather_word(word, found)),
            };
        }
        let Some(items) = value.as_array_ref().ok().filter(|_| depth > 0) else {
            bail!(
                "expected a cell, such as \"r4c5\" or [4, 5], but got `{}`",
                excerpt(&value.to_string())
            );
        };
        let number = |at: usize| items[at].as_int().ok();
        match items.len() {
            2 if let Some((row, column)) = number(0).zip(number(1)) => {
                self.take(self.cell_at(None, row, column)?, found)
            }
            3 if let Some((row, column)) = number(1).zip(number(2)) => self
                .take(self.cell_at(Some(self.group(&items[0].to_string())?), row, column)?, found),
            _ => items.iter().try_for_each(|item| self.gather(item, depth - 1, found)),
        }
    }

    /// Reads `r1c1`, `r2c2-r2c5`, `name`, `name.3` or `name.r1c1-r2c2`. A range runs from its first cell
    /// to its last, row by row, and passes over holes.
    fn gather_word(&self, word: &str, found: &mut Vec<Cell>) -> Result<()> {
        let (group, range) = match word.split_once('.') {
            Some((name, range)) => (Some(self.group(name)?), range),
            None if let Some(group) = self.hidden.iter().find(|group| group.name == word) => {
                found.extend(group.indices().map(|index| self.size().cell(index)));
                return Ok(());
            }
            None => (None, word),
        };
        let place = |name: &str| match (group, name.parse::<u32>()) {
            (Some(group), Ok(number @ 1..)) => {
                let (place, width) = (i64::from(number) - 1, group.width as i64);
                Ok((place / width + 1, place % width + 1))
            }
            _ => {
                let size = if group.is_some() { Size::of::<255, 255>() } else { self.size() };
                Notation::RowColumn
                    .parse(size, name)
                    .map(|cell| Notation::RowColumn.numbers(size, cell))
            }
        };
        let Some((from, to)) = range.split_once('-') else {
            let (row, column) = place(range)?;
            return self.take(self.cell_at(group, row, column)?, found);
        };
        let run = |from: i64, to: i64| {
            (0..=(to - from).abs()).map(move |it| from + it * (to - from).signum())
        };
        let (from, to) = (place(from)?, place(to)?);
        for (row, column) in
            run(from.0, to.0).flat_map(|row| run(from.1, to.1).map(move |it| (row, it)))
        {
            found.extend(
                Some(self.cell_at(group, row, column)?).filter(|cell| !self.holes.contains(cell)),
            );
        }
        Ok(())
    }

    fn take(&self, cell: Cell, found: &mut Vec<Cell>) -> Result<()> {
        ensure!(!self.holes.contains(&cell), "{cell} is a hole");
        found.push(cell);
        Ok(())
    }
}
