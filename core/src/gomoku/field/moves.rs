//! Which moves a position leaves worth making.

use core::ops::Range;

use super::{Field, Stone};
use crate::gomoku::run::Verdict;
use crate::gomoku::{Colors, Point};
use crate::random::{Rng, XorShiftRng};
use crate::slices::Slice;

/// What the marks say of a move, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::gomoku) enum Grade {
    Loses,
    /// Under gravity, the opponent then wins on the point above.
    Gift,
    /// It spends what would keep: a point that the opponent dare not take, or the one under a win.
    Waste,
    Plain,
    /// The opponent would win there.
    Blocks,
    Wins,
}

impl Field<'_> {
    /// The first colour that the player may place, and how many there are.
    fn colors(&self) -> (usize, usize) {
        match self.rules.colors() {
            Colors::Own => (self.turn().player as usize, 1),
            Colors::One => (0, 1),
            Colors::Either => (0, 2),
        }
    }

    fn allows(&self, stone: Stone) -> bool {
        !self.saved.traits.has_limits
            || self.goban().check(stone.cell(self.rules), &self.turn()).is_ok()
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Stone> {
        self.legal_moves_among(0..self.open_count())
    }

    /// Those on some of the open points, by their places in the list of them.
    pub fn legal_moves_among(&self, places: Range<usize>) -> impl Iterator<Item = Stone> {
        let (first, count) = self.colors();
        let shift = count - 1;
        let stone = move |index: usize| {
            Stone::new(self.open().at(index >> shift).into(), first + (index & shift))
        };
        (places.start << shift..places.end << shift).map(stone).filter(|&stone| self.allows(stone))
    }

    pub const fn open_count(&self) -> usize {
        self.saved.now.open
    }

    /// The steps that listing the moves of one point is charged.
    pub const fn point_cost(&self) -> u32 {
        if self.saved.traits.has_limits { 50 } else { 3 }
    }

    pub const fn listing_cost(&self) -> u32 {
        self.open_count() as u32 * self.point_cost()
    }

    #[inline]
    pub fn grade(&self, stone: Stone) -> Grade {
        let (me, marks) = (self.turn().player, self.now.marks.at(stone.point()));
        let above = self.above(stone.point()).map(|it| self.now.marks.at(it)).unwrap_or_default();
        match marks.verdict(stone.color(), me) {
            Some(Verdict::Wins) => Grade::Wins,
            Some(Verdict::Loses) => Grade::Loses,
            None if marks.may(Verdict::Wins, me.opponent()) => Grade::Blocks,
            None if above.may(Verdict::Wins, me.opponent()) => Grade::Gift,
            None if above.may(Verdict::Wins, me) => Grade::Waste,
            None if marks.may(Verdict::Loses, me.opponent()) => Grade::Waste,
            None => Grade::Plain,
        }
    }

    /// Whether the side to move could win with one stone, unless it captures.
    pub fn may_win(&self) -> bool {
        self.saved.traits.has_captures || self.saved.now.wins.at(self.turn().player as usize) > 0
    }

    /// Whether some point would win for the side that is not to move.
    pub fn is_threatened(&self) -> bool {
        self.saved.now.wins.at(self.turn().player.opponent() as usize) > 0
    }

    /// The legal moves, without those that another of them is sure to outdo.
    pub fn sound_moves(&self) -> impl Iterator<Item = Stone> {
        let least = self.least_sound(self.legal_moves().map(|stone| self.grade(stone)).max());
        self.legal_moves().filter(move |&stone| self.grade(stone) >= least)
    }

    /// The lowest grade that a move of the `best` one is not sure to outdo.
    pub fn least_sound(&self, best: Option<Grade>) -> Grade {
        let is_last = self.turn().stones_left(self.rules) == 1;
        let must_answer = self.saved.traits.threats_stand && is_last;
        match best {
            // A capture can win whatever the marks say, and change what they would say.
            _ if self.saved.traits.has_captures => Grade::Loses,
            None | Some(Grade::Loses) => Grade::Loses,
            Some(Grade::Wins) => Grade::Wins,
            Some(Grade::Blocks) if must_answer => Grade::Blocks,
            Some(Grade::Waste | Grade::Plain) if must_answer => Grade::Waste,
            Some(_) => Grade::Gift,
        }
    }

    /// How promising a move looks, up to 255: by its grade, then by its company. A stone seeks that,
    /// unless runs only lose.
    pub fn appeal(&self, stone: Stone) -> u8 {
        let by_neighbour = |&point: &u16| match Point::from_code(self.now.points.at(point)) {
            Point::Empty => 1,
            Point::Blocked if self.saved.traits.is_misere => 2,
            Point::Blocked => 0,
            it if self.saved.traits.is_misere => 2 * u8::from(it != stone.color().into()),
            _ => 3,
        };
        let company: u8 = self.next.at(stone.point()).as_flattened().iter().map(by_neighbour).sum();
        32 * self.grade(stone) as u8 + company
    }

    /// A move for a playout: a win, a block, or else any that has nothing against it.
    pub fn quick_move(&self, rng: &mut XorShiftRng) -> Option<Stone> {
        let (open, (first, colors)) = (self.open(), self.colors());
        let is_urgent = self.saved.now.wins != [0; 2];
        let (mut best, moves) = (None, open.len() * colors);
        let start = ((rng.next_u32() >> 16) as usize * moves) >> 16;
        for index in (start..moves).chain(0..start) {
            let stone =
                Stone::new(open.at(index >> (colors - 1)).into(), first + (index & (colors - 1)));
            let grade = self.grade(stone);
            if best.is_none_or(|(best, _)| grade > best) && self.allows(stone) {
                best = Some((grade, stone));
                if grade == Grade::Wins || (grade == Grade::Plain && !is_urgent) {
                    break;
                }
            }
        }
        best.map(|(_, stone)| stone)
    }
}
