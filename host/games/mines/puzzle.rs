//! A mine map, a position, or a board that awaits its first click.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use gridlet_core::mines::{self, Move, Promise, Rules, Tile};
use gridlet_core::{Game as _, Save, Size};
use serde_json::{Value, json};

use super::engine::{self, Game, MineMap, Position};
use super::play::MinesPlay;
use super::{NOTATION, answer, formats, words};
use crate::games::{
    Play, Puzzle, Report, Search, intern, join_parts, json_grid, save_bytes, split_parts,
};
use crate::options::Options;
use crate::render::{Canvas, Picture, style};
use crate::work::Work;

/// The promises, in the order that encoded puzzles number them.
const PROMISES: [Promise; 3] = [Promise::NoGuess, Promise::SafeStart, Promise::Opening];
/// How an encoded position spells a covered and a flagged cell. Lower bytes are numbers.
const COVERED: u8 = 255;
const FLAGGED: u8 = 254;

#[derive(Clone)]
pub struct MinesPuzzle {
    /// Before any move, with its mines if they are known.
    pub game: Arc<Game>,
    pub origin: Origin,
}

#[derive(Clone)]
pub enum Origin {
    Map,
    /// The mines will be laid around the first click.
    Awaited {
        promise: Promise,
        seed: u64,
    },
    /// Numbers without mines. Some are dealt only for play.
    Position(Arc<Position>),
}

impl MinesPuzzle {
    pub fn laid(game: Game) -> Self {
        Self { game: Arc::new(game), origin: Origin::Map }
    }

    pub fn awaited(rules: Rules<'static>, wanted: mines::Options, seed: u64) -> Result<Self> {
        let mut game = Game::empty(rules);
        let (size, mines) = wanted.board(rules);
        game.clear(size, mines)?;
        Ok(Self { game: Arc::new(game), origin: Origin::Awaited { promise: wanted.promise, seed } })
    }

    pub fn position(position: Position) -> Self {
        let game = Arc::new(Game::empty(position.rules()));
        Self { game, origin: Origin::Position(Arc::new(position)) }
    }

    /// The mine map, unless it is unknown or only made up.
    pub fn map(&self) -> Option<&MineMap> {
        self.game.mine_map().filter(|_| matches!(self.origin, Origin::Map))
    }

    /// The game after its first click, if the puzzle names one.
    pub fn opened(&self) -> Game {
        let mut game = *self.game;
        if let Some(start) = self.map().and_then(MineMap::start) {
            game.play(Move::Open(start)).expect("a puzzle's start can be opened");
        }
        game
    }

    /// Hands `look` what a solver has to go by.
    pub fn with_view<T>(&self, look: impl FnOnce(mines::View<'_>) -> T) -> T {
        match &self.origin {
            Origin::Position(position) => look(position.view()),
            _ => look(self.opened().view()),
        }
    }

    pub fn drawn(&self) -> Picture {
        self.with_view(|view| Picture::of(&view).titled(words::mines(view.mine_count())))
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
            (&[0, promise, ref seed @ ..], None) if !save.is_empty() => Origin::Awaited {
                promise: *PROMISES.get(usize::from(promise)).context(DAMAGED)?,
                seed: u64::from_le_bytes(seed.try_into().context(DAMAGED)?),
            },
            (&[1, width, height, low, high, ref tiles @ ..], map) => {
                let size = Size::new(width, height).filter(|size| size.area() == tiles.len());
                let tiles = tiles.iter().map(|&byte| match byte {
                    COVERED => Tile::Covered,
                    FLAGGED => Tile::Flagged,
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
        Ok(Self { game: Arc::new(game), origin })
    }
}

fn encode_position(view: mines::View<'_>) -> Vec<u8> {
    let (size, [low, high]) = (view.size(), view.mine_count().to_le_bytes());
    let tiles = size.cells().map(|cell| match view.at(cell) {
        Tile::Open(shown) => shown,
        Tile::Flagged => FLAGGED,
        _ => COVERED,
    });
    [1, size.width(), size.height(), low, high].into_iter().chain(tiles).collect()
}

pub fn json_map(map: &MineMap) -> Value {
    json_grid(map.size(), |cell| u8::from(map.is_mine(cell)))
}

/// The `board` key of a cell.
pub fn json_tile(tile: Tile) -> Value {
    match tile {
        Tile::Open(shown) => shown.into(),
        Tile::Mine | Tile::Exploded => "*".into(),
        Tile::Hole => "hole".into(),
        _ => Value::Null,
    }
}

impl Report for MinesPuzzle {
    fn json(&self) -> Value {
        let mut json = self.with_view(|view| {
            let board = json_grid(view.size(), |cell| json_tile(view.at(cell)));
            json!({ "mine_count": view.mine_count(), "board": board })
        });
        if let Some(map) = self.map() {
            json["mines"] = json_map(map);
            json["start"] = json!(map.start().map(|cell| NOTATION.numbers(map.size(), cell)));
            json["head_start"] = map.details().head_start.into();
            if !self.game.rules().is_truthful() {
                json["numbers"] = json_grid(map.size(), |cell| self.game.number(cell));
            }
        }
        json
    }

    fn text(&self) -> Canvas {
        let picture = self.drawn();
        let mut canvas = picture.canvas();
        canvas.push_text(&picture.title, style::PLAIN);
        canvas
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.drawn())
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        formats::write(self, format, out)
    }

    fn leaves_out(&self, format: &str) -> Option<&'static str> {
        Some(match (format, self.map()?.start()) {
            ("mbf", Some(_)) => "`mbf` has no place for the safe first click; `map` keeps it",
            ("mine", _) => {
                "`mine` holds the first click's numbers, not the mines; `map` keeps both"
            }
            _ => return None,
        })
    }

    fn fills_file(&self, format: &str) -> bool {
        format == "mbf"
    }
}

impl Puzzle for MinesPuzzle {
    fn solve(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::Solution::of(self, search)?))
    }

    fn check(&self, options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        self.rate(options, search)
    }

    fn rate(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::judge(self, search)?))
    }

    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn Play>> {
        let mut board = self.clone();
        if let (Origin::Position(position), None) = (&self.origin, self.game.mine_map()) {
            let map = engine::deal(position, seed, &Work::new(options.time()?))?;
            board.game = Arc::new(Game::resume(map, position.view())?);
        }
        Ok(Box::new(MinesPlay::new(board)))
    }

    /// The tables unless classic, the core's save if there is a game, and the origin.
    fn encode(&self) -> Result<Vec<u8>> {
        let rules = self.game.rules();
        let tables = if rules == Rules::CLASSIC { &[] } else { rules.tables() };
        let origin = match &self.origin {
            Origin::Map => Vec::new(),
            Origin::Awaited { promise, seed } => {
                let promise = PROMISES.iter().position(|known| known == promise).unwrap_or(0) as u8;
                [&[0, promise][..], &seed.to_le_bytes()].concat()
            }
            Origin::Position(position) => encode_position(position.view()),
        };
        let undealt = matches!(self.origin, Origin::Position(_)) && self.game.mine_map().is_none();
        let save = if undealt { Vec::new() } else { save_bytes(&*self.game)? };
        Ok(join_parts(&[tables, &save, &origin]))
    }

    fn tables(&self) -> &[u8] {
        self.game.rules().tables()
    }

    fn export(&self) -> Result<Vec<u8>> {
        if let Origin::Position(_) = self.origin {
            bail!("a position has no mines to export; give a mine map");
        }
        save_bytes(&*self.game)
    }
}
