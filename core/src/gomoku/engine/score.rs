//! The scale on which positions are compared.

/// How good a position is for the side to move.
pub(super) type Score = i16;

/// An estimate of `s` stands for odds of `exp(s / ODDS)` to one.
pub const ODDS: Score = 200;
pub(super) const INFINITE: Score = 31_000;
/// A win at the root. Each ply until the win takes one off.
pub(super) const WIN: Score = 30_000;
/// Anything from here up is a proved win.
pub(super) const PROVED: Score = WIN - 1000;
/// What a win is marked down by if only the likely defences were tried.
pub(super) const DOUBT: Score = 10_000;
/// Anything from here up is a win, proved or likely.
pub(super) const DECISIVE: Score = PROVED - DOUBT;

/// A win `plies` from the root.
pub(super) const fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

/// `score` as seen from `plies` further down the tree, where a win is that much nearer.
pub(super) const fn shifted(score: Score, plies: Score) -> Score {
    if score.abs() < DECISIVE { score } else { score.saturating_add(score.signum() * plies) }
}
