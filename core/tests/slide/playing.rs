use gridlet_core::random::{self, below};
use gridlet_core::slide::*;
use gridlet_core::{Action, Budget, Cell, FormatError, Game, Progress, Save, Status, Task, Verb};

use crate::model::Model;
use crate::support::*;

#[test]
fn bad_positions_are_refused_by_their_cause() {
    let refusal = |rules, text| Puzzle::<20>::new(rules, &picture(text).2).unwrap_err().to_string();
    let rules = tiles("123/456/78.");
    assert_eq!(refusal(rules, "123/455/78."), "tile 5 is repeated, and tile 6 is missing");
    assert_eq!(
        refusal(rules, "123/456/789"),
        "tile 9 is not in the goal, and the blank is missing"
    );
    assert!(refusal(rules, "123/4#6/78.").contains("r2c2"));
    let rules = klotski("HAAI/HAAI/JBBK/JNOK/P..Q", Metric::Moves).rules();
    assert_eq!(
        refusal(rules, "HAAI/HAAI/JBBK/JNOK/P..P"),
        "r5c4 does not touch the rest of its block"
    );
    assert!(refusal(rules, "HAAI/HCCI/JBBK/JNOK/P..Q").contains("must reach r4c2"));
}

#[test]
fn arrows_and_taps_name_moves() {
    let mut game = game(tiles("123/456/78."), &picture("123/456/.78").2);
    assert_eq!(game.view().toward(Direction::Up), Err(MoveError::NothingGoes(Direction::Up)));
    assert_eq!(
        game.view().toward(Direction::Down),
        Ok(Move::new(Cell::new(1, 0), Direction::Down))
    );
    assert_eq!(
        game.view().push(Cell::new(1, 1)).err(),
        Some(MoveError::NotInLine(Cell::new(1, 1)))
    );
    assert_eq!(game.view().misplaced(), 2);
    let row: Vec<_> = game.view().push(Cell::new(2, 2)).unwrap().collect();
    row.into_iter().for_each(|m| game.play(m).unwrap());
    assert_eq!((game.status(), game.view().moves()), (Status::Won, 2));
    assert_eq!(game.play(Move::new(Cell::new(2, 1), Direction::Right)), Err(MoveError::GameOver));
}

#[test]
fn a_save_keeps_the_start_the_position_and_the_count() {
    let wide = shuffled(builder(16, 16).lines(!0, !0).finish().unwrap(), 1).unwrap();
    let walled = shuffled(tiles("123/4#5/67."), 1).unwrap();
    for mut game in [klotski("HAAI/HAAI/JBBK/JNOK/P..Q", Metric::Moves), wide, walled] {
        let mut first = None;
        game.legal_moves(|m| first = first.or(Some(m)));
        game.play(first.unwrap()).unwrap();
        let mut restored = Slide::empty(game.rules()).unwrap();
        restored.restore(game.save(&mut [0; Board::MAX_SAVE]).unwrap()).unwrap();
        assert_eq!(restored, game);
    }
}

#[test]
fn hostile_tables_are_refused_or_harmless() {
    assert_eq!(Slide::empty(builder(4, 4).finish().unwrap()), Ok(Classic::default()));
    let (mut rng, mut memory) = (random::seeded(6), memory(1 << 14));
    let mut accepted = 0;
    for seed in 0..3000 {
        let Some(rules) = Model::random(&mut rng, 1..5, 16).rules() else { continue };
        let tables = rules.tables().to_vec().leak();
        for _ in 0..3 {
            tables[below(&mut rng, tables.len())] = [0, 1, 2, 3, 255][below(&mut rng, 5)];
        }
        let Ok(Ok(start)) = Rules::from_tables(tables).map(|rules| shuffled(rules, seed)) else {
            continue;
        };
        accepted += 1;
        let mut solver = Solver::new(start.view(), &mut memory);
        if let Progress::Done(Ok(_)) = solver.advance(&mut Budget::new(100_000)) {
            play_out(&start, solver.moves());
        }
    }
    assert!(accepted > 300, "{accepted}");
}

#[test]
fn an_unknown_motion_metric_or_flag_is_from_a_newer_release() {
    for (byte, value) in [(2, 3), (3, 3), (4, 8)] {
        let mut tables = Rules::CLASSIC.tables().to_vec();
        tables[byte] = value;
        tables.extend([1, 2, 3]);
        assert_eq!(Rules::from_tables(&tables), Err(FormatError::Newer.into()));
    }
}

#[test]
fn with_one_blank_a_direction_alone_names_the_move() {
    let mut game = game(tiles("123/456/78."), &picture("123/456/.78").2);
    let down = game.interpret(Action::at(Verb::Down, Cell::new(0, 2), 3));
    assert_eq!(down, Some(Move::new(Cell::new(1, 0), Direction::Down)));
    let up = game.interpret(Action::alone(Verb::Up, 0)).unwrap();
    assert_eq!(game.play(up), Err(MoveError::NothingGoes(Direction::Up)));
}

#[test]
fn a_block_or_a_line_is_listed_once() {
    let count = |game: Board| {
        let mut count = 0;
        game.legal_moves(|_| count += 1);
        count
    };
    assert_eq!(count(klotski("HAAI/HAAI/J..K/JNOK/PBBQ", Metric::Moves)), 3);
    assert_eq!(count(shuffled(builder(4, 3).lines(!0, !0).finish().unwrap(), 1).unwrap()), 14);
}
