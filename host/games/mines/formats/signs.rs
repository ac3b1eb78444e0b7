//! What the cells of a grid stand for, and so whether it is a mine map or a position.

use anyhow::{Context, Result, ensure};
use gridlet_core::Size;
use gridlet_core::mines::{MAX_CLUE, Tile};

use super::Content;
use crate::input::GridSyntax;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Number(u8),
    Covered,
    Flag,
    Mine,
    Hole,
    /// A dot or an empty cell, whose meaning depends on the others.
    Blank,
}

fn sign(word: &str) -> Option<Sign> {
    Some(match without_point(word) {
        "?" | "H" | "h" | "#" | "null" | "None" | "nil" => Sign::Covered,
        "F" | "f" => Sign::Flag,
        "*" => Sign::Mine,
        "_" | "hole" => Sign::Hole,
        "." | "" => Sign::Blank,
        "false" | "False" | "FALSE" | "0" => Sign::Number(0),
        "true" | "True" | "TRUE" => Sign::Number(1),
        number if number.starts_with(['0', '+']) => return None,
        number => Sign::Number(number.parse().ok().filter(|&shown| shown <= MAX_CLUE)?),
    })
}

/// `1` for `1.0`, which a spreadsheet may write beside cells that are no numbers.
fn without_point(word: &str) -> &str {
    let whole = word.trim_end_matches('0').strip_suffix('.').filter(|_| word.ends_with('0'));
    whole.filter(|whole| whole.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(word)
}

/// The cells of a file that begins with `head`. A `#` is one only if some row shows that it is,
/// since it otherwise starts a comment.
pub fn syntax(head: &str) -> GridSyntax {
    let has_covers = |line: &str| {
        let is_row = line.chars().all(|c| c.is_ascii_digit() || "#.Ff_,;|\"'[] \t".contains(c));
        let first_open = line.find(|c: char| c.is_ascii_digit() || c == '.');
        is_row
            && line.matches('#').count() > 1
            && first_open.is_some_and(|at| line[at..].contains('#'))
    };
    let is_cell: fn(&str) -> bool = if head.lines().any(has_covers) {
        |word| sign(word).is_some()
    } else {
        |word| word != "#" && sign(word).is_some()
    };
    GridSyntax { is_cell, run_together: true }
}

/// Tells a map from a position by the cells that it uses, and by the `mines` that its heading claims.
pub fn interpret(size: Size, rows: &[Vec<String>], mines: Option<u16>) -> Result<Content> {
    let signs: Vec<_> = rows.iter().flatten().filter_map(|word| sign(word)).collect();
    let cells = || size.cells().zip(signs.iter().copied());
    let marked = |mark| cells().filter(move |&(_, sign)| sign == mark).map(|(cell, _)| cell);
    let has = |sign| signs.contains(&sign);
    let (has_covers, has_blanks, has_zeros) =
        (has(Sign::Covered), has(Sign::Blank), has(Sign::Number(0)));
    let is_position = has_covers || has(Sign::Flag);

    if has(Sign::Mine) {
        ensure!(
            !is_position,
            "`*` belongs in a mine map, but covered and flagged cells in a position"
        );
        let number =
            |(cell, sign)| if let Sign::Number(shown) = sign { Some((cell, shown)) } else { None };
        let mut numbers: Vec<_> = cells().filter_map(number).collect();
        // Among zeros alone, a zero only means "no mine".
        if numbers.iter().all(|&(_, shown)| shown == 0) {
            numbers.clear();
        }
        return Ok(Content::Map { mines: marked(Sign::Mine).collect(), numbers });
    }

    if !is_position && !signs.iter().any(|sign| matches!(sign, Sign::Number(2..))) {
        let ones: Vec<_> = marked(Sign::Number(1)).collect();
        // With a total of mines, the blanks may be a position's covered cells.
        let total = mines.filter(|_| has_blanks).map(usize::from);
        if total.is_none_or(|total| total == ones.len() && !has_zeros) {
            ensure!(
                total.is_none() || ones.is_empty(),
                "a `1` may be a mine or a number here; write `*` for a mine, or `?` for a covered cell"
            );
            return Ok(Content::Map { mines: ones, numbers: Vec::new() });
        }
    }

    // A blank stands for whichever of the two the grid has no other sign for.
    let blank =
        if has_covers { (!has_zeros).then_some(Tile::Open(0)) } else { Some(Tile::Covered) };
    let tile = |(cell, sign)| match sign {
        Sign::Number(shown) => Ok(Tile::Open(shown)),
        Sign::Covered | Sign::Mine => Ok(Tile::Covered),
        Sign::Flag => Ok(Tile::Flagged),
        Sign::Hole => Ok(Tile::Hole),
        Sign::Blank => blank.with_context(|| {
            format!("{cell} is blank: write `?` if it is covered, or `0` if open")
        }),
    };
    Ok(Content::Position(cells().map(tile).collect::<Result<_>>()?))
}
