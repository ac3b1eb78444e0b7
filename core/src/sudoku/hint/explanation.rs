//! A deduction as it is shown to a player: the cells to look at, and the names of things.

use core::fmt::{self, Display};

use super::{Contradiction, Deduction, Evidence, Ground, House, Link, Reason};
use crate::Cell;

use crate::sudoku::words::{and, or};
use crate::sudoku::{Constraint, Digits, Regions, Style, View};

/// The most bytes of a label that a sentence repeats.
const LONGEST_LABEL: usize = 48;

/// Tells a deduction in three steps, each with its cells: where to [look](Self::look), the
/// [technique](Self::technique), and the [conclusion](Self::conclusion). It displays as the last two.
#[derive(Clone, Copy, Debug)]
pub struct Explanation<'a> {
    /// The position that it was made in, or an earlier one of the same puzzle.
    pub view: View<'a>,
    /// What is explained.
    pub deduction: &'a Deduction,
    /// Its [steps](super::Deducer::links), if it is a chain.
    pub links: &'a [Link],
    /// What it [rests on](super::Deducer::evidence), if it is from clues.
    pub evidence: &'a Evidence,
}

impl<'a> Explanation<'a> {
    /// The most characters that it displays as, unless it is a chain.
    pub const LONGEST: usize = 400;

    /// The technique's name or, for a rule of the variant, its label.
    pub fn name(self) -> &'a str {
        match self.deduction.reason {
            Reason::Rule(index) => self.constraint(index).map_or("", |it| it.kind().label()),
            technique => technique.name(),
        }
    }

    /// Hands `visit` the cells of where to look.
    pub fn area(self, visit: &mut dyn FnMut(Cell)) {
        match self.first_houses().next() {
            None => self.pattern(visit),
            Some(_) => self.first_houses().flat_map(|house| self.cells_of(house)).for_each(visit),
        }
    }

    /// Hands `visit` the cells that the technique is about.
    pub fn pattern(self, visit: &mut dyn FnMut(Cell)) {
        match self.deduction.reason {
            Reason::HiddenSingle => self.houses().flat_map(|it| self.cells_of(it)).for_each(visit),
            Reason::Rule(index) => self.cells_of(House::Rule(index)).for_each(visit),
            Reason::Crossing(_)
            | Reason::Crowding(_)
            | Reason::Meeting(..)
            | Reason::RuleNeeds(_) => {
                let clues =
                    self.deduction.clues.iter().flat_map(|&it| self.cells_of(House::Rule(it)));
                clues.chain(self.evidence.neighbours.iter().map(|it| it.0)).for_each(visit);
            }
            _ if self.links.is_empty() => self.deduction.cells().for_each(visit),
            _ => self.links.iter().for_each(|link| visit(link.cell)),
        }
    }

    /// Hands `visit` the cells that the conclusion is about.
    pub fn targets(self, visit: &mut dyn FnMut(Cell)) {
        match self.deduction.to_move() {
            Some(_) => self.deduction.cells().take(1).for_each(visit),
            None => self.deduction.removals().for_each(|(cell, _)| visit(cell)),
        }
    }

    /// Whether it may need one of these candidates of `cell` to be gone.
    pub fn relies_on(self, cell: Cell, removed: Digits) -> bool {
        if let Some(relies) = self.evidence.relies_on(self, cell, removed) {
            return relies;
        }
        let used = self.links.iter().map(|link| link.digit).chain(self.deduction.digits().iter());
        let is_used = Digits::from_iter(used).bits() & removed.bits() != 0;
        let holds = |house| self.cells_of(house).any(|it| it == cell);
        let mut is_in_pattern = false;
        self.pattern(&mut |it| is_in_pattern |= it == cell);
        let by_link = |link: &Link| match link.ground {
            Ground::LastPlace(house) => is_used && holds(house),
            Ground::Rule(index) => holds(House::Rule(index)),
            _ => false,
        };
        let by_itself = match (self.deduction.reason, self.deduction.contradiction) {
            (_, Some(Contradiction::NoPlace(house, _))) => is_in_pattern || is_used && holds(house),
            (Reason::HiddenSingle, _) => false,
            (Reason::RuleNeeds(index), _) | (_, Some(Contradiction::Rule(index))) => {
                is_in_pattern || holds(House::Rule(index))
            }
            // It rests on every candidate of the grid.
            (Reason::Bug, _) => true,
            (Reason::Classes(index), _) => is_in_pattern || holds(House::Rule(index)),
            _ => is_in_pattern,
        };
        by_itself || self.links.iter().any(by_link) || is_used && self.houses().any(holds)
    }

    pub(super) fn constraint(self, index: u16) -> Option<Constraint<'a>> {
        self.view.constraints().nth(index.into())
    }

    pub(super) fn houses(self) -> impl Iterator<Item = House> + Clone {
        self.deduction.houses.iter().copied()
    }

    /// The houses to look at first, which do not give the answer away.
    pub(super) fn first_houses(self) -> impl Iterator<Item = House> + Clone {
        let all = self.deduction.houses.len();
        let (homes, own) = match self.deduction.reason {
            Reason::WrongDigit | Reason::WrongMark | Reason::NakedSingle | Reason::Trial => {
                let is_visible = self.deduction.cells().all(|cell| self.view.size().contains(cell));
                (is_visible.into(), 0)
            }
            Reason::Pointing | Reason::Claiming => (0, 1),
            Reason::Fish(size) => (0, size.into()),
            Reason::XyWing | Reason::XyzWing | Reason::Wing(_) => (0, 0),
            Reason::UniqueRectangle(_) | Reason::ShortChain => (0, 0),
            _ if self.deduction.contradiction.is_some() && all != 2 => (0, 0),
            _ => (0, all),
        };
        let homes = self.deduction.cells().take(homes).map(move |cell| self.home(cell));
        homes.chain(self.houses().take(own))
    }

    /// The box or region of a cell, or without those its row.
    fn home(self, cell: Cell) -> House {
        let index = self.view.size().index(cell);
        let region = self.view.regions().and_then(|map| map.get(index));
        region.map_or(House::Row(cell.row), |&region| House::Region(region))
    }

    /// The cells of a house, or of any constraint, in their own order.
    pub(super) fn cells_of(self, house: House) -> impl Iterator<Item = Cell> {
        let size = self.view.size();
        let (plain, rule) = match house {
            House::Row(row) => (Some([0, row]), None),
            House::Column(column) => (Some([size.height(), column]), None),
            House::Region(region) => (Some([size.height() + size.width(), region]), None),
            House::Rule(index) => (None, self.constraint(index)),
        };
        let ruled = (0..).map_while(move |at| rule.as_ref()?.indices().nth(at));
        let group =
            move |[first, index]: [u8; 2]| self.view.group(usize::from(first) + usize::from(index));
        plain.into_iter().flat_map(group).chain(ruled).map(move |index| size.cell(index.into()))
    }

    /// `row 3`, `rows 3 and 5`, or `row 3 and box 1`.
    pub(super) fn named(self, houses: impl Iterator<Item = House> + Clone) -> impl Display {
        fmt::from_fn(move |f| {
            let numbers = houses.clone().map(|house| match house {
                House::Row(at) | House::Column(at) => at + 1,
                _ => 0,
            });
            let are = |line: fn(&House) -> bool| houses.clone().all(|house| line(&house));
            match houses.clone().count() {
                2.. if are(|it| matches!(it, House::Row(_))) => write!(f, "rows {}", and(numbers)),
                2.. if are(|it| matches!(it, House::Column(_))) => {
                    write!(f, "columns {}", and(numbers))
                }
                _ => and(houses.clone().map(|house| self.house(house))).fmt(f),
            }
        })
    }

    pub(super) fn house(self, house: House) -> impl Display {
        let has_boxes = matches!(self.view.rules.regions(), Regions::Boxes(_));
        fmt::from_fn(move |f| match house {
            House::Row(row) => write!(f, "row {}", row + 1),
            House::Column(column) => write!(f, "column {}", column + 1),
            House::Rule(index) => write!(f, "the {}", self.rule(index)),
            House::Region(region) if has_boxes => write!(f, "box {}", region + 1),
            House::Region(_) => {
                write!(f, "the region at {}", self.cells_of(house).next().unwrap_or_default())
            }
        })
    }

    pub(super) fn label(constraint: Constraint<'a>) -> &'a str {
        let label = constraint.kind().label();
        label.get(..label.floor_char_boundary(LONGEST_LABEL)).unwrap_or_default()
    }

    /// A constraint by its label and its place, without an article.
    pub(super) fn rule(self, index: u16) -> impl Display {
        fmt::from_fn(move |f| {
            let Some(constraint) = self.constraint(index) else { return Ok(()) };
            let missing = if constraint.is_absence() { "missing " } else { "" };
            write!(f, "{missing}{}", Self::label(constraint))?;
            // An operator alone, such as `times`, is no name for a cage.
            if constraint.kind().style() == Style::Cage
                && !Self::label(constraint).contains(' ')
                && Self::label(constraint) != "cage"
            {
                f.write_str(" cage")?;
            }
            if constraint.kind().is_numbered() {
                write!(f, " of {}", constraint.value())?;
            }
            let cells = constraint
                .cells()
                .take(Some(constraint.drawn().len()).filter(|&it| it > 0).unwrap_or(1));
            match (cells.clone().count(), cells.clone().next().zip(cells.clone().last())) {
                (3.., _) if matches!(constraint.kind().style(), Style::Cage | Style::Shade) => {
                    write!(f, " at {}", cells.min().unwrap_or_default())
                }
                (3.., Some((first, last))) => write!(f, " from {first} to {last}"),
                (2, _) => write!(f, " on {}", and(cells)),
                _ => write!(f, " at {}", and(cells)),
            }
        })
    }

    /// The cells of which `is_meant` is true, in reading order.
    pub(super) fn cells_where(
        self,
        is_meant: impl Fn(&Cell) -> bool + Clone,
    ) -> impl Iterator<Item = Cell> + Clone {
        (0..self.view.rules.cells()).map(move |index| self.view.size().cell(index)).filter(is_meant)
    }

    /// `r4c5`, or `hidden cell 3`.
    pub(super) fn cell(self, cell: Cell) -> impl Display {
        let size = self.view.size();
        fmt::from_fn(move |f| match size.index(cell).checked_sub(size.area()) {
            Some(hidden) => write!(f, "hidden cell {}", hidden + 1),
            None => cell.fmt(f),
        })
    }

    /// `1, 2 or 7`, with `3 to 6` for four digits or more in a row.
    pub(super) fn one_of(self, digits: Digits) -> impl Display {
        let all = u32::from(digits.bits());
        let fours = all & all >> 1 & all >> 2 & all >> 3;
        let in_runs = fours | fours << 1 | fours << 2 | fours << 3;
        let starts = Digits::from_bits((all & !(in_runs & in_runs << 1)) as u16);
        or(starts.iter().map(move |first| {
            let (length, first) =
                ((in_runs >> (first - 1)).trailing_ones() as u8, self.number(first));
            fmt::from_fn(move |f| match length {
                0 => write!(f, "{first}"),
                _ => write!(f, "{first} to {}", first + (length - 1)),
            })
        }))
    }

    /// What the player sees for `digits`.
    pub(super) fn numbers(self, digits: Digits) -> impl Iterator<Item = u8> + Clone {
        digits.iter().map(move |digit| self.number(digit))
    }

    pub(super) fn number(self, digit: u8) -> u8 {
        self.view.rules.number(digit)
    }
}
