//! Placing cages, lines and marks that are true of a solution.

use super::neighbours;
use crate::random::{Rng, below};
use crate::slices::{Append, Slice};
use crate::sudoku::scratch::with_copy;
use crate::sudoku::{
    Constraint, Kind, MAX_SIDE, Placement, Puzzle, PuzzleError, Shape, Style, View,
};
use crate::{Cell, Size};

/// How often a cage or a line is grown from one cell before that cell is given up.
pub(super) const TRIES: u32 = 6;

type Cells = heapless::Vec<u16, { MAX_SIDE as usize }>;

/// Places the clues of one kind that start at one cell.
pub(super) struct Placer<'a, R> {
    pub(super) kind: Kind<'a>,
    pub(super) placement: Placement,
    pub(super) size: Size,
    /// With 0 for a hole.
    pub(super) solution: &'a [u8],
    pub(super) regions: &'a [u8],
    /// For each cell, a bit for each shape that has taken it. A mark takes only its first cell, with
    /// a bit for each direction.
    pub(super) taken: &'a mut [u16],
    pub(super) rng: &'a mut R,
    /// Whether a cage or a line is mostly as short as it may be.
    pub(super) is_short: bool,
}

/// The bit of `taken` that a cage or line of the rules holds.
pub(super) fn claim_of(constraint: &Constraint<'_>) -> u16 {
    claim_of_style(constraint.kind().style())
}

/// Notes that a mark, or a clue on a lane, has taken its first cell.
pub(super) fn claim_start(taken: &mut [u16], clue: &Constraint<'_>) {
    let (Some(Placement { shape, is_all_given, .. }), Some(start)) =
        (clue.kind().placement(), clue.indices().min())
    else {
        return;
    };
    let downward =
        matches!(shape, Shape::Edge | Shape::Lane) && clue.indices().all(|it| it != start + 1);
    let claim = if is_all_given { 1 << u8::from(downward) } else { claim(shape, downward) };
    match shape {
        Shape::Cage | Shape::Line => {
            clue.indices().for_each(|it| taken.update(it, |it| *it |= claim))
        }
        _ => taken.update(start, |taken| *taken |= claim),
    }
}

fn is_stand_taken(clue: &Constraint<'_>, view: View<'_>) -> bool {
    clue.stand().is_some_and(|own| view.clues().any(|other| other.stand() == Some(own)))
}

const fn claim_of_style(style: Style) -> u16 {
    match style {
        Style::Cage => claim(Shape::Cage, false),
        _ if style.is_line() => claim(Shape::Line, false),
        _ => 0,
    }
}

const fn claim(shape: Shape, downward: bool) -> u16 {
    1 << (2 * shape as u8 + downward as u8)
}

impl<R: Rng> Placer<'_, R> {
    pub(super) fn place<const CELLS: usize, const CLUES: usize>(
        &mut self,
        start: u16,
        puzzle: &mut Puzzle<'_, CELLS, CLUES>,
    ) -> Result<(), PuzzleError> {
        let Placement { shape, is_all_given, .. } = self.placement;
        if shape == Shape::Listed {
            return self.place_listed(start, puzzle);
        }
        for downward in [false, true] {
            // Marks that are all given may not be crowded out by others, so their bits are their own.
            let claim = if is_all_given { 1 << u8::from(downward) } else { claim(shape, downward) };
            if self.taken.at(start) & claim != 0 || self.has_enough(puzzle) {
                continue;
            }
            let Some((cells, value)) = self.find(start, downward) else { continue };
            let lead = Constraint::pair(self.kind, [start, cells.at_or_default(1_usize)]);
            if shape == Shape::Lane && is_stand_taken(&lead, puzzle.view()) {
                continue;
            }
            puzzle.add_record(self.kind.id(), value, cells.iter().copied())?;
            let claimed =
                if matches!(shape, Shape::Cage | Shape::Line) { &cells } else { &[start][..] };
            claimed.iter().for_each(|&cell| self.taken.update(cell, |taken| *taken |= claim));
        }
        Ok(())
    }

    /// Places those of the kind's own places that begin at `start`. Cages and lines do not overlap,
    /// and no two clues start in the same way.
    fn place_listed<const CELLS: usize, const CLUES: usize>(
        &mut self,
        start: u16,
        puzzle: &mut Puzzle<'_, CELLS, CLUES>,
    ) -> Result<(), PuzzleError> {
        let claim = claim_of_style(self.kind.style());
        for cells in self.kind.place_indices().filter(|&(mut cells)| cells.next() == Some(start)) {
            let Some(value) = self.value(cells) else { continue };
            let clue = Constraint::new(self.kind, value, cells);
            let is_rival = |other: Constraint<'_>| {
                other.kind().style() == self.kind.style()
                    && other.drawn().take(2).eq(clue.drawn().take(2))
            };
            let is_free = clue.drawn().all(|cell| self.taken.at(cell) & claim == 0)
                && !is_stand_taken(&clue, puzzle.view());
            if is_free && !self.has_enough(puzzle) && !puzzle.view().clues().any(is_rival) {
                puzzle.add_record(self.kind.id(), value, cells)?;
                clue.drawn().for_each(|cell| self.taken.update(cell, |taken| *taken |= claim));
            }
        }
        Ok(())
    }

    /// Kinds of one label share their count.
    fn has_enough<const N: usize, const CLUES: usize>(
        &self,
        puzzle: &Puzzle<'_, N, CLUES>,
    ) -> bool {
        let Placement { count, is_all_given, .. } = self.placement;
        let placed = puzzle.view().clues().filter(|clue| clue.kind().label() == self.kind.label());
        count != 0 && !is_all_given && placed.count() >= count.into()
    }

    /// The cells and the value of a true clue.
    fn find(&mut self, start: u16, downward: bool) -> Option<(Cells, i32)> {
        let (width, height) = (self.size.width(), self.size.height());
        let (Cell { row, column }, down) = (self.size.cell(start.into()), u16::from(width));
        let (along, length, step) = if downward { (row, height, down) } else { (column, width, 1) };
        let run = |length: u8| (0..length.into()).map(move |place: u16| start + place * step);
        match self.placement.shape {
            // A mark that shows no direction is read from its upper or left cell.
            Shape::Edge if along + 1 < length => {
                let may_turn = self.kind.style().is_directed();
                self.fit(run(2)).or_else(|| self.fit(run(2).rev()).filter(|_| may_turn))
            }
            Shape::Lane if along == 0 => self.fit(run(length)),
            _ if downward => None,
            Shape::Cell => self.fit(run(1)),
            Shape::Corner if row + 1 < height && column + 1 < width => {
                self.fit([0, 1, down + 1, down].into_iter().map(|offset| start + offset))
            }
            Shape::Cage | Shape::Line if self.solution.at(start) != 0 => {
                let Placement { shortest, longest, .. } = self.placement;
                // A lone cell is only a last resort, as it gives its digit away.
                let least = shortest.max(2).min(longest);
                let mut draw =
                    || usize::from(least) + below(self.rng, usize::from(longest - least) + 1);
                let wanted = if self.is_short { draw().min(draw()).min(draw()) } else { draw() };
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
            _ => None,
        }
    }

    fn fit(&self, path: impl Iterator<Item = u16>) -> Option<(Cells, i32)> {
        let mut cells = Cells::new();
        path.for_each(|cell| cells.append(cell));
        self.value(cells.iter().copied()).map(|value| (cells, value))
    }

    /// Grows a cage or line at random, and returns the longest start of it that is a true clue.
    fn grow(&mut self, start: u16, wanted: usize) -> Option<(Cells, i32)> {
        let (mut cells, mut found) = (Cells::new(), None);
        let mut next = Some(start);
        while let Some(Ok(())) = next.map(|cell| cells.push(cell)) {
            if cells.len() >= self.placement.shortest.into() {
                found =
                    self.value(cells.iter().copied()).map(|value| (cells.len(), value)).or(found);
            }
            next = self.extension(&mut cells, wanted);
        }
        let (length, value) = found?;
        cells.truncate(length);
        Some((cells, value))
    }

    /// A cell to add. A cage takes a cell that would be left on its own before any other, and even
    /// beyond the length that is `wanted`.
    fn extension(&mut self, cells: &mut Cells, wanted: usize) -> Option<u16> {
        let (size, Placement { shape, crossings, .. }, length) =
            (self.size, self.placement, cells.len());
        let is_line = shape == Shape::Line;
        if length >= self.placement.longest.into() {
            return None;
        }
        let (mut chosen, mut options) = (None, 0);
        for from in if is_line { length - 1 } else { 0 }..length {
            let from = cells.at(from);
            for next in neighbours(size, from.into(), is_line) {
                let is_free = |cell: usize| {
                    let is_taken = self.taken.at(cell) & claim(shape, false) != 0;
                    !is_taken && self.solution.at(cell) != 0 && !cells.contains(&(cell as u16))
                };
                let leaves_region = self.regions.at(from) != self.regions.at(next);
                let is_astray =
                    crossings != 0 && leaves_region != (crossings >> (length - 1) & 1 != 0);
                if !is_free(next) || is_astray || is_line && self.crosses(from, next, is_free) {
                    continue;
                }
                let is_stranded = !is_line && !neighbours(size, next, false).any(is_free);
                cells.push(next as u16).ok()?;
                let may_follow = (is_stranded || length < wanted) && self.may_grow(cells, wanted);
                cells.pop();
                if may_follow && is_stranded {
                    return Some(next as u16);
                }
                let appeal =
                    if is_line { self.appeal(cells, next) } else { 1 } * usize::from(may_follow);
                options += appeal;
                if appeal > 0 && below(self.rng, options) < appeal {
                    chosen = Some(next as u16);
                }
            }
        }
        chosen
    }

    /// How likely a line is to go on to `next`. One that runs straight or along the grid is easy to
    /// trace, and one that doubles back is not.
    fn appeal(&self, cells: &[u16], next: usize) -> usize {
        let step = |from: u16, to: usize| {
            let way = self.size.cell(from.into()).heading(self.size.cell(to));
            [way.down, way.right]
        };
        let (Some(&last), before) = (cells.last(), cells.iter().nth_back(1)) else { return 1 };
        let (now @ [down, right], earlier) =
            (step(last, next), before.map(|&it| step(it, last.into())));
        match earlier {
            Some([rows, columns]) if rows * down + columns * right < 0 => 0,
            Some(earlier) if earlier == now => 12,
            _ if down * right == 0 => 6,
            _ => 1,
        }
    }

    /// Whether a diagonal step passes between two cells that lines have taken.
    fn crosses(&self, from: u16, to: usize, is_free: impl Fn(usize) -> bool) -> bool {
        let (a, b) = (self.size.cell(from.into()), self.size.cell(to));
        let corners = [Cell::new(a.row, b.column), Cell::new(b.row, a.column)];
        !corners.into_iter().any(|corner| is_free(self.size.index(corner)))
    }

    /// Whether `cells` may be the start of a true clue.
    fn may_grow(&self, cells: &[u16], wanted: usize) -> bool {
        let digits = cells.iter().map(|&cell| self.solution.at(cell));
        with_copy(digits, |digits| self.kind.demand(digits.len(), 0).may_grow(digits, wanted))
    }

    /// The value with which a clue on `cells` is true, if there is one and the kind can show it.
    fn value(&self, cells: impl ExactSizeIterator<Item = u16> + Clone) -> Option<i32> {
        with_copy(cells.map(|cell| self.solution.at(cell)), |digits| {
            let clue = |value| self.kind.demand(digits.len(), value);
            (!digits.contains(&0)).then_some(())?;
            let value = if self.kind.is_numbered() { clue(0).value_of(digits)? } else { 0 };
            clue(value).holds(digits).then_some(value)
        })
    }
}
