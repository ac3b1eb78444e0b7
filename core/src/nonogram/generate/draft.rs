//! Draw a picture, try to solve it, and retouch it where the solver stalls.

use super::canvas::Canvas;
use super::climb::Climb;
use super::trial::{list_doubts, try_at};
use super::{GenerateError, Made};
use crate::nonogram::solve::Engine;
use crate::nonogram::{Difficulty, Line};
use crate::random::Rng;
use crate::slices::Slice;
use crate::task::done;
use crate::{Progress, Size};

/// A picture that is not finished after so many rounds of retouching is drawn anew, so many times.
const ROUNDS: u16 = 200;
const PICTURES: u16 = 40;
/// A round retouches one cell, and one more for every so many that are in doubt.
const DOUBTS_PER_REPAIR: usize = 16;
/// Hidden lengths can leave too little for any picture. Givens take over from retouching after so
/// many rounds, once pictures of so many cells in all have been tried, one for so many doubts.
const ROUNDS_BEFORE_GIVENS: u16 = 50;
const CELLS_BEFORE_GIVENS: usize = 600;
const DOUBTS_PER_GIVEN: usize = 128;
/// Each repair takes the best of so many doubtful cells.
const CANDIDATES: usize = 16;

#[derive(Clone, Copy)]
enum Stage {
    /// Beginning a picture.
    Clearing,
    /// Strokes of one radius, before the finer ones.
    Drawing { radius: u8, strokes: usize },
    /// Closing narrow gaps, until a whole round of `clean` lines has none.
    Mending { line: usize, clean: usize },
    /// Writing the clues.
    Describing { line: usize },
    /// Trying the puzzle.
    Solving,
    /// Settling some of the doubts that the engine lists.
    Repairing { doubts: usize, repairs: usize },
    /// Giving away the cells that the rules ask for and that solving did not need.
    Revealing,
    /// With a puzzle, or without.
    Done(Result<(), GenerateError>),
}

const MENDING: Stage = Stage::Mending { line: 0, clean: 0 };

/// How far a [`Drafter`] has come.
pub struct Draft {
    pub size: Size,
    pub difficulty: Difficulty,
    stage: Stage,
    pictures: u16,
    rounds: u16,
    /// The givens that the rules still ask for.
    givens_left: usize,
    /// The repairs of this round that are to be givens on top of those.
    extra_givens: usize,
}

impl Draft {
    pub const fn new(size: Size, difficulty: Difficulty) -> Self {
        let stage = Stage::Clearing;
        Self { size, difficulty, stage, pictures: 0, rounds: 0, givens_left: 0, extra_givens: 0 }
    }
}

/// One step of the job, with all that it works on.
pub struct Drafter<'a, 'p, 'w, const CELLS: usize> {
    pub canvas: Canvas<'a, 'p, CELLS>,
    pub engine: &'p mut Engine<'w>,
    pub draft: &'p mut Draft,
    pub climb: &'p mut Climb,
}

impl<const CELLS: usize> Drafter<'_, '_, '_, CELLS> {
    pub fn advance(&mut self) -> Made {
        loop {
            match self.draft.stage {
                Stage::Done(result) => return Progress::Done(result),
                _ if self.canvas.budget.is_spent() => return Progress::Paused,
                _ => self.draft.stage = done!(self.step()),
            }
        }
    }

    /// Does one piece of work, and returns the stage that follows.
    fn step(&mut self) -> Progress<Stage> {
        let (size, finest, canvas) = (self.draft.size, self.finest(), &mut self.canvas);
        let (gap, lines) = (canvas.puzzle.rules.gap(), Line::count(size));
        Progress::Done(match self.draft.stage {
            Stage::Clearing => self.clear(),
            Stage::Drawing { radius, strokes: 0 } if radius <= finest => MENDING,
            Stage::Drawing { radius, strokes: 0 } => self.drawing(radius - radius.div_ceil(4)),
            Stage::Drawing { radius, strokes } => {
                canvas.stroke(radius);
                Stage::Drawing { radius, strokes: strokes - 1 }
            }
            Stage::Mending { clean, .. } if clean == lines || gap == 1 => self.begin_round(),
            Stage::Mending { line, .. } if canvas.close_gap(Line::at(size, line)) => {
                Stage::Mending { line, clean: 0 }
            }
            Stage::Mending { line, clean } => {
                let line = if line + 1 == lines { 0 } else { line + 1 };
                Stage::Mending { line, clean: clean + 1 }
            }
            Stage::Describing { line } if line < lines => {
                canvas.describe(Line::at(size, line));
                Stage::Describing { line: line + 1 }
            }
            Stage::Describing { .. } => {
                self.engine.reset();
                Stage::Solving
            }
            Stage::Solving => {
                let (wanted, view) = (self.draft.difficulty, canvas.puzzle.view());
                match done!(try_at(wanted, self.engine, view, &mut 0, canvas.budget)) {
                    None => self.begin_repairs(),
                    // Too easy: specks make it harder.
                    Some(reached) if reached < wanted => {
                        Stage::Drawing { radius: 0, strokes: 1 + size.area() / 32 }
                    }
                    _ if self.draft.givens_left > 0 => Stage::Revealing,
                    _ => Stage::Done(Ok(())),
                }
            }
            Stage::Repairing { repairs: 0, .. } => MENDING,
            Stage::Repairing { doubts, repairs } => {
                self.repair(doubts);
                Stage::Repairing { doubts, repairs: repairs - 1 }
            }
            Stage::Revealing => {
                let cell = canvas.random_cell();
                canvas.budget.charge(4);
                self.draft.givens_left -= usize::from(canvas.give(cell));
                if self.draft.givens_left == 0 { MENDING } else { Stage::Revealing }
            }
            done @ Stage::Done(_) => done,
        })
    }

    fn clear(&mut self) -> Stage {
        let (Canvas { puzzle, state, budget }, draft) = (&mut self.canvas, &mut *self.draft);
        let size = draft.size;
        if draft.pictures == PICTURES {
            return Stage::Done(Err(GenerateError::GaveUp));
        } else if puzzle.clear(size).is_err() {
            return Stage::Done(Err(GenerateError::TooLarge));
        }
        budget.charge(size.area() as u32 / 8);
        // The per cent to fill, and the first strokes' radius: the sparser and the more speckled a
        // picture is, the harder.
        let side = size.width().min(size.height());
        let (aim, radius) = match draft.difficulty {
            Difficulty::Line => (53, side / 6),
            Difficulty::Probing => (48, side / 12),
            Difficulty::Search => ((40 + usize::from(side) / 8).min(50), side / 28),
        };
        puzzle.colors = puzzle.rules.colors();
        (state.filled, state.aim, state.seed) = (0, aim, state.rng.next_u32());
        (draft.pictures, draft.rounds, draft.extra_givens) = (draft.pictures + 1, 0, 0);
        draft.givens_left = usize::from(puzzle.rules.revealed()).min(size.area() / 2);
        self.drawing(radius)
    }

    /// Specks make a large picture ambiguous, so its finest stroke is broader.
    fn finest(&self) -> u8 {
        self.draft.size.width().min(self.draft.size.height()) / 32
    }

    /// The first strokes cover the board; those after them add ever less.
    fn drawing(&self, radius: u8) -> Stage {
        let (side, is_first) = (2 * usize::from(radius) + 1, self.canvas.state.filled == 0);
        let images = self.canvas.puzzle.rules.symmetries().0.count_ones() as usize;
        let thinning = if is_first { 1 } else { 3 + 5 * usize::from(radius == 0) };
        let strokes = (2 * self.draft.size.area()).checked_div(side * side * images * thinning);
        Stage::Drawing { radius, strokes: strokes.unwrap_or(0) + 1 }
    }

    fn begin_round(&mut self) -> Stage {
        self.draft.rounds += 1;
        if self.draft.rounds > ROUNDS {
            Stage::Clearing
        } else if self.canvas.is_balanced() {
            Stage::Describing { line: 0 }
        } else {
            let radius = self.finest().max(self.canvas.puzzle.rules.gap().min(64) / 2);
            Stage::Drawing { radius, strokes: 1 + self.draft.size.area() / 64 }
        }
    }

    fn begin_repairs(&mut self) -> Stage {
        let (doubts, draft) = (list_doubts(self.engine, self.canvas.budget), &mut *self.draft);
        let is_hopeless = draft.rounds > ROUNDS_BEFORE_GIVENS
            && usize::from(draft.pictures) * draft.size.area() >= CELLS_BEFORE_GIVENS;
        let has_spent_givens = draft.givens_left == 0 && doubts > 0;
        if is_hopeless && has_spent_givens && self.canvas.puzzle.rules.may_hide() {
            // These rounds are not counted: each adds a given, so they come to an end.
            (draft.rounds, draft.extra_givens) = (draft.rounds - 1, 1 + doubts / DOUBTS_PER_GIVEN);
            return Stage::Repairing { doubts, repairs: draft.extra_givens };
        }
        // A hard puzzle is retouched sparingly, so that it stays hard.
        let counted = if draft.difficulty > Difficulty::Line { doubts / 4 } else { doubts };
        Stage::Repairing { doubts, repairs: 1 + counted / DOUBTS_PER_REPAIR }
    }

    /// Settles a doubtful cell: by giving it away while the rules allow, else by changing it.
    fn repair(&mut self, doubts: usize) {
        let (canvas, list) = (&mut self.canvas, self.engine.list.span(0..doubts));
        let candidates = (0..CANDIDATES).map(|_| {
            // A search that was cut short may have left no doubt. Then the corner will do.
            let number = list.at_or_default(canvas.below(doubts));
            let cell = self.engine.store.layout.cell(number as usize);
            (canvas.appeal(cell), cell)
        });
        let (_, cell) = candidates.max_by_key(|&(appeal, _)| appeal).unwrap_or_default();
        canvas.budget.charge(8 * CANDIDATES as u32);
        if self.draft.extra_givens > 0 {
            self.draft.extra_givens -= 1;
            canvas.give(cell);
        } else if self.draft.givens_left > 0 {
            self.draft.givens_left -= usize::from(canvas.give(cell));
        } else {
            canvas.flip(cell);
        }
    }
}
