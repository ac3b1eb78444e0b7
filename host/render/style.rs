//! How a character looks. Meaning must never rest on colour alone.

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use gridlet_core::scene::{Rgb, Tone};

pub const PLAIN: Style = Style::new();
/// Labels, grid lines, empty cells and finished clues.
pub const FAINT: Style = PLAIN.dimmed();
/// What the puzzle gives.
pub const STRONG: Style = PLAIN.bold();

// Mid-tones of the fixed palette, which read on light and on dark terminals.
pub(super) const RED: Style = colored(196);
pub(super) const ORANGE: Style = colored(166);
pub(super) const GREEN: Style = colored(28);
pub(super) const TEAL: Style = colored(30);
pub(super) const BLUE: Style = colored(33);
pub(super) const PURPLE: Style = colored(135);
pub(super) const GREY: Style = colored(244);
/// The cells of a hint.
pub(super) const MARKED: Style = black_on(222);

const fn colored(color: u8) -> Style {
    Ansi256Color(color).on_default()
}

pub(super) const fn black_on(background: u8) -> Style {
    colored(16).bg_color(Some(Color::Ansi256(Ansi256Color(background))))
}

/// Black on the colour of the fixed palette that is nearest to a pale one.
pub(super) fn pale(Rgb(rgb): Rgb) -> Style {
    black_on(16 + rgb.iter().fold(0, |index, level| 6 * index + level.saturating_sub(35) / 40))
}

/// Ink with a text colour of its own, so that it reads on any terminal.
pub(super) fn swatch(ink: Rgb) -> Style {
    let terminal = |Rgb([red, green, blue])| Color::Rgb(RgbColor(red, green, blue));
    terminal(ink.contrast()).on(terminal(ink))
}

pub(super) fn of(tone: Tone, color: impl Fn(u8) -> Rgb) -> Style {
    const HUES: [Style; 6] = [BLUE, GREEN, RED, PURPLE, ORANGE, TEAL];
    match tone {
        Tone::Given => STRONG,
        Tone::Entered => BLUE,
        Tone::Faint => FAINT,
        Tone::Right => GREEN,
        Tone::Wrong => RED.bold().underline(),
        Tone::Fatal => RED.bold().invert(),
        Tone::Recent => PLAIN.underline(),
        Tone::Hue(hue) => HUES[usize::from(hue) % HUES.len()].bold(),
        Tone::Color(number) => swatch(color(number)),
        _ => PLAIN,
    }
}
