//! The grammar of the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, ValueHint, value_parser};
use clap_complete::Shell;

use crate::commands::{TOOLS, flags};
use crate::input::tidy;
use crate::options::Verb;

const ABOUT: &str = "Nonogram, slide, sudoku, mines and gomoku, with rule variants in Rhai. \
                     With no command, the REPL.";

pub(super) fn parser() -> Command {
    let command = |name: &'static str, about: &'static str| Command::new(name).about(about);
    let shell = Arg::new("SHELL").required(true).value_parser(value_parser!(Shell));
    command("gridlet", ABOUT)
        .version(env!("CARGO_PKG_VERSION"))
        .args_conflicts_with_subcommands(true)
        .disable_help_subcommand(true)
        .arg(json())
        .args(allowance())
        .subcommands([
            command("play", "Play on the full screen; without a game, choose from a menu.").defer(
                |play| {
                    play.arg(game().required(false).num_args(1..)).args(flags::arguments(Verb::New))
                },
            ),
            command("resume", "Go on with the game that you left last, on the full screen."),
            command("run", "Run a Rhai script.")
                .arg(path("SCRIPT").required(true))
                .args(allowance()),
        ])
        .subcommands(TOOLS.iter().map(|tool| command(tool.name, tool.about).defer(complete_tool)))
        .subcommands([
            command("games", "List the games and their variants.").arg(json()),
            command("stats", "Show your record and your best times.").arg(json()),
            command("help", "Explain a command, a game, a variant or a building block.")
                .arg(Arg::new("WORD")),
            command("definitions", "Print the Rhai definition file, for editors."),
            command("completions", "Print the completion script for a shell.").arg(shell),
        ])
}

/// Only the command that is asked for gets its arguments: a run on one easy puzzle is mostly start-up.
fn complete_tool(command: Command) -> Command {
    let tool = TOOLS.iter().find(|tool| tool.name == command.get_name()).expect("it is a tool");
    let files = path("FILE")
        .num_args(0..)
        .help("Files of puzzles, or a puzzle, ID or link itself; `-` is standard input");
    command
        .arg(game())
        .args(tool.takes_files.then_some(files))
        .args(flags::arguments(tool.verb))
        .after_help(format!("Example:\n  {}", tool.example))
}

fn game() -> Arg {
    Arg::new("GAME").required(true).help("A game, a shipped variant, or the path of a .rhai script")
}

fn path(name: &'static str) -> Arg {
    Arg::new(name).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
}

fn json() -> Arg {
    Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print one JSON object a line.")
}

fn allowance() -> [Arg; 2] {
    let option =
        |name: &'static str, value: &'static str| Arg::new(name).long(name).value_name(value);
    [
        option("operations", "N")
            .help("The limit on a script's operations; 100 million by default."),
        option("time", "SECONDS").help("The limit on a script's running time; 60 by default."),
    ]
}

/// `arguments` with the command and the names of options as the parser spells them.
pub(super) fn spelled_out(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut is_literal = false;
    let spell = |(index, argument): (usize, OsString)| {
        is_literal |= argument == "--";
        match argument.to_str().filter(|_| index > 0 && !is_literal) {
            Some(word) if index == 1 && !word.starts_with('-') => tidy(word).to_lowercase().into(),
            Some(word) => flags::spelled(word).into(),
            None => argument,
        }
    };
    arguments.enumerate().map(spell).collect()
}

#[test]
fn the_parser_is_consistent() {
    parser().debug_assert();
}
