//! Making puzzles: what the options ask for, and what is made where they ask for nothing.

use std::borrow::Cow;

use anyhow::{Result, anyhow, ensure};
use gridlet_core::random;
use gridlet_core::sudoku::{
    self, Difficulty, GenerateError, Generator, Rater, Reason, Regions, Rules,
};

use super::count::Count;
use super::puzzle::SudokuPuzzle;
use super::rating::{DIFFICULTIES, difficulty_name};
use super::{CorePuzzle, MEMORY, topics};
use crate::games::{Levels, Puzzle, Search, Seeded};
use crate::notation::SYMMETRIES;
use crate::options::Options;
use crate::work::Work;

/// The options that say what a new puzzle is like.
pub const SHAPING: [&str; 5] = ["difficulty", "symmetry", "max-givens", "minimal", "needs"];
/// The note for a puzzle of which [`Generator::is_rule_idle`] is true.
pub const IDLE_RULE: &str =
    "no puzzle was found that needs the variant's rule, so this one may not";

/// The attempts at a level that nobody asked for, before the next is tried.
const USUAL_ATTEMPTS: u32 = 150;
/// Those at a level or a technique that was asked for. Time runs out first, unless they are quick.
const LEVEL_ATTEMPTS: u32 = 5_000;
const TECHNIQUE_ATTEMPTS: u32 = 300_000;

/// The levels that a grid of so many `digits` has room for.
pub fn levels(digits: u8) -> Levels {
    const NAMES: &[&str] = &["gentle", "easy", "medium", "hard", "expert"];
    let (names, usual) = if digits <= 4 { (&NAMES[..2], "easy") } else { (NAMES, "medium") };
    Levels { option: "difficulty", names, usual }
}

struct Order {
    rules: Rules<'static>,
    /// What to try in turn, each with its level if it has one.
    choices: Vec<(sudoku::Options, Option<Difficulty>)>,
    /// Whether a puzzle without a level is rated, to get one.
    is_rated: bool,
    /// Whether no given is wanted.
    is_bare: bool,
    /// What was asked for, in words.
    wish: String,
}

/// What makes the puzzles that `options` ask for. Only classic ones that are not `for_person` have no
/// level by default.
pub fn generator(
    tables: &'static [u8],
    options: &Options,
    for_person: bool,
) -> Result<Seeded<Box<dyn Puzzle>>> {
    let rules = Rules::from_tables(tables)?;
    let level = options.choice("difficulty", DIFFICULTIES)?;
    let technique = options.text("needs").map(|name| topics::technique(name, rules)).transpose()?;
    let most_givens = options.number("max-givens", 0..=u16::MAX)?;
    let is_minimal = options.is_on("minimal");
    check_sense(rules, level, technique, most_givens)?;

    let mut wanted = sudoku::Options::default();
    wanted.symmetry = options.choice("symmetry", SYMMETRIES)?.unwrap_or_default();
    wanted = most_givens.into_iter().fold(wanted, sudoku::Options::with_most_givens);
    wanted = if is_minimal { wanted.minimal() } else { wanted };
    let at = |level, attempts| (wanted.with_difficulty(level).with_attempts(attempts), Some(level));
    let is_rated = for_person || options.is_printed() || rules != Rules::CLASSIC;
    let choices = match (technique, level) {
        (Some(technique), _) => {
            let wanted = level.into_iter().fold(wanted, sudoku::Options::with_difficulty);
            vec![(wanted.needing(technique).with_attempts(TECHNIQUE_ATTEMPTS), level)]
        }
        (None, Some(level)) => vec![at(level, LEVEL_ATTEMPTS)],
        _ if is_minimal || !is_rated => vec![(wanted, None)],
        _ if most_givens.is_some() => {
            vec![
                at(Difficulty::Medium, USUAL_ATTEMPTS),
                at(Difficulty::Hard, USUAL_ATTEMPTS / 3),
                (wanted.with_attempts(LEVEL_ATTEMPTS), None),
            ]
        }
        _ => vec![
            at(Difficulty::Medium, USUAL_ATTEMPTS),
            at(Difficulty::Easy, USUAL_ATTEMPTS),
            (wanted, None),
        ],
    };
    let words = [
        is_minimal.then(|| "minimal".into()),
        level.map(|level| difficulty_name(level).into()),
        Some(format!("{} puzzle", rules.size())),
        most_givens.map(|most| format!("with at most {most} givens")),
        technique.map(|it| format!("that needs `{}`", it.name())),
    ];
    let order = Order {
        rules,
        choices,
        is_rated,
        is_bare: most_givens == Some(0),
        wish: Vec::from_iter(words.into_iter().flatten()).join(" "),
    };
    Ok(Box::new(move |seed, work| Ok(Box::new(order.make(seed, work)?))))
}

/// Refuses at once what no search could find.
fn check_sense(
    rules: Rules<'_>,
    level: Option<Difficulty>,
    technique: Option<Reason>,
    most_givens: Option<u16>,
) -> Result<()> {
    if let Some((level, (technique, ratings))) =
        level.zip(technique.and_then(|it| Some((it, it.ratings()?))))
    {
        let (least, most) = (ratings.start().difficulty(), ratings.end().difficulty());
        ensure!(
            (least..=most).contains(&level),
            "a puzzle for practising `{}` is {}, not {}",
            technique.name(),
            difficulty_name(most),
            difficulty_name(level)
        );
    }
    // Two digits that are never given could swap, and a classic grid is known to take 17.
    let fewest = match rules.kinds().next() {
        None if rules == Rules::CLASSIC => 17,
        None => u16::from(rules.digit_count()) - 1,
        Some(_) => 0,
    };
    ensure!(
        most_givens.is_none_or(|most| most >= fewest),
        "--max-givens: under these rules, a puzzle with one solution has at least {fewest} givens"
    );
    Ok(())
}

impl Order {
    /// Whether a sample puzzle can still be solved once its givens are turned upside down.
    fn has_mirror_solutions(&self, seed: u64, work: &Work) -> Result<bool> {
        let sample: CorePuzzle<'_> = work.lend(MEMORY, |arena| {
            let (options, rng) = (sudoku::Options::default(), random::seeded(seed));
            work.run(&mut Generator::new(self.rules, options, rng, arena))
        })???;
        let solved = Count::of(sample.view(), 1, work)?;
        let mirror =
            |&digit: &u8| if digit == 0 { 0 } else { self.rules.digit_count() + 1 - digit };
        let mirrored = SudokuPuzzle::of(Cow::Borrowed(self.rules.tables()), sample.view())
            .giving(&Vec::from_iter(solved.digits.iter().map(mirror)));
        Ok(mirrored.count(1, &Search::new(work))?.found > 0)
    }

    fn make(&self, seed: u64, work: &Work) -> Result<SudokuPuzzle> {
        ensure!(
            !self.is_bare || !self.has_mirror_solutions(seed, work)?,
            "--max-givens: under these rules a puzzle needs a given, as swapping the high digits with \
             the low ones turns any solution into another"
        );
        for &(options, level) in &self.choices {
            let made = work.lend(MEMORY, |arena| {
                let mut generator =
                    Generator::new(self.rules, options, random::seeded(seed), arena);
                work.run(&mut generator)
                    .map(|made| made.map(|it: CorePuzzle<'_>| (it, generator.is_rule_idle())))
            })??;
            let (made, is_rule_idle) = match made {
                Err(GenerateError::GaveUp) => continue,
                made => made?,
            };
            let mut puzzle = SudokuPuzzle::of(Cow::Borrowed(self.rules.tables()), made.view());
            let level =
                if level.is_none() && self.is_rated { Some(level_of(&made, work)?) } else { level };
            puzzle.remarks.level = level.map_or("", difficulty_name).into();
            puzzle.remarks.is_rule_idle = is_rule_idle;
            return Ok(puzzle);
        }
        let regions = if self.rules.regions() == Regions::Jigsaw {
            ", or no regions that can be filled,"
        } else {
            ""
        };
        Err(anyhow!("no {} was found{regions} under these rules", self.wish))
    }
}

fn level_of(puzzle: &CorePuzzle<'_>, work: &Work) -> Result<Difficulty> {
    let rate = |arena: gridlet_core::Arena<'_>| {
        work.run(&mut Rater::new(puzzle.view(), arena).up_to(Difficulty::Hard))
    };
    Ok(work.lend(MEMORY, rate)???.difficulty())
}
