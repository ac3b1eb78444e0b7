//! The building blocks of gomoku scripts.

use anyhow::Result;
use gridlet_core::Size;
use gridlet_core::gomoku::{MAX_SIDE, RulesBuilder};

use super::variant::{GomokuVariant, Step, chosen_cells, judge_runs};
use crate::games::Block;
use crate::script::Call;

pub fn all() -> Vec<Block> {
    vec![
        Block::setting("size(width, height)", "Fix the board, at up to 26x26.", size),
        Block::setting("size(side)", "Fix a square board.", size),
        Block::setting(
            "wins(predicate)",
            "Say which runs win. The closure gets a run with `length`, `blocked` (the ends that \
             touch an opposing stone), `player`, `direction` and `diagonal`.",
            |variant, call| replace(variant, call, wins),
        ),
        Block::rule(
            "default_wins(predicate)",
            "As `wins`, but give way to `wins` and `renju`, so that the variant combines with others.",
            |variant, call| replace(variant, call, wins),
        ),
        Block::setting(
            "loses(predicate)",
            "Say which runs lose for their maker, unless the same stone wins.",
            |variant, call| replace(variant, call, loses),
        ),
        Block::rule("misere()", "Make winning runs lose, and losing runs win.", |variant, call| {
            replace(variant, call, |rules, _, _| Ok(rules.misere()))
        }),
        Block::rule(
            "gravity()",
            "Make a stone fall to the lowest empty point of its column.",
            |variant, call| replace(variant, call, |rules, _, _| Ok(rules.gravity())),
        ),
        Block::rule("wrap()", "Join opposite edges.", |variant, call| {
            replace(variant, call, |rules, _, _| Ok(rules.wrap()))
        }),
        Block::rule(
            "renju()",
            "Make black need exactly five, and forbid it an overline, two fours or two threes.",
            |variant, call| replace(variant, call, |rules, _, _| Ok(rules.renju())),
        ),
        Block::rule("swap2()", "Open the game with Swap2.", |variant, call| {
            replace(variant, call, |rules, _, _| Ok(rules.swap2()))
        }),
        Block::rule(
            "blocked(cells)",
            "Close points to both players: a list, or a closure of the row and the column.",
            |variant, call| add(variant, call, blocked),
        ),
        Block::setting(
            "stones_per_turn(count)",
            "Set the stones of every turn, from 1 to 8.",
            |variant, call| replace(variant, call, stones_per_turn),
        ),
        Block::setting(
            "stones_per_turn(first, later)",
            "Set the stones of the first turn, and of each later one.",
            |variant, call| replace(variant, call, stones_per_turn),
        ),
        Block::rule(
            "captures(length)",
            "Let a stone capture each row of exactly this many opposing stones that it brackets with \
             another of its colour.",
            |variant, call| add(variant, call, captures),
        ),
        Block::setting(
            "capture_goal(stones)",
            "Make capturing this many stones a win.",
            |variant, call| replace(variant, call, capture_goal),
        ),
        Block::rule(
            "opening(stone, distance)",
            "Keep one of the first four stones at a distance from the centre, in king's moves: \
             `#{ least: 3 }`, `#{ most: 0 }` or both.",
            |variant, call| add(variant, call, opening),
        ),
        Block::setting(
            "givens(position)",
            "Start from a position: a list of moves, or a grid of `. X O` with `/` between rows.",
            |variant: &mut GomokuVariant, call| {
                variant.givens = Some(call[0].clone());
                Ok(())
            },
        ),
    ]
}

fn size(variant: &mut GomokuVariant, call: &Call) -> Result<()> {
    variant.size = Some((call.size_within(MAX_SIDE)?, call.clone()));
    Ok(())
}

fn add(variant: &mut GomokuVariant, call: &Call, step: Step) -> Result<()> {
    variant.steps.push((step, call.clone()));
    Ok(())
}

fn replace(variant: &mut GomokuVariant, call: &Call, step: Step) -> Result<()> {
    variant.steps.retain(|(_, earlier)| earlier.name() != call.name());
    add(variant, call, step)
}

fn wins<'a>(rules: RulesBuilder<'a>, call: &Call, _: Size) -> Result<RulesBuilder<'a>> {
    judge_runs(&call[0], |predicate| rules.wins(predicate))
}

fn loses<'a>(rules: RulesBuilder<'a>, call: &Call, _: Size) -> Result<RulesBuilder<'a>> {
    judge_runs(&call[0], |predicate| rules.loses(predicate))
}

fn blocked<'a>(rules: RulesBuilder<'a>, call: &Call, size: Size) -> Result<RulesBuilder<'a>> {
    let mut cells = chosen_cells(&call[0], size)?;
    cells.sort_unstable();
    cells.dedup();
    if cells.len() == size.area() {
        return Err(call.error("every point is blocked"));
    }
    Ok(cells.into_iter().fold(rules, RulesBuilder::block))
}

fn stones_per_turn<'a>(rules: RulesBuilder<'a>, call: &Call, _: Size) -> Result<RulesBuilder<'a>> {
    let counts = call.arguments();
    Ok(rules.stones_per_turn(counts[0].int(1..=8)?, counts[counts.len() - 1].int(1..=8)?))
}

fn captures<'a>(rules: RulesBuilder<'a>, call: &Call, _: Size) -> Result<RulesBuilder<'a>> {
    Ok(rules.captures(call[0].int(1..=7)?))
}

fn capture_goal<'a>(rules: RulesBuilder<'a>, call: &Call, _: Size) -> Result<RulesBuilder<'a>> {
    Ok(rules.capture_goal(call[0].int(1..=u8::MAX)?))
}

fn opening<'a>(rules: RulesBuilder<'a>, call: &Call, size: Size) -> Result<RulesBuilder<'a>> {
    let stone: usize = call[0].int(1..=4)?;
    let [least, most] = call[1].fields(["least", "most"])?;
    let least = least.map_or(Ok(0), |least| least.int(0..=size.width().max(size.height()) / 2))?;
    let most = most.map_or(Ok(u8::MAX), |most| most.int(least..=u8::MAX))?;
    Ok(rules.opening(stone - 1, least..=most))
}
