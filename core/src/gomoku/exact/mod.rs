//! Exact values: whether the best play of both sides wins, draws or loses.
//!
//! `negamax` answers one question at a time, "is the score at least so much?", on a `bitboard`
//! where the rules fit one and on a [`Field`] otherwise. This module chooses the questions.

mod appeal;
mod bitboard;
mod board;
mod gravity;
mod negamax;
mod placements;
mod table;

use self::bitboard::Bitboard;
use self::board::{Board, Score, WIN, win_in};
use self::negamax::{Negamax, Question, Root, Stacks};
use self::placements::Building;
use super::field::{self, Field, Stone};
use super::monte_carlo::Ranking;
use super::{Colors, Means, Outcome, Point, Settings, View, Win};
use crate::arena::OutOfWorkspace;
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// What the questions are about, in their order.
#[derive(Clone, Copy, Default, PartialEq)]
enum Topic {
    #[default]
    Nothing,
    /// A win or a loss within one stone, then two, and so on, for a while.
    QuickEnd,
    /// A win in which every move threatens to win at once.
    Fours,
    Draw,
    Win,
    /// As [`Self::QuickEnd`], with what is left.
    AnyEnd,
    Done,
}

/// What came of a search.
#[derive(Clone, Copy, Default)]
pub(super) struct Proof {
    pub outcome: Option<Outcome>,
    /// The first move in the ranking that is not known to do worse than another.
    pub best: Option<Stone>,
}

/// A search, as it waits between steps.
#[derive(Default)]
pub(super) struct Prover {
    /// `None` unless the position is searched on a bitboard.
    building: Option<Building>,
    negamax: Negamax,
    ranking: Ranking,
    empty: u16,
    /// The most nodes in all.
    limit: u32,
    shortening: u32,
    topic: Topic,
    /// The nodes at which the topic is given up.
    deadline: u32,
    /// The questions about a quick end that have been answered.
    answered: u16,
    question: Option<Question>,
    /// The score is proved to lie from `low` to `high`, and `best` gets the lower.
    low: Score,
    high: Score,
    best: Option<Stone>,
    is_by_fours: bool,
}

impl Prover {
    /// A search that may take as long as the threat search would, or a few times that under
    /// gravity, where it has most to gain. It tries the moves of `ranking` first.
    pub fn new(view: View<'_>, settings: &Settings, ranking: Ranking) -> Self {
        let (building, empty) = (Building::of(view), view.count(Point::Empty));
        let cheapness = match building {
            Some(_) if view.rules.has_gravity() => 24,
            Some(_) => 4,
            None => 1,
        };
        let (limit, shortening) = (settings.nodes().saturating_mul(cheapness), settings.shortening);
        Self {
            building,
            ranking,
            empty,
            limit,
            shortening,
            low: -WIN,
            high: WIN,
            ..Self::default()
        }
    }

    /// Whether the whole tree may be within reach.
    pub fn is_promising(&self, view: View<'_>) -> bool {
        let doublings = self.limit.max(1).ilog2() as u16;
        let points = if view.rules.has_gravity() {
            2 * doublings + 2
        } else {
            doublings + doublings / 4 + 2
        };
        let is_tangled = view.rules.has_captures() || view.rules.colors() == Colors::Either;
        self.empty <= if is_tangled { points * 2 / 3 } else { points }
    }

    /// Leaves it at most `nodes`.
    pub fn limit(&mut self, nodes: u32) {
        (self.limit, self.deadline) = (self.limit.min(nodes), self.deadline.min(nodes));
    }

    pub const fn nodes(&self) -> u32 {
        self.negamax.nodes
    }

    /// Without the memory for a search, it proves nothing.
    pub fn advance(
        &mut self,
        field: &mut field::Saved,
        view: View<'_>,
        settings: &Settings,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Proof> {
        if let Some(building) = &mut self.building
            && done!(building.advance(view, arena.lend(), budget)).is_err()
        {
            self.building = None;
        }
        let mut arena = arena.lend();
        let progress = match self.building {
            Some(building) => Bitboard::carve(building, view, &mut arena)
                .and_then(|mut board| self.ask_all(&mut board, view, settings, arena, budget)),
            None => match Field::carve(view.rules, field, &mut arena) {
                Ok(mut board) => {
                    done!(board.load(view, budget));
                    self.ask_all(&mut board, view, settings, arena, budget)
                }
                Err(error) => Err(error),
            },
        };
        progress.unwrap_or(Progress::Done(())).map(|()| self.proof(view))
    }

    fn ask_all(
        &mut self,
        board: &mut impl Board,
        view: View<'_>,
        settings: &Settings,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Result<Progress<()>, OutOfWorkspace> {
        let longest = self.longest(view, settings);
        let mut stacks = Stacks::carve(longest, view.size().area(), arena)?;
        let ranking = self.ranking;
        let root = Root { rules: view.rules, settings, ranking: &ranking };
        while let Some(question) = self.question.or_else(|| self.next_question(view, longest)) {
            self.question = Some(question);
            let Progress::Done(answer) =
                self.negamax.advance(board, &mut stacks, &root, question, self.deadline, budget)
            else {
                return Ok(Progress::Paused);
            };
            self.question = None;
            self.learn(question, answer);
        }
        Ok(Progress::Done(()))
    }

    /// The most stones that a line of the search has.
    fn longest(&self, view: View<'_>, settings: &Settings) -> u16 {
        if view.rules.has_captures() { settings.plies() } else { settings.plies().min(self.empty) }
    }

    fn next_question(&mut self, view: View<'_>, longest: u16) -> Option<Question> {
        loop {
            let stones = usize::from(self.answered / 2) + 1;
            let threshold = match self.topic {
                Topic::Done => return None,
                _ if self.nodes() >= self.deadline => None,
                Topic::QuickEnd | Topic::AnyEnd if stones > longest.into() => None,
                Topic::QuickEnd | Topic::AnyEnd if self.answered.is_multiple_of(2) => {
                    Some(win_in(stones))
                }
                Topic::QuickEnd | Topic::AnyEnd => Some(1 - win_in(stones)),
                Topic::Draw => Some(0),
                Topic::Nothing | Topic::Fours | Topic::Win => Some(1),
            };
            match threshold {
                Some(threshold) if self.low < threshold && threshold <= self.high => {
                    return Some(Question { threshold, is_by_fours: self.topic == Topic::Fours });
                }
                Some(_) if matches!(self.topic, Topic::QuickEnd | Topic::AnyEnd) => {
                    self.answered += 1
                }
                _ => self.change_topic(view),
            }
        }
    }

    fn change_topic(&mut self, view: View<'_>) {
        let (nodes, has_gravity) = (self.nodes(), view.rules.has_gravity());
        let whole = if self.is_promising(view) { self.limit } else { 0 };
        // A glance is worth more, the larger the tree that it may save.
        let glance = 1_u32.checked_shl((self.empty / if has_gravity { 3 } else { 2 }).into());
        let glance = glance.unwrap_or(u32::MAX).min(self.limit / 8).min(1 << 20);
        let allowance;
        (self.topic, allowance) = match self.topic {
            Topic::Nothing => (Topic::QuickEnd, glance),
            Topic::QuickEnd => (Topic::Fours, if has_gravity { 0 } else { glance }),
            Topic::Fours => (Topic::Draw, whole),
            Topic::Draw => (Topic::Win, whole),
            Topic::Win if self.low > 0 || self.high < 0 => {
                (Topic::AnyEnd, (nodes / 4).min(1 << 16).saturating_add(self.shortening))
            }
            Topic::Win => (Topic::AnyEnd, self.limit),
            Topic::AnyEnd | Topic::Done => (Topic::Done, 0),
        };
        self.deadline = nodes.saturating_add(allowance).min(self.limit);
    }

    /// Takes in the bound that a search has found, unless it ran out of nodes.
    fn learn(&mut self, question: Question, bound: Option<Score>) {
        match bound {
            Some(score) if score >= question.threshold => {
                (self.low, self.best, self.is_by_fours) =
                    (score, self.negamax.root_move, question.is_by_fours);
            }
            // Other moves may win where fours do not.
            Some(_) if question.is_by_fours => self.deadline = 0,
            Some(score) => self.high = score,
            // The moves before this one lose.
            None if self.topic == Topic::Draw => self.best = self.negamax.root_move.or(self.best),
            None => {}
        }
    }

    fn proof(&self, view: View<'_>) -> Proof {
        let means = if self.is_by_fours { Means::Fours } else { Means::Search };
        let outcome = match (self.low, self.high, self.best) {
            (1.., _, Some(best)) => Some(Outcome::Win(Win {
                cell: best.cell(view.rules),
                stones: WIN.abs_diff(self.low),
                means,
            })),
            (_, ..0, _) => Some(Outcome::Loss(WIN.abs_diff(-self.high))),
            (0, 0, _) if !self.negamax.met_horizon => Some(Outcome::Draw),
            _ => None,
        };
        Proof { outcome, best: self.best }
    }
}
