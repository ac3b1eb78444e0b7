//! What each release stored and answered, which every later release must still accept.
//!
//! `tests/fixtures/VERSION/` holds saves, exports, IDs and scripts, and transcripts that use them.
//! In a transcript, `>` starts a line for the REPL and `$` one for the shell. The JSON under it
//! must be in the answer, which may have more keys. `GRIDLET_BLESS=1` fills in answers that are
//! missing, and changes none. `names.txt` lists what the release let a user type.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use gridlet::commands::{COMMANDS, TOOLS, flags, reference};
use gridlet::games::GAMES;
use gridlet::options::Verb;
use gridlet::variant::shipped;
use gridlet_core::{Export, Game, GameKind, Save, Status, Task, random};
use serde_json::Value;

use crate::support::{Sandbox, project, with_large_stack};

/// Wording, timing, and choices among equally good answers are not promised.
const UNPROMISED: [&str; 12] = [
    "message", "error", "help", "text", "steps", "cells", "seed", "id", "nodes", "seconds",
    "depth", "line",
];

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|kind| kind == extension)).collect()
}

fn releases() -> Vec<PathBuf> {
    fs::read_dir(project("tests/fixtures")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn contains(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .all(|(key, value)| actual.get(key).is_some_and(|actual| contains(actual, value))),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual.iter().zip(expected).all(|(a, b)| contains(a, b))
        }
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-9
        }
        _ => actual == expected,
    }
}

fn replay(transcript: &Path) {
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("cp -r '{}'/. .", transcript.parent().unwrap().display())).ok();
    let text = fs::read_to_string(transcript).unwrap();
    let typed: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    let mut replies = if typed.is_empty() { Vec::new() } else { sandbox.repl(&typed) }.into_iter();

    let (mut lines, mut recorded) = (text.lines().peekable(), String::new());
    while let Some(line) = lines.next() {
        recorded.push_str(&format!("{line}\n"));
        let answers = match line.split_at_checked(2) {
            Some(("> ", _)) => Vec::from_iter(replies.next()),
            Some(("$ ", command)) => {
                let ran = sandbox.shell(command);
                [ran.json(), vec![serde_json::json!({ "exit": ran.code })]].concat()
            }
            _ => continue,
        };
        for mut answer in answers {
            let expected = lines
                .next_if(|line| line.starts_with('{'))
                .map(|line| serde_json::from_str(line).unwrap());
            let expected: Value = expected.unwrap_or_else(|| {
                assert!(
                    std::env::var_os("GRIDLET_BLESS").is_some(),
                    "`{line}` has no recorded answer"
                );
                answer
                    .as_object_mut()
                    .unwrap()
                    .retain(|key, _| !UNPROMISED.contains(&key.as_str()));
                answer.clone()
            });
            assert!(
                contains(&answer, &expected),
                "{}: `{line}` gave {answer}, not {expected}",
                transcript.display()
            );
            recorded.push_str(&format!("{expected}\n"));
        }
    }
    if recorded != text {
        fs::write(transcript, recorded).unwrap();
    }
}

#[test]
fn every_transcript_still_holds() {
    let transcripts: Vec<_> =
        releases().iter().flat_map(|release| files(release, "transcript")).collect();
    assert!(transcripts.len() >= 5);
    // One that is not named after a game needs them all.
    let is_built = |name: &OsStr| GAMES.len() == 5 || GAMES.iter().any(|game| name == game.name);
    transcripts.iter().filter(|it| is_built(it.file_stem().unwrap())).for_each(|it| replay(it));
}

/// Every command, option, format, game, variant and script function, a line each.
fn names() -> BTreeSet<String> {
    let mut names: BTreeSet<_> = COMMANDS.iter().map(|it| format!("command {}", it.name)).collect();
    names.extend(shipped().map(|(game, name)| format!("{} variant {name}", game.name)));
    for &game in GAMES {
        let mut add = |kind: &str, name: &str| names.insert(format!("{} {kind} {name}", game.name));
        game.aliases.iter().for_each(|alias| _ = add("alias", alias));
        game.formats.iter().for_each(|format| _ = add("format", format));
        game.commands.iter().for_each(|command| _ = add("command", command.name));
        for block in (game.blocks)() {
            add("block", &format!("{}/{}", block.name(), block.parameters().len()));
        }
        for (name, verb) in TOOLS.iter().map(|it| (it.name, it.verb)).chain([("new", Verb::New)]) {
            flags::of(game, verb).for_each(|flag| _ = add(name, &format!("--{}", flag.name)));
        }
    }
    let definitions = reference::definitions();
    let functions =
        definitions.lines().filter_map(|line| line.strip_prefix("fn ")?.split_once('('));
    names.extend(functions.map(|(name, _)| format!("function {name}")));
    names
}

#[test]
fn every_name_is_still_there() {
    let names = names();
    for path in releases().iter().map(|release| release.join("names.txt")) {
        if !path.exists() && std::env::var_os("GRIDLET_BLESS").is_some() {
            fs::write(&path, names.iter().map(|name| format!("{name}\n")).collect::<String>())
                .unwrap();
        }
        let promised = fs::read_to_string(&path).unwrap();
        let gone: Vec<_> = promised.lines().filter(|&name| !names.contains(name)).collect();
        assert!(gone.is_empty(), "{}: these have gone: {gone:#?}", path.display());
    }
}

/// Opens `GAME.bin`, an export with a puzzle under the chip's board size, and plays it to its end.
macro_rules! play_export {
    ($release:expr, $game:ident, $kind:ident) => {{
        use gridlet_core::$game::{Classic, ClassicWorkspace, Generator, Hinter, Options, Rules};

        let bytes = fs::read($release.join(concat!(stringify!($game), ".bin"))).unwrap();
        let export = Export::open(GameKind::$kind, &bytes).unwrap();
        let rules = Rules::from_tables(export.tables()).unwrap();
        let mut workspace = ClassicWorkspace::new();
        let puzzle =
            Generator::new(rules, Options::default(), random::seeded(1), &mut workspace).finish();
        let mut game = Classic::new(puzzle.unwrap());
        game.restore(export.puzzle().unwrap()).unwrap();
        while game.status() == Status::Playing {
            let hint = Hinter::new(game.view(), &mut workspace).finish().unwrap();
            game.play(hint.next).unwrap();
        }
        assert_ne!(game.status(), Status::Lost);
    }};
}

#[test]
fn every_export_still_plays() {
    with_large_stack(|| {
        for release in releases() {
            #[cfg(feature = "nonogram")]
            play_export!(release, nonogram, Nonogram);
            #[cfg(feature = "slide")]
            play_export!(release, slide, Slide);
            #[cfg(feature = "sudoku")]
            play_export!(release, sudoku, Sudoku);
            #[cfg(feature = "mines")]
            play_export!(release, mines, Mines);
            #[cfg(feature = "gomoku")]
            play_export!(release, gomoku, Gomoku);
        }
    });
}
