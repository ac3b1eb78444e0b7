//! What the search's stack holds for each node on the current line.

use super::plane::Spots;
use super::position::Undo;
use super::score::{PROVED, Score};
use super::search::Goal;
use super::selectivity::{self as tuned, Depth, PLY};

/// What a node is asked.
#[derive(Clone, Copy)]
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
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Any move.
    Open,
    /// The answers to a three or a four-three.
    Defend,
    /// The answers to a four. They cost no depth.
    Block,
    /// Fours, at a leaf. Only a proved win improves on the estimate.
    Chain,
    /// The threats of a side that must prove a win.
    Attack,
}

/// How the move in hand is being searched. Each is tried if the one before promises a new best.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Reduced,
    Narrow,
    Full,
}

/// A node on the current line.
#[derive(Clone, Copy)]
pub(super) struct Frame<const BLOCKS: usize> {
    pub untried: Spots<BLOCKS>,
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
    /// Whether the move in hand leaves its maker to move again.
    pub moves_again: bool,
}

impl<const BLOCKS: usize> Frame<BLOCKS> {
    pub const UNUSED: Self = Self {
        untried: Spots::NONE,
        undo: Undo::NONE,
        request: Request { alpha: 0, beta: 0, depth: 0 },
        best: 0,
        floor: 0,
        first: 0,
        best_move: 0,
        tried: 0,
        top_appeal: 0,
        kind: Kind::Open,
        pass: Pass::Reduced,
        moves_again: false,
    };

    /// What to ask of the position after the move in hand.
    pub fn ask(&self, goal: Goal, reduction: Depth) -> Request {
        let Request { alpha, beta, depth } = self.request;
        let request = match self.kind {
            Kind::Chain => Request::proof(depth.min(0) - 1),
            Kind::Block => self.request,
            Kind::Defend if goal.is_hunt() => self.request,
            Kind::Open | Kind::Defend | Kind::Attack => {
                let cost =
                    if self.kind == Kind::Defend { tuned::DEFENCE_COST as Depth } else { PLY };
                Request { alpha, beta, depth: (depth - cost - reduction).max(0) }
            }
        };
        let beta = if self.pass == Pass::Full { request.beta } else { request.alpha + 1 };
        match self.moves_again {
            true => Request { beta, ..request },
            false => Request { alpha: -beta, beta: -request.alpha, ..request },
        }
    }
}
