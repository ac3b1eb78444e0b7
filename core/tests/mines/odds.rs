//! Odds, hints and dealt layouts.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use gridlet_core::mines::*;
use gridlet_core::random::{self, Rng, XorShiftRng, below};
use gridlet_core::{Arena, Budget, Cell, Game, Size, Task};

use crate::model::{Model, in_slices, models, position};

/// Some numbers of a real game, now and then with a false one.
fn scattered(model: &Model, rng: &mut XorShiftRng) -> Option<Position<'static, 20>> {
    let game = model.game(rng)?;
    let tiles =
        model.size.cells().map(|cell| match (game.uncovered(cell).unwrap(), below(rng, 60)) {
            (Tile::Open(shown), 0) => Tile::Open(shown + 1),
            (Tile::Open(shown), 1..24) => Tile::Open(shown),
            (Tile::Open(_) | Tile::Mine, 24..28) => Tile::Flagged,
            _ => Tile::Covered,
        });
    Position::new(model.rules, model.size, game.view().mine_count(), tiles).ok()
}

fn share(model: &Model, layouts: &[u32], cell: Cell) -> f64 {
    let mined = layouts.iter().filter(|&&mines| mines >> model.size.index(cell) & 1 == 1);
    mined.count() as f64 / layouts.len() as f64
}

#[test]
fn odds_agree_with_brute_force_under_random_rules() {
    let (mut workspace, mut outcomes) = (vec![u64::MAX; 200_000], [0; 2]);
    for (model, mut rng) in models(1500) {
        let Some(position) = scattered(&model, &mut rng) else { continue };
        let view = position.view();
        let layouts = model.layouts(view, |_| true, true);
        let mut solver = Solver::new(view, Arena::new(&mut workspace));
        let result = in_slices(&mut solver, 1 + below(&mut rng, 50) as u32);
        outcomes[usize::from(layouts.is_empty())] += 1;
        if layouts.is_empty() {
            assert_eq!(result, Err(SolveError::NoSolution));
            continue;
        }
        assert_eq!(result, Ok(layouts.len() as f64));
        for cell in model.size.cells() {
            let covered = matches!(view.at(cell), Tile::Covered | Tile::Flagged);
            let (expected, found) = (share(&model, &layouts, cell), solver.risk(cell));
            assert_eq!(found.is_some(), covered);
            if let Some(found) = found {
                assert!((found - expected).abs() < 1e-12, "{cell}: {found} for {expected}");
                assert_eq!([found == 0.0, found == 1.0], [expected == 0.0, expected == 1.0]);
            }
        }
    }
    assert!(outcomes[0] > 1000 && outcomes[1] > 20, "{outcomes:?}");
}

#[test]
fn hints_are_proved_by_the_clues_that_they_cite() {
    let (mut workspace, mut reasons) = (vec![0; 200_000], [0; 3]);
    for (model, mut rng) in models(800) {
        let Some(position) = scattered(&model, &mut rng) else { continue };
        let view = position.view();
        let layouts = model.layouts(view, |_| true, true);
        if layouts.is_empty() {
            continue;
        }
        let whole = Hinter::new(view, Arena::new(&mut workspace)).with_counting().finish();
        let mut hinter = Hinter::new(view, Arena::new(&mut workspace)).with_counting();
        assert_eq!(in_slices(&mut hinter, 7), whole);
        let covered = model
            .size
            .cells()
            .filter(|&cell| matches!(view.at(cell), Tile::Covered | Tile::Flagged));
        let least = covered.map(|cell| share(&model, &layouts, cell)).fold(1.0, f64::min);
        let Ok(hint) = whole else {
            assert_eq!((least, whole), (1.0, Err(SolveError::GameOver)));
            continue;
        };
        let (cell, clues) = (hint.next.cell(), Vec::from_iter(hinter.clues()));
        assert_eq!(matches!(hint.next, Move::Flag(_)), view.at(cell) == Tile::Flagged);
        assert_eq!(share(&model, &layouts, cell), least);
        match hint.reason {
            Reason::Clues => {
                let local = model.layouts(view, |cell| clues.contains(&cell), false);
                assert_eq!(share(&model, &local, cell), 0.0);
                assert!(hint.mines().all(|mine| share(&model, &local, mine) == 1.0));
                reasons[0] += 1;
            }
            Reason::MineCount { .. } => {
                assert_eq!(least, 0.0);
                // A variant's steps may go by the total where only a count could do without it.
                let without_total = model.layouts(view, |_| true, false);
                assert!(!model.rules.is_classic() || share(&model, &without_total, cell) > 0.0);
                reasons[1] += 1;
            }
            Reason::Guess { risk } => {
                assert!(least > 0.0 && (risk - least).abs() < 1e-12);
                reasons[2] += 1;
            }
            other => panic!("{other:?}"),
        }
    }
    assert!(reasons.iter().all(|&count| count > 20), "{reasons:?}");
}

#[test]
fn a_hint_cites_no_more_than_it_needs() {
    let position = position(6, "?????? 112?11 ?????? ??????");
    let mut workspace = [0; 2000];
    let mut hinter = Hinter::new(position.view(), Arena::new(&mut workspace)).with_counting();
    assert_eq!(hinter.finish().unwrap().reason, Reason::Clues);
    assert_eq!(hinter.clues().count(), 2);
}

#[test]
fn any_workspace_gives_the_same_odds_or_says_that_it_is_too_small() {
    let position = position(12, "???????? ?2??3??1 ???????? ??2??2?? ????????");
    let risk = |words| {
        let mut workspace = vec![0; words];
        let mut solver = Solver::new(position.view(), Arena::new(&mut workspace));
        solver.finish().map(|_| solver.risk(Cell::new(2, 3)))
    };
    let exact = risk(10_000);
    let results: Vec<_> = (0..750).map(risk).collect();
    assert!(
        results.iter().all(|&result| result == exact || result == Err(SolveError::OutOfWorkspace))
    );
    assert_eq!((results[50], results[749].is_ok()), (Err(SolveError::OutOfWorkspace), true));

    let mut workspace = [0; 30];
    let hint =
        Hinter::new(position.view(), Arena::new(&mut workspace)).with_counting().finish().unwrap();
    assert!(matches!(hint.reason, Reason::RoughGuess { risk } if risk > 0.0 && risk < 0.3));
}

#[test]
fn counts_beyond_floats_keep_their_precision() {
    // 1,600 separate ones, each with a mine among eight cells, on the largest board.
    let size = Size::of::<255, 255>();
    let is_one = |Cell { row, column }| [row, column].iter().all(|&at| at < 160 && at % 4 == 1);
    let tiles = size.cells().map(|cell| if is_one(cell) { Tile::Open(1) } else { Tile::Covered });
    let position = Position::<65_025>::new(Rules::CLASSIC, size, 20_000, tiles).unwrap();
    let mut workspace = vec![0; 1 << 20];
    let mut solver = Solver::new(position.view(), Arena::new(&mut workspace));
    let solution = solver.finish().unwrap();
    assert_eq!((solver.risk(Cell::new(0, 0)), solution), (Some(0.125), f64::INFINITY));
    let free = (20_000.0 - 1600.0) / (65_025.0 - 9.0 * 1600.0);
    assert!((solver.risk(Cell::new(254, 254)).unwrap() - free).abs() < 1e-12);
}

#[test]
fn dealt_layouts_fit_and_are_equally_likely() {
    // One mine between the ones and one of two outside, or one beyond each.
    let position = position(2, "?1?1???");
    let (mut workspace, mut counts) = ([0; 1000], BTreeMap::new());
    for seed in 0..3000 {
        let puzzle = Dealer::new(&position, random::seeded(seed), Arena::new(&mut workspace))
            .finish()
            .unwrap();
        assert_eq!(Classic::resume(puzzle, position.view()).unwrap().view(), position.view());
        let mines: Vec<_> = (0..7).filter(|&column| puzzle.is_mine(Cell::new(0, column))).collect();
        *counts.entry(mines).or_insert(0) += 1;
    }
    assert_eq!(Vec::from_iter(counts.keys()), [&[0, 4], &[2, 5], &[2, 6]]);
    assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn dealt_layouts_are_those_of_brute_force_under_random_rules() {
    const DEALS_EACH: usize = 100;
    let (mut workspace, mut tried) = (vec![u64::MAX; 200_000], 0);
    for (model, mut rng) in models(400) {
        let Some(position) = scattered(&model, &mut rng) else { continue };
        let layouts = model.layouts(position.view(), |_| true, true);
        if !(2..30).contains(&layouts.len()) {
            continue;
        }
        let mut counts = BTreeMap::new();
        for _ in 0..DEALS_EACH * layouts.len() {
            let mut dealer =
                Dealer::new(&position, random::seeded(rng.next_u64()), Arena::new(&mut workspace));
            *counts.entry(model.mines_of(&in_slices(&mut dealer, 50).unwrap())).or_insert(0) += 1;
        }
        assert!(counts.keys().eq(&layouts), "{counts:?} for {layouts:?}");
        // Five standard deviations either way.
        assert!(counts.values().all(|count| (50..150).contains(count)), "{counts:?}");
        tried += 1;
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn dealing_takes_no_longer_than_finding_the_odds() {
    let size = Size::of::<60, 60>();
    let is_two = |cell: Cell| cell.row % 4 == 1 && cell.column % 2 == 1;
    let tiles = size.cells().map(|cell| if is_two(cell) { Tile::Open(2) } else { Tile::Covered });
    let position = Position::<3600>::new(Rules::CLASSIC, size, 900, tiles).unwrap();
    let (mut workspace, mut budget) = (vec![0; 1 << 20], Budget::new(u32::MAX));
    let mut solver = Solver::new(position.view(), Arena::new(&mut workspace));
    assert!(solver.advance(&mut budget).done().unwrap().unwrap() > 1.0);
    let mut dealer = Dealer::new(&position, random::seeded(1), Arena::new(&mut workspace));
    let puzzle =
        dealer.advance(&mut Budget::new(u32::MAX - budget.left())).done().unwrap().unwrap();
    assert_eq!(size.cells().filter(|&cell| puzzle.is_mine(cell)).count(), 900);
    assert_eq!(Mines::resume(puzzle, position.view()).unwrap().view(), position.view());
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn the_corpus_matches_its_exact_counts() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(std::env::var("GRIDLET_CORPUS").unwrap());
    let paths =
        fs::read_dir(folder.join("mines/positions")).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().unwrap() == "mine").collect();
    assert_eq!(paths.len(), 60);
    let mut workspace = vec![0; 100_000];
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let (header, picture) = text.split_once('\n').unwrap();
        let position =
            position(header.trim().rsplit('x').next().unwrap().parse().unwrap(), picture);
        let mut solver = Solver::new(position.view(), Arena::new(&mut workspace));
        let solution = solver.finish().unwrap();

        let exact = fs::read_to_string(path.with_extension("exact")).unwrap();
        let mut numbers = exact.split_whitespace().skip(1);
        let total = numbers.next().unwrap();
        let layouts: f64 = total.parse().unwrap();
        assert!((solution / layouts - 1.0).abs() < 1e-12, "{path:?}");
        for (cell, count) in
            position.view().size().cells().zip(numbers).filter(|&(_, count)| count != "-")
        {
            let risk = solver.risk(cell).unwrap();
            assert!(
                (risk - count.parse::<f64>().unwrap() / layouts).abs() < 1e-12,
                "{path:?} {cell}"
            );
            assert_eq!(
                [risk == 0.0, risk == 1.0],
                [count == "0", count == total],
                "{path:?} {cell}"
            );
        }
    }
}

#[test]
fn counts_below_two_to_the_53_are_exact() {
    let (mut workspace, mut pascal) = (vec![0; 1 << 12], vec![1u128]);
    for width in 1..=120 {
        pascal = [&[1][..], &Vec::from_iter(pascal.windows(2).map(|two| two[0] + two[1])), &[1]]
            .concat();
        for (mines, &ways) in (0..width).zip(&pascal).filter(|&(_, &ways)| ways < 1 << 53) {
            let size = Size::new(width, 1).unwrap();
            let position = Position::<120>::new(Rules::CLASSIC, size, mines.into(), []).unwrap();
            let solution = Solver::new(position.view(), Arena::new(&mut workspace)).finish();
            assert_eq!(solution.unwrap(), ways as f64, "{mines} of {width}");
        }
    }
}

#[test]
fn doubt_never_reads_as_certainty() {
    let risks = [0.0, 1e-9, 0.125, 1.0 - 1e-9, 1.0].map(Percent);
    assert_eq!(
        risks.map(|it| it.to_string()),
        ["0.0%", "under 0.1%", "12.5%", "over 99.9%", "100.0%"]
    );
    assert_eq!(risks.map(Percent::whole), [0, 1, 13, 99, 100]);
}

#[test]
fn a_long_list_is_cut_short() {
    let lists = [1, 2, 7, 8].map(|count| List(1..=count, count).to_string());
    assert_eq!(lists, ["1", "1 and 2", "1, 2, 3, 4, 5, 6 and 7", "1, 2, 3, 4, 5, 6 and 2 more"]);
}
