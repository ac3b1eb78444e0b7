//! A null-window search to the end of the game, on an explicit stack so that it can pause anywhere.

use bytemuck::{Pod, Zeroable};

use super::board::{After, Board, Listed, Score, WIN, win_in};
use super::table::{Bucket, Extent, Table};
use crate::arena::OutOfWorkspace;
use crate::gomoku::field::Stone;
use crate::gomoku::monte_carlo::Ranking;
use crate::gomoku::{Rules, Settings};
use crate::slices::Slice;
use crate::{Arena, Budget, Progress};

/// Whether the root scores at least `threshold`.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub threshold: Score,
    /// Whether the attack fails as soon as it leaves the defender unthreatened.
    pub is_by_fours: bool,
}

/// Which moves the root tries, and which of them first.
pub(super) struct Root<'a> {
    pub rules: &'a Rules<'a>,
    pub settings: &'a Settings,
    pub ranking: &'a Ranking,
}

impl Root<'_> {
    /// `m` with its place in the ranking, unless it is excluded.
    fn rank(&self, m: Listed, stone: Stone) -> Option<Listed> {
        let place = self.ranking.iter().position(|&it| it == Some(stone));
        let ranked = place.map_or(m, |place| m & 0xFFFF | (0xFFFF - place as Listed) << 16);
        (!self.settings.is_excluded(stone.cell(self.rules))).then_some(ranked)
    }
}

/// A node on the current line.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    /// Where it is filed in the table; 0 if it is not worth a place.
    key: u64,
    /// The count of nodes when it was entered.
    nodes: u32,
    /// Where its untried moves end. They start where its parent's end.
    end: u32,
    threshold: Score,
    best: Score,
    /// The move in hand.
    m: u16,
    /// 1 if that leaves its maker to move again, and otherwise -1.
    sign: i16,
}

pub(super) struct Stacks<'a, Undo> {
    frames: &'a mut [Frame],
    undos: &'a mut [Undo],
    moves: &'a mut [Listed],
    buckets: &'a mut [Bucket],
}

impl<'a, Undo: Pod> Stacks<'a, Undo> {
    pub fn carve(plies: u16, area: usize, mut arena: Arena<'a>) -> Result<Self, OutOfWorkspace> {
        let plies = usize::from(plies);
        let (frames, undos) = (arena.take(plies)?, arena.take(plies)?);
        let moves = arena.take((2 * area * plies).min(arena.left() / 3 / size_of::<Listed>()))?;
        let buckets = Some(arena.rest()).filter(|it| !it.is_empty()).ok_or(OutOfWorkspace)?;
        Ok(Self { frames, undos, moves, buckets })
    }

    fn start(&self, ply: usize) -> usize {
        ply.checked_sub(1).map_or(0, |parent| self.frames.at(parent).end as usize)
    }
}

#[derive(Clone, Copy)]
enum Step {
    /// Looks at the position after a move, with this threshold.
    Enter(Score),
    /// Makes the next move of the current node.
    Choose,
    /// Takes in what the current node's move is worth to its maker.
    Weigh(Score),
    /// Hands the current node's score to its parent.
    Leave(Score),
}

#[derive(Default)]
pub(super) struct Negamax {
    /// The moves made, over all questions.
    pub nodes: u32,
    /// The root's last move, which is the one that reached the threshold if any did.
    pub root_move: Option<Stone>,
    /// Whether a line was too long for the stacks, and was taken for a draw.
    pub met_horizon: bool,
    ply: usize,
    /// `None` between questions.
    step: Option<Step>,
    extent: Extent,
}

impl Negamax {
    /// Finds a bound on the root's score that answers `question`, or none by `deadline` nodes.
    pub fn advance<B: Board>(
        &mut self,
        board: &mut B,
        stacks: &mut Stacks<'_, B::Undo>,
        root: &Root<'_>,
        question: Question,
        deadline: u32,
        budget: &mut Budget,
    ) -> Progress<Option<Score>> {
        let table =
            &mut Table { buckets: core::mem::take(&mut stacks.buckets), extent: self.extent };
        let mut step = self.step.take().unwrap_or(Step::Enter(question.threshold));
        let progress = loop {
            step = match step {
                Step::Enter(_) if budget.is_spent() => {
                    self.step = Some(step);
                    break Progress::Paused;
                }
                Step::Enter(_) if self.nodes >= deadline => {
                    board.reset();
                    self.ply = 0;
                    break Progress::Done(None);
                }
                Step::Enter(_) if table.grow() => {
                    budget.charge(50);
                    step
                }
                Step::Enter(threshold) => {
                    budget.charge(board.cost());
                    let question = Question { threshold, ..question };
                    self.enter(board, stacks, table, root, question)
                        .map_or_else(Step::Leave, |()| Step::Choose)
                }
                Step::Choose => self.choose(board, stacks, table),
                Step::Weigh(_) if budget.is_spent() => {
                    self.step = Some(step);
                    break Progress::Paused;
                }
                Step::Weigh(score) => {
                    budget.charge(B::TAKING_BACK);
                    self.weigh(board, stacks, table, score)
                }
                Step::Leave(score) if self.ply == 0 => break Progress::Done(Some(score)),
                Step::Leave(score) => {
                    self.ply -= 1;
                    Step::Weigh(stacks.frames.at(self.ply).sign * score)
                }
            };
        };
        (self.extent, stacks.buckets) = (table.extent, core::mem::take(&mut table.buckets));
        progress
    }

    /// Opens a frame for the position, or fails with its bound if it needs none.
    #[inline]
    fn enter<B: Board>(
        &mut self,
        board: &mut B,
        stacks: &mut Stacks<'_, B::Undo>,
        table: &Table<'_>,
        root: &Root<'_>,
        question: Question,
    ) -> Result<(), Score> {
        let (Question { threshold, is_by_fours }, ply) = (question, self.ply);
        let (mut key, salt) = (0, u64::from(is_by_fours) * u64::MAX);
        if ply > 0 {
            match board.bounds(ply) {
                (low, _) if low >= threshold => return Err(low),
                (_, high) if high < threshold => return Err(high),
                _ if is_by_fours && threshold <= 0 && !board.is_threatened(ply) => return Err(0),
                _ => key = board.key(ply) ^ salt,
            }
            let probe = |next: u64| table.probe(next ^ salt, 1 - threshold);
            let known =
                table.probe(key, threshold).or_else(|| board.foresee(ply, threshold, probe));
            known.map_or(Ok(()), Err)?;
        }
        let start = stacks.start(ply);
        let moves = stacks.moves.span_mut(start..stacks.moves.len());
        let mut count = board.list(ply, moves);
        if count == Some(0) {
            return Err(board.stalemate(ply));
        }
        if ply == 0 {
            count = count.map(|count| {
                (0..count).fold(0, |kept, index| {
                    let ranked = root.rank(moves.at(index), board.stone(moves.at(index) as u16));
                    ranked.map(|m| moves.put(kept, m)).map_or(kept, |()| kept + 1)
                })
            });
        }
        let (Some(count @ 1..), Some(frame)) = (count, stacks.frames.get_mut(ply)) else {
            self.met_horizon = true;
            return Err(0);
        };
        *frame = Frame {
            key,
            nodes: self.nodes,
            end: (start + count) as u32,
            threshold,
            best: -WIN,
            m: 0,
            sign: 0,
        };
        Ok(())
    }

    #[inline]
    fn choose<B: Board>(
        &mut self,
        board: &mut B,
        stacks: &mut Stacks<'_, B::Undo>,
        table: &mut Table<'_>,
    ) -> Step {
        let (ply, start) = (self.ply, stacks.start(self.ply));
        let Some(frame) = stacks.frames.get_mut(ply) else { return Step::Leave(0) };
        let Some((chosen, others)) =
            stacks.moves.span_mut(start..frame.end as usize).split_last_mut()
        else {
            return self.close(table, frame);
        };
        for other in others {
            (*other, *chosen) = ((*other).min(*chosen), (*other).max(*chosen));
        }
        (frame.m, frame.end) = (*chosen as u16, frame.end - 1);
        if ply == 0 {
            self.root_move = Some(board.stone(frame.m));
        }
        self.nodes = self.nodes.saturating_add(1);
        let (undo, after) = board.play(ply, frame.m);
        stacks.undos.put(ply, undo);
        let threshold;
        (frame.sign, threshold) = match after {
            After::Won => return Step::Weigh(win_in(ply + 1)),
            After::Lost => return Step::Weigh(-win_in(ply + 1)),
            After::SameSide => (1, frame.threshold),
            After::OtherSide => (-1, 1 - frame.threshold),
        };
        self.ply += 1;
        Step::Enter(threshold)
    }

    #[inline]
    fn weigh<B: Board>(
        &mut self,
        board: &mut B,
        stacks: &mut Stacks<'_, B::Undo>,
        table: &mut Table<'_>,
        score: Score,
    ) -> Step {
        let Some((frame, &undo)) = stacks.frames.get_mut(self.ply).zip(stacks.undos.get(self.ply))
        else {
            return Step::Leave(0);
        };
        board.take_back(frame.m, undo);
        frame.best = frame.best.max(score);
        if score >= frame.threshold { self.close(table, frame) } else { Step::Choose }
    }

    #[inline]
    fn close(&self, table: &mut Table<'_>, frame: &Frame) -> Step {
        if frame.key != 0 {
            table.store(
                frame.key,
                frame.best,
                frame.best >= frame.threshold,
                self.nodes - frame.nodes,
            );
        }
        Step::Leave(frame.best)
    }
}
