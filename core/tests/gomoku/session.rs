use gridlet_core::gomoku::{
    Classic, Colors, Difficulty, GenerateError, LEAST_MEMORY, Options, Solver,
};
use gridlet_core::{Arena, Budget, Effort, Event, Game, Playable, Portable, Save, Session, Task};

use crate::model::random_games;
use crate::support::{Board, after, place, variant};

/// Memory as another game may have left it.
fn junk(bytes: usize) -> Vec<u64> {
    let words = 0..Arena::words(bytes) as u64;
    words.map(|index| index.wrapping_mul(0x9E37_79B9_7F4A_7C15)).collect()
}

fn finish(
    session: &mut Session<Classic<'static>, 8>,
    words: &mut [u64],
) -> Event<Classic<'static>> {
    let step = || session.step(Arena::new(words), &mut Budget::slice()).done();
    std::iter::repeat_with(step).flatten().next().unwrap()
}

#[test]
fn a_game_is_played_in_slices_whatever_the_workspace_held() {
    let play = |mut words: Vec<u64>| {
        let mut session = Session::new(Classic::default());
        assert_eq!(session.game().memory(Effort::Usual), LEAST_MEMORY);
        session.new_game(Options::default().with_stones(4), 3);
        assert!(matches!(finish(&mut session, &mut words), Event::Started));
        let mut before = session.game().clone();
        while !session.game().status().is_over() {
            if session.is_computers_turn() {
                session.ask_reply(Effort::Least);
                assert!(matches!(finish(&mut session, &mut words), Event::Moved(_)));
            } else {
                session.ask_hint(Effort::Usual);
                let Event::Hint(hint) = finish(&mut session, &mut words) else { panic!("no hint") };
                before = session.game().clone();
                session.play(hint.next).unwrap();
            }
        }
        let (end, mut buffer) = (session.game().clone(), [0; Classic::MAX_SAVE]);
        assert!(session.undo());
        assert_eq!(session.game(), &before);
        session.restore(end.save(&mut buffer).unwrap()).unwrap();
        assert_eq!(session.game(), &end);
        end
    };
    assert_eq!(play(junk(LEAST_MEMORY)), play(vec![0; Arena::words(LEAST_MEMORY)]));
}

#[test]
fn a_problem_has_its_forced_win_or_says_that_it_lacks_room() {
    let mut session = Session::new(Classic::default());
    let mut words = junk(Difficulty::memory(session.game().view().size()));
    let options = Options::default().with_difficulty(Difficulty::Medium);
    session.new_game(options, 1);
    assert!(matches!(finish(&mut session, &mut words), Event::Started));
    let solution = Solver::new(session.game().view(), Arena::new(&mut words)).finish().unwrap();
    assert!((6..=9).contains(&solution.outcome.unwrap().win().unwrap().stones), "{solution:?}");
    session.new_game(options, 1);
    let event = finish(&mut session, &mut junk(4000));
    assert!(matches!(event, Event::NoPuzzle(GenerateError::OutOfWorkspace)));
}

#[test]
fn every_effort_of_a_chip_plays_in_the_memory_that_it_asks_for() {
    let names = [
        "freestyle",
        "renju",
        "caro",
        "omok",
        "pente",
        "connect-four",
        "squava",
        "order-and-chaos",
    ];
    for (name, effort) in names.map(|it| [(it, Effort::Least), (it, Effort::Usual)]).concat() {
        let mut session = Session::<_, 2>::new(variant(name));
        let words = &mut junk(session.game().memory(effort));
        for _ in 0..3 {
            session.ask_reply(effort);
            let step = || session.step(Arena::new(words), &mut Budget::slice()).done();
            assert!(
                matches!(std::iter::repeat_with(step).flatten().next(), Some(Event::Moved(_))),
                "{name}"
            );
        }
    }
}

#[test]
fn the_least_effort_stops_at_the_same_move_whatever_the_slices() {
    let opening = "j10 k10 k11 l10 m10 l12 i9 h8";
    for game in [after("pente", opening), after("connect6", opening), variant("order-and-chaos")] {
        let hints = [1, 300, u32::MAX].map(|steps| {
            let mut job = Board::hinting(game.view(), Effort::Least);
            let words = &mut junk(game.memory(Effort::Least));
            let step = || {
                Board::think(&mut job, game.view(), Arena::new(words), &mut Budget::new(steps))
                    .done()
            };
            std::iter::repeat_with(step).flatten().next().unwrap().unwrap()
        });
        assert_eq!([hints[0], hints[1]], [hints[2]; 2]);
    }
}

#[test]
fn rules_are_read_only_with_the_parts_that_they_need() {
    const PLAYOUTS: u32 = 32;
    fn check<const PARTS: u32>(game: &Board) {
        let (rules, is_read) =
            (game.rules(), Board::read_rules::<PARTS>(game.rules().tables()).is_some());
        let has_threats = rules.colors() == Colors::Own
            && !rules.has_shapes()
            && rules.full_board_winner().is_none();
        let spared = if has_threats { PLAYOUTS } else { 0 };
        assert_eq!(is_read, game.parts() & !(PARTS | spared) == 0, "{PARTS} {game:?}");
    }
    let named = ["freestyle", "hexagons", "renju", "omok", "pente", "connect-four"].map(variant);
    assert_eq!(named.each_ref().map(Board::parts), [0, 2, 6, 6, 18, PLAYOUTS]);
    for game in random_games(60_000, 100).map(|it| it.1).chain(named) {
        assert_eq!(game.parts() & 8 != 0, game.rules().has_shapes());
        [check::<0>, check::<2>, check::<6>, check::<10>, check::<42>, check::<18>]
            .iter()
            .for_each(|it| it(&game));
    }
}

#[test]
fn without_playouts_the_threat_search_stands_in() {
    let game = after("connect-four", "d1 a1 d2 a2 d3");
    let (mut job, words) =
        (Board::hinting(game.view(), Effort::Least), &mut junk(game.memory(Effort::Least)));
    let hint = || {
        Board::think_with::<0>(&mut job, game.view(), Arena::new(words), &mut Budget::slice())
            .done()
    };
    let hint = std::iter::repeat_with(hint).flatten().next().unwrap();
    assert_eq!(hint.unwrap().next, place(&game, "d4"));
}
