//! From a puzzle's rules and clues to a board and a program, a piece at a time.

use super::cells::CellSet;
use super::implied::Implied;
use super::linear::Term;
use super::program::{Rows, Tag};
use super::{Engine, SolveError};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::cursor::Cursor;
use crate::sudoku::logic::{Logic, Relation};
use crate::sudoku::narrow::{Combinations, MAX_DISTINCT};
use crate::sudoku::{Constraint, View};
use crate::{Budget, Progress};

/// How far the setup has come. It keeps no borrow, so that a generator can own the puzzle.
#[derive(Clone, Copy)]
pub(in crate::sudoku) enum Setup {
    Start,
    /// The number of rows, columns and regions that are done.
    Houses(u8),
    /// Learning from each constraint which cells differ.
    Peers,
    /// Putting each constraint in the program.
    Rules,
    Implied(Implied),
    Done,
}

impl<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Engine<SIDE, BLOCKS, ROOM> {
    /// Takes in the houses and the constraints of `view`, and then implied sums until `room` words are
    /// in use. The absences of marks count only if the grid `is_marked`.
    pub(in crate::sudoku) fn set_up(
        &mut self,
        stage: &mut Setup,
        view: &View<'_>,
        is_marked: bool,
        room: usize,
        budget: &mut Budget,
    ) -> Progress<Result<(), SolveError>> {
        let side = view.rules.side();
        if usize::from(side) > SIDE || view.size().area() > usize::BITS as usize * BLOCKS {
            return Progress::Done(Err(SolveError::OutOfWorkspace));
        }
        while !budget.is_spent() {
            *stage = match *stage {
                Setup::Start => {
                    self.reset(view.rules);
                    budget.charge(200);
                    Setup::Houses(0)
                }
                Setup::Houses(done) if done < 3 * side => {
                    self.board.add_distinct(house(view, done));
                    budget.charge(60);
                    Setup::Houses(done + 1)
                }
                Setup::Houses(_) => Setup::Peers,
                Setup::Peers | Setup::Rules => {
                    let constraint = self
                        .cursor
                        .next(view.rules, view.clues)
                        .filter(|next| is_marked || !next.is_absence());
                    budget.charge(constraint.map_or(0, |next| 30 * next.indices().len() as u32));
                    self.take_in(*stage, constraint)
                }
                Setup::Implied(_) if ROOM == 0 => Setup::Done,
                Setup::Implied(next) => {
                    self.imply(next, room, budget).map_or(Setup::Done, Setup::Implied)
                }
                Setup::Done if self.program.has_overflowed() => {
                    return Progress::Done(Err(SolveError::OutOfWorkspace));
                }
                Setup::Done => return Progress::Done(Ok(())),
            };
        }
        Progress::Paused
    }

    /// Uses the next constraint of a pass over them all, and returns the stage to go on with.
    fn take_in(&mut self, pass: Setup, constraint: Option<Constraint<'_>>) -> Setup {
        match (pass, &constraint) {
            (Setup::Peers, Some(constraint)) => self.add_peers(constraint),
            (_, Some(constraint)) => self.add_rule(constraint),
            (Setup::Peers, None) => {
                self.cursor = Cursor::START;
                return Setup::Rules;
            }
            (_, None) => return Setup::Implied(Implied::FIRST),
        }
        pass
    }

    fn add_peers(&mut self, constraint: &Constraint<'_>) {
        let cells = constraint.indices();
        match constraint.logic() {
            Logic::Relation(relation) => self.add_chain_peers(relation, cells),
            _ if constraint.is_distinct() => {
                self.impossible |= cells.len() > self.board.side.into();
                self.board.add_distinct(CellSet::of(cells.iter().copied()));
            }
            _ => {}
        }
    }

    /// Cells differ if no digit leads back to itself over the links between them, as all along a
    /// thermometer.
    fn add_chain_peers(&mut self, relation: Relation<'_>, cells: &[u8]) {
        let step = self.rows(relation);
        let mut leads_to = step;
        for distance in 1..cells.len().min(if ROOM == 0 { 2 } else { MAX_DISTINCT }) {
            if ROOM > 0 && distance > 1 {
                leads_to = leads_to.map(|row| row.ones().fold(0, |any, via| any | step.at(via)));
            }
            if leads_to.iter().enumerate().all(|(digit, row)| row >> digit & 1 == 0) {
                for (&a, &b) in cells.iter().zip(cells.iter().skip(distance)) {
                    self.board.add_peers(a, b);
                }
            }
        }
    }

    fn rows(&self, relation: Relation<'_>) -> Rows {
        let mut rows = [0; 16];
        for (digit, row) in rows.iter_mut().enumerate().take(self.board.side.into()) {
            *row = relation.row(digit) & self.all;
        }
        rows
    }

    fn add_rule(&mut self, constraint: &Constraint<'_>) {
        let (cells, value) = (constraint.indices(), constraint.value());
        let (tag, data) = match constraint.logic() {
            Logic::Distinct => return,
            Logic::Digits(allowed) => {
                self.impossible |=
                    cells.iter().any(|&cell| self.board.keep(cell, allowed).is_none());
                return;
            }
            logic if ROOM == 0 => {
                // Without a program, a relation is taken only if the peers say all that it does.
                let is_plain = |relation| {
                    cells.array_windows().all(|&[a, b]| self.is_implied(a, b, &self.rows(relation)))
                };
                if !matches!(logic, Logic::Relation(relation) if is_plain(relation)) {
                    self.program.overflow();
                }
                return;
            }
            Logic::Relation(relation) => {
                let rows = self.rows(relation);
                return cells.array_windows().for_each(|&[a, b]| self.add_link(a, b, rows));
            }
            Logic::Sum(weights) => {
                let terms =
                    cells.iter().enumerate().map(|(at, &cell)| (cell, weights.of(at) as i8));
                let rule = self.add_sum(&mut terms.clone(), value);
                return self.note_cage(
                    rule,
                    cells,
                    terms.into_iter().all(|(_, weight)| weight == 1),
                );
            }
            Logic::Cage => {
                let rule = self.add_sum(&mut cells.iter().map(|&cell| (cell, 1)), value);
                return self.note_cage(rule, cells, true);
            }
            Logic::Sets(sets) => {
                self.program.add_rule(Tag::Sets, 0, cells, &mut sets.matching(cells.len(), value));
                return;
            }
            Logic::Sandwich(ends) => (Tag::Sandwich, ends),
            Logic::Machine(_) => (Tag::Machine, constraint.kind().id().0.into()),
        };
        self.program.add_rule(tag, value, cells, &mut core::iter::once(data));
    }

    /// Whether `rows` say nothing of two cells, or no more than that they differ if that is known.
    fn is_implied(&self, a: u8, b: u8, rows: &Rows) -> bool {
        let differ = u16::from(self.board.are_peers(a, b));
        (0..self.board.side).all(|digit| rows.at(digit) | differ << digit == self.all)
    }

    fn add_link(&mut self, a: u8, b: u8, mut rows: Rows) {
        if self.is_implied(a, b, &rows) {
            return;
        }
        let (differ, mut is_equality) = (u16::from(self.board.are_peers(a, b)), true);
        for (digit, row) in rows.iter_mut().enumerate() {
            *row &= !(differ << digit);
            is_equality &= *row & !(1 << digit) == 0;
        }
        if is_equality && differ == 0 {
            // Equal cells differ from the same cells.
            for peer in self.board.peers.at(a) | self.board.peers.at(b) {
                self.board.add_peers(a, peer);
                self.board.add_peers(b, peer);
            }
        }
        let mut back = [0; 16];
        for (digit, row) in rows.iter().enumerate() {
            row.ones().for_each(|other| back.update(other, |row| *row |= 1 << digit));
        }
        self.program.add_arc(a, b, rows);
        self.program.add_arc(b, a, back);
    }

    /// Adds the rule that the `terms`, each a cell and its weight, make `total`, and returns it.
    pub(super) fn add_sum(&mut self, terms: &mut dyn Iterator<Item = (u8, i8)>, total: i32) -> u16 {
        let mut count = 0;
        for (cell, weight) in terms {
            self.spare_cells.put(count, cell);
            self.spare_masks.put(count, Term::new(weight, false).0);
            count += 1;
        }
        let cells = self.spare_cells.span_mut(0..count);
        let terms = self.spare_masks.span_mut(0..count);
        let (mut start, mut groups) = (0, 0);
        while start < count {
            let mut house = None;
            if count > self.board.side.into() {
                // In a long sum, a group is the most that one house holds: a whole box is worth 45,
                // where its three rows are worth anything from 18.
                let rest = CellSet::of(cells.span(start..count).iter().copied());
                house = self.board.houses().iter().copied().max_by_key(|&it| (it & rest).size());
                let is_in_house = |&at: &usize| house.is_some_and(|it| it.contains(cells.at(at)));
                let first = (start..count).find(is_in_house).unwrap_or(start);
                cells.exchange(start, first);
                terms.exchange(start, first);
            }
            // Gather after the cell at `start` those of its weight that differ from all so far.
            let peers = self.board.peers.at(cells.at(start));
            let (mut end, mut differing) = (start + 1, house.map_or(peers, |house| house & peers));
            for next in start + 1..count {
                if terms.at(next) == terms.at(start) && differing.contains(cells.at(next)) {
                    differing = differing & self.board.peers.at(cells.at(next));
                    cells.exchange(end, next);
                    terms.exchange(end, next);
                    end += 1;
                }
            }
            terms.update(end - 1, |term| *term = Term::new(Term(*term).weight() as i8, true).0);
            (start, groups) = (end, groups + 1);
        }
        let weight = Term(terms.at(0_usize)).weight();
        if groups == 1 && weight.abs() == 1 {
            let total = total.saturating_mul(weight);
            self.program.add_rule(
                Tag::Sets,
                total,
                cells,
                &mut Combinations::new(self.all, count, total),
            )
        } else {
            self.program.add_rule(Tag::Linear, total, cells, &mut terms.iter().copied())
        }
    }
}

/// The row, column or region at `index`, counting through them in that order.
fn house<const BLOCKS: usize>(view: &View<'_>, index: u8) -> CellSet<BLOCKS> {
    let side = view.rules.side();
    if index < side {
        CellSet::of((0..side).map(|column| index * side + column))
    } else if index < 2 * side {
        CellSet::of((0..side).map(|row| row * side + (index - side)))
    } else {
        let members = view.regions.iter().enumerate().filter(|&(_, &of)| of == index - 2 * side);
        CellSet::of(members.map(|(cell, _)| cell as u8))
    }
}
