//! Best-first search in which the referee makes every step.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use anyhow::Result;
use gridlet_core::slide::{BLANK, Direction, Metric, Motion, Move, View};
use gridlet_core::{Game, Status};

use super::estimate::{Distances, lower_bound};
use crate::games::slide::play::SlidePlay;
use crate::games::slide::search::{Failure, Found, Outcome};
use crate::games::{self, Referee};
use crate::memory;
use crate::work::{Stopped, Work};

/// Twice the positions of a 3x3 board.
const MAX_POSITIONS: usize = 400_000;
/// How much more the distance left counts than the moves made, where any path will do.
const GREED: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Any,
    /// As `Any`, but a position that is reached later or by another step counts as a new one.
    AnyWithReturns,
    /// The shortest path, if it has fewer moves than this.
    ShorterThan(u32),
}

type Reached = Option<(Rc<dyn Referee>, usize)>;

/// A step that has not been put to the hooks yet.
struct Candidate {
    /// The position before it, and its place in the trail, unless that is the first.
    from: Reached,
    step: Move,
    moves: u32,
}

struct Frontier<'a> {
    root: &'a dyn Referee,
    aim: Aim,
    /// Whether the counts of moves and the last step are part of a position.
    keeps_past: bool,
    distances: Distances,
    /// By priority, then the nearest to the goal, then the oldest.
    open: BTreeMap<(u32, u32, usize), Candidate>,
    offered: usize,
    /// For each position reached, the one before it and the step between them.
    trail: Vec<(Option<usize>, Move)>,
    /// The fingerprint of each kind of position reached, with that of its last one's labels.
    seen: HashMap<u64, u64>,
    has_merged: bool,
}

/// Whether the hooks have read more of a game than its board and their memory.
pub fn looks_back(referee: &dyn Referee) -> bool {
    ["history", "moves", "steps"].into_iter().any(|property| referee.has_read(property))
}

/// Searches from `root` for a position that the hooks or the rules call won. That proves something
/// only if no position was taken for another which the hooks could tell from it.
pub fn best_first(root: &dyn Referee, aim: Aim, work: &Work) -> Result<Outcome> {
    let mut frontier = Frontier {
        root,
        aim,
        keeps_past: aim != Aim::Any && looks_back(root),
        distances: Distances::new(SlidePlay::board_of(root).rules()),
        open: BTreeMap::new(),
        offered: 0,
        trail: Vec::new(),
        seen: HashMap::new(),
        has_merged: false,
    };
    frontier.is_new(root, None);
    frontier.offer_steps(None, 0)?;
    while let Some((_, Candidate { from, step, moves })) = frontier.open.pop_first() {
        match work.check() {
            Err(Stopped::OutOfTime) => return Ok(Err(Failure::Undecided)),
            other => other?,
        }
        let (before, parent) = from.as_ref().map_or((root, None), |it| (&*it.0, Some(it.1)));
        let Some(after) = before.after(games::Move::of(SlidePlay::board_of(before), step)) else {
            continue;
        };
        if after.status() == Status::Won {
            let is_optimal = matches!(aim, Aim::ShorterThan(_)) && frontier.is_exact();
            return Ok(Ok(Found { moves, steps: frontier.path(parent, step), is_optimal }));
        }
        if after.status() == Status::Playing && frontier.is_new(&*after, Some(step)) {
            let node = frontier.trail.len();
            if node == MAX_POSITIONS || node.is_multiple_of(1024) && !has_room() {
                return Ok(Err(Failure::Undecided));
            }
            frontier.trail.push((parent, step));
            frontier.offer_steps(Some((after.into(), node)), moves)?;
        }
    }
    Ok(Err(if frontier.is_exact() { Failure::Forbidden } else { Failure::Undecided }))
}

impl Frontier<'_> {
    fn is_exact(&self) -> bool {
        let is_past_known = self.keeps_past && !self.root.has_read("history");
        !self.has_merged && (is_past_known || !looks_back(self.root))
    }

    /// Records `position`, which `step` has led to, unless its like has been reached before.
    fn is_new(&mut self, position: &dyn Referee, step: Option<Move>) -> bool {
        let view = SlidePlay::board_of(position).view();
        let past = self.keeps_past.then_some((view.moves(), view.steps(), step));
        // The block that has just moved can go on for nothing.
        let is_counting = matches!(self.aim, Aim::ShorterThan(_));
        let moving = step.filter(|_| is_counting).and_then(|step| stroke_after(view, step));
        let moving = moving.map(|(label, way)| (first_cell(view, label), way));
        let kind = fingerprint((outlines(view), position.memory(), past, moving));
        let labels = fingerprint(view.labels());
        let like = self.seen.insert(kind, labels);
        self.has_merged |= like.is_some_and(|other| other != labels);
        like.is_none()
    }

    fn offer_steps(&mut self, from: Reached, made: u32) -> Result<()> {
        let board = SlidePlay::board_of(from.as_ref().map_or(self.root, |it| &*it.0));
        let last = from.as_ref().and_then(|it| stroke_after(board.view(), self.trail[it.1].1));
        let mut steps = Vec::new();
        board.legal_moves(|step| steps.push(step));
        for step in steps {
            let mut after = board.clone();
            after.play(step)?;
            let moves =
                made + u32::from(last.is_none() || last != stroke_after(after.view(), step));
            let left = self.distances.total(after.view().labels());
            let priority = match self.aim {
                Aim::ShorterThan(_) if self.root.may_end_game() => moves,
                Aim::ShorterThan(_) => moves + lower_bound(board.rules(), left),
                Aim::Any | Aim::AnyWithReturns => moves + GREED * left,
            };
            if !matches!(self.aim, Aim::ShorterThan(bound) if priority >= bound) {
                let candidate = Candidate { from: from.clone(), step, moves };
                self.open.insert((priority, left, self.offered), candidate);
                self.offered += 1;
            }
        }
        Ok(())
    }

    fn path(&self, parent: Option<usize>, last: Move) -> Vec<Move> {
        let links = std::iter::successors(Some((parent, last)), |link| Some(self.trail[link.0?]));
        let mut steps: Vec<_> = links.map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }
}

/// What the steps of one move have in common, told from the position after `step`.
fn stroke_after(view: View<'_>, step: Move) -> Option<(u16, Option<Direction>)> {
    let block = view.at(view.rules().step(step.cell, step.direction)?);
    match view.rules().metric() {
        Metric::Moves => Some((block, None)),
        Metric::Straight => Some((block, Some(step.direction))),
        _ => None,
    }
}

fn first_cell(view: View<'_>, label: u16) -> Option<usize> {
    view.labels().iter().position(|&other| other == label)
}

/// The labels, with each block that the goal ignores named by its place. Without that, Klotski would
/// have millions of positions.
fn outlines(view: View<'_>) -> Vec<Result<u16, Option<usize>>> {
    let rules = view.rules();
    let matters = |label| {
        rules.motion() != Motion::Blocks || label == BLANK || rules.goal().any(|it| it == label)
    };
    let name = |&label| if matters(label) { Ok(label) } else { Err(first_cell(view, label)) };
    view.labels().iter().map(name).collect()
}

fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Whether another thousand positions fit in memory.
fn has_room() -> bool {
    const MOST: usize = 384 << 20;
    memory_stats::memory_stats().is_none_or(|used| used.physical_mem < MOST)
        && memory::try_table::<u8>(8 << 20).is_some()
}
