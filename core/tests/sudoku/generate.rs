//! Generated puzzles keep their promises.

use gridlet_core::random::{Rng, below, seeded};
use gridlet_core::sudoku::{
    Difficulty, Digits, GenerateError, Generator, Hinter, LargeWorkspace, Options, Placement,
    Puzzle, Rater, Regions, Rules, Shape, SmallWorkspace, Sudoku, logic,
};
use gridlet_core::{Arena, Budget, Cell, Effort, Playable, Progress, Symmetry, Task};

use crate::mixes::random_mix;
use crate::model::random_kind;
use crate::support::{Large, PLAIN, count, in_slices, rules};

/// Rules whose clues are of one shape each, on a small grid.
pub fn clued(regions: Regions<'_>, shape: Shape) -> Rules<'static> {
    rules(6, regions, |builder| {
        let mut traits = PLAIN;
        let mut placement = Placement::new(shape);
        placement.is_all_given = shape == Shape::Edge;
        traits.placement = Some(placement);
        traits.is_numbered = matches!(shape, Shape::Cage | Shape::Lane | Shape::Corner);
        match shape {
            Shape::Cage => builder.kind(traits, logic::cage()),
            Shape::Line => builder.kind(traits, logic::sum(&[-1, 1])),
            Shape::Edge => builder.kind(traits, logic::relation(6, |a, b| a + 1 == b)),
            Shape::Lane => builder.kind(traits, logic::sandwich([1, 6])),
            Shape::Cell => builder.kind(traits, logic::digits([2, 4, 6].into_iter().collect())),
            _ => builder.kind(traits, logic::sum(&[])),
        };
    })
}

#[test]
fn the_least_memory_makes_the_same_puzzle_and_serves_its_hints() {
    let (mut rng, mut large) = (seeded(9), LargeWorkspace::new());
    for seed in 0..200 {
        let rules = if seed % 2 == 0 { random_clues(&mut rng) } else { random_mix(&mut rng).rules };
        let bytes = Sudoku::<256, 4096>::under(rules).unwrap().memory(Effort::Least);
        let mut least = vec![0; Arena::words(bytes)];
        let make = |arena| Generator::new(rules, Options::default(), seeded(seed), arena);
        let made: Result<Large<'_>, _> = in_slices(&mut make(Arena::new(&mut least)), 300);
        assert_eq!(made, make(Arena::from(&mut large)).finish(), "seed {seed}");
        let Ok(puzzle) = made else { continue };
        let hint = |arena| Hinter::new(puzzle.view(), arena).with_effort(Effort::Least);
        let sliced = in_slices(&mut hint(Arena::new(&mut least)), 1);
        assert_eq!(sliced, hint(Arena::from(&mut large)).finish(), "seed {seed}");
    }
}

#[test]
fn generated_puzzles_are_unique_however_the_work_is_sliced() {
    use Shape::{Cage, Cell, Corner, Edge, Lane, Line};
    for (seed, shape) in (0..36).zip([Cage, Line, Edge, Lane, Cell, Corner].into_iter().cycle()) {
        let rules = clued(if seed < 18 { Regions::usual(6) } else { Regions::Jigsaw }, shape);
        let (mut large, mut small) = (LargeWorkspace::new(), SmallWorkspace::new());
        let (options, rng) = (Options::default(), || seeded(seed));
        let whole: Large<'_> = Generator::new(rules, options, rng(), &mut large).finish().unwrap();
        let sliced =
            in_slices(&mut Generator::new(rules, options, rng(), &mut small), 1 + seed as u32);
        assert_eq!(Ok(&whole), sliced.as_ref());
        assert!(whole.view().clues().count() > 0);
        assert_eq!(count(whole.view(), 2), 1);
    }
}

/// A kind of clue that no script has: a relation, a weighted sum or a list of sets, drawn at random.
fn random_clues(rng: &mut impl Rng) -> Rules<'static> {
    let shape = [Shape::Cage, Shape::Line, Shape::Edge, Shape::Corner][below(rng, 4)];
    let (bits, weights) = (rng.next_u64(), [1 + below(rng, 3) as i8, [1, -1, 2][below(rng, 3)]]);
    let choice = below(rng, 3);
    rules(6, Regions::usual(6), |builder| {
        let mut traits = PLAIN;
        (traits.placement, traits.is_numbered) = (Some(Placement::new(shape)), choice > 0);
        let valued =
            |set: u16| (Digits::from_bits(set), (bits.rotate_right(set.into()) % 5) as i32);
        match choice {
            0 => builder.kind(traits, logic::relation(6, |a, b| bits >> (6 * a + b) & 1 != 0)),
            1 => builder.kind(traits, logic::sum(&weights)),
            _ => builder.kind(traits, logic::sets((1..64).map(valued))),
        };
    })
}

#[test]
fn a_puzzle_under_a_random_rule_has_its_level_and_needs_its_clues() {
    let (mut rng, plain) = (seeded(17), rules(6, Regions::usual(6), |_| {}));
    let (mut large, mut small) = (LargeWorkspace::new(), SmallWorkspace::new());
    let mut idle = Vec::new();
    for seed in 0..30 {
        let rules = random_clues(&mut rng);
        for level in [Difficulty::Gentle, Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            let options = Options::default().with_difficulty(level);
            let mut generator = Generator::new(rules, options, seeded(seed), &mut large);
            let puzzle: Large<'_> = generator.finish().unwrap();
            let is_idle = generator.is_rule_idle();
            let rating = Rater::new(puzzle.view(), &mut large).finish().unwrap();
            assert_eq!(rating.difficulty(), level.max(Difficulty::Easy), "{seed}");
            let bare = Large::with_givens(plain, puzzle.view().givens()).unwrap();
            assert!(is_idle || count(bare.view(), 2) == 2, "{seed}");
            idle.extend(is_idle.then(|| (seed, level, puzzle.view().clues().count())));
            if seed < 4 {
                assert_eq!(
                    in_slices(&mut Generator::new(rules, options, seeded(seed), &mut small), 50),
                    Ok(puzzle)
                );
            }
        }
    }
    // Some rules settle no digit by themselves, which is all that a gentle puzzle could use.
    println!("{idle:?}");
    assert!(idle.len() <= 2 && idle.iter().all(|it| it.1 == Difficulty::Gentle), "{idle:?}");
}

#[test]
fn a_rule_that_says_nothing_is_owned_up_to() {
    let rules = rules(4, Regions::usual(4), |builder| {
        let kind = builder.kind(PLAIN, logic::distinct());
        builder.constrain(kind, 0, &[Cell::new(0, 0), Cell::new(0, 3)]);
    });
    let (options, mut workspace) =
        (Options::default().with_difficulty(Difficulty::Easy), SmallWorkspace::new());
    let mut generator = Generator::new(rules, options, seeded(0), &mut workspace);
    let puzzle: Large<'_> = generator.finish().unwrap();
    assert!(generator.is_rule_idle() && count(puzzle.view(), 2) == 1);
}

#[test]
fn classic_puzzles_are_minimal_or_symmetric_as_asked() {
    let mut workspace = SmallWorkspace::new();
    let mut generate = |symmetry| {
        let options = Options::default().with_symmetry(symmetry);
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
fn what_cannot_be_made_is_named() {
    let mut workspace = SmallWorkspace::new();
    let mut refusal = |rules, difficulty| {
        let generator = Generator::new(rules, Options::default(), seeded(0), &mut workspace);
        generator.with_difficulty(difficulty).finish().map(|_: Puzzle<'_, 36, 0>| ()).unwrap_err()
    };
    let small = rules(4, Regions::usual(4), |_| {});
    assert_eq!(refusal(small, Difficulty::Expert), GenerateError::GaveUp);
    assert_eq!(refusal(Rules::CLASSIC, Difficulty::Easy), GenerateError::TooLarge);
    assert_eq!(
        refusal(clued(Regions::None, Shape::Cage), Difficulty::Easy),
        GenerateError::TooLarge
    );
}

#[test]
fn damaged_tables_are_refused_or_harmless() {
    let mut rng = seeded(4);
    let mut workspace = LargeWorkspace::new();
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
