//! Carries out the command line.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use clap::ArgMatches;
use clap_complete::Shell;

use super::arguments::{parser, spelled_out};
use super::{repl, screen};
use crate::commands::{self, Exit, Program, Request, Session, TOOLS, flags, reference};
use crate::memory;
use crate::notation::parse_number;
use crate::options::{Options, Verb};
use crate::render::printable;
use crate::script::{self, Allowance, Source};
use crate::variant::Variant;

pub fn main() -> ExitCode {
    let matches = parser().get_matches_from(spelled_out(std::env::args_os()));
    let exit = match stacker::grow(memory::for_stack(), || run(&matches)) {
        Ok(exit) => exit,
        Err(error) if commands::is_broken_pipe(&error) => Exit::Done,
        Err(error) => {
            commands::report_error(&error);
            Exit::of(&error)
        }
    };
    ExitCode::from(exit as u8)
}

fn run(matches: &ArgMatches) -> Result<Exit> {
    let Some((name, matches)) = matches.subcommand() else {
        return repl::run(matches.get_flag("json"), allowance(matches)?);
    };
    let text = |id| matches.get_one::<String>(id).cloned();
    if let Some(tool) = TOOLS.iter().find(|tool| tool.name == name) {
        let files =
            matches.try_get_many("FILE").ok().flatten().into_iter().flatten().cloned().collect();
        let game = text("GAME").unwrap_or_default();
        return (tool.run)(&Request::new(tool, &game, files, flags::options(tool.verb, matches))?);
    }
    let mut session = screen::session();
    let printed = match name {
        "run" => return run_script(matches),
        "play" => {
            let words: Vec<_> = matches.get_many("GAME").into_iter().flatten().cloned().collect();
            let options = flags::options(Verb::New, matches);
            if !words.is_empty() || options != Options::default() {
                session.open_for_screen(&words, options)?;
            }
            return screen::run(&mut session).map(|()| Exit::Done);
        }
        "resume" => {
            session.execute("resume", &[])?;
            return screen::run(&mut session).map(|()| Exit::Done);
        }
        "stats" => {
            let effect = session.execute("stats", &[])?.effect;
            if matches.get_flag("json") { effect.json.to_string() } else { effect.text }
        }
        "games" => {
            let effect = session.execute("games", &[])?.effect;
            let lines =
                effect.json["games"].as_array().into_iter().flatten().map(ToString::to_string);
            if matches.get_flag("json") {
                lines.collect::<Vec<_>>().join("\n")
            } else {
                effect.text
            }
        }
        "help" => help(text("WORD"))?,
        "definitions" => reference::definitions(),
        _ => {
            let mut script = Vec::new();
            let shell = matches.get_one::<Shell>("SHELL").copied().unwrap_or(Shell::Bash);
            clap_complete::generate(shell, &mut parser(), "gridlet", &mut script);
            String::from_utf8(script)?
        }
    };
    writeln!(io::stdout(), "{}", printable(printed.trim_end()))?;
    Ok(Exit::Done)
}

fn help(word: Option<String>) -> Result<String> {
    let mut parser = parser();
    parser.build();
    let Some(word) = word else { return Ok(parser.render_help().to_string()) };
    match parser.find_subcommand_mut(&word) {
        Some(command) => Ok(command.render_help().to_string()),
        None => Ok(Session::default().execute("help", &[word])?.effect.text),
    }
}

fn allowance(matches: &ArgMatches) -> Result<Allowance> {
    let mut allowance = Allowance::default();
    if let Some(text) = matches.get_one::<String>("operations") {
        allowance.operations = parse_number("--operations", text, 1..=u64::MAX)?;
    }
    if let Some(text) = matches.get_one::<String>("time") {
        allowance.time = Duration::from_secs_f64(parse_number("--time", text, 0.0..=1e9)?);
    }
    Ok(allowance)
}

fn run_script(matches: &ArgMatches) -> Result<Exit> {
    let source = Source::read(matches.get_one::<PathBuf>("SCRIPT").expect("clap requires it"))?;
    let is_unread = Rc::new(Cell::new(false));
    script::redirect_output(Some(Box::new({
        let is_unread = is_unread.clone();
        move |line| {
            writeln!(io::stdout(), "{line}")
                .inspect_err(|error| is_unread.set(error.kind() == io::ErrorKind::BrokenPipe))
        }
    })));
    allowance(matches)?.grant();
    let mut session = screen::session();
    let value = match Program::new(&session).run(&source, &mut session) {
        Err(_) if is_unread.get() => return Ok(Exit::Done),
        outcome => outcome?,
    };
    // Running a variant's script is the quickest way to find its faults.
    if let Some(variant) = value.try_cast::<Variant>() {
        variant.adapter.tables(&Options::default())?;
        variant.adapter.puzzle(&Options::default())?;
        let name = printable(&source.name);
        writeln!(
            io::stderr(),
            "This is a sound variant of {}; `gridlet play {name}` plays it.",
            variant.game.name
        )?;
    }
    Ok(Exit::Done)
}
