//! What a player sees.

use super::game::Tally;
use super::{BLANK, Direction, Motion, Move, MoveError, Rules, WALL};
use crate::slices::Slice;
use crate::{Action, Cell, Size, Verb};

/// A position and its count of moves. Nothing in this game is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) labels: &'a [u16],
    pub(super) tally: Tally,
}

impl<'a> View<'a> {
    /// The rules in force.
    pub const fn rules(&self) -> Rules<'a> {
        self.rules
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.rules.size()
    }

    /// The label on each cell, in reading order.
    pub const fn labels(&self) -> &'a [u16] {
        self.labels
    }

    /// The label on `cell`. All around the board is [`WALL`].
    pub fn at(&self, cell: Cell) -> u16 {
        let size = self.size();
        if size.contains(cell) { self.labels.at(size.index(cell)) } else { WALL }
    }

    /// The moves made, as the rules' [`Metric`](super::Metric) counts them.
    pub const fn moves(&self) -> u32 {
        self.tally.moves
    }

    /// The single steps made.
    pub const fn steps(&self) -> u32 {
        self.tally.steps
    }

    /// How many tiles are off their goal or, among blocks, how many of those that the goal places.
    pub fn misplaced(&self) -> usize {
        let cells = self.rules.goal().zip(self.labels);
        let unmet = cells.filter(|&(wanted, &held)| wanted != BLANK && wanted != held);
        let is_unmet = |&block: &u16| unmet.clone().any(|(wanted, _)| wanted == block);
        match self.rules.motion() {
            Motion::Blocks => self.rules.pieces().filter(is_unmet).count(),
            Motion::Tiles | Motion::Lines => unmet.count(),
        }
    }

    /// The label of what `action` moves, in whichever position it was described.
    pub fn piece(&self, action: Action) -> u16 {
        let home =
            self.leap(action).and_then(|_| self.rules.goal().nth((action.value % 256).into()));
        home.unwrap_or(action.value)
    }

    /// The way that `action` leaps, if it says so, as it does among several blanks.
    pub fn leap(&self, action: Action) -> Option<Direction> {
        let way = usize::from(action.value / 256).checked_sub(1)?;
        let is_coded = action.verb == Verb::Move && !self.rules.has_one_blank();
        self.rules.directions().nth(way).filter(|_| is_coded)
    }

    /// The cells of the tile, block or line that `m` moves, in reading order.
    pub fn moved_by(self, m: Move) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(move |&cell| match self.rules.motion() {
            Motion::Tiles => cell == m.cell,
            Motion::Blocks => self.at(cell) == self.at(m.cell),
            Motion::Lines if m.direction.is_horizontal() => cell.row == m.cell.row,
            Motion::Lines => cell.column == m.cell.column,
        })
    }

    /// Whether `m` can be made, and names its block or line by the first cell.
    pub(super) fn offers(&self, m: Move) -> bool {
        let first = || self.moved_by(m).find(|&cell| self.at(cell) != WALL);
        self.rules.check(self.labels, m).is_ok() && first() == Some(m.cell)
    }

    /// The move that an arrow key means: that of the one tile or block that can go in `direction`.
    ///
    /// # Errors
    ///
    /// If none can, or several.
    pub fn toward(&self, direction: Direction) -> Result<Move, MoveError> {
        let moves = self.size().cells().map(|cell| Move::new(cell, direction));
        let mut moves = moves.filter(|&m| self.offers(m));
        let first = moves.next().ok_or(MoveError::NothingGoes(direction))?;
        if moves.next().is_none() { Ok(first) } else { Err(MoveError::Ambiguous) }
    }

    /// The moves that a tap on `cell` means. A tile goes toward the nearest blank in line with it,
    /// after the tiles between them; a block takes the one step that it can, and so does a tile
    /// under rules with leaps.
    ///
    /// # Errors
    ///
    /// If it cannot move, or two ways lead to different positions equally soon.
    pub fn push(&self, cell: Cell) -> Result<impl Iterator<Item = Move> + use<'a>, MoveError> {
        let refusal =
            if self.rules.has_leaps() { MoveError::OutOfReach } else { MoveError::NotInLine };
        let mut best = Err(refusal(cell));
        let mut nearest = (usize::MAX, cell);
        for direction in self.rules.directions() {
            match self.reach(Move::new(cell, direction)) {
                Ok(reach) if reach.0 < nearest.0 => (best, nearest) = (Ok(direction), reach),
                Ok(reach) if reach.0 == nearest.0 && reach != nearest => {
                    best = Err(MoveError::Ambiguous);
                }
                Err(error @ (MoveError::OffBoard(_) | MoveError::NoTile(_))) => return Err(error),
                _ => {}
            }
        }
        let (rules, direction, (count, end)) = (self.rules, best?, nearest);
        let back = move |cell: &Cell| rules.step(*cell, direction.reversed());
        let cells = core::iter::successors(back(&end), back).take(count);
        Ok(cells.map(move |cell| Move::new(cell, direction)))
    }

    /// How many steps `m` takes when it pushes the tiles before it, and the cell that they fill.
    fn reach(&self, m: Move) -> Result<(usize, Cell), MoveError> {
        let ahead = |cell: &Cell| self.rules.step(*cell, m.direction);
        let line = core::iter::successors(ahead(&m.cell), ahead).take_while(|&cell| cell != m.cell);
        let mut line = (1..=usize::from(super::MAX_SIDE)).zip(line);
        let end = match self.rules.check(self.labels, m) {
            Ok(()) => line.next(),
            Err(MoveError::Blocked(_))
                if self.rules.motion() == Motion::Tiles && !self.rules.has_leaps() =>
            {
                line.find(|&(_, cell)| self.at(cell) == BLANK)
            }
            Err(error) => return Err(error),
        };
        end.ok_or(MoveError::Blocked(m))
    }
}
