//! The solutions that a variant's hooks bear out.

use std::collections::{HashSet, VecDeque};

use anyhow::Result;
use gridlet_core::Cell;
use gridlet_core::nonogram;

use super::answer::Answer;
use super::puzzle::NonogramPuzzle;
use super::sheet::Sheet;
use crate::games::{Move, Referee};
use crate::work::{Stopped, Work};

/// A hook may refuse every one of countless solutions, and a hint should not wait for them all.
pub const MOST_REFUSED: usize = 256;

/// A solution, and moves towards it that win under the hooks.
pub struct Plan {
    pub picture: Vec<u8>,
    pub moves: Vec<Move>,
}

#[derive(Default)]
pub struct Survey {
    pub plans: Vec<Plan>,
    /// The solutions for which no winning order was found, which does not prove that there is none.
    pub refused: usize,
    /// Whether every solution of the clues was tried.
    pub is_complete: bool,
}

impl Survey {
    /// Plays the solutions of `puzzle` that keep `givens` from the position of `referee`, until
    /// `limit` have won or the time is up.
    pub fn of(
        puzzle: &NonogramPuzzle,
        givens: &[(Cell, u8)],
        limit: usize,
        referee: &dyn Referee,
        work: &Work,
    ) -> Result<Self> {
        let (mut survey, sheet) = (Self::default(), &*puzzle.sheet);
        let mut branch = Sheet { picture: None, ..sheet.clone() };
        let (mut waiting, mut seen) = (VecDeque::from([givens.to_vec()]), HashSet::new());
        // The solver keeps two solutions, so the others are reached by giving a cell in which those
        // differ each of its values. Breadth first, so that one refused cell does not use up the tries.
        while let Some(givens) = waiting.pop_front() {
            branch.givens = givens;
            let answer = Answer::find(branch.compact(puzzle.rules)?.view(), 2, work)?;
            for picture in answer.solutions.iter().filter(|&it| seen.insert(it.clone())).cloned() {
                if survey.plans.len() >= limit || survey.refused == MOST_REFUSED {
                    return Ok(survey);
                }
                match winning_order(sheet, &picture, referee, work) {
                    Err(Stopped::OutOfTime) => return Ok(survey),
                    Err(stopped) => return Err(stopped.into()),
                    // A hook may declare the win before two solutions part.
                    Ok(Some(moves)) if survey.plans.iter().all(|plan| plan.moves != moves) => {
                        survey.plans.push(Plan { picture, moves });
                    }
                    Ok(_) => survey.refused += 1,
                }
            }
            let choice = |cell, color| [&branch.givens[..], &[(cell, color)]].concat();
            match answer.differences.first() {
                Some(&cell) => waiting.extend((0..=sheet.colors()).map(|it| choice(cell, it))),
                None if answer.is_unique() || answer.is_impossible() => {}
                None => return Ok(survey),
            }
        }
        Ok(Self { is_complete: true, ..survey })
    }
}

/// Moves towards `picture` that win from the position of `referee`: wrong marks go, then come the
/// fills, and crosses only where a hook waits for them.
pub fn winning_order(
    sheet: &Sheet,
    picture: &[u8],
    referee: &dyn Referee,
    work: &Work,
) -> Result<Option<Vec<Move>>, Stopped> {
    let mark = |cell: Cell| referee.play().at(cell).as_u64();
    let cells = sheet.size.cells().zip(picture.iter().copied());
    let unsettled = cells.filter(|&(cell, color)| mark(cell) != Some(color.into()));
    let wrong = unsettled.clone().filter(|&(cell, _)| mark(cell).is_some());
    let (crosses, fills): (Vec<_>, Vec<_>) = unsettled.partition(|&(_, color)| color == 0);
    let erasures = wrong.map(|(cell, _)| nonogram::Move::Erase(cell));
    let marks = fills.into_iter().chain(crosses);
    let moves = erasures.chain(marks.map(|(cell, it)| nonogram::Move::marking(cell, Some(it))));
    let moves = moves.map(|m| Move { action: m.into(), player: None });
    referee.winning_order(&moves.collect::<Vec<_>>(), work)
}
