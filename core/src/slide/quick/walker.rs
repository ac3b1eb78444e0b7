//! Solving by walks of the blank: fills the ears one by one, youngest first.

use bytemuck::{Pod, Zeroable};

use super::ears::Ear;
use super::regions::Freedom;
use super::{QuickSolver, Stuck, TileGraph};
use crate::slices::Slice;
use crate::slide::cell_set::CellSet;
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
        let start = *self.cell;
        let end = flood.start([start]).spread(links, &|from, _, to| allows(from, to), ends);
        let trail = flood.trail(end.ok_or(Stuck)?);
        trail.filter(|&cell| cell != start).for_each(|cell| self.route.push(cell));
        Ok(())
    }
}

/// How far the work on the youngest ear has come.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Filling {
    stage: u8,
    /// The tiles enter like a train. `entered` are in, and have been pushed `ahead` cells too far.
    entered: u8,
    ahead: u8,
}

const BEGIN: u8 = 0;
/// Parity is right once the blank is back at the root.
const RETURN: u8 = 1;
const FILL: u8 = 2;
/// The blank wanders. It has taken `entered` steps in the theta, and comes from the cell `ahead`.
const STIR: u8 = 3;

/// The tries after which six tiles are taken to be in an order that their theta cannot mend.
const PROJECTIVE_TRIES: u32 = 48;
/// One pass through an ear may change nothing, so a stir has the steps for several.
const STIR_STEPS: u8 = 24;

impl QuickSolver<'_> {
    /// Plans the next walk, which may be empty. Returns false when the board is solved.
    pub(super) fn plan_walk(&mut self) -> Result<bool, Stuck> {
        let Some(&ear) = self.ears.list.last() else { return Ok(false) };
        let (ring, second) = self.ears.oldest(ear, &self.board);
        // Turning a ring of up to three tiles gives every even order, but a longer ring needs help.
        let is_theta = second == Some(ear) && ring.ranks().len() > 3;
        match self.filling.stage {
            BEGIN if ear.is_loop() => self.turn_ring(ear)?,
            BEGIN => self.begin(ear, ring.from, is_theta)?,
            RETURN => {
                self.seek_evenly(ear, ring.from)?;
                self.filling.stage = FILL;
                if is_theta {
                    self.theta.reset(&self.ears, ring, ear);
                }
            }
            STIR => self.stir(ear, ring.from)?,
            _ if !is_theta => self.feed(ear, ring.from)?,
            _ if ring.ranks().len() + ear.ranks().len() == 6
                && self.theta.trials.failures > PROJECTIVE_TRIES =>
            {
                *self.filling = Filling { stage: STIR, entered: 0, ahead: *self.blank.cell };
            }
            _ if self.theta.plan(&self.board, &mut self.blank)? => {}
            _ => self.lock(),
        }
        Ok(true)
    }

    /// Takes one step of a random walk through the theta that ends in `ear`, and the next ear of its
    /// region. Filling that again leaves the theta in another order, which one time in six is among
    /// the [few](super::projective) that it can solve alone.
    fn stir(&mut self, ear: Ear, root: u8) -> Result<(), Stuck> {
        let Self { board, ears, blank, filling, theta, .. } = self;
        let (region, here) = (board.regions.of(ears.cells(ear).at(0_usize)), *blank.cell);
        let is_kin = |ear: &Ear| board.regions.of(ears.cells(*ear).at(0_usize)) == region;
        let (count, last) = (1..).zip(ears.locked()).find(|it| is_kin(&it.1)).unwrap_or((0, ear));
        filling.entered += u8::from(ears.rank(here) < ear.ranks().end);
        if filling.entered > STIR_STEPS {
            ears.list.unpop(count);
            **filling = Filling::default();
            return Ok(());
        }
        let is_open = |&cell: &u8| {
            let is_inside = cell == root || board.regions.of(cell) == region;
            is_inside && cell != filling.ahead && ears.rank(cell) < last.ranks().end
        };
        let onward = || board.links.neighbors(here).filter(is_open);
        blank.route.push(onward().nth(theta.trials.roll(onward().count())).ok_or(Stuck)?);
        filling.ahead = here;
        Ok(())
    }

    fn lock(&mut self) {
        self.ears.list.pop();
        *self.filling = Filling::default();
    }

    fn begin(&mut self, ear: Ear, root: u8, is_theta: bool) -> Result<(), Stuck> {
        let Self { board, ears, blank, .. } = self;
        let (cells, ranks, first) = (ears.cells(ear), ear.ranks(), ears.cells(ear).at(0_usize));
        let region = board.regions.of(first);
        let odd_step = |limit| ears.odd_step(board, region, limit);
        // This may be the last chance to change the parity.
        let odd_step = (board.regions.freedom(region) != Freedom::EVEN)
            .then(|| odd_step(ranks.end).filter(|_| is_theta || odd_step(ranks.start).is_none()))
            .flatten();
        if odd_step.is_some() || is_theta {
            if *blank.cell != root {
                return self.seek(root, ranks.end, None);
            }
            // Feeding an ear that closes an odd cycle changes the parity once for each cell.
            let is_odd_ear = cells.last().is_some_and(|&last| ears.is_odd(last, ear.to));
            let will_change = !is_theta && is_odd_ear && cells.len() % 2 == 1;
            let is_wrong = board.regions.is_odd(region, board.targets) != will_change;
            if let Some((from, to)) = odd_step.filter(|_| is_wrong) {
                blank.route.push(to);
                self.seek_evenly(ear, from)?;
            }
            self.filling.stage = RETURN;
        } else if board.is_home(cells) {
            self.lock();
        } else if cells.len() == 1 {
            // A lone cell takes its tile directly.
            self.nudge(self.board.find(first), first, ranks.end)?;
        } else {
            let rank = |cell| ears.rank(cell);
            blank.seek(board, &|_, to| rank(to) < ranks.end, &|to| rank(to) < ranks.start)?;
            self.filling.stage = FILL;
        }
        Ok(())
    }

    /// Each backward pass of the blank draws the tile on `ear.from` in, and pushes one out at `to`.
    fn feed(&mut self, ear: Ear, root: u8) -> Result<(), Stuck> {
        let Self { board, ears, filling: Filling { entered, ahead, .. }, .. } = self;
        let Some(&target) = ears.cells(ear).iter().rev().nth((*entered).into()) else {
            self.lock();
            return Ok(());
        };
        let (tile, limit) = (board.find(target), ear.ranks().start);
        let is_end = |cell| cell == ear.from || cell == ear.to;
        let is_forward = ears.rank(tile) < limit && *ahead > 0;
        if ears.rank(tile) >= limit {
            *ahead += 1;
        } else if is_forward && is_end(tile) {
            // It has just been pushed out, and must stand aside while the train backs up.
            let is_near = |cell| cell == root || board.regions.of(cell) == board.regions.of(target);
            let is_spare = |&cell: &u8| is_near(cell) && ears.rank(cell) < limit && !is_end(cell);
            let aside = board.links.neighbors(tile).find(is_spare).ok_or(Stuck)?;
            return self.nudge(tile, aside, limit);
        } else if is_forward {
            *ahead -= 1;
        } else if tile != ear.from {
            return self.nudge(tile, ear.from, limit);
        } else {
            *entered += 1;
        }
        let (entry, exit) = if is_forward { (ear.from, ear.to) } else { (ear.to, ear.from) };
        self.blank.pass(self.ears.cells(ear), is_forward, exit);
        self.seek(entry, limit, Some(tile))
    }

    /// Sends the blank round a loop once, the way that brings its tiles home sooner.
    fn turn_ring(&mut self, ring: Ear) -> Result<(), Stuck> {
        let cells = self.ears.cells(ring);
        if self.board.is_home(cells) {
            self.lock();
            return Ok(());
        }
        if *self.blank.cell != ring.from {
            return self.seek(ring.from, ring.ranks().end, None);
        }
        let target = self.board.targets.at(cells.at(0_usize));
        let place = cells.iter().position(|&cell| cell == target).filter(|&place| place > 0);
        self.blank.pass(cells, 2 * place.ok_or(Stuck)? > cells.len(), ring.from);
        Ok(())
    }

    /// Moves the tile on `tile` one cell nearer to `target`, among the cells ranked below `limit`.
    fn nudge(&mut self, tile: u8, target: u8, limit: usize) -> Result<(), Stuck> {
        let TileGraph { links, flood, .. } = &mut self.board;
        let is_open = |cell| self.ears.rank(cell) < limit;
        let flood = flood.start([target]);
        flood.spread(links, &|_, _, to| is_open(to), &|cell| cell == tile).ok_or(Stuck)?;
        let is_nearer = |cell| flood.distance(cell) < flood.distance(tile);
        let mut nearer = CellSet::EMPTY;
        links
            .neighbors(tile)
            .filter(|&cell| is_nearer(cell))
            .for_each(|cell| _ = nearer.insert(cell));
        let allows = |_, to| is_open(to) && to != tile;
        self.blank.route.push(tile);
        self.blank.seek(&mut self.board, &allows, &|to| nearer.contains(to))
    }

    fn seek(&mut self, end: u8, limit: usize, avoid: Option<u8>) -> Result<(), Stuck> {
        let allows = |_, to| self.ears.rank(to) < limit && Some(to) != avoid;
        self.blank.seek(&mut self.board, &allows, &|cell| cell == end)
    }

    /// Walks to `end` without changing the parity.
    fn seek_evenly(&mut self, ear: Ear, end: u8) -> Result<(), Stuck> {
        let allows = |from, to| self.ears.rank(to) < ear.ranks().end && !self.ears.is_odd(from, to);
        self.blank.seek(&mut self.board, &allows, &|cell| cell == end)
    }
}
