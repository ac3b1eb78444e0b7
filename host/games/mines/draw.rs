//! Boards and heat maps for print.

use gridlet_core::Cell;
use gridlet_core::mines::{Tile, View};

use super::engine::Odds;
use super::paint;
use crate::render::{Align, Drawing, Pen, Point};

const COVER: &str = "#ddd";
const HEAVY_COVER: &str = "#bbb";
const HEAT: [&str; 8] =
    ["#87e087", "#b9f0a5", "#dcf5a5", "#fff5a5", "#ffd787", "#ffaf87", "#ff8f87", "#f56a6a"];

pub fn board(view: View<'_>, tile: impl Fn(Cell) -> Tile) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.title = paint::mines(view.mine_count());
    for cell in view.size().cells() {
        let Some(weight) = view.rules().weight(cell) else { continue };
        let (tile, (x, y)) = (tile(cell), centre(view, cell));
        let cover = if weight == 1 { COVER } else { HEAVY_COVER };
        outline(&mut drawing, view, cell, if let Tile::Open(_) = tile { "white" } else { cover });
        match tile {
            Tile::Open(0) if view.rules().is_truthful() => {}
            Tile::Open(shown) => {
                drawing.text((x, y), &shown.to_string(), 0.6, Align::Middle, "black")
            }
            Tile::Mine | Tile::Exploded => drawing.circle((x, y), 0.24, Pen::solid("black")),
            Tile::Flagged | Tile::WrongFlag => {
                drawing.polygon(
                    &[(x - 0.12, y - 0.3), (x + 0.28, y - 0.12), (x - 0.12, y + 0.06)],
                    Pen::solid("#c00"),
                );
                drawing.line(&[(x - 0.12, y - 0.3), (x - 0.12, y + 0.3)], Pen::line("black", 0.05));
            }
            _ => {}
        }
        if weight != 1 && !matches!(tile, Tile::Open(_)) {
            drawing.text((x + 0.42, y + 0.3), &format!("×{weight}"), 0.22, Align::End, "#333");
        }
    }
    drawing
}

pub fn heat_map(view: View<'_>, odds: &Odds) -> Drawing {
    let mut drawing = board(view, |cell| view.at(cell));
    for (cell, risk) in odds.ranked() {
        outline(&mut drawing, view, cell, HEAT[paint::heat_level(risk, HEAT.len())]);
        let centre = centre(view, cell);
        match risk {
            0.0 => drawing.text(centre, "safe", 0.32, Align::Middle, "#333"),
            1.0 => drawing.circle(centre, 0.24, Pen::solid("black")),
            _ => drawing.text(
                centre,
                &format!("{}%", paint::whole_percent(risk)),
                0.34,
                Align::Middle,
                "#333",
            ),
        }
    }
    drawing
}

/// The distance from the centre of a hexagon one unit wide to its corners.
const HEX_RADIUS: f64 = 0.577_35;

fn centre(view: View<'_>, cell: Cell) -> Point {
    let (x, y) = Drawing::centre(cell);
    if view.rules().is_hexagonal() {
        (x + f64::from(cell.row % 2) / 2.0, y * 1.5 * HEX_RADIUS)
    } else {
        (x, y)
    }
}

fn outline(drawing: &mut Drawing, view: View<'_>, cell: Cell, fill: &str) {
    let pen = Pen { fill, ..Pen::THIN };
    if !view.rules().is_hexagonal() {
        return drawing.square(cell, pen);
    }
    let (x, y) = centre(view, cell);
    let corners = [(0.0, -1.0), (0.5, -0.5), (0.5, 0.5), (0.0, 1.0), (-0.5, 0.5), (-0.5, -0.5)];
    drawing.polygon(&corners.map(|(right, down)| (x + right, y + down * HEX_RADIUS)), pen);
}
