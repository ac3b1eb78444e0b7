//! The project's files, and the programs that build and read images.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub const CORTEX_M0: &str = "thumbv6m-none-eabi";
pub const RISC_V: &str = "riscv32imc-unknown-none-elf";

pub fn project(path: &str) -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.ancestors().nth(2).unwrap_or(here).join(path)
}

/// What `command` prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let ran = command.stderr(Stdio::inherit()).output();
    let ran = ran.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(ran.status.success(), "{command:?} failed");
    Ok(ran.stdout)
}

pub fn text(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(output(command)?)?)
}

/// Builds the crate in `folder`, and returns where its programs are. All share what they have in common.
pub fn cargo(folder: &Path, target: &str) -> Result<PathBuf> {
    let (mut cargo, built) =
        (Command::new(project("core/firmware/cargo")), project("core/firmware/target"));
    cargo.args(["build", "--quiet", "--release", "--target", target, "--target-dir"]).arg(&built);
    cargo.args((target == CORTEX_M0).then_some("--workspace"));
    output(cargo.env("FIRMWARE", folder).env_remove("RUSTFLAGS"))?;
    Ok(built.join(target).join("release"))
}

/// Code, constants and the first values of statics, in bytes.
pub fn flash(image: &Path) -> Result<u64> {
    let sizes = text(Command::new("size").arg(image))?;
    let figures = sizes.lines().nth(1).context("`size` printed no figures")?.split_whitespace();
    Ok(figures.take(2).map(str::parse::<u64>).sum::<Result<_, _>>()?)
}

/// Fails if `image` holds a symbol of a panic or an allocator. Every panic ends in `rust_begin_unwind`.
pub fn ensure_no_panic(image: &Path) -> Result<()> {
    let symbols = text(Command::new("nm").arg("--demangle").arg(image))?;
    let is_forbidden = |name: &&str| {
        ["rust_begin_unwind", "panic", "alloc"].iter().any(|word| name.contains(word))
    };
    let found: Vec<_> = symbols
        .lines()
        .filter_map(|line| line.splitn(3, ' ').nth(2))
        .filter(is_forbidden)
        .collect();
    ensure!(found.is_empty(), "{} links {found:?}", image.display());
    Ok(())
}

/// The fenced block of the manual that follows `name` in backquotes and a colon.
pub fn manual(name: &str) -> Result<String> {
    let page = std::fs::read_to_string(project("docs/embedded.md"))?;
    let rest = page.split(&format!("`{name}`:\n\n```")).nth(1);
    let block = rest.and_then(|rest| rest.split("```").next()?.split_once('\n'));
    let (_, text) = block.with_context(|| format!("the manual has no {name}"))?;
    Ok(text.replace("../gridlet/", &project("").to_string_lossy()))
}
