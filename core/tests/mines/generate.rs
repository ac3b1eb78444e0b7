//! The generator's promises.

use std::collections::BTreeMap;

use gridlet_core::mines::*;
use gridlet_core::random::{self, below};
use gridlet_core::{Arena, Budget, Cell, Game, Offset, Size, Status, Task, Workspace};

use crate::model::{Small, in_slices, models};

fn generate<const CELLS: usize>(
    rules: Rules<'_>,
    options: Options,
    seed: u64,
) -> Result<Puzzle<'_, CELLS>, GenerateError> {
    let mut workspace = vec![u64::MAX; Arena::words(puzzle_memory(rules, options.board(rules).0))];
    Generator::new(rules, options, random::seeded(seed), Arena::new(&mut workspace)).finish()
}

#[test]
fn under_random_rules_brute_force_never_has_to_guess() {
    let (mut workspace, mut made) = ([0; 1000], 0);
    for (model, mut rng) in models(400) {
        let options = Options::new(model.size, 1 + below(&mut rng, 3) as u16, Cell::new(0, 0));
        let mut game = Small::empty(model.rules);
        let mut generator = Minelayer::new(&mut game, options, rng, Arena::new(&mut workspace));
        let Some(Ok(())) = generator.advance(&mut Budget::new(100_000)).done() else { continue };
        let puzzle = game.mine_map().unwrap();
        assert!(model.allows(model.mines_of(puzzle)) && Some(puzzle.mine_count()) == options.mines);
        game.play(Move::Open(Cell::new(0, 0))).unwrap();
        while game.status() == Status::Playing {
            let doubtful =
                model.layouts(game.view(), |_| true, true).iter().fold(0, |set, mines| set | mines);
            let is_safe = |&cell: &Cell| {
                game.view().at(cell) == Tile::Covered && doubtful >> model.size.index(cell) & 1 == 0
            };
            let safe: Vec<_> = model.size.cells().filter(is_safe).collect();
            assert!(!safe.is_empty());
            for cell in safe {
                // An earlier one may have opened it.
                let _ = game.play(Move::Open(cell));
            }
        }
        assert_eq!(game.status(), Status::Won);
        made += 1;
    }
    assert!(made > 200, "{made}");
}

#[test]
fn hints_clear_expert_boards_from_any_start_in_the_least_workspace() {
    let size = Size::of::<30, 16>();
    for (seed, mines) in (0..12).zip([99, 99, 170].into_iter().cycle()) {
        let start = size.cell(seed as usize * 43);
        let puzzle = generate(Rules::CLASSIC, Options::new(size, mines, start), seed).unwrap();
        let mut game = Classic::new(puzzle);
        game.play(Move::Open(start)).unwrap();
        assert_eq!((game.view().at(start), game.view().mine_count()), (Tile::Open(0), mines));
        let mut workspace = [0; Arena::words(LEAST_MEMORY)];
        while let Ok(hint) = Hinter::new(game.view(), Arena::new(&mut workspace)).finish() {
            assert!(matches!(hint.reason, Reason::Clues | Reason::MineCount { .. }), "{hint:?}");
            game.play(hint.next).unwrap();
        }
        assert_eq!(game.status(), Status::Won);
    }
}

#[test]
fn slices_change_nothing() {
    let options = Options::new(Size::of::<16, 16>(), 70, Cell::new(0, 0));
    for seed in 0..10 {
        let (mut game, mut workspace) = (Classic::empty(Rules::CLASSIC), [0; 256]);
        let mut generator =
            Minelayer::new(&mut game, options, random::seeded(seed), Arena::new(&mut workspace));
        in_slices(&mut generator, 1 + seed as u32 * 20).unwrap();
        assert_eq!(game.mine_map(), generate(Rules::CLASSIC, options, seed).ok().as_ref());
    }
}

#[test]
fn large_boards_are_evenly_spread() {
    // A block of 400 cells holds 88 mines, give or take 8.3; a band of 1,000 holds 220, give or take 13.
    let size = Size::of::<200, 200>();
    for (seed, start) in [(1, Cell::new(0, 0)), (2, Cell::new(100, 100))] {
        let puzzle =
            generate::<40_000>(Rules::CLASSIC, Options::new(size, 8800, start), seed).unwrap();
        let (mut blocks, mut rows, mut columns) = ([0; 100], [0; 40], [0; 40]);
        for Cell { row, column } in size.cells().filter(|&cell| puzzle.is_mine(cell)) {
            blocks[usize::from(row / 20 * 10 + column / 20)] += 1;
            rows[usize::from(row / 5)] += 1;
            columns[usize::from(column / 5)] += 1;
        }
        assert!(blocks.iter().all(|mines| (55..=121).contains(mines)), "{blocks:?}");
        assert!(
            rows.iter().chain(&columns).all(|mines| (168..=272).contains(mines)),
            "{rows:?} {columns:?}"
        );
    }
}

#[test]
fn random_boards_are_uniform_with_and_without_limits() {
    let balanced = [Limit::even("", Shape::Rows), Limit::even("", Shape::Columns)];
    let mut buffer = [0; 100];
    let balanced = RulesBuilder::new(&mut buffer).limits(&balanced).finish().unwrap();
    // Two mines on five free cells; and the 4x4 permutation matrices that spare a corner.
    for (rules, size, mines, layouts) in
        [(Rules::CLASSIC, Size::of::<3, 2>(), 2, 10), (balanced, Size::of::<4, 4>(), 4, 18)]
    {
        let options = Options::new(size, mines, Cell::new(0, 0)).with_promise(Promise::SafeStart);
        let mut counts = BTreeMap::new();
        for seed in 0..200 * layouts {
            let puzzle = generate::<16>(rules, options, seed).unwrap();
            *counts
                .entry(Vec::from_iter(size.cells().filter(|&cell| puzzle.is_mine(cell))))
                .or_insert(0) += 1;
        }
        assert_eq!(counts.len() as u64, layouts);
        assert!(counts.values().all(|count| (150..250).contains(count)), "{counts:?}");
    }
}

#[test]
fn what_cannot_be_had_is_refused() {
    let error = |size, mines, promise| {
        generate::<2500>(
            Rules::CLASSIC,
            Options::new(size, mines, Cell::new(0, 0)).with_promise(promise),
            0,
        )
        .unwrap_err()
    };
    let too_many = |most| GenerateError::Puzzle(PuzzleError::TooManyMines { most });
    assert_eq!(error(Size::of::<50, 50>(), 2000, Promise::NoGuess), GenerateError::GaveUp);
    assert_eq!(error(Size::of::<2, 2>(), 1, Promise::NoGuess), GenerateError::GaveUp);
    assert_eq!(error(Size::of::<3, 3>(), 9, Promise::SafeStart), too_many(8));
    assert_eq!(error(Size::of::<3, 3>(), 6, Promise::Opening), too_many(5));
    let options = Options::new(Size::of::<9, 9>(), 10, Cell::new(0, 0));
    let mut game = Classic::empty(Rules::CLASSIC);
    let cramped =
        Minelayer::new(&mut game, options, random::seeded(0), &mut Workspace::<320>::new())
            .finish();
    assert_eq!(cramped, Err(GenerateError::OutOfWorkspace));
}

#[test]
fn the_default_board_is_the_variant_s_own() {
    let (mut buffer, size) = ([0; 100], Size::of::<7, 5>());
    let mut kinds = [CellKind::new(&KING_MOVES, 1); 12];
    kinds[11] = CellKind::HOLE;
    let holed = RulesBuilder::new(&mut buffer).usual_board(size, 4);
    let holed = holed.pattern(Size::of::<4, 3>(), &kinds).finish().unwrap();
    let made = |rules, options| {
        let puzzle = generate::<480>(rules, options, 1).unwrap();
        format!("{}x{} {}", puzzle.size(), puzzle.mine_count(), puzzle.start().unwrap())
    };
    assert_eq!(made(Rules::CLASSIC, Options::default()), "30x16x99 r9c16");
    let mut intermediate = Options::default();
    intermediate.size = Some(Level::INTERMEDIATE.size);
    assert_eq!(made(Rules::CLASSIC, intermediate), "16x16x40 r9c9");
    // The centre, r3c4, is a hole.
    assert_eq!(made(holed, Options::default()), "7x5x4 r2c4");
    assert_eq!(holed.mines_for(Size::of::<14, 5>()), 8);
}

#[test]
fn cells_that_no_number_counts_are_settled_by_the_total() {
    // Mines in the last two columns weigh nothing, so those cells must be all mines or all safe.
    let kinds = [1, 1, 1, 0, 0].map(|weight| CellKind::new(&KING_MOVES, weight));
    let (mut buffer, size) = ([0; 100], Size::of::<5, 4>());
    let rules =
        RulesBuilder::new(&mut buffer).pattern(Size::of::<5, 1>(), &kinds).finish().unwrap();
    for seed in 0..20 {
        let puzzle = generate::<20>(rules, Options::new(size, 3, Cell::new(3, 0)), seed).unwrap();
        assert!(size.cells().all(|cell| cell.column < 3 || !puzzle.is_mine(cell)));
    }
}

#[test]
fn boards_beyond_a_logic_puzzle_s_size_keep_their_limits_and_need_no_guess() {
    let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| Offset::new(down, right));
    let (mut buffer, quad) =
        ([0; 100], [Limit::new("", Shape::Anywhere(&square), |mines| mines > 0)]);
    let rules = RulesBuilder::new(&mut buffer).limits(&quad).finish().unwrap();
    let (size, start) = (Size::of::<17, 16>(), Cell::new(8, 8));
    let puzzle = generate::<480>(rules, Options::new(size, 110, start), 1).unwrap();
    assert!(Puzzle::<480>::new(rules, size, size.cells().filter(|&it| puzzle.is_mine(it))).is_ok());
    let (mut game, mut workspace) = (Classic::new(puzzle), [0; Arena::words(LEAST_MEMORY)]);
    while let Ok(hint) = Hinter::new(game.view(), Arena::new(&mut workspace)).finish() {
        assert!(!matches!(hint.reason, Reason::RoughGuess { .. }));
        game.play(hint.next).unwrap();
    }
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn on_paper_one_layout_fits_a_classic_board() {
    let mut workspace = vec![0; 1 << 16];
    for (seed, level) in (0..6).zip([Level::BEGINNER, Level::EXPERT].into_iter().cycle()) {
        let options = Options::new(level.size, level.mines, Cell::new(0, 0));
        let puzzle =
            generate(Rules::CLASSIC, options.with_promise(Promise::SafeStart), seed).unwrap();
        let (mut game, job) = (Classic::new(puzzle), Printing::new(None, random::seeded(seed)));
        in_slices(&mut Printer { job, subject: &mut game, arena: Arena::new(&mut workspace) }, 300)
            .unwrap();
        game.play(Move::Open(Cell::new(0, 0))).unwrap();
        assert_eq!(Solver::new(game.view(), Arena::new(&mut workspace)).finish(), Ok(1.0));
        assert!(
            level
                .size
                .cells()
                .all(|cell| game.mine_map().unwrap().is_mine(cell) == puzzle.is_mine(cell))
        );
    }
}
