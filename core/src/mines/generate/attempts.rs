//! The steps from an empty board to one that keeps its promise.

use super::layout::Layout;
use super::repair::Repair;
use super::settle::Swap;
use super::{GenerateError, Promise};
use crate::mines::PuzzleError;
use crate::mines::board::BoardRules;
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{KNOWN, LAID, MOVED, PINNED};
use crate::mines::puzzle::Details;
use crate::random::Rng;
use crate::task::done;
use crate::{Budget, Progress};

/// The steps after which the search gives up. In a variant, where a clue costs more, they count twice.
const BASE_EFFORT: u32 = 30_000_000;
const LIMITED_EFFORT: u32 = 600_000_000;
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
    /// Shuffles it within them, this many more times after the swap in hand.
    Mix(u32, Swap),
    StartGame,
    /// Opens all that the first click does.
    FirstClick,
    Deduce,
    Compare,
    Repair(Repair),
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
    /// The steps that are left to the search.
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
            let (next, steps) = budget.measure(|budget| self.work(layout, budget));
            self.effort = self.effort.saturating_sub(steps);
            let next = done!(next);
            budget.charge(1);
            self.phase = match self.phase {
                Phase::Mix(..) => next,
                _ if self.effort > 0 => next,
                _ if self.has_played => Phase::Done(Err(GenerateError::GaveUp)),
                _ => Phase::Done(Err(GenerateError::NoLayout)),
            };
        }
    }

    fn work(&mut self, layout: &mut Layout<'_>, budget: &mut Budget) -> Progress<Phase> {
        let (area, has_limits) =
            (u32::from(layout.known.board.area()), layout.known.board.rules.has_limits());
        Progress::Done(match &mut self.phase {
            Phase::Check => self
                .check(layout, budget)
                .map_or_else(|error| Phase::Done(Err(error)), |()| Phase::Begin),
            Phase::Begin if !self.has_played && self.attempts >= SETTLING_ATTEMPTS => {
                Phase::Done(Err(GenerateError::NoLayout))
            }
            Phase::Begin => self.begin(layout, budget),
            &mut Phase::Scatter(from) => {
                layout.scatter(from, budget).map_or(Phase::Settle, Phase::Scatter)
            }
            Phase::Settle | Phase::Resettle if self.patience == 0 => Phase::Begin,
            settling @ (Phase::Settle | Phase::Resettle) if !layout.is_settled() => {
                self.patience -= u32::from(done!(layout.settle(budget)));
                *settling
            }
            Phase::Settle => match self.promise {
                Promise::NoGuess => Phase::StartGame,
                _ if has_limits => Phase::Mix(MIXES_PER_CELL * area, Swap::default()),
                _ => Phase::Done(Ok(())),
            },
            Phase::Mix(left, swap) => {
                done!(layout.conclude_swap(swap, budget));
                match left.checked_sub(1) {
                    Some(left) => Phase::Mix(left, layout.propose_swap(budget)),
                    None => Phase::Done(Ok(())),
                }
            }
            Phase::Resettle => {
                layout.release();
                if self.record.is_some() { Phase::StartGame } else { Phase::Deduce }
            }
            Phase::StartGame => {
                budget.charge(layout.known.board.steps_per_pass());
                layout.known.forget(LAID | PINNED | MOVED);
                Phase::FirstClick
            }
            Phase::FirstClick => self.first_click(&mut layout.known, budget),
            Phase::Deduce => {
                done!(layout.known.propagate(budget));
                let state = &layout.known.state;
                // With no mine or no safe cell left, the number of mines decides the rest.
                match state.mines_left == 0 || state.mines_left == state.unknown.into() {
                    true if self.repaired => Phase::StartGame,
                    true => Phase::Done(Ok(())),
                    false => Phase::Compare,
                }
            }
            Phase::Compare if done!(layout.known.compare_next(budget)) => Phase::Deduce,
            Phase::Compare => self.get_unstuck(layout, budget),
            Phase::Repair(repair) => {
                done!(layout.repair(repair, budget));
                Phase::Resettle
            }
            done @ Phase::Done(_) => *done,
        })
    }

    fn check(&mut self, layout: &mut Layout<'_>, budget: &mut Budget) -> Result<(), GenerateError> {
        let board = &layout.known.board;
        let (area, mines) = (board.size.area(), board.mines);
        self.start = board.index(self.details.start.unwrap_or_default());
        self.effort = EFFORT_PER_CELL * area as u32
            + if board.rules.has_limits() { LIMITED_EFFORT } else { BASE_EFFORT };
        self.effort <<= u32::from(!board.rules.is_classic());
        layout.clear(self.start, true, budget);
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

    fn begin(&mut self, layout: &mut Layout<'_>, budget: &mut Budget) -> Phase {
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
        layout.clear(self.start, self.opening, budget);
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

    fn first_click(&mut self, known: &mut Knowledge<'_>, budget: &mut Budget) -> Phase {
        known.state.oracle = Some(self.details.salt);
        let has_more = self.details.head_start > 0 || known.board.rules.has_limits();
        let cells = if has_more { 0..known.board.area() } else { self.start..self.start + 1 };
        budget.charge(cells.len() as u32);
        for cell in cells {
            if !known.has(cell, LAID | KNOWN) && self.details.gives(known.board.cell(cell)) {
                // No number needs waking, as each is queued when it is shown.
                known.state.unknown -= 1;
                known.show(cell, 0);
            }
            known.wake_limits(cell);
        }
        (self.repaired, self.has_played) = (false, true);
        Phase::Deduce
    }

    /// Judges the last repair if that is due, and begins the next.
    fn get_unstuck(&mut self, layout: &mut Layout<'_>, budget: &mut Budget) -> Phase {
        if let Some(record) = self.record {
            let unknown = layout.known.state.unknown;
            budget.charge(u32::from(layout.known.board.area()) / 8);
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
        Phase::Repair(Repair::default())
    }
}

fn full_patience(board: &BoardRules<'_>) -> u32 {
    200 + 4 * u32::from(board.area())
}
