//! Minesweeper on the host.

mod answer;
mod blocks;
mod clues;
mod compile;
mod encoding;
mod engine;
mod formats;
mod generate;
mod hint;
mod hooks;
mod limits;
mod play;
mod puzzle;
mod request;
mod variant;
mod words;

use gridlet_core::GameKind;

use super::{GameCommand, GameInfo};
use crate::notation::Notation;
use crate::options::{Flag, Verb};

const NOTATION: Notation = Notation::RowColumn;
/// The commands that make a board, and those that read one from a file.
const MAKING_OR_READING: &[Verb] =
    &[Verb::Generate, Verb::Autoplay, Verb::Solve, Verb::Check, Verb::Rate, Verb::Convert];

pub static GAME: GameInfo = GameInfo {
    name: "mines",
    aliases: &["minesweeper", "扫雷", "掃雷"],
    about: "Open every cell that is not a mine. An open cell shows how many of the eight around it \
            are mines. The first click is safe, and deduction alone clears the board from there.",
    kind: GameKind::Mines,
    notation: NOTATION,
    max_side: gridlet_core::mines::MAX_SIDE,
    flags: &[
        Flag {
            name: "mines",
            value: "N",
            about: "Set the number of mines.",
            verbs: MAKING_OR_READING,
        },
        Flag {
            name: "difficulty",
            value: "D",
            about: "Choose beginner (9x9, 10 mines), intermediate (16x16, 40) or expert (30x16, 99). \
                    In a variant or with `--size`, easy, medium and hard say how many numbers a step \
                    combines: one, two or three.",
            verbs: &[Verb::Generate, Verb::Autoplay],
        },
        Flag {
            name: "start",
            value: "CELL",
            about: "Name the cell that is opened first.",
            verbs: MAKING_OR_READING,
        },
        Flag {
            name: "guess",
            value: "",
            about: "Lay the mines uniformly at random, even if that forces a guess.",
            verbs: &[Verb::Generate],
        },
        Flag {
            name: "paper",
            value: "",
            about: "Show enough numbers that only one layout fits them, as a printed page always does.",
            verbs: &[Verb::Generate],
        },
        Flag {
            name: "first",
            value: "KIND",
            about: "Make the first click of a random board `safe`, or an `opening`.",
            verbs: &[Verb::Generate, Verb::Autoplay],
        },
    ],
    commands: &[
        GameCommand {
            name: "open",
            arguments: "CELL",
            about: "Open a cell. A cell with no mine around it opens its neighbours too.",
            example: "open 5 5",
        },
        GameCommand {
            name: "flag",
            arguments: "CELL",
            about: "Put a flag on a covered cell, or take it off.",
            example: "flag r1c2",
        },
        GameCommand {
            name: "chord",
            arguments: "CELL",
            about: "Open the other neighbours of a number that has all its flags.",
            example: "chord 4 5",
        },
        GameCommand {
            name: "unsure",
            arguments: "CELL",
            about: "Put a question mark on a covered cell, or take it off. It is only a reminder.",
            example: "unsure r1c3",
        },
        GameCommand {
            name: "odds",
            arguments: "",
            about: "Show each covered cell's exact chance of being a mine, as a heat map.",
            example: "odds",
        },
    ],
    formats: &formats::NAMES,
    classic: || Box::<variant::MinesVariant>::default(),
    blocks: blocks::all,
    decode: |bytes| Ok(Box::new(puzzle::MinesPuzzle::decode(bytes)?)),
    storage: super::Storage::of::<engine::Game>,
};
