//! OpenSudoku collections.

use anyhow::{Context, Result, ensure};
use roxmltree::Document;

use super::{Found, digits};
use crate::games::sudoku::description::Description;
use crate::input::{Input, xml_depth};

const DEEPEST: usize = 64;

pub fn is_xml(head: &str) -> bool {
    head.trim_start().starts_with('<')
}

pub fn read(input: Input, found: Found) -> Result<()> {
    let name = input.name().to_owned();
    let text = input.xml()?;
    ensure!(xml_depth(&text) <= DEEPEST, "{name} nests its elements more than {DEEPEST} deep");
    // The parser refuses a DTD, so no entity can expand.
    let skipped = text.len() - text.trim_start().len();
    let document =
        Document::parse(&text[skipped..]).with_context(|| format!("{name} is not sound XML"))?;
    let (mut line, mut counted) = (1, 0);
    for game in document.descendants().filter(|node| node.has_tag_name("game")) {
        let start = skipped + game.range().start;
        line += text[counted..start].matches('\n').count();
        counted = start;
        let data = game.attribute("data").context("the game has no `data`");
        if found(line, data.and_then(|data| puzzle(data.trim()))).is_break() {
            break;
        }
    }
    Ok(())
}

/// A collection has a digit for each cell. The app's own export has `version: 1`, and then for
/// each cell its digit, its pencil marks, and whether a player may change it, parted by bars.
fn puzzle(data: &str) -> Result<Description> {
    let Some(versioned) = data.strip_prefix("version:") else { return digits::from_word(data) };
    let is_separator = |c: char| c == '|' || c.is_whitespace();
    let fields: Vec<_> =
        versioned.split(is_separator).filter(|it| !it.is_empty()).skip(1).collect();
    let per_cell = fields.len() / 81;
    ensure!(per_cell >= 3 && fields.len() % 81 == 0, "the game's `data` does not have 81 cells");
    let (mut givens, mut has_entries) = (String::new(), false);
    for cell in fields.chunks(per_cell) {
        let (digit, editable) = (cell[0], cell[per_cell - 1]);
        ensure!(digit.len() == 1 && matches!(editable, "0" | "1"), "the game's `data` is damaged");
        givens.push_str(if editable == "0" { digit } else { "0" });
        has_entries |= editable == "1" && digit != "0";
    }
    let mut puzzle = digits::from_word(&givens)?;
    puzzle.notes.extend(has_entries.then(|| digits::ENTRIES_LEFT_OUT.into()));
    Ok(puzzle)
}
