//! Making puzzles: at random, or from a picture.

use std::sync::Arc;

use anyhow::{Result, bail};
use gridlet_core::nonogram::{
    self, Clarifier, Clarifying, Difficulty, GenerateError, Options, Rules,
};
use gridlet_core::{Effort, Playable, Size, random};

use super::answer::Answer;
use super::gallery::Gallery;
use super::puzzle::NonogramPuzzle;
use super::reports::DIFFICULTIES;
use super::sheet::Sheet;
use super::{CoreGame, CorePuzzle};
use crate::work::{Stopped, Work};

/// All that it takes to make a puzzle from a seed.
pub struct Recipe {
    pub rules: Rules<'static>,
    pub source: Source,
}

pub enum Source {
    Random(Size, Difficulty),
    Gallery(Gallery, Difficulty),
    /// A puzzle that has its picture, and the difficulty down to which givens should bring it.
    Picture(Sheet, Option<Difficulty>),
}

impl Recipe {
    pub fn make(&self, seed: u64, work: &Work) -> Result<NonogramPuzzle> {
        let (sheet, verdict) = match &self.source {
            &Source::Random(size, difficulty) => (self.random(size, difficulty, seed, work)?, None),
            Source::Gallery(gallery, _) => (gallery.pick(self.rules, seed)?, None),
            Source::Picture(sheet, difficulty) => {
                let mut puzzle = sheet.core(self.rules)?;
                puzzle.hide_lengths(seed as u32);
                difficulty.map_or(Ok(()), |difficulty| clarify(&mut puzzle, difficulty, work))?;
                let verdict = Arc::new(Answer::find(puzzle.view(), 2, work)?);
                (Sheet { look: sheet.look.clone(), ..Sheet::of_core(&puzzle) }, Some(verdict))
            }
        };
        let mut puzzle = NonogramPuzzle::trusted(self.rules, sheet);
        puzzle.verdict = verdict;
        if let Source::Random(_, difficulty) | Source::Gallery(_, difficulty) = self.source {
            puzzle.level = DIFFICULTIES.iter().find(|it| it.1 == difficulty).map_or("", |it| it.0);
        }
        Ok(puzzle)
    }

    fn random(&self, size: Size, difficulty: Difficulty, seed: u64, work: &Work) -> Result<Sheet> {
        let mut game = CoreGame::empty(self.rules);
        let effort = if difficulty == Difficulty::Search { Effort::Most } else { Effort::Usual };
        let options = Options::default().with_size(size).with_difficulty(difficulty);
        let job = game.generating(options.with_effort(effort), random::seeded(seed));
        let bytes = nonogram::memory(size, self.rules.colors(), effort);
        match work.generate(&mut game, job, bytes..=bytes) {
            Err(error) if error.downcast_ref() == Some(&GenerateError::GaveUp) => {
                match difficulty {
                    Difficulty::Line => bail!("{error}; try another size"),
                    _ => bail!("{error}; a small board is seldom that hard, so try a larger one"),
                }
            }
            made => made.map(|()| Sheet::of_core(game.puzzle())),
        }
    }
}

/// If half of the time is not enough to find the fewest givens, some more will do.
fn clarify(puzzle: &mut CorePuzzle, difficulty: Difficulty, work: &Work) -> Result<()> {
    let bytes = |effort| Clarifying::memory(puzzle, effort);
    work.lend(bytes(Effort::Usual)..=bytes(Effort::Most), |mut arena| {
        let mut clarifier = Clarifier::new(puzzle, arena.lend()).down_to(difficulty, Effort::Most);
        match work.at_most(work.left() / 2).run(&mut clarifier) {
            Err(Stopped::OutOfTime) if clarifier.is_unique() => Ok(()),
            finished => Ok(finished?.map(drop)?),
        }
    })?
}
