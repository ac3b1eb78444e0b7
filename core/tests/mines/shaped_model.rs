//! Random patterns, connections and clues that are no sums, spelled out a second time.

use std::collections::BTreeSet;

use gridlet_core::mines::*;
use gridlet_core::random::{self, XorShiftRng, below, shuffle};
use gridlet_core::scene::Tiling;
use gridlet_core::{Cell, Offset, Size};

enum Clue {
    Sum,
    Table(Vec<u8>),
    Sight,
}

enum Rule {
    Pattern(Vec<Offset>, Vec<bool>),
    Connected(Connection),
}

pub struct Variant {
    pub rules: Rules<'static>,
    pub size: Size,
    tiling: Tiling,
    /// Whether the ends of the columns are joined, and those of the rows.
    wrap: [bool; 2],
    hole: Option<Cell>,
    neighbors: Vec<Offset>,
    clue: Clue,
    lies: bool,
    limits: Vec<Rule>,
    /// Every set of mines, with the set of the limits that it breaks.
    pub layouts: Vec<(u32, u64)>,
}

fn offsets(rng: &mut XorShiftRng, count: usize, reach: usize, with_zero: bool) -> Vec<Offset> {
    let mut by = || below(rng, 2 * reach + 1) as i8 - reach as i8;
    let mut set: BTreeSet<_> = (0..count).map(|_| Offset::new(by(), by())).collect();
    set.remove(&Offset::default());
    set.insert(if with_zero { Offset::default() } else { Offset::new(0, 1) });
    let mut offsets = Vec::from_iter(set);
    shuffle(rng, &mut offsets);
    offsets
}

impl Variant {
    fn random(rng: &mut XorShiftRng) -> Self {
        let (width, height) = [(4, 3), (3, 4), (6, 2), (2, 5), (3, 3), (4, 2)][below(rng, 6)];
        let size = Size::new(width, height).unwrap();
        let tiling = [Tiling::Hexagons, Tiling::Triangles].get(below(rng, 6)).copied();
        let wrap =
            [height, width].map(|side| below(rng, 5) == 0 && (tiling.is_none() || side % 2 == 0));
        let neighbors = offsets(rng, 7, 1, false);
        let clue = match below(rng, 3) {
            0 => Clue::Sum,
            1 => Clue::Table((0..1 << neighbors.len()).map(|_| below(rng, 5) as u8).collect()),
            _ => Clue::Sight,
        };
        let rule = |rng: &mut XorShiftRng| {
            let [is_pattern, of_mines, diagonal, to_edge] =
                [2, 2, 2, 4].map(|odds| below(rng, odds) == 0);
            let reach = 1 + below(rng, 2);
            let shape = offsets(rng, 4, reach, true);
            let table =
                (0..1 << shape.len()).map(|filling| filling == 0 || below(rng, 7) > 0).collect();
            if is_pattern {
                Rule::Pattern(shape, table)
            } else {
                Rule::Connected(Connection { of_mines, diagonal, to_edge })
            }
        };
        let mut variant = Self {
            rules: Rules::CLASSIC,
            size,
            tiling: tiling.unwrap_or(Tiling::Squares),
            wrap,
            hole: (below(rng, 4) == 0).then(|| size.cell(1 + below(rng, size.area() - 1))),
            neighbors,
            clue,
            lies: below(rng, 4) == 0,
            limits: (0..below(rng, 7).div_ceil(3)).map(|_| rule(rng)).collect(),
            layouts: Vec::new(),
        };
        variant.rules = variant.compile(if below(rng, 4) == 0 { 25 } else { 0 });
        variant
    }

    fn compile(&self, hidden: u8) -> Rules<'static> {
        let kind = |cell| match &self.clue {
            _ if self.hole == Some(cell) => CellKind::HOLE,
            Clue::Table(table) => CellKind::tabled(&self.neighbors, table),
            _ => CellKind::new(&self.neighbors, 1),
        };
        let kinds: Vec<_> = self.size.cells().map(kind).collect();
        let limits = Vec::from_iter(self.limits.iter().map(|rule| match rule {
            Rule::Pattern(offsets, table) => Limit::pattern("pattern", offsets, table),
            Rule::Connected(how) => Limit::connected("connected", *how),
        }));
        let builder = RulesBuilder::new(vec![0; 2000].leak())
            .pattern(self.size, &kinds)
            .sight(matches!(self.clue, Clue::Sight))
            .tiling(self.tiling)
            .wrap(self.wrap[1], self.wrap[0])
            .hidden(hidden)
            .meaning("this is a test")
            .limits(&limits);
        let lies = builder.counts().unwrap().map(|count| 0b101 << count >> 1).filter(|_| self.lies);
        let lies: Vec<u64> = lies.collect();
        builder.clues(&lies).finish().unwrap()
    }

    pub fn bit(&self, cell: Cell) -> u32 {
        1 << self.size.index(cell)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.size.cells().filter(|&cell| self.hole != Some(cell))
    }

    fn step(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        let Cell { row, column } = self.size.step_wrapping(cell, offset);
        let stays = |from: u8, by: i8, to: u8| i16::from(from) + i16::from(by) == to.into();
        let down = self.wrap[0] || stays(cell.row, offset.down, row);
        let across = self.wrap[1] || stays(cell.column, offset.right, column);
        (down && across).then_some(Cell::new(row, column))
    }

    fn filling(&self, mines: u32, cell: Cell, offsets: &[Offset]) -> usize {
        let is_mine = |offset| self.step(cell, offset).is_some_and(|it| mines & self.bit(it) != 0);
        offsets.iter().enumerate().map(|(bit, &offset)| usize::from(is_mine(offset)) << bit).sum()
    }

    /// Whether `cell` may show `shown` among these `mines`.
    pub fn fits(&self, mines: u32, cell: Cell, shown: u8) -> bool {
        let count = match &self.clue {
            Clue::Sum => {
                let around = self.neighbors.iter().filter_map(|&offset| self.step(cell, offset));
                (around.fold(0, |set, it| set | self.bit(it)) & mines).count_ones() as u8
            }
            Clue::Table(table) => table[self.filling(mines, cell, &self.neighbors)],
            Clue::Sight => {
                let seen = |&way: &Offset| {
                    let moving = [(way.down, self.size.height()), (way.right, self.size.width())];
                    let side = moving.iter().filter(|it| it.0 != 0).map(|it| it.1).min().unwrap();
                    let ray = std::iter::successors(Some(cell), |&at| self.step(at, way));
                    let is_clear = |it: &Cell| mines & self.bit(*it) == 0 && self.hole != Some(*it);
                    ray.take(side.into()).skip(1).take_while(is_clear).count() as u8
                };
                1 + self.neighbors.iter().map(seen).sum::<u8>()
            }
        };
        count.abs_diff(shown) == self.lies.into()
    }

    /// The corners of the cell in `row` and `column`, on a lattice that suits the tiling.
    fn corners(&self, row: i32, column: i32) -> Vec<(i32, i32)> {
        match self.tiling {
            Tiling::Triangles if (row + column) % 2 == 0 => {
                vec![(row, column), (row + 1, column - 1), (row + 1, column + 1)]
            }
            Tiling::Triangles => vec![(row + 1, column), (row, column - 1), (row, column + 1)],
            // Bricks touch as hexagons do.
            Tiling::Hexagons => {
                (0..6).map(|n| (row + n / 3, 2 * column + row.rem_euclid(2) + n % 3)).collect()
            }
            _ => (0..4).map(|n| (row + n / 2, column + n % 2)).collect(),
        }
    }

    /// The set of the cells that touch `cell`, and whether a place off the board does.
    fn touching(&self, cell: Cell, diagonal: bool) -> (u32, bool) {
        let (row, column) = (i32::from(cell.row), i32::from(cell.column));
        let touches = |&Offset { down, right }: &Offset| {
            let other = self.corners(row + i32::from(down), column + i32::from(right));
            self.corners(row, column).iter().filter(|it| other.contains(it)).count()
                > usize::from(!diagonal)
        };
        let around = (0..15).map(|n| Offset::new(n / 5 - 1, n % 5 - 2)).filter(touches);
        around.map(|it| self.step(cell, it)).fold((0, false), |(set, is_on_edge), other| {
            (set | other.map_or(0, |it| self.bit(it)), is_on_edge || other.is_none())
        })
    }

    /// Lists the layouts, which takes a while.
    pub fn enumerated(mut self) -> Self {
        let all = self.cells().fold(0, |set, cell| set | self.bit(cell));
        let touching = [false, true]
            .map(|it| Vec::from_iter(self.size.cells().map(|cell| self.touching(cell, it))));
        let holds = |rule: &Rule, mines: u32| match rule {
            Rule::Pattern(offsets, table) => {
                self.cells().all(|cell| table[self.filling(mines, cell, offsets)])
            }
            Rule::Connected(how) => {
                let members = if how.of_mines { mines } else { all & !mines };
                let mut joined = if how.to_edge { 0 } else { members & members.wrapping_neg() };
                for _ in self.cells() {
                    for (index, &(around, is_on_edge)) in
                        touching[usize::from(how.diagonal)].iter().enumerate()
                    {
                        joined |= members
                            & u32::from(around & joined != 0 || how.to_edge && is_on_edge) << index;
                    }
                }
                joined == members
            }
        };
        let broken = |mines| {
            self.limits.iter().rev().fold(0, |set, it| set << 1 | u64::from(!holds(it, mines)))
        };
        self.layouts =
            (0..=all).filter(|mines| mines & !all == 0).map(|it| (it, broken(it))).collect();
        self
    }

    /// The layouts that fit the open cells of `view`, with only these `clues`, `limits` and perhaps the total.
    pub fn fitting(&self, view: View<'_>, clues: &[Cell], limits: u64, total: bool) -> Vec<u32> {
        let open =
            self.cells().filter(|&it| !view.is_covered(it)).fold(0, |set, it| set | self.bit(it));
        let fits = |mines, cell| !matches!(view.at(cell), Tile::Open(shown) if !self.fits(mines, cell, shown));
        let kept = self.layouts.iter().filter(|&&(mines, broken)| {
            broken & limits == 0
                && mines & open == 0
                && (!total || mines.count_ones() == view.mine_count().into())
                && clues.iter().all(|&cell| fits(mines, cell))
        });
        kept.map(|layout| layout.0).collect()
    }
}

/// `count` seeded variants, each with its generator.
pub fn variants(count: u64) -> impl Iterator<Item = (Variant, XorShiftRng)> {
    (0..count).map(random::seeded).map(|mut rng| (Variant::random(&mut rng), rng))
}
