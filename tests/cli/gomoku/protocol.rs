//! The engine under a manager of the Gomocup protocol, and under Yixin-Board.

use std::io::Write;
use std::process::{Command, Stdio};

/// The engine's replies to `commands`, which are parted by `;`.
fn brain(commands: &str) -> Vec<String> {
    let mut child = Command::new(env!("CARGO_BIN_EXE_pbrain-gridlet"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let input =
        format!("INFO timeout_turn 600000;INFO max_node 3000;INFO max_memory 8000000;{commands};");
    child.stdin.take().unwrap().write_all(input.replace(';', "\r\n").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn the_brain_answers_every_command() {
    let replies =
        brain("ABOUT;start 20;BEGIN;TAKEBACK 10,9;RESTART;RECTSTART 11,7;BEGIN;nonsense;END;ABOUT");
    assert!(replies[0].starts_with("name=\"gridlet\""));
    assert_eq!(replies[1..], ["OK", "10,9", "OK", "OK", "OK", "5,3", "UNKNOWN command"]);
    for commands in [
        "BEGIN",
        "START 4",
        "START 27",
        "START 15;TURN 15,0",
        "START 15;INFO rule 3;BEGIN",
        "START 15;BOARD;1,1,1;1,1,2;DONE",
    ] {
        assert!(brain(commands).last().unwrap().starts_with("ERROR"), "{commands}");
    }
}

#[test]
fn the_brain_plays_each_rule() {
    // It can make six at 3,0, or five between opposing stones at 5,5. The opponent wins at 14,10.
    let overline = "0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;9,9,2";
    let hemmed = "0,5,2;1,5,1;2,5,1;3,5,1;4,5,1;6,5,2;9,2,1;12,7,1";
    let four = "14,14,2;14,13,2;14,12,2;14,11,2";
    for (rule, with_overline, with_hemmed) in [
        (0, "3,0", "5,5"),
        (1, "14,10", "5,5"),
        (4, "14,10", "5,5"),
        (8, "3,0", "14,10"),
        (9, "14,10", "14,10"),
    ] {
        let commands = format!(
            "START 15;INFO rule {rule};BOARD;{overline};{four};DONE;BOARD;{hemmed};{four};DONE"
        );
        assert_eq!(brain(&commands)[1..], [with_overline, with_hemmed], "rule {rule}");
    }
}

#[test]
fn the_brain_opens_with_swap2() {
    let replies = brain(
        "START 15;SWAP2BOARD;DONE;SWAP2BOARD;7,7;0,0;8,8;DONE;SWAP2BOARD;0,0;7,7;14,14;8,8;0,14;DONE",
    );
    assert_eq!(
        replies[1..].iter().map(|reply| reply.matches(',').count()).collect::<Vec<_>>(),
        [3, 0, 1]
    );
    assert_eq!(replies[2], "SWAP");
}

#[cfg(target_os = "linux")]
#[test]
fn the_engine_makes_do_with_the_memory_that_it_can_have() {
    let brain = env!("CARGO_BIN_EXE_pbrain-gridlet");
    let sandbox = crate::support::Sandbox::new();
    sandbox.write("in", "START 15\nINFO timeout_turn 600000\nINFO max_node 3000\nTURN 7,7\n");
    let ran = sandbox.shell(&format!("ulimit -v 100000; '{brain}' < in")).ok();
    assert!(ran.stdout.starts_with("OK\n") && ran.stdout.contains(','), "{}", ran.stdout);
}

#[test]
fn yixin_board_gets_forbidden_points_and_ranked_moves() {
    let two_threes = "7,5,1;0,0,2;7,6,1;0,14,2;9,7,1;14,0,2;8,7,1;14,14,2";
    let replies = brain(&format!(
        "info show_detail 1;yxshowinfo;START 15 15;INFO rule 2;yxboard;{two_threes};done;yxshowforbid"
    ));
    assert_eq!(replies[0], "MESSAGE INFO MAX_THREAD_NUM 1");
    assert_eq!(replies[2..], ["OK", "FORBID 0707."]);
    // After its own move as white, it is asked without a new board.
    let as_white = "7,5,2;0,0,1;7,6,2;0,1,1;9,7,2;0,2,1;8,7,2;0,3,1;14,14,2;0,4,2;14,0,1";
    let replies = brain(&format!(
        "start 15 15;INFO rule 2;yxblock;7,7;done;board;{as_white};done;yxshowforbid"
    ));
    assert!(replies[1] != "7,7" && replies[2].starts_with("FORBID "), "{replies:?}");

    // The first number counts rows, of which there are 10.
    let replies =
        brain("start 20 10;yxhashclear;yxboard;1,16,2;2,16,2;3,16,2;5,5,1;5,9,1;done;yxnbest 2");
    let mut ranked: Vec<_> = replies[1..3].iter().map(|it| it.split(' ').nth(2).unwrap()).collect();
    assert_eq!(replies[3], ranked[0]);
    ranked.sort_unstable();
    assert!(ranked.contains(&"4,16") && ranked[0] != ranked[1], "{replies:?}");
    let replies = brain("START 15 15;yxquerydatabaseall;7,7;done;yxhashload;end.hash;ABOUT");
    assert!(
        replies.len() == 4 && replies[1..3].iter().all(|it| it.starts_with("ERROR")),
        "{replies:?}"
    );
}

#[test]
fn yixin_board_opens_with_swap2() {
    let replies =
        brain("START 15 15;INFO rule 1;yxswap2step1;yxboard;7,7,2;0,0,1;8,8,2;done;yxswap2step2");
    assert!((1..=3).all(|n| replies[n].starts_with(&format!("MESSAGE SWAP2 MOVE{n} "))));
    assert_eq!(replies[4], "MESSAGE SWAP2 SWAP1 YES");
}

#[test]
fn a_search_without_limits_is_stopped_and_gives_its_move() {
    let replies = brain("START 15;INFO max_node -1;TURN 7,7;yxstop;ABOUT");
    assert!(replies.len() == 3 && replies[1].contains(','), "{replies:?}");
}
