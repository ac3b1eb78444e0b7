//! Hill climbing towards a hard puzzle, for rules under which chance seldom draws one.

use super::canvas::Canvas;
use super::trial::{Verdict, try_watching};
use super::{GenerateError, Job, Options};
use crate::nonogram::solve::Engine;
use crate::nonogram::{Difficulty, Line, Puzzle, Rules, Workspace};
use crate::random::{Rng, below};
use crate::task::done;
use crate::{Budget, Cell, Progress, Task};

/// It gives up after so many changes for each cell.
const CHANGES_PER_CELL: usize = 400;
/// A change may lose one part in so many of the effort, which gets the climb off small peaks.
const SLACK: u32 = 32;

/// What a picture took to solve.
#[derive(Clone, Copy, Default)]
struct Effort {
    probes: u32,
    /// Lines solved, which guide the climb until it needs probes.
    lines: u32,
}

impl Effort {
    const fn keeps_up_with(self, old: Self) -> bool {
        let (new, old) = match (self.probes, old.probes) {
            (0, 0) => (self.lines, old.lines),
            probes => probes,
        };
        new >= old - old / SLACK
    }
}

/// Keeps the promises of a [`Generator`](super::Generator), where that gives up on a difficulty:
/// with a wide gap, in colour, or on a small board.
///
/// It starts from an easy puzzle, and changes one cell at a time. A change stays if the solution is
/// still unique, and the solver has to work about as hard for it or harder.
pub struct HillClimber<'a, 'w, R, const CELLS: usize> {
    puzzle: Puzzle<'a, CELLS>,
    /// Makes the easy puzzle.
    job: Job<'w, R>,
    difficulty: Difficulty,
    changes: usize,
    /// That of the last picture that was kept, and of the one on trial.
    kept: Effort,
    tried: Effort,
    /// The cell whose change is on trial, and the colour that it had.
    on_trial: Option<(Cell, u8)>,
}

impl<'a, 'w, R: Rng, const CELLS: usize> HillClimber<'a, 'w, R, CELLS> {
    /// A climber in a workspace that suits the size, and the colours of the rules.
    pub fn new(
        rules: Rules<'a>,
        options: Options,
        rng: R,
        workspace: impl Into<Workspace<'w>>,
    ) -> Self {
        let job = Job::new(rules, options.with_difficulty(Difficulty::Line), rng, workspace.into());
        let (puzzle, difficulty) = (Puzzle::blank(rules), options.difficulty);
        let (kept, tried) = Default::default();
        Self { puzzle, job, difficulty, changes: 0, kept, tried, on_trial: None }
    }

    fn climb(&mut self, budget: &mut Budget) -> Progress<Result<(), GenerateError>> {
        let Job { engine: Ok(engine), studio } = &mut self.job else {
            return Progress::Done(Err(GenerateError::OutOfWorkspace));
        };
        self.puzzle.colors = self.puzzle.rules.colors();
        let (mut canvas, seed) = (studio.canvas(&mut self.puzzle), studio.seed());
        let progress = loop {
            if let Some((cell, old)) = self.on_trial {
                let measure = |engine: &Engine<'_>| {
                    self.tried.probes += u32::from(engine.difficulty > Difficulty::Line);
                    self.tried.lines = engine.board.effort;
                };
                match try_watching(self.difficulty, engine, canvas.puzzle.view(), budget, measure) {
                    Progress::Paused => break Progress::Paused,
                    Progress::Done(Verdict::Unique(reached)) if reached == self.difficulty => {
                        canvas.drop_unused_colors();
                        break Progress::Done(Ok(()));
                    }
                    Progress::Done(Verdict::Unique(_)) if self.tried.keeps_up_with(self.kept) => {
                        self.kept = self.tried;
                    }
                    Progress::Done(_) => recolor(&mut canvas, cell, old, seed, budget),
                }
                self.on_trial = None;
            }
            if budget.is_spent() {
                break Progress::Paused;
            }
            if self.changes == CHANGES_PER_CELL * canvas.size().area() {
                break Progress::Done(Err(GenerateError::GaveUp));
            }
            self.changes += 1;
            let cell = canvas.random_cell(&mut studio.rng);
            let old = canvas.puzzle.color_at(cell);
            let other = below(&mut studio.rng, canvas.puzzle.colors.into()) as u8;
            recolor(&mut canvas, cell, other + u8::from(other >= old), seed, budget);
            // The other lines that changed are images of these two.
            let keeps_gap = |line| canvas.narrow_gap(line).is_none();
            if canvas.is_balanced() && Line::through(cell).into_iter().all(keeps_gap) {
                (self.on_trial, self.tried) = (Some((cell, old)), Effort::default());
                engine.reset();
            } else {
                recolor(&mut canvas, cell, old, seed, budget);
            }
        };
        studio.put_away(&canvas);
        progress
    }
}

/// Paints `cell` and its images, and rewrites their clues.
fn recolor<const CELLS: usize>(
    canvas: &mut Canvas<'_, '_, CELLS>,
    cell: Cell,
    color: u8,
    seed: u32,
    budget: &mut Budget,
) {
    canvas.paint(cell, color, budget);
    let size = canvas.size();
    for line in canvas.puzzle.rules.symmetries().images(size, cell).flat_map(Line::through) {
        canvas.puzzle.describe(line, seed);
        budget.charge(4 * u32::from(line.length(size)));
    }
}

impl<'a, R: Rng, const CELLS: usize> Task for HillClimber<'a, '_, R, CELLS> {
    type Output = Result<Puzzle<'a, CELLS>, GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let made = match done!(self.job.advance(&mut self.puzzle, budget)) {
            Ok(()) if self.difficulty > Difficulty::Line => done!(self.climb(budget)),
            made => made,
        };
        Progress::Done(made.map(|()| self.puzzle.clone()))
    }
}
