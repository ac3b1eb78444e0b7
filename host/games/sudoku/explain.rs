//! Hints and solving paths: which of the core's deductions to show, and in what steps.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{
    Deducer, Deduction, Difficulty, Digits, Evidence, Explanation, HintError, Link, Move, Rating,
    Reason, View,
};
use gridlet_core::{Cell, Game};
use serde_json::{Value, json};

use super::rating::{described, number};
use super::{CoreGame, MEMORY};
use crate::games::{self, Facts, HintStep, json_grid};
use crate::render::wrap;
use crate::work::Work;

/// The steps of a budget, and the deductions, after which a hint gives a digit away. They keep it
/// within a second.
const HINT_PATIENCE: u32 = 30_000_000;
const MOST_DEDUCTIONS: usize = 250;
/// The steps after which the path through a puzzle that has several solutions ends.
const DRAFT_PATIENCE: u32 = 500_000_000;
/// A chain of more steps than this is walked one at a time.
const SHORT_WALK: usize = 4;
/// The characters of a line of a long step.
const LINE: usize = 100;
/// A hint of more steps than this says that there is a short cut.
const LONG_HINT: usize = 6;

/// A deduction, with all that its words need.
struct Found {
    deduction: Deduction,
    links: Vec<Link>,
    evidence: Evidence,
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
        Ok(Some(Self { deduction, links, evidence: deducer.evidence() }))
    }

    fn explained<'a>(&'a self, view: View<'a>) -> Explanation<'a> {
        let Self { deduction, links, evidence } = self;
        Explanation { view, deduction, links, evidence }
    }
}

/// The words of a deduction. Fitting them to a length takes several drafts, so they are kept.
struct Wording {
    text: String,
    /// The technique with all its facts, if `text` has no room for them.
    unabridged: Option<String>,
}

impl Wording {
    fn of(told: Explanation<'_>) -> Self {
        Self { text: told.to_string(), unabridged: told.unabridged().map(|it| it.to_string()) }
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
        let (mut deducer, mut path) =
            (Deducer::new(view, arena).with_patience(HINT_PATIENCE), Vec::new());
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
                None if view.has_auto_notes()
                    && deducer.is_unique()
                    && !is_hidden(view, deduction) => {}
                _ => path.push(found),
            }
            if path.len() == MOST_DEDUCTIONS {
                deducer = deducer.with_patience(0);
            }
        }
        Ok(None)
    })?
}

/// Whether it concludes something about a cell that no player sees.
fn is_hidden(view: View<'_>, deduction: &Deduction) -> bool {
    let mut cells = deduction.removals().map(|it| it.0).chain(deduction.placement().map(|it| it.0));
    cells.any(|cell| !view.size().contains(cell))
}

/// Strikes out a mark that the deduction removes, if marks are kept up and show one.
fn strike(view: View<'_>, deduction: &Deduction) -> Option<Move> {
    let shown = |(cell, digits): (_, Digits)| {
        let digits = Digits::from_bits(digits.bits() & view.notes(cell).bits());
        (view.has_auto_notes() && !digits.is_empty()).then_some(Move::Note(cell, digits))
    };
    deduction.removals().find_map(shown)
}

/// The last deduction of `path`, and those that have a bearing on it. The easiest stays too, unless it
/// is one of the many that clues allow.
fn bearing<'a>(view: View<'a>, path: &'a [Found]) -> Vec<Explanation<'a>> {
    let mut kept: Vec<Explanation<'_>> = Vec::new();
    for (index, Found { deduction, .. }) in path.iter().enumerate().rev() {
        let placed = deduction
            .placement()
            .map(|(cell, digit)| (cell, Digits::from_bits(!0) - Digits::of(digit)));
        let is_used = |(cell, digits)| kept.iter().any(|later| later.relies_on(cell, digits));
        let is_given_away = || kept.iter().all(|it| it.deduction.reason() == Reason::Trial);
        let stays = index == 0 && (deduction.clues().is_empty() || is_given_away());
        if stays || kept.is_empty() || deduction.removals().chain(placed).any(is_used) {
            kept.insert(0, path[index].explained(view));
        }
    }
    kept
}

fn in_steps(view: View<'_>, path: &[Found], next: games::Move) -> games::Hint {
    let kept = bearing(view, path);
    let first = kept[0];
    let mut steps = vec![HintStep::new(first.look().to_string(), cells(first, Explanation::area))];
    let mut deductions = Vec::new();
    for (index, &told) in kept.iter().enumerate() {
        let wording = Wording::of(told);
        deductions.push(json(told, &wording));
        let pattern = cells(told, Explanation::pattern);
        let step = |text: &dyn Display| HintStep {
            targets: cells(told, Explanation::targets),
            needs_rule: told.lacks_words(),
            ..HintStep::new(text.to_string(), pattern.clone())
        };
        if told.deduction.reason() == Reason::Trial && index > 0 && !view.has_auto_notes() {
            let text = "The next digit is a long way off. After `notes auto`, hints strike out one mark \
                        at a time. Ask again, and they give a digit away.";
            steps.push(HintStep::new(text.into(), Vec::new()));
        }
        match walk(told, &wording) {
            Some(walk) => steps.extend(walk),
            None if index == 0 => {
                steps.push(HintStep { targets: Vec::new(), ..step(&told.technique()) })
            }
            None => {
                let is_slight = |it: &Explanation<'_>| {
                    it.deduction.rating().difficulty() == Difficulty::Easy
                        && it.deduction.to_move().is_none()
                };
                let may_join = index > 1 && is_slight(&told) && is_slight(&kept[index - 1]);
                push_joined(&mut steps, step(&wording.text), may_join);
                continue;
            }
        }
        steps.push(step(&told.conclusion()));
    }
    if steps.len() > LONG_HINT {
        steps[0].text += " (This takes a while; `answer` just gives the digit.)";
    }
    let json = json!({
        "reason": first.name(),
        "rating": number(first.deduction.rating()),
        "deductions": deductions,
    });
    games::Hint { steps, next, json }
}

/// Adds `step`, which `may_join` the one before if there is room.
fn push_joined(steps: &mut Vec<HintStep>, step: HintStep, may_join: bool) {
    let has_room = |last: &&mut HintStep| last.text.len() + step.text.len() < Explanation::LONGEST;
    match steps.last_mut().filter(|last| may_join && has_room(last)) {
        Some(last) => {
            last.text = format!("{}\n{}", last.text, step.text);
            last.cells.extend(step.cells);
            last.targets.extend(step.targets);
            last.needs_rule |= step.needs_rule;
        }
        None => steps.push(step),
    }
}

/// The steps of a deduction that is too long to take in at once, up to its conclusion.
fn walk(told: Explanation<'_>, wording: &Wording) -> Option<Vec<HintStep>> {
    let Some(facts) = &wording.unabridged else { return walk_chain(told, &wording.text) };
    let (mut texts, pattern) = (Vec::<String>::new(), cells(told, Explanation::pattern));
    for clause in facts.split_inclusive(['.', ';']) {
        match texts.last_mut().filter(|last| last.len() + clause.len() <= Explanation::LONGEST) {
            Some(last) => *last += clause,
            None => texts.push(clause.trim_start().into()),
        }
    }
    let step =
        |text| HintStep { needs_rule: told.lacks_words(), ..HintStep::new(text, pattern.clone()) };
    Some(texts.into_iter().map(step).collect())
}

fn walk_chain(told: Explanation<'_>, whole: &str) -> Option<Vec<HintStep>> {
    let is_long = told.walk().count() > SHORT_WALK || whole.chars().count() > Explanation::LONGEST;
    if told.links.is_empty() || !is_long {
        return None;
    }
    let (mut steps, mut behind) = (Vec::new(), Vec::new());
    for (cell, stride) in told.walk() {
        let text = if steps.is_empty() {
            format!("{}: {stride},", told.title())
        } else {
            format!("{stride},")
        };
        steps.push(HintStep { targets: vec![cell], ..HintStep::new(text, behind.clone()) });
        behind.push(cell);
    }
    steps.push(HintStep::new(format!("{}.", told.impasse()), behind));
    Some(steps)
}

/// The cells of the grid that `shown` visits.
fn cells<'a>(told: Explanation<'a>, shown: fn(Explanation<'a>, &mut dyn FnMut(Cell))) -> Vec<Cell> {
    let mut cells = Vec::new();
    shown(told, &mut |cell| {
        cells.extend(Some(cell).filter(|&cell| told.view.size().contains(cell)))
    });
    cells
}

fn json(told: Explanation<'_>, wording: &Wording) -> Value {
    let Explanation { deduction, links, view, .. } = told;
    let number_of = |digit| view.rules().number(digit);
    let removal = |(cell, digits): (Cell, Digits)| json!({ "cell": cell.to_string(), "digits": Value::from_iter(digits.iter().map(number_of)) });
    let placement =
        |(cell, digit): (Cell, u8)| json!({ "cell": cell.to_string(), "digit": number_of(digit) });
    let mut pattern: BTreeSet<_> =
        deduction.cells().chain(links.iter().map(|link| link.cell)).collect();
    pattern.extend(
        cells(told, Explanation::pattern).into_iter().filter(|_| !deduction.clues().is_empty()),
    );
    let label = |&index: &u16| view.constraints().nth(index.into()).map(|it| it.kind().label());
    let mut json = json!({
        "reason": told.name(),
        "rating": number(deduction.rating()),
        "cells": pattern.iter().map(Cell::to_string).collect::<Value>(),
        "places": deduction.placement().map(placement),
        "removes": deduction.removals().map(removal).collect::<Value>(),
        "text": wording.text,
    });
    if !deduction.clues().is_empty() {
        json["clues"] =
            Value::from_iter(BTreeSet::from_iter(deduction.clues().iter().filter_map(label)));
    }
    if let Some(walk) = walk(told, wording) {
        if !links.is_empty() {
            let (start, strides) = (&walk[0].text, walk.len() - 2);
            let (end, conclusion) = (told.impasse(), told.conclusion());
            json["text"] =
                format!("{start} {strides} more steps would follow, {end}. {conclusion}").into();
        }
        json["walk"] = walk.into_iter().map(|step| step.text).collect();
    }
    json
}

/// Every deduction from the position to a solution, with the keys `steps` and `rating`. Unless it
/// `is_unique`, they go as far as they can, and `left` has the candidates then.
pub fn path(view: View<'_>, is_unique: bool, work: &Work) -> Result<Facts> {
    work.lend(MEMORY, |arena| {
        let deducer = Deducer::new(view, arena);
        let mut deducer = if is_unique { deducer } else { deducer.with_patience(DRAFT_PATIENCE) };
        let (mut text, mut steps, mut hardest) =
            (String::new(), Vec::new(), Rating::from_tenths(0));
        while let Some(found) = Found::next(&mut deducer, work)? {
            let (explanation, rating) = (found.explained(view), found.deduction.rating());
            ensure!(!found.deduction.is_mistake(), "{}", explanation.technique());
            if found.deduction.reason() == Reason::Trial && !deducer.is_unique() {
                let mut numbers = |cell| Vec::from_iter(deducer.candidates(cell).iter().map(|it| view.rules().number(it)));
                let open = view.size().cells().filter(|&cell| numbers(cell).len() > 1).count();
                writeln!(text, "The deductions end here, with {open} cells open: the puzzle has several solutions.")?;
                text += "`analyze` shows where they differ.";
                let json = json!({ "steps": steps, "rating": null, "left": json_grid(view.size(), numbers) });
                return Ok(Facts { json, text });
            }
            hardest = hardest.max(rating);
            let wording = Wording::of(explanation);
            steps.push(json(explanation, &wording));
            let words = match wording.unabridged {
                Some(facts) => format!("{}\n{}", wrap(&facts, LINE).join("\n"), explanation.conclusion()),
                None => wording.text,
            };
            let words = words.replace('\n', "\n         ");
            writeln!(text, "{:>3}. [{rating}] {words}", steps.len())?;
        }
        let rating = Some(hardest).filter(|_| deducer.is_unique());
        text.extend(rating.map(described));
        Ok(Facts { json: json!({ "steps": steps, "rating": rating.map(number) }), text })
    })?
}
