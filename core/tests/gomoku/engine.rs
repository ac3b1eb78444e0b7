use gridlet_core::gomoku::{
    ClassicWorkspace, Engine, Gomoku, Hinter, Level, Means, Move, Phase, Point, Reason, Rules,
    SearchError, Settings,
};
use gridlet_core::random::{self, XorShiftRng};
use gridlet_core::{Advice, Arena, Budget, Cell, Game, Playable, Player, Size, Task};

use crate::support::{
    Board, Computer, after, builder, child, moves, pick, place, point, variant, with_stones,
};

const WORDS: usize = 600_000;

/// A player that looks at its move and the next. It wins if it can; else, of the moves that allow no
/// winning reply, it plays beside the most stones of its own.
fn two_ply(game: &Board, rng: &mut XorShiftRng) -> Move {
    let me = game.view().to_move();
    let beside = |game: &Board, m: Move, side: Player| {
        let Move::Place(Cell { row, column }) = m else { return 0 };
        let step = |from: u8, by: u8| (from + by).wrapping_sub(1);
        let around = (0..9).map(|by| Cell::new(step(row, by / 3), step(column, by % 3)));
        around.filter(|&cell| game.view().at(cell) == side.into()).count()
    };
    let mut candidates = moves(game);
    random::shuffle(rng, &mut candidates);
    candidates.sort_by_cached_key(|&m| 8 - beside(game, m, me));
    if let Some(&m) = candidates.iter().find(|&&m| child(game, m).winner() == Some(me)) {
        return m;
    }
    let mut refutation = None;
    let is_safe = |&m: &Move| {
        let next = child(game, m);
        let wins = |&reply: &Move| {
            let mut end = next.clone();
            end.play(reply).is_ok() && end.winner() == Some(me.opponent())
        };
        refutation = refutation.filter(wins).or_else(|| moves(&next).into_iter().find(wins));
        refutation.is_none()
    };
    candidates.iter().copied().find(is_safe).unwrap_or(candidates[0])
}

/// The share of `games` that the engine wins, taking each colour in turn.
fn share_won(
    name: &str,
    level: Level,
    games: u64,
    mut rival: impl FnMut(&Board, &mut XorShiftRng) -> Move,
) -> f64 {
    let mut computer = Computer::new(WORDS);
    let is_won = |&seed: &u64| {
        let (mut game, mut rng) = (variant(name), random::seeded(seed));
        let side = if seed % 2 == 0 { Player::Black } else { Player::White };
        while !game.status().is_over() {
            let is_ours = game.view().to_move() == side;
            let m = if is_ours {
                computer.choose(&game, level, level.nodes()).next
            } else {
                rival(&game, &mut rng)
            };
            game.play(m).unwrap();
        }
        game.winner() == Some(side)
    };
    (0..games).filter(is_won).count() as f64 / games as f64
}

#[test]
fn it_beats_a_player_that_looks_two_moves_ahead() {
    for name in
        ["connect-four", "connect6", "pente", "caro", "torus", "renju", "hexagons", "misere"]
    {
        let share = share_won(name, Level::Medium, 20, two_ply);
        println!("{name}: {share}");
        assert!(share >= 0.95, "{name}: {share}");
    }
}

#[test]
#[ignore = "long"]
fn long_each_level_beats_the_one_below() {
    let mut rival = Computer::new(WORDS);
    for name in ["freestyle", "connect-four", "misere"] {
        for pair in Level::ALL[..4].windows(2) {
            let games = if pair[1] == Level::Hard { 4 } else { 20 };
            let share = share_won(name, pair[1], games, |game, _| {
                rival.choose(game, pair[0], pair[0].nodes()).next
            });
            println!("{name} {pair:?}: {share}");
            assert!(share >= 0.6, "{name} {pair:?}: {share}");
        }
    }
}

#[test]
fn a_beginner_blocks_every_four_but_overlooks_some_threes() {
    let mut computer = Computer::new(WORDS);
    let (four, three) =
        (after("freestyle", "h8 g8 i8 a1 j8 a15 k8"), after("freestyle", "h8 h9 i8 i10 j8"));
    let mut overlooked = 0;
    for _ in 0..50 {
        assert_eq!(computer.choose(&four, Level::Beginner, 2000).next, place(&four, "l8"));
        let m = computer.choose(&three, Level::Beginner, 2000).next;
        overlooked += usize::from(m != place(&three, "g8") && m != place(&three, "k8"));
    }
    assert!((5..35).contains(&overlooked), "{overlooked}");
}

#[test]
fn it_never_loses_at_tic_tac_toe() {
    fn explore(game: &Board, side: Player, computer: &mut Computer) -> usize {
        assert_ne!(game.winner(), Some(side.opponent()));
        match game.view().to_move() {
            _ if game.status().is_over() => 1,
            player if player == side => {
                let m = computer.choose(game, Level::Hard, Level::Hard.nodes()).next;
                explore(&child(game, m), side, computer)
            }
            _ => moves(game).into_iter().map(|m| explore(&child(game, m), side, computer)).sum(),
        }
    }
    for side in [Player::Black, Player::White] {
        assert!(explore(&variant("tic-tac-toe"), side, &mut Computer::new(4000)) > 50);
    }
}

#[test]
fn it_still_moves_when_its_only_block_is_forbidden() {
    let game = with_stones("renju", "f8 g8 h6 h7 c3", "d4 e5 f6 g7");
    assert!(game.view().foul(point(&game, "h8")).is_some());
    for &level in Level::ALL {
        child(&game, Computer::new(4000).choose(&game, level, 500).next);
    }
}

#[test]
fn proofs_with_fouls_hold_against_random_defences_near_the_fight() {
    let (mut computer, mut proofs) = (Computer::new(WORDS), 0);
    for seed in 0..60 {
        let name = if seed % 3 == 0 { "omok" } else { "renju" };
        let (mut game, mut rng) = (after(name, "h8"), random::seeded(seed));
        let mut promise = None;
        while !game.status().is_over() {
            let side = game.view().to_move();
            let win = computer.prove(
                &game,
                if promise.is_some_and(|winner| winner == side) { 1_000_000 } else { 1500 },
            );
            assert!(promise.is_none_or(|winner| (winner == side) == win.is_some()), "{game:?}");
            promise = promise.or(win.map(|_| side));
            let level = pick(&mut rng, &[Level::Easy, Level::Medium]);
            game.play(win.map_or_else(
                || computer.choose(&game, level, 1000).next,
                |win| Move::Place(win.cell),
            ))
            .unwrap();
        }
        assert_eq!(game.winner(), promise);
        proofs += usize::from(promise == Some(Player::White));
    }
    assert!(proofs > 10);
}

#[test]
fn slices_never_change_the_choice() {
    for name in ["freestyle", "renju", "caro"] {
        let game = after(name, "h8 i9 j8 i7 i8 g8");
        let choose = |steps| {
            let mut workspace = ClassicWorkspace::new();
            let mut engine = Engine::new(game.view(), &mut workspace);
            std::iter::repeat_with(|| engine.advance(&mut Budget::new(steps)).done())
                .flatten()
                .next()
        };
        assert_eq!([choose(1), choose(300)], [choose(u32::MAX); 2]);
    }
}

#[test]
fn the_caches_of_a_large_workspace_change_no_score() {
    let (mut small, mut large) = (Computer::new(4000), Computer::new(WORDS));
    for name in ["freestyle", "renju", "caro", "torus", "hexagons", "connect6", "pente"] {
        let mut game = variant(name);
        // A beginner looks one move ahead, so the size of the table of positions does not count.
        for _ in 0..40 {
            if !game.status().is_over() {
                let choice = small.choose(&game, Level::Beginner, 2000);
                assert_eq!(large.choose(&game, Level::Beginner, 2000), choice, "{name}");
                game.play(choice.next).unwrap();
            }
        }
    }
}

#[test]
fn too_little_room_is_an_error_of_its_own() {
    let error = |name, tables| {
        let game = variant(name);
        let bytes = Settings::default().scratch(game.view().size()) + tables;
        Engine::new(game.view(), Arena::new(&mut vec![0; Arena::words(bytes)])).finish().err()
    };
    let least =
        [("freestyle", 272), ("standard", 1048), ("renju", 2088), ("caro", 1048), ("pente", 272)];
    for (name, tables) in least {
        assert_eq!(
            (error(name, tables - 8), error(name, tables)),
            (Some(SearchError::OutOfWorkspace), None)
        );
    }
    let long: Rules<'_> = builder().size(Size::of::<20, 5>()).finish().unwrap();
    let (game, mut words) = (Gomoku::<100>::under(long).unwrap(), vec![0; WORDS]);
    let found = Engine::new(game.view(), Arena::new(&mut words)).finish();
    assert_eq!(found, Err(SearchError::OutOfWorkspace));
}

#[test]
fn a_search_builds_on_the_last_one_unless_it_starts_afresh() {
    let (game, mut words) = (after("freestyle", "h8 i9 j8 i7 i8 g8"), vec![0; 50_000]);
    let mut search = |is_afresh| {
        let mut engine = Engine::new(game.view(), Arena::new(&mut words)).with_nodes(3000);
        engine.job.settings().is_afresh = is_afresh;
        engine.finish().unwrap()
    };
    let first = search(false);
    assert!(search(false).depth > first.depth);
    assert_eq!(search(true), first);
}

#[test]
fn a_hint_says_where_the_opponent_wins_all_the_same() {
    let words = |game: Board| {
        let (mut workspace, mut text) = (ClassicWorkspace::new(), String::new());
        let hint = Hinter::new(game.view(), &mut workspace).finish().unwrap();
        Advice::<Board>::explain(&hint, game.view(), &mut text).unwrap();
        text
    };
    assert_eq!(
        words(with_stones("freestyle", "h8 a1", "a2 a3 a4 a5")),
        "a6 blocks the point where the opponent would win."
    );
    let lost = words(with_stones("freestyle", "h8", "a2 a3 a4 a5"));
    let either = |block, win| {
        format!(
            "{block} blocks the point where the opponent would win. The game is lost: White (O) wins at {win} all the same."
        )
    };
    assert!(lost == either("a1", "a6") || lost == either("a6", "a1"), "{lost}");
}

#[test]
fn it_keeps_off_excluded_points() {
    let (game, mut workspace) =
        (with_stones("freestyle", "e8 f8 g8 h8", "d8"), ClassicWorkspace::new());
    let mut engine = Engine::new(game.view(), &mut workspace);
    engine.job.settings().exclude(&[point(&game, "i8")]);
    assert_ne!(engine.finish().unwrap().next, place(&game, "i8"));
}

#[test]
fn it_opens_swap2_evenly_and_takes_the_better_colour() {
    let mut computer = Computer::new(WORDS);
    let lopsided = after("swap2", "h8 a1 i9");
    assert_eq!(computer.choose(&lopsided, Level::Hard, 20_000).next, Move::Take(Player::Black));
    let lopsided = after("swap2", "a1 h8 o15");
    assert_eq!(computer.choose(&lopsided, Level::Hard, 20_000).next, Move::Take(Player::White));
    let mut scores = Vec::new();
    for _ in 0..9 {
        let mut game = variant("swap2");
        while game.view().phase() == Phase::FirstThree {
            game.play(computer.choose(&game, Level::Hard, 20_000).next).unwrap();
        }
        scores.push(computer.choose(&game, Level::Hard, 20_000).score.abs());
    }
    scores.sort_unstable();
    assert!(scores[4] < 150, "{scores:?}");
}

#[test]
fn a_hint_names_the_threat_or_the_win() {
    let hint = |black, white| {
        let game = with_stones("freestyle", black, white);
        Hinter::new(game.view(), &mut ClassicWorkspace::new()).finish().unwrap().reason
    };
    let win = |reason| {
        if let Reason::ForcesWin(win) = reason { Some((win.means, win.stones)) } else { None }
    };
    assert_eq!(hint("e8 f8 g8 h8", "a1 a2 a3 a4"), Reason::Wins);
    assert_eq!(hint("h8 h9", "a1 a2 a3 a4"), Reason::BlocksWin);
    assert_eq!(hint("h9 c2", "g8 h8 i8"), Reason::BlocksThree);
    assert_eq!(hint("d8 i9 g7", "e8 f8 g8 h6 h7"), Reason::BlocksFourThree);
    assert_eq!(win(hint("e8 f8 g8 h6 h7", "d8")), Some((Means::Fours, 5)));
    assert_eq!(win(hint("f8 g8 h6 h7", "")), Some((Means::Threats, 5)));
}

#[test]
#[ignore = "long"]
fn long_the_network_beats_the_plain_estimate_on_any_plain_board() {
    let rng = &mut random::seeded(1);
    for (side, longest) in [(15, u8::MAX), (15, 5), (19, u8::MAX), (22, u8::MAX)] {
        let rules = builder().size(Size::new(side, side).unwrap());
        let rules = rules.wins(|run| (5..=longest).contains(&run.length)).finish().unwrap();
        let mut memories = [(); 2].map(|()| vec![0; WORDS]);
        let mut choose = |game: &Gomoku<'_, 484>, has_network: bool| {
            let arena = Arena::new(&mut memories[usize::from(has_network)]);
            let mut engine = Engine::new(game.view(), arena).with_nodes(1000);
            engine.job.settings().has_network = has_network;
            engine.finish().unwrap()
        };
        let (mut games, mut lead) = (0, 0);
        while games < 40 {
            let mut opening = Gomoku::under(rules).unwrap();
            while opening.view().count(Point::White) < 3 {
                let [row, column] = [(); 2].map(|()| 1 + random::below(rng, 6) as u8);
                let _ = opening.play(Move::Place(Cell::new(row, column)));
            }
            if choose(&opening, false).score.abs() > 100 {
                continue;
            }
            for network in [Player::Black, Player::White] {
                let mut game = opening.clone();
                while !game.status().is_over() && game.view().count(Point::White) < 50 {
                    game.play(choose(&game, game.view().to_move() == network).next).unwrap();
                }
                games += 1;
                lead += game.winner().map_or(0, |winner| if winner == network { 1 } else { -1 });
            }
        }
        assert!(lead >= 6, "on {side}x{side} it won only {lead} more of 40 games than it lost");
    }
}

#[test]
fn the_network_asks_for_its_memory() {
    let game = after("freestyle", "h8 h9");
    let mut settings = Settings::default();
    settings.has_network = true;
    let least = *settings.memory(game.view().size()).start();
    for (bytes, error) in [(least, None), (least / 2, Some(SearchError::OutOfWorkspace))] {
        let mut memory = vec![0; Arena::words(bytes)];
        let mut engine = Engine::new(game.view(), Arena::new(&mut memory));
        *engine.job.settings() = settings.clone();
        assert_eq!(engine.finish().err(), error);
    }
}
