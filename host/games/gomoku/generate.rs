//! Random openings, and positions with a forced win to find.

use anyhow::{Result, ensure};
use gridlet_core::gomoku::{self, Difficulty};
use gridlet_core::{Game, Playable, random};

use super::Position;
use super::puzzle::GomokuPuzzle;
use crate::games::Seeded;
use crate::options::Options;

const USUAL_STONES: u16 = 3;
pub const DIFFICULTIES: [(&str, Difficulty); 4] = [
    ("easy", Difficulty::Easy),
    ("medium", Difficulty::Medium),
    ("hard", Difficulty::Hard),
    ("expert", Difficulty::Expert),
];

pub fn generator(empty: GomokuPuzzle, options: &Options) -> Result<Seeded<GomokuPuzzle>> {
    let size = empty.start.view().size();
    let area = size.area() as u16;
    let (stones, usual) = (options.number("stones", 0..=area - 1)?, gomoku::Options::default());
    let (wanted, bytes) = match options.choice("difficulty", &DIFFICULTIES)? {
        None => (usual.with_stones(stones.unwrap_or(USUAL_STONES.min(area / 4))), 0),
        Some(grade) => {
            ensure!(stones.is_none(), "--stones and --difficulty cannot be combined");
            ensure!(*grade.stones().start() < area, "the board is too small for so long a win");
            (usual.with_difficulty(grade), Difficulty::memory(size))
        }
    };
    Ok(Box::new(move |seed, work| {
        let mut game: Position = empty.start.clone();
        let job = game.generating(wanted, random::seeded(seed));
        work.generate(&mut game, job, bytes..=bytes)?;
        Ok(GomokuPuzzle::new(game, empty.has_fixed_size))
    }))
}
