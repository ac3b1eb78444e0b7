//! Tells the words of a file from its boards: titles, and the headings of goals.

use crate::games::slide::labels::Alphabet;

const GOAL_WORDS: [&str; 5] = ["goal", "target", "final", "目标", "目标状态"];
/// Words that may stand beside those in a heading.
const FILLERS: [&str; 7] = ["the", "state", "position", "board", "grid", "layout", "configuration"];

/// Whether `c` is a letter that cannot be a blank.
pub fn is_wordy(c: char) -> bool {
    c.is_alphabetic() && !matches!(c, 'x' | 'X')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_among(list: &[&str], word: &str) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn names_goal(text: &str) -> bool {
    words(text).any(|word| is_among(&GOAL_WORDS, word))
}

fn is_heading_word(word: &str) -> bool {
    names_goal(word) || is_among(&FILLERS, word)
}

/// Whether `line` is only a goal's heading, written as a comment or in Markdown: `## Goal`.
pub fn is_marked_goal(line: &str) -> bool {
    line.trim_start().starts_with(['#', '*', '/'])
        && !line.contains(|c: char| c.is_ascii_digit())
        && words(line).all(is_heading_word)
        && names_goal(line)
}

/// Splits off a label such as `start`, `Goal state:` or `int goal[9] =`, and tells whether it
/// names a goal.
pub fn heading(line: &str) -> Option<(bool, &str)> {
    if let Some((name, value)) = line.split_once('=')
        && names_goal(name)
        && (value.contains(['[', '{', '(']) || words(name).all(is_heading_word))
    {
        return Some((true, value.trim_start()));
    }
    let (mut rest, mut is_goal) = (line.trim_start(), false);
    let first = words(rest).next().filter(|word| rest.starts_with(word))?.to_lowercase();
    while let Some(word) = words(rest).next().filter(|word| rest.starts_with(word))
        && (is_heading_word(word) || word.eq_ignore_ascii_case("start"))
    {
        is_goal |= names_goal(word);
        rest = &rest[word.len()..];
        // `goal_state` is one label, but `goal _ 1 2` starts with a blank.
        let next = rest.strip_prefix('_').filter(|next| next.starts_with(char::is_alphabetic));
        rest = next.unwrap_or(rest).trim_start_matches([':', '=', ' ']);
    }
    // `Target practice` and `Final 3` are only titles, since a board has four cells or more.
    let is_board = rest.contains(['/', '[']) || rest.len() > 3 && !rest.contains(is_wordy);
    (first == "goal" || first == "start" || is_goal && (rest.is_empty() || is_board))
        .then_some((is_goal, rest))
}

/// Tells words from a row of blocks, whose letters stand alone or all touch.
pub fn is_title(line: &str, alphabet: Alphabet) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let words: Vec<_> =
        line.split([' ', '\t', ',', ';', '=']).filter(|word| !word.is_empty()).collect();
    let is_capitalized = |word: &str| {
        word.len() > 4
            && word.starts_with(char::is_uppercase)
            && word.contains(|c| alphabet.is_small_name(c))
            && !word.chars().skip(1).any(char::is_uppercase)
    };
    // One bad word among cells spoils its row, and does not make it a title.
    let cells = words.iter().filter(|word| alphabet.parse(word).is_some()).count();
    match words[..] {
        [word] if !line.contains([',', ';']) => {
            is_word(&word.trim_end_matches(':')) && is_capitalized(word)
        }
        _ if 3 * cells > 2 * words.len() => false,
        _ => words.iter().any(is_word) && !line.contains(['[', '|']),
    }
}
