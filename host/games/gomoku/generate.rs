//! Random openings, and positions with a forced win to find.

use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use gridlet_core::gomoku::{self, ClassicWorkspace, Generator, Level, Phase};
use gridlet_core::random::{self, Rng};
use gridlet_core::{Game, Player};

use super::answer::DIFFICULTIES;
use super::puzzle::GomokuPuzzle;
use super::{Position, think};
use crate::games::Seeded;
use crate::options::Options;
use crate::work::Work;

const USUAL_STONES: u16 = 3;
/// The games that are played out in search of a problem.
const GAMES: usize = 200;
const PROOF_NODES: u32 = 4000;

pub fn generator(empty: Position, options: &Options) -> Result<Seeded<GomokuPuzzle>> {
    let area = empty.view().size().area() as u16;
    let stones = options.number("stones", 0..=area - 1)?;
    let Some(longest) = options.choice("difficulty", &DIFFICULTIES)? else {
        let stones = stones.unwrap_or(USUAL_STONES.min(area / 4));
        return Ok(Box::new(move |seed, work| {
            Ok(GomokuPuzzle::new(opening(&empty, stones, seed, work)?))
        }));
    };
    ensure!(stones.is_none(), "--stones and --difficulty cannot be combined");
    let easier = DIFFICULTIES.iter().map(|grade| grade.1).filter(|&stones| stones < longest).max();
    let lengths = easier.unwrap_or(2) + 1..=longest;
    ensure!(*lengths.start() < area, "the board is too small for so long a win");
    Ok(Box::new(move |seed, work| problem(&empty, &lengths, seed, work)))
}

fn opening(empty: &Position, stones: u16, seed: u64, work: &Work) -> Result<Position> {
    let options = gomoku::Options::default().with_stones(stones);
    let workspace = &mut ClassicWorkspace::new();
    let mut generator = Generator::new(empty.rules(), options, random::seeded(seed), workspace);
    Ok(Position::new(work.run(&mut generator)??))
}

/// Lets two careless players play until one of them has a win of the right length.
fn problem(
    empty: &Position,
    lengths: &RangeInclusive<u16>,
    seed: u64,
    work: &Work,
) -> Result<GomokuPuzzle> {
    let mut rng = random::seeded(seed);
    let stones = USUAL_STONES.min(empty.view().size().area() as u16 / 8);
    for _ in 0..GAMES {
        let mut game = opening(empty, stones, rng.next_u64(), work)?;
        // A position has no place for captured stones.
        let is_plain = |game: &Position| {
            [Player::Black, Player::White].iter().all(|&side| game.view().captured_by(side) == 0)
        };
        while !game.status().is_over() && is_plain(&game) {
            let record = GomokuPuzzle::of_stones(&game)?;
            let win = think::prove_within::<{ think::PLIES }>(
                record.start.view(),
                PROOF_NODES,
                &[],
                work,
            )?;
            work.check()?;
            if game.view().phase() == Phase::Play
                && win.is_some_and(|win| lengths.contains(&win.stones))
            {
                return Ok(record);
            }
            game.play(think::choose(game.view(), Level::Easy, rng.next_u64(), &[], work)?)?;
        }
    }
    bail!("{GAMES} games of this variant had no forced win of that length; try another difficulty")
}
