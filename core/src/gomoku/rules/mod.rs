//! What holds for every game of a variant.

mod check;
pub(super) mod layout;

pub use check::RulesError;
use layout::{FREESTYLE, RINGED_STONES};

use super::extras::Extras;
use super::run::{Direction, Run, Verdict};
use crate::slices::Slice;
use crate::{Cell, Player, Size};

/// The longest side of a board: there is a letter for each column.
pub const MAX_SIDE: u8 = 26;

/// Whose stones a player places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Colors {
    /// Each player has a colour.
    Own,
    /// Both place black stones, and a run counts for whoever completes it.
    One,
    /// Both choose the colour of each stone, and a run of either counts for whoever completes it.
    Either,
}

/// The rules of a variant, read in place from its tables.
#[derive(Clone, Copy, Debug)]
pub struct Rules<'a> {
    header: &'a [u8; layout::HEADER],
    tables: &'a [u8],
    size: Size,
    /// Those that the second version added.
    options: u16,
    pub(super) extras: Option<&'static Extras>,
}

impl PartialEq for Rules<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.tables == other.tables
    }
}

impl Eq for Rules<'_> {}

impl Rules<'static> {
    /// Freestyle gomoku: five or more in a row win, on 15x15.
    pub const CLASSIC: Self = Self {
        header: &FREESTYLE,
        tables: &FREESTYLE,
        size: Size::of::<15, 15>(),
        options: 0,
        extras: None,
    };
}

impl<'a> Rules<'a> {
    /// The most bytes that tables take, if no point is blocked twice and all shapes together have
    /// at most 255 points.
    pub const MAX_TABLES: usize = layout::HEADER + 2 * ((MAX_SIDE as usize).pow(2) + 256);

    /// The bytes that hold these rules.
    pub const fn tables(&self) -> &'a [u8] {
        self.tables
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Whether a stone falls to the lowest empty point of its column.
    pub fn has_gravity(&self) -> bool {
        self.flag(layout::GRAVITY)
    }

    /// Whether opposite edges are joined, one pair or both.
    pub fn has_wrap(&self) -> bool {
        self.flag(layout::WRAP)
    }

    /// Whether black may not make an overline, two fours or two threes.
    pub fn is_renju(&self) -> bool {
        self.flag(layout::RENJU)
    }

    /// Whether `player` has forbidden points: black under renju, or both where two threes are banned.
    pub fn restricts(&self, player: Player) -> bool {
        self.option(layout::NO_DOUBLE_THREE) || (player == Player::Black && self.is_renju())
    }

    /// Whether the points are hexagons, with three lines through each.
    pub const fn is_hexagonal(&self) -> bool {
        self.option(layout::HEXAGONAL)
    }

    /// Whose stones a player places.
    pub const fn colors(&self) -> Colors {
        match (self.option(layout::ONE_COLOR), self.option(layout::EITHER_COLOR)) {
            (true, _) => Colors::One,
            (_, true) => Colors::Either,
            _ => Colors::Own,
        }
    }

    /// Who wins when no point is left to play, if that is not a draw.
    pub const fn full_board_winner(&self) -> Option<Player> {
        match (self.option(layout::FULL_BOARD_BLACK), self.option(layout::FULL_BOARD_WHITE)) {
            (true, _) => Some(Player::Black),
            (_, true) => Some(Player::White),
            _ => None,
        }
    }

    /// Whether a shape of stones can decide the game.
    pub const fn has_shapes(&self) -> bool {
        self.option(layout::FIGURES)
    }

    /// Whether anything can win for the player who makes it, and whether anything can lose.
    pub(super) fn can_make(&self, verdict: Verdict) -> bool {
        self.any_lengths(verdict) != 0 || self.figures().any(|it| it.verdict() == verdict)
    }

    /// Whether it matters to any run what its ends touch.
    pub(super) fn counts_blocked_ends(&self) -> bool {
        let tables = self.header.span(layout::WINS..layout::HEADER).as_chunks::<12>().0;
        tables.iter().any(|sets| sets.span(0..8) != sets.span(4..12))
    }

    /// Whether a game on an empty board opens with Swap2.
    pub fn has_swap2(&self) -> bool {
        self.flag(layout::SWAP2)
    }

    /// The stones placed in the first turn, and in each later one.
    pub fn stones_per_turn(&self) -> (u8, u8) {
        (self.byte(layout::FIRST_TURN), self.byte(layout::LATER_TURNS))
    }

    /// Whether stones can be captured.
    pub fn has_captures(&self) -> bool {
        self.byte(layout::CAPTURE_LENGTHS) != 0
    }

    /// How many captured stones win, if any number does.
    pub fn capture_goal(&self) -> Option<u8> {
        Some(self.byte(layout::CAPTURE_GOAL)).filter(|&goal| goal > 0)
    }

    /// The referee of captures, if there are any.
    pub(super) fn capturing(&self) -> Option<&'static Extras> {
        self.extras.filter(|_| self.has_captures())
    }

    pub(super) fn captures_row_of(&self, length: u8) -> bool {
        length < 8 && self.byte(layout::CAPTURE_LENGTHS) >> length & 1 == 1
    }

    /// The least and greatest distance from the centre for the stone that follows `placed` others.
    pub(super) fn ring(&self, placed: u16) -> (u8, u8) {
        match usize::from(placed) {
            stone @ ..RINGED_STONES => {
                (self.byte(layout::RINGS + 2 * stone), self.byte(layout::RINGS + 2 * stone + 1))
            }
            _ => (0, u8::MAX),
        }
    }

    /// Whether a limit on the opening has yet to apply, after `placed` stones.
    pub(super) fn is_opening(&self, placed: u16) -> bool {
        (placed..RINGED_STONES as u16).any(|stone| self.ring(stone) != (0, u8::MAX))
    }

    /// What follows the header, without the options.
    pub(super) fn pairs(&self) -> &'a [[u8; 2]] {
        let end = self.tables.len() - if self.options == 0 { 0 } else { 2 };
        self.tables.span(layout::HEADER..end).as_chunks().0
    }

    pub(super) fn blocked_points(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let points = self.pairs().iter().filter(|pair| pair[0] & layout::FIGURE == 0);
        points.map(|&[row, column]| Cell::new(row, column))
    }

    pub(super) const fn option(&self, option: u16) -> bool {
        self.options & option != 0
    }

    pub(super) fn judge(&self, run: Run) -> Option<Verdict> {
        let (byte, bit) = run.position();
        if self.byte(layout::WINS + byte) & bit != 0 {
            Some(Verdict::Wins)
        } else {
            (self.byte(layout::LOSES + byte) & bit != 0).then_some(Verdict::Loses)
        }
    }

    /// The lengths that bring `verdict`, as sets for 0, 1 and 2 blocked ends.
    pub(super) fn lengths(
        &self,
        verdict: Verdict,
        player: Player,
        direction: Direction,
    ) -> [u32; 3] {
        let start =
            verdict as usize + Run { player, direction, length: 0, blocked: 0 }.position().0;
        let sets = self.header.span(start..start + 12).as_chunks().0;
        [0_usize, 1, 2].map(|blocked| u32::from_le_bytes(sets.at(blocked)) & !1)
    }

    /// Every length that brings `verdict` to anyone, as a set.
    pub(super) fn any_lengths(&self, verdict: Verdict) -> u32 {
        let table = verdict as usize;
        let sets = self.header.span(table..table + layout::RUN_TABLE).as_chunks().0;
        sets.iter().fold(0, |all, &set| all | u32::from_le_bytes(set)) & !1
    }

    #[inline]
    fn byte(&self, index: usize) -> u8 {
        self.header.at(index)
    }

    fn flag(&self, flag: u8) -> bool {
        self.byte(layout::FLAGS) & flag != 0
    }
}
