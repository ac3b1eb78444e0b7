//! The words of a list of moves.

use gridlet_core::Player;
use gridlet_core::gomoku::{Move, PointName};

use crate::games::gomoku::puzzle::CHOICES;
use crate::input::tidy;

/// The list of a game that has no moves yet.
pub const NO_MOVES: &str = "start";
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "0.5-0.5", "*", NO_MOVES];

#[derive(PartialEq)]
pub enum Token {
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

pub fn stones(tokens: &[Token]) -> usize {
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

/// A line without its comment, and without the label or the assignment before its moves.
pub fn content(line: &str) -> String {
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

pub fn tokens(content: &str, has_gravity: bool) -> Vec<Token> {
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
pub fn is_game(tokens: &[Token], content: &str) -> bool {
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
pub fn without_score(content: &str) -> Option<&str> {
    let [moves, score] = content.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let is_digits = moves.bytes().all(|it| matches!(it, b'1'..=b'9'));
    let is_column = moves.len() <= 2
        && score.parse::<u8>().is_ok_and(|it| it > 0)
        && score.len() >= moves.len();
    (is_digits && score.parse::<i8>().is_ok() && !is_column).then_some(moves)
}
