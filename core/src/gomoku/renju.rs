//! Forbidden moves: black's, as the Renju International Federation defines them, and the plain
//! double threes of either side.

use core::fmt;

use super::goban::Goban;
use super::{Direction, Point, Run};
use crate::{Cell, Offset, Player};

/// How many supposed stones deep a three is examined. Beyond that, it is taken to be real.
const DEEPEST: u8 = 8;
/// A line is read this far each way: a five through its middle, and the point beyond.
const REACH: i8 = 5;
const MIDDLE: u32 = 1 << REACH;

/// Why a point is forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Foul {
    /// It makes six or more in a row.
    Overline,
    /// It makes two fours.
    DoubleFour,
    /// It makes two threes that could each become a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "a double four",
            Self::DoubleThree => "a double three",
        })
    }
}

/// What forbids `player` to play on the empty point `cell`, if anything does.
pub(super) fn foul(goban: &Goban<'_>, cell: Cell, player: Player) -> Option<Foul> {
    let stone = Supposed { cell, player, earlier: None, depth: 0 };
    match goban.rules.restricts(player) {
        true if goban.rules.is_renju() => stone.makes_five(goban).err(),
        true => stone.makes_two_threes(goban).then_some(Foul::DoubleThree),
        false => None,
    }
}

/// A stone that is not on the board, and those supposed before it.
struct Supposed<'a> {
    cell: Cell,
    player: Player,
    earlier: Option<&'a Supposed<'a>>,
    depth: u8,
}

impl Supposed<'_> {
    /// Whether it makes five, unless it is a foul. Recurses at most [`DEEPEST`] levels.
    fn makes_five(&self, goban: &Goban<'_>) -> Result<bool, Foul> {
        let (mut overline, mut fours, mut threes) = (false, 0, [0; 4]);
        for (direction, three) in Direction::ALL.into_iter().zip(&mut threes) {
            let line = self.line(goban, direction);
            match line.run() {
                5 => return Ok(true),
                6.. => overline = true,
                _ if line.fives() == 0 => *three = line.points(|next| next.is_straight_four()),
                _ => fours += if line.is_straight_four() { 1 } else { line.fives().count_ones() },
            }
        }
        if overline || fours > 1 {
            return Err(if overline { Foul::Overline } else { Foul::DoubleFour });
        }
        let mut possible = threes.iter().filter(|&&points| points != 0).count();
        let mut real = 0;
        for (direction, points) in Direction::ALL.into_iter().zip(threes) {
            if points != 0 && possible > 1 && real < 2 {
                match self.can_extend(goban, direction, points) {
                    true => real += 1,
                    false => possible -= 1,
                }
            }
        }
        if real > 1 { Err(Foul::DoubleThree) } else { Ok(false) }
    }

    /// Unlike renju, this does not ask whether the stone that extends a three would be allowed.
    fn makes_two_threes(&self, goban: &Goban<'_>) -> bool {
        let lines = Direction::ALL.map(|direction| self.line(goban, direction));
        let is_three = |line: &&Line| line.fives() == 0 && line.points(Line::is_straight_four) != 0;
        lines.iter().filter(is_three).count() > 1 && !lines.iter().any(|line| line.wins())
    }

    /// Whether black could play one of `points` without fouling or making five.
    fn can_extend(&self, goban: &Goban<'_>, direction: Direction, points: u32) -> bool {
        self.depth == DEEPEST
            || (-REACH..REACH).filter(|step| points >> (step + REACH) & 1 == 1).any(|step| {
                self.neighbour(goban, direction, step).is_some_and(|cell| {
                    let next =
                        Supposed { cell, earlier: Some(self), depth: self.depth + 1, ..*self };
                    next.makes_five(goban) == Ok(false)
                })
            })
    }

    /// Whether this stone or an earlier one is on `cell`.
    fn covers(&self, cell: Cell) -> bool {
        self.cell == cell || self.earlier.is_some_and(|stone| stone.covers(cell))
    }

    fn neighbour(&self, goban: &Goban<'_>, direction: Direction, step: i8) -> Option<Cell> {
        let Offset { down, right } = direction.offset();
        goban.size().step(self.cell, Offset::new(down * step, right * step))
    }

    #[inline(never)]
    fn line(&self, goban: &Goban<'_>, direction: Direction) -> Line {
        let overline = Run { player: self.player, direction, length: 6, blocked: 0 };
        let mut line = Line { own: 0, empty: 0, is_exact: goban.rules.judge(overline).is_none() };
        let (Offset { down, right }, size) = (direction.offset(), goban.size());
        for step in -REACH..REACH + 1 {
            let row = self.cell.row.wrapping_add_signed(down * step);
            let cell = Cell::new(row, self.cell.column.wrapping_add_signed(right * step));
            let point = if size.contains(cell) { goban.at(cell) } else { Point::Blocked };
            if point == self.player.into() || (point == Point::Empty && self.covers(cell)) {
                line.own |= 1 << (step + REACH);
            } else if point == Point::Empty {
                line.empty |= 1 << (step + REACH);
            }
        }
        line
    }
}

/// Eleven points as bits, with a stone in the [`MIDDLE`].
#[derive(Clone, Copy)]
struct Line {
    own: u32,
    empty: u32,
    /// Whether an overline fails to win.
    is_exact: bool,
}

impl Line {
    /// The length of the run through the middle.
    #[inline(never)]
    fn run(self) -> u32 {
        let (mut run, mut length) = (MIDDLE, 1);
        loop {
            let beside = (run << 1 | run >> 1) & self.own & !run;
            if beside == 0 {
                return length;
            }
            run |= beside & beside.wrapping_neg();
            length += 1;
        }
    }

    /// The empty points where one more stone makes a line that passes `test`.
    #[inline(never)]
    fn points(self, test: fn(Self) -> bool) -> u32 {
        // Fewer than three stones are no three or four yet, and most lines end here.
        let others = self.own & !MIDDLE;
        if others & others.wrapping_sub(1) == 0 {
            return 0;
        }
        (1..2 * REACH)
            .map(|bit| 1 << bit & self.empty)
            .filter(|&point| {
                point != 0
                    && test(Self { own: self.own | point, empty: self.empty ^ point, ..self })
            })
            .fold(0, |points, point| points | point)
    }

    fn fives(self) -> u32 {
        self.points(Self::wins)
    }

    fn wins(self) -> bool {
        matches!((self.run(), self.is_exact), (5, _) | (6.., false))
    }

    /// Four in a row, with a five at each end.
    fn is_straight_four(self) -> bool {
        self.run() == 4 && {
            let fives = self.fives();
            fives & fives >> 5 != 0
        }
    }
}
