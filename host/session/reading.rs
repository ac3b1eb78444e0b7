//! Reads puzzles, whether they are IDs or in a format of their game.

use anyhow::{Result, ensure};

use crate::games::Sink;
use crate::input::Input;
use crate::options::Options;
use crate::variant::{Variant, holds_ids, read_ids};

pub fn read_puzzles(
    variant: &Variant,
    input: Input,
    options: &Options,
    sink: Sink<'_>,
) -> Result<()> {
    let name = input.name().to_owned();
    let mut found = false;
    let mut count = |puzzle| {
        found = true;
        sink(puzzle)
    };
    if holds_ids(&input) {
        read_ids(variant.game, input, &mut count)?;
    } else {
        variant.adapter.read(input, options, &mut count)?;
    }
    ensure!(found, "{name} holds no {} puzzle", variant.game.name);
    Ok(())
}
