//! Runs the core's searches. Each starts with a fresh table, so that its result depends only on the
//! position.

use std::ops::RangeInclusive;

use anyhow::{Error, Result};
use gridlet_core::gomoku::{Hint, Level, Move, Settings, Solver, Thinking, Win};
use gridlet_core::random::{self, Rng};
use gridlet_core::{Cell, Effort, Game, Playable};

use super::{POINTS, Position, View};
use crate::work::{DEFAULT_TIME, Stopped, Work};

/// The positions searched when the time has run out, so that no five is overlooked.
const GLANCE: u32 = 500;

/// The search for the computer's move at its full strength.
pub fn reply(view: View<'_>, seed: u32) -> Thinking<Hint, POINTS> {
    Position::replying(view, Effort::Most, seed).expect("gomoku is a game for two")
}

/// The computer's move, which is the best so far if time runs out.
pub fn choose(
    game: &Position,
    level: Level,
    seed: u64,
    excluded: &[Cell],
    work: &Work,
) -> Result<Move> {
    let mut job = reply(game.view(), random::seeded(seed).next_u32());
    job.settings().level = level;
    let bytes = prepare(job.settings(), game.view(), excluded);
    match work.think(game, &mut job, bytes) {
        Err(error) if is_late(&error) => match job.so_far(game.view()) {
            choice if choice.depth > 1 => Ok(choice.next),
            _ => Ok(glance(game, reply(game.view(), 0), excluded, work)?.next),
        },
        found => Ok(found?.next),
    }
}

pub fn hint(game: &Position, excluded: &[Cell], work: &Work) -> Result<Hint> {
    let begin = || Position::hinting(game.view(), Effort::Most);
    let mut job = begin();
    let bytes = prepare(job.settings(), game.view(), excluded);
    match work.think(game, &mut job, bytes) {
        Err(error) if is_late(&error) => glance(game, begin(), excluded, work),
        found => found,
    }
}

/// A forced win that starts on none of `excluded`, if one is proved within `nodes` and the time.
pub fn prove(view: View<'_>, nodes: u32, excluded: &[Cell], work: &Work) -> Result<Option<Win>> {
    let mut job = Thinking::default();
    (job.settings().nodes, job.settings().plies) = (Some(nodes), Settings::ALL_PLIES);
    let bytes = prepare(job.settings(), view, excluded);
    match work.lend(bytes, |arena| work.run(&mut Solver { job, subject: view, arena }))? {
        Err(Stopped::OutOfTime) => Ok(None),
        found => Ok(found??.win),
    }
}

fn glance(
    game: &Position,
    mut job: Thinking<Hint, POINTS>,
    excluded: &[Cell],
    work: &Work,
) -> Result<Hint> {
    job.settings().nodes = Some(GLANCE);
    let bytes = prepare(job.settings(), game.view(), excluded);
    work.another(DEFAULT_TIME).think(game, &mut job, bytes)
}

/// Completes the settings, and returns the memory that they call for.
fn prepare(settings: &mut Settings, view: View<'_>, excluded: &[Cell]) -> RangeInclusive<usize> {
    settings.is_afresh = true;
    settings.exclude(excluded);
    settings.memory(view.size())
}

fn is_late(error: &Error) -> bool {
    error.downcast_ref() == Some(&Stopped::OutOfTime)
}
