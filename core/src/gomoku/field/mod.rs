//! A board for any rules, on which each empty point is marked with what a stone there would decide.
//!
//! Playouts and proofs ask that at every step, and a stone changes it only at the ends of its runs.

mod marks;
mod moves;

use bytemuck::{Pod, Zeroable};
pub(super) use moves::Grade;

use self::marks::{Marks, RunTable};
use super::captures::Captures;
use super::engine::scramble;
use super::goban::Goban;
use super::run::Verdict;
use super::{Colors, Direction, Move, Point, Rules, Turn, View};
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;
use crate::{Arena, Budget, Cell, Player, Progress};

/// A move: the index of a point, and in the lowest bit the colour of its stone.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Stone(pub u16);

impl Stone {
    pub const fn new(point: usize, color: usize) -> Self {
        Self((point << 1 | color) as u16)
    }

    pub fn of(view: View<'_>, m: Move) -> Option<Self> {
        Some(Self::new(view.size().index(m.cell()?), view.color_placed(m)? as usize))
    }

    pub fn as_move(self, rules: &Rules<'_>) -> Move {
        match (self.color(), rules.colors()) {
            (Player::White, Colors::Either) => Move::PlaceWhite(self.cell(rules)),
            _ => Move::Place(self.cell(rules)),
        }
    }

    pub fn cell(self, rules: &Rules<'_>) -> Cell {
        rules.size().cell(self.point())
    }

    const fn point(self) -> usize {
        self.0 as usize >> 1
    }

    const fn color(self) -> Player {
        if self.0 & 1 == 0 { Player::Black } else { Player::White }
    }
}

/// What taking a move back needs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Undo {
    captures: Captures,
    player: u16,
    used: u16,
}

/// All of a position that is not in the arena.
#[derive(Clone, Copy)]
struct Tally {
    turn: Turn,
    /// A Zobrist hash of the stones that have come and gone.
    key: u64,
    /// How many points are open.
    open: usize,
    /// For each player, how many empty points would win.
    wins: [u16; 2],
}

impl Default for Tally {
    fn default() -> Self {
        Self { turn: Turn::FIRST, key: 0, open: 0, wins: [0; 2] }
    }
}

/// What is worth knowing of the rules at every step.
#[derive(Clone, Copy, Default)]
struct Traits {
    has_gravity: bool,
    has_captures: bool,
    counts_blocked_ends: bool,
    /// Whether an empty point may be forbidden.
    has_limits: bool,
    /// Whether a player's winning points stay so until they are taken.
    threats_stand: bool,
    /// Whether all that can be made loses.
    is_misere: bool,
}

/// A field as it waits between steps.
#[derive(Default)]
pub(super) struct Saved {
    /// The items of its set-up that are done.
    loaded: usize,
    traits: Traits,
    root: Tally,
    now: Tally,
}

/// What changes with each stone.
struct Layer<'a> {
    /// [`Point`]s as numbers, and after them a blocked one that stands for all beyond the edge.
    points: &'a mut [u8],
    marks: &'a mut [Marks],
    /// The empty points or, under gravity, the lowest of each column.
    open: &'a mut [u16],
}

impl<'a> Layer<'a> {
    fn carve(arena: &mut Arena<'a>, area: usize) -> Result<Self, OutOfWorkspace> {
        Ok(Self {
            points: arena.take(area + 1)?,
            marks: arena.take(area)?,
            open: arena.take(area)?,
        })
    }

    fn copy_from(&mut self, other: &Self) {
        self.points.copy_from(other.points);
        self.marks.copy_from(other.marks);
        self.open.copy_from(other.open);
    }
}

pub(super) struct Field<'a> {
    pub rules: &'a Rules<'a>,
    saved: &'a mut Saved,
    runs: &'a mut RunTable,
    /// For each point, the next one in each direction, ahead and behind.
    next: &'a mut [[[u16; 2]; 4]],
    now: Layer<'a>,
    root: Layer<'a>,
}

impl<'a> Field<'a> {
    /// The bytes that [`carve`](Self::carve) takes.
    pub const fn bytes(area: usize) -> usize {
        let layer = Arena::bytes_for::<u8>(area + 1)
            + Arena::bytes_for::<Marks>(area)
            + Arena::bytes_for::<u16>(area);
        size_of::<RunTable>() + area * size_of::<[[u16; 2]; 4]>() + 2 * layer
    }

    pub fn carve(
        rules: &'a Rules<'a>,
        saved: &'a mut Saved,
        arena: &mut Arena<'a>,
    ) -> Result<Self, OutOfWorkspace> {
        let area = rules.size().area();
        let (runs, next) = (arena.take_one()?, arena.take(area)?);
        Ok(Self {
            rules,
            saved,
            runs,
            next,
            now: Layer::carve(arena, area)?,
            root: Layer::carve(arena, area)?,
        })
    }

    /// Sets up the position of `view`, unless that is done.
    pub fn load(&mut self, view: View<'_>, budget: &mut Budget) -> Progress<()> {
        let area = self.next.len();
        while self.saved.loaded < 2 * area + 2 {
            if budget.is_spent() {
                return Progress::Paused;
            }
            match self.saved.loaded.checked_sub(1) {
                None => self.begin(view),
                Some(point) if point < area => self.link(point),
                Some(item) if item < 2 * area => self.admit(item - area),
                Some(_) => {
                    self.root.copy_from(&self.now);
                    self.saved.root = self.saved.now;
                }
            }
            budget.charge(if self.saved.loaded == 0 { 300 } else { 2 * self.cost() });
            self.saved.loaded += 1;
        }
        Progress::Done(())
    }

    fn begin(&mut self, view: View<'_>) {
        let (rules, turn) = (self.rules, view.state.turn);
        let (has_captures, counts_blocked_ends) =
            (rules.has_captures(), rules.counts_blocked_ends());
        let is_opening = rules.is_opening(turn.placed);
        self.saved.traits = Traits {
            has_gravity: rules.has_gravity(),
            has_captures,
            counts_blocked_ends,
            has_limits: is_opening || rules.restricts(Player::Black),
            threats_stand: rules.colors() == Colors::Own
                && !(has_captures || counts_blocked_ends || is_opening),
            is_misere: !rules.can_make(Verdict::Wins),
        };
        self.saved.now = Tally { turn, ..Tally::default() };
        self.runs.fill(rules);
        self.now.points.fill(Point::Blocked as u8);
        self.now.points.iter_mut().zip(view.points()).for_each(|(to, &from)| *to = from as u8);
        self.now.marks.fill(Marks::default());
    }

    fn link(&mut self, point: usize) {
        let (rules, size) = (self.rules, self.rules.size());
        let next = |direction: Direction, steps| {
            let cell = rules.walk(size.cell(point), direction.offset(), steps);
            cell.map_or(size.area(), |cell| size.index(cell)) as u16
        };
        self.next.put(point, Direction::ALL.map(|it| [next(it, 1), next(it, -1)]));
    }

    fn admit(&mut self, point: usize) {
        let cell = self.rules.size().cell(point);
        if self.is_empty(point) {
            self.survey(point);
            if !self.saved.traits.has_gravity || self.goban().landing(cell.column) == Some(cell) {
                self.reopen(None, Some(point));
            }
        }
    }

    /// The steps that a move is charged.
    pub fn cost(&self) -> u32 {
        let figures = if self.rules.has_shapes() { 10 * self.rules.pairs().len() } else { 0 };
        let Traits { has_limits, has_captures, .. } = self.saved.traits;
        30 + figures as u32 + 100 * u32::from(has_limits) + 30 * u32::from(has_captures)
    }

    pub const fn turn(&self) -> Turn {
        self.saved.now.turn
    }

    /// A hash of the position.
    pub fn key(&self) -> u64 {
        let Turn { player, used, captured: [black, white], .. } = self.turn();
        let captured = u32::from(black) << 11 | u32::from(white);
        self.saved.now.key ^ scramble(1 << 31 | captured << 5 | u32::from(used << 1 | player as u8))
    }

    /// Goes back to the position that was loaded.
    pub fn reset(&mut self) {
        self.now.copy_from(&self.root);
        self.saved.now = self.saved.root;
    }

    /// Makes a legal move, and says who has won by it.
    pub fn play(&mut self, stone: Stone) -> (Undo, Option<Player>) {
        let (point, Turn { player, used, .. }) = (stone.point(), self.turn());
        let mut undo = Undo { captures: Captures::NONE, player: player as u16, used: used.into() };
        let mut verdict = self.now.marks.at(point).verdict(stone.color(), player);
        self.set(point, stone.color().into());
        self.reopen(Some(point), self.above(point));
        if self.saved.traits.has_captures {
            let cell = stone.cell(self.rules);
            undo.captures = self.goban().captures(cell, player);
            self.set_captured(undo.captures, cell, Point::Empty);
            self.saved.now.turn.capture(undo.captures.count());
            verdict = match self.turn().reaches_goal(self.rules, player, 0) {
                true => Some(Verdict::Wins),
                false => self.goban().verdict(cell, player, player).map(|found| found.0),
            };
        }
        self.saved.now.turn.advance(self.rules);
        (undo, verdict.map(|verdict| verdict.winner(player)))
    }

    /// Takes back `stone`, the last move.
    pub fn take_back(&mut self, stone: Stone, undo: Undo) {
        let player = if undo.player == 0 { Player::Black } else { Player::White };
        if undo.captures != Captures::NONE {
            self.set_captured(undo.captures, stone.cell(self.rules), player.opponent().into());
        }
        self.set(stone.point(), Point::Empty);
        self.reopen(self.above(stone.point()), Some(stone.point()));
        let turn = &mut self.saved.now.turn;
        (turn.player, turn.used, turn.placed) = (player, undo.used as u8, turn.placed - 1);
        turn.captured.update(player as usize, |count| *count -= undo.captures.count());
    }

    fn set_captured(&mut self, captures: Captures, by: Cell, content: Point) {
        let (rules, is_freed) = (self.rules, content == Point::Empty);
        if let Some(extras) = rules.capturing() {
            (extras.captured_stones)(captures, rules, by, &mut |cell| {
                let point = rules.size().index(cell);
                // On a small torus, a row may be bracketed from both sides.
                if self.is_empty(point) != is_freed {
                    self.set(point, content);
                    self.reopen((!is_freed).then_some(point), is_freed.then_some(point));
                }
            });
        }
    }

    /// Takes one point off the open ones, and adds another.
    fn reopen(&mut self, closed: Option<usize>, opened: Option<usize>) {
        let slot = closed.and_then(|it| self.open().iter().position(|&open| open == it as u16));
        let count = &mut self.saved.now.open;
        if let Some(slot) = slot {
            *count -= 1;
            self.now.open.put(slot, self.now.open.at(*count));
        }
        if let Some(point) = opened {
            self.now.open.put(*count, point as u16);
            *count += 1;
        }
    }

    fn open(&self) -> &[u16] {
        self.now.open.span(0..self.saved.now.open)
    }

    /// Under gravity, the point that opens when `point` is taken.
    fn above(&self, point: usize) -> Option<usize> {
        let width = self.saved.traits.has_gravity.then_some(self.rules.size().width().into())?;
        core::iter::successors(point.checked_sub(width), |it| it.checked_sub(width))
            .find(|&it| self.is_empty(it))
    }

    fn is_empty(&self, point: usize) -> bool {
        self.now.points.at(point) == Point::Empty as u8
    }

    fn goban(&self) -> Goban<'_> {
        Goban { rules: self.rules, points: self.now.points, stride: self.rules.size().width() }
    }
}
