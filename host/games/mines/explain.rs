//! Hints in words.

use gridlet_core::Cell;
use gridlet_core::mines::{Move, Reason, Tile, View};
use serde_json::{Value, json};

use super::engine::Advice;
use super::paint;

/// The most cells that a sentence names.
const MOST_NAMED: usize = 6;

/// A risk that is neither 0 nor 1 never reads as one of them.
pub fn percent(risk: f64) -> String {
    match 100.0 * risk {
        share if risk > 0.0 && share < 0.1 => "under 0.1%".into(),
        share if risk < 1.0 && share > 99.9 => "over 99.9%".into(),
        share => format!("{share:.1}%"),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST_NAMED + 1 {
        let more = items.drain(MOST_NAMED..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

impl Advice {
    pub fn text(&self, view: View<'_>) -> String {
        let cell = self.hint.next.cell();
        let numbers = self.clues.iter().filter_map(|&clue| match view.at(clue) {
            Tile::Open(shown) => Some(format!("the {shown} at {clue}")),
            _ => None,
        });
        let rules = self.limits.iter().map(|label| format!("the rule that {label}"));
        let grounds: Vec<_> = rules.chain(numbers).collect();
        let mut text = match self.hint.reason {
            Reason::Clues if self.mines.is_empty() => {
                format!("{cell} is safe: a mine there would not fit {}.", listed(grounds))
            }
            Reason::Clues => format!(
                "{cell} is safe: by {}, {} must be {}, and a mine in {cell} would then not fit.",
                listed(grounds),
                listed(&self.mines),
                if self.mines.len() == 1 { "a mine" } else { "mines" },
            ),
            Reason::MineCount { left: 0 } => format!(
                "{cell} is safe because of the number of mines: the numbers already place all {}.",
                view.mine_count()
            ),
            Reason::MineCount { left } => format!(
                "{cell} is safe because of the number of mines: with {} left to place, a mine there \
                 would not fit {}.",
                paint::mines(left),
                listed(grounds)
            ),
            Reason::Guess { risk } => format!(
                "No cell is certainly safe. The best guess is {cell}, with a risk of {}.",
                percent(risk)
            ),
            _ => format!(
                "No nearby numbers prove a cell safe, and the position is too complex to count. Try \
                 {cell}, with a risk of roughly {}%.",
                paint::whole_percent(self.risk())
            ),
        };
        if let Move::Flag(_) = self.hint.next {
            text.push_str(" Take its flag off first.");
        }
        text
    }

    pub fn risk(&self) -> f64 {
        match self.hint.reason {
            Reason::Guess { risk } | Reason::RoughGuess { risk } => risk,
            _ => 0.0,
        }
    }

    pub fn json(&self) -> Value {
        let reason = match self.hint.reason {
            Reason::Clues => "clues",
            Reason::MineCount { .. } => "mine count",
            Reason::Guess { .. } => "guess",
            _ => "rough guess",
        };
        let clues: Vec<_> = self.clues.iter().map(Cell::to_string).collect();
        json!({ "reason": reason, "certain": self.risk() == 0.0, "risk": self.risk(), "clues": clues })
    }
}

#[test]
fn doubt_never_reads_as_certainty() {
    let texts = [0.0, 1e-9, 0.125, 1.0 - 1e-9, 1.0].map(percent);
    assert_eq!(texts, ["0.0%", "under 0.1%", "12.5%", "over 99.9%", "100.0%"]);
}
