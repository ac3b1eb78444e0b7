//! Where on a board its limits apply, and whether a mine map keeps them.

use super::board::{BoardRules, Cells, Source, holds};
use super::demand::Places;
use super::limit::{Connection, EVEN_SHARE, Placement, StoredLimit};
use super::rules::{MAX_SHAPE, flag};
use super::sets::only;
use super::{KING_MOVES, PuzzleError};
use crate::Cell;
use crate::bits::BitSet;
use crate::connected::Group;
use crate::scene::Tiling;
use crate::slices::{Append, Slice};

/// The most cells of a board on which some must be connected.
pub const MAX_CONNECTED: usize = 512;

impl<'a> BoardRules<'a> {
    /// The areas that may hold the cell at `index`.
    #[inline]
    pub fn areas_through(&self, index: u16) -> impl Iterator<Item = Source> + use<'a> {
        let (board, mut next) = (*self, (0, 0));
        core::iter::from_fn(move || (board.rules.extension?.next_area)(&board, index, &mut next))
    }

    /// Lists the cells of `area` and returns the set of mine counts that it allows. A shape that
    /// does not fit there has no cells and allows anything, and so does what asks for no count.
    pub fn members(&self, area: Source, cells: &mut Cells) -> u64 {
        let counts =
            self.rules.extension.and_then(|extension| (extension.place)(self, area, cells));
        counts.unwrap_or_else(|| {
            cells.clear();
            u64::MAX
        })
    }

    /// The set of the counts that `limit` allows on this board.
    pub fn allowed_by(&self, limit: &StoredLimit<'_>) -> u64 {
        match limit.lines(self.size).filter(|_| limit.counts == EVEN_SHARE) {
            Some((_, lines)) => only(self.mines.checked_div(lines.into()).unwrap_or(0).into()),
            None => limit.counts,
        }
    }

    /// Lists the cells that `connection` joins to the one at `index`, and tells whether it also
    /// joins that to the outside.
    pub fn touching(&self, index: u16, connection: Connection, cells: &mut Cells) -> bool {
        let (cell, tiling) = (self.cell(index), self.rules.tiling());
        let base = if tiling.points_up(cell) { 1 } else { -1 };
        let lean = if cell.row % 2 == 1 { 1 } else { -1 };
        let touches = |down: i32, right: i32| match (tiling, connection.diagonal) {
            (Tiling::Triangles, true) => down != -base || right.abs() < 2,
            (Tiling::Triangles, false) => {
                (down, right.abs()) == (0, 1) || (down, right) == (base, 0)
            }
            (Tiling::Hexagons, _) => right == 0 || right == lean || (down, right) == (0, -lean),
            (_, true) => right.abs() < 2,
            (_, false) => down.abs() + right.abs() == 1,
        };
        let near = KING_MOVES.iter().map(|offset| (offset.down.into(), offset.right.into()));
        let far = (-1..=1).flat_map(|down| [(down, -2), (down, 2)]);
        let mut is_on_edge = false;
        for (down, right) in near.chain(far).filter(|&(down, right)| touches(down, right)) {
            match self.step(cell, down, right).map(|other| self.index(other)) {
                Some(other) if other != index && !self.is_hole(other) => cells.append(other),
                Some(_) => {}
                None => is_on_edge = connection.to_edge,
            }
        }
        is_on_edge
    }

    /// Out of line, so that its sets are on a small stack only where there is a connection.
    #[inline(never)]
    fn keeps(&self, connection: Connection, is_mine: &dyn Fn(u16) -> bool) -> bool {
        type Set = BitSet<{ MAX_CONNECTED / 64 }>;
        let is_member = |&cell: &u16| !self.is_hole(cell) && is_mine(cell) == connection.of_mines;
        let sure: Set = (0..self.area()).filter(is_member).map(usize::from).collect();
        let is_on_edge = |&cell: &usize| self.touching(cell as u16, connection, &mut Cells::new());
        let roots = if connection.to_edge {
            sure.filter(is_on_edge).collect()
        } else {
            sure.take(1).collect()
        };
        let neighbors = |cell: usize| {
            let mut cells = Cells::new();
            self.touching(cell as u16, connection, &mut cells);
            cells.iter().map(|&other| usize::from(other)).collect()
        };
        Group { roots, sure, possible: sure, neighbors }.reachable().is_some()
    }
}

/// The next area through the cell at `index`, from this limit and this point of its shape on.
pub(super) fn next_area(
    board: &BoardRules<'_>,
    index: u16,
    next: &mut (u8, usize),
) -> Option<Source> {
    let cell = board.cell(index);
    loop {
        let ((limit, point), stored) = (*next, board.rules.limit(next.0)?);
        *next = if point + 1 < stored.points.len() { (limit, point + 1) } else { (limit + 1, 0) };
        let point @ [down, right] = stored.points.at_or_default(point);
        let anchor = match stored.placement {
            Placement::Rows => Some(Cell::new(cell.row, 0)),
            Placement::Columns => Some(Cell::new(0, cell.column)),
            Placement::Cells => (point == [cell.row, cell.column]).then_some(Cell::new(0, 0)),
            Placement::Anywhere | Placement::Pattern => board
                .step(cell, -i32::from(down as i8), -i32::from(right as i8))
                .filter(|&anchor| !board.is_hole(board.index(anchor))),
            Placement::Connected => None,
        };
        if let Some(anchor) = anchor {
            return Some(Source::area(limit, board.index(anchor)));
        }
    }
}

/// See [`BoardRules::members`].
pub(super) fn place(board: &BoardRules<'_>, area: Source, cells: &mut Cells) -> Option<u64> {
    let (limit, anchor) = (board.rules.limit(area.limit()?)?, board.cell(area.cell()));
    let length = limit.lines(board.size).map_or(limit.points.len() as u8, |(length, _)| length);
    for place in 0..length {
        let [first, second] = limit.points.at_or_default(place);
        let cell = match limit.placement {
            Placement::Rows => Cell::new(anchor.row, place),
            Placement::Columns => Cell::new(place, anchor.column),
            Placement::Cells => Cell::new(first, second),
            Placement::Anywhere => {
                board.step(anchor, (first as i8).into(), (second as i8).into())?
            }
            Placement::Pattern | Placement::Connected => return None,
        };
        let index = board.index(cell);
        let present = board.size.contains(cell) && !board.is_hole(index);
        let slides = limit.placement == Placement::Anywhere;
        let repeats = slides && holds(cells, index);
        if slides && !present || repeats && !board.rules.has(flag::FOLDS_SHAPES) {
            return None;
        }
        if present && !repeats {
            cells.push(index).ok()?;
        }
    }
    Some(board.allowed_by(&limit))
}

/// Checks that the limits and the clues fit the board.
pub(super) fn check_board(board: &BoardRules<'_>) -> Result<(), PuzzleError> {
    let (rules, size) = (&board.rules, board.size);
    let is_odd = |side: u8, wrap| side % 2 == 1 && rules.has(wrap);
    let has_seam = rules.tiling() != Tiling::Squares
        && is_odd(size.height(), flag::WRAP_VERTICALLY)
        || rules.tiling() == Tiling::Triangles && is_odd(size.width(), flag::WRAP_HORIZONTALLY);
    let share = |parts: u8| {
        let divides = parts == 0 || board.mines.is_multiple_of(parts.into());
        divides.then_some(()).ok_or(PuzzleError::Uneven { parts })
    };
    for limit in rules.limits() {
        match (limit.lines(size), limit.connection()) {
            (Some((length, _)), _) if usize::from(length) > MAX_SHAPE => {
                return Err(PuzzleError::LineTooLong);
            }
            (Some((_, lines)), _) if limit.counts == EVEN_SHARE => share(lines)?,
            (_, Some(_)) if size.area() > MAX_CONNECTED => {
                return Err(PuzzleError::TooLargeToConnect);
            }
            (_, Some(_)) if has_seam => return Err(PuzzleError::OddSeam),
            _ => {}
        }
    }
    if board.most_places() > MAX_SHAPE {
        return Err(PuzzleError::SeesTooFar);
    }
    share(rules.extras().multiple)
}

/// Checks that a mine map keeps the limits.
pub(super) fn check_map(
    board: &BoardRules<'_>,
    is_mine: &dyn Fn(u16) -> bool,
) -> Result<(), PuzzleError> {
    if board.rules.has_limits() {
        check_areas(board, is_mine)?;
    }
    let mut connections = board.rules.limits().filter_map(|limit| limit.connection());
    match connections.find(|&connection| !board.keeps(connection, is_mine)) {
        Some(connection) => Err(PuzzleError::Disconnected { mines: connection.of_mines }),
        None => Ok(()),
    }
}

#[inline(never)]
fn check_areas(board: &BoardRules<'_>, is_mine: &dyn Fn(u16) -> bool) -> Result<(), PuzzleError> {
    let mut places = Places::new();
    for index in 0..board.area() {
        for area in board.areas_through(index) {
            let demand = board.demand(area, 0, &mut places);
            if !demand.may_hold(demand.filling(|cell| Some(is_mine(cell)))) {
                return Err(PuzzleError::BreaksLimit(board.cell(index)));
            }
        }
    }
    Ok(())
}
