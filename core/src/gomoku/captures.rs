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

fn rays(rules: &Rules<'_>) -> impl Iterator<Item = (Offset, u32)> {
    let is_line =
        |(offset, _): &(Offset, u32)| !rules.is_hexagonal() || offset.down != offset.right;
    let offsets = Direction::ALL.into_iter().map(Direction::offset);
    offsets
        .clone()
        .chain(offsets.map(Offset::reversed))
        .zip((0..8).map(|ray| 4 * ray))
        .filter(is_line)
}

/// The rows that a stone on `cell` brackets.
pub(super) fn by_stone(goban: &Goban<'_>, cell: Cell, player: Player) -> Captures {
    let mut captures = Captures::NONE;
    for (offset, shift) in rays(goban.rules) {
        let (length, _, is_bracketed) = goban.stretch(cell, offset, player.opponent());
        if is_bracketed && goban.rules.captures_row_of(length) {
            captures.0 |= u32::from(length) << shift;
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
    for (offset, shift) in rays(rules) {
        let length = captures.0 >> shift & 15;
        rules.ray(cell, offset).take(length as usize).for_each(&mut *visit);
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

/// Hands `visit` each point where `player` captures, and how many stones; some more than once. It
/// starts from his stones, which are fewer than the empty points.
pub(super) fn points(goban: &Goban<'_>, player: Player, visit: &mut dyn FnMut(Cell, u16)) {
    let own = (0..goban.size().height()).flat_map(|row| {
        let start = usize::from(row) * usize::from(goban.stride);
        let points = goban.points.span(start..start + usize::from(goban.size().width()));
        let own = points.iter().zip(0..).filter(move |it| *it.0 == Point::from(player) as u8);
        own.map(move |(_, column)| Cell::new(row, column))
    });
    own.for_each(|from| {
        for (offset, _) in rays(goban.rules) {
            let (length, last, _) = goban.stretch(from, offset, player.opponent());
            if goban.rules.captures_row_of(length)
                && let Some(end) = goban.rules.walk(last, offset, 1)
                && goban.at(end) == Point::Empty
            {
                visit(end, by_stone(goban, end, player).count());
            }
        }
    });
}
