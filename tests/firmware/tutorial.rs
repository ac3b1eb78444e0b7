//! Follows the manual from an empty crate to a running game.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::image::folder;

/// The program that the manual of release 0.1 showed, word for word.
const FIRST_RELEASE: &str = include_str!("release-0.1/main.rs");

/// Builds the manual's crate for each of `games`, and runs it in QEMU.
pub fn follow(games: &[&str]) -> Result<()> {
    let page = fs::read_to_string(folder().join("../../docs/embedded.md"))?;
    let core = folder().join("..").canonicalize()?;
    let home = tempfile::tempdir()?;
    for &game in games {
        let write = |name: &str, text: &str| {
            let (path, text) = (home.path().join(name), text.replace("sudoku", game));
            fs::create_dir_all(path.parent().unwrap_or(home.path()))?;
            fs::write(path, text.replace("../gridlet/core", &core.to_string_lossy()))
        };
        for name in ["Cargo.toml", ".cargo/config.toml", "memory.x"] {
            write(name, block(&page, name)?)?;
        }
        let mut programs = vec![block(&page, "src/main.rs")?.to_owned(), FIRST_RELEASE.to_owned()];
        if game == "sudoku" {
            programs.push(killer(home.path())?);
        }
        for program in programs {
            write("src/main.rs", &program)?;
            // The engine against itself would take the emulator many minutes.
            cargo(home.path(), if game == "gomoku" { "build" } else { "run" }).context(program)?;
        }
    }
    Ok(())
}

/// The fenced block that follows `name` in backquotes and a colon.
fn block<'a>(page: &'a str, name: &str) -> Result<&'a str> {
    let rest = page.split(&format!("`{name}`:\n\n```")).nth(1);
    let block = rest.and_then(|rest| rest.split("```").next()?.split_once('\n'));
    block.map(|(_, text)| text).with_context(|| format!("the manual has no {name}"))
}

/// That program, changed for killer sudoku as its manual said.
fn killer(home: &Path) -> Result<String> {
    let mut export = Command::new(env!("CARGO_BIN_EXE_gridlet"));
    let export = export.args(["export", "killer", "--format", "bin"]).output()?;
    fs::write(home.join("killer.bin"), export.stdout)?;
    let mut main = FIRST_RELEASE.replace("ClassicWorkspace", "SmallWorkspace");
    let ends = main.find("fn play(").zip(main.find("#[cortex_m_rt::entry]"));
    let (start, end) = ends.context("the example has no `play`")?;
    main.replace_range(start..end, include_str!("release-0.1/killer.rs"));
    Ok(main)
}

fn cargo(home: &Path, action: &str) -> Result<()> {
    let mut cargo = Command::new(folder().join("cargo"));
    cargo.args([action, "--quiet", "--release", "--target-dir"]);
    cargo.arg(folder().join("target/tutorial")).env("FIRMWARE", home).env_remove("RUSTFLAGS");
    let ran = cargo.output()?;
    let printed = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    let has_ended = action == "build" || printed.contains("Some(Won)");
    ensure!(ran.status.success() && has_ended, "the manual's example fails:\n{printed}");
    Ok(())
}
