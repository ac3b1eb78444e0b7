//! Play in progress.

use core::fmt;

use super::{Line, Puzzle, Rules, View};
use crate::slices::Slice;
use crate::{Action, Cell, Game, Status, Verb};

/// A game on a board of up to 15x15.
pub type Classic<'a> = Nonogram<'a, 225>;

/// A change to the mark in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Move {
    /// Fills the cell with a colour, which is 1 in black and white.
    Fill(Cell, u8),
    /// Marks the cell as blank.
    Cross(Cell),
    /// Takes the mark away.
    Erase(Cell),
}

impl Move {
    /// The move after which [`View::at`] gives `mark` for `cell`.
    pub const fn marking(cell: Cell, mark: Option<u8>) -> Self {
        match mark {
            None => Self::Erase(cell),
            Some(0) => Self::Cross(cell),
            Some(color) => Self::Fill(cell, color),
        }
    }

    /// The cell that it marks.
    pub const fn cell(self) -> Cell {
        let (Self::Fill(cell, _) | Self::Cross(cell) | Self::Erase(cell)) = self;
        cell
    }

    /// The mark that it leaves: a colour, 0 for a cross, or none.
    pub const fn mark(self) -> Option<u8> {
        match self {
            Self::Fill(_, color) => Some(color),
            Self::Cross(_) => Some(0),
            Self::Erase(_) => None,
        }
    }
}

impl From<Move> for Action {
    fn from(m: Move) -> Self {
        match m {
            Move::Fill(cell, color) => Self::at(Verb::Fill, cell, color.into()),
            Move::Cross(cell) => Self::at(Verb::Cross, cell, 0),
            Move::Erase(cell) => Self::at(Verb::Erase, cell, 0),
        }
    }
}

/// A cell's mark plus one (0 if it has none), over a bit that says whether it has earned points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mark(pub u8);

impl Mark {
    fn new(mark: Option<u8>, paid: bool) -> Self {
        Self(mark.map_or(0, |color| color + 1) << 1 | u8::from(paid))
    }

    pub const fn get(self) -> Option<u8> {
        (self.0 >> 1).checked_sub(1)
    }

    const fn is_paid(self) -> bool {
        self.0 & 1 != 0
    }
}

/// Whether the last move left its cell as it was. That is no part of the position, so it never
/// tells two games apart.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Repeated(pub bool);

impl PartialEq for Repeated {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A nonogram of up to `CELLS` cells, being played.
///
/// It is won when the filled cells fit every clue, whether or not they are the puzzle's own
/// picture, and whether or not the blanks are crossed. Points and lives need the picture: in a
/// puzzle without one, no mark is right or wrong.
#[derive(Debug, PartialEq, Eq)]
pub struct Nonogram<'a, const CELLS: usize> {
    pub(super) puzzle: Puzzle<'a, CELLS>,
    pub(super) marks: [Mark; CELLS],
    pub(super) mistakes: u16,
    paid_cells: u16,
    unmet_lines: u16,
    pub(super) repeated: Repeated,
}

impl<'a, const CELLS: usize> Nonogram<'a, CELLS> {
    /// Begins `puzzle`.
    pub fn new(puzzle: Puzzle<'a, CELLS>) -> Self {
        let mut game = Self::unmarked(puzzle);
        game.recount();
        game
    }

    /// A game that is over until it gets a puzzle, from [`Generating`](super::Generating) or a save.
    #[inline(always)]
    pub const fn empty(rules: Rules<'a>) -> Self {
        Self::unmarked(Puzzle::blank(rules))
    }

    #[inline(always)]
    const fn unmarked(puzzle: Puzzle<'a, CELLS>) -> Self {
        let (marks, repeated) = ([Mark(0); CELLS], Repeated(false));
        Self { puzzle, marks, mistakes: 0, paid_cells: 0, unmet_lines: 0, repeated }
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules<'a> {
        self.puzzle.rules
    }

    /// The puzzle, picture and all.
    pub const fn puzzle(&self) -> &Puzzle<'a, CELLS> {
        &self.puzzle
    }

    /// The score, if the rules keep one.
    pub fn score(&self) -> Option<i32> {
        let points = self.puzzle.rules.points()?;
        let times = |count: u16, each: i16| i32::from(count) * i32::from(each);
        let won = self.status() == Status::Won;
        let score = i32::from(points.start) + times(won.into(), points.win);
        let score = score.saturating_add(times(self.paid_cells, points.right));
        Some(score.saturating_add(times(self.mistakes, points.wrong)))
    }

    /// The wrong marks made so far, if the rules judge marks.
    pub const fn mistakes(&self) -> u16 {
        self.mistakes
    }

    /// The lives left, if the rules count them.
    pub fn lives(&self) -> Option<u8> {
        self.puzzle.rules.lives().map(|lives| u16::from(lives).saturating_sub(self.mistakes) as u8)
    }

    /// Gives up the puzzle, so that another can be written over it.
    pub(super) fn abandon(&mut self) {
        self.marks.span_mut(0..self.puzzle.size.area()).fill(Mark(0));
        (self.mistakes, self.paid_cells, self.unmet_lines) = (0, 0, 0);
    }

    /// Works out the counts that [`play`](Game::play) keeps up to date.
    pub(super) fn recount(&mut self) {
        let size = self.puzzle.size;
        let marks = self.marks.span(0..size.area());
        self.paid_cells = marks.iter().filter(|mark| mark.is_paid()).count() as u16;
        self.unmet_lines = Line::all(size).map(|line| self.unmet(line)).sum();
    }

    #[inline(never)]
    fn unmet(&self, line: Line) -> u16 {
        (!self.view().is_met(line)).into()
    }

    fn unmet_through(&self, cell: Cell) -> u16 {
        self.unmet(Line::Row(cell.row)) + self.unmet(Line::Column(cell.column))
    }

    fn check(&self, m: Move) -> Result<(), MoveError> {
        let clues = self.puzzle.clues();
        match m {
            _ if self.status().is_over() => Err(MoveError::GameOver),
            _ if !clues.size.contains(m.cell()) => Err(MoveError::OffBoard(m.cell())),
            _ if clues.given(m.cell()).is_some() => Err(MoveError::Given(m.cell())),
            Move::Fill(_, color) if color == 0 || color > clues.colors => {
                Err(MoveError::Color(color))
            }
            _ => Ok(()),
        }
    }
}

/// Inlined, so that a game is copied straight to its place and not by way of a small stack.
impl<const CELLS: usize> Clone for Nonogram<'_, CELLS> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { puzzle: Puzzle { ..self.puzzle }, ..*self }
    }
}

impl<const CELLS: usize> Default for Nonogram<'_, CELLS> {
    fn default() -> Self {
        Self::empty(Rules::CLASSIC)
    }
}

impl<const CELLS: usize> Game for Nonogram<'_, CELLS> {
    type Move = Move;
    type Error = MoveError;
    type Snapshot = Self;
    type View<'v>
        = View<'v>
    where
        Self: 'v;

    const VERBS: &'static [Verb] = &[Verb::Fill, Verb::Cross, Verb::Erase];

    fn interpret(&self, Action { verb, cell, value }: Action) -> Option<Move> {
        match verb {
            Verb::Fill => Some(Move::Fill(cell?, value.max(1).try_into().ok()?)),
            Verb::Cross => cell.map(Move::Cross),
            Verb::Erase => cell.map(Move::Erase),
            _ => None,
        }
    }

    fn describe(&self, m: Move) -> Action {
        m.into()
    }

    fn play(&mut self, m: Move) -> Result<(), MoveError> {
        self.check(m)?;
        let (cell, mark) = (m.cell(), m.mark());
        let index = self.puzzle.size.index(cell);
        let old = self.marks.at(index);
        let mut paid = old.is_paid();
        let answer = self.puzzle.answer(cell);
        self.repeated = Repeated(mark == old.get());
        if self.puzzle.rules.is_judged() && answer.and(mark).is_some() && !self.repeated.0 {
            if mark == answer {
                self.paid_cells += u16::from(!paid);
                paid = true;
            } else {
                self.mistakes = self.mistakes.saturating_add(1);
            }
        }
        self.unmet_lines -= self.unmet_through(cell);
        self.marks.put(index, Mark::new(mark, paid));
        self.unmet_lines += self.unmet_through(cell);
        Ok(())
    }

    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        for cell in self.puzzle.size.cells().filter(|&cell| self.check(Move::Erase(cell)).is_ok()) {
            (1..=self.puzzle.colors).for_each(|color| visit(Move::Fill(cell, color)));
            visit(Move::Cross(cell));
            visit(Move::Erase(cell));
        }
    }

    fn status(&self) -> Status {
        match (self.unmet_lines, self.lives()) {
            (0, _) => Status::Won,
            (_, Some(0)) => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn view(&self) -> View<'_> {
        View { marks: &self.marks, ..self.puzzle.view() }
    }

    fn restart(&mut self) {
        self.abandon();
        self.recount();
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MoveError {
    /// The game is over.
    GameOver,
    /// The cell is not on the board.
    OffBoard(Cell),
    /// The puzzle gives the cell.
    Given(Cell),
    /// The puzzle has no such colour.
    Color(u8),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the game is over"),
            Self::OffBoard(cell) => write!(f, "{cell} is off the board"),
            Self::Given(cell) => write!(f, "{cell} is given, and cannot be changed"),
            Self::Color(color) => write!(f, "this puzzle has no colour {color}"),
        }
    }
}

impl core::error::Error for MoveError {}
