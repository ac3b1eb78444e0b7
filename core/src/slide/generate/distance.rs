//! Making a puzzle at an exact distance from the goal.
//!
//! It climbs first. From a position at a proved distance, it takes as many steps as are missing,
//! which cannot overshoot, and proves the new distance. If that keeps failing, it lists every
//! position by distance, which settles the matter where they fit in memory.

use super::{GenerateError, random_move, records};
use crate::random::{self, Rng};
use crate::slices::Slice;
use crate::slide::census::Layers;
use crate::slide::graph::Step;
use crate::slide::solve::search::Search;
use crate::slide::solve::sweep;
use crate::slide::{Motion, Move, Patterns, Puzzle, SolveError, Unsolvable, Workspace};
use crate::{Budget, Progress, Task};

const CLIMBS_BEFORE_CENSUS: u32 = 64;
const MAX_CLIMBS: u32 = 4096;
/// On 4x4, positions farther away than this are too rare to climb to.
const MAX_CLIMB_4X4: u32 = 58;
/// A climb can be proved only within the depth of a search.
const MAX_WALK: u32 = 250;

#[derive(Clone, Copy)]
enum Phase {
    Start,
    /// So many steps are left to take.
    Walk(u32),
    Prove,
    /// So many layers are complete.
    Census(Layers, u32),
    Done(Result<(), GenerateError>),
}

/// Makes a puzzle whose shortest solution has exactly so many moves, or proves that there is none.
///
/// Pattern databases make it faster, and do not change its result.
pub struct DistanceGenerator<'a, 'w, R, const CELLS: usize> {
    puzzle: Puzzle<'a, CELLS>,
    distance: u32,
    /// The position that the climb goes on from, and its distance.
    base: ([u16; CELLS], u32),
    last: Option<Step>,
    climbs: u32,
    phase: Phase,
    rng: R,
    patterns: Option<Patterns<'w>>,
    search: &'w mut Search<CELLS>,
    memory: &'w mut [u8],
}

impl<'a, 'w, R: Rng, const CELLS: usize> DistanceGenerator<'a, 'w, R, CELLS> {
    /// Starts on a puzzle with the rules and the pieces of `like`, `distance` moves from the goal.
    pub fn new(
        like: Puzzle<'a, CELLS>,
        distance: u32,
        rng: R,
        workspace: &'w mut Workspace<CELLS, impl AsMut<[u8]>>,
    ) -> Self {
        let (search, memory) = workspace.parts();
        let base = (core::array::from_fn(|cell| like.rules.goal_at(cell)), 0);
        let (last, climbs, phase, patterns) = (None, 0, Phase::Start, None);
        Self { puzzle: like, distance, base, last, climbs, phase, rng, patterns, search, memory }
    }

    /// Uses `patterns`, if they were built for these rules. Call it before the work starts.
    #[must_use]
    pub fn with_patterns(self, patterns: Option<Patterns<'w>>) -> Self {
        Self { patterns: patterns.filter(|patterns| patterns.suit(&self.puzzle.rules)), ..self }
    }

    fn start(&mut self) -> Phase {
        let rules = self.puzzle.rules;
        self.search.start(self.puzzle.labels());
        self.search.quick.board.links.read(&rules);
        if let Some(most) = records::diameter(&rules).filter(|&most| most < self.distance) {
            return Phase::Done(Err(GenerateError::TooFar { most }));
        }
        if rules.motion() == Motion::Blocks || self.distance > MAX_WALK {
            self.climbs = MAX_CLIMBS;
            return Phase::Census(Layers::Start, 0);
        }
        self.puzzle.labels = self.base.0;
        match records::longest_walk(&rules, random::below(&mut self.rng, 2) == 0) {
            Some(walk) if self.distance > MAX_CLIMB_4X4 => {
                walk.take(self.distance as usize)
                    .for_each(|m| rules.apply(&mut self.puzzle.labels, m));
                Phase::Done(Ok(()))
            }
            _ => Phase::Walk(self.distance),
        }
    }

    /// Takes one step: if it can, one that takes a tile farther from home.
    fn walk(&mut self) {
        let Puzzle { rules, labels } = &mut self.puzzle;
        let board = &mut self.search.quick.board;
        let mut best: Option<(u8, Move, Step)> = None;
        for _ in 0..16 * board.links.area() {
            let m = random_move(rules, &mut self.rng);
            if rules.check(labels, m).is_err() {
                continue;
            }
            let step = Step { cell: rules.size().index(m.cell) as u8, direction: m.direction };
            let back = board.links.reverse(step);
            let homes =
                board.links.cells().filter(|&cell| rules.goal_at(cell) == labels.at(step.cell));
            board.flood.fill(&board.links, homes);
            let is_away = board.flood.distance(back.cell) > board.flood.distance(step.cell);
            let merit = if Some(step) == self.last { 0 } else { 1 + u8::from(is_away) };
            if best.is_none_or(|(most, ..)| merit > most) {
                best = Some((merit, m, back));
            }
            if merit == 2 {
                break;
            }
        }
        if let Some((_, m, back)) = best {
            rules.apply(labels, m);
            self.last = Some(back);
        }
    }

    fn climb_on(&mut self, reached: u32) -> Phase {
        if reached == self.distance {
            return Phase::Done(Ok(()));
        }
        // Going down now and then gets off a peak that is too low.
        if reached >= self.base.1 || random::below(&mut self.rng, 3) == 0 {
            self.base = (self.puzzle.labels, reached);
        }
        self.climbs += 1;
        if self.climbs == CLIMBS_BEFORE_CENSUS {
            Phase::Census(Layers::Start, 0)
        } else {
            self.climb()
        }
    }

    fn climb(&mut self) -> Phase {
        if self.climbs >= MAX_CLIMBS {
            return Phase::Done(Err(GenerateError::GaveUp));
        }
        self.puzzle.labels = self.base.0;
        Phase::Walk(self.distance.saturating_sub(self.base.1))
    }

    /// Takes a position from the layer that the census has just completed.
    fn pick(&mut self, size: usize) {
        let Puzzle { rules, labels } = &mut self.puzzle;
        let (links, sweep) = (&self.search.quick.board.links, &mut self.search.shorten.sweep);
        let node = sweep.layer.start + random::below(&mut self.rng, size);
        sweep.recall(links.area(), self.memory, node);
        sweep::decode(rules, links, &sweep.source, labels);
    }

    fn work(&mut self, budget: &mut Budget) -> Phase {
        let rules = self.puzzle.rules;
        match self.phase {
            Phase::Start => self.start(),
            Phase::Walk(0) => {
                self.search.start(self.puzzle.labels());
                Phase::Prove
            }
            Phase::Walk(left) => {
                budget.charge(64 * rules.size().area() as u32);
                self.walk();
                Phase::Walk(left - 1)
            }
            Phase::Prove => match self.search.result() {
                None => {
                    budget.charge(self.search.work(&rules, self.patterns, self.memory));
                    Phase::Prove
                }
                Some(Ok(solution)) if solution.is_optimal => self.climb_on(solution.moves),
                Some(result) => {
                    let error = result.err().unwrap_or(SolveError::OutOfWorkspace);
                    Phase::Done(Err(GenerateError::Solve(error)))
                }
            },
            Phase::Census(mut layers, done) => {
                match layers.work(&rules, self.search, self.memory, budget) {
                    Progress::Paused => Phase::Census(layers, done),
                    Progress::Done(Ok(Some(size))) if done == self.distance => {
                        self.pick(size);
                        Phase::Done(Ok(()))
                    }
                    Progress::Done(Ok(Some(_))) => Phase::Census(layers, done + 1),
                    Progress::Done(Ok(None)) => Phase::Done(Err(match done.checked_sub(1) {
                        Some(most) => GenerateError::TooFar { most },
                        None => GenerateError::Solve(Unsolvable::Exhausted.into()),
                    })),
                    Progress::Done(Err(_)) => self.climb(),
                }
            }
            Phase::Done(_) => self.phase,
        }
    }
}

impl<'a, R: Rng, const CELLS: usize> Task for DistanceGenerator<'a, '_, R, CELLS> {
    type Output = Result<Puzzle<'a, CELLS>, GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        loop {
            match self.phase {
                Phase::Done(result) => return Progress::Done(result.map(|()| self.puzzle.clone())),
                _ if budget.is_spent() => return Progress::Paused,
                _ => self.phase = self.work(budget),
            }
        }
    }
}
