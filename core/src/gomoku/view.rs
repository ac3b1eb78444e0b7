//! A position as the players see it, which is all of it.

use super::game::State;
use super::goban::{Goban, Line};
use super::{Colors, Foul, Move, MoveError, Phase, Point, Rules, Turn};
use crate::slices::Slice;
use crate::{Cell, Player, Size, Status};

/// A position, in a game of up to `POINTS` points. That tells a search which code to link.
#[derive(Clone, Copy)]
pub struct View<'a, const POINTS: usize = 225> {
    pub(super) rules: &'a Rules<'a>,
    pub(super) points: &'a [Point],
    pub(super) state: &'a State,
}

impl<'a, const POINTS: usize> View<'a, POINTS> {
    pub(super) fn goban(&self) -> Goban<'a> {
        Goban::new(self.rules, self.points)
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules<'a> {
        *self.rules
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.rules.size()
    }

    /// What is on `cell`. Off the board, all is blocked.
    pub fn at(&self, cell: Cell) -> Point {
        let size = self.size();
        if size.contains(cell) { self.points.at(size.index(cell)) } else { Point::Blocked }
    }

    /// The points, in reading order.
    pub fn points(&self) -> &'a [Point] {
        self.points.span(0..self.size().area())
    }

    /// How many points hold `point`.
    pub fn count(&self, point: Point) -> u16 {
        self.points().iter().filter(|&&other| other == point).count() as u16
    }

    /// How the game stands.
    pub const fn status(&self) -> Status {
        self.state.status
    }

    /// Who places the next stone. That is its colour, unless [colours](Colors) are shared.
    pub const fn to_move(&self) -> Player {
        self.state.turn.player
    }

    /// The colour of the stone that `m` would place, if it places one that the rules provide for.
    pub fn color_placed(&self, m: Move) -> Option<Player> {
        match (m, self.rules.colors()) {
            (Move::Place(_), Colors::Own) => Some(self.to_move()),
            (Move::Place(_), _) => Some(Player::Black),
            (Move::PlaceWhite(_), Colors::Either) => Some(Player::White),
            _ => None,
        }
    }

    /// The move that would put a stone of `color` on `cell`, if this player may use that colour.
    pub fn placing(&self, cell: Cell, color: Player) -> Option<Move> {
        [Move::Place(cell), Move::PlaceWhite(cell)]
            .into_iter()
            .find(|&m| self.color_placed(m) == Some(color))
    }

    /// The stones that this player still places in this turn.
    pub fn stones_left(&self) -> u8 {
        self.state.turn.stones_left(self.rules)
    }

    /// Whether this player has placed the last stone too, in the same turn.
    pub const fn is_within_turn(&self) -> bool {
        self.state.turn.used > 0
    }

    /// The stones that `player` has captured.
    pub fn captured_by(&self, player: Player) -> u16 {
        self.state.turn.captured.at(player as usize)
    }

    /// The last stone placed.
    pub const fn last(&self) -> Option<Cell> {
        self.state.recent[0]
    }

    /// How far the Swap2 opening has come.
    pub const fn phase(&self) -> Phase {
        self.state.phase
    }

    /// The colour that a seat plays. A seat is named by the colour that it has unless Swap2
    /// exchanges them, so this also gives the seat that plays a colour.
    pub fn color_of(&self, seat: Player) -> Player {
        if self.state.first_seat == Player::Black { seat } else { seat.opponent() }
    }

    /// The seat that acts next.
    pub fn seat_to_move(&self) -> Player {
        match self.phase() {
            Phase::Play => self.color_of(self.to_move()),
            Phase::FirstThree | Phase::LastChoice => Player::Black,
            Phase::FirstChoice | Phase::TwoMore => Player::White,
        }
    }

    /// Whether the next stone may go on `cell`.
    ///
    /// # Errors
    ///
    /// The reason why not.
    pub fn check(&self, cell: Cell) -> Result<(), MoveError> {
        if self.status().is_over() {
            return Err(MoveError::GameOver);
        }
        self.goban().check(cell, &self.state.turn)
    }

    /// The points where the next stone may go.
    pub fn open_points(self) -> impl Iterator<Item = Cell> + use<'a, POINTS> {
        self.size().cells().filter(move |&cell| self.check(cell).is_ok())
    }

    /// What forbids `cell` to the side to move, if anything does. In a game that is
    /// over, only the foul that lost it counts.
    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        let Err(MoveError::Forbidden(foul)) = self.goban().check(cell, &self.state.turn) else {
            return None;
        };
        (!self.status().is_over() || self.last() == Some(cell)).then_some(foul)
    }

    /// The forbidden move with which a player [lost a record](super::Gomoku::replay). It left no stone.
    pub fn losing_foul(&self) -> Option<(Cell, Foul)> {
        self.last().and_then(|cell| Some((cell, self.foul(cell)?)))
    }

    /// Whether taking turns from an empty board gives these numbers of stones, and this side to move.
    pub fn follows_from_turns(&self) -> bool {
        let (black, white) = (self.count(Point::Black), self.count(Point::White));
        let (turn, due_to_black) = Turn::nth(self.rules, black + white);
        turn.player == self.to_move()
            && (due_to_black == black || self.rules.colors() != Colors::Own)
    }

    /// Whether a stone has been captured, which no puzzle or grid has a place for.
    pub fn has_captured(&self) -> bool {
        self.state.turn.captured != [0; 2]
    }

    /// The lowest empty point of `column`, where a stone lands under gravity.
    pub fn landing(&self, column: u8) -> Option<Cell> {
        self.goban().landing(column)
    }

    /// The stones that ended the game: a run from one end to the other, or a shape.
    pub fn deciding_line(&self) -> impl Iterator<Item = Cell> + use<'a, POINTS> {
        let (rules, line) = (self.rules, self.state.line);
        (0..line.map_or(0, |line| line.length)).map_while(move |index| line?.stone(rules, index))
    }

    /// Whether those stones are a shape.
    pub fn is_decided_by_shape(&self) -> bool {
        self.state.line.is_some_and(|line| line.path >= Line::FIRST_FIGURE)
    }
}
