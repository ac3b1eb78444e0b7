//! What a puzzle's file says besides its constraints: the setter's words, and their solution.

use gridlet_core::{Cell, Size};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::render::wrap;

/// The most characters of a line of the setter's words.
const LINE: usize = 76;

/// IDs and saves hold this as JSON, so the names of its fields are for ever.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remarks {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub author: String,
    /// The rules in words, which may say more than the constraints do.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub rules: String,
    /// The digits in reading order, with 0 where the setter gave none. Empty without a solution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub solution: Vec<u8>,
    /// The name of its level, if it was made at one or has been rated.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub level: String,
    /// Whether it was made under a rule that it may not need.
    #[serde(skip)]
    pub is_rule_idle: bool,
    /// If it is played in fog, the cells that are clear from the start, by their place in reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lights: Option<Vec<usize>>,
}

impl Remarks {
    /// The level and the [`paragraphs`](Self::paragraphs), in lines that fit a terminal.
    pub fn lines(&self) -> Vec<String> {
        let level = (!self.level.is_empty()).then(|| format!("Level: {}.", self.level));
        wrap(&Vec::from_iter(level.into_iter().chain(self.paragraphs())).join("\n"), LINE)
    }

    /// The title, the author and the rules.
    pub fn paragraphs(&self) -> Vec<String> {
        let part =
            |before, text: &str| if text.is_empty() { "".into() } else { [before, text].concat() };
        let heading = format!("{}{}", self.title, part(" by ", &self.author));
        let text = format!("{}\n{}", heading.trim(), part("The setter's rules: ", &self.rules));
        text.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect()
    }

    /// Adds the setter's words to a JSON object. The solution stays hidden.
    pub fn add_to(&self, json: &mut Value) {
        let words = [
            ("title", &self.title),
            ("author", &self.author),
            ("rules", &self.rules),
            ("difficulty", &self.level),
        ];
        for (key, text) in words.into_iter().filter(|(_, text)| !text.is_empty()) {
            json[key] = text.as_str().into();
        }
    }

    /// The cells in which the setter's solution is not `digits`, which may have gaps too.
    pub fn differences(&self, size: Size, digits: &[u8]) -> Vec<Cell> {
        let pairs = size.cells().zip(self.solution.iter().zip(digits));
        pairs.filter(|&(_, (&a, &b))| a != b && a != 0 && b != 0).map(|(cell, _)| cell).collect()
    }
}
