//! Programs in C: the example, the manual's, and one that tries the library's errors.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::chip::Chip;
use crate::tools::{CORTEX_M0, cargo, ensure_no_panic, manual, output, project};
use crate::variant::{GAMES, Variant};

pub struct Compiler {
    library: PathBuf,
    /// Holds the exports' headers, and what is built.
    pub home: TempDir,
}

impl Compiler {
    /// Builds the library.
    pub fn new() -> Result<Self> {
        let library = cargo(&project("core/firmware"), CORTEX_M0)?.join("libgridlet.a");
        let home = tempfile::tempdir()?;
        for name in GAMES.into_iter().chain(["anti-knight"]) {
            fs::write(home.path().join(format!("{name}.h")), Variant(name.into()).export("c")?)?;
        }
        Ok(Self { library, home })
    }

    pub fn build(&self, source: &Path, options: &[&str]) -> Result<PathBuf> {
        let image =
            self.home.path().join(source.file_name().unwrap_or_default()).with_extension("elf");
        let mut gcc = Command::new("arm-none-eabi-gcc");
        gcc.args(["-std=c11", "-Wall", "-Wextra", "-Werror", "-mcpu=cortex-m0", "-mthumb", "-Os"]);
        gcc.args(["-nostartfiles", "-Wl,--gc-sections,-z,noexecstack"]).args(options);
        for folder in [self.home.path(), &project("core/c"), &project("core/c/example")] {
            gcc.arg("-I").arg(folder);
        }
        gcc.arg("-T").arg(project("core/c/example/microbit.ld"));
        gcc.arg(source).arg(project("core/c/example/board.c")).arg(&self.library);
        output(gcc.arg("-o").arg(&image))?;
        ensure_no_panic(&image)?;
        Ok(image)
    }

    /// The manual's handheld, for the export in `NAME.h`, whose macros start with `prefix`.
    pub fn handheld(&self, name: &str, prefix: &str) -> Result<PathBuf> {
        let source = self.home.path().join(format!("handheld-{name}.c"));
        let main =
            manual("main.c")?.replace("anti-knight", name).replace("sudoku_anti_knight", prefix);
        fs::write(&source, main.replace("SUDOKU_ANTI_KNIGHT", &prefix.to_uppercase()))?;
        self.build(&source, &[])
    }

    fn run(&self, source: &str) -> Result<String> {
        // Each game fits a micro:bit's flash, but with every rule the five together do not.
        let image = self.build(&project(source), &["-Wl,--defsym=FLASH_SIZE=512K"])?;
        Chip::microbit(&image, &["-no-reboot", "-global", "nrf51-soc.flash-size=524288"])?.finish()
    }

    pub fn run_example(&self) -> Result<()> {
        let printed = self.run("core/c/example/main.c")?;
        let endings = ["over: solved", "over: black wins", "over: white wins", "over: a draw"];
        let [solved, rest @ ..] = endings.map(|ending| printed.matches(ending).count());
        ensure!(
            solved == 5 && rest.iter().sum::<usize>() == 1,
            "the C example printed:\n{printed}"
        );
        Ok(())
    }

    pub fn try_errors(&self) -> Result<()> {
        let printed = self.run("tests/firmware/programs/errors.c")?;
        ensure!(printed.starts_with("checked "), "the C library:\n{printed}");
        Ok(())
    }
}
