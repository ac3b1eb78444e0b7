//! Puzzles spelled out, for IDs and saves.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use gridlet_core::mines::{self, Difficulty, Promise, Rules, Tile};
use gridlet_core::{Game as _, Save, Size};

use super::engine::{Game, Position};
use super::puzzle::{MinesPuzzle, Origin};
use crate::games::{intern, join_parts, save_bytes, split_parts};

/// The promises, in the order that encoded puzzles number them.
const PROMISES: [Promise; 3] = [Promise::NoGuess, Promise::SafeStart, Promise::Opening];
/// How an encoded position spells a covered, a flagged and a hidden cell. Lower bytes are numbers.
const COVERED: u8 = 255;
const FLAGGED: u8 = 254;
const HIDDEN: u8 = 253;

impl MinesPuzzle {
    /// The tables unless classic, the core's save if there is a game, and the origin.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let rules = self.game.rules();
        let tables = if rules == Rules::CLASSIC { &[] } else { rules.tables() };
        let origin = match &self.origin {
            Origin::Map => Vec::new(),
            Origin::Awaited { promise, difficulty, seed } => {
                let promise = PROMISES.iter().position(|known| known == promise).unwrap_or(0) as u8;
                let kind = promise + 16 * difficulty.map_or(0, Difficulty::numbers);
                [&[0, kind][..], &seed.to_le_bytes()].concat()
            }
            Origin::Position(position) => encode_position(position.view()),
        };
        let undealt = matches!(self.origin, Origin::Position(_)) && self.game.mine_map().is_none();
        let save = if undealt { Vec::new() } else { save_bytes(&*self.game)? };
        Ok(join_parts(&[tables, &save, &origin]))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let [tables, save, origin] = split_parts(bytes)?;
        let rules = match tables {
            [] => Rules::CLASSIC,
            tables => Rules::from_tables(intern(Rules::from_tables(tables)?.tables()))?,
        };
        let mut game = Game::empty(rules);
        if !save.is_empty() {
            game.restore(save)?;
            game.restart();
        }
        const DAMAGED: &str = "the puzzle is damaged";
        let origin = match (origin, game.mine_map()) {
            ([], Some(_)) => Origin::Map,
            (&[0, kind, ref seed @ ..], None) if !save.is_empty() => Origin::Awaited {
                promise: *PROMISES.get(usize::from(kind % 16)).context(DAMAGED)?,
                difficulty: Difficulty::ALL.into_iter().find(|it| it.numbers() == kind / 16),
                seed: u64::from_le_bytes(seed.try_into().context(DAMAGED)?),
            },
            (&[1, width, height, low, high, ref tiles @ ..], map) => {
                let size = Size::new(width, height).filter(|size| size.area() == tiles.len());
                let tiles = tiles.iter().map(|&byte| match byte {
                    COVERED => Tile::Covered,
                    FLAGGED => Tile::Flagged,
                    HIDDEN => Tile::Hidden,
                    shown => Tile::Open(shown),
                });
                let mines = u16::from_le_bytes([low, high]);
                let position = Position::new(rules, size.context(DAMAGED)?, mines, tiles)?;
                game =
                    map.map_or(Ok(Game::empty(rules)), |map| Game::resume(*map, position.view()))?;
                Origin::Position(Arc::new(position))
            }
            _ => bail!(DAMAGED),
        };
        Ok(Self::new(game, origin))
    }
}

fn encode_position(view: mines::View<'_>) -> Vec<u8> {
    let (size, [low, high]) = (view.size(), view.mine_count().to_le_bytes());
    let tiles = size.cells().map(|cell| match view.at(cell) {
        Tile::Open(shown) => shown,
        Tile::Flagged => FLAGGED,
        Tile::Hidden => HIDDEN,
        _ => COVERED,
    });
    [1, size.width(), size.height(), low, high].into_iter().chain(tiles).collect()
}
