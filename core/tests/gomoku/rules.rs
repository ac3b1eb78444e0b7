use std::collections::HashMap;

use gridlet_core::gomoku::{
    Classic, ClassicWorkspace, Foul, Generator, Move, MoveError, Options, Phase, Point, Puzzle,
    PuzzleError, Rules, RulesError,
};
use gridlet_core::{Cell, Game, Offset, Player, Save, Size, Task, random};

use crate::support::{Board, after, builder, child, moves, place, point, variant, with_stones};

type Positions = HashMap<Vec<Point>, (Board, u64)>;

/// The positions after each number of moves, and in how many ways each is reached.
fn layers(start: Board) -> impl Iterator<Item = Positions> {
    std::iter::successors(Some(Positions::from([(Vec::new(), (start, 1))])), |layer| {
        let mut next = Positions::new();
        for (game, ways) in layer.values() {
            for child in moves(game).into_iter().map(|m| child(game, m)) {
                next.entry(child.view().points().to_vec()).or_insert((child, 0)).1 += ways;
            }
        }
        (!next.is_empty()).then_some(next)
    })
}

#[test]
fn tic_tac_toe_has_the_published_games_and_positions() {
    let positions: Vec<_> =
        layers(variant("tic-tac-toe")).flat_map(Positions::into_values).collect();
    let games: u64 =
        positions.iter().filter(|(game, _)| game.status().is_over()).map(|end| end.1).sum();
    assert_eq!((positions.len(), games), (5478, 255_168));
}

#[test]
fn renju_tells_fouls_from_their_look_alikes() {
    let cases = [
        ("f8 g8 h6 h7", "", Some(Foul::DoubleThree)),
        ("f8 g8 h6 h7", "e8", None),
        // Hemmed in, the row can become no straight four.
        ("f8 g8 h6 h7", "d8 j8", None),
        // The row's straight four would end in an overline.
        ("f8 g8 k8 h6 h7", "d8", None),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", Some(Foul::DoubleFour)),
        ("e8 g8 i8 k8", "", Some(Foul::DoubleFour)),
        ("e8 f8 g8 h6 h7", "d8", None),
        ("e8 f8 g8 h6 h7 f6 g7", "d8", Some(Foul::DoubleThree)),
        ("e8 f8 g8 i8 j8", "", Some(Foul::Overline)),
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None),
    ];
    for (black, white, foul) in cases {
        let mut game = with_stones("renju", black, white);
        let expected = foul.map_or(Ok(()), |foul| Err(MoveError::Forbidden(foul)));
        assert_eq!(game.play(place(&game, "h8")), expected, "{black} / {white}");
    }
}

#[test]
fn omok_forbids_only_two_threes_and_to_both_sides() {
    let cases = [
        ("f8 g8 h6 h7", "", true),
        ("e8 g8 h5 h7", "", true),
        ("f8 g8 h6 h7", "e8", false),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", false),
        ("e8 f8 g8 i8 j8", "", false),
        ("f8 g8 h6 h7 d4 e5 f6 g7", "", false),
    ];
    for (own, other, is_forbidden) in cases {
        let game = with_stones("omok", own, other);
        let stones = game.view().size().cells().map(|cell| match game.view().at(cell).player() {
            Some(player) => (cell, player.opponent().into()),
            None => (cell, Point::Empty),
        });
        let exchanged =
            Board::new(Puzzle::with_stones(game.rules(), stones, Some(Player::White)).unwrap());
        for game in [&game, &exchanged] {
            assert_eq!(
                game.view().foul(point(game, "h8")).is_some(),
                is_forbidden,
                "{own} / {other}"
            );
        }
    }
}

#[test]
fn an_overline_wins_only_where_the_rules_say() {
    for (name, winner) in
        [("freestyle", Some(Player::White)), ("renju", Some(Player::White)), ("standard", None)]
    {
        let game = after(name, "a1 e8 a3 f8 a5 g8 a7 i8 a9 j8 a11 h8");
        assert_eq!(game.winner(), winner, "{name}");
        assert_eq!(game.view().deciding_line().count(), if winner.is_some() { 6 } else { 0 });
    }
}

#[test]
fn pente_captures_pairs_but_spares_a_stone_that_moves_between() {
    assert_eq!(variant("pente").play(Move::Place(Cell::new(0, 0))), Err(MoveError::TooFarOut));
    let game = after("pente", "j10 k10 a1 l10 m10");
    assert_eq!(
        (game.view().at(point(&game, "k10")), game.view().captured_by(Player::Black)),
        (Point::Empty, 2)
    );
    let game = after("pente", "j10 k10 m10 l10");
    assert_eq!(
        (game.view().at(point(&game, "l10")), game.view().captured_by(Player::Black)),
        (Point::White, 0)
    );
}

#[test]
fn swap2_gives_each_seat_the_colour_that_was_chosen() {
    let opening = after("swap2", "h8 h9 i8");
    assert_eq!(
        (opening.view().phase(), opening.view().seat_to_move()),
        (Phase::FirstChoice, Player::White)
    );
    let black = |game: &Board| (game.view().color_of(Player::Black), game.seat_to_move().unwrap());
    assert_eq!(black(&child(&opening, Move::Take(Player::Black))), (Player::White, Player::Black));
    assert_eq!(black(&child(&opening, Move::Take(Player::White))), (Player::Black, Player::White));
    assert_eq!(black(&child(&opening, place(&opening, "a1"))), (Player::Black, Player::Black));

    let mut game = child(&opening, Move::Defer);
    for name in ["a1", "b2"] {
        assert_eq!(game.view().seat_to_move(), Player::White);
        assert_eq!(game.play(Move::Take(Player::Black)), Err(MoveError::NoChoice));
        game.play(place(&game, name)).unwrap();
    }
    assert_eq!(game.play(Move::Defer), Err(MoveError::MustChoose));
    assert_eq!(black(&child(&game, Move::Take(Player::White))), (Player::White, Player::Black));
    assert_eq!(black(&child(&game, Move::Take(Player::Black))), (Player::Black, Player::White));
}

#[test]
fn a_position_is_judged_however_it_arose() {
    assert_eq!(with_stones("freestyle", "a1 b2 c3 d4 e5", "").winner(), Some(Player::Black));
    let stones = [(Cell::new(0, 0), Point::Black)];
    let puzzle = Puzzle::<42>::with_stones(variant("connect-four").rules(), stones, None);
    assert_eq!(puzzle, Err(PuzzleError::Floating));
}

#[test]
fn impossible_rules_are_refused_by_name() {
    let refusals = [
        (builder().renju().gravity(), RulesError::Conflict("renju", "gravity")),
        (builder().size(Size::of::<4, 4>()), RulesError::NothingDecides),
        (builder().size(Size::of::<27, 5>()), RulesError::TooLarge),
        (builder().block(Cell::new(0, 15)), RulesError::BlockedOffBoard),
        (builder().stones_per_turn(1, 0), RulesError::StonesPerTurn),
        (builder().wins_shape(&[]), RulesError::Shape),
        (builder().wins_shape(&[Offset::new(0, 0), Offset::new(15, 0)]), RulesError::ShapeTooLarge),
        (builder().hexagonal().gravity(), RulesError::Conflict("gravity", "hexagons")),
        (builder().capture_goal(2), RulesError::CaptureLength),
        (builder().opening(4, 0..=1), RulesError::Opening),
    ];
    for (rules, error) in refusals {
        assert_eq!(rules.finish(), Err(error));
    }
    assert_eq!(builder().finish(), Ok(Rules::CLASSIC));
    let newer = [&[9], &Rules::CLASSIC.tables()[1..]].concat();
    assert_eq!(Rules::from_tables(&newer), Err(gridlet_core::FormatError::Newer.into()));
}

#[test]
fn a_foul_is_refused_in_play_but_loses_a_record() {
    let mut game = after("renju", "f8 a1 g8 a15 h6 o1 h7 o15");
    let (h8, mut restored) = (Cell::new(7, 7), game.clone());
    assert_eq!(game.play(Move::Place(h8)), Err(MoveError::Forbidden(Foul::DoubleThree)));
    assert_eq!(game.view().losing_foul(), None);
    game.replay(Move::Place(h8)).unwrap();
    restored.restore(game.save(&mut [0; 300]).unwrap()).unwrap();
    assert_eq!(restored.winner(), Some(Player::White));
    assert_eq!(restored.view().losing_foul(), Some((h8, Foul::DoubleThree)));
    assert_eq!(game.replay(Move::Place(Cell::new(1, 1))), Err(MoveError::GameOver));
}

#[test]
fn the_classic_game_is_small() {
    assert_eq!(Puzzle::new(Rules::CLASSIC).map(Classic::new), Ok(Classic::default()));
    assert!(size_of::<ClassicWorkspace>() <= 11 * 1024);
    assert_eq!(Classic::default().save(&mut [0; 200]).unwrap().len(), Classic::MAX_SAVE);
    assert_eq!(Classic::MAX_SAVE, 137);
}

#[test]
fn openings_have_their_stones_and_leave_a_game_to_play() {
    for name in ["renju", "connect-four", "connect6", "pente", "tic-tac-toe"] {
        for seed in 0..20 {
            let (options, workspace) =
                (Options::default().with_stones(6), &mut ClassicWorkspace::new());
            let mut generator =
                Generator::new(variant(name).rules(), options, random::seeded(seed), workspace);
            let game = Board::new(generator.finish().unwrap());
            assert_eq!(game.view().points().iter().filter_map(|point| point.player()).count(), 6);
            assert!(!game.status().is_over());
        }
    }
}
