//! Makes boards, for the screen and for paper.

use anyhow::{Result, bail};
use gridlet_core::Game as _;
use gridlet_core::mines::{Difficulty, GenerateError, Grade, Options, Printer, Printing, Promise};
use gridlet_core::mines::{MAX_PUZZLE, Minelayer, Rules, puzzle_memory};
use gridlet_core::random::{self, Rng};

use super::engine::Game;
use super::puzzle::MinesPuzzle;
use crate::work::Work;

/// The layouts that are tried for one that makes a good puzzle on paper.
const PAPER_LAYOUTS: usize = 40;

/// Lays the mines that are `wanted` in `game`.
pub fn lay(game: &mut Game, wanted: Options, seed: u64, work: &Work) -> Result<Option<Grade>> {
    let ((size, mines), rules) = (wanted.board(game.rules()), game.rules());
    let (bytes, start) =
        (puzzle_memory(rules, size), wanted.start.unwrap_or_else(|| rules.centre(size)));
    let laid = work.lend(bytes..=bytes, |arena| {
        let mut layer = Minelayer::new(game, wanted, random::seeded(seed), arena);
        work.run(&mut layer).map(|outcome| outcome.map(|()| layer.job.grade()))
    });
    match laid?? {
        Ok(grade) => Ok(grade),
        Err(GenerateError::GaveUp) => bail!(
            "found no {size} board with {mines} mines that can be cleared from {start} without \
             guessing; ask for fewer mines, or allow guesses with `--guess`"
        ),
        Err(error @ GenerateError::NoLayout) => {
            bail!(
                "{error}: {mines} mines on {size}, starting at {start}; `--mines` sets another number"
            )
        }
        Err(error @ GenerateError::TooEasy) => {
            bail!("{error}; ask for more mines, or a larger board")
        }
        Err(error) => Err(error.into()),
    }
}

pub fn for_play(
    rules: Rules<'static>,
    wanted: Options,
    seed: u64,
    work: &Work,
) -> Result<MinesPuzzle> {
    let mut game = Game::empty(rules);
    let grade = lay(&mut game, wanted, seed, work)?;
    Ok(graded(game, grade))
}

/// A puzzle whose first click shows enough that only one layout fits.
pub fn for_paper(
    rules: Rules<'static>,
    wanted: Options,
    seed: u64,
    work: &Work,
) -> Result<MinesPuzzle> {
    let mut bare = wanted;
    bare.difficulty = None;
    if wanted.promise == Promise::NoGuess {
        bare.promise = Promise::SafeStart;
    }
    // A variant's page says "medium" unless another level is asked for.
    let has_levels = !rules.is_classic() && wanted.board(rules).0.area() <= MAX_PUZZLE;
    let difficulty = wanted.difficulty.or(has_levels.then_some(Difficulty::Medium));
    let (mut game, mut seeds) = (Game::empty(rules), random::seeded(seed));
    let mut best: Option<(_, MinesPuzzle)> = None;
    for _ in 0..PAPER_LAYOUTS {
        lay(&mut game, bare, seeds.next_u64(), work)?;
        let grade = print(&mut game, difficulty, seeds.next_u64(), work)?;
        let puzzle = graded(game, grade);
        let faults = [puzzle.difficulty != difficulty, puzzle.has_idle_limits];
        if faults == [false; 2] {
            return Ok(puzzle);
        }
        best = best.filter(|(fewest, _)| *fewest <= faults).or(Some((faults, puzzle)));
    }
    let is_as_asked =
        |it: &MinesPuzzle| wanted.difficulty.is_none_or(|asked| it.difficulty == Some(asked));
    best.map(|(_, puzzle)| puzzle).filter(is_as_asked).ok_or_else(|| GenerateError::TooEasy.into())
}

/// Has the first click of `game` show enough that only one layout fits.
pub fn print(
    game: &mut Game,
    difficulty: Option<Difficulty>,
    seed: u64,
    work: &Work,
) -> Result<Option<Grade>> {
    let bytes = puzzle_memory(game.rules(), game.view().size());
    let job = Printing::new(difficulty, random::seeded(seed));
    Ok(work.lend(bytes..=bytes, |arena| work.run(&mut Printer { job, subject: game, arena }))???)
}

fn graded(game: Game, grade: Option<Grade>) -> MinesPuzzle {
    let has_idle_limits = game.rules().has_limits() && grade.is_some_and(|it| !it.needs_limits);
    let difficulty = grade.and_then(|grade| grade.difficulty);
    MinesPuzzle { has_idle_limits, difficulty, ..MinesPuzzle::laid(game) }
}
