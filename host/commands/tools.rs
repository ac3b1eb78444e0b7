//! The commands of the shell.

use anyhow::Result;

use super::{Exit, Request, export};
use crate::options::Verb;
use crate::session::Question;

pub struct Tool {
    pub name: &'static str,
    pub verb: Verb,
    pub takes_files: bool,
    pub about: &'static str,
    pub example: &'static str,
    pub run: fn(&Request) -> Result<Exit>,
}

pub static TOOLS: &[Tool] = &[
    Tool {
        name: "solve",
        verb: Verb::Solve,
        takes_files: true,
        about: "Solve each puzzle of each file; with no file, standard input or, if nothing comes there, the script's own puzzle.",
        example: "gridlet solve sudoku puzzles.txt --format line",
        run: |request| request.answer(Question::Solve),
    },
    Tool {
        name: "check",
        verb: Verb::Check,
        takes_files: true,
        about: "Judge each position as it stands.",
        example: "gridlet check gomoku game.psq --json",
        run: |request| request.answer(Question::Check),
    },
    Tool {
        name: "rate",
        verb: Verb::Rate,
        takes_files: true,
        about: "Rate the difficulty of each puzzle.",
        example: "gridlet rate sudoku puzzles.txt",
        run: |request| request.answer(Question::Rate),
    },
    Tool {
        name: "analyze",
        verb: Verb::Rate,
        takes_files: true,
        about: "For a setter of sudoku: each cell's true candidates, the givens and clues that could go, and where two solutions differ.",
        example: "gridlet analyze sudoku draft.txt",
        run: |request| request.answer(Question::Analyze),
    },
    Tool {
        name: "review",
        verb: Verb::Rate,
        takes_files: true,
        about: "Name the moves of each game of gomoku that lost or threw away a win, and better ones.",
        example: "gridlet review gomoku game.psq",
        run: |request| request.answer(Question::Review),
    },
    Tool {
        name: "generate",
        verb: Verb::Generate,
        takes_files: false,
        about: "Make puzzles: as boards on a terminal, and otherwise in a form that `solve` reads.",
        example: "gridlet generate killer --count 6 --format svg",
        run: Request::generate,
    },
    Tool {
        name: "convert",
        verb: Verb::Convert,
        takes_files: true,
        about: "Write each puzzle in another format; `svg` draws it.",
        example: "gridlet convert nonogram dancer.xml --format non",
        run: Request::convert,
    },
    Tool {
        name: "autoplay",
        verb: Verb::Autoplay,
        takes_files: false,
        about: "Let the computer play uniformly random boards of mines, and count its wins.",
        example: "gridlet autoplay mines --size 30x16 --mines 99 --games 1000",
        run: Request::autoplay,
    },
    Tool {
        name: "export",
        verb: Verb::Export,
        takes_files: false,
        about: "Write a variant's compiled rules for firmware, with its own puzzle or a pack of `--count`; as JSON, what that costs.",
        example: "gridlet export anti-knight --format rust",
        run: export::run,
    },
];
