//! Tells what a typed line is: a command, a comment, or Rhai.

use super::{TOOLS, command_names};
use crate::input::{excerpt, tidy};
use crate::suggest::did_you_mean;
use crate::synonyms;

/// The first word of `line` as a command would be spelled, and the rest.
pub(super) fn split_command(line: &str) -> (String, &str) {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = synonyms::command(word).map_or_else(|| tidy(word).to_lowercase(), Into::into);
    (name, rest.trim_start())
}

/// Whether `line` is a command word, alone or before a word, number, path or option.
pub fn is_command(line: &str) -> bool {
    let (name, rest) = split_command(line);
    let is_argument = match tidy(rest).chars().take(2).collect::<Vec<_>>()[..] {
        []
        | ['-' | '.' | '/']
        | ['.', ' ']
        | ['"' | '\'' | '_' | '~' | '\\', ..]
        | ['#']
        | ['#', ' '] => true,
        ['-' | '/' | '.', next] => !next.is_whitespace() && next != '=',
        [first, ..] => first.is_alphanumeric(),
    };
    is_argument && command_names().any(|known| known == name)
}

/// Whether `line` is blank or a comment. In Rhai, `#` starts only a map or a raw text.
pub fn is_comment(line: &str) -> bool {
    let line = tidy(line);
    let after_mark = line.trim().strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
    line.trim().is_empty() || after_mark.is_some_and(|rest| !rest.starts_with(['{', '"']))
}

/// The error for a line that is neither a command nor sound Rhai, if it looks like a command.
pub fn mistyped_command(line: &str) -> Option<anyhow::Error> {
    if super::shorthand::cells(line).is_some() {
        return Some(anyhow::anyhow!("no game is open to take that move; `new sudoku` starts one"));
    }
    let (name, rest) = split_command(line);
    let is_plain = |c: char| c.is_alphanumeric() || " -_./,".contains(c);
    let is_keyword = rhai::Token::lookup_symbol_from_syntax(&name).is_some();
    (name.chars().all(char::is_alphabetic) && rest.chars().all(is_plain) && !is_keyword)
        .then(|| unknown_command(&name))
}

pub(super) fn unknown_command(name: &str) -> anyhow::Error {
    let advice = match did_you_mean(name, command_names()) {
        _ if crate::variant::is_known(name) => format!("; `new {name}` starts that game"),
        _ if TOOLS.iter().any(|tool| tool.name == name) => {
            format!(" here; run `gridlet {name}` from the shell")
        }
        near if near.is_empty() => "; `help` lists the commands".into(),
        near => near,
    };
    anyhow::anyhow!("there is no command `{}`{advice}", excerpt(name))
}

#[test]
fn a_line_is_a_command_or_else_rhai() {
    for line in [
        "solve",
        " SHOW ",
        "save ./a.json",
        "save /tmp/a",
        "new --seed 1",
        "ｎｅｗ　数独",
        "save \"a b\"",
    ] {
        assert!(is_command(line), "{line}");
    }
    for line in [
        "solve()",
        "solve (1)",
        "show + 1",
        "hint - 1",
        "hint / 2",
        "undo = 3",
        "hint -= 1",
        "let x = 1",
    ] {
        assert!(!is_command(line), "{line}");
    }
}
