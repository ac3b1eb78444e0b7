//! Making puzzles: at random, or from a picture.

use std::sync::Arc;

use anyhow::{Result, bail};
use gridlet_core::nonogram::{
    Clarifier, Difficulty, GenerateError, Generator, HillClimber, Options, Rules,
};
use gridlet_core::{Size, random};

use super::answer::Answer;
use super::puzzle::NonogramPuzzle;
use super::sheet::Sheet;
use super::{CorePuzzle, with_workspace};
use crate::work::{Stopped, Work};

/// All that it takes to make a puzzle from a seed.
pub struct Recipe {
    pub rules: Rules<'static>,
    pub source: Source,
}

pub enum Source {
    Random(Size, Difficulty),
    /// A puzzle that has its picture, and the difficulty down to which givens should bring it.
    Picture(Sheet, Option<Difficulty>),
}

impl Recipe {
    pub fn make(&self, seed: u64, work: &Work) -> Result<NonogramPuzzle> {
        match &self.source {
            &Source::Random(size, difficulty) => self.random(size, difficulty, seed, work),
            Source::Picture(sheet, difficulty) => self.pictured(sheet, *difficulty, seed, work),
        }
    }

    fn random(
        &self,
        size: Size,
        difficulty: Difficulty,
        seed: u64,
        work: &Work,
    ) -> Result<NonogramPuzzle> {
        let (rules, options) =
            (self.rules, Options::default().with_size(size).with_difficulty(difficulty));
        let mut made = with_workspace(size, rules.colors(), |workspace| {
            work.run(&mut Generator::new(rules, options, random::seeded(seed), workspace))
        })?;
        if difficulty > Difficulty::Line && matches!(made, Err(GenerateError::GaveUp)) {
            made = with_workspace(size, rules.colors(), |workspace| {
                work.run(&mut HillClimber::new(rules, options, random::seeded(seed), workspace))
            })?;
        }
        match made {
            Err(error @ GenerateError::GaveUp) if difficulty > Difficulty::Line => {
                bail!("{error}; a small board is seldom that hard, so try a larger one")
            }
            Err(error @ GenerateError::GaveUp) => {
                bail!("{error}; try another size")
            }
            made => Ok(NonogramPuzzle::trusted(rules, Sheet::of_core(&made?))),
        }
    }

    fn pictured(
        &self,
        sheet: &Sheet,
        difficulty: Option<Difficulty>,
        seed: u64,
        work: &Work,
    ) -> Result<NonogramPuzzle> {
        let mut puzzle = sheet.core(self.rules)?;
        puzzle.hide_lengths(seed as u32);
        if let Some(difficulty) = difficulty {
            Self::clarify(&mut puzzle, difficulty, work)?;
        }
        let verdict = Answer::find(puzzle.view(), 2, work)?;
        let sheet = Sheet { look: sheet.look.clone(), ..Sheet::of_core(&puzzle) };
        Ok(NonogramPuzzle {
            verdict: Some(Arc::new(verdict)),
            ..NonogramPuzzle::trusted(self.rules, sheet)
        })
    }

    /// If half of the time is not enough to find the fewest givens, some more will do.
    fn clarify(puzzle: &mut CorePuzzle, difficulty: Difficulty, work: &Work) -> Result<()> {
        with_workspace(puzzle.size(), puzzle.clues().colors(), |workspace| {
            let mut clarifier = Clarifier::new(puzzle, workspace).with_difficulty(difficulty);
            match work.at_most(work.left() / 2).run(&mut clarifier) {
                Err(Stopped::OutOfTime) if clarifier.is_unique() => clarifier.stop(),
                finished => finished??,
            };
            Ok(())
        })
    }
}
