//! JSON as people pass it on.

use anyhow::Result;
use serde_json::Value;

use super::Input;

/// Whether a line is a comment, or the fence of a Markdown block.
fn is_wrapping(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark))
}

impl Input {
    /// If comments or a fence stand above an object, the same input with such lines left blank.
    pub fn without_json_wrapping(self) -> Result<Self> {
        let head = self.head_text();
        let mut lines = head.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_wrapped = lines.next().is_some_and(is_wrapping)
            && lines.find(|line| !is_wrapping(line)).is_some_and(|line| line.starts_with('{'));
        if !is_wrapped {
            return Ok(self);
        }
        let (name, notes) = (self.name().to_owned(), self.notes.clone());
        let text = self.text()?;
        let lines = text.lines().flat_map(|line| [if is_wrapping(line) { "" } else { line }, "\n"]);
        Ok(Self::from_text(&name, lines.collect::<String>()).noting(&notes))
    }
}

/// `value`, with `1` wherever it has `1.0`.
pub fn with_whole_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        Value::Object(keys) => {
            keys.into_iter().map(|(key, it)| (key, with_whole_numbers(it))).collect()
        }
        _ => match value.as_f64().filter(|_| value.is_f64()) {
            Some(number) if number as i64 as f64 == number => (number as i64).into(),
            _ => value,
        },
    }
}
