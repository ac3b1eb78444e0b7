//! What a search has to go by: its time, and the hooks that can overrule the core.

use std::collections::VecDeque;

use gridlet_core::{Player, Status};
use serde_json::Value;

use super::{Move, Play};
use crate::work::{Stopped, Work};

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub work: &'a Work,
    /// The present position, if the variant's hooks can refuse moves or end the game. Then only
    /// what this bears out may be claimed.
    pub referee: Option<&'a dyn Referee>,
}

impl<'a> Search<'a> {
    /// A search under the core's rules alone.
    pub const fn new(work: &'a Work) -> Self {
        Self { work, referee: None }
    }

    pub fn allows(&self, m: Move) -> bool {
        self.referee.is_none_or(|referee| referee.allows(m))
    }
}

/// A position as a variant's hooks see it.
///
/// Once a hook has failed, every move is refused, and the failure replaces the search's result.
pub trait Referee {
    fn play(&self) -> &dyn Play;

    fn status(&self) -> Status;

    fn winner(&self) -> Option<Player>;

    /// What the hooks remember, which is part of the position.
    fn memory(&self) -> &Value;

    /// Whether a hook can end the game, and so add wins and losses that the core cannot see.
    fn may_end_game(&self) -> bool;

    /// Whether a hook has read this property of a game since the search began. If none has read
    /// the past, positions with the same board and memory are the same.
    fn has_read(&self, property: &str) -> bool;

    /// Whether the hooks allow `m`, a move that the rules allow.
    fn allows(&self, m: Move) -> bool;

    /// The position after `m`, unless the rules or the hooks refuse it.
    fn after(&self, m: Move) -> Option<Box<dyn Referee>>;
}

impl dyn Referee + '_ {
    /// An order in which `moves`, or the first few of them, win a puzzle. Each time, the first that
    /// is allowed and does not lose is made, so `None` proves nothing.
    pub fn winning_order(&self, moves: &[Move], work: &Work) -> Result<Option<Vec<Move>>, Stopped> {
        let (mut waiting, mut order) = (VecDeque::from_iter(moves.iter().copied()), Vec::new());
        let mut reached: Option<Box<dyn Referee>> = None;
        loop {
            let position = reached.as_deref().unwrap_or(self);
            if position.status().is_over() {
                return Ok((position.status() == Status::Won).then_some(order));
            }
            work.check()?;
            let next = waiting.iter().enumerate().find_map(|(index, &m)| {
                let after = position.after(m)?;
                matches!(after.status(), Status::Playing | Status::Won).then_some((index, after))
            });
            let Some((index, after)) = next else { return Ok(None) };
            order.extend(waiting.remove(index));
            reached = Some(after);
        }
    }
}
