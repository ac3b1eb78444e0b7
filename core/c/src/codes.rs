//! The numbers of `gridlet.h`, for results, verbs and buttons.

use core::ffi::c_int;

use gridlet_core::handheld::{Button, OpenError};
use gridlet_core::{Action, Cell, FormatError, Player, Status, Verb};

pub const OK: c_int = 0;
pub const BUSY: c_int = 1;

#[derive(Clone, Copy)]
pub enum Error {
    Null = -1,
    TooSmall = -2,
    TooLarge = -3,
    Damaged = -4,
    Newer = -5,
    OtherGame = -6,
    NoPuzzle = -7,
    Refused = -8,
    OutOfRange = -9,
}

pub fn answer(call: impl FnOnce() -> Result<c_int, Error>) -> c_int {
    call().unwrap_or_else(|error| error as c_int)
}

impl From<FormatError> for Error {
    fn from(error: FormatError) -> Self {
        match error {
            FormatError::Newer => Self::Newer,
            FormatError::OtherGame => Self::OtherGame,
            FormatError::NoRoom => Self::TooLarge,
            _ => Self::Damaged,
        }
    }
}

impl From<OpenError> for Error {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Format(error) => error.into(),
            OpenError::TooLarge => Self::TooLarge,
            OpenError::Workspace(_) => Self::TooSmall,
            // The checksum was right, so they are as they were written.
            _ => Self::Newer,
        }
    }
}

pub fn status(status: (Status, Option<Player>)) -> c_int {
    match status {
        (Status::Playing, _) => 0,
        (Status::Won, None) => 1,
        (Status::Lost, _) => 2,
        (Status::Draw, _) => 3,
        (Status::Won, Some(Player::Black)) => 4,
        (Status::Won, Some(Player::White)) => 5,
    }
}

pub const BUTTONS: [Button; 5] =
    [Button::Up, Button::Down, Button::Left, Button::Right, Button::Select];

/// By their codes. A new one goes at the end.
const VERBS: &[Verb] = {
    use Verb::*;
    &[
        Fill, Cross, Erase, Up, Down, Left, Right, Set, Note, Notes, Open, Flag, Chord, Place,
        Take, Defer, Unsure, Move,
    ]
};

const NOWHERE: Cell = Cell::new(255, 255);

/// Whether each of `verbs` has a code.
pub const fn has_codes(verbs: &[Verb]) -> bool {
    const fn is_among(verb: Verb, known: &[Verb]) -> bool {
        matches!(known, [first, rest @ ..] if *first as u8 == verb as u8 || is_among(verb, rest))
    }
    if let [first, rest @ ..] = verbs { is_among(*first, VERBS) && has_codes(rest) } else { true }
}

#[repr(C)]
pub struct FlatAction {
    verb: u8,
    row: u8,
    column: u8,
    value: u16,
}

impl FlatAction {
    pub fn read(&self) -> Result<Action, Error> {
        let verb = *VERBS.get(usize::from(self.verb)).ok_or(Error::OutOfRange)?;
        let cell = Some(Cell::new(self.row, self.column)).filter(|&cell| cell != NOWHERE);
        Ok(Action { verb, cell, value: self.value })
    }
}

impl From<Action> for FlatAction {
    fn from(Action { verb, cell, value }: Action) -> Self {
        let Cell { row, column } = cell.unwrap_or(NOWHERE);
        Self { verb: VERBS.iter().take_while(|&&it| it != verb).count() as u8, row, column, value }
    }
}
