//! The sliding puzzles on the host.

mod about;
mod answer;
mod blocks;
mod cars;
mod commands;
mod formats;
mod goal;
mod graph;
mod hooked;
mod labels;
mod patterns;
mod play;
mod puzzle;
mod search;
mod variant;

use gridlet_core::GameKind;
use gridlet_core::slide::{MAX_CELLS, MAX_SIDE, Slide};

use super::{GameCommand, GameInfo};
use crate::notation::Notation;
use crate::options::Flag;
use crate::options::Verb::{Check, Convert, Export, Generate, New, Rate, Solve};

type SlideGame = Slide<'static, MAX_CELLS>;

const NOTATION: Notation = Notation::RowColumn;

const fn arrow(name: &'static str, about: &'static str) -> GameCommand {
    GameCommand { name, arguments: "[WHICH]", about, example: name }
}

pub static GAME: GameInfo = GameInfo {
    name: "slide",
    aliases: &[
        "fifteen",
        "15-puzzle",
        "8-puzzle",
        "n-puzzle",
        "sliding",
        "华容道",
        "華容道",
        "数字华容道",
    ],
    about: "Slide the tiles into order. A tile beside the blank can slide into it; `up` moves the \
            tile below the blank upward. The goal is shown beside the board.",
    kind: GameKind::Slide,
    notation: NOTATION,
    max_side: MAX_SIDE,
    flags: &[
        Flag {
            name: "goal",
            value: "GRID",
            about: "Set the goal, as \"1 2 3 / 8 0 4 / 7 6 5\" or `blank-first`; for blocks, \"A r4c2\".",
            verbs: &[Generate, Solve, Check, Rate, Convert, Export],
        },
        Flag {
            name: "start",
            value: "GRID",
            about: "Start from this position, as \"2 8 3 / 1 0 4 / 7 6 5\".",
            verbs: &[New, Solve, Check, Rate, Export],
        },
        Flag {
            name: "distance",
            value: "N",
            about: "Make a position whose shortest solution has exactly N moves.",
            verbs: &[Generate],
        },
        Flag {
            name: "difficulty",
            value: "D",
            about: "Make a position that takes 5 moves (easy), 9 (medium), 18 (hard) or 30 (expert); \
                    3 to 6 where lines turn.",
            verbs: &[Generate],
        },
        Flag {
            name: "metric",
            value: "METRIC",
            about: "Count as one move of a block any path (`moves`), a line (`straight`) or \
                    one cell (`steps`).",
            verbs: &[Generate, Solve, Rate, Export],
        },
    ],
    commands: &[
        arrow(
            "up",
            "Move the tile below the blank upward; a number repeats it. Where that could \
                    be several, name the tile, block, cell or turning column.",
        ),
        arrow("down", "Move the tile above the blank downward; otherwise as `up`."),
        arrow("left", "Move the tile on the blank's right to the left; otherwise as `up`."),
        arrow("right", "Move the tile on the blank's left to the right; otherwise as `up`."),
        GameCommand {
            name: "move",
            arguments: "TILE | WAYS | TILE WAYS | TILE to CELL ...",
            about: "Slide a tile, and those between it and the blank. Ways are letters with \
                    counts, as `ULDR` or `U2R3`; after a tile, block or cell, they move that one.",
            example: "move 5",
        },
        GameCommand {
            name: "depths",
            arguments: "",
            about: "Count the positions at each distance from the goal, if they fit in memory.",
            example: "depths",
        },
    ],
    formats: formats::FORMATS,
    classic: || Box::new(variant::SlideVariant::default()),
    blocks: blocks::all,
    decode: puzzle::decode,
    storage: super::Storage::of::<SlideGame>,
};
