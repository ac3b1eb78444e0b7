//! Solving by walks of the blank: fills the ears one by one, youngest first.

use super::ears::{Ear, Ears};
use super::theta::Theta;
use super::{Stuck, TileGraph};
use crate::slices::Slice;
use crate::slide::graph::Step;
use crate::slide::stack::Stack;

/// The blank, and the cells that it is about to visit.
pub(super) struct Blank<'w> {
    pub(super) cell: &'w mut u8,
    /// Last first.
    pub(super) route: Stack<'w, u8>,
}

impl Blank<'_> {
    /// Takes the next step of the route, and returns the move of the tile that it passes.
    pub(super) fn advance(&mut self, board: &mut TileGraph<'_>) -> Option<Step> {
        let next = self.route.pop()?;
        let step = board.links.step(next, *self.cell);
        board.targets.exchange(*self.cell, next);
        *self.cell = next;
        Some(step)
    }

    /// Plans to go through `cells`, in order or in reverse, and then to `end`.
    pub(super) fn pass(&mut self, cells: &[u8], is_forward: bool, end: u8) {
        self.route.push(end);
        if is_forward {
            cells.iter().rev().for_each(|&cell| self.route.push(cell));
        } else {
            cells.iter().for_each(|&cell| self.route.push(cell));
        }
    }

    /// Plans the shortest walk to a cell that `ends` it, before anything already planned.
    fn seek(
        &mut self,
        board: &mut TileGraph<'_>,
        allows: &dyn Fn(u8, u8) -> bool,
        ends: &dyn Fn(u8) -> bool,
    ) -> Result<(), Stuck> {
        let TileGraph { links, flood, .. } = board;
        let end = flood.search(links, *self.cell, &|from, _, to| allows(from, to), ends);
        let start = *self.cell;
        flood
            .trail(end.ok_or(Stuck)?)
            .filter(|&cell| cell != start)
            .for_each(|x| self.route.push(x));
        Ok(())
    }
}

/// How far the work on the youngest ear has come.
#[derive(Clone, Copy)]
enum Stage {
    Begin,
    /// Parity is being mended by this step, which the blank has yet to reach.
    Cross(u8, u8),
    /// Parity is right once the blank is back at the root.
    Return,
    /// A lone cell takes its tile directly.
    Place,
    /// The tiles enter like a train. `entered` are in, and have been pushed `ahead` cells too far.
    Feed {
        entered: u8,
        ahead: u8,
    },
    Theta,
}

impl Stage {
    /// As it lies in the arena, from one hint to the next.
    const fn pack(self) -> [u8; 3] {
        match self {
            Self::Begin => [0; 3],
            Self::Cross(from, to) => [1, from, to],
            Self::Return => [2; 3],
            Self::Place => [3; 3],
            Self::Feed { entered, ahead } => [4, entered, ahead],
            Self::Theta => [5; 3],
        }
    }

    const fn unpack(bytes: [u8; 3]) -> Self {
        match bytes {
            [0, ..] => Self::Begin,
            [1, from, to] => Self::Cross(from, to),
            [2, ..] => Self::Return,
            [3, ..] => Self::Place,
            [4, entered, ahead] => Self::Feed { entered, ahead },
            _ => Self::Theta,
        }
    }
}

pub(super) struct Walker<'w> {
    pub(super) ears: Ears<'w>,
    pub(super) blank: Blank<'w>,
    pub(super) theta: Theta<'w>,
    pub(super) stage: &'w mut [u8; 3],
}

impl Walker<'_> {
    pub(super) fn reset(&mut self, home: u8) {
        self.ears.reset(home);
        self.blank.route.clear();
        *self.stage = Stage::Begin.pack();
    }

    /// Plans the next walk, which may be empty. Returns false when the board is solved.
    pub(super) fn plan(&mut self, board: &mut TileGraph<'_>) -> Result<bool, Stuck> {
        let Some(&ear) = self.ears.list.last() else { return Ok(false) };
        let (ring, second) = self.ears.oldest(ear, board);
        // Turning a ring of up to three tiles gives every even order, but a longer ring needs help.
        let is_theta = second == Some(ear) && ring.ranks().len() > 3;
        match Stage::unpack(*self.stage) {
            Stage::Begin if ear.is_loop() => self.turn_ring(board, ear)?,
            Stage::Begin => self.begin(board, ear, ring.from, is_theta)?,
            Stage::Cross(from, to) => {
                self.blank.route.push(to);
                self.seek_evenly(board, ear, from)?;
                *self.stage = Stage::Return.pack();
            }
            Stage::Return => {
                self.seek_evenly(board, ear, ring.from)?;
                *self.stage = Stage::Feed { entered: 0, ahead: 0 }.pack();
                if is_theta {
                    self.theta.reset(&self.ears, ring, ear);
                    *self.stage = Stage::Theta.pack();
                }
            }
            Stage::Place => {
                let cell = self.ears.cells(ear).at(0_usize);
                match board.find(cell) {
                    tile if tile == cell => self.lock(),
                    tile => self.nudge(board, tile, cell, ear.ranks().end)?,
                }
            }
            Stage::Feed { entered, ahead } => self.feed(board, ear, ring.from, entered, ahead)?,
            Stage::Theta => {
                if !self.theta.plan(board, &mut self.blank, ring.from)? {
                    self.lock();
                }
            }
        }
        Ok(true)
    }

    fn lock(&mut self) {
        self.ears.list.pop();
        *self.stage = Stage::Begin.pack();
    }

    fn begin(
        &mut self,
        board: &mut TileGraph<'_>,
        ear: Ear,
        root: u8,
        is_theta: bool,
    ) -> Result<(), Stuck> {
        let (cells, ranks) = (self.ears.cells(ear), ear.ranks());
        let region = board.regions.of(cells.at(0_usize));
        let odd_step = |limit| self.ears.odd_step(&board.links, board.regions.cells(region), limit);
        // This may be the last chance to change the parity.
        let odd_step = odd_step(ranks.end).filter(|_| is_theta || odd_step(ranks.start).is_none());
        if odd_step.is_some() || is_theta {
            if *self.blank.cell != root {
                return self.seek(board, root, ranks.end, None);
            }
            // Feeding an ear that closes an odd cycle changes the parity once for each cell.
            let is_odd_ear = cells.last().is_some_and(|&last| self.ears.is_odd(last, ear.to));
            let will_change = !is_theta && is_odd_ear && cells.len() % 2 == 1;
            let stage = match odd_step {
                Some((from, to)) if board.regions.is_odd(region, board.targets) != will_change => {
                    Stage::Cross(from, to)
                }
                _ => Stage::Return,
            };
            *self.stage = stage.pack();
        } else if board.is_home(cells) {
            self.lock();
        } else if cells.len() == 1 {
            *self.stage = Stage::Place.pack();
        } else {
            let rank = |cell| self.ears.rank(cell);
            self.blank.seek(board, &|_, to| rank(to) < ranks.end, &|to| rank(to) < ranks.start)?;
            *self.stage = Stage::Feed { entered: 0, ahead: 0 }.pack();
        }
        Ok(())
    }

    /// Each backward pass of the blank draws the tile on `ear.from` in, and pushes one out at `to`.
    fn feed(
        &mut self,
        board: &mut TileGraph<'_>,
        ear: Ear,
        root: u8,
        entered: u8,
        ahead: u8,
    ) -> Result<(), Stuck> {
        let Some(&target) = self.ears.cells(ear).iter().rev().nth(entered.into()) else {
            self.lock();
            return Ok(());
        };
        let (tile, limit) = (board.find(target), ear.ranks().start);
        let is_end = |cell| cell == ear.from || cell == ear.to;
        let (is_forward, stage) = if self.ears.rank(tile) >= limit {
            (false, Stage::Feed { entered, ahead: ahead + 1 })
        } else if ahead > 0 && is_end(tile) {
            // It has just been pushed out, and must stand aside while the train backs up.
            let is_near = |cell| cell == root || board.regions.of(cell) == board.regions.of(target);
            let is_spare =
                |&cell: &u8| is_near(cell) && self.ears.rank(cell) < limit && !is_end(cell);
            let aside = board.links.neighbors(tile).find(is_spare).ok_or(Stuck)?;
            return self.nudge(board, tile, aside, limit);
        } else if ahead > 0 {
            (true, Stage::Feed { entered, ahead: ahead - 1 })
        } else if tile != ear.from {
            return self.nudge(board, tile, ear.from, limit);
        } else {
            (false, Stage::Feed { entered: entered + 1, ahead })
        };
        *self.stage = stage.pack();
        let (entry, exit) = if is_forward { (ear.from, ear.to) } else { (ear.to, ear.from) };
        self.blank.pass(self.ears.cells(ear), is_forward, exit);
        self.seek(board, entry, limit, Some(tile))
    }

    /// Sends the blank round a loop once, the way that brings its tiles home sooner.
    fn turn_ring(&mut self, board: &mut TileGraph<'_>, ring: Ear) -> Result<(), Stuck> {
        let cells = self.ears.cells(ring);
        if board.is_home(cells) {
            self.lock();
            return Ok(());
        }
        if *self.blank.cell != ring.from {
            return self.seek(board, ring.from, ring.ranks().end, None);
        }
        let target = board.targets.at(cells.at(0_usize));
        let place = cells.iter().position(|&cell| cell == target).filter(|&place| place > 0);
        self.blank.pass(cells, 2 * place.ok_or(Stuck)? > cells.len(), ring.from);
        Ok(())
    }

    /// Moves the tile on `tile` one cell nearer to `target`, among the cells ranked below `limit`.
    fn nudge(
        &mut self,
        board: &mut TileGraph<'_>,
        tile: u8,
        target: u8,
        limit: usize,
    ) -> Result<(), Stuck> {
        let TileGraph { links, flood, .. } = board;
        let is_open = |cell| self.ears.rank(cell) < limit;
        flood.search(links, target, &|_, _, to| is_open(to), &|cell| cell == tile).ok_or(Stuck)?;
        let is_nearer = |cell| flood.distance(cell) < flood.distance(tile);
        let nearer = links.around(tile).map(|cell| is_nearer(cell).then_some(cell));
        self.blank.route.push(tile);
        self.blank.seek(board, &|_, to| is_open(to) && to != tile, &|to| nearer.contains(&Some(to)))
    }

    fn seek(
        &mut self,
        board: &mut TileGraph<'_>,
        end: u8,
        limit: usize,
        avoid: Option<u8>,
    ) -> Result<(), Stuck> {
        let allows = |_, to| self.ears.rank(to) < limit && Some(to) != avoid;
        self.blank.seek(board, &allows, &|cell| cell == end)
    }

    /// Walks to `end` without changing the parity.
    fn seek_evenly(&mut self, board: &mut TileGraph<'_>, ear: Ear, end: u8) -> Result<(), Stuck> {
        let allows = |from, to| self.ears.rank(to) < ear.ranks().end && !self.ears.is_odd(from, to);
        self.blank.seek(board, &allows, &|cell| cell == end)
    }
}
