//! Irregular regions, made by trading cells between neighbours.

use super::neighbours;
use crate::Size;
use crate::random::{Rng, below};
use crate::slices::{Append, Slice};

/// Tries one trade at random. Every region stays in one piece.
#[inline(never)]
pub(super) fn trade(regions: &mut [u8], size: Size, rng: &mut impl Rng) {
    let given = below(rng, size.area());
    let Some(beside) = neighbours(size, given).nth(below(rng, 4)) else { return };
    let (giver, taker) = (regions.at(given), regions.at(beside));
    let offered = (0..size.area()).filter(|&cell| {
        regions.at(cell) == taker && neighbours(size, cell).any(|n| regions.at(n) == giver)
    });
    let Some(taken) = offered.clone().nth(below(rng, offered.count())) else { return };
    regions.exchange(given, taken);
    if !is_connected(regions, size, taken) || !is_connected(regions, size, given) {
        regions.exchange(given, taken);
    }
}

/// Whether all of the region of `start` can be reached from it.
fn is_connected(regions: &[u8], size: Size, start: usize) -> bool {
    let mut reached = heapless::Vec::<u8, 16>::new();
    reached.append(start as u8);
    let mut visited = 0;
    while let Some(&cell) = reached.get(visited) {
        for next in neighbours(size, cell.into()) {
            if regions.at(next) == regions.at(start) && reached.iter().all(|&it| next != it.into())
            {
                reached.append(next as u8);
            }
        }
        visited += 1;
    }
    visited == size.width().into()
}
