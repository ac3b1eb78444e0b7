//! Joins the components, and the cells under no condition, through the number of mines.

use bytemuck::{Pod, Zeroable};

use super::Goal;
use super::diagram::Node;
use super::pool::{Pool, Table};
use super::wide::Wide;
use crate::arena::OutOfWorkspace;

/// Beyond this, a component's counts could overflow on the way back.
const MOST_LAYOUTS: f64 = 1e280;

/// A number for each count of mines in a range.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Series {
    pub fewest: u32,
    pub len: u32,
    pub numbers: Table<Wide>,
}

/// Cells that share no condition with any others.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Component {
    pub previous: Table<Component>,
    /// Its layouts by number of mines.
    pub end: Node,
    /// The layouts of all the components before it.
    pub before: Series,
    /// Its first layer's number.
    pub first_group: u32,
}

impl Component {
    /// Zeroed room for the layouts up to and with this component, with `most` mines at most.
    pub fn allocate_after(&self, pool: &mut Pool<'_>, most: u16) -> Result<Series, OutOfWorkspace> {
        let fits = |index| pool.get(self.end.numbers, index).to_bits() < MOST_LAYOUTS.to_bits();
        if !(0..self.end.len()).all(fits) {
            return Err(OutOfWorkspace);
        }
        let fewest = self.before.fewest + self.end.fewest() as u32;
        let len = (self.before.len + self.end.len() as u32).saturating_sub(1);
        let len = len.min((u32::from(most) + 1).saturating_sub(fewest));
        let numbers = pool.allocate(len as usize)?;
        pool.zero(numbers, len as usize);
        Ok(Series { fewest, len, numbers })
    }

    /// The counts of mines in this component that can follow row `row` of those before it.
    fn columns(&self, after: Series, row: usize) -> core::ops::Range<usize> {
        0..self.end.len().min((after.len as usize).saturating_sub(row))
    }

    /// Adds one row of the layouts before this component, times its own, to `after`.
    pub fn push_counts(&self, pool: &mut Pool<'_>, after: Series, row: usize) {
        let before = pool.get(self.before.numbers, row);
        for column in self.columns(after, row) {
            let both = before * Wide::new(pool.get(self.end.numbers, column));
            pool.add(after.numbers, row + column, both);
        }
    }

    /// The counts of mines in this component that can lead to `row` of the series after it, each with
    /// the layouts that do.
    pub fn splits(&self, pool: &Pool<'_>, row: usize) -> impl Iterator<Item = (usize, Wide)> {
        (0..self.end.len()).filter_map(move |column| {
            let earlier = row.checked_sub(column).filter(|&row| row < self.before.len as usize)?;
            let own = Wide::new(pool.get(self.end.numbers, column));
            Some((column, pool.get(self.before.numbers, earlier) * own))
        })
    }

    /// Given the weights in `after`, turns one row of the counts before this component into its
    /// weight, and adds to the `weights` of the component's own numbers of mines.
    pub fn pull_weights(
        &self,
        pool: &mut Pool<'_>,
        after: Series,
        row: usize,
        weights: Table<Wide>,
    ) {
        let (before, mut row_weight) = (pool.get(self.before.numbers, row), Wide::default());
        for column in self.columns(after, row) {
            let weight = pool.get(after.numbers, row + column);
            pool.add(weights, column, before * weight);
            row_weight = row_weight + weight * Wide::new(pool.get(self.end.numbers, column));
        }
        pool.set(self.before.numbers, row, row_weight);
    }

    /// Replaces the counts of the end node with `weights`, as shares of all the `layouts`.
    pub fn set_weights(&self, pool: &mut Pool<'_>, weights: Table<Wide>, layouts: Wide) {
        for column in 0..self.end.len() {
            if pool.get(self.end.numbers, column).to_bits() != 0 {
                pool.set(self.end.numbers, column, pool.get(weights, column).share_of(layouts));
            }
        }
    }
}

/// Puts the mines that the components leave on the free cells, one number of them at a time.
#[derive(Default)]
pub(super) struct FreeCells {
    cells: u32,
    /// The mines on them in the next step, and the ways to place those.
    mines: u32,
    ways: Wide,
    /// The layouts of the whole board.
    pub layouts: Wide,
    /// How often a free cell is a mine and how often it is safe, both times `cells`.
    pub tally: [Wide; 2],
}

impl FreeCells {
    pub fn new(cells: u16) -> Self {
        Self { cells: cells.into(), ways: Wide::ONE, ..Self::default() }
    }

    /// Takes a step, and tells whether it was the last. It turns a count in `series` into its weight
    /// for the way back or, if the `goal` needs none, into the layouts of the whole board.
    #[inline]
    pub fn step(
        &mut self,
        pool: &mut Pool<'_>,
        series: Series,
        mines_left: u16,
        goal: Goal,
    ) -> bool {
        let Some(row) = u32::from(mines_left).checked_sub(series.fewest + self.mines) else {
            return true;
        };
        let safe = self.cells.saturating_sub(self.mines);
        if row < series.len {
            if self.ways.is_about_exact() {
                self.ways = binomial(self.cells, self.mines).map_or(self.ways, Wide::new);
            }
            let layouts = pool.get(series.numbers, row as usize) * self.ways;
            let kept = if goal == Goal::Layouts { layouts } else { self.ways };
            pool.set(series.numbers, row as usize, kept);
            self.layouts = self.layouts + layouts;
            self.tally[0] = self.tally[0] + layouts.times(self.mines.into());
            self.tally[1] = self.tally[1] + layouts.times(safe.into());
        }
        self.mines += 1;
        self.ways = self.ways.times(f64::from(safe) / f64::from(self.mines));
        false
    }

    /// A step for when the number of mines is left out: any number of them is as good as another.
    pub fn step_without_total(&mut self, pool: &mut Pool<'_>, series: Series) -> bool {
        if self.mines == series.len {
            self.tally = [Wide::ONE; 2];
            return true;
        }
        self.layouts = self.layouts + pool.get(series.numbers, self.mines as usize);
        pool.set(series.numbers, self.mines as usize, Wide::ONE);
        self.mines += 1;
        false
    }
}

/// The ways to choose `chosen` of `cells`, without rounding on the way. They must fit 64 bits.
fn binomial(cells: u32, chosen: u32) -> Option<f64> {
    let (cells, fewer) = (u64::from(cells), chosen.min(cells.checked_sub(chosen)?));
    let ways = (0..u64::from(fewer)).try_fold(1u64, |ways, done| {
        let (more, by) = (cells - done, done + 1);
        Some(ways.checked_div(by)? * more + (ways.checked_rem(by)? * more).checked_div(by)?)
    });
    ways.map(|ways| ways as f64)
}
