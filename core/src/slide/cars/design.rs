//! Designing a layout that takes an exact number of moves, by simulated annealing.
//!
//! A layout is judged by its hardest position: all that it can reach are listed, and then searched
//! outward from those that are solved. The next layout differs by a few cars.

use super::cluster::{Cluster, Cursor, UNKNOWN};
use super::park::{Car, MAX_SIDE, Park};
use crate::Budget;
use crate::random::{self, XorShiftRng};
use crate::slices::Slice;
use crate::slide::generate::{Draft, Made};
use crate::slide::{Direction, GenerateError, Metric, Move, Rules, WALL};

/// The layouts to try before giving up, as a multiple of the cube of the open cells.
const TRIES: u32 = 16;
/// The layouts without a new record, after which it starts afresh.
const PATIENCE: u32 = 300;
/// A layout that scores one less is kept one time in so many, and so on for each further point.
const COLD: usize = 4;
/// Hard layouts leave about a quarter of the cells free. With more than this, they are too loose.
const MAX_FREE: usize = 9;
/// The places that are tried for each new car.
const PLACES: usize = 24;

/// A layout with more positions is passed over.
pub(super) const fn most_positions(moves: u32) -> usize {
    match moves {
        ..=10 => 128,
        11..=20 => 512,
        21..=30 => 1024,
        _ => 4096,
    }
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Start,
    /// Adding so many cars at most, until only so many cells are free.
    Add {
        cars: u8,
        free: u8,
    },
    List,
    /// Spreading from the positions at this distance.
    Measure(u8),
    /// The layout has been judged.
    Change,
}

#[derive(Default)]
pub(crate) struct Designing {
    phase: Phase,
    cursor: Cursor,
    /// The score of the layout that is kept, once there is one.
    kept: Option<i32>,
    /// The most moves since the fresh start.
    record: u8,
    tries: u32,
    /// The try at which to start afresh.
    deadline: u32,
}

impl Designing {
    pub(crate) fn work(
        &mut self,
        wanted: u32,
        draft: Draft<'_>,
        rng: &mut XorShiftRng,
        budget: &mut Budget,
    ) -> Made {
        let Draft { rules, labels, arena } = draft;
        let mut cluster = Cluster::carve(arena, most_positions(wanted))?;
        let reach = if rules.metric() == Metric::Steps { 1 } else { MAX_SIDE };
        let open = rules.goal().filter(|&label| label != WALL).count();
        let free = |rng: &mut _| {
            ((open / 4).min(MAX_FREE) + random::below(rng, 3)).saturating_sub(1) as u8
        };
        while !budget.is_spent() {
            let at = &mut self.cursor;
            self.phase = match self.phase {
                Phase::Start => {
                    *cluster.park = Park::target(&rules).ok_or(GenerateError::GaveUp)?;
                    cluster.park.position = random::below(rng, cluster.park.places()) as u64;
                    (self.kept, self.record) = (None, 0);
                    Phase::Add { cars: open as u8 / 2, free: free(rng) }
                }
                Phase::Add { cars: cars @ 1.., free } => {
                    budget.charge(8 * PLACES as u32);
                    add_car(&rules, cluster.park, rng);
                    let is_full = cluster.park.covered() + usize::from(free) >= open;
                    Phase::Add { cars: if is_full { 0 } else { cars - 1 }, free }
                }
                Phase::Add { .. } => {
                    *at = cluster.start();
                    Phase::List
                }
                Phase::List if at.done < at.found => {
                    if cluster.expand(at, reach) {
                        Phase::List
                    } else {
                        Phase::Change
                    }
                }
                Phase::List => {
                    at.done = 0;
                    Phase::Measure(0)
                }
                Phase::Measure(distance) => {
                    let distances = cluster.distances.span(0..at.found);
                    let next = distances.iter().skip(at.done).position(|&it| it == distance);
                    if let Some(skipped) = next.filter(|_| u32::from(distance) < wanted) {
                        cluster.spread(at.done + skipped, reach);
                        at.done += skipped + 1;
                        budget.charge(cluster.cost());
                        continue;
                    }
                    budget.charge(at.found as u32 / 4);
                    at.done = 0;
                    if next.is_some() {
                        cluster.park.position = draw(&cluster, at.found, rng, &|it| it == distance);
                        cluster.park.write(&rules, labels);
                        return Ok(true);
                    }
                    match distances.iter().copied().filter(|&it| it != UNKNOWN).max() {
                        Some(most) if distance < most && u32::from(distance) < wanted => {
                            Phase::Measure(distance + 1)
                        }
                        Some(most @ 2..) => self.judge(&mut cluster, most, rng),
                        _ => Phase::Change,
                    }
                }
                Phase::Change if self.tries >= TRIES * (open as u32).pow(3) => {
                    return Err(GenerateError::GaveUp);
                }
                Phase::Change => {
                    self.tries += 1;
                    if self.kept.is_none() || self.tries > self.deadline {
                        Phase::Start
                    } else {
                        *cluster.park = *cluster.spare;
                        Phase::Add { cars: remove_cars(cluster.park, rng) + 2, free: free(rng) }
                    }
                }
            };
            budget.charge(cluster.cost());
        }
        Ok(false)
    }

    /// Decides whether to go on from a layout whose hardest position takes so many `moves`.
    fn judge(&mut self, cluster: &mut Cluster<'_>, moves: u8, rng: &mut XorShiftRng) -> Phase {
        if moves > self.record {
            (self.record, self.deadline) = (moves, self.tries + PATIENCE);
        }
        // Fewer positions are quicker to judge, and leave room for more moves.
        let score = i32::from(moves) - (self.cursor.found | 1).ilog2() as i32;
        if (score..self.kept.unwrap_or(score)).all(|_| random::below(rng, COLD) == 0) {
            // Changed near the goal, a layout is likelier to stay solvable.
            let position = draw(cluster, self.cursor.found, rng, &|it| it <= moves / 2 + 1);
            (*cluster.spare, self.kept) = (*cluster.park, Some(score));
            cluster.spare.position = position;
        }
        Phase::Change
    }
}

/// One of the first `count` positions whose distance `suits`, or else the first.
fn draw(
    cluster: &Cluster<'_>,
    count: usize,
    rng: &mut XorShiftRng,
    suits: &dyn Fn(u8) -> bool,
) -> u64 {
    let mut numbers = (0..count).filter(|&number| suits(cluster.distances.at(number)));
    let choice = random::below(rng, numbers.clone().count());
    cluster.positions.at(numbers.nth(choice).unwrap_or_default())
}

/// Takes out one to three cars, and tells how many.
fn remove_cars(park: &mut Park, rng: &mut XorShiftRng) -> u8 {
    let count = [1, 2, 2, 3].at(random::below(rng, 4)).min(park.len() - 1);
    (0..count).for_each(|_| park.remove(1 + random::below(rng, park.len() - 1)));
    count as u8
}

/// Adds a car of two cells or of three, if it finds room for one.
fn add_car(rules: &Rules<'_>, park: &mut Park, rng: &mut XorShiftRng) {
    let (size, taken) = (rules.size(), park.taken(park.position));
    for _ in 0..PLACES {
        let (cell, kind) = (size.cell(random::below(rng, size.area())), random::below(rng, 4));
        let direction = if kind % 2 == 0 { Direction::Right } else { Direction::Down };
        let (rear, length) = (Move::new(cell, direction), 2 + kind as u8 / 2);
        if park.may_take(taken, rear, length)
            && let Some((car, place)) = Car::on(rules, rear, length, false)
            && park.add(car, place)
        {
            return;
        }
    }
}
