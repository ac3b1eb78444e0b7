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
pub(super) const MARKED: Style = black_on(GOLD);
/// Those that it draws a conclusion about.
pub(super) const TARGET: Style = black_on(209);
/// Inverted, so that it shows without colours too.
pub(super) const CURSOR: Style = colored(27).bg_color(ON_PAPER.get_bg_color()).invert().bold();
/// For what must be black or white, whatever the terminal's own colours are.
pub(super) const ON_PAPER: Style = black_on(WHITE);
pub(super) const ON_BLACK: Style = colored(WHITE).bg_color(ON_PAPER.get_fg_color());

// Colours of the fixed palette.
pub(super) const BLACK: u8 = 16;
pub(super) const WHITE: u8 = 231;
pub(super) const SHADE: u8 = 252;
const GOLD: u8 = 220;
/// Under lines of each family, and under their bulbs. The cursor leaves these as they are.
pub(super) const BANDS: [(u8, u8); 4] = [(222, 215), (193, 149), (219, 177), (123, 80)];

pub(super) const fn colored(color: u8) -> Style {
    Ansi256Color(color).on_default()
}

pub(super) const fn black_on(background: u8) -> Style {
    colored(BLACK).bg_color(Some(Color::Ansi256(Ansi256Color(background))))
}

pub(super) fn background(style: Style) -> Option<u8> {
    match style.get_bg_color()? {
        Color::Ansi256(Ansi256Color(color)) => Some(color),
        _ => None,
    }
}

pub(super) fn is_band(style: Style) -> bool {
    BANDS.iter().any(|&(line, bulb)| [Some(line), Some(bulb)].contains(&background(style)))
}

/// `style` on a ground that is a little darker, if its ground is only a tint.
pub(super) fn shaded(style: Style) -> Style {
    /// One step down in each of red, green and blue.
    const DARKER: u8 = 36 + 6 + 1;
    let color = match (style.get_bg_color(), background(style)) {
        _ if is_band(style) => return style,
        (None, _) => 254,
        (_, Some(grey @ 240..)) => grey - 2,
        (_, Some(tint @ 145..WHITE)) if tint != GOLD && (tint - BLACK) % 6 >= 3 => tint - DARKER,
        _ => return style,
    };
    style.bg_color(Some(color.into()))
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
