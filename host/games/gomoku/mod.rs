//! Gomoku, and the other games of stones in a row.

mod advice;
mod analysis;
mod answer;
mod blocks;
mod explain;
mod formats;
mod hooked;
mod play;
mod protocol;
mod puzzle;
mod review;
mod think;
mod variant;

use anyhow::Context;
pub use formats::rules_of;
use gridlet_core::gomoku::{
    self, Colors, Difficulty, Gomoku, MAX_SIDE, Move, Point, PointName, Puzzle, Rules,
};
use gridlet_core::{Cell, GameKind, Player};
pub use protocol::serve;

use super::{GameCommand, GameInfo};
use crate::input::excerpt;
use crate::notation::Notation;
use crate::options::{Flag, Verb};

const POINTS: usize = (MAX_SIDE as usize).pow(2);
const COLORS: [(&str, Player); 2] = [("black", Player::Black), ("white", Player::White)];
const DIFFICULTIES: [(&str, Difficulty); 4] = [
    ("easy", Difficulty::Easy),
    ("medium", Difficulty::Medium),
    ("hard", Difficulty::Hard),
    ("expert", Difficulty::Expert),
];
const READING: &[Verb] = &[Verb::New, Verb::Solve, Verb::Check, Verb::Rate, Verb::Convert];

/// A game on any board.
type Position = Gomoku<'static, POINTS>;
type View<'a> = gomoku::View<'a, POINTS>;

pub static GAME: GameInfo = GameInfo {
    name: "gomoku",
    aliases: &["five-in-a-row", "gobang", "wuziqi", "freestyle", "五子棋"],
    about: "Be the first to get five stones in a row. Black (X) and white (O) take turns to place a \
            stone on an empty point. Five or more along a row, a column or a diagonal win, and a \
            full board is a draw.",
    kind: GameKind::Gomoku,
    notation: Notation::Lettered,
    max_side: MAX_SIDE,
    flags: &[
        Flag {
            name: "opponent",
            value: "LEVEL",
            about: "Play the computer: beginner, easy, medium, hard or expert; `none` is for two people.",
            verbs: &[Verb::New],
        },
        Flag {
            name: "side",
            value: "SIDE",
            about: "Choose your side against the computer: black (or first), or white (or second).",
            verbs: &[Verb::New],
        },
        Flag {
            name: "stones",
            value: "N",
            about: "Start from a random opening of this many stones.",
            verbs: &[Verb::Generate],
        },
        Flag {
            name: "difficulty",
            value: "D",
            about: "Start from a position with a forced win to find: easy, medium, hard or expert.",
            verbs: &[Verb::Generate],
        },
        Flag {
            name: "to-move",
            value: "COLOR",
            about: "Say who moves in a grid, black or white, where the numbers of stones do not.",
            verbs: READING,
        },
        Flag {
            name: "black",
            value: "MARK",
            about: "Say which mark of a grid is black, who moves first: x (the default) or o.",
            verbs: READING,
        },
    ],
    commands: &[
        GameCommand {
            name: "place",
            arguments: "CELL [MARK]",
            about: "Place a stone. Under gravity, a column is enough. Where you choose its colour, add x or o.",
            example: "place h8",
        },
        GameCommand {
            name: "ai",
            arguments: "[LEVEL]",
            about: "Let the computer take this turn.",
            example: "ai easy",
        },
        GameCommand {
            name: "take",
            arguments: "COLOR",
            about: "In Swap2, choose to play black or white.",
            example: "take black",
        },
        GameCommand {
            name: "defer",
            arguments: "",
            about: "In Swap2, place two more stones and let the other player choose.",
            example: "defer",
        },
        GameCommand {
            name: "record",
            arguments: "[FORMAT]",
            about: "Print the game so far as moves, grid, psq or sgf.",
            example: "record sgf",
        },
    ],
    formats: formats::NAMES,
    classic: || Box::<variant::GomokuVariant>::default(),
    blocks: blocks::all,
    decode: |bytes| Ok(Box::new(puzzle::GomokuPuzzle::decode(bytes)?)),
    storage: super::Storage::of::<Position>,
};

fn position(
    rules: Rules<'static>,
    stones: impl IntoIterator<Item = (Cell, Point)>,
    to_move: Option<Player>,
) -> anyhow::Result<Position> {
    Ok(Position::new(Puzzle::with_stones(rules, stones, to_move)?))
}

/// The same rules, in tables that last.
fn lasting(rules: Rules<'_>) -> Result<Rules<'static>, gomoku::RulesError> {
    Rules::from_tables(super::intern(rules.tables()))
}

/// The difficulty of a win within so many stones.
fn grade(stones: u16) -> &'static str {
    DIFFICULTIES.iter().find(|it| stones <= *it.1.stones().end()).map_or("expert", |it| it.0)
}

fn color(player: Player) -> &'static str {
    COLORS[player as usize].0
}

/// The one of `choices` that `word` names. `what` says what it is for.
fn parse<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> anyhow::Result<T> {
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(word));
    let words = choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    Ok(found.with_context(|| format!("`{}` is not {what}; choose from {words}", excerpt(word)))?.1)
}

fn name(view: &View<'_>, cell: Cell) -> String {
    PointName::of(cell, view.size()).to_string()
}

/// A move as a list has it: `h8`, with `x` or `o` after it where that is a choice, or `defer`.
fn word(view: &View<'_>, m: Move) -> String {
    match m {
        Move::Place(cell) if view.rules().colors() == Colors::Either => name(view, cell) + "x",
        Move::Place(cell) => name(view, cell),
        Move::PlaceWhite(cell) => name(view, cell) + "o",
        Move::Take(side) => color(side).to_owned(),
        _ => "defer".to_owned(),
    }
}

fn names(view: &View<'_>, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| name(view, cell)).collect()
}
