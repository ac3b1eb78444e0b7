//! Walks over clues and areas of any kind, which can pause after each.

use crate::bits::Bits;
use crate::mines::areas::Areas;
use crate::mines::board::{Cells, Source};
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{KNOWN, MUTED, OPEN};
use crate::mines::demand::{Filling, Places};
use crate::mines::rules::Reading;
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

fn is_clue(known: &Knowledge<'_>, cell: u16) -> bool {
    known.has(cell, OPEN) && !known.has(cell, MUTED)
}

/// The clues and the areas that an unknown cell may break.
#[derive(Clone, Copy, Default)]
pub(super) struct Sources {
    clues: u16,
    areas: Areas,
}

impl Sources {
    /// Hands `visit` each for `cell`, with what is known of it, and is then ready for another walk.
    pub fn visit(
        &mut self,
        (known, cell): (&Knowledge<'_>, u16),
        budget: &mut Budget,
        mut visit: impl FnMut(Source, Filling, &mut Budget),
    ) -> Progress<()> {
        if known.has(cell, KNOWN) {
            return Progress::Done(());
        }
        let (board, mut watchers, mut places) = (&known.board, Cells::new(), Places::new());
        let anywhere =
            if board.rules.extras().reading == Reading::Sight { board.area() } else { 0 };
        let near = if anywhere == 0 { board.watchers(cell, &mut watchers) } else { &[] };
        let mut clues = near.iter().copied().chain(0..anywhere).skip(self.clues.into());
        loop {
            let clue = clues.by_ref().inspect(|_| self.clues += 1).find(|&it| is_clue(known, it));
            let area = || self.areas.next(board, cell, known.state.muted_limits, budget);
            let Some(source) = clue.map(Source::clue).or_else(area) else { break };
            let demand = board.demand(source, known.shown(source.cell()), &mut places);
            budget.charge(board.steps_per_demand(&demand));
            let Filling { mines, unknown } = demand.filling(|cell| known.is_mine(cell));
            let filling = Filling { mines, unknown: unknown & demand.visible(mines) };
            if filling.unknown.ones().any(|at| demand.places.at(at).cell == cell)
                && !demand.is_idle(filling)
            {
                visit(source, filling, budget);
            }
            if budget.is_spent() {
                return Progress::Paused;
            }
        }
        budget.charge(board.steps_per_look() + u32::from(anywhere) / 2);
        *self = Self::default();
        Progress::Done(())
    }
}

/// The check that each clue and area can hold. Deduction has seen only the sums, and a count never
/// opens what has no unknown cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Check {
    cell: u16,
    areas: Areas,
    /// The one in hand, and how far that has come.
    source: Option<Source>,
    filling: u64,
}

impl Check {
    /// Tells whether all can.
    pub fn advance(&mut self, known: &Knowledge<'_>, budget: &mut Budget) -> Progress<bool> {
        let (board, mut places) = (&known.board, Places::new());
        while self.source.is_some() || self.cell < board.area() {
            if budget.is_spent() {
                return Progress::Paused;
            }
            let Some(source) = self.source else {
                self.source = self.next_source(known, budget);
                continue;
            };
            let demand = board.demand(source, known.shown(source.cell()), &mut places);
            let filling = demand.filling(|cell| known.is_mine(cell));
            if done!(demand.is_alike(filling, None, &mut self.filling, budget)) {
                return Progress::Done(false);
            }
            budget.charge(board.steps_per_demand(&demand));
            self.source = None;
        }
        Progress::Done(true)
    }

    /// Takes a step through the areas that begin at the cell in hand, and then its clue.
    fn next_source(&mut self, known: &Knowledge<'_>, budget: &mut Budget) -> Option<Source> {
        let cell = self.cell;
        if let Some(area) = self.areas.next(&known.board, cell, known.state.muted_limits, budget) {
            return (area.cell() == cell && !known.board.is_hole(cell)).then_some(area);
        }
        budget.charge(1);
        (self.cell, self.areas) = (cell + 1, Areas::default());
        is_clue(known, cell).then(|| Source::clue(cell))
    }
}
