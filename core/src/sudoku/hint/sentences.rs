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
            Rule(index) | RuleNeeds(index) | Crossing(index) | Crowding(index) => {
                write!(f, "Look at the {}.", self.rule(index))
            }
            Meeting(a, b) => {
                write!(f, "Look at the {} and the {} together.", self.rule(a), self.rule(b))
            }
            Classes(index) => write!(f, "Look at the {}, and count in {houses}.", self.rule(index)),
            Total(_) | Balance => write!(f, "Add up {houses}."),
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
            Rule(_) | RuleNeeds(_) | Crossing(_) | Crowding(_) | Meeting(..) | Total(_)
            | Balance => self.by_clues(f),
            UniqueRectangle(kind) => self.rectangle(kind, f),
            _ => write!(f, "{}: {}.", self.title(), fmt::from_fn(|f| self.argument(f))),
        })
    }

    /// The technique's name, as it starts a sentence.
    pub fn title(self) -> impl Display {
        fmt::from_fn(move |f| {
            let (initial, rest) =
                self.deduction.reason.name().split_at_checked(1).unwrap_or_default();
            initial.chars().try_for_each(|it| f.write_char(it.to_ascii_uppercase()))?;
            f.write_str(rest)
        })
    }

    /// All that is said of a deduction that makes a move, without linking the words of any other.
    pub(super) fn of_move(self) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, "{}: {}. ", self.title(), fmt::from_fn(|f| self.argument_for_move(f)))?;
            self.advice(f)
        })
    }

    /// Says what follows.
    pub fn conclusion(self) -> impl Display {
        fmt::from_fn(move |f| match self.deduction.removes_any() {
            true => write!(f, "So {}.", self.removals()),
            false => self.advice(f),
        })
    }

    fn advice(self, f: &mut Formatter<'_>) -> fmt::Result {
        let cell = self.deduction.cells().next().unwrap_or_default();
        let digit = self.numbers(self.deduction.digits()).next().unwrap_or(0);
        match self.deduction.reason {
            WrongDigit => write!(f, "Erase {cell}."),
            WrongMark => write!(f, "Erase {cell} to bring its marks back."),
            Trial if !self.deduction.is_unique => write!(f, "Try {digit} in {cell}."),
            _ => write!(f, "So {} is {digit}.", self.cell(cell)),
        }
    }

    fn argument_for_move(self, f: &mut Formatter<'_>) -> fmt::Result {
        let cell = self.cell(self.deduction.cells().next().unwrap_or_default());
        let digit = self.numbers(self.deduction.digits()).next().unwrap_or(0);
        let house = self.house(self.houses().next().unwrap_or(super::House::Row(0)));
        let is_unique = self.deduction.is_unique;
        match self.deduction.reason {
            WrongDigit if is_unique => write!(f, "{cell} is not {digit}"),
            WrongDigit => write!(
                f,
                "no solution has all your digits, and one does without the {digit} in {cell}"
            ),
            WrongMark => write!(f, "you have struck out the true digit of {cell}"),
            FullHouse => write!(f, "{house} lacks only one digit"),
            HiddenSingle => write!(f, "{digit} has only one place left in {house}"),
            NakedSingle => write!(f, "every digit but one is ruled out for {cell}"),
            Rule(index) => write!(f, "only one digit completes the {}", self.rule(index)),
            Bug => {
                write!(f, "without {digit} in {cell}, the puzzle could not have just one solution")
            }
            _ if !is_unique => {
                f.write_str("the puzzle has several solutions, so a digit has to be chosen")
            }
            _ if self.deduction.is_cut_short => f.write_str("no short way to a digit was found"),
            _ => f.write_str("no technique that gridlet can explain helps here"),
        }
    }

    fn argument(self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cells, either) = (and(self.deduction.cells()), or(self.deduction.cells()));
        let (digits, house) =
            (and(self.numbers(self.deduction.digits())), self.named(self.houses().take(1)));
        match self.deduction.reason {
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
            Classes(index) => self.by_classes(index, f),
            _ if self.deduction.contradiction.is_some() => self.chain(f),
            _ => self.argument_for_move(f),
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
            self.deduction.removals().map(move |(cell, removed)| (cell, self.claim(removed)));
        let all = claims.clone();
        let firsts =
            claims.clone().filter(move |it| all.clone().find(|other| other.1 == it.1) == Some(*it));
        let clause = move |(_, claim @ (verb, digits)): (Cell, (&'static str, Digits))| {
            let claims = claims.clone();
            let cells = self.cells_where(move |&cell| claims.clone().any(|it| it == (cell, claim)));
            let cells = and(cells.map(move |cell| self.cell(cell)));
            fmt::from_fn(move |f| write!(f, "{cells} {verb} {}", self.one_of(digits)))
        };
        joined(firsts.map(clause), "; ", "; ")
    }

    /// What a cell loses or, if that is shorter and rests on no earlier step, what it keeps.
    fn claim(self, removed: Digits) -> (&'static str, Digits) {
        let kept = match self.deduction.reason {
            HiddenSubset(_) => self.deduction.digits(),
            _ => Digits::from_bits(self.view.rules.all()) - removed,
        };
        let is_shorter = kept.iter().count() < removed.iter().count();
        if is_shorter { ("can only be", kept) } else { ("cannot be", removed) }
    }
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let gap = if self.links.is_empty() { ' ' } else { '\n' };
        write!(f, "{}{gap}{}", self.technique(), self.conclusion())
    }
}
