//! Runs the core's searches. Each starts with a fresh table, so that its result depends only on the
//! position.

use anyhow::Result;
use gridlet_core::gomoku::{Hint, Level, Settings, Solution, Thinking, Win};
use gridlet_core::random::{self, Rng};
use gridlet_core::{Arena, Bound, Cell, Effort, Playable};

use super::{POINTS, Position, View};
use crate::work::{DEFAULT_TIME, Work};

/// The search for the computer's move.
pub fn reply(view: View<'_>, level: Level, seed: u64) -> Thinking<Hint, POINTS> {
    let job = Position::replying(view, Effort::Most, random::seeded(seed).next_u32());
    let mut job = job.expect("gomoku is a game for two");
    job.settings().level = level;
    job
}

/// A forced win that starts on none of `excluded`, if one is proved within `nodes` and the time.
pub fn prove(view: View<'_>, nodes: u32, excluded: &[Cell], work: &Work) -> Result<Option<Win>> {
    let mut job = Thinking::<Solution, POINTS>::default();
    (job.settings().nodes, job.settings().plies) = (Some(nodes), Settings::ALL_PLIES);
    Ok(finish(job, view, excluded, work)?.win)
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
