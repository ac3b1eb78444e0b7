//! The steps from an empty board to one that keeps its promise.

use super::layout::Layout;
use super::{GenerateError, Promise};
use crate::mines::PuzzleError;
use crate::mines::board::BoardRules;
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{LAID, MOVED, PINNED};
use crate::mines::puzzle::Details;
use crate::random::Rng;
use crate::{Budget, Progress};

/// The steps after which the search gives up.
const BASE_EFFORT: u32 = 30_000_000;
const LIMITED_EFFORT: u32 = 500_000_000;
const EFFORT_PER_CELL: u32 = 8_000;
/// The layouts tried before the limits are taken to allow none.
const SETTLING_ATTEMPTS: u32 = 100;
/// The layouts tried before the limits are taken to forbid an opening.
const OPENING_ATTEMPTS: u32 = 2;
/// The swaps proposed for each cell, to bring a layout under limits near to a uniform one.
const MIXES_PER_CELL: u32 = 40;
/// Beyond this many cells, a board that is mostly mines needs no guess only if they are heaped up.
const SMALL_BOARD: usize = 256;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Check,
    Begin,
    /// Scatters the mines, from this cell on.
    Scatter(u16),
    /// Brings a new layout within the limits.
    Settle,
    /// Shuffles it within them, this many more times.
    Mix(u32),
    StartGame,
    Deduce,
    /// Brings a repaired layout back within the limits and to its number of mines.
    Resettle,
    Done(Result<(), GenerateError>),
}

/// Layouts are tried one after another, and each is repaired for as long as there is patience.
#[derive(Default)]
pub(super) struct Attempts {
    promise: Promise,
    pub details: Details,
    phase: Phase,
    start: u16,
    /// Whether the start's neighbours are kept free of mines.
    opening: bool,
    effort: u32,
    attempts: u32,
    /// The moves of mines left to this layout before a fresh one is tried.
    patience: u32,
    /// Whether the game in progress has needed a repair.
    repaired: bool,
    has_played: bool,
    /// When every repair is tested: the fewest cells that a whole game has left unknown.
    record: Option<u16>,
}

impl Attempts {
    pub fn new(promise: Promise, details: Details) -> Self {
        Self { promise, details, ..Self::default() }
    }

    pub fn advance(
        &mut self,
        layout: &mut Layout<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        loop {
            match self.phase {
                Phase::Done(result) => return Progress::Done(result),
                _ if budget.is_spent() => return Progress::Paused,
                _ => {}
            }
            // Each piece has a budget of its own, so that the effort does not depend on the slices.
            const PIECE: u32 = 1 << 24;
            layout.budget = Budget::new(PIECE);
            self.phase = self.work(layout);
            let spent = PIECE - layout.budget.left() + 1;
            budget.charge(spent);
            self.effort = self.effort.saturating_sub(spent);
        }
    }

    fn work(&mut self, layout: &mut Layout<'_>) -> Phase {
        let area = u32::from(layout.known.board.area());
        match self.phase {
            Phase::Check => {
                layout.budget.charge(area / 4);
                self.check(layout).map_or_else(|error| Phase::Done(Err(error)), |()| Phase::Begin)
            }
            Phase::Mix(0) => Phase::Done(Ok(())),
            Phase::Mix(left) => {
                layout.mix();
                Phase::Mix(left - 1)
            }
            _ if self.effort == 0 && self.has_played => Phase::Done(Err(GenerateError::GaveUp)),
            _ if self.effort == 0 || !self.has_played && self.attempts > SETTLING_ATTEMPTS => {
                Phase::Done(Err(GenerateError::NoLayout))
            }
            Phase::Begin => {
                layout.budget.charge(area / 8);
                self.begin(layout)
            }
            Phase::Scatter(from) => layout.scatter(from).map_or(Phase::Settle, Phase::Scatter),
            Phase::Settle | Phase::Resettle if self.patience == 0 => Phase::Begin,
            settling @ (Phase::Settle | Phase::Resettle) if !layout.is_settled() => {
                self.patience -= u32::from(layout.settle());
                settling
            }
            Phase::Settle => match self.promise {
                Promise::NoGuess => Phase::StartGame,
                _ if layout.known.board.rules.has_limits() => Phase::Mix(MIXES_PER_CELL * area),
                _ => Phase::Done(Ok(())),
            },
            Phase::Resettle => {
                layout.release();
                if self.record.is_some() { Phase::StartGame } else { Phase::Deduce }
            }
            Phase::StartGame => {
                layout.budget.charge(area / 8);
                self.start_game(&mut layout.known)
            }
            Phase::Deduce => self.deduce(layout),
            done @ Phase::Done(_) => done,
        }
    }

    fn check(&mut self, layout: &mut Layout<'_>) -> Result<(), GenerateError> {
        let board = &layout.known.board;
        let (area, mines) = (board.size.area(), board.mines);
        self.start = board.index(self.details.start.unwrap_or_default());
        self.effort = EFFORT_PER_CELL * area as u32
            + if board.rules.has_limits() { LIMITED_EFFORT } else { BASE_EFFORT };
        layout.clear(self.start, true);
        let most = layout.draft.room;
        self.opening = self.promise != Promise::SafeStart && mines <= most;
        match self.promise {
            Promise::Opening if mines > most => Err(PuzzleError::TooManyMines { most }.into()),
            Promise::NoGuess if area > SMALL_BOARD && mines > layout.draft.playable / 2 => {
                Err(GenerateError::GaveUp)
            }
            _ => Ok(()),
        }
    }

    fn begin(&mut self, layout: &mut Layout<'_>) -> Phase {
        let board = &layout.known.board;
        if !board.rules.is_truthful() {
            self.details.salt = layout.rng.next_u32();
        }
        let no_guess = self.promise == Promise::NoGuess;
        if no_guess && !self.has_played && self.attempts >= OPENING_ATTEMPTS {
            self.opening = false;
        }
        self.details.head_start = if no_guess { self.head_start(board) } else { 0 };
        self.record = (board.rules.has_limits() && self.has_played).then_some(u16::MAX);
        self.attempts += 1;
        self.patience = full_patience(board);
        layout.clear(self.start, self.opening);
        Phase::Scatter(0)
    }

    /// The head start for this attempt. It grows as attempts fail, up to most of a small board.
    fn head_start(&self, BoardRules { rules, size, .. }: &BoardRules<'_>) -> u8 {
        let due = match (rules.has_openings(), rules.has_limits() && !self.opening) {
            (false, _) => 1 + self.attempts / 4,
            (true, true) => (self.attempts / 4).saturating_sub(1),
            (true, false) => 0,
        };
        let most = match size.width().max(size.height()) {
            ..7 => 1,
            7..9 => 2,
            9.. => 3,
        };
        due.min(most) as u8
    }

    fn start_game(&mut self, known: &mut Knowledge<'_>) -> Phase {
        known.forget(LAID | PINNED | MOVED);
        known.state.oracle = Some(self.details.salt);
        known.decide(self.start, false);
        for cell in 0..if self.details.head_start > 0 { known.board.area() } else { 0 } {
            if !known.has(cell, LAID) && self.details.gives(known.board.cell(cell)) {
                known.decide(cell, false);
            }
        }
        (self.repaired, self.has_played) = (false, true);
        Phase::Deduce
    }

    fn deduce(&mut self, layout: &mut Layout<'_>) -> Phase {
        let known = &mut layout.known;
        const BATCH: u32 = 150;
        let mut batch = Budget::new(BATCH);
        let idle = known.propagate(&mut batch) == Progress::Done(());
        layout.budget.charge(BATCH - batch.left());
        if known.state.mines_left == 0 || known.state.mines_left == known.state.unknown.into() {
            // The number of mines decides the rest.
            return if self.repaired { Phase::StartGame } else { Phase::Done(Ok(())) };
        }
        if !idle || batch.left() < BATCH || known.compare_next(&mut layout.budget) {
            return Phase::Deduce;
        }
        if let Some(record) = self.record {
            let unknown = known.state.unknown;
            layout.conclude_trial(unknown <= record);
            if unknown > record {
                return Phase::StartGame;
            }
            if unknown < record {
                (self.record, self.patience) = (Some(unknown), full_patience(&layout.known.board));
            }
        }
        self.repaired = true;
        self.patience = self.patience.saturating_sub(1);
        layout.repair();
        Phase::Resettle
    }
}

fn full_patience(board: &BoardRules<'_>) -> u32 {
    200 + 4 * u32::from(board.area())
}
