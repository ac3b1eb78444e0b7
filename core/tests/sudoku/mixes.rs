//! Random mixes of every logic on small grids of any geometry, with judges that owe nothing to the core.

use std::collections::BTreeSet;
use std::rc::Rc;

use gridlet_core::random::{Rng, below, shuffle};
use gridlet_core::sudoku::logic::{self, Part};
use gridlet_core::sudoku::{Digits, Geometry, Regions, Rules, RulesBuilder};
use gridlet_core::{Cell, Size};

use crate::support::PLAIN;

/// Whether the digits of all cells keep a constraint.
type Judge = Rc<dyn Fn(&[u8]) -> bool>;

/// A constraint, and its judge.
#[derive(Clone)]
pub struct Drawn {
    pub logic: Vec<u8>,
    pub value: i32,
    pub cells: Vec<usize>,
    pub judge: Judge,
}

pub struct Mix {
    pub rules: Rules<'static>,
    /// The grids that fit, each with one way to fill its hidden cells after it.
    pub solutions: Vec<Vec<u8>>,
}

pub fn build(
    geometry: Geometry,
    holes: &[Cell],
    regions: Regions<'_>,
    all: &[Drawn],
) -> Rules<'static> {
    let mut builder =
        RulesBuilder::with_geometry(vec![0; 1 << 14].leak(), geometry, holes, regions);
    for Drawn { logic, value, cells, .. } in all {
        let kind = builder.kind(PLAIN, logic.iter().copied());
        builder.constrain(
            kind,
            *value,
            &cells.iter().map(|&it| geometry.size.cell(it)).collect::<Vec<_>>(),
        );
    }
    builder.finish().unwrap()
}

/// Hands `visit` every way to give so many `digits` to the `open` cells of `grid`.
pub fn fillings(grid: &mut [u8], open: &[usize], digits: u8, visit: &mut dyn FnMut(&[u8])) {
    let Some((&cell, rest)) = open.split_first() else { return visit(grid) };
    for digit in 1..=digits {
        grid[cell] = digit;
        fillings(grid, rest, digits, visit);
    }
}

fn differ(digits: impl Iterator<Item = u8> + Clone) -> bool {
    digits.clone().collect::<Digits>().iter().count() == digits.count()
}

/// Whether the cells at `indices` of a grid of `width` are joined by their sides.
pub fn is_joined(indices: &[usize], width: usize) -> bool {
    let touch =
        |a: usize, b: usize| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width) == 1;
    let mut reached = indices[..indices.len().min(1)].to_vec();
    while let Some(&next) =
        indices.iter().find(|it| !reached.contains(it) && reached.iter().any(|&r| touch(r, **it)))
    {
        reached.push(next);
    }
    reached.len() == indices.len()
}

pub fn random_mix(rng: &mut impl Rng) -> Mix {
    let (width, height, digits) =
        [(3, 2, 3), (3, 2, 4), (2, 2, 5), (4, 2, 2), (3, 3, 2), (5, 1, 4)][below(rng, 6)];
    let size = Size::new(width, height).unwrap();
    let mut geometry = Geometry::new(size);
    (geometry.digits, geometry.lowest, geometry.hidden) =
        (digits, below(rng, 3) as u8, below(rng, 3) as u16);
    geometry.has_lines = digits >= width && below(rng, 2) == 0;
    let holes = Vec::from_iter((below(rng, 3) == 0).then(|| size.cell(below(rng, size.area()))));
    let open: Vec<_> =
        (0..geometry.cells()).filter(|&it| !holes.contains(&size.cell(it))).collect();
    let boxes = Size::new(1, height).filter(|_| digits >= height && below(rng, 4) == 0);
    let sample: Vec<_> =
        (0..geometry.cells()).map(|_| 1 + below(rng, digits.into()) as u8).collect();
    let all: Vec<_> = (0..=below(rng, 3)).map(|_| draw(geometry, &open, &sample, 2, rng)).collect();

    let visible = || open.iter().copied().filter(|&it| it < size.area());
    let is_apart = |grid: &[u8], line: fn(Cell) -> u8| {
        (0..5)
            .all(|at| differ(visible().filter(|&it| line(size.cell(it)) == at).map(|it| grid[it])))
    };
    let (mut seen, mut solutions) = (BTreeSet::new(), Vec::new());
    fillings(&mut vec![0; geometry.cells()], &open, digits, &mut |grid| {
        let fits = all.iter().all(|drawn| (drawn.judge)(grid))
            && (!geometry.has_lines || is_apart(grid, |cell| cell.row))
            && (!geometry.has_lines && boxes.is_none() || is_apart(grid, |cell| cell.column));
        if fits && seen.insert(grid[..size.area()].to_vec()) {
            solutions.push(grid.to_vec());
        }
    });
    Mix {
        rules: build(geometry, &holes, boxes.map_or(Regions::None, Regions::Boxes), &all),
        solutions,
    }
}

/// A random constraint on some of the `open` cells, which as a rule suits `sample`.
pub fn draw(
    geometry: Geometry,
    open: &[usize],
    sample: &[u8],
    depth: u8,
    rng: &mut impl Rng,
) -> Drawn {
    let (digits, shift, noise) = (geometry.digits, i32::from(geometry.lowest) - 1, rng.next_u64());
    let hash = move |key: u64| {
        (noise ^ key).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(noise | 1)
            >> 40
    };
    let mut cells = open.to_vec();
    shuffle(rng, &mut cells);
    cells.truncate(1 + below(rng, 5));
    let (choice, some) = (
        below(rng, if depth == 0 { 11 } else { 15 }),
        Digits::from_bits(1 + below(rng, (1 << digits) - 1) as u16),
    );
    if matches!(choice, 4..=8) && below(rng, 4) == 0 || choice == 7 && cells.len() % 2 == 1 {
        cells.push(cells[0]);
    }
    if choice == 7 && cells.len() % 2 == 1 {
        cells.pop();
    }
    let own: Vec<_> = cells.iter().map(|&cell| sample[cell]).collect();
    let total = move |all: &[u8]| all.iter().map(|&digit| i32::from(digit) + shift).sum::<i32>();
    let times = |all: &[u8], digit: u8| all.iter().filter(|&&it| it == digit).count();
    type Judge = Box<dyn Fn(&[u8]) -> bool>;
    let (logic, value, judge): (Vec<u8>, i32, Judge) = match choice {
        0 => (
            logic::digits(some).collect(),
            0,
            Box::new(move |all| all.iter().all(|&it| some.contains(it))),
        ),
        1 => {
            let weights: Vec<i8> = own.iter().map(|_| [1, 1, -1, 2][below(rng, 4)]).collect();
            let logic = logic::sum(&weights).collect();
            let sum = move |all: &[u8]| {
                all.iter().zip(&weights).map(|(&it, &by)| total(&[it]) * i32::from(by)).sum()
            };
            let value = sum(&own);
            (logic, value, Box::new(move |all| sum(all) == value))
        }
        2 => {
            let value = total(&own);
            (
                logic::cage().collect(),
                value,
                Box::new(move |all| differ(all.iter().copied()) && total(all) == value),
            )
        }
        3 => {
            let between = move |all: &[u8]| {
                let [a, b] = [1, digits].map(|end| all.iter().position(|&digit| digit == end));
                a.zip(b).map(|(a, b)| total(&all[a.min(b) + 1..a.max(b)]))
            };
            let value = between(&own).unwrap_or(0);
            let judge =
                move |all: &[u8]| differ(all.iter().copied()) && between(all) == Some(value);
            (logic::sandwich([1, digits]).collect(), value, Box::new(judge))
        }
        4 => {
            let edges = move |state: u16| {
                (0..3).map(move |at| hash(u64::from(state) * 4 + at)).map(move |it| {
                    (Digits::from_bits(it as u16 % (1 << digits)), (it >> 8) as u16 % 6)
                })
            };
            let judge = move |all: &[u8]| {
                let step = |states: Vec<u16>, &digit: &u8| -> Vec<u16> {
                    states
                        .into_iter()
                        .flat_map(edges)
                        .filter(|it| it.0.contains(digit))
                        .map(|it| it.1)
                        .collect()
                };
                all.iter().fold(vec![0], step).iter().any(|state| state % 2 == 1)
            };
            (
                logic::machine((0..6).map(|state| (Some(i32::from(state % 2)), edges(state))))
                    .collect(),
                1,
                Box::new(judge),
            )
        }
        5 => {
            let (least, value) = (below(rng, 3), below(rng, 2));
            let most = least + below(rng, 2);
            let (logic, range) = (
                logic::count(some, least as u16..=most as u16).collect(),
                least + value..=most + value,
            );
            (
                logic,
                value as i32,
                Box::new(move |all| {
                    range.contains(&all.iter().filter(|&&it| some.contains(it)).count())
                }),
            )
        }
        6 => {
            let counts: Vec<_> =
                (1..=digits).map(|it| hash(it.into()) as u32 | 1 << times(&own, it)).collect();
            let logic = logic::tally(counts.clone()).collect();
            (
                logic,
                0,
                Box::new(move |all| {
                    (1..).zip(&counts).all(|(digit, counts)| counts >> times(all, digit) & 1 == 1)
                }),
            )
        }
        7 => {
            let judge = move |all: &[u8]| {
                (1..=digits).all(|it| 2 * times(&all[..all.len() / 2], it) == times(all, it))
            };
            (logic::same().collect(), 0, Box::new(judge))
        }
        8 => {
            let judge = move |all: &[u8]| {
                Digits::from_iter(all[1..].to_vec()).iter().count() as i32 == total(&all[..1])
            };
            (logic::variety().collect(), 0, Box::new(judge))
        }
        9 => (logic::distinct().collect(), 0, Box::new(|all| differ(all.iter().copied()))),
        10 => {
            cells = open.to_vec();
            let (width, places) = (geometry.size.width(), cells.clone());
            let logic = logic::connected(some, width, cells.iter().map(|&it| it as u16)).collect();
            let members = move |all: &[u8]| {
                places
                    .iter()
                    .zip(all)
                    .filter(|it| some.contains(*it.1))
                    .map(|it| *it.0)
                    .collect::<Vec<_>>()
            };
            (logic, 0, Box::new(move |all| is_joined(&members(all), width.into())))
        }
        _ => return either(geometry, open, sample, depth - 1, rng),
    };
    let read = cells.clone();
    let judge = move |grid: &[u8]| judge(&read.iter().map(|&cell| grid[cell]).collect::<Vec<_>>());
    Drawn { logic, value, cells, judge: Rc::new(judge) }
}

fn either(
    geometry: Geometry,
    open: &[usize],
    sample: &[u8],
    depth: u8,
    rng: &mut impl Rng,
) -> Drawn {
    let mut branches = vec![Vec::new(); 1 + below(rng, 3)];
    for branch in &mut branches {
        *branch = (0..=below(rng, 2)).map(|_| draw(geometry, open, sample, depth, rng)).collect();
    }
    let place = |cell: &usize| open.iter().position(|other| other == cell).unwrap() as u16;
    let places = |part: &Drawn| &*part.cells.iter().map(place).collect::<Vec<_>>().leak();
    let parts = branches.iter().map(|branch| {
        branch.iter().map(|part| Part {
            logic: &part.logic,
            places: places(part),
            value: Some(part.value),
        })
    });
    let logic = logic::either(open.len() as u16, parts).collect();
    let judge = move |grid: &[u8]| {
        branches.iter().any(|branch| branch.iter().all(|part| (part.judge)(grid)))
    };
    Drawn { logic, value: 0, cells: open.to_vec(), judge: Rc::new(judge) }
}
