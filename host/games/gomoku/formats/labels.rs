//! What stands around a grid: the labels that `show` prints, and the caption under it.

use std::collections::BTreeMap;

use anyhow::Result;
use gridlet_core::gomoku::MAX_SIDE;
use gridlet_core::{Player, Size};

use super::{Boards, grid};
use crate::games::gomoku::{COLORS, explain};
use crate::input::{Input, excerpt, tidy};
use crate::notation::parse_size;

/// How the caption of a grid starts. Other programs take it for a comment.
const CAPTION: &str = "# Board ";

/// What the line under a grid says of it.
#[derive(Clone, Copy, Default)]
pub struct Caption {
    pub size: Option<Size>,
    pub to_move: Option<Player>,
}

impl Caption {
    fn parse(line: &str) -> Self {
        let size = line.strip_prefix(CAPTION).and_then(|rest| rest.split('.').next());
        let moves = |&player: &Player| {
            let side = explain::SIDES[player as usize];
            // Where colours are shared, `show` names a side without its mark.
            line.contains(&format!("{side} to "))
                || line.starts_with(&format!("{} to ", &side[..5]))
        };
        Self {
            size: size.and_then(|size| parse_size(size, MAX_SIDE).ok()),
            to_move: COLORS.into_iter().map(|(_, player)| player).find(moves),
        }
    }
}

pub fn caption(size: Size, to_move: Player) -> String {
    format!("{CAPTION}{size}. {} to move.\n", explain::SIDES[to_move as usize])
}

/// The same lines with only the points left in them, and the captions between, by their lines.
pub fn strip(
    input: Input,
    head: &str,
    boards: &Boards<'_>,
) -> Result<(Input, BTreeMap<usize, Caption>)> {
    // Where dashes are the empty points, a line of them is a row and not a rule.
    let is_dashed = |line: &str| line.chars().all(|c| "-XOxo●○ ".contains(c));
    let is_mixed = |line: &str| line.contains('-') && line.contains(|c| !"- ".contains(c));
    let has_dashes = head.lines().any(|line| is_dashed(line) && is_mixed(line));
    let (has_labels, mut rows, mut captions) = (is_labelled(head), String::new(), BTreeMap::new());
    for (number, line) in (1..).zip(head.lines().map(str::trim)) {
        let is_read =
            (has_labels || line.starts_with(CAPTION)) && Caption::parse(line).to_move.is_some();
        let names_side = [" to move", " to play"].iter().any(|it| line.to_lowercase().contains(it));
        if names_side && !is_read && boards.to_move.is_none() {
            let line = excerpt(line);
            boards.note(number, format!("`{line}` was left out; `--to-move COLOR` names the side"));
        }
    }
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
                    boards.note(number, "this row has no number, and was left out");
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

/// What follows the number at the start of a row.
fn after_number(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '|']);
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < line.len()).then(|| rest.strip_prefix([',', ';', '\t']).unwrap_or(rest))
}

/// Whether the board has a line of letters, and its numbers on the left, as `show` prints it.
pub fn is_labelled(head: &str) -> bool {
    let words =
        |line| str::split(line, [' ', '\t', ',', ';', '|', '[', ']']).filter(|it| !it.is_empty());
    let lines = head.lines().filter(|line| line.contains(char::is_alphanumeric));
    let is_letters = |line| {
        words(line)
            .zip(0..)
            .all(|(word, at)| at < MAX_SIDE && word.as_bytes().eq_ignore_ascii_case(&[b'a' + at]))
    };
    let number = |line: &str| {
        let line = line.trim_start_matches([' ', '|']);
        line[..line.find(|c: char| !c.is_ascii_digit())?].parse::<u8>().ok()
    };
    // Stones may be numbers too, but not three in a row that count, nor one before a whole row.
    let counts = |numbers: &[Option<u8>]| match *numbers {
        [Some(a), Some(b), Some(c)] => a.abs_diff(b) == 1 && a.abs_diff(c) == 2 && a.max(c) > 2,
        _ => false,
    };
    let is_shown = |(letters, row)| {
        is_letters(letters)
            && number(row).is_some()
            && words(row).count() == words(letters).count() + 1
            && words(row).skip(1).all(|word| grid::point(word).is_some())
    };
    lines.clone().zip(lines.clone().skip(1)).any(is_shown)
        || lines.clone().any(is_letters)
            && lines.map(number).collect::<Vec<_>>().windows(3).any(counts)
}
