//! Builds the firmware and the C library, plays them in QEMU, prints the figures, and holds them to
//! their budgets. `core/firmware/check` runs this.

mod budgets;
mod chip;
mod handhelds;
mod in_c;
mod in_rust;
mod picture;
mod player;
mod power_cuts;
mod probe;
mod tools;
mod variant;

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use self::budgets::{Verdict, grouped, millions};
use self::chip::Chip;
use self::in_c::Compiler;
use self::in_rust::Programs;
use self::probe::{Measured, Probe};
use self::tools::{CORTEX_M0, RISC_V, cargo, ensure_no_panic, flash, project};
use self::variant::{GAMES, Variant};

/// The manual's tables stand between two such lines.
const MARK: &str =
    "<!-- `core/firmware/check --record` writes what lies between these lines. -->\n";

/// The variant of the manual's handhelds.
const OWN: &str = "anti-knight";

fn main() -> Result<()> {
    let (flags, named): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it.starts_with('-'));
    let records = flags == ["--record"] && named.is_empty();
    ensure!(
        records || flags.is_empty(),
        "give `--record` alone, or the names of games or variants"
    );
    let builds_all = named.is_empty() || named.iter().any(|name| name == "programs");
    let (variants, left_out) = exportable(&named)?;
    let (mut verdict, mut faults) = (Verdict::new()?, Vec::new());

    let compiler = timed("the C library", Compiler::new)?;
    let (images, measured) = std::thread::scope(|scope| {
        // Linking takes one core, so it goes on beside the measuring.
        let building =
            builds_all.then(|| scope.spawn(|| timed("the images", || Images::build(&variants))));
        let measured = timed("every variant", || measure(&compiler, &variants, &mut faults));
        faults.extend(
            timed("buttons and displays", || handhelds::try_buttons_and_displays(&variants)).err(),
        );
        (building.map(|it| it.join().expect("it has said why")), measured)
    });
    let measured = measured?;
    let rows: Vec<_> = measured.iter().map(|it| it.row(&mut verdict)).collect();
    let mut tables = format!("{}\n{}\n\n{left_out}", probe::HEADING, rows.join("\n"));
    print!("{tables}");
    let weights = timed("the variants' images", || weigh_variants(&measured, &mut verdict))?;
    print!("{weights}");
    tables += &weights;
    if let Some(images) = images.transpose()? {
        let weights = weigh(&images, &compiler, &measured, &mut verdict)?;
        print!("{weights}");
        tables += &weights;
        faults.extend(play_everything(&images, &compiler));
    }
    if records {
        record(&tables, &verdict)?;
    } else {
        faults.extend(verdict.faults().map(anyhow::Error::msg));
    }
    faults.iter().for_each(|fault| eprintln!("error: {fault:#}"));
    ensure!(faults.is_empty(), "{} checks failed", faults.len());
    println!("\nThe checks passed, with {} known misses of a budget.", verdict.misses());
    Ok(())
}

/// All that is built from Rust for a chip, but the C library.
struct Images {
    programs: Programs,
    /// The reference firmware.
    cortex_m0: PathBuf,
    risc_v: PathBuf,
    /// The manual's handheld.
    own: PathBuf,
}

impl Images {
    fn build(variants: &[Variant]) -> Result<Self> {
        let firmware = |target| {
            let image = cargo(&project("core/firmware"), target)?.join("gridlet-firmware");
            ensure_no_panic(&image).map(|()| image)
        };
        Ok(Self {
            cortex_m0: firmware(CORTEX_M0)?,
            programs: Programs::build(variants)?,
            risc_v: firmware(RISC_V)?,
            own: in_rust::handheld(&Variant(OWN.into()), handhelds::SEED)?,
        })
    }
}

fn measure(
    compiler: &Compiler,
    variants: &[Variant],
    faults: &mut Vec<anyhow::Error>,
) -> Result<Vec<Measured>> {
    let probe = Probe::build(compiler)?;
    let measure = |variant: &Variant| probe.measure(variant).context(variant.0.clone());
    let measured: Vec<_> = variants.par_iter().with_max_len(1).map(measure).collect();
    Ok(measured.into_iter().filter_map(|it| it.map_err(|fault| faults.push(fault)).ok()).collect())
}

fn timed<T>(name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (started, result) = (Instant::now(), work());
    eprintln!("{name}: {} s", started.elapsed().as_secs());
    result.context(name.to_owned())
}

/// The variants among those `named` that can be exported, and a sentence about the others.
fn exportable(named: &[String]) -> Result<(Vec<Variant>, String)> {
    let (mut variants, mut hooked) = (Variant::all()?, Vec::new());
    variants.retain(|it| {
        named.is_empty() || named.iter().any(|name| name == it.game() || *name == it.0)
    });
    ensure!(
        !variants.is_empty() || named == ["programs"],
        "there is no game or variant among {named:?}; write `sudoku/killer`"
    );
    let refusals: Vec<_> = variants.par_iter().map(Variant::refusal).collect::<Result<_>>()?;
    let mut kept = Vec::new();
    for (variant, refusal) in variants.into_iter().zip(refusals) {
        match refusal {
            None => kept.push(variant),
            Some(cause) if cause.contains("hooks") => hooked.push(variant.0),
            // A script may fix its size.
            Some(cause) => ensure!(variant.0.contains("--size"), "{}: {cause}", variant.0),
        }
    }
    let sentence = format!("These have hooks, and cannot be exported: {}.\n\n", hooked.join(", "));
    Ok((kept, if hooked.is_empty() { String::new() } else { sentence }))
}

/// The table of flash for one variant. It has only those that no other outweighs.
fn weigh_variants(measured: &[Measured], verdict: &mut Verdict) -> Result<String> {
    let is_heaviest = |it: &&Measured| !measured.iter().any(|other| it.is_outweighed_by(other));
    let heaviest: Vec<_> = measured.iter().filter(is_heaviest).collect();
    if heaviest.is_empty() {
        return Ok(String::new());
    }
    let sizes = in_rust::weigh_whole(&Vec::from_iter(heaviest.iter().map(|it| &*it.source)))?;
    let is_over = |size| size > budgets::GAME_FLASH.1;
    let over = heaviest.iter().zip(&sizes).filter(|&(_, &size)| is_over(size));
    let packs =
        over.map(|(it, _)| it.variant.packed(1).source("rust")).collect::<Result<Vec<_>>>()?;
    let mut packed =
        in_rust::weigh_whole(&Vec::from_iter(packs.iter().map(String::as_str)))?.into_iter();
    let mut table = "\
        | The variants that link the most | Flash | If over, with a pack of one |\n\
        | --- | ---: | ---: |\n"
        .to_owned();
    for (name, size) in heaviest.iter().map(|it| it.name()).zip(sizes) {
        let with_pack = is_over(size).then(|| packed.next()).flatten().map(|size| {
            verdict.hold(&format!("{name} with a pack"), budgets::GAME_FLASH, size, grouped(size))
        });
        let size = verdict.hold(&name, budgets::GAME_FLASH, size, grouped(size));
        writeln!(table, "| {name} | {size} | {} |", with_pack.unwrap_or_default())?;
    }
    Ok(table + "\n")
}

/// The table of flash for each game.
fn weigh(
    images: &Images,
    compiler: &Compiler,
    measured: &[Measured],
    verdict: &mut Verdict,
) -> Result<String> {
    let mut table = "\
        | Game | Flash, play only | Flash, in C with any variant | Frame | Its stack |\n\
        | --- | ---: | ---: | ---: | ---: |\n"
        .to_owned();
    for game in GAMES {
        let play = images.programs.weigh(game)?;
        let frames = measured.iter().filter(|it| it.variant.game() == game).map(Measured::frame);
        let (frame, stack) = frames.fold((0, 0), |most, it| (most.0.max(it.0), most.1.max(it.1)));
        let cells = [
            verdict.hold(game, budgets::PLAY_FLASH, play, grouped(play)),
            grouped(flash(&compiler.handheld(game, game)?)?),
            millions(frame),
            grouped(stack),
        ];
        writeln!(table, "| {game} | {} |", cells.join(" | "))?;
    }
    let size = grouped(flash(&images.cortex_m0)?);
    let ram = images.programs.ram_of_killer()?;
    let ram = verdict.hold("release 0.1's killer", budgets::CHIP_RAM, ram, grouped(ram));
    writeln!(table, "\nThe reference firmware takes {size} bytes of flash.")?;
    writeln!(
        table,
        "The killer program of release 0.1's manual takes {ram} bytes of RAM, of a micro:bit's 16,384."
    )?;
    Ok(table)
}

/// Runs each program and each handheld, and returns what failed.
fn play_everything(images: &Images, compiler: &Compiler) -> Vec<anyhow::Error> {
    let own = &Variant(OWN.into());
    let checks: [(&str, &(dyn Fn() -> Result<()> + Sync)); 8] = [
        ("the firmware on RISC-V", &|| {
            handhelds::reference(&mut Chip::risc_v(&images.risc_v)?, false)
        }),
        ("the manual's handheld in Rust", &|| handhelds::own(&images.own, own)),
        ("the firmware on the M0", &|| {
            handhelds::reference(&mut Chip::microbit(&images.cortex_m0, &[])?, true)
        }),
        ("the manual's handheld in C", &|| {
            handhelds::own(&compiler.handheld(OWN, "sudoku_anti_knight")?, own)
        }),
        ("the manuals' other programs", &|| images.programs.run()),
        ("the C example", &|| compiler.run_example()),
        ("the C library's errors", &|| compiler.try_errors()),
        ("power cuts", &|| power_cuts::try_every_byte().map(|cuts| eprintln!("{cuts} power cuts"))),
    ];
    checks
        .into_par_iter()
        .with_max_len(1)
        .filter_map(|(name, check)| timed(name, check).err())
        .collect()
}

fn record(tables: &str, verdict: &Verdict) -> Result<()> {
    let path = project("docs/embedded.md");
    let page = fs::read_to_string(&path)?;
    let [before, _, after] = page.split(MARK).collect::<Vec<_>>()[..] else {
        anyhow::bail!("the manual has no place for the tables")
    };
    fs::write(path, format!("{before}{MARK}\n{tables}\n{MARK}{after}"))?;
    verdict.record().and_then(|()| handhelds::draw_for_manual())
}
