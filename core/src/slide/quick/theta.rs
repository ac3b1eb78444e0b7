//! The last two ears of a region, where walls leave no 2x2 square to finish in.
//!
//! They form a theta: two laps of the blank that share a stretch. The commutator of the laps moves
//! at most four tiles, and so does each of its conjugates. Conjugates are drawn until one helps.

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::ears::{Ear, Ears};
use super::walker::Blank;
use super::{Stuck, TileGraph, Trials};
use crate::slices::{Append, Slice};
use crate::slide::stack::Stack;

pub(super) const MAX_SETUP: usize = 12;
const OUTER: u8 = 0;
const INNER: u8 = 1;

/// A ring of cells through the root, which itself is left out.
pub(super) struct Lap<'w> {
    pub(super) cells: Stack<'w, u8>,
    /// Where one round of the blank takes the tile on each cell.
    pub(super) image: &'w mut [u8],
}

impl Lap<'_> {
    fn set<'c>(&mut self, cells: impl Iterator<Item = &'c u8>) {
        self.cells.clear();
        cells.for_each(|&cell| self.cells.push(cell));
        self.image.iter_mut().enumerate().for_each(|(cell, image)| *image = cell as u8);
        let mut previous = self.cells.last().copied().unwrap_or_default();
        for &cell in self.cells.iter() {
            self.image.put(cell, core::mem::replace(&mut previous, cell));
        }
    }

    fn carry(&self, cell: u8, rounds: u8) -> u8 {
        (0..rounds).fold(cell, |cell, _| self.image.at(cell))
    }

    /// The rounds that undo `rounds`.
    fn complement(&self, rounds: u8) -> u8 {
        (self.cells.len() as u8).saturating_sub(rounds)
    }
}

/// So many rounds of the outer lap, or of the inner.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rounds {
    lap: u8,
    count: u8,
}

pub(super) struct Theta<'w> {
    pub(super) inner: Lap<'w>,
    pub(super) outer: Lap<'w>,
    /// The tiles that the commutator moves: from where, to where.
    pub(super) moved: Stack<'w, [u8; 2]>,
    /// What remains to be walked, last first.
    pub(super) agenda: Stack<'w, Rounds>,
    pub(super) trials: &'w mut Trials,
}

impl Theta<'_> {
    pub(super) fn reset(&mut self, ears: &Ears<'_>, ring: Ear, ear: Ear) {
        self.agenda.clear();
        self.trials.failures = 0;
        let (ring, cells) = (ears.cells(ring), ears.cells(ear));
        let place = |end| ring.iter().position(|&cell| cell == end).map_or(0, |place| place + 1);
        let (from, to) = (place(ear.from), place(ear.to));
        let (onward, backward) = if from < to { (cells, &[][..]) } else { (&[][..], cells) };
        let before = ring.iter().take(from.min(to));
        let after = ring.iter().skip(from.max(to).saturating_sub(1));
        self.outer.set(before.chain(onward).chain(backward.iter().rev()).chain(after));
        self.inner.set(ring.iter());

        self.moved.clear();
        for &cell in ring.iter().chain(cells) {
            let carry = |cell, rounds: Rounds| self.lap(rounds).carry(cell, rounds.count);
            let image = self.commutator().into_iter().fold(cell, carry);
            if image != cell {
                self.moved.push([cell, image]);
            }
        }
    }

    fn lap(&self, rounds: Rounds) -> &Lap<'_> {
        if rounds.lap == OUTER { &self.outer } else { &self.inner }
    }

    fn inverse(&self, rounds: Rounds) -> Rounds {
        Rounds { count: self.lap(rounds).complement(rounds.count), ..rounds }
    }

    fn commutator(&self) -> [Rounds; 4] {
        let [outer, inner] = [OUTER, INNER].map(|lap| Rounds { lap, count: 1 });
        [outer, inner, self.inverse(outer), self.inverse(inner)]
    }

    /// Plans one round from the root, where the blank is, or tries one conjugate. Returns false
    /// when every tile is home.
    pub(super) fn plan(
        &mut self,
        board: &TileGraph<'_>,
        blank: &mut Blank<'_>,
    ) -> Result<bool, Stuck> {
        if let Some(rounds) = self.agenda.pop() {
            let lap = self.lap(rounds);
            let is_forward = rounds.count <= lap.complement(rounds.count);
            blank.pass(&lap.cells, is_forward, *blank.cell);
            let count = if is_forward { rounds.count - 1 } else { rounds.count + 1 };
            if count != 0 && lap.complement(count) != 0 {
                self.agenda.push(Rounds { count, ..rounds });
            }
            return Ok(true);
        }
        let region = board.regions.cells(board.regions.of(self.inner.cells.at(0_usize)));
        let astray = region.filter(|&cell| board.targets.at(cell) != cell).count();
        if astray > 0 {
            self.try_conjugate(board, astray)?;
        }
        Ok(astray > 0)
    }

    fn try_conjugate(&mut self, board: &TileGraph<'_>, astray: usize) -> Result<(), Stuck> {
        let length = self.trials.next_try(MAX_SETUP)?;
        let mut setup = Vec::<Rounds, MAX_SETUP>::new();
        let mut moved = Vec::<_, 4>::from_slice(&self.moved).unwrap_or_default();
        let mut rounds = Rounds { lap: self.trials.roll(2) as u8, count: 0 };
        for _ in 0..length {
            rounds.lap ^= OUTER ^ INNER;
            let most = self.lap(rounds).complement(1);
            let most = self.trials.roll(most.into()) as u8 + 1;
            for count in 1..=most {
                rounds.count = count;
                let cells = moved.as_flattened_mut().iter_mut();
                cells.for_each(|cell| *cell = self.lap(rounds).carry(*cell, 1));
                if helps(&moved, board.targets, astray) {
                    setup.append(rounds);
                    self.schedule(&setup);
                    return Ok(());
                }
            }
            setup.append(rounds);
        }
        Ok(())
    }

    /// Plans to undo `setup`, walk the commutator, and do `setup`.
    fn schedule(&mut self, setup: &[Rounds]) {
        for &rounds in setup.iter().rev().chain(self.commutator().iter().rev()) {
            self.agenda.push(rounds);
        }
        for &rounds in setup {
            self.agenda.push(self.inverse(rounds));
        }
        self.trials.failures = 0;
    }
}

/// Whether moving tiles as in `moved` improves on `astray` misplaced ones.
fn helps(moved: &[[u8; 2]], targets: &[u8], astray: usize) -> bool {
    let leave = moved.iter().filter(|&&[from, _]| targets.at(from) == from).count();
    let arrive = moved.iter().filter(|&&[from, to]| targets.at(from) == to).count();
    // Two swaps cannot undo a cycle of three, but they can turn it into two swaps.
    let badness = |astray| if astray == 3 && moved.len() == 4 { 9 } else { 2 * astray };
    badness(astray + leave - arrive) < badness(astray)
}
