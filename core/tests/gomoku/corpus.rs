use std::path::Path;

use gridlet_core::Game;
use gridlet_core::gomoku::{Level, Move, Outcome};

use crate::support::{Computer, after, point};

fn read(file: &str) -> String {
    let corpus = std::env::var("GRIDLET_CORPUS").expect("GRIDLET_CORPUS names the corpus");
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(corpus).join("gomoku").join(file);
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.lines().count() > 50);
    text
}

fn rows(file: &str) -> Vec<Vec<String>> {
    read(file).lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn every_forbidden_point_is_found_and_never_played() {
    let (rows, mut computer) = (rows("renju-forbidden.tsv"), Computer::new(4000));

    for row in rows {
        let mut game = after("renju", &row[1]);
        let mut expected: Vec<_> =
            row[2].split(' ').filter(|&name| name != "-").map(|name| point(&game, name)).collect();
        expected.sort_unstable();
        let view = game.view();
        let found: Vec<_> = view.size().cells().filter(|&cell| view.foul(cell).is_some()).collect();
        assert_eq!(found, expected, "{}", row[0]);
        game.play(computer.choose(&game, Level::Hard, 500).next).unwrap();
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn every_forced_win_is_proved_and_then_won() {
    let (rows, mut computer) = (rows("forced-wins.tsv"), Computer::new(600_000));

    for row in rows {
        let mut game = after("freestyle", &row[1]);
        let side = game.view().to_move();
        while !game.status().is_over() {
            let m = match game.view().to_move() == side {
                true => Move::Place(computer.prove(&game, 500_000).expect(&row[0]).cell),
                false => computer.choose(&game, Level::Hard, 5000).next,
            };
            game.play(m).unwrap();
        }
        assert_eq!(game.winner(), Some(side), "{}", row[0]);
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn connect_four_has_the_values_of_the_published_sets() {
    let mut computer = Computer::new(4_000_000);
    let sets = [
        ("end-easy", 300),
        ("middle-easy", 300),
        ("middle-medium", 300),
        ("begin-easy", 300),
        ("begin-medium", 40),
        ("begin-hard", 3),
    ];
    for (set, count) in sets {
        for line in read(&format!("connect-four/{set}.txt")).lines().take(count) {
            let ((columns, score), mut game) =
                (line.split_once(' ').unwrap(), after("connect-four", ""));
            for column in columns.bytes() {
                game.play(Move::Place(game.view().landing(column - b'1').unwrap())).unwrap();
            }
            let sign = computer.solve(&game, u32::MAX).outcome.map(|outcome| match outcome {
                Outcome::Win(_) => 1,
                Outcome::Draw => 0,
                Outcome::Loss(_) => -1,
            });
            assert_eq!(sign, Some(score.parse::<i8>().unwrap().signum()), "{set}: {line}");
        }
    }
}
