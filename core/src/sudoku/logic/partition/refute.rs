//! The few facts that a fault in the regions rests on, for a search that learns.

use super::links::{Board, Links, first, flood};
use super::shards::{Fault, Shards};
use super::{MAX_PARTITIONED, OPEN, Partition, WALL};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::{is_fixed, up_to};
use crate::sudoku::logic::Relaxation;

/// A refutation, as it is put together. Its methods return `None` if they find none.
struct Proof<'a> {
    width: usize,
    area: usize,
    size: usize,
    is_house: bool,
    all: Links,
    open: Links,
    walls: Links,
    /// The cells that have each label for sure.
    named: [Board; 16],
    masks: &'a [u16],
    /// The candidates that it rests on the lack of.
    lacking: &'a mut [u16],
}

impl Partition<'_> {
    pub(super) fn refute(self, relaxation: &mut Relaxation<'_>) -> Option<()> {
        let scratch: &mut [u16] = bytemuck::try_cast_slice_mut(relaxation.scratch).ok()?;
        let (lacking, scratch) = scratch.split_at_mut_checked(relaxation.masks.len())?;
        let trial = scratch.get_mut(..lacking.len())?;
        lacking.fill(0);
        if let Err(clash) = self.prove(relaxation.masks, trial, lacking)? {
            // One shard needs this link open, and another shut.
            for case in [WALL, OPEN] {
                relaxation.masks.put(clash, case);
                self.prove(relaxation.masks, trial, lacking)?.ok()?;
            }
            lacking.update(clash, |it| *it &= !(WALL | OPEN));
            relaxation.masks.put(clash, WALL | OPEN);
        }
        for ((mask, widest), lacking) in
            relaxation.masks.iter_mut().zip(relaxation.widest).zip(lacking)
        {
            debug_assert_eq!(*mask & *lacking, 0);
            *mask |= widest & !*lacking;
        }
        Some(())
    }

    /// Adds to `lacking` why `masks` cannot hold. The error is a link on which that is to be split.
    fn prove(
        self,
        masks: &[u16],
        trial: &mut [u16],
        lacking: &mut [u16],
    ) -> Option<Result<(), usize>> {
        let [width, area, size] = self.measures();
        trial.copy_from(masks);
        let (digits, rest) = trial.split_at_mut_checked(area)?;
        let (labels, links) = rest.split_at_mut_checked(area)?;
        let [all, open, walls] = self.links(links);
        let is_house = size == self.0.digits.into();
        let mut shards = Shards::new(size, is_house, digits, labels, [all, open, walls]);
        let mut named = [0; 16];
        for (cell, &label) in
            masks.span(area..2 * area).iter().enumerate().filter(|it| is_fixed(*it.1))
        {
            named.update(label.trailing_zeros() as usize % 16, |cells| *cells |= 1 << cell);
        }
        let mut proof =
            Proof { width, area, size, is_house, all, open, walls, named, masks, lacking };
        let is_sound = shards.narrow(area.checked_div(size)?).is_some();
        let cells = shards.in_hand;
        match shards.fault {
            _ if is_sound => {
                let (a, b) = shards.opened.first_shared(&shards.walled)?;
                return Some(Err(proof.link(a, b)));
            }
            Fault::Clash => proof.clash(cells, 0).map(drop),
            Fault::Cramped(welcome) => proof.cramped(cells, welcome),
            Fault::Uneven => proof.walled_off(cells),
            Fault::Other => None,
        }
        .map(Ok)
    }
}

fn index(cell: Board) -> usize {
    cell.trailing_zeros() as usize
}

fn each(cells: Board) -> impl Iterator<Item = Board> + Clone {
    cells.ones().map(|cell| 1 << cell)
}

impl Proof<'_> {
    /// The place of the link between two cells that touch.
    fn link(&self, a: Board, b: Board) -> usize {
        let (a, b, width) = (index(a.min(b)), index(a.max(b)), self.width.max(1));
        let (row, across) = (a / width, self.area - self.area / width);
        let (below, corners) = (across + self.area - width, (across + 1).saturating_sub(width));
        2 * self.area
            + match (b / width - row, (b % width).cmp(&(a % width))) {
                (0, _) => a - row,
                (_, core::cmp::Ordering::Equal) => across + a,
                (_, core::cmp::Ordering::Greater) => below + a - row,
                (_, core::cmp::Ordering::Less) => below + corners + a - row - 1,
            }
    }

    /// Rests on it that the mask at `place` has none of these `digits` that it lacks.
    fn rely(&mut self, place: usize, digits: u16) {
        let lacking = digits & !self.masks.at(place);
        self.lacking.update(place, |all| *all |= lacking);
    }

    fn digits(&self, cell: Board) -> u16 {
        self.masks.at(index(cell))
    }

    fn labels(&self, cell: Board) -> u16 {
        self.masks.at(self.area + index(cell))
    }

    /// The cells that have a label of one of `cells`.
    fn namesakes(&self, cells: Board) -> Board {
        self.named.iter().filter(|&named| named & cells != 0).fold(0, |all, named| all | named)
    }

    /// Shows that the nearest of the `goal` shares a region with one of the `known` cells. Returns those,
    /// with the cells on the way.
    fn tie(&mut self, mut known: Board, goal: Board) -> Option<Board> {
        if known == 0 {
            return Some(first(goal));
        }
        let (mut layers, mut seen) = (heapless::Vec::<Board, MAX_PARTITIONED>::new(), known);
        while seen & goal == 0 {
            layers.push(seen).ok()?;
            let more = Some(self.open.around(seen) & !seen).filter(|&more| more != 0);
            seen |= more.or_else(|| Some(self.namesakes(seen) & !seen).filter(|&it| it != 0))?;
        }
        let mut cell = first(seen & goal);
        for &layer in layers.iter().rev() {
            if layer & cell != 0 {
                continue;
            }
            known |= cell;
            let before = first(self.open.around(cell) & layer);
            if before == 0 {
                self.rely(self.area + index(cell), u16::MAX);
                cell = first(self.namesakes(cell) & layer);
                self.rely(self.area + index(cell), u16::MAX);
            } else {
                self.rely(self.link(cell, before), WALL);
                cell = before;
            }
        }
        Some(known)
    }

    /// Shows that `cells`, which are whole shards, cannot share a region, if the `known` ones do.
    fn clash(&mut self, cells: Board, mut known: Board) -> Option<Board> {
        let (held, again) = each(cells)
            .map(|cell| self.digits(cell))
            .filter(|&it| is_fixed(it))
            .fold((0, 0), |(held, again), digit| (held | digit, again | held & digit));
        let is_starved = |&cell: &Board| match self.digits(cell) {
            digit if is_fixed(digit) => digit & again != 0,
            digits => digits & !held == 0,
        };
        let starved = each(cells).filter(is_starved).min_by_key(|&it| self.digits(it).count_ones());
        let walled = self.walls.around(cells) & cells;
        if let (Some(cell), true) = (starved, again != 0 || walled == 0) {
            known = self.tie(known, cell)?;
            self.rely(index(cell), u16::MAX);
            for digit in self.digits(cell).ones() {
                let holder = each(cells & !cell).find(|&it| self.digits(it) == 1 << digit)?;
                known = self.tie(known, holder)?;
                self.rely(index(holder), u16::MAX);
            }
        } else if walled != 0 {
            known = self.tie(known, walled)?;
            let cell = first(known & walled);
            known = self.tie(known, self.walls.around(cell) & cells)?;
            self.rely(self.link(cell, first(self.walls.around(cell) & cells & known)), OPEN);
        } else if cells.count_ones() as usize > self.size {
            while known.count_ones() as usize <= self.size {
                known = self.tie(known, cells & !known)?;
            }
        } else {
            let mut shared = u16::MAX;
            while shared != 0 {
                let cell = each(cells).min_by_key(|&it| (self.labels(it) & shared).count_ones())?;
                (shared & !self.labels(cell) != 0).then_some(())?;
                known = self.tie(known, cell)?;
                self.rely(self.area + index(cell), shared);
                shared &= self.labels(cell);
            }
        }
        Some(known)
    }

    /// Shows that the shard of `cells` cannot grow to a region among the `welcome` cells.
    fn cramped(&mut self, cells: Board, welcome: Board) -> Option<()> {
        let passable = self.all.without(&self.walls);
        let within = |from| flood(from, |from| passable.beside(from) & cells);
        let pieces = || {
            let mut unseen = cells;
            core::iter::from_fn(move || {
                let piece = Some(within(first(unseen))).filter(|&it| it != 0)?;
                unseen &= !piece;
                Some(piece)
            })
        };
        // Walls all around a piece say more than its size does.
        for piece in pieces() {
            let room = flood(piece, |near| passable.beside(near) & welcome);
            if self.is_too_little(cells, room) {
                let known = self.fence(cells, first(piece), room, !room, welcome)?;
                return self.show_too_little(cells, known, room);
            }
        }
        let mut known = first(cells);
        while known != cells {
            known = self.tie(known, cells & !known)?;
        }
        let missing = self.size - cells.count_ones() as usize;
        let spread = |piece, allowed: Board| {
            (0..missing).fold((0, piece), |(_, near), _| {
                (near, within(near | passable.beside(near) & allowed))
            })
        };
        let culprit = pieces().find(|&piece| self.is_too_little(cells, spread(piece, welcome).1));
        let mut room = welcome;
        for piece in pieces().filter(|&piece| culprit.is_none_or(|it| it == piece)) {
            let (inner, reach) = spread(piece, room);
            self.fence(cells, known, inner, !0, welcome)?;
            // A piece that stays apart does so by its walls to the others too.
            self.fence(cells, known, reach, cells & !reach, welcome)?;
            room = reach;
            if self.is_too_little(cells, room) {
                return self.show_too_little(cells, known, room);
            }
        }
        None
    }

    /// Shows why each step from `inner` to one of `outer` is barred to the shard of `cells`, if it is.
    fn fence(
        &mut self,
        cells: Board,
        mut known: Board,
        inner: Board,
        outer: Board,
        welcome: Board,
    ) -> Option<Board> {
        let passable = self.all.without(&self.walls);
        let strangers = passable.beside(inner) & outer & !welcome;
        let mut unseen = strangers;
        while unseen != 0 {
            let stranger = first(unseen);
            let shard = flood(stranger, |it| self.open.around(it) | self.namesakes(it));
            known = self.clash(cells | shard, known | stranger)? & cells;
            unseen &= !stranger;
        }
        for cell in each(self.walls.beside(inner) & outer & !strangers) {
            for from in each(self.walls.beside(cell) & inner) {
                self.rely(self.link(from, cell), OPEN);
            }
        }
        Some(known)
    }

    /// A digit that no cell of `room` may have, where a region needs them all.
    fn homeless(&self, room: Board) -> Option<usize> {
        let pool = each(room).fold(0, |pool, cell| pool | self.digits(cell));
        (up_to(self.size as i32) & !pool).ones().next().filter(|_| self.is_house)
    }

    fn is_too_little(&self, cells: Board, room: Board) -> bool {
        let count = room.count_ones() as usize;
        count < self.size
            || cells & !room != 0
            || count == self.size && self.walls.around(room) & room != 0
            || self.homeless(room).is_some()
    }

    fn show_too_little(&mut self, cells: Board, known: Board, room: Board) -> Option<()> {
        let (count, walled) = (room.count_ones() as usize, first(self.walls.around(room) & room));
        if count < self.size {
            return Some(());
        }
        if cells & !room != 0 {
            self.tie(known, cells & !room)?;
        } else if count == self.size && walled != 0 {
            self.rely(self.link(walled, first(self.walls.around(walled) & room)), OPEN);
        } else {
            let digit = self.homeless(room)?;
            room.ones().for_each(|cell| self.rely(cell, 1 << digit));
        }
        Some(())
    }

    /// Shows that walls close `cells` off.
    fn walled_off(&mut self, cells: Board) -> Option<()> {
        for cell in each(cells) {
            each(self.all.beside(cell) & !cells)
                .for_each(|it| self.rely(self.link(cell, it), OPEN));
        }
        (cells != 0).then_some(())
    }
}
