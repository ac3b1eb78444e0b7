//! Hints in words.

use core::fmt::{self, Display};

use super::{Grounds, Hint, Reason};
use crate::mines::sets::only;
use crate::mines::{Mines, Move, Rules, View};
use crate::slices::Slice;
use crate::{Advice, Cell};

/// The most items that a long list names.
const MOST_NAMED: usize = 6;

/// A risk from 0 to 1. One that is neither never reads as either.
#[derive(Clone, Copy, Debug)]
pub struct Percent(pub f64);

impl Percent {
    /// In whole percent.
    pub fn whole(self) -> u8 {
        let whole = (100.0 * self.0 + 0.5) as u8;
        whole.max((self.0 > 0.0).into()).min(100 - u8::from(self.0 < 1.0))
    }
}

impl Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (1000.0 * self.0 + 0.5) as u16;
        match self.0 {
            risk if risk > 0.0 && risk < 0.001 => f.write_str("under 0.1%"),
            risk if risk < 1.0 && risk > 0.999 => f.write_str("over 99.9%"),
            _ => write!(f, "{}.{}%", tenths / 10, tenths % 10),
        }
    }
}

/// The first items of a list and its length, which display as `a, b and c` or `a, b and 9 more`.
#[derive(Clone, Copy, Debug)]
pub struct List<I>(pub I, pub usize);

impl<I: IntoIterator<Item: Display> + Clone> Display for List<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = if self.1 > MOST_NAMED + 1 { MOST_NAMED } else { self.1 };
        for (index, item) in self.0.clone().into_iter().take(named).enumerate() {
            let joint = if index + 1 == self.1 { " and " } else { ", " };
            write!(f, "{}{item}", if index == 0 { "" } else { joint })?;
        }
        if named < self.1 { write!(f, " and {} more", self.1 - named) } else { Ok(()) }
    }
}

/// A number as a cell shows it under some rules, which may have a text for it.
#[derive(Clone, Copy, Debug)]
pub struct Shown<'a>(pub Rules<'a>, pub u8);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.label(self.1) {
            Some(label) => f.write_str(label),
            None => self.1.fmt(f),
        }
    }
}

#[derive(Clone, Copy)]
enum Premise<'a> {
    Limit(&'a str),
    Total(u16),
    Number(Shown<'a>, Cell),
}

impl Display for Premise<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limit(label) => write!(f, "the rule that {label}"),
            Self::Total(1) => f.write_str("the total of 1 mine"),
            Self::Total(mines) => write!(f, "the total of {mines} mines"),
            Self::Number(Shown(rules, shown), cell) if rules.label(*shown) == Some("") => {
                write!(f, "the blank at {cell}")
            }
            Self::Number(shown, cell) => write!(f, "the {shown} at {cell}"),
        }
    }
}

impl Grounds {
    fn premises(&self, view: View<'_>) -> impl Display {
        let labels = view.rules().limit_labels().zip(0..);
        let labels = labels.filter(|&(_, limit)| self.limits & only(limit) != 0);
        // One rule may be several limits in a row.
        let mut last = None;
        let labels = labels.filter(move |&(label, _)| last.replace(label) != Some(label));
        let total = self.total.then_some(Premise::Total(view.mine_count()));
        let rules = labels.map(|(label, _)| Premise::Limit(label)).chain(total);
        let numbers = self.clues.cells().filter_map(move |cell| {
            let shown = view.squares.at(view.board.index(cell)).shown()?;
            Some(Premise::Number(Shown(view.rules(), shown), cell))
        });
        let count = rules.clone().count() + usize::from(self.clues.count);
        List(rules.chain(numbers), count)
    }
}

impl Hint {
    /// Gives the last step of a proof, and then the grounds for the mines that it takes as known.
    fn explain_step(
        &self,
        earlier: &Grounds,
        view: View<'_>,
        out: &mut dyn fmt::Write,
    ) -> fmt::Result {
        let (cell, premises) = (self.next.cell(), self.grounds.premises(view));
        let (mines, earlier) =
            (List(self.mines.cells(), self.mines.count.into()), earlier.premises(view));
        let (some, follow) = match self.mines.count {
            0 => return write!(out, "{cell} is safe: a mine there would not fit {premises}."),
            1 => ("a mine", "That mine follows"),
            _ => ("mines", "Those mines follow"),
        };
        write!(
            out,
            "{cell} is safe: with {some} at {mines}, a mine in {cell} would not fit {premises}. "
        )?;
        write!(out, "{follow} from {earlier}.")
    }

    fn explain_reason(&self, view: View<'_>, out: &mut dyn fmt::Write) -> fmt::Result {
        let (cell, premises) = (self.next.cell(), self.grounds.premises(view));
        let mines = List(self.mines.cells(), self.mines.count.into());
        match self.reason {
            Reason::Start => write!(out, "Start at {cell}: as a first click, it is safe."),
            Reason::Clues if self.mines.count == 0 => {
                write!(out, "{cell} is safe: a mine there would not fit {premises}.")
            }
            Reason::Clues => write!(
                out,
                "{cell} is safe: by {premises}, {mines} must be {}, and a mine in {cell} would then not fit.",
                if self.mines.count == 1 { "a mine" } else { "mines" },
            ),
            Reason::MineCount { left: 0 } => write!(
                out,
                "{cell} is safe because of the number of mines: the numbers already place all {}.",
                view.mine_count()
            ),
            Reason::MineCount { left } => write!(
                out,
                "{cell} is safe because of the number of mines: with {left} {} left to place, a mine \
                 there would not fit {premises}.",
                if left == 1 { "mine" } else { "mines" },
            ),
            Reason::Guess { risk } => write!(
                out,
                "No cell is certainly safe. The best guess is {cell}, with a risk of {}.",
                Percent(risk)
            ),
            Reason::RoughGuess { risk } => write!(
                out,
                "No nearby numbers prove a cell safe, and the position is too complex to count. Try \
                 {cell}, with a risk of roughly {}%.",
                Percent(risk).whole()
            ),
        }
    }
}

impl<const CELLS: usize> Advice<Mines<'_, CELLS>> for Hint {
    fn advised(&self) -> Move {
        self.next
    }

    fn cells(&self, _: View<'_>, visit: &mut dyn FnMut(Cell)) {
        self.grounds.clues.cells().chain([self.next.cell()]).for_each(visit);
    }

    fn explain(&self, view: View<'_>, out: &mut dyn fmt::Write) -> fmt::Result {
        match &self.earlier {
            Some(earlier) => self.explain_step(earlier, view, out)?,
            None => self.explain_reason(view, out)?,
        }
        let has_numbers = self.earlier.iter().chain([&self.grounds]).any(|it| it.clues.count > 0);
        if has_numbers && !view.rules().meaning().is_empty() {
            write!(out, " Here {}.", view.rules().meaning())?;
        }
        out.write_str(if let Move::Flag(_) = self.next { " Take its flag off first." } else { "" })
    }
}
