//! Published results for plain rectangles, which no search here could repeat in good time.

use crate::slide::rules::GRAPH;
use crate::slide::{BLANK, Direction, Move, Rules, WALL};
use crate::{Cell, Size};

/// The longer side, the shorter, and the greatest distance from a goal with the blank in a corner
/// (OEIS A151944).
const DIAMETERS: [[u8; 3]; 7] =
    [[5, 2, 55], [6, 2, 80], [7, 2, 108], [8, 2, 140], [4, 3, 53], [5, 3, 84], [4, 4, 80]];

/// The blank's walk from the bottom right of 4x4 to one of the 17 positions that need 80 moves.
/// Being that short, it is a shortest way to each position on it.
const LONGEST_WALK: &[u8; 80] =
    b"LLURRUULLDLDRURDDRUUULLLDRRDLDLUURURDLDDRRUULLDDRRUUULLDDDRRUULULLDRDLDRRUURULLL";

/// The blank's home, if the rules are those of a plain rectangle and it is in a corner.
fn corner(rules: &Rules<'_>) -> Option<Cell> {
    let size = rules.size();
    let home = size.cell(rules.home(BLANK)?);
    let is_plain = |(cell, label)| label != WALL && rules.home(label) == Some(cell);
    let wraps = Direction::ALL.iter().any(|&way| rules.is_joined(home, way));
    let exits = Direction::ALL.iter().filter_map(|&way| rules.step(home, way)).count();
    let is_classic = rules.has_one_blank()
        && !wraps
        && !rules.has_flag(GRAPH)
        && rules.goal().enumerate().all(is_plain);
    (is_classic && exits == 2).then_some(home)
}

/// The greatest distance from the goal, where it is on record.
pub(super) fn diameter(rules: &Rules<'_>) -> Option<u32> {
    corner(rules)?;
    let (width, height) = (rules.size().width(), rules.size().height());
    let sides = [width.max(height), width.min(height)];
    DIAMETERS.iter().find(|record| record.starts_with(&sides)).map(|&[.., most]| most.into())
}

/// Moves that lead from the goal of 4x4 ever farther away, to the farthest there is.
pub(super) fn longest_walk(
    rules: &Rules<'_>,
    is_transposed: bool,
) -> Option<impl Iterator<Item = Move>> {
    let home = corner(rules).filter(|_| rules.size() == Size::of::<4, 4>())?;
    Some(LONGEST_WALK.iter().scan(home, move |blank, &letter| {
        let (is_vertical, is_away) = (matches!(letter, b'U' | b'D'), matches!(letter, b'U' | b'L'));
        let away = match is_vertical != is_transposed {
            true if home.row == 0 => Direction::Down,
            true => Direction::Up,
            false if home.column == 0 => Direction::Right,
            false => Direction::Left,
        };
        let direction = if is_away { away } else { away.reversed() };
        *blank = rules.step(*blank, direction)?;
        Some(Move::new(*blank, direction.reversed()))
    }))
}
