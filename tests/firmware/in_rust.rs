//! Small programs in Rust: the manual's, those of release 0.1's manual, and some to weigh.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::chip::Chip;
use crate::tools::{CORTEX_M0, cargo, ensure_no_panic, flash, manual, project};
use crate::variant::{GAMES, Variant};

/// The program that the manual of release 0.1 showed, word for word.
const FIRST_RELEASE: &str = include_str!("programs/release-0.1.rs");
const PLAY_ONLY: &str = include_str!("programs/play-only.rs");
const WHOLE_GAME: &str = include_str!("programs/whole-game.rs");

/// Builds a crate outside the checkout, of the manual's files and then `files`.
fn build(files: Vec<(String, Vec<u8>)>) -> Result<PathBuf> {
    let home = tempfile::tempdir()?;
    let write = |name: &str, bytes: &[u8]| {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(home.path()))
            .and_then(|()| fs::write(path, bytes))
    };
    // With the same versions, what has been built already serves.
    write("Cargo.lock", &fs::read(project("core/firmware/Cargo.lock"))?)?;
    // With every game, they share the firmware's build of the core.
    let manifest = manual("Cargo.toml")?.replace("\"sudoku\"", "\"all-games\"");
    write(
        "Cargo.toml",
        manifest
            .replace("[dependencies]", "[dependencies]\ncortex-m-semihosting = \"0.5\"")
            .as_bytes(),
    )?;
    for name in [".cargo/config.toml", "memory.x"] {
        write(name, manual(name)?.as_bytes())?;
    }
    files.iter().try_for_each(|(name, bytes)| write(name, bytes))?;
    cargo(home.path(), CORTEX_M0)
}

/// The manual's handheld, with a seed that is known.
pub fn handheld(variant: &Variant, seed: u32) -> Result<PathBuf> {
    let main = manual("src/main.rs")?;
    ensure!(main.lines().count() < 60, "the manual's handheld has 60 lines or more");
    let main = main.replace("gridlet_board::random()", &seed.to_string());
    let files = vec![
        ("src/main.rs".into(), main.into()),
        ("src/variant.rs".into(), variant.export("rust")?),
    ];
    Ok(build(files)?.join("pocket-sudoku"))
}

/// The flash of a whole game under each of `exports`, which are in Rust.
pub fn weigh_whole(exports: &[&str]) -> Result<Vec<u64>> {
    let program = |(place, export)| {
        (format!("src/bin/whole-{place}.rs"), WHOLE_GAME.replace("// EXPORT", export).into())
    };
    let built = build(exports.iter().copied().enumerate().map(program).collect())?;
    (0..exports.len()).map(|place| weigh(&built.join(format!("whole-{place}")))).collect()
}

fn weigh(image: &Path) -> Result<u64> {
    ensure_no_panic(image).and_then(|()| flash(image))
}

/// Where the other programs have been built.
pub struct Programs(PathBuf);

impl Programs {
    /// The build fails if one of `variants` takes more RAM than its export says.
    pub fn build(variants: &[Variant]) -> Result<Self> {
        let mut programs = vec![
            ("session".to_owned(), manual("src/bin/session.rs")?),
            ("first-killer".into(), killer()?),
            (
                "planted".into(),
                PLAY_ONLY.replace("    loop {\n", "    loop {\nassert!(black_box(true));"),
            ),
            ("sizes".into(), PLAY_ONLY.to_owned() + &sizes(variants)?),
        ];
        for game in GAMES {
            for (name, text) in [("first", FIRST_RELEASE), ("play", PLAY_ONLY)] {
                programs.push((format!("{name}-{game}"), text.replace("sudoku", game)));
            }
        }
        let mut files = vec![
            ("src/killer.bin".to_owned(), Variant("killer".into()).export("bin")?),
            // These draw nothing, so they take less stack.
            ("memory.x".into(), manual("memory.x")?.replace(">= 5200", ">= 4K").into()),
        ];
        files.extend(
            programs.into_iter().map(|(name, text)| (format!("src/bin/{name}.rs"), text.into())),
        );
        build(files).map(Self)
    }

    /// The flash for playing `game` by its classic rules.
    pub fn weigh(&self, game: &str) -> Result<u64> {
        weigh(&self.0.join(format!("play-{game}")))
    }

    /// The RAM that release 0.1's program for killer takes on a micro:bit, where it must win.
    pub fn ram_of_killer(&self) -> Result<u64> {
        let image = self.0.join("first-killer");
        ensure_no_panic(&image)?;
        let printed = Chip::microbit(&image, &["-semihosting"])?.finish()?;
        let ram = printed.strip_prefix("Some(Won)\n").and_then(|rest| rest.trim().parse().ok());
        ram.with_context(|| format!("release 0.1's killer printed: {printed}"))
    }

    pub fn run(&self) -> Result<()> {
        ensure!(
            ensure_no_panic(&self.0.join("planted")).is_err(),
            "a planted panic went unnoticed"
        );
        // Gomoku's engine against itself would take the emulator many minutes.
        let first = ["nonogram", "slide", "sudoku", "mines"].map(|name| format!("first-{name}"));
        let all: Vec<_> = ["session".into()]
            .par_iter()
            .chain(&first)
            .map(|name| wins(&self.0.join(name)))
            .collect();
        all.into_iter().collect()
    }
}

fn wins(image: &Path) -> Result<()> {
    ensure_no_panic(image)?;
    let printed =
        Chip::microbit(image, &["-semihosting-config", "enable=on,target=native"])?.finish();
    let printed = printed.with_context(|| image.display().to_string())?;
    ensure!(printed.contains("Some(Won)"), "{} printed: {printed}", image.display());
    Ok(())
}

/// The program of release 0.1, changed for killer sudoku as its manual said, and made to tell its RAM.
fn killer() -> Result<String> {
    let mut main = FIRST_RELEASE.replace("ClassicWorkspace", "SmallWorkspace");
    let ends = main.find("fn play(").zip(main.find("#[cortex_m_rt::entry]"));
    let (start, end) = ends.context("the program has no `play`")?;
    main.replace_range(start..end, include_str!("programs/release-0.1-killer.rs"));
    let main = main.replace(
        "    loop {\n        debug::exit",
        "    print_ram();\n    loop {\n        debug::exit",
    );
    Ok(format!("#![allow(unused_imports)]\n{main}{}", include_str!("programs/print-ram.rs")))
}

/// A module for each variant, in which the compiler compares the size of its types with its `ram`.
fn sizes(variants: &[Variant]) -> Result<String> {
    let module = |(place, variant): (usize, &Variant)| {
        let ([ram], source, name) = (variant.costs(["ram"])?, variant.source("rust")?, &variant.0);
        Ok(format!(
            "mod variant_{place} {{
                {source}
                storage!();
                const RAM: usize = size_of::<(Round, Workspace)>();
                const _: () = assert!(RAM <= {ram} && {ram} <= RAM + 768, \"{name}\");
            }}\n"
        ))
    };
    variants.iter().enumerate().map(module).collect()
}
