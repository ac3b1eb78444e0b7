//! The constraints that name cells, in the terms of the scripts' library.

use std::collections::BTreeSet;
use std::iter::successors;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::sudoku::Style;
use gridlet_core::{Cell, Offset};
use rhai::{Array, Dynamic};

use super::grid::hidden_name;
use super::{Node, Reader, number};
use crate::games::sudoku::blocks::Module::{self, Cages, Chaos, Lines, Marks, Outside};
use crate::input::excerpt;
use crate::script::Arg;

/// What comes before the cells of a constraint.
#[derive(Clone, Copy)]
enum Lead {
    Nothing,
    /// A number, a list of them or a text, which the library's function takes.
    Number,
    Numbers,
    Text,
    /// The number that the clue shows.
    Value,
}

/// The constraints that are just one of the library's kinds on the cells that they list.
const PLAIN: &[(&str, Module, &str, Lead)] = &[
    ("Thermo", Lines, "thermometer", Lead::Nothing),
    ("Whisper", Lines, "whispers", Lead::Number),
    ("Renban", Lines, "renban", Lead::Nothing),
    ("Modular", Lines, "modular", Lead::Number),
    ("Entropic", Lines, "entropic", Lead::Nothing),
    ("RegionSumLine", Lines, "region_sum", Lead::Nothing),
    ("Between", Lines, "between", Lead::Nothing),
    ("Lockout", Lines, "lockout", Lead::Number),
    ("Palindrome", Lines, "palindrome", Lead::Nothing),
    ("Zipper", Lines, "zipper", Lead::Nothing),
    ("SumLine", Lines, "sum_line", Lead::Number),
    ("Arrow", Lines, "arrow", Lead::Nothing),
    ("DoubleArrow", Lines, "double_arrow", Lead::Nothing),
    ("ValueIndexing", Lines, "value_indexing", Lead::Nothing),
    ("Cage", Cages, "killer", Lead::Value),
    ("RellikCage", Cages, "rellik", Lead::Number),
    ("EqualityCage", Cages, "equality", Lead::Nothing),
    ("Lunchbox", Cages, "lunchbox", Lead::Value),
    ("AllDifferent", Cages, "all_different", Lead::Nothing),
    ("ContainAtLeast", Cages, "at_least", Lead::Numbers),
    ("ContainExact", Cages, "exactly", Lead::Numbers),
    ("LookAndSay", Cages, "look_and_say", Lead::Text),
    ("SameValues", Cages, "same_values", Lead::Number),
    ("CountingCircles", Cages, "counting_circles", Lead::Nothing),
    ("CountDistinct", Cages, "count_distinct", Lead::Nothing),
];

/// The constraints that look into a row or a column, with a number for each of its ends.
const FROM_BOTH_ENDS: &[(&str, &str)] = &[
    ("XSum", "x_sum"),
    ("Skyscraper", "skyscraper"),
    ("HiddenSkyscraper", "hidden_skyscraper"),
    ("NumberedRoom", "numbered_room"),
    ("FullRank", "full_rank"),
];

fn int(text: &str) -> Result<Dynamic> {
    Ok(i64::from(number(text)?).into())
}

fn ints<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Dynamic> {
    Ok(texts.into_iter().map(int).collect::<Result<Array>>()?.into())
}

impl Reader<'_> {
    /// Adds a constraint that holds no others, and says whether it is known.
    pub(super) fn add(&mut self, node: &Node<'_>) -> Result<bool> {
        let (name, arguments) = (node.name, &node.arguments[..]);
        match (name, arguments) {
            ("Given", givens) => givens.iter().try_for_each(|given| self.add_given(given)),
            ("Whisper", [first, ..]) if number(first).is_err() => {
                self.place(Lines.call("whispers", [int("5")?])?, arguments, None)
            }
            ("Cage", ["0" | "", cells @ ..]) => {
                self.place(Cages.call("all_different", [])?, cells, None)
            }
            // A cell that is named again counts again, and need not differ from itself.
            ("Cage", [total, cells @ ..])
                if let once = Vec::from_iter(BTreeSet::from_iter(cells.iter().copied()))
                    && once.len() < cells.len() =>
            {
                self.place(Cages.call("all_different", [])?, &once, None)?;
                self.add_sum(total, cells)
            }
            ("SumLine", [total, cells @ .., "LOOP"]) => {
                self.place(Lines.call("sum_loop", [int(total)?])?, cells, None)
            }
            ("RegionSumLine", cells)
                if !self.houses.pieces.is_empty()
                    && self.puzzle.region(Cell::new(0, 0)).is_none() =>
            {
                let piece_of =
                    |cell: &Cell| self.houses.pieces.iter().position(|piece| piece.contains(cell));
                let cells = self.cells(cells)?;
                let lengths =
                    cells.chunk_by(|a, b| piece_of(a) == piece_of(b)).map(<[_]>::len).collect();
                self.add_equal_sums(lengths, cells.clone())
            }
            ("EqualSum", cells) => {
                let parts = cells
                    .split(|&cell| cell == "-")
                    .map(|part| self.cells(part))
                    .collect::<Result<Vec<_>>>()?;
                self.add_equal_sums(parts.iter().map(Vec::len).collect(), parts.concat())
            }
            ("PillArrow", [size @ ("2" | "3"), cells @ ..]) => {
                let mut cells = self.cells(cells)?;
                cells
                    .get_mut(..number(size)? as usize)
                    .context("the pill has too few cells")?
                    .sort_unstable();
                self.puzzle.place(&Lines.call("pill_arrow", [int(size)?])?, cells, None).map(drop)
            }
            ("Sum", [total, cells @ ..]) => self.add_sum(total, cells),
            ("WhiteDot", cells) => self.mark(name, Marks.call("white_dot", [int("1")?])?, cells),
            ("BlackDot", cells) => self.mark(name, Marks.call("black_dot", [int("2")?])?, cells),
            ("X" | "V", cells) => self.mark(name, Marks.call(&name.to_lowercase(), [])?, cells),
            ("GreaterThan", cells) => self.mark(name, Marks.call("greater_than", [])?, cells),
            ("Quad", [corner, digits @ ..]) => {
                let (group, row, column) = self.puzzle.locate(self.cell(corner)?);
                let cells = [(0, 0), (0, 1), (1, 1), (1, 0)]
                    .map(|it| self.puzzle.cell_at(group, row + it.0, column + it.1));
                let (kind, cells) =
                    (Cages.call("quadruple", [ints(digits.iter().copied())?])?, cells.into_iter());
                self.puzzle.place(&kind, cells.collect::<Result<_>>()?, None).map(drop)
            }
            ("Indexing", [way @ ("R" | "C"), cells @ ..]) => {
                let kind =
                    Marks.call(if *way == "R" { "row_indexer" } else { "column_indexer" }, [])?;
                cells.iter().try_for_each(|cell| self.place(kind.clone(), &[cell], None))
            }
            ("ConnectedValues", [prefix, digits, size @ ..]) => {
                let size = int(size.first().filter(|it| !it.is_empty()).unwrap_or(&"0"))?;
                let all = 0..self.puzzle.size().area();
                let indices = if prefix.is_empty() {
                    all
                } else {
                    self.puzzle.group(hidden_name(prefix))?.indices()
                };
                let cells = indices.map(|index| self.puzzle.size().cell(index)).collect();
                let kind =
                    Cages.call("connected_digits", [ints(digits.split(['_', ',']))?, size])?;
                self.puzzle.place(&kind, cells, None).map(|kind| kind.is_general = true)
            }
            ("ChaosArrow" | "ChaosCount", [digit, rest @ ..]) => {
                self.add_region_clue(name, digit, rest)
            }
            ("LittleKiller", [total, first]) => {
                let cells = self.diagonal(self.cell(first)?)?;
                self.puzzle
                    .place(&Outside.call("little_killer", [])?, cells, Some(number(total)?))
                    .map(drop)
            }
            ("Sandwich", [total, lane]) => {
                let cells = self.lane(lane)?;
                let is_house = cells.len() == usize::from(self.puzzle.geometry.digits);
                let kind = if is_house {
                    Outside.call("sandwich", [])
                } else {
                    Cages.call("lunchbox", [])
                };
                self.puzzle
                    .place(&kind?, cells, Some(number(total)?))
                    .map(|kind| kind.style = Style::Outside)
            }
            ("Regex" | "NFA" | "Pair" | "PairX" | "Binary" | "BinaryX", [key, cells @ ..]) => {
                self.add_encoded(name, key, cells)
            }
            (_, [lane, ends @ ..])
                if let Some((_, function)) = FROM_BOTH_ENDS.iter().find(|it| it.0 == name) =>
            {
                let ties = (name == "FullRank").then_some(self.houses.ranks_may_tie.into());
                let (kind, mut cells) = (Outside.call(function, ties)?, self.lane(lane)?);
                for value in ends.iter().take(2) {
                    if !value.is_empty() {
                        self.puzzle.place(&kind, cells.clone(), Some(number(value)?))?;
                    }
                    cells.reverse();
                }
                Ok(())
            }
            _ if let Some(&(_, module, function, lead)) = PLAIN.iter().find(|it| it.0 == name) => {
                self.add_plain(module, function, lead, arguments)
            }
            (
                "PillArrow" | "Sum" | "Quad" | "Indexing" | "ConnectedValues" | "ChaosArrow"
                | "ChaosCount" | "LittleKiller" | "Sandwich",
                _,
            ) => bail!("`{}` are not its arguments", excerpt(&arguments.join("~"))),
            _ => return self.add_general(node),
        }
        .map(|()| true)
    }

    fn add_plain(
        &mut self,
        module: Module,
        function: &str,
        lead: Lead,
        arguments: &[&str],
    ) -> Result<()> {
        let (&first, rest) = arguments.split_first().context("it has no cells")?;
        match lead {
            Lead::Nothing => self.place(module.call(function, [])?, arguments, None),
            Lead::Number => {
                ensure!(
                    number(first)? > 0 || !matches!(function, "modular" | "same_values"),
                    "{first} is too few"
                );
                self.place(module.call(function, [int(first)?])?, rest, None)
            }
            Lead::Numbers => {
                self.place(module.call(function, [ints(first.split('_'))?])?, rest, None)
            }
            Lead::Text => {
                let are_pairs = first.len() % 2 == 0
                    && first.len() <= 64
                    && first.bytes().all(|it| it.is_ascii_digit());
                ensure!(are_pairs, "`{}` is not pairs of a count and a digit", excerpt(first));
                self.place(module.call(function, [first.into()])?, rest, None)
            }
            Lead::Value => self.place(module.call(function, [])?, rest, Some(number(first)?)),
        }
    }

    fn place(&mut self, kind: Arg, cells: &[&str], value: Option<i32>) -> Result<()> {
        let cells = self.cells(cells)?;
        let is_drawn = cells.iter().all(|&cell| self.puzzle.size().contains(cell));
        let kind = self.puzzle.place(&kind, cells, value)?;
        kind.style = if is_drawn { kind.style } else { Style::Hidden };
        Ok(())
    }

    /// Reads `R1C2_5`, or `R1C2_1_3_5` for a choice.
    fn add_given(&mut self, given: &str) -> Result<()> {
        let mut words = given.split('_');
        let (cell, size) = (self.cell(words.next().unwrap_or_default())?, self.puzzle.size());
        let digits = words
            .map(|word| self.puzzle.digit(number(word)?.into()))
            .collect::<Result<Vec<_>>>()?;
        match (
            &digits[..],
            self.puzzle.givens.as_mut().and_then(|all| all.get_mut(size.index(cell))),
        ) {
            (&[digit], Some(slot @ 0)) if !self.is_optional => *slot = digit,
            _ => {
                let kind = self.puzzle.choice(digits.into_iter().collect());
                self.puzzle.constrain(kind, 0, vec![cell]);
            }
        }
        Ok(())
    }

    /// Reads `17`, or `17_=_1_-2` with a weight for each cell.
    fn add_sum(&mut self, total: &str, cells: &[&str]) -> Result<()> {
        let (total, kind) = match total.split_once("_=_") {
            Some((total, weights)) => {
                ensure!(
                    weights.split('_').count() == cells.len(),
                    "there is not one weight for each cell"
                );
                (total, Cages.call("weighted_sum", [ints(weights.split('_'))?])?)
            }
            None => (total, Cages.call("plus", [])?),
        };
        self.place(kind, cells, Some(number(total)?))
    }

    fn add_equal_sums(&mut self, lengths: Vec<usize>, cells: Vec<Cell>) -> Result<()> {
        ensure!(!lengths.contains(&0) && lengths.len() <= 64, "it has an empty part, or over 64");
        let lengths: Array = lengths.into_iter().map(|length| (length as i64).into()).collect();
        self.puzzle.place(&Lines.call("equal_sums", [lengths.into()])?, cells, None).map(drop)
    }

    /// Puts a mark between every two of the cells that share a side, the earlier first.
    fn mark(&mut self, name: &str, kind: Arg, cells: &[&str]) -> Result<()> {
        let (cells, before) = (self.cells(cells)?, self.puzzle.constraints.len());
        ensure!(cells.len() <= self.puzzle.geometry.cells(), "it has too many cells");
        for (index, &a) in cells.iter().enumerate() {
            for &b in &cells[index + 1..] {
                let (from, to) = (self.puzzle.locate(a), self.puzzle.locate(b));
                let is_one_grid = from.0.map(|it| &it.name) == to.0.map(|it| &it.name);
                if is_one_grid && from.1.abs_diff(to.1) + from.2.abs_diff(to.2) == 1 {
                    self.puzzle.place(&kind, vec![a, b], None)?;
                    let marks = if name.ends_with("Dot") { &mut self.dots } else { &mut self.sums };
                    if name != "GreaterThan" {
                        marks.edges.insert([a, b]);
                        marks.are_optional |= self.is_optional;
                    }
                }
            }
        }
        ensure!(self.puzzle.constraints.len() > before, "no two of its cells share a side");
        Ok(())
    }

    /// After the cell of the digit come an offset, and the labels of the cells that it counts.
    fn add_region_clue(&mut self, name: &str, digit: &str, rest: &[&str]) -> Result<()> {
        let labels =
            self.puzzle.group("region").ok().context("it needs `ChaosConstruction`")?.indices();
        let (offset, counted) =
            rest.split_first().map_or(("", &[][..]), |(offset, rest)| (*offset, rest));
        let size = self.puzzle.size();
        let labelled = |name: &&str| {
            let index = Some(size.index(self.cell(name)?)).filter(|index| labels.contains(index));
            Ok(size.cell(
                index.with_context(|| format!("`{name}` is no region's cell"))? - labels.start,
            ))
        };
        let arm = |names: &[&str]| {
            Ok(self
                .puzzle
                .script_cells(&names.iter().map(labelled).collect::<Result<Vec<_>>>()?)
                .into())
        };
        let arms = || {
            counted
                .split(|&name| name == "-")
                .filter(|arm| !arm.is_empty())
                .map(arm)
                .collect::<Result<Array>>()
        };
        let (function, counted) = if name == "ChaosArrow" {
            ("chaos_arrow", arms()?.into())
        } else {
            ("chaos_count", arm(counted)?)
        };
        let offset = int(if offset.is_empty() { "0" } else { offset })?;
        self.place(Chaos.call(function, [offset, counted])?, &[digit], None)
    }

    /// Reads `R3` or `C12`.
    fn lane(&self, name: &str) -> Result<Vec<Cell>> {
        let (way, index) = name.split_at_checked(1).unwrap_or_default();
        let index = index.parse::<u8>().ok().and_then(|index| index.checked_sub(1));
        let is_on = |cell: &Cell| index == Some(if way == "R" { cell.row } else { cell.column });
        let cells: Vec<_> = self.puzzle.size().cells().filter(is_on).collect();
        ensure!(
            matches!(way, "R" | "C") && !cells.is_empty(),
            "`{}` is no row or column",
            excerpt(name)
        );
        Ok(cells)
    }

    /// The diagonal from `first`. The side that it is on says which way it goes.
    fn diagonal(&self, first @ Cell { row, column }: Cell) -> Result<Vec<Cell>> {
        let size = self.puzzle.size();
        let (bottom, right) = (size.height() - 1, size.width() - 1);
        let way = match () {
            () if row == 0 && (1..=right).contains(&column) => Offset::new(1, -1),
            () if column == 0 && row < bottom => Offset::new(1, 1),
            () if column == right && row < bottom => Offset::new(-1, -1),
            () if row == bottom && (1..right).contains(&column) => Offset::new(-1, 1),
            () => bail!("no diagonal starts at {first}"),
        };
        Ok(successors(Some(first), |&cell| size.step(cell, way)).collect())
    }
}
