//! What the search's stack holds for each node on the current line.

use bytemuck::{Pod, Zeroable};

use super::position::Undo;
use super::score::{PROVED, Score};
use super::search::Goal;
use super::selectivity::{self as tuned, Depth, PLY};

/// What a node is asked.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Request {
    pub alpha: Score,
    pub beta: Score,
    /// Below 0, the node is in a chain of fours, and this counts the fours so far.
    pub depth: Depth,
}

impl Request {
    /// Whether the side to move has a proved win, and nothing finer.
    pub const fn proof(depth: Depth) -> Self {
        Self { alpha: PROVED - 1, beta: PROVED, depth }
    }

    pub const fn is_wide(self) -> bool {
        self.alpha + 1 < self.beta
    }
}

/// Which moves a node tries.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Kind(u8);

impl Kind {
    /// Any move.
    pub const OPEN: Self = Self(0);
    /// The answers to a three or a four-three.
    pub const DEFEND: Self = Self(1);
    /// The answers to a four. They cost no depth.
    pub const BLOCK: Self = Self(2);
    /// Quiescence: fours, at a leaf. Only a proved win improves on the estimate.
    pub const CHAIN: Self = Self(3);
    /// The threats of a side that must prove a win.
    pub const ATTACK: Self = Self(4);
}

/// How the move in hand is being searched: with a late move reduction, a null window or the full
/// one. Each is tried if the one before promises a new best.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Pass(u8);

impl Pass {
    pub const REDUCED: Self = Self(0);
    pub const NARROW: Self = Self(1);
    pub const FULL: Self = Self(2);
}

/// A node on the current line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    pub undo: Undo,
    pub request: Request,
    pub best: Score,
    /// What the moves that were left out are worth at most.
    pub floor: Score,
    /// The move to try first, then the best so far. Both are spots plus one, or 0.
    pub first: u16,
    pub best_move: u16,
    pub tried: u16,
    pub top_appeal: u8,
    pub kind: Kind,
    pub pass: Pass,
    /// 1 if the move in hand leaves its maker to move again.
    pub moves_again: u8,
}

impl Frame {
    /// What to ask of the position after the move in hand.
    #[inline]
    pub fn ask(&self, goal: Goal, reduction: Depth) -> Request {
        let Request { alpha, beta, depth } = self.request;
        let request = match self.kind {
            Kind::CHAIN => Request::proof(depth.min(0) - 1),
            Kind::BLOCK => self.request,
            Kind::DEFEND if goal.is_hunt() => self.request,
            _ => {
                let cost =
                    if self.kind == Kind::DEFEND { tuned::DEFENCE_COST as Depth } else { PLY };
                Request { alpha, beta, depth: (depth - cost - reduction).max(0) }
            }
        };
        let beta = if self.pass == Pass::FULL { request.beta } else { request.alpha + 1 };
        match self.moves_again != 0 {
            true => Request { beta, ..request },
            false => Request { alpha: -beta, beta: -request.alpha, ..request },
        }
    }
}
