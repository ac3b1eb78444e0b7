//! The search that works under any rules.

mod blame;
mod board;
mod cells;
mod implied;
mod linear;
mod program;
mod propagate;
mod search;
mod setup;
mod solver;

use self::blame::Blame;
use self::board::Board;
pub(super) use self::cells::PerCell;
use self::program::Program;
use self::search::Guess;
pub(super) use self::search::{Order, Search};
pub(super) use self::setup::Setup;
pub use self::solver::{Solution, SolveError, Solver};
use super::Rules;
use super::cursor::Cursor;
use super::digits::{bit, is_fixed};
use crate::slices::Slice;

/// The board, the constraints and the state of a search: a [`Workspace`](super::Workspace) as the solver uses it.
pub(super) struct Engine<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> {
    board: Board<SIDE, BLOCKS>,
    program: Program<SIDE, ROOM>,
    /// The mask of every digit.
    all: u16,
    /// The next constraint to set up.
    cursor: Cursor,
    /// Whether a contradiction showed before any search.
    impossible: bool,
    /// The plain sum that each cell is in, for the implied sums.
    cages: PerCell<u16, SIDE>,
    has_cages: bool,
    guesses: PerCell<Guess, SIDE>,
    blame: Blame<SIDE>,
    pub(super) solution: PerCell<u8, SIDE>,
    /// Scratch space, which would be too much for a small stack.
    spare_cells: PerCell<u8, SIDE>,
    spare_masks: PerCell<u16, SIDE>,
}

impl<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Engine<SIDE, BLOCKS, ROOM> {
    pub(super) const fn new() -> Self {
        Self {
            board: Board::new(),
            program: Program::new(),
            all: 0,
            cursor: Cursor::START,
            impossible: false,
            cages: PerCell::new(0),
            has_cages: false,
            guesses: PerCell::new(Guess::NONE),
            blame: Blame::new(),
            solution: PerCell::new(0),
            spare_cells: PerCell::new(0),
            spare_masks: PerCell::new(0),
        }
    }

    fn reset(&mut self, rules: Rules<'_>) {
        (self.all, self.cursor) = (rules.all(), Cursor::START);
        self.board.reset(rules.side(), self.all);
        self.program.reset(rules.side());
        self.cages.fill(0);
        (self.impossible, self.has_cages) = (false, false);
    }

    /// The words of the program, for other work. It must be set up again afterwards.
    pub(super) const fn room(&mut self) -> &mut [u16] {
        &mut self.program.words
    }

    /// The candidates removed so far, for [`rewind`](Self::rewind).
    pub(super) const fn mark(&self) -> u16 {
        self.board.removals
    }

    /// Goes back to a position that was possible, and whose consequences had all been drawn.
    pub(super) fn rewind(&mut self, mark: u16) {
        self.undo(mark);
        self.impossible = false;
    }

    /// Whether the peers of the cell at `index` hold all digits but one.
    pub(super) fn is_naked_single(&self, index: usize, digits: &[u8]) -> bool {
        let seen = self.board.peers.at(index).fold(0, |seen, peer| seen | bit(digits.at(peer)));
        is_fixed(self.all & !seen)
    }

    /// Leaves only `allowed` in the cell at `index`, before a search.
    pub(super) fn restrict(&mut self, index: usize, allowed: u16) {
        self.impossible |= self.board.keep(index as u8, allowed).is_none();
    }

    /// Enters the digits of a grid that has 0 for an empty cell, before a search.
    pub(super) fn enter(&mut self, digits: &[u8]) {
        for (index, &digit) in digits.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            self.restrict(index, bit(digit));
        }
    }
}
