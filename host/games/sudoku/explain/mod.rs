//! Hints, solving paths and ratings, in a player's words.

mod chains;
mod lesson;
mod rating;
mod words;

use std::fmt::Write;

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{
    Deducer, Digits, HintError, LargeWorkspace, Move, Rating, Reason, View,
};
use serde_json::{Value, json};

use self::lesson::Lesson;
pub use self::rating::{DIFFICULTIES, difficulty_name, rate};
use self::rating::{described, number};
use super::moves::spell;
use crate::games::{self, Facts, HintStep};
use crate::work::Work;

/// The easiest deduction, and any more that it takes to change something on the player's board by
/// a move that `is_good`. `None` if no deduction leads to one.
pub fn hint(
    view: View<'_>,
    work: &Work,
    workspace: &mut LargeWorkspace,
    is_good: &dyn Fn(Move) -> Result<bool>,
) -> Result<Option<games::Hint>> {
    let mut deducer = Deducer::new(view, workspace);
    let mut earlier = Vec::new();
    loop {
        work.check()?;
        let deduction = match work.run(&mut deducer)? {
            Err(HintError::GameOver) if !earlier.is_empty() => return Ok(None),
            deduction => deduction?,
        };
        let lesson = Lesson::new(view, deduction, &mut deducer);
        match lesson.deduction.to_move().or_else(|| strike(view, &lesson)) {
            Some(next) if is_good(next)? => {
                return Ok(Some(in_steps(earlier, lesson, spell(next))));
            }
            // What follows from a guess that is not taken is of no use.
            Some(_) if lesson.is_mistake() || lesson.deduction.reason() == Reason::Trial => {
                return Ok(None);
            }
            // With marks that are kept up, the player has seen this already.
            None if view.has_auto_notes() && deducer.is_unique() => continue,
            _ => earlier.push(lesson),
        }
    }
}

/// Strikes out a mark that the deduction removes, if marks are kept up and show one.
fn strike(view: View<'_>, lesson: &Lesson) -> Option<Move> {
    let shown = |(cell, digits): (_, Digits)| {
        let digits = Digits::from_bits(digits.bits() & view.notes(cell).bits());
        (view.has_auto_notes() && !digits.is_empty()).then_some(Move::Note(cell, digits))
    };
    lesson.deduction.removals().find_map(shown)
}

fn in_steps(earlier: Vec<Lesson>, last: Lesson, next: games::Move) -> games::Hint {
    // The easiest deduction stays, and those that have a bearing on the last.
    let mut kept = vec![last];
    for (index, lesson) in earlier.into_iter().enumerate().rev() {
        if index == 0 || kept.iter().any(|later| later.relies_on(&lesson)) {
            kept.push(lesson);
        }
    }
    kept.reverse();

    let first = &kept[0];
    let mut steps = vec![
        HintStep { text: first.look(), cells: first.area() },
        HintStep { text: first.technique(), cells: first.pattern() },
        HintStep { text: first.conclusion(), cells: first.targets() },
    ];
    if let [_, between @ .., last] = &kept[..] {
        for group in
            [between, std::slice::from_ref(last)].into_iter().filter(|group| !group.is_empty())
        {
            let text = group.iter().map(Lesson::in_full).collect::<Vec<_>>().join("\n");
            steps.push(HintStep { text, cells: group.iter().flat_map(Lesson::targets).collect() });
        }
    }
    let json = json!({
        "reason": first.name(),
        "rating": number(first.deduction.rating()),
        "deductions": kept.iter().map(Lesson::json).collect::<Value>(),
    });
    games::Hint { steps, next, json }
}

/// Every deduction from the position to a solution, with the keys `steps` and `rating`.
pub fn path(view: View<'_>, work: &Work, workspace: &mut LargeWorkspace) -> Result<Facts> {
    let mut deducer = Deducer::new(view, workspace);
    let (mut text, mut steps, mut hardest) = (String::new(), Vec::new(), Rating::from_tenths(0));
    loop {
        work.check()?;
        let lesson = match work.run(&mut deducer)? {
            Err(HintError::GameOver) => break,
            deduction => Lesson::new(view, deduction?, &mut deducer),
        };
        ensure!(!lesson.is_mistake(), "{}", lesson.technique());
        let (rating, words) = (lesson.deduction.rating(), lesson.in_full());
        hardest = hardest.max(rating);
        steps.push(lesson.json());
        writeln!(text, "{:>3}. [{rating}] {}", steps.len(), words.replace('\n', "\n         "))?;
    }
    let rating = Some(hardest).filter(|_| deducer.is_unique());
    text.extend(rating.map(described));
    Ok(Facts { json: json!({ "steps": steps, "rating": rating.map(number) }), text })
}
