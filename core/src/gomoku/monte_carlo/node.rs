//! What the tree knows of one move.

use bytemuck::{Pod, Zeroable};

use crate::Player;
use crate::gomoku::field::Stone;

/// How many all-moves-as-first results weigh as much as one visit.
pub const VISIT: u32 = 4;
/// The value of a certain win.
pub const ONE: u32 = 1024;

/// Results are counted in half points: 2 for a win and 1 for a draw.
pub fn points(winner: Option<Player>, player: Player) -> u8 {
    winner.map_or(1, |winner| 2 * u8::from(winner == player))
}

/// A move and the position after it. Its results are those of the move's maker.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    pub visits: u32,
    pub points: u32,
    pub first_child: u32,
    pub children: u16,
    pub amaf_visits: u16,
    pub amaf_points: u16,
    pub stone: Stone,
    /// Its points plus one, if they are certain.
    pub certain: u16,
    pub is_white: u16,
}

impl Node {
    pub const LOST: u16 = 1;
    pub const WON: u16 = 3;

    pub const fn maker(&self) -> Player {
        if self.is_white == 0 { Player::Black } else { Player::White }
    }

    /// Who wins after it, if that is certain.
    pub const fn ending(&self) -> Option<Option<Player>> {
        match self.certain {
            0 => None,
            Self::LOST => Some(Some(self.maker().opponent())),
            Self::WON => Some(Some(self.maker())),
            _ => Some(None),
        }
    }

    pub fn settle(&mut self, winner: Option<Player>) {
        self.certain = u16::from(points(winner, self.maker())) + 1;
    }

    /// Its share of the points, with a `bonus` that its visits wear away.
    pub fn value(&self, bonus: u32) -> u32 {
        let (points, visits) = self.share(bonus);
        points.checked_div(visits).unwrap_or(0)
    }

    /// That value if it is at least `least`. Most are not, which spares a Cortex-M0 their divisions.
    pub fn value_from(&self, bonus: u32, least: u32) -> Option<u32> {
        let (points, visits) = self.share(bonus);
        (u64::from(points) >= u64::from(least) * u64::from(visits)).then(|| self.value(bonus))
    }

    #[inline(always)]
    fn share(&self, bonus: u32) -> (u32, u32) {
        let points = VISIT * self.points + u32::from(self.amaf_points);
        (points * (ONE / 2) + bonus, VISIT * self.visits + u32::from(self.amaf_visits))
    }
}
