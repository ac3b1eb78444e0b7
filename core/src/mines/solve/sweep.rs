//! The passes of a count, in pieces small enough to pause between.

use super::diagram::{Diagram, Layer};
use super::frontier::{self, Frontier, Group};
use super::pool::{Pool, Table};
use super::profile::{self, Profile};
use super::totals::{Component, FreeCells, Series};
use super::{SolveError, Wide};
use crate::mines::deduce::Knowledge;
use crate::task::done;
use crate::{Budget, Progress};

/// What a count is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::mines) enum Goal {
    /// The number of layouts alone.
    Layouts,
    /// Each cell's risk.
    #[default]
    Risks,
    /// Which cells are certain even without the number of mines.
    LocalCertainty,
}

/// The next piece of work. A number is the parent node or the row to go on with.
#[derive(Clone, Copy, Default)]
pub(super) enum Phase {
    #[default]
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

type Next = Result<Phase, SolveError>;

/// How far the passes over the diagrams, forward and then back, have come.
#[derive(Default)]
pub(super) struct Sweep {
    pub goal: Goal,
    pub phase: Phase,
    /// The most mines that the unknown cells hold.
    pub most: u16,
    pub frontier: Frontier,
    group: Group,
    /// Takes the frontier's place under limits, and under clues that are no sums.
    profile: Option<Profile>,
    pub diagram: Diagram,
    pub component: Component,
    /// The counts, and later the weights, of the components up to and with the present one.
    pub series: Series,
    pub free: FreeCells,
    weights: Table<Wide>,
    /// On the way back: the layer in hand, the groups not yet done, and its tally.
    layer: Layer,
    groups_left: u32,
    tally: [f64; 2],
    pub risks: Table<f64>,
    pub free_risk: f64,
}

impl Sweep {
    /// Does one piece of work. The charges are for floats without an FPU.
    #[inline]
    pub fn work(
        &mut self,
        known: &mut Knowledge<'_>,
        pool: &mut Pool<'_>,
        budget: &mut Budget,
    ) -> Next {
        let parents = self.diagram.layer.parent_count as usize;
        let (steps, next) = match self.phase {
            Phase::Propagate => (known.marks.len() / 8, self.start(known, pool)?),
            Phase::NextGroup => match self.next_group(known, pool, budget) {
                Progress::Done(next) => (20 + self.diagram.layer.parent_count as usize, next?),
                Progress::Paused => (0, Phase::NextGroup),
            },
            Phase::Branch(parent) if parent == parents => {
                match self.profile {
                    Some(_) => self.diagram.close_layer::<{ profile::WORDS }>(pool)?,
                    None => self.diagram.close_layer::<{ frontier::WORDS }>(pool)?,
                }
                (2 + 8 * self.diagram.node_count, Phase::PushCounts(0))
            }
            Phase::Branch(parent) => {
                let Self { diagram, profile, group, most, .. } = self;
                match profile {
                    Some(profile) => profile.branch(diagram, pool, parent, *most)?,
                    None => diagram.branch(pool, parent, *most, |pool, key, mines| {
                        group.apply(pool, key, mines)
                    })?,
                }
                let steps =
                    profile.as_ref().map_or(group.steps_per_branch(), Profile::steps_per_branch);
                (steps, Phase::Branch(parent + 1))
            }
            Phase::PushCounts(parent) if parent == parents => (4, self.end_layer(pool)?),
            Phase::PushCounts(parent) => {
                let work = self.diagram.layer.push_counts(pool, parent);
                (2 + 4 * work, Phase::PushCounts(parent + 1))
            }
            Phase::Join(row) if row == self.component.before.len as usize => {
                (4, self.start_component(pool)?)
            }
            Phase::Join(row) => {
                self.component.push_counts(pool, self.series, row);
                (6 * self.component.end.len(), Phase::Join(row + 1))
            }
            Phase::FreeCells => (20, self.place_free_mines(pool)?),
            Phase::NextComponentBack => (4, self.next_component_back(pool)?),
            Phase::Split(row) if row == self.component.before.len as usize => {
                self.component.set_weights(pool, self.weights, self.free.layouts);
                self.series = self.component.before;
                (10 * self.component.end.len(), Phase::PullWeights(0))
            }
            Phase::Split(row) => {
                self.component.pull_weights(pool, self.series, row, self.weights);
                (12 * self.component.end.len(), Phase::Split(row + 1))
            }
            Phase::PullWeights(parent) if parent == self.layer.parent_count as usize => {
                (12, self.end_layer_back(pool))
            }
            Phase::PullWeights(parent) => {
                let work = self.layer.pull_weights(pool, parent, &mut self.tally)?;
                (2 + 4 * work, Phase::PullWeights(parent + 1))
            }
            done @ Phase::Done(_) => (0, done),
        };
        budget.charge(steps as u32);
        Ok(next)
    }

    fn start(&mut self, known: &mut Knowledge<'_>, pool: &mut Pool<'_>) -> Next {
        let most = match self.goal {
            Goal::LocalCertainty => known.state.unknown.into(),
            Goal::Layouts | Goal::Risks => known.state.mines_left,
        };
        if known.state.contradictory || !(0..=known.state.unknown.into()).contains(&most) {
            return Err(SolveError::NoSolution);
        }
        self.most = most as u16;
        pool.free.start = 0;
        pool.clear_top();
        self.frontier = Frontier::new(known, pool)?;
        let is_general = known.board.rules.has_limits() || !known.board.rules.has_sums();
        self.profile = if is_general { Some(Profile::new(known, pool)?) } else { None };
        // No cells have one layout, without mines.
        self.series = Series { fewest: 0, len: 1, numbers: pool.push(Wide::ONE)? };
        self.start_component(pool)
    }

    fn start_component(&mut self, pool: &mut Pool<'_>) -> Next {
        self.component.first_group = self.frontier.groups.into();
        match self.profile {
            Some(_) => self.diagram.start::<{ profile::WORDS }>(pool)?,
            None => self.diagram.start::<{ frontier::WORDS }>(pool)?,
        }
        Ok(Phase::NextGroup)
    }

    fn next_group(
        &mut self,
        known: &mut Knowledge<'_>,
        pool: &mut Pool<'_>,
        budget: &mut Budget,
    ) -> Progress<Next> {
        let Self { frontier, diagram, .. } = self;
        if let Some(profile) = &mut self.profile {
            if let Some(cells) =
                or_fail!(done!(profile.next_cell(known, pool, frontier.groups + 1, budget)))
            {
                (frontier.groups, frontier.counted) =
                    (frontier.groups + 1, frontier.counted + cells);
                or_fail!(diagram.open_layer::<{ profile::WORDS }>(pool, cells.into()));
                return Progress::Done(Ok(Phase::Branch(0)));
            }
        } else if let Some(group) = or_fail!(done!(frontier.next_group(known, pool, budget))) {
            self.group = group;
            or_fail!(diagram.open_layer::<{ frontier::WORDS }>(pool, group.cells));
            return Progress::Done(Ok(Phase::Branch(0)));
        }
        self.free = FreeCells::new(known.state.unknown.saturating_sub(frontier.counted));
        Progress::Done(Ok(Phase::FreeCells))
    }

    fn end_layer(&mut self, pool: &mut Pool<'_>) -> Next {
        let is_closed = self.profile.as_ref().map_or(self.frontier.is_closed(), Profile::is_closed);
        if self.diagram.node_count > 0 && !is_closed {
            return Ok(Phase::NextGroup);
        }
        self.component.end = self.diagram.end(pool).ok_or(SolveError::NoSolution)?;
        self.component.before = self.series;
        self.series = self.component.allocate_after(pool, self.most)?;
        self.component.previous = pool.push(self.component)?;
        Ok(Phase::Join(0))
    }

    #[inline]
    fn place_free_mines(&mut self, pool: &mut Pool<'_>) -> Next {
        let finished = match self.goal {
            Goal::LocalCertainty => self.free.step_without_total(pool, self.series),
            goal => self.free.step(pool, self.series, self.most, goal),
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
        pool.clear_top();
        self.risks = pool.allocate(self.frontier.groups.into())?;
        self.groups_left = self.frontier.groups.into();
        if self.groups_left > 0 {
            self.layer = pool.get(self.diagram.layer.previous, 0);
        }
        Ok(Phase::NextComponentBack)
    }

    fn next_component_back(&mut self, pool: &mut Pool<'_>) -> Next {
        if self.groups_left == 0 {
            pool.clear_top();
            return Ok(Phase::Done(Ok(())));
        }
        self.component = pool.get(self.component.previous, 0);
        self.weights = pool.borrow(self.component.end.len())?;
        pool.zero(self.weights, self.component.end.len());
        self.tally = [0.0; 2];
        Ok(Phase::Split(0))
    }

    fn end_layer_back(&mut self, pool: &mut Pool<'_>) -> Phase {
        self.groups_left = self.groups_left.saturating_sub(1);
        pool.set(self.risks, self.groups_left as usize, risk(self.tally));
        self.tally = [0.0; 2];
        if self.groups_left > 0 {
            self.layer = pool.get(self.layer.previous, 0);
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
