//! Runs a script's closures once, and writes what they say into the core's tables.

use anyhow::{Error, Result};
use gridlet_core::mines::{CellKind, KING_MOVES, MAX_CLUE, MAX_SHAPE};
use gridlet_core::mines::{Rules, RulesBuilder, RulesError, same_density};
use gridlet_core::{Cell, Offset, Size};

use super::clues::{PatternClue, shown_numbers};
use super::variant::MinesVariant;
use super::{NOTATION, limits};
use crate::games::{Adapter, intern};
use crate::notation::AXES;
use crate::script::{Arg, Call};
use gridlet_core::scene::Tiling;

/// A cell's neighbours and weight, or `None` for a hole.
type Kind = Option<(Vec<Offset>, i8)>;

impl MinesVariant {
    pub(super) fn compile(&self, size: Size) -> Result<Rules<'static>> {
        if let Some((fixed, call)) = self.fixed_size.zip(self.setting("size"))
            && fixed != size
        {
            return Err(call.error(format!("this variant is for a {fixed} board, not {size}")));
        }
        self.check_clashes()?;
        let by_cell = self.neighbors().is_some_and(|call| call[0].is_closure())
            || self.setting("weights").or(self.setting("holes")).is_some();
        let part = if by_cell { size } else { Size::of::<1, 1>() };
        let kinds = self.kinds(part)?;
        let period = shortest_period(part, &kinds);
        let lengths = kinds.iter().flatten().map(|(around, _)| around.len()).collect();
        let clue = self.setting("pattern_clue").map(|call| PatternClue::read(&call[0], lengths));
        let PatternClue { tables, labels } = clue.transpose()?.unwrap_or_default();
        let labels: Vec<_> = labels.iter().map(String::as_str).collect();
        let pattern = Vec::from_iter(period.cells().map(|cell| match &kinds[part.index(cell)] {
            Some((around, _)) if !tables.is_empty() => {
                CellKind::tabled(around, &tables[&around.len()])
            }
            Some((around, weight)) => CellKind::new(around, *weight),
            None => CellKind::HOLE,
        }));
        let limits = self.calls.iter().filter_map(|call| limits::read(call, size).transpose());
        let limits: Vec<_> = limits.collect::<Result<_>>()?;
        let table_bytes = tables.values().last().map_or(0, Vec::len) * pattern.len().min(256);
        let bytes = 8192
            + 10 * pattern.len()
            + table_bytes
            + limits.iter().map(|it| it.bytes()).sum::<usize>();
        let fixed =
            by_cell || self.fixed_size.is_some() || limits.iter().any(|it| it.names_cells());
        let limits: Vec<_> = limits.iter().map(|it| it.limit()).collect();

        let usual = if fixed { size } else { self.size() };
        let cells = if by_cell { kinds.iter().flatten().count() } else { usual.area() };
        if let (0, Some(holes)) = (cells, self.setting("holes")) {
            return Err(holes.error("no cell is left"));
        }
        let mines = match self.mines {
            Some((mines, meant_for)) if meant_for == usual => mines,
            Some((mines, meant_for)) => same_density(mines, meant_for.area(), cells),
            None => same_density(Rules::CLASSIC.mines_for(usual), usual.area(), cells),
        };
        let mut wraps = [false; 2];
        for call in self.calls("wrap") {
            match call.arguments() {
                [lines] => wraps[lines.choice(AXES)?] = true,
                _ => wraps = [true; 2],
            }
        }
        let tiling = match (self.setting("hex_rows"), self.setting("triangles")) {
            (Some(_), _) => Tiling::Hexagons,
            (_, Some(_)) => Tiling::Triangles,
            _ => Tiling::Squares,
        };
        self.check_shape(tiling, wraps)?;
        let meanings = self.calls("meaning").map(|call| call[0].text());
        let (meaning, mut buffer) =
            (meanings.collect::<Result<Vec<_>>>()?.join(", and "), vec![0; bytes]);
        let builder = RulesBuilder::new(&mut buffer)
            .usual_board(usual, mines)
            .fixed_size(fixed)
            .wrap(wraps[0], wraps[1])
            .tiling(tiling)
            .sight(self.setting("sight").is_some())
            .labels(&labels)
            .meaning(&meaning)
            .hidden(self.setting("hidden").map_or(Ok(0), |call| call[0].int(0..=99))?)
            .multiple(self.multiple()?)
            .pattern(period, &pattern)
            .limits(&limits);
        let mut clues = Vec::new();
        if let Some(call) = self.setting("clue") {
            if !labels.is_empty() {
                return Err(
                    call.error(format!("it needs `pattern_clue` to give numbers up to {MAX_CLUE}"))
                );
            }
            let counts = builder.counts().map_err(|error| self.blame(error))?;
            clues = counts.map(|count| shown_numbers(&call[0], count)).collect::<Result<_>>()?;
        }
        let rules = builder.clues(&clues).finish().map_err(|error| self.blame(error))?;
        Ok(Rules::from_tables(intern(rules.tables()))?)
    }

    /// Refuses blocks that each answer one question in their own way.
    fn check_clashes(&self) -> Result<()> {
        let clashes = [
            ("sight", "neighbors"),
            ("sight", "weights"),
            ("sight", "wrap"),
            ("sight", "pattern_clue"),
            ("pattern_clue", "weights"),
            ("triangles", "hex_rows"),
        ];
        for (block, other) in clashes {
            if let Some((call, _)) = self.setting(block).zip(self.setting(other)) {
                return Err(call.error(format!("it cannot be combined with `{other}`")));
            }
        }
        Ok(())
    }

    /// Refuses rules that would not mean what they say on a board of this shape.
    fn check_shape(&self, tiling: Tiling, wraps: [bool; 2]) -> Result<()> {
        for call in self.calls("pattern").filter(|_| tiling != Tiling::Squares) {
            if call[0].list_of(Arg::offset)?.iter().any(|offset| offset.down != 0) {
                return Err(call.error("offsets into other rows hold only among square cells"));
            }
        }
        let options = self.calls("connected").filter_map(|call| call.arguments().get(1));
        for options in options.filter(|_| wraps == [true; 2]) {
            let [_, edge, _] = options.fields(["diagonal", "edge", "label"])?;
            if edge.map_or(Ok(false), |edge| edge.truth())? {
                return Err(options.error("with `wrap()`, the board has no edge to be joined to"));
            }
        }
        Ok(())
    }

    /// The call that gives the offsets of the clues.
    fn neighbors(&self) -> Option<&Call> {
        self.setting("sight").or(self.setting("neighbors"))
    }

    /// The least common multiple of all that the mines must be multiples of, or 0 if there is none.
    fn multiple(&self) -> Result<u8> {
        self.calls("mines_multiple").try_fold(0, |earlier: u8, call| {
            let step = call[0].int(1..=u8::MAX)?;
            let mut multiples = (step..=u8::MAX).step_by(step.into());
            let common = multiples.find(|it| it % earlier.max(1) == 0);
            common.ok_or_else(|| call.error("the steps have no common multiple up to 255"))
        })
    }

    /// What each cell of a board of `size` is like.
    fn kinds(&self, size: Size) -> Result<Vec<Kind>> {
        let place = |cell| NOTATION.numbers(size, cell);
        let neighbors = tabulate(size, self.neighbors(), KING_MOVES.to_vec(), |arg, cell| {
            if arg.is_closure() {
                return arg.call(place(cell))?.list_of(|item| neighbor(item, size, cell));
            }
            let offsets = arg.list_of(Arg::offset)?;
            let counts_any = offsets.iter().any(|&offset| offset != Offset::default());
            counts_any
                .then_some(offsets)
                .ok_or_else(|| arg.error("a clue must count at least one other cell"))
        })?;
        let most = MAX_SHAPE as i8;
        let weight = |arg: &Arg, cell| arg.call(place(cell))?.int(-most..=most);
        let weights = tabulate(size, self.setting("weights"), 1, weight)?;
        let mut kinds: Vec<_> = neighbors.into_iter().zip(weights).map(Some).collect();
        for holes in self.calls("holes").map(|call| &call[0]) {
            let cells = match holes.is_closure() {
                true => those(size.cells(), |cell| holes.call(place(cell)))?,
                false => holes.cells(NOTATION, size)?,
            };
            cells.into_iter().for_each(|cell| kinds[size.index(cell)] = None);
        }
        Ok(kinds)
    }

    /// Puts the caret under the block that caused `error`.
    fn blame(&self, error: RulesError) -> Error {
        let (block, cause) = match error {
            RulesError::TooManyOffsets => ("neighbors", error.to_string()),
            RulesError::BadTable | RulesError::BadLabel => ("pattern_clue", error.to_string()),
            RulesError::TooHeavy => ("weights", error.to_string()),
            RulesError::NothingToShow(count) if self.setting("clue").is_none() => {
                ("weights", format!("a count can be {count}, so `clue` must say what that shows"))
            }
            RulesError::NothingToShow(_) => ("clue", error.to_string()),
            _ => ("limit", error.to_string()),
        };
        self.setting(block).map_or(error.into(), |call| call.error(cause))
    }
}

/// The `items` of which a script's `answer` is true.
pub fn those<T: Copy>(
    items: impl Iterator<Item = T>,
    answer: impl Fn(T) -> Result<Arg>,
) -> Result<Vec<T>> {
    items
        .filter_map(|it| answer(it).and_then(|a| Ok(a.truth()?.then_some(it))).transpose())
        .collect()
}

/// What `call` gives each cell of `size`, worked out only within the period that it may name.
fn tabulate<T: Clone>(
    size: Size,
    call: Option<&Call>,
    usual: T,
    value: impl Fn(&Arg, Cell) -> Result<T>,
) -> Result<Vec<T>> {
    let Some(call) = call else { return Ok(vec![usual; size.area()]) };
    let [width, height] = match call.arguments().get(1) {
        Some(arg) => (arg.list_of(|side| side.int(1..=u8::MAX))?.try_into())
            .map_err(|_| arg.expected("`[width, height]`"))?,
        None if call[0].is_closure() => [size.width(), size.height()],
        None => [1, 1],
    };
    let mut values = vec![usual; size.area()];
    for cell in size.cells() {
        let first = Cell::new(cell.row % height, cell.column % width);
        values[size.index(cell)] =
            if first == cell { value(&call[0], cell)? } else { values[size.index(first)].clone() };
    }
    Ok(values)
}

/// An offset, or the one that leads from `cell` to a named cell.
fn neighbor(item: &Arg, size: Size, cell: Cell) -> Result<Offset> {
    if item.text().is_err() {
        return item.offset();
    }
    let other = item.cell(NOTATION, size)?;
    let apart =
        other.row.checked_signed_diff(cell.row).zip(other.column.checked_signed_diff(cell.column));
    let (down, right) =
        apart.ok_or_else(|| item.error(format!("{other} is too far from {cell}")))?;
    Ok(Offset::new(down, right))
}

/// The smallest block of `kinds` that tiles the board.
fn shortest_period(size: Size, kinds: &[Kind]) -> Size {
    let at = |cell| &kinds[size.index(cell)];
    let repeats =
        |wrapped: &dyn Fn(Cell) -> Cell| size.cells().all(|cell| at(cell) == at(wrapped(cell)));
    let width = (1..size.width()).find(|&n| repeats(&|cell| Cell::new(cell.row, cell.column % n)));
    let height =
        (1..size.height()).find(|&n| repeats(&|cell| Cell::new(cell.row % n, cell.column)));
    Size::new(width.unwrap_or(size.width()), height.unwrap_or(size.height())).unwrap_or(size)
}
