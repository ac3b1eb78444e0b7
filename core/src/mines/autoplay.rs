//! The computer as a player.

use super::deduce::Knowledge;
use super::deduce::mark::{KNOWN, OPEN, SAFE};
use super::game::{Mines, Move};
use super::guess::Safest;
use super::solve::{Counter, Goal, SolveError};
use super::strategy;
use super::view::View;
use super::workspace::Workspace;
use crate::task::done;
use crate::{Budget, Cell, Game, Progress, Status, Task};

/// What a guess is charged, however long its planning takes.
const STEPS_PER_GUESS: u32 = 100_000;

/// Plays a game to its end from the player's view alone, and yields the number of its guesses.
///
/// It is for big machines: planning a guess overdraws a budget by up to some tenths of a second of
/// their time, and play on the expert board is at its best with a million words of workspace.
pub struct Autoplayer<'a, 'w, const CELLS: usize> {
    game: &'w mut Mines<'a, CELLS>,
    player: Player<'w>,
}

impl<'a, 'w, const CELLS: usize> Autoplayer<'a, 'w, CELLS> {
    /// Prepares to play `game` on from where it stands. A game without mines is left alone.
    pub fn new(game: &'w mut Mines<'a, CELLS>, workspace: impl Into<Workspace<'w>>) -> Self {
        let (known, rest) = Knowledge::new(game.puzzle.board, workspace.into().words);
        let counter = Counter::new(rest, Goal::Risks);
        Self {
            game,
            player: Player {
                known,
                counter,
                phase: Phase::Load,
                guesses: 0,
                may_guess: true,
                is_late: &|| false,
            },
        }
    }

    /// Stops where no cell is certainly safe, so that the game is won only if it needs no guess. A
    /// position too complex to count is then an error.
    #[must_use]
    pub const fn without_guessing(mut self) -> Self {
        self.player.may_guess = false;
        self
    }

    /// Asks `is_late` now and then while it plans a guess, and when told so settles for the best so far.
    #[must_use]
    pub const fn planning_until(mut self, is_late: &'w (dyn Fn() -> bool + Sync)) -> Self {
        self.player.is_late = is_late;
        self
    }
}

impl<const CELLS: usize> Task for Autoplayer<'_, '_, CELLS> {
    type Output = Result<u32, SolveError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        while self.game.status() == Status::Playing && self.game.laid {
            let cell = match done!(self.player.choose(self.game.view(), budget)) {
                Ok(Some(cell)) => cell,
                Ok(None) => break,
                Err(error) => return Progress::Done(Err(error)),
            };
            if self.game.play(Move::Open(cell)).is_err() {
                // A flag is in the way.
                let _ = self.game.play(Move::Flag(cell));
                let _ = self.game.play(Move::Open(cell));
            }
        }
        Progress::Done(Ok(self.player.guesses))
    }
}

#[derive(Clone, Copy)]
enum Phase {
    Load,
    /// Opens the cells known to be safe, from this one on.
    Open(u16),
    /// Reads the numbers that have appeared.
    Read,
    Deduce,
    Count,
}

struct Player<'w> {
    known: Knowledge<'w>,
    counter: Counter<'w>,
    phase: Phase,
    guesses: u32,
    may_guess: bool,
    is_late: &'w (dyn Fn() -> bool + Sync),
}

impl Player<'_> {
    /// The next cell to open, unless it would be a guess that is not allowed.
    fn choose(
        &mut self,
        view: View<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Option<Cell>, SolveError>> {
        let known = &mut self.known;
        while !budget.is_spent() {
            self.phase = match self.phase {
                Phase::Load => match known.load(view, 0) {
                    Ok(()) => Phase::Deduce,
                    Err(full) => return Progress::Done(Err(full.into())),
                },
                Phase::Open(from) => {
                    let cells = known.marks.iter().zip(view.squares).skip(from.into());
                    let mut due = cells
                        .map(|(word, square)| word & (SAFE | OPEN) == SAFE && square.is_covered());
                    if let Some(skipped) = due.position(|due| due) {
                        let cell = from + skipped as u16;
                        self.phase = Phase::Open(cell + 1);
                        return Progress::Done(Ok(Some(known.board.cell(cell))));
                    }
                    Phase::Read
                }
                Phase::Read => {
                    budget.charge(u32::from(known.board.area()) / 4);
                    read_news(known, view);
                    Phase::Deduce
                }
                Phase::Deduce => {
                    done!(known.propagate(budget));
                    if known.first_safe.is_some() {
                        Phase::Open(0)
                    } else if known.compare_next(budget) {
                        Phase::Deduce
                    } else {
                        self.counter.restart(Goal::Risks);
                        Phase::Count
                    }
                }
                Phase::Count => {
                    let counted = done!(self.counter.advance(known, budget));
                    if counted.is_ok() && self.counter.conclude(known) {
                        Phase::Open(0)
                    } else if !self.may_guess {
                        return Progress::Done(counted.map(|()| None));
                    } else {
                        (self.phase, self.guesses) = (Phase::Read, self.guesses + 1);
                        return Progress::Done(
                            guess(known, &mut self.counter, self.is_late, budget).map(Some),
                        );
                    }
                }
            };
        }
        Progress::Paused
    }
}

fn read_news(known: &mut Knowledge<'_>, view: View<'_>) {
    for (cell, square) in (0..known.board.area()).zip(view.squares) {
        if let Some(shown) = square.shown().filter(|_| !known.has(cell, OPEN)) {
            if !known.has(cell, KNOWN) {
                known.decide(cell, false);
            }
            known.show(cell, shown);
        }
    }
    known.first_safe = None;
}

fn guess(
    known: &mut Knowledge<'_>,
    counter: &mut Counter<'_>,
    is_late: &dyn Fn() -> bool,
    budget: &mut Budget,
) -> Result<Cell, SolveError> {
    budget.charge(STEPS_PER_GUESS);
    let planned = if counter.has_risks() { strategy::plan(known, counter, is_late) } else { None };
    let safest = || Safest::default().advance(known, counter, &mut Budget::new(u32::MAX)).done()?;
    let cell = planned.or_else(|| safest().map(|(cell, _)| cell));
    cell.map(|cell| known.board.cell(cell)).ok_or(SolveError::NoSolution)
}
