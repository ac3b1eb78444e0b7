//! A mine map, a position, or a board that awaits its first click.

use std::sync::Arc;

use anyhow::{Result, bail};
use gridlet_core::mines::{self, Difficulty, Move, Promise, Rules, Shown, Tile};
use gridlet_core::{Cell, Game as _};
use serde_json::{Value, json};

use super::engine::{self, Game, MineMap, Position};
use super::play::MinesPlay;
use super::{NOTATION, answer, formats, generate, request, words};
use crate::games::{Play, Puzzle, Report, Search, json_grid, save_bytes};
use crate::options::Options;
use crate::render::{Canvas, Picture, style};
use crate::work::Work;

#[derive(Clone)]
pub struct MinesPuzzle {
    /// Before any move, with its mines if they are known.
    pub game: Arc<Game>,
    pub origin: Origin,
    /// Whether the generator had to settle for a board that can be cleared without its limits.
    pub has_idle_limits: bool,
    /// What the generator has made sure of.
    pub difficulty: Option<Difficulty>,
}

#[derive(Clone)]
pub enum Origin {
    Map,
    /// The mines will be laid around the first click.
    Awaited {
        promise: Promise,
        difficulty: Option<Difficulty>,
        seed: u64,
    },
    /// Numbers without mines. Some are dealt only for play.
    Position(Arc<Position>),
}

impl MinesPuzzle {
    pub fn laid(game: Game) -> Self {
        Self::new(game, Origin::Map)
    }

    pub fn new(game: Game, origin: Origin) -> Self {
        Self { game: Arc::new(game), origin, has_idle_limits: false, difficulty: None }
    }

    pub fn awaited(rules: Rules<'static>, wanted: mines::Options, seed: u64) -> Result<Self> {
        let mut game = Game::empty(rules);
        let (size, mines) = wanted.board(rules);
        game.clear(size, mines)?;
        let mines::Options { promise, difficulty, .. } = wanted;
        Ok(Self::new(game, Origin::Awaited { promise, difficulty, seed }))
    }

    pub fn position(position: Position) -> Self {
        Self::new(Game::empty(position.rules()), Origin::Position(Arc::new(position)))
    }

    /// Lays the mines of a board that awaits them in `game`, for a first click at `start`.
    pub fn lay(&self, game: &mut Game, start: Cell, work: &Work) -> Result<()> {
        if let Origin::Awaited { promise, difficulty, seed } = self.origin {
            let mut wanted =
                mines::Options::new(game.view().size(), game.view().mine_count(), start);
            (wanted.promise, wanted.difficulty) = (promise, difficulty);
            generate::lay(game, wanted, seed, work)?;
        }
        Ok(())
    }

    /// The same mines, with enough numbers shown that no other layout fits.
    fn on_paper(&self) -> Result<Self> {
        let (mut game, work) = (*self.game, Work::default());
        if let Origin::Position(_) = self.origin {
            return Ok(self.clone());
        }
        self.lay(&mut game, self.game.rules().centre(self.game.view().size()), &work)?;
        if !engine::is_unique(Self::laid(game).opened().view(), &work)? {
            generate::print(&mut game, None, 0, &work)?;
        }
        Ok(Self::laid(game))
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
}

pub fn json_map(map: &MineMap) -> Value {
    json_grid(map.size(), |cell| u8::from(map.is_mine(cell)))
}

/// What each safe cell of a laid game shows.
pub fn json_numbers(game: &Game) -> Value {
    json_grid(game.view().size(), |cell| match game.uncovered(cell) {
        Some(tile @ (Tile::Open(_) | Tile::Hidden)) => json_tile(game.rules(), tile),
        _ => Value::Null,
    })
}

/// The `board` key of a cell.
pub fn json_tile(rules: Rules<'_>, tile: Tile) -> Value {
    match tile {
        Tile::Open(shown) => {
            let text = Shown(rules, shown).to_string();
            text.parse::<i64>()
                .ok()
                .filter(|it| it.to_string() == text)
                .map_or(text.into(), Value::from)
        }
        Tile::Hidden => "?".into(),
        Tile::Mine | Tile::Exploded => "*".into(),
        Tile::Hole => "hole".into(),
        _ => Value::Null,
    }
}

impl Report for MinesPuzzle {
    fn json(&self) -> Value {
        let mut json = self.with_view(|view| {
            let board = json_grid(view.size(), |cell| json_tile(view.rules(), view.at(cell)));
            json!({ "mine_count": view.mine_count(), "board": board })
        });
        if let Some(map) = self.map() {
            json["mines"] = json_map(map);
            json["start"] = json!(map.start().map(|cell| NOTATION.numbers(map.size(), cell)));
            json["head_start"] = map.details().head_start.into();
            for (key, cells) in formats::marked_cells(map) {
                json[key] = cells.into();
            }
            if !self.game.rules().is_classic() {
                json["numbers"] = json_numbers(&self.game);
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
        let level = self.difficulty.map_or("", |it| request::DIFFICULTIES[it as usize]);
        Ok(self.on_paper()?.drawn().at_level(level))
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

    fn check(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::judge(self, search)?))
    }

    fn rate(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::rate(self, search)?))
    }

    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn Play>> {
        let mut board = self.clone();
        if let (Origin::Position(position), None) = (&self.origin, self.game.mine_map()) {
            let map = engine::deal(position, seed, &Work::new(options.time()?))?;
            board.game = Arc::new(Game::resume(map, position.view())?);
        }
        Ok(Box::new(MinesPlay::new(board)))
    }

    fn shortfall(&self) -> Option<&'static str> {
        self.has_idle_limits.then_some(
            "found no board that needs the rules on where mines lie: they rule out too little with this size and number of mines",
        )
    }

    fn encode(&self) -> Result<Vec<u8>> {
        self.to_bytes()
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
