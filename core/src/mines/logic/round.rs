//! Propagation. Each round revises the numbers and the areas that the last has changed a cell of.

use core::mem::take;

use super::model::Laid;
use super::search::Search;
use super::state::State;
use crate::mines::sets::only;
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

/// How far a round has come.
#[derive(Clone, Copy, Default)]
pub(super) enum Round {
    #[default]
    Clues,
    /// To this area of this limit.
    Areas(u8, u16),
    /// To the rules that look at the whole board, which come last as they cost the most.
    Total,
    /// Of those, to the connection among the limits from this one on.
    Links(u8),
    /// To its end, and nothing is left to decide.
    Last,
}

impl<const W: usize> Search<'_, W> {
    pub(super) fn begin_round(&mut self) {
        (*self.changed, self.run.round) = (take(self.changing), Round::Clues);
        let is_affected =
            |&cell: &usize| self.model.scopes.get(cell).is_some_and(|it| it.meets(self.changed));
        *self.due = (*self.numbers).filter(is_affected).collect();
    }

    /// Decides all that the rules force, one at a time. Tells whether they all can still hold.
    pub(super) fn propagate(&mut self, budget: &mut Budget) -> Progress<bool> {
        while !budget.is_spent() {
            let next = match self.run.round {
                Round::Clues => done!(self.revise_clues(budget)),
                Round::Areas(..) => done!(self.revise_areas(budget)),
                Round::Total if self.changing.is_empty() => self.revise_total(budget),
                Round::Links(from) => done!(self.revise_links(from, budget)),
                Round::Last if self.changing.is_empty() => return Progress::Done(true),
                Round::Total | Round::Last => {
                    budget.charge(W as u32);
                    self.begin_round();
                    continue;
                }
            };
            let Some(next) = next else { return Progress::Done(false) };
            self.run.round = next;
        }
        Progress::Paused
    }

    fn revise_clues(&mut self, budget: &mut Budget) -> Progress<Option<Round>> {
        while let Some(cell) = self.due.next() {
            let revised = match budget.is_spent() {
                true => Progress::Paused,
                false => self.model.revise_clue(cell, self.state, &mut self.run.forcing, budget),
            };
            match revised.map(|forced| self.adopt(forced)) {
                Progress::Done(Some(())) => {}
                Progress::Done(None) => return Progress::Done(None),
                Progress::Paused => {
                    self.due.insert(cell);
                    return Progress::Paused;
                }
            }
        }
        // This pays for finding those that were due.
        budget.charge(W as u32 + self.numbers.len() as u32 * (1 + W as u32) / 2);
        let has_areas = self.heeds_any() && !self.changed.is_empty();
        Progress::Done(Some(if has_areas { Round::Areas(0, 0) } else { Round::Total }))
    }

    fn revise_areas(&mut self, budget: &mut Budget) -> Progress<Option<Round>> {
        let Round::Areas(first, mut passed) = self.run.round else { return Progress::Done(None) };
        for laid in self.model.limits().skip(first.into()) {
            let mut nth = usize::from(take(&mut passed));
            if self.heeds(laid.number) && laid.limit.connection().is_none() {
                let allows = self.model.board.allowed_by(laid.limit);
                while let Some(next) = self.next_changed_area(&laid, nth) {
                    self.run.round = Round::Areas(laid.number, next as u16);
                    if budget.is_spent() {
                        return Progress::Paused;
                    }
                    let area = (&laid, next, allows);
                    let forced = done!(self.model.revise_area(
                        area,
                        self.state,
                        &mut self.run.forcing,
                        budget
                    ));
                    let Some(()) = self.adopt(forced) else { return Progress::Done(None) };
                    nth = next + 1;
                }
                budget.charge((W * laid.scopes.1 / 8) as u32);
            }
            budget.charge(2);
            if budget.is_spent() {
                return Progress::Done(Some(Round::Areas(laid.number + 1, 0)));
            }
        }
        Progress::Done(Some(Round::Total))
    }

    /// The first area of a limit, `from` this one on, that has a cell which has changed.
    fn next_changed_area(&self, laid: &Laid<'_>, from: usize) -> Option<usize> {
        let (scopes, changed) = (
            self.model.scopes.span(laid.scopes.0 + from..laid.scopes.0 + laid.scopes.1),
            *self.changed,
        );
        scopes.iter().position(|scope| scope.meets(&changed)).map(|skipped| from + skipped)
    }

    fn revise_total(&mut self, budget: &mut Budget) -> Option<Round> {
        if self.run.heeded.total {
            budget.charge(1 + 2 * W as u32);
            self.adopt(self.model.revise_total(self.state))?;
        }
        Some(if self.heeds_any() { Round::Links(0) } else { Round::Last })
    }

    fn revise_links(&mut self, from: u8, budget: &mut Budget) -> Progress<Option<Round>> {
        let mut limits =
            self.model.limits().filter(|laid| laid.number >= from && self.heeds(laid.number));
        let next = match limits.find_map(|laid| Some((laid, laid.limit.connection()?))) {
            Some((laid, how)) => {
                let forced =
                    done!(self.model.revise_links((&laid, how), self.state, self.flood, budget));
                self.adopt(forced).map(|()| Round::Links(laid.number + 1))
            }
            None => Some(Round::Last),
        };
        budget.charge(self.model.board.rules.limit_count());
        Progress::Done(next)
    }

    fn heeds_any(&self) -> bool {
        self.run.heeded.limits != 0 && self.model.board.rules.has_limits()
    }

    #[inline]
    fn heeds(&self, limit: u8) -> bool {
        self.run.heeded.limits & only(limit.into()) != 0
    }

    /// `None` if nothing can be `forced`, as the rule cannot hold.
    #[inline]
    fn adopt(&mut self, forced: Option<State<W>>) -> Option<()> {
        let forced = forced?;
        *self.changing |= forced.decided();
        *self.state = self.state.with(forced);
        Some(())
    }
}
