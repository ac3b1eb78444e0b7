//! Nonograms on the host.

mod answer;
mod blocks;
mod design;
mod encode;
mod formats;
mod gallery;
mod hooked;
mod icons;
mod lines;
mod make;
mod palette;
mod picture;
mod play;
mod puzzle;
mod reports;
mod sheet;
mod terms;
mod variant;

use std::ops::RangeInclusive;

use gridlet_core::nonogram::{self, Clues, MAX_SIDE};
use gridlet_core::{Effort, GameKind};

use super::{GameCommand, GameInfo};
use crate::notation::Notation;
use crate::options::{Flag, Verb};

/// The cells of the largest board.
const CELLS: usize = MAX_SIDE as usize * MAX_SIDE as usize;

type CorePuzzle = nonogram::Puzzle<'static, CELLS>;
type CoreGame = nonogram::Nonogram<'static, CELLS>;

pub static GAME: GameInfo = GameInfo {
    name: "nonogram",
    aliases: &["nonograms", "picross", "griddler", "griddlers", "hanjie", "数织"],
    about: "Fill cells to uncover a picture. The numbers beside each row and above each column are \
            the lengths of its runs of filled cells, in order, with at least one blank between two \
            runs of one colour; a ? is a run of any length. You win when the filled cells fit every \
            clue. Crosses only help you remember the blanks.",
    kind: GameKind::Nonogram,
    notation: Notation::RowColumn,
    max_side: MAX_SIDE,
    flags: FLAGS,
    commands: COMMANDS,
    formats: &["non", "xml"],
    classic: || Box::new(variant::NonogramVariant::default()),
    blocks: blocks::all,
    decode: encode::decode,
    storage: super::Storage::of::<CoreGame>,
};

const FLAGS: &[Flag] = &[
    Flag {
        name: "difficulty",
        value: "D",
        about: "Choose easy (line logic), medium (probing) or hard (search).",
        verbs: &[Verb::Generate],
    },
    Flag {
        name: "colors",
        value: "N",
        about: "Draw with up to N colours, from 1 to 16.",
        verbs: &[Verb::Generate, Verb::Convert],
    },
    Flag {
        name: "from",
        value: "PICTURE",
        about: "Make the puzzle from a PNG, a PBM or text art.",
        verbs: &[Verb::Generate],
    },
    Flag {
        name: "givens",
        value: "",
        about: "Give away the few cells that make a puzzle from a picture unique.",
        verbs: &[Verb::Generate],
    },
    Flag {
        name: "pictures",
        value: "",
        about: "Use the built-in pictures, as `new`, svg and pdf do from 10x10 to 25x25.",
        verbs: &[Verb::Generate],
    },
    Flag {
        name: "random",
        value: "",
        about: "Draw a picture at random, in place of a built-in one.",
        verbs: &[Verb::Generate],
    },
    Flag {
        name: "challenge",
        value: "",
        about: "Play for points, on boards of 3x3 to 6x6, until the fifth win.",
        verbs: &[Verb::New],
    },
    Flag { name: "casual", value: "", about: "Give up the challenge.", verbs: &[Verb::New] },
];

const COMMANDS: &[GameCommand] = &[
    GameCommand {
        name: "fill",
        arguments: "CELL [COLOR]",
        about: "Fill a cell, or a range such as r4c2-r4c7. A colour is its letter or its number.",
        example: "fill r4c2-r4c7",
    },
    GameCommand {
        name: "cross",
        arguments: "CELL",
        about: "Mark a cell, or a range, as blank.",
        example: "cross 4 5",
    },
    GameCommand {
        name: "erase",
        arguments: "CELL",
        about: "Take away the mark in a cell, or in a range.",
        example: "erase 4 5",
    },
    GameCommand {
        name: "clues",
        arguments: "",
        about: "List the clues, and say which are finished or broken.",
        example: "clues",
    },
    GameCommand {
        name: "score",
        arguments: "",
        about: "Show the score of the challenge, or of a variant that keeps one.",
        example: "score",
    },
];

/// The bytes for a search with [`Effort::Most`]. Short of them, it keeps less of what it learns.
fn memory(clues: Clues<'_>) -> RangeInclusive<usize> {
    let bytes = |effort| nonogram::memory(clues.size(), clues.colors(), effort);
    bytes(Effort::Usual)..=bytes(Effort::Most)
}
