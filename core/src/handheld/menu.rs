//! What can be done at a cell.

use heapless::Vec;

use super::AnyRound;
use super::cursor::{arrows_are_moves, offset_of};
use crate::scene::Tiling;
use crate::{Action, Cell, Verb};

/// Sixteen digits, as many pencil marks, and some to spare.
const MOST_ACTIONS: usize = 40;

/// What a menu offers beside moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Command {
    /// Asks for a hint.
    Hint,
    /// Takes back a move.
    Undo,
    /// Makes it again.
    Redo,
    /// Changes between the whole board and a scale that can be read.
    Zoom,
    /// Shows the rules in words.
    Rules,
    /// Goes back to the start of the puzzle.
    Restart,
    /// Begins another.
    New,
    /// Leaves the game.
    Exit,
    /// Closes the menu.
    Back,
}

/// A line of a [`Menu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Row {
    /// Takes hold of a piece, for the arrows to move.
    Hold,
    /// The moves with this verb.
    Moves(Verb),
    /// Something other than a move.
    Command(Command),
}

impl Row {
    /// What the menu calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hold => "slide",
            Self::Moves(verb) => verb.name(),
            Self::Command(Command::Hint) => "hint",
            Self::Command(Command::Undo) => "undo",
            Self::Command(Command::Redo) => "redo",
            Self::Command(Command::Zoom) => "zoom",
            Self::Command(Command::Rules) => "rules",
            Self::Command(Command::Restart) => "restart",
            Self::Command(Command::New) => "new game",
            Self::Command(Command::Exit) => "exit",
            Self::Command(Command::Back) => "back",
        }
    }
}

/// The legal moves at one cell, a row for each verb, and then the commands.
pub struct Menu {
    can_hold: bool,
    actions: Vec<Action, MOST_ACTIONS>,
}

impl Menu {
    /// The menu of `cell` in `round`.
    pub fn at(cell: Cell, round: &dyn AnyRound) -> Self {
        let mut is_squares = false;
        round.scene(&mut |scene| is_squares = scene.board().tiling == Tiling::Squares);
        let mut menu = Self { can_hold: false, actions: Vec::new() };
        round.actions(&mut |action| {
            // Stones in squares fall, so any cell of a column will do.
            let falls = is_squares && action.verb == Verb::Place;
            let is_here = |at: Cell| at == cell || falls && at.column == cell.column;
            if offset_of(action.verb).is_some() {
                menu.can_hold = true;
            } else if action.cell.is_none_or(is_here) {
                // No cell of any game has more.
                let _ = menu.actions.push(action);
            }
        });
        menu.can_hold &= !arrows_are_moves(round);
        menu
    }

    /// Its lines, from the top.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        use Command::{Back, Exit, Hint, New, Redo, Restart, Rules, Undo, Zoom};
        let firsts = self.actions.iter().filter(|&action| {
            self.actions.iter().find(|other| other.verb == action.verb) == Some(action)
        });
        let commands = [Hint, Undo, Redo, Zoom, Rules, Restart, New, Exit, Back];
        (self.can_hold.then_some(Row::Hold).into_iter())
            .chain(firsts.map(|action| Row::Moves(action.verb)))
            .chain(commands.map(Row::Command))
    }

    /// The moves of `row`.
    pub fn actions(&self, row: Row) -> impl Iterator<Item = Action> {
        self.actions.iter().copied().filter(move |action| Row::Moves(action.verb) == row)
    }
}
