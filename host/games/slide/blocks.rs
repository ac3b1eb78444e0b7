//! The building blocks of slide scripts.

use anyhow::Result;
use gridlet_core::slide::MAX_SIDE;

use super::variant::{METRICS, SlideVariant};
use crate::games::Block;
use crate::notation::AXES;
use crate::script::Call;

pub fn all() -> Vec<Block> {
    let (rule, setting) = (Block::rule::<SlideVariant>, Block::setting::<SlideVariant>);
    vec![
        setting("size(width, height)", "Fix the size of the board.", size),
        setting("size(side)", "Fix the size of a square board.", size),
        rule(
            "default_size(width, height)",
            "Set the size for when neither a file nor `--size` gives one.",
            |variant, call| set(&mut variant.default_size, Some(call.size_within(MAX_SIDE)?)),
        ),
        setting(
            "goal(grid)",
            "Set the goal: an array of rows, a text such as \"1 2 / 3 0\", or a closure \
             `|width, height|` that returns one. 0 is a blank, \"#\" is a wall, and tiles with the \
             same number are interchangeable.",
            |variant, call| set(&mut variant.goal, Some(call[0].clone())),
        ),
        setting(
            "givens(grid)",
            "Set the position to start from, written as a goal is.",
            |variant, call| set(&mut variant.start, Some(call[0].clone())),
        ),
        rule("wrap()", "Join opposite edges, which makes a torus.", |variant, _| {
            variant.wraps = [true; 2];
            Ok(())
        }),
        rule(
            "wrap(lines)",
            "Join the ends of the \"rows\" or of the \"columns\", which makes a cylinder.",
            |variant, call| set(&mut variant.wraps[call[0].choice(AXES)?], true),
        ),
        rule(
            "walls(cells)",
            "Close cells: an array of them, or a closure `|width, height|` that returns one.",
            |variant, call| add(&mut variant.walls, &call[0]),
        ),
        setting(
            "neighbors(offsets)",
            "Let a tile move if it is at one of these offsets from a blank, as `[rows down, columns \
             right]`, or at the reverse of one. They replace the usual four.",
            |variant, call| variant.graph.set_neighbors(&call[0]),
        ),
        rule("fence(cell, other)", "Close the edge between two neighbors.", |variant, call| {
            add(&mut variant.graph.fences, call)
        }),
        rule(
            "gate(cell, other)",
            "Close the edge between two neighbors to every block but the target.",
            |variant, call| add(&mut variant.graph.gates, call),
        ),
        rule(
            "gate(cells)",
            "Let only the target into these cells: an array, or a closure `|width, height|` that \
             returns one.",
            |variant, call| add(&mut variant.graph.gates, call),
        ),
        rule(
            "equal(tiles)",
            "Make the tiles with these numbers interchangeable. All show the first number.",
            |variant, call| add(&mut variant.equals, &call[0]),
        ),
        setting(
            "blanks(count)",
            "Take out the highest tiles until there are this many blanks.",
            |variant, call| set(&mut variant.blanks, Some(call[0].clone())),
        ),
        setting(
            "rotate()",
            "Fill the blank, and make a move turn a whole row or column by one cell. Tiles hop \
             over walls.",
            rotate,
        ),
        setting("rotate(rows, columns)", "Rotate only the listed rows and columns.", rotate),
        setting(
            "blocks(layout)",
            "Set out blocks, as rows of letters with `.` for a blank. Cells with the same letter \
             move as one.",
            |variant, call| {
                (variant.start, variant.has_layout) = (Some(call[0].clone()), true);
                Ok(())
            },
        ),
        rule(
            "target(block, cell)",
            "Name a block, and the cell that its top left corner must reach. Without any, the \
             largest block must reach the middle of the bottom edge.",
            |variant, call| add(&mut variant.targets, call),
        ),
        setting(
            "metric(name)",
            "Set what one move of a block is: any path (\"moves\", the default), any distance in \
             one direction (\"straight\"), or one cell (\"steps\").",
            |variant, call| set(&mut variant.metric, Some(call[0].choice(METRICS)?)),
        ),
        rule(
            "lengthwise()",
            "Let a block that is one cell thick move only along its length, like a car.",
            |variant, _| set(&mut variant.is_lengthwise, true),
        ),
        rule(
            "cars()",
            "Make the blocks the cars of Rush Hour: straight, and moving lengthwise. In a layout, \
             `x` is a wall and `o` a blank. Without a `target`, the red car must reach the right edge. \
             `generate` designs new layouts.",
            |variant, _| set(&mut variant.has_cars, true),
        ),
    ]
}

fn set<T>(setting: &mut T, value: T) -> Result<()> {
    *setting = value;
    Ok(())
}

fn add<T: Clone>(list: &mut Vec<T>, item: &T) -> Result<()> {
    list.push(item.clone());
    Ok(())
}

fn size(variant: &mut SlideVariant, call: &Call) -> Result<()> {
    set(&mut variant.size, Some(call.size_within(MAX_SIDE)?))
}

fn rotate(variant: &mut SlideVariant, call: &Call) -> Result<()> {
    set(&mut variant.turning, Some(call.clone()))
}
