//! Games as lists of moves, one to a line: `h8 i9 j8`.

use std::collections::VecDeque;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::gomoku::{Move, PointName, Rules};
use gridlet_core::{Cell, Game, Player, Size};

use super::{Boards, Sink, claimed_size, rules};
use crate::games::gomoku::puzzle::GomokuPuzzle;
use crate::games::gomoku::{GAME, View, name};
use crate::input::{Lines, MAX_LINE, excerpt, size_title, tidy};
use crate::variant::shipped;

/// The list of a game that has no moves yet.
const NO_MOVES: &str = "start";
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "0.5-0.5", "*", NO_MOVES];
pub const CHOICES: [(&str, Move); 3] = [
    ("black", Move::Take(Player::Black)),
    ("white", Move::Take(Player::White)),
    ("defer", Move::Defer),
];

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

impl Token {
    const fn is_stone(&self) -> bool {
        matches!(self, Self::Point(_) | Self::Column(_))
    }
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
        || 2 * words.iter().filter(|token| token.is_stone()).count() > words.len()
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

pub fn read(lines: Lines, boards: &Boards<'_>, has_gravity: bool, sink: Sink<'_>) -> Result<()> {
    let (inner, title, heading) = Default::default();
    let mut lists = Lists { lines, has_gravity, inner, title, heading };
    let (mut pending, mut short_lines, mut has_columns) = (None::<Result<GomokuPuzzle>>, 0, false);
    while let Some(content) = lists.next_list()? {
        let (tokens, lines) = (tokens(&content, has_gravity), &lists.lines);
        let stones = tokens.iter().filter(|token| token.is_stone()).count();
        let is_header = tokens.ends_with(&[0, 1].map(|side| Token::Choice(CHOICES[side].1)));
        let is_game = is_game(&tokens, &content);
        // In a score sheet, numbered or under `black white`, each line holds a move or two of one game.
        let first = tokens.iter().find(|&token| *token != Token::Filler);
        let is_sheet = (has_columns || matches!(first, Some(Token::Number(_)))) && stones <= 2;
        let goes_on =
            if is_game { is_sheet && first != Some(&Token::Number(1)) } else { !is_header };
        if !goes_on && pending.take().is_some_and(|record| sink(record).is_break()) {
            return Ok(());
        }
        if !is_game {
            has_columns |= is_header;
            if stones > 1 {
                lines.note_at(lines.number(), "this line is mostly not moves, and was left out");
            }
            continue;
        }
        // Short games as we write them are `h8 *` and `h8 i9`.
        short_lines = if (1..=2).contains(&stones) && !is_sheet { short_lines + 1 } else { 0 };
        if short_lines >= 3 && content.trim().split(' ').count() != 2 {
            let note = "each line is read as a game; put the moves of one game on one line";
            boards.note(lines.number(), note);
        }
        let record = pending.take().unwrap_or_else(|| lists.start(boards));
        let record = record.and_then(|mut record| {
            play_all(&mut record, &content).map(|()| record).map_err(|error| lines.error(error))
        });
        if is_sheet {
            pending = Some(record);
        } else if sink(record).is_break() {
            return Ok(());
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

/// Cuts lines into the texts of games.
struct Lists {
    lines: Lines,
    has_gravity: bool,
    /// The games of a list that are not yet handed out.
    inner: VecDeque<String>,
    /// What holds for the games after a title.
    title: Heading,
    /// What holds for the last game.
    heading: Heading,
}

impl Lists {
    fn start(&self, boards: &Boards<'_>) -> Result<GomokuPuzzle> {
        let Heading { size, rules, is_one_side } = &self.heading;
        let one_side = "these are one side's stones; list both sides' moves in the order of play";
        ensure!(!is_one_side, self.lines.error(one_side));
        let named = rules.as_ref().map(|(line, name)| (*line, name.as_str()));
        boards.empty(size.unwrap_or(boards.usual_size()), named).map_err(|it| self.lines.error(it))
    }

    /// The next line, or the next game of a list from source code.
    fn next_list(&mut self) -> Result<Option<String>> {
        if !self.inner.is_empty() {
            return Ok(self.inner.pop_front());
        }
        let lines = &mut self.lines;
        let Some(line) = lines.next_line()?.map(|line| tidy(line).into_owned()) else {
            return Ok(None);
        };
        let mut list = content(&line);
        self.heading = self.title.clone();
        for label in line.to_lowercase().split(':').map(str::trim) {
            if let Some((width, height)) = size_title(label) {
                self.heading.size =
                    Some(claimed_size(width, height).map_err(|it| lines.error(it))?);
            } else if rules::code(label).is_some() || is_variant(label) {
                self.heading.rules = Some((lines.number(), label.to_owned()));
            }
            self.heading.is_one_side |= ["black", "white"].contains(&label);
        }
        if !is_game(&tokens(&list, self.has_gravity), &list) {
            self.title = Heading { is_one_side: false, ..self.heading.clone() };
        }

        let ends_open = |text: &str| text.rfind(['[', ']']).map(|at| text[at..].starts_with('['));
        let mut is_open = ends_open(&list).unwrap_or(false);
        while is_open {
            let more = lines.next_line()?.map(content).filter(|_| list.len() <= MAX_LINE);
            let more = more.ok_or_else(|| lines.error("the list is never closed"))?;
            is_open = ends_open(&more).unwrap_or(true);
            list.extend([" ", &more]);
        }
        self.inner = list.split("],").flat_map(|inner| games_of(inner, self.has_gravity)).collect();
        Ok(self.inner.pop_front())
    }
}

fn is_variant(name: &str) -> bool {
    name != GAME.name && shipped().any(|(game, variant)| game.name == GAME.name && variant == name)
}

/// A list of moves is one game, but a list of strings of several moves has a game in each.
fn games_of(list: &str, has_gravity: bool) -> Vec<String> {
    let strings = list.split(['"', '\'']).skip(1).step_by(2);
    let stones = |text| tokens(text, has_gravity).iter().filter(|token| token.is_stone()).count();
    let counts: Vec<_> = strings.clone().map(stones).collect();
    let is_all_quoted = counts.iter().sum::<usize>() == stones(list);
    match is_all_quoted && counts.iter().any(|&count| count > 1) {
        true => strings.map(str::to_owned).collect(),
        false => vec![list.to_owned()],
    }
}

/// Plays the moves of `content`, which is in lower case.
pub fn play_all(record: &mut GomokuPuzzle, content: &str) -> Result<()> {
    let tokens = tokens(content, record.end.rules().has_gravity());
    tokens.iter().try_for_each(|token| play(record, token))
}

fn play(record: &mut GomokuPuzzle, token: &Token) -> Result<()> {
    let view = record.end.view();
    match token {
        Token::Point(point) => {
            let cell = point.cell(view.size()).with_context(|| {
                format!("{point} is off the {} board; `--size` sets another", view.size())
            })?;
            record.push(Move::Place(cell))
        }
        Token::Column(column) => record.push(Move::Place(landing(&view, column)?)),
        // Under other rules, who took which colour changes nothing.
        Token::Choice(_) if !view.rules().has_swap2() => Ok(()),
        Token::Choice(choice) => record.push(*choice),
        Token::Number(_) | Token::Filler => Ok(()),
        Token::Other(word) => bail!("`{}` is not a move", excerpt(word)),
    }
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
