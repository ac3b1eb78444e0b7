//! Runs the program in a folder of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gridlet::games::{GameInfo, Move};
use gridlet::notation::split_words;
use gridlet::session::Round;
use gridlet::variant::shipped;
use serde_json::Value;
use tempfile::TempDir;

/// An empty folder, which is both the working folder and the program's home.
pub struct Sandbox(TempDir);

/// How a run ended.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    /// Standard output as it was written.
    pub bytes: Vec<u8>,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with `arguments`, which are split at spaces unless quoted.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridlet"));
        command.args(split_words(arguments).unwrap());
        command.current_dir(self.0.path()).env("GRIDLET_HOME", self.path("home"));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    /// Runs the program with `input` as its standard input.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        Self::finish(self.command(arguments), input)
    }

    /// Runs a line of the shell, which finds our programs by their names.
    pub fn shell(&self, line: &str) -> Ran {
        let programs = Path::new(env!("CARGO_BIN_EXE_gridlet")).parent().unwrap().display();
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", line]).current_dir(self.0.path());
        shell.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
        shell.env("GRIDLET_HOME", self.path("home"));
        Self::finish(shell, "")
    }

    fn finish(mut command: Command, input: impl AsRef<[u8]>) -> Ran {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may end before it has read everything.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let code =
            output.status.code().unwrap_or_else(|| panic!("killed: {}", text(&output.stderr)));
        Ran {
            code,
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
            bytes: output.stdout,
        }
    }

    /// The JSON replies of the REPL to `lines`, one for each.
    pub fn repl(&self, lines: &[&str]) -> Vec<Value> {
        let replies = self.pipe("--json", lines.join("\n") + "\n").ok().json();
        assert_eq!(replies.len(), lines.len(), "{replies:?}");
        replies
    }

    /// Runs a Rhai program.
    pub fn script(&self, source: &str) -> Ran {
        self.write("script.rhai", source).run("run script.rhai")
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self
    }

    /// Asserts the exit status for bad input, and that the message holds `cause`.
    #[track_caller]
    pub fn refused(self, cause: &str) -> Self {
        assert!(
            self.code == 2 && self.stderr.contains(cause),
            "exit {}, wanted `{cause}` in: {}",
            self.code,
            self.stderr
        );
        self
    }

    /// Each line of standard output.
    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// The game itself, and each of its shipped variants.
pub fn variants_of(game: &GameInfo) -> impl Iterator<Item = String> {
    let variants = shipped().filter(|(owner, _)| owner.kind == game.kind);
    [game.name.to_owned()]
        .into_iter()
        .chain(variants.map(|(_, name)| format!("{}/{name}", game.name)))
}

/// Makes `m` by its command, as a player would.
pub fn play(round: &mut Round, m: Move) -> anyhow::Result<Vec<Move>> {
    let words = split_words(&round.position.play.spell(m))?;
    Ok(round.command(&words[0], &words[1..])?.moves)
}

/// A file of the project, such as `scripts/examples/mines.rhai`.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file of the corpus, such as `sudoku/easy.txt`. Tests that call this are ignored by default.
pub fn corpus(path: &str) -> PathBuf {
    project(&std::env::var("GRIDLET_CORPUS").expect("GRIDLET_CORPUS names the corpus")).join(path)
}

/// The program's own stack is far larger than a test's.
pub const LARGE_STACK: usize = 256 << 20;

pub fn with_large_stack(test: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(LARGE_STACK).spawn_scoped(scope, test).unwrap();
    });
}

/// Asserts that the project's file at `path` holds `expected`. With `GRIDLET_BLESS=1`, makes it so.
#[track_caller]
pub fn assert_current(path: &str, expected: &str) {
    if std::env::var_os("GRIDLET_BLESS").is_some() {
        std::fs::write(project(path), expected).unwrap();
    }
    let actual = std::fs::read_to_string(project(path)).unwrap();
    let difference =
        actual.lines().zip(expected.lines()).find(|(actual, expected)| actual != expected);
    assert!(
        actual == expected,
        "{path} is out of date; GRIDLET_BLESS=1 rewrites it. First difference: {difference:?}"
    );
}
