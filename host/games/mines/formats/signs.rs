//! What the cells of a grid stand for, and so whether it is a mine map or a position.

use anyhow::{Context, Result, ensure};
use gridlet_core::mines::{MAX_CLUE, Rules, Tile};
use gridlet_core::{Cell, Size};

use super::Content;
use super::heading::Heading;
use crate::input::{GridSyntax, excerpt};

#[derive(Clone, PartialEq, Eq)]
pub enum Sign {
    Number(u8),
    /// A clue that is no small number, as [`spelled`] writes it.
    Label(String),
    /// An open cell that shows `?`.
    Hidden,
    Covered,
    /// An `x`, which some write for a covered cell and some for a mine.
    Cross,
    Flag,
    Mine,
    Hole,
    /// A dot or an empty cell, whose meaning depends on the others.
    Blank,
}

/// An open cell that shows `?`, which alone would be a covered one.
pub const HIDDEN: &str = "~";

/// The word for a cell that shows `text`. It has nothing that could part cells or start a comment.
pub fn spelled(text: &str) -> String {
    if text.parse().is_ok_and(|shown: u8| shown <= MAX_CLUE && shown.to_string() == text) {
        return text.into();
    }
    let spell = |byte: u8| match byte.is_ascii_alphanumeric() || b"+-".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    format!("@{}", text.bytes().map(spell).collect::<String>())
}

impl Sign {
    /// What it stands for in `cell` of a position.
    pub fn tile(&self, rules: Rules<'_>, cell: Cell) -> Result<Tile> {
        let word = match self {
            Self::Number(shown) if rules.label(0).is_none() => return Ok(Tile::Open(*shown)),
            Self::Number(shown) => &shown.to_string(),
            Self::Label(word) => word,
            Self::Hidden => return Ok(Tile::Hidden),
            Self::Flag => return Ok(Tile::Flagged),
            Self::Hole => return Ok(Tile::Hole),
            Self::Covered | Self::Cross | Self::Mine | Self::Blank => return Ok(Tile::Covered),
        };
        let shown =
            (0..=u8::MAX).find(|&shown| rules.label(shown).is_some_and(|it| spelled(it) == *word));
        let text = excerpt(word.trim_start_matches('@'));
        shown
            .map(Tile::Open)
            .with_context(|| format!("in {cell}, `{text}` is not a cell under these rules"))
    }
}

pub fn sign(word: &str) -> Option<Sign> {
    let is_spelled = |c: char| c.is_ascii_alphanumeric() || "+-%".contains(c);
    Some(match word.as_bytes() {
        &[digit @ b'0'..=b'9'] => Sign::Number(digit - b'0'),
        [b'@', ..] => word[1..].chars().all(is_spelled).then(|| Sign::Label(word.into()))?,
        _ => return other_sign(without_point(word)),
    })
}

fn other_sign(word: &str) -> Option<Sign> {
    Some(match word {
        HIDDEN => Sign::Hidden,
        "?" | "H" | "h" | "#" | "null" | "None" | "nil" => Sign::Covered,
        "x" | "X" => Sign::Cross,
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

pub fn is_sign(word: &str) -> bool {
    sign(word).is_some()
}

fn is_cell<const HASH: bool, const CROSS: bool>(word: &str) -> bool {
    is_sign(word) && (HASH || word != "#") && (CROSS || sign(word) != Some(Sign::Cross))
}

/// For text that holds nothing but a board.
pub const STRICT: GridSyntax = GridSyntax { is_cell: is_sign, run_together: true };

/// The cells of a file that begins with `head`. A `#` or an `x` is one only if some row shows that it
/// is, since they also start comments and stand in titles.
pub fn syntax(head: &str) -> GridSyntax {
    let rows_of = |signs: &str| -> Vec<String> {
        let row = |line: &str| {
            let cells: String = line.chars().filter(|&c| !",;|\"'[] \t".contains(c)).collect();
            let is_row = cells.chars().all(|c| c.is_ascii_digit() || signs.contains(c));
            if is_row && Heading::of_line(0, line).is_none() { cells } else { String::new() }
        };
        head.lines().map(row).collect()
    };
    let rows = rows_of("#.Ff_");
    let is_open = |c: char| c.is_ascii_digit() || c == '.';
    let covers_after_number = |row: &String| {
        row.matches('#').count() > 1 && row.find(is_open).is_some_and(|at| row[at..].contains('#'))
    };
    let line_up = |pair: &[String]| {
        pair[0].len() == pair[1].len()
            && pair.concat().contains('#')
            && pair.concat().contains(is_open)
    };
    let has_hashes = rows.iter().any(covers_after_number) || rows.windows(2).any(line_up);
    let has_crosses = rows_of("xX.Ff_?Hh*").iter().any(|row| row.contains(['x', 'X']));
    let is_cell = match (has_hashes, has_crosses) {
        (true, true) => is_cell::<true, true>,
        (true, false) => is_cell::<true, false>,
        (false, true) => is_cell::<false, true>,
        (false, false) => is_cell::<false, false>,
    };
    GridSyntax { is_cell, run_together: true }
}

/// Whether it cannot stand for a mine or for the lack of one.
fn is_clue(sign: &Sign) -> bool {
    matches!(sign, Sign::Number(2..) | Sign::Label(_) | Sign::Hidden)
}

/// Whether empty cells are padding beside `words`, none of which is empty, on a board of so many
/// `mines`. `None` if they could as well be cells.
pub fn are_padding<'a>(
    words: impl Iterator<Item = &'a String>,
    mines: Option<u16>,
) -> Option<bool> {
    let signs: Vec<_> = words.filter_map(|word| sign(word)).collect();
    let has = |sign| signs.contains(&sign);
    let ones = signs.iter().filter(|&sign| *sign == Sign::Number(1)).count();
    if has(Sign::Blank) {
        // Dots already stand for whatever an empty cell could.
        Some(true)
    } else if has(Sign::Mine) || has(Sign::Covered) || has(Sign::Cross) {
        has(Sign::Number(0)).then_some(true)
    } else if has(Sign::Flag) || signs.iter().any(is_clue) {
        // A position, which has no other covered cells.
        Some(false)
    } else {
        // Without the empty cells it is a map, and with them a position, which needs a total.
        (mines.map(usize::from) != Some(ones)).then_some(mines.is_none())
    }
}

/// Tells a map from a position by the cells that it uses, and by the `mines` that it is said to have.
pub fn interpret(size: Size, rows: &[Vec<String>], mines: Option<u16>) -> Result<Content> {
    let signs: Vec<_> = rows.iter().flatten().filter_map(|word| sign(word)).collect();
    let cells = || size.cells().zip(signs.iter().cloned());
    let marked = |mark| cells().filter(move |(_, sign)| *sign == mark).map(|(cell, _)| cell);
    let has = |sign| signs.contains(&sign);
    let (has_covers, has_blanks, has_zeros) =
        (has(Sign::Covered) || has(Sign::Cross), has(Sign::Blank), has(Sign::Number(0)));
    let is_position = has_covers || has(Sign::Flag);

    if has(Sign::Mine) {
        ensure!(
            !is_position,
            "`*` belongs in a mine map, but covered and flagged cells in a position"
        );
        let is_shown = |sign: &Sign| matches!(sign, Sign::Number(_) | Sign::Label(_));
        let mut numbers: Vec<_> = cells().filter(|(_, sign)| is_shown(sign)).collect();
        ensure!(
            !has(Sign::Hidden),
            "a map names the cells that show `?` after `hidden`, in its start line"
        );
        // Among zeros alone, a zero only means "no mine".
        if numbers.iter().all(|(_, sign)| *sign == Sign::Number(0)) {
            numbers.clear();
        }
        return Ok(Content::Map { mines: marked(Sign::Mine).collect(), numbers });
    }

    let has_clues = signs.iter().any(|sign| matches!(sign, Sign::Number(1..)));
    let crosses = marked(Sign::Cross).count();
    ensure!(
        crosses == 0
            || has(Sign::Covered)
            || has_clues && !has_blanks
            || mines.is_some_and(|mines| crosses > usize::from(mines)),
        "an `x` may be a mine or a covered cell here; write `*` for a mine, or `?` for a covered cell"
    );

    if !is_position && !signs.iter().any(is_clue) {
        let ones: Vec<_> = marked(Sign::Number(1)).collect();
        // Blanks beside zeros are a position's covered cells, and so may others be, given a total.
        let total = mines.filter(|_| has_blanks).map(usize::from);
        if !(has_blanks && has_zeros) && total.is_none_or(|total| total == ones.len()) {
            ensure!(
                total.is_none() || ones.is_empty(),
                "a `1` may be a mine or a number here; write `*` for a mine, or `?` for a covered cell"
            );
            return Ok(Content::Map { mines: ones, numbers: Vec::new() });
        }
    }

    // A blank stands for whichever of the two the grid has no other sign for.
    let blank =
        if has_covers { (!has_zeros).then_some(Sign::Number(0)) } else { Some(Sign::Covered) };
    let settled = |(cell, sign)| match sign {
        Sign::Blank => (blank.clone()).with_context(|| {
            format!("{cell} is blank: write `?` if it is covered, or `0` if open")
        }),
        sign => Ok(sign),
    };
    Ok(Content::Position(cells().map(settled).collect::<Result<_>>()?))
}
