//! What a move does to a board.

use super::cell_set::CellSet;
use super::{BLANK, Barrier, Direction, Motion, Move, MoveError, Rules, WALL};
use crate::Cell;
use crate::slices::Slice;

/// How one kind of piece moves. Pointers, so that a firmware with only the classic rules links no other.
pub(super) struct Mechanics {
    pub(super) step: fn(&Rules<'_>, Cell, Direction) -> Option<Cell>,
    /// Whether the piece that is on the move's cell can go.
    check: fn(&Rules<'_>, &[u16], Move) -> Result<(), MoveError>,
    apply: fn(&Rules<'_>, &mut [u16], Move),
}

impl Mechanics {
    /// Tiles on a bare rectangle.
    pub(super) const PLAIN: Self = Self {
        step: |rules, cell, direction| {
            let is_step = rules.size().contains(cell) && !direction.is_leap();
            rules.size().step(cell, direction.offset()).filter(|_| is_step)
        },
        check: |rules, labels, m| {
            let ahead = rules.step(m.cell, m.direction).map(|it| labels.at(rules.size().index(it)));
            if ahead == Some(BLANK) { Ok(()) } else { Err(MoveError::Blocked(m)) }
        },
        apply: |rules, labels, m| {
            labels.exchange(rules.size().index(m.cell), rules.size().index(rules.ahead(m.cell, m)));
        },
    };

    const TILES: Self =
        Self { step: |rules, cell, way| rules.step_on_graph(cell, way), ..Self::PLAIN };

    const LINES: Self = Self {
        check: |rules, _, m| rules.step(m.cell, m.direction).map(drop).ok_or(MoveError::Fixed(m)),
        apply: turn_line,
        ..Self::TILES
    };

    const BLOCKS: Self = Self { check: check_block, apply: move_block, ..Self::TILES };

    pub(super) const fn of(motion: Motion) -> &'static Self {
        match motion {
            Motion::Tiles => &Self::TILES,
            Motion::Lines => &Self::LINES,
            Motion::Blocks => &Self::BLOCKS,
        }
    }
}

fn turn_line(rules: &Rules<'_>, labels: &mut [u16], m: Move) {
    let mut cell = rules.ahead(m.cell, m);
    while cell != m.cell {
        labels.exchange(rules.size().index(m.cell), rules.size().index(cell));
        cell = rules.ahead(cell, m);
    }
}

fn check_block(rules: &Rules<'_>, labels: &[u16], m: Move) -> Result<(), MoveError> {
    let label_on = |cell| labels.at(rules.size().index(cell));
    let label = label_on(m.cell);
    let stops = |cell, way| rules.barrier(cell, way).is_some_and(|it| rules.stops(it.0, label));
    let (mut has_room, mut is_long, mut is_wide) = (true, false, false);
    for cell in rules.size().cells().filter(|&cell| label_on(cell) == label) {
        let next =
            rules.step(cell, m.direction).filter(|&it| [BLANK, label].contains(&label_on(it)));
        // A barrier may lie across its way, or along it, between two of its cells.
        let is_joined = |way| rules.step(cell, way).is_some_and(|it| label_on(it) == label);
        let is_torn = |next| {
            [Direction::Up, Direction::Left]
                .into_iter()
                .any(|way| is_joined(way) && stops(next, way))
        };
        has_room &= next.is_some_and(|next| !stops(cell, m.direction) && !is_torn(next));
        is_wide |= cell.column != m.cell.column;
        is_long |= cell.row != m.cell.row;
    }
    if rules.is_lengthwise() && is_long != is_wide && is_long == m.direction.is_horizontal() {
        return Err(MoveError::Fixed(m));
    }
    if has_room { Ok(()) } else { Err(MoveError::Blocked(m)) }
}

fn move_block(rules: &Rules<'_>, labels: &mut [u16], m: Move) {
    let (size, mut covered) = (rules.size(), CellSet::EMPTY);
    let label = labels.at(size.index(m.cell));
    for (cell, held) in size.cells().zip(&mut *labels).filter(|(_, held)| **held == label) {
        *held = BLANK;
        covered.insert(size.index(rules.ahead(cell, m)) as u8);
    }
    covered.iter().for_each(|cell| labels.put(cell, label));
}

impl Rules<'_> {
    /// Whether `m` can be made on a board of `labels`, solved or not.
    pub(super) fn check(&self, labels: &[u16], m: Move) -> Result<(), MoveError> {
        if !self.size().contains(m.cell) {
            return Err(MoveError::OffBoard(m.cell));
        }
        let is_fed = || self.step(m.cell, m.direction.reversed()).is_some();
        match labels.at(self.size().index(m.cell)) {
            BLANK if !is_fed() && self.has_one_blank() => Err(MoveError::NothingGoes(m.direction)),
            BLANK | WALL => Err(MoveError::NoTile(m.cell)),
            _ => (self.mechanics.check)(self, labels, m),
        }
    }

    /// Makes a move that has passed [`check`](Self::check).
    pub(super) fn apply(&self, labels: &mut [u16], m: Move) {
        (self.mechanics.apply)(self, labels, m);
    }

    pub(super) fn stops(&self, barrier: Barrier, block: u16) -> bool {
        barrier == Barrier::Fence || self.home(block).is_none()
    }

    /// Where `m`, which can be made, takes what is on `cell`.
    fn ahead(&self, cell: Cell, m: Move) -> Cell {
        self.step(cell, m.direction).unwrap_or(m.cell)
    }
}
