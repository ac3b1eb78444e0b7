//! The constraints that shape the grid, and those that hold all over it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::sudoku::{Geometry, MAX_DIGITS, Regions, Style, logic};
use gridlet_core::{Cell, Size};
use rhai::Dynamic;

use super::{Node, Reader, number};
use crate::games::sudoku::blocks::Module::{Chaos, Grid, Marks, Outside};
use crate::games::sudoku::description::{Description, Kind, Layout};
use crate::input::excerpt;
use crate::notation::parse_size;

/// What other constraints need to know of the whole puzzle.
pub(super) struct Houses {
    /// The cells of a region, and the boxes of that size, whether or not they are in force.
    size: u8,
    boxes: Option<Size>,
    has_boxes: bool,
    /// The jigsaw's regions, if the layout could not hold them.
    pub(super) pieces: Vec<Vec<Cell>>,
    /// Whether a row or column with a rank may be equal to another.
    pub(super) ranks_may_tie: bool,
}

/// What the library calls the hidden cells that have `prefix`.
pub(super) fn hidden_name(prefix: &str) -> &str {
    match prefix {
        "CC" => "region",
        "DGC" => "row_lacks",
        "DGR" => "column_lacks",
        "DGB" => "box_lacks",
        _ => prefix,
    }
}

fn arguments<'a>(nodes: &'a [Node<'_>], name: &str) -> Option<&'a [&'a str]> {
    nodes.iter().find(|node| node.name == name).map(|node| &node.arguments[..])
}

/// Reads `6x9` (rows first), and then perhaps `9` or `0-8` for the digits, and `Raw` for no houses.
fn geometry(shape: &[&str]) -> Result<Geometry> {
    let part = |index: usize| shape.get(index).copied().filter(|it| !it.is_empty());
    let size = parse_size(part(0).unwrap_or("9x9"), MAX_DIGITS)?;
    let mut geometry = Geometry::new(Size::new(size.height(), size.width()).unwrap_or(size));
    if let Some(range) = part(1) {
        let (lowest, highest) = range.split_once('-').unwrap_or(("1", range));
        let (lowest, highest) = (number(lowest)?, number(highest)?);
        let fits =
            matches!(lowest, 0 | 1) && (lowest..lowest + i32::from(MAX_DIGITS)).contains(&highest);
        ensure!(fits, "the digits `{}` are not up to 16, from 0 or 1", excerpt(range));
        (geometry.lowest, geometry.digits) = (lowest as u8, (highest - lowest + 1) as u8);
    }
    geometry.has_lines = match part(2) {
        None | Some("Sudoku") => true,
        Some("Raw") => false,
        Some(other) => bail!("the type of grid `{}` is not supported", excerpt(other)),
    };
    Ok(geometry)
}

/// The empty grid with its regions.
pub(super) fn lay_out(nodes: &[Node<'_>]) -> Result<(Description, Houses)> {
    let mut shapes =
        nodes.iter().filter(|node| node.name == "Shape").map(|node| geometry(&node.arguments));
    let geometry = shapes.next().unwrap_or_else(|| geometry(&[])).context("in `Shape`")?;
    ensure!(
        shapes.all(|other| other.is_ok_and(|it| it == geometry)),
        "there are two different shapes"
    );
    let (mut puzzle, size) = (Description::new(geometry), geometry.size);
    puzzle.givens = Some(vec![0; size.area()]);
    let usual = size.width().max(size.height());
    let cells = arguments(nodes, "RegionSize")
        .and_then(<[_]>::first)
        .map_or(Ok(usual.into()), |it| number(it))?;
    let cells =
        u8::try_from(cells).ok().filter(|cells| (1..=geometry.digits.max(usual)).contains(cells));
    let cells = cells.context("the size of a region is not from 1 to the number of digits")?;
    let boxes =
        if let Regions::Boxes(boxes) = Regions::boxes_of(cells, size) { Some(boxes) } else { None };
    let in_force = boxes.filter(|_| geometry.has_lines && arguments(nodes, "NoBoxes").is_none());
    if puzzle.regions() != in_force.map_or(Regions::None, Regions::Boxes) {
        puzzle.layout = Some(in_force.map_or(Layout::None, Layout::Boxes));
    }
    let mut pieces = Vec::new();
    for map in
        nodes.iter().filter(|node| node.name == "Jigsaw").filter_map(|node| node.arguments.last())
    {
        ensure!(
            map.len() == size.area(),
            "the jigsaw has {} cells, not {}",
            map.len(),
            size.area()
        );
        let mut regions = BTreeMap::<_, Vec<_>>::new();
        size.cells()
            .zip(map.bytes())
            .for_each(|(cell, symbol)| regions.entry(symbol).or_default().push(cell));
        // One symbol may stand for the cells that are in no region.
        let (whole, rest): (Vec<_>, Vec<_>) =
            regions.into_values().partition(|it| it.len() == usize::from(cells));
        ensure!(rest.len() <= 1, "the regions of the jigsaw do not have {cells} cells each");
        if rest.is_empty() && puzzle.regions() == Regions::None {
            puzzle.layout = Some(Layout::numbered(map.as_bytes()));
        } else {
            pieces.extend(whole);
        }
    }
    for piece in &pieces {
        puzzle.constrain(Kind::new("region", Style::Cage, logic::distinct()), 0, piece.clone());
    }
    let ranks_may_tie = arguments(nodes, "FullRankTies") == Some(&["any"]);
    Ok((
        puzzle,
        Houses { size: cells, boxes, has_boxes: in_force.is_some(), pieces, ranks_may_tie },
    ))
}

impl Reader<'_> {
    /// Adds the constraints that bring hidden cells, which any other may then name.
    pub(super) fn add_hidden_cells(&mut self, nodes: &[Node<'_>]) -> Result<()> {
        for Node { name, arguments, .. } in nodes {
            match (*name, &arguments[..]) {
                ("Var", [prefix, rest @ ..]) => {
                    let size = rest.get(1).copied().filter(|it| !it.is_empty()).unwrap_or("1");
                    let count = |text| {
                        number(text).map(|it| it.clamp(1, 9999) as usize).context("in `Var`")
                    };
                    let (width, count) = match size.split_once('x') {
                        Some((rows, columns)) => (count(columns)?, count(rows)? * count(columns)?),
                        None => (self.puzzle.side().into(), count(size)?),
                    };
                    self.puzzle.hide(&format!("V{prefix}"), width, count)?;
                }
                ("ChaosConstruction", _) => {
                    self.puzzle.impose(
                        &Chaos.call("chaos_construction", [i64::from(self.houses.size).into()])?,
                    )?;
                }
                ("Doppelganger", _) => {
                    let (size, fits) = (
                        self.puzzle.size(),
                        self.puzzle.numbers() == (0..=self.houses.size.into()),
                    );
                    ensure!(
                        fits && size.width() == size.height(),
                        "`Doppelganger` needs a square with digits from 0 to its side"
                    );
                    self.with_boxes(
                        self.houses.boxes.filter(|_| self.houses.has_boxes),
                        "doppelganger",
                    )?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds a rule of the library that is to go by these `boxes`, whatever the regions are.
    fn with_boxes(&mut self, boxes: Option<Size>, rule: &str) -> Result<()> {
        let layout = self.puzzle.layout.replace(boxes.map_or(Layout::None, Layout::Boxes));
        self.puzzle.impose(&Grid.call(rule, [])?)?;
        self.puzzle.layout = layout;
        Ok(())
    }

    /// Adds a constraint on the whole grid, and says whether it is one.
    pub(super) fn add_general(
        &mut self,
        &Node { name, ref arguments, .. }: &Node<'_>,
    ) -> Result<bool> {
        let (size, is_nested) = (self.puzzle.size(), self.is_optional || self.shift.is_some());
        let rule = match (name, &arguments[..]) {
            ("AntiKnight", _) => Grid.call("anti_knight", []),
            ("AntiKing", _) => Grid.call("anti_king", []),
            ("AntiConsecutive", _) => Grid.call("non_consecutive", []),
            ("AntiTaxicab", _) => Grid.call("anti_taxicab", []),
            ("GlobalEntropy", _) => Grid.call("global_entropy", []),
            ("GlobalMod", _) => Grid.call("global_mod", []),
            ("DutchFlatmates", _) => Grid.call("dutch_flatmates", []),
            ("Diagonal", [way @ ("1" | "-1")]) if size.width() == size.height() => {
                Grid.call("diagonal", [(*way == "1").into()])
            }
            ("Diagonal", _) => bail!("it goes the way 1 or -1, on a square grid"),
            ("DisjointSets", _) => {
                return self.with_boxes(self.houses.boxes, "disjoint_groups").map(|()| true);
            }
            ("RegionSameValues", _) => {
                let pieces =
                    self.houses.pieces.iter().map(|it| self.puzzle.script_cells(it).into());
                Grid.call("same_houses_with", [Dynamic::from_array(pieces.collect())])
            }
            ("Windoku", _) => {
                let is_usual = self.houses.size == size.width().max(size.height());
                let cells = if is_usual { self.puzzle.geometry.digits } else { self.houses.size };
                let Regions::Boxes(window) = Regions::boxes_of(cells, size) else {
                    return Ok(true);
                };
                Grid.call(
                    "windoku",
                    [window.width(), window.height()].map(|side| i64::from(side).into()),
                )
            }
            ("FullRankTies", ["none"]) => Outside.call("no_rank_ties", []),
            ("FullRankTies", ["any" | "only-unclued"]) | ("SearchPriority", _) => return Ok(true),
            ("FullRankTies", _) => bail!("ties are `none`, `only-unclued` or `any`"),
            (
                "Shape" | "NoBoxes" | "RegionSize" | "Jigsaw" | "Var" | "ChaosConstruction"
                | "Doppelganger" | "StrictKropki" | "StrictXV",
                _,
            ) => {
                return if is_nested {
                    bail!("it cannot lie within another constraint")
                } else {
                    Ok(true)
                };
            }
            _ => return Ok(false),
        };
        self.puzzle.impose(&rule?).map(|()| true)
    }

    /// Adds what the edges without a mark say, once all marks are known.
    pub(super) fn add_absences(&mut self, nodes: &[Node<'_>]) -> Result<()> {
        let dot = |name, size: i64| Marks.call(name, [size.into()]);
        for (name, marks, label) in [
            ("StrictKropki", &self.dots, "all dots given"),
            ("StrictXV", &self.sums, "all X and V given"),
        ] {
            if arguments(nodes, name).is_some() {
                ensure!(!marks.are_optional, "`{name}` has no meaning with a mark within `Or`");
                let kinds = match name {
                    "StrictXV" => [Marks.call("x", [])?, Marks.call("v", [])?],
                    _ => [dot("white_dot", 1)?, dot("black_dot", 2)?],
                };
                marks.edges.exclude(self.puzzle, label, &kinds)?;
            }
        }
        Ok(())
    }
}
