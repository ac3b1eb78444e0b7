//! Counting positions by their distance from the goal.

use super::solve::SearchTables;
use super::solve::sweep::{Event, Scope, Sweep, UNLIMITED};
use super::{Motion, SolveError, View};
use crate::slices::Slice;
use crate::{Arena, Bound, Budget, Job, Progress};

/// The next count, or `None` when every position has been counted.
type Count = Result<Option<usize>, SolveError>;
type Counted = Progress<Count>;

/// Counts the positions at the goal, then those one move from it, and so on: one count each time
/// that it finishes.
///
/// Equal tiles, and blocks of one shape, are interchangeable. Among blocks, only the positions that
/// the given one can reach are counted.
pub type Census<'a> = Bound<'a, Counting, View<'a>>;

/// The job of a [`Census`].
#[derive(Default)]
pub struct Counting {
    phase: Phase,
    pub(super) sweep: Sweep,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Start,
    /// Blocks meet their goal in many positions, which must first be found.
    Gather,
    /// Searching breadth-first, outward from the goal.
    Count,
}

impl Job<View<'_>> for Counting {
    type Output = Count;

    fn step(&mut self, view: View<'_>, mut arena: Arena<'_>, budget: &mut Budget) -> Counted {
        let Ok(mut tables) = SearchTables::carve(view.rules, &mut arena) else {
            return Progress::Done(Err(SolveError::OutOfWorkspace));
        };
        while !budget.is_spent() {
            if self.phase == Phase::Start {
                self.start(view.labels, &mut tables, arena.left());
            }
            let event = self.sweep.work(&mut tables, arena.lend());
            budget.charge(tables.quick.board.take_cost());
            return Progress::Done(match (self.phase, event) {
                (Phase::Count, Event::Layer) => Ok(Some(self.sweep.layer.len())),
                (Phase::Count, Event::Exhausted) => Ok(None),
                (_, Event::Full) => Err(SolveError::OutOfWorkspace),
                (_, Event::Exhausted) => {
                    self.sweep.turn_back();
                    self.phase = Phase::Count;
                    continue;
                }
                _ => continue,
            });
        }
        Progress::Paused
    }
}

impl Counting {
    fn start(&mut self, labels: &[u16], tables: &mut SearchTables<'_>, bytes: usize) {
        let (is_blocks, all) = (tables.rules.motion() == Motion::Blocks, UNLIMITED);
        tables.labels.copy_from(labels);
        tables.quick.board.links.read();
        tables.quick.board.spent += 8 * labels.len() as u32;
        tables.encode_ends();
        tables.source.copy_from(if is_blocks { tables.start } else { tables.goal });
        tables.target.copy_from(tables.goal);
        let scope = Scope { capacity: all, width: all, depth: all, seeks: false };
        self.sweep.start(&tables.rules, scope, bytes);
        self.phase = if is_blocks { Phase::Gather } else { Phase::Count };
    }
}
