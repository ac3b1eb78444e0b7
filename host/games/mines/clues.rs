//! What a script's clues show, as tables.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use gridlet_core::mines::{MAX_CLUE, MAX_LABELS, MAX_PATTERN, RulesError};
use rhai::{Array, Dynamic};

use crate::script::Arg;

/// What `closure` says of each filling of so many `cells`. It gets an array with these `bits` of it.
pub fn ask_fillings(closure: &Arg, cells: usize, bits: &[usize]) -> Result<Vec<Arg>> {
    if cells > MAX_PATTERN {
        return Err(closure.error(format!("{}, but this has {cells}", RulesError::BadTable)));
    }
    let mines = |filling: i64| {
        Array::from_iter(bits.iter().map(|bit| Dynamic::from_int(filling >> bit & 1)))
    };
    (0..1 << cells).map(|filling| closure.call((mines(filling),))).collect()
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    Number(i64),
    Text(String),
}

/// A call of `pattern_clue`.
#[derive(Default)]
pub struct PatternClue {
    /// For each number of neighbours, the count that each filling of them has.
    pub tables: BTreeMap<usize, Vec<u8>>,
    /// What those counts show, unless that is themselves.
    pub labels: Vec<String>,
}

impl PatternClue {
    pub fn read(shows: &Arg, neighbors: BTreeSet<usize>) -> Result<Self> {
        let answer = |arg: Arg| match (arg.int(i64::MIN..=i64::MAX), arg.text()) {
            (Ok(number), _) => Ok(Answer::Number(number)),
            (_, Ok(text)) if !text.contains(char::is_control) => Ok(Answer::Text(text)),
            _ => Err(arg.expected("a whole number or a line of text")),
        };
        let mut answers = BTreeMap::<_, Vec<_>>::new();
        for cells in neighbors {
            let all = ask_fillings(shows, cells, &Vec::from_iter(0..cells))?;
            answers.insert(cells, all.into_iter().map(answer).collect::<Result<_>>()?);
        }
        let numbers = Vec::from_iter((0..=MAX_CLUE.into()).map(Answer::Number));
        let used = Vec::from_iter(BTreeSet::from_iter(answers.values().flatten().cloned()));
        if used.len() > MAX_LABELS {
            return Err(shows.error(RulesError::BadLabel));
        }
        let is_plain = used.iter().all(|answer| numbers.contains(answer));
        let listed = if is_plain { &numbers } else { &used };
        let count =
            |answer: &Answer| listed.binary_search(answer).expect("every answer is listed") as u8;
        let tables = answers.iter().map(|(&cells, all)| (cells, all.iter().map(count).collect()));
        let labels = used.iter().filter(|_| !is_plain).map(|answer| match answer {
            Answer::Number(number) => number.to_string(),
            Answer::Text(text) => text.clone(),
        });
        Ok(Self { tables: tables.collect(), labels: labels.collect() })
    }
}

/// The set of numbers that `clue` lets `count` show as.
pub fn shown_numbers(clue: &Arg, count: i32) -> Result<u64> {
    let answer = clue.call((i64::from(count),))?;
    let numbers = answer.list().unwrap_or_else(|_| vec![answer]);
    numbers.iter().try_fold(0, |set, number| match number.int(i64::MIN..=i64::MAX)? {
        ..0 => Ok(set),
        _ => Ok(set | 1 << number.int(0..=MAX_CLUE)?),
    })
}
