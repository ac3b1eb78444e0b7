//! The words for a deduction from clues: what they demand, and the facts that it rests on.

use core::fmt::{self, Display, Formatter, Write};

use super::classes::classes;
use super::evidence::Fact;
use super::laws::Law;
use super::{Explanation, Reason};
use crate::slices::Slice;
use crate::sudoku::Digits;
use crate::sudoku::logic::Form;
use crate::sudoku::words::{and, joined, or};

/// How much is said. The fullest that is short enough is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Least,
    /// The facts as bare lists of candidates, and no laws.
    Marks,
    /// The same with the laws.
    Laws,
    Facts,
    /// The fillings that are left, too.
    Ways,
}

/// Counts characters.
struct Length(usize);

impl Write for Length {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}

impl Explanation<'_> {
    pub(super) fn by_clues(self, f: &mut Formatter<'_>) -> fmt::Result {
        self.in_detail(self.detail(), f)
    }

    fn detail(self) -> Detail {
        let fits = |&detail: &Detail| {
            let (mut length, told) = (Length(0), fmt::from_fn(|f| self.in_detail(detail, f)));
            write!(length, "{told} {}", self.conclusion()).is_ok() && length.0 <= Self::LONGEST
        };
        let details = [Detail::Ways, Detail::Facts, Detail::Laws, Detail::Marks];
        details.into_iter().find(fits).unwrap_or(Detail::Least)
    }

    /// The [technique](Self::technique) with all its facts, if those are too many for it to tell.
    pub fn unabridged(self) -> Option<impl Display> {
        (self.evidence.is_whole && self.detail() < Detail::Laws)
            .then(|| fmt::from_fn(move |f| self.in_detail(Detail::Ways, f)))
    }

    /// Whether it uses a rule for which its tables give no words.
    pub fn lacks_words(self) -> bool {
        let tell = &mut |law: Law<'_>| law.is_known().then_some(()).ok_or(fmt::Error);
        self.own_clues().iter().any(|&index| self.with_law(index, tell).is_err())
    }

    fn in_detail(self, detail: Detail, f: &mut Formatter<'_>) -> fmt::Result {
        let (evidence, mut is_explained) = (self.evidence, detail >= Detail::Laws);
        if let Reason::Total(_) | Reason::Balance = self.deduction.reason {
            self.leftover(f)?;
        }
        for (number, &index) in self.own_clues().iter().enumerate() {
            f.write_str(if number > 0 { " " } else { "" })?;
            self.with_law(index, &mut |law| {
                is_explained &= law.is_known();
                match law.is_known() && detail >= Detail::Laws {
                    true => write!(f, "By the {}, {law}.", self.rule(index)),
                    false => write!(f, "Try the ways to complete the {}.", self.rule(index)),
                }
            })?;
        }
        if detail >= Detail::Laws {
            self.crossed(f)?;
        }
        let count = evidence.facts.len() + evidence.needs.len() + evidence.neighbours.len();
        match detail {
            _ if evidence.is_whole && count == 0 => {}
            Detail::Least if evidence.is_whole => {
                write!(f, " That takes {count} facts about the candidates in and around them.")?;
            }
            _ if !evidence.is_whole => {
                f.write_str(" Go by the candidates in and around those cells.")?;
            }
            _ => self.facts(detail, f)?,
        }
        let is_listed = detail == Detail::Ways && self.ways(f)?;
        if let Some(digit) =
            self.numbers(self.deduction.digits()).next().filter(|_| !self.deduction.places)
        {
            let cells = or(self.deduction.cells().map(|cell| self.cell(cell)));
            return write!(f, " Every way has {digit} in {cells}.");
        }
        match self.deduction.removals().next() {
            Some((cell, digits)) if !is_explained && !is_listed && detail > Detail::Least => {
                write!(f, " No way has {} in {}.", self.one_of(digits), self.cell(cell))
            }
            _ => Ok(()),
        }
    }

    /// The constraints whose cells are filled.
    fn own_clues(&self) -> &[u16] {
        let is_total = matches!(self.deduction.reason, Reason::Total(_) | Reason::Balance);
        if is_total { &[] } else { &self.deduction.clues }
    }

    fn with_law(self, index: u16, tell: &mut dyn FnMut(Law<'_>) -> fmt::Result) -> fmt::Result {
        let Some(constraint) = self.constraint(index) else { return Ok(()) };
        let (demand, cell) =
            (constraint.demand(), |place| constraint.cells().nth(place).unwrap_or_default());
        if let Form::Parts(mut parts) = demand.form()
            && let Some(part) = self.evidence.part.and_then(|number| parts.nth(number))
        {
            let cell = |place| cell({ part.places }.nth(place).unwrap_or(0).into());
            return tell(Law { told: self, demand: &part.demand, cell: &cell, is_part: true });
        }
        tell(Law { told: self, demand: &demand, cell: &cell, is_part: false })
    }

    fn leftover(self, f: &mut Formatter<'_>) -> fmt::Result {
        let every = self.numbers(Digits::from_bits(self.view.rules.all())).map(usize::from);
        let (whole, (weights, total)) =
            (self.houses().count() * every.sum::<usize>(), self.evidence.equation);
        let terms = self.evidence.cells.iter().copied().zip(weights.map(|weight| weight as i8));
        let first = self.deduction.clues.first().and_then(|&index| self.constraint(index));
        let label = first.map_or("sum", Self::label);
        let excess =
            terms.clone().map(|it| i32::from(it.1) * (i32::from(self.number(1)) - 1)).sum::<i32>();
        write!(
            f,
            "{}: the digits of {} add up to {whole}. ",
            self.title(),
            self.named(self.houses())
        )?;
        write!(
            f,
            "With each {label} there and the digits placed, that leaves {}.",
            self.equation(terms, i32::from(total) + excess)
        )
    }

    /// Says where digits may not repeat, unless the clue itself says so.
    fn crossed(self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_distinct =
            |index| self.constraint(index).is_some_and(|it| it.demand().is_distinct());
        match (self.own_clues(), &self.evidence.crossed[..]) {
            (&[index], _) if is_distinct(index) => Ok(()),
            (_, []) if self.evidence.cells.len() < 2 => Ok(()),
            (_, []) => f.write_str(" Cells that see each other differ."),
            (_, houses) => {
                write!(f, " No digit repeats in {}.", or(houses.iter().map(|&it| self.house(it))))
            }
        }
    }

    fn facts(self, detail: Detail, f: &mut Formatter<'_>) -> fmt::Result {
        let evidence = self.evidence;
        let claim = |fact: &Fact| {
            let (verb, digits, _) = fact.claim(self.view.rules.all());
            if detail < Detail::Facts { ("", fact.has) } else { (verb, digits) }
        };
        let firsts = evidence.facts.iter().filter(|&it| {
            evidence.facts.iter().find(|other| claim(other) == claim(it)) == Some(it)
        });
        let clause = |fact: &Fact| {
            let own @ (verb, digits) = claim(fact);
            let (digits, alike) = (
                Digits::from_bits(digits),
                evidence.facts.iter().filter(move |it| claim(it) == own),
            );
            let (is_many, cells) =
                (alike.clone().count() > 1, and(alike.map(move |it| self.cell(it.cell))));
            fmt::from_fn(move |f| match verb.strip_prefix("is") {
                _ if verb.is_empty() => {
                    write!(f, "{cells} ({})", joined(self.numbers(digits), " ", " "))
                }
                Some(rest) if is_many => write!(f, "{cells} are{rest} {}", self.one_of(digits)),
                _ => write!(f, "{cells} {verb} {}", self.one_of(digits)),
            })
        };
        match (firsts.clone().next(), detail < Detail::Facts) {
            (None, _) => {}
            (_, true) => write!(f, " Candidates: {}.", joined(firsts.map(clause), ", ", ", "))?,
            (_, false) => write!(f, " Here {}.", joined(firsts.map(clause), "; ", "; "))?,
        }
        for &(house, digits) in &evidence.needs {
            let digits = and(self.numbers(Digits::from_bits(digits)));
            write!(f, " In {}, only these cells can take {digits}.", self.house(house))?;
        }
        evidence.neighbours.iter().try_for_each(|&(cell, digits)| {
            write!(f, " They must leave {} for {cell}.", self.one_of(Digits::from_bits(digits)))
        })
    }

    /// Lists what is left, if that is little, and says whether it did.
    fn ways(self, f: &mut Formatter<'_>) -> Result<bool, fmt::Error> {
        let (cells, mut is_listed) = (&self.evidence.cells, false);
        if cells.len() > 1 && !self.evidence.ways.is_empty() {
            let ways = self.evidence.ways.iter().map(|way| {
                joined(way.span(0..cells.len()).iter().map(|&digit| self.number(digit)), "-", "-")
            });
            let cells = joined(cells.iter().map(|&cell| self.cell(cell)), ", ", ", ");
            return write!(f, " That leaves {} for {cells}.", or(ways)).map(|()| true);
        }
        if let &[index] = self.own_clues() {
            self.with_law(index, &mut |law| match (law.sets(false), law.sets(true)) {
                (None, Some(sets)) => {
                    is_listed = true;
                    write!(f, " That leaves {sets}.")
                }
                _ => Ok(()),
            })?;
        }
        Ok(is_listed)
    }

    pub(super) fn by_classes(self, index: u16, f: &mut Formatter<'_>) -> fmt::Result {
        let all = self.constraint(index).and_then(|it| classes(&it.demand())).unwrap_or_default();
        let spelled = |class| joined(self.numbers(Digits::from_bits(class)), "/", "/");
        let turns = or(all.into_iter().filter(|&class| class != 0).map(spelled));
        let (cell, removed) = self.deduction.removals().next().unwrap_or_default();
        let (cells, digits) = (self.deduction.cells(), self.deduction.digits());
        let label = self.constraint(index).map_or("line", Self::label);
        write!(f, "on each {label}, the class of one digit, {turns}, settles that of others. ")?;
        write!(f, "If {cell} were {}, ", self.one_of(removed))?;
        write!(f, "{} would all be {}: ", and(cells.clone()), self.one_of(digits))?;
        write!(
            f,
            "{} cells of {} for {} digits",
            cells.count(),
            self.named(self.houses()),
            digits.iter().count()
        )
    }
}
