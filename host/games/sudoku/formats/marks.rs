//! What the readers of named constraints share.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{Style, logic};
use gridlet_core::{Cell, Offset};

use crate::games::sudoku::blocks::Draft;
use crate::games::sudoku::description::{Description, Kind};
use crate::script::Arg;

pub const MOST_CONSTRAINTS: usize = 20_000;

pub fn ensure_room(puzzle: &Description) -> Result<()> {
    let has_room = puzzle.constraints.len() < MOST_CONSTRAINTS;
    ensure!(has_room, "there are over {MOST_CONSTRAINTS} constraints");
    Ok(())
}

/// The edges that have a mark, each as its upper or left cell and the other.
#[derive(Default)]
pub struct Marked(BTreeSet<[Cell; 2]>);

impl Marked {
    pub fn insert(&mut self, [a, b]: [Cell; 2]) {
        self.0.insert([a.min(b), a.max(b)]);
    }

    /// Makes neighbours without a mark lack the relation of each of the library's `kinds`.
    pub fn exclude(&self, puzzle: &mut Draft, label: &str, kinds: &[Arg]) -> Result<()> {
        let (size, digits) = (puzzle.size(), puzzle.geometry.digits);
        let mut logic_of =
            |kind| Ok(puzzle.clue_on(kind, vec![Cell::new(0, 0); 2], None)?.kind.logic);
        let logics = kinds.iter().map(&mut logic_of).collect::<Result<Vec<_>>>()?;
        let lacks = |a, b| !logics.iter().any(|logic| logic::relates(logic, digits, [a, b]));
        let kind = Kind {
            is_general: true,
            ..Kind::new(label, Style::Hidden, logic::relation(digits, lacks))
        };
        for (a, step) in size.cells().flat_map(|a| [(a, Offset::new(0, 1)), (a, Offset::new(1, 0))])
        {
            if let Some(b) = size.step(a, step).filter(|&b| !self.0.contains(&[a, b])) {
                puzzle.constrain(kind.clone(), 0, vec![a, b]);
            }
        }
        Ok(())
    }
}

/// `text` with each `%2B` and the like made the byte that it stands for.
pub fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .split_at_checked(2)
            .and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)))
        {
            Some((byte, rest)) => bytes.extend([byte].into_iter().chain(rest.bytes())),
            None => bytes.extend(format!("%{piece}").bytes()),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
