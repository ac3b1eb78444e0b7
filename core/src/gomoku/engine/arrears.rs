//! The work that captures bring. It is too much for one slice, so it is done a piece at a time.

use super::node::Step;
use super::plane::{Spot, Spots, spot};
use super::position::Position;
use super::steps::{self, Charges};
use crate::Cell;
use crate::gomoku::Point;
use crate::gomoku::captures::Captures;

/// How far that work has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrears {
    /// Whether any point may be [stale](Position::stale).
    has_stale: bool,
    /// The rows that have been searched for captures.
    rows: u8,
    /// A point where the side to move captures the most stones, and how many.
    best: Option<(u16, u16)>,
}

impl<const BLOCKS: usize> Position<'_, BLOCKS> {
    /// Removes or restores captured stones, and leaves their lines for later.
    pub fn set_captured(&mut self, captures: Captures, by: Cell, point: Point) {
        if let Some(extras) = self.rules.capturing().filter(|_| captures != Captures::NONE) {
            self.arrears.has_stale = true;
            (extras.captured_stones)(captures, self.rules, by, &mut |cell| {
                self.note(spot::<BLOCKS>(cell), point);
                self.stale.insert(spot::<BLOCKS>(cell));
            });
        }
    }

    /// Does a piece of what must come before `step`, and gives its cost, unless all is done.
    pub fn catch_up(&mut self, step: Step, charges: Charges) -> Option<u32> {
        match step {
            _ if self.renew_stale() => Some(charges.renewing),
            Step::Enter(_) => self.seek_captures(),
            _ => None,
        }
    }

    /// Renews the lines of one captured stone, and says whether any was left.
    fn renew_stale(&mut self) -> bool {
        let next = self.arrears.has_stale.then(|| self.stale.iter().next()).flatten();
        if let Some(at) = next {
            self.stale.remove(at);
            self.renew(at, false);
        }
        self.arrears.has_stale = next.is_some();
        next.is_some()
    }

    /// Looks for the captures from one more row, and gives the steps that it took. After `None`, the
    /// next call begins again.
    fn seek_captures(&mut self) -> Option<u32> {
        let (extras, row) = (self.rules.capturing()?, core::mem::take(&mut self.arrears.rows));
        if row == self.rules.size().height() {
            return None;
        }
        let (mut points, mut best, mut finds) = match row {
            0 => (Spots::NONE, None, 0),
            _ => (*self.capturing, self.arrears.best, 0),
        };
        let mut visit = |cell, stones| {
            points.insert(spot::<BLOCKS>(cell));
            finds += 1;
            if best.is_none_or(|(_, most)| stones > most) {
                best = Some((spot::<BLOCKS>(cell) as u16, stones));
            }
        };
        let stones = (extras.capture_points)(&self.goban(), row, self.turn.player, &mut visit);
        (*self.capturing, self.arrears.best, self.arrears.rows) = (points, best, row + 1);
        Some(steps::CAPTURE_ROW + steps::CAPTOR * stones + steps::CAPTURE * finds)
    }

    /// The largest capture of the side to move, on entering a node.
    pub fn best_capture(&self) -> Option<(Spot, u16)> {
        self.arrears.best.map(|(at, stones)| (at.into(), stones))
    }
}
