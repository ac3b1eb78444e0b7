//! Shortening a solution, in rounds of two kinds. One is a [`Beam`]. The other sweeps over all of
//! the solution and then over windows of it, and a sweep over all that drops nothing is a proof.

use core::ops::Range;

use super::beam::Beam;
use super::sweep::{Event, Scope, Sweep, UNLIMITED};
use super::{SearchTables, Solution};
use crate::Arena;
use crate::slices::Slice;
use crate::slide::Motion;
use crate::slide::graph::Step;

/// On larger boards a sweep loses its way before it reaches the goal.
const MAX_WHOLE_AREA: usize = 49;
/// The moves to make room for while no solution is known.
const FIRST_GUESS: usize = 256;
/// Once the beam has found a shorter solution, it gets so many steps for each one of the sweeps.
const BEAM_SHARE: u64 = 16;

#[derive(Default)]
pub(crate) struct Shorten {
    sweep: Sweep,
    pub(super) best: Option<Solution>,
    beam: Beam,
    /// The steps that the beam has taken, and the sweeps.
    spent: [u64; 2],
    round: u32,
    /// The steps being replaced, or `None` for all.
    window: Option<(usize, usize)>,
    is_sweeping: bool,
    is_last_round: bool,
}

impl Shorten {
    /// Does one piece of work on `path`, the steps of the best solution. At the end, it tells
    /// whether it is proved that there is no shorter solution or, if none is known, none at all.
    pub(super) fn work(
        &mut self,
        tables: &mut SearchTables<'_>,
        path: &mut [Step],
        arena: Arena<'_>,
    ) -> Option<bool> {
        let steps = self.best.map(|best| best.steps as usize);
        if !self.is_sweeping && self.window.is_none() && !self.beam.is_running() {
            let [beam, sweeps] = self.spent;
            let is_due = self.is_last_round
                || beam <= sweeps * if self.beam.has_won { BEAM_SHARE } else { 1 };
            let has_begun =
                is_due && steps.is_some_and(|it| self.beam.begin(tables, it, arena.left()));
            if self.is_last_round && !has_begun {
                return Some(false);
            }
        }
        let Some(steps) = steps.filter(|_| self.beam.is_running()) else {
            let end = self.sweep(tables, path, arena);
            self.spent[1] += u64::from(tables.quick.board.spent);
            return end;
        };
        self.best = self.beam.work(tables, path, steps, arena).or(self.best);
        self.spent[0] += u64::from(tables.quick.board.spent);
        self.sweep.is_measured = false;
        None
    }

    fn sweep(
        &mut self,
        tables: &mut SearchTables<'_>,
        path: &mut [Step],
        mut arena: Arena<'_>,
    ) -> Option<bool> {
        let cost = 4 * tables.quick.board.links.cost();
        if !self.is_sweeping {
            tables.quick.board.spent += cost;
            self.begin(tables, path, arena.left());
            return None;
        }
        let event = self.sweep.work(tables, arena.lend());
        let is_proof = self.window.is_none() && self.sweep.is_exact;
        match event {
            Event::Working | Event::Layer => return None,
            Event::Found if self.splice(tables, path, arena).is_none() => return Some(false),
            Event::Found | Event::Exhausted if is_proof => return Some(true),
            Event::Found | Event::Exhausted | Event::Full => {}
        }
        tables.quick.board.spent += cost;
        self.is_sweeping = false;
        self.next_window(tables, path);
        None
    }

    fn window_length(&self) -> usize {
        24 + 8 * self.round as usize
    }

    fn begin(&mut self, tables: &mut SearchTables<'_>, path: &[Step], bytes: usize) {
        let steps = self.best.map(|best| best.steps as usize);
        if let Some((first, end)) = self.window {
            replay(tables, path, first..end);
            tables.target.copy_from(tables.position);
        } else {
            tables.source.copy_from(tables.start);
            tables.target.copy_from(tables.goal);
        }
        let length = self.window.map(|(first, end)| end - first).or(steps);
        let is_hopeless = self.window.is_none()
            && steps.is_some_and(|steps| steps > 4 * self.window_length())
            && tables.labels.len() > MAX_WHOLE_AREA;
        let (width, depth) =
            (8_usize << self.round, length.map_or(UNLIMITED, |it| it.saturating_sub(1)));
        let (capacity, width, depth) = match tables.rules.motion() {
            Motion::Blocks => {
                (width.saturating_mul(width).saturating_mul(512), UNLIMITED, UNLIMITED)
            }
            _ if is_hopeless => (0, width, depth),
            _ => (width.saturating_mul(length.unwrap_or(FIRST_GUESS)), width, depth),
        };
        // A layer may run over its width, so there is half as much room again.
        let capacity = capacity.saturating_add(capacity / 2);
        let most =
            self.sweep.start(&tables.rules, Scope { capacity, width, depth, seeks: true }, bytes);
        // A wider round would find no more memory to use.
        self.is_last_round |= most <= if width == UNLIMITED { capacity } else { 4 * width };
        self.is_sweeping = true;
    }

    /// Puts the steps just found in place of the window, if they fit.
    fn splice(
        &mut self,
        tables: &mut SearchTables<'_>,
        path: &mut [Step],
        arena: Arena<'_>,
    ) -> Option<()> {
        let total = self.best.map_or(path.len(), |best| best.steps as usize);
        let (first, end) = self.window.unwrap_or((0, total));
        let from = self.sweep.trace(tables, arena, path, end)?;
        (from..total).zip(first..).for_each(|(from, to)| path.put(to, path.at(from)));
        let (mut steps, mut moves) = (first + total - from, self.sweep.depth + 1);
        let SearchTables { rules, quick, source, position, goal, .. } = tables;
        if rules.motion() != Motion::Blocks {
            // Play ends at the goal, so a window that passes it ends the solution.
            position.copy_from(source);
            let reaches_goal = |&index: &usize| {
                quick.board.links.advance(position, path.at(index));
                position == goal
            };
            steps = (first..first + end - from).find(reaches_goal).map_or(steps, |last| last + 1);
            moves = steps;
        }
        self.best = Some(Solution::unproved(moves, steps));
        Some(())
    }

    fn next_window(&mut self, tables: &mut SearchTables<'_>, path: &[Step]) {
        let length = self.window_length();
        let steps = self.best.map_or(0, |best| best.steps as usize);
        let is_cut = steps > length && tables.rules.motion() != Motion::Blocks;
        let first = self.window.map_or(0, |(first, _)| first + length / 2);
        if is_cut && first + length / 2 < steps {
            replay(tables, path, first.saturating_sub(length / 2)..first);
            tables.source.copy_from(tables.position);
            self.window = Some((first, steps.min(first + length)));
        } else {
            (self.round, self.window) = (self.round + 1, None);
        }
    }
}

/// Sets the position to where these `steps` of `path` lead from the source.
fn replay(tables: &mut SearchTables<'_>, path: &[Step], steps: Range<usize>) {
    let SearchTables { quick, source, position, .. } = tables;
    position.copy_from(source);
    path.span(steps).iter().for_each(|&step| quick.board.links.advance(position, step));
}
