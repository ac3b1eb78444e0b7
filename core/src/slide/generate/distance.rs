//! Making a puzzle at an exact distance from the goal.
//!
//! It climbs first. From a position at a proved distance, it takes as many steps as are missing,
//! which cannot overshoot, and proves the new distance. If that keeps failing, it lists every
//! position by distance, which settles the matter where they fit in memory.

use super::{GenerateError, Generating, Made, random_move, records};
use crate::random::{self, XorShiftRng};
use crate::slices::Slice;
use crate::slide::census::Layers;
use crate::slide::graph::Step;
use crate::slide::quick::TileGraph;
use crate::slide::solve::SearchTables;
use crate::slide::{Motion, Move, Rules, SolveError, Solving, Unsolvable};
use crate::{Arena, Budget, Progress};

const CLIMBS_BEFORE_CENSUS: u32 = 64;
const MAX_CLIMBS: u32 = 4096;
/// On 4x4, positions farther away than this are too rare to climb to.
const MAX_CLIMB_4X4: u32 = 58;
/// A climb can be proved only within the depth of a search.
const MAX_WALK: u32 = 250;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Start,
    /// So many steps are left to take.
    Walk(u32),
    Prove,
    /// So many layers are complete.
    Census(Layers, u32),
    Done,
}

#[derive(Default)]
pub(super) struct Climb {
    phase: Phase,
    /// The distance of the base: the position that the climb goes on from.
    height: u32,
    /// The step that would undo the last.
    back: Option<Step>,
    climbs: u32,
}

impl Generating<'_> {
    pub(super) fn climb(
        &mut self,
        distance: u32,
        rules: Rules<'_>,
        labels: &mut [u16],
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Made {
        let Self { options, rng, climb, search, .. } = self;
        let base: &mut [u16] = arena.take(labels.len())?;
        let tables = &mut SearchTables::carve(rules, &mut arena)?;
        let search = search.get_or_insert_with(|| Solving::of(tables, labels, None));
        while !budget.is_spent() {
            climb.phase = match climb.phase {
                Phase::Done => break,
                Phase::Start => {
                    tables.quick.board.links.read(&rules);
                    base.iter_mut().zip(rules.goal()).for_each(|(label, wanted)| *label = wanted);
                    climb.start(distance, &rules, base, labels, rng)?
                }
                Phase::Walk(0) => {
                    *search = Solving::of(tables, labels, options.patterns);
                    Phase::Prove
                }
                Phase::Walk(left) => {
                    budget.charge(64 * labels.len() as u32);
                    climb.walk(&rules, &mut tables.quick.board, labels, rng);
                    Phase::Walk(left - 1)
                }
                Phase::Prove => match search.result().transpose().map_err(GenerateError::Solve)? {
                    None => {
                        budget.charge(search.work(tables, arena.lend()));
                        Phase::Prove
                    }
                    Some(found) if !found.is_optimal => {
                        return Err(GenerateError::Solve(SolveError::OutOfWorkspace));
                    }
                    Some(found) if found.moves == distance => Phase::Done,
                    Some(found) => {
                        // Going down now and then gets off a peak that is too low.
                        if found.moves >= climb.height || random::below(rng, 3) == 0 {
                            base.copy_from(labels);
                            climb.height = found.moves;
                        }
                        climb.climbs += 1;
                        match climb.climbs {
                            CLIMBS_BEFORE_CENSUS => Phase::Census(Layers::Start, 0),
                            _ => climb.again(distance, base, labels)?,
                        }
                    }
                },
                Phase::Census(mut layers, done) => {
                    let sweep = &mut search.shorten.sweep;
                    match layers.work(sweep, tables, arena.lend(), budget) {
                        Progress::Paused => Phase::Census(layers, done),
                        Progress::Done(Ok(Some(size))) if done == distance => {
                            let node = sweep.layer.start + random::below(rng, size);
                            sweep.recall(tables, arena.lend(), node, labels);
                            Phase::Done
                        }
                        Progress::Done(Ok(Some(_))) => Phase::Census(layers, done + 1),
                        Progress::Done(Ok(None)) if done == 0 => {
                            return Err(GenerateError::Solve(Unsolvable::Exhausted.into()));
                        }
                        Progress::Done(Ok(None)) => {
                            return Err(GenerateError::TooFar { most: done - 1 });
                        }
                        Progress::Done(Err(_)) => climb.again(distance, base, labels)?,
                    }
                }
            };
        }
        Ok(matches!(climb.phase, Phase::Done))
    }
}

impl Climb {
    fn start(
        &mut self,
        distance: u32,
        rules: &Rules<'_>,
        goal: &[u16],
        labels: &mut [u16],
        rng: &mut XorShiftRng,
    ) -> Result<Phase, GenerateError> {
        if let Some(most) = records::diameter(rules).filter(|&most| most < distance) {
            return Err(GenerateError::TooFar { most });
        }
        if rules.motion() == Motion::Blocks || distance > MAX_WALK {
            self.climbs = MAX_CLIMBS;
            return Ok(Phase::Census(Layers::Start, 0));
        }
        labels.copy_from(goal);
        Ok(match records::longest_walk(rules, random::below(rng, 2) == 0) {
            Some(walk) if distance > MAX_CLIMB_4X4 => {
                walk.take(distance as usize).for_each(|m| rules.apply(labels, m));
                Phase::Done
            }
            _ => Phase::Walk(distance),
        })
    }

    fn again(
        &self,
        distance: u32,
        base: &[u16],
        labels: &mut [u16],
    ) -> Result<Phase, GenerateError> {
        if self.climbs >= MAX_CLIMBS {
            return Err(GenerateError::GaveUp);
        }
        labels.copy_from(base);
        Ok(Phase::Walk(distance.saturating_sub(self.height)))
    }

    /// Takes one step: if it can, one that takes a tile farther from home.
    fn walk(
        &mut self,
        rules: &Rules<'_>,
        board: &mut TileGraph<'_>,
        labels: &mut [u16],
        rng: &mut XorShiftRng,
    ) {
        let TileGraph { links, flood, .. } = board;
        let mut best: Option<(u8, Move, Step)> = None;
        for _ in 0..16 * links.area() {
            let m = random_move(rules, rng);
            if rules.check(labels, m).is_err() {
                continue;
            }
            let step = Step::new(rules.size().index(m.cell) as u8, m.direction);
            let (back, label) = (links.reverse(step), labels.at(step.cell));
            flood.fill(links, links.cells().filter(|&cell| rules.goal_at(cell) == label));
            let is_away = flood.distance(back.cell) > flood.distance(step.cell);
            let merit = if Some(step) == self.back { 0 } else { 1 + u8::from(is_away) };
            if best.is_none_or(|(most, ..)| merit > most) {
                best = Some((merit, m, back));
            }
            if merit == 2 {
                break;
            }
        }
        if let Some((_, m, back)) = best {
            rules.apply(labels, m);
            self.back = Some(back);
        }
    }
}
