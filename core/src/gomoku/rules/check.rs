//! Checks that tables describe a game that can be played.

use core::fmt;

use super::layout::{self, CURRENT_VERSION, FIRST_VERSION, RINGED_STONES};
use super::{Colors, MAX_SIDE, Rules};
use crate::gomoku::extras::{Extras, NOT_PLAIN};
use crate::gomoku::figure::Figure;
use crate::gomoku::run::{Direction, Run, Verdict};
use crate::slices::Slice;
use crate::{FormatError, Offset, Player, Size, parts};

const MOST_STONES_A_TURN: u8 = 8;
const MOST_SHAPES: usize = 250;
const LARGEST_SHAPE: usize = 64;

impl<'a> Rules<'a> {
    /// Checks tables that a [`RulesBuilder`](crate::gomoku::RulesBuilder) wrote.
    ///
    /// # Errors
    ///
    /// If they are damaged, or describe no playable game.
    pub fn from_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        Self::with_parts::<{ parts::ALL }>(tables)
    }

    /// As [`from_tables`](Self::from_tables), for runs of a player's own stones on a grid of squares,
    /// without fouls or captures. A firmware that calls only this one is smaller.
    ///
    /// # Errors
    ///
    /// Also if the rules have more than that.
    pub fn from_plain_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        Self::with_parts::<0>(tables)
    }

    /// Reads rules that need no more than `PARTS`, and links only those. Out of line, so that its
    /// table of conflicts leaves a small stack.
    #[inline(never)]
    pub(in crate::gomoku) fn with_parts<const PARTS: u32>(
        tables: &'a [u8],
    ) -> Result<Self, RulesError> {
        let rules = Self { extras: Some(const { &Extras::of(PARTS) }), ..Self::read(tables)? };
        if rules.parts() & !PARTS != 0 {
            return Err(RulesError::NotPlain);
        }
        if PARTS & NOT_PLAIN != 0 {
            rules.check_extras()?;
        }
        Ok(rules)
    }

    fn read(tables: &'a [u8]) -> Result<Self, RulesError> {
        if tables.at_or_default(layout::VERSION) > CURRENT_VERSION {
            return Err(FormatError::Newer.into());
        }
        let (header, pairs) = tables.split_first_chunk().ok_or(FormatError::Damaged)?;
        let size =
            Size::new(header[layout::WIDTH], header[layout::HEIGHT]).ok_or(FormatError::Damaged)?;
        let has_options = header[layout::VERSION] > FIRST_VERSION;
        let options =
            pairs.last_chunk().filter(|_| has_options).map_or(0, |&it| u16::from_le_bytes(it));
        let rules = Self { header, tables, size, options, extras: None };
        let is_unknown =
            rules.byte(layout::FLAGS) >= 2 * layout::SWAP2 || options >= 2 * layout::FIGURES;
        if pairs.len() % 2 == 1 || is_unknown || has_options != (options != 0) {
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
        } else if decisive << too_long == 0 && !has_goal && !self.has_shapes() {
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
        self.check_shapes()?;
        let (renju, is_shared) = (self.is_renju(), self.colors() != Colors::Own);
        let ban = if renju { "renju" } else { "a ban on double threes" };
        let (has_ban, is_hexagonal) = (self.restricts(Player::Black), self.is_hexagonal());
        let joins_ends = self.has_wrap() && !self.option(layout::OPEN_ENDS);
        let conflicts = [
            (renju && self.restricts(Player::White), ban, "a ban on double threes"),
            (has_ban && self.has_gravity(), ban, "gravity"),
            (has_ban && self.has_wrap(), ban, "wrap"),
            (has_ban && is_hexagonal, ban, "hexagons"),
            (has_ban && self.stones_per_turn() != (1, 1), ban, "several stones a turn"),
            (has_ban && self.has_captures(), ban, "captures"),
            (has_ban && is_shared, ban, "shared colours"),
            (has_ban && self.full_board_winner().is_some(), ban, "a win by a full board"),
            (has_ban && self.has_shapes(), ban, "shapes"),
            (has_ban && !self.has_runs_of_five(), ban, "other winning or losing runs"),
            (self.has_gravity() && self.has_captures(), "gravity", "captures"),
            (self.has_gravity() && is_hexagonal, "gravity", "hexagons"),
            (is_shared && self.has_captures(), "shared colours", "captures"),
            (is_shared && self.has_swap2(), "shared colours", "swap2"),
            (
                is_hexagonal && joins_ends && self.size().height() % 2 == 1,
                "wrap",
                "an odd number of rows of hexagons",
            ),
        ];
        let found = conflicts.iter().find(|conflict| conflict.0);
        found.map_or(Ok(()), |&(_, first, second)| Err(RulesError::Conflict(first, second)))
    }

    fn check_shapes(&self) -> Result<(), RulesError> {
        let is_near = |it: Offset| it.down.unsigned_abs().max(it.right.unsigned_abs()) < MAX_SIDE;
        let is_sound = |figure: Figure<'_>| {
            figure.offsets().len() <= LARGEST_SHAPE && figure.offsets().all(is_near)
        };
        let fits = |figure: Figure<'_>| {
            self.size().cells().any(|anchor| figure.at(self, anchor).all(|it| it.is_some()))
        };
        if self.figures().count() > MOST_SHAPES || !self.figures().all(is_sound) {
            return Err(RulesError::Shape);
        }
        if self.figures().all(fits) { Ok(()) } else { Err(RulesError::ShapeTooLarge) }
    }

    /// Whether fives win and nothing loses, as the test for fouls takes for granted.
    fn has_runs_of_five(&self) -> bool {
        let (five, or_more) = (1 << 5, u32::MAX << 5);
        let is = |player, lengths| {
            Direction::ALL.iter().all(|&it| self.lengths(Verdict::Wins, player, it) == [lengths; 3])
        };
        let allowed: &[_] = match self.is_renju() {
            true => &[(five, or_more)],
            false => &[(five, five), (or_more, or_more)],
        };
        self.any_lengths(Verdict::Loses) == 0
            && allowed
                .iter()
                .any(|&(black, white)| is(Player::Black, black) && is(Player::White, white))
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
    /// A shape has no points or more than 64, or there are more than 250 shapes.
    Shape,
    /// A shape fits nowhere on the board.
    ShapeTooLarge,
    /// The rules have something that [`Rules::from_plain_tables`] leaves out.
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
            Self::NotPlain => "these rules are not plain, and the code for them was left out",
            Self::Shape => "there may be 250 shapes, each of 1 to 64 points within 26x26",
            Self::ShapeTooLarge => "a shape does not fit on the board",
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
