//! One piece of a sweep's work.

use super::blocks::{self, Block};
use super::visited::{Origin, Visited};
use super::{Event, Phase, SCORES, Sweep};
use crate::slices::Slice;
use crate::slide::Motion;
use crate::slide::cell_set::CellSet;
use crate::slide::graph::{Links, Step};
use crate::slide::quick::TileGraph;
use crate::slide::solve::SearchTables;

const SLOTS_PER_PIECE: usize = 1024;

/// What one piece of work has at hand. Its methods return `Err` to end it early.
pub(super) struct Piece<'p, 'w> {
    pub(super) tables: &'p mut SearchTables<'w>,
    /// For each code and cell, how far that is from a target cell with the code.
    pub(super) distances: &'p mut [u8],
    pub(super) visited: Visited<'p>,
    pub(super) seeks: bool,
    pub(super) cost: u32,
}

impl Piece<'_, '_> {
    pub(super) fn work(&mut self, sweep: &mut Sweep) -> Result<Event, Event> {
        let area = self.links().area();
        sweep.phase = match sweep.phase {
            Phase::Idle => return Ok(Event::Exhausted),
            Phase::Clear(first) => {
                self.cost += SLOTS_PER_PIECE.min(2 * sweep.scope.capacity) as u32 / 16;
                match self.visited.clear(first, SLOTS_PER_PIECE) {
                    true => Phase::Clear(first + SLOTS_PER_PIECE),
                    false if sweep.layer.is_empty() => Phase::Measure(0),
                    false => Phase::Sift(0, sweep.layer.end),
                }
            }
            Phase::Measure(code) if sweep.scope.is_scored() && code < area => {
                self.measure(sweep, code);
                Phase::Measure(code + 1)
            }
            Phase::Measure(_) => {
                let SearchTables { source, target, measured, position, .. } = self.tables;
                position.copy_from(source);
                measured.copy_from(target);
                sweep.is_measured = sweep.scope.is_scored();
                let codes = self.links().cells().zip(&*self.tables.source);
                let scores = codes.map(|(cell, &code)| self.distance(code, cell));
                let score = scores.fold(0, u16::saturating_add);
                sweep.floor = score;
                self.add(Origin { score, ..Origin::default() })?;
                return Ok(self.open_layer(sweep));
            }
            Phase::Sift(node, end) if node < end => {
                self.tables.position.copy_from(self.visited.position(node));
                if blocks::meets(self.tables.position, self.tables.target) {
                    self.add(Origin::default())?;
                }
                Phase::Sift(node + 1, end)
            }
            Phase::Sift(..) => {
                sweep.layer = 0..0;
                return Ok(self.open_layer(sweep));
            }
            Phase::Count(node) if node < sweep.layer.end => {
                self.visit_tiles(sweep, node, true)?;
                Phase::Count(node + 1)
            }
            Phase::Count(_) => {
                let mut room = sweep.scope.width;
                let fills = |&count: &u32| {
                    room = room.saturating_sub(count as usize);
                    room == 0
                };
                let cut = self.tables.histogram.iter().position(fills);
                sweep.cut = cut.map_or(u16::MAX, |cut| sweep.floor.saturating_add(cut as u16));
                Phase::Expand(sweep.layer.start)
            }
            Phase::Expand(node) if node < sweep.layer.end => {
                match self.tables.rules.motion() {
                    Motion::Blocks => self.visit_blocks(node)?,
                    _ => self.visit_tiles(sweep, node, false)?,
                }
                Phase::Expand(node + 1)
            }
            Phase::Expand(_) => {
                sweep.depth += 1;
                return Ok(self.open_layer(sweep));
            }
        };
        Ok(Event::Working)
    }

    fn measure(&mut self, sweep: &Sweep, code: usize) {
        let SearchTables { quick, target, measured, .. } = self.tables;
        let TileGraph { links, flood, .. } = &mut quick.board;
        let has_moved = |(&old, &new): (&u8, &u8)| old != new && [old, new].contains(&(code as u8));
        if sweep.is_measured && !measured.iter().zip(&**target).any(has_moved) {
            return;
        }
        flood.fill(links, links.cells().filter(|&cell| usize::from(target.at(cell)) == code));
        let row = self.distances.span_mut(code * links.area()..(code + 1) * links.area());
        let is_blank = sweep.blank == Some(code as u8);
        for (cell, distance) in links.cells().zip(row) {
            *distance = if is_blank { 0 } else { flood.distance(cell) };
        }
        self.cost += links.cost();
    }

    fn links(&self) -> &Links<'_> {
        &self.tables.quick.board.links
    }

    /// 0 in a search without scores.
    fn distance(&self, code: u8, cell: u8) -> u16 {
        let index = usize::from(code) * self.links().area() + usize::from(cell);
        self.distances.at_or_default(index).into()
    }

    fn open_layer(&mut self, sweep: &mut Sweep) -> Event {
        sweep.layer = sweep.layer.end..self.visited.count;
        if sweep.layer.is_empty() {
            sweep.phase = Phase::Idle;
            return Event::Exhausted;
        }
        sweep.cut = u16::MAX;
        sweep.phase = Phase::Expand(sweep.layer.start);
        if sweep.scope.is_scored() {
            let best = sweep.layer.clone().map(|node| self.visited.origin(node).score).min();
            sweep.floor = best.unwrap_or_default().saturating_sub(self.stride());
            self.tables.histogram.fill(0);
            sweep.phase = Phase::Count(sweep.layer.start);
            self.cost += sweep.layer.len() as u32 / 2;
        }
        Event::Layer
    }

    /// The most that one move can change the score.
    fn stride(&self) -> u16 {
        let (size, motion) = (self.tables.rules.size(), self.tables.rules.motion());
        if motion == Motion::Lines { size.width().max(size.height()).into() } else { 1 }
    }

    /// Stores the position at hand, which may be the target.
    fn add(&mut self, origin: Origin) -> Result<(), Event> {
        let SearchTables { position, target, .. } = &*self.tables;
        self.cost += 2 + position.len() as u32 / 8;
        let is_new = self.visited.insert(position, origin)?;
        let is_found = self.seeks && is_new && origin.score == 0 && position == target;
        if is_found { Err(Event::Found) } else { Ok(()) }
    }

    /// Counts the children of `node`, or adds those that make the cut.
    fn visit_tiles(&mut self, sweep: &mut Sweep, node: usize, counts: bool) -> Result<(), Event> {
        self.tables.position.copy_from(self.visited.position(node));
        let origin = self.visited.origin(node);
        let [cell, way] = origin.change;
        let back = self.links().reverse(Step { cell, way });
        let Some(left) = sweep.scope.depth.checked_sub(sweep.depth + 1) else { return Ok(()) };
        let reach = left.saturating_mul(self.stride().into());
        self.cost += self.links().cost() / 8;
        let blank = sweep.blank;
        let is_pivot = |&code: &u8| blank.is_none_or(|blank| blank == code);
        let mut next = 0;
        while let Some(skipped) = self.tables.position.iter().skip(next).position(is_pivot) {
            let cell = (next + skipped) as u8;
            next += skipped + 1;
            for way in 0..self.links().around(cell).len() as u8 {
                let Some(step) = self.step_at(sweep, Step { cell, way }) else { continue };
                let score = self.score_after(sweep, origin.score, step);
                if usize::from(score) > reach || sweep.depth > 0 && step == back {
                    continue;
                }
                let width = self.visited.count - sweep.layer.end;
                if counts {
                    let bucket = usize::from(score.saturating_sub(sweep.floor)).min(SCORES - 1);
                    self.tables.histogram.update(bucket, |count| *count = count.saturating_add(1));
                } else if score > sweep.cut || score == sweep.cut && width >= sweep.scope.width {
                    sweep.is_exact = false;
                } else {
                    let SearchTables { quick, position, .. } = self.tables;
                    quick.board.links.advance(position, step);
                    let change = [step.cell, step.way];
                    self.add(Origin { parent: node as u32, change, score })?;
                    self.tables.position.copy_from(self.visited.position(node));
                }
            }
        }
        Ok(())
    }

    /// The reverse of the blank's `step`, or else `step` if it turns the line that ends on its cell.
    fn step_at(&self, sweep: &Sweep, step: Step) -> Option<Step> {
        let (links, position) = (self.links(), &*self.tables.position);
        let (cell, next) = (step.cell, links.ahead(step));
        match sweep.blank {
            Some(blank) => (position.at(next) != blank).then(|| links.reverse(step)),
            None if step.way % 2 == 1 => (next < cell).then_some(step),
            None => (next > cell).then_some(step),
        }
    }

    fn score_after(&mut self, sweep: &Sweep, score: u16, step: Step) -> u16 {
        let (links, position) = (self.links(), &*self.tables.position);
        let shift = |score: u16, cell| {
            let (code, next) = (position.at(cell), links.ahead(Step { cell, ..step }));
            score.wrapping_add(self.distance(code, next)).wrapping_sub(self.distance(code, cell))
        };
        let score = match sweep.blank {
            Some(_) => shift(score, step.cell),
            None => links.line(step).fold(score, shift),
        };
        self.cost += u32::from(self.stride());
        score
    }

    fn visit_blocks(&mut self, node: usize) -> Result<(), Event> {
        let SearchTables { rules, quick, position, target, parts, .. } = self.tables;
        let (TileGraph { links, flood, .. }, mut block) = (&mut quick.board, Block::new(parts));
        let mut beside_blank = CellSet::EMPTY;
        position.copy_from(self.visited.position(node));
        for (cell, _) in links.cells().zip(&**position).filter(|(_, code)| **code == 0) {
            links.around(cell).iter().for_each(|&next| _ = beside_blank.insert(next));
        }
        for anchor in links.cells() {
            if position.at(anchor) == 0 || block.seen.contains(anchor) {
                continue;
            }
            block.lift(links, position, anchor);
            self.cost += links.cost();
            let may_move = block.parts().iter().any(|&[cell, _]| beside_blank.contains(cell));
            if may_move {
                block.roam(links, flood, position);
            }
            for &to in flood.reached().iter().skip(1).filter(|_| may_move) {
                block.put(rules, position, to);
                self.cost += 2 + position.len() as u32 / 8;
                let origin = Origin { parent: node as u32, change: [anchor, to], score: 0 };
                let is_new = self.visited.insert(position, origin)?;
                if self.seeks && is_new && blocks::meets(position, target) {
                    return Err(Event::Found);
                }
                block.erase(rules, position, to);
            }
            block.put(rules, position, anchor);
        }
        Ok(())
    }
}
