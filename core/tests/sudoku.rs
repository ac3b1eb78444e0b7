//! The sudoku solver, generator and game, against published counts and brute force.
#![cfg(feature = "sudoku")]

use gridlet_core::random::{Rng, below, seeded, shuffle};
use gridlet_core::sudoku::*;
use gridlet_core::{Budget, Cell, Game, Offset, Progress, Save, Status, Symmetry, Task};

type Large<'a> = Puzzle<'a, 256, 4096>;
/// Judges a constraint's digits, without the help of the core.
type Judge = Box<dyn Fn(&[u8]) -> bool>;

const PLAIN: Traits<'_> = Traits::new("rule", Style::Hidden);
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn rules(
    side: u8,
    regions: Regions<'_>,
    add: impl FnOnce(&mut RulesBuilder<'_>),
) -> Rules<'static> {
    let mut buffer = vec![0; 1 << 17];
    let mut builder = RulesBuilder::new(&mut buffer, side, regions);
    add(&mut builder);
    Rules::from_tables(builder.finish().unwrap().tables().to_vec().leak()).unwrap()
}

fn digits(text: &str) -> Vec<u8> {
    text.chars().map(|digit| digit.to_digit(10).unwrap_or(0) as u8).collect()
}

fn count(view: View<'_>, limit: u32) -> u32 {
    Solver::new(view, &mut Box::new(LargeWorkspace::new()))
        .with_limit(limit)
        .finish()
        .unwrap()
        .count()
}

fn in_slices<T: Task>(task: &mut T, steps: u32) -> T::Output {
    loop {
        if let Progress::Done(output) = task.advance(&mut Budget::new(steps)) {
            return output;
        }
    }
}

fn all_differ(digits: &[u8]) -> bool {
    digits.iter().copied().collect::<Digits>().iter().count() == digits.len()
}

fn total(digits: &[u8]) -> i32 {
    digits.iter().copied().map(i32::from).sum()
}

/// Every Latin square whose first cells are `start`.
fn latin_squares(side: usize, start: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
    let at = start.len();
    if at == side * side {
        return found.push(start.clone());
    }
    for digit in 1..=side as u8 {
        let shares_a_line = |other: usize| other / side == at / side || other % side == at % side;
        if !(0..at).any(|other| shares_a_line(other) && start[other] == digit) {
            start.push(digit);
            latin_squares(side, start, found);
            start.pop();
        }
    }
}

/// A random kind, with a value that suits `sample`, and what it means.
fn random_kind(
    builder: &mut RulesBuilder<'_>,
    side: u8,
    sample: &[u8],
    rng: &mut impl Rng,
) -> (KindId, i32, Judge) {
    let noise = rng.next_u64();
    let hash = move |key: u64| {
        (noise ^ key).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(noise | 1)
            >> 40
    };
    match below(rng, 9) {
        0 => (builder.distinct(PLAIN), 0, Box::new(all_differ)),
        1 => {
            let allowed: Digits = sample.iter().copied().chain([1]).collect();
            let judge = move |all: &[u8]| all.iter().all(|&digit| allowed.contains(digit));
            (builder.digits(PLAIN, allowed), 0, Box::new(judge))
        }
        2 => {
            let holds = move |a: u8, b: u8| match noise % 5 {
                0 => a == b,
                1 => a < b,
                _ => hash((a * 16 + b).into()) % 4 != 0,
            };
            let judge = move |all: &[u8]| all.windows(2).all(|pair| holds(pair[0], pair[1]));
            (builder.relation(PLAIN, holds), 0, Box::new(judge))
        }
        3 | 4 => {
            let choices = [&[1][..], &[1, -1], &[-3, -1, 0, 1, 2, 10]][below(rng, 3)];
            let weights: Vec<i8> =
                sample.iter().map(|_| choices[below(rng, choices.len())]).collect();
            let kind = builder.sum(PLAIN, &weights);
            let sum = move |all: &[u8]| -> i32 {
                all.iter().zip(&weights).map(|(&d, &by)| i32::from(d) * i32::from(by)).sum()
            };
            let value = sum(sample);
            (kind, value, Box::new(move |all| sum(all) == value))
        }
        5 => {
            let value = total(sample);
            (
                builder.cage(PLAIN),
                value,
                Box::new(move |all| all_differ(all) && total(all) == value),
            )
        }
        6 => {
            let class = move |set: Digits| (hash(set.bits().into()) % 2) as i32;
            let sets = (0..1 << side).map(Digits::from_bits).map(|set| (set, class(set)));
            let judge =
                move |all: &[u8]| all_differ(all) && class(all.iter().copied().collect()) == 1;
            (builder.sets(PLAIN, sets), 1, Box::new(judge))
        }
        7 => {
            // The larger machines are swept in stretches.
            let states = [3, 40, 1500][below(rng, 3)];
            let step = move |state: u16, digit: u8| {
                let drawn = hash(u64::from(state) * 16 + u64::from(digit));
                (drawn % 11 != 0).then_some((drawn / 11 % u64::from(states)) as u16)
            };
            let value = |state: u16| (!state.is_multiple_of(5)).then_some(i32::from(state % 2));
            let run = move |all: &[u8]| all.iter().try_fold(0, |state, &digit| step(state, digit));
            let judge = move |all: &[u8]| run(all).and_then(value) == Some(1);
            (builder.machine(PLAIN, states, step, value), 1, Box::new(judge))
        }
        _ => {
            let between = move |all: &[u8]| {
                let [a, b] = [1, side].map(|end| all.iter().position(|&digit| digit == end));
                a.zip(b).map(|(a, b)| total(&all[a.min(b) + 1..a.max(b)]))
            };
            let value = between(sample).unwrap_or(0);
            let judge = move |all: &[u8]| all_differ(all) && between(all) == Some(value);
            (builder.sandwich(PLAIN, [1, side]), value, Box::new(judge))
        }
    }
}

#[test]
fn random_rules_have_the_solutions_that_brute_force_finds() {
    let mut rng = seeded(1);
    let mut solvable = 0;
    for (side, start) in [(4, vec![]), (5, vec![2, 5, 1, 3, 4])] {
        let mut squares = Vec::new();
        latin_squares(side.into(), &mut start.clone(), &mut squares);
        assert_eq!(squares.len(), if side == 4 { 576 } else { 161_280 / 120 });
        for _ in 0..700 {
            let sample = &squares[below(&mut rng, squares.len())];
            let mut judges = Vec::new();
            let rules = rules(side, Regions::None, |builder| {
                for _ in 0..=below(&mut rng, 3) {
                    let mut cells: Vec<u8> = (0..side * side).collect();
                    let pool = if below(&mut rng, 3) == 0 { side.into() } else { cells.len() };
                    cells.reverse();
                    shuffle(&mut rng, &mut cells[..pool]);
                    cells.truncate(1 + below(&mut rng, 7));
                    let of = move |cells: &[u8], grid: &[u8]| -> Vec<u8> {
                        cells.iter().map(|&cell| grid[usize::from(cell)]).collect()
                    };
                    let (kind, value, judge) =
                        random_kind(builder, side, &of(&cells, sample), &mut rng);
                    let named: Vec<_> =
                        cells.iter().map(|at| Cell::new(at / side, at % side)).collect();
                    builder.constrain(kind, value, &named);
                    judges.push(move |grid: &[u8]| judge(&of(&cells, grid)));
                }
            });
            let holds = |grid: &[u8]| judges.iter().all(|judge| judge(grid));
            let expected = squares.iter().filter(|grid| holds(grid)).count() as u32;
            let mut givens = start.clone();
            givens.resize(sample.len(), 0);
            let puzzle = Large::with_givens(rules, &givens).unwrap();
            assert_eq!(count(puzzle.view(), u32::MAX), expected, "{rules:?}");
            for grid in &squares[..20] {
                assert_eq!(Large::with_givens(rules, grid).unwrap().view().is_valid(), holds(grid));
            }
            solvable += u32::from(expected > 0);
        }
    }
    assert!(solvable > 500, "only {solvable} of the rules could be satisfied");
}

#[test]
fn implied_sums_lose_no_solution() {
    let (mut rng, mut squares) = (seeded(2), Vec::new());
    latin_squares(4, &mut Vec::new(), &mut squares);
    let boxed = rules(4, Regions::usual(4), |_| {});
    squares.retain(|grid| Large::with_givens(boxed, grid).unwrap().view().is_valid());
    assert_eq!((squares.len(), count(Large::new(boxed).unwrap().view(), 999)), (288, 288));
    for _ in 0..300 {
        let sample = &squares[below(&mut rng, 288)];
        let groups: Vec<_> = (0..16).map(|cell| (cell + below(&mut rng, 6)) / 3).collect();
        let members =
            |group| (0..16_u8).filter(|&at| groups[usize::from(at)] == group).collect::<Vec<_>>();
        let sum = |group, grid: &[u8]| {
            members(group).iter().map(|&at| i32::from(grid[usize::from(at)])).sum()
        };
        let rules = rules(4, Regions::usual(4), |builder| {
            let kind = builder.sum(PLAIN, &[]);
            for group in (0..6).filter(|group| groups.contains(group)) {
                let cells: Vec<_> =
                    members(group).iter().map(|at| Cell::new(at / 4, at % 4)).collect();
                builder.constrain(kind, sum(group, sample), &cells);
            }
        });
        let fits = |grid: &&Vec<u8>| (0..6).all(|group| sum(group, grid) == sum(group, sample));
        let expected = squares.iter().filter(fits).count() as u32;
        assert_eq!(count(Large::new(rules).unwrap().view(), 999), expected);
    }
}

#[test]
fn the_miracle_has_72_grids() {
    let miracle = rules(9, Regions::usual(9), |builder| {
        let differ = builder.relation(PLAIN, |a, b| a != b);
        let apart = builder.relation(PLAIN, |a, b| a.abs_diff(b) != 1);
        for (down, right) in [(1, 2), (2, 1), (1, -2), (2, -1), (1, 1), (1, -1)] {
            builder.constrain_all(differ, Offset::new(down, right));
        }
        builder.constrain_all(apart, Offset::new(0, 1));
        builder.constrain_all(apart, Offset::new(1, 0));
    });
    let puzzle = Large::new(miracle).unwrap();
    let mut workspace = SmallWorkspace::new();
    let mut solver = Solver::new(puzzle.view(), &mut workspace).with_limit(999);
    assert_eq!(in_slices(&mut solver, 7).unwrap().count(), 72);
    let mut cramped = ClassicWorkspace::new();
    assert_eq!(Solver::new(puzzle.view(), &mut cramped).finish(), Err(SolveError::OutOfWorkspace));
}

#[test]
fn awkward_positions_take_few_steps() {
    let answer = |rules, givens: &str| {
        let puzzle = Large::with_givens(rules, &digits(&format!("{givens:.<81}"))).unwrap();
        let mut workspace = Box::new(LargeWorkspace::new());
        let progress =
            Solver::new(puzzle.view(), &mut workspace).advance(&mut Budget::new(2_000_000));
        progress.done().map(|solved| solved.unwrap().count())
    };
    let barren = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4";
    assert_eq!(answer(Rules::CLASSIC, "11"), Some(0));
    assert_eq!(answer(Rules::CLASSIC, barren), Some(0));
    assert_eq!(answer(Rules::CLASSIC, "1"), Some(2));
    // A snake through the first `length` cells, which reads the same from both ends.
    for length in 41..=81 {
        let snake = |at: u8| Cell::new(at / 9, if at % 18 < 9 { at % 9 } else { 8 - at % 9 });
        let palindrome = rules(9, Regions::usual(9), |builder| {
            let same = builder.relation(PLAIN, |a, b| a == b);
            (0..length / 2)
                .for_each(|at| builder.constrain(same, 0, &[snake(at), snake(length - 1 - at)]));
        });
        assert!(answer(palindrome, "").is_some(), "{length}");
    }
}

/// Rules whose clues are of one shape each, on a small grid.
fn clued(regions: Regions<'_>, shape: Shape) -> Rules<'static> {
    rules(6, regions, |builder| {
        let mut traits = PLAIN;
        let mut placement = Placement::new(shape);
        placement.all_given = shape == Shape::Edge;
        traits.placement = Some(placement);
        traits.numbered = matches!(shape, Shape::Cage | Shape::Lane | Shape::Corner);
        match shape {
            Shape::Cage => builder.cage(traits),
            Shape::Line => builder.sum(traits, &[-1, 1]),
            Shape::Edge => builder.relation(traits, |a, b| a + 1 == b),
            Shape::Lane => builder.sandwich(traits, [1, 6]),
            Shape::Cell => builder.digits(traits, [2, 4, 6].into_iter().collect()),
            _ => builder.sum(traits, &[]),
        };
    })
}

#[test]
fn generated_puzzles_are_unique_however_the_work_is_sliced() {
    use Shape::{Cage, Cell, Corner, Edge, Lane, Line};
    for (seed, shape) in (0..36).zip([Cage, Line, Edge, Lane, Cell, Corner].into_iter().cycle()) {
        let rules = clued(if seed < 18 { Regions::usual(6) } else { Regions::Jigsaw }, shape);
        let (mut large, mut small) = (Box::new(LargeWorkspace::new()), SmallWorkspace::new());
        let (options, rng) = (Options::default(), || seeded(seed));
        let whole: Large<'_> = Generator::new(rules, options, rng(), &mut large).finish().unwrap();
        let sliced =
            in_slices(&mut Generator::new(rules, options, rng(), &mut small), 1 + seed as u32);
        assert_eq!(Ok(&whole), sliced.as_ref());
        assert!(whole.view().clues().count() > 0);
        assert_eq!(count(whole.view(), 2), 1);
    }
}

#[test]
fn classic_puzzles_are_minimal_or_symmetric_as_asked() {
    let mut workspace = SmallWorkspace::new();
    let mut generate = |symmetry| {
        let mut options = Options::default();
        options.symmetry = symmetry;
        let puzzle: Large<'_> =
            Generator::new(Rules::CLASSIC, options, seeded(3), &mut workspace).finish().unwrap();
        assert_eq!(count(puzzle.view(), 2), 1);
        puzzle.view().givens().to_vec()
    };
    let minimal = generate(Symmetry::None);
    for index in (0..81).filter(|&index| minimal[index] != 0) {
        let mut fewer = minimal.clone();
        fewer[index] = 0;
        assert_eq!(count(Large::with_givens(Rules::CLASSIC, &fewer).unwrap().view(), 2), 2);
    }
    type Image = fn(usize, usize) -> usize;
    let images: [(Symmetry, Image); 6] = [
        (Symmetry::HalfTurn, |row, column| 80 - 9 * row - column),
        (Symmetry::QuarterTurn, |row, column| 9 * column + 8 - row),
        (Symmetry::LeftRight, |row, column| 9 * row + 8 - column),
        (Symmetry::TopBottom, |row, column| 9 * (8 - row) + column),
        (Symmetry::Diagonal, |row, column| 9 * column + row),
        (Symmetry::Full, |row, column| 9 * (8 - column) + 8 - row),
    ];
    for (symmetry, image) in images {
        let givens = generate(symmetry);
        assert!((0..81).all(|at| (givens[at] == 0) == (givens[image(at / 9, at % 9)] == 0)));
    }
}

#[test]
fn notes_are_kept_up_and_saved() {
    let mut game = Classic::new(Puzzle::with_givens(Rules::CLASSIC, &digits(HARD)).unwrap());
    let (cell, beside) = (Cell::new(0, 1), Cell::new(0, 2));
    let notes = |game: &Classic<'_>| game.view().notes(cell).iter().collect::<Vec<_>>();
    game.play(Move::AutoNotes).unwrap();
    assert_eq!(notes(&game), [1, 2, 4, 6]);
    game.play(Move::Note(cell, Digits::of(6))).unwrap();
    game.play(Move::Set(beside, 2)).unwrap();
    assert_eq!(notes(&game), [1, 4]);

    let mut buffer = [0; Classic::MAX_SAVE];
    let mut restored = Classic::new(Puzzle::new(Rules::CLASSIC).unwrap());
    restored.restore(game.save(&mut buffer).unwrap()).unwrap();
    assert_eq!(restored, game);

    game.play(Move::Erase(beside)).unwrap();
    assert_eq!(notes(&game), [1, 2, 4]);
    game.play(Move::FillNotes).unwrap();
    game.play(Move::Set(beside, 2)).unwrap();
    assert_eq!(notes(&game), [1, 2, 4, 6]);
}

#[test]
fn a_clash_is_accepted_and_named_but_does_not_win() {
    let puzzle = Puzzle::with_givens(Rules::CLASSIC, &digits(HARD)).unwrap();
    let (mut game, mut workspace) = (Classic::new(puzzle.clone()), SmallWorkspace::new());
    let (corner, cell) = (Cell::new(0, 0), Cell::new(0, 8));
    assert_eq!(game.play(Move::Set(corner, 1)), Err(MoveError::Given(corner)));
    assert_eq!(game.play(Move::Set(cell, 10)), Err(MoveError::Digit(9)));
    game.play(Move::Set(cell, 8)).unwrap();
    let mut conflicts = Vec::new();
    game.view().conflicts(|conflict| conflicts.push((conflict.cell, conflict.cause)));
    assert_eq!(conflicts[..2], [(corner, Cause::Row), (cell, Cause::Row)]);

    let solution = Solver::new(puzzle.view(), &mut workspace).finish().unwrap();
    for (other, &digit) in Rules::CLASSIC.size().cells().zip(solution.digits().unwrap()) {
        if game.view().at(other).is_none() {
            game.play(Move::Set(other, digit)).unwrap();
        }
    }
    assert_eq!(game.status(), Status::Playing);
    game.play(Move::Set(cell, 9)).unwrap();
    assert_eq!((game.status(), game.play(Move::Erase(cell))), (Status::Won, Err(MoveError::Over)));
}

#[test]
fn damaged_tables_are_refused_or_harmless() {
    let mut rng = seeded(4);
    let mut workspace = Box::new(LargeWorkspace::new());
    let mut accepted = 0;
    for round in 0..4000 {
        let mut tables = if round % 2 == 0 {
            clued(
                Regions::usual(6),
                [Shape::Cage, Shape::Line, Shape::Edge, Shape::Lane][round / 2 % 4],
            )
        } else {
            rules(4, Regions::usual(4), |builder| {
                let (kind, value, _) = random_kind(builder, 4, &[1, 2, 4], &mut rng);
                builder.constrain(
                    kind,
                    value,
                    &[Cell::new(0, 0), Cell::new(1, 2), Cell::new(3, 3)],
                );
            })
        }
        .tables()
        .to_vec();
        for _ in 0..=below(&mut rng, 3) {
            let at = below(&mut rng, tables.len());
            tables[at] = [0, 1, 127, 128, 255, rng.next_u32() as u8 % 8][below(&mut rng, 6)];
        }
        let Ok(rules) = Rules::from_tables(&tables) else { continue };
        let mut generator = Generator::new(rules, Options::default(), seeded(0), &mut workspace);
        if let Progress::Done(Ok(puzzle)) = generator.advance(&mut Budget::new(200_000)) {
            assert!(Large::view(&puzzle).is_valid());
            accepted += 1;
        }
    }
    assert!(accepted > 500, "{accepted}");
}
