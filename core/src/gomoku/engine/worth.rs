//! What the four lines through an empty point are worth to one player.

use bytemuck::{Pod, Zeroable};

use super::shape::Shape;
use super::weights::PAIRS;
use crate::Player;
use crate::gomoku::Rules;
use crate::gomoku::run::Verdict;

/// What a stone on a point would threaten, as bits in rising order of force.
pub(super) mod threat {
    pub const THREE: u8 = 1;
    pub const FOUR: u8 = 1 << 1;
    /// A four, with another line that could carry the attack on.
    pub const FOUR_PLUS: u8 = 1 << 2;
    pub const DOUBLE_THREE: u8 = 1 << 3;
    pub const FOUR_THREE: u8 = 1 << 4;
    /// An open four or two fours.
    pub const OPEN_FOUR: u8 = 1 << 5;
    pub const FIVE: u8 = 1 << 6;
    /// The stone may be forbidden or lose.
    pub const FOUL: u8 = 1 << 7;

    /// The rank of the strongest of `threats`, from 0 to 7.
    pub const fn rank(threats: u8) -> usize {
        8 - (threats & !FOUL).leading_zeros() as usize
    }
}

/// A [`Shape`] for each direction, four bits each.
pub(super) type Shapes = u16;

/// The pairs of shapes up to an open four, the first no weaker than the second. A foul and a five,
/// which make the other lines of no account, follow them.
pub(super) const PAIR_COUNT: usize = FOUL_PAIR + 2;
const FOUL_PAIR: usize = 14 * 15 / 2;
/// The pairs with nothing stronger than a line far from any stone has.
pub const IDLE_PAIRS: usize = 4 * 5 / 2;
/// Attack and defence are each kept to this, so that their sum leaves room in a byte.
const MOST_APPEAL: i32 = 110;

/// The fitted weights are those of five in a row. Other games count each line on its own, with the
/// same four numbers for each shape.
#[rustfmt::skip]
static BY_SHAPE: [(i16, i16, i8, i8); 16] = [
    (0, 0, 4, 4), (1, 1, 5, 5), (2, 2, 6, 6), (3, 3, 7, 6),
    (6, 6, 9, 8), (12, 12, 12, 10), (18, 18, 14, 12), (22, 22, 16, 13),
    (28, 26, 16, 14), (34, 32, 18, 15), (60, 52, 26, 22), (72, 62, 30, 24),
    (90, 80, 28, 24), (200, 160, 50, 40), (-80, -80, -30, -10), (400, 400, 100, 90),
];

/// Whose points are being weighed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Scale {
    /// A player of five in a row.
    #[default]
    Five,
    /// Black under renju.
    Renju,
    /// A player who may not make two threes.
    NoDoubleThree,
    /// A player of any other game.
    Other,
}

impl Scale {
    /// Those of black and white.
    pub fn of(rules: &Rules<'_>) -> [Self; 2] {
        let is_five = rules.any_lengths(Verdict::Wins).trailing_zeros() == 5
            && rules.any_lengths(Verdict::Loses) == 0
            && rules.stones_per_turn().1 == 1
            && !rules.has_gravity();
        match is_five {
            _ if rules.is_renju() => [Self::Renju, Self::Five],
            _ if rules.restricts(Player::White) => [Self::NoDoubleThree; 2],
            true => [Self::Five; 2],
            false => [Self::Other; 2],
        }
    }
}

/// What a point is worth.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Worth {
    /// The value when the player is to move, plus the value when he is not times 65,536. Sums of
    /// these add up both at once.
    pub values: u32,
    /// How much the player wants the point.
    pub attack: u8,
    /// How much his opponent wants to keep him from it.
    pub defence: u8,
    pub threats: u8,
    padding: u8,
}

impl Worth {
    #[inline(never)]
    pub fn of(shapes: Shapes, scale: Scale) -> Self {
        let (pairs, threats) = features(shapes, scale);
        let (mut moving, mut waiting, mut attack, mut defence) = (0, 0, 0, 0);
        // A closure would be a call for each term, where flash is scarce.
        macro_rules! add {
            ($weights:expr) => {
                if let Some(weights) = $weights {
                    (moving, waiting) =
                        (moving + i32::from(weights.0), waiting + i32::from(weights.1));
                    (attack, defence) =
                        (attack + i32::from(weights.2), defence + i32::from(weights.3));
                }
            };
        }
        if scale == Scale::Other {
            for direction in 0..4 {
                add!(BY_SHAPE.get(usize::from(shapes >> (4 * direction) & 15)));
            }
        } else {
            add!(PAIRS[0].get(pairs[0]));
            add!(PAIRS[1].get(pairs[1]));
            add!(PAIRS[2].get(pairs[2]));
        }
        let (attack, defence) =
            (attack.clamp(0, MOST_APPEAL) as u8, defence.clamp(0, MOST_APPEAL) as u8);
        let values = moving + (waiting << 16);
        Self { values: values as u32, attack, defence, threats, padding: 0 }
    }
}

/// The strongest first.
#[inline(always)]
pub(super) fn sorted(shapes: Shapes) -> [Shape; 4] {
    let order = |a: Shape, b: Shape| if a < b { (b, a) } else { (a, b) };
    let shape = |direction: u32| Shape((shapes >> (4 * direction) & 15) as u8);
    let ((a, b), (c, d)) = (order(shape(0), shape(1)), order(shape(2), shape(3)));
    let ((a, c), (b, d)) = (order(a, c), order(b, d));
    let (b, c) = order(b, c);
    [a, b, c, d]
}

/// The neighbouring pairs among the shapes in order of strength, and the threats that they make.
#[inline(always)]
pub(super) fn features(shapes: Shapes, scale: Scale) -> ([usize; 3], u8) {
    let is_restricted = matches!(scale, Scale::Renju | Scale::NoDoubleThree);
    let [a, b, c, d] = sorted(shapes);
    let pair = |high: Shape, low: Shape| usize::from(high.0 * (high.0 + 1) / 2 + low.0);
    // Most points threaten nothing.
    if a < Shape::OPEN_THREE {
        return ([pair(a, b), pair(b, c), pair(c, d)], 0);
    }
    let threats = threats(a, b);
    let has_two_threes = (b.is_open_three() && (a.is_open_three() || c.is_open_three()))
        || (c.is_open_three() && d.is_open_three());
    let foul = [FOUL_PAIR, 0, 0];
    match a {
        Shape::FIVE => ([FOUL_PAIR + 1, 0, 0], threat::FIVE),
        Shape::FOUL => (foul, threat::FOUL),
        _ if scale == Scale::Renju && b >= Shape::FOUR => (foul, threat::FOUL),
        // One of the threes may be false, and then the point is legal and forcing.
        _ if is_restricted && has_two_threes => {
            (foul, threat::FOUL | threats & (threat::THREE | threat::FOUR | threat::FOUR_PLUS))
        }
        _ => ([pair(a, b), pair(b, c), pair(c, d)], threats),
    }
}

fn threats(best: Shape, second: Shape) -> u8 {
    let when = |condition: bool, threat: u8| if condition { threat } else { 0 };
    if best >= Shape::FOUR {
        threat::FOUR
            | when(second >= Shape::OPEN_TWO, threat::FOUR_PLUS)
            | when(second.is_open_three(), threat::FOUR_THREE)
            | when(best == Shape::OPEN_FOUR || second >= Shape::FOUR, threat::OPEN_FOUR)
    } else {
        when(best.is_open_three(), threat::THREE)
            | when(second.is_open_three(), threat::DOUBLE_THREE)
    }
}
