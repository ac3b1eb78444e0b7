//! A script's closures and numbers as the tables of a kind.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{Digits, Style, logic};
use rhai::{Array, Dynamic};

use crate::script::Arg;

const STYLES: &[(&str, Style)] = &[
    ("hidden", Style::Hidden),
    ("cage", Style::Cage),
    ("line", Style::Line),
    ("thermometer", Style::Thermometer),
    ("arrow", Style::Arrow),
    ("white dot", Style::WhiteDot),
    ("black dot", Style::BlackDot),
    ("outside", Style::Outside),
    ("shade", Style::Shade),
    ("circle", Style::Circle),
    ("square", Style::Square),
];

pub fn style(name: &Arg) -> Result<Style> {
    match name.text()?.as_bytes() {
        &[letter] if letter.is_ascii_graphic() => Ok(Style::Letter(letter)),
        _ => name.choice(STYLES),
    }
}

pub fn label(label: &Arg) -> Result<String> {
    let text = label.text()?;
    let fits = (1..=usize::from(u8::MAX)).contains(&text.len()) && !text.contains(char::is_control);
    if fits { Ok(text) } else { Err(label.expected("one line of 1 to 255 bytes")) }
}

pub fn value(number: &Arg) -> Result<i32> {
    number.int(-i32::MAX..=i32::MAX)
}

pub fn weights(list: &Arg) -> Result<Vec<i8>> {
    list.list_of(|weight| weight.int(-i8::MAX..=i8::MAX))
}

pub fn unsatisfiable(side: u8) -> String {
    format!("no digits from 1 to {side} satisfy this rule")
}

/// The digits that an array lists, or that a closure is true of.
pub fn digits(allowed: &Arg, side: u8) -> Result<Digits> {
    Ok(match allowed.is_closure() {
        true => those(side, |digit| allowed.call((digit,)))?,
        false => allowed.list_of(|digit| digit.int(1..=side))?.into_iter().collect(),
    })
}

pub fn relation(holds: &Arg, side: u8) -> Result<Vec<u8>> {
    let followers = |first| those(side, |second| holds.call((first, second)));
    let rows = (1..=i64::from(side)).map(followers).collect::<Result<Vec<_>>>()?;
    Ok(logic::relation(side, |a, b| rows[usize::from(a) - 1].contains(b)).collect())
}

fn those(side: u8, holds: impl Fn(i64) -> Result<Arg>) -> Result<Digits> {
    let chosen = |digit: u8| Ok(holds(digit.into())?.truth()?.then_some(digit));
    (1..=side).map(chosen).filter_map(Result::transpose).collect()
}

/// Asks `judge` about every set of digits of one of the `sizes`, and keeps those to whose answer
/// `read` gives a value.
pub fn sets(
    judge: &Arg,
    side: u8,
    sizes: RangeInclusive<usize>,
    read: impl Fn(&Arg) -> Result<Option<i32>>,
) -> Result<Vec<u8>> {
    let every =
        (1..=u16::MAX >> (16 - side)).filter(|set| sizes.contains(&(set.count_ones() as usize)));
    let valued = every.map(Digits::from_bits).map(|set| {
        let digits: Array = set.iter().map(|digit| Dynamic::from_int(digit.into())).collect();
        Ok(read(&judge.call((digits,))?)?.map(|value| (set, value)))
    });
    let sets = valued.filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
    ensure!(!sets.is_empty(), judge.error(unsatisfiable(side)));
    Ok(logic::sets(sets).collect())
}

/// What a closure says of a clue: a number to show, whether it holds, or `()` for no.
pub fn verdict(answer: &Arg) -> Result<Option<i32>> {
    match answer.truth() {
        Ok(holds) => Ok(holds.then_some(0)),
        Err(_) if answer.is_nothing() => Ok(None),
        Err(_) => value(answer).map(Some),
    }
}
