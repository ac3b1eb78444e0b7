//! The exception in Wilson's theorem: a hexagon with a seventh cell between two opposite corners.
//!
//! Its six tiles take only 120 of their 720 orders. With its cells named 0 to 4 and infinity, those
//! are the maps `x -> (ax + b) / (cx + d)` modulo 5, which form the group PGL(2, 5).

use heapless::Vec;

use super::TileGraph;
use crate::slices::Slice;

pub(super) const ORDERS: usize = 120;
const INFINITY: usize = 5;

/// Where the map numbered `order` takes `x`: to `ax + b`, or else to `a / (x + c) + b`.
pub(super) fn image(order: usize, x: usize) -> usize {
    const INVERSES: [usize; 6] = [INFINITY, 1, 3, 2, 4, 0];
    let (a, b, c) = (order % 4 + 1, order / 4 % 5, order / 20);
    let shifted = |x, by| if x == INFINITY { x } else { (x + by) % 5 };
    let x = if c < 5 { INVERSES.at(shifted(x, c)) } else { x };
    if x == INFINITY { x } else { (a * x + b) % 5 }
}

/// The cells of `region` as the points 0 to 4 and infinity, if with its `root` it has that shape.
///
/// A lap of the hexagon cycles five tiles, and only one such group has that cycle as `x -> x + 1`.
pub(super) fn line(board: &TileGraph<'_>, region: u8, root: u8) -> Option<[u8; 6]> {
    let mut cells = Vec::<u8, 7>::new();
    board.regions.cells(region).chain([root]).try_for_each(|cell| cells.push(cell)).ok()?;
    let beside = |cell| {
        let around = board.links.around(cell);
        cells.iter().copied().filter(move |&other| other != cell && around.contains(&other))
    };
    let is_corner = |cell| beside(cell).count() == 3;
    let ends: usize = cells.iter().map(|&cell| beside(cell).count()).sum();
    (cells.is_full() && ends == 2 * 8).then_some(())?;
    let centre = cells.iter().copied().find(|&it| !is_corner(it) && beside(it).all(is_corner))?;

    // A blank in the centre steps to a corner first, whose tile then stays out of the lap.
    let mut hexagon = [if root == centre { beside(centre).next()? } else { root }; 6];
    for place in 1..hexagon.len() {
        let (last, before) = (hexagon.at(place - 1), hexagon.at(place.saturating_sub(2)));
        hexagon.put(place, beside(last).find(|&next| next != centre && next != before)?);
    }
    let [start, a, b, c, d, e] = hexagon;
    let is_across = [[start, c], [a, d], [b, e]].iter().any(|&[x, y]| is_corner(x) && is_corner(y));
    is_across.then_some([a, b, c, d, e, if root == centre { start } else { centre }])
}
