//! A setter's words and solution, under the names that JSON files give them.

use serde_json::Value;

use super::json::{self, is_unset, spelled};
use crate::games::sudoku::description::Description;
use crate::games::sudoku::remarks::Remarks;

/// Keeps `value` among the puzzle's remarks, if `key` names one.
pub fn add(puzzle: &mut Description, key: &str, value: &Value) -> bool {
    let mut remarks = puzzle.remarks.take().unwrap_or_default();
    let is_text = value.is_string() || value.is_number();
    let mut is_remark = true;
    match key {
        _ if is_unset(value) => {}
        "title" if is_text => remarks.title = spelled(value),
        "author" if is_text => remarks.author = spelled(value),
        "rules" | "ruleset" if is_text => {
            let rules = spelled(value);
            if !remarks.rules.contains(&rules) {
                remarks.rules = format!("{}\n{rules}", remarks.rules).trim().to_owned();
            }
        }
        "solution" => match json::grid(value) {
            Ok(Description { side, givens: Some(digits), .. }) if side == puzzle.side => {
                let is_blank = digits.iter().all(|&digit| digit == 0);
                remarks.solution = if is_blank { Vec::new() } else { digits };
            }
            _ => puzzle.notes.push("`solution` is no grid of this size, so it is left out".into()),
        },
        _ => is_remark = false,
    }
    puzzle.remarks = Some(remarks).filter(|remarks| **remarks != Remarks::default());
    is_remark
}
