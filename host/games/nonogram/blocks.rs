//! The building blocks of nonogram variants.

use std::mem::discriminant;

use anyhow::Result;
use gridlet_core::nonogram::{MAX_COLORS, Points};

use super::design::Design;
use super::variant::NonogramVariant;
use crate::games::Block;
use crate::notation::SYMMETRIES;
use crate::script::{Arg, Call};

pub fn all() -> Vec<Block> {
    vec![
        Block::setting("size(width, height)", "Fix the size of the board.", size),
        Block::setting("size(side)", "Fix the size of a square board.", size),
        Block::setting(
            "gap(blanks)",
            "Ask for at least so many blanks between two runs of one colour.",
            |v: &mut NonogramVariant, call| set(&mut v.gap, call[0].int(1..=253)),
        ),
        Block::setting(
            "colors(count)",
            "Draw generated pictures with up to so many colours, from 1 to 16.",
            |v: &mut NonogramVariant, call| set(&mut v.colors, call[0].int(1..=MAX_COLORS)),
        ),
        Block::rule(
            "symmetry(kind)",
            "Draw generated pictures with a symmetry: \"left-right\", \"top-bottom\", \
             \"half-turn\", \"quarter-turn\", \"diagonal\" or \"full\". Several add up.",
            |v: &mut NonogramVariant, call| {
                v.symmetries.push((call[0].choice(SYMMETRIES)?, call.clone()));
                Ok(())
            },
        ),
        Block::rule(
            "hide(test)",
            "Show ? for the length of each run for which the closure is true. A run has `length`, \
             `line` (\"row\" or \"column\"), `first` and `last`.",
            |v: &mut NonogramVariant, call| {
                v.hidden.push(call[0].clone());
                Ok(())
            },
        ),
        Block::setting(
            "hide_share(percent)",
            "Hide only this share of the lengths that `hide` chose, at random; without `hide`, \
             of all lengths.",
            |v: &mut NonogramVariant, call| set(&mut v.hidden_share, call[0].int(0..=100)),
        ),
        Block::setting(
            "reveal(count)",
            "Have each generated puzzle give away so many cells, where they help most.",
            |v: &mut NonogramVariant, call| set(&mut v.revealed, call[0].int(0..=u16::MAX)),
        ),
        Block::setting(
            "lives(count)",
            "End the game at so many wrong marks.",
            |v: &mut NonogramVariant, call| set(&mut v.lives, call[0].int(1..=u8::MAX)),
        ),
        Block::setting(
            "points(values)",
            "Keep a score. The map may hold `start`, `right` (paid once a cell), `wrong` (usually \
             negative) and `win`.",
            |v: &mut NonogramVariant, call| set(&mut v.points, points(&call[0])),
        ),
        Block::setting(
            "picture(art)",
            "Carry the puzzle of a picture: text with # for filled and . for blank, an array of \
             rows, or a closure of the row and the column. Colours are 1 to 9, or a to p.",
            |v: &mut NonogramVariant, call| design(v, Design::Picture(call[0].clone()), call),
        ),
        Block::setting(
            "clues(rows, columns)",
            "Carry the puzzle with these clues: arrays of lengths, or texts such as \"3 ? 2b\".",
            |v: &mut NonogramVariant, call| design(v, Design::Clues(call.clone()), call),
        ),
        Block::setting(
            "givens(cells)",
            "Give cells of the script's puzzle away: a list of cells of its picture, or text with \
             # for filled, x for blank and . for open.",
            |v: &mut NonogramVariant, call| set(&mut v.givens, Ok(call[0].clone())),
        ),
    ]
}

fn set<T>(setting: &mut Option<T>, value: Result<T>) -> Result<()> {
    *setting = Some(value?);
    Ok(())
}

fn size(variant: &mut NonogramVariant, call: &Call) -> Result<()> {
    set(&mut variant.size, call.size())
}

fn design(variant: &mut NonogramVariant, design: Design, call: &Call) -> Result<()> {
    if variant.design.as_ref().is_some_and(|old| discriminant(old) != discriminant(&design)) {
        let cause = "`picture` and `clues` cannot be combined: a picture sets the clues";
        return Err(call.error(cause));
    }
    set(&mut variant.design, Ok(design))
}

fn points(values: &Arg) -> Result<Points> {
    let number = |field: Option<Arg>| field.map_or(Ok(0), |arg| arg.int(i16::MIN..=i16::MAX));
    let [start, right, wrong, win] = values.fields(["start", "right", "wrong", "win"])?.map(number);
    Ok(Points::new(start?, right?, wrong?, win?))
}
