//! What the pieces of a search are charged, in steps of about 100 instructions of a Cortex-M0.

use super::position::{Logic, Position};
use super::worth::Scale;
use crate::Budget;

/// Working out the shape of a line.
pub(super) const DERIVING: u32 = 12;
/// Changing one player's shapes at a point.
pub(super) const REVISION: u32 = 4;
/// Looking for captures: in a row, from a stone, and at a point that has some.
pub(super) const CAPTURE_ROW: u32 = 6;
pub(super) const CAPTOR: u32 = 9;
pub(super) const CAPTURE: u32 = 20;
/// Asking the referee whether a point is forbidden.
pub(super) const FOUL: u32 = 150;
/// A whole slice, so that the caller has the next to make the move in.
pub(super) const ENDING: u32 = Budget::slice().left();

/// The charges that depend on the rules.
#[derive(Clone, Copy)]
pub(super) struct Charges {
    pub entering: u32,
    pub picking: u32,
    pub playing: u32,
    /// Reading the lines of a stone that comes or goes, without the revisions.
    pub renewing: u32,
    /// The same for an empty point, when a position is set up.
    pub surveying: u32,
}

impl<const BLOCKS: usize> Position<'_, BLOCKS> {
    pub fn charges(&self) -> Charges {
        let (sight, blocks) = (self.lookup.shapes.sight, BLOCKS as u32);
        let renewing = sight.reach * if sight.is_bent { 38 } else { 16 };
        let refereeing = if self.logic == Logic::Plain { 0 } else { 40 };
        let landings = if self.rules.has_gravity() { 4 * blocks } else { 0 };
        // Other games' appeals lie so close together that every move's bonus is worked out.
        let is_five = self.lookup.scales[1] != Scale::Other;
        Charges {
            entering: 2 * blocks + landings,
            picking: blocks * if is_five { 3 } else { 9 },
            playing: renewing + refereeing,
            renewing,
            surveying: renewing / 2,
        }
    }
}
