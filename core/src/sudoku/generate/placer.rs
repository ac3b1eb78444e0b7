//! Placing cages, lines and marks that are true of a solution.

use super::neighbours;
use crate::random::{Rng, below};
use crate::slices::{Append, Slice};
use crate::sudoku::logic::Demand;
use crate::sudoku::records::{Record, Records};
use crate::sudoku::{Constraint, Kind, Placement, Puzzle, PuzzleError, Shape, Style};
use crate::{Cell, Size};

/// How often a cage or a line is grown from one cell before that cell is given up.
pub(super) const TRIES: u32 = 6;

type Cells = heapless::Vec<u8, { crate::sudoku::MAX_CLUE_CELLS as usize }>;

/// Places the clues of one kind that start at one cell.
pub(super) struct Placer<'a, R> {
    pub(super) kind: Kind<'a>,
    pub(super) placement: Placement,
    pub(super) size: Size,
    pub(super) solution: &'a [u8],
    /// For each cell, a bit for each shape that has taken it. A mark takes only its first cell, with
    /// a bit for each direction.
    pub(super) taken: &'a mut [u16],
    pub(super) rng: &'a mut R,
}

/// The bit of `taken` that a cage or line of the rules holds.
pub(super) fn claim_of(constraint: &Constraint<'_>) -> u16 {
    match constraint.kind().style() {
        Style::Cage => claim(Shape::Cage, false),
        Style::Line | Style::Thermometer | Style::Arrow => claim(Shape::Line, false),
        _ => 0,
    }
}

const fn claim(shape: Shape, downward: bool) -> u16 {
    1 << (2 * shape as u8 + downward as u8)
}

impl<R: Rng> Placer<'_, R> {
    pub(super) fn place<const CELLS: usize, const CLUES: usize>(
        &mut self,
        start: u8,
        puzzle: &mut Puzzle<'_, CELLS, CLUES>,
    ) -> Result<(), PuzzleError> {
        let Placement { shape, count, is_all_given, .. } = self.placement;
        for downward in [false, true] {
            // Marks that are all given may not be crowded out by others, so their bits are their own.
            let claim = if is_all_given { 1 << u8::from(downward) } else { claim(shape, downward) };
            let placed = || Records::new(puzzle.view().clues).filter(|c| c.kind == self.kind.id());
            let has_enough = count != 0 && !is_all_given && placed().count() >= count.into();
            if has_enough || self.taken.at(start) & claim != 0 {
                continue;
            }
            let Some((cells, value)) = self.find(start, downward) else { continue };
            puzzle.add_record(Record { kind: self.kind.id(), value, cells: &cells })?;
            let claimed =
                if matches!(shape, Shape::Cage | Shape::Line) { &cells } else { &[start][..] };
            claimed.iter().for_each(|&cell| self.taken.update(cell, |taken| *taken |= claim));
        }
        Ok(())
    }

    /// The cells and the value of a true clue.
    fn find(&mut self, start: u8, downward: bool) -> Option<(Cells, i32)> {
        let side = self.size.width();
        let Cell { row, column } = self.size.cell(start.into());
        let (along, step) = if downward { (row, side) } else { (column, 1) };
        let run = |length: u8| (0..length).map(move |place| start + place * step);
        match self.placement.shape {
            Shape::Edge if along + 1 < side => self.fit(run(2)).or_else(|| self.fit(run(2).rev())),
            Shape::Lane if along == 0 => self.fit(run(side)),
            _ if downward => None,
            Shape::Cell => self.fit(run(1)),
            Shape::Corner if row.max(column) + 1 < side => {
                self.fit([0, 1, side + 1, side].into_iter().map(|offset| start + offset))
            }
            Shape::Cage | Shape::Line => {
                let Placement { shortest, longest, .. } = self.placement;
                // A lone cell is only a last resort, as it gives its digit away.
                let least = shortest.max(2).min(longest);
                let wanted = usize::from(least) + below(self.rng, usize::from(longest - least) + 1);
                let mut best: Option<(Cells, i32)> = None;
                for _ in 0..TRIES {
                    let length = best.as_ref().map_or(0, |(cells, _)| cells.len());
                    if length < wanted {
                        let grown = self.grow(start, wanted);
                        best = grown.filter(|(cells, _)| cells.len() > length).or(best);
                    }
                }
                best
            }
            Shape::Edge | Shape::Lane | Shape::Corner => None,
        }
    }

    fn fit(&self, path: impl Iterator<Item = u8>) -> Option<(Cells, i32)> {
        let mut cells = Cells::new();
        path.for_each(|cell| cells.append(cell));
        self.value(&cells).map(|value| (cells, value))
    }

    /// Grows a cage or line at random, and returns the longest start of it that is a true clue.
    fn grow(&mut self, start: u8, wanted: usize) -> Option<(Cells, i32)> {
        let (mut cells, mut found) = (Cells::new(), None);
        let mut next = Some(start);
        while let Some(Ok(())) = next.map(|cell| cells.push(cell)) {
            if cells.len() >= self.placement.shortest.into() {
                found = self.value(&cells).map(|value| (cells.len(), value)).or(found);
            }
            next = self.extension(&mut cells, wanted);
        }
        let (length, value) = found?;
        cells.truncate(length);
        Some((cells, value))
    }

    /// A cell to add. A cage takes a cell that would be left on its own before any other, and even
    /// beyond the length that is `wanted`.
    fn extension(&mut self, cells: &mut Cells, wanted: usize) -> Option<u8> {
        let (size, shape, length) = (self.size, self.placement.shape, cells.len());
        let is_line = shape == Shape::Line;
        if length >= self.placement.longest.into() {
            return None;
        }
        let (mut chosen, mut options) = (None, 0);
        for from in if is_line { length - 1 } else { 0 }..length {
            let from = cells.at(from);
            for next in neighbours(size, from.into(), is_line) {
                let is_free = |cell: usize| {
                    self.taken.at(cell) & claim(shape, false) == 0 && !cells.contains(&(cell as u8))
                };
                if !is_free(next) || is_line && self.crosses(from, next, is_free) {
                    continue;
                }
                let is_stranded = !is_line && !neighbours(size, next, false).any(is_free);
                cells.push(next as u8).ok()?;
                let may_follow = (is_stranded || length < wanted) && self.may_grow(cells, wanted);
                cells.pop();
                if may_follow && is_stranded {
                    return Some(next as u8);
                }
                options += usize::from(may_follow);
                if may_follow && below(self.rng, options) == 0 {
                    chosen = Some(next as u8);
                }
            }
        }
        chosen
    }

    /// Whether a diagonal step passes between two cells that lines have taken.
    fn crosses(&self, from: u8, to: usize, is_free: impl Fn(usize) -> bool) -> bool {
        let (a, b) = (self.size.cell(from.into()), self.size.cell(to));
        let corners = [Cell::new(a.row, b.column), Cell::new(b.row, a.column)];
        !corners.into_iter().any(|corner| is_free(self.size.index(corner)))
    }

    /// Whether `cells` may be the start of a true clue.
    fn may_grow(&self, cells: &[u8], wanted: usize) -> bool {
        Demand { cells, ..self.kind.demand() }.may_grow_in(self.solution, wanted)
    }

    /// The value with which a clue on `cells` is true, if there is one and the kind can show it.
    fn value(&self, cells: &[u8]) -> Option<i32> {
        let clue = Demand { cells, ..self.kind.demand() };
        let value = if self.kind.is_numbered() { clue.value_in(self.solution)? } else { 0 };
        Demand { value, ..clue }.holds_in(self.solution).then_some(value)
    }
}
