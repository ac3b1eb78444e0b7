//! Games as lists of moves, one to a line: `h8 i9 j8`.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::gomoku::{MAX_SIDE, Move, PointName, Rules};
use gridlet_core::{Cell, Game, Size};

use super::{Boards, Sink, rules};
use crate::games::gomoku::puzzle::{CHOICES, GomokuPuzzle};
use crate::games::gomoku::{GAME, View, name};
use crate::input::{Input, Lines, MAX_LINE, excerpt, size_title, tidy};
use crate::notation::parse_size;
use crate::variant::shipped;

/// The list of a game that has no moves yet.
const NO_MOVES: &str = "start";
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "0.5-0.5", "*", NO_MOVES];

#[derive(PartialEq)]
enum Token {
    Point(PointName),
    Column(String),
    Choice(Move),
    /// The `12.` of a numbered list.
    Number(u32),
    /// A result, or a mark that means nothing here.
    Filler,
    Other(String),
}

fn stones(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| matches!(token, Token::Point(_) | Token::Column(_))).count()
}

pub fn is_column(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z'] | [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9'])
}

/// Where a stone lands in the column of this letter or number.
pub fn landing(view: &View<'_>, word: &str) -> Result<Cell> {
    let by_letter = || word.bytes().next()?.checked_sub(b'a');
    let column = word.parse::<u8>().map_or_else(|_| by_letter(), |number| number.checked_sub(1));
    let column = column.filter(|&column| column < view.size().width());
    let column = column.with_context(|| format!("column {word} is off the board"))?;
    view.landing(column).with_context(|| format!("column {word} is full"))
}

/// A line without its comment, and without the label or the assignment before its moves.
fn content(line: &str) -> String {
    let line = tidy(line).to_lowercase();
    let code = line.split('#').next().unwrap_or_default();
    let mut code = code.split("//").next().unwrap_or_default();
    // A label may look like one point, as `g1:` does, but not like the start of a game.
    // So may the `u8` of a type.
    let is_label = |text: &str| {
        text.ends_with(']') || !matches!(tokens(text, false)[..], [Token::Point(_), _, ..])
    };
    while let Some((_, rest)) =
        code.split_once(['=', ':']).filter(|&(label, _)| is_label(label.trim()))
    {
        code = rest;
    }
    code.replace("vec!", "")
}

fn tokens(content: &str, has_gravity: bool) -> Vec<Token> {
    let is_separator = |c: char| c.is_whitespace() || ",;:=|\"'`[](){}&".contains(c);
    let words = content.split(is_separator).flat_map(|word| match word {
        _ if RESULTS.contains(&word) => vec!["*"],
        _ => word.split_inclusive('.').collect(),
    });
    words.flat_map(|word| read_word(word, has_gravity)).collect()
}

fn read_word(word: &str, has_gravity: bool) -> Vec<Token> {
    if let Some(number) = word.strip_suffix('.').and_then(|number| number.parse().ok()) {
        return vec![Token::Number(number)];
    }
    if let Some(choice) = CHOICES.iter().find(|choice| choice.0 == word.trim_end_matches('.')) {
        return vec![Token::Choice(choice.1)];
    }
    vec![match word.trim_end_matches('.') {
        word if word.chars().all(|c| "-*>+".contains(c)) => Token::Filler,
        word if has_gravity && word.len() == 1 && word >= "a" && is_column(word) => {
            Token::Column(word.to_owned())
        }
        word => return points(word).unwrap_or_else(|| vec![Token::Other(word.to_owned())]),
    }]
}

/// The points of `h8`, or of `h8i9j10`.
fn points(word: &str) -> Option<Vec<Token>> {
    let word = word.replace('-', "");
    let names = word.as_bytes().chunk_by(|_, next| !next.is_ascii_alphabetic());
    names.map(|name| PointName::parse(name).map(Token::Point)).collect()
}

/// Whether the tokens are a game and not a title: one starts with a move, or is mostly moves.
fn is_game(tokens: &[Token], content: &str) -> bool {
    let is_aside =
        |token: &Token| matches!(token, Token::Number(_) | Token::Filler | Token::Choice(_));
    let words: Vec<_> = tokens.iter().filter(|token| !is_aside(token)).collect();
    matches!(words.first(), Some(Token::Point(_)))
        || 2 * stones(tokens) > words.len()
        || content.trim() == NO_MOVES
}

pub fn is_list(head: &str, has_gravity: bool) -> bool {
    // A row of a grid can look like moves, as `x0o0` and `x o x` do.
    let is_row =
        |content: &str| content.chars().all(|c| !c.is_alphanumeric() || "xow0".contains(c));
    let is_moves =
        |content: &&String| !is_row(content) && is_game(&tokens(content, has_gravity), content);
    // So can a header such as `c1,c2,c3`, but that stands alone above rows of points.
    let is_points = |content: &&String| {
        let mut marks = content.chars().filter(|c| c.is_alphanumeric() || *c == '.');
        marks.clone().count() >= 3 && marks.all(|c| "xo.0123".contains(c))
    };
    let lines: Vec<_> = head.lines().map(content).collect();
    match lines.iter().filter(is_moves).count() {
        1 => lines.iter().filter(is_points).count() < 3,
        games => games > 0,
    }
}

pub fn read(input: Input, boards: &Boards<'_>, sink: Sink<'_>) -> Result<()> {
    let (mut lines, has_gravity) = (input.lines(), boards.has_gravity()?);
    let (mut title, mut pending) = (Heading::default(), None::<Result<GomokuPuzzle>>);
    let (mut short_lines, mut has_columns) = (0, false);
    while let Some(line) = lines.next_line()?.map(|line| tidy(line).to_lowercase()) {
        let heading = title.with_labels(&line, lines.number()).map_err(|it| lines.error(it))?;
        let list = closed(content(&line), &mut lines)?;
        for content in list.split("],").flat_map(|inner| games_of(inner, has_gravity)) {
            let tokens = tokens(content, has_gravity);
            let (stones, is_game) = (stones(&tokens), is_game(&tokens, content));
            // In a score sheet, numbered or under `black white`, a line holds a move or two of one game.
            let is_header = tokens.ends_with(&[0, 1].map(|side| Token::Choice(CHOICES[side].1)));
            let first = tokens.iter().find(|&token| *token != Token::Filler);
            let is_sheet = (has_columns || matches!(first, Some(Token::Number(_)))) && stones <= 2;
            let goes_on =
                if is_game { is_sheet && first != Some(&Token::Number(1)) } else { !is_header };
            if !goes_on && pending.take().is_some_and(|record| sink(record).is_break()) {
                return Ok(());
            }
            if !is_game {
                has_columns |= is_header;
                title = Heading { is_one_side: false, ..heading.clone() };
                if stones > 1 {
                    lines
                        .note_at(lines.number(), "this line is mostly not moves, and was left out");
                }
                continue;
            }
            // Short games as we write them are `h8 *` and `h8 i9`.
            short_lines = if (1..=2).contains(&stones) && !is_sheet { short_lines + 1 } else { 0 };
            if short_lines >= 3 && content.trim().split(' ').count() != 2 {
                let note = "each line is read as a game; put the moves of one game on one line";
                boards.note(lines.number(), note);
            }
            let start = || heading.start(boards).map_err(|error| lines.error(error));
            pending = Some(pending.take().unwrap_or_else(start).and_then(|mut record| {
                play_all(&mut record, content).map(|()| record).map_err(|error| lines.error(error))
            }));
            if !is_sheet && pending.take().is_some_and(|record| sink(record).is_break()) {
                return Ok(());
            }
        }
    }
    let _ = pending.map(sink);
    Ok(())
}

/// What a title such as `19x19`, or a label such as `renju:`, says of a game.
#[derive(Clone, Default)]
struct Heading {
    size: Option<Size>,
    /// A name, and its line.
    rules: Option<(usize, String)>,
    is_one_side: bool,
}

impl Heading {
    fn with_labels(&self, line: &str, number: usize) -> Result<Self> {
        let mut heading = self.clone();
        let names_both = line.contains("black:") && line.contains("white:");
        for label in line.split(':').map(str::trim) {
            if size_title(label).is_some() {
                heading.size = Some(parse_size(label, MAX_SIDE)?);
            } else if rules::code(label).is_some() || is_variant(label) {
                heading.rules = Some((number, label.to_owned()));
            }
            heading.is_one_side |= ["black", "white"].contains(&label) && !names_both;
        }
        Ok(heading)
    }

    fn start(&self, boards: &Boards<'_>) -> Result<GomokuPuzzle> {
        let one_side = "these are one side's stones; list both sides' moves in the order of play";
        ensure!(!self.is_one_side, one_side);
        let named = self.rules.as_ref().map(|(line, name)| (*line, name.as_str()));
        boards.empty(self.size.unwrap_or(boards.usual_size()), named)
    }
}

/// `list`, with as many further lines as it takes to close a bracket of source code.
fn closed(mut list: String, lines: &mut Lines) -> Result<String> {
    let ends_open = |text: &str| text.rfind(['[', ']']).map(|at| text[at..].starts_with('['));
    let mut is_open = ends_open(&list).unwrap_or(false);
    while is_open {
        let more = lines.next_line()?.map(content).filter(|_| list.len() <= MAX_LINE);
        let more = more.ok_or_else(|| lines.error("the list is never closed"))?;
        is_open = ends_open(&more).unwrap_or(true);
        list.extend([" ", &more]);
    }
    Ok(list)
}

fn is_variant(name: &str) -> bool {
    name != GAME.name && shipped().any(|(game, variant)| game.name == GAME.name && variant == name)
}

/// A list of moves is one game, but a list of strings of several moves has a game in each.
fn games_of(list: &str, has_gravity: bool) -> Vec<&str> {
    let strings = list.split(['"', '\'']).skip(1).step_by(2);
    let count = |text| stones(&tokens(text, has_gravity));
    let is_all_quoted = strings.clone().map(count).sum::<usize>() == count(list);
    if is_all_quoted && strings.clone().any(|it| count(it) > 1) {
        strings.collect()
    } else {
        vec![list]
    }
}

/// Plays the moves of `content`, which is in lower case.
pub fn play_all(record: &mut GomokuPuzzle, content: &str) -> Result<()> {
    for token in tokens(content, record.end.rules().has_gravity()) {
        let (view, size) = (record.end.view(), record.end.view().size());
        record.push(match token {
            Token::Point(point) => Move::Place(point.cell(size).with_context(|| {
                format!("{point} is off the {size} board; `--size` sets another")
            })?),
            Token::Column(column) => Move::Place(landing(&view, &column)?),
            Token::Choice(choice) if view.rules().has_swap2() => choice,
            // Under other rules, who took which colour changes nothing.
            Token::Choice(_) | Token::Number(_) | Token::Filler => continue,
            Token::Other(word) => bail!("`{}` is not a move", excerpt(&word)),
        })?;
    }
    Ok(())
}

pub fn write(record: &GomokuPuzzle) -> Result<String> {
    let view = record.end.view();
    let word = |m: Move| match m.cell() {
        Some(cell) => name(&view, cell),
        None => CHOICES.iter().filter(|choice| choice.1 == m).map(|choice| choice.0).collect(),
    };
    let mut words: Vec<_> = record.without_setup()?.moves.into_iter().map(word).collect();
    // Without the result of an unfinished game, a batch of such openings would look like one game.
    words.extend((record.moves.is_empty() && words.len() == 1).then(|| "*".to_owned()));
    let is_size_plain = record.has_fixed_size || view.size() == Rules::CLASSIC.size();
    let label = if is_size_plain { String::new() } else { format!("{}: ", view.size()) };
    Ok(format!("{label}{}\n", if words.is_empty() { NO_MOVES.to_owned() } else { words.join(" ") }))
}
