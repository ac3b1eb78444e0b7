//! Hints are true, easiest first and resumable, and ratings agree with Sudoku Explainer's.

use std::collections::BTreeSet;

use gridlet_core::sudoku::{
    ClassicWorkspace, Deducer, Deduction, Digits, Explanation, Ground, Hint, HintError, Hinter,
    LargeWorkspace, Move, Puzzle, Rater, Reason, Regions, Rules, RulesBuilder, SmallWorkspace,
    Solver, Style, Sudoku, Traits, View, logic,
};
use gridlet_core::{Budget, Cell, Effort, Game, Offset, Progress, Status, Task, random};

use crate::mixes::random_mix;
use crate::support::{corpus, digits, in_slices};

type Large<'a> = Puzzle<'a, 256, 0>;

const EASY: &str =
    "..3.7.6..9....58.4...4.62.3....619.27...9.3.8.29348.15.76..3.2...8.1.5.735.9.7.8.";

fn classic(line: &str) -> Large<'static> {
    Large::with_givens(Rules::CLASSIC, &digits(line)).unwrap()
}

/// Follows hints to the end, and checks each against `solution`.
fn path(view: View<'_>, solution: &[u8], workspace: &mut LargeWorkspace) -> Vec<Deduction> {
    let mut deducer = Deducer::new(view, workspace);
    let (mut grid, mut path) = (view.digits().to_vec(), Vec::new());
    let truth = |cell| solution[view.size().index(cell)];
    while let Ok(hint) = deducer.finish() {
        assert!(hint.placement().is_some() || hint.removals().next().is_some(), "{hint:?}");
        for (cell, removed) in hint.removals() {
            assert!(!removed.contains(truth(cell)), "{hint:?} in {:?}", view.givens());
            assert_eq!(removed.bits() & !deducer.candidates(cell).bits(), 0, "{hint:?}");
        }
        if let Some((cell, digit)) = hint.placement() {
            assert_eq!(digit, truth(cell), "{hint:?} in {:?}", view.givens());
            grid[view.size().index(cell)] = digit;
        }
        check_links(&mut deducer, &hint);
        check_words(&mut deducer, &hint);
        path.push(hint);
    }
    assert_eq!((deducer.finish(), &grid[..]), (Err(HintError::GameOver), solution));
    path
}

fn check_words(deducer: &mut Deducer<'_, '_>, deduction: &Deduction) {
    let (evidence, mut links) = (&deducer.evidence(), Vec::new());
    deducer.links(|link| links.push(link));
    let told = Explanation { view: deducer.subject, deduction, links: &links, evidence };
    let mut steps = Vec::from_iter(told.walk().map(|(_, step)| step.to_string()));
    steps.extend(links.is_empty().then(|| told.to_string()));
    assert!(steps.iter().all(|step| step.chars().count() <= Explanation::LONGEST), "{steps:?}");
    // An empty list of digits would leave a gap.
    assert!(steps.iter().all(|step| !step.contains("  ") && !step.contains(" .")), "{steps:?}");
}

#[test]
fn no_deduction_loses_a_solution_under_random_rules() {
    let (mut workspace, mut rng, mut count) = (LargeWorkspace::new(), random::seeded(17), 0);
    for _ in 0..600 {
        let mix = random_mix(&mut rng);
        let puzzle = Large::new(mix.rules).unwrap();
        let (size, mut deducer) = (puzzle.size(), Deducer::new(puzzle.view(), &mut workspace));
        while let Some(found) = deducer.finish().ok().filter(|it| it.reason() != Reason::Trial) {
            for solution in &mix.solutions {
                let truth = |cell| solution[size.index(cell)];
                assert!(
                    found.removals().all(|(cell, gone)| !gone.contains(truth(cell))),
                    "{found:?}"
                );
                assert!(
                    found.placement().is_none_or(|(cell, digit)| digit == truth(cell)),
                    "{found:?}"
                );
            }
            check_words(&mut deducer, &found);
            count += 1;
        }
    }
    assert!(count > 300, "{count}");
}

/// A chain starts from the removed candidate, and each step rests on steps that are shown before it.
fn check_links(deducer: &mut Deducer<'_, '_>, hint: &Deduction) {
    let mut links = Vec::new();
    deducer.links(|link| links.push(link));
    assert_eq!(links.is_empty(), hint.contradiction().is_none(), "{hint:?}");
    let (mut on, mut off) = (BTreeSet::new(), BTreeSet::new());
    for link in links {
        let (cell, digit) = (link.cell, link.digit);
        let (follows, set) = match link.ground {
            Ground::Assumed => (hint.removals().eq([(cell, Digits::of(digit))]), &mut on),
            Ground::LastDigit => {
                let is_gone = |other| other == digit || off.contains(&(cell, other));
                (deducer.candidates(cell).iter().all(is_gone), &mut on)
            }
            Ground::LastPlace(_) => (off.iter().any(|&(_, other)| other == digit), &mut on),
            Ground::Holds(other) => (on.contains(&(cell, other)), &mut off),
            Ground::Sees(other) => (on.contains(&(other, digit)), &mut off),
            _ => (!on.is_empty(), &mut off),
        };
        assert!(follows, "{link:?} in {hint:?}");
        set.insert((cell, digit));
    }
}

/// A random puzzle with at least `fewest` givens and no spare one beyond those, and its solution.
fn random_puzzle<'a>(
    rules: Rules<'a>,
    fewest: usize,
    seed: u64,
    workspace: &mut LargeWorkspace,
) -> (Large<'a>, Vec<u8>) {
    let (mut rng, empty) = (random::seeded(seed), Large::new(rules).unwrap());
    let mut solver =
        Solver::new(empty.view(), &mut *workspace).with_limit(1).with_random_order(&mut rng);
    solver.finish().unwrap();
    let solution = solver.digits().unwrap().to_vec();
    let (mut givens, mut order) = (solution.clone(), Vec::from_iter(0..solution.len()));
    random::shuffle(&mut rng, &mut order);
    for &cell in &order[fewest..] {
        givens[cell] = 0;
        let fewer = Large::with_givens(rules, &givens).unwrap();
        if Solver::new(fewer.view(), &mut *workspace).finish().unwrap().count > 1 {
            givens[cell] = solution[cell];
        }
    }
    (Large::with_givens(rules, &givens).unwrap(), solution)
}

fn names(path: &[Deduction]) -> impl Iterator<Item = &'static str> {
    path.iter().map(|hint| hint.reason().name())
}

#[test]
fn hints_are_true_on_every_size() {
    let (mut workspace, mut seen) = (LargeWorkspace::new(), BTreeSet::new());
    for (side, fewest, puzzles) in
        [(1, 0, 1), (4, 0, 20), (6, 0, 100), (7, 0, 30), (9, 0, 400), (12, 20, 3), (16, 75, 1)]
    {
        let mut buffer = [0; 16];
        let rules = RulesBuilder::new(&mut buffer, side, Regions::usual(side)).finish().unwrap();
        for seed in 0..puzzles {
            let (puzzle, solution) = random_puzzle(rules, fewest, seed, &mut workspace);
            seen.extend(names(&path(puzzle.view(), &solution, &mut workspace)));
        }
    }
    for name in [
        "pointing",
        "claiming",
        "naked pair",
        "hidden pair",
        "X-wing",
        "skyscraper",
        "XY-wing",
        "XYZ-wing",
        "unique rectangle",
        "XY-chain",
        "forcing chains",
    ] {
        assert!(seen.contains(name), "{name} is not among {seen:?}");
    }
}

/// Cages over the whole of `grid`, two to four cells across.
fn add_cages(builder: &mut RulesBuilder<'_>, grid: &[u8], seed: u64) {
    let (cage, mut rng) =
        (builder.kind(Traits::new("cage", Style::Cage), logic::cage()), random::seeded(seed));
    for (row, digits) in (0..).zip(grid.chunks(9)) {
        let mut lengths = [2, 3, 4];
        random::shuffle(&mut rng, &mut lengths);
        let mut columns = 0..9;
        for length in lengths {
            let cells: Vec<_> =
                columns.by_ref().take(length).map(|column| Cell::new(row, column)).collect();
            let sum = cells.iter().map(|cell| i32::from(digits[usize::from(cell.column)])).sum();
            builder.constrain(cage, sum, &cells);
        }
    }
}

#[test]
#[ignore = "long"]
fn long_hints_are_true_under_variants() {
    let (mut workspace, mut seen) = (LargeWorkspace::new(), BTreeSet::new());
    let traits = Traits::new("rule", Style::Hidden);
    for seed in 0..20 {
        let mut buffer = [0; 4096];
        let mut builder = RulesBuilder::new(&mut buffer, 9, Regions::usual(9));
        let diagonal: Vec<_> = (0..9).map(|line| Cell::new(line, line)).collect();
        match seed % 5 {
            0 => add_cages(
                &mut builder,
                &random_puzzle(Rules::CLASSIC, 81, seed, &mut workspace).1,
                seed,
            ),
            1 => {
                let kind = builder.kind(traits, logic::distinct());
                builder.constrain(kind, 0, &diagonal);
            }
            2 => {
                let kind = builder.kind(traits, logic::relation(9, |a, b| a != b));
                builder.constrain_all(kind, Offset::new(1, 2));
            }
            3 => {
                let kind = builder.kind(traits, logic::relation(9, |a, b| a.abs_diff(b) != 1));
                builder.constrain_all(kind, Offset::new(0, 1));
            }
            _ => {
                let (rising, arrow) = (
                    builder.kind(traits, logic::relation(9, |a, b| a < b)),
                    builder.kind(traits, logic::sum(&[-1, 1])),
                );
                builder.constrain(rising, 0, &diagonal[..5]);
                builder.constrain(arrow, 0, &diagonal[5..]);
            }
        }
        let (puzzle, solution) = random_puzzle(builder.finish().unwrap(), 0, seed, &mut workspace);
        let whole = path(puzzle.view(), &solution, &mut workspace);
        let mut small = SmallWorkspace::new();
        let mut sliced = Deducer::new(puzzle.view(), &mut small);
        for expected in whole.iter().take(if seed < 5 { 200 } else { 0 }) {
            assert_eq!(in_slices(&mut sliced, 40).as_ref(), Ok(expected));
        }
        seen.extend(names(&whole));
    }
    for name in [
        "rule",
        "required digit",
        "innies and outies",
        "clue across houses",
        "clue among neighbours",
        "short chain",
        "dynamic chains",
    ] {
        assert!(seen.contains(name), "{name} is not among {seen:?}");
    }
}

#[test]
fn slices_in_a_small_workspace_give_the_same_hints() {
    let mut workspace = LargeWorkspace::new();
    for seed in 0..20 {
        let (puzzle, solution) = random_puzzle(Rules::CLASSIC, 0, seed, &mut workspace);
        let mut small = SmallWorkspace::new();
        let mut deducer = Deducer::new(puzzle.view(), &mut small);
        let whole = path(puzzle.view(), &solution, &mut workspace);
        for expected in &whole {
            let sliced = std::iter::repeat_with(|| deducer.advance(&mut Budget::new(1)));
            assert_eq!(sliced.filter_map(Progress::done).next(), Some(Ok(expected.clone())));
        }
    }
}

fn hint(game: &Sudoku<'_, 256, 0>) -> Result<Deduction, HintError> {
    Deducer::new(game.view(), &mut SmallWorkspace::new()).finish()
}

#[test]
fn a_mistake_comes_first() {
    // The solution starts 483.
    let (first, second) = (Cell::new(0, 0), Cell::new(0, 1));
    let mistake = |game: &_| hint(game).map(|hint| (hint.reason(), hint.to_move().unwrap()));
    let mut game = Sudoku::new(classic(EASY));
    game.play(Move::Set(first, 5)).unwrap();
    assert_eq!(mistake(&game), Ok((Reason::WrongDigit, Move::Erase(first))));
    game.play(Move::Set(second, 3)).unwrap();
    assert_eq!(mistake(&game), Ok((Reason::WrongDigit, Move::Erase(second))), "it clashes");

    game.restart();
    game.play(Move::Note(second, Digits::of(5))).unwrap();
    assert_eq!(mistake(&game).unwrap().0, Reason::HiddenSingle, "notes may be partial");
    game.play(Move::AutoNotes).unwrap();
    game.play(Move::Note(second, Digits::of(8))).unwrap();
    assert_eq!(mistake(&game), Ok((Reason::WrongMark, Move::Erase(second))));
}

#[test]
fn hints_finish_a_grid_that_has_many_solutions() {
    let mut buffer = [0; 16];
    let rules = RulesBuilder::new(&mut buffer, 4, Regions::usual(4)).finish().unwrap();
    let mut game = Sudoku::new(Large::new(rules).unwrap());
    // These leave r1c4 no digit, without a clash.
    for (row, column, digit) in [(0, 0, 4), (0, 1, 3), (0, 2, 2), (2, 3, 1)] {
        game.play(Move::Set(Cell::new(row, column), digit)).unwrap();
    }
    assert_eq!(hint(&game).unwrap().reason(), Reason::WrongDigit);
    for _ in 0..20 {
        let hint = Hinter::new(game.view(), &mut SmallWorkspace::new()).finish();
        hint.into_iter().for_each(|hint| game.play(hint.next).unwrap());
    }
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn a_hint_names_its_hardest_deduction_and_the_least_effort_gives_that_digit_away() {
    let line = ".94.........7..9.8.3....62.2...5..7....1....2...8.3.5..81.....75......6...7..2...";
    let reasons = |hint: &dyn Fn(View<'_>) -> Result<Hint, HintError>| {
        let (mut game, mut reasons) = (Sudoku::new(classic(line)), Vec::new());
        while let Ok(hint) = hint(game.view()) {
            game.play(hint.next).unwrap();
            reasons.push(hint.reason);
        }
        assert_eq!((game.status(), reasons.len()), (Status::Won, line.matches('.').count()));
        reasons
    };
    let basic = reasons(&|view| {
        Hinter::new(view, &mut SmallWorkspace::new()).with_effort(Effort::Least).finish()
    });
    let full = reasons(&|view| Hinter::new(view, &mut ClassicWorkspace::new()).finish());
    assert!(basic.contains(&Reason::Trial) && !basic.contains(&Reason::DynamicChain), "{basic:?}");
    assert!(full.contains(&Reason::DynamicChain), "{full:?}");
}

#[test]
fn only_a_proper_puzzle_has_a_rating() {
    let rate = |givens: &str| {
        let puzzle = classic(&format!("{givens:.<81}"));
        Rater::new(puzzle.view(), &mut SmallWorkspace::new())
            .finish()
            .map(|rating| rating.to_string())
    };
    assert_eq!(rate(EASY), Ok("1.2".into()));
    assert_eq!(rate("1"), Err(HintError::Multiple));
    assert_eq!(rate("11"), Err(HintError::NoSolution));
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn no_deduction_removes_a_true_digit_in_the_corpus() {
    let (mut workspace, mut seen) = (LargeWorkspace::new(), BTreeSet::new());
    let mut check = |puzzle, solution| {
        seen.extend(names(&path(classic(puzzle).view(), &digits(solution), &mut workspace)));
    };
    let rated = corpus("rated.csv");
    rated.lines().skip(1).for_each(|line| check(&line[..81], &line[82..163]));
    // The harder the set, the longer each path takes.
    let sets = [
        ("easy", 5),
        ("clue17", 5),
        ("top1465", 20),
        ("hardest11plus", 1000),
        ("hardest1106", 100),
    ];
    let files = sets.map(|(set, step)| {
        (corpus(&format!("{set}.txt")), corpus(&format!("{set}.solutions.txt")), step)
    });
    for (puzzles, solutions, step) in &files {
        puzzles
            .lines()
            .zip(solutions.lines())
            .step_by(*step)
            .for_each(|(puzzle, solution)| check(puzzle, solution));
    }
    assert!(seen.len() >= 30, "only the hidden quad is too rare to be used: {seen:?}");
}

/// The rank of each value, with ties sharing the mean of theirs, less the mean of all.
fn centred_ranks(values: &[u8]) -> Vec<f64> {
    let rank = |value: &u8| values.iter().map(|other| f64::from(value.cmp(other) as i8)).sum();
    values.iter().map(rank).collect()
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn ratings_rank_as_those_of_sudoku_explainer() {
    let mut workspace = SmallWorkspace::new();
    let rate = |line: &str| {
        let fields: Vec<_> = line.split(',').collect();
        let ours = Rater::new(classic(fields[0]).view(), &mut workspace).finish().unwrap();
        (ours.tenths(), fields[2].replace('.', "").parse::<u8>().unwrap())
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = corpus("rated.csv").lines().skip(1).map(rate).unzip();
    let (ours, theirs) = (centred_ranks(&ours), centred_ranks(&theirs));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let correlation = dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt();
    println!("rank correlation {correlation:.3}");
    assert!(correlation >= 0.98, "{correlation}");
}
