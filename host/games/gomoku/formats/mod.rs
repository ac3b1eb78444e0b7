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

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use gridlet_core::Size;
use gridlet_core::gomoku::MAX_SIDE;
pub use moves::{is_column, landing};

use self::boards::Boards;
use super::puzzle::GomokuPuzzle;
use super::variant::GomokuVariant;
use crate::input::{Input, excerpt, tidy};
use crate::notation::size_within;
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
    let has_gravity = boards.rules(boards.usual_size())?.has_gravity();
    if json::is_json(&head) {
        json::read(input, boards, sink)
    } else if sgf::is_sgf(&head) {
        refuse_grid_options(options)?;
        sgf::read(input, boards, sink)
    } else if psq::is_psq(&head) {
        refuse_grid_options(options)?;
        psq::read(input.lines(), boards, sink)
    } else if !labels::is_labelled(&head) && moves::is_list(&head, has_gravity) {
        refuse_grid_options(options)?;
        moves::read(input.lines(), boards, has_gravity, sink)
    } else {
        if let Some((line, text)) = labels::unread_side(&head)
            && options.text("to-move").is_none()
        {
            let text = excerpt(text);
            boards.note(line, format!("`{text}` was left out; `--to-move COLOR` names the side"));
        }
        let (input, captions) = labels::strip(input, &head)?;
        grid::read(input, &captions, boards, sink)
    }
}

pub fn refuse_grid_options(options: &Options) -> Result<()> {
    match ["to-move", "black"].into_iter().find(|name| options.text(name).is_some()) {
        Some(name) => bail!("--{name} is only for a position that is read as a grid"),
        None => Ok(()),
    }
}

pub fn write(record: &GomokuPuzzle, format: &str) -> Result<String> {
    match format {
        "moves" => moves::write(record),
        "grid" => grid::write(record),
        "psq" => psq::write(&record.without_setup()?),
        "sgf" => sgf::write(record),
        _ => bail!("`{}` is not a format; choose from {}", excerpt(format), NAMES.join(", ")),
    }
}

/// The size that a header claims.
fn claimed_size(width: &str, height: &str) -> Result<Size> {
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => size_within(width, height, MAX_SIDE),
        _ => bail!("`{}x{}` is not a size", excerpt(width), excerpt(height)),
    }
}
