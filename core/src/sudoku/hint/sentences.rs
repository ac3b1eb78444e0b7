//! The three things to say about a deduction: where to look, the technique, and the conclusion.

use core::fmt::{self, Display, Formatter, Write};

use super::Explanation;
use super::Reason::*;
use crate::Cell;
use crate::sudoku::Digits;
use crate::sudoku::words::{and, joined, or};

impl Explanation<'_> {
    /// Says where to look.
    pub fn look(self) -> impl Display {
        let (houses, cells) = (self.named(self.first_houses()), and(self.deduction.cells()));
        let digits = and(self.numbers(self.deduction.digits()));
        let has_houses = self.first_houses().next().is_some();
        fmt::from_fn(move |f| match self.deduction.reason {
            WrongDigit => write!(f, "Check the digits that you entered in {houses}."),
            WrongMark => write!(f, "Check the marks that you struck out in {houses}."),
            Rule(index) | RuleNeeds(index) => {
                write!(f, "Look at the {}.", self.rule(index))
            }
            Total(_) => write!(f, "Add up {houses}."),
            Pointing | Claiming | Fish(_) | Skyscraper | Kite | TurbotFish if has_houses => {
                write!(f, "Look at where {digits} can go in {houses}.")
            }
            Bug => f.write_str("Look for the cells that have more than two candidates."),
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
            Rule(index) => self.constraint(index).map_or(Ok(()), |rule| {
                rule.demand().explain(&self.rule(index), &self.deduction.marks, f)
            }),
            UniqueRectangle(kind) => self.rectangle(kind, f),
            technique => {
                let (initial, rest) = technique.name().split_at_checked(1).unwrap_or_default();
                initial.chars().try_for_each(|it| f.write_char(it.to_ascii_uppercase()))?;
                write!(f, "{rest}: {}.", fmt::from_fn(|f| self.argument(f)))
            }
        })
    }

    /// Says what follows.
    pub fn conclusion(self) -> impl Display {
        let first = self.deduction.cells().next().unwrap_or_default();
        fmt::from_fn(move |f| {
            match (
                self.deduction.reason,
                self.deduction.placement().map(|(at, it)| (at, self.number(it))),
            ) {
                (WrongDigit, _) => write!(f, "Erase {first}."),
                (WrongMark, _) => write!(f, "Erase {first} to bring its marks back."),
                (Trial, Some((cell, digit))) if !self.deduction.is_unique => {
                    write!(f, "Try {digit} in {cell}.")
                }
                (_, Some((cell, digit))) => write!(f, "So {cell} is {digit}."),
                (_, None) => write!(f, "So {}.", self.removals()),
            }
        })
    }

    fn argument(self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cells, either) = (and(self.deduction.cells()), or(self.deduction.cells()));
        let (digits, house) =
            (and(self.numbers(self.deduction.digits())), self.named(self.houses().take(1)));
        let is_unique = self.deduction.is_unique;
        match self.deduction.reason {
            WrongDigit if is_unique => write!(f, "{cells} is not {digits}"),
            WrongDigit => write!(
                f,
                "no solution has all your digits, and one does without the {digits} in {cells}"
            ),
            WrongMark => write!(f, "you have struck out the true digit of {cells}"),
            FullHouse => write!(f, "{house} lacks only one digit"),
            HiddenSingle => write!(f, "{digits} has only one place left in {house}"),
            NakedSingle => write!(f, "every digit but one is ruled out for {cells}"),
            Pointing | Claiming => {
                write!(f, "in {house}, {digits} must be in {either}, and ")?;
                match self.houses().nth(1) {
                    Some(other) => write!(f, "so in {}", self.house(other)),
                    None => f.write_str("some cells see all of those"),
                }
            }
            NakedSubset(_) => {
                write!(f, "in {house}, {cells} can hold only {digits}, and use them up")
            }
            HiddenSubset(_) => {
                write!(f, "in {house}, {digits} fit only in {cells}, and fill them")
            }
            Fish(size) => {
                let base = self.named(self.houses().take(size.into()));
                let cover = self.named(self.houses().skip(size.into()));
                write!(f, "in {base}, {digits} fits only in {cover}, ")?;
                write!(f, "which leaves them no other {digits}")
            }
            XyWing | XyzWing | Wing(_) => {
                let marked = self.deduction.marked().map(|(cell, marks)| {
                    fmt::from_fn(move |f| write!(f, "{cell} ({})", or(self.numbers(marks))))
                });
                let removed = and(self.numbers(self.deduction.removed()));
                write!(f, "however {} are filled, they include {removed}", and(marked))
            }
            Bug => write!(
                f,
                "without {digits} in {either}, every candidate would have one rival in its cell and in \
                 each row, column and region, and the puzzle could not have just one solution"
            ),
            RuleNeeds(index) => {
                write!(f, "the {} needs its {digits} in {either}", self.rule(index))
            }
            Total(sum) => {
                let every = self.numbers(Digits::from_bits(self.view.rules.all())).map(usize::from);
                let whole = self.deduction.houses.len() * every.sum::<usize>();
                let sum = i32::from(sum)
                    + self.deduction.cells.len() as i32 * (i32::from(self.number(1)) - 1);
                write!(f, "the digits of {} add up to {whole}, ", self.named(self.houses()))?;
                write!(f, "which with the cages there leaves {sum} for {cells}")
            }
            Trial if is_unique => f.write_str("no technique that gridlet can explain helps here"),
            Trial => f.write_str("the puzzle has several solutions, so a digit has to be chosen"),
            _ => self.chain(f),
        }
    }

    fn rectangle(self, kind: u8, f: &mut Formatter<'_>) -> fmt::Result {
        let (pair, house) = (self.deduction.digits(), self.named(self.houses().take(1)));
        let roof = self.deduction.marked().take(4).filter(|&(_, marks)| marks != pair);
        let extras = Digits::from_iter(roof.clone().flat_map(|(_, marks)| (marks - pair).iter()));
        let (corners, both) = (and(self.deduction.cells().take(4)), and(self.numbers(pair)));
        let (roof, extras) = (or(roof.map(|(cell, _)| cell)), or(self.numbers(extras)));
        let others = and(self.deduction.cells().skip(4));
        let kept = or(self.numbers(pair - self.deduction.removed()));
        write!(f, "Unique rectangle, type {kind}: if {corners} held only {both}, ")?;
        write!(f, "those could swap for a second solution. Hence {roof} is {extras}")?;
        match kind {
            3 => write!(f, ", which makes a naked subset with {others} in {house}."),
            4 => write!(f, ", and the other is the {kept} of {house}."),
            _ => f.write_str("."),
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
            fmt::from_fn(move |f| write!(f, "{cells} {verb} {}", or(self.numbers(digits))))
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
