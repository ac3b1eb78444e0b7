//! Play in progress.

use super::{BLANK, Direction, Metric, Move, MoveError, Puzzle, PuzzleError, Rules, View};
use crate::slices::Slice;
use crate::{Action, Game, Status, Verb};

/// A sliding puzzle being played, on a board of up to `CELLS` cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slide<'a, const CELLS: usize> {
    pub(super) puzzle: Puzzle<'a, CELLS>,
    pub(super) labels: [u16; CELLS],
    pub(super) tally: Tally,
}

/// A game on a board of up to 4x4.
pub type Classic<'a> = Slide<'a, 16>;

/// The fifteen puzzle, at its goal.
impl Default for Classic<'_> {
    fn default() -> Self {
        Self::new(Puzzle::CLASSIC)
    }
}

impl<'a, const CELLS: usize> Slide<'a, CELLS> {
    /// Starts `puzzle`.
    pub const fn new(puzzle: Puzzle<'a, CELLS>) -> Self {
        Self { labels: puzzle.labels, puzzle, tally: Tally::NONE }
    }

    /// A game at its goal, and so over until it gets a puzzle from a save.
    ///
    /// # Errors
    ///
    /// If the board is too large for `CELLS`.
    pub fn empty(rules: Rules<'a>) -> Result<Self, PuzzleError> {
        Puzzle::solved(rules).map(Self::new)
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules<'a> {
        self.puzzle.rules
    }

    /// The position at the start.
    pub const fn puzzle(&self) -> &Puzzle<'a, CELLS> {
        &self.puzzle
    }
}

impl<const CELLS: usize> Game for Slide<'_, CELLS> {
    type Move = Move;
    type Error = MoveError;
    type Snapshot = Self;
    type View<'v>
        = View<'v>
    where
        Self: 'v;

    const VERBS: &'static [Verb] = &[Verb::Up, Verb::Down, Verb::Left, Verb::Right, Verb::Move];

    fn interpret(&self, action: Action) -> Option<Move> {
        let (rules, view) = (self.rules(), self.view());
        if action.verb == Verb::Move {
            let cell = action.cell?;
            let is_open = |&way: &_| rules.step(cell, way).is_some_and(|it| view.at(it) == BLANK);
            let direction = view.leap(action).or_else(|| rules.directions().find(is_open))?;
            return Some(Move::new(cell, direction));
        }
        let direction = Direction::ALL.into_iter().find(|way| way.verb() == action.verb)?;
        if !rules.has_one_blank() || action.cell.is_none() && rules.has_leaps() {
            return Some(Move::new(action.cell?, direction));
        }
        // The direction says it all. Where no tile can go, the rules say so of the blank itself.
        let blank = rules.size().cell(self.labels.iter().position(|&label| label == BLANK)?);
        Some(Move::new(rules.step(blank, direction.reversed()).unwrap_or(blank), direction))
    }

    /// Among several blanks, the value of a leap has the number of its way, from 1, in its high
    /// byte. [`View::leap`] and [`View::piece`] read it.
    fn describe(&self, m: Move) -> Action {
        let (rules, mut value) = (self.rules(), self.view().at(m.cell));
        if m.direction.is_leap() && !rules.has_one_blank() {
            let way = rules.directions().position(|way| way == m.direction).unwrap_or_default();
            value = ((way + 1) << 8 | rules.home(value).unwrap_or_default()) as u16;
        }
        Action::at(m.direction.verb(), m.cell, value)
    }

    fn play(&mut self, m: Move) -> Result<(), MoveError> {
        if self.status().is_over() {
            return Err(MoveError::GameOver);
        }
        let rules = self.rules();
        rules.check(&self.labels, m)?;
        self.tally.count(rules.metric(), self.labels.at(rules.size().index(m.cell)), m.direction);
        rules.apply(&mut self.labels, m);
        Ok(())
    }

    /// A block or a line is listed once, by its first cell.
    fn legal_moves(&self, visit: impl FnMut(Move)) {
        let (view, is_on) = (self.view(), !self.status().is_over());
        let moves = view
            .size()
            .cells()
            .flat_map(|cell| view.rules.directions().map(move |it| Move::new(cell, it)));
        moves.filter(|&m| is_on && view.offers(m)).for_each(visit);
    }

    fn status(&self) -> Status {
        if self.rules().is_solved(&self.labels) { Status::Won } else { Status::Playing }
    }

    fn view(&self) -> View<'_> {
        let rules = self.rules();
        View { rules, labels: self.labels.span(0..rules.size().area()), tally: self.tally }
    }

    fn restart(&mut self) {
        self.labels = self.puzzle.labels;
        self.tally = Tally::NONE;
    }
}

/// The count of moves made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) moves: u32,
    pub(super) steps: u32,
    /// What took the last step, and which way.
    pub(super) last: (u16, u8),
}

impl Tally {
    pub(super) const NONE: Self = Self { moves: 0, steps: 0, last: (BLANK, 0) };

    fn count(&mut self, metric: Metric, label: u16, direction: Direction) {
        let goes_on = match metric {
            Metric::Steps => false,
            Metric::Straight => self.last == (label, direction.bits()),
            Metric::Moves => self.last.0 == label,
        };
        self.moves = self.moves.saturating_add((!goes_on).into());
        self.steps = self.steps.saturating_add(1);
        self.last = (label, direction.bits());
    }
}
