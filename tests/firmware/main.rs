//! Builds the reference firmware, plays it in QEMU, prints the figures, and holds them to their
//! budgets. `core/firmware/check` runs this.

mod chip;
mod image;
mod tutorial;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gridlet::options::Options;
use gridlet::variant;
use gridlet::work::Work;

use self::chip::Chip;
use self::image::{Image, Target, folder};

const KB: u64 = 1024;
/// Puzzles that are compared across targets, and whose generation is measured.
const SEEDS: u64 = 15;

/// A game of the firmware: the options by which the host makes the same puzzles, and its variant.
struct Game {
    name: &'static str,
    options: &'static [(&'static str, &'static str)],
    variant: &'static str,
    variant_options: &'static [(&'static str, &'static str)],
}

const GAMES: [Game; 5] = [
    Game {
        name: "nonogram",
        options: &[("size", "15x15")],
        variant: "wide-gap",
        variant_options: &[("size", "15x15")],
    },
    Game {
        name: "slide",
        options: &[("size", "4x4")],
        variant: "slide/torus",
        variant_options: &[("size", "4x4")],
    },
    Game { name: "sudoku", options: &[], variant: "anti-knight", variant_options: &[] },
    Game {
        name: "mines",
        options: &[("size", "30x16"), ("mines", "99")],
        variant: "knight",
        variant_options: &[],
    },
    Game { name: "gomoku", options: &[], variant: "connect-four", variant_options: &[] },
];

/// The budgets that were broken.
#[derive(Default)]
struct Verdict(Vec<String>);

impl Verdict {
    /// Notes a broken budget, and returns the figure as the table shows it.
    fn hold(&mut self, what: &str, figure: u64, budget: u64) -> String {
        if figure > budget {
            self.0.push(format!("{what} is {figure}, over the budget of {budget}"));
        }
        figure.to_string()
    }
}

fn main() -> Result<ExitCode> {
    let named: Vec<_> = std::env::args().skip(1).collect();
    let games: Vec<_> = GAMES
        .iter()
        .filter(|game| named.is_empty() || named.iter().any(|name| name == game.name))
        .collect();
    ensure!(!games.is_empty(), "there is no game among {named:?}");
    let features = games.iter().map(|game| game.name).collect::<Vec<_>>().join(",");
    games.iter().try_for_each(|game| export_is_current(game))?;

    let whole = Image::build(Target::CortexM0, &features)?;
    let measured = Image::build(Target::CortexM0, &format!("{features},measure"))?;
    let risc_v = Image::build(Target::RiscV, &features)?;
    let mut verdict = Verdict::default();
    println!(
        "| Game | Flash, play only | Flash, all of it | RAM | Stack of a call | Longest slice | Generating, median | Hint, median | Largest save |"
    );
    println!("| --- |{}", " ---: |".repeat(8));
    for game in &games {
        let row = check(game, [&whole, &measured, &risc_v], &mut verdict).context(game.name)?;
        println!("| {} | {} |", game.name, row.join(" | "));
    }
    println!(
        "\nThe whole firmware takes {} bytes of flash.",
        verdict.hold("the firmware's flash", whole.flash()?, 5 * 48 * KB)
    );

    tutorial::follow(&games.iter().map(|game| game.name).collect::<Vec<_>>())?;

    let planted =
        Image::build(Target::CortexM0, &format!("{},play-only,planted-panic", games[0].name))?;
    ensure!(!planted.forbidden_symbols()?.is_empty(), "a planted panic went unnoticed");
    for image in [&whole, &risc_v] {
        let symbols = image.forbidden_symbols()?;
        verdict.0.extend(
            (!symbols.is_empty()).then(|| format!("{} links {symbols:?}", image.path.display())),
        );
    }
    verdict.0.iter().for_each(|fault| eprintln!("error: {fault}"));
    Ok(if verdict.0.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn export_is_current(game: &Game) -> Result<()> {
    let mut export = std::process::Command::new(env!("CARGO_BIN_EXE_gridlet"));
    export.args(["export", game.variant, "--format", "bin"]);
    export.args(
        game.variant_options
            .iter()
            .filter(|(name, _)| *name == "size")
            .flat_map(|(_, size)| ["--size", size]),
    );
    let path = folder().join(format!("variants/{}.bin", game.variant));
    ensure!(
        std::fs::read(&path).ok() == Some(export.output()?.stdout),
        "{} is not what {export:?} writes",
        path.display()
    );
    Ok(())
}

/// Checks one game, and returns its row of the table.
fn check(
    game: &Game,
    [whole, measured, risc_v]: [&Image; 3],
    verdict: &mut Verdict,
) -> Result<Vec<String>> {
    let (mut m0, mut risc_v) = (Chip::start(measured)?, Chip::start(risc_v)?);
    let calibration = m0.take("two-million");
    ensure!(
        calibration.len() == 1 && calibration[0].abs_diff(2_000_000) < 1000,
        "instructions are miscounted: {calibration:?}"
    );
    m0.take("slice");

    same_puzzles(game.name, game.options, SEEDS, &mut m0, &mut risc_v)?;
    let generating = median(m0.take("generate"));
    play_to_the_end(game.name, &mut m0, Some(&mut risc_v))?;
    let hint = median(m0.take("hint"));
    same_puzzles(game.variant, game.variant_options, 2, &mut m0, &mut risc_v)?;
    play_to_the_end(game.variant, &mut m0, None)?;
    // What is shipped has no meter in it, so it must be seen to play too.
    play_to_the_end(game.variant, &mut Chip::start(whole)?, None)?;

    let flash = |features: String| Image::build(Target::CortexM0, &features)?.flash();
    let mut most =
        |name| m0.take(name).into_iter().max().with_context(|| format!("the meter gave no {name}"));
    let mut hold =
        |what, figure, budget| verdict.hold(&format!("{}: {what}", game.name), figure, budget);
    Ok(vec![
        hold("flash for play only", flash(format!("{},play-only", game.name))?, 6 * KB),
        hold("flash", flash(game.name.into())?, 48 * KB),
        // A stack that has eaten all the paint may have gone further.
        hold("RAM", most("ram")?, 16 * KB - 4),
        hold("the stack of a call", most("stack")?, 2 * KB),
        hold("the longest slice", most("slice")?, 160_000),
        hold("generating", generating, if game.name == "sudoku" { 16_000_000 } else { u64::MAX }),
        hint.to_string(),
        most("largest-save")?.to_string(),
    ])
}

fn median(mut values: Vec<u64>) -> u64 {
    values.sort_unstable();
    values[values.len() / 2]
}

fn same_puzzles(
    name: &str,
    options: &[(&str, &str)],
    seeds: u64,
    m0: &mut Chip,
    risc_v: &mut Chip,
) -> Result<()> {
    let options =
        options.iter().fold(Options::default(), |options, (name, value)| options.with(name, value));
    let variant = variant::load(name, &Default::default())?;
    for seed in 1..=seeds {
        let command = format!("new {name} {seed}");
        let shown = m0.send(&command)?;
        ensure!(shown == risc_v.send(&command)?, "`{command}` differs between the M0 and RISC-V");
        let on_host = match variant.game.name {
            // It has no puzzle, only an empty board; its targets are compared move by move.
            "gomoku" => variant.adapter.start(&options, seed, None, &Work::default())?.puzzle(),
            _ => variant.adapter.generator(&options)?(seed, &Work::default())?,
        };
        let on_host: String = on_host.export()?.iter().map(|byte| format!("{byte:02x}")).collect();
        // The checksum covers the rules too, and an export's may fix a size that the host's leave open.
        let unchecked = &on_host[..on_host.len() - 8];
        ensure!(
            after("save: ", &shown)?.starts_with(unchecked),
            "`{command}` differs on the host, which has {on_host}:\n{shown}"
        );
    }
    Ok(())
}

/// Follows hints until the game is over, trying undo and a save on the way. `twin` must keep in step.
fn play_to_the_end(name: &str, chip: &mut Chip, mut twin: Option<&mut Chip>) -> Result<()> {
    let mut send = |line: &str| {
        let shown = chip.send(line)?;
        if let Some(twin) = &mut twin {
            ensure!(twin.send(line)? == shown, "`{line}` differs between the M0 and RISC-V");
        }
        Ok(shown)
    };
    send(&format!("new {name} 1"))?;
    for turn in 0..2000 {
        let hint = after("hint: ", &send("hint")?)?;
        if turn == 2 && hint.starts_with("place") {
            return lose_quickly(send);
        }
        let saved = (turn == 1).then(|| send("save")).transpose()?;
        let shown = send(&hint)?;
        ensure!(!shown.contains("error"), "{name}: `{hint}` was refused: {shown}");
        if shown.contains("over: ") {
            ensure!(turn > 1 && !shown.contains("over: lost"), "{name} ended badly:\n{shown}");
            return Ok(());
        }
        if let Some(saved) = saved {
            send("undo")?;
            ensure!(send("save")? == saved, "{name}: undo did not bring the position back");
            send("restart")?;
            let bytes = after("save: ", &saved)?;
            send("restore")?;
            ensure!(
                send(&bytes[..bytes.len() - 4])?.contains("error: the data is damaged"),
                "{name}: a cut save was taken"
            );
            send("restore")?;
            send(&bytes)?;
            ensure!(send("save")? == saved, "{name}: the save did not bring the position back");
        }
    }
    anyhow::bail!("{name} did not end")
}

/// Scatters stones along the edge until the computer has won. A close game takes the emulator minutes.
fn lose_quickly(mut send: impl FnMut(&str) -> Result<String>) -> Result<()> {
    for (row, column) in (1..=15).flat_map(|row| "agmcio".chars().map(move |column| (row, column)))
    {
        if send(&format!("place {column}{row}"))?.contains("over: white wins") {
            return Ok(());
        }
    }
    anyhow::bail!("the computer did not beat a player who never blocks")
}

/// The rest of the line of `shown` that starts with `label`.
fn after(label: &str, shown: &str) -> Result<String> {
    shown
        .lines()
        .find_map(|line| line.strip_prefix(label))
        .map(str::to_owned)
        .with_context(|| format!("no `{label}` in:\n{shown}"))
}
