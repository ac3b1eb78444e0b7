//! The position that the search moves about in.

use bytemuck::{Pod, Zeroable};

use super::arrears::Arrears;
use super::lines::{HAS_CACHES, Lines, Lookup, MOST_CHANGES, Trail};
use super::plane::{Plane, Spot, Spots, cell, spot, stride};
use super::search::Goal;
use super::worth::threat;
use crate::Player;
use crate::gomoku::captures::Captures;
use crate::gomoku::goban::Goban;
use crate::gomoku::run::Verdict;
use crate::gomoku::{Point, Rules, Turn, View};

/// How far the rules let the search trust the threats that shapes show.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Logic {
    /// One stone a turn, anywhere, and it stays: fours and threes force as they do in gomoku.
    #[default]
    Plain,
    /// The same with two stones a turn, so that a four is as good as a five.
    Pairs,
    /// Only an immediate win forces, once the referee has confirmed it.
    Checked,
    /// Shapes may overlook a win, so nothing is known to force.
    Blind,
}

/// What taking a move back needs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Undo {
    totals: [u32; 2],
    captures: Captures,
    /// The [`Turn`], field by field.
    captured: [u16; 2],
    placed: u16,
    used: u8,
    player: u8,
    oldest: u16,
    /// The length that the trail had, plus one; 0 if the move is not on it.
    mark: u16,
}

impl Undo {
    /// The length that the trail had, if the move is on it.
    pub const fn mark(&self) -> Option<usize> {
        (self.mark as usize).checked_sub(1)
    }
}

/// The part of a position that is not in the arena. It waits in the job between steps.
#[derive(Clone, Copy)]
pub(super) struct Snapshot {
    pub turn: Turn,
    pub recent: [u16; 2],
    pub stones_key: u64,
    pub totals: [u32; 2],
    pub trail: usize,
    pub arrears: Arrears,
}

impl Default for Snapshot {
    fn default() -> Self {
        let (recent, stones_key, totals, trail, arrears) = Default::default();
        Self { turn: Turn::FIRST, recent, stones_key, totals, trail, arrears }
    }
}

pub(super) struct Position<'a, const BLOCKS: usize> {
    pub rules: &'a Rules<'a>,
    pub logic: Logic,
    pub lookup: Lookup<'a>,
    pub lines: Lines<'a, BLOCKS>,
    pub trail: Trail<'a>,
    pub turn: Turn,
    /// The last two stones, the newer first.
    pub recent: [u16; 2],
    pub empty: &'a mut Spots<BLOCKS>,
    /// A Zobrist hash.
    pub stones_key: u64,
    /// The captured stones, come or gone, whose lines have yet to be renewed.
    pub stale: &'a mut Spots<BLOCKS>,
    /// Where the side to move captures, once that has been looked for.
    pub capturing: &'a mut Spots<BLOCKS>,
    pub arrears: Arrears,
}

impl<const BLOCKS: usize> Position<'_, BLOCKS> {
    /// Copies the stones of `view`. Each empty point must then be surveyed.
    pub fn load(&mut self, view: View<'_>) {
        let size = self.rules.size();
        self.lines.clear(&self.lookup);
        (self.turn, *self.empty) = (view.state.turn, Spots::NONE);
        (*self.stale, *self.capturing) = (Spots::NONE, Spots::NONE);
        self.stones_key = scramble(u32::from_le_bytes([size.width(), size.height(), 0, 1]));
        for (at, &point) in size.cells().map(spot::<BLOCKS>).zip(view.points) {
            self.lines.set_stone(at, point);
            match point {
                Point::Empty => self.empty.insert(at),
                _ => self.stones_key ^= stone_key(at, point as u8),
            }
        }
        let centre = self.rules.centre();
        self.recent = view.state.recent.map(|cell| spot::<BLOCKS>(cell.unwrap_or(centre)) as u16);
    }

    pub const fn snapshot(&self) -> Snapshot {
        let Self { turn, recent, stones_key, arrears, .. } = *self;
        let (totals, trail) = (self.lines.totals, self.trail.length);
        Snapshot { turn, recent, stones_key, totals, trail, arrears }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn goban(&self) -> Goban<'_> {
        let (points, stride) = (self.lines.stones().bytes(), stride::<BLOCKS>() as u8);
        Goban { rules: self.rules, points, stride }
    }

    /// The hash of the position, under which the table files it. Each goal has entries of its own.
    pub fn key(&self, goal: Goal) -> u64 {
        let Turn { player, used, captured: [black, white], .. } = self.turn;
        let state = [black as u8, white as u8, used << 1 | player as u8, goal as u8 + 2];
        self.stones_key ^ scramble(u32::from_le_bytes(state))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn threats(&self, player: Player) -> &Plane<BLOCKS> {
        self.lines.threats(player)
    }

    /// The points to consider for the next stone: all legal ones, and perhaps others.
    pub fn candidates(&self) -> Spots<BLOCKS> {
        if !self.rules.has_gravity() {
            return *self.empty;
        }
        let (goban, mut landings) = (self.goban(), Spots::NONE);
        for cell in (0..goban.size().width()).filter_map(|column| goban.landing(column)) {
            landings.insert(spot::<BLOCKS>(cell));
        }
        landings
    }

    /// Whether its shapes suggest that the next stone may be forbidden on `at`, or lose.
    #[inline]
    pub fn may_foul(&self, at: Spot) -> bool {
        self.threats(self.turn.player).get(at) & threat::FOUL != 0
    }

    /// Whether the next stone may go on the empty point `at`.
    #[inline]
    pub fn allows(&self, at: Spot) -> bool {
        (self.logic == Logic::Plain && !self.may_foul(at))
            || self.goban().check(cell::<BLOCKS>(at), &self.turn).is_ok()
    }

    /// Makes a move, and says whether it ends the game. Under plain logic a search never plays a
    /// five except at its root, so it need not ask the referee.
    pub fn play(&mut self, at: Spot) -> (Undo, Option<Verdict>) {
        let (player, cell) = (self.turn.player, cell::<BLOCKS>(at));
        let is_plain = self.logic == Logic::Plain;
        let captures = if is_plain { Captures::NONE } else { self.goban().captures(cell, player) };
        let is_five = self.threats(player).get(at) & threat::FIVE != 0;
        let has_room = self.trail.length + MOST_CHANGES <= self.trail.entries.len();
        let is_noted = HAS_CACHES && has_room && captures == Captures::NONE;
        let undo = Undo {
            totals: self.lines.totals,
            captures,
            captured: self.turn.captured,
            placed: self.turn.placed,
            used: self.turn.used,
            player: player as u8,
            oldest: self.recent[1],
            mark: if is_noted { self.trail.length as u16 + 1 } else { 0 },
        };

        self.set(at, player.into(), is_noted);
        self.recent = [at as u16, self.recent[0]];
        if is_plain {
            self.turn.player = player.opponent();
            self.turn.placed = self.turn.placed.saturating_add(1);
            return (undo, is_five.then_some(Verdict::Wins));
        }
        self.set_captured(captures, cell, Point::Empty);
        self.turn.capture(captures.count());
        self.turn.advance(self.rules);
        if self.turn.reaches_goal(self.rules, player, 0) {
            return (undo, Some(Verdict::Wins));
        }
        (undo, self.goban().verdict(cell, player, player).map(|(verdict, _)| verdict))
    }

    /// Takes back the last move.
    pub fn take_back(&mut self, undo: &Undo) {
        let at = usize::from(self.recent[0]);
        let player = if undo.player == 0 { Player::Black } else { Player::White };
        if HAS_CACHES && let Some(mark) = undo.mark() {
            self.note(at, Point::Empty);
            self.lines.rewind(&self.lookup, &mut self.trail, mark);
        } else {
            self.set_captured(undo.captures, cell::<BLOCKS>(at), player.opponent().into());
            self.set(at, Point::Empty, false);
        }
        self.lines.totals = undo.totals;
        self.turn = Turn { player, used: undo.used, placed: undo.placed, captured: undo.captured };
        self.recent = [self.recent[1], undo.oldest];
    }

    fn set(&mut self, at: Spot, point: Point, is_noted: bool) {
        self.note(at, point);
        self.renew(at, is_noted);
    }

    #[inline(never)]
    pub fn renew(&mut self, at: Spot, is_noted: bool) {
        let nowhere = &mut Trail { entries: &mut [], length: 0 };
        self.lines.renew(&self.lookup, at, if is_noted { &mut self.trail } else { nowhere });
    }

    /// Records a stone that comes or goes, everywhere but in the shapes.
    pub fn note(&mut self, at: Spot, point: Point) {
        self.stones_key ^= stone_key(at, self.lines.stones().get(at) | point as u8);
        self.lines.set_stone(at, point);
        if point == Point::Empty { self.empty.insert(at) } else { self.empty.remove(at) }
    }
}

fn stone_key(at: Spot, point: u8) -> u64 {
    scramble((at as u32) << 2 | u32::from(point))
}

/// Random-looking bits for a number, in place of a table of them (the finaliser of SplitMix64).
pub(in crate::gomoku) fn scramble(number: u32) -> u64 {
    let bits = u64::from(number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
