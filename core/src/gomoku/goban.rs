//! What a stone would do on a board: the one referee behind the game and the engine.

use super::captures::Captures;
use super::run::Verdict;
use super::{Direction, MoveError, Point, Rules, Run, Turn};
use crate::slices::Slice;
use crate::{Cell, Offset, Player, Size};

/// The stones of a run or a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub start: Cell,
    /// The number of a direction or, after those, of a figure.
    pub path: u8,
    pub length: u8,
}

impl Line {
    pub const FIRST_FIGURE: u8 = Direction::ALL.len() as u8;

    pub fn stone(self, rules: &Rules<'_>, index: u8) -> Option<Cell> {
        let (offset, steps) = match Direction::ALL.get(usize::from(self.path)) {
            Some(direction) => (direction.offset(), index.into()),
            None => ((rules.extras?.figure_offset)(rules, self, index)?, 1),
        };
        rules.walk(self.start, offset, steps)
    }
}

/// What a stone does to its maker, and by which stones.
pub(super) type Ruling = (Verdict, Line);

/// A board with its stones and its rules. Its questions take the point asked about as holding the
/// player's stone.
#[derive(Clone, Copy)]
pub(super) struct Goban<'a> {
    pub rules: &'a Rules<'a>,
    /// [`Point`]s as numbers, with a row starting at every `stride`.
    pub points: &'a [u8],
    pub stride: u8,
}

impl<'a> Goban<'a> {
    pub fn new(rules: &'a Rules<'a>, points: &'a [Point]) -> Self {
        let points = bytemuck::try_cast_slice(points).unwrap_or_default();
        Self { rules, points, stride: rules.size().width() }
    }

    pub const fn size(&self) -> Size {
        self.rules.size()
    }

    pub fn at(&self, cell: Cell) -> Point {
        let index = usize::from(cell.row) * usize::from(self.stride) + usize::from(cell.column);
        Point::from_code(self.points.at(index))
    }

    /// Whether the player whose `turn` it is may put a stone on `cell`.
    pub fn check(&self, cell: Cell, turn: &Turn) -> Result<(), MoveError> {
        if !self.size().contains(cell) {
            return Err(MoveError::OffBoard(cell));
        }
        match self.at(cell) {
            Point::Empty => self.rules.extras.map_or(Ok(()), |it| (it.limits)(self, cell, turn)),
            Point::Blocked => Err(MoveError::Blocked),
            Point::Black | Point::White => Err(MoveError::Occupied),
        }
    }

    /// Whether gravity and the rules of the opening allow the empty point `cell`.
    pub fn check_place(&self, cell: Cell, turn: &Turn) -> Result<(), MoveError> {
        if self.rules.has_gravity() && self.landing(cell.column) != Some(cell) {
            return Err(MoveError::Floating);
        }
        let centre = self.rules.centre();
        let distance = cell.row.abs_diff(centre.row).max(cell.column.abs_diff(centre.column));
        match self.rules.ring(turn.placed) {
            (least, _) if distance < least => Err(MoveError::TooCentral),
            (_, most) if distance > most => Err(MoveError::TooFarOut),
            _ => Ok(()),
        }
    }

    /// The lowest empty point of `column`.
    pub fn landing(&self, column: u8) -> Option<Cell> {
        let mut upwards = (0..self.size().height()).rev().map(|row| Cell::new(row, column));
        upwards.find(|&cell| self.size().contains(cell) && self.at(cell) == Point::Empty)
    }

    /// The run or figure of `color` through `cell` that decides the game, if `player` completes it.
    pub fn verdict(&self, cell: Cell, color: Player, player: Player) -> Option<Ruling> {
        let mut found = self.rules.extras.and_then(|it| (it.figure)(self, cell, color.into()));
        for direction in Direction::ALL {
            let (ahead, _, blocked_ahead) = self.stretch(cell, direction.offset(), color);
            let (behind, start, blocked_behind) =
                self.stretch(cell, direction.offset().reversed(), color);
            // A run right around the board is met from both sides.
            let is_ring = ahead > 0 && self.rules.walk(start, direction.offset(), -1) == Some(cell);
            let length =
                if is_ring { behind } else { ahead.saturating_add(behind) }.saturating_add(1);
            let blocked = u8::from(blocked_ahead) + u8::from(blocked_behind);
            if !matches!(found, Some((Verdict::Wins, _)))
                && let Some(verdict) = self.rules.judge(Run { player, direction, length, blocked })
            {
                found = Some((verdict, Line { start, path: direction as u8, length }));
            }
        }
        found
    }

    /// Whether a stone of `player`'s own colour wins there.
    pub fn wins(&self, cell: Cell, player: Player) -> bool {
        matches!(self.verdict(cell, player, player), Some((Verdict::Wins, _)))
    }

    /// The rows that a stone on `cell` brackets.
    pub fn captures(&self, cell: Cell, player: Player) -> Captures {
        self.rules
            .capturing()
            .map_or(Captures::NONE, |extras| (extras.captures)(self, cell, player))
    }

    /// How many of `player`'s stones follow `from`, the last of them, and whether an opposing
    /// stone comes next.
    #[inline(never)]
    pub fn stretch(&self, from: Cell, offset: Offset, player: Player) -> (u8, Cell, bool) {
        let (mut count, mut last) = (0_u8, from);
        for cell in self.rules.ray(from, offset) {
            if self.at(cell) != player.into() {
                return (count, last, self.at(cell) == player.opponent().into());
            }
            (count, last) = (count.saturating_add(1), cell);
        }
        (count, last, false)
    }
}
