//! Blocks among walls, fences and gates, and new layouts of cars.

use std::collections::{BTreeSet, HashSet, VecDeque};

use gridlet_core::random::{self, below};
use gridlet_core::slide::*;
use gridlet_core::{Budget, Cell, Effort, Game, Playable, Progress, Size, Status, Task};

use crate::support::*;

const TARGET: u16 = b'A' as u16;

/// The rules of blocks written again, plainly.
struct Yard {
    size: Size,
    fences: Vec<[Cell; 2]>,
    gates: Vec<[Cell; 2]>,
    is_lengthwise: bool,
}

impl Yard {
    fn parts(&self, label: u16, a: Cell, b: Cell) -> bool {
        let is_among = |pairs: &[[Cell; 2]]| pairs.contains(&[a, b]) || pairs.contains(&[b, a]);
        is_among(&self.fences) || label != TARGET && is_among(&self.gates)
    }

    fn pushed(&self, labels: &[u16], label: u16, way: Direction) -> Option<Vec<u16>> {
        let from: Vec<_> =
            self.size.cells().filter(|&it| labels[self.size.index(it)] == label).collect();
        let to =
            from.iter().map(|&it| self.size.step(it, way.offset())).collect::<Option<Vec<_>>>()?;
        let is_free = |&cell: &Cell| [BLANK, label].contains(&labels[self.size.index(cell)]);
        let crosses = from.iter().zip(&to).any(|(&a, &b)| self.parts(label, a, b));
        let is_torn = to.iter().any(|&a| to.iter().any(|&b| self.parts(label, a, b)));
        let is_sideways = self.is_lengthwise && (from[0].row == from[1].row) != way.is_horizontal();
        let mut next: Vec<_> =
            labels.iter().map(|&it| if it == label { BLANK } else { it }).collect();
        to.iter().for_each(|&cell| next[self.size.index(cell)] = label);
        (to.iter().all(is_free) && !crosses && !is_torn && !is_sideways).then_some(next)
    }

    /// The fewest moves, where one takes a block up to `reach` cells in a line.
    fn fewest(&self, start: &Board, reach: usize) -> Option<u32> {
        let first = start.view().labels().to_vec();
        let blocks: BTreeSet<_> =
            first.iter().copied().filter(|it| !matches!(*it, BLANK | WALL)).collect();
        let (mut seen, mut queue) = (HashSet::from([first.clone()]), VecDeque::from([(first, 0)]));
        while let Some((labels, moves)) = queue.pop_front() {
            if start
                .rules()
                .goal()
                .zip(&labels)
                .all(|(wanted, &held)| wanted != TARGET || held == TARGET)
            {
                return Some(moves);
            }
            for (&label, way) in blocks.iter().flat_map(|it| Direction::ALL.map(|way| (it, way))) {
                let line = std::iter::successors(self.pushed(&labels, label, way), |it| {
                    self.pushed(it, label, way)
                });
                queue.extend(
                    line.take(reach).filter(|it| seen.insert(it.clone())).map(|it| (it, moves + 1)),
                );
            }
        }
        None
    }

    fn rules(&self, builder: RulesBuilder<'static>, goal: &str) -> Rules<'static> {
        let builder = builder.fences(self.fences.clone().leak()).gates(self.gates.clone().leak());
        builder.finish_with_goal(picture(goal).2).unwrap()
    }
}

#[test]
fn fences_and_gates_agree_with_brute_force() {
    let (mut rng, mut memory, mut verdicts) = (random::seeded(1), memory(1 << 20), [0; 2]);
    let size = Size::of::<4, 3>();
    for round in 0..400 {
        let (layout, goal) = [
            ("AAB./..B./C...", "..../..../..AA"),
            ("AB../AB.C/#...", "..../...A/#..A"),
            ("AA.B/A..B/..C.", "..../..AA/..A."),
        ][round % 3];
        let mut edges = |most| {
            let edge = |cell, way: Direction| Some([cell, size.step(cell, way.offset())?]);
            let all =
                size.cells().flat_map(|it| [edge(it, Direction::Down), edge(it, Direction::Right)]);
            all.flatten().filter(|_| below(&mut rng, 17) < most).collect()
        };
        let yard = Yard { size, fences: edges(1), gates: edges(3), is_lengthwise: false };
        let (metric, reach) = [(Metric::Steps, 1), (Metric::Straight, 4)][round % 2];
        let (rules, labels) = (yard.rules(builder(4, 3).blocks(metric), goal), picture(layout).2);
        let is_astride = |&[a, b]: &[Cell; 2]| {
            let label = labels[size.index(a)];
            label != BLANK && label == labels[size.index(b)] && yard.parts(label, a, b)
        };
        let puzzle = Puzzle::new(rules, &labels);
        assert_eq!(puzzle.is_err(), yard.fences.iter().chain(&yard.gates).any(is_astride));
        let Ok(start) = puzzle.map(Board::new) else { continue };
        let mut after = BTreeSet::new();
        start.legal_moves(|m| {
            let mut next = start.clone();
            next.play(m).unwrap();
            after.insert(next.view().labels().to_vec());
        });
        let pushes = (TARGET..TARGET + 3).flat_map(|it| Direction::ALL.map(|way| (it, way)));
        assert_eq!(after, pushes.filter_map(|(it, way)| yard.pushed(&labels, it, way)).collect());
        let found = solve(&start, None, &mut memory).ok().map(|solution| solution.moves);
        assert_eq!(
            found,
            yard.fewest(&start, reach),
            "{layout} {:?} {:?}",
            yard.fences,
            yard.gates
        );
        verdicts[usize::from(found.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

const EXIT: &str = "....../....../....AA/....../....../......";

fn design(rules: Rules<'static>, options: Options<'static>, seed: u64, steps: u32) -> Board {
    let mut memory = exactly(Difficulty::Expert.memory());
    let mut generator = Generator::<64>::new(rules, options, random::seeded(seed), &mut memory);
    loop {
        if let Progress::Done(made) = generator.advance(&mut Budget::new(steps)) {
            return game(rules, made.unwrap().labels());
        }
    }
}

#[test]
fn a_new_car_park_takes_exactly_its_moves() {
    let cell = Cell::new;
    let cases = [
        (EXIT, Metric::Moves, vec![], [0, 1, 7, 19]),
        (EXIT, Metric::Steps, vec![], [1, 5, 12, 30]),
        (
            "#...../....../....AA/....../..#.../......",
            Metric::Moves,
            vec![[cell(3, 4), cell(4, 4)]],
            [3, 8, 10, 14],
        ),
        ("..A../..A../...../...../.....", Metric::Straight, vec![], [2, 4, 6, 9]),
    ];
    for (goal, metric, fences, distances) in cases {
        let ((width, height, _), gates) = (picture(goal), vec![[cell(2, 3), cell(2, 4)]]);
        let size = Size::new(width as u8, height as u8).unwrap();
        let yard = Yard { size, fences, gates, is_lengthwise: true };
        let rules = yard.rules(builder(width, height).blocks(metric).cars(), goal);
        for moves in distances {
            let start = design(rules, Options::default().with_distance(moves), 1, u32::MAX);
            assert_eq!(
                yard.fewest(&start, if metric == Metric::Steps { 1 } else { 8 }),
                Some(moves)
            );
        }
    }
}

#[test]
fn a_chip_designs_a_car_park_and_hints_it_in_little_memory() {
    let rules =
        builder(6, 6).blocks(Metric::Moves).cars().finish_with_goal(picture(EXIT).2).unwrap();
    let yard = Yard { size: rules.size(), fences: vec![], gates: vec![], is_lengthwise: true };
    let bytes = Board::under(rules).unwrap().memory(Effort::Least);
    assert!(bytes < 7 * 1024);
    let mut layouts = HashSet::new();
    for seed in 0..8 {
        let (rng, mut memory) = (random::seeded(seed), exactly(bytes));
        let mut game = Board::new(
            Generator::new(rules, Options::default(), rng, &mut memory).finish().unwrap(),
        );
        assert_eq!(game, design(rules, Options::default(), seed, 7));
        assert_eq!(yard.fewest(&game, 8), Some(Difficulty::default().moves()));
        assert!(layouts.insert(game.view().labels().to_vec()));
        for _ in 0..100 {
            let Ok(hint) = QuickHinter::new(game.view(), &mut memory).finish() else { break };
            game.play(hint.next).unwrap();
        }
        assert_eq!(game.status(), Status::Won);
    }
}
