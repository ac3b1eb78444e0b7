//! A move, and the threat or the forced win behind it.

use core::fmt;

use super::{Colors, Gomoku, Means, Move, PointName, View, Win};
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
    /// What is proved of the position.
    pub outcome: Option<Outcome>,
}

/// What the best play of both sides comes to, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// No defence stops it.
    Win(Win),
    /// Neither side can force a win.
    Draw,
    /// Every move loses, within so many stones of both sides.
    Loss(u16),
}

impl Outcome {
    /// The win, if it is one.
    pub const fn win(self) -> Option<Win> {
        if let Self::Win(win) = self { Some(win) } else { None }
    }
}

impl Hint {
    /// The advice to play `next`.
    pub const fn new(next: Move, reason: Reason) -> Self {
        Self { next, reason, loses_to: None, outcome: None }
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
            Move::Place(cell) if view.rules.colors() == Colors::Either => {
                &format_args!("X on {}", name(cell))
            }
            Move::Place(cell) => &name(cell),
            Move::PlaceWhite(cell) => &format_args!("O on {}", name(cell)),
            Move::Take(Player::Black) => &"`take black`",
            Move::Take(Player::White) => &"`take white`",
            Move::Defer => &"`defer`",
        };
        write!(out, "{}.", self.reason.sentence(it))?;
        let (me, other) = match (view.to_move(), view.rules.colors()) {
            (Player::Black, Colors::Own) => ("black", "White (O)"),
            (Player::White, Colors::Own) => ("white", "Black (X)"),
            (Player::Black, _) => ("black", "White"),
            (Player::White, _) => ("white", "Black"),
        };
        match (self.loses_to, self.outcome) {
            (Some(cell), _) if view.foul(cell).is_some() => write!(
                out,
                " The game is lost: {other} wins at {}, which {me} may not block.",
                name(cell)
            ),
            (Some(cell), _) => {
                write!(out, " The game is lost: {other} wins at {} all the same.", name(cell))
            }
            (None, Some(Outcome::Loss(1))) => {
                write!(out, " So does every other move: the game is lost.")
            }
            (None, Some(Outcome::Loss(stones))) => {
                write!(out, " The game is lost against the best play, within {stones} stones.")
            }
            (None, _) => Ok(()),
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
    /// It loses at once, as every move does.
    Loses,
    /// The best play of both sides ends in a draw, and so does this move.
    HoldsDraw,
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
            Self::Loses => "loses at once",
            Self::HoldsDraw => "holds the draw against the best play",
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
