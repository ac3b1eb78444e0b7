//! What a constraint demands, in words that are worked out from its table.

use core::fmt::{self, Display, Formatter};

use super::Explanation;
use crate::Cell;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::Digits;
use crate::sudoku::digits::up_to;
use crate::sudoku::logic::{self, Combinations, Demand, Form, Relation, narrow_to_sets};
use crate::sudoku::scratch::with_copy;
use crate::sudoku::words::{and, joined, or};

/// The most sets of digits that are listed.
const MOST_SETS: usize = 6;
/// The most terms of an equation that is written out.
const MOST_TERMS: usize = 10;

/// Whether two numbers, in their order, are so related. The third is the one that `#` stands for.
type Test = fn(i32, i32, i32) -> bool;

const RELATIONS: [(&str, Test); 19] = [
    ("each digit is higher than the one before", |a, b, _| a < b),
    ("each digit is lower than the one before", |a, b, _| a > b),
    ("no digit is lower than the one before", |a, b, _| a <= b),
    ("no digit is higher than the one before", |a, b, _| a >= b),
    ("@ are equal", |a, b, _| a == b),
    ("@ differ", |a, b, _| a != b),
    ("@ differ by #", |a, b, n| (a - b).abs() == n),
    ("@ do not differ by #", |a, b, n| (a - b).abs() != n),
    ("@ differ by # or more", |a, b, n| (a - b).abs() >= n),
    ("@ differ by # or less", |a, b, n| (a - b).abs() <= n),
    ("@ add up to #", |a, b, n| a + b == n),
    ("@ do not add up to #", |a, b, n| a + b != n),
    ("@ add up to # or more", |a, b, n| a + b >= n),
    ("@ add up to # or less", |a, b, n| a + b <= n),
    ("@ add up to a multiple of #", |a, b, n| (a + b).checked_rem(n) == Some(0)),
    ("@ are in the ratio 1 to #", |a, b, n| a == n * b || b == n * a),
    ("@ are not in the ratio 1 to #", |a, b, n| a != n * b && b != n * a),
    ("@ are one odd and one even", |a, b, _| (a + b) % 2 == 1),
    ("@ are both odd or both even", |a, b, _| (a + b) % 2 == 0),
];

/// A demand on some cells.
#[derive(Clone, Copy)]
pub(super) struct Law<'l> {
    pub(super) told: Explanation<'l>,
    pub(super) demand: &'l Demand<'l>,
    pub(super) cell: &'l dyn Fn(usize) -> Cell,
    /// Whether its cells need naming, as they are only a part of a clue.
    pub(super) is_part: bool,
}

impl Law<'_> {
    /// Whether there are words for it.
    pub(super) fn is_known(self) -> bool {
        match self.demand.form() {
            Form::Arcs(relation) => self.name_of(relation).is_some() || self.focus().is_some(),
            Form::Narrowing | Form::Grouped | Form::Labelled(_) | Form::Parts(_) => {
                self.sandwich_ends().is_some()
            }
            _ => true,
        }
    }

    fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.demand.size).map(self.cell)
    }

    fn sandwich_ends(self) -> Option<Digits> {
        let ends =
            self.demand.table.first_chunk().map(|&it| Digits::from_bits(u16::from_le_bytes(it)));
        ends.filter(|_| logic::sandwich([1, 2]).next() == Some(self.demand.tag))
    }

    /// The sets that its digits may form, if they are few: all of them, or if `by_facts` those that
    /// the evidence leaves.
    pub(super) fn sets(self, by_facts: bool) -> Option<impl Display> {
        let (mut sets, all) =
            (heapless::Vec::<u16, MOST_SETS>::new(), up_to(self.demand.digits.into()));
        let mut offer = |set: u16| {
            let masks =
                (0..self.demand.size).map(|at| all & self.told.evidence.allowed((self.cell)(at)));
            let fits =
                || with_copy(masks, |masks| narrow_to_sets([set].into_iter(), masks).is_some());
            if !by_facts || fits() { sets.push(set).ok() } else { Some(()) }
        };
        let gap = match self.demand.form() {
            Form::Linear(sum) if self.demand.is_distinct() => {
                Combinations::new(all, self.demand.size, sum.total()).try_for_each(&mut offer)?;
                "+"
            }
            Form::Sets(listed) => listed.matching().try_for_each(&mut offer).map(|()| "-")?,
            _ => return None,
        };
        let spelled = move |set| joined(self.told.numbers(Digits::from_bits(set)), gap, gap);
        Some(fmt::from_fn(move |f| or(sets.iter().copied().map(spelled)).fmt(f)))
    }

    /// The words for a relation that has some, and the number in them.
    fn name_of(self, relation: Relation<'_>) -> Option<(&'static str, i32)> {
        let (digits, shift) = (usize::from(self.demand.digits), self.demand.shift() + 1);
        let pairs = || (0..digits).flat_map(|a| (0..digits).map(move |b| (a, b)));
        let is_true = |test: Test, n| {
            pairs().all(|(a, b)| {
                test(a as i32 + shift, b as i32 + shift, n) == (relation.row(a) >> b & 1 != 0)
            })
        };
        RELATIONS.iter().find_map(|&(words, test)| {
            (0..=2 * (digits as i32 + shift)).find(|&n| is_true(test, n)).map(|n| (words, n))
        })
    }

    fn relation(
        self,
        relation: Relation<'_>,
        subject: &dyn Display,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let Some((words, n)) = self.name_of(relation) else { return self.partners(relation, f) };
        if self.demand.size == 2 && !words.starts_with('@') {
            let order =
                words.trim_start_matches("each digit is ").trim_end_matches(" the one before");
            let (not, order) =
                order.strip_prefix("no digit is ").map_or(("", order), |it| ("not ", it));
            return write!(f, "{} is {not}{order} {}", (self.cell)(1), (self.cell)(0));
        }
        words.chars().try_for_each(|letter| match letter {
            '@' if self.demand.size > 2 => f.write_str("neighbours"),
            '@' => subject.fmt(f),
            '#' => n.fmt(f),
            letter => letter.fmt(f),
        })
    }

    /// The first of its places that loses digits, with those, or else that a fact is about.
    fn focus(self) -> Option<(usize, Digits)> {
        let (deduction, facts) = (self.told.deduction, self.told.evidence.facts.iter());
        let rivals = |(cell, marks)| (cell, marks - deduction.digits());
        let placed = deduction.marked().next().filter(|_| deduction.places).map(rivals);
        let known = facts.map(|fact| (fact.cell, Digits::from_bits(fact.has)));
        let mut all = placed.into_iter().chain(deduction.removals()).chain(known);
        all.find_map(|(cell, digits)| Some((self.cells().position(|it| it == cell)?, digits)))
    }

    /// What goes with the digits in focus, under a relation that has no name.
    fn partners(self, relation: Relation<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let (told, all) = (self.told, up_to(self.demand.digits.into()));
        let (place, digits) = self.focus().unwrap_or_default();
        let after = digits.bits().ones().fold(0, |set, digit| set | relation.row(digit)) & all;
        let before = all.ones().filter(|&it| relation.row(it) & digits.bits() != 0);
        let sides = [
            (place > 0, "before", Digits::from_iter(before.map(|it| it as u8 + 1))),
            (place + 1 < self.demand.size, "after", Digits::from_bits(after)),
        ];
        if let (2, Some((.., partners))) = (self.demand.size, sides.into_iter().find(|it| it.0)) {
            let [own, other] = [place, 1 - place].map(|place| told.cell((self.cell)(place)));
            write!(f, "{} in {own} would ", told.one_of(digits))?;
            return match partners.is_empty() {
                true => write!(f, "leave no digit for {other}"),
                false => write!(f, "need {} in {other}", told.one_of(partners)),
            };
        }
        let side = |(_, side, partners): (bool, &'static str, Digits)| {
            fmt::from_fn(move |f| match partners.is_empty() {
                true => write!(f, "nothing can come {side} {}", told.one_of(digits)),
                false => write!(
                    f,
                    "only {} can come {side} {}",
                    told.one_of(partners),
                    told.one_of(digits)
                ),
            })
        };
        joined(sides.into_iter().filter(|it| it.0).map(side), "", ", and ").fmt(f)
    }
}

impl Display for Law<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { told, demand, .. } = *self;
        let subject = fmt::from_fn(|f| match self.is_part && demand.size <= MOST_TERMS {
            true => and(self.cells().map(|cell| told.cell(cell))).fmt(f),
            false => f.write_str("the digits"),
        });
        let (value, size) = (demand.value, demand.size);
        match demand.form() {
            Form::Arcs(relation) => self.relation(relation, &subject, f),
            Form::Domain(digits) => {
                write!(f, "{subject} can only be {}", told.one_of(Digits::from_bits(digits)))
            }
            Form::Linear(_) if size == 1 && demand.total().is_some() => {
                write!(f, "the digit is {value}")
            }
            Form::Linear(_) if demand.is_distinct() => {
                write!(f, "{size} different digits add up to {value}")?;
                self.sets(false).map_or(Ok(()), |sets| write!(f, ", as {sets}"))
            }
            Form::Linear(_) if demand.total().is_some() => write!(f, "{subject} add up to {value}"),
            Form::Linear(sum) if size <= MOST_TERMS => {
                let mut weights = [0; MOST_TERMS];
                weights.iter_mut().zip(sum.weights()).for_each(|(slot, weight)| *slot = weight);
                told.equation(self.cells().enumerate().map(|(at, it)| (it, weights.at(at))), value)
                    .fmt(f)
            }
            Form::Linear(_) => write!(f, "{subject}, each times its weight, add up to {value}"),
            Form::Sets(listed) => {
                let is_run =
                    |set: u16| (set >> set.trailing_zeros()).wrapping_add(1).count_ones() < 2;
                let (count, runs) =
                    (listed.matching().count(), listed.matching().filter(|&it| is_run(it)).count());
                match self.sets(false) {
                    _ if count == runs && runs + size == usize::from(demand.digits) + 1 => {
                        write!(f, "{subject} are a run of {size}, in any order")
                    }
                    Some(sets) => write!(f, "{subject} are {sets}, in any order"),
                    None => write!(f, "{subject} differ, and are one of {count} sets"),
                }
            }
            _ => match self.sandwich_ends() {
                Some(ends) => {
                    write!(f, "the digits between {} add up to {value}", and(told.numbers(ends)))
                }
                None => write!(f, "{subject} differ"),
            },
        }
    }
}

impl Explanation<'_> {
    /// `r1c1 + r1c2 = r3c3 + 4`, for cells that make `total` by their weights.
    pub(super) fn equation(
        self,
        terms: impl Iterator<Item = (Cell, i8)> + Clone,
        total: i32,
    ) -> impl Display {
        let side = move |sign: i8, constant: i32| {
            let terms =
                terms.clone().filter(move |it| it.1.signum() == sign).map(move |(cell, weight)| {
                    fmt::from_fn(move |f| match weight.unsigned_abs() {
                        1 => self.cell(cell).fmt(f),
                        times => write!(f, "{times}×{}", self.cell(cell)),
                    })
                });
            fmt::from_fn(move |f| match (terms.clone().count(), constant.max(0)) {
                (0, constant) => constant.fmt(f),
                (_, 0) => joined(terms.clone(), " + ", " + ").fmt(f),
                _ => write!(f, "{} + {constant}", joined(terms.clone(), " + ", " + ")),
            })
        };
        fmt::from_fn(move |f| {
            write!(f, "{} = {}", side(1, total.saturating_neg()), side(-1, total))
        })
    }
}
