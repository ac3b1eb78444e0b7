//! The searches under random rules, against exhaustive search.

use std::collections::HashMap;

use gridlet_core::gomoku::{Engine, Hinter, Level, Outcome, Point, Puzzle, Rules, Solver};
use gridlet_core::random::{self, XorShiftRng, below};
use gridlet_core::{Arena, Budget, Game, Player, Size, Task};

use crate::model::random_games;
use crate::support::{Board, Computer, after, builder, child, empty, moves, pick, variant};

type Known = HashMap<(Vec<Point>, Player, u8, [u16; 2], u16), bool>;

/// Whether `side` can force a win within `stones`, by trying everything.
fn can_win(game: &Board, side: Player, stones: u16, known: &mut Known) -> bool {
    if game.status().is_over() || stones == 0 {
        return game.winner() == Some(side);
    }
    let view = game.view();
    let captured = [Player::Black, Player::White].map(|player| view.captured_by(player));
    let key = (view.points().to_vec(), view.to_move(), view.stones_left(), captured, stones);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let mut results =
        moves(game).into_iter().map(|m| can_win(&child(game, m), side, stones - 1, known));
    let wins =
        if view.to_move() == side { results.any(|wins| wins) } else { results.all(|wins| wins) };
    known.insert(key, wins);
    wins
}

/// Plays on at random, without ending the game, until few enough points are empty.
fn fill(mut game: Board, empty: usize, rng: &mut XorShiftRng) -> Option<Board> {
    for _ in 0..60 {
        if game.view().points().iter().filter(|&&point| point == Point::Empty).count() <= empty {
            return Some(game);
        }
        let mut moves = moves(&game);
        random::shuffle(rng, &mut moves);
        game = moves.into_iter().map(|m| child(&game, m)).find(|next| !next.status().is_over())?;
    }
    None
}

/// Holds the solver and the upper levels to minimax, and returns the sign of the value.
fn check_value(game: &Board, computer: &mut Computer, context: &dyn std::fmt::Debug) -> i8 {
    let (me, stones) = (game.view().to_move(), game.view().count(Point::Empty));
    let [mut mine, mut theirs] = [Known::new(), Known::new()];
    let mut value = |game: &Board| {
        i8::from(can_win(game, me, stones, &mut mine))
            - i8::from(can_win(game, me.opponent(), stones, &mut theirs))
    };
    let (truth, found) = (value(game), computer.solve(game, 1_000_000));
    let played = computer.choose(game, Level::Hard, Level::Hard.nodes()).next;
    for m in found.next.into_iter().chain([played]) {
        assert_eq!(value(&child(game, m)), truth, "{m:?} {context:?} {game:?}");
    }
    let is_right = match found.outcome {
        Some(Outcome::Win(win)) => {
            can_win(&child(game, found.next.unwrap()), me, win.stones - 1, &mut mine)
        }
        Some(Outcome::Loss(stones)) => can_win(game, me.opponent(), stones, &mut theirs),
        Some(Outcome::Draw) => truth == 0 && found.next.is_some(),
        None => false,
    };
    assert!(is_right, "{truth} {found:?} {context:?} {game:?}");
    truth
}

#[test]
fn values_equal_minimax_under_random_rules() {
    let (mut computer, mut counts) = (Computer::new(40_000), [0; 3]);
    for (model, game, mut rng) in random_games(10_000, 700) {
        let empty = if game.rules().has_gravity() { 11 } else { 7 }
            - u16::from(moves(&game).len() > game.view().size().area());
        if let Some(game) = fill(game, empty.into(), &mut rng).filter(|_| model.captures.is_none())
        {
            counts[(1 + check_value(&game, &mut computer, &model)) as usize] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 30), "{counts:?}");
}

#[test]
fn values_equal_minimax_where_points_are_forbidden() {
    let mut computer = Computer::new(40_000);
    for seed in 0..60 {
        let rules = builder().size(Size::of::<7, 7>());
        let rules = if seed % 2 == 0 { rules.renju() } else { rules.no_double_three() };
        if let Some(game) = fill(empty(rules.finish().unwrap()), 6, &mut random::seeded(seed)) {
            check_value(&game, &mut computer, &seed);
        }
    }
}

#[test]
fn proofs_with_captures_agree_with_brute_force() {
    let (mut computer, mut proofs) = (Computer::new(40_000), 0);
    for (model, game, mut rng) in random_games(50_000, 900).filter(|it| it.0.captures.is_some()) {
        let Some(game) = fill(game, 6, &mut rng) else { continue };
        let (me, outcome) = (game.view().to_move(), computer.solve(&game, 30_000).outcome);
        let (winner, stones) = match outcome {
            Some(Outcome::Win(win)) => (Some(me), win.stones),
            Some(Outcome::Loss(stones)) => (Some(me.opponent()), stones),
            _ => (None, 5),
        };
        for side in [me, me.opponent()].into_iter().filter(|&it| stones <= 5 || winner != Some(it))
        {
            let wins = can_win(&game, side, stones.min(5), &mut Known::new());
            assert_eq!(wins, winner == Some(side), "{outcome:?} {model:?} {game:?}");
            proofs += usize::from(wins);
        }
    }
    assert!(proofs > 20, "{proofs}");
}

#[test]
fn empty_boards_have_their_published_values() {
    let mut computer = Computer::new(600_000);
    let mut value = |width, height, length, has_gravity| {
        let rules =
            builder().size(Size::new(width, height).unwrap()).wins(|run| run.length >= length);
        let game = empty(if has_gravity { rules.gravity() } else { rules }.finish().unwrap());
        match computer.solve(&game, 10_000_000).outcome.unwrap() {
            Outcome::Win(_) => 1,
            Outcome::Draw => 0,
            Outcome::Loss(_) => -1,
        }
    };
    // The m,n,k-games of Uiterwijk and van den Herik, and Tromp's table for connect-four.
    let boards = [(3, 3, 3), (4, 3, 3), (4, 4, 4), (5, 5, 4), (6, 5, 4), (5, 5, 5)];
    assert_eq!(
        boards.map(|(width, height, length)| value(width, height, length, false)),
        [0, 1, 0, 0, 1, 0]
    );
    let boards = [(4, 4), (5, 4), (6, 4), (5, 5), (6, 5)];
    assert_eq!(boards.map(|(width, height)| value(width, height, 4, true)), [0, 0, -1, 0, 0]);
}

#[test]
fn slices_never_change_a_proof_or_a_hint() {
    fn in_slices<T: Task>(mut task: T, steps: u32) -> T::Output {
        std::iter::repeat_with(|| task.advance(&mut Budget::new(steps)).done())
            .flatten()
            .next()
            .unwrap()
    }
    let games = [
        after("connect-four", "d1 d2 d3 d4 c1 e1 c2 e2 e3 c3"),
        after("notakto", "a1"),
        variant("order-and-chaos"),
    ];
    for game in games {
        let results = [1, 300, u32::MAX].map(|steps| {
            let words = &mut vec![u64::from(steps); 8000];
            let hint =
                in_slices(Hinter::new(game.view(), Arena::new(words)).with_nodes(3000), steps);
            let choice =
                in_slices(Engine::new(game.view(), Arena::new(words)).with_nodes(3000), steps);
            (
                hint,
                choice,
                in_slices(Solver::new(game.view(), Arena::new(words)).with_nodes(3000), steps),
            )
        });
        assert_eq!([results[0], results[1]], [results[2]; 2]);
    }
}

#[test]
fn short_proofs_on_open_boards_hold_against_every_defence() {
    let (mut computer, mut wins) = (Computer::new(40_000), 0);
    for (model, game, mut rng) in random_games(20_000, 900) {
        let Some(game) = fill(game, 14, &mut rng) else { continue };
        let (side, found) = (game.view().to_move(), computer.solve(&game, 2000));
        if let Some(win) =
            found.outcome.and_then(Outcome::win).filter(|win| (2..=7).contains(&win.stones))
        {
            let next = child(&game, found.next.unwrap());
            assert!(
                can_win(&next, side, win.stones - 1, &mut Known::new()),
                "{win:?} {model:?} {game:?}"
            );
            wins += 1;
        }
    }
    assert!(wins > 100, "{wins}");
}

#[test]
fn every_level_plays_only_legal_moves_under_random_rules() {
    let mut computer = Computer::new(40_000);
    for (model, mut game, mut rng) in random_games(30_000, 250) {
        for _ in 0..60 {
            if !game.status().is_over() {
                let choice = computer.choose(&game, pick(&mut rng, Level::ALL), 60);
                assert_eq!(game.play(choice.next), Ok(()), "{model:?}");
            }
        }
    }
}

#[test]
fn damaged_tables_are_refused_or_harmless() {
    let (mut computer, mut accepted) = (Computer::new(270_000), 0);
    for (_, game, mut rng) in random_games(40_000, 300) {
        let tables = game.rules().tables().to_vec().leak();
        for limit in [16, tables.len()] {
            tables[below(&mut rng, limit)] ^= 1 << below(&mut rng, 8);
        }
        let Some(mut game) = Rules::from_tables(tables)
            .ok()
            .and_then(|rules| Puzzle::new(rules).ok())
            .map(Board::new)
        else {
            continue;
        };
        accepted += 1;
        for _ in 0..6 {
            if !game.status().is_over() {
                game.play(computer.choose(&game, Level::Hard, 50).next).unwrap();
            }
        }
    }
    assert!((50..280).contains(&accepted), "{accepted}");
}
