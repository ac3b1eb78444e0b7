//! What the weight tuner in this repository reads. It is no part of the public interface, and may
//! change in any release.

use super::ordering::{BEARINGS, bearing};
use super::plane::cell;
use super::weights;
use super::worth::{PAIR_COUNT, Scale, features, threat};
use super::{AlphaBeta, SearchError};
use crate::gomoku::View;
use crate::{Arena, Budget, Cell};

/// The weights in use: by pair of shapes, by the ranks of both sides' threats, and by bearing.
pub type Weights =
    (&'static [[(i16, i16, i8, i8); PAIR_COUNT]; 3], &'static [[i16; 8]; 8], [[u8; BEARINGS]; 2]);

/// See [`Weights`].
pub const WEIGHTS: Weights = (&weights::PAIRS, &weights::TEMPO, weights::NEARNESS);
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
    search.open(view, arena.left())?;
    while search
        .advance(search.goal, view, arena.lend(), &mut Budget::new(u32::MAX))
        .done()
        .is_none()
    {}
    let parts = search.carve::<16>(view.rules, arena).or(Err(SearchError::OutOfWorkspace))?;
    let (position, me) = (&parts.position, view.to_move());
    let outlook = position.outlook();
    if position.sure_win(outlook).is_some() || position.blocks(outlook).is_some() {
        return Ok(None);
    }
    let candidates = position.defences(outlook).map_or(*position.empty, |(moves, _)| moves);
    for at in position.empty.iter() {
        let pairs = [me, me.opponent()].map(|player| {
            let scale = if position.is_restricted(player) {
                Scale::Restricted
            } else {
                position.lookup.scale
            };
            features(position.lines.shapes(at, player), scale).0
        });
        let bearings = position.recent.map(|stone| bearing::<16>(at.wrapping_sub(stone.into())));
        let is_candidate = candidates.contains(at);
        visit(Features { cell: cell::<16>(at), pairs, bearings, is_candidate });
    }
    Ok(Some([outlook.mine, outlook.theirs].map(threat::rank)))
}
