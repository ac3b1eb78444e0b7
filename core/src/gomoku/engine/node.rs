//! One node of the alpha-beta search, as steps on an explicit stack so that it can pause anywhere.

use super::frame::{Kind, Pass, Request};
use super::lines::HAS_CACHES;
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

impl<const BLOCKS: usize> Parts<'_, BLOCKS> {
    /// Takes one step. A [`Step::Leave`] from the root is the caller's to take.
    #[inline(always)]
    pub(super) fn take(&mut self, search: &mut AlphaBeta, goal: Goal, step: Step) -> Option<Step> {
        match step {
            Step::Enter(request) => {
                Some(search.enter(goal, self, request).map_or_else(Step::Leave, |()| Step::Choose))
            }
            Step::Choose => self.choose(search, goal),
            Step::Weigh(score) => self.weigh(search, goal, score),
            Step::Leave(score) => {
                search.ply = search.ply.checked_sub(1)?;
                let parent = self.frames.get(search.ply)?;
                Some(Step::Weigh(if parent.moves_again != 0 { score } else { -score }))
            }
        }
    }

    /// Makes the most appealing move that is left, unless the rest are not worth trying.
    #[cfg_attr(target_os = "none", inline(never))]
    fn choose(&mut self, search: &mut AlphaBeta, goal: Goal) -> Option<Step> {
        let is_root = search.ply == 0;
        let (frame, untried) =
            (self.frames.get_mut(search.ply)?, self.untried.get_mut(search.ply)?);
        let first = usize::from(core::mem::take(&mut frame.first)).checked_sub(1);
        let (at, gap) = match first.filter(|&at| untried.contains(at)) {
            Some(at) => (at, 0),
            None => {
                let Some((at, appeal)) = self.history.best(&self.position, untried) else {
                    return self.close(search, goal);
                };
                frame.top_appeal = frame.top_appeal.max(appeal);
                (at, frame.top_appeal - appeal)
            }
        };
        let depth = frame.request.depth;
        let is_selective = search.is_selective && matches!(frame.kind, Kind::OPEN | Kind::DEFEND);
        let scores_all = is_root && search.policy != RootPolicy::Best;
        if is_selective && frame.best > -DECISIVE {
            let is_late = match is_root {
                true if scores_all => frame.tried >= SCORED_MOVES,
                true => tuned::is_late(depth + 6 * PLY, frame.tried, gap),
                false => tuned::is_late(depth, frame.tried, gap),
            };
            if is_late {
                return self.close(search, goal);
            }
        } else if is_selective
            && !is_root
            && goal == Goal::Play
            && i32::from(frame.tried) >= tuned::HOPELESS_AFTER
        {
            frame.best += if frame.best <= -PROVED { DOUBT } else { 0 };
            return self.close(search, goal);
        }

        untried.remove(at);
        search.suspects += u32::from(self.position.may_foul(at));
        if !self.position.allows(at) {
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
        search.nodes = search.nodes.saturating_add(1);
        let mover = self.position.turn.player;
        let (undo, verdict) = self.position.play(at);
        (frame.undo, frame.moves_again) = (undo, (self.position.turn.player == mover).into());
        if let Some(verdict) = verdict {
            frame.pass = Pass::FULL;
            let win = win_in(search.ply + 1);
            return Some(Step::Weigh(if verdict == Verdict::Wins { win } else { -win }));
        }
        search.ply += 1;
        Some(Step::Enter(frame.ask(goal, reduction)))
    }

    /// Searches the move in hand again if `score` calls for that, or else takes it back.
    #[cfg_attr(target_os = "none", inline(never))]
    fn weigh(&mut self, search: &mut AlphaBeta, goal: Goal, mut score: Score) -> Option<Step> {
        let is_root = search.ply == 0;
        let frame = self.frames.get_mut(search.ply)?;
        let Request { alpha, beta, depth } = frame.request;
        let again = match frame.pass {
            _ if score <= alpha || search.is_stopping => None,
            Pass::REDUCED => Some(Pass::NARROW),
            Pass::NARROW if score < beta && frame.kind != Kind::CHAIN => Some(Pass::FULL),
            _ => None,
        };
        if let Some(pass) = again {
            frame.pass = pass;
            search.ply += 1;
            return Some(Step::Enter(frame.ask(goal, 0)));
        }

        let at = Spot::from(self.position.recent[0]);
        self.position.take_back(&frame.undo);
        if HAS_CACHES && let Some(network) = &mut self.network {
            network.rewind(&self.position.trail);
        }
        if search.is_stopping {
            if is_root && goal == Goal::Play && search.best.is_none() {
                search.found(cell::<BLOCKS>(at), 0);
            }
            return Some(Step::Leave(0));
        }
        if frame.kind == Kind::CHAIN {
            return Some(if score >= PROVED { Step::Leave(score) } else { Step::Choose });
        }
        if frame.kind != Kind::BLOCK {
            self.history.record(self.position.turn.player, at, depth, score > alpha);
        }
        let scores_all = is_root && search.policy != RootPolicy::Best;
        if scores_all {
            score = search.policy.rate(score, scramble(search.settings.seed ^ at as u32) as u16);
        }
        let is_best = score > frame.best;
        frame.best = frame.best.max(score);
        if is_best && score > alpha {
            frame.best_move = at as u16 + 1;
            if !scores_all {
                frame.request.alpha = score.min(beta - 1);
            }
            if is_root {
                search.found(cell::<BLOCKS>(at), score);
            }
        }
        if score >= beta { self.close(search, goal) } else { Some(Step::Choose) }
    }

    /// Ends the current node, and remembers its result.
    fn close(&mut self, search: &mut AlphaBeta, goal: Goal) -> Option<Step> {
        let frame = self.frames.get(search.ply)?;
        let score = match frame.best.max(frame.floor) {
            // With no threat to answer and no legal move, the game is drawn.
            score if score == -INFINITE => 0,
            score => score,
        };
        if search.ply > 0 && !matches!(frame.kind, Kind::BLOCK | Kind::CHAIN) {
            let fails_high = score >= frame.request.beta;
            let entry = Entry {
                score: shifted(score, search.ply as Score),
                is_lower: fails_high || frame.best_move != 0,
                is_upper: !fails_high,
                depth: frame.request.depth,
                best: usize::from(frame.best_move).checked_sub(1),
            };
            self.table.store(self.position.key(goal), entry);
        }
        if search.ply == 0 {
            search.is_forced = frame.tried <= 1 && self.untried.get(search.ply)?.is_empty();
        }
        Some(Step::Leave(score))
    }
}
