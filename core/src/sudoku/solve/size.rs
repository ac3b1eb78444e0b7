//! How large a program gets, which must be known before there is memory to build it in.

use super::program::{FEW_QUEUES, LINK, MOST_WORDS, RULE_HEADER, table_words};
use crate::sudoku::logic::{Combinations, Demand, Form};
use crate::sudoku::parts::{
    ARCS, FIXED, GENERATOR, GROUPS, GROWN, LISTED, NARROWING, NESTED, SETS, SUMS, WIDE, has,
};
use crate::sudoku::{Kind, Placement, Shape, View};

/// A relation makes a table each way, and more where it meets another.
const TABLES_PER_KIND: usize = 3;
const FEWEST_TABLES: usize = 6;
/// The words that a rule usually takes.
const USUAL_RULE: usize = 14;

/// The words of a program, and its rules.
#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Size {
    pub(super) words: usize,
    pub(super) rules: usize,
}

impl Size {
    pub(in crate::sudoku) const NONE: Self = Self::of_words(0);
    pub(in crate::sudoku) const MOST: Self = Self::of_words(MOST_WORDS);
    /// The most that has few queues.
    pub(in crate::sudoku) const SMALL: Self = Self::of_words(FEW_QUEUES * USUAL_RULE);

    /// With as many rules as usually take so many `words`.
    pub(in crate::sudoku) const fn of_words(words: usize) -> Self {
        Self { words, rules: words / USUAL_RULE }
    }

    /// Without implied sums, for the puzzle of `view` and for those that a generator makes.
    pub(in crate::sudoku) fn of<const PARTS: u32>(view: &View<'_>) -> Self {
        let (rules, grid) = (view.rules, view.size());
        let pairs = |down: u8, right: u8| {
            usize::from(grid.height().saturating_sub(down))
                * usize::from(grid.width().saturating_sub(right))
        };
        let listed = |bytes| {
            rules.records(bytes).fold(Self::NONE, |size, record| {
                let kind = rules.kind(record.kind);
                let (cells, times) = match record.offset() {
                    Some(by) => (2, pairs(by.down.unsigned_abs(), by.right.unsigned_abs())),
                    None => (record.cells.len(), 1),
                };
                let is_edge = kind.is_all_given() && record.offset().is_none() && cells == 2;
                size.plus(
                    if is_edge { 0 } else { times },
                    Self::of_one::<PARTS>(&kind.demand(cells, record.value), rules.is_wide),
                )
            })
        };
        let (mut placed, mut family, mut label) = (Self::NONE, Self::NONE, &[][..]);
        let (mut tables, mut edges) = (0, 0);
        for kind in rules.kinds() {
            // Kinds of one label share their count.
            if core::mem::replace(&mut label, kind.label_bytes()) != label {
                (placed, family) = (placed.plus(1, family), Self::NONE);
            }
            match kind.placement().filter(|_| has(PARTS, GENERATOR)) {
                _ if kind.is_all_given() => edges = pairs(0, 1) + pairs(1, 0),
                Some(placement) => {
                    family = family.max(Self::of_placed::<PARTS>(&kind, placement, rules.is_wide))
                }
                None => {}
            }
            if has(PARTS, ARCS) && (kind.is_all_given() || has(kind.demand(2, 0).parts(), ARCS)) {
                tables += TABLES_PER_KIND;
            }
        }
        let tables = if tables == 0 { 0 } else { tables.max(FEWEST_TABLES) };
        let words = 1 + edges * LINK + tables * table_words(rules.digits.into());
        let is_short = |&group: &usize| (4..rules.digits.into()).contains(&view.group(group).len());
        let groups = if has(PARTS, WIDE) && rules.is_wide { view.group_count() } else { 0 };
        let near_houses = (0..groups).filter(is_short).count();
        Self { words, rules: 0 }
            .plus(1, listed(rules.record_bytes()))
            .plus(1, listed(view.clues).max(placed.plus(1, family)))
            .plus(near_houses, Self::of_narrowing(rules.digits.into()))
    }

    fn of_placed<const PARTS: u32>(kind: &Kind<'_>, placement: Placement, is_wide: bool) -> Self {
        let (width, height) = (usize::from(kind.size.width()), usize::from(kind.size.height()));
        let most = if placement.count == 0 { usize::MAX } else { placement.count.into() };
        let times = |count: usize, cells| {
            Self::NONE.plus(count.min(most), Self::of_one::<PARTS>(&kind.demand(cells, 0), is_wide))
        };
        match placement.shape {
            Shape::Cell if has(PARTS, FIXED) => times(width * height, 1),
            Shape::Edge if has(PARTS, FIXED) => times(2 * width * height, 2),
            Shape::Corner if has(PARTS, FIXED) => times(width * height, 4),
            Shape::Lane if has(PARTS, FIXED) => times(width + height, width.max(height)),
            // A few cells may be left to stand alone.
            Shape::Cage | Shape::Line if has(PARTS, GROWN) => (placement.shortest
                ..placement.longest + 1)
                .map(|cells| usize::from(cells.max(2)))
                .map(|cells| times((9 * width * height / 8) / cells.max(1), cells))
                .fold(Self::NONE, Self::max),
            Shape::Listed if has(PARTS, LISTED) => {
                let (mut all, mut largest) = (Self::NONE, Self::NONE);
                for cells in kind.place_indices() {
                    all = all.plus(1, times(1, cells.len()));
                    largest = largest.max(times(placement.count.into(), cells.len()));
                }
                if placement.count != 0 && largest.words < all.words { largest } else { all }
            }
            _ => Self::NONE,
        }
    }

    fn of_one<const PARTS: u32>(demand: &Demand<'_>, is_wide: bool) -> Self {
        let (cells, digits) = (demand.size, usize::from(demand.digits));
        let rule = |data| Self { words: RULE_HEADER + cells + data, rules: 1 };
        // No total has more sets than the middle one.
        let middle = (cells * (digits + 1) / 2) as i32;
        let sets = || Combinations::new(demand.all(), cells, middle).count().max(cells);
        match demand.form() {
            // On a wide grid, cells that differ are narrowed unless they make a house.
            Form::Nothing if has(PARTS, WIDE) && is_wide && (4..digits).contains(&cells) => {
                Self::of_narrowing(cells)
            }
            Form::Arcs(_) if has(PARTS, ARCS) && !demand.is_plain() => {
                Self { words: LINK * cells.saturating_sub(1), rules: 0 }
            }
            Form::Linear(sum) if has(PARTS, SUMS) => {
                rule(if sum.weights().all(|it| it == 1) { sets() } else { cells })
            }
            Form::Sets(listed) if has(PARTS, SETS) => rule(listed.matching().count().max(sets())),
            Form::Parts(parts) if has(PARTS, NESTED) => parts.fold(Self::NONE, |size, part| {
                size.plus(1, Self::of_one::<PARTS>(&part.demand, is_wide))
            }),
            Form::Grouped if has(PARTS, GROUPS) => {
                Self::of_narrowing(cells).plus(cells, Self { words: 1, rules: 0 })
            }
            Form::Narrowing | Form::Labelled(_) if has(PARTS, NARROWING) => {
                Self::of_narrowing(cells)
            }
            _ => Self::NONE,
        }
    }

    const fn of_narrowing(cells: usize) -> Self {
        Self { words: 2 * (RULE_HEADER + cells), rules: 1 }
    }

    const fn plus(self, times: usize, other: Self) -> Self {
        let words = self.words.saturating_add(times * other.words);
        Self {
            words: if words < MOST_WORDS { words } else { MOST_WORDS },
            rules: self.rules.saturating_add(times * other.rules),
        }
    }

    fn max(self, other: Self) -> Self {
        Self { words: self.words.max(other.words), rules: self.rules.max(other.rules) }
    }
}
