//! What a stone would make along one line, derived from the rules.
//!
//! A line is seen from an empty point as two halves. A half has a bit for each of the player's stones,
//! nearest first, then a set bit where the line stops for him or leaves sight. Where the rules look at
//! blocked ends, a further bit says that an opposing stone stopped it. The two halves index a table.

use super::lines::HAS_CACHES;
use crate::Player;
use crate::bits::Bits;
use crate::gomoku::run::{Verdict, views};
use crate::gomoku::{Direction, Rules, Run};
use crate::slices::Slice;

/// The class of a line. The names are those of five in a row: a "four" is one stone short of any
/// winning run. "Open" shapes can become two threats at once; "wide" ones in several ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(pub u8);

impl Shape {
    pub const DEAD: Self = Self(0);
    pub const ONE: Self = Self(1);
    pub const OPEN_ONE: Self = Self(2);
    pub const WIDE_ONE: Self = Self(3);
    pub const TWO: Self = Self(4);
    pub const OPEN_TWO: Self = Self(5);
    pub const WIDE_TWO: Self = Self(6);
    pub const WIDEST_TWO: Self = Self(7);
    pub const THREE: Self = Self(8);
    pub const ROOMY_THREE: Self = Self(9);
    pub const OPEN_THREE: Self = Self(10);
    pub const WIDE_THREE: Self = Self(11);
    pub const FOUR: Self = Self(12);
    pub const OPEN_FOUR: Self = Self(13);
    /// A losing run, or in renju an overline or two fours on one line.
    pub const FOUL: Self = Self(14);
    pub const FIVE: Self = Self(15);

    /// By the number of ways to make an open three.
    const OPEN_TWOS: [Self; 5] =
        [Self::OPEN_TWO, Self::OPEN_TWO, Self::OPEN_TWO, Self::WIDE_TWO, Self::WIDEST_TWO];

    pub fn is_open_three(self) -> bool {
        self == Self::OPEN_THREE || self == Self::WIDE_THREE
    }
}

/// How much of a line decides its shape.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Sight {
    /// The points seen on each side.
    pub reach: u32,
    /// Whether halves tell an opposing stone from the edge.
    pub sees_blocks: bool,
    /// Whether lines do not run straight through a plane, as edges are joined or rows are shifted.
    pub is_bent: bool,
    /// Whether there is memory to spend on speed. Otherwise a line shares the entry of its mirror image.
    pub is_roomy: bool,
}

impl Sight {
    pub const FARTHEST: u32 = 7;

    /// The sight that `rules` call for, and whether it shows all that they look at.
    pub fn of(rules: &Rules<'_>) -> (Self, bool) {
        let (mut changes, mut blocked_matters) = (0, 0);
        for verdict in [Verdict::Wins, Verdict::Loses] {
            for (player, direction) in views() {
                let [free, one, both] = rules.lengths(verdict, player, direction);
                blocked_matters |= (free ^ one) | (free ^ both);
                changes |= (free ^ free >> 1) & (u32::MAX >> 1);
            }
        }
        // Past this length all runs are judged alike, so a run that leaves sight needs no more looks.
        let needed = 31 - (changes | blocked_matters | 2).leading_zeros();
        let decisive = rules.any_lengths(Verdict::Wins) | rules.any_lengths(Verdict::Loses);
        let is_whole = needed <= Self::FARTHEST;
        let reach = if is_whole { needed } else { decisive.trailing_zeros().min(Self::FARTHEST) };
        let is_bent = rules.has_wrap() || rules.is_hexagonal();
        (Self { reach, sees_blocks: blocked_matters != 0, is_bent, is_roomy: false }, is_whole)
    }

    /// The bits of a half.
    #[inline(always)]
    pub const fn width(self) -> u32 {
        self.reach + 1 + self.sees_blocks as u32
    }

    #[inline(always)]
    pub const fn is_roomy(self) -> bool {
        HAS_CACHES && self.is_roomy
    }

    /// The entry of `line` in its table.
    #[inline(always)]
    pub const fn index(self, line: usize) -> usize {
        let (ahead, behind) = (line >> self.width(), line & ((1 << self.width()) - 1));
        match self.is_roomy() {
            true => line,
            false if ahead < behind => behind * (behind + 1) / 2 + ahead,
            false => ahead * (ahead + 1) / 2 + behind,
        }
    }

    /// The entries of one table.
    const fn entries(self) -> usize {
        self.index((1 << (2 * self.width())) - 1) + 1
    }

    /// The empty points of `line`, as bits.
    pub fn gaps(self, line: usize) -> u32 {
        self.half(line).gaps | self.half(line >> self.width()).gaps << self.width()
    }

    /// The half in the lowest bits of `line`.
    fn half(self, line: usize) -> Half {
        let seen = line as u32 & ((2 << self.reach) - 1);
        let free = [1, 2, 4].iter().fold(seen >> 1, |below, shift| below | below >> shift);
        let gaps = free & !seen;
        let by_opponent = self.sees_blocks && line >> (self.reach + 1) & 1 == 1;
        Half { run: (seen & free).trailing_ones(), gaps, is_blocked: by_opponent && gaps == 0 }
    }
}

struct Half {
    /// The stones next to the point.
    run: u32,
    gaps: u32,
    is_blocked: bool,
}

/// Shapes by line, four bits each. Players and directions under the same rules share a table.
pub(super) struct ShapeTables<'a> {
    pub sight: Sight,
    /// The first entry for each direction and player.
    pub starts: [[u32; 2]; 4],
    pub words: &'a mut [u32],
}

impl ShapeTables<'_> {
    /// Where each table starts, and the words of them all.
    pub fn lay_out(rules: &Rules<'_>, sight: Sight) -> ([[u32; 2]; 4], usize) {
        let (mut starts, mut entries) = ([[0; 2]; 4], 0);
        for (index, view) in views().enumerate() {
            let is_like = |other: (Player, Direction)| {
                [Verdict::Wins, Verdict::Loses].iter().all(|&verdict| {
                    let theirs = rules.lengths(verdict, other.0, other.1);
                    rules.lengths(verdict, view.0, view.1).iter().eq(&theirs)
                })
            };
            let start = match views().take(index).position(is_like) {
                Some(earlier) => starts.as_flattened().at(earlier),
                None => {
                    entries += sight.entries();
                    (entries - sight.entries()) as u32
                }
            };
            starts.as_flattened_mut().put(index, start);
        }
        (starts, entries.div_ceil(8))
    }

    #[inline(always)]
    pub fn entry(&self, entry: usize) -> Shape {
        Shape((self.words.at(entry / 8) >> (entry % 8 * 4) & 15) as u8)
    }

    /// The shape of `line` in the table at `start`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn get(&self, start: u32, line: usize) -> Shape {
        self.entry(start as usize + self.sight.index(line))
    }

    /// Fills in a line and its mirror image, and gives the next `item` of that work, which starts at
    /// 0. A line builds on those with more stones, so each table is done backwards.
    pub fn derive(&mut self, rules: &Rules<'_>, item: usize) -> Option<usize> {
        let (sight, width) = (self.sight, self.sight.width());
        let (start, last) = ((item >> (2 * width)) * sight.entries(), (1 << width) - 1);
        let mut owners = views().zip(self.starts.as_flattened());
        let (view, &start) = owners.find(|owner| *owner.1 as usize == start)?;
        let (ahead, behind) = (!item >> width & last, !item & last);
        let shape = u32::from(self.classify(rules, view, start, ahead << width | behind).0);
        for &line in &[ahead << width | behind, behind << width | ahead] {
            let entry = start as usize + sight.index(line);
            let shift = entry % 8 * 4;
            self.words.update(entry / 8, |word| *word = *word & !(15 << shift) | shape << shift);
        }
        // Lines with more behind than ahead have been done, as mirror images.
        let done = if behind == 0 && ahead > 0 { last + 1 - ahead } else { 0 };
        Some(item + 1 + done)
    }

    fn classify(
        &self,
        rules: &Rules<'_>,
        (player, direction): (Player, Direction),
        start: u32,
        line: usize,
    ) -> Shape {
        let (behind, ahead) = (self.sight.half(line), self.sight.half(line >> self.sight.width()));
        let length = (behind.run + 1 + ahead.run) as u8;
        let blocked = u8::from(behind.is_blocked) + u8::from(ahead.is_blocked);
        let is_restricted = rules.is_renju() && player == Player::Black;
        match rules.judge(Run { player, direction, length, blocked }) {
            Some(Verdict::Wins) => return Shape::FIVE,
            Some(Verdict::Loses) => return Shape::FOUL,
            None if is_restricted && length > 5 => return Shape::FOUL,
            None => {}
        }
        let mut next = [0_u8; 16];
        for gap in (behind.gaps | ahead.gaps << self.sight.width()).ones() {
            next.update(self.get(start, line | 1 << gap).0, |count| *count += 1);
        }
        let ways =
            |from: Shape, to: Shape| next.span(from.0.into()..usize::from(to.0) + 1).iter().sum();
        let steps: [(u8, &[Shape]); 7] = [
            (ways(Shape::FIVE, Shape::FIVE), &[Shape::FOUR, Shape::OPEN_FOUR]),
            (ways(Shape::OPEN_FOUR, Shape::OPEN_FOUR), &[Shape::OPEN_THREE, Shape::WIDE_THREE]),
            (ways(Shape::FOUR, Shape::FOUR), &[Shape::THREE, Shape::THREE, Shape::ROOMY_THREE]),
            (ways(Shape::OPEN_THREE, Shape::WIDE_THREE), &Shape::OPEN_TWOS),
            (ways(Shape::THREE, Shape::ROOMY_THREE), &[Shape::TWO]),
            (
                ways(Shape::OPEN_TWO, Shape::WIDEST_TWO).div_ceil(5),
                &[Shape::OPEN_ONE, Shape::WIDE_ONE],
            ),
            (ways(Shape::ONE, Shape::TWO), &[Shape::ONE]),
        ];
        // The best step that is possible names the shape, and more ways to take it name a better one.
        let best =
            steps.iter().find_map(|&(ways, shapes)| shapes.iter().take(ways.into()).next_back());
        match best.copied().unwrap_or(Shape::DEAD) {
            Shape::OPEN_FOUR if is_restricted && length != 4 => Shape::FOUL,
            shape => shape,
        }
    }
}
