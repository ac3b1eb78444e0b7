//! Measures one variant on the emulated chip.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::budgets::{self, Verdict, grouped, millions};
use crate::chip::Chip;
use crate::in_c::Compiler;
use crate::tools::project;
use crate::variant::{self, GAMES, Variant};

/// The puzzles that are made, and those of them that are played.
const SEEDS: u32 = 3;
const PLAYED: u32 = 2;
/// The instructions after which a puzzle or a hint is given up.
const PATIENCE: u32 = 100_000_000;
/// What `gridlet_status` gives for a lost game.
const LOST: u64 = 2;

pub const HEADING: &str = "\
| Variant | Export | RAM | Stack | Slice | Hint | New puzzle |
| --- | ---: | ---: | ---: | ---: | ---: | ---: |";

/// One image, which takes any export.
pub struct Probe(PathBuf);

/// What the probe printed.
#[derive(Default)]
struct Figures {
    numbers: HashMap<String, Vec<u64>>,
    failures: Vec<String>,
}

pub struct Measured {
    pub variant: Variant,
    /// Its export in Rust, with a pack if it was played from one.
    pub source: String,
    /// The parts of the game's code that this links.
    pub parts: u64,
    /// Whether the C library needs its large engine.
    pub is_large: bool,
    bytes: u64,
    ram: u64,
    /// The median, unless puzzles come from the export.
    puzzle: Result<u64, &'static str>,
    figures: Figures,
}

impl Probe {
    pub fn build(compiler: &Compiler) -> Result<Self> {
        let roomy = ["-Wl,--defsym=FLASH_SIZE=1M,--defsym=RAM_SIZE=512K"];
        compiler.build(&project("tests/firmware/programs/probe.c"), &roomy).map(Self)
    }

    pub fn measure(&self, variant: &Variant) -> Result<Measured> {
        let [bytes, ram, own] = variant.costs(["bytes", "ram", "puzzles"])?;
        let (header, mut played) = (variant.source("c")?, variant.clone());
        let mut figures = self.run(variant, &header, if own > 0 { 1 } else { SEEDS })?;
        let mut made = figures.all("puzzle").to_vec();
        made.sort_unstable();
        let puzzle = match made.get(made.len() / 2) {
            _ if own > 0 => Err("its own"),
            Some(&median) if median > budgets::PUZZLE.1 => {
                played = variant.packed(1);
                figures.join(self.run(variant, &played.source("c")?, 1)?);
                Err("a pack")
            }
            median => median.copied().ok_or("none"),
        };
        let (source, is_large) = (played.source("rust")?, header.contains("_large,"));
        let parts = source.split("Game, 0x").nth(1).and_then(|rest| rest.split('>').next());
        let parts = u64::from_str_radix(parts.context("the export names no parts")?, 16)?;
        let variant = variant.clone();
        Ok(Measured { variant, source, parts, is_large, bytes, ram, puzzle, figures })
    }

    /// `header` is its export in C.
    fn run(&self, variant: &Variant, header: &str, seeds: u32) -> Result<Figures> {
        let (_, listing) = header.rsplit_once('{').context("the export has no bytes")?;
        let byte = |word: &str| u8::from_str_radix(word.strip_prefix("0x")?, 16).ok();
        let export: Vec<_> = listing.split([' ', ',']).filter_map(byte).collect();
        let words = header.split("_memory[").nth(1).and_then(|rest| rest.split(']').next());
        let words: u32 = words.context("the export declares no memory")?.parse()?;
        let game = GAMES.iter().take_while(|&&game| game != variant.game()).count() as u32;
        let engine = 2 * game + u32::from(header.contains("_large,"));
        let job = [engine, 8 * words, seeds, PLAYED, PATIENCE, export.len() as u32];
        let mut file = tempfile::NamedTempFile::new()?;
        file.write_all(&[job.map(u32::to_le_bytes).as_flattened(), &export].concat())?;

        let options = "-no-reboot -icount shift=0 -global nrf51-soc.flash-size=2097152 \
             -global nrf51-soc.sram-size=524288 -device";
        let loader = format!("loader,force-raw=on,addr=0x100000,file={}", file.path().display());
        let options: Vec<_> = options.split(' ').chain([&*loader]).collect();
        let printed = Chip::microbit(&self.0, &options)?.finish()?;
        let figures = Figures::read(&printed)?;
        ensure!(
            figures.most("two-million").abs_diff(2_000_000) < 1000,
            "instructions are miscounted"
        );
        ensure!(
            figures.most("slice") > 0 || !figures.failures.is_empty(),
            "it stopped:\n{printed}"
        );
        ensure!(!figures.all("ending").contains(&LOST), "its hints lose the game");
        figures.ensure_same_puzzles_here(&export, 8 * words as usize)?;
        Ok(figures)
    }
}

impl Figures {
    fn read(printed: &str) -> Result<Self> {
        let mut figures = Self::default();
        for line in printed.lines() {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("failed", cause) => figures.failures.push(cause.into()),
                (name, value) => {
                    figures.numbers.entry(name.into()).or_default().push(value.parse()?)
                }
            }
        }
        Ok(figures)
    }

    fn join(&mut self, other: Self) {
        self.failures.extend(other.failures);
        for (name, values) in other.numbers {
            self.numbers.entry(name).or_default().extend(values);
        }
    }

    fn all(&self, name: &str) -> &[u64] {
        self.numbers.get(name).map_or(&[], Vec::as_slice)
    }

    fn most(&self, name: &str) -> u64 {
        self.all(name).iter().copied().max().unwrap_or(0)
    }

    fn ensure_same_puzzles_here(&self, export: &[u8], workspace: usize) -> Result<()> {
        for (&seed, &checksum) in self.all("seed").iter().zip(self.all("checksum")).take(1) {
            let round = variant::open(export, workspace)?;
            round.new_game(seed as u32);
            while round.step().is_busy() {}
            let here = round.save(&mut [0; 8192])?.last_chunk().copied().map(u32::from_le_bytes);
            ensure!(
                here == Some(checksum as u32),
                "seed {seed} makes another puzzle on this machine"
            );
        }
        Ok(())
    }
}

impl Measured {
    /// Whether `other` links all that this does, and so takes at least as much flash. Of two that
    /// link the same, the larger export counts.
    pub fn is_outweighed_by(&self, other: &Self) -> bool {
        let rank = |it: &Self| (it.parts, it.bytes, it.variant.0.clone());
        let is_alike =
            (self.variant.game(), self.is_large) == (other.variant.game(), other.is_large);
        is_alike && self.parts & !other.parts == 0 && rank(self) < rank(other)
    }

    /// The most instructions and stack of drawing a frame.
    pub fn frame(&self) -> (u64, u64) {
        (self.figures.most("frame"), self.figures.most("frame-stack"))
    }

    pub fn name(&self) -> String {
        self.variant.0.replace(" --size", "")
    }

    pub fn row(&self, verdict: &mut Verdict) -> String {
        let (name, figures) = (&self.name(), &self.figures);
        let [stack, slice, hint] = ["stack", "slice", "hint"].map(|name| figures.most(name));
        let mut hold = |budget, figure, shown| verdict.hold(name, budget, figure, shown);
        let over = if hint > PATIENCE.into() { "over " } else { "" };
        let mut cells = [
            name.clone(),
            grouped(self.bytes),
            hold(budgets::RAM, self.ram + stack, grouped(self.ram + stack)),
            grouped(stack),
            hold(budgets::SLICE, slice, grouped(slice)),
            hold(budgets::HINT, hint, format!("{over}{}", millions(hint))),
            self.puzzle.map_or_else(str::to_owned, millions),
        ];
        if let Some(cause) = figures.failures.first() {
            cells[5] = hold(budgets::FAILURES, figures.failures.len() as u64, cause.clone());
        }
        format!("| {} |", cells.join(" | "))
    }
}
