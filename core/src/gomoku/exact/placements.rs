//! Rules as sets of points: each way to win or lose that a position leaves, as a bit for each
//! empty point that it still needs.
//!
//! That serves where at most 64 points are empty, a turn is one stone, and more stones never undo
//! what fewer decide. Bits go up each column in turn, so that gravity is a shift.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::gomoku::run::{Verdict, views};
use crate::gomoku::{Colors, Direction, Point, Rules, Run, View};
use crate::slices::Slice;
use crate::{Arena, Budget, Cell, Player, Progress};

pub(super) const BITS: usize = 64;
/// The lists of placements: wins and losses, each for the side to move at the root and the other.
const KINDS: usize = 4;
pub(super) const WINS: usize = 0;
pub(super) const LOSSES: usize = 2;

/// All but the placements themselves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Index {
    /// The lowest and the highest bit of each column.
    pub bottom: u64,
    pub top: u64,
    /// The bits at an even distance from the top of their column.
    pub upper: u64,
    /// The point of each bit.
    pub points: [[u16; 32]; 2],
    /// Where each list of a kind ends, and then each list of a kind through a bit.
    ends: [[u16; KINDS]; 1 + BITS],
}

pub(super) struct Placements<'a> {
    pub index: &'a mut Index,
    masks: &'a mut [u64],
}

impl<'a> Placements<'a> {
    pub fn carve(building: Building, arena: &mut Arena<'a>) -> Result<Self, OutOfWorkspace> {
        Ok(Self { index: arena.take_one()?, masks: arena.take(building.length)? })
    }

    pub fn all(&self, kind: usize) -> &[u64] {
        self.masks.span(self.list(kind))
    }

    /// Those that need `bit`, without it.
    #[inline]
    pub fn through(&self, bit: usize, kind: usize) -> &[u64] {
        self.masks.span(self.list(KINDS * (1 + bit) + kind))
    }

    #[inline]
    fn list(&self, number: usize) -> Range<usize> {
        let ends = self.index.ends.as_flattened();
        ends.at_or_default(number.wrapping_sub(1)).into()..ends.at(number).into()
    }
}

/// The writing of the placements.
#[derive(Clone, Copy)]
pub(super) struct Building {
    /// The items that are done.
    done: usize,
    /// The placements written.
    length: usize,
    pub empty: u16,
}

impl Building {
    /// `None` unless the position fits.
    pub fn of(view: View<'_>) -> Option<Self> {
        let (rules, empty) = (view.rules, view.count(Point::Empty));
        let is_plain = rules.colors() == Colors::Own
            && (view.stones_left(), rules.stones_per_turn().1) == (1, 1)
            && rules.full_board_winner().is_none()
            && !(rules.has_captures()
                || rules.counts_blocked_ends()
                || rules.restricts(Player::Black))
            && !rules.is_opening(view.state.turn.placed)
            && views().all(|(player, direction)| least_lengths(rules, player, direction).is_some());
        (is_plain && usize::from(empty) <= BITS).then_some(Self { done: 0, length: 0, empty })
    }

    /// Fails if the placements would take more than half of the arena.
    pub fn advance(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), OutOfWorkspace>> {
        let (area, room) = (view.size().area(), (arena.left() / 16).min(u16::MAX.into()));
        let items = 1 + KINDS * (area + usize::from(self.empty));
        if self.done == items {
            return Progress::Done(Ok(()));
        }
        let (Ok(mut placements), Ok(bits)) =
            (Placements::carve(Self { length: room, ..*self }, &mut arena), arena.take(area))
        else {
            return Progress::Done(Err(OutOfWorkspace));
        };
        while self.done < items && !budget.is_spent() {
            let written = match self.done.checked_sub(1) {
                None => {
                    number(view, placements.index, bits);
                    budget.charge(area as u32);
                    Some(())
                }
                Some(item) if item < KINDS * area => {
                    self.anchor(view, &mut placements, bits, (item / area, item % area), budget)
                }
                Some(item) => self.sort(&mut placements, item - KINDS * area, budget),
            };
            if written.is_none() {
                return Progress::Done(Err(OutOfWorkspace));
            }
            self.done += 1;
        }
        if self.done == items { Progress::Done(Ok(())) } else { Progress::Paused }
    }

    /// Writes the placements of a kind that start on a point.
    fn anchor(
        &mut self,
        view: View<'_>,
        placements: &mut Placements<'_>,
        bits: &[u8],
        (kind, point): (usize, usize),
        budget: &mut Budget,
    ) -> Option<()> {
        let (rules, size) = (view.rules, view.size());
        let player = if kind % 2 == 0 { view.to_move() } else { view.to_move().opponent() };
        let (verdict, anchor) =
            (if kind < LOSSES { Verdict::Wins } else { Verdict::Loses }, size.cell(point));
        budget.charge(100 + 2 * rules.pairs().len() as u32);
        let mut write = |cells: &mut dyn Iterator<Item = Option<Cell>>| {
            let mut mask = 0;
            for cell in cells {
                match cell.map(|cell| (view.at(cell), size.index(cell))) {
                    Some((Point::Empty, point)) => mask |= 1 << bits.at(point),
                    Some((stone, _)) if stone == player.into() => {}
                    _ => return Some(()),
                }
            }
            self.push(placements, mask)
        };
        if view.at(anchor) != player.opponent().into() && rules.can_make(verdict) {
            for direction in Direction::ALL {
                if let Some(length) = least_lengths(rules, player, direction)?.at(kind / 2) {
                    // A ring that is too short for the run ends in `None`.
                    let rest = rules.ray(anchor, direction.offset()).map(Some).chain([None]);
                    write(&mut core::iter::once(Some(anchor)).chain(rest).take(length.into()))?;
                }
            }
            for figure in rules.figures().filter(|figure| figure.verdict() == verdict) {
                write(&mut figure.at(rules, anchor))?;
            }
        }
        placements.index.ends.as_flattened_mut().put(kind, self.length as u16);
        Some(())
    }

    /// Writes the placements of a kind through a bit, which make the list with this `number`.
    fn sort(
        &mut self,
        placements: &mut Placements<'_>,
        number: usize,
        budget: &mut Budget,
    ) -> Option<()> {
        let (bit, all) = (1 << (number / KINDS), placements.list(number % KINDS));
        budget.charge(1 + all.len() as u32 / 4);
        for index in all {
            if placements.masks.at(index) & bit != 0 {
                self.push(placements, placements.masks.at(index) ^ bit)?;
            }
        }
        placements.index.ends.as_flattened_mut().put(KINDS + number, self.length as u16);
        Some(())
    }

    fn push(&mut self, placements: &mut Placements<'_>, mask: u64) -> Option<()> {
        *placements.masks.get_mut(self.length)? = mask;
        self.length += 1;
        Some(())
    }
}

/// Gives each empty point its bit.
fn number(view: View<'_>, index: &mut Index, bits: &mut [u8]) {
    let (size, mut next) = (view.size(), 0);
    (index.bottom, index.top, index.upper) = (0, 0, 0);
    for column in 0..size.width() {
        let (first, upwards) = (next, (0..size.height()).rev().map(|row| Cell::new(row, column)));
        for cell in upwards.filter(|&cell| view.at(cell) == Point::Empty) {
            bits.put(size.index(cell), next);
            index.points.as_flattened_mut().put(next, size.index(cell) as u16);
            next += 1;
        }
        if next > first {
            (index.bottom, index.top) = (index.bottom | 1 << first, index.top | 1 << (next - 1));
            (first..next).rev().step_by(2).for_each(|bit| index.upper |= 1 << bit);
        }
    }
}

/// The shortest run that wins and the shortest that loses, if every longer one decides too and
/// none of those longer than a win loses.
fn least_lengths(
    rules: &Rules<'_>,
    player: Player,
    direction: Direction,
) -> Option<[Option<u8>; 2]> {
    let side = rules.size().width().max(rules.size().height());
    let possible = u32::MAX >> if rules.has_wrap() { 0 } else { Run::LONGEST - side };
    let [wins, loses] = [Verdict::Wins, Verdict::Loses]
        .map(|it| rules.lengths(it, player, direction)[0] & possible);
    let goes_on = |lengths: u32| lengths == (lengths | lengths << 1) & possible;
    let least = |lengths: u32| lengths.ones().next().map(|length| length as u8);
    (goes_on(wins) && goes_on(wins | loses)).then(|| [least(wins), least(loses & !wins)])
}
