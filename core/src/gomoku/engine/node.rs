//! One node of the alpha-beta search, as steps on an explicit stack so that it can pause anywhere.

use super::frame::{Kind, Pass, Request};
use super::plane::Spot;
use super::position::scramble;
use super::score::{DECISIVE, DOUBT, INFINITE, PROVED, Score, shifted, win_in};
use super::search::{Goal, Search, Taste};
use super::selectivity::{self as tuned, PLY};
use super::table::Entry;
use crate::gomoku::run::Verdict;

/// The moves that a root with a [`Taste`] of its own chooses among.
const TASTED_MOVES: u16 = 14;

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

impl<const BLOCKS: usize> Search<'_, BLOCKS> {
    /// Takes one step. A [`Step::Leave`] from the root is the caller's to take.
    #[inline]
    pub(super) fn take(&mut self, step: Step) -> Option<Step> {
        match step {
            Step::Enter(request) => {
                Some(self.enter(request).map_or_else(Step::Leave, |()| Step::Choose))
            }
            Step::Choose => self.choose(),
            Step::Weigh(score) => self.weigh(score),
            Step::Leave(score) => {
                self.ply = self.ply.checked_sub(1)?;
                let parent = self.parts.frames.get(self.ply)?;
                Some(Step::Weigh(if parent.moves_again { score } else { -score }))
            }
        }
    }

    /// What the table files the position under. Each goal has entries of its own.
    pub(super) fn key(&self) -> u64 {
        self.parts.position.key(self.goal as u8)
    }

    /// Makes the most appealing move that is left, unless the rest are not worth trying.
    fn choose(&mut self) -> Option<Step> {
        let (parts, is_root) = (&mut self.parts, self.ply == 0);
        let frame = parts.frames.get_mut(self.ply)?;
        let first = usize::from(core::mem::take(&mut frame.first)).checked_sub(1);
        let (at, gap) = match first.filter(|&at| frame.untried.contains(at)) {
            Some(at) => (at, 0),
            None => {
                let Some((at, appeal)) = parts.history.best(&parts.position, &frame.untried) else {
                    return self.close();
                };
                frame.top_appeal = frame.top_appeal.max(appeal);
                (at, frame.top_appeal - appeal)
            }
        };
        let depth = frame.request.depth;
        let is_selective = self.is_selective && matches!(frame.kind, Kind::Open | Kind::Defend);
        let is_tasting = is_root && self.taste != Taste::Best;
        if is_selective && frame.best > -DECISIVE {
            let is_late = match is_root {
                true if is_tasting => frame.tried >= TASTED_MOVES,
                true => tuned::is_late(depth + 6 * PLY, frame.tried, gap),
                false => tuned::is_late(depth, frame.tried, gap),
            };
            if is_late {
                return self.close();
            }
        } else if is_selective
            && !is_root
            && self.goal == Goal::Play
            && i32::from(frame.tried) >= tuned::HOPELESS_AFTER
        {
            frame.best += if frame.best <= -PROVED { DOUBT } else { 0 };
            return self.close();
        }

        frame.untried.remove(at);
        if !parts.position.allows(at) {
            return Some(Step::Choose);
        }
        let mut reduction = 0;
        if is_selective && frame.tried > 0 && !is_tasting {
            let eased = if frame.request.is_wide() { PLY / 2 } else { 0 };
            reduction = (tuned::reduction(depth, frame.tried, gap) - eased).max(0);
        }
        frame.pass = match reduction {
            _ if frame.tried == 0 || is_tasting => Pass::Full,
            0 => Pass::Narrow,
            _ => Pass::Reduced,
        };
        frame.tried += 1;
        self.nodes = self.nodes.saturating_add(1);
        let mover = parts.position.turn.player;
        let (undo, verdict) = parts.position.play(at);
        (frame.undo, frame.moves_again) = (undo, parts.position.turn.player == mover);
        if let Some(verdict) = verdict {
            frame.pass = Pass::Full;
            let win = win_in(self.ply + 1);
            return Some(Step::Weigh(if verdict == Verdict::Wins { win } else { -win }));
        }
        self.ply += 1;
        Some(Step::Enter(frame.ask(self.goal, reduction)))
    }

    /// Searches the move in hand again if `score` calls for that, or else takes it back.
    fn weigh(&mut self, mut score: Score) -> Option<Step> {
        let (parts, is_root) = (&mut self.parts, self.ply == 0);
        let frame = parts.frames.get_mut(self.ply)?;
        let Request { alpha, beta, depth } = frame.request;
        let again = match frame.pass {
            _ if score <= alpha || self.is_stopping => None,
            Pass::Reduced => Some(Pass::Narrow),
            Pass::Narrow if score < beta && frame.kind != Kind::Chain => Some(Pass::Full),
            Pass::Narrow | Pass::Full => None,
        };
        if let Some(pass) = again {
            frame.pass = pass;
            self.ply += 1;
            return Some(Step::Enter(frame.ask(self.goal, 0)));
        }

        let at = Spot::from(parts.position.recent[0]);
        parts.position.take_back(&frame.undo);
        if self.is_stopping {
            return Some(Step::Leave(0));
        }
        if frame.kind == Kind::Chain {
            return Some(if score >= PROVED { Step::Leave(score) } else { Step::Choose });
        }
        if frame.kind != Kind::Block {
            parts.history.record(parts.position.turn.player, at, depth, score > alpha);
        }
        let is_tasting = is_root && self.taste != Taste::Best;
        if is_tasting {
            score = self.taste.of(score, scramble(self.seed ^ at as u32) as u16);
        }
        let is_best = score > frame.best;
        frame.best = frame.best.max(score);
        if is_best && score > alpha {
            frame.best_move = at as u16 + 1;
            if !is_tasting {
                frame.request.alpha = score.min(beta - 1);
            }
            if is_root {
                self.found(at, score);
            }
        }
        if score >= beta { self.close() } else { Some(Step::Choose) }
    }

    /// Ends the current node, and remembers its result.
    fn close(&mut self) -> Option<Step> {
        let frame = self.parts.frames.get(self.ply)?;
        let score = match frame.best.max(frame.floor) {
            // With no threat to answer and no legal move, the game is drawn.
            score if score == -INFINITE => 0,
            score => score,
        };
        if self.ply > 0 && !matches!(frame.kind, Kind::Block | Kind::Chain) {
            let fails_high = score >= frame.request.beta;
            let entry = Entry {
                score: shifted(score, self.ply as Score),
                is_lower: fails_high || frame.best_move != 0,
                is_upper: !fails_high,
                depth: frame.request.depth,
                best: usize::from(frame.best_move).checked_sub(1),
            };
            self.parts.table.store(self.key(), entry);
        }
        if self.ply == 0 {
            self.is_forced = frame.tried <= 1 && frame.untried.is_empty();
        }
        Some(Step::Leave(score))
    }
}
