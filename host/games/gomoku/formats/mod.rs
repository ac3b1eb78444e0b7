//! Positions and records in files.

mod boards;
mod grid;
mod json;
mod labels;
mod moves;
mod psq;
mod rules;
mod sgf;
mod sgf_syntax;
mod tokens;

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use gridlet_core::gomoku::Colors;
pub use moves::landing;
pub use rules::rules_of;
pub use tokens::is_column;

use self::boards::Boards;
use super::puzzle::GomokuPuzzle;
use super::variant::GomokuVariant;
use crate::input::{Input, excerpt, tidy};
use crate::options::Options;

pub const NAMES: &[&str] = &["moves", "grid", "psq", "sgf"];

type Sink<'a> = &'a mut dyn FnMut(Result<GomokuPuzzle>) -> ControlFlow<()>;

pub fn read(
    input: Input,
    variant: &GomokuVariant,
    options: &Options,
    sink: Sink<'_>,
) -> Result<()> {
    let boards = &Boards::new(variant, options, &input)?;
    let head = tidy(&input.head_text()).into_owned();
    if json::is_json(&head) {
        return json::read(input, boards, sink);
    }
    let read_games = if sgf::is_sgf(&head) {
        sgf::read
    } else if head.lines().any(psq::is_header) {
        psq::read
    } else if !labels::is_labelled(&head)
        && moves::is_list(&head, boards.rules(boards.usual_size())?)
    {
        moves::read
    } else {
        return grid::read(input, &head, boards, sink);
    };
    refuse_grid_options(options)?;
    read_games(input, boards, sink)
}

pub fn refuse_grid_options(options: &Options) -> Result<()> {
    match ["to-move", "black"].into_iter().find(|name| options.text(name).is_some()) {
        Some(name) => bail!("--{name} is only for a position that is read as a grid"),
        None => Ok(()),
    }
}

pub fn write(record: &GomokuPuzzle, format: &str) -> Result<String> {
    let is_chosen = record.start.rules().colors() == Colors::Either;
    match format {
        "psq" | "sgf" if is_chosen => {
            bail!("{format} cannot hold a choice of colour for each stone; `moves` can")
        }
        "moves" => moves::write(record),
        "grid" => grid::write(record),
        "psq" => psq::write(&record.without_setup()?),
        "sgf" => sgf::write(record),
        _ => bail!("`{}` is not a format; choose from {}", excerpt(format), NAMES.join(", ")),
    }
}
