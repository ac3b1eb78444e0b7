//! Play.

use core::fmt;

use super::PuzzleError;
use super::board::{BoardRules, Cells};
use super::puzzle::{Details, Puzzle, Spot};
use super::rules::Rules;
use super::view::{self, Square, Tile, View};
use crate::slices::Slice;
use crate::{Action, Cell, Game, Size, Status, Verb};

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Move {
    /// Opens a covered cell.
    Open(Cell),
    /// Puts a flag on a covered cell, or takes it off.
    Flag(Cell),
    /// Opens the other neighbours of a number whose flags add up to it.
    Chord(Cell),
    /// Puts a question mark on a covered cell, or takes it off. It is only a reminder.
    Unsure(Cell),
}

impl Move {
    /// The cell that the move names.
    pub const fn cell(self) -> Cell {
        let (Self::Open(cell) | Self::Flag(cell) | Self::Chord(cell) | Self::Unsure(cell)) = self;
        cell
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MoveError {
    /// The game is won or lost.
    GameOver,
    /// The cell is beyond the edge.
    OffBoard(Cell),
    /// The cell is a hole.
    Hole(Cell),
    /// The cell is open.
    AlreadyOpen(Cell),
    /// A flag protects the cell.
    Flagged(Cell),
    /// A chord needs an open cell.
    NotOpen(Cell),
    /// The flags around the cell do not add up to its number.
    FlagsDiffer(Cell),
    /// Every neighbour of the cell is open or flagged.
    NothingToOpen(Cell),
    /// The first click waits for the job that [`preparing`](crate::Playable::preparing) begins.
    NotLaid,
}

/// A game of minesweeper on at most `CELLS` cells.
#[derive(Clone, Copy, Debug)]
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Mines<'a, const CELLS: usize> {
    /// The safe cells not yet open.
    pub(super) covered: u16,
    pub(super) exploded: Option<u16>,
    pub(super) puzzle: Puzzle<'a, CELLS>,
    pub(super) squares: [Square; CELLS],
}

/// A game with room for the expert board, 30x16.
pub type Classic<'a> = Mines<'a, 480>;

impl<const CELLS: usize> Default for Mines<'_, CELLS> {
    fn default() -> Self {
        Self::empty(Rules::CLASSIC)
    }
}

impl<'a, const CELLS: usize> Mines<'a, CELLS> {
    /// A game before any puzzle: one cell, whose mines are yet to be laid.
    pub const fn empty(rules: Rules<'a>) -> Self {
        Self {
            covered: 1,
            exploded: None,
            puzzle: Puzzle::empty(BoardRules::new(rules, Size::of::<1, 1>(), 0), false),
            squares: [Square::COVERED; CELLS],
        }
    }

    /// Starts a game of `puzzle`.
    pub fn new(puzzle: Puzzle<'a, CELLS>) -> Self {
        let mut game = Self { puzzle, ..Self::empty(puzzle.rules()) };
        game.restart();
        game
    }

    /// Starts again on a board whose mines are yet to be laid, so that the first click can be
    /// anywhere: a [`Session`](crate::Session) lays them when it comes, and so can a
    /// [`Minelayer`](super::Minelayer).
    ///
    /// # Errors
    ///
    /// If the board does not suit the rules or this type. The game is then unchanged.
    pub fn clear(&mut self, size: Size, mines: u16) -> Result<(), PuzzleError> {
        let board = BoardRules::new(self.rules(), size, mines);
        board.validate_for_play(CELLS)?;
        (self.puzzle.board, self.puzzle.details, self.puzzle.is_laid) =
            (board, Details::NONE, false);
        self.puzzle.spots.fill(Spot(0));
        self.restart();
        Ok(())
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules<'a> {
        self.puzzle.rules()
    }

    /// The mine map, once it is laid.
    pub const fn mine_map(&self) -> Option<&Puzzle<'a, CELLS>> {
        if self.puzzle.is_laid { Some(&self.puzzle) } else { None }
    }

    /// What `cell` shows once it is uncovered, if the mines are laid.
    pub fn uncovered(&self, cell: Cell) -> Option<Tile> {
        let Ok(index) = self.mine_map()?.board.locate(cell) else { return Some(Tile::Hole) };
        if self.puzzle.is_mined(index) {
            return Some(Tile::Mine);
        }
        Some(
            Square::open(
                self.squares.at(index).shown().unwrap_or_else(|| self.puzzle.shown(index)),
            )
            .tile(),
        )
    }
}

impl<const CELLS: usize> Game for Mines<'_, CELLS> {
    type Move = Move;
    type Error = MoveError;
    type Snapshot = Self;
    type View<'v>
        = View<'v>
    where
        Self: 'v;

    const VERBS: &'static [Verb] = &[Verb::Open, Verb::Flag, Verb::Chord, Verb::Unsure];

    fn interpret(&self, action: Action) -> Option<Move> {
        match action.verb {
            Verb::Open => action.cell.map(Move::Open),
            Verb::Flag => action.cell.map(Move::Flag),
            Verb::Chord => action.cell.map(Move::Chord),
            Verb::Unsure => action.cell.map(Move::Unsure),
            _ => None,
        }
    }

    fn describe(&self, m: Move) -> Action {
        let verb = match m {
            Move::Open(_) => Verb::Open,
            Move::Flag(_) => Verb::Flag,
            Move::Chord(_) => Verb::Chord,
            Move::Unsure(_) => Verb::Unsure,
        };
        Action::at(verb, m.cell(), 0)
    }

    fn play(&mut self, m: Move) -> Result<(), MoveError> {
        if self.status().is_over() {
            return Err(MoveError::GameOver);
        }
        let index = self.view().check(m)?;
        if !self.puzzle.is_laid && matches!(m, Move::Open(_)) {
            return Err(MoveError::NotLaid);
        }
        self.apply(m, index);
        Ok(())
    }

    /// Before the mines are laid, these include the clicks that would lay them.
    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        if self.status().is_over() {
            return;
        }
        let view = self.view();
        for cell in view.size().cells() {
            let moves = [Move::Open, Move::Flag, Move::Chord, Move::Unsure].map(|verb| verb(cell));
            moves.into_iter().filter(|&m| view.check(m).is_ok()).for_each(&mut visit);
        }
    }

    fn status(&self) -> Status {
        match (self.exploded, self.covered) {
            (Some(_), _) => Status::Lost,
            (None, 0) => Status::Won,
            (None, _) => Status::Playing,
        }
    }

    #[inline(always)]
    fn view(&self) -> View<'_> {
        let Puzzle { ref board, details: Details { start, .. }, is_laid, .. } = self.puzzle;
        let squares = self.squares.span(0..board.size.area());
        View { board, squares, start, is_laid, is_won: self.covered == 0 }
    }

    fn restart(&mut self) {
        let board = &self.puzzle.board;
        view::cover(board, &mut self.squares);
        (self.covered, self.exploded) = (board.playable().saturating_sub(board.mines), None);
    }
}

impl View<'_> {
    /// The index of the move's cell, if the move is legal in a game that goes on.
    pub(super) fn check(self, m: Move) -> Result<u16, MoveError> {
        let Self { board, squares, .. } = self;
        let cell = m.cell();
        if !board.size.contains(cell) {
            return Err(MoveError::OffBoard(cell));
        }
        let index = board.index(cell);
        let square = squares.at(index);
        match (m, square.shown()) {
            _ if square == Square::HOLE => Err(MoveError::Hole(cell)),
            (Move::Chord(_), None) => Err(MoveError::NotOpen(cell)),
            (Move::Chord(_), Some(shown)) => {
                let mut cells = Cells::new();
                let flagged = self.count_flags(index, &mut cells);
                let covered = cells.iter().any(|&other| squares.at(other).may_open());
                match (covered, board.rules.is_valid_clue(flagged, shown)) {
                    (false, _) => Err(MoveError::NothingToOpen(cell)),
                    (true, false) => Err(MoveError::FlagsDiffer(cell)),
                    (true, true) => Ok(index),
                }
            }
            (_, Some(_)) => Err(MoveError::AlreadyOpen(cell)),
            (Move::Open(_), None) if square == Square::FLAGGED => Err(MoveError::Flagged(cell)),
            (_, None) => Ok(index),
        }
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cell, problem) = match self {
            Self::GameOver => return f.write_str("the game is over"),
            Self::NotLaid => return f.write_str("the mines are not laid yet"),
            Self::OffBoard(cell) => (cell, "is off the board"),
            Self::Hole(cell) => (cell, "is a hole in the board"),
            Self::AlreadyOpen(cell) => (cell, "is already open"),
            Self::Flagged(cell) => (cell, "has a flag; flag it again to take that off"),
            Self::NotOpen(cell) => (cell, "is not open, so it cannot be chorded"),
            Self::FlagsDiffer(cell) => (cell, "does not have the flags that its number asks for"),
            Self::NothingToOpen(cell) => (cell, "has no neighbour left to open"),
        };
        write!(f, "{cell} ").and_then(|()| f.write_str(problem))
    }
}

impl core::error::Error for MoveError {}
