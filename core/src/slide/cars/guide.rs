//! Hints for cars that need no stored solution.

use super::cluster::{Cluster, Cursor, UNKNOWN};
use super::park::Park;
use crate::slices::Slice;
use crate::slide::hint::Advised;
use crate::slide::{Hint, HintError, Move, Reason, SolveError, Unsolvable, View};
use crate::{Arena, Budget, Progress};

/// Finds the first of the fewest steps that clear the target's way. Each such hint leaves one step
/// fewer, where the start of a solution with the fewest moves might lead round in a circle.
#[derive(Default)]
pub(crate) struct Guiding {
    /// How many cells have been looked at for their cars.
    read: usize,
    cursor: Cursor,
    /// Once the way is clear, the position that the trail has been followed back to.
    trail: Option<usize>,
}

impl Guiding {
    pub(crate) fn work(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Advised {
        if view.rules.is_solved(view.labels) {
            return Progress::Done(Err(HintError::GameOver));
        }
        let found = self.search(view, arena, budget).map_err(HintError::Solve).transpose();
        let hint = |step| Hint::new(step, Reason::Quick, None);
        found.map_or(Progress::Paused, |step| Progress::Done(step.map(hint)))
    }

    fn search(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Move>, SolveError> {
        let (most, at) = (Cluster::most(arena.left()), &mut self.cursor);
        let mut cluster = Cluster::carve(arena, most).map_err(|_| SolveError::OutOfWorkspace)?;
        while at.found == 0 && !budget.is_spent() {
            budget.charge(view.labels.len() as u32 * 2);
            if self.read == 0 {
                *cluster.park =
                    Park::read_target(&view.rules, view.labels).ok_or(SolveError::NeedsSearch)?;
            }
            cluster
                .park
                .read_car(&view.rules, view.labels, self.read)
                .ok_or(SolveError::NeedsSearch)?;
            self.read += 1;
            if self.read == view.labels.len() {
                *at = cluster.start();
            }
        }
        while !budget.is_spent() {
            budget.charge(cluster.cost());
            let park = &*cluster.park;
            match self.trail {
                Some(0) => return Ok(Some(park.step_to(park.nearer(park.position)))),
                Some(number) => match cluster.parent(number) {
                    0 => return Ok(Some(park.step_to(cluster.positions.at(number)))),
                    parent => self.trail = Some(parent),
                },
                None if at.done == at.found => return Err(Unsolvable::Exhausted.into()),
                None => {
                    cluster.expand(at, 1).then_some(()).ok_or(SolveError::OutOfWorkspace)?;
                    self.trail =
                        Some(at.done - 1).filter(|&it| cluster.distances.at(it) != UNKNOWN);
                }
            }
        }
        Ok(None)
    }
}
