//! What a small chip counts on: parts that suffice, a bounded effort, and slices that change nothing.

use gridlet_core::mines::*;
use gridlet_core::parts::{ALL, GENERATOR};
use gridlet_core::{
    Arena, Budget, Effort, Game, Offset, Playable, Portable, Size, Status, Task, random,
};

const MINES_TOUCH: Connection = Connection { of_mines: true, diagonal: true, to_edge: false };

/// Rules for a square board whose mines keep these `limits`.
fn rules(side: u8, mines: u16, limits: &[Limit<'_>], hidden: u8) -> Rules<'static> {
    let builder = RulesBuilder::new(vec![0; 500].leak()).limits(limits).hidden(hidden);
    builder.usual_board(Size::new(side, side).unwrap(), mines).finish().unwrap()
}

fn quad() -> Limit<'static> {
    const SQUARE: [Offset; 4] =
        [Offset::new(0, 0), Offset::new(0, 1), Offset::new(1, 0), Offset::new(1, 1)];
    Limit::new("every square holds a mine", Shape::Anywhere(&SQUARE), |mines| mines > 0)
}

/// The result of `step`, and the slices of so many `steps` that it takes.
fn sliced<T>(steps: u32, mut step: impl FnMut(&mut Budget) -> Option<T>) -> (T, u32) {
    (1..).find_map(|slices| Some((step(&mut Budget::new(steps))?, slices))).unwrap()
}

/// Makes a board and clears it by hints of the least effort. Returns those, and the most slices of one.
fn play<const PARTS: u32>(tables: &'static [u8], seed: u64, steps: u32) -> (Vec<Hint>, u32) {
    let mut game = Classic::under(Classic::read_rules::<PARTS>(tables).unwrap()).unwrap();
    let words = &mut vec![u64::MAX; Arena::words(game.memory(Effort::Least))];
    let mut job = game.generating(Options::default(), random::seeded(seed));
    let lay = |it: &mut _| game.generate_with::<PARTS>(&mut job, Arena::new(words), it).done();
    sliced(steps, lay).0.unwrap();
    let (mut hints, mut most) = (Vec::new(), 0);
    while game.status() == Status::Playing {
        let (view, mut job) = (game.view(), Classic::hinting(game.view(), Effort::Least));
        let (hint, slices) = sliced(steps, |budget| {
            Classic::think_with::<PARTS>(&mut job, view, Arena::new(words), budget).done()
        });
        let hint = hint.unwrap();
        assert!(!matches!(hint.reason, Reason::RoughGuess { .. }));
        assert!(hint.mines().all(|cell| game.mine_map().unwrap().is_mine(cell)));
        game.play(hint.next).unwrap();
        hints.push(hint);
        most = most.max(slices);
    }
    assert_eq!(game.status(), Status::Won);
    (hints, most)
}

#[test]
fn a_variant_s_own_parts_play_as_all_do_and_no_fewer_read_it() {
    fn check<const PARTS: u32, const FEWER: u32>(rules: Rules<'static>) {
        assert_eq!(Classic::empty(rules).parts() | GENERATOR, PARTS);
        assert!(Classic::read_rules::<FEWER>(rules.tables()).is_none());
        assert_eq!(play::<PARTS>(rules.tables(), 1, 7).0, play::<ALL>(rules.tables(), 1, !0).0);
    }
    let apart = [Limit::new("no row is crowded", Shape::Rows, |mines| mines < 5)];
    check::<0x07, 0x2b>(rules(6, 14, &[quad()], 10));
    check::<0x0b, 0x27>(rules(9, 12, &[], 30));
    check::<0x13, 0x2f>(rules(12, 20, &[], 10));
    check::<0x23, 0x1f>(rules(17, 30, &apart, 0));
    check::<0x47, 0x27>(rules(6, 14, &[Limit::connected("mines touch", MINES_TOUCH)], 0));
}

#[test]
#[ignore = "long"]
fn long_hints_past_their_effort_are_true_however_they_are_sliced() {
    const STEPS: u32 = 100;
    let logic = rules(10, 38, &[quad(), Limit::connected("mines touch", MINES_TOUCH)], 0);
    for (rules, seed) in [(logic, 1), (logic, 2), (rules(17, 115, &[quad()], 0), 1)] {
        let (hints, slices) = play::<ALL>(rules.tables(), seed, STEPS);
        assert!(slices * STEPS > 80_000, "no hint has outlasted its effort: {slices}");
        assert_eq!(hints, play::<ALL>(rules.tables(), seed, !0).0);
    }
}

#[test]
fn a_proof_of_more_numbers_than_a_step_has_is_found_and_cited() {
    let (rules, size, mut long) = (rules(6, 12, &[], 10), Size::of::<6, 6>(), 0);
    let mut workspace = vec![0; 20_000];
    for mut rng in (0..1500).map(random::seeded) {
        let mut cells = Vec::from_iter(size.cells());
        random::shuffle(&mut rng, &mut cells);
        let game = Classic::new(Puzzle::new(rules, size, cells[..12].iter().copied()).unwrap());
        let showing = |numbers: &[_]| {
            let tiles = size.cells().map(|cell| match cells[12..20].contains(&cell) {
                true if numbers.contains(&cell) => game.uncovered(cell).unwrap(),
                true => Tile::Hidden,
                false => Tile::Covered,
            });
            Position::<36>::new(rules, size, 12, tiles).unwrap()
        };
        let position = showing(&cells);
        let mut hinter = Hinter::new(position.view(), Arena::new(&mut workspace));
        let (hint, clues) = (hinter.finish().unwrap(), Vec::from_iter(hinter.clues()));
        if let Reason::RoughGuess { .. } = hint.reason {
            // Only a count is sure to find what follows from the number of mines.
            let counted =
                Hinter::new(position.view(), Arena::new(&mut workspace)).with_counting().finish();
            assert_ne!(counted.unwrap().reason, Reason::Clues);
            continue;
        }
        let cited = showing(&clues);
        let mut solver = Solver::new(cited.view(), Arena::new(&mut workspace));
        solver.finish().unwrap();
        assert_eq!(solver.risk(hint.next.cell()), Some(0.0));
        long += u32::from(clues.len() > 6);
    }
    assert!(long > 10, "{long}");
}
