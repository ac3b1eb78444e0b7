//! Iterative deepening: the loop around the nodes.

use super::frame::Request;
use super::lines::Lines;
use super::node::Step;
use super::plane::Planes;
use super::position::Snapshot;
use super::score::{DECISIVE, INFINITE, PROVED, Score, WIN};
use super::selectivity::{ASPIRATION, Depth, PLY};
use super::setup::Stage;
use super::workspace::Layout;
use super::{SearchError, Settings, steps};
use crate::gomoku::{Point, View};
use crate::{Arena, Budget, Cell, Progress};

/// With so few empty points, nothing is left out.
const FEW_POINTS: u16 = 12;
/// The positions that are searched however little time there is, so that no five is overlooked.
const GLANCE: u32 = 500;
/// Beyond this score, a window that has failed is opened fully.
const WIDEST: i32 = 1500;
/// The iterations that look for a quicker win, or a longer defence, once the result is known.
const ENCORES: u8 = 3;
/// The threats up to which a hunt deepens one at a time. Then it looks as far as it can.
const STEPWISE: u16 = 50;

/// What a search is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Goal {
    /// A good move.
    #[default]
    Play,
    /// A proved win, by any moves.
    Proof,
    /// A proved win in which every move makes a four (VCF).
    Fours,
    /// A proved win in which every move makes a four or a three (VCT).
    Threats,
}

impl Goal {
    /// Whether one side makes only threats. That needs plain logic.
    pub const fn is_hunt(self) -> bool {
        matches!(self, Self::Fours | Self::Threats)
    }
}

/// What the root prefers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum RootPolicy {
    #[default]
    Best,
    /// It misjudges each move by up to this much.
    Noisy(u16),
    /// The move that leaves the sides most equal.
    Even,
}

impl RootPolicy {
    pub fn rate(self, score: Score, random: u16) -> Score {
        match self {
            Self::Noisy(error) if score.abs() < DECISIVE => {
                score + ((u32::from(random) * u32::from(error)) >> 16) as Score
            }
            Self::Best | Self::Noisy(_) => score,
            Self::Even => -score.abs(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Best {
    pub cell: Cell,
    pub score: Score,
}

/// A search, as it waits between steps. Its tables and its stack are in the arena.
#[derive(Default)]
pub(in crate::gomoku) struct AlphaBeta {
    pub settings: Settings,
    pub(super) layout: Layout,
    pub(super) stage: Stage,
    /// The items of that stage that are done.
    pub(super) items: usize,
    pub(super) snapshot: Snapshot,
    /// Steps take it as an argument, so that a firmware that never hunts links no code for that.
    pub(super) goal: Goal,
    pub(super) policy: RootPolicy,
    /// The moves made, over all goals.
    pub nodes: u32,
    /// The steps that have been charged.
    spent: u32,
    /// The points that might have been forbidden, since the last charge.
    pub(super) suspects: u32,
    /// The number of nodes at which to stop.
    pub(super) node_limit: u32,
    pub(super) depth_limit: u16,
    /// The plies of the iteration in hand.
    pub(super) depth: u16,
    pub(super) best: Option<Best>,
    pub(super) ply: usize,
    /// Whether the board has few empty points.
    is_nearly_full: bool,
    /// Whether unpromising moves may be left out.
    pub(super) is_selective: bool,
    /// Whether the search is taking its moves back, having run out of nodes.
    pub(super) is_stopping: bool,
    /// Whether the root has only one move.
    pub(super) is_forced: bool,
    /// The stones within which a finished iteration has proved every move to lose.
    pub lost_within: Option<u16>,
    /// Whether to search on where the move is forced, to learn what comes of it.
    pub is_curious: bool,
    /// Whether a deeper iteration could see more.
    pub(super) met_horizon: bool,
    /// `None` once the search is over.
    step: Option<Step>,
    root: Request,
    encores: u8,
}

impl AlphaBeta {
    /// Makes sure, before each step, that `view` can be searched in an arena of `bytes`.
    pub fn open<const POINTS: usize>(
        &mut self,
        view: View<'_>,
        bytes: usize,
    ) -> Result<(), SearchError> {
        if self.layout.bytes == 0 {
            let planes = Planes::linked::<POINTS>(view.size());
            self.layout = Layout::of(view, planes, &self.settings, bytes)?;
            self.is_nearly_full = view.count(Point::Empty) <= FEW_POINTS;
        }
        if self.layout.bytes == bytes { Ok(()) } else { Err(SearchError::OutOfWorkspace) }
    }

    /// Starts a search that stops once [`nodes`](Self::nodes) reaches `node_limit`. The one before
    /// it must be over.
    pub(super) fn begin(&mut self, goal: Goal, node_limit: u32) {
        (self.goal, self.node_limit) = (goal, node_limit);
        (self.best, self.depth, self.encores, self.is_stopping) = (None, 0, 0, false);
        self.depth_limit = self.layout.plies;
        self.is_selective = !goal.is_hunt() && !self.is_nearly_full;
        self.step = Some(self.deepen());
    }

    /// Cuts this search, and those to come, down to a glance.
    pub fn stop(&mut self) {
        self.settings.nodes = Some(self.settings.nodes().min(GLANCE));
        self.node_limit = self.node_limit.min(GLANCE);
    }

    /// Whether no search has begun.
    pub(super) const fn is_fresh(&self) -> bool {
        self.depth == 0
    }

    /// Goes on with the search that has begun, if any has.
    pub(super) fn advance<const POINTS: usize>(
        &mut self,
        goal: Goal,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<()> {
        match Planes::linked::<POINTS>(view.size()) {
            Planes::Narrow => self.advance_in::<16>(goal, view, arena, budget),
            Planes::Middle => self.advance_in::<25>(goal, view, arena, budget),
            Planes::Wide => self.advance_in::<64>(goal, view, arena, budget),
        }
    }

    /// Out of line, so that its tables are not on a small stack under the other searches.
    #[inline(never)]
    fn advance_in<const BLOCKS: usize>(
        &mut self,
        goal: Goal,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<()> {
        let Ok(parts) = &mut self.carve::<BLOCKS>(view.rules, arena) else {
            return Progress::Done(());
        };
        self.prepare(parts, view, budget);
        let (has_captures, charges) = (view.rules.has_captures(), parts.position.charges());
        while let Some(step) = self.step.filter(|_| !budget.is_spent()) {
            if has_captures && let Some(cost) = parts.position.catch_up(step, charges) {
                self.charge(cost, &mut parts.position.lines, budget);
                continue;
            }
            // Unless it is out of steps, one move is searched to its end, so that there is one to give.
            self.is_stopping |=
                self.nodes >= self.node_limit && (self.depth > 1 || self.best.is_some());
            self.is_stopping |= self.nodes > 0 && self.settings.is_exhausted(self.spent);
            self.step = match step {
                Step::Leave(score) if self.ply == 0 => self.conclude(goal, score, has_captures),
                Step::Enter(_) | Step::Choose if self.is_stopping => Some(Step::Leave(0)),
                step => parts.take(self, goal, step),
            };
            let cost = match (step, self.step) {
                (_, None) => steps::ENDING,
                (Step::Enter(_), _) => charges.entering,
                (Step::Choose, Some(Step::Leave(_))) => charges.picking,
                (Step::Choose, _) => charges.picking + charges.playing,
                (Step::Weigh(_), Some(Step::Enter(_))) | (Step::Leave(_), _) => 1,
                (Step::Weigh(_), _) => charges.renewing,
            };
            let fouls = core::mem::take(&mut self.suspects);
            self.charge(cost + steps::FOUL * fouls, &mut parts.position.lines, budget);
        }
        self.snapshot = parts.position.snapshot();
        let is_over = self.step.is_none() && self.stage == Stage::Ready && !budget.is_spent();
        if is_over { Progress::Done(()) } else { Progress::Paused }
    }

    /// Pays for a piece of work, and for the revisions that it has made.
    #[inline]
    pub(super) fn charge<const BLOCKS: usize>(
        &mut self,
        cost: u32,
        lines: &mut Lines<'_, BLOCKS>,
        budget: &mut Budget,
    ) {
        let cost = cost + steps::REVISION * core::mem::take(&mut lines.revisions);
        self.spent = self.spent.saturating_add(cost);
        budget.charge(cost);
    }

    /// Notes a new best move at the root.
    pub(super) fn found(&mut self, cell: Cell, score: Score) {
        // A later iteration that sees less than a proof has only pruned more.
        if score >= PROVED || self.best.is_none_or(|best| best.score < PROVED) {
            self.best = Some(Best { cell, score });
        }
    }

    /// What follows an iteration that gave `score`.
    fn conclude(&mut self, goal: Goal, score: Score, has_captures: bool) -> Option<Step> {
        if self.is_stopping {
            return None;
        }
        if goal.is_hunt() {
            if self.best.is_some_and(|best| best.score >= PROVED) {
                return (score >= self.root.beta).then(|| self.hurry(score));
            }
            let goes_on = self.met_horizon && self.depth < self.depth_limit / 2;
            return goes_on
                .then(|| if self.depth < STEPWISE { self.deepen() } else { self.dive() });
        }
        let Request { alpha, beta, .. } = self.root;
        if score <= alpha || score >= beta {
            let wider = |bound: Score, sign: i32| {
                let moved = i32::from(score) + sign * (i32::from(beta) - i32::from(alpha));
                let is_near = moved.abs() <= WIDEST && i32::from(bound).abs() <= WIDEST;
                if is_near { moved as Score } else { INFINITE * sign as Score }
            };
            match score <= alpha {
                true => self.root.alpha = wider(alpha, -1),
                false => self.root.beta = wider(beta, 1),
            }
            return Some(Step::Enter(self.root));
        }
        if score <= -PROVED && self.policy != RootPolicy::Even {
            self.lost_within = Some(WIN.abs_diff(-score));
        }
        let is_settled = score.abs() >= PROVED;
        self.encores += u8::from(is_settled);
        let is_solved = !self.is_selective && self.depth > FEW_POINTS;
        let is_over = (self.is_forced && goal == Goal::Play && !self.is_curious)
            || self.encores > ENCORES
            || (is_settled && goal == Goal::Proof)
            || (is_solved && !has_captures)
            || self.depth >= self.depth_limit;
        (!is_over).then(|| self.deepen())
    }

    /// Asks for a quicker win than `score`, for about as long again as the hunt has taken.
    fn hurry(&mut self, score: Score) -> Step {
        if self.encores == 0 {
            self.node_limit = self.node_limit.min(self.nodes.saturating_mul(2).max(1000));
        }
        self.encores = 1;
        self.root =
            Request { alpha: score, beta: score + 1, depth: (self.depth + 2) as Depth * PLY };
        Step::Enter(self.root)
    }

    /// Whether a hunt ran out of nodes while deepening, with the plies for long wins.
    pub(super) const fn is_cut_short(&self) -> bool {
        self.is_stopping && self.depth <= STEPWISE && self.depth_limit / 2 > STEPWISE
    }

    /// Takes up a hunt that was cut short, at its full depth.
    pub(super) fn resume(&mut self, node_limit: u32) {
        (self.node_limit, self.is_stopping) = (node_limit, false);
        self.step = Some(self.dive());
    }

    fn dive(&mut self) -> Step {
        self.depth = self.depth_limit / 2 - 1;
        self.deepen()
    }

    fn deepen(&mut self) -> Step {
        self.depth += 1;
        self.met_horizon = false;
        let depth = self.depth as Depth * PLY;
        let is_steady = |best: &Best| self.depth > 3 && best.score.abs() < DECISIVE;
        self.root = match self.best.filter(is_steady) {
            _ if self.goal.is_hunt() => Request::proof(depth),
            Some(Best { score, .. }) if self.policy == RootPolicy::Best => Request {
                alpha: score - ASPIRATION as Score,
                beta: score + ASPIRATION as Score,
                depth,
            },
            _ => Request { alpha: -INFINITE, beta: INFINITE, depth },
        };
        Step::Enter(self.root)
    }
}
