//! The computer as a player.

use super::deduce::mark::{OPEN, SAFE};
use super::game::{Mines, Move};
use super::guess::Safest;
use super::solve::{Count, Counter, Goal, SolveError};
use super::strategy;
use super::view::View;
use crate::task::done;
use crate::{Arena, Bound, Budget, Game, Job, Progress, Status};

/// What a guess is charged, however long its planning takes.
const STEPS_PER_GUESS: u32 = 100_000;

/// Plays a game to its end from the player's view alone, and yields the number of its guesses.
///
/// It is for big machines: planning a guess overdraws a budget by up to some tenths of a second of
/// their time, and it plays best in the [`memory`](super::memory) of the most effort. A game
/// without mines is left alone.
pub type Autoplayer<'a, 'w, const CELLS: usize> =
    Bound<'w, Autoplaying<'w>, &'w mut Mines<'a, CELLS>>;

/// The job of an [`Autoplayer`].
#[derive(Default)]
pub struct Autoplaying<'d> {
    count: Count,
    phase: Phase,
    guesses: u32,
    never_guesses: bool,
    muted_limits: u64,
    is_late: Option<&'d (dyn Fn() -> bool + Sync)>,
}

impl<'w, const CELLS: usize> Autoplayer<'_, 'w, CELLS> {
    /// Stops where no cell is certainly safe, so that the game is won only if it needs no guess. A
    /// position too complex to count is then an error.
    pub const fn without_guessing(mut self) -> Self {
        self.job.never_guesses = true;
        self
    }

    /// Plays as if mines could lie anywhere, which shows whether the limits matter.
    pub const fn without_limits(mut self) -> Self {
        self.job.muted_limits = u64::MAX;
        self
    }

    /// Asks `is_late` now and then while it plans a guess, and when told so settles for the best so far.
    pub const fn planning_until(mut self, is_late: &'w (dyn Fn() -> bool + Sync)) -> Self {
        self.job.is_late = Some(is_late);
        self
    }
}

impl<const CELLS: usize> Job<&mut Mines<'_, CELLS>> for Autoplaying<'_> {
    type Output = Result<u32, SolveError>;

    fn step(
        &mut self,
        game: &mut Mines<'_, CELLS>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        while game.status() == Status::Playing && game.puzzle.is_laid {
            let Some(index) = or_fail!(done!(self.choose(game.view(), arena.lend(), budget)))
            else {
                break;
            };
            let cell = game.puzzle.board.cell(index);
            if game.play(Move::Open(cell)).is_err() {
                // A flag is in the way.
                let _ = game.play(Move::Flag(cell));
                let _ = game.play(Move::Open(cell));
            }
        }
        Progress::Done(Ok(self.guesses))
    }
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Load,
    /// Opens the cells known to be safe, from this one on.
    Open(u16),
    /// Reads the numbers that have appeared.
    Read,
    Deduce,
    Count,
}

impl Autoplaying<'_> {
    /// The next cell to open, unless it would be a guess that is not allowed.
    fn choose(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Option<u16>, SolveError>> {
        let mut counter = or_fail!(self.count.resume(view.board, arena));
        while !budget.is_spent() {
            let known = &mut counter.known;
            self.phase = match self.phase {
                Phase::Load => {
                    known.state.muted_limits = self.muted_limits;
                    known.load(view, 0);
                    Phase::Deduce
                }
                Phase::Open(from) => {
                    let cells = known.marks.iter().zip(view.squares).skip(from.into());
                    let mut due = cells
                        .map(|(word, square)| word & (SAFE | OPEN) == SAFE && square.is_covered());
                    if let Some(skipped) = due.position(|due| due) {
                        let cell = from + skipped as u16;
                        self.phase = Phase::Open(cell + 1);
                        return Progress::Done(Ok(Some(cell)));
                    }
                    Phase::Read
                }
                Phase::Read => {
                    budget.charge(u32::from(known.board.area()) / 4);
                    known.read_news(view);
                    Phase::Deduce
                }
                Phase::Deduce => {
                    done!(known.propagate(budget));
                    if known.state.first_safe.is_some() {
                        Phase::Open(0)
                    } else if done!(known.compare_next(budget)) {
                        Phase::Deduce
                    } else {
                        counter.restart(Goal::Risks);
                        Phase::Count
                    }
                }
                Phase::Count => {
                    let counted = done!(counter.advance(budget));
                    if counted.is_ok() && counter.conclude() {
                        Phase::Open(0)
                    } else if self.never_guesses {
                        return Progress::Done(counted.map(|()| None));
                    } else {
                        (self.phase, self.guesses) = (Phase::Read, self.guesses + 1);
                        budget.charge(STEPS_PER_GUESS);
                        let cell = guess(&mut counter, self.is_late.unwrap_or(&|| false));
                        return Progress::Done(cell.map(Some).ok_or(SolveError::NoSolution));
                    }
                }
            };
        }
        Progress::Paused
    }
}

fn guess(counter: &mut Counter<'_>, is_late: &dyn Fn() -> bool) -> Option<u16> {
    let planned = if counter.has_risks() { strategy::plan(counter, is_late) } else { None };
    planned
        .or_else(|| Some(Safest::default().advance(counter, &mut Budget::new(u32::MAX)).done()??.0))
}
