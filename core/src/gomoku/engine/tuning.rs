//! What the weight tuner in this repository reads. It is no part of the public interface, and may
//! change in any release.

pub use super::network::{LANES, PATCH, POOLING, UNITS, WEIGHTS, Weights};
use super::ordering::bearing;
use super::plane::{cell, spot};
pub use super::score::ODDS;
pub use super::weights::{NEARNESS, PAIRS, TEMPO};
pub use super::worth::IDLE_PAIRS;
use super::worth::{features, threat};
use super::{AlphaBeta, SearchError};
use crate::Progress::Paused;
use crate::gomoku::View;
use crate::slices::Slice;
use crate::{Arena, Budget, Cell};

/// How much finer values are than scores.
pub const VALUE_SCALE: i32 = 1 << super::threats::VALUE_SHIFT;

/// The weights that apply to an empty point.
pub struct Features {
    /// Which point it is.
    pub cell: Cell,
    /// The pairs of shapes of the side to move, then of the other side.
    pub pairs: [[usize; 3]; 2],
    /// How it lies to the last stone, and to the one before.
    pub bearings: [usize; 2],
    /// Whether a search would consider it.
    pub is_candidate: bool,
}

/// A position that a search would estimate.
pub struct Description<'a> {
    /// How many of the moves have been made.
    pub made: usize,
    /// The ranks of both sides' threats.
    pub ranks: [usize; 2],
    /// The plain estimate.
    pub estimate: i16,
    /// Its empty points.
    pub points: &'a mut dyn Iterator<Item = Features>,
}

/// Plays `moves` from `view`, and hands `visit` the positions before them that a search would estimate.
///
/// # Errors
///
/// If the workspace is too small.
pub fn describe(
    view: View<'_>,
    moves: &[Cell],
    mut arena: Arena<'_>,
    mut visit: impl FnMut(Description<'_>),
) -> Result<(), SearchError> {
    let mut search = AlphaBeta::default();
    search.open::<0>(view, arena.left())?;
    while search.advance::<0>(search.goal, view, arena.lend(), &mut Budget::slice()) == Paused {}
    let mut parts = search.carve::<16>(view.rules, arena).or(Err(SearchError::OutOfWorkspace))?;
    for (made, &next) in moves.iter().enumerate() {
        let (position, me) = (&parts.position, parts.position.turn.player);
        let outlook = position.outlook();
        if position.sure_win(outlook).is_none() && position.blocks(outlook).is_none() {
            let candidates = position.defences(outlook).map_or(*position.empty, |(moves, _)| moves);
            let points = &mut position.empty.iter().map(|at| Features {
                cell: cell::<16>(at),
                pairs: [me, me.opponent()].map(|it| {
                    features(position.lines.shapes(at, it), position.lookup.scales.at(it as usize))
                        .0
                }),
                bearings: position.recent.map(|stone| bearing::<16>(at.wrapping_sub(stone.into()))),
                is_candidate: candidates.contains(at),
            });
            let ranks = [outlook.mine, outlook.theirs].map(threat::rank);
            visit(Description { made, ranks, estimate: position.estimate(outlook, 0), points });
        }
        parts.position.play(spot::<16>(next));
    }
    Ok(())
}
