//! The search that learns, by itself and in its race with the plain one.

use std::cell::RefCell;
use std::rc::Rc;

use gridlet_core::random::{Rng, below, seeded, shuffle};
use gridlet_core::sudoku::internals::Learning;
use gridlet_core::sudoku::{
    Digits, Geometry, LEARNING_MEMORY, LargeWorkspace, Regions, Rules, Solver, View, logic,
};
use gridlet_core::{Arena, Budget, Progress, Size, Task};

use crate::mixes::{Drawn, Mix, build, draw, random_mix};
use crate::support::{self, Large, in_slices};

/// The most solutions that are asked of it here.
pub const MOST: u32 = 40;

fn with_memory<T>(work: impl FnOnce(&mut [u64]) -> T) -> T {
    thread_local! {
        static WORDS: RefCell<Vec<u64>> = RefCell::new(vec![0; Arena::words(LEARNING_MEMORY)]);
    }
    WORDS.with_borrow_mut(|words| work(words))
}

/// The solutions up to `limit` or [`MOST`], and the first.
pub fn count(view: View<'_>, limit: u32) -> (u32, Vec<u8>) {
    let mut learning = Learning::unbegun();
    with_memory(|words| {
        loop {
            let step =
                learning.step(&view, limit.min(MOST), Arena::new(words), &mut Budget::new(999));
            if let Progress::Done(count) = step {
                let first = Learning::solution(view.rules(), Arena::new(words));
                return (count.unwrap().unwrap(), first[..view.digits().len()].to_vec());
            }
        }
    })
}

#[test]
fn random_mixes_have_the_solutions_that_brute_force_finds() {
    let mut rng = seeded(5);
    for round in 0..700 {
        let Mix { rules, solutions } = random_mix(&mut rng);
        let (found, first) = count(Large::new(rules).unwrap().view(), MOST);
        assert_eq!(found as usize, solutions.len().min(MOST as usize), "round {round}");
        assert!(found == 0 || solutions.iter().any(|it| it.starts_with(&first)), "round {round}");
    }
}

fn random_grid(rules: Rules<'_>, rng: &mut impl Rng) -> Vec<u8> {
    let (empty, mut workspace) = (Large::new(rules).unwrap(), LargeWorkspace::new());
    let mut solver = Solver::new(empty.view(), &mut workspace).with_limit(1).with_random_order(rng);
    solver.finish().unwrap();
    [solver.digits().unwrap().to_vec(), solver.hidden().to_vec()].concat()
}

/// These are too large for brute force, and take many dead ends.
#[test]
fn larger_mixes_have_the_solutions_that_the_plain_search_finds() {
    let (mut rng, size, mut few) = (seeded(6), Size::of::<5, 5>(), 0);
    let (geometry, open) = (Geometry::new(size), Vec::from_iter(0..size.area()));
    for _ in 0..120 {
        let sample = random_grid(build(geometry, &[], Regions::None, &[]), &mut rng);
        let drawn = std::iter::repeat_with(|| draw(geometry, &open, &sample, 1, &mut rng));
        let all: Vec<_> = drawn.filter(|it| (it.judge)(&sample)).take(18).collect();
        let puzzle = Large::new(build(geometry, &[], Regions::None, &all)).unwrap();
        few += u32::from(support::count(puzzle.view(), MOST) < MOST);
    }
    assert!(few > 40, "only {few} of the mixes were counted to their end");
}

#[test]
fn regions_are_found_as_the_plain_search_finds_them() {
    let (mut rng, size, mut few) = (seeded(7), Size::of::<5, 5>(), 0);
    let (mut geometry, area) = (Geometry::new(size), size.area());
    geometry.hidden = 25 + 72;
    let drawn = |logic: Vec<u8>, cells| Drawn { logic, value: 0, cells, judge: Rc::new(|_| true) };
    let regions = drawn(logic::partition(size, 5).collect(), (0..geometry.cells()).collect());
    let bare = build(geometry, &[], Regions::None, std::slice::from_ref(&regions));
    for _ in 0..60 {
        let (sample, mut all) = (random_grid(bare, &mut rng), vec![regions.clone()]);
        let mut cells = Vec::from_iter((0..area).chain(2 * area..geometry.cells()));
        shuffle(&mut rng, &mut cells);
        for &cell in &cells[..22] {
            all.push(drawn(logic::digits(Digits::of(sample[cell])).collect(), vec![cell]));
        }
        for _ in 0..below(&mut rng, 6) {
            let a = area + below(&mut rng, area - 6);
            let b = a + [1, 4, 5, 6][below(&mut rng, 4)];
            let is_shared = sample[a] == sample[b];
            all.push(drawn(logic::relation(5, |x, y| (x == y) == is_shared).collect(), vec![a, b]));
        }
        let puzzle = Large::new(build(geometry, &[], Regions::None, &all)).unwrap();
        few += u32::from(support::count(puzzle.view(), MOST) < MOST);
    }
    assert!(few > 20, "only {few} of the puzzles were counted to their end");
}

/// Four diagonals beside the long one cover three boxes with it, which leaves a sum of twelve cells.
#[test]
fn sums_that_cover_houses_lose_no_solution() {
    let (mut rng, geometry) = (seeded(8), Geometry::new(Size::of::<9, 9>()));
    let diagonal = |shift: isize| -> Vec<usize> {
        (0..81).filter(|&cell| (cell % 9) as isize - (cell / 9) as isize == shift).collect()
    };
    let drawn =
        |logic: Vec<u8>, value, cells| Drawn { logic, value, cells, judge: Rc::new(|_| true) };
    let left: Vec<_> =
        [-2, -1, 1, 2].into_iter().flat_map(diagonal).filter(|it| it / 27 != it % 9 / 3).collect();
    for high in [true, false] {
        let long = drawn(logic::distinct().collect(), 0, diagonal(0));
        let digits = Digits::from_iter(if high { 5..=9 } else { 1..=5 });
        let skewed = [long.clone(), drawn(logic::digits(digits).collect(), 0, left.clone())];
        let mut givens = random_grid(build(geometry, &[], Regions::usual(9), &skewed), &mut rng);
        let sum = |shift| {
            let total = diagonal(shift).iter().map(|&cell| i32::from(givens[cell])).sum();
            drawn(logic::sum(&[]).collect(), total, diagonal(shift))
        };
        let all = [&[-2, -1, 1, 2].map(sum)[..], &[long]].concat();
        (-2..=2).flat_map(diagonal).for_each(|cell| givens[cell] = 0);
        let puzzle = Large::with_givens(build(geometry, &[], Regions::usual(9), &all), &givens);
        assert!(support::count(puzzle.unwrap().view(), MOST) > 0);
    }
}

#[test]
fn a_race_counts_past_what_learning_can_whatever_its_slices() {
    // A count is a rule that gives learning its share of the turns. This one always holds.
    let (logic, cells) = (logic::count(Digits::of(1), 0..=2).collect(), vec![2, 8]);
    let count = Drawn { logic, value: 0, cells, judge: Rc::new(|_| true) };
    let rules = build(Geometry::new(Size::of::<5, 5>()), &[], Regions::None, &[count]);
    let puzzle = Large::with_givens(rules, &[&[1, 2][..], &[0; 23]].concat());
    let view = puzzle.as_ref().unwrap().view();
    let race = |steps| {
        with_memory(|words| {
            let mut solver = Solver::new(view, Arena::new(words)).with_limit(9999).with_learning();
            (in_slices(&mut solver, steps).unwrap(), solver.digits().unwrap().to_vec())
        })
    };
    let whole = race(u32::MAX);
    assert_eq!((whole.0.count, whole.0.is_complete), (161_280 / 20, true));
    let grid = Large::with_givens(view.rules(), &whole.1).unwrap();
    assert!(grid.view().is_complete() && grid.view().is_valid());
    assert_eq!(race(77), whole);
}
