//! Runs the core's searches. Each starts with a fresh table, so that its result depends only on the
//! position.

use std::cell::RefCell;

use anyhow::Result;
use gridlet_core::gomoku::{Engine, Hint, Hinter, Level, Move, Solver, View, Win, Workspace};
use gridlet_core::random::{self, Rng};
use gridlet_core::{Cell, Size, Task};

use crate::work::{Stopped, Work};

pub const PLIES: usize = 100;
const HINT_NODES: u32 = 60_000;
/// The positions searched when the time has run out, so that no five is overlooked.
const GLANCE: u32 = 500;
/// The words of memory: enough for the shapes of any rules, and the most that a search gets.
const WORDS: (usize, usize) = (280_000, 1 << 22);

thread_local! {
    static MEMORY: RefCell<Vec<u32>> = RefCell::default();
}

/// Whether a board fits the workspace of 16 blocks, which is the quicker one.
pub fn is_small(size: Size) -> bool {
    size.width().max(size.height()) <= 15
}

/// Runs `$search` with the smallest workspace that holds `$view`, and memory for `$nodes`.
macro_rules! with_room {
    ($view:expr, $nodes:expr, |$workspace:ident| $search:expr) => {
        MEMORY.with_borrow_mut(|memory| {
            memory.resize(($nodes as usize).saturating_mul(12).clamp(WORDS.0, WORDS.1), 0);
            if is_small($view.size()) {
                let $workspace = &mut Workspace::<_, 16, PLIES>::with_memory(memory);
                $workspace.forget();
                $search
            } else {
                let $workspace = &mut Workspace::<_, 64, PLIES>::with_memory(memory);
                $workspace.forget();
                $search
            }
        })
    };
}

/// The computer's move, which is the best so far if time runs out.
pub fn choose(
    view: View<'_>,
    level: Level,
    seed: u64,
    excluded: &[Cell],
    work: &Work,
) -> Result<Move> {
    with_room!(view, level.nodes(), |workspace| {
        let seed = random::seeded(seed).next_u32();
        let engine = Engine::new(view, workspace).with_level(level).without(excluded);
        let mut engine = engine.with_seed(seed);
        match work.run(&mut engine) {
            Ok(choice) => Ok(choice?.next),
            Err(Stopped::OutOfTime) if engine.so_far()?.depth > 1 => Ok(engine.so_far()?.next),
            Err(Stopped::OutOfTime) => {
                Ok(Engine::new(view, workspace).with_nodes(GLANCE).without(excluded).finish()?.next)
            }
            Err(stopped) => Err(stopped.into()),
        }
    })
}

pub fn hint(view: View<'_>, excluded: &[Cell], work: &Work) -> Result<Hint> {
    with_room!(view, HINT_NODES, |workspace| {
        match work.run(&mut Hinter::new(view, workspace).with_nodes(HINT_NODES).without(excluded)) {
            Ok(hint) => Ok(hint?),
            Err(Stopped::OutOfTime) => {
                Ok(Hinter::new(view, workspace).with_nodes(GLANCE).without(excluded).finish()?)
            }
            Err(stopped) => Err(stopped.into()),
        }
    })
}

/// A forced win, if one is proved within `nodes` and the time.
pub fn prove(view: View<'_>, nodes: u32, work: &Work) -> Result<Option<Win>> {
    with_room!(view, nodes, |workspace| {
        match work.run(&mut Solver::new(view, workspace).with_nodes(nodes)) {
            Ok(solution) => Ok(solution?.win),
            Err(Stopped::OutOfTime) => Ok(None),
            Err(stopped) => Err(stopped.into()),
        }
    })
}
