//! Making a puzzle at an exact distance from the goal.
//!
//! It climbs first. From a position at a proved distance, it takes as many steps as are missing,
//! which cannot overshoot, and proves the new distance. If that keeps failing, it lists every
//! position by distance, which settles the matter where they fit in memory.

use super::GenerateError::{GaveUp, Solve, TooFar};
use super::records::{diameter, longest_walk};
use super::{Draft, Generating, Made, random_step};
use crate::random::{self, XorShiftRng};
use crate::slices::Slice;
use crate::slide::game::Tally;
use crate::slide::graph::Step;
use crate::slide::quick::TileGraph;
use crate::slide::solve::SearchTables;
use crate::slide::{Counting, Motion, Move, SolveError, Solving, Unsolvable, View};
use crate::{Budget, Job};

const CLIMBS_BEFORE_CENSUS: u32 = 64;
const MAX_CLIMBS: u32 = 4096;
/// On 4x4, positions farther away than this are too rare to climb to.
const MAX_CLIMB_4X4: u32 = 58;
/// A climb can be proved only within the depth of a search.
const MAX_WALK: u32 = 250;

#[derive(Default)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box a search in")]
pub(super) enum Phase<'a> {
    #[default]
    Start,
    /// So many steps are left to take.
    Walk(u32),
    Prove(Solving<'a>),
    /// Going back to the base.
    Again,
    /// So many layers are complete.
    Census(Counting, u32),
}

#[derive(Default)]
pub(super) struct Climb<'a> {
    pub(super) phase: Phase<'a>,
    /// The distance of the base: the position that the climb goes on from.
    height: u32,
    /// The step that would undo the last.
    back: Option<Step>,
    climbs: u32,
}

impl Generating<'_> {
    pub(super) fn climb(&mut self, distance: u32, draft: Draft<'_>, budget: &mut Budget) -> Made {
        let Draft { rules, labels, mut arena } = draft;
        let Self { options, rng, climb, .. } = self;
        let base: &mut [u16] = arena.take(labels.len())?;
        while !budget.is_spent() {
            let mut rest = arena.lend();
            let tables = &mut SearchTables::carve(rules, &mut rest)?;
            climb.phase = match &mut climb.phase {
                Phase::Start if let Some(most) = diameter(&rules).filter(|&it| it < distance) => {
                    return Err(TooFar { most });
                }
                Phase::Start if rules.motion() == Motion::Blocks || distance > MAX_WALK => {
                    climb.climbs = MAX_CLIMBS;
                    Phase::Census(Counting::default(), 0)
                }
                Phase::Start => {
                    tables.quick.board.links.read();
                    base.iter_mut().zip(rules.goal()).for_each(|(label, wanted)| *label = wanted);
                    labels.copy_from(base);
                    let walk = longest_walk(&rules, random::below(rng, 2) == 0);
                    if let Some(walk) = walk.filter(|_| distance > MAX_CLIMB_4X4) {
                        walk.take(distance as usize).for_each(|m| rules.apply(labels, m));
                        return Ok(true);
                    }
                    Phase::Walk(distance)
                }
                Phase::Again if climb.climbs >= MAX_CLIMBS => return Err(GaveUp),
                Phase::Again => {
                    labels.copy_from(base);
                    Phase::Walk(distance.saturating_sub(climb.height))
                }
                Phase::Walk(0) => Phase::Prove(Solving::of(tables, labels, options.patterns)),
                &mut Phase::Walk(left) => {
                    budget.charge(64 * labels.len() as u32);
                    climb.walk(&mut tables.quick.board, labels, rng);
                    Phase::Walk(left - 1)
                }
                Phase::Prove(search) => match search.run(tables, rest, budget) {
                    None => break,
                    Some(Ok(found)) if !found.is_optimal => {
                        return Err(Solve(SolveError::OutOfWorkspace));
                    }
                    Some(Ok(found)) if found.moves == distance => return Ok(true),
                    Some(Ok(found)) => {
                        // Going down now and then gets off a peak that is too low.
                        if found.moves >= climb.height || random::below(rng, 3) == 0 {
                            base.copy_from(labels);
                            climb.height = found.moves;
                        }
                        climb.climbs += 1;
                        let census = Phase::Census(Counting::default(), 0);
                        if climb.climbs == CLIMBS_BEFORE_CENSUS { census } else { Phase::Again }
                    }
                    Some(Err(error)) => return Err(Solve(error)),
                },
                Phase::Census(census, done) => {
                    let view = View { rules, labels, tally: Tally::NONE };
                    match census.step(view, arena.lend(), budget).done() {
                        None => break,
                        Some(Ok(Some(size))) if *done == distance => {
                            let node = census.sweep.layer.start + random::below(rng, size);
                            let tables = &mut SearchTables::carve(rules, &mut arena)?;
                            census.sweep.recall(tables, arena, node, labels);
                            return Ok(true);
                        }
                        Some(Ok(Some(_))) => {
                            *done += 1;
                            continue;
                        }
                        Some(Ok(None)) if *done > 0 => return Err(TooFar { most: *done - 1 }),
                        Some(Ok(None)) => return Err(Solve(Unsolvable::Exhausted.into())),
                        Some(Err(_)) => Phase::Again,
                    }
                }
            };
        }
        Ok(false)
    }
}

impl Climb<'_> {
    /// Takes one step: if it can, one that takes a tile farther from home.
    fn walk(&mut self, board: &mut TileGraph<'_>, labels: &mut [u16], rng: &mut XorShiftRng) {
        let TileGraph { links, flood, .. } = board;
        let rules = &links.rules;
        let mut best: Option<(u8, Move, Step)> = None;
        for _ in 0..16 * links.area() {
            let step = random_step(rules, rng);
            let m = step.to_move(rules);
            if rules.check(labels, m).is_err() {
                continue;
            }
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
