//! Working out the goal from the script, the options and the position.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::slide::{BLANK, RulesError, WALL};
use gridlet_core::{Cell, Size};

use super::labels::{Alphabet, Layout, MAX_TILE};
use super::variant::{SlideVariant, for_size};
use super::{NOTATION, cars, formats};
use crate::input::{excerpt, tidy};

/// A goal from `--goal` or from a file, which overrides the script's.
pub enum Wish {
    Grid(Layout),
    BlankFirst,
    /// A block, and the cell for its top left corner.
    Target(String, String),
}

impl Wish {
    pub fn parse(text: &str, alphabet: Option<Alphabet>, size: Option<Size>) -> Result<Self> {
        let text = tidy(text);
        let is_cell = |cell: &str| NOTATION.parse(Size::of::<255, 255>(), cell).is_ok();
        Ok(match text.trim().split_once(' ') {
            None if text.trim().eq_ignore_ascii_case("blank-first") => Self::BlankFirst,
            Some((name, cell)) if name.len() <= 2 && cell.contains(['r', 'R']) && is_cell(cell) => {
                Self::Target(name.into(), cell.into())
            }
            _ => Self::Grid(formats::read_one(&text, alphabet, size)?),
        })
    }

    pub fn size(&self) -> Option<Size> {
        if let Self::Grid(goal) = self { Some(goal.size) } else { None }
    }
}

pub fn script_walls(variant: &SlideVariant, size: Size) -> Result<Vec<Cell>> {
    let walls = variant.walls.iter().map(|walls| for_size(walls, size)?.cells(NOTATION, size));
    Ok(walls.collect::<Result<Vec<_>>>()?.concat())
}

fn script_goal(variant: &SlideVariant, size: Size) -> Result<Option<Vec<u16>>> {
    let Some(arg) = &variant.goal else { return Ok(None) };
    let goal = variant.grid(arg, Some(size))?;
    if goal.size != size {
        return Err(arg.error(format!("the goal is {}, but the board is {size}", goal.size)));
    }
    Ok(Some(goal.labels))
}

/// The tiles in reading order around `walls`, with the blank first or last.
pub fn in_order(size: Size, walls: &[Cell], is_blank_first: bool) -> Vec<u16> {
    let open = size.cells().filter(|cell| !walls.contains(cell)).count() as u16;
    let mut labels = (1..=open).map(|nth| if is_blank_first { nth - 1 } else { nth % open });
    size.cells()
        .map(|cell| if walls.contains(&cell) { WALL } else { labels.next().unwrap_or(BLANK) })
        .collect()
}

/// Walls in `start` replace those of the script.
pub fn for_tiles(
    variant: &SlideVariant,
    wish: Option<&Wish>,
    size: Size,
    start: Option<&Layout>,
) -> Result<Vec<u16>> {
    let drawn = start.map(|start| start.cells_of(WALL)).filter(|walls| !walls.is_empty());
    let walls = drawn.map_or_else(|| script_walls(variant, size), Ok)?;
    let mut goal = match wish {
        Some(Wish::Grid(goal)) if goal.alphabet == Alphabet::Numbers => {
            let open =
                walls.iter().find(|&&cell| goal.at(cell) != WALL && !goal.labels.contains(&WALL));
            if let Some(cell) = open {
                bail!("{cell} is a wall, so the goal needs a `#` there");
            }
            return Ok(goal.labels.clone());
        }
        Some(Wish::Grid(_) | Wish::Target(..)) => {
            bail!("the goal is for blocks, but the board has tiles")
        }
        Some(Wish::BlankFirst) if variant.turning.is_some() => bail!(RulesError::BlankInLines),
        Some(Wish::BlankFirst) => in_order(size, &walls, true),
        None => script_goal(variant, size)?.unwrap_or_else(|| in_order(size, &walls, false)),
    };
    let has_blank = goal.contains(&BLANK);
    walls.iter().for_each(|&cell| goal[size.index(cell)] = WALL);
    let blanks = match (&variant.turning, &variant.blanks) {
        (Some(_), Some(blanks)) => {
            return Err(blanks.error("a board that has `rotate` has no blank"));
        }
        (Some(_), None) => 0,
        (None, Some(blanks)) => blanks.int(1..=size.area() - 1)?,
        (None, None) => has_blank.into(),
    };
    set_blanks(&mut goal, blanks);
    for tiles in &variant.equals {
        let numbers = tiles.list_of(|tile| tile.int(1..=MAX_TILE))?;
        if let Some(stranger) = numbers.iter().find(|tile| !goal.contains(tile)) {
            return Err(tiles.error(format!("the goal has no tile {stranger}")));
        }
        goal.iter_mut()
            .filter(|label| numbers.contains(label))
            .for_each(|label| *label = numbers[0]);
    }
    Ok(goal)
}

/// Takes out the highest tiles until there are `count` blanks or, for none, numbers the blanks.
pub fn set_blanks(goal: &mut [u16], count: usize) {
    let highest =
        |goal: &[u16]| goal.iter().copied().filter(|&label| label != WALL).max().unwrap_or(BLANK);
    while count == 0
        && let Some(blank) = goal.iter().position(|&label| label == BLANK)
    {
        goal[blank] = highest(goal) + 1;
    }
    for _ in goal.iter().filter(|&&label| label == BLANK).count()..count {
        if let Some(last) = goal.iter().rposition(|&label| label == highest(goal)) {
            goal[last] = BLANK;
        }
    }
}

pub fn for_blocks(
    variant: &SlideVariant,
    wish: Option<&Wish>,
    layout: &Layout,
) -> Result<Vec<u16>> {
    if variant.has_cars {
        cars::ensure_straight(layout)?;
    }
    let size = layout.size;
    let mut goal = vec![BLANK; size.area()];
    for cell in [layout.cells_of(WALL), script_walls(variant, size)?].concat() {
        goal[size.index(cell)] = WALL;
    }
    let picture = match wish {
        Some(Wish::Grid(picture)) if picture.alphabet == Alphabet::Letters => {
            Some(picture.labels.clone())
        }
        Some(Wish::Grid(_) | Wish::BlankFirst) => {
            bail!("the goal is for tiles, but the board has blocks")
        }
        Some(Wish::Target(name, cell)) => {
            place(&mut goal, layout, named(layout, name)?, NOTATION.parse(size, cell)?)?;
            return Ok(goal);
        }
        None => script_goal(variant, size)?,
    };
    let shown = goal.iter_mut().zip(picture.iter().flatten()).filter(|pair| *pair.1 != BLANK);
    shown.for_each(|(wanted, &label)| *wanted = label);
    // A goal that is asked for replaces the script's targets too.
    for call in variant.targets.iter().filter(|_| wish.is_none()) {
        let (name, corner) = (call[0].text()?, call[1].cell(NOTATION, size)?);
        let placed = named(layout, &name).and_then(|label| place(&mut goal, layout, label, corner));
        placed.map_err(|cause| call.error(cause))?;
    }
    if picture.is_none() && variant.targets.is_empty() {
        let (label, corner) = if variant.has_cars { cars::exit(layout) } else { largest(layout) }?;
        place(&mut goal, layout, label, corner)?;
    }
    Ok(goal)
}

/// The label of the block called `name`, in either letter case.
pub fn named(layout: &Layout, name: &str) -> Result<u16> {
    let spellings = [name.to_ascii_uppercase(), name.to_ascii_lowercase()];
    let mut labels = spellings.iter().filter_map(|name| Alphabet::Letters.parse(name));
    let is_block = |label: &u16| !matches!(*label, BLANK | WALL) && layout.labels.contains(label);
    labels.find(is_block).with_context(|| format!("there is no block `{}`", excerpt(name)))
}

/// The cells of a block, counted from its top left corner. It may lie across a joined edge.
fn shape(layout: &Layout, label: u16) -> Vec<Cell> {
    let cells = layout.cells_of(label);
    let from_start = |place: fn(&Cell) -> u8, side: u8| {
        let is_covered = |at| cells.iter().any(|cell| place(cell) == at);
        let start = (0..side).find(|&at| is_covered(at) && !is_covered((at + side - 1) % side));
        move |cell: &Cell| (place(cell) + side - start.unwrap_or(0)) % side
    };
    let row = from_start(|cell| cell.row, layout.size.height());
    let column = from_start(|cell| cell.column, layout.size.width());
    cells.iter().map(|cell| Cell::new(row(cell), column(cell))).collect()
}

fn place(goal: &mut [u16], layout: &Layout, label: u16, corner: Cell) -> Result<()> {
    for cell in shape(layout, label) {
        let cell = Cell::new(corner.row + cell.row, corner.column + cell.column);
        let is_free = layout.size.contains(cell) && goal[layout.size.index(cell)] == BLANK;
        ensure!(is_free, "block {} does not fit at {corner}", layout.alphabet.name(label));
        goal[layout.size.index(cell)] = label;
    }
    Ok(())
}

/// The largest block, and its corner in the middle of the bottom edge, as in Klotski.
fn largest(layout: &Layout) -> Result<(u16, Cell)> {
    const ADVICE: &str = "name a block and its goal, as in `--goal \"A r4c2\"`";
    let blocks = || layout.pieces().into_iter();
    let area = |label| layout.cells_of(label).len();
    let largest = blocks().max_by_key(|&label| area(label)).context("the layout has no block")?;
    let has_rival = blocks().any(|label| label != largest && area(label) == area(largest));
    ensure!(!has_rival, "no block is larger than all others; {ADVICE}");
    let cells = shape(layout, largest);
    let last = |place: fn(&Cell) -> u8| cells.iter().map(place).max().unwrap_or(0);
    let spare = layout.size.width() - 1 - last(|cell| cell.column);
    ensure!(spare.is_multiple_of(2), "the largest block has no middle place; {ADVICE}");
    let corner = Cell::new(layout.size.height() - 1 - last(|cell| cell.row), spare / 2);
    Ok((largest, corner))
}
