//! Hill climbing towards a hard puzzle, for rules under which chance seldom draws one.
//!
//! It starts from an easy puzzle, and changes one cell at a time. A change stays if the solution is
//! still unique, and the solver has to work about as hard for it or harder.

use super::draft::{Draft, Drafter};
use super::trial::try_at;
use super::{GenerateError, Made};
use crate::nonogram::{Difficulty, Line};
use crate::random::XorShiftRng;
use crate::task::done;
use crate::{Cell, Progress};

/// It gives up after so many changes for each cell.
const CHANGES_PER_CELL: usize = 400;
/// A change may lose one part in so many of the effort, which gets the climb off small peaks.
const SLACK: u32 = 32;

/// What a picture took to solve.
#[derive(Clone, Copy, Default)]
struct Hardness {
    probes: u32,
    /// Lines solved, which guide the climb until it needs probes.
    lines: u32,
}

impl Hardness {
    const fn keeps_up_with(self, old: Self) -> bool {
        let (new, old) = match (self.probes, old.probes) {
            (0, 0) => (self.lines, old.lines),
            probes => probes,
        };
        new >= old - old / SLACK
    }
}

/// How far the climb has come.
#[derive(Default)]
pub struct Climb {
    goal: Difficulty,
    /// Until the easy puzzle is begun, the generator to draft it with.
    rng: Option<XorShiftRng>,
    changes: usize,
    /// That of the last picture that was kept, and of the one on trial.
    kept: Hardness,
    tried: Hardness,
    /// The cell whose change is on trial, and the colour that it had.
    on_trial: Option<(Cell, u8)>,
}

impl Climb {
    pub fn new(goal: Difficulty, rng: XorShiftRng) -> Self {
        Self { goal, rng: Some(rng), ..Self::default() }
    }
}

impl<const CELLS: usize> Drafter<'_, '_, '_, CELLS> {
    /// Drafts a puzzle as hard as the goal or, if that gives up, an easy one to climb from.
    pub fn advance_or_climb(&mut self) -> Made {
        loop {
            match (done!(self.advance()), self.climb.rng.take()) {
                (Err(GenerateError::GaveUp), Some(rng)) => {
                    *self.draft = Draft::new(self.draft.size, Difficulty::Line);
                    self.canvas.state.rng = rng;
                }
                (Ok(()), _) if self.draft.difficulty < self.climb.goal => return self.climb(),
                (made, _) => return Progress::Done(made),
            }
        }
    }

    fn climb(&mut self) -> Made {
        let Self { canvas, engine, climb, .. } = self;
        while !canvas.budget.is_spent() {
            if let Some((cell, old)) = climb.on_trial {
                let (view, probes) = (canvas.puzzle.view(), &mut climb.tried.probes);
                let reached = done!(try_at(climb.goal, engine, view, probes, canvas.budget));
                (climb.on_trial, climb.tried.lines) = (None, engine.store.effort);
                match reached {
                    Some(reached) if reached == climb.goal => return Progress::Done(Ok(())),
                    Some(_) if climb.tried.keeps_up_with(climb.kept) => climb.kept = climb.tried,
                    _ => canvas.recolor(cell, old),
                }
            }
            if climb.changes == CHANGES_PER_CELL * canvas.size().area() {
                return Progress::Done(Err(GenerateError::GaveUp));
            }
            climb.changes += 1;
            let cell = canvas.random_cell();
            let old = canvas.puzzle.color_at(cell);
            let other = canvas.below(canvas.puzzle.colors.into()) as u8;
            canvas.recolor(cell, other + u8::from(other >= old));
            // The other lines that changed are images of these two.
            let keeps_gap = |line| canvas.narrow_gap(line).is_none();
            if canvas.is_balanced() && Line::through(cell).into_iter().all(keeps_gap) {
                (climb.on_trial, climb.tried) = (Some((cell, old)), Hardness::default());
                engine.reset();
            } else {
                canvas.recolor(cell, old);
            }
        }
        Progress::Paused
    }
}
