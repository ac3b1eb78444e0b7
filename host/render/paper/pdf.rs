//! Pages as a PDF.

use anyhow::{Context, Result, anyhow};
use gridlet_core::scene::{Align, Pen, Point, Rgb};
use krilla::geom::{self, PathBuilder, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::TextDirection;
use krilla::{Document, color};

use super::booklet::MM;
use super::drawing::{DASH, Element, Page, Placed};
use super::fonts::Fonts;

/// A PDF measures in points, of which an inch has 72.
const POINTS: f32 = 72.0 / 25.4 / MM as f32;

pub(super) fn write(pages: &[Page], size: Point, title: &str) -> Result<Vec<u8>> {
    let (mut document, mut fonts) = (Document::new(), Fonts::new());
    document.set_metadata(Metadata::new().title(title.into()).creator("gridlet".into()));
    let settings = PageSettings::from_wh(size.x as f32 * POINTS, size.y as f32 * POINTS);
    let settings = settings.context("the page has no area")?;
    for drawings in pages {
        let mut page = document.start_page_with(settings.clone());
        let mut surface = page.surface();
        for Placed { drawing, scale, shift } in drawings {
            let (scale, [x, y]) = (scale * POINTS, floats(*shift).map(|it| it * POINTS));
            surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, x, y));
            let mut elements = drawing.elements.iter();
            let drawn = elements.try_for_each(|(it, pen)| draw(&mut surface, it, *pen, &mut fonts));
            // A surface must be left as it was found, even on the way out.
            surface.pop();
            drawn?;
        }
    }
    document.finish().map_err(|error| anyhow!("the PDF cannot be written: {error:?}"))
}

fn floats(Point { x, y }: Point) -> [f32; 2] {
    [x as f32, y as f32]
}

fn draw(surface: &mut Surface<'_>, element: &Element, pen: Pen, fonts: &mut Fonts) -> Result<()> {
    let paint = |Rgb([red, green, blue])| Paint::from(color::rgb::Color::new(red, green, blue));
    surface.set_fill(pen.fill.map(|fill| Fill { paint: paint(fill), ..Fill::default() }));
    surface.set_stroke(pen.stroke.map(|stroke| Stroke {
        paint: paint(stroke),
        width: pen.width as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: pen.is_dashed.then(|| StrokeDash { array: vec![DASH as f32; 2], offset: 0.0 }),
        ..Stroke::default()
    }));
    let mut path = PathBuilder::new();
    match element {
        &Element::Line(from, to) => polyline(&mut path, &[from, to]),
        Element::Polygon(corners) => {
            polyline(&mut path, corners);
            path.close();
        }
        &Element::Circle(centre, radius) => circle(&mut path, floats(centre), radius as f32),
        Element::Text { at, text, height, align } => {
            let (runs, height, [mut x, y]) = (fonts.runs(text)?, *height as f32, floats(*at));
            let width = height * runs.iter().map(|run| run.advance).sum::<f32>();
            x -= match align {
                Align::Start => 0.0,
                Align::Middle => width / 2.0,
                Align::End => width,
            };
            for run in runs {
                let start = geom::Point::from_xy(x, y);
                surface.draw_text(start, run.font, height, &run.text, false, TextDirection::Auto);
                x += height * run.advance;
            }
        }
    }
    path.finish().iter().for_each(|path| surface.draw_path(path));
    Ok(())
}

fn polyline(path: &mut PathBuilder, points: &[Point]) {
    for (index, [x, y]) in points.iter().copied().map(floats).enumerate() {
        if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
}

fn circle(path: &mut PathBuilder, [x, y]: [f32; 2], radius: f32) {
    /// How far the control points lie from the ends of the Bézier curve nearest to a quarter circle.
    const KAPPA: f32 = 0.552_284_8;
    let (mut dx, mut dy) = (radius, 0.0);
    path.move_to(x + dx, y);
    for _ in 0..4 {
        let (from, to) = ([x + dx, y + dy], [x - dy, y + dx]);
        let (a, b) = ([from[0] - KAPPA * dy, from[1] + KAPPA * dx], [KAPPA * dx, KAPPA * dy]);
        path.cubic_to(a[0], a[1], to[0] + b[0], to[1] + b[1], to[0], to[1]);
        (dx, dy) = (-dy, dx);
    }
    path.close();
}
