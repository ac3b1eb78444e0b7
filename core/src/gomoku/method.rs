//! Which search guesses a move under which rules, and the memory that it takes on a chip.

use super::engine::{self, Planes};
use super::monte_carlo::Tree;
use super::run::Verdict;
use super::{Colors, Rules, Settings};

/// The [part](crate::parts) for playouts. Without it, the threat search stands in where it can.
pub(super) const PLAYOUTS: u32 = 1 << 5;
/// What a chip should have for playouts, beyond the first moves.
const TREE_BYTES: usize = 5120;

/// Whether the threat search can follow the rules at all.
pub(super) fn has_threats(rules: &Rules<'_>) -> bool {
    rules.colors() == Colors::Own && !rules.has_shapes() && rules.full_board_winner().is_none()
}

/// Whether threats say little: they do not show who will run out of safe points.
pub(super) fn needs_playouts(rules: &Rules<'_>) -> bool {
    !has_threats(rules) || rules.has_gravity() || rules.can_make(Verdict::Loses)
}

/// The bytes for a search of few plies, or else for one with the default settings.
pub(super) fn chip_memory(rules: &Rules<'_>, planes: Planes, is_least: bool) -> usize {
    let for_threats = if has_threats(rules) { engine::least_memory(rules, planes) } else { 0 };
    for_threats.max(match (needs_playouts(rules), is_least) {
        (true, true) => Tree::least_bytes(rules, Settings::FEW_PLIES) + TREE_BYTES / 2,
        (true, false) => Tree::least_bytes(rules, Settings::CHIP_PLIES) + TREE_BYTES,
        (false, true) => 0,
        (false, false) => engine::usual_memory(rules, planes),
    })
}
