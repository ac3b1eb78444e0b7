//! Following one assumption until it contradicts itself.

mod trace;

use bytemuck::{Pod, Zeroable};

use super::marks::PencilMarks;
use super::scratch::{Scratch, gather};
use super::{Contradiction, Ground, Link};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::is_fixed;

/// Which inferences may be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reach {
    /// Whether to use other digits than the one assumed.
    pub(super) any_digit: bool,
    /// Whether a digit may be placed for having no other place in a house.
    pub(super) houses: bool,
    /// Whether several steps together may empty a cell or a house.
    pub(super) joins: bool,
    /// Whether several steps together may lead to a further one.
    pub(super) dynamic: bool,
    pub(super) rules: RuleUse,
    /// The most rounds, each of which draws on the steps of the last and then on the constraints.
    pub(super) rounds: u16,
}

/// What a variant's constraints may contribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RuleUse {
    None,
    /// Only the contradiction, and that straight from what the assumption removes.
    Ending,
    Steps,
}

/// A step's or a contradiction's cause. Its detail is a house, a digit's index, a cell or the place
/// of a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Assumed,
    LastDigit,
    LastPlace,
    Holds,
    Sees,
    Rule,
}

/// That a cell holds a digit, or does not.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Step(u32);

/// A step has ten bits of cell, four of the digit's index, three of cause, this flag that says that
/// the contradiction rests on it, and then its detail.
const NEEDED: u32 = 1 << 17;
/// The most constraints that a step can name.
pub(super) const MOST_CONSTRAINTS: usize = 1 << 14;

impl Step {
    fn new(cell: usize, digit: usize, cause: Cause, detail: usize) -> Self {
        Self((cell | digit << 10 | (cause as usize) << 14 | detail << 18) as u32)
    }

    const fn cell(self) -> usize {
        self.0 as usize % 1024
    }

    const fn digit(self) -> usize {
        (self.0 >> 10) as usize % 16
    }

    fn cause(self) -> Cause {
        use Cause::{Assumed, Holds, LastDigit, LastPlace, Rule, Sees};
        let causes = [Assumed, LastDigit, LastPlace, Holds, Sees];
        causes.get((self.0 >> 14 & 7) as usize).copied().unwrap_or(Rule)
    }

    const fn detail(self) -> u16 {
        (self.0 >> 18) as u16
    }

    fn rule(self) -> Option<u16> {
        (self.cause() == Cause::Rule).then_some(self.detail())
    }

    const fn places(self) -> bool {
        self.0 >> 14 & 7 <= Cause::LastPlace as u32
    }
}

/// How far an assumption has been followed. The steps are in the scratch memory, and so are the
/// candidates that they turn on and off. Tracing reuses those for the steps that it needs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail {
    length: usize,
    /// The next step to draw on or, when tracing, the last one looked at.
    next: usize,
    /// The round, the end of the steps that it draws on, and the constraints that it has tried.
    round: u16,
    round_end: usize,
    tried: usize,
    /// The contradiction, as a step that cannot be taken. `Assumed` stands for a candidate that is
    /// both on and off.
    end: Option<Step>,
    /// The constraint whose removals are being traced.
    traced_rule: Option<u16>,
    /// Once they all are, the next of its cells whose losses it may not need.
    doubted_place: Option<u16>,
}

/// A trail with what it runs over, for one piece of work.
pub(super) struct Walk<'s, 'a, 'm> {
    pub(super) trail: &'s mut Trail,
    pub(super) board: &'s PencilMarks<'a, 'm>,
    pub(super) scratch: &'s mut Scratch<'a, 'm>,
    pub(super) reach: Reach,
}

impl Walk<'_, '_, '_> {
    /// Does one piece of work, and once that is known says whether the assumption is false. The
    /// steps that show it are then marked.
    pub(super) fn refute(&mut self, cell: usize, digit: usize) -> Option<bool> {
        let (trail, rules) = (&mut *self.trail, self.reach.rules);
        if trail.end.is_some() {
            return self.trace();
        } else if trail.length == 0 {
            self.forget_candidates();
            self.scratch.changed.fill(0);
            self.take(Step::new(cell, digit, Cause::Assumed, 0));
            (self.trail.round, self.trail.round_end) = (1, 1);
        } else if trail.next < trail.round_end {
            let step = self.scratch.trail.at(trail.next);
            trail.next += 1;
            if step.places() {
                self.after_placing(step.cell(), step.digit());
            } else if rules != RuleUse::Ending {
                self.after_removing(step.cell(), step.digit());
            }
        } else if rules != RuleUse::None && trail.tried < self.board.census.clues().len() {
            self.try_rules();
        } else if trail.next < trail.length && trail.round < self.reach.rounds {
            (trail.round, trail.round_end, trail.tried) = (trail.round + 1, trail.length, 0);
        } else {
            return Some(false);
        }
        let end = self.trail.end?;
        self.forget_candidates();
        self.trail.next = self.trail.length;
        self.need_grounds(end);
        if end.cause() == Cause::Rule {
            (self.trail.traced_rule, self.trail.doubted_place) = (Some(end.detail()), Some(0));
        } else {
            self.scratch.off.update(end.cell(), |off| *off |= 1 << end.digit());
        }
        if end.cause() == Cause::Assumed {
            self.scratch.on.put(end.cell(), 1 << end.digit());
        }
        None
    }

    fn forget_candidates(&mut self) {
        self.scratch.on.fill(0);
        self.scratch.off.fill(0);
    }

    fn take(&mut self, step: Step) {
        let (trail, Scratch { on, off, changed, trail: steps, .. }) =
            (&mut *self.trail, &mut *self.scratch);
        let (same, opposite) = if step.places() { (on, off) } else { (off, on) };
        let digit = 1 << step.digit();
        if trail.end.is_none() && same.at(step.cell()) & digit == 0 {
            same.update(step.cell(), |set| *set |= digit);
            steps.put(trail.length, step);
            trail.length += 1;
            // The round whose constraints are all still to hear of it.
            changed.put(step.cell(), trail.round + u16::from(step.cause() == Cause::Rule));
            if opposite.at(step.cell()) & digit != 0 {
                trail.end = Some(Step::new(step.cell(), step.digit(), Cause::Assumed, 0));
            }
        }
    }

    fn after_placing(&mut self, cell: usize, digit: usize) {
        let board = self.board;
        if self.reach.any_digit {
            for other in (board.marks.at(cell) & !(1 << digit)).ones() {
                self.take(Step::new(cell, other, Cause::Holds, digit));
            }
        }
        for peer in board.peers(cell).filter(|&peer| board.marks.at(peer) >> digit & 1 != 0) {
            self.take(Step::new(peer, digit, Cause::Sees, cell));
        }
    }

    fn after_removing(&mut self, cell: usize, digit: usize) {
        let (board, reach) = (self.board, self.reach);
        if reach.any_digit {
            let (marks, off) = (board.marks.at(cell), self.scratch.off.at(cell));
            let step =
                |last: Option<_>| Step::new(cell, last.unwrap_or(digit), Cause::LastDigit, 0);
            self.take_last(marks & !(1 << digit), marks & !off, step);
        }
        for house in board.houses_of(cell).filter(|_| reach.houses) {
            let (mut rivals, mut left) = (0, 0);
            for (place, &other) in board.cells(house).iter().enumerate() {
                let marks = board.marks.at(other) * u16::from(usize::from(other) != cell);
                rivals |= (marks >> digit & 1) << place;
                left |= ((marks & !self.scratch.off.at(other)) >> digit & 1) << place;
            }
            let at = |last: Option<_>| last.map_or(cell, |it| board.cells(house).at(it).into());
            self.take_last(rivals, left, |last| {
                Step::new(at(last), digit, Cause::LastPlace, house)
            });
        }
    }

    /// After a candidate has gone from a cell or a house, where it had `rivals` of which some are
    /// `left`, takes the `step` for the one that must be true. That for none is a contradiction.
    fn take_last(&mut self, rivals: u16, left: u16, step: impl Fn(Option<usize>) -> Step) {
        let options = if self.reach.dynamic { left } else { rivals };
        if options == 0 || self.reach.joins && left == 0 {
            self.trail.end.get_or_insert(step(None));
        } else if is_fixed(options) {
            self.take(step(options.ones().next()));
        }
    }

    /// Narrows by the next constraint, among a few, that has a cell which has changed.
    fn try_rules(&mut self) {
        let (board, scratch, trail) = (self.board, &mut *self.scratch, &mut *self.trail);
        let tried = trail.tried;
        let has_news = |index| {
            trail.tried += 1;
            let constraint = scratch.constraints.get(index)?;
            let has_changed =
                constraint.indices().any(|cell| scratch.changed.at(cell) >= trail.round);
            has_changed.then_some((index, constraint))
        };
        let next = board.census.clues().skip(tried).take(4).find_map(has_news);
        let Some((index, constraint)) = next else { return };
        let (cells, demand) = (constraint.indices(), constraint.demand());
        let masks =
            gather(scratch.grid, cells, |cell| board.candidates(cell) & !scratch.off.at(cell));
        scratch.cost += demand.steps();
        if !masks.contains(&0) && demand.narrow(masks).is_none() {
            self.trail.end = Some(Step::new(0, 0, Cause::Rule, index));
        } else if self.reach.rules == RuleUse::Steps {
            for (place, cell) in cells.map(usize::from).enumerate() {
                for digit in (board.marks.at(cell) & !self.scratch.grid.at(place)).ones() {
                    self.take(Step::new(cell, digit, Cause::Rule, index));
                }
            }
        }
    }
}

impl Trail {
    /// Those of the `steps` that the contradiction rests on, in order.
    pub(super) fn needed(self, steps: &[Step]) -> impl Iterator<Item = Step> {
        steps.span(0..self.length).iter().copied().filter(|step| step.0 & NEEDED != 0)
    }

    /// How many of those are told: each digit that is placed, and each cell that a constraint narrows.
    pub(super) fn told(self, steps: &[Step]) -> usize {
        let mut last = None;
        let is_told = |step: &Step| {
            let now = Some((step.cell(), step.rule()));
            let is_new = core::mem::replace(&mut last, now) != now;
            step.places() || step.rule().is_some() && is_new
        };
        self.needed(steps).filter(is_told).count()
    }

    /// The places of the constraints that the contradiction rests on.
    pub(super) fn rules(self, steps: &[Step]) -> impl Iterator<Item = usize> {
        self.needed(steps).chain(self.end).filter_map(Step::rule).map(usize::from)
    }

    /// The houses in which a digit is left with one place or none.
    pub(super) fn houses(self, steps: &[Step]) -> impl Iterator<Item = usize> {
        let steps = self.needed(steps).chain(self.end);
        steps.filter(|step| step.cause() == Cause::LastPlace).map(|step| step.detail().into())
    }

    pub(super) fn contradiction(self, board: &PencilMarks) -> Option<Contradiction> {
        let Link { cell, digit, ground } = self.end?.link(board);
        Some(match ground {
            Ground::LastDigit => Contradiction::NoDigit(cell),
            Ground::LastPlace(house) => Contradiction::NoPlace(house, digit),
            Ground::Rule(index) => Contradiction::Rule(index),
            _ => Contradiction::Both(cell, digit),
        })
    }
}

impl Step {
    pub(super) fn link(self, board: &PencilMarks) -> Link {
        let (size, detail) = (board.view.size(), self.detail());
        let ground = match self.cause() {
            Cause::Assumed => Ground::Assumed,
            Cause::LastDigit => Ground::LastDigit,
            Cause::LastPlace => Ground::LastPlace(board.name(detail.into())),
            Cause::Holds => Ground::Holds(detail as u8 + 1),
            Cause::Sees => Ground::Sees(size.cell(detail.into())),
            Cause::Rule => Ground::Rule(detail),
        };
        Link { cell: size.cell(self.cell()), digit: self.digit() as u8 + 1, ground }
    }
}
