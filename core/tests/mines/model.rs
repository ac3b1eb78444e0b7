//! Random variants, with their rules spelled out a second time and as plainly as possible.

use std::collections::BTreeSet;

use gridlet_core::mines::*;
use gridlet_core::random::{self, XorShiftRng, below};
use gridlet_core::{Budget, Cell, Offset, Progress, Size, Task};

pub type Small = Mines<'static, 20>;

pub struct Model {
    pub rules: Rules<'static>,
    pub size: Size,
    /// `None` for a hole.
    pub weights: Vec<Option<i32>>,
    pub neighbors: Vec<BTreeSet<usize>>,
    pub clue: fn(i32) -> Vec<i32>,
    /// Each place of each limit: its cells as a set, and the set of counts allowed.
    pub areas: Vec<(u32, u64)>,
}

const CLUES: [fn(i32) -> Vec<i32>; 5] = [
    |count| vec![count.abs()],
    |count| vec![count.abs() - 1, count.abs() + 1],
    |count| vec![count.rem_euclid(3)],
    |count| vec![count.abs().min(2)],
    |count| vec![count],
];

impl Model {
    pub fn random(rng: &mut XorShiftRng) -> Self {
        let size = Size::new(2 + below(rng, 3) as u8, 2 + below(rng, 3) as u8).unwrap();
        let wrap = [below(rng, 4) == 0, below(rng, 4) == 0];
        let step = |cell: Cell, offset: Offset| {
            let along = |from: u8, by: i8, side: u8, wrap: bool| {
                let to = i32::from(from) + i32::from(by);
                (wrap || (0..side.into()).contains(&to)).then(|| to.rem_euclid(side.into()) as u8)
            };
            let row = along(cell.row, offset.down, size.height(), wrap[0])?;
            Some(
                size.index(Cell::new(
                    row,
                    along(cell.column, offset.right, size.width(), wrap[1])?,
                )),
            )
        };
        let offsets = |rng: &mut XorShiftRng, count: usize, reach: usize| {
            let mut by = || below(rng, 2 * reach + 1) as i8 - reach as i8;
            let set: BTreeSet<_> = (0..count).map(|_| Offset::new(by(), by())).collect();
            Vec::from_iter(set)
        };
        let (style, weighing, holes) = (below(rng, 3), below(rng, 4), below(rng, 4) == 0);
        let common = if style == 0 { KING_MOVES.to_vec() } else { offsets(rng, 8, 2) };
        let around: Vec<_> = size
            .cells()
            .map(|_| if style == 2 { offsets(rng, 6, 2) } else { common.clone() })
            .collect();
        let weights: Vec<_> = (0..size.area())
            .map(|index| {
                let weight = [1, 1, 1 + below(rng, 2) as i32, below(rng, 4) as i32 - 1][weighing];
                (!holes || index < 2 || below(rng, 6) > 0).then_some(weight)
            })
            .collect();
        let neighbors = (size.cells().zip(&around))
            .map(|(cell, around)| {
                let reached = around.iter().filter_map(|&offset| step(cell, offset));
                reached
                    .filter(|&other| other != size.index(cell) && weights[other].is_some())
                    .collect()
            })
            .collect();

        let (shape, counts) = (offsets(rng, 3, 1), 1 << below(rng, 2) | below(rng, 32) as u64);
        let allows = |mines: u8| counts >> mines & 1 == 1;
        let set = |cells: &mut dyn Iterator<Item = usize>| {
            cells.filter(|&cell| weights[cell].is_some()).fold(0u32, |set, cell| set | 1 << cell)
        };
        let (limits, places): (Vec<_>, Vec<u32>) = match below(rng, 6) {
            0 => {
                let from_first =
                    |o: &Offset| Offset::new(o.down - shape[0].down, o.right - shape[0].right);
                let place = |cell| {
                    let reached = shape.iter().map(|o| step(cell, from_first(o)));
                    let present = reached.map(|cell| cell.filter(|&cell| weights[cell].is_some()));
                    Some(set(&mut present.collect::<Option<Vec<_>>>()?.into_iter()))
                };
                let whole = size.cells().filter_map(place);
                (vec![Limit::new("shape", Shape::Anywhere(&shape), allows)], whole.collect())
            }
            1 => {
                let row = |row| {
                    set(&mut size
                        .cells()
                        .filter(|cell| cell.row == row)
                        .map(|cell| size.index(cell)))
                };
                (
                    vec![Limit::new("row", Shape::Rows, allows)],
                    (0..size.height()).map(row).collect(),
                )
            }
            _ => Default::default(),
        };

        let mut kinds: Vec<_> = (around.iter().zip(&weights))
            .map(|(around, weight)| {
                weight.map_or(CellKind::HOLE, |weight| CellKind::new(around, weight as i8))
            })
            .collect();
        kinds.truncate(if kinds.iter().all(|kind| *kind == kinds[0]) { 1 } else { size.area() });
        let clue = if weighing == 3 { below(rng, 4) } else { below(rng, 8).min(4) };
        let numbers =
            |count| CLUES[clue](count).iter().filter(|&&n| n >= 0).fold(0, |set, n| set | 1 << n);
        let period = if kinds.len() == 1 { Size::of::<1, 1>() } else { size };
        let builder = RulesBuilder::new(vec![0; 1000].leak())
            .wrap(wrap[1], wrap[0])
            .pattern(period, &kinds)
            .limits(&limits);
        let numbers: Vec<u64> =
            builder.counts().unwrap().map(numbers).filter(|_| clue < 4).collect();
        let rules = builder.clues(&numbers).finish().unwrap();
        let areas = places.into_iter().map(|cells| (cells, counts)).collect();
        Self { rules, size, weights, neighbors, clue: CLUES[clue], areas }
    }

    pub fn count(&self, mines: u32, cell: usize) -> i32 {
        let mined = self.neighbors[cell].iter().filter(|&&other| mines >> other & 1 == 1);
        mined.filter_map(|&other| self.weights[other]).sum()
    }

    pub fn allows(&self, mines: u32) -> bool {
        let holes = (0..self.size.area()).filter(|&cell| self.weights[cell].is_none());
        holes.into_iter().all(|hole| mines >> hole & 1 == 0)
            && self
                .areas
                .iter()
                .all(|(cells, counts)| counts >> (cells & mines).count_ones() & 1 == 1)
    }

    /// The layouts that fit those numbers of `view` that `heeds` picks, with its total or any.
    pub fn layouts(&self, view: View<'_>, heeds: impl Fn(Cell) -> bool, total: bool) -> Vec<u32> {
        let number =
            |cell| if let Tile::Open(shown) = view.at(cell) { Some((cell, shown)) } else { None };
        let numbers: Vec<_> = self.size.cells().filter_map(number).collect();
        let open = numbers.iter().fold(0, |set, &(cell, _)| set | 1 << self.size.index(cell));
        let fits = |mines, &(cell, shown): &(Cell, u8)| {
            !heeds(cell)
                || (self.clue)(self.count(mines, self.size.index(cell))).contains(&shown.into())
        };
        (0..1u32 << self.size.area())
            .filter(|mines| {
                mines & open == 0 && (!total || mines.count_ones() == view.mine_count().into())
            })
            .filter(|&mines| self.allows(mines) && numbers.iter().all(|number| fits(mines, number)))
            .collect()
    }

    pub fn mines_of<const CELLS: usize>(&self, puzzle: &Puzzle<'_, CELLS>) -> u32 {
        self.size
            .cells()
            .filter(|&cell| puzzle.is_mine(cell))
            .map(|cell| 1 << self.size.index(cell))
            .sum()
    }

    /// A game on a random layout that the model allows, if a few tries find one.
    pub fn game(&self, rng: &mut XorShiftRng) -> Option<Small> {
        let all = 1 << self.size.area();
        let mut draws = (0..200).map(|_| (below(rng, all) & below(rng, all)) as u32);
        let mines = draws.find(|&mines| mines & 1 == 0 && self.allows(mines))?;
        let cells = self.size.cells().filter(|&cell| mines >> self.size.index(cell) & 1 == 1);
        let details = Details { salt: below(rng, 1000) as u32, ..Details::default() };
        Some(Small::new(
            Puzzle::new(self.rules, self.size, cells).unwrap().with_details(details).unwrap(),
        ))
    }
}

/// `count` seeded models, each with its generator.
pub fn models(count: u64) -> impl Iterator<Item = (Model, XorShiftRng)> {
    (0..count).map(random::seeded).map(|mut rng| (Model::random(&mut rng), rng))
}

/// Runs `task` a few steps at a time.
pub fn in_slices<T: Task>(task: &mut T, steps: u32) -> T::Output {
    loop {
        if let Progress::Done(output) = task.advance(&mut Budget::new(steps)) {
            return output;
        }
    }
}

/// A position from rows of digits and `?`.
pub fn position(mines: u16, picture: &str) -> Position<'static, 480> {
    let rows: Vec<_> = picture.split_whitespace().collect();
    let size = Size::new(rows[0].len() as u8, rows.len() as u8).unwrap();
    let tile = |sign: char| match sign.to_digit(10) {
        Some(shown) => Tile::Open(shown as u8),
        None if sign == 'F' => Tile::Flagged,
        None => Tile::Covered,
    };
    Position::new(Rules::CLASSIC, size, mines, rows.concat().chars().map(tile)).unwrap()
}
