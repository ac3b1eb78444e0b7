//! Choosing a move.

use super::Level;
use super::position::{Logic, scramble};
use super::search::{AlphaBeta, Goal, RootPolicy};
use crate::gomoku::{MAX_SIDE, Move, Phase, Point, View};
use crate::{Arena, Budget, Cell, Player, Progress};

/// On a board with more points than this, the first stone goes to the centre without a search.
const WIDE_OPEN: usize = 64;

/// What an [`Engine`](crate::gomoku::Engine) would play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Choice {
    /// A legal move.
    pub next: Move,
    /// How good the position is for the colour to move. 200 stands for odds of about 3 to 1, and
    /// anything beyond 10,000 either way for a decided game.
    pub score: i16,
    /// The plies of the last iteration.
    pub depth: u8,
    /// The positions searched.
    pub nodes: u32,
}

impl AlphaBeta {
    /// Takes a step of the search for a good move.
    pub fn play<const POINTS: usize>(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Choice> {
        if self.is_fresh() {
            self.begin_move(view);
        }
        self.advance::<POINTS>(Goal::Play, view, arena, budget).map(|()| self.choice(view))
    }

    /// The best move so far. There is one at any time.
    pub fn choice(&self, view: View<'_>) -> Choice {
        self.report(match self.best {
            _ if view.phase().is_choice() => {
                Move::Take(if self.score() < 0 { Player::Black } else { Player::White })
            }
            Some(best) => Move::Place(best.cell),
            None => Move::Place(self.open_point_near(view, self.anchor(view))),
        })
    }

    /// The choice of `next`, with the figures of the search.
    pub fn report(&self, next: Move) -> Choice {
        let depth = self.depth.min(u8::MAX.into()) as u8;
        Choice { next, score: self.score(), depth, nodes: self.nodes }
    }

    fn score(&self) -> i16 {
        self.best.map_or(0, |best| best.score)
    }

    /// Starts a search for a good move, unless the opening needs none.
    pub fn begin_move(&mut self, view: View<'_>) {
        let (placed, level) = (view.state.turn.placed, self.settings.level);
        let is_first_stone = placed == 0
            && view.size().area() > WIDE_OPEN
            && !view.rules.has_gravity()
            && view.at(view.rules.centre()) == Point::Empty;
        if is_first_stone || matches!((view.phase(), placed), (Phase::FirstThree, 0 | 1)) {
            (self.goal, self.best) = (Goal::Play, None);
            return;
        }
        self.begin(Goal::Play, self.settings.nodes());
        self.depth_limit = self.depth_limit.min(self.settings.depth);
        if let Some((depth, policy)) = level.handicap() {
            (self.depth_limit, self.policy) = (depth.into(), policy);
        }
        if matches!(view.phase(), Phase::FirstThree | Phase::TwoMore) {
            self.policy = RootPolicy::Even;
        }
        if level == Level::Beginner && self.layout.logic == Logic::Plain {
            self.layout.logic = Logic::Checked;
        }
    }

    /// Where to play without a search: by the last stone or the centre, but in a Swap2 opening some
    /// way off, where the edge evens out the first player's advantage.
    fn anchor(&self, view: View<'_>) -> Cell {
        let from = view.last().unwrap_or(view.rules.centre());
        if view.phase() != Phase::FirstThree {
            return from;
        }
        let [down, right, ..] =
            scramble(self.settings.seed ^ u32::from(view.state.turn.placed) << 24).to_le_bytes();
        let spread = if view.last().is_some() { 2 } else { 5 };
        let shift = |from: u8, random: u8| {
            (from + ((u16::from(random) * (2 * u16::from(spread) + 1)) >> 8) as u8)
                .saturating_sub(spread)
        };
        Cell::new(shift(from.row, down), shift(from.column, right))
    }

    fn open_point_near(&self, view: View<'_>, target: Cell) -> Cell {
        let mut excluded = None;
        // From the nearest outwards, since the referee is slow to find a foul.
        for distance in 0..2 * MAX_SIDE {
            for row in 0..view.size().height() {
                let Some(aside) = distance.checked_sub(row.abs_diff(target.row)) else { continue };
                for column in [target.column.wrapping_sub(aside), target.column + aside] {
                    let cell = Cell::new(row, column);
                    match view.check(cell) {
                        Ok(()) if !self.settings.is_excluded(cell) => return cell,
                        Ok(()) => excluded = excluded.or(Some(cell)),
                        Err(_) => {}
                    }
                }
            }
        }
        excluded.unwrap_or(target)
    }
}
