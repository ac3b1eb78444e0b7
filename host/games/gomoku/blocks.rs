//! The building blocks of gomoku scripts.

use std::any::Any;

use anyhow::{Result, ensure};
use gridlet_core::gomoku::{Colors, Direction, MAX_SIDE, RulesBuilder, Run};
use gridlet_core::{Cell, Offset, Size};
use rhai::{Dynamic, Map};

use super::variant::{GomokuVariant, Step};
use super::{COLORS, GAME, color};
use crate::games::{Adapter, Block};
use crate::script::{Arg, Call};

pub fn all() -> Vec<Block> {
    vec![
        Block::setting("size(width, height)", "Fix the board, at up to 26x26.", size),
        Block::setting("size(side)", "Fix a square board.", size),
        setting(
            "wins(predicate)",
            "Say which runs win. The closure gets a run with `length`, `blocked` (the ends that \
             touch an opposing stone), `player`, `direction` and `diagonal`.",
            |rules, call, _| runs(&call[0]).map(|runs| rules.wins(runs)),
        ),
        rule(
            "default_wins(predicate)",
            "As `wins`, but give way to `wins` and `renju`, so that the variant combines with others.",
            |rules, call, _| runs(&call[0]).map(|runs| rules.wins(runs)),
        ),
        setting(
            "loses(predicate)",
            "Say which runs lose for their maker, unless the same stone wins.",
            |rules, call, _| runs(&call[0]).map(|runs| rules.loses(runs)),
        ),
        rule(
            "wins_shape(offsets)",
            "Make a shape of `[rows down, columns right]` win, anywhere but not turned. Repeat it for more.",
            |rules, call, _| Ok(rules.wins_shape(&shape(&call[0])?)),
        ),
        rule(
            "loses_shape(offsets)",
            "Make a shape lose, unless the same stone wins.",
            |rules, call, _| Ok(rules.loses_shape(&shape(&call[0])?)),
        ),
        setting(
            "full_board_wins(player)",
            "Let \"black\" or \"white\" win when no point is left.",
            |rules, call, _| Ok(rules.full_board_wins(call[0].choice(&COLORS)?)),
        ),
        setting(
            "colors(choice)",
            "Say whose stones a player places: \"own\"; \"one\" colour for both; or \"either\", chosen \
             with each stone. With the last two, a run counts for whoever completes it.",
            |rules, call, _| {
                Ok(rules.colors(call[0].choice(&[
                    ("own", Colors::Own),
                    ("one", Colors::One),
                    ("either", Colors::Either),
                ])?))
            },
        ),
        rule(
            "hexagonal()",
            "Make the points hexagons, with every second row set half a point to the right.",
            |rules, _, _| Ok(rules.hexagonal()),
        ),
        rule(
            "no_double_three()",
            "Forbid both players two open threes with one stone.",
            |rules, _, _| Ok(rules.no_double_three()),
        ),
        rule("misere()", "Exchange what wins and what loses.", |rules, _, _| Ok(rules.misere())),
        rule("gravity()", "Make stones fall down their column.", |rules, _, _| Ok(rules.gravity())),
        rule("wrap()", "Join opposite edges.", |rules, _, _| Ok(rules.wrap())),
        rule(
            "wrap(direction)",
            "Join one pair of edges, so that \"horizontal\" or \"vertical\" lines go round.",
            |rules, call, _| {
                let is_horizontal = call[0].choice(&[("horizontal", true), ("vertical", false)])?;
                Ok(if is_horizontal { rules.wrap_horizontally() } else { rules.wrap_vertically() })
            },
        ),
        rule(
            "renju()",
            "Make black need exactly five, and forbid it an overline, two fours or two threes.",
            |rules, _, _| Ok(rules.renju()),
        ),
        rule("swap2()", "Open the game with Swap2.", |rules, _, _| Ok(rules.swap2())),
        rule(
            "blocked(cells)",
            "Close points to both players: a list, or a closure of the row and the column.",
            blocked,
        ),
        setting("stones_per_turn(count)", "Set the stones of every turn, from 1 to 8.", turns),
        setting("stones_per_turn(first, later)", "Set them apart for the first turn.", turns),
        rule(
            "captures(length)",
            "Let a stone capture each row of exactly this many opposing stones that it brackets with \
             another of its colour.",
            |rules, call, _| Ok(rules.captures(call[0].int(1..=7)?)),
        ),
        setting("capture_goal(stones)", "Make capturing so many a win.", |rules, call, _| {
            Ok(rules.capture_goal(call[0].int(1..=u8::MAX)?))
        }),
        rule(
            "opening(stone, distance)",
            "Keep one of the first four stones at a distance from the centre, in king's moves: \
             `#{ least: 3 }`, `#{ most: 0 }` or both.",
            opening,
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

/// A block whose `step` is taken once the size of the board is known.
fn rule(signature: &'static str, about: &'static str, step: Step) -> Block {
    let apply = move |variant: &mut dyn Adapter, call: &Call| {
        let variant = (variant as &mut dyn Any).downcast_mut::<GomokuVariant>();
        variant.expect("a game's blocks are for its own adapter").steps.push((step, call.clone()));
        Ok(())
    };
    Block { signature, about, is_setting: false, apply: Box::new(apply) }
}

fn setting(signature: &'static str, about: &'static str, step: Step) -> Block {
    Block { is_setting: true, ..rule(signature, about, step) }
}

fn size(variant: &mut GomokuVariant, call: &Call) -> Result<()> {
    variant.size = Some((call.size_within(MAX_SIDE)?, call.clone()));
    Ok(())
}

/// Asks a script's `predicate` about every run, and keeps the answers.
fn runs(predicate: &Arg) -> Result<impl Fn(Run) -> bool + use<>> {
    let chosen = accepted(Run::all(), |run| predicate.call((describe(run),)))?;
    Ok(move |run| chosen.contains(&run))
}

fn describe(run: Run) -> Map {
    let fields: [(_, Dynamic); 5] = [
        ("length", i64::from(run.length).into()),
        ("blocked", i64::from(run.blocked).into()),
        ("player", color(run.player).into()),
        (
            "direction",
            ["horizontal", "vertical", "falling", "rising"][run.direction as usize].into(),
        ),
        ("diagonal", matches!(run.direction, Direction::Falling | Direction::Rising).into()),
    ];
    fields.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

/// The items of which a script says true.
fn accepted<T: Copy>(
    all: impl Iterator<Item = T>,
    ask: impl Fn(T) -> Result<Arg>,
) -> Result<Vec<T>> {
    let judge = |item| Ok(ask(item)?.truth()?.then_some(item));
    all.filter_map(|item| judge(item).transpose()).collect()
}

fn shape(offsets: &Arg) -> Result<Vec<Offset>> {
    let mut points = offsets.list_of(Arg::offset)?;
    points.sort_unstable();
    points.dedup();
    Ok(points)
}

fn blocked<'a>(rules: RulesBuilder<'a>, call: &Call, size: Size) -> Result<RulesBuilder<'a>> {
    let mut cells: Vec<Cell> = match call[0].is_closure() {
        true => accepted(size.cells(), |cell| call[0].call(GAME.notation.numbers(size, cell)))?,
        false => call[0].cells(GAME.notation, size)?,
    };
    cells.sort_unstable();
    cells.dedup();
    ensure!(cells.len() < size.area(), call.error("every point is blocked"));
    Ok(cells.into_iter().fold(rules, RulesBuilder::block))
}

fn turns<'a>(rules: RulesBuilder<'a>, call: &Call, _: Size) -> Result<RulesBuilder<'a>> {
    let counts = call.arguments();
    Ok(rules.stones_per_turn(counts[0].int(1..=8)?, counts[counts.len() - 1].int(1..=8)?))
}

fn opening<'a>(rules: RulesBuilder<'a>, call: &Call, size: Size) -> Result<RulesBuilder<'a>> {
    let stone: usize = call[0].int(1..=4)?;
    let [least, most] = call[1].fields(["least", "most"])?;
    let least = least.map_or(Ok(0), |least| least.int(0..=size.width().max(size.height()) / 2))?;
    let most = most.map_or(Ok(u8::MAX), |most| most.int(least..=u8::MAX))?;
    Ok(rules.opening(stone - 1, least..=most))
}
