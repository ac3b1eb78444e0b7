//! Writing the tables of a variant.

use core::ops::RangeInclusive;

use super::rules::layout::{self, FREESTYLE, RINGED_STONES};
use super::{Rules, RulesError, Run};
use crate::slices::Slice;
use crate::tables::TableWriter;
use crate::{Cell, Player, Size};

/// Writes a variant's tables, starting from freestyle gomoku. Mistakes are reported by
/// [`finish`](Self::finish).
///
/// ```
/// use gridlet_core::Size;
/// use gridlet_core::gomoku::{Rules, RulesBuilder};
///
/// let mut buffer = [0; Rules::MAX_TABLES];
/// let connect_four = RulesBuilder::new(&mut buffer)
///     .size(Size::of::<7, 6>())
///     .gravity()
///     .wins(|run| run.length >= 4)
///     .finish()?;
/// assert!(connect_four.has_gravity());
/// # Ok::<(), gridlet_core::gomoku::RulesError>(())
/// ```
#[must_use]
pub struct RulesBuilder<'a> {
    writer: TableWriter<'a>,
    misere: bool,
}

impl<'a> RulesBuilder<'a> {
    /// Starts writing into `buffer`, for which [`Rules::MAX_TABLES`] bytes are enough.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        let mut writer = TableWriter::new(buffer);
        writer.bytes(&FREESTYLE);
        Self { writer, misere: false }
    }

    /// Sets the size of the board.
    pub fn size(self, size: Size) -> Self {
        self.set(layout::WIDTH, size.width()).set(layout::HEIGHT, size.height())
    }

    /// Says which runs win for the player who makes them.
    pub fn wins(self, predicate: impl FnMut(Run) -> bool) -> Self {
        self.tabulate(layout::WINS, predicate)
    }

    /// Says which runs lose for the player who makes them, unless the same stone wins.
    pub fn loses(self, predicate: impl FnMut(Run) -> bool) -> Self {
        self.tabulate(layout::LOSES, predicate)
    }

    /// Makes winning runs lose, and losing runs win.
    pub fn misere(self) -> Self {
        Self { misere: true, ..self }
    }

    /// Makes a stone fall to the lowest empty point of its column.
    pub fn gravity(self) -> Self {
        self.raise(layout::FLAGS, layout::GRAVITY)
    }

    /// Joins opposite edges.
    pub fn wrap(self) -> Self {
        self.raise(layout::FLAGS, layout::WRAP)
    }

    /// Applies the rules of renju: black needs exactly five, and may not make an overline, two fours
    /// or two threes.
    pub fn renju(self) -> Self {
        self.raise(layout::FLAGS, layout::RENJU)
            .wins(|run| run.length == 5 || (run.length > 5 && run.player == Player::White))
    }

    /// Opens the game with Swap2.
    pub fn swap2(self) -> Self {
        self.raise(layout::FLAGS, layout::SWAP2)
    }

    /// Closes a point to both players.
    pub fn block(mut self, cell: Cell) -> Self {
        self.writer.bytes(&[cell.row, cell.column]);
        self
    }

    /// Sets the stones placed in the first turn, and in each later one.
    pub fn stones_per_turn(self, first: u8, later: u8) -> Self {
        self.set(layout::FIRST_TURN, first).set(layout::LATER_TURNS, later)
    }

    /// Lets a stone capture each row of exactly `length` opposing stones that it brackets with
    /// another of its colour. Call it again to allow more lengths.
    pub fn captures(self, length: u8) -> Self {
        // The check refuses a row of none, and so any length that the table has no bit for.
        self.raise(layout::CAPTURE_LENGTHS, 1_u8.checked_shl(length.into()).unwrap_or(1))
    }

    /// Makes capturing this many stones a win.
    pub fn capture_goal(self, stones: u8) -> Self {
        self.set(layout::CAPTURE_GOAL, stones)
    }

    /// Keeps one of the first four stones, counted from 0, at a `distance` from the centre, in
    /// king's moves.
    pub fn opening(self, stone: usize, distance: RangeInclusive<u8>) -> Self {
        if stone >= RINGED_STONES {
            // The check refuses a limit that allows no distance.
            return self.opening(0, RangeInclusive::new(1, 0));
        }
        let ring = layout::RINGS + 2 * stone;
        self.set(ring, *distance.start()).set(ring + 1, *distance.end())
    }

    /// Checks the rules.
    ///
    /// # Errors
    ///
    /// If the buffer is too small, a number is out of range, options conflict, or nothing could
    /// decide a game.
    pub fn finish(mut self) -> Result<Rules<'a>, RulesError> {
        if self.misere {
            for byte in 0..layout::RUN_TABLE {
                self.writer.written().exchange(layout::WINS + byte, layout::LOSES + byte);
            }
        }
        Rules::from_tables(self.writer.finish()?)
    }

    fn set(mut self, index: usize, value: u8) -> Self {
        self.writer.written().put(index, value);
        self
    }

    fn raise(mut self, index: usize, bits: u8) -> Self {
        self.writer.written().update(index, |byte| *byte |= bits);
        self
    }

    fn tabulate(mut self, table: usize, mut predicate: impl FnMut(Run) -> bool) -> Self {
        self.writer.written().span_mut(table..table + layout::RUN_TABLE).fill(0);
        Run::all().filter(|&run| predicate(run)).fold(self, |builder, run| {
            let (byte, bit) = run.position();
            builder.raise(table + byte, bit)
        })
    }
}
