//! The manual's examples run, and its generated pages are current.

use std::path::PathBuf;

use gridlet::commands::reference;
use gridlet::games::GAMES;

use crate::support::{Sandbox, assert_current, project};

/// What follows this line in a page is made from the program's tables.
const GENERATED: &str = "<!-- The rest of this page is generated from the program's tables. -->\n";

pub fn pages() -> Vec<PathBuf> {
    let files = std::fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|kind| kind == "md")).collect();
    pages.push(project("README.md"));
    pages.sort();
    pages
}

/// The language and the text of each fenced block.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap_or((block, "")))
}

/// Whether `actual` is `expected`, in which a line of `...` stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match (expected.split_first(), actual.split_first()) {
        (Some((&"...", rest)), _) => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        (Some((wanted, rest)), Some((line, others))) => {
            wanted.trim_end() == line.trim_end() && matches(rest, others)
        }
        (expected, _) => expected.is_none() && actual.iter().all(|line| line.is_empty()),
    }
}

/// Runs each `$` line in a shell. Where the page shows output, that is what it must print.
fn run_console(sandbox: &Sandbox, block: &str) {
    for step in format!("\n{block}").split("\n$ ").skip(1) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let ran = sandbox.shell(command);
        let shows_error = shown.contains("error: ");
        let printed =
            if shows_error { format!("{}{}", ran.stdout, ran.stderr) } else { ran.stdout };
        assert!(
            ran.code == 0 || shows_error,
            "`{command}` ended with {}: {}",
            ran.code,
            ran.stderr
        );
        let (expected, actual): (Vec<_>, Vec<_>) =
            (shown.trim_end().lines().collect(), printed.lines().collect());
        assert!(
            expected.is_empty() || matches(&expected, &actual),
            "`{command}` printed:\n{printed}"
        );
    }
}

#[test]
fn every_example_runs() {
    for page in pages() {
        let (text, sandbox) = (std::fs::read_to_string(&page).unwrap(), Sandbox::new());
        for (language, block) in blocks(&text) {
            // A script that names itself in its first line is there for the examples after it.
            let name = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("// "))
                .filter(|name| name.ends_with(".rhai"));
            if let Some(name) = name {
                sandbox.write(name, block);
            }
            match language {
                "rhai" => {
                    let ran = sandbox.script(block);
                    assert_eq!(ran.code, 0, "{}:\n{block}\n{}", page.display(), ran.stderr);
                }
                "console" => run_console(&sandbox, block),
                _ => {}
            }
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.starts_with("http") || page.with_file_name(link).exists(),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn each_game_has_an_example_that_plays_it_to_the_end() {
    for game in GAMES {
        let script =
            std::fs::read_to_string(project(&format!("scripts/examples/{}.rhai", game.name)))
                .unwrap();
        let printed = Sandbox::new().script(&script).ok().stdout;
        // Each prints the game's own `state` or `winner` at the start of a line.
        let endings = ["won after ", "won in ", "black wins after ", "white wins after "];
        let is_ending = |line: &str| endings.iter().any(|ending| line.starts_with(ending));
        let has_failed = |line: &str| ["playing ", "lost "].iter().any(|it| line.starts_with(it));
        assert!(printed.lines().any(is_ending) && !printed.lines().any(has_failed), "{printed}");
    }
}

#[test]
fn the_generated_pages_are_current() {
    for (path, tables) in [
        ("docs/commands.md", reference::commands()),
        ("docs/script-reference.md", reference::scripts()),
    ] {
        let page = std::fs::read_to_string(project(path)).unwrap();
        let (prose, _) = page.split_once(GENERATED).unwrap();
        assert_current(path, &format!("{prose}{GENERATED}{tables}"));
    }
    assert_current("scripts/gridlet.d.rhai", &reference::definitions());
}
