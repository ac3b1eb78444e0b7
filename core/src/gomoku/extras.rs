//! All that the referee does beyond freestyle. [`Rules`] point to these parts, so that a firmware
//! links them only if it can meet rules that need them.

use super::captures::{self, Captures};
use super::goban::{Goban, Line, Ruling};
use super::rules::layout::{OPEN_ENDS, OPEN_SIDES};
use super::{MoveError, Point, Rules, Turn, figure, renju};
use crate::{Cell, Offset, Player};

/// The [part](crate::parts) for all but [plain](Rules::from_plain_tables) rules. Each of the others
/// comes on top of it.
pub(super) const NOT_PLAIN: u32 = 1 << 1;
const FOULS: u32 = 1 << 2;
const FIGURES: u32 = 1 << 3;
const CAPTURES: u32 = 1 << 4;

type CapturePoints = fn(&Goban<'_>, u8, Player, &mut dyn FnMut(Cell, u16)) -> u32;

#[derive(Debug)]
pub(super) struct Extras {
    pub walk: fn(&Rules<'_>, Cell, Offset, i32) -> Option<Cell>,
    pub limits: fn(&Goban<'_>, Cell, &Turn) -> Result<(), MoveError>,
    pub figure: fn(&Goban<'_>, Cell, Point) -> Option<Ruling>,
    pub figure_offset: fn(&Rules<'_>, Line, u8) -> Option<Offset>,
    pub captures: fn(&Goban<'_>, Cell, Player) -> Captures,
    pub remove_captured: fn(&Rules<'_>, &mut [Point], Cell, &mut Turn) -> bool,
    pub captured_stones: fn(Captures, &Rules<'_>, Cell, &mut dyn FnMut(Cell)),
    pub capture_points: CapturePoints,
}

impl Extras {
    /// Those that link only `parts`.
    pub const fn of(parts: u32) -> Self {
        let mut extras = Self {
            walk: |rules, cell, offset, steps| rules.walk_bent(cell, offset, steps),
            limits: |goban, cell, turn| goban.check_place(cell, turn),
            figure: |_, _, _| None,
            figure_offset: |_, _, _| None,
            captures: |_, _, _| Captures::NONE,
            remove_captured: |_, _, _, _| false,
            captured_stones: |_, _, _, _| {},
            capture_points: |_, _, _, _| 0,
        };
        if parts & FOULS != 0 {
            extras.limits = |goban, cell, turn| {
                goban.check_place(cell, turn)?;
                let foul = renju::foul(goban, cell, turn.player);
                foul.map_or(Ok(()), |it| Err(MoveError::Forbidden(it)))
            };
        }
        if parts & FIGURES != 0 {
            (extras.figure, extras.figure_offset) = (figure::verdict, figure::offset);
        }
        if parts & CAPTURES != 0 {
            (extras.captures, extras.remove_captured) = (captures::by_stone, captures::remove);
            (extras.captured_stones, extras.capture_points) = (captures::stones, captures::points);
        }
        extras
    }
}

impl Rules<'_> {
    /// The parts that their referee needs.
    pub(super) fn parts(&self) -> u32 {
        let part = |part: u32, is_needed: bool| if is_needed { NOT_PLAIN | part } else { 0 };
        part(0, self.option(!(OPEN_SIDES | OPEN_ENDS)))
            | part(FOULS, self.restricts(Player::Black))
            | part(FIGURES, self.has_shapes())
            | part(CAPTURES, self.has_captures())
    }
}
