//! Runs a script's closures once, and writes what they say into the core's tables.

use std::cell::RefCell;

use anyhow::{Error, Result};
use gridlet_core::mines::{CellKind, KING_MOVES, MAX_CLUE, MAX_SHAPE};
use gridlet_core::mines::{Rules, RulesBuilder, RulesError, same_density};
use gridlet_core::{Cell, Offset, Size};

use super::NOTATION;
use super::limits::LimitRule;
use super::variant::MinesVariant;
use crate::games::intern;
use crate::script::Arg;

/// A cell's neighbours and weight, or `None` for a hole.
type Kind = Option<(Vec<Offset>, i8)>;

impl MinesVariant {
    pub(super) fn compile(&self, size: Size) -> Result<Rules<'static>> {
        if let Some((fixed, call)) = self.fixed_size.as_ref().filter(|(fixed, _)| *fixed != size) {
            return Err(call.error(format!("this variant is for a {fixed} board, not {size}")));
        }
        let by_cell = self.neighbors.as_ref().is_some_and(Arg::is_closure)
            || self.weights.is_some()
            || !self.holes.is_empty();
        let kinds = self.kinds(size, if by_cell { size } else { Size::of::<1, 1>() })?;
        let (period, pattern) = if by_cell {
            shortest_period(size, &kinds)
        } else {
            (Size::of::<1, 1>(), vec![&kinds[0]])
        };
        let pattern: Vec<_> = (pattern.iter())
            .map(|kind| {
                kind.as_ref()
                    .map_or(CellKind::HOLE, |(around, weight)| CellKind::new(around, *weight))
            })
            .collect();
        let limits = self.limits.iter().map(|call| LimitRule::read(call, size));
        let limits = limits.collect::<Result<Vec<_>>>()?;
        let fixed =
            by_cell || self.fixed_size.is_some() || limits.iter().any(LimitRule::names_cells);
        let limits: Vec<_> = limits.iter().map(LimitRule::limit).collect();

        let usual = if fixed { size } else { self.usual_size() };
        let cells = if by_cell { kinds.iter().flatten().count() } else { usual.area() };
        if let (0, Some(holes)) = (cells, self.holes.last()) {
            return Err(holes.error("no cell is left"));
        }
        let mines = match self.mines {
            Some((mines, meant_for)) if meant_for == usual => mines,
            Some((mines, meant_for)) => same_density(mines, meant_for.area(), cells),
            None => same_density(Rules::CLASSIC.mines_for(usual), usual.area(), cells),
        };
        let fault = RefCell::new(None);
        let clues = |count: i8| {
            let numbers = self.clue.as_ref().map_or(Ok(0), |clue| shown_numbers(clue, count));
            numbers.unwrap_or_else(|error| {
                fault.borrow_mut().get_or_insert(error);
                1
            })
        };
        let mut buffer = vec![0; 2048 + 9 * pattern.len() + 400 * limits.len()];
        let mut builder = RulesBuilder::new(&mut buffer)
            .usual_board(usual, mines)
            .wrap(self.wrap[0], self.wrap[1])
            .pattern(period, &pattern)
            .limits(&limits);
        if fixed {
            builder = builder.fixed_size();
        }
        if self.hexagonal {
            builder = builder.hexagonal();
        }
        if self.clue.is_some() {
            builder = builder.clues(&clues);
        }
        let rules = builder.finish();
        if let Some(error) = fault.take() {
            return Err(error);
        }
        Ok(Rules::from_tables(intern(rules.map_err(|error| self.blame(error))?.tables()))?)
    }

    /// What each cell of the `part` of a board of `size` is like.
    fn kinds(&self, size: Size, part: Size) -> Result<Vec<Kind>> {
        let mut holes = vec![false; part.area()];
        for arg in &self.holes {
            if arg.is_closure() {
                for (cell, hole) in size.cells().zip(&mut holes) {
                    *hole |= arg.call(NOTATION.numbers(size, cell))?.truth()?;
                }
            } else {
                arg.cells(NOTATION, size)?
                    .into_iter()
                    .for_each(|cell| holes[size.index(cell)] = true);
            }
        }
        let common = match &self.neighbors {
            Some(arg) if !arg.is_closure() => arg.list_of(Arg::offset)?,
            _ => KING_MOVES.to_vec(),
        };
        if let Some(arg) =
            self.neighbors.as_ref().filter(|_| common.iter().all(|&o| o == Offset::default()))
        {
            return Err(arg.error("a clue must count at least one other cell"));
        }
        let neighbors = tabulate(part, self.neighbors_period, |cell| {
            match self.neighbors.as_ref().filter(|arg| arg.is_closure()) {
                Some(arg) => arg
                    .call(NOTATION.numbers(size, cell))?
                    .list_of(|item| neighbor(item, size, cell)),
                None => Ok(common.clone()),
            }
        })?;
        let weights = tabulate(part, self.weights_period, |cell| {
            let (most, place) = (MAX_SHAPE as i8, NOTATION.numbers(size, cell));
            self.weights.as_ref().map_or(Ok(1), |arg| arg.call(place)?.int(-most..=most))
        })?;
        let kinds = neighbors.into_iter().zip(weights).zip(holes);
        Ok(kinds.map(|(kind, hole)| (!hole).then_some(kind)).collect())
    }

    /// Puts the caret under the block that caused `error`.
    fn blame(&self, error: RulesError) -> Error {
        let arg = match error {
            RulesError::TooManyOffsets => self.neighbors.as_ref(),
            RulesError::TooHeavy => self.weights.as_ref(),
            RulesError::NothingToShow(count) if self.clue.is_none() => {
                let advice = format!("a count can be {count}, so `clue` must say what that shows");
                return self.weights.as_ref().map_or(error.into(), |arg| arg.error(advice));
            }
            RulesError::NothingToShow(_) => self.clue.as_ref(),
            _ => self.limits.last().map(|call| &call[0]),
        };
        arg.map_or(error.into(), |arg| arg.error(error))
    }
}

/// `value` for each cell of `size`, worked out only within the first `period`.
fn tabulate<T: Clone>(
    size: Size,
    period: Option<Size>,
    value: impl Fn(Cell) -> Result<T>,
) -> Result<Vec<T>> {
    let (period, mut values) = (period.unwrap_or(size), Vec::<T>::new());
    for cell in size.cells() {
        let first = Cell::new(cell.row % period.height(), cell.column % period.width());
        values.push(if first == cell { value(cell)? } else { values[size.index(first)].clone() });
    }
    Ok(values)
}

/// An offset, or the one that leads from `cell` to a named cell.
fn neighbor(item: &Arg, size: Size, cell: Cell) -> Result<Offset> {
    if item.text().is_err() {
        return item.offset();
    }
    let other = item.cell(NOTATION, size)?;
    let apart =
        other.row.checked_signed_diff(cell.row).zip(other.column.checked_signed_diff(cell.column));
    let (down, right) =
        apart.ok_or_else(|| item.error(format!("{other} is too far from {cell}")))?;
    Ok(Offset::new(down, right))
}

/// The smallest block of `kinds` that tiles the board.
fn shortest_period(size: Size, kinds: &[Kind]) -> (Size, Vec<&Kind>) {
    let at = |cell| &kinds[size.index(cell)];
    let repeats =
        |wrapped: &dyn Fn(Cell) -> Cell| size.cells().all(|cell| at(cell) == at(wrapped(cell)));
    let width = (1..size.width()).find(|&n| repeats(&|cell| Cell::new(cell.row, cell.column % n)));
    let height =
        (1..size.height()).find(|&n| repeats(&|cell| Cell::new(cell.row % n, cell.column)));
    let period =
        Size::new(width.unwrap_or(size.width()), height.unwrap_or(size.height())).unwrap_or(size);
    (period, period.cells().map(at).collect())
}

/// The set of numbers that `clue` lets `count` show as.
fn shown_numbers(clue: &Arg, count: i8) -> Result<u64> {
    let answer = clue.call((i64::from(count),))?;
    let numbers = answer.list().unwrap_or_else(|_| vec![answer]);
    numbers.iter().try_fold(0, |set, number| match number.int(i64::MIN..=i64::MAX)? {
        ..0 => Ok(set),
        _ => Ok(set | 1 << number.int(0..=MAX_CLUE)?),
    })
}
