//! What a move does, in a player's terms.

use core::fmt;

use super::plane::spot;
use super::position::Logic;
use super::score::PROVED;
use super::search::Search;
use super::worth::threat;
use super::{Choice, Means, Win};
use crate::Cell;
use crate::gomoku::run::Verdict;
use crate::gomoku::{Move, Phase};

/// Why a move is advised. It displays as what the move does: "blocks an open three".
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
    /// The search likes it best.
    Develops,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wins => "wins at once",
            Self::ForcesWin(win) => {
                let means = match win.means {
                    Means::Fours => " by fours",
                    Means::Threats => " by threes and fours",
                    Means::Search => "",
                };
                return write!(f, "starts a forced win{means}, within {} stones", win.stones);
            }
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
        })
    }
}

impl<const BLOCKS: usize> Search<'_, BLOCKS> {
    /// Why the search made `choice`, having proved `win` or none.
    pub fn explain(&self, choice: Choice, win: Option<Win>) -> Reason {
        match (choice.next, win) {
            (Move::Take(_) | Move::Defer, _) => Reason::BetterColor,
            _ if self.view().phase() != Phase::Play => Reason::Balances,
            (_, Some(Win { stones: 1, .. })) => Reason::Wins,
            (_, Some(win)) => Reason::ForcesWin(win),
            // The search found every defence forbidden.
            _ if self.best.is_none() && !self.is_fresh() => Reason::Resists,
            (Move::Place(cell), None) => self.purpose(cell, choice.score <= -PROVED),
        }
    }

    /// The most urgent thing that a stone on `cell` does.
    fn purpose(&self, cell: Cell, is_lost: bool) -> Reason {
        let position = &self.parts.position;
        let (board, me, at) = (position.board(), position.turn.player, spot::<BLOCKS>(cell));
        let (mine, theirs) =
            (position.threats(me).get(at), position.threats(me.opponent()).get(at));
        // Under gravity a shape may need points that cannot be played yet.
        let shown = if board.rules.has_gravity() { 0 } else { u8::MAX };
        let (mine, theirs, pending) =
            (mine & shown, theirs & shown, position.threats(me.opponent()).union());
        let against = |threat: u8, through: u8| pending & threat != 0 && theirs & through != 0;
        let reasons = [
            (
                matches!(board.verdict(cell, me.opponent()), Some((Verdict::Wins, _))),
                Reason::BlocksWin,
            ),
            (board.captures(cell, me).count > 0, Reason::Captures),
            (position.logic == Logic::Pairs && theirs & threat::FOUR != 0, Reason::BlocksWin),
            (against(threat::OPEN_FOUR, threat::FOUR), Reason::BlocksThree),
            (is_lost, Reason::Resists),
            (mine & threat::FOUR != 0, Reason::MakesFour),
            (against(threat::FOUR_THREE, threat::FOUR | threat::THREE), Reason::BlocksFourThree),
            (against(threat::DOUBLE_THREE, threat::THREE), Reason::BlocksDoubleThree),
            (mine & threat::THREE != 0, Reason::MakesThree),
        ];
        reasons.iter().find(|reason| reason.0).map_or(Reason::Develops, |reason| reason.1)
    }
}
