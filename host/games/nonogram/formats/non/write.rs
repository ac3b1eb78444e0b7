//! Writing `.non`.

use std::fmt::Write;

use crate::games::nonogram::palette::{Palette, letter};
use crate::games::nonogram::sheet::{CREDITS, Sheet, spell_clue};
use crate::games::nonogram::terms::Terms;
use crate::render::printable;

pub fn write(sheet: &Sheet, terms: Terms) -> String {
    let palette = &sheet.look.palette;
    let in_color = sheet.colors() > 1 || *palette != Palette::default();
    // The width comes first, since a repeated key is what starts the next puzzle of a file.
    let mut text = format!("width {}\nheight {}\n", sheet.size.width(), sheet.size.height());
    let mut line =
        |line: std::fmt::Arguments<'_>| writeln!(text, "{line}").expect("a string takes any text");
    for (key, value) in CREDITS.iter().filter_map(|(key, _)| sheet.look.credits.get_key_value(*key))
    {
        let value =
            printable(value).replace('&', "&amp;").replace('"', "&quot;").replace('\n', " ");
        line(format_args!("{key} \"{value}\""));
    }
    terms.spelled().for_each(|(key, value)| line(format_args!("{key} {value}")));
    if let Some(paper) = palette.paper {
        line(format_args!("color 0 {paper}"));
    }
    for color in (1..=sheet.colors()).filter(|_| in_color) {
        line(format_args!("color {} {}", letter(color), palette.rgb(color)));
    }
    for (heading, clues) in [("rows", &sheet.rows), ("columns", &sheet.columns)] {
        line(format_args!("\n{heading}"));
        clues.iter().for_each(|clue| line(format_args!("{}", spell_clue(clue, in_color, ","))));
    }
    let symbol = |value: Option<u8>| match value {
        None => '?',
        Some(0) => '0',
        Some(color) if in_color || color > 1 => letter(color),
        Some(_) => '1',
    };
    if !sheet.givens.is_empty() {
        line(format_args!(
            "\ngivens \"{}\"",
            sheet.given_cells().into_iter().map(symbol).collect::<String>()
        ));
    }
    if let Some(picture) = &sheet.picture {
        line(format_args!(
            "\ngoal \"{}\"",
            picture.iter().map(|&color| symbol(Some(color))).collect::<String>()
        ));
    }
    text + "\n"
}
