//! What stands around a grid: the labels that `show` prints, and the caption under it.

use std::collections::BTreeMap;

use anyhow::Result;
use gridlet_core::gomoku::MAX_SIDE;
use gridlet_core::{Player, Size};

use super::{claimed_size, grid};
use crate::games::gomoku::{COLORS, explain};
use crate::input::{Input, size_title, tidy};

/// How the caption of a grid starts. Other programs take it for a comment.
const CAPTION: &str = "# Board ";

/// What the line under a grid says of it.
#[derive(Clone, Copy, Default)]
pub struct Caption {
    pub size: Option<Size>,
    pub to_move: Option<Player>,
}

/// By their lines.
pub type Captions = BTreeMap<usize, Caption>;

impl Caption {
    fn parse(line: &str) -> Self {
        let size = line.strip_prefix(CAPTION).and_then(|rest| size_title(rest.split('.').next()?));
        let moves = |&player: &Player| line.contains(&format!("{} to ", explain::side(player)));
        Self {
            size: size.and_then(|(width, height)| claimed_size(width, height).ok()),
            to_move: COLORS.into_iter().map(|(_, player)| player).find(moves),
        }
    }
}

pub fn caption(size: Size, to_move: Player) -> String {
    format!("{CAPTION}{size}. {} to move.\n", explain::side(to_move))
}

/// The first line that speaks of whose turn it is, and is not one of our captions.
pub fn unread_side(head: &str) -> Option<(usize, &str)> {
    let has_labels = is_labelled(head);
    (1..).zip(head.lines().map(str::trim)).find(|(_, line)| {
        let is_read =
            (has_labels || line.starts_with(CAPTION)) && Caption::parse(line).to_move.is_some();
        !is_read && [" to move", " to play"].iter().any(|it| line.to_lowercase().contains(it))
    })
}

/// The same lines with only the points left in them, and the captions that stood between.
pub fn strip(input: Input, head: &str) -> Result<(Input, Captions)> {
    let (has_labels, has_dashes) = (is_labelled(head), has_dashed_rows(head));
    let (mut rows, mut captions) = (String::new(), Captions::new());
    if !has_labels && !has_dashes && !head.contains(CAPTION) {
        return Ok((input, captions));
    }
    let (name, notes) = (input.name().to_owned(), input.notes.clone());
    for (number, line) in (1..).zip(tidy(&input.text()?).lines()) {
        let is_words = has_labels && line.contains(char::is_alphanumeric);
        match after_number(line) {
            Some(points) if has_labels => rows += &points.replace(['[', ']'], " "),
            _ if is_words || line.starts_with(CAPTION) => {
                if line.split_whitespace().all(|it| grid::point(it).is_some()) {
                    notes.add(format!("{name}:{number}: this row has no number, and was left out"));
                }
                captions.insert(number, Caption::parse(line));
            }
            _ if has_dashes && !has_labels && is_dashed(line) => rows += &line.replace('-', "."),
            _ => rows += line,
        }
        rows.push('\n');
    }
    Ok((Input::from_text(&name, rows).noting(&notes), captions))
}

fn is_letters(line: &str) -> bool {
    let words: Vec<_> =
        line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty()).collect();
    words.len() > 2
        && words.len() <= MAX_SIDE.into()
        && words
            .iter()
            .zip(b'a'..)
            .all(|(word, letter)| word.as_bytes().eq_ignore_ascii_case(&[letter]))
}

/// What follows the number at the start of a row.
fn after_number(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '|']);
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < line.len()).then(|| rest.strip_prefix([',', ';', '\t']).unwrap_or(rest))
}

/// Whether the board has a line of letters, and its numbers on the left, as `show` prints it.
pub fn is_labelled(head: &str) -> bool {
    let lines = head.lines().filter(|line| line.contains(char::is_alphanumeric));
    let number = |line: &str| {
        let line = line.trim_start_matches([' ', '|']);
        line[..line.find(|c: char| !c.is_ascii_digit())?].parse::<u8>().ok()
    };
    // Stones may be numbers too, but not three in a row that count.
    let counts = |numbers: &[Option<u8>]| match *numbers {
        [Some(a), Some(b), Some(c)] => a.abs_diff(b) == 1 && a.abs_diff(c) == 2 && a.max(c) > 2,
        _ => false,
    };
    let is_shown = |lines: &[&str]| (0..lines.len()).any(|at| starts_as_shown(&lines[at..]));
    is_shown(&head.lines().collect::<Vec<_>>())
        || lines.clone().any(is_letters)
            && lines.map(number).collect::<Vec<_>>().windows(3).any(counts)
}

/// Whether `lines` start with letters above rows that count down to 1, however small the board.
fn starts_as_shown(lines: &[&str]) -> bool {
    let words = |at: usize| -> Vec<_> {
        let words = lines.get(at).into_iter().flat_map(|line| line.split([' ', '[', ']']));
        words.filter(|word| !word.is_empty()).collect()
    };
    let (letters, height) = (words(0), words(1).first().and_then(|word| word.parse().ok()));
    let is_row = |at: usize, height: usize| {
        words(at).len() == letters.len() + 1 && words(at)[0].parse() == Ok(height + 1 - at)
    };
    !letters.is_empty()
        && letters.iter().zip(b'a'..=b'z').all(|(word, letter)| word.as_bytes() == [letter])
        && height.is_some_and(|height: u8| {
            height > 0 && (1..=height.into()).all(|at| is_row(at, height.into()))
        })
}

/// Whether `line` has nothing but stones and dashes.
fn is_dashed(line: &str) -> bool {
    line.chars().all(|c| "-XOxo●○ ".contains(c))
}

/// Whether dashes are the empty points, so that a line of them is a row and not a rule.
fn has_dashed_rows(head: &str) -> bool {
    head.lines()
        .any(|line| is_dashed(line) && line.contains('-') && line.contains(|c| !"- ".contains(c)))
}
