use gridlet_core::nonogram::{
    Challenge, ChallengeError, Classic, Line, Move, MoveError, Nonogram, Points, PuzzleError,
    Review, Rules, RulesBuilder, RulesError,
};
use gridlet_core::random::{below, seeded};
use gridlet_core::{Arena, Cell, FormatError, Game, History, Save, Size, Status, Symmetry};

use crate::support::*;

fn start(rules: Rules<'static>, text: &str) -> Classic<'static> {
    Classic::new(under(rules, &picture(text)).unwrap())
}

fn fill(row: u8, column: u8) -> Move {
    Move::Fill(Cell::new(row, column), 1)
}

#[test]
fn another_valid_solution_wins_without_crosses() {
    let mut game = start(Rules::CLASSIC, "#. .#");
    game.play(fill(0, 1)).unwrap();
    assert_eq!(game.status(), Status::Playing);
    game.play(fill(1, 0)).unwrap();
    assert_eq!((game.status(), game.play(fill(0, 0))), (Status::Won, Err(MoveError::GameOver)));
}

#[test]
fn random_play_wins_just_when_brute_force_agrees_and_saves_whole() {
    let (mut rng, mut wins) = (seeded(5), 0);
    for _ in 0..400 {
        let puzzle = random_case(&mut rng);
        let mut game = Nonogram::new(puzzle.clone());
        let solutions = brute_force(&puzzle);
        for _ in 0..40 {
            let grid =
                puzzle.size().cells().map(|cell| game.view().at(cell).unwrap_or(0)).collect();
            assert_eq!(game.status() == Status::Won, solutions.contains(&grid));
            let mut moves = Vec::new();
            game.legal_moves(|m| moves.push(m));
            let Some(&m) = moves.get(below(&mut rng, moves.len())) else { break };
            game.play(m).unwrap();
            wins += usize::from(game.status() == Status::Won);
        }
        let mut restored = Nonogram::empty(puzzle.rules());
        restored.restore(game.save(&mut [0; 200]).unwrap()).unwrap();
        assert_eq!(restored, game);
    }
    assert!(wins > 20, "{wins}");
}

#[test]
fn a_black_and_white_save_of_15x15_takes_266_bytes() {
    let game = Classic::new(noise(&mut seeded(1), Size::of::<15, 15>(), 1, 50));
    assert_eq!(game.save(&mut [0; Classic::MAX_SAVE]).unwrap().len(), 266);
    assert_eq!(Classic::MAX_SAVE, 688);
}

#[test]
fn refused_moves_name_their_cause() {
    let mut puzzle = picture("#.# ###");
    puzzle.give(Cell::new(0, 0), 1).unwrap();
    let mut game = Classic::new(puzzle.clone());
    assert_eq!(game.play(fill(0, 0)), Err(MoveError::Given(Cell::new(0, 0))));
    assert_eq!(game.play(fill(2, 0)), Err(MoveError::OffBoard(Cell::new(2, 0))));
    assert_eq!(game.play(Move::Fill(Cell::new(1, 1), 2)), Err(MoveError::Color(2)));
    let error = under(rules(|rules| rules.gap(2)), &puzzle);
    assert_eq!(error, Err(PuzzleError::ClueTooLong { line: Line::Row(0), needed: 4, length: 3 }));
}

#[test]
fn wrong_marks_cost_points_and_lives_and_right_ones_pay_once() {
    let rules = rules(|rules| rules.lives(2).points(Points::new(100, 3, -20, 1000)));
    let mut game = start(rules, "##. .#.");
    for m in [fill(0, 0), Move::Erase(Cell::new(0, 0)), fill(0, 0), fill(1, 0), fill(1, 0)] {
        game.play(m).unwrap();
    }
    assert_eq!((game.score(), game.lives()), (Some(83), Some(1)));
    game.play(Move::Cross(Cell::new(1, 1))).unwrap();
    assert_eq!(game.status(), Status::Lost);
    game.restart();
    [fill(0, 0), fill(0, 1), fill(1, 1)].into_iter().for_each(|m| game.play(m).unwrap());
    assert_eq!((game.status(), game.score()), (Status::Won, Some(1109)));
}

#[test]
fn a_review_dims_finished_runs_and_spots_broken_lines() {
    let mut game = start(Rules::CLASSIC, "##.#....#.");
    let mut after = |m| {
        game.play(m).unwrap();
        let mut words = words(game.view().size(), 1);
        let review = Review::of(game.view(), Line::Row(0), Arena::new(&mut words)).unwrap();
        (review.is_broken(), [0, 1, 2].map(|run| review.is_finished(run)))
    };
    assert_eq!(after(fill(0, 0)), (false, [false; 3]));
    assert_eq!(after(fill(0, 1)), (false, [true, false, false]));
    assert_eq!(after(fill(0, 5)), (false, [true, false, false]), "it could be either 1");
    assert_eq!(after(fill(0, 6)), (true, [false; 3]));
}

#[test]
fn the_challenge_cannot_be_farmed_and_ends_at_the_fifth_win() {
    let mut challenge = Challenge::new();
    let mut history = History::<_, 8>::new(start(Rules::CLASSIC, "##. .#. ..."));
    let play =
        |challenge: &mut Challenge, history: &mut History<Classic<'_>, 8>, moves: &[Move]| {
            for &m in moves {
                history.play(m).unwrap();
                challenge.record(history.game(), m);
            }
            (challenge.score(), challenge.wins())
        };
    let (size, solution) = (Size::of::<3, 3>(), [fill(0, 0), fill(0, 1), fill(1, 1)]);
    challenge.begin_round(Rules::CLASSIC, size).unwrap();
    assert_eq!(play(&mut challenge, &mut history, &[fill(0, 0), fill(0, 0), fill(2, 2)]), (500, 0));
    history.restart();
    assert_eq!(play(&mut challenge, &mut history, &solution), (670, 1));
    history.undo();
    assert_eq!(play(&mut challenge, &mut history, &solution[2..]), (670, 1));

    challenge.begin_round(Rules::CLASSIC, size).unwrap();
    history.restart();
    challenge.reveal();
    assert_eq!(play(&mut challenge, &mut history, &solution), (670, 1));
    let large = Size::of::<7, 7>();
    assert_eq!(challenge.begin_round(Rules::CLASSIC, large), Err(ChallengeError::Size(large)));

    for wins in 2..=5 {
        challenge.begin_round(Rules::CLASSIC, size).unwrap();
        history.restart();
        assert_eq!(
            play(&mut challenge, &mut history, &solution),
            (490 + 180 * i32::from(wins), wins)
        );
    }
    assert_eq!(challenge.begin_round(Rules::CLASSIC, size), Err(ChallengeError::Over));
    let mut bytes = challenge.to_bytes();
    assert_eq!(Challenge::from_bytes(&bytes), Ok(challenge));
    bytes[4] ^= 1;
    assert_eq!(Challenge::from_bytes(&bytes), Err(FormatError::Damaged));
}

#[test]
fn a_repeated_mark_costs_nothing_and_a_hinted_cell_earns_nothing() {
    let (mut challenge, mut game) = (Challenge::new(), start(Rules::CLASSIC, "##. .#. ..."));
    let size = Size::of::<3, 3>();
    challenge.begin_round(Rules::CLASSIC, size).unwrap();
    challenge.record_hint(size, [Cell::new(0, 0), Cell::new(2, 2)]);
    let erase = Move::Erase(Cell::new(2, 2));
    let scores = [fill(0, 0), fill(0, 1), fill(2, 2), fill(2, 2), erase, fill(2, 2)].map(|m| {
        game.play(m).unwrap();
        challenge.record(&game, m);
        challenge.score()
    });
    assert_eq!(scores, [500, 510, 500, 500, 500, 490]);
}

#[test]
fn settings_that_cannot_hold_are_refused() {
    let mut buffer = [0; Rules::MAX_TABLES];
    assert_eq!(RulesBuilder::new(&mut buffer).finish(), Ok(Rules::CLASSIC));
    assert_eq!(RulesBuilder::new(&mut buffer).gap(0).finish(), Err(RulesError::Gap));
    assert_eq!(RulesBuilder::new(&mut buffer).colors(17).finish(), Err(RulesError::Colors));
    let oblong = RulesBuilder::new(&mut buffer).size(Size::of::<4, 5>());
    assert_eq!(oblong.symmetry(Symmetry::Diagonal).finish(), Err(RulesError::NotSquare));
    assert_eq!(RulesBuilder::new(&mut buffer[..9]).finish(), Err(FormatError::NoRoom.into()));
}

#[test]
fn tables_of_a_later_release_are_newer_and_blank_ones_damaged() {
    assert_eq!(Rules::from_tables(&[0, 2, 7]), Err(FormatError::Newer.into()));
    for damaged in [&[][..], &[0; 17], &Rules::CLASSIC.tables()[..4]] {
        assert_eq!(Rules::from_tables(damaged), Err(FormatError::Damaged.into()));
    }
}
