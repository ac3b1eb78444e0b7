//! The building blocks of mines variants.

use anyhow::Result;
use gridlet_core::Size;

use super::formats;
use super::variant::MinesVariant;
use crate::games::Block;
use crate::notation::AXES;
use crate::script::Call;

pub fn all() -> Vec<Block> {
    vec![
        Block::setting("size(width, height)", "Fix the size of the board.", size),
        Block::setting("size(side)", "Fix the size of a square board.", size),
        Block::rule(
            "default_size(width, height)",
            "Set the size for when `--size` names none.",
            |variant: &mut MinesVariant, call| {
                variant.default_size = Some(call.size()?);
                Ok(())
            },
        ),
        Block::rule(
            "mines(count)",
            "Set the number of mines for when `--mines` names none. It is for the size set so far; \
             other sizes get the same density.",
            |variant: &mut MinesVariant, call| {
                variant.mines = Some((call[0].int(0..=u16::MAX)?, variant.usual_size()));
                Ok(())
            },
        ),
        Block::setting(
            "neighbors(offsets)",
            "Set the cells that a clue counts: an array of `[rows down, columns right]`, or a \
             closure `|row, column|` that returns offsets or cell names for each cell.",
            neighbors,
        ),
        Block::setting(
            "neighbors(closure, period)",
            "Set the cells that a clue counts, for a block of `[width, height]` that repeats.",
            neighbors,
        ),
        Block::rule(
            "wrap()",
            "Join opposite edges, making a torus.",
            |variant: &mut MinesVariant, _| {
                variant.wrap = [true; 2];
                Ok(())
            },
        ),
        Block::rule(
            "wrap(lines)",
            "Join the ends of the \"rows\" or of the \"columns\", which makes a cylinder.",
            |variant: &mut MinesVariant, call| {
                variant.wrap[call[0].choice(AXES)?] = true;
                Ok(())
            },
        ),
        Block::rule(
            "hex_rows()",
            "Draw rows 2, 4, 6... half a cell to the right, as hexagons.",
            |variant: &mut MinesVariant, _| {
                variant.hexagonal = true;
                Ok(())
            },
        ),
        Block::rule(
            "holes(cells)",
            "Take cells out of the board: an array of cells, or a closure `|row, column|` that is \
             true for a hole.",
            |variant: &mut MinesVariant, call| {
                variant.holes.push(call[0].clone());
                Ok(())
            },
        ),
        Block::setting(
            "weights(weight)",
            "Set what a mine adds to the clues that see it: a closure `|row, column|` that returns \
             a whole number, which may be 0 or negative. The total of mines counts each as one.",
            weights,
        ),
        Block::setting(
            "weights(weight, period)",
            "Set what a mine adds, for a block of `[width, height]` that repeats.",
            weights,
        ),
        Block::setting(
            "clue(shows)",
            "Set what a cell may show: a closure `|count|` that returns a number, or an array of \
             which the puzzle picks one. Negatives are dropped.",
            |variant: &mut MinesVariant, call| {
                variant.clue = Some(call[0].clone());
                Ok(())
            },
        ),
        Block::rule(
            "limit(shape, mines)",
            "Limit the mines in a shape: offsets, which apply wherever they fit; cell names; \
             \"rows\"; or \"columns\". `mines` is a number, an array or range of them, a closure \
             `|mines|` that is true for those allowed, or \"equal\" for rows and columns.",
            limit,
        ),
        Block::rule(
            "limit(shape, mines, label)",
            "Limit the mines in a shape, with a sentence for hints to quote.",
            limit,
        ),
        Block::setting(
            "givens(map)",
            "Give the script a puzzle of its own: rows of `.` and `*`, or of a position's numbers \
             and `?`, with spaces between the rows.",
            |variant: &mut MinesVariant, call| {
                let sheet = formats::read_givens(&call[0].text()?, None)
                    .map_err(|cause| call.error(cause))?;
                variant.givens = Some((sheet, call.clone()));
                Ok(())
            },
        ),
        Block::setting(
            "start(cell)",
            "Name the cell to open first in the script's own puzzle.",
            |variant: &mut MinesVariant, call| {
                variant.start = Some(call[0].clone());
                Ok(())
            },
        ),
    ]
}

fn size(variant: &mut MinesVariant, call: &Call) -> Result<()> {
    variant.fixed_size = Some((call.size()?, call.clone()));
    Ok(())
}

fn neighbors(variant: &mut MinesVariant, call: &Call) -> Result<()> {
    (variant.neighbors, variant.neighbors_period) = (Some(call[0].clone()), period(call)?);
    Ok(())
}

fn weights(variant: &mut MinesVariant, call: &Call) -> Result<()> {
    (variant.weights, variant.weights_period) = (Some(call[0].clone()), period(call)?);
    Ok(())
}

/// The second argument, if there is one.
fn period(call: &Call) -> Result<Option<Size>> {
    let Some(arg) = call.arguments().get(1) else { return Ok(None) };
    match arg.list_of(|side| side.int(1..=u8::MAX))?[..] {
        [width, height] => Ok(Size::new(width, height)),
        _ => Err(arg.expected("`[width, height]`")),
    }
}

fn limit(variant: &mut MinesVariant, call: &Call) -> Result<()> {
    variant.limits.push(call.clone());
    Ok(())
}
