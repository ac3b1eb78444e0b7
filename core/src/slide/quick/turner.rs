//! Solving by turns of lines.
//!
//! A row and a column cross in one cell, so their commutator cycles three tiles and leaves the rest
//! alone. Any three tiles are brought into that shape, cycled, and taken back.

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::regions::Freedom;
use super::{Stuck, TileGraph, Trials};
use crate::slices::{Append, Slice};
use crate::slide::Direction;
use crate::slide::graph::{Links, Step};
use crate::slide::stack::Stack;

pub(super) const MAX_DETOUR: usize = 16;
const AXES: [Direction; 2] = [Direction::Right, Direction::Down];

/// A step, so many times.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Turn {
    step: Step,
    count: u8,
}

impl Turn {
    fn reversed(self) -> Self {
        Self { step: Step { way: self.step.way ^ 1, ..self.step }, ..self }
    }

    fn carry(self, links: &Links<'_>, cells: [u8; 3]) -> [u8; 3] {
        cells.map(|cell| {
            let count = if links.line(self.step).any(|on| on == cell) { self.count } else { 0 };
            (0..count).fold(cell, |cell, _| links.ahead(Step { cell, ..self.step }))
        })
    }

    /// The shorter turn that takes the tile of `step` along its line to a cell that `ends` it.
    fn until(links: &Links<'_>, step: Step, ends: &dyn Fn(u8) -> bool) -> Option<Self> {
        let (count, length) = (links.line(step).position(ends)?, links.line(step).count());
        let back = Self { step, count: (length - count) as u8 }.reversed();
        Some(if 2 * count > length { back } else { Self { step, count: count as u8 } })
    }
}

pub(super) struct Turner<'w> {
    /// What remains to be turned, last first.
    pub(super) agenda: Stack<'w, Turn>,
    pub(super) trials: &'w mut Trials,
}

impl Turner<'_> {
    pub(super) fn reset(&mut self) {
        self.agenda.clear();
        *self.trials = Trials::default();
    }

    /// Takes the next planned step.
    pub(super) fn advance(&mut self, board: &mut TileGraph<'_>) -> Option<Step> {
        let Turn { step, count } = self.agenda.pop()?;
        self.prepend(Turn { step, count: count.saturating_sub(1) });
        board.links.advance(board.targets, step);
        Some(step)
    }

    fn prepend(&mut self, turn: Turn) {
        if turn.count > 0 {
            self.agenda.push(turn);
        }
    }

    /// Plans the next few turns, or tries to. Returns false when the board is solved.
    pub(super) fn plan(&mut self, board: &TileGraph<'_>) -> Result<bool, Stuck> {
        let TileGraph { links, regions, targets, .. } = board;
        let is_astray = |&cell: &u8| targets.at(cell) != cell;
        let Some(first) = links.cells().find(is_astray) else { return Ok(false) };
        let (second, region) = (targets.at(first), regions.of(first));
        if regions.freedom(region) == Freedom::RING {
            let home = |&axis| Turn::until(links, Step::new(first, axis), &|cell| cell == second);
            self.prepend(AXES.iter().find_map(home).ok_or(Stuck)?);
        } else if regions.is_odd(region, targets) {
            let step = even_line(links, regions.cells(region)).ok_or(Stuck)?;
            self.prepend(Turn { step, count: 1 });
        } else {
            let mut thirds = [targets.at(second)].into_iter().chain(regions.cells(region));
            let third = thirds.find(|&cell| is_astray(&cell) && cell != first && cell != second);
            self.try_cycle(links, [first, second, third.ok_or(Stuck)?])?;
        }
        Ok(true)
    }

    /// Plans to move the tile on each of `cells` to the next, after a random detour if need be.
    fn try_cycle(&mut self, links: &Links<'_>, mut cells: [u8; 3]) -> Result<(), Stuck> {
        let mut detour = Vec::<Turn, MAX_DETOUR>::new();
        let is_first_try = self.trials.failures == 0;
        let length = self.trials.next_try(MAX_DETOUR)?;
        for _ in 0..if is_first_try { 0 } else { length } {
            let direction = Direction::from_bits(self.trials.roll(4) as u8);
            let step = Step::new(cells.at(self.trials.roll(3)), direction);
            let turn =
                Turn { step, count: self.trials.roll(links.line(step).count() / 2 + 1) as u8 };
            if turn.count > 0 {
                cells = turn.carry(links, cells);
                detour.append(turn);
            }
        }
        let [a, b, c] = cells;
        let roles = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
        let plans = roles.flat_map(|cells| AXES.map(|axis| cycle(links, cells, axis))).flatten();
        let length = |turns: &[Turn; 4]| turns.iter().map(|turn| turn.count).sum::<u8>();
        if let Some([first, second, x, y]) = plans.min_by_key(length) {
            let setup = detour.iter().copied().chain([first, second]);
            setup.clone().for_each(|turn| self.prepend(turn.reversed()));
            [y.reversed(), x.reversed(), y, x].into_iter().for_each(|turn| self.prepend(turn));
            setup.rev().for_each(|turn| self.prepend(turn));
            self.trials.failures = 0;
        }
        Ok(())
    }
}

/// Two turns that put the first of `cells` in line with the second along `axis`, and the third in
/// line with it across; then the two turns whose commutator cycles them.
fn cycle(links: &Links<'_>, cells: [u8; 3], axis: Direction) -> Option<[Turn; 4]> {
    let across = if axis.is_horizontal() { Direction::Down } else { Direction::Right };
    let [from, pivot, _] = cells;
    let meets = |direction, cell| links.line(Step::new(pivot, direction)).any(|on| on == cell);
    let first = Turn::until(links, Step::new(from, across), &|cell| meets(axis, cell))?;
    let cells @ [.., last] = first.carry(links, cells);
    let second = Turn::until(links, Step::new(last, axis), &|cell| meets(across, cell))?;
    let [from, pivot, last] = second.carry(links, cells);
    let x = Turn::until(links, Step::new(from, axis), &|cell| cell == pivot)?;
    let y = Turn::until(links, Step::new(last, across), &|cell| cell == pivot)?;
    Some([first, second, x, y])
}

/// A line of even length through one of `cells`. One turn of it is an odd permutation.
fn even_line(links: &Links<'_>, cells: impl Iterator<Item = u8>) -> Option<Step> {
    let mut steps = cells.flat_map(|cell| AXES.map(|direction| Step::new(cell, direction)));
    steps.find(|&step| links.line(step).count().is_multiple_of(2))
}

/// Makes a region of `first` and the cells that turns can take its tile to, unless it is in one.
pub(super) fn survey(board: &mut TileGraph<'_>, first: u8) {
    let TileGraph { links, flood, regions, .. } = board;
    if regions.of(first) != first {
        return;
    }
    flood.fill(links, [first]);
    let cells = flood.reached().iter().copied();
    let turns = |axis| cells.clone().any(|cell| links.next(cell, axis) != cell);
    let axis = if turns(Direction::Right) { Direction::Right } else { Direction::Down };
    cells.clone().for_each(|cell| regions.join(cell, first, links.next(cell, axis)));
    if AXES.into_iter().all(turns) {
        let has_even_line = even_line(links, cells).is_some();
        regions.freedom.put(first, if has_even_line { Freedom::ANY } else { Freedom::EVEN });
    }
}
