//! The budgets, and the list of those that are known to be missed.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};

use crate::tools::project;

const KB: u64 = 1024;

pub const RAM: Budget = Budget("RAM", 12 * KB);
pub const SLICE: Budget = Budget("slice", 160_000);
pub const HINT: Budget = Budget("hint", 32_000_000);
/// Past this, puzzles come from a pack.
pub const PUZZLE: Budget = Budget("puzzle", 80_000_000);
pub const GAME_FLASH: Budget = Budget("flash", 48 * KB);
pub const PLAY_FLASH: Budget = Budget("flash for play only", 6 * KB);
/// A stack that has run into the statics may have left a few words of zeros.
pub const CHIP_RAM: Budget = Budget("RAM", 16 * KB - 256);
/// A variant that cannot be opened, or gets no puzzle or no hint.
pub const FAILURES: Budget = Budget("failures", 0);

const MISSES: &str = "tests/firmware/misses.txt";
const HEADING: &str = "\
# The budgets that are missed, each with its present figure and a tenth more as its bound.
# `core/firmware/check --record` writes this list, and the manual's tables show each in bold.
";

#[derive(Clone, Copy)]
pub struct Budget(&'static str, pub u64);

pub struct Verdict {
    known: BTreeMap<String, u64>,
    missed: Vec<(String, u64, Budget)>,
}

impl Verdict {
    pub fn new() -> Result<Self> {
        let list = fs::read_to_string(project(MISSES))?;
        let parse = |line: &str| {
            let entry = line
                .rsplit_once(' ')
                .and_then(|(what, bound)| Some((what.into(), bound.parse().ok()?)));
            entry.with_context(|| format!("{MISSES}: cannot read `{line}`"))
        };
        let known = list.lines().filter(|line| !line.starts_with('#')).map(parse);
        Ok(Self { known: known.collect::<Result<_>>()?, missed: Vec::new() })
    }

    /// Notes a missed budget, and returns `shown`, in bold if it is one.
    pub fn hold(&mut self, subject: &str, budget: Budget, figure: u64, shown: String) -> String {
        if figure <= budget.1 {
            return shown;
        }
        self.missed.push((format!("{subject}: {}", budget.0), figure, budget));
        format!("**{shown}**")
    }

    /// The misses that are not on the list, or are worse than it says.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.missed.iter().filter_map(|(what, figure, Budget(_, budget))| {
            let bound = self.known.get(what).unwrap_or(budget);
            (figure > bound).then(|| format!("{what} is {figure}, over its bound of {bound}"))
        })
    }

    pub fn misses(&self) -> usize {
        self.missed.len()
    }

    /// Makes the list that of the present misses.
    pub fn record(&self) -> Result<()> {
        let line = |(what, figure, _): &(String, u64, Budget)| {
            let unit = 10_u64.pow(figure.ilog10().saturating_sub(2));
            format!("{what} {}\n", (figure + figure / 10).next_multiple_of(unit))
        };
        let lines: String = self.missed.iter().map(line).collect();
        Ok(fs::write(project(MISSES), format!("{HEADING}{lines}"))?)
    }
}

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

pub fn millions(number: u64) -> String {
    format!("{:.1}M", number as f64 / 1e6)
}
