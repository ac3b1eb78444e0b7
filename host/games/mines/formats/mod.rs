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
use gridlet_core::mines::{Rules, Tile};
use gridlet_core::{Cell, Size};

use self::sections::Sections;
use self::tatham::GameId;
pub use self::text::read_givens;
use super::engine::{Game, MineMap, Position};
use super::puzzle::MinesPuzzle;
use super::{request, words};
use crate::games::{Puzzle, Sink};
use crate::input::{Input, excerpt};
use crate::options::Options;

pub const NAMES: [&str; 3] = ["map", "mine", "mbf"];

/// What a file says of one board, before any rules are applied.
#[derive(Clone)]
pub struct Sheet {
    pub size: Size,
    pub mines: Option<u16>,
    pub content: Content,
    pub start: Option<Cell>,
    pub head_start: u8,
    pub salt: u32,
}

#[derive(Clone)]
pub enum Content {
    /// The cells that hold mines, and any numbers that the file shows between them.
    Map { mines: Vec<Cell>, numbers: Vec<(Cell, u8)> },
    /// Every cell, in reading order.
    Position(Vec<Tile>),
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
        Self { size, mines, content, start: None, head_start: 0, salt: 0 }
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
                let mut map =
                    MineMap::new(rules, self.size, cells.iter().copied())?.with_salt(self.salt);
                let found = map.mine_count();
                if let Some(mines) = mines.filter(|&mines| mines != found) {
                    bail!("the map has {}, not {mines}", words::mines(found));
                }
                check_numbers(&map, numbers)?;
                if let Some(start) = request::start(options, self.size)?.or(self.start) {
                    map = map.with_start(start)?.with_head_start(self.head_start);
                }
                Ok(MinesPuzzle::laid(Game::new(map)))
            }
            Content::Position(tiles) => {
                ensure!(
                    options.text("start").is_none() && self.start.is_none(),
                    "a start is for a mine map, not a position"
                );
                let mines = mines.with_context(|| {
                    format!("the number of mines is missing; give --mines N, or a first line such as `{}x10`", self.size)
                })?;
                let mut cells = self.size.cells().zip(tiles);
                if let Some((cell, _)) =
                    cells.find(|&(cell, &it)| it == Tile::Hole && rules.weight(cell).is_some())
                {
                    bail!("these rules have no hole at {cell}");
                }
                let mut position = Position::new(rules, self.size, mines)?;
                position.fill(tiles.iter().copied())?;
                Ok(MinesPuzzle::position(position))
            }
        }
    }
}

/// Numbers that do not fit are most likely a row of labels, or those of another variant.
fn check_numbers(map: &MineMap, numbers: &[(Cell, u8)]) -> Result<()> {
    if !numbers.is_empty() {
        let mut position = Position::new(map.rules(), map.size(), map.mine_count())?;
        let mut on_board = numbers.iter().filter(|&&(cell, _)| map.rules().weight(cell).is_some());
        on_board.try_for_each(|&(cell, shown)| position.open(cell, shown))?;
        Game::resume(*map, position.view())?;
        let game = Game::new(*map);
        if let Some((cell, _)) =
            numbers.iter().find(|&&(cell, shown)| game.number(cell).is_some_and(|own| own != shown))
        {
            bail!(
                "these rules could show the number in {cell}, but a map's salt picks another; leave the numbers out, or give a position"
            );
        }
    }
    Ok(())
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
                notes.add(format!(
                    "{name}: MBF holds no safe first click; `--start CELL` names one"
                ));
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
        read_grids(input, known, build, sink)
    }
}

fn read_objects(input: Input, known: Known, build: Build<'_>, sink: Sink<'_>) -> Result<()> {
    let (name, notes, text) = (input.name().to_owned(), input.notes.clone(), input.text()?);
    for (number, object) in
        (1..).zip(serde_json::Deserializer::from_str(&text).into_iter::<json::Object>())
    {
        let (object, place) = (object.context(name.clone())?, format!("{name}: object {number}"));
        if !object.unread.is_empty() {
            let keys =
                Vec::from_iter(object.unread.keys().map(|key| format!("`{}`", excerpt(key))));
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

fn read_grids(input: Input, known: Known, build: Build<'_>, sink: Sink<'_>) -> Result<()> {
    let mut sheets = text::Sheets::new(Sections::new(input, known));
    while let Some((line, sheet)) = sheets.next()? {
        let puzzle =
            sheet.and_then(|sheet| build(sheet).map_err(|cause| sheets.error_at(line, cause)));
        if sink(puzzle).is_break() {
            break;
        }
    }
    Ok(())
}

pub fn write(board: &MinesPuzzle, format: &str, out: &mut Vec<u8>) -> Result<()> {
    let map = || {
        board.map().with_context(|| {
            format!("`{format}` holds a mine map, but this is a position; use `mine`")
        })
    };
    match format {
        "mbf" => mbf::write(map()?, out),
        "map" => write::map(map()?, out),
        _ => {
            ensure!(
                board.map().is_none_or(|map| map.start().is_some()),
                "`mine` holds what a player sees, so a mine map needs a first click: add --start CELL"
            );
            board.with_view(|view| write::position(view, out))
        }
    }
}
