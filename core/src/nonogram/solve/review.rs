//! How the marks of one line stand against its clue.

use super::SolveError;
use super::automaton::place;
use super::store::{Counters, Store};
use crate::nonogram::{Line, View};
use crate::slices::Slice;
use crate::{Arena, Budget};

/// How the marks of one line stand against its clue. It looks at no other line, so it gives away
/// nothing that the player cannot see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Review {
    broken: bool,
    finished: [u8; 32],
}

impl Review {
    /// Reviews `line`, in a workspace that suits the puzzle.
    ///
    /// # Errors
    ///
    /// If the workspace is too small.
    pub fn of<'w>(
        view: View<'_>,
        line: Line,
        workspace: impl Into<Arena<'w>>,
    ) -> Result<Self, SolveError> {
        let store = Store::new(view.layout(), Counters::default(), &mut workspace.into());
        let mut store = store.map_err(|_| SolveError::OutOfWorkspace)?;
        let Some(index) = Line::all(view.size()).position(|other| other == line) else {
            return Ok(Self::default());
        };
        store.load(index, view, &mut Budget::slice());
        if store.examine(index, &mut Budget::slice()).is_none() {
            return Ok(Self { broken: true, ..Self::default() });
        }

        let (automaton, length) = (store.automata.of(index), line.length(view.size()));
        let mut review = Self::default();
        let is_met = view.is_met(line);
        let band = |position: u8| automaton.band(store.sweep, position.into());
        let is_marked = |position: u8| view.at(line.cell(position)).is_some();
        for (index, (_, own)) in place(view.clues.runs(line), view.rules.gap()).enumerate() {
            // Finished: wherever the run may be, it is for certain, and marked.
            let mut reach =
                (0..length).filter(|&at| band(at).start < own.end && own.start < band(at).end);
            let is_certain = |at| own.start <= band(at).start && band(at).end <= own.end;
            if is_met || reach.all(|at| is_certain(at) && is_marked(at)) {
                review.finished.update(index / 8, |bits| *bits |= 1 << (index % 8));
            }
        }
        Ok(review)
    }

    /// Whether no arrangement of the clue fits the marks.
    pub const fn is_broken(&self) -> bool {
        self.broken
    }

    /// Whether the run at `index` in the clue is filled in, and can be no other run.
    pub fn is_finished(&self, index: usize) -> bool {
        self.finished.at_or_default(index / 8) >> (index % 8) & 1 != 0
    }
}
