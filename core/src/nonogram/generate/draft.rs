//! Draw a picture, try to solve it, and retouch it where the solver stalls.

use super::GenerateError;
use super::canvas::Canvas;
use super::trial::{Doubts, Verdict, try_at};
use crate::nonogram::solve::Engine;
use crate::nonogram::{Difficulty, Line};
use crate::random::{Rng, XorShiftRng, below};
use crate::task::done;
use crate::{Budget, Progress, Size};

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
    Clearing,
    /// Strokes of one radius, before the finer ones.
    Drawing {
        radius: u8,
        strokes: usize,
    },
    /// Closing narrow gaps, until a whole round of `clean` lines has none.
    Mending {
        line: usize,
        clean: usize,
    },
    Describing {
        line: usize,
    },
    Solving,
    Repairing {
        doubts: Doubts,
        repairs: usize,
    },
    /// Giving away the cells that the rules ask for and that solving did not need.
    Revealing,
    Done(Result<(), GenerateError>),
}

const MENDING: Stage = Stage::Mending { line: 0, clean: 0 };

#[derive(Default)]
struct Tally {
    pictures: u16,
    rounds: u16,
    /// The givens that the rules still ask for.
    givens_left: usize,
    /// The repairs of this round that are to be givens on top of those.
    extra_givens: usize,
}

pub struct Drafter<const CELLS: usize> {
    pub size: Size,
    pub difficulty: Difficulty,
    pub rng: XorShiftRng,
    stage: Stage,
    tally: Tally,
}

impl<const CELLS: usize> Drafter<CELLS> {
    pub fn new(size: Size, difficulty: Difficulty, rng: XorShiftRng) -> Self {
        Self { size, difficulty, rng, stage: Stage::Clearing, tally: Tally::default() }
    }

    pub fn advance(
        &mut self,
        canvas: &mut Canvas<'_, '_, CELLS>,
        engine: &mut Engine<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        loop {
            match self.stage {
                Stage::Done(result) => return Progress::Done(result),
                _ if budget.is_spent() => return Progress::Paused,
                _ => self.stage = done!(self.step(canvas, engine, budget)),
            }
        }
    }

    /// Does one piece of work, and returns the stage that follows.
    fn step(
        &mut self,
        canvas: &mut Canvas<'_, '_, CELLS>,
        engine: &mut Engine<'_>,
        budget: &mut Budget,
    ) -> Progress<Stage> {
        let (rules, lines) = (canvas.puzzle.rules, Line::count(self.size));
        Progress::Done(match self.stage {
            Stage::Clearing => self.clear(canvas, budget),
            Stage::Drawing { radius, strokes: 0 } if radius <= self.finest() => MENDING,
            Stage::Drawing { radius, strokes: 0 } => {
                self.drawing(canvas, radius - radius.div_ceil(4))
            }
            Stage::Drawing { radius, strokes } => {
                canvas.stroke(radius, &mut self.rng, budget);
                Stage::Drawing { radius, strokes: strokes - 1 }
            }
            Stage::Mending { clean, .. } if clean == lines || rules.gap() == 1 => {
                self.begin_round(canvas)
            }
            Stage::Mending { line, .. } if canvas.close_gap(Line::at(self.size, line), budget) => {
                Stage::Mending { line, clean: 0 }
            }
            Stage::Mending { line, clean } => Stage::Mending {
                line: if line + 1 == lines { 0 } else { line + 1 },
                clean: clean + 1,
            },
            Stage::Describing { line } if line < lines => {
                canvas.puzzle.describe(Line::at(self.size, line), canvas.seed);
                budget.charge(4 * engine.store.layout.longest() as u32);
                Stage::Describing { line: line + 1 }
            }
            Stage::Describing { .. } => {
                engine.reset();
                Stage::Solving
            }
            Stage::Solving => {
                let view = canvas.puzzle.view();
                let verdict = done!(try_at(self.difficulty, engine, view, &mut 0, budget));
                self.judge(canvas, verdict, engine, budget)
            }
            Stage::Repairing { repairs: 0, .. } => MENDING,
            Stage::Repairing { doubts, repairs } => {
                self.repair(canvas, doubts, engine, budget);
                Stage::Repairing { doubts, repairs: repairs - 1 }
            }
            Stage::Revealing => self.reveal(canvas, budget),
            Stage::Done(result) => Stage::Done(result),
        })
    }

    fn clear(&mut self, canvas: &mut Canvas<'_, '_, CELLS>, budget: &mut Budget) -> Stage {
        if self.tally.pictures == PICTURES {
            return Stage::Done(Err(GenerateError::GaveUp));
        }
        if canvas.puzzle.clear(self.size).is_err() {
            return Stage::Done(Err(GenerateError::TooLarge));
        }
        budget.charge(self.size.area() as u32 / 8);
        (canvas.puzzle.colors, canvas.filled) = (canvas.puzzle.rules.colors(), 0);
        // The per cent to fill, and the first strokes' radius: the sparser and the more speckled a
        // picture is, the harder.
        let side = self.size.width().min(self.size.height());
        let (aim, radius) = match self.difficulty {
            Difficulty::Line => (53, side / 6),
            Difficulty::Probing => (48, side / 12),
            Difficulty::Search => ((40 + usize::from(side) / 8).min(50), side / 28),
        };
        (canvas.aim, canvas.seed) = (aim, self.rng.next_u32());
        self.tally = Tally {
            pictures: self.tally.pictures + 1,
            rounds: 0,
            givens_left: usize::from(canvas.puzzle.rules.revealed()).min(self.size.area() / 2),
            extra_givens: 0,
        };
        self.drawing(canvas, radius)
    }

    /// Specks make a large picture ambiguous, so its finest stroke is broader.
    fn finest(&self) -> u8 {
        self.size.width().min(self.size.height()) / 32
    }

    /// The first strokes cover the board; those after them add ever less.
    fn drawing(&self, canvas: &Canvas<'_, '_, CELLS>, radius: u8) -> Stage {
        let side = 2 * usize::from(radius) + 1;
        let images = canvas.puzzle.rules.symmetries().0.count_ones() as usize;
        let thinning = if canvas.filled == 0 { 1 } else { 3 + 5 * usize::from(radius == 0) };
        let strokes = (2 * self.size.area()).checked_div(side * side * images * thinning);
        Stage::Drawing { radius, strokes: strokes.unwrap_or(0) + 1 }
    }

    fn begin_round(&mut self, canvas: &Canvas<'_, '_, CELLS>) -> Stage {
        self.tally.rounds += 1;
        if self.tally.rounds > ROUNDS {
            Stage::Clearing
        } else if canvas.is_balanced() {
            Stage::Describing { line: 0 }
        } else {
            let radius = self.finest().max(canvas.puzzle.rules.gap().min(64) / 2);
            Stage::Drawing { radius, strokes: 1 + self.size.area() / 64 }
        }
    }

    fn judge(
        &mut self,
        canvas: &mut Canvas<'_, '_, CELLS>,
        verdict: Verdict,
        engine: &mut Engine<'_>,
        budget: &mut Budget,
    ) -> Stage {
        match verdict {
            Verdict::Doubtful => {
                let doubts = Doubts::list(engine, budget);
                let has_spent_givens = self.tally.givens_left == 0 && doubts.count > 0;
                if has_spent_givens && canvas.puzzle.rules.may_hide() && self.is_hopeless() {
                    // These rounds are not counted: each adds a given, so they come to an end.
                    self.tally.rounds -= 1;
                    let repairs = 1 + doubts.count / DOUBTS_PER_GIVEN;
                    self.tally.extra_givens = repairs;
                    return Stage::Repairing { doubts, repairs };
                }
                // A hard puzzle is retouched sparingly, so that it stays hard.
                let repairs = doubts.count / DOUBTS_PER_REPAIR;
                let repairs =
                    if self.difficulty > Difficulty::Line { repairs / 4 } else { repairs };
                Stage::Repairing { doubts, repairs: repairs + 1 }
            }
            // Too easy: specks make it harder.
            Verdict::Unique(difficulty) if difficulty < self.difficulty => {
                Stage::Drawing { radius: 0, strokes: 1 + self.size.area() / 32 }
            }
            Verdict::Unique(_) if self.tally.givens_left > 0 => Stage::Revealing,
            Verdict::Unique(_) => Stage::Done(Ok(())),
        }
    }

    fn is_hopeless(&self) -> bool {
        self.tally.rounds > ROUNDS_BEFORE_GIVENS
            && usize::from(self.tally.pictures) * self.size.area() >= CELLS_BEFORE_GIVENS
    }

    /// Settles a doubtful cell: by giving it away while the rules allow, else by changing it.
    fn repair(
        &mut self,
        canvas: &mut Canvas<'_, '_, CELLS>,
        doubts: Doubts,
        engine: &Engine<'_>,
        budget: &mut Budget,
    ) {
        let candidates =
            (0..CANDIDATES).map(|_| doubts.cell(engine, below(&mut self.rng, doubts.count)));
        let cell = candidates.max_by_key(|&cell| canvas.appeal(cell)).unwrap_or_default();
        budget.charge(8 * CANDIDATES as u32);
        if self.tally.extra_givens > 0 {
            self.tally.extra_givens -= 1;
            canvas.give(cell);
        } else if self.tally.givens_left > 0 {
            self.tally.givens_left -= usize::from(canvas.give(cell));
        } else {
            canvas.flip(cell, budget);
        }
    }

    fn reveal(&mut self, canvas: &mut Canvas<'_, '_, CELLS>, budget: &mut Budget) -> Stage {
        let cell = canvas.random_cell(&mut self.rng);
        budget.charge(4);
        self.tally.givens_left -= usize::from(canvas.give(cell));
        match self.tally.givens_left {
            0 => MENDING,
            _ => Stage::Revealing,
        }
    }
}
