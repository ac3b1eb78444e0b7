//! Short solutions for large boards with one blank: beam searches from the start, ever wider.
//!
//! A beam may stall a few tiles short of the goal. The quick solver then mends those.

mod layers;
mod potential;

use self::layers::{Layers, Node};
use self::potential::Potential;
use super::{SearchTables, Solution};
use crate::random;
use crate::slices::Slice;
use crate::slide::graph::Step;
use crate::slide::quick;
use crate::slide::rules::GRAPH;
use crate::{Arena, Progress};

/// Up to so many cells in a rectangle, a proof comes sooner.
const PROVABLE_AREA: usize = 16;
/// A chip's workspace is better spent on windows, and its time on smaller pieces of work.
const LEAST_MEMORY: usize = 64 << 10;
const FIRST_WIDTH: usize = 2;
const GROWTH: usize = 3;
/// The rounds at the greatest width, each with weights that differ a little.
const LAST_ROUNDS: u32 = 64;
const STEPS_PER_PIECE: u32 = 2000;
const STEPS_PER_CANDIDATE: u32 = 6;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Idle,
    /// Weighing this code, and emptying the lane of its cell.
    Prepare(usize),
    /// Filling this lane of the next layer.
    Fill(usize),
    /// So many steps are written.
    Finish(quick::Phase, usize),
    Over,
}

#[derive(Default)]
pub(super) struct Beam {
    phase: Phase,
    is_plain: bool,
    width: usize,
    last_rounds: u32,
    depth: usize,
    /// The length of the trail.
    kept: usize,
    /// The position with the lowest score of this round, and its depth.
    lead: (Node, usize),
    /// Whether it has ever found a shorter solution.
    pub(super) has_won: bool,
}

impl Beam {
    pub(super) const fn is_running(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::Over)
    }

    /// Begins a round in so many `bytes`, if one could improve on a solution of `steps`.
    pub(super) fn begin(&mut self, tables: &SearchTables<'_>, steps: usize, bytes: usize) -> bool {
        let (rules, links) = (&tables.rules, &tables.quick.board.links);
        let suits =
            rules.has_one_blank() && (links.area() > PROVABLE_AREA || rules.has_flag(GRAPH));
        let own = Arena::bytes_for::<Step>(steps) + 2 * links.area() * (links.area() + 1) + 16;
        let widest = Layers::widest(links, steps, bytes.saturating_sub(own));
        let wanted = (GROWTH * self.width).max(FIRST_WIDTH);
        self.last_rounds += u32::from(self.width >= widest);
        let goes_on =
            suits && bytes >= LEAST_MEMORY && widest > 0 && self.last_rounds < LAST_ROUNDS;
        self.phase = match self.phase {
            Phase::Idle if goes_on => Phase::Prepare(0),
            _ => Phase::Over,
        };
        // A round that would be only a little narrower than the widest is not worth its time.
        self.width = if wanted + wanted / 2 > widest { widest } else { wanted };
        (self.is_plain, self.depth, self.kept) = (potential::is_plain(tables), 0, 1);
        self.is_running()
    }

    /// Does one piece of work on `path`, the steps of the `best` solution, and returns a better one.
    pub(super) fn work(
        &mut self,
        tables: &mut SearchTables<'_>,
        path: &mut [Step],
        best: usize,
        mut arena: Arena<'_>,
    ) -> Option<Solution> {
        let phase = core::mem::replace(&mut self.phase, Phase::Over);
        let draft = arena.take::<Step>(best).ok()?;
        let mut potential = Potential::carve(tables, self.is_plain, &mut arena)?;
        let mut layers = Layers::carve(&tables.quick.board.links, self.width, self.depth, arena)?;
        self.phase = match phase {
            Phase::Prepare(code) => self.prepare(tables, &mut potential, &mut layers, code),
            Phase::Fill(lane) => self.fill(tables, &potential, &mut layers, lane, draft),
            Phase::Finish(mut phase, steps) => match tables.quick.work(&mut phase) {
                Progress::Paused => Phase::Finish(phase, steps),
                Progress::Done(Ok(Some(step))) if steps + 1 < best => {
                    Phase::Finish(phase, tables.quick.board.links.extend(draft, steps, step))
                }
                Progress::Done(Ok(None)) if steps < best => {
                    path.copy_from(draft.span(0..steps));
                    (self.phase, self.has_won) = (Phase::Idle, true);
                    return Some(Solution::unproved(steps, steps));
                }
                Progress::Done(_) => Phase::Idle,
            },
            Phase::Idle | Phase::Over => phase,
        };
        None
    }

    fn prepare(
        &mut self,
        tables: &mut SearchTables<'_>,
        potential: &mut Potential<'_>,
        layers: &mut Layers<'_>,
        code: usize,
    ) -> Phase {
        tables.quick.board.spent += 2 * tables.quick.board.links.cost() + self.width as u32;
        if code < tables.start.len() {
            let rng = &mut random::seeded(u64::from(self.last_rounds) << 8 | code as u64);
            let sixteenths = if self.last_rounds == 0 { 16 } else { 14 + random::below(rng, 5) };
            potential.weigh(tables, code as u8, sixteenths as u32);
            layers.clear(code);
            return Phase::Prepare(code + 1);
        }
        let (tiles, home) = (&*tables.start, tables.rules.blank_home());
        let blank = tiles.iter().position(|&code| code == home).unwrap_or_default();
        self.lead = (layers.start(tiles, blank as u8, potential.of(tiles)), 0);
        Phase::Fill(0)
    }

    fn fill(
        &mut self,
        tables: &mut SearchTables<'_>,
        potential: &Potential<'_>,
        layers: &mut Layers<'_>,
        first: usize,
        draft: &mut [Step],
    ) -> Phase {
        let board = &mut tables.quick.board;
        for lane in first..board.links.area() {
            if board.spent > STEPS_PER_PIECE {
                return Phase::Fill(lane);
            }
            let count = layers.gather(&board.links, potential, lane as u8);
            let best = layers.keep(lane as u8, count, &mut self.kept);
            if let Some(node) = best.filter(|node| node.score < self.lead.0.score) {
                self.lead = (node, self.depth + 1);
            }
            board.spent += 2 + STEPS_PER_CANDIDATE * count as u32;
        }
        self.depth += 1;
        let ((node, steps), patience) = (self.lead, 32 + board.links.area() / 2);
        if node.score > 0 && self.depth < steps + patience && self.depth + 1 < draft.len() {
            return Phase::Fill(0);
        }
        let lead = draft.span_mut(0..steps);
        layers.trace(&board.links, node, lead);
        tables.quick.labels.copy_from(tables.labels);
        for &step in &*lead {
            tables.quick.labels.exchange(step.cell, board.links.ahead(step));
        }
        Phase::Finish(quick::Phase::Start, steps)
    }
}
