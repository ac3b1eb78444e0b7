//! Taking stones by bracketing them.

use bytemuck::{Pod, Zeroable};

use super::goban::Goban;
use super::{Direction, Point, Rules, Turn};
use crate::slices::Slice;
use crate::{Cell, Offset, Player};

/// What one stone captures: a length for each of the eight rays, four bits each.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Captures(u32);

impl Captures {
    pub const NONE: Self = Self(0);

    pub const fn count(self) -> u16 {
        let by_pairs = (self.0 + (self.0 >> 4)) & 0x0F0F_0F0F;
        (by_pairs.wrapping_mul(0x0101_0101) >> 24) as u16
    }
}

/// Each direction, and then each reversed.
static RAYS: [Offset; 8] = {
    let [a, b, c, d] = Direction::ALL;
    let (a, b, c, d) = (a.offset(), b.offset(), c.offset(), d.offset());
    [a, b, c, d, a.reversed(), b.reversed(), c.reversed(), d.reversed()]
};

/// The row that may be captured next to `from`: its length, its last stone, and whether one of
/// `player`'s follows.
fn row(goban: &Goban<'_>, from: Cell, ray: Offset, player: Player) -> Option<(u8, Cell, bool)> {
    let next = goban.rules.walk(from, ray, 1)?;
    let is_line = !goban.rules.is_hexagonal() || ray.down != ray.right;
    let row = (is_line && goban.at(next) == player.opponent().into())
        .then(|| goban.stretch(from, ray, player.opponent()));
    row.filter(|row| goban.rules.captures_row_of(row.0))
}

/// The rows that a stone on `cell` brackets.
pub(super) fn by_stone(goban: &Goban<'_>, cell: Cell, player: Player) -> Captures {
    let mut captures = Captures::NONE;
    for (index, &ray) in RAYS.iter().enumerate() {
        if let Some((length, _, true)) = row(goban, cell, ray, player) {
            captures.0 |= u32::from(length) << (4 * index);
        }
    }
    captures
}

/// Hands `visit` each stone that was captured from `cell`.
pub(super) fn stones(
    captures: Captures,
    rules: &Rules<'_>,
    cell: Cell,
    visit: &mut dyn FnMut(Cell),
) {
    for (index, &ray) in RAYS.iter().enumerate() {
        let length = captures.0 >> (4 * index) & 15;
        rules.ray(cell, ray).take(length as usize).for_each(&mut *visit);
    }
}

/// Removes what the stone on `cell` captures, and counts that in `turn`. Says whether it wins.
pub(super) fn remove(rules: &Rules<'_>, points: &mut [Point], cell: Cell, turn: &mut Turn) -> bool {
    if !rules.has_captures() {
        return false;
    }
    let captures = by_stone(&Goban::new(rules, points), cell, turn.player);
    stones(captures, rules, cell, &mut |taken| points.put(rules.size().index(taken), Point::Empty));
    turn.capture(captures.count());
    turn.reaches_goal(rules, turn.player, 0)
}

/// Hands `visit` each point where `player` captures with the help of a stone in the row `number`,
/// and how many stones; some more than once. Gives the number of his stones in that row.
pub(super) fn points(
    goban: &Goban<'_>,
    number: u8,
    player: Player,
    visit: &mut dyn FnMut(Cell, u16),
) -> u32 {
    let start = usize::from(number) * usize::from(goban.stride);
    let points = goban.points.span(start..start + usize::from(goban.size().width()));
    let mut own = 0;
    for (column, &point) in points.iter().enumerate() {
        if point != Point::from(player) as u8 {
            continue;
        }
        own += 1;
        for &ray in &RAYS {
            if let Some((_, last, _)) = row(goban, Cell::new(number, column as u8), ray, player)
                && let Some(end) = goban.rules.walk(last, ray, 1)
                && goban.at(end) == Point::Empty
            {
                visit(end, by_stone(goban, end, player).count());
            }
        }
    }
    own
}
