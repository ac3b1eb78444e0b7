//! Patterns, connections and clues that are no sums, against enumeration.

use gridlet_core::mines::*;
use gridlet_core::random::{self, Rng, XorShiftRng, below};
use gridlet_core::{Advice, Arena, Cell, Game, Save, Size, Status, Task};

use crate::model::{Small, in_slices};
use crate::shaped_model::{Variant, variants};

const ALL: u64 = u64::MAX;

fn enumerated(count: u64) -> impl Iterator<Item = (Variant, XorShiftRng)> {
    variants(count).map(|(variant, rng)| (variant.enumerated(), rng))
}

fn puzzle(variant: &Variant, mines: u32) -> Result<Puzzle<'static, 20>, PuzzleError> {
    Puzzle::new(
        variant.rules,
        variant.size,
        variant.cells().filter(|&it| mines & variant.bit(it) != 0),
    )
}

fn mines_of(variant: &Variant, puzzle: &Puzzle<'_, 20>) -> u32 {
    variant.cells().filter(|&cell| puzzle.is_mine(cell)).map(|cell| variant.bit(cell)).sum()
}

fn layouts(variant: &Variant, view: View<'_>, limits: u64) -> Vec<u32> {
    variant.fitting(view, &Vec::from_iter(variant.cells()), limits, true)
}

/// A random layout that keeps the rules and spares the first cell.
fn legal(variant: &Variant, rng: &mut XorShiftRng) -> Option<u32> {
    let legal: Vec<_> = variant.layouts.iter().filter(|it| it.1 == 0 && it.0 & 1 == 0).collect();
    legal.get(below(rng, legal.len())).map(|it| it.0)
}

/// Some clues of a real game, now and then with a hidden or a false one.
fn scattered(variant: &Variant, rng: &mut XorShiftRng) -> Option<Position<'static, 20>> {
    let game = Small::new(puzzle(variant, legal(variant, rng)?).unwrap());
    let tiles =
        variant.size.cells().map(|cell| match (game.uncovered(cell).unwrap(), below(rng, 40)) {
            (Tile::Open(shown), 0) => Tile::Open(shown + 1),
            (Tile::Open(_), 1..4) => Tile::Hidden,
            (Tile::Open(shown), 4..18) => Tile::Open(shown),
            _ => Tile::Covered,
        });
    Position::new(variant.rules, variant.size, game.view().mine_count(), tiles).ok()
}

/// Whether opening every cell that is safe in all the layouts that fit wins the game.
fn is_cleared(variant: &Variant, mut game: Small, limits: u64) -> bool {
    while game.status() == Status::Playing {
        let doubtful =
            layouts(variant, game.view(), limits).iter().fold(0, |set, mines| set | mines);
        let is_safe =
            |&cell: &Cell| game.view().is_covered(cell) && doubtful & variant.bit(cell) == 0;
        let Some(cell) = variant.cells().find(is_safe) else { return false };
        game.play(Move::Open(cell)).unwrap();
    }
    game.status() == Status::Won
}

#[test]
fn a_map_is_taken_if_it_keeps_the_rules_and_shows_their_numbers() {
    let mut outcomes = [0; 2];
    for (variant, mut rng) in enumerated(150) {
        for &(mines, broken) in
            variant.layouts.iter().filter(|it| it.0 & 1 == 0 && below(&mut rng, 20) == 0)
        {
            let puzzle = puzzle(&variant, mines);
            assert_eq!(puzzle.is_ok(), broken == 0, "{mines:b}: {:?}", puzzle.err());
            outcomes[usize::from(broken == 0)] += 1;
            for (game, cell) in puzzle
                .into_iter()
                .flat_map(|it| variant.cells().map(move |cell| (Small::new(it), cell)))
            {
                match game.uncovered(cell).unwrap() {
                    Tile::Open(shown) => assert!(variant.fits(mines, cell, shown)),
                    tile => assert!(tile == Tile::Mine && mines & variant.bit(cell) != 0),
                }
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn odds_deals_and_hints_agree_with_enumeration() {
    let (mut workspace, mut seen) = (vec![u64::MAX; 200_000], [0; 4]);
    for (variant, mut rng) in enumerated(400) {
        for position in Vec::from_iter((0..4).filter_map(|_| scattered(&variant, &mut rng))) {
            let (view, fitting) = (position.view(), layouts(&variant, position.view(), ALL));
            let mut solver = Solver::new(view, Arena::new(&mut workspace));
            let count = in_slices(&mut solver, 1 + below(&mut rng, 50) as u32);
            if fitting.is_empty() {
                assert_eq!(count, Err(SolveError::NoSolution));
                seen[0] += 1;
                continue;
            }
            assert_eq!(count, Ok(fitting.len() as f64));
            let mined = |layouts: &[u32], cell| {
                layouts.iter().filter(|&&it| it & variant.bit(cell) != 0).count()
            };
            let covered: Vec<_> = variant.cells().filter(|&cell| view.is_covered(cell)).collect();
            for &cell in &covered {
                let (found, share) = (
                    solver.risk(cell).unwrap(),
                    mined(&fitting, cell) as f64 / fitting.len() as f64,
                );
                assert!((found - share).abs() < 1e-12 && (found == 0.0) == (share == 0.0));
            }
            let dealt =
                Dealer::new(&position, random::seeded(rng.next_u64()), Arena::new(&mut workspace))
                    .finish();
            assert!(fitting.contains(&mines_of(&variant, &dealt.unwrap())));

            let whole = Hinter::new(view, Arena::new(&mut workspace)).with_counting().finish();
            let mut hinter = Hinter::new(view, Arena::new(&mut workspace)).with_counting();
            assert_eq!(in_slices(&mut hinter, 3), whole);
            let Ok(hint) = whole else { continue };
            let least = covered.iter().map(|&cell| mined(&fitting, cell)).min();
            assert_eq!(Some(mined(&fitting, hint.next.cell())), least);
            if let Reason::Guess { .. } = hint.reason {
                assert_ne!(least, Some(0));
                seen[1] += 1;
                continue;
            }
            let total = matches!(hint.reason, Reason::MineCount { .. });
            // After a count, the mines that are left depend on numbers that are no longer cited.
            let clues =
                if total { variant.cells().collect() } else { Vec::from_iter(hinter.clues()) };
            let cited = variant.fitting(view, &clues, hint.limits(), total);
            assert_eq!(mined(&cited, hint.next.cell()), 0, "{hint:?}");
            assert!(hint.mines().all(|mine| mined(&cited, mine) == cited.len()), "{hint:?}");
            seen[2 + usize::from(total)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn the_least_effort_finds_any_safe_cell_of_a_logic_puzzle() {
    let mut seen = [0; 2];
    let is_logic = |it: &(Variant, _)| it.0.rules.needs_logic();
    for (variant, mut rng) in enumerated(200).filter(is_logic) {
        let mut workspace = vec![!0; Arena::words(puzzle_memory(variant.rules, variant.size))];
        for position in Vec::from_iter((0..4).filter_map(|_| scattered(&variant, &mut rng))) {
            let (view, fitting) = (position.view(), layouts(&variant, position.view(), ALL));
            let doubtful = fitting.iter().fold(0, |set, mines| set | mines);
            let is_safe = |cell| view.is_covered(cell) && doubtful & variant.bit(cell) == 0;
            let whole = Hinter::new(view, Arena::new(&mut workspace)).finish();
            let mut hinter = Hinter::new(view, Arena::new(&mut workspace));
            assert_eq!(in_slices(&mut hinter, 2), whole);
            let clues = Vec::from_iter(hinter.clues());
            match whole {
                _ if fitting.is_empty() => {}
                Ok(Hint { reason: Reason::RoughGuess { risk }, next, .. }) => {
                    assert!(!variant.cells().any(is_safe) && clues.is_empty());
                    assert!(view.is_covered(next.cell()) && risk > 0.0 && risk < 1.0);
                    seen[0] += 1;
                }
                Ok(hint) => {
                    let total = hint.reason != Reason::Clues;
                    let cited = variant.fitting(view, &clues, hint.limits(), total);
                    assert!(cited.iter().all(|mines| mines & variant.bit(hint.next.cell()) == 0));
                    seen[1] += 1;
                }
                Err(error) => {
                    assert_eq!(error, SolveError::GameOver);
                    assert!(variant.cells().all(|it| {
                        !view.is_covered(it) || fitting == [doubtful] && !is_safe(it)
                    }));
                }
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn puzzles_need_no_guess_but_need_their_limits() {
    let (mut needing, mut made) = (0, 0);
    for (variant, mut rng) in enumerated(200) {
        let Some(mines) = legal(&variant, &mut rng).filter(|it| it.count_ones() > 3) else {
            continue;
        };
        let mut options = Options::new(variant.size, mines.count_ones() as u16, Cell::new(0, 0));
        options.difficulty = (below(&mut rng, 4) == 0).then_some(Difficulty::Easy);
        let mut workspace =
            vec![u64::MAX; Arena::words(puzzle_memory(variant.rules, variant.size))];
        let [(mut game, grade), sliced] = [u32::MAX, 5].map(|steps| {
            let mut game = Small::empty(variant.rules);
            let mut layer =
                Minelayer::new(&mut game, options, rng.clone(), Arena::new(&mut workspace));
            let grade = in_slices(&mut layer, steps).map(|()| layer.job.grade().unwrap());
            (game, grade)
        });
        assert_eq!((game.mine_map(), grade), (sliced.0.mine_map(), sliced.1));
        if grade == Err(GenerateError::TooEasy) {
            continue;
        }
        game.play(Move::Open(Cell::new(0, 0))).unwrap();
        assert!(variant.layouts.contains(&(mines_of(&variant, game.mine_map().unwrap()), 0)));
        assert!(is_cleared(&variant, game, ALL));
        assert_eq!(is_cleared(&variant, game, 0), !grade.unwrap().needs_limits);
        (made, needing) = (made + 1, needing + u32::from(grade.unwrap().needs_limits));

        let mut printed = game;
        let job = Printing::new(Some(Difficulty::Medium), rng);
        Printer { job, subject: &mut printed, arena: Arena::new(&mut workspace) }.finish().unwrap();
        printed.play(Move::Open(Cell::new(0, 0))).unwrap();
        assert_eq!(
            layouts(&variant, printed.view(), ALL),
            [mines_of(&variant, game.mine_map().unwrap())]
        );

        while game.status() == Status::Playing {
            let mut hinter = Hinter::new(game.view(), Arena::new(&mut workspace));
            let (hint, clues) = (hinter.finish().unwrap(), Vec::from_iter(hinter.clues()));
            let cited =
                variant.fitting(game.view(), &clues, hint.limits(), hint.reason != Reason::Clues);
            assert!(
                cited.iter().all(|mines| mines & variant.bit(hint.next.cell()) == 0),
                "{hint:?}"
            );
            let mut words = String::new();
            Advice::<Small>::explain(&hint, game.view(), &mut words).unwrap();
            assert!(words.starts_with(&format!("{} is safe", hint.next.cell())), "{words}");
            game.play(hint.next).unwrap();
            let mut restored = Small::empty(variant.rules);
            restored.restore(game.save(&mut [0; Small::MAX_SAVE]).unwrap()).unwrap();
            assert_eq!((restored.view(), restored.mine_map()), (game.view(), game.mine_map()));
        }
        assert_eq!(game.status(), Status::Won);
    }
    assert!(made > 100 && needing > 50, "{made} and {needing}");
}

#[test]
fn connected_sets_are_counted_as_published() {
    // The connected induced subgraphs of the n by n grid, which is A059525 in the OEIS.
    let how = Connection { of_mines: true, diagonal: false, to_edge: false };
    let (mut buffer, limits) = ([0; 100], [Limit::connected("", how)]);
    let rules = RulesBuilder::new(&mut buffer).limits(&limits).finish().unwrap();
    let mut workspace = vec![0; 1 << 20];
    for (side, published) in [(3, 218.0), (4, 11_506.0), (5, 2_301_877.0), (6, 1_732_082_741.0)] {
        let count = |mines| {
            let position =
                Position::<36>::new(rules, Size::new(side, side).unwrap(), mines, []).unwrap();
            Solver::new(position.view(), Arena::new(&mut workspace)).finish().unwrap()
        };
        assert_eq!((1..=u16::from(side * side)).map(count).sum::<f64>(), published);
    }
}

#[test]
fn a_patient_count_fits_a_workspace_that_a_whole_one_outgrows() {
    let mut split = 0;
    for (variant, _) in enumerated(40) {
        let position = Position::<20>::new(variant.rules, variant.size, 4, []).unwrap();
        let (view, mut workspace) = (position.view(), [0; 700]);
        let fitting = layouts(&variant, view, ALL);
        if Solver::new(view, Arena::new(&mut workspace)).finish() == Err(SolveError::OutOfWorkspace)
        {
            let mut solver = Solver::new(view, Arena::new(&mut workspace)).patiently(true);
            assert_eq!(in_slices(&mut solver, 9).unwrap_or(0.0), fitting.len() as f64);
            let mined = fitting.iter().filter(|&&mines| mines & 1 == 1).count() as f64;
            let share = (!fitting.is_empty()).then(|| mined / fitting.len() as f64);
            assert_eq!(solver.risk(Cell::new(0, 0)), share);
            split += 1;
        }
    }
    assert!(split > 10, "{split}");
}
