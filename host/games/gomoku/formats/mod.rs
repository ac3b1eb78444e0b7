//! Positions and records in files.

mod grid;
mod moves;
mod psq;
mod sgf;

use std::cell::RefCell;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use gridlet_core::gomoku::{MAX_SIDE, Point, Rules};
use gridlet_core::{Cell, Player, Size};
pub use moves::{is_column, landing};

use super::position;
use super::puzzle::GomokuPuzzle;
use super::variant::GomokuVariant;
use crate::games::Adapter;
use crate::input::{Input, excerpt, tidy};
use crate::notation::size_within;

pub const NAMES: &[&str] = &["moves", "grid", "psq", "sgf"];

type Sink<'a> = &'a mut dyn FnMut(Result<GomokuPuzzle>) -> ControlFlow<()>;

/// Makes boards of one variant, in the sizes that a file asks for.
pub struct Boards<'a> {
    variant: &'a GomokuVariant,
    /// The size that the script or the user has chosen.
    chosen: Option<Size>,
    /// The rules last compiled, since a batch mostly keeps to one size.
    compiled: RefCell<Option<Rules<'static>>>,
}

impl<'a> Boards<'a> {
    pub fn new(variant: &'a GomokuVariant, chosen: Option<Size>) -> Self {
        Self { variant, chosen, compiled: RefCell::default() }
    }

    /// The size of a board for which the file gives none.
    fn usual_size(&self) -> Size {
        self.chosen.unwrap_or(self.variant.size())
    }

    fn rules(&self, size: Size) -> Result<Rules<'static>> {
        let known = self.compiled.borrow().filter(|rules| rules.size() == size);
        let rules = known.map_or_else(|| self.variant.rules(size), Ok)?;
        Ok(*self.compiled.borrow_mut().insert(rules))
    }

    fn start(
        &self,
        size: Size,
        points: Vec<(Cell, Point)>,
        to_move: Option<Player>,
    ) -> Result<GomokuPuzzle> {
        let wanted = self.chosen.unwrap_or(size);
        ensure!(wanted == size, "the board is {size}, but this game is played on {wanted}");
        Ok(GomokuPuzzle::new(position(self.rules(size)?, points, to_move)?))
    }
}

pub fn read(input: Input, boards: &Boards<'_>, sink: Sink<'_>) -> Result<()> {
    let head = tidy(&input.head_text()).replace('\r', "\n");
    let has_gravity = boards.rules(boards.usual_size())?.has_gravity();
    if sgf::is_sgf(&head) {
        sgf::read(input, boards, sink)
    } else if psq::is_psq(&head) {
        psq::read(input.lines(), boards, sink)
    } else if grid::is_labelled(&head) {
        grid::read(grid::without_labels(input)?, boards, sink)
    } else if moves::is_list(&head, has_gravity) {
        moves::read(input.lines(), boards, has_gravity, sink)
    } else if grid::has_dashed_rows(&head) {
        grid::read(grid::without_dashes(input)?, boards, sink)
    } else {
        grid::read(input, boards, sink)
    }
}

pub fn write(record: &GomokuPuzzle, format: &str) -> Result<String> {
    match format {
        "moves" => Ok(moves::write(&record.without_setup()?)),
        "grid" => grid::write(record),
        "psq" => Ok(psq::write(&record.without_setup()?)),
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
