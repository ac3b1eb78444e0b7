//! Placing cages, lines and marks that are true of a solution.

use super::growth::Growth;
use crate::random::XorShiftRng;
use crate::slices::{Append, Slice};
use crate::sudoku::parts::{FIXED, GROWN, LISTED, has};
use crate::sudoku::records::Indices;
use crate::sudoku::scratch::with_copy;
use crate::sudoku::{Constraint, Kind, MAX_SIDE, Placement, Puzzle, PuzzleError, Shape, Style};
use crate::task::done;
use crate::{Budget, Cell, Progress};

type Cells = heapless::Vec<u16, { MAX_SIDE as usize }, u8>;

/// Places the clues of one kind that start at one cell.
pub(super) struct Placer<'p, 'a, const CELLS: usize, const CLUES: usize, const PARTS: u32> {
    pub(super) puzzle: &'p mut Puzzle<'a, CELLS, CLUES>,
    pub(super) kind: Kind<'a>,
    pub(super) placement: Placement,
    pub(super) start: u16,
    /// With 0 for a hole.
    pub(super) solution: &'p [u8],
    /// For each cell, a bit for each shape that has taken it. A mark takes only its first cell, with
    /// a bit for each direction.
    pub(super) taken: &'p mut [u16],
    pub(super) rng: &'p mut XorShiftRng,
    /// Whether a cage or a line is mostly as short as it may be.
    pub(super) is_short: bool,
}

/// How far a [`Placer`] has come.
#[derive(Default)]
pub(super) struct Offer {
    /// The site in hand: 0 across and 1 downward, or else one of the kind's own places.
    site: u32,
    /// The bytes of clues that have been compared with it, and how many of them had its label.
    read: u32,
    namesakes: u8,
    growth: Option<Growth>,
}

/// Notes in `taken` what a cage or a line is drawn on and, if it `is_clue`, what its placer took.
pub(super) fn claim_cells(taken: &mut [u16], constraint: &Constraint<'_>, is_clue: bool) {
    let (kind, cells) = (constraint.kind(), constraint.indices());
    let mut take = |cell, claim| taken.update(cell, |taken| *taken |= claim);
    constraint.drawn().for_each(|cell| take(cell, claim_of_style(kind.style())));
    let Some((placement, start)) = kind.placement().zip(cells.min()).filter(|_| is_clue) else {
        return;
    };
    let downward = matches!(placement.shape, Shape::Edge | Shape::Lane) && { cells }
        .all(|cell| cell != start + 1);
    let claimed = cells.filter(|&cell| cell == start || is_grown(placement.shape));
    claimed.for_each(|cell| take(cell, claim_of(placement, downward)));
}

const fn is_grown(shape: Shape) -> bool {
    matches!(shape, Shape::Cage | Shape::Line)
}

const fn claim_of_style(style: Style) -> u16 {
    match style {
        Style::Cage => claim(Shape::Cage, false),
        _ if style.is_line() => claim(Shape::Line, false),
        _ => 0,
    }
}

/// Marks that are all given may not be crowded out by others, so their bits are their own.
const fn claim_of(placement: Placement, downward: bool) -> u16 {
    if placement.is_all_given { 1 << downward as u8 } else { claim(placement.shape, downward) }
}

pub(super) const fn claim(shape: Shape, downward: bool) -> u16 {
    1 << (2 * shape as u8 + downward as u8)
}

impl<const CELLS: usize, const CLUES: usize, const PARTS: u32> Placer<'_, '_, CELLS, CLUES, PARTS> {
    pub(super) fn place(
        &mut self,
        offer: &mut Offer,
        budget: &mut Budget,
    ) -> Progress<Result<(), PuzzleError>> {
        let shape = self.placement.shape;
        loop {
            let placed = match shape {
                Shape::Listed if has(PARTS, LISTED) => {
                    let mut places = (0..).zip(self.kind.place_indices()).skip(offer.site as usize);
                    let is_here = |(_, cells): &(u32, Indices)| cells.at(0) == self.start;
                    let Some((site, cells)) = places.find(is_here) else { break };
                    offer.site = site;
                    self.place_listed(cells, offer, budget)
                }
                _ if offer.site > u32::from(matches!(shape, Shape::Edge | Shape::Lane)) => break,
                _ => self.place_shape(offer, budget),
            };
            if let Err(error) = done!(placed) {
                return Progress::Done(Err(error));
            }
            *offer = Offer { site: offer.site + 1, ..Offer::default() };
        }
        budget.charge(if shape == Shape::Listed { 100 } else { 0 });
        Progress::Done(Ok(()))
    }

    fn place_shape(
        &mut self,
        offer: &mut Offer,
        budget: &mut Budget,
    ) -> Progress<Result<(), PuzzleError>> {
        let (shape, start, downward) = (self.placement.shape, self.start, offer.site == 1);
        let (claim, step) =
            (claim_of(self.placement, downward), if downward { self.kind.size.width() } else { 1 });
        let is_lane = has(PARTS, FIXED) && shape == Shape::Lane;
        let lane = is_lane.then(|| Constraint::pair(self.kind, [start, start + u16::from(step)]));
        if self.taken.at(start) & claim != 0
            || !done!(self.is_welcome(lane.as_ref(), offer, budget))
        {
            return Progress::Done(Ok(()));
        }
        let mut cells = Cells::new();
        let value = match is_grown(shape) {
            true if has(PARTS, GROWN) && self.solution.at(start) != 0 => {
                let growth = offer.growth.get_or_insert_with(|| self.begin_growth());
                let found = done!(self.grow(growth, budget));
                found.map(|(grown, value)| {
                    grown.iter().for_each(|&cell| cells.append(cell));
                    value
                })
            }
            false if has(PARTS, FIXED) => self.fit(downward, &mut cells, budget),
            _ => None,
        };
        let Some(value) = value else { return Progress::Done(Ok(())) };
        let claimed = cells.iter().filter(|&&cell| cell == start || is_grown(shape));
        claimed.for_each(|&cell| self.taken.update(cell, |taken| *taken |= claim));
        Progress::Done(self.puzzle.add_record(self.kind.id(), value, cells.iter().copied()))
    }

    /// Cages and lines do not overlap.
    #[inline(never)]
    fn place_listed(
        &mut self,
        cells: Indices<'_>,
        offer: &mut Offer,
        budget: &mut Budget,
    ) -> Progress<Result<(), PuzzleError>> {
        let (claim, clue) =
            (claim_of_style(self.kind.style()), Constraint::new(self.kind, 0, cells));
        if clue.drawn().all(|cell| self.taken.at(cell) & claim == 0)
            && done!(self.is_welcome(Some(&clue), offer, budget))
            && let Some(value) = self.value(cells, budget)
        {
            clue.drawn().for_each(|cell| self.taken.update(cell, |taken| *taken |= claim));
            return Progress::Done(self.puzzle.add_record(self.kind.id(), value, cells));
        }
        Progress::Done(Ok(()))
    }

    /// Whether one more clue is wanted, where kinds of one label share their count, and whether no other
    /// stands or starts as the `new` one would. It leaves some of the budget.
    #[inline(never)]
    fn is_welcome(
        &self,
        new: Option<&Constraint<'_>>,
        offer: &mut Offer,
        budget: &mut Budget,
    ) -> Progress<bool> {
        let (rules, Placement { count, shape, .. }) = (&self.puzzle.rules, self.placement);
        let new = new.filter(|_| has(PARTS, FIXED | LISTED));
        let (stand, end) = (new.and_then(Constraint::stand), self.puzzle.clue_bytes);
        let mut records = rules.records(self.puzzle.clues.span(offer.read as usize..end));
        while !budget.is_spent() {
            let Some(record) = records.next().filter(|_| count != 0 || new.is_some()) else {
                return Progress::Done(true);
            };
            let other = Constraint::new(rules.kind(record.kind), 0, record.cells);
            let is_namesake = count != 0 && other.kind().label_bytes() == self.kind.label_bytes();
            let is_rival = |new: &Constraint<'_>| {
                has(PARTS, LISTED)
                    && shape == Shape::Listed
                    && other.kind().style() == self.kind.style()
                    && other.drawn().take(2).eq(new.drawn().take(2))
            };
            offer.namesakes += u8::from(is_namesake);
            offer.read = (end - records.rest().len()) as u32;
            budget.charge(if new.is_some() { 30 } else { 10 });
            if is_namesake && offer.namesakes >= count
                || stand.is_some() && other.stand() == stand
                || new.is_some_and(is_rival)
            {
                return Progress::Done(false);
            }
        }
        Progress::Paused
    }

    /// Writes the `cells` of a shape that does not grow, and returns the value that is true of them.
    fn fit(&self, downward: bool, cells: &mut Cells, budget: &mut Budget) -> Option<i32> {
        let (size, start) = (self.kind.size, self.start);
        let (width, height) = (size.width(), size.height());
        let (Cell { row, column }, down) = (size.cell(start.into()), u16::from(width));
        let (along, length, step) = if downward { (row, height, down) } else { (column, width, 1) };
        let mut run =
            |length: u8| (0..length).for_each(|at| cells.append(start + u16::from(at) * step));
        match self.placement.shape {
            Shape::Edge if along + 1 < length => run(2),
            Shape::Lane if along == 0 => run(length),
            Shape::Cell => run(1),
            Shape::Corner if row + 1 < height && column + 1 < width => {
                [0, 1, down + 1, down].iter().for_each(|offset| cells.append(start + offset));
            }
            _ => return None,
        }
        let value = self.value(cells.iter().copied(), budget);
        // A mark that shows no direction is read from its upper or left cell.
        if value.is_some()
            || self.placement.shape != Shape::Edge
            || !self.kind.style().is_directed()
        {
            return value;
        }
        cells.exchange(0_usize, 1_usize);
        self.value(cells.iter().copied(), budget)
    }

    /// The value with which a clue on `cells` is true, if there is one and the kind can show it.
    pub(super) fn value(
        &self,
        cells: impl ExactSizeIterator<Item = u16> + Clone,
        budget: &mut Budget,
    ) -> Option<i32> {
        let mut demand = self.kind.demand(cells.len(), 0);
        budget.charge(40 + 2 * demand.steps());
        with_copy(cells.map(|cell| self.solution.at(cell)), |digits| {
            (!digits.contains(&0)).then_some(())?;
            demand.value = if self.kind.is_numbered() { demand.value_of(digits)? } else { 0 };
            demand.holds(digits).then_some(demand.value)
        })
    }
}
