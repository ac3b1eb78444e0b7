//! The interface that hides which game is being played.

use core::fmt;

use crate::scene::Scene;
use crate::{Action, Cell, Export, FormatError, Player, Status};

/// What a round is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum State {
    /// It has had no puzzle yet, or its message says why none could be made.
    NoPuzzle,
    /// It is making a puzzle.
    Generating,
    /// It is looking for a hint.
    Hinting,
    /// The computer is thinking about its move.
    Replying,
    /// It waits for the player.
    Ready,
}

impl State {
    /// Whether there is work for [`step`](AnyRound::step).
    pub const fn is_busy(self) -> bool {
        !matches!(self, Self::NoPuzzle | Self::Ready)
    }

    /// Whether there is a game to draw and to play.
    pub const fn has_game(self) -> bool {
        !matches!(self, Self::NoPuzzle | Self::Generating)
    }
}

/// A [`Round`](super::Round) of any game. No call takes long.
pub trait AnyRound {
    /// What is being played.
    fn export(&self) -> Export<'_>;

    /// What it is doing.
    fn state(&self) -> State;

    /// How the game stands, and who has won one for two.
    fn status(&self) -> (Status, Option<Player>);

    /// A number that changes whenever the game does.
    fn revision(&self) -> u32;

    /// Hands `visit` the position, if there is one.
    fn scene(&self, visit: &mut dyn FnMut(&dyn Scene));

    /// Hands `visit` each legal move.
    fn actions(&self, visit: &mut dyn FnMut(Action));

    /// Whether `action` means a move, which the rules may yet refuse.
    fn understands(&self, action: Action) -> bool;

    /// Takes a puzzle from the export, counting round by `seed`, or if it has none begins to make one.
    fn new_game(&mut self, seed: u32);

    /// Does a slice of the work in hand.
    fn step(&mut self) -> State;

    /// Makes a move, and says whether it did. The message has the reason if not.
    fn play(&mut self, action: Action) -> bool;

    /// Takes back a move with its reply, and says whether there was one.
    fn undo(&mut self) -> bool;

    /// Makes an undone move again, and says whether there was one.
    fn redo(&mut self) -> bool;

    /// Goes back to the start of the puzzle.
    fn restart(&mut self);

    /// Begins a hint, if it is the player's turn.
    fn ask_hint(&mut self);

    /// The move of the hint, from when that is found until the game changes or it is dismissed.
    fn hint(&self) -> Option<Action>;

    /// Hands `visit` the cells that the hint points to.
    fn hint_cells(&self, visit: &mut dyn FnMut(Cell));

    /// Whether there is a hint or an error to tell of.
    fn has_message(&self) -> bool;

    /// Writes the reason for the hint, or why the last call or the last work failed.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    fn message(&self, out: &mut dyn fmt::Write) -> fmt::Result;

    /// Forgets the message, unless it says why there is no puzzle.
    fn dismiss(&mut self);

    /// As [`Save::save`](crate::Save::save), for a round that [has a game](State::has_game).
    ///
    /// # Errors
    ///
    /// If `buffer` is too small.
    fn save<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], FormatError>;

    /// Goes on with a saved game.
    ///
    /// # Errors
    ///
    /// As [`Save::restore`](crate::Save::restore). Nothing has then changed.
    fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError>;
}
