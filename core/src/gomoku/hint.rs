//! A move, and the threat or the forced win behind it.

use core::fmt;

use super::{Gomoku, Means, Move, PointName, View, Win};
use crate::{Advice, Cell, Player};

/// Advice for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hint {
    /// What to play.
    pub next: Move,
    /// Why.
    pub reason: Reason,
    /// Where the opponent then wins all the same.
    pub loses_to: Option<Cell>,
}

impl Hint {
    /// The advice to play `next`.
    pub const fn new(next: Move, reason: Reason) -> Self {
        Self { next, reason, loses_to: None }
    }
}

impl<const POINTS: usize> Advice<Gomoku<'_, POINTS>> for Hint {
    fn advised(&self) -> Move {
        self.next
    }

    fn cells(&self, _: View<'_, POINTS>, visit: &mut dyn FnMut(Cell)) {
        self.next.cell().into_iter().chain(self.loses_to).for_each(visit);
    }

    fn explain(&self, view: View<'_, POINTS>, out: &mut dyn fmt::Write) -> fmt::Result {
        let name = |cell| PointName::of(cell, view.size());
        let it: &dyn fmt::Display = match self.next {
            Move::Place(cell) => &name(cell),
            Move::Take(Player::Black) => &"`take black`",
            Move::Take(Player::White) => &"`take white`",
            Move::Defer => &"`defer`",
        };
        write!(out, "{}.", self.reason.sentence(it))?;
        let Some(cell) = self.loses_to else { return Ok(()) };
        let point = name(cell);
        match (view.to_move(), view.foul(cell)) {
            (_, Some(_)) => write!(out, " White (O) wins at {point}, which black may not block."),
            (Player::Black, _) => write!(out, " White (O) wins at {point} all the same."),
            (Player::White, _) => write!(out, " Black (X) wins at {point} all the same."),
        }
    }
}

/// Why a move is advised.
///
/// Shapes have their names from five in a row: under other rules, a four is whatever is one stone short
/// of winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// It wins at once.
    Wins,
    /// It starts a win that no defence stops.
    ForcesWin(Win),
    /// The opponent has a four, and would win there.
    BlocksWin,
    /// The opponent has an open three, or could make two fours.
    BlocksThree,
    /// The opponent could make a four and an open three with one stone.
    BlocksFourThree,
    /// The opponent could make two open threes with one stone.
    BlocksDoubleThree,
    /// It captures stones.
    Captures,
    /// It threatens to win at once.
    MakesFour,
    /// It threatens an open four.
    MakesThree,
    /// Every move loses against the best play, and this one slowly.
    Resists,
    /// In Swap2, it leaves neither colour the better.
    Balances,
    /// In Swap2, that colour stands better.
    BetterColor,
    /// Nothing is forced, and the search likes it best.
    Develops,
    /// The search likes it best, and nobody has asked why.
    LooksBest,
}

impl From<Win> for Reason {
    fn from(win: Win) -> Self {
        if win.stones == 1 { Self::Wins } else { Self::ForcesWin(win) }
    }
}

impl Reason {
    /// What the move called `it` does, without a full stop: "h8 makes an open three".
    pub fn sentence(self, it: impl fmt::Display) -> impl fmt::Display {
        let deed = match self {
            Self::Wins => "wins at once",
            Self::ForcesWin(win) => match win.means {
                Means::Fours => "starts a forced win by fours",
                Means::Threats => "starts a forced win by threes and fours",
                Means::Search => "starts a forced win",
            },
            Self::BlocksWin => "blocks the point where the opponent would win",
            Self::BlocksThree => "blocks an open three or a double four",
            Self::BlocksFourThree => "stops a four-three",
            Self::BlocksDoubleThree => "stops a double three",
            Self::Captures => "captures stones",
            Self::MakesFour => "makes a four, which threatens to win",
            Self::MakesThree => "makes an open three",
            Self::Resists => "holds out longest against a forced win",
            Self::Balances => "keeps the opening even",
            Self::BetterColor => "takes the colour that stands better",
            Self::Develops => "builds the strongest position; nothing is forced yet",
            Self::LooksBest => "looks best",
        };
        fmt::from_fn(move |f| match self {
            Self::ForcesWin(win) => write!(f, "{it} {deed}, within {} stones", win.stones),
            _ => write!(f, "{it} {deed}"),
        })
    }
}
