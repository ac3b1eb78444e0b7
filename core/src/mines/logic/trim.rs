//! Pares a step down: it is tried without each rule and each known mine, to leave only what it needs.

use super::player::Player;
use super::search::Heeded;
use super::state::State;
use super::steps::Steps;
use super::tutor::{Argument, Phase, Tutor};
use crate::bits::BitSet;
use crate::mines::sets::only;
use crate::slices::Slice;

/// Something that a step may be able to do without.
#[derive(Clone, Copy)]
pub(super) enum Premise {
    Total,
    Limit(u8),
    Mine(u8),
}

impl<const W: usize> Tutor<'_, W> {
    pub fn begin_trim(&mut self, cell: usize) -> Phase {
        let is_earlier = |&mine: &usize| self.causes.at(mine).order < self.causes.at(cell).order;
        *self.kept = self.steps.known.mines().filter(is_earlier).collect();
        *self.steps.search.numbers = self.numbers_of(cell);
        self.try_without(cell as u8, Premise::Total, Heeded::ALL)
    }

    /// Assumes that `cell` is the opposite of what its step found, to see whether that still fails.
    fn try_without(&mut self, cell: u8, premise: Premise, heeded: Heeded) -> Phase {
        let Steps { search, known, .. } = &mut self.steps;
        let mut mines = *self.kept;
        search.run.heeded = heeded;
        match premise {
            Premise::Total => search.run.heeded.total = false,
            Premise::Limit(limit) => search.run.heeded.limits &= !only(limit.into()),
            Premise::Mine(mine) => mines -= BitSet::only(mine.into()),
        }
        let opposite = State::of(BitSet::only(cell.into()), cell == self.argument.target);
        let state = State::new(known.safe(), mines).with(opposite);
        search.begin(state, *search.model.cells, Player::Tutor.patience());
        Phase::Trim(cell, premise, heeded)
    }

    /// Drops `premise` if it `is_needless`, and goes on to the next.
    pub fn trim(
        &mut self,
        cell: u8,
        premise: Premise,
        mut heeded: Heeded,
        is_needless: bool,
    ) -> Phase {
        if is_needless {
            heeded = self.steps.search.run.heeded;
        }
        let (limit, mut mines) = match premise {
            Premise::Total => (0, *self.kept),
            Premise::Limit(limit) => (limit + 1, *self.kept),
            Premise::Mine(mine) => {
                *self.kept -= is_needless.then_some(usize::from(mine)).into_iter().collect();
                (u8::MAX, (*self.kept).filter(|&other| other > mine.into()).collect())
            }
        };
        let limit = self.steps.search.model.board.rules.limit(limit).map(|_| Premise::Limit(limit));
        match limit.or(mines.next().map(|mine| Premise::Mine(mine as u8))) {
            Some(next) => self.try_without(cell, next, heeded),
            None => Phase::Keep(cell, heeded),
        }
    }

    /// Goes on to the step of the next mine that is needed.
    pub fn keep(&mut self, cell: u8, heeded: Heeded) -> Phase {
        let Argument { target, last, earlier } = self.argument;
        if cell == *target {
            (*last, *self.cited) = (heeded, *self.kept);
        } else {
            *self.earlier_numbers |= *self.steps.search.numbers;
            *earlier = Heeded {
                limits: earlier.limits | heeded.limits,
                total: earlier.total || heeded.total,
            };
        }
        *self.pending |= *self.kept - *self.needed;
        *self.needed |= *self.kept;
        self.pending.next().map_or(Phase::Done(true), |mine| self.begin_trim(mine))
    }
}
