//! Positions with a forced win to find.

use core::ops::RangeInclusive;

use super::generate::Made;
use super::opening::Opening;
use super::{Choice, GenerateError, Gomoku, Level, Outcome, Phase, Settings, Solution, Thinking};
use crate::random::{self, Rng, XorShiftRng};
use crate::task::done;
use crate::{Arena, Budget, Game, Job, Progress, Size};

/// The games that are played out in search of a problem.
const GAMES: u8 = 200;
const OPENING_STONES: u16 = 3;
/// What looks for a win in each position, and what then looks for a quicker one than that.
const PROOF_NODES: u32 = 4000;
const CHECK_NODES: u32 = 200_000;

/// The grade of a forced win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Difficulty {
    /// Within 5 stones.
    Easy,
    /// Within 9.
    Medium,
    /// Within 15.
    Hard,
    /// Longer.
    Expert,
}

impl Difficulty {
    /// The stones, of both colours, that such a problem takes. A quicker win is graded as easy too.
    pub const fn stones(self) -> RangeInclusive<u16> {
        match self {
            Self::Easy => 3..=5,
            Self::Medium => 6..=9,
            Self::Hard => 10..=15,
            Self::Expert => 16..=u16::MAX,
        }
    }

    /// The bytes of workspace in which a seed gives the same problem everywhere.
    pub fn memory(size: Size) -> usize {
        *careless::<Choice, 0>(Thinking::default(), None, 0).settings().memory(size).end()
    }
}

fn careless<T, const POINTS: usize>(
    mut job: Thinking<T, POINTS>,
    nodes: Option<u32>,
    seed: u32,
) -> Thinking<T, POINTS> {
    let settings = job.settings();
    (settings.level, settings.nodes, settings.seed) = (Level::Easy, nodes, seed);
    (settings.plies, settings.shortening, settings.is_afresh) =
        (Settings::DEEP_PLIES, u32::MAX, true);
    job
}

/// Lets two careless players play until one of them has a win of the right length.
pub(super) struct SelfPlay<const POINTS: usize> {
    wanted: Difficulty,
    games: u8,
    rng: XorShiftRng,
    stage: Stage<POINTS>,
}

enum Stage<const POINTS: usize> {
    NewGame,
    Opening(Opening),
    /// The game's stones, without the moves that led to them, are its puzzle meanwhile.
    Proving(Thinking<Solution, POINTS>),
    Moving(Thinking<Choice, POINTS>),
}

impl<const POINTS: usize> SelfPlay<POINTS> {
    pub const fn new(wanted: Difficulty, rng: XorShiftRng) -> Self {
        Self { wanted, games: 0, rng, stage: Stage::NewGame }
    }

    pub fn advance(
        &mut self,
        game: &mut Gomoku<'_, POINTS>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Made {
        let error = loop {
            self.stage = match &mut self.stage {
                Stage::NewGame if self.games == GAMES => break GenerateError::NoWin,
                Stage::NewGame => {
                    self.games += 1;
                    let stones = OPENING_STONES.min(game.view().size().area() as u16 / 4);
                    Stage::Opening(Opening::new(stones, random::seeded(self.rng.next_u64())))
                }
                Stage::Opening(opening) => match done!(opening.advance(game, budget)) {
                    Ok(()) => Self::prove(game),
                    Err(error) => break error,
                },
                Stage::Proving(job) => {
                    let found = done!(job.step(game.puzzle.view(), arena.lend(), budget));
                    let Ok(Solution { outcome, .. }) = found else {
                        break GenerateError::OutOfWorkspace;
                    };
                    let is_wanted = outcome
                        .and_then(Outcome::win)
                        .is_some_and(|it| self.wanted.stones().contains(&it.stones));
                    if is_wanted && game.view().phase() == Phase::Play {
                        if job.settings().nodes == Some(CHECK_NODES) {
                            game.restart();
                            return Progress::Done(Ok(()));
                        }
                        *job = careless(Thinking::default(), Some(CHECK_NODES), 0);
                        continue;
                    }
                    let seed = random::seeded(self.rng.next_u64()).next_u32();
                    Stage::Moving(careless(Thinking::default(), None, seed))
                }
                Stage::Moving(job) => match done!(job.step(game.view(), arena.lend(), budget)) {
                    Ok(choice) if game.play(choice.next).is_ok() => Self::prove(game),
                    _ => Stage::NewGame,
                },
            };
        };
        game.clear();
        Progress::Done(Err(error))
    }

    fn prove(game: &mut Gomoku<'_, POINTS>) -> Stage<POINTS> {
        match !game.status().is_over() && !game.view().has_captured() && game.pose(game.to_move()) {
            true => Stage::Proving(careless(Thinking::default(), Some(PROOF_NODES), 0)),
            false => Stage::NewGame,
        }
    }
}
