//! What the weight tuner in this repository reads. It is no part of the public interface, and may
//! change in any release.

use super::ordering::bearing;
use super::plane::cell;
pub use super::weights::{NEARNESS, PAIRS, TEMPO};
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

/// Hands each empty point to `visit`, and returns the ranks of both sides' threats. A position that
/// a search would not estimate gives `None`.
///
/// # Errors
///
/// If the game is over, or the workspace is too small.
pub fn describe(
    view: View<'_>,
    mut arena: Arena<'_>,
    mut visit: impl FnMut(Features),
) -> Result<Option<[usize; 2]>, SearchError> {
    let mut search = AlphaBeta::default();
    search.open::<0>(view, arena.left())?;
    while search.advance::<0>(search.goal, view, arena.lend(), &mut Budget::slice()) == Paused {}
    let parts = search.carve::<16>(view.rules, arena).or(Err(SearchError::OutOfWorkspace))?;
    let (position, me) = (&parts.position, view.to_move());
    let outlook = position.outlook();
    if position.sure_win(outlook).is_some() || position.blocks(outlook).is_some() {
        return Ok(None);
    }
    let candidates = position.defences(outlook).map_or(*position.empty, |(moves, _)| moves);
    for at in position.empty.iter() {
        let pairs = [me, me.opponent()].map(|it| {
            features(position.lines.shapes(at, it), position.lookup.scales.at(it as usize)).0
        });
        let bearings = position.recent.map(|stone| bearing::<16>(at.wrapping_sub(stone.into())));
        let is_candidate = candidates.contains(at);
        visit(Features { cell: cell::<16>(at), pairs, bearings, is_candidate });
    }
    Ok(Some([outlook.mine, outlook.theirs].map(threat::rank)))
}
