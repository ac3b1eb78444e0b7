//! Adding the few givens that leave a picture as the only solution.

use super::GenerateError;
use super::trial::try_at;
use crate::nonogram::solve::{Cause, Engine, EngineState, Event};
use crate::nonogram::{Difficulty, Puzzle};
use crate::slices::Slice;
use crate::task::done;
use crate::{Arena, Bound, Budget, Cell, Effort, Job, Progress, Task};

/// Gives away cells of a puzzle's picture until nothing else solves it.
///
/// It gives a cell wherever line logic stalls, then takes back each given that the puzzle can do
/// without. Givens that the puzzle came with stay. The result is the number added.
///
/// Its workspace needs [`Clarifying::memory`].
pub type Clarifier<'a, 'w, const CELLS: usize> = Bound<'w, Clarifying, &'w mut Puzzle<'a, CELLS>>;

type Added = Result<usize, GenerateError>;

/// The job of a [`Clarifier`].
#[derive(Default)]
pub struct Clarifying {
    engine: EngineState,
    difficulty: Option<Difficulty>,
    count: usize,
    /// Once the puzzle is unique, how many of the first cells given here may yet be taken back.
    untested: Option<usize>,
}

impl Clarifying {
    /// The bytes of workspace for `puzzle`.
    pub const fn memory<const CELLS: usize>(puzzle: &Puzzle<'_, CELLS>, effort: Effort) -> usize {
        Arena::bytes_for::<u16>(puzzle.size.area()) + Engine::bytes(puzzle.view().layout(), effort)
    }
}

impl<const CELLS: usize> Clarifier<'_, '_, CELLS> {
    /// Gives enough that the puzzle needs no more than `difficulty`, searching with `effort`.
    #[inline(always)]
    pub fn down_to(mut self, difficulty: Difficulty, effort: Effort) -> Self {
        self.job.difficulty = Some(difficulty);
        self.job.engine = EngineState::new(effort);
        self
    }

    /// Whether the puzzle is unique already, so that the work left only looks for fewer givens.
    pub const fn is_unique(&self) -> bool {
        self.job.untested.is_some()
    }
}

impl<const CELLS: usize> Task for Clarifier<'_, '_, CELLS> {
    type Output = Added;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Added> {
        self.job.step(self.subject, self.arena.lend(), budget)
    }
}

impl<const CELLS: usize> Job<&mut Puzzle<'_, CELLS>> for Clarifying {
    type Output = Added;

    fn step(
        &mut self,
        puzzle: &mut Puzzle<'_, CELLS>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Added> {
        let (layout, too_small) = (puzzle.view().layout(), GenerateError::OutOfWorkspace);
        let difficulty = self.difficulty.unwrap_or(Difficulty::Search);
        let Ok(added) = arena.take::<u16>(layout.size.area()) else {
            return Progress::Done(Err(too_small));
        };
        self.engine.resume(layout, arena, too_small, |engine| {
            while self.untested.is_none() {
                if !puzzle.has_picture {
                    return Progress::Done(Err(GenerateError::NoPicture));
                } else if let Some(cell) = done!(give_where_stalled(puzzle, engine, budget)) {
                    added.put(self.count, layout.number(cell) as u16);
                    self.count += 1;
                } else {
                    self.untested = Some(self.count);
                    engine.reset();
                }
            }
            while let Some(untested @ 1..) = &mut self.untested {
                // The given is back in place at every pause, so the work may be dropped there.
                let cell = layout.cell(added.at(*untested - 1).into());
                puzzle.set_answer(cell, puzzle.color_at(cell), false);
                let verdict = try_at(difficulty, engine, puzzle.view(), &mut 0, budget);
                puzzle.set_answer(cell, puzzle.color_at(cell), verdict.done().flatten().is_none());
                self.count -= usize::from(done!(verdict).is_some());
                *untested -= 1;
                engine.reset();
            }
            Progress::Done(Ok(self.count))
        })
    }
}

/// Follows line logic until it has solved the puzzle, or stalls and is given a cell.
fn give_where_stalled<const CELLS: usize>(
    puzzle: &mut Puzzle<'_, CELLS>,
    engine: &mut Engine<'_>,
    budget: &mut Budget,
) -> Progress<Option<Cell>> {
    while !matches!(done!(engine.step(puzzle.view(), budget)), Event::Settled(_) | Event::Exhausted)
    {
    }
    budget.charge(puzzle.size.area() as u32);
    // Blank is the common case, so a filled cell tells more.
    let layout = engine.store.layout;
    let mut open =
        layout.size.cells().filter(|&it| engine.store.value(layout.number(it)).is_none());
    let cell = open.clone().find(|&cell| puzzle.color_at(cell) != 0).or_else(|| open.next());
    Progress::Done(cell.inspect(|&cell| {
        let color = puzzle.color_at(cell);
        engine.store.remove(layout.number(cell), !(1 << color), Cause::CHOICE);
        puzzle.set_answer(cell, color, true);
        engine.resettle();
    }))
}
