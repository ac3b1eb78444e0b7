//! The blocks that count digits, and those that join cells.

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{Style, logic};

use super::Draft;
use super::demands::{self, OWN_VALUE};
use crate::games::sudoku::description::{Fixed, Kind, Place};
use crate::script::Call;

/// A tally tells counts apart up to this one.
const LAST_COUNT: usize = 31;

impl Draft {
    pub(super) fn count(&mut self, call: &Call) -> Result<()> {
        let (cells, digits) = (self.cells_of(&call[0])?, self.digits_of(&call[1])?);
        let place = Place::Cells(cells);
        let label = |amount: String| format!("count of{}{amount}", self.listed(digits));
        let Ok(numbers) = call[2].list() else {
            let value = demands::value(&call[2])?;
            ensure!(value >= 0 || value == OWN_VALUE, call[2].expected("a number from 0"));
            let kind =
                Kind::new(&label(", which is".into()), Style::Hidden, logic::count(digits, 0..=0));
            return self.fix(call, kind.numbered(), value, place);
        };
        let mut numbers =
            numbers.iter().map(|it| it.int(0..=u16::MAX)).collect::<Result<Vec<_>>>()?;
        numbers.sort_unstable();
        let runs: Vec<_> =
            numbers.chunk_by(|a, b| b - a <= 1).map(|run| run[0]..=run[run.len() - 1]).collect();
        let spelled = runs.iter().map(|run| match run.start() == run.end() {
            true => run.start().to_string(),
            false => format!("{} to {}", run.start(), run.end()),
        });
        let label =
            label(format!(", which is {}", spelled.take(16).collect::<Vec<_>>().join(" or ")));
        let kind = |run| Kind::new(&label, Style::Hidden, logic::count(digits, run));
        let branch = |run| vec![Fixed { kind: kind(run), value: 0, place: place.clone() }];
        let (logic, cells) =
            self.combined(Vec::new(), runs.into_iter().map(branch).collect(), false);
        self.fix(call, Kind::new(&label, Style::Hidden, logic), 0, Place::Cells(cells))
    }

    pub(super) fn tally(&mut self, call: &Call) -> Result<()> {
        let (cells, holds) = (self.cells_of(&call[0])?, &call[1]);
        let logic = self.tabulated(format!("tally {}", cells.len()), holds, |draft| {
            let counts = |number: i64| {
                (0..=cells.len()).try_fold(0, |allowed: u32, count| {
                    let is_allowed = u32::from(holds.call((number, count as i64))?.truth()?);
                    let is_same = count <= LAST_COUNT || allowed >> LAST_COUNT == is_allowed;
                    ensure!(
                        is_same,
                        holds.error("counts from 31 on cannot be told apart; `count` can")
                    );
                    Ok(allowed | is_allowed << count.min(LAST_COUNT))
                })
            };
            Ok(logic::tally(draft.numbers().map(counts).collect::<Result<Vec<_>>>()?).collect())
        })?;
        self.fix(call, Kind::new("tally", Style::Hidden, logic), 0, Place::Cells(cells))
    }

    pub(super) fn same_digits(&mut self, call: &Call) -> Result<()> {
        let (first, second) = (self.cells_of(&call[0])?, self.cells_of(&call[1])?);
        ensure!(first.len() == second.len(), call.error("the two sets differ in size"));
        let logic: Vec<_> = match first.len() {
            1 => logic::relation(self.geometry.digits, |a, b| a == b).collect(),
            _ => logic::same().collect(),
        };
        let kind = Kind::new("halves with the same digits", Style::Hidden, logic);
        self.fix(call, kind, 0, Place::Cells([first, second].concat()))
    }

    pub(super) fn count_digits(&mut self, call: &Call) -> Result<()> {
        let cells = [vec![self.one_cell(&call[1])?], self.cells_of(&call[0])?].concat();
        let kind = Kind::new("count of different digits", Style::Hidden, logic::variety());
        self.fix(call, kind, 0, Place::Cells(cells))
    }

    pub(super) fn connected(&mut self, call: &Call) -> Result<()> {
        let (mut cells, digits) = match call.arguments() {
            [cells, digits] => (self.cells_of(cells)?, digits),
            _ => (self.cells().collect(), &call[0]),
        };
        cells.sort_unstable();
        cells.dedup();
        self.ensure_placed(&call[0], &cells)?;
        let places: Vec<_> = cells.iter().map(|&cell| self.locate(cell)).collect();
        let is_one_grid =
            places.is_sorted_by(|a, b| a.0.map(|it| &it.name) == b.0.map(|it| &it.name));
        ensure!(
            is_one_grid,
            call.error("the cells must be of the grid, or all hidden under one name")
        );
        let width = places.first().and_then(|it| it.0).map_or(self.side().into(), |it| it.width);
        ensure!(width <= u8::MAX.into(), call.error("the hidden cells are over 255 wide"));
        let indices =
            places.iter().map(|&(_, row, column)| ((row - 1) * width as i64 + column - 1) as u16);
        let digits = self.digits_of(digits)?;
        let label = format!("joined group of{}", self.listed(digits));
        let kind = Kind::new(&label, Style::Hidden, logic::connected(digits, width as u8, indices));
        let kind = Kind { is_general: call.arguments().len() == 1, ..kind };
        self.fix(call, kind, 0, Place::Cells(cells))
    }

    pub(super) fn partition(&mut self, call: &Call) -> Result<()> {
        let (name, size) = (call[0].text()?, self.size());
        let (width, area, digits) = (usize::from(size.width()), size.area(), self.geometry.digits);
        let usual = size.width().max(size.height());
        let each = call.arguments().get(1).map_or(Ok(usual), |cells| cells.int(2..=digits))?;
        let fault =
            format!("a {size} grid does not fall into at most {digits} regions of {each} cells");
        let fits =
            area.is_multiple_of(each.into()) && area <= usize::from(each) * usize::from(digits);
        ensure!(fits && each >= 2 && self.holes.is_empty(), call.error(fault));
        let most = logic::MAX_PARTITIONED;
        ensure!(
            area <= most,
            call.error(format!("regions can be found on grids of up to {most} cells"))
        );
        let mut cells: Vec<_> = size.cells().collect();
        let (across, narrower) = (area - usize::from(size.height()), width.max(2) - 1);
        let corners = across + 1 - width;
        for (end, width, count) in [
            ("", width, area),
            ("_right", narrower, across),
            ("_below", width, area - width),
            ("_falling", narrower, corners),
            ("_rising", narrower, corners),
        ] {
            cells.extend(
                self.hide(&format!("{name}{end}"), width, count).map_err(|it| call.error(it))?,
            );
        }
        let kind = Kind::new("regions to be found", Style::Hidden, logic::partition(size, each));
        self.fix(call, Kind { is_general: true, ..kind }, 0, Place::Cells(cells))
    }
}
