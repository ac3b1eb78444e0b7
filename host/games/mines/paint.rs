//! Boards and heat maps in characters.

use std::collections::BTreeSet;

use gridlet_core::Cell;
use gridlet_core::mines::{Tile, View};

use super::engine::Odds;
use crate::render::{Canvas, Color, GridPainter, Span, Style};

const NUMBERS: [Style; 6] =
    [Style::BLUE, Style::GREEN, Style::RED, Style::PURPLE, Style::ORANGE, Style::TEAL];
/// What covers a cell whose mine would count as other than 1, for each such weight in order.
const HEAVY: [&str; 6] = ["%", "&", "@", "$", "=", "~"];
/// Backgrounds from safe to deadly, all light enough for black text.
const HEAT: [u8; 8] = [120, 157, 193, 229, 222, 216, 210, 203];
/// Up to this many columns, a heat map with percent signs fits a terminal.
const NARROW: u8 = 19;

pub fn mines(count: u16) -> String {
    format!("{count} mine{}", if count == 1 { "" } else { "s" })
}

pub fn caption(canvas: &mut Canvas, text: &str) {
    canvas.push_text(text, Style::PLAIN);
}

/// The weights other than 1, each with its cover.
fn heavy_covers(view: View<'_>) -> Vec<(i8, &'static str)> {
    let weights: BTreeSet<_> =
        view.size().cells().filter_map(|cell| view.rules().weight(cell)).collect();
    let covers = HEAVY.into_iter().chain(std::iter::repeat("?"));
    weights.into_iter().filter(|&weight| weight != 1).zip(covers).collect()
}

/// What the unusual covers mean, to follow a caption.
pub fn key(view: View<'_>) -> String {
    let entry = |&(weight, cover): &(i8, &str)| format!("; a mine under {cover} counts {weight}");
    heavy_covers(view).iter().take(HEAVY.len()).map(entry).collect()
}

fn painter(view: View<'_>, cell_width: usize) -> GridPainter {
    GridPainter {
        cell_width,
        staggered: view.rules().is_hexagonal(),
        ..GridPainter::new(view.size())
    }
}

fn number(view: View<'_>, shown: u8) -> Span {
    match shown {
        0 if view.rules().is_truthful() => (".".into(), Style::FAINT),
        _ => (
            shown.to_string(),
            NUMBERS[usize::from(shown.saturating_sub(1)) % NUMBERS.len()].bold(),
        ),
    }
}

/// The board, with `start` marked if it is still covered.
pub fn board(view: View<'_>, start: Option<Cell>) -> Canvas {
    tiles(view, |cell| view.at(cell), start)
}

pub fn tiles(view: View<'_>, tile: impl Fn(Cell) -> Tile, start: Option<Cell>) -> Canvas {
    let heavy = heavy_covers(view);
    let two_digits = view.size().cells().any(|cell| matches!(tile(cell), Tile::Open(10..)));
    // Columns are easier to find under labels that are not stacked, where the board has the room.
    let wide =
        two_digits || (10..=25).contains(&view.size().width()) && !view.rules().is_hexagonal();
    painter(view, if wide { 2 } else { 1 }).paint(|cell| {
        let cover = heavy.iter().find(|(weight, _)| view.rules().weight(cell) == Some(*weight));
        let (text, style) = match tile(cell) {
            Tile::Open(shown) => return number(view, shown),
            Tile::Covered if start == Some(cell) => ("o", Style::GREEN.bold()),
            Tile::Covered => cover.map_or(("#", Style::PLAIN), |&(_, cover)| (cover, Style::TEAL)),
            Tile::Flagged => (if cover.is_some() { "P" } else { "F" }, Style::ORANGE.bold()),
            Tile::Mine => ("*", Style::STRONG),
            Tile::Exploded => ("X", Style { reverse: true, ..Style::RED.bold() }),
            Tile::WrongFlag => ("f", Style::WRONG),
            _ => (" ", Style::PLAIN),
        };
        (text.into(), style)
    })
}

/// Where `risk` lies on a scale of `levels` colours, whose ends are kept for certainty.
pub fn heat_level(risk: f64, levels: usize) -> usize {
    match risk {
        0.0 => 0,
        1.0 => levels - 1,
        _ => {
            1 + ((risk.sqrt() * 1.2 - 0.2) * (levels - 2) as f64).min((levels - 3) as f64) as usize
        }
    }
}

/// A doubtful cell's risk in whole percent, never 0 or 100.
pub fn whole_percent(risk: f64) -> u8 {
    (100.0 * risk).round().clamp(1.0, 99.0) as u8
}

pub fn heat_map(view: View<'_>, odds: &Odds) -> Canvas {
    let narrow = view.size().width() <= NARROW;
    let mut canvas = painter(view, if narrow { 3 } else { 2 }).paint(|cell| {
        let Some(risk) = odds.risk(cell) else {
            return match view.at(cell) {
                Tile::Open(shown) => number(view, shown),
                _ => (String::new(), Style::PLAIN),
            };
        };
        let text = match risk {
            0.0 => "ok".into(),
            1.0 => "**".into(),
            _ if narrow => format!("{}%", whole_percent(risk)),
            _ => format!("{:02}", whole_percent(risk)),
        };
        let heat = Color::AnsiValue(HEAT[heat_level(risk, HEAT.len())]);
        (text, Style::colored(Color::AnsiValue(16)).on(heat))
    });
    let unit = if narrow { "" } else { "; two digits are a risk in percent" };
    canvas.push_text(&format!("ok is certainly safe, ** certainly a mine{unit}"), Style::FAINT);
    canvas
}
