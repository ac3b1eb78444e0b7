//! Games as lists of moves, one to a line: `h8 i9 j8`.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::gomoku::{Colors, MAX_SIDE, Move, Rules};
use gridlet_core::{Cell, Game, Size};

use super::tokens::{NO_MOVES, Token, content, is_game, stones, tokens, without_score};
use super::{Boards, Sink, rules};
use crate::games::gomoku::View;
use crate::games::gomoku::puzzle::{CHOICES, GomokuPuzzle};
use crate::input::{Input, Lines, MAX_LINE, excerpt, size_title, tidy};
use crate::notation::parse_size;

/// Where a stone lands in the column of this letter or number.
pub fn landing(view: &View<'_>, word: &str) -> Result<Cell> {
    let by_letter = || word.bytes().next()?.checked_sub(b'a');
    let column = word.parse::<u8>().map_or_else(|_| by_letter(), |number| number.checked_sub(1));
    let column = column.filter(|&column| column < view.size().width());
    let column = column.with_context(|| format!("column {word} is off the board"))?;
    view.landing(column).with_context(|| format!("column {word} is full"))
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
