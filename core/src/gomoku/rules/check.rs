//! Checks that tables describe a game that can be played.

use core::fmt;

use super::layout::{self, CURRENT_VERSION, RINGED_STONES};
use super::{MAX_SIDE, Rules};
use crate::gomoku::goban::EXTRAS;
use crate::gomoku::run::{Direction, Run, Verdict};
use crate::slices::Slice;
use crate::{FormatError, Player, Size};

const MOST_STONES_A_TURN: u8 = 8;

impl<'a> Rules<'a> {
    /// Checks tables that a [`RulesBuilder`](crate::gomoku::RulesBuilder) wrote.
    ///
    /// # Errors
    ///
    /// If they are damaged, or describe no playable game.
    pub fn from_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        let rules = Self { extras: Some(&EXTRAS), ..Self::read(tables)? };
        rules.check_extras()?;
        Ok(rules)
    }

    /// As [`from_tables`](Self::from_tables), for rules without renju or captures. A firmware that calls
    /// only this one is about 2 KB smaller.
    ///
    /// # Errors
    ///
    /// Also if the rules have renju or captures.
    pub fn from_plain_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        let rules = Self::read(tables)?;
        if rules.is_renju() || rules.has_captures() { Err(RulesError::NotPlain) } else { Ok(rules) }
    }

    fn read(tables: &'a [u8]) -> Result<Self, RulesError> {
        if tables.at_or_default(layout::VERSION) > CURRENT_VERSION {
            return Err(FormatError::Newer.into());
        }
        let (header, blocked) = tables.split_first_chunk().ok_or(FormatError::Damaged)?;
        let size = Size::new(header[layout::WIDTH], header[layout::HEIGHT]);
        let rules = Self { header, tables, size: size.ok_or(FormatError::Damaged)?, extras: None };
        if blocked.len() % 2 == 1 || rules.byte(layout::FLAGS) >= 2 * layout::SWAP2 {
            return Err(FormatError::Damaged.into());
        }
        rules.check()?;
        Ok(rules)
    }

    fn check(&self) -> Result<(), RulesError> {
        let (size, (first, later)) = (self.size(), self.stones_per_turn());
        let (side, has_goal) = (size.width().max(size.height()), self.capture_goal().is_some());
        let too_long = if self.has_wrap() { 0 } else { Run::LONGEST.saturating_sub(side) };
        let decisive = self.any_lengths(Verdict::Wins) | self.any_lengths(Verdict::Loses);
        let mut rings = (0..RINGED_STONES as u16).map(|stone| self.ring(stone));
        Err(if side > MAX_SIDE {
            RulesError::TooLarge
        } else if !self.blocked_points().all(|cell| size.contains(cell)) {
            RulesError::BlockedOffBoard
        } else if decisive << too_long == 0 && !has_goal {
            RulesError::NothingDecides
        } else if first.min(later) == 0 || first.max(later) > MOST_STONES_A_TURN {
            RulesError::StonesPerTurn
        } else if self.captures_row_of(0) || (has_goal && !self.has_captures()) {
            RulesError::CaptureLength
        } else if rings.any(|(least, most)| least > most) {
            RulesError::Opening
        } else if self.has_swap2() && first.max(later) > 1 {
            RulesError::Conflict("swap2", "several stones a turn")
        } else {
            return Ok(());
        })
    }

    fn check_extras(&self) -> Result<(), RulesError> {
        let several_stones = self.stones_per_turn() != (1, 1);
        let renju = self.is_renju();
        let conflicts = [
            (renju && self.has_gravity(), "renju", "gravity"),
            (renju && self.has_wrap(), "renju", "wrap"),
            (renju && several_stones, "renju", "several stones a turn"),
            (renju && self.has_captures(), "renju", "captures"),
            (renju && !self.has_renju_runs(), "renju", "other winning or losing runs"),
            (self.has_gravity() && self.has_captures(), "gravity", "captures"),
        ];
        let found = conflicts.iter().find(|conflict| conflict.0);
        found.map_or(Ok(()), |&(_, first, second)| Err(RulesError::Conflict(first, second)))
    }

    fn has_renju_runs(&self) -> bool {
        let is = |player, direction, lengths| {
            self.lengths(Verdict::Wins, player, direction).iter().all(|&set| set == lengths)
        };
        self.any_lengths(Verdict::Loses) == 0
            && Direction::ALL.iter().all(|&direction| {
                is(Player::Black, direction, 1 << 5) && is(Player::White, direction, u32::MAX << 5)
            })
    }
}

/// Why there are no such rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RulesError {
    /// The tables cannot be read or written.
    Format(FormatError),
    /// A side is longer than [`MAX_SIDE`].
    TooLarge,
    /// A blocked point is off the board.
    BlockedOffBoard,
    /// No run that fits on the board wins or loses, and nor do captures.
    NothingDecides,
    /// A turn has no stones, or more than 8.
    StonesPerTurn,
    /// A captured row has no stones, or more than 7.
    CaptureLength,
    /// A limit on the opening is for a stone after the fourth, or allows no distance.
    Opening,
    /// The rules have renju or captures, which [`Rules::from_plain_tables`] leaves out.
    NotPlain,
    /// These two options do not combine.
    Conflict(&'static str, &'static str),
}

impl From<FormatError> for RulesError {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format(error) => return error.fmt(f),
            Self::Conflict(first, second) => {
                return write!(f, "{first} cannot be combined with {second}");
            }
            Self::NotPlain => "these rules have renju or captures, which were left out",
            Self::TooLarge => "a gomoku board is at most 26x26",
            Self::BlockedOffBoard => "a blocked point is off the board",
            Self::NothingDecides => "no run that fits on the board wins or loses the game",
            Self::StonesPerTurn => "a turn has from 1 to 8 stones",
            Self::CaptureLength => "a captured row has from 1 to 7 stones",
            Self::Opening => {
                "an opening limit is for one of the first 4 stones, and must allow some distance"
            }
        })
    }
}

impl core::error::Error for RulesError {}
