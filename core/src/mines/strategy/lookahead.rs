//! Scores a guess by the chance to survive it and the move after.

use super::Planner;
use crate::bits::Bits;
use crate::mines::board::{BoardRules, Cells};
use crate::mines::deduce::mark::{KNOWN, MINE, OPEN};
use crate::mines::deduce::{Condition, Knowledge};
use crate::mines::sets::up_to;
use crate::mines::solve::{Counter, Goal};
use crate::slices::{Append, Slice};

/// The most cells that are scored.
const CANDIDATES: usize = 40;
/// The most of them that no clue touches.
const FREE_CANDIDATES: usize = 10;
/// A cell is scored only if its promise is at least this share of the best.
const CUTOFF: f64 = 0.9;
/// How much of a spared coin toss counts as safety.
const SPARED_WEIGHT: f64 = 0.9;
/// The weight of the second safest cell of the next move, beside the safest.
const SECOND_WEIGHT: f64 = 0.2;
/// Numbers that together are less likely than this are not tried.
const NEGLIGIBLE: f64 = 0.003;

/// The `N` cells of highest value, highest first.
#[derive(Default)]
struct Best<const N: usize>(heapless::Vec<(f64, u16), N>);

impl<const N: usize> Best<N> {
    fn offer(&mut self, value: f64, cell: u16) {
        let mut moved = (value, cell);
        for entry in self.0.iter_mut().filter(|entry| entry.0 < value) {
            moved = core::mem::replace(entry, moved);
        }
        if !self.0.is_full() {
            self.0.append(moved);
        }
    }
}

impl Planner<'_> {
    pub(super) fn look_ahead(&mut self) -> Option<u16> {
        let (mut best, mut top) = (None, None);
        for (promise, cell) in self.candidates().0 {
            let to_beat = best.map_or(0.0, |(score, _)| score);
            if promise <= to_beat || top.is_some_and(|top| promise < CUTOFF * top) {
                break;
            }
            let outlook = self.outlook(cell, to_beat / promise);
            if self.allowance.is_spent() {
                break;
            }
            if let Some(outlook) = outlook {
                top = top.or(Some(promise));
                if promise * outlook > to_beat || best.is_none() {
                    best = Some((promise * outlook, cell));
                }
            }
        }
        best.map(|(_, cell)| cell)
    }

    /// The chance to survive `cell`, with credit for the coin tosses that it spares.
    fn promise(&self, cell: u16) -> f64 {
        let risk = self.risk(cell);
        let spared = self.spared.at(cell).min(risk).min(1.0 - risk);
        1.0 - f64::from(risk) + SPARED_WEIGHT * f64::from(spared)
    }

    fn candidates(&self) -> Best<CANDIDATES> {
        let (mut all, mut free) = (Best::default(), Best::<FREE_CANDIDATES>::default());
        for cell in self.unknown_cells() {
            if self.known.link(cell) != 0 {
                all.offer(self.promise(cell), cell);
                continue;
            }
            // The fewer free cells a number counts, the more it tells.
            let mut neighbors = Cells::new();
            self.known.board.neighbors(cell, &mut neighbors);
            let unknown = neighbors.iter().filter(|&&other| !self.known.has(other, KNOWN));
            let doubt =
                |&it: &u16| if self.known.link(it) == 0 { 1.0 } else { 0.3 + self.risk(it) };
            free.offer(-f64::from(unknown.map(doubt).sum::<f32>()), cell);
        }
        for (_, cell) in free.0 {
            all.offer(self.promise(cell), cell);
        }
        all
    }

    /// The safety to expect of the next move if `cell` is safe. It may stop at any value below
    /// `needed` once that is out of reach. `None` if the cell's number is foregone, and so of no use.
    fn outlook(&mut self, cell: u16, needed: f64) -> Option<f64> {
        let truthful = self.known.board.rules.is_truthful();
        let safety = 1.0 - f64::from(self.risk(cell));
        let (mut seen, mut sum, mut outcomes) = (0.0, 0.0, 0);
        for shown in self.possible_numbers(cell).ones() {
            let assume = |known: &mut Knowledge<'_>| {
                known.decide(cell, false);
                known.show(cell, shown as u8);
            };
            let Some((share, next)) = self.suppose(Goal::Risks, assume, next_safety) else {
                continue;
            };
            (seen, sum, outcomes) =
                (seen + share / safety, sum + next * share / safety, outcomes + 1);
            // Where a count has several numbers, their shares overlap and prove nothing.
            let unseen = 1.0 - seen;
            if truthful && unseen > 1e-6 && sum + unseen < needed {
                return Some(sum + unseen);
            }
            if truthful && (unseen < 1e-6 || unseen < NEGLIGIBLE && outcomes > 1) {
                break;
            }
        }
        (outcomes > 1).then(|| sum / seen)
    }

    /// A set that holds every number that `cell` can show.
    fn possible_numbers(&self, cell: u16) -> u64 {
        let (known, board) = (self.known, &self.known.board);
        let [lowest, highest] = board.count_bounds(cell, |it| known.is_mine(it));
        if board.rules.is_truthful() {
            return up_to(highest as usize) >> lowest << lowest;
        }
        (lowest..=highest).fold(0, |numbers, count| numbers | board.rules.shows(count))
    }
}

impl BoardRules<'_> {
    /// Bounds on the count at `index`, where `is_mine` says what it knows of a cell.
    fn count_bounds(&self, index: u16, is_mine: impl Fn(u16) -> Option<bool>) -> [i32; 2] {
        self.neighbors(index, &mut Cells::new()).iter().fold([0, 0], |[low, high], &other| {
            let weight = self.weight(other);
            let [one, another] =
                [false, true].map(|guess| weight * i32::from(is_mine(other).unwrap_or(guess)));
            [low + one.min(another), high + one.max(another)]
        })
    }
}

/// A blend of the safety of the two best cells whose numbers would tell something.
fn next_safety(counter: &Counter<'_>) -> f64 {
    let (known, mut lowest, mut second) = (&counter.known, 1.0, 1.0);
    for cell in (0..known.board.area()).filter(|&cell| !known.has(cell, OPEN | MINE)) {
        let risk = counter.risk(cell);
        if risk < second && !is_foregone(counter, cell) {
            (lowest, second) = (risk.min(lowest), risk.max(lowest));
        }
    }
    match (lowest < 1.0, second < 1.0) {
        (true, true) => 1.0 - (1.0 - SECOND_WEIGHT) * lowest - SECOND_WEIGHT * second,
        (true, false) => 1.0 - lowest,
        (false, _) => 1.0,
    }
}

/// Whether it is plain what `cell` would show: its doubtful neighbours are none, or those of a clue.
fn is_foregone(counter: &Counter<'_>, cell: u16) -> bool {
    let doubtful = |&other: &u16| {
        let risk = counter.risk(other);
        other != cell && risk > 0.0 && risk < 1.0
    };
    let (known, mut neighbors) = (&counter.known, Cells::new());
    for other in known.board.neighbors(cell, &mut Cells::new()).iter().copied().filter(doubtful) {
        if known.link(other) == 0 {
            return false;
        }
        neighbors.append(other);
    }
    let Some(&first) = neighbors.first() else { return true };
    let (mut condition, mut foregone) = (Condition::default(), false);
    known.sources_of(first, |source| {
        known.read(source, &mut condition);
        let same = condition.cells.iter().copied().filter(doubtful).eq(neighbors.iter().copied());
        foregone |= same && condition.allowed.is_power_of_two();
    });
    foregone
}
