//! Tiles on any graph, against breadth-first search.

use std::collections::{BTreeSet, HashMap, VecDeque};

use gridlet_core::random::{self, XorShiftRng, below};
use gridlet_core::slide::*;
use gridlet_core::{Cell, FormatError, Game, Offset, Size, Task};

use crate::support::*;

/// A board as a plain list of edges, and the rules that should mean the same.
#[derive(Debug)]
struct Graph {
    edges: BTreeSet<[usize; 2]>,
    goal: Vec<u16>,
    rules: Rules<'static>,
}

impl Graph {
    /// Any graph at all: a row in which every cell is a neighbour, with fences for what is no edge.
    fn of(edges: &[[usize; 2]], goal: Vec<u16>) -> Self {
        let edges: BTreeSet<_> = edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        let offsets: Vec<_> = (1..goal.len()).map(|by| Offset::new(0, by as i8)).collect();
        let pairs = (0..goal.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let fences = pairs.filter(|pair| !edges.contains(pair));
        let fences: Vec<_> = fences.map(|pair| pair.map(|it| Cell::new(0, it as u8))).collect();
        let builder = builder(goal.len(), 1).neighbors(offsets.leak()).fences(fences.leak());
        Self { rules: builder.finish_with_goal(goal.clone()).unwrap(), edges, goal }
    }

    fn random(rng: &mut XorShiftRng, sides: std::ops::Range<usize>, most: usize) -> Option<Self> {
        let [width, height] = [(); 2].map(|()| (sides.start + below(rng, sides.len())) as i32);
        let (area, wraps) = ((width * height) as usize, [below(rng, 4) == 0, below(rng, 4) == 0]);
        let kinds = if below(rng, 4) == 0 { 2 + below(rng, area) } else { area };
        let blanks = 1 + below(rng, 6) / 5;
        let label = |nth| match nth {
            _ if nth < blanks => BLANK,
            _ if nth < most => (nth % kinds + 1) as u16,
            _ => WALL,
        };
        let mut goal: Vec<_> = (0..area).map(label).collect();
        random::shuffle(rng, &mut goal);
        let mut offsets = if below(rng, 2) == 0 { vec![[0, 1], [1, 0]] } else { vec![] };
        for _ in 0..below(rng, 5) {
            offsets.push([below(rng, 5) as i32 - 2, 1 + below(rng, 2) as i32]);
        }
        let mut edges = BTreeSet::new();
        for (from, [down, right]) in
            (0..area).flat_map(|it| offsets.iter().map(move |by| (it, *by)))
        {
            let (row, column) = (from as i32 / width + down, from as i32 % width + right);
            let to = (row.rem_euclid(height) * width + column.rem_euclid(width)) as usize;
            if (wraps[0] || column < width)
                && (wraps[1] || (0..height).contains(&row))
                && from != to
            {
                edges.insert([from.min(to), from.max(to)]);
            }
        }
        let closed = below(rng, 5);
        let fences: Vec<_> = edges.extract_if(.., |_| below(rng, 10) < closed).collect();
        let size = Size::new(width as u8, height as u8)?;
        let fences: Vec<_> = fences.iter().map(|pair| pair.map(|it| size.cell(it))).collect();
        let offsets: Vec<_> =
            offsets.iter().map(|by| Offset::new(by[0] as i8, by[1] as i8)).collect();
        let builder = builder(width as usize, height as usize).wrap(wraps[0], wraps[1]);
        let builder = (!offsets.is_empty()).then_some(builder)?.neighbors(offsets.leak());
        let rules = builder.fences(fences.leak()).finish_with_goal(goal.clone()).ok()?;
        Some(Self { edges, goal, rules })
    }

    fn successors(&self, position: &[u16]) -> BTreeSet<Vec<u16>> {
        let slide = |&[a, b]: &[usize; 2]| {
            let (held, mut next) = ([position[a], position[b]], position.to_vec());
            next.swap(a, b);
            (held.contains(&BLANK) && !held.contains(&WALL) && held[0] != held[1]).then_some(next)
        };
        self.edges.iter().filter_map(slide).collect()
    }

    fn distances(&self) -> HashMap<Vec<u16>, u32> {
        let mut distances = HashMap::from([(self.goal.clone(), 0)]);
        let mut queue = VecDeque::from([(self.goal.clone(), 0)]);
        while let Some((position, distance)) = queue.pop_front() {
            for next in self.successors(&position) {
                distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
        distances
    }

    fn any_position(&self, rng: &mut XorShiftRng) -> Board {
        let mut loose: Vec<_> = self.goal.iter().copied().filter(|&it| it != WALL).collect();
        random::shuffle(rng, &mut loose);
        let label = |&wanted: &u16| if wanted == WALL { WALL } else { loose.pop().unwrap() };
        game(self.rules, &self.goal.iter().map(label).collect::<Vec<_>>())
    }
}

/// A hexagon, and a seventh cell between two opposite corners.
const HEXAGON: [[usize; 2]; 8] = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0], [0, 6], [6, 3]];

/// That graph with a path of `length` new cells between `ends`, and its cells in a random order.
fn hexagon_with(ends: &[usize], length: usize, rng: &mut XorShiftRng) -> Graph {
    let path: Vec<_> =
        ends.iter().take(1).copied().chain(7..7 + length).chain(ends.get(1).copied()).collect();
    let mut names: Vec<_> = (0..7 + length).collect();
    random::shuffle(rng, &mut names);
    let edges = HEXAGON.into_iter().chain(path.windows(2).map(|pair| [pair[0], pair[1]]));
    let edges: Vec<_> = edges.map(|edge| edge.map(|cell| names[cell])).collect();
    Graph::of(&edges, (0..names.len() as u16).collect())
}

#[test]
fn moves_verdicts_hints_and_shortest_solutions_agree_with_breadth_first_search() {
    let (mut rng, mut memory, mut verdicts) = (random::seeded(1), memory(1 << 20), [0; 2]);
    for seed in 0..400 {
        let Some(graph) = Graph::random(&mut rng, 2..5, 7) else { continue };
        let (rules, distances) = (graph.rules, graph.distances());
        let bytes = rules.has_one_blank().then(|| patterns(rules, 1 + seed as u8 % 3));
        let patterns = bytes.as_ref().map(|bytes| Patterns::new(&rules, bytes).unwrap());
        assert_eq!(census(&game(rules, &graph.goal)).iter().sum::<usize>(), distances.len());
        let made = shuffled(rules, seed).ok();
        assert_eq!(
            made.as_ref().is_some_and(|it| distances[it.view().labels()] > 0),
            distances.len() > 1
        );
        for start in (0..3).map(|_| graph.any_position(&mut rng)).chain(made) {
            let (labels, mut after) = (start.view().labels(), BTreeSet::new());
            let truth = distances.get(labels).copied();
            start.legal_moves(|m| {
                let mut next = start.clone();
                next.play(
                    start
                        .interpret(start.describe(m))
                        .filter(|&it| it == m || rules.has_one_blank())
                        .unwrap(),
                )
                .unwrap();
                assert_eq!(start.view().piece(start.describe(m)), start.view().at(m.cell));
                after.insert(next.view().labels().to_vec());
            });
            assert!(truth == Some(0) || after == graph.successors(labels), "{graph:?}");
            verdicts[usize::from(truth.is_some())] += 1;
            for patterns in [None, patterns] {
                let found = solve(&start, patterns, &mut memory);
                assert_ne!(found, Err(SolveError::OutOfWorkspace), "{graph:?}");
                let found = found.ok().map(|it| (it.moves, it.is_optimal));
                assert_eq!(found, truth.map(|moves| (moves, true)), "{graph:?} {labels:?}");
            }
            let hint = Hinter::new(start.view(), &mut memory).with_effort(u32::MAX).finish();
            assert_eq!(hint.ok().and_then(|it| it.steps_left), truth.filter(|&moves| moves > 0));
            match solve_quickly(&start) {
                Ok(moves) => assert!(play_out(&start, moves) >= truth.unwrap()),
                Err(SolveError::NeedsSearch) => {
                    assert!(!rules.has_one_blank(), "{graph:?} {labels:?}")
                }
                Err(_) => assert_eq!(truth, None, "{graph:?} {labels:?}"),
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn the_quick_solver_finishes_on_large_graphs() {
    let (mut rng, mut solved) = (random::seeded(2), 0);
    for seed in 0..600 {
        let graph = Graph::random(&mut rng, if seed % 40 == 0 { 9..17 } else { 3..7 }, MAX_CELLS);
        let Some(graph) = graph.filter(|it| it.rules.has_one_blank()) else { continue };
        let Ok(start) = shuffled(graph.rules, seed) else { continue };
        // The graph's own moves show that the solver does not share a mistake with the generator.
        let walked = (0..100).fold(start.view().labels().to_vec(), |position, _| {
            let all = graph.successors(&position);
            all.iter().nth(below(&mut rng, all.len())).unwrap().clone()
        });
        for start in [game(graph.rules, &walked), start] {
            play_out(&start, solve_quickly(&start).unwrap_or_else(|it| panic!("{it}: {graph:?}")));
            solved += 1;
        }
    }
    assert!(solved > 700, "{solved}");
}

#[test]
fn wilsons_exception_has_a_sixth_of_the_orders() {
    let mut rng = random::seeded(3);
    for round in 0..40 {
        // With a tail, the blank may start outside it.
        let graph = hexagon_with(&[round % 7][..round % 2], round % 2, &mut rng);
        let distances = graph.distances();
        assert_eq!(distances.len(), 120 * graph.goal.len());
        for seed in 0..30 {
            let start = graph.any_position(&mut rng);
            let found = solve_quickly(&start).map(|moves| play_out(&start, moves));
            assert_eq!(found.is_ok(), distances.contains_key(start.view().labels()), "{graph:?}");
            assert_ne!(found, Err(SolveError::NeedsSearch));
            assert!(distances.contains_key(shuffled(graph.rules, seed).unwrap().view().labels()));
        }
    }
}

#[test]
fn one_more_path_gives_wilsons_exception_every_order() {
    let mut rng = random::seeded(4);
    for ends in (0..7).flat_map(|b| (0..b).map(move |a| [a, b])) {
        let is_edge = HEXAGON.contains(&ends) || HEXAGON.contains(&[ends[1], ends[0]]);
        for length in [usize::from(is_edge), 1, 2, 3, 8].repeat(6) {
            let graph = hexagon_with(&ends, length, &mut rng);
            let start = graph.any_position(&mut rng);
            let moves = solve_quickly(&start).unwrap_or_else(|it| panic!("{it}: {graph:?}"));
            assert!(play_out(&start, moves) < 20_000);
        }
    }
}

#[test]
fn shuffles_are_uniform() {
    let mut rng = random::seeded(5);
    let mut graphs = vec![hexagon_with(&[], 0, &mut rng)];
    while graphs.len() < 25 {
        let is_fit =
            |it: &Graph| it.rules.has_one_blank() && (10..400).contains(&it.distances().len());
        graphs.extend(Graph::random(&mut rng, 2..5, 7).filter(is_fit));
    }
    for graph in graphs {
        let mut counts: HashMap<_, _> = graph.distances().into_keys().map(|it| (it, 0.0)).collect();
        counts.remove(&graph.goal);
        for seed in 0..20 * counts.len() as u64 {
            *counts.get_mut(shuffled(graph.rules, seed).unwrap().view().labels()).unwrap() += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|it: &f64| (it - 20.0).powi(2) / 20.0).sum();
        let cells = counts.len() as f64;
        assert!(chi_squared < cells + 4.0 * (2.0 * cells).sqrt(), "{chi_squared} {graph:?}");
    }
}

#[test]
fn the_longest_maze_is_walked_from_end_to_end() {
    let is_turn = |row: u8, column: u8| column == if row.is_multiple_of(2) { 15 } else { 0 };
    let cells = Size::of::<16, 15>().cells().filter(|it| !is_turn(it.row, it.column));
    let fences: Vec<_> = cells.map(|it| [it, Cell::new(it.row + 1, it.column)]).collect();
    let rules = builder(16, 16).fences(fences.leak()).finish_with_goal(0..256).unwrap();
    let far = at_distance(&Puzzle::solved(rules).unwrap(), 255, 1, &mut memory(1 << 20)).unwrap();
    assert_eq!(solve_quickly(&far).unwrap().len(), 255);
}

#[test]
fn rules_that_make_no_graph_are_refused() {
    let (pair, far) =
        (&[[Cell::new(0, 0), Cell::new(0, 1)]], &[[Cell::new(0, 0), Cell::new(1, 1)]]);
    let [pair, far] = [pair, far].map(|it| &*it.to_vec().leak());
    let offsets = |count: i8| &*(0..count).map(|by| Offset::new(1, by)).collect::<Vec<_>>().leak();
    for (builder, error) in [
        (builder(3, 3).fences(far), RulesError::NotNeighbors(far[0])),
        (builder(3, 3).gates(pair), RulesError::NoBlocks),
        (builder(3, 3).lines(!0, !0).fences(pair), RulesError::LinesOnGraph),
        (builder(3, 3).blocks(Metric::Moves).neighbors(offsets(2)), RulesError::BlocksOnGraph),
        (builder(3, 3).neighbors(offsets(17)), RulesError::Offsets),
        (builder(3, 3).neighbors(vec![Offset::new(0, 0)].leak()), RulesError::Offsets),
    ] {
        assert_eq!(builder.finish(), Err(error));
    }
    let usual = Direction::ALL.map(Direction::offset).to_vec().leak();
    assert_eq!(builder(4, 4).neighbors(usual).finish(), Ok(Rules::CLASSIC));
    let tables = builder(3, 3).neighbors(offsets(2)).finish().unwrap().tables();
    assert_eq!(Rules::from_tables(&tables[..tables.len() - 1]), Err(FormatError::Damaged.into()));
}
