//! The host's side of sudoku.

mod advice;
mod analysis;
mod answer;
mod basics;
mod blocks;
mod check;
mod count;
mod description;
mod explain;
mod fog;
mod formats;
mod glossary;
mod listing;
mod play;
mod puzzle;
mod rating;
mod remarks;
mod setting;
mod solutions;
mod topics;
mod variant;

use std::ops::RangeInclusive;

use gridlet_core::GameKind;
use gridlet_core::sudoku::{MAX_SIDE, MOST_MEMORY};

use super::{GameCommand, GameInfo};
use crate::notation::Notation;
use crate::options::{Flag, Verb};

const CELLS: usize = gridlet_core::sudoku::MAX_CELLS;
/// Enough for a mark on every edge of the largest grid, with cages and lines besides.
const CLUE_BYTES: usize = 12 << 10;
/// What all work but counting asks for, so that one block of memory serves it all.
const MEMORY: RangeInclusive<usize> = MOST_MEMORY..=MOST_MEMORY;

type CorePuzzle<'a> = gridlet_core::sudoku::Puzzle<'a, CELLS, CLUE_BYTES>;
type CoreGame<'a> = gridlet_core::sudoku::Sudoku<'a, CELLS, CLUE_BYTES>;

pub static GAME: GameInfo = GameInfo {
    name: "sudoku",
    aliases: &["数独", "數獨"],
    about: "Fill the grid so that each row, column and box holds every digit once. The givens \
            cannot be changed. A digit that clashes is accepted, and shown as a conflict.",
    kind: GameKind::Sudoku,
    notation: Notation::RowColumn,
    max_side: MAX_SIDE,
    flags: &[
        Flag {
            name: "difficulty",
            value: "LEVEL",
            about: "Make a gentle, easy, medium, hard or expert puzzle. The default is medium, \
                    but classic puzzles that `generate` lists are of any level.",
            verbs: &[Verb::Generate],
        },
        Flag {
            name: "symmetry",
            value: "PATTERN",
            about: "Set the givens in a pattern: none, left-right, top-bottom, half-turn, \
                    quarter-turn, diagonal or full.",
            verbs: &[Verb::Generate],
        },
        Flag {
            name: "max-givens",
            value: "N",
            about: "Give at most so many digits, and place more clues if it takes those.",
            verbs: &[Verb::Generate],
        },
        Flag {
            name: "minimal",
            value: "",
            about: "Make a puzzle that can spare no given and no clue.",
            verbs: &[Verb::Generate],
        },
        Flag {
            name: "needs",
            value: "TECHNIQUE",
            about: "Make a puzzle for practising one of `help techniques`, such as x-wing.",
            verbs: &[Verb::Generate],
        },
        Flag {
            name: "all",
            value: "",
            about: "List the solutions, up to `--limit` or else 1000.",
            verbs: &[Verb::Solve],
        },
        Flag {
            name: "empty",
            value: "",
            about: "Start from an empty grid, which `solve` fills at random by its seed.",
            verbs: &[Verb::New],
        },
        Flag {
            name: "fog",
            value: "",
            about: "Play in fog of war, which each right digit clears from the cells around it.",
            verbs: &[Verb::New],
        },
        Flag {
            name: "explain",
            value: "",
            about: "Print every deduction on the way to the solution, or as far as they go.",
            verbs: &[Verb::Solve],
        },
        Flag {
            name: "ignore-drawings",
            value: "",
            about: "Read an f-puzzles file without the drawings that belong to no constraint.",
            verbs: &[Verb::New, Verb::Solve, Verb::Check, Verb::Rate, Verb::Convert, Verb::Export],
        },
    ],
    commands: &[
        GameCommand {
            name: "set",
            arguments: "CELL DIGIT",
            about: "Write a digit. One that clashes is accepted, and shown as a conflict.",
            example: "set r4c5 7",
        },
        GameCommand {
            name: "erase",
            arguments: "CELL",
            about: "Remove a cell's digit or, if it has none, its pencil marks.",
            example: "erase r4c5",
        },
        GameCommand {
            name: "note",
            arguments: "CELL DIGITS",
            about: "Add pencil marks to a cell, or remove those that it has already.",
            example: "note r4c5 137",
        },
        GameCommand {
            name: "notes",
            arguments: "[auto|fill|clear]",
            about: "Mark every cell's candidates and keep them up, mark them once, or clear all marks.",
            example: "notes auto",
        },
        GameCommand {
            name: "candidates",
            arguments: "CELL",
            about: "List the digits that can go in a cell without a conflict.",
            example: "candidates r4c5",
        },
        GameCommand {
            name: "allows",
            arguments: "CELL DIGIT",
            about: "Say whether a digit can go in a cell without a conflict.",
            example: "allows r4c5 7",
        },
        GameCommand {
            name: "clues",
            arguments: "",
            about: "List the cages, lines, dots and other constraints, with their cells.",
            example: "clues",
        },
        GameCommand {
            name: "answer",
            arguments: "[CELL]",
            about: "Write the true digit in a cell, or in the one that the hint is about.",
            example: "answer r4c5",
        },
    ],
    formats: formats::FORMATS,
    classic: || Box::new(variant::SudokuVariant::default()),
    blocks: blocks::all,
    decode: |bytes| Ok(Box::new(puzzle::SudokuPuzzle::decode(bytes)?)),
    storage: super::Storage::of::<CoreGame<'_>>,
};
