//! Runs the core's searches. Each starts with a fresh table, so that its result depends only on the
//! position.

use anyhow::Result;
use gridlet_core::gomoku::{Hint, Level, Settings, Solution, Thinking};
use gridlet_core::random::{self, Rng};
use gridlet_core::{Arena, Bound, Cell, Effort, Playable};

use super::{POINTS, Position, View};
use crate::work::{DEFAULT_TIME, Work};

/// How far a proof may go, in positions.
#[derive(Clone, Copy)]
pub struct Reach {
    pub nodes: u32,
    /// What it may spend on finding a quicker win than its first.
    pub shortening: u32,
}

impl Reach {
    /// For a win, a draw or a loss, until the time is up.
    pub const ANY_VALUE: Self = Self { nodes: u32::MAX, shortening: 2000 };
    /// For the quickest win too.
    pub const QUICKEST: Self = Self { shortening: 2_000_000, ..Self::ANY_VALUE };

    pub const fn within(nodes: u32) -> Self {
        Self { nodes, shortening: nodes / 4 }
    }
}

/// Who is asked for a move.
#[derive(Clone, Copy)]
pub enum Adviser {
    /// With a seed.
    Opponent(Level, u64),
    /// It also gives reasons.
    Hinter,
}

impl Adviser {
    pub fn job(self, view: View<'_>) -> Thinking<Hint, POINTS> {
        let Self::Opponent(level, seed) = self else {
            return Position::hinting(view, Effort::Most);
        };
        let job = Position::replying(view, Effort::Most, random::seeded(seed).next_u32());
        let mut job = job.expect("gomoku is a game for two");
        (job.settings().level, job.settings().has_network) = (level, level == Level::Expert);
        job
    }
}

/// What is proved of the moves that are on none of the `excluded` points.
pub fn solve(view: View<'_>, reach: Reach, excluded: &[Cell], work: &Work) -> Result<Solution> {
    let mut job = Thinking::default();
    let settings = job.settings();
    (settings.nodes, settings.shortening) = (Some(reach.nodes), reach.shortening);
    settings.plies = Settings::ALL_PLIES;
    finish(job, view, excluded, work)
}

/// What `job` finds off the `excluded` points, or the best so far if time runs out.
pub fn finish<T>(
    mut job: Thinking<T, POINTS>,
    view: View<'_>,
    excluded: &[Cell],
    work: &Work,
) -> Result<T> {
    job.settings().is_afresh = true;
    job.settings().exclude(excluded);
    let bytes = job.settings().memory(view.size());
    let run = |arena: Arena<'_>| {
        let mut task = Bound { job, subject: view, arena };
        work.run(&mut task).or_else(|_| {
            task.job.stop();
            work.another(DEFAULT_TIME).run(&mut task)
        })
    };
    Ok(work.lend(bytes, run)???)
}
