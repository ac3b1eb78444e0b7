//! The three things to say about a deduction: where to look, the technique, and the conclusion.

use core::fmt::{self, Display, Formatter, Write};

use super::{Explanation, Reason};
use crate::Cell;
use crate::sudoku::Digits;
use crate::sudoku::words::{and, joined, or};

impl Explanation<'_> {
    /// Says where to look.
    pub fn look(self) -> impl Display {
        let (houses, cells) = (self.named(self.first_houses()), and(self.deduction.cells()));
        let (digits, has_houses) =
            (and(self.deduction.digits().iter()), self.first_houses().next().is_some());
        fmt::from_fn(move |f| match self.deduction.reason {
            Reason::WrongDigit => write!(f, "Check the digits that you entered in {houses}."),
            Reason::WrongMark => write!(f, "Check the marks that you struck out in {houses}."),
            Reason::Rule(index) | Reason::RuleNeeds(index) => {
                write!(f, "Look at the {}.", self.rule(index))
            }
            Reason::Total(_) => write!(f, "Add up {houses}."),
            Reason::Pointing
            | Reason::Claiming
            | Reason::Fish(_)
            | Reason::Skyscraper
            | Reason::Kite
            | Reason::TurbotFish
                if has_houses =>
            {
                write!(f, "Look at where {digits} can go in {houses}.")
            }
            Reason::Bug => f.write_str("Look for the cells that have more than two candidates."),
            _ if !self.links.is_empty() => {
                write!(f, "Try {digits} in {cells}, and see what follows.")
            }
            _ if has_houses => write!(f, "Look at {houses}."),
            _ => write!(f, "Look at the candidates of {cells}."),
        })
    }

    /// Names the technique, and says how it applies. A chain takes a line for each step.
    pub fn technique(self) -> impl Display {
        fmt::from_fn(move |f| match self.deduction.reason {
            Reason::Rule(index) => self.constraint(index).map_or(Ok(()), |rule| {
                rule.demand().explain(&self.rule(index), &self.deduction.marks, f)
            }),
            Reason::UniqueRectangle(kind) => self.rectangle(kind, f),
            technique => {
                let mut name = technique.name().chars();
                name.next()
                    .iter()
                    .try_for_each(|initial| f.write_char(initial.to_ascii_uppercase()))?;
                write!(f, "{}: {}.", name.as_str(), fmt::from_fn(|f| self.argument(f)))
            }
        })
    }

    /// Says what follows.
    pub fn conclusion(self) -> impl Display {
        let first = self.deduction.cells().next().unwrap_or_default();
        fmt::from_fn(move |f| match (self.deduction.reason, self.deduction.placement()) {
            (Reason::WrongDigit, _) => write!(f, "Erase {first}."),
            (Reason::WrongMark, _) => write!(f, "Erase {first} to bring its marks back."),
            (Reason::Trial, Some((cell, digit))) if !self.deduction.is_unique => {
                write!(f, "Try {digit} in {cell}.")
            }
            (_, Some((cell, digit))) => write!(f, "So {cell} is {digit}."),
            (_, None) => write!(f, "So {}.", self.removals()),
        })
    }

    fn argument(self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cells, either) = (and(self.deduction.cells()), or(self.deduction.cells()));
        let (digits, house) =
            (and(self.deduction.digits().iter()), self.named(self.houses().take(1)));
        let is_unique = self.deduction.is_unique;
        match self.deduction.reason {
            Reason::WrongDigit if is_unique => write!(f, "{cells} is not {digits}"),
            Reason::WrongDigit => write!(
                f,
                "no solution has all your digits, and one does without the {digits} in {cells}"
            ),
            Reason::WrongMark => write!(f, "you have struck out the true digit of {cells}"),
            Reason::FullHouse => write!(f, "{house} lacks only one digit"),
            Reason::HiddenSingle => write!(f, "{digits} has only one place left in {house}"),
            Reason::NakedSingle => write!(f, "every digit but one is ruled out for {cells}"),
            Reason::Pointing | Reason::Claiming => {
                match self.houses().nth(1).map(|it| self.house(it)) {
                    Some(other) => {
                        write!(f, "in {house}, {digits} must be in {either}, and so in {other}")
                    }
                    None => write!(
                        f,
                        "in {house}, {digits} must be in {either}, and some cells see all of those"
                    ),
                }
            }
            Reason::NakedSubset(_) => {
                write!(f, "in {house}, {cells} can hold only {digits}, and use them up")
            }
            Reason::HiddenSubset(_) => {
                write!(f, "in {house}, {digits} fit only in {cells}, and fill them")
            }
            Reason::Fish(size) => {
                let base = self.named(self.houses().take(size.into()));
                let cover = self.named(self.houses().skip(size.into()));
                write!(
                    f,
                    "in {base}, {digits} fits only in {cover}, which leaves them no other {digits}"
                )
            }
            Reason::XyWing | Reason::XyzWing | Reason::Wing(_) => {
                let marked = self.deduction.marked().map(|(cell, marks)| {
                    fmt::from_fn(move |f| write!(f, "{cell} ({})", or(marks.iter())))
                });
                let removed = and(self.deduction.removed().iter());
                write!(f, "however {} are filled, they include {removed}", and(marked))
            }
            Reason::Bug => write!(
                f,
                "without {digits} in {either}, every candidate would have one rival in its cell and in \
                 each row, column and region, and the puzzle could not have just one solution"
            ),
            Reason::RuleNeeds(index) => {
                write!(f, "the {} needs its {digits} in {either}", self.rule(index))
            }
            Reason::Total(sum) => {
                let (side, houses) =
                    (usize::from(self.view.rules.side()), self.named(self.houses()));
                let whole = self.deduction.houses.len() * side * (side + 1) / 2;
                write!(
                    f,
                    "the digits of {houses} add up to {whole}, which with the cages there leaves {sum} \
                     for {cells}"
                )
            }
            Reason::Trial if is_unique => {
                f.write_str("no technique that gridlet can explain helps here")
            }
            Reason::Trial => {
                f.write_str("the puzzle has several solutions, so a digit has to be chosen")
            }
            _ => self.chain(f),
        }
    }

    fn rectangle(self, kind: u8, f: &mut Formatter<'_>) -> fmt::Result {
        let (pair, house) = (self.deduction.digits(), self.named(self.houses().take(1)));
        let roof = self.deduction.marked().take(4).filter(|&(_, marks)| marks != pair);
        let extras = Digits::from_iter(roof.clone().flat_map(|(_, marks)| (marks - pair).iter()));
        let (corners, both) = (and(self.deduction.cells().take(4)), and(pair.iter()));
        let (roof, extras) = (or(roof.map(|(cell, _)| cell)), or(extras.iter()));
        let others = and(self.deduction.cells().skip(4));
        let kept = or((pair - self.deduction.removed()).iter());
        write!(
            f,
            "Unique rectangle, type {kind}: if {corners} held only {both}, those could swap for a \
             second solution. "
        )?;
        match kind {
            3 => write!(
                f,
                "Hence {roof} is {extras}, which makes a naked subset with {others} in {house}."
            ),
            4 => write!(f, "Hence {roof} is {extras}, and the other is the {kept} of {house}."),
            _ => write!(f, "Hence {roof} is {extras}."),
        }
    }

    /// Cells of which the same is said are named together.
    fn removals(self) -> impl Display {
        let claims =
            self.deduction.removals().map(move |(cell, removed)| (cell, self.claim(cell, removed)));
        let all = claims.clone();
        let firsts =
            claims.clone().filter(move |it| all.clone().find(|other| other.1 == it.1) == Some(*it));
        let clause = move |(_, claim @ (verb, digits)): (Cell, (&'static str, Digits))| {
            let claims = claims.clone();
            let cells =
                and(self.cells_where(move |&cell| claims.clone().any(|it| it == (cell, claim))));
            fmt::from_fn(move |f| write!(f, "{cells} {verb} {}", or(digits.iter())))
        };
        joined(firsts.map(clause), "; ", "; ")
    }

    /// What a cell loses or, if that is shorter, what it keeps.
    fn claim(self, cell: Cell, removed: Digits) -> (&'static str, Digits) {
        let kept =
            self.deduction.marked().find(|it| it.0 == cell).map(|(_, marks)| marks - removed);
        let shorter = kept.filter(|kept| kept.iter().count() < removed.iter().count());
        shorter.map_or(("cannot be", removed), |kept| ("can only be", kept))
    }
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let gap = if self.links.is_empty() { ' ' } else { '\n' };
        write!(f, "{}{gap}{}", self.technique(), self.conclusion())
    }
}
