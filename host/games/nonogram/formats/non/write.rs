//! Writing `.non`.

use crate::games::nonogram::palette::{Palette, letter};
use crate::games::nonogram::sheet::{CREDITS, Sheet, spell_clue};
use crate::games::nonogram::terms::Terms;
use crate::render::printable;

pub fn write(sheet: &Sheet, terms: Terms) -> String {
    let palette = &sheet.look.palette;
    let in_color = sheet.colors() > 1 || *palette != Palette::default();
    // The width comes first, since a repeated key is what starts the next puzzle of a file.
    let (width, height) = (sheet.size.width(), sheet.size.height());
    let mut lines = vec![format!("width {width}\nheight {height}")];
    for (key, _) in CREDITS {
        let Some(text) = sheet.look.credits.get(key) else { continue };
        let text = printable(text).replace('&', "&amp;").replace('"', "&quot;").replace('\n', " ");
        lines.push(format!("{key} \"{text}\""));
    }
    lines.extend(terms.spelled().map(|(key, value)| format!("{key} {value}")));
    lines.extend(palette.paper.map(|paper| format!("color 0 {paper}")));
    let inks = (1..=sheet.colors()).filter(|_| in_color);
    lines.extend(inks.map(|color| format!("color {} {}", letter(color), palette.rgb(color))));
    for (heading, clues) in [("rows", &sheet.rows), ("columns", &sheet.columns)] {
        lines.push(format!("\n{heading}"));
        lines.extend(clues.iter().map(|clue| spell_clue(clue, in_color, ",")));
    }
    let symbol = |value: Option<u8>| match value {
        None => '?',
        Some(0) => '0',
        Some(color) if in_color || color > 1 => letter(color),
        Some(_) => '1',
    };
    let [goal, givens] = sheet.grids();
    for (key, cells) in [("givens", givens), ("goal", goal)] {
        let text = cells.map(|cells| String::from_iter(cells.into_iter().map(symbol)));
        lines.extend(text.map(|text| format!("\n{key} \"{text}\"")));
    }
    lines.join("\n") + "\n\n"
}
