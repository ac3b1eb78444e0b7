//! Hints and solving paths: which of the core's deductions to show, and in what steps.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{
    Deducer, Deduction, Digits, Explanation, HintError, Link, Move, Rating, View,
};
use gridlet_core::{Cell, Game};
use serde_json::{Value, json};

use super::rating::{described, number};
use super::{CoreGame, MEMORY};
use crate::games::{self, Facts, HintStep};
use crate::work::Work;

/// A deduction, and its steps if it is a chain.
struct Found {
    deduction: Deduction,
    links: Vec<Link>,
}

impl Found {
    /// `None` once the grid is full.
    fn next(deducer: &mut Deducer<'_, '_>, work: &Work) -> Result<Option<Self>> {
        work.check()?;
        let deduction = match work.run(deducer)? {
            Err(HintError::GameOver) => return Ok(None),
            deduction => deduction?,
        };
        let mut links = Vec::new();
        deducer.links(|link| links.push(link));
        Ok(Some(Self { deduction, links }))
    }

    fn explained<'a>(&'a self, view: View<'a>) -> Explanation<'a> {
        Explanation { view, deduction: &self.deduction, links: &self.links }
    }
}

/// The easiest deduction, and any more that it takes to change something on the player's board.
/// `None` unless that is by a move that `is_good`.
pub fn hint(
    game: &CoreGame<'_>,
    work: &Work,
    is_good: &dyn Fn(Move) -> Result<bool>,
) -> Result<Option<games::Hint>> {
    let view = game.view();
    work.lend(MEMORY, |arena| {
        let (mut deducer, mut path) = (Deducer::new(view, arena), Vec::new());
        while let Some(found) = Found::next(&mut deducer, work)? {
            let deduction = &found.deduction;
            match deduction.to_move().or_else(|| strike(view, deduction)) {
                Some(next) if is_good(next)? => {
                    path.push(found);
                    return Ok(Some(in_steps(view, &path, games::Move::of(game, next))));
                }
                // Its words would advise that move, and what follows would rest on it.
                Some(_) if deduction.to_move().is_some() => break,
                // With marks that are kept up, the player has seen this already.
                None if view.has_auto_notes() && deducer.is_unique() => {}
                _ => path.push(found),
            }
        }
        Ok(None)
    })?
}

/// Strikes out a mark that the deduction removes, if marks are kept up and show one.
fn strike(view: View<'_>, deduction: &Deduction) -> Option<Move> {
    let shown = |(cell, digits): (_, Digits)| {
        let digits = Digits::from_bits(digits.bits() & view.notes(cell).bits());
        (view.has_auto_notes() && !digits.is_empty()).then_some(Move::Note(cell, digits))
    };
    deduction.removals().find_map(shown)
}

fn in_steps(view: View<'_>, path: &[Found], next: games::Move) -> games::Hint {
    // The easiest deduction stays, and those that have a bearing on the last.
    let mut kept: Vec<Explanation<'_>> = Vec::new();
    for (index, found) in path.iter().enumerate().rev() {
        let is_used = |(cell, digits)| kept.iter().any(|later| later.relies_on(cell, digits));
        if index == 0 || kept.is_empty() || found.deduction.removals().any(is_used) {
            kept.insert(0, found.explained(view));
        }
    }
    let first = kept[0];
    let mut steps = vec![
        step(first.look(), &[first], Explanation::area),
        step(first.technique(), &[first], Explanation::pattern),
        step(first.conclusion(), &[first], Explanation::targets),
    ];
    if let [_, between @ .., last] = &kept[..] {
        for group in [between, &[*last]].into_iter().filter(|group| !group.is_empty()) {
            let lines: Vec<_> = group.iter().map(Explanation::to_string).collect();
            steps.push(step(lines.join("\n"), group, Explanation::targets));
        }
    }
    let json = json!({
        "reason": first.name(),
        "rating": number(first.deduction.rating()),
        "deductions": kept.into_iter().map(json).collect::<Value>(),
    });
    games::Hint { steps, next, json }
}

fn step<'a>(
    text: impl Display,
    about: &[Explanation<'a>],
    shown: fn(Explanation<'a>, &mut dyn FnMut(Cell)),
) -> HintStep {
    let mut cells = Vec::new();
    about.iter().for_each(|&explanation| shown(explanation, &mut |cell| cells.push(cell)));
    HintStep::new(text.to_string(), cells)
}

fn json(explanation: Explanation<'_>) -> Value {
    let Explanation { deduction, links, .. } = explanation;
    let number_of = |digit| explanation.view.rules().number(digit);
    let removal = |(cell, digits): (Cell, Digits)| json!({ "cell": cell.to_string(), "digits": Value::from_iter(digits.iter().map(number_of)) });
    let placement =
        |(cell, digit): (Cell, u8)| json!({ "cell": cell.to_string(), "digit": number_of(digit) });
    let cells: BTreeSet<_> = deduction.cells().chain(links.iter().map(|link| link.cell)).collect();
    json!({
        "reason": explanation.name(),
        "rating": number(deduction.rating()),
        "cells": cells.iter().map(Cell::to_string).collect::<Value>(),
        "places": deduction.placement().map(placement),
        "removes": deduction.removals().map(removal).collect::<Value>(),
        "text": explanation.to_string(),
    })
}

/// Every deduction from the position to a solution, with the keys `steps` and `rating`.
pub fn path(view: View<'_>, work: &Work) -> Result<Facts> {
    work.lend(MEMORY, |arena| {
        let mut deducer = Deducer::new(view, arena);
        let (mut text, mut steps, mut hardest) =
            (String::new(), Vec::new(), Rating::from_tenths(0));
        while let Some(found) = Found::next(&mut deducer, work)? {
            let (explanation, rating) = (found.explained(view), found.deduction.rating());
            ensure!(!found.deduction.is_mistake(), "{}", explanation.technique());
            hardest = hardest.max(rating);
            steps.push(json(explanation));
            let words = explanation.to_string().replace('\n', "\n         ");
            writeln!(text, "{:>3}. [{rating}] {words}", steps.len())?;
        }
        let rating = Some(hardest).filter(|_| deducer.is_unique());
        text.extend(rating.map(described));
        Ok(Facts { json: json!({ "steps": steps, "rating": rating.map(number) }), text })
    })?
}
