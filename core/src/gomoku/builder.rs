//! Writing the tables of a variant.

use core::ops::RangeInclusive;

use super::rules::layout::{self, FREESTYLE, RINGED_STONES};
use super::{Colors, Direction, Rules, RulesError, Run};
use crate::slices::Slice;
use crate::tables::TableWriter;
use crate::{Cell, Offset, Player, Size};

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
    /// Those of the second version. Edges count as open until they are joined.
    options: u16,
}

impl<'a> RulesBuilder<'a> {
    /// Starts writing into `buffer`, for which [`Rules::MAX_TABLES`] bytes are enough.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        let mut writer = TableWriter::new(buffer);
        writer.bytes(&FREESTYLE);
        Self { writer, misere: false, options: layout::OPEN_SIDES | layout::OPEN_ENDS }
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

    /// Makes a shape win, wherever its stones lie. It is not turned or mirrored. On a hexagonal
    /// board, `down` follows the line that falls to the right.
    pub fn wins_shape(self, points: &[Offset]) -> Self {
        self.shape(points, 0)
    }

    /// Makes a shape lose for the player who completes it, unless the same stone wins.
    pub fn loses_shape(self, points: &[Offset]) -> Self {
        self.shape(points, layout::FIGURE_LOSES)
    }

    /// Makes winning runs and shapes lose, and losing ones win.
    pub fn misere(self) -> Self {
        Self { misere: true, ..self }
    }

    /// Makes a stone fall to the lowest empty point of its column.
    pub fn gravity(self) -> Self {
        self.raise(layout::FLAGS, layout::GRAVITY)
    }

    /// Joins opposite edges.
    pub fn wrap(self) -> Self {
        self.wrap_horizontally().wrap_vertically()
    }

    /// Joins the left and right edges.
    pub fn wrap_horizontally(self) -> Self {
        self.choose(layout::OPEN_SIDES, 0).raise(layout::FLAGS, layout::WRAP)
    }

    /// Joins the top and bottom edges.
    pub fn wrap_vertically(self) -> Self {
        self.choose(layout::OPEN_ENDS, 0).raise(layout::FLAGS, layout::WRAP)
    }

    /// Makes the points hexagons, with every second row half a point to the right. No run is vertical.
    pub fn hexagonal(self) -> Self {
        self.choose(0, layout::HEXAGONAL)
    }

    /// Says whose stones a player places.
    pub fn colors(self, colors: Colors) -> Self {
        let option = match colors {
            Colors::Own => 0,
            Colors::One => layout::ONE_COLOR,
            Colors::Either => layout::EITHER_COLOR,
        };
        self.choose(layout::ONE_COLOR | layout::EITHER_COLOR, option)
    }

    /// Lets `player` win when no point is left to play.
    pub fn full_board_wins(self, player: Player) -> Self {
        let (black, white) = (layout::FULL_BOARD_BLACK, layout::FULL_BOARD_WHITE);
        self.choose(black | white, if player == Player::Black { black } else { white })
    }

    /// Forbids both players to make two open threes with one stone, unless it wins.
    pub fn no_double_three(self) -> Self {
        self.choose(0, layout::NO_DOUBLE_THREE)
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
        self.writer.bytes(&[cell.row.min(!layout::FIGURE), cell.column]);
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
        let tables = self.writer.written();
        if self.misere {
            for byte in 0..layout::RUN_TABLE {
                tables.exchange(layout::WINS + byte, layout::LOSES + byte);
            }
            let firsts = tables.iter_mut().skip(layout::HEADER).step_by(2);
            firsts
                .filter(|it| **it & layout::FIGURE != 0)
                .for_each(|it| *it ^= layout::FIGURE_LOSES);
        }
        if self.options & layout::HEXAGONAL != 0 {
            // The line that falls to the right has a column's offset.
            for run in
                Run::all().filter(|run| run.direction == Direction::Falling && run.length % 8 == 1)
            {
                let (from, to) =
                    (run.position().0, Run { direction: Direction::Vertical, ..run }.position().0);
                for table in [layout::WINS, layout::LOSES] {
                    tables.exchange(table + from, table + to);
                    tables.put(table + from, 0);
                }
            }
        }
        if tables.at_or_default(layout::FLAGS) & layout::WRAP == 0 {
            self.options &= !(layout::OPEN_SIDES | layout::OPEN_ENDS);
        }
        if self.options != 0 {
            self.writer.u16(self.options);
            self = self.set(layout::VERSION, layout::CURRENT_VERSION);
        }
        Rules::from_tables(self.writer.finish()?)
    }

    fn shape(mut self, points: &[Offset], verdict: u8) -> Self {
        // The check refuses so distant a point, and so a shape that the tables cannot hold.
        let too_far = layout::FIGURE_DOWN;
        let mut starts = layout::FIGURE_STARTS;
        let Some(anchor) = points.iter().min() else {
            return self.shape(&[Offset::new(0, 0), Offset::new(too_far as i8, 0)], verdict);
        };
        for point in points {
            let down = point.down.abs_diff(anchor.down).min(too_far);
            self.writer.u8(layout::FIGURE | core::mem::take(&mut starts) | verdict | down);
            self.writer.u8(point.right.saturating_sub(anchor.right) as u8);
        }
        self.choose(0, layout::FIGURES)
    }

    fn choose(self, former: u16, option: u16) -> Self {
        Self { options: self.options & !former | option, ..self }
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
