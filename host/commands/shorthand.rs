//! What people type for short: a bare cell, or one letter for a command.

use gridlet_core::Cell;

use super::{Session, is_command};
use crate::games::{GameCommand, Key};
use crate::input::tidy;
use crate::notation::Notation;
use crate::session::Round;

const LETTERS: [(char, &str); 9] = [
    ('?', "help"),
    ('h', "hint"),
    ('n', "new"),
    ('p', "play"),
    ('q', "quit"),
    ('r', "restart"),
    ('s', "solve"),
    ('u', "undo"),
    ('y', "redo"),
];

impl Session {
    /// The command that `line` is short for. No sound Rhai is, but a lone name or number.
    pub fn spell_out(&self, line: &str) -> Option<String> {
        let round = self.round.as_ref().map(|round| round.borrow());
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let letter = tidy(word).to_lowercase().parse::<char>().ok().filter(|c| !c.is_ascii_digit());
        let own = |round: &Round| match letter {
            Some(letter) if rest.is_empty() => without_cell(round, letter),
            Some(letter) => Some(format!("{} {}", by_letter(round, letter)?, cells(rest)?)),
            None => Some(format!("{} {}", obvious(round)?.name, cells(line)?)),
        };
        let common = LETTERS.iter().find(|&&(known, _)| Some(known) == letter);
        let is_argument =
            rest.chars().next().is_none_or(char::is_alphanumeric) || rest.starts_with("--");
        match common.filter(|_| is_argument).map(|(_, name)| format!("{name} {rest}")) {
            Some(common) if rest.is_empty() => Some(common),
            common => {
                round.as_deref().and_then(|it| own(it).or_else(|| as_written(it, line))).or(common)
            }
        }
    }
}

/// The command of a bare cell: the first that takes one.
fn obvious(round: &Round) -> Option<&'static GameCommand> {
    let takes_cell = |command: &&GameCommand| {
        ["CELL", "TILE"].iter().any(|it| command.arguments.starts_with(it))
    };
    round.variant.game.commands.iter().find(takes_cell)
}

/// Moves as the game writes them in an answer, such as `ULDR` or `N D, Q L`.
fn as_written(round: &Round, line: &str) -> Option<String> {
    let command = obvious(round).filter(|command| !command.arguments.starts_with("CELL"))?;
    let is_plain = line.chars().all(|c| c.is_ascii_alphanumeric() || " ,".contains(c));
    let full = format!("{} {line}", command.name);
    (is_plain && !line.is_empty() && !is_command(line) && round.takes(&full)).then_some(full)
}

/// What a key of the screen does, if that is the same wherever the cursor is; or else a column.
fn without_cell(round: &Round, letter: char) -> Option<String> {
    let size = round.position.size();
    let [first, last] = [0, size.area() - 1].map(|index| press(round, letter, size.cell(index)));
    let is_column = round.variant.game.notation == Notation::Lettered
        && (b'a'..).take(size.width().into()).any(|column| char::from(column) == letter);
    let column = || Some(format!("{} {letter}", obvious(round)?.name));
    // Only a game whose pieces fall takes a column alone.
    let column = is_column.then(column).flatten().filter(|line| round.takes(line));
    column.or(first.filter(|first| Some(first) == last.as_ref()))
}

/// The command with a cell that a key of the screen gives, or else the first with that initial.
fn by_letter(round: &Round, letter: char) -> Option<&'static str> {
    let pressed = press(round, letter, Cell::default()).unwrap_or_default();
    let commands = round.variant.game.commands.iter().filter(|it| it.arguments.starts_with("CELL"));
    let mut names = commands.map(|command| command.name);
    let is_pressed = |name: &&str| pressed.split(' ').next() == Some(name);
    names.clone().find(is_pressed).or_else(|| names.find(|name| name.starts_with(letter)))
}

fn press(round: &Round, letter: char, cursor: Cell) -> Option<String> {
    dyn_clone::clone_box(&*round.position.play).key(Key::Char(letter), cursor)
}

/// `text` as a command's arguments, if it is nothing but cells, ranges, numbers and letters.
pub(super) fn cells(text: &str) -> Option<String> {
    let mut text = tidy(text).to_lowercase();
    if text.starts_with('r') && text.contains('c') {
        text = text.replacen('=', " ", 1);
    }
    let words: Vec<_> = text.split([' ', ',', '(', ')']).filter(|it| !it.is_empty()).collect();
    let is_part = |part: &str| {
        let digits = part.trim_start_matches(|c: char| c.is_ascii_lowercase());
        part.len() - digits.len() <= 1
            && digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.chars().all(|c| c.is_ascii_digit() || (c == 'c' && part.starts_with('r')))
    };
    let is_cell = |word: &&str| word.split('-').all(is_part);
    let is_letter = |word: &&str| word.len() == 1 && word.chars().all(|c| c.is_ascii_lowercase());
    let (first, rest) = words.split_first()?;
    let is_subtraction = rest.is_empty() && first.contains('-') && !first.starts_with('r');
    let is_move = is_cell(first)
        && !is_subtraction
        && rest.iter().all(|word| is_cell(word) || is_letter(word) || *word == "to");
    is_move.then(|| words.join(" "))
}

#[test]
fn cells_are_told_from_arithmetic() {
    for line in
        ["5 5", "H8", "r1c1 5", "r1c1=5", "(4, 5)", "4 2-7 b", "r1c1-r1c4", "７", "1 1 to 2 2"]
    {
        assert!(cells(line).is_some(), "{line}");
    }
    for line in
        ["5 - 5", "5-5", "5 -5", "1 + 1", "x1 = 5", "r1c1 == 5", "abc1", "1 in x", "0.5", "0xff"]
    {
        assert_eq!(cells(line), None, "{line}");
    }
}
