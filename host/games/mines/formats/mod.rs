//! Files of positions and of mine maps.

mod heading;
mod json;
mod mbf;
mod padding;
mod sections;
mod signs;
mod tatham;
mod text;
mod write;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::mines::{Details, PuzzleError, Rules, Tile};
use gridlet_core::{Cell, Size};

use self::sections::Sections;
use self::signs::Sign;
use self::tatham::GameId;
use self::text::Sheets;
pub use self::text::read_givens;
pub use self::write::{marked_cells, write};
use super::engine::{Game, MineMap, Position};
use super::puzzle::MinesPuzzle;
use super::{request, words};
use crate::games::{Puzzle, Sink};
use crate::input::{Input, excerpt};
use crate::options::Options;

pub const NAMES: [&str; 3] = ["map", "mine", "mbf"];

/// What a file says of one board, before any rules are applied.
pub struct Sheet {
    pub size: Size,
    pub mines: Option<u16>,
    pub content: Content,
    pub details: Details,
    /// Of a map: the cells that the first click also opens, and those that show `?`.
    pub given: Vec<Cell>,
    pub hidden: Vec<Cell>,
}

pub enum Content {
    /// The cells that hold mines, and any numbers that the file shows between them.
    Map { mines: Vec<Cell>, numbers: Vec<(Cell, Sign)> },
    /// Every cell, in reading order.
    Position(Vec<Sign>),
}

/// What the options or the variant say of the boards in a file.
#[derive(Clone, Copy)]
pub struct Known {
    pub size: Option<Size>,
    pub mines: Option<u16>,
}

/// Applies the variant's rules to a sheet.
type Build<'a> = &'a mut dyn FnMut(Sheet) -> Result<Box<dyn Puzzle>>;

impl Sheet {
    fn new(size: Size, mines: Option<u16>, content: Content) -> Self {
        Self { size, mines, content, details: Details::default(), given: vec![], hidden: vec![] }
    }

    pub fn board(&self, rules: Rules<'static>, options: &Options) -> Result<MinesPuzzle> {
        let mines = match (self.mines, request::mine_count(options)?) {
            (Some(own), Some(asked)) if own != asked => {
                bail!("the board has {own} mines, but --mines says {asked}")
            }
            (own, asked) => own.or(asked),
        };
        match &self.content {
            Content::Map { mines: cells, numbers } => {
                let start = request::start(options, self.size)?.or(self.details.start);
                let head_start = start.map_or(0, |_| self.details.head_start);
                let map = MineMap::new(rules, self.size, cells.iter().copied())?
                    .with_details(Details { start, head_start, ..self.details })?
                    .with_cells(&self.given, &self.hidden)?;
                let found = map.mine_count();
                if let Some(mines) = mines.filter(|&mines| mines != found) {
                    bail!("the map has {}, not {mines}", words::mines(found));
                }
                let game = Game::new(map);
                numbers.iter().try_for_each(|(cell, sign)| check_number(&game, *cell, sign))?;
                Ok(MinesPuzzle::laid(game))
            }
            Content::Position(signs) => {
                ensure!(
                    options.text("start").is_none() && self.details.start.is_none(),
                    "a start is for a mine map, not a position"
                );
                let mines = mines.with_context(|| {
                    format!("the number of mines is missing; give --mines N, or a first line such as `{}x10`", self.size)
                })?;
                let tiles = self.size.cells().zip(signs).map(|(cell, sign)| sign.tile(rules, cell));
                let tiles = tiles.collect::<Result<Vec<_>>>()?;
                let position = Position::new(rules, self.size, mines, tiles.iter().copied())?;
                for (cell, tile) in self.size.cells().zip(tiles) {
                    let is_false = tile == Tile::Hole && rules.weight(cell).is_some();
                    ensure!(!is_false, "these rules have no hole at {cell}");
                }
                Ok(MinesPuzzle::position(position))
            }
        }
    }
}

/// Numbers that do not fit are most likely a row of labels, or those of another variant.
fn check_number(game: &Game, cell: Cell, sign: &Sign) -> Result<()> {
    if game.rules().weight(cell).is_none()
        || game.uncovered(cell) == Some(sign.tile(game.rules(), cell)?)
    {
        return Ok(());
    }
    let advice = "; where the rules have a choice, the map's salt picks, so leave the numbers out";
    bail!("{}{}", PuzzleError::Mismatch(cell), if game.rules().is_truthful() { "" } else { advice })
}

pub fn read(
    mut input: Input,
    known: Known,
    options: &Options,
    build: Build<'_>,
    sink: Sink<'_>,
) -> Result<()> {
    let (name, notes) = (input.name().to_owned(), input.notes.clone());
    let named_mbf = name.to_lowercase().ends_with(".mbf");
    if named_mbf || mbf::may_start(input.head()) {
        let bytes = input.bytes()?;
        if named_mbf || mbf::has_its_length(&bytes) {
            let board = mbf::read(&bytes).and_then(build).context(name.clone());
            if board.is_ok() && options.text("start").is_none() {
                let note = "MBF holds no safe first click; `--start CELL` names one";
                notes.add(format!("{name}: {note}"));
            }
            let _ = sink(board);
            return Ok(());
        }
        input = Input::from_bytes(&name, bytes).noting(&notes);
    }
    let head = input.head_text();
    if json::may_start(&head) {
        read_objects(input, known, build, sink)
    } else if head.lines().any(|line| GameId::of_line(line).is_some()) {
        read_game_ids(input, build, sink)
    } else {
        Sheets::new(Sections::new(input, known, false)).read(build, sink)
    }
}

fn read_objects(input: Input, known: Known, build: Build<'_>, sink: Sink<'_>) -> Result<()> {
    let (name, notes, text) = (input.name().to_owned(), input.notes.clone(), input.text()?);
    for (number, object) in
        (1..).zip(serde_json::Deserializer::from_str(&text).into_iter::<json::Object>())
    {
        let (object, place) = (object.context(name.clone())?, format!("{name}: object {number}"));
        if !object.unread.is_empty() {
            let keys: Vec<_> =
                object.unread.keys().map(|it| format!("`{}`", excerpt(it))).collect();
            notes.add(format!("{place}: left out {}", words::listed(&keys)));
        }
        if sink(object.sheet(known.mines).and_then(&mut *build).context(place)).is_break() {
            break;
        }
    }
    Ok(())
}

fn read_game_ids(input: Input, build: Build<'_>, sink: Sink<'_>) -> Result<()> {
    let mut lines = input.lines();
    while let Some(line) = lines.next_line()?.map(str::trim) {
        let Some(id) = GameId::of_line(line) else {
            if !line.is_empty() && !line.starts_with(['#', '/']) {
                lines.note_at(lines.number(), "this line is no game ID, and is left out");
            }
            continue;
        };
        if sink(id.sheet().and_then(&mut *build).map_err(|cause| lines.error(cause))).is_break() {
            break;
        }
    }
    Ok(())
}
