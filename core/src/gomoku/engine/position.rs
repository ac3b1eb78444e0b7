//! The position that the search moves about in.

use super::lines::{HAS_CACHES, Lines, Lookup, MOST_CHANGES, Trail};
use super::plane::{Plane, Spot, Spots, cell, spot};
use super::worth::threat;
use crate::gomoku::board::Board;
use crate::gomoku::captures::Captures;
use crate::gomoku::run::Verdict;
use crate::gomoku::{Point, Rules, Turn, View};
use crate::slices::Slice;
use crate::{Cell, Player};

/// How far the rules let the search trust the threats that shapes show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Logic {
    /// One stone a turn, anywhere, and it stays: fours and threes force as they do in gomoku.
    Plain,
    /// The same with two stones a turn, so that a four is as good as a five.
    Pairs,
    /// Only an immediate win forces, once the referee has confirmed it.
    Checked,
    /// Shapes may overlook a win, so nothing is known to force.
    Blind,
}

/// What taking a move back needs.
#[derive(Clone, Copy)]
pub(super) struct Undo {
    turn: Turn,
    totals: [u32; 2],
    captures: Captures,
    oldest: u16,
    /// The length that the trail had, plus one; 0 if the move is not on it.
    mark: u16,
}

impl Undo {
    pub const NONE: Self =
        Self { turn: Turn::FIRST, totals: [0; 2], captures: Captures::NONE, oldest: 0, mark: 0 };
}

pub(super) struct Position<'a, const BLOCKS: usize> {
    pub rules: Rules<'a>,
    pub logic: Logic,
    pub lookup: Lookup<'a>,
    pub lines: &'a mut Lines<BLOCKS>,
    /// The stones once more, in the order that the referee reads.
    pub points: &'a mut Plane<Point, BLOCKS>,
    pub trail: Trail<'a>,
    pub turn: Turn,
    /// The last two stones, the newer first.
    pub recent: [u16; 2],
    pub empty: Spots<BLOCKS>,
    pub stones_key: u64,
}

impl<const BLOCKS: usize> Position<'_, BLOCKS> {
    /// Copies the stones of `view`. Each empty point must then be surveyed.
    pub fn load(&mut self, view: &View<'_>) {
        let size = view.size();
        self.lines.clear(&self.lookup);
        self.points.0.as_flattened_mut().copy_from(view.points());
        self.stones_key = scramble(u32::from_le_bytes([size.width(), size.height(), 0, 1]));
        for (at, &point) in size.cells().map(spot::<BLOCKS>).zip(view.points()) {
            self.lines.stones.set(at, point as u8);
            match point {
                Point::Empty => self.empty.insert(at),
                _ => self.stones_key ^= stone_key(at, point),
            }
        }
        let centre = view.board.geometry().centre();
        self.recent = view.state.recent.map(|cell| spot::<BLOCKS>(cell.unwrap_or(centre)) as u16);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn board(&self) -> Board<'_> {
        Board { rules: self.rules, size: self.lookup.size, points: self.points.0.as_flattened() }
    }

    /// The hash of the position, for a search that `purpose` tells from others.
    pub fn key(&self, purpose: u8) -> u64 {
        let Turn { player, used, captured: [black, white], .. } = self.turn;
        let state = [black as u8, white as u8, used << 1 | player as u8, purpose + 2];
        self.stones_key ^ scramble(u32::from_le_bytes(state))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn threats(&self, player: Player) -> &Plane<u8, BLOCKS> {
        let [black, white] = &self.lines.threats;
        if player == Player::Black { black } else { white }
    }

    /// The points to consider for the next stone: all legal ones, and perhaps others.
    pub fn candidates(&self) -> Spots<BLOCKS> {
        if !self.rules.has_gravity() {
            return self.empty;
        }
        let (board, mut landings) = (self.board(), Spots::NONE);
        for cell in (0..board.size.width()).filter_map(|column| board.landing(column)) {
            landings.insert(spot::<BLOCKS>(cell));
        }
        landings
    }

    /// Whether the next stone may go on the empty point `at`.
    #[inline]
    pub fn allows(&self, at: Spot) -> bool {
        let is_safe = self.threats(self.turn.player).get(at) & threat::FOUL == 0;
        (self.logic == Logic::Plain && is_safe)
            || self.board().check(cell::<BLOCKS>(at), &self.turn).is_ok()
    }

    /// Makes a move, and says whether it ends the game. Under plain logic a search never plays a
    /// five except at its root, so it need not ask the referee.
    pub fn play(&mut self, at: Spot) -> (Undo, Option<Verdict>) {
        let (player, cell) = (self.turn.player, cell::<BLOCKS>(at));
        let is_plain = self.logic == Logic::Plain;
        let captures = if is_plain { Captures::NONE } else { self.board().captures(cell, player) };
        let is_five = self.threats(player).get(at) & threat::FIVE != 0;
        let has_room = self.trail.length + MOST_CHANGES <= self.trail.entries.len();
        let is_noted = HAS_CACHES && has_room && captures.count == 0;
        let undo = Undo {
            turn: self.turn,
            totals: self.lines.totals,
            captures,
            oldest: self.recent[1],
            mark: if is_noted { self.trail.length as u16 + 1 } else { 0 },
        };

        self.set(cell, player.into(), is_noted);
        self.recent = [at as u16, self.recent[0]];
        if is_plain {
            self.turn.player = player.opponent();
            self.turn.placed = self.turn.placed.saturating_add(1);
            return (undo, is_five.then_some(Verdict::Wins));
        }
        self.set_captured(captures, cell, Point::Empty);
        self.turn.advance(&self.rules, captures.count);
        if self.turn.reaches_goal(&self.rules, player, 0) {
            return (undo, Some(Verdict::Wins));
        }
        (undo, self.board().verdict(cell, player).map(|(verdict, _)| verdict))
    }

    /// Takes back the last move.
    pub fn take_back(&mut self, undo: &Undo) {
        let at = usize::from(self.recent[0]);
        let cell = cell::<BLOCKS>(at);
        if HAS_CACHES && let Some(mark) = undo.mark.checked_sub(1) {
            self.note(cell, Point::Empty);
            self.lines.stones.set(at, Point::Empty as u8);
            self.lines.rewind(&self.lookup, &mut self.trail, mark.into());
        } else {
            self.set_captured(undo.captures, cell, undo.turn.player.opponent().into());
            self.set(cell, Point::Empty, false);
        }
        self.lines.totals = undo.totals;
        self.turn = undo.turn;
        self.recent = [self.recent[1], undo.oldest];
    }

    fn set_captured(&mut self, captures: Captures, by: Cell, point: Point) {
        if let Some(extras) = self.rules.capturing().filter(|_| captures.count > 0) {
            let geometry = self.board().geometry();
            (extras.captured_stones)(captures, geometry, by, &mut |cell| {
                self.set(cell, point, false)
            });
        }
    }

    #[inline(never)]
    fn set(&mut self, cell: Cell, point: Point, is_noted: bool) {
        self.note(cell, point);
        let mut nowhere = Trail { entries: &mut [], length: 0 };
        let mut trail = Trail { entries: self.trail.entries, length: self.trail.length };
        let chosen = if is_noted { &mut trail } else { &mut nowhere };
        self.lines.set(&self.lookup, spot::<BLOCKS>(cell), point, chosen);
        self.trail.length = trail.length;
    }

    /// Records a stone that comes or goes everywhere but in the lines.
    fn note(&mut self, cell: Cell, point: Point) {
        let (at, index) = (spot::<BLOCKS>(cell), self.lookup.size.index(cell));
        if point == Point::Empty {
            self.stones_key ^= stone_key(at, self.points.get(index));
            self.empty.insert(at);
        } else {
            self.stones_key ^= stone_key(at, point);
            self.empty.remove(at);
        }
        self.points.set(index, point);
    }
}

fn stone_key(at: Spot, point: Point) -> u64 {
    scramble((at as u32) << 2 | point as u32)
}

/// Random-looking bits for a number, in place of a table of them (the finaliser of SplitMix64).
pub(super) fn scramble(number: u32) -> u64 {
    let bits = u64::from(number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
