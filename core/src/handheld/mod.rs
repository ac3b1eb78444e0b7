//! The parts of a handheld, which know no game. Take as many as you like:
//!
//! | Part | Feature | Does |
//! | --- | --- | --- |
//! | [`Round`] | | Plays an export, with undo, hints and an opponent. As an [`AnyRound`] it hides which game that is. |
//! | [`Cursor`] | | Turns five buttons into moves and commands. |
//! | [`Handheld`] | | Puts those two together. |
//! | `Handheld::draw`, `draw_scene` | `embedded-graphics` | Draws on any display from 128x64 up. |
//! | `Saves` | `embedded-storage` | Keeps games in flash, through a power cut. |

mod any_round;
mod cursor;
#[cfg(feature = "embedded-graphics")]
mod display;
mod menu;
mod round;
#[cfg(feature = "embedded-storage")]
mod saves;

pub use any_round::{AnyRound, State};
pub use cursor::{Button, Choice, Cursor};
#[cfg(feature = "embedded-graphics")]
pub use display::{draw_list, draw_scene, draw_text};
pub use menu::{Command, Menu, Row};
pub use round::{OpenError, Round};
#[cfg(feature = "embedded-storage")]
pub use saves::{SaveError, Saves};

use crate::{FormatError, Size};

/// A round under five buttons.
pub struct Handheld<'r> {
    round: &'r mut dyn AnyRound,
    cursor: Cursor,
    /// For the next new game.
    seed: u32,
    shows_rules: bool,
    /// Whether the whole board is shown, even where that is too small to read.
    is_overview: bool,
    /// The lines of a text that have been scrolled past.
    scroll: u16,
    needs_drawing: bool,
    /// The round's [revision](AnyRound::revision) when it was last saved or restored.
    saved: u32,
    has_left: bool,
}

impl<'r> Handheld<'r> {
    /// Plays `round`. Its new games take their seeds from `seed` upwards.
    pub fn new(round: &'r mut dyn AnyRound, seed: u32) -> Self {
        Self {
            saved: round.revision(),
            round,
            cursor: Cursor::default(),
            seed,
            shows_rules: false,
            is_overview: false,
            scroll: 0,
            needs_drawing: true,
            has_left: false,
        }
    }

    /// What is being played.
    pub fn round(&mut self) -> &mut dyn AnyRound {
        self.round
    }

    /// Where the player is.
    pub const fn cursor(&self) -> &Cursor {
        &self.cursor
    }

    /// Whether the player has chosen [`Command::Exit`], to go back to your own menu.
    pub const fn has_left(&self) -> bool {
        self.has_left
    }

    /// Begins another puzzle with `seed`.
    pub fn new_game(&mut self, seed: u32) {
        self.round.new_game(seed);
        (self.seed, self.needs_drawing) = (seed.wrapping_add(1), true);
    }

    /// Goes on with a saved game.
    ///
    /// # Errors
    ///
    /// As [`Save::restore`](crate::Save::restore).
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        self.round.restore(bytes)?;
        (self.saved, self.needs_drawing) = (self.round.revision(), true);
        Ok(())
    }

    /// Whether the game has changed since this last said so, and is in a state to be saved.
    pub fn take_change(&mut self) -> bool {
        self.round.state() == State::Ready
            && core::mem::replace(&mut self.saved, self.round.revision()) != self.saved
    }

    /// Acts on a button. While a text is shown, up and down scroll it, and select takes a hint.
    pub fn press(&mut self, button: Button) {
        (self.needs_drawing, self.has_left) = (true, false);
        let hint = self.round.hint();
        if hint.is_none() && !self.shows_rules {
            self.round.dismiss();
            return self
                .cursor
                .press(button, self.round)
                .into_iter()
                .for_each(|it| self.choose(it));
        }
        match (button, hint) {
            (Button::Up, _) => self.scroll = self.scroll.saturating_sub(1),
            (Button::Down, _) => self.scroll = self.scroll.saturating_add(1),
            _ if self.shows_rules => self.shows_rules = false,
            (Button::Select, Some(action)) => self.choose(Choice::Play(action)),
            _ => self.round.dismiss(),
        }
    }

    /// Does what the cursor's menu offers, as for a button of its own.
    pub fn choose(&mut self, choice: Choice) {
        (self.needs_drawing, self.shows_rules, self.scroll) = (true, false, 0);
        match choice {
            Choice::Play(action) if self.round.play(action) => {
                self.cursor.follow(action, self.size())
            }
            Choice::Play(_) | Choice::Command(Command::Back) => {}
            Choice::Command(Command::Hint) => self.round.ask_hint(),
            Choice::Command(Command::Undo) => _ = self.round.undo(),
            Choice::Command(Command::Redo) => _ = self.round.redo(),
            Choice::Command(Command::Zoom) => self.is_overview ^= true,
            Choice::Command(Command::Rules) => self.shows_rules = true,
            Choice::Command(Command::Restart) => self.round.restart(),
            Choice::Command(Command::New) => self.new_game(self.seed),
            Choice::Command(Command::Exit) => self.has_left = true,
        }
    }

    /// Does a slice of the work in hand, and says whether the display is out of date. If there has
    /// been no game yet, it begins one.
    pub fn step(&mut self) -> bool {
        if self.round.state() == State::NoPuzzle && !self.round.has_message() {
            self.new_game(self.seed);
        }
        let before = self.round.state();
        if before.is_busy() && self.round.step() != before {
            self.needs_drawing = true;
            if before == State::Generating {
                // A new board may mark its one safe cell.
                self.cursor = Cursor::default();
            }
            if let Some(cell) = self.round.hint().and_then(|action| action.cell) {
                self.cursor.go_to(cell);
            }
        }
        if self.needs_drawing {
            self.cursor.enter(self.round);
        }
        core::mem::take(&mut self.needs_drawing)
    }

    fn size(&self) -> Size {
        cursor::size_of(self.round)
    }
}
