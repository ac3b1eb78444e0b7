//! Games as lists of moves, one to a line: `h8 i9 j8`.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::gomoku::{Colors, MAX_SIDE, Move, PointName, Rules};
use gridlet_core::{Cell, Game, Player, Size};

use super::{Boards, Sink, rules};
use crate::games::gomoku::View;
use crate::games::gomoku::puzzle::{CHOICES, GomokuPuzzle};
use crate::input::{Input, Lines, MAX_LINE, excerpt, size_title, tidy};
use crate::notation::parse_size;

/// The list of a game that has no moves yet.
const NO_MOVES: &str = "start";
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "0.5-0.5", "*", NO_MOVES];

#[derive(PartialEq)]
enum Token {
    Point(PointName),
    /// A letter, or digits that are one column or one each.
    Columns(String),
    /// `x` or `o` after a point, where the colour of a stone is chosen.
    Mark(Player),
    Choice(Move),
    /// The `12.` of a numbered list.
    Number(u32),
    /// A result, or a mark that means nothing here.
    Filler,
    Other(String),
}

fn stones(tokens: &[Token]) -> usize {
    let stones = |token: &Token| match token {
        Token::Point(_) => 1,
        Token::Columns(word) => word.len(),
        _ => 0,
    };
    tokens.iter().map(stones).sum()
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
        word if has_gravity
            && (is_column(word) || word.bytes().all(|it| matches!(it, b'1'..=b'9'))) =>
        {
            Token::Columns(word.to_owned())
        }
        word => return points(word).unwrap_or_else(|| vec![Token::Other(word.to_owned())]),
    }]
}

/// The points of `h8`, of `h8i9j10`, or of `c3x`.
fn points(word: &str) -> Option<Vec<Token>> {
    let word = word.replace('-', "");
    let names = word.as_bytes().chunk_by(|_, next| !next.is_ascii_alphabetic());
    let token = |(index, name): (usize, &[u8])| match name {
        b"x" if index > 0 => Some(Token::Mark(Player::Black)),
        b"o" if index > 0 => Some(Token::Mark(Player::White)),
        _ => PointName::parse(name).map(Token::Point),
    };
    names.enumerate().map(token).collect()
}

/// Whether the tokens are a game and not a title: one starts with a move, or is mostly moves.
fn is_game(tokens: &[Token], content: &str) -> bool {
    let is_aside = |token: &Token| {
        matches!(token, Token::Number(_) | Token::Filler | Token::Choice(_) | Token::Mark(_))
    };
    let words: Vec<_> = tokens.iter().filter(|token| !is_aside(token)).collect();
    matches!(words.first(), Some(Token::Point(_)))
        || 2 * words.iter().filter(|it| !matches!(it, Token::Other(_))).count() > words.len()
        || content.trim() == NO_MOVES
}

/// The moves of a line that has column digits and then one number, as the test sets of
/// connect-four give a position and its score.
fn without_score(content: &str) -> Option<&str> {
    let [moves, score] = content.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let is_digits = moves.bytes().all(|it| matches!(it, b'1'..=b'9'));
    let is_column = moves.len() <= 2
        && score.parse::<u8>().is_ok_and(|it| it > 0)
        && score.len() >= moves.len();
    (is_digits && score.parse::<i8>().is_ok() && !is_column).then_some(moves)
}

/// Whether lines of digits are a board's rows: one has an empty point, or they fill the board.
fn has_digit_rows(lines: &[String], size: Size) -> bool {
    let marks = |line: &String| {
        without_score(line).unwrap_or(line).replace(|c: char| !c.is_alphanumeric(), "")
    };
    let rows: Vec<_> = lines
        .iter()
        .map(marks)
        .filter(|it| it.len() >= 3 && it.chars().all(|c| "0123".contains(c)))
        .collect();
    let is_full = rows.len() == usize::from(size.height())
        && rows.iter().all(|it| it.len() == usize::from(size.width()));
    is_full
        || rows.iter().any(|it| {
            it.contains('0') && it.len() % usize::from(size.width()) == 0 || it.contains("00")
        })
}

pub fn is_list(head: &str, rules: Rules<'_>) -> bool {
    let lines: Vec<_> = head.lines().map(content).collect();
    let has_gravity = rules.has_gravity() && !has_digit_rows(&lines, rules.size());
    // A row of a grid can look like moves, as `x0o0` and `x o x` do.
    let is_row =
        |content: &str| content.chars().all(|c| !c.is_alphanumeric() || "xow0".contains(c));
    let is_moves = |content: &&String| {
        !is_row(content)
            && is_game(&tokens(without_score(content).unwrap_or(content), has_gravity), content)
    };
    // So can a header such as `c1,c2,c3`, but that stands alone above rows of points.
    let is_points = |content: &&String| {
        let mut marks = content.chars().filter(|c| c.is_alphanumeric() || *c == '.');
        marks.clone().count() >= 3 && marks.all(|c| "xo.0123".contains(c))
    };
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
        let scored = without_score(&list).filter(|_| has_gravity);
        if scored.is_some() {
            boards.note(
                lines.number(),
                "a number after the columns is taken for a score, and left out",
            );
        }
        let list = scored.unwrap_or(&list);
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
            } else if rules::code(label).is_some() || rules::is_variant(label) {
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
        let size = self.size.or(boards.chosen).or_else(|| rules::usual_size(named?.1));
        boards.empty(size.unwrap_or(boards.usual_size()), named)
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
    let rules = record.end.rules();
    let mut tokens = tokens(content, rules.has_gravity()).into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            Token::Point(point) => {
                let size = rules.size();
                let cell = point.cell(size).with_context(|| {
                    format!("{point} is off the {size} board; `--size` sets another")
                })?;
                let m = match tokens.next_if(|it| matches!(it, Token::Mark(_))) {
                    Some(Token::Mark(color)) => record.end.view().placing(cell, color),
                    _ => (rules.colors() != Colors::Either).then_some(Move::Place(cell)),
                };
                record.push(m.with_context(|| match rules.colors() {
                    Colors::Either => {
                        format!("say which stone goes on {point}: {point}x or {point}o")
                    }
                    _ => format!("the stone on {point} cannot have that colour"),
                })?)?;
            }
            Token::Columns(word) => {
                ensure!(
                    rules.colors() != Colors::Either,
                    "name each point and its stone, as in c1x or c1o"
                );
                // Two digits are one column where the board has it.
                let is_one = word.len() <= 2 && (rules.size().width() > 9 || word.contains('0'));
                for column in word.split_inclusive(|_| !is_one) {
                    record.push(Move::Place(landing(&record.end.view(), column)?))?;
                }
            }
            Token::Choice(choice) if rules.has_swap2() => record.push(choice)?,
            // Under other rules, who took which colour changes nothing.
            Token::Choice(_) | Token::Number(_) | Token::Filler => {}
            Token::Mark(_) => bail!("a stone has two colours"),
            Token::Other(word) => bail!("`{}` is not a move", excerpt(&word)),
        }
    }
    Ok(())
}

pub fn write(record: &GomokuPuzzle) -> Result<String> {
    let (view, mut words) = (record.end.view(), record.without_setup()?.words());
    // Without the result of an unfinished game, a batch of such openings would look like one game.
    words.extend((record.moves.is_empty() && words.len() == 1).then(|| "*".to_owned()));
    let is_size_plain = record.has_fixed_size || view.size() == Rules::CLASSIC.size();
    let label = if is_size_plain { String::new() } else { format!("{}: ", view.size()) };
    Ok(format!("{label}{}\n", if words.is_empty() { NO_MOVES.to_owned() } else { words.join(" ") }))
}
