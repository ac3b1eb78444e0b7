//! The program on a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::Sandbox;

/// Only a program that hangs waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const PAGE_DOWN: &str = "\x1b[6~";
pub const LEFT: &str = "\x1b[D";
pub const CTRL_C: &str = "\x03";

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    pub parser: vt100::Parser,
    /// The terminal's modes before the program ran.
    modes: String,
}

impl Terminal {
    pub fn open(sandbox: &Sandbox, arguments: &str, environment: &[(&str, &str)]) -> Self {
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

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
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
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(text))
    }

    /// Waits for the REPL's prompt to be the last thing on the screen.
    #[track_caller]
    pub fn prompts(&mut self, prompt: &str) -> &mut Self {
        self.until(|screen| {
            screen.bracketed_paste() && screen.contents().trim_end().ends_with(prompt)
        })
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill(Pid::from_raw(self.child.process_id().unwrap() as i32), signal).unwrap();
        self
    }

    /// Waits for the program to end, and asserts that the terminal is as it was.
    #[track_caller]
    pub fn is_restored(&mut self) {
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

pub fn cells(screen: &vt100::Screen) -> impl Iterator<Item = ((u16, u16), &vt100::Cell)> {
    let (rows, columns) = screen.size();
    (0..rows).flat_map(move |row| {
        (0..columns).filter_map(move |column| Some(((row, column), screen.cell(row, column)?)))
    })
}

/// The first glyph of the cell that the cursor stands around.
pub fn cursor(screen: &vt100::Screen) -> Option<(u16, u16)> {
    cells(screen).find(|(_, cell)| cell.inverse()).map(|((row, column), _)| (row, column + 1))
}
