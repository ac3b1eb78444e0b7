//! The core's moves as the host's, and back.

use gridlet_core::sudoku::{self, Digits};
use serde_json::{Value, json};

use crate::games::{Move, Play};

/// What `notes` takes. The first is what it does alone.
pub const NOTE_MOVES: [(&str, sudoku::Move); 3] = [
    ("auto", sudoku::Move::AutoNotes),
    ("fill", sudoku::Move::FillNotes),
    ("clear", sudoku::Move::ClearNotes),
];

pub fn listed(digits: Digits) -> String {
    digits.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn spell(m: sudoku::Move) -> Move {
    let (kind, cell, value, words) = match m {
        sudoku::Move::Set(cell, digit) => {
            ("set", Some(cell), json!(digit), format!("{cell} {digit}"))
        }
        sudoku::Move::Erase(cell) => ("erase", Some(cell), Value::Null, cell.to_string()),
        sudoku::Move::Note(cell, digits) => {
            ("note", Some(cell), digits.iter().collect(), format!("{cell} {}", listed(digits)))
        }
        _ => {
            let (word, _) =
                NOTE_MOVES.iter().find(|(_, known)| *known == m).expect("no other move");
            ("notes", None, json!(word), (*word).to_owned())
        }
    };
    Move { kind, cell, value, player: None, text: format!("{kind} {words}") }
}

/// The moves that turn the grid of `play` into `solution`.
pub fn moves_to(play: &dyn Play, solution: &[u8]) -> Vec<Move> {
    let cells = play.size().cells().zip(solution);
    let mut changes: Vec<_> = cells.filter(|&(cell, &digit)| play.at(cell) != digit).collect();
    // Wrong digits go first, so that the grid cannot fill up with another solution on the way.
    changes.sort_by_key(|&(cell, _)| play.at(cell) == 0);
    changes.into_iter().map(|(cell, &digit)| spell(sudoku::Move::Set(cell, digit))).collect()
}

pub fn unspell(m: &Move) -> Option<sudoku::Move> {
    let digit = |value: &Value| u8::try_from(value.as_u64()?).ok();
    Some(match (m.kind, m.cell) {
        ("set", Some(cell)) => sudoku::Move::Set(cell, digit(&m.value)?),
        ("erase", Some(cell)) => sudoku::Move::Erase(cell),
        ("note", Some(cell)) => {
            sudoku::Move::Note(cell, m.value.as_array()?.iter().map(digit).collect::<Option<_>>()?)
        }
        _ => NOTE_MOVES.iter().find(|(word, _)| m.value == *word)?.1,
    })
}
