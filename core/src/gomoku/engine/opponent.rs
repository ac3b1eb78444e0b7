//! Choosing a move.

use super::position::{Logic, scramble};
use super::search::{Goal, Search, Taste};
use super::{Level, SearchError, Workspace, plane};
use crate::gomoku::{Move, Phase, Point, View};
use crate::task::done;
use crate::{Budget, Cell, Player, Progress, Task};

/// On a board with more points than this, the first stone goes to the centre without a search.
const WIDE_OPEN: usize = 64;

/// What an [`Engine`] would play.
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

/// Chooses a move. The same position, settings and workspace give the same move.
#[must_use]
pub struct Engine<'a, const BLOCKS: usize> {
    search: Result<Search<'a, BLOCKS>, SearchError>,
    level: Level,
    nodes: Option<u32>,
}

impl<'a, const BLOCKS: usize> Engine<'a, BLOCKS> {
    /// Prepares to move in `view`, at [`Level::Hard`].
    pub fn new<const PLIES: usize>(
        view: View<'a>,
        workspace: &'a mut Workspace<impl AsMut<[u32]>, BLOCKS, PLIES>,
    ) -> Self {
        Self { search: Search::open(view, workspace), level: Level::Hard, nodes: None }
    }

    /// Sets how well it plays.
    pub const fn with_level(mut self, level: Level) -> Self {
        self.level = level;
        self
    }

    /// Sets the most positions to search, in place of the level's. To play against a clock, allow
    /// `u32::MAX` and take [`so_far`](Self::so_far) when time is up.
    pub const fn with_nodes(mut self, nodes: u32) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Varies the errors of the lower levels, and the Swap2 opening.
    pub const fn with_seed(mut self, seed: u32) -> Self {
        if let Ok(search) = &mut self.search {
            search.seed = seed;
        }
        self
    }

    /// Keeps it from choosing these points, unless no other is legal.
    pub fn without(mut self, cells: &[Cell]) -> Self {
        self.search.iter_mut().for_each(|search| search.exclude(cells));
        self
    }

    /// The best move so far. There is one at any time.
    ///
    /// # Errors
    ///
    /// If the game is over, or the workspace is too small.
    pub fn so_far(&self) -> Result<Choice, SearchError> {
        self.search.as_ref().map(Search::choice).map_err(|&error| error)
    }
}

impl<const BLOCKS: usize> Task for Engine<'_, BLOCKS> {
    type Output = Result<Choice, SearchError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        if let Ok(search) = &mut self.search {
            if search.is_fresh() {
                search.begin_move(self.level, self.nodes.unwrap_or(self.level.nodes()));
            }
            done!(search.advance(budget));
        }
        Progress::Done(self.so_far())
    }
}

impl<'a, const BLOCKS: usize> Search<'a, BLOCKS> {
    pub fn exclude(&mut self, cells: &[Cell]) {
        let size = self.view().size();
        for &cell in cells.iter().filter(|&&cell| size.contains(cell)) {
            self.allowed.remove(plane::spot::<BLOCKS>(cell));
        }
    }

    /// The best move so far. There is one at any time.
    pub fn choice(&self) -> Choice {
        let Search { best, depth, nodes, .. } = *self;
        let score = best.map_or(0, |best| best.score);
        let next = if self.view().phase().is_choice() {
            Move::Take(if score < 0 { Player::Black } else { Player::White })
        } else {
            let searched = best.map(|best| plane::cell::<BLOCKS>(best.at));
            Move::Place(
                searched.or_else(|| self.legal_point_near(self.anchor())).unwrap_or_default(),
            )
        };
        Choice { next, score, depth: depth.min(u8::MAX.into()) as u8, nodes }
    }

    pub fn view(&self) -> &View<'a> {
        &self.parts.setup.view
    }

    pub fn begin_move(&mut self, level: Level, nodes: u32) {
        let view = *self.view();
        let placed = view.state.turn.placed;
        let is_first_stone = placed == 0
            && view.size().area() > WIDE_OPEN
            && !view.rules().has_gravity()
            && view.at(view.board.geometry().centre()) == Point::Empty;
        if is_first_stone || matches!((view.phase(), placed), (Phase::FirstThree, 0 | 1)) {
            (self.goal, self.best) = (Goal::Play, None);
            return;
        }
        self.begin(Goal::Play, nodes);
        if let Some((depth, taste)) = level.handicap() {
            (self.depth_limit, self.taste) = (depth.into(), taste);
        }
        if matches!(view.phase(), Phase::FirstThree | Phase::TwoMore) {
            self.taste = Taste::Even;
        }
        let logic = &mut self.parts.position.logic;
        if level == Level::Beginner && *logic == Logic::Plain {
            *logic = Logic::Checked;
        }
    }

    /// Where to play without a search: by the last stone or the centre, but in a Swap2 opening some
    /// way off, where the edge evens out the first player's advantage.
    fn anchor(&self) -> Cell {
        let view = self.view();
        let from = view.last().unwrap_or(view.board.geometry().centre());
        if view.phase() != Phase::FirstThree {
            return from;
        }
        let [down, right, ..] =
            scramble(self.seed ^ u32::from(view.state.turn.placed) << 24).to_le_bytes();
        let spread = if view.last().is_some() { 2 } else { 5 };
        let shift = |from: u8, random: u8| {
            (from + ((u16::from(random) * (2 * u16::from(spread) + 1)) >> 8) as u8)
                .saturating_sub(spread)
        };
        Cell::new(shift(from.row, down), shift(from.column, right))
    }

    fn legal_point_near(&self, target: Cell) -> Option<Cell> {
        let mut nearest = None;
        for cell in self.view().size().cells() {
            let is_excluded = !self.allowed.contains(plane::spot::<BLOCKS>(cell));
            let steps = cell.row.abs_diff(target.row) + cell.column.abs_diff(target.column);
            let distance = if is_excluded { u8::MAX } else { steps };
            if nearest.is_none_or(|(_, least)| distance < least) && self.view().check(cell).is_ok()
            {
                nearest = Some((cell, distance));
            }
        }
        nearest.map(|(cell, _)| cell)
    }
}
