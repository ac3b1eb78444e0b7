//! Trying whether a puzzle is solved at some difficulty.

use crate::nonogram::solve::{Engine, EngineState, Event};
use crate::nonogram::{Difficulty, View};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Cell, Progress};

/// Beyond line logic, a trial solves at most so many lines for each cell, and so many in all.
const PATIENCE: u32 = 512;
const MOST_PATIENCE: u32 = 1 << 19;

pub enum Verdict {
    /// The puzzle has one solution, and this is what it takes to show it.
    Unique(Difficulty),
    /// It has several, or is too hard.
    Doubtful,
}

/// Runs an engine that has been reset, with no method stronger than `difficulty`. `probes` counts
/// its steps beyond line logic.
pub fn try_at(
    difficulty: Difficulty,
    engine: &mut Engine<'_>,
    view: View<'_>,
    probes: &mut u32,
    budget: &mut Budget,
) -> Progress<Verdict> {
    let patience = (PATIENCE * view.size().area() as u32).min(MOST_PATIENCE);
    loop {
        let is_over = matches!(done!(engine.step(view, budget)), Event::Exhausted);
        let EngineState { count, difficulty: reached, .. } = *engine.state;
        *probes += u32::from(reached > Difficulty::Line);
        if is_over && count == 1 {
            return Progress::Done(Verdict::Unique(reached));
        }
        let is_too_hard = reached > Difficulty::Line && engine.store.effort > patience;
        if is_over || is_too_hard || reached > difficulty || count > 1 {
            return Progress::Done(Verdict::Doubtful);
        }
    }
}

/// The cells that a doubtful trial left in doubt, listed in the engine.
#[derive(Clone, Copy)]
pub struct Doubts {
    pub count: usize,
}

impl Doubts {
    pub fn list(engine: &mut Engine<'_>, budget: &mut Budget) -> Self {
        let layout = engine.store.layout;
        engine.store.backtrack(0);
        let mut count = 0;
        for cell in layout.size.cells() {
            let number = layout.number(cell);
            let is_doubtful = match engine.state.count {
                0 | 1 => engine.store.value(number).is_none(),
                _ => engine.solution(0, cell) != engine.solution(1, cell),
            };
            engine.list.put(count, number as u32);
            count += usize::from(is_doubtful);
        }
        budget.charge(layout.size.area() as u32);
        Self { count }
    }

    pub fn cell(self, engine: &Engine<'_>, index: usize) -> Cell {
        // A search that is cut short may have settled every cell. Then the corner will do.
        engine.store.layout.cell(engine.list.span(0..self.count).at_or_default(index) as usize)
    }
}
