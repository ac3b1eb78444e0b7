//! Play in progress.

use core::fmt;

use super::{Digits, Entries, Puzzle, PuzzleError, Rules, View};
use crate::slices::Slice;
use crate::{Action, Cell, Game, Status, Verb};

/// A game on a grid of up to 9x9 whose puzzles have no clues. Room for 512 bytes of them serves the
/// shipped variants that do.
pub type Classic<'a> = Sudoku<'a, 81, 0>;

/// A puzzle with a player's digits and pencil marks. It is won when every cell is filled and none is
/// in conflict, and the hidden cells have [digits that fit](Self::set_hidden).
#[derive(Debug, PartialEq, Eq)]
pub struct Sudoku<'a, const CELLS: usize, const CLUES: usize> {
    pub(super) puzzle: Puzzle<'a, CELLS, CLUES>,
    pub(super) digits: [u8; CELLS],
    /// The marks that were made or, while they are kept up automatically, those struck out.
    pub(super) notes: [u16; CELLS],
    pub(super) auto_notes: bool,
    pub(super) won: bool,
}

/// Inlined, so that a game is copied straight to its place and not by way of a small stack.
impl<const CELLS: usize, const CLUES: usize> Clone for Sudoku<'_, CELLS, CLUES> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { puzzle: Puzzle { ..self.puzzle }, ..*self }
    }
}

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Move {
    /// Writes a digit. One that clashes is accepted, and shows as a conflict.
    Set(Cell, u8),
    /// Removes a cell's digit or, if it has none, undoes what was done to its pencil marks.
    Erase(Cell),
    /// Adds each of these pencil marks that an empty cell lacks, and removes each that it has.
    /// [`legal_moves`](Game::legal_moves) lists them one digit at a time.
    Note(Cell, Digits),
    /// Marks the candidates of every empty cell once, and leaves their upkeep to the player.
    FillNotes,
    /// Marks the candidates of every empty cell, and keeps them up as digits come and go. The player
    /// may still strike marks out.
    AutoNotes,
    /// Removes every pencil mark, and stops keeping them up.
    ClearNotes,
}

impl<'a, const CELLS: usize, const CLUES: usize> Sudoku<'a, CELLS, CLUES> {
    /// Starts playing `puzzle`.
    pub fn new(puzzle: Puzzle<'a, CELLS, CLUES>) -> Self {
        let digits = puzzle.givens;
        let mut game = Self { puzzle, digits, notes: [0; CELLS], auto_notes: false, won: false };
        game.judge();
        game
    }

    /// A game on an empty grid, into which a save can be [restored](crate::Save::restore).
    ///
    /// # Errors
    ///
    /// If the grid has more than `CELLS` cells.
    pub fn empty(rules: Rules<'a>) -> Result<Self, PuzzleError> {
        if rules.fit_in(CELLS) { Ok(Self::blank(rules)) } else { Err(PuzzleError::TooLarge) }
    }

    /// It builds the game in place, where going through a puzzle would copy that on a small stack.
    #[inline(always)]
    pub(super) fn blank(rules: Rules<'a>) -> Self {
        Self {
            puzzle: Puzzle::empty(rules),
            digits: [0; _],
            notes: [0; _],
            auto_notes: false,
            won: false,
        }
    }

    /// The rules.
    pub const fn rules(&self) -> Rules<'a> {
        self.puzzle.rules
    }

    /// The puzzle.
    pub const fn puzzle(&self) -> &Puzzle<'a, CELLS, CLUES> {
        &self.puzzle
    }

    /// Takes the digits of the hidden cells from a [solution](super::Solver::hidden), by which a full
    /// grid is judged. A generated puzzle has them already.
    pub fn set_hidden(&mut self, digits: &[u8]) {
        let rules = self.rules();
        for (index, &digit) in (rules.size.area()..rules.cells()).zip(digits) {
            self.puzzle.givens.put(index, digit.min(rules.digits));
            self.digits.put(index, digit.min(rules.digits));
        }
        self.judge();
    }

    pub(super) fn judge(&mut self) {
        let view = View { digits: self.digits.span(0..self.rules().cells()), ..self.puzzle.view() };
        self.won = view.is_complete() && view.is_valid();
    }

    /// Checks a move, and returns the index of its cell if it has one.
    fn check(&self, m: Move) -> Result<usize, MoveError> {
        if self.won {
            return Err(MoveError::GameOver);
        }
        let (Move::Set(cell, _) | Move::Erase(cell) | Move::Note(cell, _)) = m else {
            return Ok(0);
        };
        let view = self.view();
        let index = view.index(cell).ok_or(MoveError::OffBoard(cell))?;
        let (rules, held) = (view.rules, self.digits.at(index));
        let no_digit = Err(MoveError::Digit(rules.number(1), rules.number(rules.digits)));
        match m {
            _ if view.givens.at(index) != 0 => Err(MoveError::Given(cell)),
            Move::Set(_, digit) if digit == 0 || digit > rules.digits => no_digit,
            Move::Note(_, digits) if digits.is_empty() || digits.bits() > rules.all() => no_digit,
            Move::Note(..) if held != 0 => Err(MoveError::Filled(cell)),
            Move::Erase(_) if held == 0 && self.notes.at(index) == 0 => Err(MoveError::Empty(cell)),
            _ => Ok(index),
        }
    }
}

/// A game on an empty classic grid.
impl<const CELLS: usize, const CLUES: usize> Default for Sudoku<'_, CELLS, CLUES> {
    fn default() -> Self {
        const { assert!(CELLS >= 81, "a classic grid has 81 cells") };
        Self::blank(Rules::CLASSIC)
    }
}

impl<const CELLS: usize, const CLUES: usize> Game for Sudoku<'_, CELLS, CLUES> {
    type Move = Move;
    type Error = MoveError;
    type Snapshot = Entries<CELLS>;
    type View<'v>
        = View<'v>
    where
        Self: 'v;

    const VERBS: &'static [Verb] = &[Verb::Set, Verb::Erase, Verb::Note, Verb::Notes];

    fn interpret(&self, Action { verb, cell, value }: Action) -> Option<Move> {
        match (verb, value) {
            (Verb::Set, _) => {
                let number = u8::try_from(value).ok()?;
                Some(Move::Set(cell?, number.wrapping_sub(self.rules().number(0))))
            }
            (Verb::Erase, _) => cell.map(Move::Erase),
            (Verb::Note, _) => Some(Move::Note(cell?, Digits::from_bits(value))),
            (Verb::Notes, 0) => Some(Move::FillNotes),
            (Verb::Notes, 1) => Some(Move::AutoNotes),
            (Verb::Notes, 2) => Some(Move::ClearNotes),
            _ => None,
        }
    }

    fn describe(&self, m: Move) -> Action {
        match m {
            Move::Set(cell, digit) => {
                Action::at(Verb::Set, cell, self.rules().number(digit).into())
            }
            Move::Erase(cell) => Action::at(Verb::Erase, cell, 0),
            Move::Note(cell, digits) => Action::at(Verb::Note, cell, digits.bits()),
            Move::FillNotes => Action::alone(Verb::Notes, 0),
            Move::AutoNotes => Action::alone(Verb::Notes, 1),
            Move::ClearNotes => Action::alone(Verb::Notes, 2),
        }
    }

    fn play(&mut self, m: Move) -> Result<(), MoveError> {
        let index = self.check(m)?;
        match m {
            Move::Set(_, digit) => {
                self.digits.put(index, digit);
                self.judge();
            }
            Move::Erase(_) if self.digits.at(index) != 0 => self.digits.put(index, 0),
            Move::Erase(_) => self.notes.put(index, 0),
            Move::Note(_, digits) => self.notes.update(index, |notes| *notes ^= digits.bits()),
            Move::FillNotes => {
                self.auto_notes = false;
                for index in 0..self.puzzle.rules.size().area() {
                    let is_empty = self.view().is_open(index);
                    let marks = if is_empty { self.view().automatic_marks(index) } else { 0 };
                    self.notes.put(index, marks);
                }
            }
            Move::AutoNotes | Move::ClearNotes => {
                self.auto_notes = matches!(m, Move::AutoNotes);
                self.notes.fill(0);
            }
        }
        Ok(())
    }

    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        let rules = self.puzzle.rules;
        let mut offer = |m| {
            if self.check(m).is_ok() {
                visit(m);
            }
        };
        for cell in rules.size().cells() {
            (1..=rules.digits).for_each(|digit| offer(Move::Set(cell, digit)));
            offer(Move::Erase(cell));
            (1..=rules.digits).for_each(|digit| offer(Move::Note(cell, Digits::of(digit))));
        }
        [Move::FillNotes, Move::AutoNotes, Move::ClearNotes].into_iter().for_each(offer);
    }

    fn status(&self) -> Status {
        if self.won { Status::Won } else { Status::Playing }
    }

    fn view(&self) -> View<'_> {
        let view = self.puzzle.view();
        let digits = self.digits.span(0..view.givens.len());
        View { digits, notes: &self.notes, auto_notes: self.auto_notes, ..view }
    }

    fn restart(&mut self) {
        self.digits = self.puzzle.givens;
        self.notes.fill(0);
        self.auto_notes = false;
        self.judge();
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MoveError {
    /// The puzzle is solved.
    GameOver,
    /// The cell is not on the grid.
    OffBoard(Cell),
    /// The cell holds a given.
    Given(Cell),
    /// A digit is not among those with these numbers, from the first to the second.
    Digit(u8, u8),
    /// The cell holds a digit, so it takes no pencil marks.
    Filled(Cell),
    /// The cell has nothing to erase.
    Empty(Cell),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the puzzle is solved"),
            Self::OffBoard(cell) => write!(f, "{cell} is off the board"),
            Self::Given(cell) => write!(f, "{cell} is a given, and cannot be changed"),
            Self::Digit(lowest, highest) => write!(f, "the digits go from {lowest} to {highest}"),
            Self::Filled(cell) => write!(f, "{cell} holds a digit; erase it to make notes"),
            Self::Empty(cell) => write!(f, "{cell} has nothing to erase"),
        }
    }
}

impl core::error::Error for MoveError {}
