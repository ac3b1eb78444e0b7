//! Sudoku through the interface that all games share, in slices and in memory that holds junk.

use gridlet_core::random::seeded;
use gridlet_core::scene::{Scene, Tone};
use gridlet_core::sudoku::{
    Classic, GenerateError, Generator, LEAST_MEMORY, MOST_MEMORY, Move, Options, Regions, Rules,
    RulesError, Shape, Sudoku, logic,
};
use gridlet_core::{
    Advice, Arena, Budget, Cell, Effort, Event, FormatError, Game, Offset, Playable, Portable,
    Progress, Save, Session, Status, Task, parts,
};

use crate::generate::clued;
use crate::support::{Large, PLAIN, count, digits, rules};

type Clued = Sudoku<'static, 81, 512>;

fn finish<G: Playable>(session: &mut Session<G, 8>, memory: &mut [u64]) -> Event<G> {
    loop {
        if let Progress::Done(event) = session.step(Arena::new(memory), &mut Budget::slice()) {
            return event;
        }
    }
}

fn anti_knight() -> Rules<'static> {
    rules(9, Regions::usual(9), |builder| {
        let differ = builder.kind(PLAIN, logic::relation(9, |a, b| a != b));
        for (down, right) in [(1, 2), (2, 1), (1, -2), (2, -1)] {
            builder.constrain_all(differ, Offset::new(down, right));
        }
        let even = builder.kind(PLAIN, logic::digits([2, 4, 6, 8].into_iter().collect()));
        builder.constrain(even, 0, &[Cell::new(4, 4)]);
    })
}

/// Plays a new game to its end by hints, and returns its givens.
fn play(rules: Rules<'static>, bytes: usize, effort: Effort) -> Vec<u8> {
    let mut session = Session::<_, 8>::new(Clued::under(rules).unwrap());
    let mut memory = vec![0xA5C3_96F0_5A3C_690F; Arena::words(bytes)];
    session.new_game(Options::default(), 5);
    assert!(matches!(finish(&mut session, &mut memory), Event::Started));
    assert_eq!(count(session.game().view(), 2), 1);
    while session.game().status() == Status::Playing {
        memory.fill(u64::MAX);
        session.ask_hint(effort);
        let Event::Hint(hint) = finish(&mut session, &mut memory) else { panic!("no hint") };
        let Move::Set(cell, digit) = hint.next else { panic!("{hint:?}") };
        let mut words = String::new();
        Advice::<Clued>::explain(&hint, session.game().view(), &mut words).unwrap();
        assert!(words.ends_with(&format!(". So {cell} is {digit}.")), "{words}");
        session.play(hint.next).unwrap();
    }
    let mut buffer = [0; Clued::MAX_SAVE];
    let won = session.game().save(&mut buffer).unwrap();
    assert!(session.undo() && session.game().status() == Status::Playing);
    session.restore(won).unwrap();
    assert_eq!(session.game().status(), Status::Won);
    session.game().view().givens().to_vec()
}

#[test]
fn a_session_plays_any_rules_to_the_end() {
    play(Rules::CLASSIC, LEAST_MEMORY, Effort::Least);
    let killer = clued(Regions::usual(6), Shape::Cage);
    play(killer, killer.memory(), Effort::Usual);
    let (full, bytes) = (anti_knight(), Clued::under(anti_knight()).unwrap().memory(Effort::Least));
    let plain = Rules::from_plain_tables(full.tables()).unwrap();
    assert_eq!(bytes, LEAST_MEMORY);
    assert_eq!(play(plain, bytes, Effort::Least), play(full, bytes, Effort::Least));
    assert_eq!(play(plain, bytes, Effort::Least), play(full, MOST_MEMORY, Effort::Least));
}

#[test]
fn the_parts_of_killer_alone_play_as_all_do() {
    const PARTS: u32 = 0x10_0198 | parts::GENERATOR;
    let (tables, rng) = (clued(Regions::usual(6), Shape::Cage).tables(), || seeded(5));
    let mut game = Clued::under(Clued::read_rules::<PARTS>(tables).unwrap()).unwrap();
    let (mut words, budget) =
        (vec![0; Arena::words(game.memory(Effort::Least))], || Budget::new(u32::MAX));
    let mut job = game.generating(Options::default(), rng());
    let made = game.generate_with::<PARTS>(&mut job, Arena::new(&mut words), &mut budget());
    assert_eq!(made, Progress::Done(Ok(())));
    let all = Rules::from_tables(tables).unwrap();
    let expected = Generator::new(all, Options::default(), rng(), Arena::new(&mut words)).finish();
    assert_eq!(Ok(game.puzzle()), expected.as_ref());
    while game.status() == Status::Playing {
        let (mut job, arena) = (Clued::hinting(game.view(), Effort::Least), Arena::new(&mut words));
        let hint = Clued::think_with::<PARTS>(&mut job, game.view(), arena, &mut budget());
        game.play(hint.done().unwrap().unwrap().next).unwrap();
    }
    let jigsaw = rules(6, Regions::Jigsaw, |_| {});
    for other in [jigsaw, anti_knight(), clued(Regions::usual(6), Shape::Line)] {
        assert_eq!(Clued::read_rules::<PARTS>(other.tables()), None);
    }
}

#[test]
fn too_little_memory_is_an_error_at_the_first_step() {
    for bytes in [0, 100, 2000] {
        let mut session = Session::<_, 8>::new(Classic::default());
        session.new_game(Options::default(), 1);
        let step = session.step(Arena::new(&mut vec![0; Arena::words(bytes)]), &mut Budget::new(1));
        assert!(matches!(step, Progress::Done(Event::NoPuzzle(GenerateError::OutOfWorkspace))));
    }
}

#[test]
fn plain_tables_hold_nothing_that_they_cannot_enforce() {
    let rising = rules(4, Regions::None, |it| _ = it.kind(PLAIN, logic::relation(4, |a, b| a < b)));
    for other in [rising, clued(Regions::None, Shape::Cage), rules(12, Regions::None, |_| {})] {
        assert_eq!(Rules::from_plain_tables(other.tables()), Err(RulesError::NotPlain));
    }
}

#[test]
fn unknown_codes_are_from_a_later_release() {
    // The code of the regions, and the first kind's logic, style, flags and shape.
    for at in [1, 10, 11, 12, 13] {
        let mut tables = anti_knight().tables().to_vec();
        tables[at] = 200;
        assert_eq!(Rules::from_tables(&tables), Err(FormatError::Newer.into()), "{at}");
    }
    assert_eq!(Rules::from_tables(&anti_knight().tables()[..20]), Err(FormatError::Damaged.into()));
}

#[test]
fn faces_show_exactly_the_conflicts() {
    // A knight's move, a row, an odd digit in the centre, and two digits that break nothing.
    let grid = format!(
        "{:.<81}",
        ["1........", "..1......", "....7...7", ".........", "....3..56"].concat()
    );
    let puzzle = Large::with_givens(anti_knight(), &digits(&grid)).unwrap();
    let wrong = puzzle.size().cells().filter(|&cell| puzzle.view().face(cell).tone == Tone::Wrong);
    assert!(wrong.map(|cell| cell.to_string()).eq(["r1c1", "r2c3", "r3c5", "r3c9", "r5c5"]));
}
