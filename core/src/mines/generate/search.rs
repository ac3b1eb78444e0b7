//! The steps from an empty board to one that keeps its promise.

use super::layout::Layout;
use super::{GenerateError, Options, Promise};
use crate::mines::board::Board;
use crate::mines::deduce::mark::{LAID, MOVED, PINNED};
use crate::mines::puzzle::{Details, Puzzle, PuzzleError};
use crate::mines::workspace::Workspace;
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

#[derive(Clone, Copy)]
enum Phase {
    Check {
        capacity: usize,
    },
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

pub(super) struct Search<'w> {
    layout: Layout<'w>,
    options: Options,
    phase: Phase,
    details: Details,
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

impl<'w> Search<'w> {
    /// Starts a search on `board`, which takes the size of `options`.
    pub fn new(
        mut board: Board<'w>,
        options: Options,
        capacity: usize,
        workspace: Workspace<'w>,
    ) -> Self {
        board.resize(options.size, options.mines);
        let layout = Layout::new(board, workspace.words);
        Self {
            layout,
            options,
            phase: Phase::Check { capacity },
            details: Details { start: Some(options.start), ..Details::NONE },
            opening: false,
            effort: EFFORT_PER_CELL * options.size.area() as u32
                + if board.rules.has_limits() { LIMITED_EFFORT } else { BASE_EFFORT },
            attempts: 0,
            patience: 0,
            repaired: false,
            record: None,
            has_played: false,
        }
    }

    /// Replaces the board and the mines of `puzzle` with those found.
    pub fn write<const CELLS: usize>(&self, puzzle: &mut Puzzle<'_, CELLS>) {
        puzzle.board.resize(self.options.size, self.options.mines);
        puzzle.details = self.details;
        puzzle.mines.fill(false);
        for (mine, word) in puzzle.mines.iter_mut().zip(&*self.layout.known.marks) {
            *mine = word & LAID != 0;
        }
    }

    pub fn advance(
        &mut self,
        rng: &mut dyn Rng,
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
            let mut piece = Budget::new(PIECE);
            self.phase = self.work(rng, &mut piece).unwrap_or_else(|error| Phase::Done(Err(error)));
            let spent = PIECE - piece.left() + 1;
            budget.charge(spent);
            self.effort = self.effort.saturating_sub(spent);
        }
    }

    fn work(&mut self, rng: &mut dyn Rng, budget: &mut Budget) -> Result<Phase, GenerateError> {
        let area = self.options.size.area() as u32;
        Ok(match self.phase {
            Phase::Mix(0) => Phase::Done(Ok(())),
            Phase::Mix(left) => {
                self.layout.mix(rng, budget);
                Phase::Mix(left - 1)
            }
            _ if self.effort == 0 && self.has_played => return Err(GenerateError::GaveUp),
            _ if self.effort == 0 || !self.has_played && self.attempts > SETTLING_ATTEMPTS => {
                return Err(GenerateError::NoLayout);
            }
            Phase::Check { capacity } => {
                budget.charge(area / 4);
                self.check(capacity)?
            }
            Phase::Begin => {
                budget.charge(area / 8);
                self.begin(rng)?
            }
            Phase::Scatter(from) => {
                self.layout.scatter(from, rng, budget).map_or(Phase::Settle, Phase::Scatter)
            }
            Phase::Settle | Phase::Resettle if self.patience == 0 => Phase::Begin,
            settling @ (Phase::Settle | Phase::Resettle) if !self.layout.is_settled() => {
                self.patience -= u32::from(self.layout.settle(rng, budget));
                settling
            }
            Phase::Settle => match self.options.promise {
                Promise::NoGuess => Phase::StartGame,
                _ if self.layout.known.board.rules.has_limits() => {
                    Phase::Mix(MIXES_PER_CELL * area)
                }
                _ => Phase::Done(Ok(())),
            },
            Phase::Resettle => {
                self.layout.release();
                if self.record.is_some() { Phase::StartGame } else { Phase::Deduce }
            }
            Phase::StartGame => {
                budget.charge(area / 8);
                self.start_game()?
            }
            Phase::Deduce => self.deduce(rng, budget),
            done @ Phase::Done(_) => done,
        })
    }

    fn check(&mut self, capacity: usize) -> Result<Phase, GenerateError> {
        let (board, Options { start, mines, promise, size }) =
            (self.layout.known.board, self.options);
        board.validate_for_play(capacity)?;
        let start = board.locate(start)?;
        self.layout.clear(start, true)?;
        let most = self.layout.room;
        self.opening = promise != Promise::SafeStart && mines <= most;
        match promise {
            Promise::Opening if mines > most => Err(PuzzleError::TooManyMines { most }.into()),
            Promise::NoGuess if size.area() > SMALL_BOARD && mines > self.layout.playable / 2 => {
                Err(GenerateError::GaveUp)
            }
            _ => Ok(Phase::Begin),
        }
    }

    fn begin(&mut self, rng: &mut dyn Rng) -> Result<Phase, GenerateError> {
        let board = self.layout.known.board;
        if !board.rules.is_truthful() {
            self.details.salt = rng.next_u32();
        }
        let no_guess = self.options.promise == Promise::NoGuess;
        if no_guess && !self.has_played && self.attempts >= OPENING_ATTEMPTS {
            self.opening = false;
        }
        self.details.head_start = if no_guess { self.head_start() } else { 0 };
        self.record = (board.rules.has_limits() && self.has_played).then_some(u16::MAX);
        self.attempts += 1;
        self.patience = self.full_patience();
        self.layout.clear(board.index(self.options.start), self.opening)?;
        Ok(Phase::Scatter(0))
    }

    /// The head start for this attempt. It grows as attempts fail, up to most of a small board.
    fn head_start(&self) -> u8 {
        let rules = &self.layout.known.board.rules;
        let due = match (rules.has_openings(), rules.has_limits() && !self.opening) {
            (false, _) => 1 + self.attempts / 4,
            (true, true) => (self.attempts / 4).saturating_sub(1),
            (true, false) => 0,
        };
        let side = self.options.size.width().max(self.options.size.height());
        let most = match side {
            ..7 => 1,
            7..9 => 2,
            9.. => 3,
        };
        due.min(most) as u8
    }

    fn full_patience(&self) -> u32 {
        200 + 4 * self.options.size.area() as u32
    }

    fn start_game(&mut self) -> Result<Phase, GenerateError> {
        let known = &mut self.layout.known;
        let start = known.board.index(self.options.start);
        known.forget(LAID | PINNED | MOVED)?;
        known.oracle = Some(self.details.salt);
        known.decide(start, false);
        for cell in 0..if self.details.head_start > 0 { known.board.area() } else { 0 } {
            if !known.has(cell, LAID) && self.details.gives(known.board.cell(cell)) {
                known.decide(cell, false);
            }
        }
        (self.repaired, self.has_played) = (false, true);
        Ok(Phase::Deduce)
    }

    fn deduce(&mut self, rng: &mut dyn Rng, budget: &mut Budget) -> Phase {
        let known = &mut self.layout.known;
        const BATCH: u32 = 150;
        let mut batch = Budget::new(BATCH);
        let idle = known.propagate(&mut batch) == Progress::Done(());
        budget.charge(BATCH - batch.left());
        if known.mines_left == 0 || known.mines_left == known.unknown.into() {
            // The number of mines decides the rest.
            return if self.repaired { Phase::StartGame } else { Phase::Done(Ok(())) };
        }
        if !idle || batch.left() < BATCH || known.compare_next(budget) {
            return Phase::Deduce;
        }
        if let Some(record) = self.record {
            let unknown = known.unknown;
            self.layout.conclude_trial(unknown <= record);
            if unknown > record {
                return Phase::StartGame;
            }
            if unknown < record {
                (self.record, self.patience) = (Some(unknown), self.full_patience());
            }
        }
        self.repaired = true;
        self.patience = self.patience.saturating_sub(1);
        self.layout.repair(rng, budget);
        Phase::Resettle
    }
}
