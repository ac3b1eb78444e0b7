//! Follows the manual from an empty crate to a running game.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::image::folder;

/// Builds the manual's crate for each of `games`, and runs it in QEMU.
pub fn follow(games: &[&str]) -> Result<()> {
    let page = fs::read_to_string(folder().join("../../docs/embedded.md"))?;
    let core = folder().join("..").canonicalize()?;
    let home = tempfile::tempdir()?;
    for &game in games {
        for name in ["Cargo.toml", ".cargo/config.toml", "memory.x", "src/main.rs"] {
            let text = block(&page, name)?.replace("sudoku", game);
            let path = home.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(home.path()))?;
            fs::write(path, text.replace("../gridlet/core", &core.to_string_lossy()))?;
        }
        // The engine against itself would take the emulator many minutes.
        cargo(home.path(), if game == "gomoku" { "build" } else { "run" })
            .context(game.to_owned())?;
        if game == "sudoku" {
            change_to_killer(&page, home.path())?;
            cargo(home.path(), "run").context("killer")?;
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

fn change_to_killer(page: &str, home: &Path) -> Result<()> {
    let mut export = Command::new(env!("CARGO_BIN_EXE_gridlet"));
    let export = export.args(["export", "killer", "--format", "bin"]).output()?;
    fs::write(home.join("killer.bin"), export.stdout)?;
    let mut main = block(page, "src/main.rs")?.replace("ClassicWorkspace", "SmallWorkspace");
    let ends = main.find("fn play(").zip(main.find("#[cortex_m_rt::entry]"));
    let (start, end) = ends.context("the example has no `play`")?;
    main.replace_range(start..end, block(page, "play")?);
    Ok(fs::write(home.join("src/main.rs"), main)?)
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
