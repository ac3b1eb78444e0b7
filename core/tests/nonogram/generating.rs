use gridlet_core::nonogram::{
    Clarifier, ClassicWorkspace, Difficulty, GenerateError, Generator, Line, Options, Rules,
};
use gridlet_core::random::{below, seeded};
use gridlet_core::{Arena, Cell, Effort, Size, Symmetry, Task};

use crate::support::*;

fn generate(
    rules: Rules<'static>,
    size: Size,
    difficulty: Difficulty,
    seed: u64,
) -> Result<Small, GenerateError> {
    let (options, mut words) = (
        Options::default().with_size(size).with_difficulty(difficulty),
        words(size, rules.colors()),
    );
    Generator::new(rules, options, seeded(seed), Arena::new(&mut words)).finish()
}

fn givens(puzzle: &Small) -> Vec<Cell> {
    puzzle.size().cells().filter(|&cell| puzzle.clues().given(cell).is_some()).collect()
}

fn assert_promise(puzzle: &Small, difficulty: Difficulty) {
    let (outcome, size) = (solve(puzzle), puzzle.size());
    assert_eq!((outcome.is_unique(), outcome.difficulty), (true, difficulty));
    let picture = |cell| puzzle.answer(cell).unwrap();
    assert_eq!(puzzle.clone().set_picture(picture), Ok(()));
    let filled = size.cells().filter(|&cell| puzzle.answer(cell) != Some(0)).count();
    assert!(size.area() <= 3 || (40 * size.area()..=65 * size.area()).contains(&(100 * filled)));
}

#[test]
fn every_size_gets_a_balanced_line_solvable_puzzle() {
    let sides = [1, 2, 3, 4, 5, 6, 9, 15, 30, 40];
    for (seed, size) in
        sides.iter().flat_map(|&w| sides.map(|h| Size::new(w, h).unwrap())).enumerate()
    {
        let puzzle = generate(Rules::CLASSIC, size, Difficulty::Line, seed as u64).unwrap();
        assert_promise(&puzzle, Difficulty::Line);
    }
}

#[test]
fn harder_puzzles_are_exactly_as_hard_as_asked() {
    for (side, difficulty) in
        [(6, Difficulty::Probing), (15, Difficulty::Probing), (20, Difficulty::Search)]
    {
        let puzzle =
            generate(Rules::CLASSIC, Size::new(side, side).unwrap(), difficulty, 1).unwrap();
        assert_promise(&puzzle, difficulty);
    }
    let impossible = generate(Rules::CLASSIC, Size::of::<3, 3>(), Difficulty::Search, 1);
    assert_eq!(impossible, Err(GenerateError::GaveUp));
}

#[test]
fn climbing_reaches_search_where_chance_does_not() {
    for (rules, side) in [
        (rules(|rules| rules.gap(2)), 20),
        (rules(|rules| rules.colors(2).symmetry(Symmetry::HalfTurn)), 16),
        (Rules::CLASSIC, 10),
    ] {
        let size = Size::new(side, side).unwrap();
        let made = generate(rules, size, Difficulty::Search, 1);
        assert_promise(&made.unwrap(), Difficulty::Search);
    }
}

#[test]
fn random_rules_give_puzzles_that_brute_force_finds_unique() {
    let (mut rng, mut made) = (seeded(8), 0);
    for seed in 0..150 {
        let mut pick = |count| below(&mut rng, count) as u8;
        let (gap, colors, share, revealed) = (1 + pick(2), 1 + pick(2), 20 * pick(3), pick(3));
        let rules = rules(|rules| {
            rules.gap(gap).colors(colors).hide(|_| true).hide_share(share).reveal(revealed.into())
        });
        if let Ok(puzzle) =
            generate(rules, Size::new(3 + pick(3), 4).unwrap(), Difficulty::Line, seed)
        {
            let picture = puzzle.size().cells().map(|cell| puzzle.answer(cell).unwrap());
            assert_eq!(brute_force(&puzzle), [picture.collect::<Vec<_>>()]);
            let extra = givens(&puzzle).len() - usize::from(revealed);
            assert!(extra == 0 || share > 0);
            made += 1;
        }
    }
    assert_eq!(made, 150);
}

#[test]
fn pictures_keep_their_symmetry() {
    let size = Size::of::<11, 11>();
    type Image = fn(u8, u8) -> Cell;
    let images: [(Symmetry, Image); 5] = [
        (Symmetry::LeftRight, |row, column| Cell::new(row, 10 - column)),
        (Symmetry::TopBottom, |row, column| Cell::new(10 - row, column)),
        (Symmetry::HalfTurn, |row, column| Cell::new(10 - row, 10 - column)),
        (Symmetry::Diagonal, |row, column| Cell::new(column, row)),
        (Symmetry::QuarterTurn, |row, column| Cell::new(column, 10 - row)),
    ];
    for (first, image) in images {
        for (second, _) in images {
            let rules = rules(|rules| rules.symmetry(first).symmetry(second));
            let puzzle = generate(rules, size, Difficulty::Line, 1).unwrap();
            assert_promise(&puzzle, Difficulty::Line);
            assert!(
                size.cells().all(|at| puzzle.answer(at) == puzzle.answer(image(at.row, at.column)))
            );
        }
    }
}

#[test]
fn just_the_chosen_lengths_are_hidden() {
    let rules = rules(|rules| rules.hide(|run| run.is_in_row && run.is_first && run.length > 2));
    let puzzle = generate(rules, Size::of::<10, 10>(), Difficulty::Line, 1).unwrap();
    let plain =
        Small::from_picture(Rules::CLASSIC, puzzle.size(), |cell| puzzle.answer(cell).unwrap())
            .unwrap();
    for line in Line::all(puzzle.size()) {
        for (index, (run, full)) in
            puzzle.clues().runs(line).zip(plain.clues().runs(line)).enumerate()
        {
            let chosen = matches!(line, Line::Row(_)) && index == 0 && full.length() > Some(2);
            assert_eq!(run.length(), full.length().filter(|_| !chosen));
        }
    }
}

#[test]
fn givens_make_up_for_lengths_that_are_all_hidden() {
    let puzzle =
        generate(rules(|rules| rules.hide(|_| true)), Size::of::<25, 25>(), Difficulty::Line, 1)
            .unwrap();
    assert_promise(&puzzle, Difficulty::Line);
    assert!((1..625 / 3).contains(&givens(&puzzle).len()));
}

#[test]
fn a_seed_gives_one_puzzle_in_any_workspace_and_any_slices() {
    let size = Size::of::<15, 15>();
    let (wide_gap, mut workspace) = (rules(|rules| rules.gap(2)), ClassicWorkspace::new());
    let easy = (0..20).map(|seed| (Rules::CLASSIC, Difficulty::Line, seed));
    let hard = [(Rules::CLASSIC, Difficulty::Search, 2), (wide_gap, Difficulty::Probing, 3)];
    for (rules, difficulty, seed) in easy.chain(hard) {
        let options = Options::default().with_difficulty(difficulty);
        let sliced =
            in_slices(&mut Generator::new(rules, options, seeded(seed), &mut workspace), 1);
        assert_eq!(generate(rules, size, difficulty, seed), Ok(sliced.unwrap()));
    }
}

#[test]
fn hostile_tables_are_refused_or_harmless() {
    let (mut rng, mut accepted) = (seeded(9), 0);
    for seed in 0..300 {
        let mut tables = Rules::CLASSIC.tables().to_vec();
        tables.resize(tables.len() + below(&mut rng, 3), 0);
        for _ in 0..3 {
            let at = below(&mut rng, tables.len());
            tables[at] = below(&mut rng, 256) as u8;
        }
        let Ok(rules) = Rules::from_tables(tables.leak()) else { continue };
        if let Ok(puzzle) = generate(rules, Size::of::<5, 4>(), Difficulty::Line, seed) {
            assert_promise(&puzzle, Difficulty::Line);
            accepted += 1;
        }
    }
    assert!(accepted > 50, "{accepted}");
}

#[test]
fn the_givens_of_a_clarified_picture_are_enough_and_all_needed() {
    let mut rng = seeded(10);
    for (colors, difficulty) in
        [(1, Difficulty::Search), (2, Difficulty::Search), (1, Difficulty::Line)]
    {
        let plain: Small = noise(&mut rng, Size::of::<12, 10>(), colors, 30);
        let (mut puzzle, mut words) = (plain.clone(), words(plain.size(), colors));
        let mut clarifier =
            Clarifier::new(&mut puzzle, Arena::new(&mut words)).down_to(difficulty, Effort::Most);
        let added = in_slices(&mut clarifier, 100).unwrap();
        let cells = givens(&puzzle);
        assert!(added > 0 && added == cells.len());
        for spared in cells.iter().map(Some).chain([None]) {
            let mut fewer = plain.clone();
            for &cell in cells.iter().filter(|&cell| Some(cell) != spared) {
                fewer.give(cell, plain.answer(cell).unwrap()).unwrap();
            }
            let outcome = solve(&fewer);
            assert_eq!(outcome.is_unique() && outcome.difficulty <= difficulty, spared.is_none());
        }
    }
}
