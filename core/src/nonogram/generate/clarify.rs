//! Adding the few givens that leave a picture as the only solution.

use super::GenerateError;
use super::trial::{Verdict, try_at};
use crate::nonogram::solve::{Cause, Engine, Event, Layout, OutOfWorkspace};
use crate::nonogram::{Difficulty, Puzzle, Workspace};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Cell, Progress, Task};

/// Gives away cells of a puzzle's picture until nothing else solves it.
///
/// It gives a cell wherever line logic stalls, then takes back each given that the puzzle can do
/// without. Givens that the puzzle came with stay. The result is the number added.
pub struct Clarifier<'a, 'w, const CELLS: usize> {
    puzzle: &'w mut Puzzle<'a, CELLS>,
    engine: Result<Engine<'w>, OutOfWorkspace>,
    /// The cells given here, in order. The first `untested` may yet be taken back.
    added: &'w mut [u32],
    untested: usize,
    count: usize,
    difficulty: Difficulty,
    is_pruning: bool,
}

impl<'a, 'w, const CELLS: usize> Clarifier<'a, 'w, CELLS> {
    /// A clarifier after which `puzzle` is unique. The workspace needs one more word for each cell
    /// than a solver's.
    pub fn new(puzzle: &'w mut Puzzle<'a, CELLS>, workspace: impl Into<Workspace<'w>>) -> Self {
        let mut workspace = workspace.into();
        let added = workspace.take(puzzle.size.area());
        let engine = Engine::new(Layout::new(puzzle.size, puzzle.colors), workspace);
        let difficulty = Difficulty::Search;
        Self { puzzle, engine, added, untested: 0, count: 0, difficulty, is_pruning: false }
    }

    /// Gives enough that the puzzle needs no more than `difficulty`.
    #[must_use]
    pub const fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = difficulty;
        self
    }

    /// Whether the puzzle is unique already, so that the work left only looks for fewer givens.
    pub const fn is_unique(&self) -> bool {
        self.is_pruning
    }

    /// Stops early, and leaves the puzzle unique if [`is_unique`](Self::is_unique). Returns the
    /// number of givens added.
    pub fn stop(mut self) -> usize {
        if self.is_pruning && self.untested > 0 {
            self.set_last_given(true);
        }
        self.count
    }

    fn set_last_given(&mut self, given: bool) {
        let cell = self.puzzle.size.cell(self.added.at(self.untested.wrapping_sub(1)) as usize);
        if self.untested > 0 {
            self.puzzle.set_answer(cell, self.puzzle.color_at(cell), given);
        }
    }

    fn add(&mut self, budget: &mut Budget) -> Progress<Result<(), GenerateError>> {
        let Ok(engine) = &mut self.engine else {
            return Progress::Done(Err(GenerateError::OutOfWorkspace));
        };
        while self.puzzle.has_picture {
            match done!(engine.step(self.puzzle.view(), budget)) {
                Event::Settled(_) => {}
                Event::Solved => return Progress::Done(Ok(())),
                Event::Exhausted => break,
                _ => continue,
            }
            // Blank is the common case, so a filled cell tells more.
            let (board, size) = (&mut engine.board, self.puzzle.size);
            let is_open = |cell: &Cell| board.value(board.layout.number(*cell)).is_none();
            let mut open = size.cells().filter(is_open);
            let inked = open.clone().find(|&cell| self.puzzle.color_at(cell) != 0);
            budget.charge(size.area() as u32);
            if let Some(cell) = inked.or_else(|| open.next()) {
                let color = self.puzzle.color_at(cell);
                if board.domain(board.layout.number(cell)) >> color & 1 == 0 {
                    break;
                }
                board.remove(board.layout.number(cell), !(1 << color), Cause::CHOICE);
                self.puzzle.set_answer(cell, color, true);
                self.added.put(self.count, size.index(cell) as u32);
                self.count += 1;
                engine.resettle();
            }
        }
        Progress::Done(Err(GenerateError::NoPicture))
    }

    /// Takes back the last untested given, to try the puzzle without it.
    fn begin_test(&mut self) {
        self.set_last_given(false);
        if let Ok(engine) = &mut self.engine {
            engine.reset();
        }
    }
}

impl<const CELLS: usize> Task for Clarifier<'_, '_, CELLS> {
    type Output = Result<usize, GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        if !self.is_pruning {
            if let Err(error) = done!(self.add(budget)) {
                return Progress::Done(Err(error));
            }
            (self.is_pruning, self.untested) = (true, self.count);
            self.begin_test();
        }
        while let (1.., Ok(engine)) = (self.untested, &mut self.engine) {
            let view = self.puzzle.view();
            match done!(try_at(self.difficulty, engine, view, budget)) {
                Verdict::Unique(_) => self.count -= 1,
                Verdict::Doubtful => self.set_last_given(true),
            }
            self.untested -= 1;
            self.begin_test();
        }
        Progress::Done(Ok(self.count))
    }
}
