//! The play screen and the REPL, through a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use gridlet::games::GAMES;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::Sandbox;

/// Only a program that hangs waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const CTRL_C: &str = "\x03";

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// The terminal's modes before the program ran.
    modes: String,
}

impl Terminal {
    fn open(sandbox: &Sandbox, arguments: &str, environment: &[(&str, &str)]) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_gridlet"));
        command.args(arguments.split_whitespace());
        command.cwd(sandbox.path(""));
        command.env("GRIDLET_HOME", sandbox.path("home"));
        for (name, value) in
            [("TERM", "xterm-256color"), ("NO_COLOR", "")].iter().chain(environment)
        {
            command.env(name, value);
        }
        let modes = format!("{:?}", pty.master.get_termios());
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self {
            master: pty.master,
            keyboard,
            child,
            output,
            parser: vt100::Parser::new(24, 80, 0),
            modes,
        }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.parser.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.parser.process(&bytes),
                _ => panic!("the screen never got there:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(text))
    }

    /// Waits for the REPL's prompt to be the last thing on the screen.
    #[track_caller]
    fn prompts(&mut self, prompt: &str) -> &mut Self {
        self.until(|screen| {
            screen.bracketed_paste() && screen.contents().trim_end().ends_with(prompt)
        })
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    fn signal(&mut self, signal: Signal) -> &mut Self {
        kill(Pid::from_raw(self.child.process_id().unwrap() as i32), signal).unwrap();
        self
    }

    /// Waits for the program to end, and asserts that the terminal is as it was.
    #[track_caller]
    fn is_restored(&mut self) {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        assert!(self.child.wait().unwrap().success());
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn cells(screen: &vt100::Screen) -> impl Iterator<Item = ((u16, u16), &vt100::Cell)> {
    let (rows, columns) = screen.size();
    (0..rows).flat_map(move |row| {
        (0..columns).filter_map(move |column| Some(((row, column), screen.cell(row, column)?)))
    })
}

fn cursor(screen: &vt100::Screen) -> Option<(u16, u16)> {
    cells(screen).find(|(_, cell)| cell.inverse()).map(|(place, _)| place)
}

#[test]
fn each_game_fits_gives_hints_and_restores_the_terminal() {
    for game in GAMES {
        let sandbox = Sandbox::new();
        let mut terminal = Terminal::open(&sandbox, &format!("play {} --seed 1", game.name), &[]);
        terminal.shows(game.name).shows("q quit").shows("0:0");
        terminal
            .press("u")
            .shows("nothing to undo")
            .press("h")
            .until(|screen| !screen.contents().contains("nothing to undo"));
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
        let mut terminal = Terminal::open(&sandbox, "play gomoku", &[]);
        terminal.until(|screen| cursor(screen).is_some());
        let (row, column) = cursor(terminal.parser.screen()).unwrap();
        // The line above the cursor, which starts in the centre; the terminal counts from 1.
        terminal
            .press(&format!("\x1b[<0;{};{row}M", column + 1))
            .until(|screen| cursor(screen) == Some((row - 1, column)));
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
        move |screen: &vt100::Screen| screen.rows(0, 3).any(|row| row.trim() == label)
    };
    terminal
        .until(has_row("31"))
        .press(&UP.repeat(40))
        .until(has_row("1"))
        .press(&"\x1b[6~".repeat(6))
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
