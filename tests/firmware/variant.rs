//! The shipped variants, as the program exports them, and as this machine plays them.

use std::mem::MaybeUninit;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use gridlet_core::handheld::{AnyRound, Round};
use gridlet_core::{Arena, Export, GameKind, Portable, gomoku, mines, nonogram, slide, sudoku};
use serde_json::Value;

use crate::tools::{output, project};

pub const GAMES: [&str; 5] = ["nonogram", "slide", "sudoku", "mines", "gomoku"];

/// What follows `gridlet export`, such as `mines/knight --size 30x16`.
#[derive(Clone)]
pub struct Variant(pub String);

impl Variant {
    /// Each game and its scripts; also the fifteen puzzle, and the mines of release 0.1 at the expert size.
    pub fn all() -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for game in GAMES {
            let files = std::fs::read_dir(project("scripts").join(game))?;
            let names = files.filter_map(|file| file.ok()?.file_name().into_string().ok());
            let mut names: Vec<_> =
                names.filter_map(|name| Some(name.strip_suffix(".rhai")?.to_owned())).collect();
            names.sort();
            all.push(Self(game.into()));
            all.extend((game == "slide").then(|| Self("slide --size 4x4".into())));
            for name in names {
                all.push(Self(format!("{game}/{name}")));
                let in_first_release =
                    project(&format!("tests/fixtures/0.1/variants/mines-{name}.json")).exists();
                all.extend(
                    (game == "mines" && in_first_release)
                        .then(|| Self(format!("{game}/{name} --size 30x16"))),
                );
            }
        }
        Ok(all)
    }

    pub fn game(&self) -> &str {
        self.0.split(['/', ' ']).next().unwrap_or_default()
    }

    /// The same with a pack of puzzles.
    pub fn packed(&self, count: usize) -> Self {
        Self(format!("{} --count {count} --seed 1 --time 600", self.0))
    }

    fn command(&self, format: &str) -> Result<Command> {
        let program = std::env::var_os("GRIDLET").context("GRIDLET must name the program")?;
        let mut command = Command::new(program);
        command.arg("export").args(self.0.split(' ')).args(["--format", format]);
        Ok(command)
    }

    /// Why the program will not export it, if it will not.
    pub fn refusal(&self) -> Result<Option<String>> {
        let ran = self.command("json")?.stdout(Stdio::null()).output()?;
        Ok((!ran.status.success()).then(|| String::from_utf8_lossy(&ran.stderr).into_owned()))
    }

    pub fn export(&self, format: &str) -> Result<Vec<u8>> {
        output(&mut self.command(format)?)
    }

    pub fn source(&self, format: &str) -> Result<String> {
        Ok(String::from_utf8(self.export(format)?)?)
    }

    /// Figures of its export as JSON.
    pub fn costs<const N: usize>(&self, names: [&str; N]) -> Result<[u64; N]> {
        let costs: Value = serde_json::from_slice(&self.export("json")?)?;
        ensure!(names.iter().all(|name| costs[name].is_u64()), "{costs} lacks one of {names:?}");
        Ok(names.map(|name| costs[name].as_u64().unwrap_or_default()))
    }
}

/// Opens `export` on this machine, with `workspace` bytes, for as long as the program runs.
pub fn open(export: &[u8], workspace: usize) -> Result<&'static mut dyn AnyRound> {
    fn of<G: Portable<'static> + 'static>(
        bytes: &'static [u8],
        arena: Arena<'static>,
    ) -> Result<&'static mut dyn AnyRound> {
        Ok(Round::<G>::open(Box::leak(Box::new(MaybeUninit::uninit())), bytes, arena)?)
    }
    let (bytes, arena) =
        (export.to_vec().leak(), Arena::new(vec![0; Arena::words(workspace)].leak()));
    let export = Export::all(bytes).next().context("the export cannot be read")?;
    let open = match () {
        () if export.is_of(GameKind::Nonogram) => of::<nonogram::Nonogram<'_, 900>>,
        () if export.is_of(GameKind::Slide) => of::<slide::Slide<'_, 256>>,
        () if export.is_of(GameKind::Sudoku) => of::<sudoku::Sudoku<'_, 441, 3072>>,
        () if export.is_of(GameKind::Mines) => of::<mines::Mines<'_, 2000>>,
        () => of::<gomoku::Gomoku<'_, 400>>,
    };
    open(export.bytes(), arena)
}
