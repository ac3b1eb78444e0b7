//! Runs the core's searches. Each starts with a fresh table, so that its result depends only on the
//! position.

use std::cell::RefCell;

use anyhow::Result;
use gridlet_core::gomoku::{Engine, Hint, Hinter, Level, Move, Solver, View, Win, Workspace};
use gridlet_core::random::{self, Rng};
use gridlet_core::{Cell, Game, Size, Task};

use super::{POINTS, Position};
use crate::memory::try_table;
use crate::work::{Stopped, Work};

/// How far ahead the opponent looks.
pub const PLIES: usize = 100;
/// Enough for a win that fills any board.
const ALL_PLIES: usize = POINTS + 4;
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

/// Memory of `wanted` words, or as near to that as can be had, but of at least `least`.
pub fn memory(wanted: usize, least: usize) -> Vec<u32> {
    let lengths = std::iter::successors(Some(wanted), |length| Some(length / 2));
    let table = lengths.take_while(|&length| length > least).find_map(try_table);
    table.unwrap_or_else(|| vec![0; least])
}

/// Runs `$search` with the smallest workspace that holds `$view`, and memory for `$nodes`.
macro_rules! with_room {
    ($view:expr, $nodes:expr, $plies:ident, |$workspace:ident| $search:expr) => {
        MEMORY.with_borrow_mut(|kept| {
            let wanted = ($nodes as usize).saturating_mul(12).clamp(WORDS.0, WORDS.1);
            if kept.len() < wanted {
                drop(std::mem::take(kept));
                *kept = memory(wanted, WORDS.0);
            }
            let length = wanted.min(kept.len());
            let words = &mut kept[..length];
            if is_small($view.size()) {
                let $workspace = &mut Workspace::<_, 16, $plies>::with_memory(words);
                $workspace.forget();
                $search
            } else {
                let $workspace = &mut Workspace::<_, 64, $plies>::with_memory(words);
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
    with_room!(view, level.nodes(), PLIES, |workspace| {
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
    with_room!(view, HINT_NODES, ALL_PLIES, |workspace| {
        match work.run(&mut Hinter::new(view, workspace).with_nodes(HINT_NODES).without(excluded)) {
            Ok(hint) => Ok(hint?),
            Err(Stopped::OutOfTime) => {
                Ok(Hinter::new(view, workspace).with_nodes(GLANCE).without(excluded).finish()?)
            }
            Err(stopped) => Err(stopped.into()),
        }
    })
}

/// A forced win that starts on none of `excluded`, if one is proved within `nodes` and the time.
pub fn prove(view: View<'_>, nodes: u32, excluded: &[Cell], work: &Work) -> Result<Option<Win>> {
    prove_within::<ALL_PLIES>(view, nodes, excluded, work)
}

/// As [`prove`], for a win of fewer than `STONES` stones.
pub fn prove_within<const STONES: usize>(
    view: View<'_>,
    nodes: u32,
    excluded: &[Cell],
    work: &Work,
) -> Result<Option<Win>> {
    with_room!(view, nodes, STONES, |workspace| {
        match work.run(&mut Solver::new(view, workspace).with_nodes(nodes).without(excluded)) {
            Ok(solution) => Ok(solution?.win),
            Err(Stopped::OutOfTime) => Ok(None),
            Err(stopped) => Err(stopped.into()),
        }
    })
}

/// The points that the rules allow for the next stone.
pub fn open_points(game: &Position) -> impl Iterator<Item = Cell> {
    let view = game.view();
    view.size().cells().filter(move |&cell| view.check(cell).is_ok())
}

/// The points where the next stone wins by the rules.
pub fn winning_points(game: &Position) -> impl Iterator<Item = Cell> {
    open_points(game).filter(|&cell| {
        let mut next = game.clone();
        next.play(Move::Place(cell)).is_ok() && next.winner() == Some(game.view().to_move())
    })
}
