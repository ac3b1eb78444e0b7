//! Games of the engine against itself, which the weights are fitted to.
//!
//! A game is one line: `freestyle` or `renju`, then each stone as `h8` if it was random, or as
//! `h8:score:depth` if it was searched for.

use std::fmt::Write as _;

use gridlet::games::gomoku::rules_of;
use gridlet_core::gomoku::{Classic, Engine, Level, Move, Point, PointName, Puzzle, Settings};
use gridlet_core::random::{self, Rng, XorShiftRng, below};
use gridlet_core::{Arena, Cell, Game, Size, Task};

/// An opening that the engine thinks more lopsided than this is thrown away.
const LOPSIDED: i16 = 330;
/// One move in so many is a poor one, since a search has to judge what follows those too.
const BLUNDER_RATE: usize = 14;
const LONGEST_GAME: usize = 150;
pub const DECIDED: i16 = 29_000;

/// The empty board of freestyle or of renju.
pub fn empty_board(is_renju: bool) -> Option<Classic<'static>> {
    let rules = rules_of(if is_renju { 4 } else { 0 }, Size::of::<15, 15>(), false)?;
    Puzzle::new(rules).ok().map(Classic::new)
}

/// One for freestyle and one for renju, so that neither's tables are built twice.
pub type Workspaces = [Vec<u64>; 2];

pub fn workspaces() -> Workspaces {
    [(); 2].map(|()| vec![0; Arena::words(Settings::NETWORK_TABLES)])
}

pub struct SelfPlay {
    nodes: u32,
    /// The games of renju, in a hundred.
    renju: usize,
    rng: XorShiftRng,
    workspaces: Workspaces,
}

impl SelfPlay {
    pub fn new(nodes: u32, renju: usize, seed: u64) -> Self {
        Self { nodes, renju, rng: random::seeded(seed), workspaces: workspaces() }
    }

    /// Plays a game, unless its random opening is unfair.
    pub fn game(&mut self) -> Option<String> {
        let is_renju = below(&mut self.rng, 100) < self.renju;
        let mut record = String::from(if is_renju { "renju" } else { "freestyle" });
        let mut game = empty_board(is_renju)?;
        let size = game.view().size();
        let anchor =
            Cell::new(2 + below(&mut self.rng, 11) as u8, 2 + below(&mut self.rng, 11) as u8);
        let (opening, spread) = (2 + below(&mut self.rng, 7), 2 + below(&mut self.rng, 3) as u8);

        let mut decided_moves = 0;
        for stone in 0..LONGEST_GAME {
            let is_blunder = stone > opening && below(&mut self.rng, BLUNDER_RATE) == 0;
            if stone < opening || is_blunder {
                let cell = match is_blunder {
                    true => self.search(&game, Level::Easy, is_renju)?.0,
                    false => self.random_point(&game, anchor, spread)?,
                };
                game.play(Move::Place(cell)).ok()?;
                write!(record, " {}", PointName::of(cell, size)).ok()?;
            } else {
                let (cell, score, depth) = self.search(&game, Level::Expert, is_renju)?;
                if stone == opening && score.abs() > LOPSIDED {
                    return None;
                }
                game.play(Move::Place(cell)).ok()?;
                write!(record, " {}:{score}:{depth}", PointName::of(cell, size)).ok()?;
                decided_moves += usize::from(score >= DECIDED);
            }
            if game.status().is_over() || decided_moves > 4 {
                break;
            }
        }
        Some(record)
    }

    fn search(&mut self, game: &Classic, level: Level, is_renju: bool) -> Option<(Cell, i16, u8)> {
        let arena = Arena::new(&mut self.workspaces[usize::from(is_renju)]);
        let mut engine = Engine::new(game.view(), arena).with_level(level).with_nodes(self.nodes);
        let settings = engine.job.settings();
        (settings.plies, settings.seed) = (Settings::DEEP_PLIES, self.rng.next_u32());
        settings.has_network = true;
        let choice = engine.finish().ok()?;
        Some((choice.next.cell()?, choice.score, choice.depth))
    }

    fn random_point(&mut self, game: &Classic, anchor: Cell, spread: u8) -> Option<Cell> {
        let mut shift = |from: u8| {
            (from + below(&mut self.rng, usize::from(2 * spread + 1)) as u8).wrapping_sub(spread)
        };
        let cells = std::iter::repeat_with(|| Cell::new(shift(anchor.row), shift(anchor.column)));
        cells.take(100).find(|&cell| game.view().at(cell) == Point::Empty)
    }
}
