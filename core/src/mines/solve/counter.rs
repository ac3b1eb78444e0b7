//! Counts the layouts that fit what is known, in pieces small enough to pause between.

use super::SolveError;
use super::diagram::{Diagram, Layer};
use super::frontier::Frontier;
use super::totals::{Component, FreeCells, Series};
use super::wide::Wide;
use crate::mines::arena::{Arena, Full, Table};
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{MINE, SAFE};
use crate::task::done;
use crate::{Budget, Progress};

/// What a count is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::mines) enum Goal {
    /// The number of layouts alone.
    Layouts,
    /// Each cell's risk.
    Risks,
    /// Which cells are certain even without the number of mines.
    LocalCertainty,
}

/// The next piece of work. A number is the parent node or the row to go on with.
#[derive(Clone, Copy)]
enum Phase {
    Propagate,
    NextGroup,
    Branch(usize),
    PushCounts(usize),
    Join(usize),
    FreeCells,
    NextComponentBack,
    Split(usize),
    PullWeights(usize),
    Done(Result<(), SolveError>),
}

pub(in crate::mines) struct Counter<'w> {
    pub arena: Arena<'w>,
    goal: Goal,
    phase: Phase,
    /// The most mines that the unknown cells hold.
    pub(super) most: u16,
    pub(super) frontier: Frontier,
    pub(super) diagram: Diagram,
    pub(super) component: Component,
    /// The counts, and later the weights, of the components up to and with the present one.
    pub(super) series: Series,
    free: FreeCells,
    weights: Table<Wide>,
    /// On the way back: the layer in hand, the groups not yet done, and its tally.
    layer: Layer,
    groups_left: u32,
    tally: [f64; 2],
    risks: Table<f64>,
    free_risk: f64,
}

impl From<Full> for SolveError {
    fn from(_: Full) -> Self {
        Self::OutOfWorkspace
    }
}

impl<'w> Counter<'w> {
    pub fn new(workspace: &'w mut [u32], goal: Goal) -> Self {
        Self {
            arena: Arena::new(workspace),
            goal,
            phase: Phase::Propagate,
            most: 0,
            frontier: Frontier::default(),
            diagram: Diagram::default(),
            component: Component::default(),
            series: Series::default(),
            free: FreeCells::default(),
            weights: Table::default(),
            layer: Layer::default(),
            groups_left: 0,
            tally: [0.0; 2],
            risks: Table::default(),
            free_risk: 0.0,
        }
    }

    /// Begins another count.
    pub fn restart(&mut self, goal: Goal) {
        (self.goal, self.phase) = (goal, Phase::Propagate);
    }

    pub fn advance(
        &mut self,
        known: &mut Knowledge<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), SolveError>> {
        loop {
            match self.phase {
                Phase::Done(result) => return Progress::Done(result),
                Phase::Propagate => done!(known.propagate(budget)),
                _ if budget.is_spent() => return Progress::Paused,
                _ => {}
            }
            self.phase = self.work(known, budget).unwrap_or_else(|error| Phase::Done(Err(error)));
        }
    }

    pub fn has_risks(&self) -> bool {
        matches!(self.phase, Phase::Done(Ok(())))
    }

    /// The number of layouts, after a count.
    pub fn layouts(&self) -> Wide {
        self.free.layouts
    }

    /// The chance of a mine in `cell`, after a count. It is 0 or 1 only when that is certain.
    #[inline]
    pub fn risk(&self, known: &Knowledge<'_>, cell: u16) -> f64 {
        match known.link(cell).checked_sub(1) {
            _ if known.has(cell, SAFE) => 0.0,
            _ if known.has(cell, MINE) => 1.0,
            Some(group) => self.arena.get(self.risks, group.into()),
            None => self.free_risk,
        }
    }

    /// Records the cells that a count has proved, and tells whether any is safe.
    pub fn conclude(&self, known: &mut Knowledge<'_>) -> bool {
        for cell in 0..known.board.area() {
            let risk = self.risk(known, cell);
            if !known.has(cell, MINE | SAFE) && (risk == 0.0 || risk == 1.0) {
                known.decide(cell, risk == 1.0);
            }
        }
        known.first_safe.is_some()
    }

    /// Does one piece of work. The charges are for floats without an FPU.
    #[inline]
    fn work(
        &mut self,
        known: &mut Knowledge<'_>,
        budget: &mut Budget,
    ) -> Result<Phase, SolveError> {
        let arena = &mut self.arena;
        let parents = self.diagram.layer.parent_count as usize;
        let (steps, next) = match self.phase {
            Phase::Propagate => (known.marks.len() / 8, self.start(known)?),
            Phase::NextGroup => (60 + self.diagram.node_count, self.next_group(known)?),
            Phase::Branch(parent) if parent == parents => {
                self.diagram.close_layer(arena)?;
                (2 + 2 * self.diagram.node_count, Phase::PushCounts(0))
            }
            Phase::Branch(parent) => {
                self.diagram.branch(arena, parent, self.most)?;
                (12, Phase::Branch(parent + 1))
            }
            Phase::PushCounts(parent) if parent == parents => (4, self.end_layer()?),
            Phase::PushCounts(parent) => (
                2 + 4 * self.diagram.layer.push_counts(arena, parent),
                Phase::PushCounts(parent + 1),
            ),
            Phase::Join(row) if row == self.component.before.len as usize => {
                (4, self.start_component()?)
            }
            Phase::Join(row) => {
                self.component.push_counts(arena, self.series, row);
                (6 * self.component.end.len(), Phase::Join(row + 1))
            }
            Phase::FreeCells => (20, self.place_free_mines()?),
            Phase::NextComponentBack => (4, self.next_component_back()?),
            Phase::Split(row) if row == self.component.before.len as usize => {
                self.component.set_weights(arena, self.weights, self.free.layouts);
                self.series = self.component.before;
                (10 * self.component.end.len(), Phase::PullWeights(0))
            }
            Phase::Split(row) => {
                self.component.pull_weights(arena, self.series, row, self.weights);
                (12 * self.component.end.len(), Phase::Split(row + 1))
            }
            Phase::PullWeights(parent) if parent == self.layer.parent_count as usize => {
                (12, self.end_layer_back())
            }
            Phase::PullWeights(parent) => {
                let work = self.layer.pull_weights(arena, parent, &mut self.tally)?;
                (2 + 4 * work, Phase::PullWeights(parent + 1))
            }
            done @ Phase::Done(_) => (0, done),
        };
        budget.charge(steps as u32);
        Ok(next)
    }

    fn start(&mut self, known: &mut Knowledge<'_>) -> Result<Phase, SolveError> {
        let most = match self.goal {
            Goal::LocalCertainty => known.unknown.into(),
            Goal::Layouts | Goal::Risks => known.mines_left,
        };
        if known.contradictory || !(0..=known.unknown.into()).contains(&most) {
            return Err(SolveError::NoSolution);
        }
        self.most = most as u16;
        self.arena.clear();
        self.frontier = Frontier::new(known, &mut self.arena)?;
        self.series = Series::unit(&mut self.arena)?;
        self.start_component()
    }

    fn start_component(&mut self) -> Result<Phase, SolveError> {
        self.component.first_group = self.frontier.groups.into();
        self.diagram.start(&mut self.arena)?;
        Ok(Phase::NextGroup)
    }

    fn next_group(&mut self, known: &mut Knowledge<'_>) -> Result<Phase, SolveError> {
        let Some(group) = self.frontier.next_group(known, &mut self.arena)? else {
            self.free = FreeCells::new(known.unknown.saturating_sub(self.frontier.counted));
            return Ok(Phase::FreeCells);
        };
        self.diagram.open_layer(&mut self.arena, group)?;
        Ok(Phase::Branch(0))
    }

    fn end_layer(&mut self) -> Result<Phase, SolveError> {
        if self.diagram.node_count > 0 && !self.frontier.is_closed() {
            return Ok(Phase::NextGroup);
        }
        self.component.end = self.diagram.end(&self.arena).ok_or(SolveError::NoSolution)?;
        self.component.before = self.series;
        self.series = self.component.allocate_after(&mut self.arena, self.most)?;
        self.component.previous = self.arena.push(self.component)?;
        Ok(Phase::Join(0))
    }

    #[inline]
    fn place_free_mines(&mut self) -> Result<Phase, SolveError> {
        let finished = match self.goal {
            Goal::LocalCertainty => self.free.step_without_total(&mut self.arena, self.series),
            goal => self.free.step(&mut self.arena, self.series, self.most, goal),
        };
        if !finished {
            return Ok(Phase::FreeCells);
        }
        if self.free.layouts.is_zero() {
            return Err(SolveError::NoSolution);
        }
        if self.goal == Goal::Layouts {
            return Ok(Phase::Done(Ok(())));
        }
        self.free_risk = risk(self.free.tally.map(|tally| tally.share_of(self.free.layouts)));
        self.arena.clear_top();
        self.risks = self.arena.allocate(self.frontier.groups.into())?;
        self.groups_left = self.frontier.groups.into();
        if self.groups_left > 0 {
            self.layer = self.arena.get(self.diagram.layer.previous, 0);
        }
        Ok(Phase::NextComponentBack)
    }

    fn next_component_back(&mut self) -> Result<Phase, SolveError> {
        if self.groups_left == 0 {
            self.arena.clear_top();
            return Ok(Phase::Done(Ok(())));
        }
        self.component = self.arena.get(self.component.previous, 0);
        self.weights = self.arena.borrow(self.component.end.len())?;
        self.arena.zero(self.weights, self.component.end.len());
        self.tally = [0.0; 2];
        Ok(Phase::Split(0))
    }

    fn end_layer_back(&mut self) -> Phase {
        self.groups_left = self.groups_left.saturating_sub(1);
        self.arena.set(self.risks, self.groups_left as usize, risk(self.tally));
        self.tally = [0.0; 2];
        if self.groups_left > 0 {
            self.layer = self.arena.get(self.layer.previous, 0);
        }
        if self.groups_left == self.component.first_group {
            Phase::NextComponentBack
        } else {
            Phase::PullWeights(0)
        }
    }
}

/// The share of the first tally in both. Rounding never makes a doubt look like a certainty.
fn risk([mined, safe]: [f64; 2]) -> f64 {
    match (mined.to_bits(), safe.to_bits()) {
        (0, _) => 0.0,
        (_, 0) => 1.0,
        _ => f64::from_bits((mined / (mined + safe)).to_bits().clamp(1, 1f64.to_bits() - 1)),
    }
}
