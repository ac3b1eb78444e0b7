//! Gomoku's matches and its weight tuner: `cargo bench --bench gomoku -- --help`.

mod any_rules;
mod connect_four;
mod contest;
mod descent;
mod fit;
mod linear;
mod players;
mod samples;
mod selfplay;
#[path = "../support/mod.rs"]
mod support;
mod train;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, Command, arg, value_parser};

use self::contest::Contest;
use self::selfplay::SelfPlay;

fn command() -> Command {
    let path = || value_parser!(PathBuf);
    let number = |argument: clap::Arg, usual: &'static str| {
        argument.value_parser(value_parser!(u32)).default_value(usual)
    };
    Command::new("gomoku")
        .about("Without a command, times the proofs of the corpus's forced wins")
        .arg(arg!(--bench).hide(true).global(true))
        .subcommand(
            Command::new("match")
                .about("Plays a Gomocup program, going on from the log if there is one")
                .arg(arg!(<PEER> "The program").value_parser(path()))
                .arg(arg!(<LOG> "Where the games are written").value_parser(path()))
                .arg(arg!(--openings <FILE> "By default, the corpus's").value_parser(path()))
                .arg(arg!(--firmware "Play with the firmware's memory and 20,000 nodes a move"))
                .arg(number(arg!(--rule <CODE> "The Gomocup's code for the rules"), "0"))
                .arg(number(arg!(--games <N>), "96"))
                .arg(number(arg!(--time <MILLISECONDS> "For each move"), "200"))
                .arg(number(arg!(--jobs <N> "Games at once"), "2"))
                .arg(number(arg!(--sitting <SECONDS> "Stop after this long"), "86400")),
        )
        .subcommand(
            Command::new("any-rules")
                .about("Plays a program under rules drawn at random, at equal CPU time")
                .arg(arg!(<PEER> "Its command"))
                .arg(number(arg!(--rules <N>), "12"))
                .arg(number(arg!(--seed <N> "That of the first rule"), "1"))
                .arg(number(arg!(--games <N> "For each rule"), "40"))
                .arg(number(
                    arg!(--nodes <N> "For each move; by default, those of `hard`"),
                    "20000",
                )),
        )
        .subcommand(
            Command::new("connect-four")
                .about("Times the exact values of the corpus's positions")
                .arg(arg!([PEER] "Pascal Pons's solver").value_parser(path()))
                .arg(arg!(--expert "Count the wins and draws that `expert` gives away instead"))
                .arg(arg!(--sets <PART> "Only the sets with this in their names").default_value(""))
                .arg(number(arg!(--skip <N> "Leave out the first so many of each set"), "0"))
                .arg(number(arg!(--count <N> "Take at most so many of each set"), "1000")),
        )
        .subcommand(
            Command::new("selfplay")
                .about("Appends games of the engine against itself to a file")
                .arg(arg!(<FILE>).value_parser(path()))
                .arg(number(arg!(--games <N>), "5000"))
                .arg(number(arg!(--nodes <N> "For each move"), "3000"))
                .arg(number(arg!(--renju <PERCENT> "How many of the games are of renju"), "12"))
                .arg(number(arg!(--seed <N>), "1")),
        )
        .subcommand(
            Command::new("fit")
                .about("Fits the weights to those games, and rewrites weights.rs")
                .arg(arg!(<FILE>).value_parser(path())),
        )
        .subcommand(
            Command::new("train")
                .about("Trains the network, which builds on those weights, and rewrites its file")
                .arg(arg!(<FILE>).value_parser(path()))
                .arg(number(arg!(--epochs <N>), "14")),
        )
}

fn main() -> Result<()> {
    let matches = command().get_matches();
    let Some((name, options)) = matches.subcommand() else { return forced_wins() };
    match name {
        "match" => println!("{}", contest(options).run()?),
        "any-rules" => {
            let [seed, rules, games, nodes] =
                ["seed", "rules", "games", "nodes"].map(|it| number(options, it));
            any_rules::run(text(options, "PEER"), seed..seed + rules, games, nodes)?;
        }
        "connect-four" => {
            let [skip, count] = ["skip", "count"].map(|it| number(options, it) as usize);
            let sample = connect_four::Sample { part: text(options, "sets"), skip, count };
            let peer = options.get_one("PEER").map(PathBuf::as_path);
            match options.get_flag("expert") {
                true => connect_four::expert(sample)?,
                false => connect_four::values(peer, sample)?,
            }
        }
        "selfplay" => {
            let mut file =
                fs::File::options().create(true).append(true).open(path(options, "FILE"))?;
            let [nodes, renju, seed] = ["nodes", "renju", "seed"].map(|it| number(options, it));
            let mut play = SelfPlay::new(nodes, renju as usize, seed.into());
            let games = std::iter::repeat_with(|| play.game()).flatten();
            for game in games.take(number(options, "games") as usize) {
                file.write_all(format!("{game}\n").as_bytes())?;
            }
        }
        _ => {
            let games = fs::read_to_string(path(options, "FILE"))?;
            let (file, bytes) = match name {
                "fit" => ("weights.rs", fit::fit(&games).into_bytes()),
                _ => (
                    "network/weights.bin",
                    train::train(&games, number(options, "epochs") as usize),
                ),
            };
            fs::write(
                format!("{}/core/src/gomoku/engine/{file}", env!("CARGO_MANIFEST_DIR")),
                bytes,
            )?;
        }
    }
    Ok(())
}

fn number(options: &ArgMatches, name: &str) -> u32 {
    *options.get_one(name).expect("it has a default")
}

fn text<'a>(options: &'a ArgMatches, name: &str) -> &'a str {
    options.get_one::<String>(name).expect("it is required, or has a default")
}

fn path(options: &ArgMatches, name: &str) -> PathBuf {
    options.get_one::<PathBuf>(name).expect("it is required").clone()
}

fn contest(options: &ArgMatches) -> Contest {
    let rule = number(options, "rule");
    let usual_openings = || {
        let file = match rule {
            0 => "freestyle15-all",
            1 => "gomocup2024-standard15",
            4 => "gomocup2024-renju15",
            _ => "gomocup2024-caro15",
        };
        support::corpus(&format!("gomoku/openings/{file}.txt"))
    };
    Contest {
        ours: (!options.get_flag("firmware")).then(|| env!("CARGO_BIN_EXE_pbrain-gridlet").into()),
        peer: path(options, "PEER"),
        rule: rule.into(),
        openings: options.get_one("openings").cloned().unwrap_or_else(usual_openings),
        games: number(options, "games") as usize,
        time: Duration::from_millis(number(options, "time").into()),
        jobs: number(options, "jobs") as usize,
        log: path(options, "LOG"),
        sitting: Duration::from_secs(number(options, "sitting").into()),
    }
}

/// Runs `gridlet solve` on each position, and counts all of its CPU time.
fn forced_wins() -> Result<()> {
    let (table, file) = (
        fs::read_to_string(support::corpus("gomoku/forced-wins.tsv"))?,
        tempfile::NamedTempFile::new()?,
    );
    let mut times = Vec::new();
    for row in table.lines().skip(1) {
        fs::write(&file, row.split('\t').nth(1).context("a row has no moves")?)?;
        let (answer, time) = support::time_program(
            support::gridlet().args(["solve", "gomoku", "--time", "1"]).arg(file.path()),
        );
        ensure!(answer.starts_with("win"), "no win was proved in {row}");
        times.push(time);
    }
    times.sort_unstable();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{} forced wins proved: median {median:.1?}, worst {worst:.1?}", times.len());
    Ok(())
}
