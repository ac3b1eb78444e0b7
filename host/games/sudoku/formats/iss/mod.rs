//! The constraint strings of Interactive Sudoku Solver, and the links that carry them:
//! `.Shape~6x6.~R1C1_5.Thermo~R1C2~R1C3`.

mod automata;
mod clues;
mod compact;
mod grid;

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Cell;

use self::grid::Houses;
use super::marks::{Marked, ensure_room, percent_decoded};
use crate::games::sudoku::blocks::Draft;
use crate::games::sudoku::description::Description;
use crate::input::excerpt;

/// How deep `Or`, `And` and `Replicate` may lie within each other.
const MAX_DEPTH: usize = 8;

/// One constraint: `.Name~argument~argument`, and for those that hold others, all up to `.End`.
struct Node<'a> {
    name: &'a str,
    arguments: Vec<&'a str>,
    children: Vec<Node<'a>>,
}

/// The puzzle of a line that is such a string, or a link with one as its `q`.
pub fn from_line(line: &str) -> Option<Result<Description>> {
    if let Some(text) = compact::spelled_out(line) {
        return Some(text.and_then(|text| read(&text)));
    }
    let query = line.split_once("://").and_then(|(_, rest)| rest.split_once('?'));
    let linked =
        query.and_then(|(_, query)| query.split(['&', '#']).find_map(|it| it.strip_prefix("q=")));
    let text =
        linked.map_or_else(|| line.to_owned(), |text| percent_decoded(&text.replace('+', " ")));
    // No puzzle of digits has a `~`, or a word of letters past those that stand for 16.
    let first = text.strip_prefix('.')?.split('.').next()?;
    let is_name = first.starts_with(char::is_uppercase)
        && first.len() > 4
        && first.contains(|c| ('h'..='w').contains(&c));
    (text.contains('~') || is_name || linked.is_some())
        .then(|| read(&text.split_whitespace().collect::<String>()))
}

fn read(text: &str) -> Result<Description> {
    let nodes = parse(&mut text.split('.').skip(1), 0)?;
    let (puzzle, houses) = grid::lay_out(&nodes)?;
    Draft::for_file(puzzle, |puzzle| {
        let (dots, sums, machines) = Default::default();
        let mut reader =
            Reader { puzzle, houses, dots, sums, machines, shift: None, is_optional: false };
        reader.add_hidden_cells(&nodes)?;
        reader.add_all(&nodes)?;
        reader.add_absences(&nodes)
    })
}

fn parse<'a>(items: &mut impl Iterator<Item = &'a str>, depth: usize) -> Result<Vec<Node<'a>>> {
    ensure!(depth <= MAX_DEPTH, "the constraints lie more than {MAX_DEPTH} deep within each other");
    let mut nodes = Vec::new();
    while let Some(item) = items.next() {
        let mut words = item.split('~');
        let name = words.next().filter(|name| !name.is_empty()).unwrap_or("Given");
        if name == "End" {
            ensure!(depth > 0, "an `.End` ends nothing");
            return Ok(nodes);
        }
        let holds_others = matches!(name, "Or" | "And" | "Replicate" | "Container");
        let children = if holds_others { parse(items, depth + 1)? } else { Vec::new() };
        nodes.push(Node { name, arguments: words.collect(), children });
    }
    ensure!(depth == 0, "an `.End` is missing");
    Ok(nodes)
}

struct Reader<'a> {
    puzzle: &'a mut Draft,
    houses: Houses,
    /// The edges that have a dot, and those that have an X or a V.
    dots: Marks,
    sums: Marks,
    /// The tables of the automata that have been met.
    machines: HashMap<(String, Vec<usize>), Vec<u8>>,
    /// How far down and right `Replicate` moves each cell.
    shift: Option<(i64, i64)>,
    /// Whether this is a branch of `Or`.
    is_optional: bool,
}

#[derive(Default)]
struct Marks {
    edges: Marked,
    are_optional: bool,
}

impl Reader<'_> {
    fn add_all(&mut self, nodes: &[Node<'_>]) -> Result<()> {
        nodes.iter().try_for_each(|node| {
            ensure_room(self.puzzle)?;
            match node.name {
                "And" | "Container" => self.add_all(&node.children),
                "Or" => self.add_choice(&node.children),
                "Replicate" => self.replicate(node),
                name => match self.add(node) {
                    Ok(true) => Ok(()),
                    Ok(false) => bail!("the constraint `{}` is not supported", excerpt(name)),
                    Err(cause) => Err(cause.context(format!("in `{name}`"))),
                },
            }
        })
    }

    fn add_choice(&mut self, nodes: &[Node<'_>]) -> Result<()> {
        let outer = std::mem::take(&mut self.puzzle.constraints);
        let (was_optional, mut branches) =
            (std::mem::replace(&mut self.is_optional, true), Vec::new());
        for node in nodes {
            self.add_all(std::slice::from_ref(node))?;
            branches.push(std::mem::take(&mut self.puzzle.constraints));
        }
        (self.puzzle.constraints, self.is_optional) = (outer, was_optional);
        let (kind, cells) = self.puzzle.alternatives(branches, !was_optional);
        self.puzzle.constrain(kind, 0, cells);
        Ok(())
    }

    /// Its arguments are a set of cells, as bits that count from an origin, and that origin.
    fn replicate(&mut self, node: &Node<'_>) -> Result<()> {
        let (outer, size) = (self.shift.take(), self.puzzle.size());
        let origin =
            self.cell(node.arguments.get(1).filter(|it| !it.is_empty()).unwrap_or(&"R1C1"))?;
        let targets = automata::bits(node.arguments.first().unwrap_or(&""))?;
        for (offset, _) in targets.into_iter().enumerate().filter(|&(_, is_target)| is_target) {
            let index = size.index(origin) + offset;
            ensure!(
                index < self.puzzle.geometry.cells(),
                "`Replicate` names a cell that is not there"
            );
            let (from, to) = (self.puzzle.locate(origin), self.puzzle.locate(size.cell(index)));
            let (down, right) = outer.unwrap_or_default();
            self.shift = Some((down + to.1 - from.1, right + to.2 - from.2));
            self.add_all(&node.children)?;
        }
        self.shift = outer;
        Ok(())
    }

    /// Reads `R1Ca`, or a hidden cell such as `VA12`.
    fn cell(&self, name: &str) -> Result<Cell> {
        let (puzzle, fault) = (&*self.puzzle, || format!("`{}` is not a cell", excerpt(name)));
        let number =
            |symbol: u8| char::from(symbol).to_digit(17).map(i64::from).with_context(fault);
        let (group, row, column) = if let &[b'R' | b'r', row, b'C' | b'c', column] = name.as_bytes()
        {
            (None, number(row)?, number(column)?)
        } else {
            let (prefix, place) =
                name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
            let group = puzzle.group(grid::hidden_name(prefix)).ok().with_context(fault)?;
            let place = if place.is_empty() {
                0
            } else {
                i64::from(place.parse::<u16>().ok().with_context(fault)?) - 1
            };
            (Some(group), place / group.width as i64 + 1, place % group.width as i64 + 1)
        };
        let (down, right) = self.shift.unwrap_or_default();
        puzzle.cell_at(group, row + down, column + right)
    }

    fn cells(&self, names: &[&str]) -> Result<Vec<Cell>> {
        names.iter().map(|name| self.cell(name)).collect()
    }
}

fn number(text: &str) -> Result<i32> {
    text.parse()
        .ok()
        .filter(|&it| it != i32::MIN)
        .with_context(|| format!("`{}` is not a number", excerpt(text)))
}
