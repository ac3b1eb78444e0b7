//! An ear decomposition of the cells that the blank can reach.
//!
//! It grows from the blank's home. An *ear* is a path of new cells between two old ones. A region
//! starts with a *loop*, an ear that ends where it began, and whatever is added keeps the region
//! connected when any one cell is taken out. So the blank can always get round a tile, and the
//! ears can be filled and locked in reverse order.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::regions::Freedom;
use super::{TileGraph, projective};
use crate::slices::Slice;
use crate::slide::stack::Stack;

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ear {
    /// The rank of its first cell.
    start: u8,
    length: u8,
    /// The old cell before its first.
    pub(super) from: u8,
    /// The old cell after its last.
    pub(super) to: u8,
}

impl Ear {
    pub(super) fn ranks(self) -> Range<usize> {
        self.start.into()..usize::from(self.start) + usize::from(self.length)
    }

    /// Whether it starts a region. A dead end is a loop of one cell.
    pub(super) fn is_loop(self) -> bool {
        self.from == self.to
    }
}

type Edge = (u8, u8);

const UNVISITED: u8 = 0;
const LIGHT: u8 = 1;
const DARK: u8 = 2;

pub(super) struct Ears<'w> {
    pub(super) list: Stack<'w, Ear>,
    /// The cells in the order of their addition.
    pub(super) order: Stack<'w, u8>,
    pub(super) rank: &'w mut [u8],
    /// Colours alternate along each ear. A step between equal colours closes an odd cycle.
    pub(super) color: &'w mut [u8],
}

impl Ears<'_> {
    pub(super) fn reset(&mut self, home: u8) {
        self.list.clear();
        self.order.clear();
        self.color.fill(UNVISITED);
        self.add(home, home);
    }

    fn add(&mut self, cell: u8, after: u8) {
        self.color.put(cell, if self.color.at(after) == LIGHT { DARK } else { LIGHT });
        self.rank.put(cell, self.order.len() as u8);
        self.order.push(cell);
    }

    /// Adds the shortest ear from the cell of `rank`, if it has a new neighbour. Returns the rank
    /// to look at next, until all are in.
    pub(super) fn grow(&mut self, board: &mut TileGraph<'_>, rank: usize) -> Option<usize> {
        let TileGraph { links, flood, .. } = board;
        let base = *self.order.get(rank)?;
        let is_new = |cell| self.color.at(cell) == UNVISITED;
        let Some(first) = links.neighbors(base).find(|&cell| is_new(cell)) else {
            return Some(rank + 1);
        };
        let landing = |cell| links.neighbors(cell).find(|&old| !is_new(old) && old != base);
        let closes = |cell| cell != first && links.around(cell).contains(&base);
        let through_new = |_, _, cell| is_new(cell);
        let last = flood
            .start([first])
            .spread(links, &through_new, &|cell| landing(cell).is_some())
            .or_else(|| flood.start([first]).spread(links, &through_new, &closes))
            .unwrap_or(first);

        // The trail runs backward, so the ear runs from its landing to `base`.
        let from = landing(last).unwrap_or(base);
        let (start, length) = (self.order.len() as u8, flood.distance(last).saturating_add(1));
        let ear = Ear { start, length, from, to: base };
        flood.trail(last).fold(from, |previous, cell| {
            self.add(cell, previous);
            cell
        });
        self.list.push(ear);
        self.extend_region(ear, board);
        Some(rank)
    }

    fn extend_region(&self, ear: Ear, board: &mut TileGraph<'_>) {
        let (regions, cells) = (&mut board.regions, self.cells(ear));
        // A region hangs from a cell of an older one, so the younger end is the one inside it.
        let younger = if self.rank(ear.from) > self.rank(ear.to) { ear.from } else { ear.to };
        let region = if ear.is_loop() { cells.at(0_usize) } else { regions.of(younger) };
        for (place, &cell) in cells.iter().enumerate() {
            regions.join(cell, region, cells.get(place + 1).copied().unwrap_or(region));
        }
        if !ear.is_loop() && regions.freedom(region) != Freedom::ANY {
            let is_odd = self.odd_step(board, region, self.order.len()).is_some();
            board.regions.freedom.put(region, if is_odd { Freedom::ANY } else { Freedom::EVEN });
            let root = self.oldest(ear, board).0.from;
            if let Some(line) = projective::line(board, region, root) {
                board.regions.make_projective(region, line);
            }
        }
    }

    /// A step between equal colours, from a cell of `region` below the rank `end` to an older one.
    pub(super) fn odd_step(&self, board: &TileGraph<'_>, region: u8, end: usize) -> Option<Edge> {
        board.regions.cells(region).filter(|&cell| self.rank(cell) < end).find_map(|cell| {
            let is_odd = |&old: &u8| self.is_odd(cell, old) && self.rank(old) < self.rank(cell);
            Some((cell, board.links.neighbors(cell).find(is_odd)?))
        })
    }

    pub(super) fn is_odd(&self, from: u8, to: u8) -> bool {
        self.color.at(from) == self.color.at(to)
    }

    pub(super) fn rank(&self, cell: u8) -> usize {
        self.rank.at(cell).into()
    }

    pub(super) fn cells(&self, ear: Ear) -> &[u8] {
        self.order.span(ear.ranks())
    }

    /// The ears that have been taken off the list, oldest first.
    pub(super) fn locked(&self) -> impl Iterator<Item = Ear> {
        let mut ranked = self.list.last().map_or(1, |ear| ear.ranks().end);
        self.list.popped().iter().copied().take_while(move |ear| {
            core::mem::replace(&mut ranked, ear.ranks().end) < self.order.len()
        })
    }

    /// The first two ears of the region of `ear`: its loop, and the next if there is one.
    pub(super) fn oldest(&self, ear: Ear, board: &TileGraph<'_>) -> (Ear, Option<Ear>) {
        let region = |ear| board.regions.of(self.cells(ear).at(0_usize));
        let mut kin = self.list.iter().copied().filter(|&other| region(other) == region(ear));
        (kin.next().unwrap_or(ear), kin.next())
    }
}
