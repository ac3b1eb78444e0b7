//! Where the generator may place a kind of clue.

use std::iter::successors;

use anyhow::{Result, bail, ensure};
use gridlet_core::sudoku::{MAX_CLUE_CELLS, Placement, Shape, Style};
use gridlet_core::{Cell, Offset};

use super::Draft;
use crate::script::Arg;

/// Where each named shape lies: as the core grows it, or along the runs that go these ways.
#[derive(Clone, Copy)]
enum Named {
    Grown(Shape),
    Sides,
    Diagonals,
    Runs,
}

/// Each shape, with the style in which it is drawn unless the script says otherwise.
const SHAPES: &[(&str, (Named, Style))] = &[
    ("cage", (Named::Grown(Shape::Cage), Style::Cage)),
    ("line", (Named::Grown(Shape::Line), Style::Line)),
    ("edge", (Named::Grown(Shape::Edge), Style::WhiteDot)),
    ("lane", (Named::Grown(Shape::Lane), Style::Outside)),
    ("cell", (Named::Grown(Shape::Cell), Style::Circle)),
    ("corner", (Named::Grown(Shape::Corner), Style::WhiteDot)),
    ("side", (Named::Sides, Style::Outside)),
    ("diagonal", (Named::Diagonals, Style::Outside)),
    ("run", (Named::Runs, Style::Outside)),
];

/// The style that `shape` suggests.
pub fn usual_style(shape: Option<&Arg>) -> Result<Style> {
    let named = shape.filter(|shape| shape.text().is_ok());
    named.map_or(Ok(Style::Hidden), |name| Ok(name.choice(SHAPES)?.1))
}

impl Draft {
    /// How clues of `shape` are placed, and where if they are listed.
    pub(super) fn placement(
        &self,
        shape: &Arg,
        length: Option<&Arg>,
    ) -> Result<(Placement, Vec<Vec<Cell>>)> {
        let (width, height) = (self.size().width(), self.size().height());
        let ways = |ways: &[(i8, i8)]| {
            ways.iter().flat_map(|&(down, right)| self.runs(Offset::new(down, right))).collect()
        };
        let (shape, places): (_, Vec<Vec<Cell>>) = match shape.text().map(|_| shape.choice(SHAPES))
        {
            Ok(named) => match named?.0 {
                Named::Grown(shape) => (shape, Vec::new()),
                Named::Sides => (Shape::Listed, ways(&[(0, 1), (1, 0), (0, -1), (-1, 0)])),
                Named::Runs => (Shape::Listed, ways(&[(0, 1), (1, 0)])),
                Named::Diagonals => (Shape::Listed, self.diagonals()),
            },
            Err(_) => {
                let list =
                    if shape.is_closure() { shape.call((self.board(),))? } else { shape.clone() };
                let places = list.list_of(|cells| self.different_cells(cells))?;
                let is_sound = !places.is_empty() && places.iter().all(|cells| !cells.is_empty());
                ensure!(
                    is_sound,
                    shape.expected("a shape's name, or the cells of each place for a clue")
                );
                (Shape::Listed, places)
            }
        };
        let own = match shape {
            Shape::Cell => vec![1],
            Shape::Edge => vec![2],
            Shape::Corner => vec![4],
            Shape::Lane => vec![width.min(MAX_CLUE_CELLS), height.min(MAX_CLUE_CELLS)],
            _ => places.iter().map(|cells| cells.len().min(MAX_CLUE_CELLS.into()) as u8).collect(),
        };
        let lengths = match length {
            Some(length) if !own.is_empty() => {
                bail!(length.error("only a cage or a line has a `length`"))
            }
            None => own,
            Some(length) => {
                let lengths = length.list().unwrap_or_else(|_| vec![length.clone()]);
                ensure!(!lengths.is_empty(), length.error("the range of lengths is empty"));
                lengths.iter().map(|it| it.int(1..=MAX_CLUE_CELLS)).collect::<Result<_>>()?
            }
        };
        let mut placement = Placement::new(shape);
        placement.shortest = lengths.iter().copied().min().unwrap_or(placement.shortest);
        placement.longest = lengths.iter().copied().max().unwrap_or(placement.longest);
        Ok((placement, places))
    }

    /// The runs of two cells or more that go one `way`, each from an edge or a hole to the next.
    fn runs(&self, way: Offset) -> impl Iterator<Item = Vec<Cell>> {
        let step =
            |cell, way| self.size().step(cell, way).filter(|next| !self.holes.contains(next));
        let firsts = self.cells().filter(move |&cell| step(cell, way.reversed()).is_none());
        let runs =
            firsts.map(move |first| successors(Some(first), |&cell| step(cell, way)).collect());
        runs.filter(|run: &Vec<_>| run.len() > 1)
    }

    /// Each diagonal once, from the side that leaves every clue a place of its own: they go clockwise.
    fn diagonals(&self) -> Vec<Vec<Cell>> {
        let mut found: Vec<Vec<Cell>> = Vec::new();
        for ((down, right), side) in
            [((1, -1), (-1, 0)), ((1, 1), (0, -1)), ((-1, -1), (0, 1)), ((-1, 1), (1, 0))]
        {
            let beside = |run: &Vec<Cell>| self.size().step(run[0], Offset::new(side.0, side.1));
            let is_on_side =
                |run: &Vec<_>| beside(run).is_none_or(|cell| self.holes.contains(&cell));
            for run in self.runs(Offset::new(down, right)).filter(is_on_side) {
                if !found.iter().any(|known| known.iter().eq(run.iter().rev())) {
                    found.push(run);
                }
            }
        }
        found
    }
}
