//! The position that a game starts from.

use core::fmt;

use bytemuck::NoUninit;

use super::game::State;
use super::goban::Goban;
use super::run::Verdict;
use super::{Colors, Phase, Rules, Turn, View};
use crate::slices::Slice;
use crate::{Cell, Player};

/// What is on a point of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Point {
    /// Nothing.
    #[default]
    Empty,
    /// A black stone.
    Black,
    /// A white stone.
    White,
    /// Neither player may use it.
    Blocked,
}

impl Point {
    /// The point whose number is the lowest two bits of `code`.
    #[inline]
    pub const fn from_code(code: u8) -> Self {
        match code & 3 {
            0 => Self::Empty,
            1 => Self::Black,
            2 => Self::White,
            _ => Self::Blocked,
        }
    }

    /// Whose stone it is, if it is one.
    pub const fn player(self) -> Option<Player> {
        match self {
            Self::Black => Some(Player::Black),
            Self::White => Some(Player::White),
            Self::Empty | Self::Blocked => None,
        }
    }
}

impl From<Player> for Point {
    #[inline]
    fn from(player: Player) -> Self {
        match player {
            Player::Black => Self::Black,
            Player::White => Self::White,
        }
    }
}

/// Rules, and any stones that stand on their board of up to `POINTS` points before the first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle<'a, const POINTS: usize> {
    pub(super) rules: Rules<'a>,
    pub(super) points: [Point; POINTS],
    /// How the game stands before any move.
    pub(super) state: State,
}

impl<'a, const POINTS: usize> Puzzle<'a, POINTS> {
    /// The empty board.
    ///
    /// # Errors
    ///
    /// If it has more than `POINTS` points.
    pub fn new(rules: Rules<'a>) -> Result<Self, PuzzleError> {
        Self::with_stones(rules, [], None)
    }

    /// A position, which need not be reachable by play and may be decided. Without `to_move`, the
    /// numbers of stones say who moves.
    ///
    /// # Errors
    ///
    /// If the board is too large, a stone is against the rules, or both players have won.
    pub fn with_stones(
        rules: Rules<'a>,
        stones: impl IntoIterator<Item = (Cell, Point)>,
        to_move: Option<Player>,
    ) -> Result<Self, PuzzleError> {
        let (size, mut points) = (rules.size(), [Point::Empty; POINTS]);
        if size.area() > POINTS {
            return Err(PuzzleError::TooLarge);
        }
        for (cell, point) in stones {
            if !size.contains(cell) {
                return Err(PuzzleError::OffBoard(cell));
            }
            points.put(size.index(cell), point);
        }
        let state = set_up(rules, &mut points, to_move)?;
        Ok(Self { rules, points, state })
    }

    /// A puzzle that has yet to be [set up](set_up).
    pub(super) const fn blank(rules: Rules<'a>) -> Self {
        Self { rules, points: [Point::Empty; POINTS], state: State::START }
    }

    /// The position.
    pub fn view(&self) -> View<'_, POINTS> {
        View { rules: &self.rules, points: &self.points, state: &self.state }
    }
}

/// Adds the points that the rules block, and judges the position.
pub(super) fn set_up(
    rules: Rules<'_>,
    points: &mut [Point],
    to_move: Option<Player>,
) -> Result<State, PuzzleError> {
    let size = rules.size();
    for index in rules.blocked_points().map(|cell| size.index(cell)) {
        if points.at(index).player().is_some() {
            return Err(PuzzleError::OnBlockedPoint);
        }
        points.put(index, Point::Blocked);
    }
    let goban = Goban::new(&rules, points);
    let count = |stone| points.iter().filter(|&&point| point == stone).count() as u16;
    let (black, white) = (count(Point::Black), count(Point::White));
    if white > 0 && rules.colors() == Colors::One {
        return Err(PuzzleError::WhiteStone);
    }
    let turn = Turn::after(&rules, black, white, to_move);
    let last_mover = if turn.used > 0 { turn.player } else { turn.player.opponent() };
    // For each maker, what counts of all that he has made.
    let mut made = [None; 2];
    for cell in size.cells().take_while(|_| black + white > 0) {
        let Some(color) = goban.at(cell).player() else { continue };
        if rules.has_gravity()
            && goban.landing(cell.column).is_some_and(|empty| empty.row > cell.row)
        {
            return Err(PuzzleError::Floating);
        }
        let maker = if rules.colors() == Colors::Own { color } else { last_mover };
        if let Some((verdict, line)) = goban.verdict(cell, color, maker)
            && (verdict == Verdict::Wins || made.at(maker as usize).is_none())
        {
            made.put(maker as usize, Some((verdict.winner(maker), line)));
        }
    }
    let (winner, line) = match made {
        [Some(black), Some(white)] if black.0 != white.0 => return Err(PuzzleError::TwoWinners),
        [black, white] => black.or(white).unzip(),
    };
    let mut state = State { turn, winner, line, ..State::START };
    if rules.has_swap2() && state.turn == Turn::FIRST {
        state.phase = Phase::FirstThree;
    }
    state.settle(&goban);
    Ok(state)
}

/// Why a game cannot start from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has more points than the type can hold.
    TooLarge,
    /// A stone is off the board.
    OffBoard(Cell),
    /// A stone is on a point that the rules block.
    OnBlockedPoint,
    /// Under gravity, a stone has an empty point beneath it.
    Floating,
    /// A stone is white, where both players place black ones.
    WhiteStone,
    /// Each player has a run that would have ended the game in their favour.
    TwoWinners,
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLarge => "the board is too large for this type",
            Self::OffBoard(_) => "a stone is off the board",
            Self::OnBlockedPoint => "a stone is on a blocked point",
            Self::Floating => "a stone floats above an empty point",
            Self::WhiteStone => "a stone is white, but all are black (X) under these rules",
            Self::TwoWinners => "both players have won, which no game can lead to",
        })
    }
}

impl core::error::Error for PuzzleError {}
