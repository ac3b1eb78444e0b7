//! Hill climbing towards a hard puzzle, for rules under which chance seldom draws one.
//!
//! It starts from an easy puzzle, and changes one cell at a time. A change stays if the solution is
//! still unique, and the solver has to work about as hard for it or harder.

use super::GenerateError;
use super::canvas::Canvas;
use super::trial::{Verdict, try_at};
use crate::nonogram::solve::Engine;
use crate::nonogram::{Difficulty, Line};
use crate::random::{XorShiftRng, below};
use crate::task::done;
use crate::{Budget, Cell, Progress};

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

#[derive(Default)]
pub struct Climber {
    pub goal: Difficulty,
    changes: usize,
    /// That of the last picture that was kept, and of the one on trial.
    kept: Hardness,
    tried: Hardness,
    /// The cell whose change is on trial, and the colour that it had.
    on_trial: Option<(Cell, u8)>,
}

impl Climber {
    pub fn new(goal: Difficulty) -> Self {
        Self { goal, ..Self::default() }
    }

    pub fn climb<const CELLS: usize>(
        &mut self,
        canvas: &mut Canvas<'_, '_, CELLS>,
        engine: &mut Engine<'_>,
        rng: &mut XorShiftRng,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        while !budget.is_spent() {
            if let Some((cell, old)) = self.on_trial {
                let (view, probes) = (canvas.puzzle.view(), &mut self.tried.probes);
                let verdict = done!(try_at(self.goal, engine, view, probes, budget));
                (self.on_trial, self.tried.lines) = (None, engine.store.effort);
                match verdict {
                    Verdict::Unique(level) if level == self.goal => return Progress::Done(Ok(())),
                    Verdict::Unique(_) if self.tried.keeps_up_with(self.kept) => {
                        self.kept = self.tried
                    }
                    _ => canvas.recolor(cell, old, budget),
                }
            }
            if self.changes == CHANGES_PER_CELL * canvas.size().area() {
                return Progress::Done(Err(GenerateError::GaveUp));
            }
            self.changes += 1;
            let cell = canvas.random_cell(rng);
            let old = canvas.puzzle.color_at(cell);
            let other = below(rng, canvas.puzzle.colors.into()) as u8;
            canvas.recolor(cell, other + u8::from(other >= old), budget);
            // The other lines that changed are images of these two.
            let keeps_gap = |line| canvas.narrow_gap(line).is_none();
            if canvas.is_balanced() && Line::through(cell).into_iter().all(keeps_gap) {
                (self.on_trial, self.tried) = (Some((cell, old)), Hardness::default());
                engine.reset();
            } else {
                canvas.recolor(cell, old, budget);
            }
        }
        Progress::Paused
    }
}
