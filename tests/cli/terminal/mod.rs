//! The play screen and the REPL, through a real pseudo-terminal.

mod pty;

use std::io::Read;

use gridlet::games::GAMES;
use nix::sys::signal::Signal;

use self::pty::{CTRL_C, DOWN, LEFT, PAGE_DOWN, Terminal, UP, cells, cursor};
use crate::support::Sandbox;

#[test]
fn each_game_fits_gives_hints_and_restores_the_terminal() {
    for game in GAMES {
        let sandbox = Sandbox::new();
        let mut terminal = Terminal::open(&sandbox, &format!("play {} --seed 1", game.name), &[]);
        terminal.shows(game.name).shows("q quit").shows("0:0");
        terminal
            .press("u")
            .shows("nothing to")
            .press("h")
            .until(|screen| !screen.contents().contains("nothing to"));
        terminal.press("q").is_restored();
    }
}

#[test]
fn arrows_move_tiles_and_a_win_is_a_best_time() {
    let sandbox = Sandbox::new();
    sandbox.write("near.txt", "1 2 3\n4 0 6\n7 5 8");
    let mut terminal = Terminal::open(&sandbox, "", &[]);
    terminal
        .prompts("gridlet>")
        .press("load slide near.txt\r")
        .prompts("slide>")
        .press("play\r")
        .shows("q quit");
    terminal.press(UP).press(LEFT).shows("A new best time").shows("best 0:");
    terminal
        .press("q")
        .prompts("slide>")
        .press("game.state\r")
        .shows("won")
        .prompts("slide>")
        .press("\x04")
        .is_restored();
}

#[test]
fn a_click_plays_the_cell_under_it_and_every_way_out_keeps_the_game() {
    let ways: [fn(&mut Terminal) -> &mut Terminal; 4] = [
        |it| it.press("q"),
        |it| it.press(CTRL_C),
        |it| it.signal(Signal::SIGTERM),
        |it| it.signal(Signal::SIGINT),
    ];
    for leave in ways {
        let sandbox = Sandbox::new();
        let mut terminal = Terminal::open(&sandbox, "play gomoku --seed 1", &[]);
        terminal.until(|screen| cursor(screen).is_some());
        let (row, column) = cursor(terminal.parser.screen()).unwrap();
        // The line above the cursor, which starts in the centre; the terminal counts from 1.
        terminal
            .press(&format!("\x1b[<0;{};{row}M", column + 1))
            .until(|screen| cursor(screen) == Some((row - 1, column)))
            .shows("Last stone");
        leave(&mut terminal).is_restored();
        assert_eq!(sandbox.repl(&["resume"])[0]["board"][6][7], 1);
    }
}

#[test]
fn a_large_board_scrolls_and_survives_a_resize() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::open(&sandbox, "play mines --size 100x60 --mines 500", &[("NO_COLOR", "1")]);
    let has_row = |label: &'static str| {
        // If the tiny window is drawn, the board scrolls so that its cells touch the labels.
        move |screen: &vt100::Screen| {
            screen.rows(0, 3).any(|row| row.trim_matches([' ', '#']) == label)
        }
    };
    terminal
        .until(has_row("31"))
        .press(&UP.repeat(40))
        .until(has_row("1"))
        .press(&PAGE_DOWN.repeat(6))
        .until(has_row("60"));
    terminal.resize(2, 2).resize(120, 50).until(has_row("25")).press(" ").shows("q quit");
    let is_plain = |cell: &vt100::Cell| {
        cell.fgcolor() == vt100::Color::Default && cell.bgcolor() == vt100::Color::Default
    };
    terminal
        .press("u")
        .press("u")
        .shows("nothing to undo")
        .press("y")
        .until(|screen| !screen.contents().contains("nothing"));
    assert!(cells(terminal.parser.screen()).all(|(_, cell)| is_plain(cell)));
    terminal.press("q").is_restored();
}

#[test]
fn the_repl_completes_remembers_and_survives_ctrl_c() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "--operations 999999999999 --time 9999", &[]);
    terminal
        .prompts("gridlet>")
        .press("new tic-t\t")
        .shows("new tic-tac-toe")
        .press("\r")
        .prompts("tic-tac-toe>");
    terminal
        .press("game.place(1, 1); print(6 * 7); loop {\r}\r")
        .shows("42")
        .press(CTRL_C)
        .shows("interrupted");
    terminal
        .prompts("tic-tac-toe>")
        .press("game.history.len() + 500\r")
        .shows("\n500")
        .prompts("tic-tac-toe>")
        .press("place b2\r")
        .shows("White")
        .prompts("tic-tac-toe>");
    terminal
        .press(CTRL_C)
        .shows("Ctrl-C again")
        .prompts("tic-tac-toe>")
        .press(CTRL_C)
        .is_restored();

    let mut terminal = Terminal::open(&sandbox, "", &[]);
    terminal
        .prompts("gridlet>")
        .press(UP)
        .shows("place b2")
        .press("\x15resume\r")
        .prompts("tic-tac-toe>");
    terminal.press("quit\r").is_restored();
}

#[test]
fn long_work_shows_progress_and_obeys_ctrl_c() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "", &[]);
    terminal
        .prompts("gridlet>")
        .press("new slide --size 4x4 --distance 80 --time 9999\r")
        .shows("working for");
    terminal.press(CTRL_C).shows("interrupted").prompts("gridlet>").press("quit\r").is_restored();
}

#[test]
fn the_menu_opens_a_variant_and_then_offers_to_resume_it() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "play", &[]);
    terminal.shows("> nonogram").shows("Daily puzzle").press("\r").shows("> classic");
    terminal.press(DOWN).shows("> blotted").press("\r").shows("> 10x10").press(DOWN).press("\r");
    terminal.shows("nonogram/blotted").shows("15x15").press(":cross r1c1-r15c15\r").shows("Broken");
    terminal.press("q").is_restored();

    let mut terminal = Terminal::open(&sandbox, "play", &[]);
    terminal.shows("> Resume").press("\r").shows("Broken").press("q").is_restored();
    Terminal::open(&sandbox, "play", &[]).shows("> Resume").press("q").is_restored();
}

#[test]
fn no_stray_key_spoils_a_game() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "play nonogram --seed 1", &[]);
    terminal.shows("q quit").press("xsxS").shows("finish it?").press("sn").shows("a new one?");
    terminal.press("nr").shows("brings the moves back").press("up").shows("Paused");
    terminal.until(|screen| !screen.contents().contains('·'));
    terminal.press("x").shows("·").press("q").is_restored();
    let board = sandbox.repl(&["resume"])[0]["board"].take();
    let marks =
        |row: &serde_json::Value| row.as_array().unwrap().iter().filter(|it| !it.is_null()).count();
    let marks: Vec<_> = board.as_array().unwrap().iter().map(marks).collect();
    assert_eq!(marks, [0, 0, 0, 0, 0, 1, 1, 0, 0, 0]);
}

#[test]
fn a_drag_marks_a_line_and_tab_takes_a_hint() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "play nonogram --seed 1", &[]);
    terminal.until(|screen| cursor(screen).is_some());
    let (y, x) =
        cursor(terminal.parser.screen()).map(|(row, column)| (row + 1, column + 1)).unwrap();
    // The right button, from r6c6 to three cells on, and a line astray.
    let (far, astray) = (x + 9, y + 1);
    terminal.press(&format!("\x1b[<2;{x};{y}M\x1b[<34;{far};{astray}M\x1b[<2;{far};{astray}m"));
    terminal.press(":save dragged.json\r").shows("Saved").press("rh\t:save hinted.json\r");
    terminal.shows("hinted.json.").press("q").is_restored();
    let replies = sandbox.repl(&[
        "restore dragged.json",
        "new nonogram --seed 1",
        "hint",
        "restore hinted.json",
    ]);
    assert_eq!(replies[0]["board"][5].to_string(), "[null,null,null,null,null,0,0,0,0,null]");
    let at = |key: &str| replies[2]["move"][key].as_u64().unwrap() as usize - 1;
    assert!(!replies[3]["board"][at("row")][at("column")].is_null());
}

#[test]
fn long_words_scroll() {
    let sandbox = Sandbox::new();
    let script = format!(r#"mines().size(30, 16).about("{} The end.")"#, "On and on. ".repeat(60));
    let mut terminal = Terminal::open(sandbox.write("long.rhai", script), "play long.rhai", &[]);
    assert!(!terminal.shows("PgDn more").parser.screen().contents().contains("The end."));
    terminal.press(&PAGE_DOWN.repeat(9)).shows("The end.").press("q").is_restored();
}

#[test]
fn the_screen_ends_when_its_terminal_closes_even_if_no_signal_says_so() {
    let sandbox = Sandbox::new();
    let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    // Only the shell is sent the hangup.
    let mut shell = portable_pty::CommandBuilder::new("sh");
    shell.args(["-c", r#"trap : HUP; "$0" play mines; :"#, env!("CARGO_BIN_EXE_gridlet")]);
    shell.env("GRIDLET_HOME", sandbox.path("home"));
    let mut child = pty.slave.spawn_command(shell).unwrap();
    pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
    drop(pty);
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait().is_ok()));
    assert_eq!(ended.recv_timeout(pty::PATIENCE), Ok(true));
}
