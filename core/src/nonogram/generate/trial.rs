//! Trying whether a puzzle is solved at some difficulty.

use crate::nonogram::solve::{Engine, EngineState, Event};
use crate::nonogram::{Difficulty, View};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

/// Beyond line logic, a trial solves at most so many lines for each cell, and so many in all.
const PATIENCE: u32 = 512;
const MOST_PATIENCE: u32 = 1 << 19;

/// Runs an engine that has been reset, with no method stronger than `difficulty`. `probes` counts
/// its steps beyond line logic. The result is what it took to prove the solution unique, if that
/// was done.
pub fn try_at(
    difficulty: Difficulty,
    engine: &mut Engine<'_>,
    view: View<'_>,
    probes: &mut u32,
    budget: &mut Budget,
) -> Progress<Option<Difficulty>> {
    let patience = (PATIENCE * view.size().area() as u32).min(MOST_PATIENCE);
    loop {
        let is_over = matches!(done!(engine.step(view, budget)), Event::Exhausted);
        let EngineState { count, difficulty: reached, .. } = *engine.state;
        *probes += u32::from(reached > Difficulty::Line);
        if is_over && count == 1 {
            return Progress::Done(Some(reached));
        }
        let is_too_hard = reached > Difficulty::Line && engine.store.effort > patience;
        if is_over || is_too_hard || reached > difficulty || count > 1 {
            return Progress::Done(None);
        }
    }
}

/// Lists in the engine the cells that a failed trial left in doubt, and returns how many they are.
pub fn list_doubts(engine: &mut Engine<'_>, budget: &mut Budget) -> usize {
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
    count
}
