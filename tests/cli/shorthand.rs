//! The REPL takes what people type.

use gridlet::games::GAMES;
use serde_json::Value;

use crate::support::{Sandbox, variants_of};

/// The board after `lines`, which must all succeed.
fn board(lines: &[&str]) -> Value {
    let replies = Sandbox::new().repl(lines);
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{lines:?}: {replies:?}");
    replies[lines.len() - 1]["board"].clone()
}

fn is_built(line: &str) -> bool {
    GAMES.iter().any(|game| line.split([' ', '/']).any(|word| word == game.name))
}

#[test]
fn what_is_typed_for_short_does_the_same() {
    for (new, short, long) in [
        ("new mines --seed 1", "5 5", "open 5 5"),
        ("new mines --seed 1", "o ５，５", "open 5 5"),
        ("new mines --seed 1", "打开 r5c5", "open 5 5"),
        ("new nonogram --seed 1", "4 2-7", "fill r4c2-r4c7"),
        ("new nonogram --seed 1", "x r1c1", "cross 1 1"),
        ("new sudoku --empty", "r1c1 5", "set 1 1 5"),
        ("new sudoku --empty", "R1C1=5", "set 1 1 5"),
        ("new gomoku", "H8", "place h8"),
        ("new gomoku/connect-four", "d", "place d"),
        ("new slide 1 2 3 / 4 5 6 / 7 0 8", "8", "move 8"),
        ("new slide 1 2 3 / 4 5 6 / 7 0 8", "DR", "move DR"),
        ("new slide/klotski", "Q L", "move Q L"),
    ] {
        if is_built(new) {
            assert_eq!(board(&[new, short]), board(&[new, long]), "{short}");
            assert_ne!(board(&[new, short]), board(&[new]), "{short}");
            assert_eq!(board(&[new, short, "u"]), board(&[new, short, "撤銷"]));
            assert_eq!(
                board(&[new, short, "r", "save a.json", "restore a.json", "u"]),
                board(&[new, short]),
                "undo after a restart"
            );
        }
    }
}

#[test]
fn new_takes_plain_words() {
    for (said, meant) in [
        ("sudoku hard", "sudoku --difficulty hard"),
        ("數獨 困難", "sudoku --difficulty hard"),
        ("easy killer sudoku", "sudoku/killer --difficulty easy"),
        ("nonogram 15x15", "nonogram --size 15x15"),
        ("數織", "nonogram"),
        ("扫雷 高级", "mines --difficulty expert"),
        ("connect4", "gomoku/connect-four"),
        ("Tic Tac Toe", "gomoku/tic-tac-toe"),
    ] {
        let [said, meant] = [said, meant].map(|words| format!("new {words} --seed 1"));
        if is_built(&meant) {
            assert_eq!(board(&[&said]), board(&[&meant]), "{said}");
        }
    }
}

#[test]
fn a_variable_is_not_a_command() {
    let replies = Sandbox::new().repl(&["?", "let h = 7", "h", "let h8 = 9", "h8", "5 - 3"]);
    assert!(replies[0]["help"].is_string());
    assert_eq!([2, 4, 5].map(|line| replies[line]["value"].as_i64()), [7, 9, 2].map(Some));
}

#[cfg(feature = "sudoku")]
#[test]
fn a_pasted_puzzle_stands_for_a_file() {
    let sandbox = Sandbox::new();
    let line = sandbox.run("generate sudoku --seed 1").ok().stdout;
    let from_file = sandbox.write("a.txt", &line).run("solve sudoku a.txt").ok().stdout;
    assert_eq!(sandbox.run(&format!("solve sudoku {line}")).ok().stdout, from_file);
    let id = sandbox.run("convert sudoku a.txt --format id").ok().stdout;
    let lines = [
        "load sudoku a.txt",
        &format!("new sudoku {}", line.trim()),
        &format!("load sudoku {}", id.trim()),
    ];
    let replies = sandbox.repl(&lines);
    assert!(
        replies.iter().all(|reply| reply["board"] == replies[0]["board"] && reply["ok"] == true)
    );
    sandbox.run("solve sudoku b.txt").refused("cannot read b.txt");
    sandbox.run("solve sudoku puzzles").refused("`puzzles` (which is no file)");
}

#[cfg(feature = "sudoku")]
#[test]
fn an_id_carries_the_words_of_a_rule_that_is_not_shipped() {
    let sandbox = Sandbox::new();
    sandbox.write("own.rhai", r#"sudoku().size(4).about("角 <is> odd.").sum("r1c1 r4c4", 4)"#);
    let id = sandbox.run("generate own.rhai --difficulty easy --format id").ok().stdout;
    let stranger = Sandbox::new();
    let replies =
        stranger.repl(&[&format!("new {}", id.trim()), "save a.json", "restore a.json", "id"]);
    for reply in [&replies[0], &replies[2]] {
        assert!(reply["message"].as_str().unwrap().contains("角 <is> odd."), "{reply}");
    }
    assert_eq!(replies[3]["id"], id.trim());
    assert!(
        stranger
            .pipe("convert sudoku --format svg", &id)
            .ok()
            .stdout
            .contains("角 &lt;is&gt; odd.")
    );
}

#[test]
fn the_moves_that_a_new_game_suggests_are_legal_in_it() {
    use rayon::prelude::*;
    let names: Vec<_> = GAMES.iter().flat_map(|game| variants_of(game)).collect();
    // One of each few is enough: the suggestions come from the legal moves, whatever the game.
    names.par_iter().step_by(3).for_each(|name| {
        let (sandbox, new) = (Sandbox::new(), format!("new {name} --seed 2"));
        let opened = sandbox.repl(&[&new, "save start.json"]).remove(0);
        let message = opened["message"].as_str().unwrap().replace('\n', " ");
        let suggested = message.rsplit("Try ").next().unwrap().split('`').skip(1).step_by(2);
        let moves: Vec<_> = suggested.filter(|line| !["hint", "help"].contains(line)).collect();
        assert!(!moves.is_empty(), "{name}: {message}");
        for line in moves {
            let reply = &sandbox.repl(&["restore start.json", line])[1];
            assert!(reply["ok"] == true && reply["state"] != "lost", "{name}, {line}: {reply}");
        }
    });
}
