//! Where on a board its limits apply, and whether a mine map keeps them.

use super::board::{BoardRules, Cells, Source, holds};
use super::demand::Places;
use super::extension::part;
use super::limit::{Connection, EVEN_SHARE, Placement, StoredLimit};
use super::rules::{MAX_SHAPE, flag};
use super::sets::only;
use super::{KING_MOVES, PuzzleError};
use crate::bits::BitSet;
use crate::connected::Group;
use crate::scene::Tiling;
use crate::slices::{Append, Slice};
use crate::{Budget, Cell};

/// The most cells of a board on which some must be connected.
pub const MAX_CONNECTED: usize = 512;

/// A walk over the areas that may hold a cell. It borrows nothing, so it can wait between slices.
#[derive(Clone, Copy, Default)]
pub(super) struct Areas {
    limit: u8,
    /// The point of the limit's shape that is to fall on the cell next.
    point: u8,
}

impl Areas {
    /// The next area through the cell at `index`, but of none of the set of `muted` limits.
    #[inline]
    pub fn next(
        &mut self,
        board: &BoardRules<'_>,
        index: u16,
        muted: u64,
        budget: &mut Budget,
    ) -> Option<Source> {
        (board.rules.extension?.next_area)(self, board, index, &muted, budget)
    }
}

impl<'a> BoardRules<'a> {
    /// All of such a walk at once.
    #[inline]
    pub fn areas_through(&self, index: u16, muted: u64) -> impl Iterator<Item = Source> {
        let mut areas = Areas::default();
        core::iter::from_fn(move || areas.next(self, index, muted, &mut Budget::new(0)))
    }

    /// Lists the cells of `area` and returns the set of mine counts that it allows. A shape that
    /// does not fit there has no cells and allows anything, and so does what asks for no count.
    pub fn members(&self, area: Source, cells: &mut Cells, budget: &mut Budget) -> u64 {
        let counts = self.rules.extension.and_then(|it| (it.place)(self, area, cells, budget));
        counts.unwrap_or_else(|| {
            cells.clear();
            u64::MAX
        })
    }

    /// The set of the counts that `limit` allows on this board.
    pub fn allowed_by(&self, limit: StoredLimit<'_>) -> u64 {
        let counts = limit.counts();
        match (counts == EVEN_SHARE).then(|| limit.lines(self.size)).flatten() {
            Some((_, lines)) => only(self.mines.checked_div(lines.into()).unwrap_or(0).into()),
            None => counts,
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

/// See [`Areas::next`].
pub(super) fn next_area(
    areas: &mut Areas,
    board: &BoardRules<'_>,
    index: u16,
    muted: &u64,
    budget: &mut Budget,
) -> Option<Source> {
    let cell = board.cell(index);
    budget.charge(1 + u32::from(areas.limit) / 4);
    for limit in board.rules.limits().skip(areas.limit.into()) {
        let is_heeded = *muted == 0 || muted & only(areas.limit.into()) == 0;
        if is_heeded && let Some(anchor) = next_anchor(board, limit, cell, &mut areas.point, budget)
        {
            return Some(Source::area(areas.limit, board.index(anchor)));
        }
        budget.charge(1);
        *areas = Areas { limit: areas.limit + 1, point: 0 };
    }
    None
}

/// Where the next area of `limit` through `cell` begins.
fn next_anchor(
    board: &BoardRules<'_>,
    limit: StoredLimit<'_>,
    cell: Cell,
    point: &mut u8,
    budget: &mut Budget,
) -> Option<Cell> {
    let is_present = |cell| !board.is_hole(board.index(cell));
    let only_anchor = match limit.placement() {
        Placement::Anywhere | Placement::Pattern if is_present(cell) => loop {
            let &[down, right] = limit.points().get(usize::from(*point))?;
            *point += 1;
            budget.charge(1);
            let anchor = board.step(cell, -i32::from(down as i8), -i32::from(right as i8));
            if anchor.is_some_and(is_present) {
                return anchor;
            }
        },
        _ if *point > 0 => None,
        Placement::Rows => Some(Cell::new(cell.row, 0)),
        Placement::Columns => Some(Cell::new(0, cell.column)),
        Placement::Cells => {
            budget.charge(limit.points().len() as u32 / 8);
            let is_it = |&[row, column]: &[u8; 2]| cell.column == column && cell.row == row;
            limit.points().iter().any(is_it).then_some(Cell::new(0, 0))
        }
        _ => None,
    };
    *point = 1;
    only_anchor
}

/// See [`BoardRules::members`].
pub(super) fn place(
    board: &BoardRules<'_>,
    area: Source,
    cells: &mut Cells,
    budget: &mut Budget,
) -> Option<u64> {
    let (number, anchor) = (area.limit()?, board.cell(area.cell()));
    let limit = board.rules.limit(number)?;
    let (placement, points) = (limit.placement(), limit.points());
    let length = limit.lines(board.size).map_or(points.len() as u8, |(length, _)| length);
    let slides = placement == Placement::Anywhere;
    let may_fold = slides && board.wraps();
    let per_cell =
        2 + 2 * u32::from(board.rules.has_holes) + u32::from(may_fold) * u32::from(length / 8);
    budget.charge(3 + (u32::from(number) + per_cell * u32::from(length)) / 3);
    for place in 0..length {
        let [first, second] = points.at_or_default(place);
        let cell = match placement {
            Placement::Rows => Cell::new(anchor.row, place),
            Placement::Columns => Cell::new(place, anchor.column),
            Placement::Cells if !board.size.contains(Cell::new(first, second)) => continue,
            Placement::Cells => Cell::new(first, second),
            Placement::Anywhere => {
                board.step(anchor, (first as i8).into(), (second as i8).into())?
            }
            Placement::Pattern | Placement::Connected => return None,
        };
        let index = board.index(cell);
        let (is_hole, repeats) = (board.is_hole(index), may_fold && holds(cells, index));
        if slides && is_hole || repeats && !board.rules.has(flag::FOLDS_SHAPES) {
            return None;
        }
        if !is_hole && !repeats {
            cells.push(index).ok()?;
        }
    }
    Some(board.allowed_by(limit))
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
            (Some((_, lines)), _) if limit.counts() == EVEN_SHARE => share(lines)?,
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

/// Checks that a mine map keeps the limits, for which `PARTS` must have the code.
pub(super) fn check_map<const PARTS: u32>(
    board: &BoardRules<'_>,
    is_mine: &dyn Fn(u16) -> bool,
) -> Result<(), PuzzleError> {
    if board.rules.has_limits() {
        check_areas(board, is_mine)?;
    }
    if const { !part::links(PARTS, part::CONNECTION) } {
        return Ok(());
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
        for area in board.areas_through(index, 0) {
            let demand = board.demand(area, 0, &mut places);
            if !demand.may_hold(demand.filling(|cell| Some(is_mine(cell)))) {
                return Err(PuzzleError::BreaksLimit(board.cell(index)));
            }
        }
    }
    Ok(())
}
