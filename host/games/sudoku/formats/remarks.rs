//! A setter's words and solution, under the names that JSON files give them.

use serde_json::Value;

use super::json::{self, is_unset, spelled};
use crate::games::sudoku::description::Description;

/// Keeps `value` among the puzzle's remarks, if `key` names one.
pub fn add(puzzle: &mut Description, key: &str, value: &Value) -> bool {
    let (remarks, is_text) = (&mut puzzle.remarks, value.is_string() || value.is_number());
    match key {
        _ if is_unset(value) => {}
        "title" if is_text => remarks.title = spelled(value),
        "author" if is_text => remarks.author = spelled(value),
        "rules" | "ruleset" if is_text && remarks.rules.contains(&spelled(value)) => {}
        "rules" | "ruleset" if is_text => {
            remarks.rules = format!("{}\n{}", remarks.rules, spelled(value)).trim().to_owned();
        }
        "solution" => match json::grid(value) {
            Ok(Description { geometry, givens: Some(digits), .. })
                if geometry.size == puzzle.geometry.size =>
            {
                let is_blank = digits.iter().all(|&digit| digit == 0);
                remarks.solution = if is_blank { Vec::new() } else { digits };
            }
            _ => puzzle.notes.push("`solution` is no grid of this size, so it is left out".into()),
        },
        _ => return false,
    }
    true
}
