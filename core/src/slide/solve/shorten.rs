//! Shortening a solution by beam searches: over all of it, then over windows of it, in rounds of
//! growing width. A search over all of it that drops nothing is a proof.

use super::path::Path;
use super::sweep::{self, Event, Scope, Sweep, UNLIMITED};
use crate::Budget;
use crate::slices::Slice;
use crate::slide::quick::Board;
use crate::slide::{Motion, Rules};

/// On larger boards a beam loses its way before it reaches the goal.
const MAX_WHOLE_AREA: usize = 49;
/// The moves to make room for while no solution is known.
const FIRST_GUESS: usize = 256;

/// The best solution known.
#[derive(Clone, Copy)]
pub(crate) struct Best {
    pub(crate) steps: usize,
    /// As the rules count them.
    pub(super) moves: usize,
}

/// How the shortening ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// There is no shorter solution or, if none is known, none at all.
    Proved,
    OutOfWorkspace,
}

pub(crate) struct Shorten<const CELLS: usize> {
    pub(crate) sweep: Sweep<CELLS>,
    start: [u8; CELLS],
    goal: [u8; CELLS],
    round: u32,
    /// The steps being replaced, or `None` for all.
    window: Option<(usize, usize)>,
    is_sweeping: bool,
    is_last_round: bool,
}

/// What a piece of the work has at hand.
pub(super) struct Bench<'b, const CELLS: usize> {
    pub(super) rules: &'b Rules<'b>,
    pub(super) board: &'b mut Board<CELLS>,
    pub(super) path: Path<'b>,
    pub(super) best: &'b mut Option<Best>,
    pub(super) memory: &'b mut [u8],
}

impl<const CELLS: usize> Shorten<CELLS> {
    pub(super) const fn new() -> Self {
        Self {
            sweep: Sweep::new(),
            start: [0; CELLS],
            goal: [0; CELLS],
            round: 0,
            window: None,
            is_sweeping: false,
            is_last_round: false,
        }
    }

    pub(super) fn start(&mut self, rules: &Rules<'_>, board: &Board<CELLS>, labels: &[u16]) {
        self.sweep.measured = None;
        sweep::encode(rules, &board.links, &|cell| labels.at(cell), &mut self.start);
        sweep::encode(rules, &board.links, &|cell| rules.goal_at(cell), &mut self.goal);
        (self.round, self.window, self.is_sweeping, self.is_last_round) = (0, None, false, false);
    }

    pub(super) fn work(
        &mut self,
        bench: &mut Bench<'_, CELLS>,
        budget: &mut Budget,
    ) -> Option<End> {
        if !self.is_sweeping {
            budget.charge(4 * bench.board.links.cost());
            self.begin(bench);
            return None;
        }
        let event = self.sweep.work(bench.rules, bench.board, bench.memory, true, budget);
        let is_proof = self.window.is_none() && self.sweep.is_exact;
        match event {
            Event::Working | Event::Layer => return None,
            Event::Found if self.splice(bench).is_none() => return Some(End::OutOfWorkspace),
            Event::Found | Event::Exhausted if is_proof => return Some(End::Proved),
            Event::Found | Event::Exhausted | Event::Full => {}
        }
        budget.charge(4 * bench.board.links.cost());
        self.is_sweeping = false;
        self.next_window(bench)
    }

    fn width(&self) -> usize {
        8 << self.round
    }

    fn window_length(&self) -> usize {
        24 + 8 * self.round as usize
    }

    fn begin(&mut self, bench: &mut Bench<'_, CELLS>) {
        let steps = bench.best.map(|best| best.steps);
        let length = match self.window {
            Some((first, end)) => {
                self.sweep.target = self.sweep.source;
                replay(bench, &mut self.sweep.target, first..end);
                Some(end - first)
            }
            None => {
                (self.sweep.source, self.sweep.target) = (self.start, self.goal);
                steps
            }
        };
        let is_hopeless = self.window.is_none()
            && steps.is_some_and(|steps| steps > 4 * self.window_length())
            && bench.board.links.area() > MAX_WHOLE_AREA;
        let scope = match bench.rules.motion() {
            Motion::Blocks => {
                let capacity = self.width().saturating_mul(self.width()).saturating_mul(512);
                Scope { capacity, width: UNLIMITED, depth: UNLIMITED }
            }
            _ => Scope {
                capacity: if is_hopeless {
                    0
                } else {
                    self.width().saturating_mul(length.unwrap_or(FIRST_GUESS))
                },
                width: self.width(),
                depth: length.map_or(UNLIMITED, |length| length.saturating_sub(1)),
            },
        };
        // A layer may run over its width, so there is half as much room again.
        let capacity = scope.capacity.saturating_add(scope.capacity / 2);
        let most = self.sweep.start(bench.rules, Scope { capacity, ..scope }, bench.memory.len());
        // A wider round would find no more memory to use.
        self.is_last_round |=
            most <= if scope.width == UNLIMITED { capacity } else { 4 * scope.width };
        self.is_sweeping = true;
    }

    /// Puts the steps just found in place of the window, if they fit.
    fn splice(&mut self, bench: &mut Bench<'_, CELLS>) -> Option<()> {
        let total = bench.best.map_or(bench.path.0.len(), |best| best.steps);
        let (first, end) = self.window.unwrap_or((0, total));
        let from =
            self.sweep.trace(bench.rules, bench.board, bench.memory, &mut bench.path, end)?;
        let mut steps = bench.path.close_up(first, from, total);
        let mut moves = self.sweep.depth + 1;
        if bench.rules.motion() != Motion::Blocks {
            // Play ends at the goal, so a window that passes it ends the solution.
            let mut position = self.sweep.source;
            let reaches_goal = |&index: &usize| {
                replay(bench, &mut position, index..index + 1);
                position == self.goal
            };
            steps = (first..first + end - from).find(reaches_goal).map_or(steps, |last| last + 1);
            moves = steps;
        }
        *bench.best = Some(Best { steps, moves });
        Some(())
    }

    fn next_window(&mut self, bench: &mut Bench<'_, CELLS>) -> Option<End> {
        let length = self.window_length();
        let is_cut = |best: &Best| best.steps > length && bench.rules.motion() != Motion::Blocks;
        let steps = bench.best.filter(is_cut).map_or(0, |best| best.steps);
        let first = self.window.map_or(0, |(first, _)| first + length / 2);
        if first + length / 2 < steps {
            let mut source = self.sweep.source;
            replay(bench, &mut source, first.saturating_sub(length / 2)..first);
            self.sweep.source = source;
            self.window = Some((first, steps.min(first + length)));
            return None;
        }
        (self.round, self.window) = (self.round + 1, None);
        self.is_last_round.then_some(End::OutOfWorkspace)
    }
}

fn replay<const CELLS: usize>(
    bench: &Bench<'_, CELLS>,
    position: &mut [u8],
    steps: core::ops::Range<usize>,
) {
    let Bench { rules, board, path, .. } = bench;
    steps.for_each(|index| sweep::advance(rules, &board.links, position, path.get(index)));
}
