//! One node of the alpha-beta search, as steps on an explicit stack so that it can pause anywhere.

use super::frame::{Kind, Pass, Request};
use super::plane::{Spot, cell};
use super::position::scramble;
use super::score::{DECISIVE, DOUBT, INFINITE, PROVED, Score, shifted, win_in};
use super::search::{AlphaBeta, Goal, RootPolicy};
use super::selectivity::{self as tuned, PLY};
use super::table::Entry;
use super::workspace::Parts;
use crate::gomoku::run::Verdict;

/// The moves that a root with a [`RootPolicy`] of its own chooses among.
const SCORED_MOVES: u16 = 14;

/// What the search does next.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Looks at the position after a move.
    Enter(Request),
    /// Makes the next move of the current node.
    Choose,
    /// Takes in what the current node's move is worth to its maker.
    Weigh(Score),
    /// Hands the current node's score to its parent.
    Leave(Score),
}

impl AlphaBeta {
    /// Takes one step. A [`Step::Leave`] from the root is the caller's to take.
    #[inline]
    pub(super) fn take<const BLOCKS: usize>(
        &mut self,
        goal: Goal,
        parts: &mut Parts<'_, BLOCKS>,
        step: Step,
    ) -> Option<Step> {
        match step {
            Step::Enter(request) => {
                Some(self.enter(goal, parts, request).map_or_else(Step::Leave, |()| Step::Choose))
            }
            Step::Choose => self.choose(goal, parts),
            Step::Weigh(score) => self.weigh(goal, parts, score),
            Step::Leave(score) => {
                self.ply = self.ply.checked_sub(1)?;
                let parent = parts.frames.get(self.ply)?;
                Some(Step::Weigh(if parent.moves_again != 0 { score } else { -score }))
            }
        }
    }

    /// Makes the most appealing move that is left, unless the rest are not worth trying.
    #[cfg_attr(target_os = "none", inline(never))]
    fn choose<const BLOCKS: usize>(
        &mut self,
        goal: Goal,
        parts: &mut Parts<'_, BLOCKS>,
    ) -> Option<Step> {
        let is_root = self.ply == 0;
        let (frame, untried) = (parts.frames.get_mut(self.ply)?, parts.untried.get_mut(self.ply)?);
        let first = usize::from(core::mem::take(&mut frame.first)).checked_sub(1);
        let (at, gap) = match first.filter(|&at| untried.contains(at)) {
            Some(at) => (at, 0),
            None => {
                let Some((at, appeal)) = parts.history.best(&parts.position, untried) else {
                    return self.close(goal, parts);
                };
                frame.top_appeal = frame.top_appeal.max(appeal);
                (at, frame.top_appeal - appeal)
            }
        };
        let depth = frame.request.depth;
        let is_selective = self.is_selective && matches!(frame.kind, Kind::OPEN | Kind::DEFEND);
        let scores_all = is_root && self.policy != RootPolicy::Best;
        if is_selective && frame.best > -DECISIVE {
            let is_late = match is_root {
                true if scores_all => frame.tried >= SCORED_MOVES,
                true => tuned::is_late(depth + 6 * PLY, frame.tried, gap),
                false => tuned::is_late(depth, frame.tried, gap),
            };
            if is_late {
                return self.close(goal, parts);
            }
        } else if is_selective
            && !is_root
            && goal == Goal::Play
            && i32::from(frame.tried) >= tuned::HOPELESS_AFTER
        {
            frame.best += if frame.best <= -PROVED { DOUBT } else { 0 };
            return self.close(goal, parts);
        }

        untried.remove(at);
        if !parts.position.allows(at) {
            return Some(Step::Choose);
        }
        let mut reduction = 0;
        if is_selective && frame.tried > 0 && !scores_all {
            let eased = if frame.request.is_wide() { PLY / 2 } else { 0 };
            reduction = (tuned::reduction(depth, frame.tried, gap) - eased).max(0);
        }
        frame.pass = match reduction {
            _ if frame.tried == 0 || scores_all => Pass::FULL,
            0 => Pass::NARROW,
            _ => Pass::REDUCED,
        };
        frame.tried += 1;
        self.nodes = self.nodes.saturating_add(1);
        let mover = parts.position.turn.player;
        let (undo, verdict) = parts.position.play(at);
        (frame.undo, frame.moves_again) = (undo, (parts.position.turn.player == mover).into());
        if let Some(verdict) = verdict {
            frame.pass = Pass::FULL;
            let win = win_in(self.ply + 1);
            return Some(Step::Weigh(if verdict == Verdict::Wins { win } else { -win }));
        }
        self.ply += 1;
        Some(Step::Enter(frame.ask(goal, reduction)))
    }

    /// Searches the move in hand again if `score` calls for that, or else takes it back.
    #[cfg_attr(target_os = "none", inline(never))]
    fn weigh<const BLOCKS: usize>(
        &mut self,
        goal: Goal,
        parts: &mut Parts<'_, BLOCKS>,
        mut score: Score,
    ) -> Option<Step> {
        let is_root = self.ply == 0;
        let frame = parts.frames.get_mut(self.ply)?;
        let Request { alpha, beta, depth } = frame.request;
        let again = match frame.pass {
            _ if score <= alpha || self.is_stopping => None,
            Pass::REDUCED => Some(Pass::NARROW),
            Pass::NARROW if score < beta && frame.kind != Kind::CHAIN => Some(Pass::FULL),
            _ => None,
        };
        if let Some(pass) = again {
            frame.pass = pass;
            self.ply += 1;
            return Some(Step::Enter(frame.ask(goal, 0)));
        }

        let at = Spot::from(parts.position.recent[0]);
        parts.position.take_back(&frame.undo);
        if self.is_stopping {
            return Some(Step::Leave(0));
        }
        if frame.kind == Kind::CHAIN {
            return Some(if score >= PROVED { Step::Leave(score) } else { Step::Choose });
        }
        if frame.kind != Kind::BLOCK {
            parts.history.record(parts.position.turn.player, at, depth, score > alpha);
        }
        let scores_all = is_root && self.policy != RootPolicy::Best;
        if scores_all {
            score = self.policy.rate(score, scramble(self.settings.seed ^ at as u32) as u16);
        }
        let is_best = score > frame.best;
        frame.best = frame.best.max(score);
        if is_best && score > alpha {
            frame.best_move = at as u16 + 1;
            if !scores_all {
                frame.request.alpha = score.min(beta - 1);
            }
            if is_root {
                self.found(cell::<BLOCKS>(at), score);
            }
        }
        if score >= beta { self.close(goal, parts) } else { Some(Step::Choose) }
    }

    /// Ends the current node, and remembers its result.
    fn close<const BLOCKS: usize>(
        &mut self,
        goal: Goal,
        parts: &mut Parts<'_, BLOCKS>,
    ) -> Option<Step> {
        let frame = parts.frames.get(self.ply)?;
        let score = match frame.best.max(frame.floor) {
            // With no threat to answer and no legal move, the game is drawn.
            score if score == -INFINITE => 0,
            score => score,
        };
        if self.ply > 0 && !matches!(frame.kind, Kind::BLOCK | Kind::CHAIN) {
            let fails_high = score >= frame.request.beta;
            let entry = Entry {
                score: shifted(score, self.ply as Score),
                is_lower: fails_high || frame.best_move != 0,
                is_upper: !fails_high,
                depth: frame.request.depth,
                best: usize::from(frame.best_move).checked_sub(1),
            };
            parts.table.store(parts.position.key(goal), entry);
        }
        if self.ply == 0 {
            self.is_forced = frame.tried <= 1 && parts.untried.get(self.ply)?.is_empty();
        }
        Some(Step::Leave(score))
    }
}
