//! Reads puzzles, whether they are IDs or in a format of their game.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};

use crate::input::Input;
use crate::options::Options;
use crate::variant::{Variant, WithRules, holds_ids, read_ids};

pub fn read_puzzles(
    variant: &Variant,
    input: Input,
    options: &Options,
    sink: &mut dyn FnMut(Result<WithRules>) -> ControlFlow<()>,
) -> Result<()> {
    let name = input.name().to_owned();
    let mut found = false;
    let mut count = |puzzle| {
        found = true;
        sink(puzzle)
    };
    // A file of IDs streams, whatever stands above it.
    let input = if holds_ids(&input) { input } else { input.without_json_wrapping()? };
    if holds_ids(&input) {
        read_ids(variant.game, input, &mut count)?;
    } else {
        let mut wordless = |puzzle: Result<_>| count(puzzle.map(|it| (it, String::new())));
        variant.adapter.read(input, options, &mut wordless)?;
    }
    ensure!(found, "{name} holds no {} puzzle", variant.game.name);
    Ok(())
}
