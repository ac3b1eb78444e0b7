//! What a stone would do on a board: the one referee behind the game and the engine.

use super::captures::{self, Captures};
use super::run::Verdict;
use super::{Direction, Foul, MoveError, Point, Rules, Run, Turn, renju};
use crate::slices::Slice;
use crate::{Cell, Offset, Player, Size};

/// The stones of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub start: Cell,
    pub direction: Direction,
    pub length: u8,
}

/// The larger parts of the referee. [`Rules`] point to them, so that a firmware links them only if it
/// can meet rules that need them.
#[derive(Debug)]
pub(super) struct Extras {
    foul: fn(&Goban<'_>, Cell) -> Option<Foul>,
    pub captures: fn(&Goban<'_>, Cell, Player) -> Captures,
    pub captured_stones: fn(Captures, &Rules<'_>, Cell, &mut dyn FnMut(Cell)),
    pub capture_points: fn(&Goban<'_>, Player, &mut dyn FnMut(Cell, u16)),
}

pub(super) static EXTRAS: Extras = Extras {
    foul: renju::foul,
    captures: captures::by_stone,
    captured_stones: captures::stones,
    capture_points: captures::points,
};

/// Which points follow each other.
impl Rules<'_> {
    /// The point at a step of one from `cell`.
    pub(super) fn step(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        let along = |from: u8, by: i8, side: u8| match from.wrapping_add_signed(by) {
            to if to < side => Some(to),
            _ => self.has_wrap().then_some(if by < 0 { side - 1 } else { 0 }),
        };
        Some(Cell::new(
            along(cell.row, offset.down, self.size().height())?,
            along(cell.column, offset.right, self.size().width())?,
        ))
    }

    /// The points after `from`, up to the edge or once around the board.
    pub(super) fn ray(&self, from: Cell, offset: Offset) -> impl Iterator<Item = Cell> {
        let mut cell = from;
        core::iter::from_fn(move || {
            cell = self.step(cell, offset).filter(|&next| next != from)?;
            Some(cell)
        })
    }

    /// The centre, or the point to its upper right as players count on an even board.
    pub(super) const fn centre(&self) -> Cell {
        Cell::new((self.size().height() - 1) / 2, self.size().width() / 2)
    }
}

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
            Point::Empty => {}
            Point::Blocked => return Err(MoveError::Blocked),
            Point::Black | Point::White => return Err(MoveError::Occupied),
        }
        if self.rules.has_gravity() && self.landing(cell.column) != Some(cell) {
            return Err(MoveError::Floating);
        }
        let centre = self.rules.centre();
        let distance = cell.row.abs_diff(centre.row).max(cell.column.abs_diff(centre.column));
        match self.rules.ring(turn.placed) {
            (least, _) if distance < least => Err(MoveError::TooCentral),
            (_, most) if distance > most => Err(MoveError::TooFarOut),
            _ if turn.player == Player::Black && self.rules.is_renju() => self
                .rules
                .extras
                .and_then(|extras| (extras.foul)(self, cell))
                .map_or(Ok(()), |foul| Err(MoveError::Forbidden(foul))),
            _ => Ok(()),
        }
    }

    /// The lowest empty point of `column`.
    pub fn landing(&self, column: u8) -> Option<Cell> {
        let mut upwards = (0..self.size().height()).rev().map(|row| Cell::new(row, column));
        upwards.find(|&cell| self.size().contains(cell) && self.at(cell) == Point::Empty)
    }

    /// The run through `cell` that decides the game, if there is one.
    pub fn verdict(&self, cell: Cell, player: Player) -> Option<(Verdict, Line)> {
        let mut losing = None;
        for direction in Direction::ALL {
            let (ahead, _, blocked_ahead) = self.stretch(cell, direction.offset(), player);
            let (behind, start, blocked_behind) =
                self.stretch(cell, direction.offset().reversed(), player);
            // A run right around the board is met from both sides.
            let is_ring =
                ahead > 0 && self.rules.step(start, direction.offset().reversed()) == Some(cell);
            let length =
                if is_ring { behind } else { ahead.saturating_add(behind) }.saturating_add(1);
            let blocked = u8::from(blocked_ahead) + u8::from(blocked_behind);
            let line = Line { start, direction, length };
            match self.rules.judge(Run { player, direction, length, blocked }) {
                Some(Verdict::Wins) => return Some((Verdict::Wins, line)),
                Some(Verdict::Loses) => losing = Some((Verdict::Loses, line)),
                None => {}
            }
        }
        losing
    }

    /// Whether that run wins.
    pub fn wins(&self, cell: Cell, player: Player) -> bool {
        matches!(self.verdict(cell, player), Some((Verdict::Wins, _)))
    }

    /// Who wins by that run.
    pub fn decision(&self, cell: Cell, player: Player) -> Option<(Player, Line)> {
        let (verdict, line) = self.verdict(cell, player)?;
        Some((if verdict == Verdict::Wins { player } else { player.opponent() }, line))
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
