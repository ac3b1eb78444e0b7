//! Counting positions by their distance from the goal.

use super::solve::SearchTables;
use super::solve::sweep::{Event, Scope, Sweep, UNLIMITED};
use super::{Motion, SolveError, View};
use crate::slices::Slice;
use crate::{Arena, Bound, Budget, Job, Progress};

/// The next count, or `None` when every position has been counted.
type Count = Result<Option<usize>, SolveError>;

/// Counts the positions at the goal, then those one move from it, and so on: one count each time
/// that it finishes.
///
/// Equal tiles, and blocks of one shape, are interchangeable. Among blocks, only the positions that
/// the given one can reach are counted.
pub type Census<'a> = Bound<'a, Counting, View<'a>>;

/// The job of a [`Census`].
#[derive(Default)]
pub struct Counting(Layers, Sweep);

impl Job<View<'_>> for Counting {
    type Output = Count;

    fn step(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Count> {
        let Ok(mut tables) = SearchTables::carve(view.rules, &mut arena) else {
            return Progress::Done(Err(SolveError::OutOfWorkspace));
        };
        tables.labels.copy_from(view.labels);
        let mut progress = Progress::Paused;
        while progress == Progress::Paused && !budget.is_spent() {
            progress = self.0.work(&mut self.1, &mut tables, arena.lend(), budget);
        }
        progress
    }
}

/// A breadth-first search outward from the goal.
#[derive(Clone, Copy, Default)]
pub(super) enum Layers {
    #[default]
    Start,
    /// Blocks meet their goal in many positions, which must first be found.
    Gather,
    Count,
    Done(Count),
}

impl Layers {
    /// Does one piece of work, which may complete a layer and yield its size.
    pub(super) fn work(
        &mut self,
        sweep: &mut Sweep,
        tables: &mut SearchTables<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Count> {
        *self = match *self {
            Self::Done(result) => return Progress::Done(result),
            Self::Start => {
                let (rules, all) = (tables.rules, UNLIMITED);
                let is_blocks = rules.motion() == Motion::Blocks;
                budget.charge(8 * rules.size().area() as u32);
                tables.quick.board.links.read(&rules);
                tables.encode_ends();
                tables.source.copy_from(if is_blocks { tables.start } else { tables.goal });
                tables.target.copy_from(tables.goal);
                sweep.start(&rules, Scope { capacity: all, width: all, depth: all }, arena.left());
                if is_blocks { Self::Gather } else { Self::Count }
            }
            Self::Gather | Self::Count => match (*self, sweep.work(tables, arena, false, budget)) {
                (Self::Count, Event::Layer) => return Progress::Done(Ok(Some(sweep.layer.len()))),
                (Self::Count, Event::Exhausted) => Self::Done(Ok(None)),
                (_, Event::Exhausted) => {
                    sweep.turn_back();
                    Self::Count
                }
                (_, Event::Full) => Self::Done(Err(SolveError::OutOfWorkspace)),
                (unchanged, _) => unchanged,
            },
        };
        Progress::Paused
    }
}
