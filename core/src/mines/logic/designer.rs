//! Makes logic puzzles, and grades them.
//!
//! It plays a random layout, and wherever it is stuck it has the first click open one more cell;
//! then it takes back those that later ones have made needless. The puzzle is kept only if two other
//! players get stuck in it: one who does not know the limits, and one who combines fewer numbers
//! than its difficulty asks for.

use super::Designed;
use super::draft::Draft;
use super::player::Player;
use super::sampler::Sampling;
use super::search::Run;
use super::steps::{MOST_NUMBERS, Stepping};
use crate::bits::BitSet;
use crate::mines::board::BoardRules;
use crate::mines::puzzle::{Details, Spot};
use crate::mines::{Difficulty, GenerateError, Grade};
use crate::random::{Rng, XorShiftRng};
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The attempts, and the nodes of search, after which the limits are taken not to matter.
const EFFORT_FOR_LIMITS: (u16, u32) = (150, 1_500_000);
/// Likewise, after which the difficulty is taken to be out of reach.
const EFFORT: (u16, u32) = (1000, 12_000_000);
/// The same for a layout that must stay, where there is less to vary.
const EFFORT_ON_PAPER: (u16, u32) = (4, 300_000);
/// From this attempt on, more and more numbers are hidden, so that harder reasoning has to stand in.
const FIRST_TO_HIDE: u16 = 40;
const MOST_HIDDEN: u16 = 60;
/// The nodes of search after which no more givens are tried for being needless.
const EFFORT_TO_PRUNE: u32 = 20_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::mines) enum Purpose {
    /// A layout and no more.
    Layout,
    #[default]
    Puzzle,
    /// More givens for a puzzle, so that it can be solved without opening a cell.
    Paper,
    /// The difficulty of a puzzle, in play or on paper.
    Rating { on_paper: bool },
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Begin,
    Sample(Sampling),
    /// Works out the numbers, from this cell on.
    Number(u16),
    /// Plays, and adds givens.
    Give,
    /// Plays without this given. No other is tried once the search has come to so many nodes.
    Prune(u8, u32),
    /// Sees whether this player solves the puzzle.
    Test(Player),
    Done(Result<(), GenerateError>),
}

#[derive(Default)]
pub(in crate::mines) struct Design {
    pub plan: Plan,
    stepping: (Run, Stepping),
}

#[derive(Default)]
pub(in crate::mines) struct Plan {
    pub purpose: Purpose,
    /// Without one, steps combine up to two numbers.
    difficulty: Option<Difficulty>,
    /// Whether the start's neighbours must be safe.
    pub needs_opening: bool,
    pub details: Details,
    /// What has been made sure of.
    pub grade: Grade,
    phase: Phase,
    attempts: u16,
}

impl Design {
    pub fn new(purpose: Purpose, difficulty: Option<Difficulty>, details: Details) -> Self {
        Self { plan: Plan { purpose, difficulty, details, ..Plan::default() }, ..Self::default() }
    }

    /// It reads `spots` if the layout is to stay, and writes them once it has succeeded.
    pub(super) fn step<const W: usize>(
        &mut self,
        board: &BoardRules<'_>,
        spots: &mut [Spot],
        rng: &mut XorShiftRng,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Designed {
        let Self { plan, stepping } = self;
        let opens = matches!(plan.purpose, Purpose::Puzzle | Purpose::Rating { on_paper: false });
        let start = plan.details.start.map_or(0, |start| board.size.index(start));
        let mut draft = or_fail!(Draft::<W>::resume(board, stepping, (start, opens), &mut arena));
        if !done!(draft.steps.search.prepare(budget)) {
            return Progress::Done(Err(GenerateError::NoLayout));
        }
        while !budget.is_spent() {
            if let Phase::Done(result) = plan.phase {
                if result.is_ok() && !matches!(plan.purpose, Purpose::Rating { .. }) {
                    draft.store(spots);
                }
                return Progress::Done(result);
            }
            plan.phase = done!(plan.work(&mut draft, spots, rng, budget));
            budget.charge(8 * W as u32);
        }
        Progress::Paused
    }
}

impl Plan {
    fn work<const W: usize>(
        &mut self,
        draft: &mut Draft<'_, W>,
        spots: &[Spot],
        rng: &mut XorShiftRng,
        budget: &mut Budget,
    ) -> Progress<Phase> {
        let board = draft.board();
        Progress::Done(match self.phase {
            Phase::Begin => {
                self.attempts += 1;
                budget.charge(board.area().into());
                if let Purpose::Paper | Purpose::Rating { .. } = self.purpose {
                    draft.load(spots, &self.details);
                    Phase::Number(0)
                } else {
                    self.details.salt = if board.rules.is_truthful() { 0 } else { rng.next_u32() };
                    Phase::Sample(Sampling::default())
                }
            }
            Phase::Sample(mut sampling) => {
                let sampled = self.sample(&mut sampling, draft, rng, budget);
                sampled.done().unwrap_or(Phase::Sample(sampling))
            }
            Phase::Number(cell) if cell < board.area() => {
                draft.number(cell, self.details.salt, budget);
                Phase::Number(cell + 1)
            }
            Phase::Number(_) if matches!(self.purpose, Purpose::Rating { .. }) => {
                test(draft, Player::Thorough(1))
            }
            Phase::Number(_) => {
                draft.begin_game(self.player());
                Phase::Give
            }
            Phase::Give if done!(draft.play(budget)) => {
                self.prune(draft, draft.nodes().saturating_add(EFFORT_TO_PRUNE))
            }
            Phase::Give => {
                draft.give(rng, budget);
                Phase::Give
            }
            Phase::Prune(cell, last_node) => {
                if !done!(draft.play(budget)) {
                    *draft.given |= BitSet::only(cell.into());
                }
                self.prune(draft, last_node)
            }
            Phase::Test(player) => {
                let is_solved = done!(draft.play(budget));
                self.judge(draft, player, is_solved)
            }
            done @ Phase::Done(_) => done,
        })
    }

    /// The player who must be able to solve the puzzle.
    fn player(&self) -> Player {
        Player::Plain(self.difficulty.unwrap_or(Difficulty::Medium).numbers())
    }

    /// The player who must not. Without a difficulty, that is one who ignores the numbers.
    fn weaker_player(&self) -> Player {
        Player::Thorough(self.difficulty.map_or(0, |difficulty| difficulty.numbers() - 1))
    }

    fn sample<const W: usize>(
        &self,
        sampling: &mut Sampling,
        draft: &mut Draft<'_, W>,
        rng: &mut XorShiftRng,
        budget: &mut Budget,
    ) -> Progress<Phase> {
        let board = draft.board();
        // On a sparse board, players expect the first click to open a region.
        let likes_opening = self.purpose == Purpose::Puzzle
            && self.attempts < FIRST_TO_HIDE
            && !board.rules.has_limits()
            && 4 * board.mines < board.area();
        let spared = draft.around_start(self.needs_opening || likes_opening);
        let is_found = done!(sampling.advance(
            &mut draft.steps.search,
            (draft.steps.truth, spared),
            rng,
            budget
        ));
        if is_found {
            let is_demanding = self.difficulty.is_some() || board.rules.has_limits();
            let late = if is_demanding { self.attempts.saturating_sub(FIRST_TO_HIDE) } else { 0 };
            draft.hide(late.min(MOST_HIDDEN) as u8, rng, budget);
        }
        Progress::Done(match is_found {
            true if self.purpose == Purpose::Layout => Phase::Done(Ok(())),
            true => Phase::Number(0),
            // Either there has been a layout before, or one without an opening is yet to be tried.
            false if (likes_opening || self.attempts > 1) && self.may_retry(draft, EFFORT) => {
                Phase::Begin
            }
            false => Phase::Done(Err(GenerateError::NoLayout)),
        })
    }

    /// Tries the puzzle without its next given, or else begins to test it.
    fn prune<const W: usize>(&self, draft: &mut Draft<'_, W>, last_node: u32) -> Phase {
        match draft.added.next().filter(|_| draft.nodes() < last_node) {
            Some(cell) => {
                *draft.given -= BitSet::only(cell);
                draft.begin_game(self.player());
                Phase::Prune(cell as u8, last_node)
            }
            None if draft.board().rules.has_limits() => test(draft, Player::Unaware),
            None => test(draft, self.weaker_player()),
        }
    }

    fn may_retry<const W: usize>(&self, draft: &Draft<'_, W>, effort: (u16, u32)) -> bool {
        let (attempts, nodes) =
            if self.purpose == Purpose::Paper { EFFORT_ON_PAPER } else { effort };
        self.attempts < attempts && draft.nodes() < nodes
    }

    /// Goes on to the next player, the next attempt or the end.
    fn judge<const W: usize>(
        &mut self,
        draft: &mut Draft<'_, W>,
        player: Player,
        is_solved: bool,
    ) -> Phase {
        let effort = if player != Player::Unaware && self.difficulty.is_some() {
            EFFORT
        } else {
            EFFORT_FOR_LIMITS
        };
        match (self.purpose, player) {
            (Purpose::Rating { .. }, Player::Thorough(numbers)) => {
                if !is_solved && usize::from(numbers) < MOST_NUMBERS {
                    return test(draft, Player::Thorough(numbers + 1));
                }
                self.grade.difficulty =
                    Difficulty::ALL.into_iter().find(|it| is_solved && it.numbers() == numbers);
            }
            _ if is_solved && self.may_retry(draft, effort) => return Phase::Begin,
            (_, Player::Unaware) => {
                self.grade.needs_limits = !is_solved;
                return test(draft, self.weaker_player());
            }
            (Purpose::Puzzle, _) if is_solved && self.difficulty.is_some() => {
                return Phase::Done(Err(GenerateError::TooEasy));
            }
            _ => self.grade.difficulty = self.difficulty.filter(|_| !is_solved),
        }
        Phase::Done(Ok(()))
    }
}

fn test<const W: usize>(draft: &mut Draft<'_, W>, player: Player) -> Phase {
    draft.begin_game(player);
    Phase::Test(player)
}
