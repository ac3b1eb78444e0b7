//! Play in progress.

use core::fmt;

use super::extras::Extras;
use super::goban::{Goban, Line};
use super::puzzle::set_up;
use super::{Colors, Foul, Phase, Point, Puzzle, Rules, Turn, View};
use crate::slices::Slice;
use crate::{Action, Cell, Game, Player, Status, Verb};

/// A game on at most 15x15 points.
pub type Classic<'a> = Gomoku<'a, 225>;

/// A game on a board of up to `POINTS` points. The engine takes a side longer than 15 only where
/// that is more than 225, and on a chip one longer than 19 only where it is more than 361.
#[derive(Debug, PartialEq, Eq)]
pub struct Gomoku<'a, const POINTS: usize> {
    pub(super) puzzle: Puzzle<'a, POINTS>,
    pub(super) points: [Point; POINTS],
    pub(super) state: State,
}

impl<const POINTS: usize> Clone for Gomoku<'_, POINTS> {
    fn clone(&self) -> Self {
        Self { puzzle: Puzzle { ..self.puzzle }, ..*self }
    }

    /// In place, as a small stack has no room for another game.
    fn clone_from(&mut self, source: &Self) {
        self.puzzle.rules = source.puzzle.rules;
        self.puzzle.points = source.puzzle.points;
        self.puzzle.state = source.puzzle.state;
        self.points = source.points;
        self.state = source.state;
    }
}

/// What a game knows beside its stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub turn: Turn,
    pub phase: Phase,
    /// The colour of the first seat.
    pub first_seat: Player,
    /// The last two stones placed, the newer first.
    pub recent: [Option<Cell>; 2],
    pub status: Status,
    pub winner: Option<Player>,
    /// The run or figure that ended the game.
    pub line: Option<Line>,
}

impl State {
    pub const START: Self = Self {
        turn: Turn::FIRST,
        phase: Phase::Play,
        first_seat: Player::Black,
        recent: [None; 2],
        status: Status::Playing,
        winner: None,
        line: None,
    };

    /// Ends the game if it is won, or if the next stone has nowhere to go.
    pub fn settle(&mut self, goban: &Goban<'_>) {
        let has_room = goban.size().cells().any(|cell| goban.check(cell, &self.turn).is_ok());
        if !has_room && self.winner.is_none() {
            self.winner = goban.rules.full_board_winner();
        }
        self.status = match self.winner {
            Some(_) => Status::Won,
            None if has_room => Status::Playing,
            None => Status::Draw,
        };
    }
}

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Move {
    /// Places the next stone. At a choice in Swap2 this takes white, whose stone it is. Where
    /// [colours](Colors) are shared, it is black.
    Place(Cell),
    /// Places a white stone, where the players choose the colour of each.
    PlaceWhite(Cell),
    /// In Swap2, takes a colour.
    Take(Player),
    /// In Swap2, undertakes to place two more stones and leave the choice to the other seat.
    Defer,
}

impl Move {
    /// Where it places a stone, if it does.
    pub const fn cell(self) -> Option<Cell> {
        if let Self::Place(cell) | Self::PlaceWhite(cell) = self { Some(cell) } else { None }
    }
}

impl Default for Classic<'_> {
    /// Freestyle gomoku on an empty board.
    fn default() -> Self {
        Self::new(Puzzle::blank(Rules::CLASSIC))
    }
}

impl<'a, const POINTS: usize> Gomoku<'a, POINTS> {
    /// A game that starts from `puzzle`.
    pub const fn new(puzzle: Puzzle<'a, POINTS>) -> Self {
        Self { points: puzzle.points, state: puzzle.state, puzzle }
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules<'a> {
        self.puzzle.rules
    }

    /// Makes a move of a record. Play refuses a foul, but in a record it loses the game.
    ///
    /// # Errors
    ///
    /// If the rules refuse it for any other reason.
    pub fn replay(&mut self, m: Move) -> Result<(), MoveError> {
        match (self.play(m), m) {
            (Err(MoveError::Forbidden(_)), Move::Place(cell)) => {
                self.state.recent = [Some(cell), self.state.recent[0]];
                (self.state.status, self.state.winner) =
                    (Status::Won, Some(self.state.turn.player.opponent()));
                Ok(())
            }
            (played, _) => played,
        }
    }

    /// Makes the stones on the board the puzzle, and says whether that leaves a game to play.
    pub(super) fn pose(&mut self, to_move: Option<Player>) -> bool {
        self.puzzle.points = self.points;
        let state = set_up(self.puzzle.rules, &mut self.puzzle.points, to_move);
        state.map(|state| self.puzzle.state = state).is_ok() && !self.puzzle.state.status.is_over()
    }

    /// Starts again from the empty board.
    pub(super) fn clear(&mut self) {
        self.points.fill(Point::Empty);
        self.pose(None);
        self.restart();
    }

    fn place(&mut self, cell: Cell, color: Player) -> Result<(), MoveError> {
        let goban = self.view().goban();
        goban.check(cell, &self.state.turn)?;
        let (rules, player) = (&self.puzzle.rules, self.state.turn.player);
        self.points.put(rules.size().index(cell), color.into());
        let remove =
            |it: &Extras| (it.remove_captured)(rules, &mut self.points, cell, &mut self.state.turn);
        let wins_by_capture = rules.extras.is_some_and(remove);
        let goban = Goban::new(rules, &self.points);
        if wins_by_capture {
            self.state.winner = Some(player);
        } else if let Some((verdict, line)) = goban.verdict(cell, color, player) {
            (self.state.winner, self.state.line) = (Some(verdict.winner(player)), Some(line));
        }
        self.state.turn.advance(rules);
        self.state.recent = [Some(cell), self.state.recent[0]];
        self.state.settle(&goban);
        match (self.state.phase, self.state.turn.placed) {
            (Phase::FirstThree, 3) => self.state.phase = Phase::FirstChoice,
            (Phase::TwoMore, 5) => self.state.phase = Phase::LastChoice,
            (phase, _) if phase.is_choice() => self.take(Player::White),
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self, colour: Player) {
        let is_first_seat = self.view().seat_to_move() == Player::Black;
        self.state.first_seat = if is_first_seat { colour } else { colour.opponent() };
        self.state.phase = Phase::Play;
    }
}

impl<const POINTS: usize> Game for Gomoku<'_, POINTS> {
    type Move = Move;
    type Error = MoveError;
    type Snapshot = Self;
    type View<'v>
        = View<'v, POINTS>
    where
        Self: 'v;

    const VERBS: &'static [Verb] = &[Verb::Place, Verb::Take, Verb::Defer];

    fn interpret(&self, action: Action) -> Option<Move> {
        match action.verb {
            Verb::Place if action.value == Point::White as u16 => action.cell.map(Move::PlaceWhite),
            Verb::Place => action.cell.map(Move::Place),
            Verb::Take => {
                Some(Move::Take(if action.value == 0 { Player::Black } else { Player::White }))
            }
            Verb::Defer => Some(Move::Defer),
            _ => None,
        }
    }

    fn describe(&self, m: Move) -> Action {
        match m {
            Move::Place(cell) => Action::at(Verb::Place, cell, 0),
            Move::PlaceWhite(cell) => Action::at(Verb::Place, cell, Point::White as u16),
            Move::Take(side) => Action::alone(Verb::Take, side as u16),
            Move::Defer => Action::alone(Verb::Defer, 0),
        }
    }

    fn to_move(&self) -> Option<Player> {
        Some(self.view().to_move())
    }

    fn seat_to_move(&self) -> Option<Player> {
        Some(self.view().seat_to_move())
    }

    fn play(&mut self, m: Move) -> Result<(), MoveError> {
        match (m, self.state.phase) {
            _ if self.state.status.is_over() => return Err(MoveError::GameOver),
            (Move::Place(cell) | Move::PlaceWhite(cell), _) => {
                self.place(cell, self.view().color_placed(m).ok_or(MoveError::NoChoice)?)?
            }
            (Move::Take(colour), phase) if phase.is_choice() => self.take(colour),
            (Move::Defer, Phase::FirstChoice) => self.state.phase = Phase::TwoMore,
            (Move::Defer, Phase::LastChoice) => return Err(MoveError::MustChoose),
            _ => return Err(MoveError::NoChoice),
        }
        Ok(())
    }

    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        if self.state.status.is_over() {
            return;
        }
        if self.state.phase.is_choice() {
            visit(Move::Take(Player::Black));
            visit(Move::Take(Player::White));
        }
        if self.state.phase == Phase::FirstChoice {
            visit(Move::Defer);
        }
        for cell in self.view().open_points() {
            visit(Move::Place(cell));
            if self.rules().colors() == Colors::Either {
                visit(Move::PlaceWhite(cell));
            }
        }
    }

    fn status(&self) -> Status {
        self.state.status
    }

    fn winner(&self) -> Option<Player> {
        self.state.winner
    }

    fn view(&self) -> View<'_, POINTS> {
        View { rules: &self.puzzle.rules, points: &self.points, state: &self.state }
    }

    fn restart(&mut self) {
        (self.points, self.state) = (self.puzzle.points, self.puzzle.state);
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    GameOver,
    /// The point is off the board.
    OffBoard(Cell),
    /// The point has a stone.
    Occupied,
    /// The point is closed to both players.
    Blocked,
    /// Under gravity, the point is not the lowest empty one of its column.
    Floating,
    /// The rules of the opening keep this stone further from the centre.
    TooCentral,
    /// The rules of the opening keep this stone nearer the centre.
    TooFarOut,
    /// The point is forbidden to this player.
    Forbidden(Foul),
    /// No colour is to be chosen now.
    NoChoice,
    /// The choice has been deferred once already.
    MustChoose,
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameOver => "the game is over",
            Self::OffBoard(_) => "that point is off the board",
            Self::Occupied => "that point is taken",
            Self::Blocked => "that point is blocked",
            Self::Floating => "a stone falls to the bottom of its column",
            Self::TooFarOut => "this stone must go nearer the centre",
            Self::TooCentral => "this stone must go further from the centre",
            Self::Forbidden(foul) => {
                f.write_str("that point is forbidden: it makes ")?;
                return foul.fmt(f);
            }
            Self::NoChoice => "there is no colour to choose now",
            Self::MustChoose => "a colour must be taken now",
        })
    }
}

impl core::error::Error for MoveError {}
