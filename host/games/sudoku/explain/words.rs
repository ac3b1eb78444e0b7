//! The three things to say about a deduction: where to look, the technique, and the conclusion.

use std::collections::BTreeSet;
use std::fmt::Display;

use gridlet_core::Cell;
use gridlet_core::sudoku::{Digits, House, Reason};

use super::lesson::Lesson;

const MOST_SUMS_SHOWN: usize = 8;

impl Lesson<'_> {
    pub fn look(&self) -> String {
        let (houses, cells) = (self.houses(&self.first_houses()), self.deduction.cells());
        let digits = list(self.deduction.digits().iter(), "and");
        match self.deduction.reason() {
            Reason::WrongDigit => format!("Check the digits that you entered in {houses}."),
            Reason::WrongMark => format!("Check the marks that you struck out in {houses}."),
            Reason::Rule(index) | Reason::Cage(index) | Reason::RuleNeeds(index) => {
                format!("Look at {}.", self.rule(index))
            }
            Reason::Total(_) => format!("Add up {houses}."),
            Reason::Pointing
            | Reason::Claiming
            | Reason::Fish(_)
            | Reason::Skyscraper
            | Reason::Kite
            | Reason::TurbotFish
                if !houses.is_empty() =>
            {
                format!("Look at where {digits} can go in {houses}.")
            }
            Reason::Grave => "Look for the cells that have more than two candidates.".into(),
            _ if !self.links.is_empty() => {
                format!("Try {digits} in {}, and see what follows.", list(cells, "and"))
            }
            _ if houses.is_empty() => format!("Look at the candidates of {}.", list(cells, "and")),
            _ => format!("Look at {houses}."),
        }
    }

    pub fn technique(&self) -> String {
        let argument = self.argument();
        let sentence = match self.deduction.reason() {
            Reason::Rule(_) | Reason::Cage(_) => argument,
            Reason::UniqueRectangle(kind) => {
                format!("unique rectangle, type {kind}: {argument}")
            }
            technique => format!("{}: {argument}", technique.name()),
        };
        let (initial, rest) = sentence.split_at(1);
        format!("{}{rest}.", initial.to_uppercase())
    }

    pub fn conclusion(&self) -> String {
        let first = list(self.deduction.cells().take(1), "and");
        match (self.deduction.reason(), self.deduction.placement()) {
            (Reason::WrongDigit, _) => format!("Erase {first}."),
            (Reason::WrongMark, _) => format!("Erase {first} to bring its marks back."),
            (Reason::Trial, Some((cell, digit))) if !self.is_unique => {
                format!("Try {digit} in {cell}.")
            }
            (_, Some((cell, digit))) => format!("So {cell} is {digit}."),
            (_, None) => format!("So {}.", self.removals()),
        }
    }

    pub fn in_full(&self) -> String {
        let technique = self.technique();
        let gap = if technique.contains('\n') { "\n" } else { " " };
        format!("{technique}{gap}{}", self.conclusion())
    }

    fn argument(&self) -> String {
        let (cells, houses) = (list(self.deduction.cells(), "and"), self.deduction.houses());
        let (digits, house) = (
            list(self.deduction.digits().iter(), "and"),
            self.houses(&houses[..houses.len().min(1)]),
        );
        let either = list(self.deduction.cells(), "or");
        match self.deduction.reason() {
            Reason::WrongDigit if self.is_unique => format!("{cells} is not {digits}"),
            Reason::WrongDigit => format!(
                "no solution has all your digits, and one does without the {digits} in {cells}"
            ),
            Reason::WrongMark => format!("you have struck out the true digit of {cells}"),
            Reason::FullHouse => format!("{house} lacks only one digit"),
            Reason::HiddenSingle => format!("{digits} has only one place left in {house}"),
            Reason::NakedSingle => format!("every digit but one is ruled out for {cells}"),
            Reason::Pointing | Reason::Claiming => match houses.get(1) {
                Some(&other) => format!(
                    "in {house}, {digits} must be in {either}, and so in {}",
                    self.house(other)
                ),
                None => format!(
                    "in {house}, {digits} must be in {either}, and some cells see all of those"
                ),
            },
            Reason::NakedSubset(_) => {
                format!("in {house}, {cells} can hold only {digits}, and use them up")
            }
            Reason::HiddenSubset(_) => {
                format!("in {house}, {digits} fit only in {cells}, and fill them")
            }
            Reason::Fish(size) => {
                let (base, cover) = houses.split_at(size.into());
                let (base, cover) = (self.houses(base), self.houses(cover));
                format!(
                    "in {base}, {digits} fits only in {cover}, which leaves them no other {digits}"
                )
            }
            Reason::XyWing | Reason::XyzWing | Reason::Wing(_) => self.wing(),
            Reason::UniqueRectangle(kind) => self.rectangle(kind, &house),
            Reason::Grave => format!(
                "without {digits} in {either}, every candidate would have one rival in its cell and in each row, \
                 column and region, and the puzzle could not have just one solution"
            ),
            Reason::Rule(index) => {
                format!("{} rules out some of its candidates", self.rule(index))
            }
            Reason::Cage(index) => self.cage(index),
            Reason::RuleNeeds(index) => {
                format!("{} needs its {digits} in {either}", self.rule(index))
            }
            Reason::Total(sum) => {
                let side = usize::from(self.view.rules().side());
                let (whole, houses) = (houses.len() * side * (side + 1) / 2, self.houses(houses));
                format!(
                    "the digits of {houses} add up to {whole}, which with the cages there leaves {sum} for {cells}"
                )
            }
            Reason::Trial if self.is_unique => {
                "no technique that gridlet can explain helps here".into()
            }
            Reason::Trial => "the puzzle has several solutions, so a digit has to be chosen".into(),
            _ => self.chain(),
        }
    }

    fn cage(&self, index: u16) -> String {
        let spell = |set: &u16| {
            let digits = Digits::from_bits(*set).iter().map(|digit| digit.to_string());
            digits.collect::<Vec<_>>().join("+")
        };
        let mut sums = sets_of(&self.marks);
        let total = self.constraint(index).value();
        sums.retain(|&set| Digits::from_bits(set).iter().map(i32::from).sum::<i32>() == total);
        match sums.len() {
            ..=MOST_SUMS_SHOWN => format!(
                "only {} can make {}",
                list(sums.iter().rev().map(spell), "or"),
                self.rule(index)
            ),
            _ => format!("some candidates are in no sum that can make {}", self.rule(index)),
        }
    }

    fn wing(&self) -> String {
        let with_marks =
            |(cell, marks): (Cell, &Digits)| format!("{cell} ({})", list(marks.iter(), "or"));
        let cells = list(self.deduction.cells().zip(&self.marks).map(with_marks), "and");
        let removed: Digits =
            self.deduction.removals().flat_map(|(_, digits)| digits.iter()).collect();
        format!("however {cells} are filled, they include {}", list(removed.iter(), "and"))
    }

    fn rectangle(&self, kind: u8, house: &str) -> String {
        let corners = list(self.deduction.cells().take(4), "and");
        let pair = self.deduction.digits();
        let others = |marks: &Digits| Digits::from_bits(marks.bits() & !pair.bits());
        let extras: Digits =
            self.marks.iter().take(4).flat_map(|marks| others(marks).iter()).collect();
        let roof = self
            .deduction
            .cells()
            .zip(&self.marks)
            .take(4)
            .filter(|(_, marks)| !others(marks).is_empty());
        let (roof, extras) = (list(roof.map(|(cell, _)| cell), "or"), list(extras.iter(), "or"));
        let further = match kind {
            3 => format!(
                ", which makes a naked subset with {} in {house}",
                list(self.deduction.cells().skip(4), "and")
            ),
            4 => {
                let is_kept = |&digit: &u8| {
                    self.deduction.removals().all(|(_, digits)| !digits.contains(digit))
                };
                format!(
                    ", and the other is the {} of {house}",
                    list(pair.iter().filter(is_kept), "or")
                )
            }
            _ => String::new(),
        };
        let pair = list(pair.iter(), "and");
        format!(
            "if {corners} held only {pair}, those could swap for a second solution. Hence {roof} is {extras}{further}"
        )
    }

    /// Cells of which the same is said are named together.
    fn removals(&self) -> String {
        let mut groups: Vec<(String, Vec<Cell>)> = Vec::new();
        for (cell, removed) in self.deduction.removals() {
            let claim = self.claim(cell, removed);
            match groups.iter_mut().find(|(other, _)| *other == claim) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((claim, vec![cell])),
            }
        }
        let clause = |(claim, mut cells): (String, Vec<Cell>)| {
            cells.sort_unstable();
            format!("{} {claim}", list(cells, "and"))
        };
        groups.into_iter().map(clause).collect::<Vec<_>>().join("; ")
    }

    /// What a cell loses or, if that is shorter, what it keeps.
    fn claim(&self, cell: Cell, removed: Digits) -> String {
        let marks = self.deduction.cells().zip(&self.marks).find(|&(other, _)| other == cell);
        let kept = marks.map(|(_, marks)| Digits::from_bits(marks.bits() & !removed.bits()));
        match kept.filter(|kept| kept.iter().count() < removed.iter().count()) {
            Some(kept) => format!("can only be {}", list(kept.iter(), "or")),
            None => format!("cannot be {}", list(removed.iter(), "or")),
        }
    }

    pub fn house(&self, house: House) -> String {
        match house {
            House::Row(row) => format!("row {}", row + 1),
            House::Column(column) => format!("column {}", column + 1),
            House::Rule(index) => self.rule(index),
            House::Region(region) if self.has_boxes() => format!("box {}", region + 1),
            _ => format!("the region at {}", list(self.cells_of(house).first(), "and")),
        }
    }

    fn houses(&self, houses: &[House]) -> String {
        let names: Vec<_> = houses.iter().map(|&house| self.house(house)).collect();
        let shared = ["row ", "column "]
            .into_iter()
            .find(|word| names.iter().all(|name| name.starts_with(word)));
        match shared.filter(|_| names.len() > 1) {
            Some(word) => format!(
                "{}s {}",
                word.trim(),
                list(names.iter().map(|name| &name[word.len()..]), "and")
            ),
            None => list(names, "and"),
        }
    }

    /// A constraint, by its label and its place.
    pub fn rule(&self, index: u16) -> String {
        let constraint = self.constraint(index);
        let (kind, cells) = (constraint.kind(), constraint.cells().collect::<Vec<_>>());
        let missing = if constraint.is_absence() { "missing " } else { "" };
        let total =
            if kind.is_numbered() { format!(" of {}", constraint.value()) } else { String::new() };
        let place = match cells[..] {
            [a, b] => format!("on {a} and {b}"),
            [first, .., last] => format!("from {first} to {last}"),
            _ => format!("at {}", list(cells, "and")),
        };
        format!("the {missing}{}{total} {place}", kind.label())
    }
}

/// The mask of each set of different digits that cells with these `marks` can hold.
fn sets_of(marks: &[Digits]) -> BTreeSet<u16> {
    marks.iter().fold([0].into(), |sets, marks| {
        let with = |digit| {
            let bit = Digits::of(digit).bits();
            sets.iter().filter(move |&set| set & bit == 0).map(move |set| set | bit)
        };
        marks.iter().flat_map(with).collect()
    })
}

/// `a`, `a and b`, or `a, b and c`.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        _ => items.concat(),
    }
}
