//! Five buttons, made into moves and commands.

use super::{AnyRound, Command, Menu, Row};
use crate::scene::Figure;
use crate::{Action, Cell, Offset, Size, Verb};

/// One of five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Button {
    /// Up.
    Up,
    /// Down.
    Down,
    /// Left.
    Left,
    /// Right.
    Right,
    /// Opens the menu, and takes what it points to.
    Select,
}

/// The buttons that point somewhere.
const WAYS: [(Button, Verb, Offset); 4] = [
    (Button::Up, Verb::Up, Offset::new(-1, 0)),
    (Button::Down, Verb::Down, Offset::new(1, 0)),
    (Button::Left, Verb::Left, Offset::new(0, -1)),
    (Button::Right, Verb::Right, Offset::new(0, 1)),
];

/// What the player has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Choice {
    /// A move.
    Play(Action),
    /// Anything else.
    Command(Command),
}

/// A place on the board, and in the [`Menu`] of that cell.
///
/// The arrows move it, round the edges, or move the tiles where a direction is a whole move. Select
/// opens the menu, in which up and down choose a row, and left and right a value such as a digit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    /// None before it has been on a board.
    cell: Option<Cell>,
    mode: Mode,
    /// The menu opens at this row, so that a move is quickly repeated.
    last: Option<Row>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Roaming,
    /// The row of the menu, and the value in it.
    Choosing(usize, usize),
    /// The arrows move the piece under it.
    Holding,
}

impl Cursor {
    /// The cell that it is on.
    pub fn cell(&self) -> Cell {
        self.cell.unwrap_or(Cell::new(0, 0))
    }

    /// The row and the value that it points to, while the menu is open.
    pub const fn in_menu(&self) -> Option<(usize, usize)> {
        if let Mode::Choosing(row, value) = self.mode { Some((row, value)) } else { None }
    }

    /// Whether the arrows move the piece under it, until select lets go.
    pub fn is_holding(&self) -> bool {
        self.mode == Mode::Holding
    }

    /// Closes the menu, and moves to `cell`.
    pub const fn go_to(&mut self, cell: Cell) {
        (self.cell, self.mode) = (Some(cell), Mode::Roaming);
    }

    /// If it is not on the board of `round`, goes to the cell to start at, or else to the middle.
    pub fn enter(&mut self, round: &dyn AnyRound) {
        round.scene(&mut |scene| {
            let size = scene.board().size;
            if !self.cell.is_some_and(|cell| size.contains(cell)) {
                let start = size.cells().find(|&cell| scene.face(cell).figure == Figure::Start);
                self.cell = start.or(Some(Cell::new(size.height() / 2, size.width() / 2)));
            }
        });
    }

    /// Acts on `button`, and returns what the player has chosen with it, if anything yet.
    pub fn press(&mut self, button: Button, round: &dyn AnyRound) -> Option<Choice> {
        self.enter(round);
        let way = WAYS.into_iter().find(|way| way.0 == button);
        match (self.mode, way) {
            (Mode::Choosing(row, value), _) => {
                return self.choose(button, &Menu::at(self.cell(), round), row, value);
            }
            (Mode::Holding, None) => self.mode = Mode::Roaming,
            (Mode::Holding, Some((_, verb, _))) => {
                return Some(Choice::Play(Action::at(verb, self.cell(), 0)));
            }
            (Mode::Roaming, None) => {
                let row =
                    Menu::at(self.cell(), round).rows().position(|row| Some(row) == self.last);
                self.mode = Mode::Choosing(row.unwrap_or(0), 0);
            }
            (Mode::Roaming, Some((_, verb, _))) if arrows_are_moves(round) => {
                return Some(Choice::Play(Action::alone(verb, 0)));
            }
            (Mode::Roaming, Some((.., offset))) => {
                self.cell = self.cell.map(|cell| size_of(round).step_wrapping(cell, offset));
            }
        }
        None
    }

    /// Keeps up with the piece that it holds, now that `action` has been played on a board of `size`.
    pub fn follow(&mut self, action: Action, size: Size) {
        if let Some(offset) = offset_of(action.verb).filter(|_| self.is_holding()) {
            self.cell = Some(size.step_wrapping(self.cell(), offset));
        }
    }

    fn choose(
        &mut self,
        button: Button,
        menu: &Menu,
        place: usize,
        value: usize,
    ) -> Option<Choice> {
        let rows = menu.rows().count();
        let row = menu.rows().nth(place).unwrap_or(Row::Command(Command::Back));
        let values = menu.actions(row).count();
        let turn = |from: usize, is_on: bool, count: usize| {
            (from + if is_on { 1 } else { count - 1 }).checked_rem(count).unwrap_or(0)
        };
        self.mode = match button {
            Button::Up | Button::Down => {
                Mode::Choosing(turn(place, button == Button::Down, rows), 0)
            }
            Button::Left | Button::Right if values > 1 => {
                Mode::Choosing(place, turn(value, button == Button::Right, values))
            }
            Button::Select if row == Row::Hold => Mode::Holding,
            _ => Mode::Roaming,
        };
        if button != Button::Select {
            return None;
        }
        let is_repeated = !matches!(row, Row::Command(it) if it > Command::Redo);
        self.last = is_repeated.then_some(row);
        match row {
            Row::Command(command) => Some(Choice::Command(command)),
            _ => menu.actions(row).nth(value).map(Choice::Play),
        }
    }
}

/// The way that `verb` moves a piece, if it does.
pub(super) fn offset_of(verb: Verb) -> Option<Offset> {
    WAYS.into_iter().find(|way| way.1 == verb).map(|way| way.2)
}

/// Whether a direction is a whole move, so that there is no use for a cursor.
pub(super) fn arrows_are_moves(round: &dyn AnyRound) -> bool {
    round.understands(Action::alone(Verb::Up, 0))
}

pub(super) fn size_of(round: &dyn AnyRound) -> Size {
    let mut size = Size::of::<1, 1>();
    round.scene(&mut |scene| size = scene.board().size);
    size
}
