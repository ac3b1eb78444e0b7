//! A script's closures and numbers as the tables of a kind.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{Digits, Style, logic};
use rhai::{Array, Dynamic};

use super::Draft;
use crate::script::Arg;

/// What the `rules` of a numbered kind get for its number while that is still to be found, and the
/// value that stands for it.
pub const NUMBER: &str = "the clue's number";
pub const OWN_VALUE: i32 = i32::MIN;

const STYLES: &[(&str, Style)] = &[
    ("hidden", Style::Hidden),
    ("cage", Style::Cage),
    ("line", Style::Line),
    ("directed line", Style::DirectedLine),
    ("ringed line", Style::RingedLine),
    ("thermometer", Style::Thermometer),
    ("arrow", Style::Arrow),
    ("pill of 2", Style::Pill(2)),
    ("pill of 3", Style::Pill(3)),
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
    if number.value().as_immutable_string_ref().is_ok_and(|text| *text == NUMBER) {
        return Ok(OWN_VALUE);
    }
    number.int(-i32::MAX..=i32::MAX)
}

pub fn weights(list: &Arg) -> Result<Vec<i8>> {
    list.list_of(|weight| weight.int(-i8::MAX..=i8::MAX))
}

impl Draft {
    pub(super) fn digit_of(&self, number: &Arg) -> Result<u8> {
        self.digit(number.int(self.numbers())?)
    }

    /// The digits that an array lists, or that a closure is true of.
    pub(super) fn digits_of(&self, allowed: &Arg) -> Result<Digits> {
        Ok(match allowed.is_closure() {
            true => self.those(|number| allowed.call((number,)))?,
            false if allowed.value().is_int() => Digits::of(self.digit_of(allowed)?),
            false => allowed.list_of(|number| self.digit_of(number))?.into_iter().collect(),
        })
    }

    pub(super) fn relation(&mut self, holds: &Arg) -> Result<Vec<u8>> {
        self.tabulated("relation", holds, |draft| {
            let followers = |first| draft.those(|second| holds.call((first, second)));
            let rows = draft.numbers().map(followers).collect::<Result<Vec<_>>>()?;
            Ok(logic::relation(rows.len() as u8, |a, b| rows[usize::from(a) - 1].contains(b))
                .collect())
        })
    }

    fn those(&self, holds: impl Fn(i64) -> Result<Arg>) -> Result<Digits> {
        let chosen = |digit: u8| Ok(holds(self.number(digit))?.truth()?.then_some(digit));
        (1..=self.geometry.digits).map(chosen).filter_map(Result::transpose).collect()
    }

    /// Asks `judge` about every set of digits of one of the `sizes`, and keeps those that it gives a
    /// [`verdict`] for. Also says whether any of those is a number.
    pub(super) fn sets(
        &mut self,
        judge: &Arg,
        sizes: RangeInclusive<usize>,
    ) -> Result<(Vec<u8>, bool)> {
        let mut table = self.tabulated(format!("sets {sizes:?}"), judge, |draft| {
            let every = 1..=u16::MAX >> (16 - draft.geometry.digits);
            let (mut sets, mut is_numbered) = (Vec::new(), false);
            for set in every
                .filter(|set| sizes.contains(&(set.count_ones() as usize)))
                .map(Digits::from_bits)
            {
                let numbers: Array =
                    set.iter().map(|digit| Dynamic::from_int(draft.number(digit))).collect();
                let answer = judge.call((numbers,))?;
                is_numbered |= answer.value().is_int();
                sets.extend(verdict(&answer)?.map(|value| (set, value)));
            }
            ensure!(!sets.is_empty() || draft.depth > 0, judge.error(draft.unsatisfiable()));
            Ok(logic::sets(sets).chain([is_numbered.into()]).collect())
        })?;
        let is_numbered = table.pop() == Some(1);
        Ok((table, is_numbered))
    }

    /// The sum between two digits: those of `ends`, or else the lowest and the highest.
    pub(super) fn sandwich_between(&self, ends: Option<&Arg>) -> Result<Vec<u8>> {
        let Some(ends) = ends else {
            return Ok(logic::sandwich([1, self.geometry.digits]).collect());
        };
        match ends.list_of(|end| self.digit_of(end))?[..] {
            [low, high] if low != high => Ok(logic::sandwich([low, high]).collect()),
            _ => Err(ends.expected("two different digits")),
        }
    }
}

/// What a closure says of a clue: a number to show, whether it holds, or `()` for no.
pub fn verdict(answer: &Arg) -> Result<Option<i32>> {
    match answer.truth() {
        Ok(holds) => Ok(holds.then_some(0)),
        Err(_) if answer.is_nothing() => Ok(None),
        Err(_) => value(answer).map(Some),
    }
}
