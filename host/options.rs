//! Named options, whether they came as flags or as a Rhai map.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gridlet_core::Size;
use serde::{Deserialize, Serialize};

use crate::input::{excerpt, tidy};
use crate::notation::{parse_number, parse_size};
use crate::synonyms;
use crate::work::DEFAULT_TIME;

/// What the user asked for, as far as options go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// `new`, `load` and `play`, which take the options of `generate` too.
    New,
    Generate,
    Solve,
    Check,
    Rate,
    Convert,
    Autoplay,
    /// It takes the options of `generate` too, for a pack of puzzles.
    Export,
}

/// An option that some commands take.
#[derive(Debug)]
pub struct Flag {
    pub name: &'static str,
    /// What the help calls its value; empty for a switch.
    pub value: &'static str,
    pub about: &'static str,
    pub verbs: &'static [Verb],
}

impl Flag {
    pub fn serves(&self, verb: Verb) -> bool {
        let generates = matches!(verb, Verb::New | Verb::Export);
        self.verbs.contains(&verb) || (generates && self.verbs.contains(&Verb::Generate))
    }
}

/// The options of one command. Names have been checked against the game's [`Flag`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Options(BTreeMap<String, String>);

impl Options {
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.to_owned(), value.to_string());
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value);
        self
    }

    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value as it was typed.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Whether a switch is on.
    pub fn is_on(&self, name: &str) -> bool {
        self.text(name).is_some_and(|value| value != "false")
    }

    /// Whether the result is for paper, where nothing can be uncovered or tried out.
    pub fn is_printed(&self) -> bool {
        let is_paper = |name: &str| ["svg", "pdf"].iter().any(|it| it.eq_ignore_ascii_case(name));
        self.text("format").is_some_and(|name| is_paper(name.trim_start_matches('.')))
    }

    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.text(name).map(|text| parse_number(&format!("--{name}"), text, range)).transpose()
    }

    /// The one of `choices` that the option names, in either letter case.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(text) = self.text(name).map(tidy) else { return Ok(None) };
        let named = |name: &str| choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(name));
        match named(&text).or_else(|| synonyms::levels(&text).find_map(named)) {
            Some(&(_, choice)) => Ok(Some(choice)),
            None => {
                let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
                bail!("--{name} must be one of {}, not `{}`", words.join(", "), excerpt(&text))
            }
        }
    }

    pub fn size(&self) -> Result<Option<Size>> {
        self.size_within(u8::MAX)
    }

    pub fn size_within(&self, max_side: u8) -> Result<Option<Size>> {
        self.text("size").map(|text| parse_size(text, max_side).context("--size")).transpose()
    }

    /// The limit on the work for each puzzle.
    pub fn time(&self) -> Result<Duration> {
        Ok(self.number("time", 0.0..=1e9)?.map_or(DEFAULT_TIME, Duration::from_secs_f64))
    }

    /// How many solutions to count up to.
    pub fn limit(&self) -> Result<u64> {
        Ok(self.number("limit", 1..=u64::MAX)?.unwrap_or(2))
    }
}
