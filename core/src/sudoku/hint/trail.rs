//! Following one assumption until it contradicts itself, and tracing back the steps that mattered.

use super::marks::{PencilMarks, Scratch};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Step {
    cell: u8,
    digit: u8,
    cause: Cause,
    detail: u16,
}

/// The bit of a packed step that says that the contradiction rests on it.
const NEEDED: u16 = 1 << 15;

impl Step {
    fn new(cell: usize, digit: usize, cause: Cause, detail: usize) -> Self {
        Self { cell: cell as u8, digit: digit as u8, cause, detail: detail as u16 }
    }

    fn pack(self) -> [u16; 2] {
        [u16::from(self.cell) | u16::from(self.digit) << 8 | (self.cause as u16) << 12, self.detail]
    }

    fn unpack([word, detail]: [u16; 2]) -> Self {
        let cause = match word >> 12 & 7 {
            0 => Cause::Assumed,
            1 => Cause::LastDigit,
            2 => Cause::LastPlace,
            3 => Cause::Holds,
            4 => Cause::Sees,
            _ => Cause::Rule,
        };
        Self { cell: word as u8, digit: (word >> 8 & 15) as u8, cause, detail }
    }

    fn places(self) -> bool {
        matches!(self.cause, Cause::Assumed | Cause::LastDigit | Cause::LastPlace)
    }
}

/// How far an assumption has been followed. The steps are in the scratch memory, and so are the
/// candidates that they turn on and off. Tracing reuses those for the steps that it needs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail {
    length: usize,
    /// The next step to draw on or, when tracing, the last one looked at.
    next: usize,
    /// The next constraint to try, and how many in a row have given nothing.
    rule: usize,
    idle_rules: usize,
    /// The contradiction, as a step that cannot be taken. `Assumed` stands for a candidate that is
    /// both on and off.
    end: Option<Step>,
    /// The constraint whose removals are being traced.
    traced_rule: Option<u16>,
}

/// What one piece of work came to.
pub(super) enum Outcome {
    Unfinished,
    Harmless,
    /// The assumption is false, and the steps that show it are marked.
    Refuted,
}

impl Trail {
    pub(super) fn assume(scratch: &mut Scratch, cell: usize, digit: usize) -> Self {
        scratch.on.fill(0);
        scratch.off.fill(0);
        let mut trail = Self::default();
        trail.take(scratch, Step::new(cell, digit, Cause::Assumed, 0));
        trail
    }

    pub(super) fn work(
        &mut self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        reach: Reach,
    ) -> Outcome {
        if self.end.is_some() {
            return self.trace(board, scratch);
        }
        if self.next < self.length {
            let step = Step::unpack(scratch.trail.at(self.next));
            self.next += 1;
            if step.places() {
                self.after_placing(board, scratch, step, reach);
            } else if reach.rules != RuleUse::Ending {
                self.after_removing(board, scratch, step, reach);
            }
        } else if reach.rules != RuleUse::None && self.idle_rules < board.census.constraints {
            self.try_rule(board, scratch, reach);
        } else {
            return Outcome::Harmless;
        }
        if let Some(end) = self.end {
            scratch.on.fill(0);
            scratch.off.fill(0);
            self.next = self.length;
            need_grounds(board, scratch, end);
            if end.cause != Cause::Rule {
                scratch.off.update(end.cell, |off| *off |= 1 << end.digit);
            }
            if end.cause == Cause::Assumed {
                scratch.on.put(end.cell, 1 << end.digit);
            }
        }
        Outcome::Unfinished
    }

    fn take(&mut self, scratch: &mut Scratch, step: Step) {
        let (same, opposite) = match step.places() {
            true => (&mut *scratch.on, &*scratch.off),
            false => (&mut *scratch.off, &*scratch.on),
        };
        let digit = 1 << step.digit;
        if self.end.is_none() && same.at(step.cell) & digit == 0 {
            same.update(step.cell, |set| *set |= digit);
            scratch.trail.put(self.length, step.pack());
            self.length += 1;
            self.idle_rules = 0;
            if opposite.at(step.cell) & digit != 0 {
                self.end = Some(Step { cause: Cause::Assumed, ..step });
            }
        }
    }

    fn after_placing(
        &mut self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        step: Step,
        reach: Reach,
    ) {
        let (cell, digit) = (usize::from(step.cell), usize::from(step.digit));
        if reach.any_digit {
            for other in (board.marks.at(cell) & !(1 << digit)).ones() {
                self.take(scratch, Step::new(cell, other, Cause::Holds, digit));
            }
        }
        for peer in board.peers(cell).filter(|&peer| board.marks.at(peer) >> digit & 1 != 0) {
            self.take(scratch, Step::new(peer, digit, Cause::Sees, cell));
        }
    }

    fn after_removing(
        &mut self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        step: Step,
        reach: Reach,
    ) {
        let (cell, digit) = (usize::from(step.cell), usize::from(step.digit));
        if reach.any_digit {
            let marks = board.marks.at(cell);
            match last_one(marks & !(1 << digit), marks & !scratch.off.at(cell), reach) {
                Some(None) => {
                    _ = self.end.get_or_insert(Step::new(cell, digit, Cause::LastDigit, 0))
                }
                Some(Some(last)) => self.take(scratch, Step::new(cell, last, Cause::LastDigit, 0)),
                None => {}
            }
        }
        for house in board.houses_of(cell).filter(|_| reach.houses) {
            let (mut rivals, mut left) = (0, 0);
            for (place, &other) in board.cells(house).iter().enumerate() {
                let marks = board.marks.at(other) * u16::from(usize::from(other) != cell);
                rivals |= (marks >> digit & 1) << place;
                left |= ((marks & !scratch.off.at(other)) >> digit & 1) << place;
            }
            let step = |cell| Step::new(cell, digit, Cause::LastPlace, house);
            match last_one(rivals, left, reach) {
                Some(None) => _ = self.end.get_or_insert(step(cell)),
                Some(Some(last)) => self.take(scratch, step(board.cells(house).at(last).into())),
                None => {}
            }
        }
    }

    fn try_rule(&mut self, board: &PencilMarks, scratch: &mut Scratch, reach: Reach) {
        let index = self.rule;
        self.rule = if index + 1 < board.census.constraints { index + 1 } else { 0 };
        self.idle_rules += 1;
        let Some(constraint) = scratch.constraints.get(index) else { return };
        let cells = constraint.indices().iter().map(|&cell| usize::from(cell));
        if cells.clone().all(|cell| scratch.off.at(cell) == 0) {
            return;
        }
        let masks = scratch.grid.span_mut(0..cells.len());
        for (mask, cell) in masks.iter_mut().zip(cells.clone()) {
            *mask = board.marks.at(cell) & !scratch.off.at(cell) | board.filled.at(cell);
        }
        if constraint.demand().narrow(masks).is_none() {
            self.end = Some(Step::new(0, 0, Cause::Rule, index));
            return;
        }
        for (place, cell) in cells.enumerate().filter(|_| reach.rules == RuleUse::Steps) {
            for digit in (board.marks.at(cell) & !scratch.grid.at(place)).ones() {
                self.take(scratch, Step::new(cell, digit, Cause::Rule, index));
            }
        }
    }

    /// Looks at one more step, going backwards.
    fn trace(&mut self, board: &PencilMarks, scratch: &mut Scratch) -> Outcome {
        let Some(index) = self.next.checked_sub(1) else { return Outcome::Refuted };
        self.next = index;
        let step = Step::unpack(scratch.trail.at(index));
        // What one use of a constraint removes rests on what came before, not on each other.
        let rule = (step.cause == Cause::Rule).then_some(step.detail);
        if let Some(traced) = self.traced_rule.take_if(|traced| Some(*traced) != rule) {
            need_grounds(board, scratch, Step::new(0, 0, Cause::Rule, traced.into()));
        }
        let needed = if step.places() { &scratch.on } else { &scratch.off };
        if needed.at(step.cell) >> step.digit & 1 != 0 {
            scratch.trail.update(index, |[word, _]| *word |= NEEDED);
            self.traced_rule = rule;
            if rule.is_none() {
                need_grounds(board, scratch, step);
            }
        }
        Outcome::Unfinished
    }

    /// The steps that the contradiction rests on, in order.
    fn needed<'t>(&self, steps: &'t [[u16; 2]]) -> impl Iterator<Item = Step> + use<'t> {
        let steps = steps.span(0..self.length).iter();
        steps.filter(|[word, _]| word & NEEDED != 0).map(|&step| Step::unpack(step))
    }

    pub(super) fn complexity(&self, scratch: &Scratch) -> usize {
        self.needed(scratch.trail).count()
    }

    /// The houses in which a digit is left with one place or none.
    pub(super) fn houses<'t>(&self, scratch: &'t Scratch) -> impl Iterator<Item = usize> + use<'t> {
        let steps = self.needed(scratch.trail).chain(self.end);
        steps.filter(|step| step.cause == Cause::LastPlace).map(|step| step.detail.into())
    }

    pub(super) fn links(
        &self,
        board: &PencilMarks,
        scratch: &Scratch,
        visit: &mut dyn FnMut(Link),
    ) {
        let size = board.view.size();
        for Step { cell, digit, cause, detail } in self.needed(scratch.trail) {
            let ground = match cause {
                Cause::Assumed => Ground::Assumed,
                Cause::LastDigit => Ground::LastDigit,
                Cause::LastPlace => Ground::LastPlace(board.name(detail.into())),
                Cause::Holds => Ground::Holds(detail as u8 + 1),
                Cause::Sees => Ground::Sees(size.cell(detail.into())),
                Cause::Rule => Ground::Rule(detail),
            };
            visit(Link { cell: size.cell(cell.into()), digit: digit + 1, ground });
        }
    }

    pub(super) fn contradiction(&self, board: &PencilMarks) -> Option<Contradiction> {
        let Step { cell, digit, cause, detail } = self.end?;
        let cell = board.view.size().cell(cell.into());
        Some(match cause {
            Cause::LastDigit => Contradiction::NoDigit(cell),
            Cause::LastPlace => Contradiction::NoPlace(board.name(detail.into()), digit + 1),
            Cause::Rule => Contradiction::Rule(detail),
            _ => Contradiction::Both(cell, digit + 1),
        })
    }
}

/// After a candidate has gone from a cell or a house, where it had `rivals` of which some are `left`:
/// the one that must then be true, or `Some(None)` for a contradiction.
fn last_one(rivals: u16, left: u16, reach: Reach) -> Option<Option<usize>> {
    let options = if reach.dynamic { left } else { rivals };
    if reach.joins && left == 0 {
        Some(None)
    } else {
        is_fixed(options).then(|| options.ones().next())
    }
}

/// Marks the steps that `step` follows from as needed.
fn need_grounds(board: &PencilMarks, scratch: &mut Scratch, step: Step) {
    let (cell, digit) = (usize::from(step.cell), 1 << step.digit);
    let need = |sets: &mut [u16], cell: usize, digits: u16| sets.update(cell, |set| *set |= digits);
    match step.cause {
        Cause::Assumed => {}
        Cause::LastDigit => need(scratch.off, cell, !digit),
        Cause::LastPlace => {
            let others = board.cells(step.detail.into()).iter().map(|&other| usize::from(other));
            others.filter(|&other| other != cell).for_each(|other| need(scratch.off, other, digit));
        }
        Cause::Holds => need(scratch.on, cell, 1 << step.detail),
        Cause::Sees => need(scratch.on, step.detail.into(), digit),
        Cause::Rule => {
            if let Some(constraint) = scratch.constraints.get(step.detail.into()) {
                constraint.indices().iter().for_each(|&cell| scratch.off.put(cell, u16::MAX));
            }
        }
    }
}
