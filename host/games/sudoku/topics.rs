//! The techniques as `help` explains them, and as `--needs` names them.

use anyhow::{Result, anyhow, ensure};
use gridlet_core::sudoku::{Reason, Rules};

use super::rating::difficulty_name;
use crate::input::excerpt;
use crate::suggest::did_you_mean;
use crate::synonyms;

/// The techniques of any sudoku.
const GENERAL: &[(Reason, &str)] = &[
    (
        Reason::FullHouse,
        "A row, column or box has one empty cell. It takes the one digit that is missing there.",
    ),
    (
        Reason::HiddenSingle,
        "Take a digit and a row, column or box. If the digit is ruled out of all its cells but one, it goes in that one, whatever else the cell could hold.",
    ),
    (
        Reason::NakedSingle,
        "Take a cell. If the cells that it sees rule out every digit but one, it takes that one.",
    ),
    (
        Reason::Pointing,
        "If all the places for 5 in a box lie in one row, the 5 of that row is in this box. No other cell of the row can be 5. The same goes for a column.",
    ),
    (
        Reason::Claiming,
        "If all the places for 5 in a row or column lie in one box, the 5 of that box is on this line. No other cell of the box can be 5.",
    ),
    (
        Reason::NakedSubset(2),
        "If two cells of a row, column or box can each hold only 3 or 7, they use both up. No other cell there can be 3 or 7.",
    ),
    (
        Reason::NakedSubset(3),
        "If three cells of a row, column or box have only three candidates among them, such as 12, 23 and 13, they use those up. No other cell there can hold one.",
    ),
    (
        Reason::NakedSubset(4),
        "If four cells of a row, column or box have only four candidates among them, they use those up. No other cell there can hold one.",
    ),
    (
        Reason::HiddenSubset(2),
        "If 3 and 7 fit only in the same two cells of a row, column or box, they fill those cells, which lose their other candidates.",
    ),
    (
        Reason::HiddenSubset(3),
        "If three digits fit only in three cells of a row, column or box, they fill those cells, which lose their other candidates.",
    ),
    (
        Reason::HiddenSubset(4),
        "If four digits fit only in four cells of a row, column or box, they fill those cells, which lose their other candidates.",
    ),
    (
        Reason::Fish(2),
        "Find two rows in which a digit fits only in the same two columns: say 5 in r2c3 or r2c7, and in r6c3 or r6c7. The 5s of those rows take opposite corners of the rectangle, one in each column. So no other cell of columns 3 and 7 can be 5. Rows and columns may change roles.",
    ),
    (
        Reason::Fish(3),
        "An X-wing with three lines: in three rows, a digit fits only within three columns. Those rows supply the digit of each such column, so it goes from the columns' other cells. Rows and columns may change roles.",
    ),
    (
        Reason::Fish(4),
        "An X-wing with four lines: in four rows, a digit fits only within four columns, and so goes from the columns' other cells. Rows and columns may change roles.",
    ),
    (
        Reason::Skyscraper,
        "In each of two rows a digit has two places, and one of each lies in the same column. Those cannot both hold it, so one of the other two does. A cell that sees both of these loses the digit. Rows and columns may change roles.",
    ),
    (
        Reason::Kite,
        "A digit has two places in a row and two in a column, and one of each lies in the same box. Those cannot both hold it, so one of the other two does. A cell that sees both of these loses the digit.",
    ),
    (
        Reason::TurbotFish,
        "In each of two houses a digit has two places, or two groups of them, and one of each see each other. So one of the other two holds the digit, and a cell that sees both loses it.",
    ),
    (
        Reason::XyWing,
        "A cell that is 1 or 2 sees one that is 1 or 3, and one that is 2 or 3. Whichever it is, one of those two is 3. A cell that sees both cannot be 3.",
    ),
    (
        Reason::XyzWing,
        "A cell that is 1, 2 or 3 sees one that is 1 or 3, and one that is 2 or 3. One of the three is 3, so a cell that sees them all cannot be.",
    ),
    (
        Reason::Wing(4),
        "Four cells have four candidates among them, of which only one could come twice. So that digit must come, and a cell that sees all its places among them loses it.",
    ),
    (
        Reason::Wing(5),
        "A WXYZ-wing of five cells and five candidates, of which only one could come twice. A cell that sees all its places among them loses it.",
    ),
    (
        Reason::Wing(6),
        "A WXYZ-wing of six cells and six candidates, of which only one could come twice. A cell that sees all its places among them loses it.",
    ),
    (
        Reason::UniqueRectangle(1),
        "If four cells in two rows, two columns and two boxes held only 3 and 7, those could swap for a second solution. A puzzle has one, so some corner holds another digit. If three corners have only 3 and 7, the fourth loses both.",
    ),
    (
        Reason::Bug,
        "If every empty cell had two candidates, and every candidate two places in each house, there would be no solution or two. So where one cell has a third candidate, it takes the digit that has three places in its row.",
    ),
    (
        Reason::XChain,
        "Suppose that a cell holds a digit, and follow only that digit: it goes from the cells that are seen, which leaves it one place in some house, and so on. If that ends in a contradiction, the first cell loses the digit.",
    ),
    (
        Reason::XyChain,
        "Suppose that a cell holds a digit. A cell with two candidates that sees it must take its other one, which forces the next such cell, and so on. If that ends in a contradiction, the first cell loses the digit.",
    ),
    (
        Reason::Chain,
        "Suppose that a cell holds a digit, and go on by cells with two candidates and by digits with two places in a house, each step from the one before. If that ends in a contradiction, the first cell loses the digit.",
    ),
    (
        Reason::Nishio,
        "Suppose that a cell holds a digit, and place that digit wherever it is then forced. If some house is left with no place for it, the first cell loses the digit.",
    ),
    (
        Reason::ForcingChain,
        "Suppose that a cell holds a digit, and follow several chains from it. If together they leave a cell no digit, or a digit no place, the first cell loses the digit.",
    ),
    (
        Reason::DynamicChain,
        "Suppose that a cell holds a digit, and solve on with singles and clues, each step from all before it. If that ends in a contradiction, the first cell loses the digit.",
    ),
];

/// Those that take a cage, a line or some other clue.
const OF_CLUES: &[(Reason, &str)] = &[
    (
        Reason::Crossing(0),
        "Work out how a clue can be filled, given that its cells differ where they share a row, column or box. Three cells of an arrow in one box are at least 1, 2 and 3, so its circle is at least 6.",
    ),
    (
        Reason::RuleNeeds(0),
        "If every way to fill a clue has some digit, a cell that sees all its places there loses it. A cage of 8 in three cells is 1+2+5 or 1+3+4, so it holds a 1.",
    ),
    (
        Reason::Total(0),
        "A row, column or box adds up to 45. Take away the cages that lie inside it, and the sum of the cells that are left is known. Take away all that touch it, and so is the sum of those that stick out. Neighbouring lines can be added up together.",
    ),
    (
        Reason::Balance,
        "Innies and outies where cells are left over on both sides, or count twice. Adding up some houses and taking away the cages, arrows and other sums in them leaves an equation, such as r1c4 = r3c3 + 6.",
    ),
    (
        Reason::Classes(0),
        "Along some lines, classes of digits take turns: low and high where neighbours differ by 5 or more, odd and even where they differ by 1. One cell settles the class of all. If that would put five low digits in a box, it has the other class.",
    ),
    (
        Reason::Crowding(0),
        "A way to fill a clue is out if it leaves a cell nearby no digit, or a digit no place in some house. A cage of 10 is not 1+9 beside a cell that must be 1 or 9.",
    ),
    (
        Reason::Meeting(0, 0),
        "Where two clues share a cell or a house, only those ways to fill one count that leave the other a way. In one box, a cage of 5 in two cells cannot be 1+4, as that leaves a cage of 6 neither 1+5 nor 2+4.",
    ),
    (
        Reason::ShortChain,
        "Suppose that a cell holds a digit, and follow that through clues and singles for at most eight steps. If it ends in a contradiction, the cell loses the digit.",
    ),
];

fn all() -> impl Iterator<Item = &'static (Reason, &'static str)> {
    GENERAL.iter().chain(OF_CLUES)
}

/// The technique that `--needs` names.
pub fn technique(name: &str, rules: Rules<'_>) -> Result<Reason> {
    let &(found, _) = all().find(|it| synonyms::is_same(it.0.name(), name)).ok_or_else(|| {
        let near = did_you_mean(name, all().map(|it| it.0.name()));
        anyhow!("--needs: `{}` is none of those in `help techniques`{near}", excerpt(name))
    })?;
    let (name, has_clues) = (found.name(), rules.kinds().next().is_some());
    ensure!(
        has_clues || GENERAL.iter().any(|it| it.0 == found),
        "`{name}` takes a variant that has clues"
    );
    let is_by_uniqueness = matches!(found, Reason::UniqueRectangle(_) | Reason::Bug);
    ensure!(!has_clues || !is_by_uniqueness, "`{name}` does not hold under a variant's rules");
    Ok(found)
}

/// A paragraph for each technique, and one that lists them.
pub fn topics() -> Vec<(String, String)> {
    let level =
        |reason: Reason| reason.ratings().map(|it| difficulty_name(it.start().difficulty()));
    let topic = |&(reason, how): &(Reason, &str)| {
        let (name, rated) = (reason.name(), reason.ratings().expect("a technique is no mistake"));
        let rated = match rated.into_inner() {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        };
        let game = if GENERAL.iter().any(|it| it.0 == reason) { "sudoku" } else { "VARIANT" };
        let practice = format!("`new {game} --needs {}`", name.to_lowercase().replace(' ', "-"));
        (
            name.into(),
            format!("{name} (in sudoku, rated {rated})\n{how}\nTo practise it: {practice}"),
        )
    };
    let line = |band: &str| {
        let names: Vec<_> =
            all().filter(|it| level(it.0) == Some(band)).map(|it| it.0.name()).collect();
        format!("From {band}: {}.\n", names.join(", "))
    };
    let list = ["easy", "medium", "hard", "expert"].map(line).concat();
    let list = format!("The techniques of sudoku's hints. `help NAME` explains one.\n{list}");
    all().map(topic).chain([("techniques".into(), list)]).collect()
}
