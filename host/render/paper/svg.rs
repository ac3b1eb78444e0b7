//! Pages as one SVG document.

use gridlet_core::scene::{Align, Pen, Point, Rgb};

use super::booklet::MM;
use super::drawing::{DASH, Element, Page, Placed};
use crate::render::escape_xml;

pub(super) fn write(pages: &[Page], size: Point) -> String {
    let (width, height) = (size.x, size.y * pages.len() as i32);
    let [across, down] = [width, height].map(|length| f64::from(length) / f64::from(MM));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}mm\" height=\"{down}mm\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    for (number, page) in (0..).zip(pages) {
        for Placed { drawing, scale, shift } in page {
            let (x, y) = (shift.x, shift.y + number * size.y);
            svg += &format!("<g transform=\"translate({x} {y}) scale({scale:.5})\">\n");
            svg.extend(drawing.elements.iter().map(|(element, pen)| tag(element, *pen) + "\n"));
            svg += "</g>\n";
        }
    }
    svg + "</svg>\n"
}

fn tag(element: &Element, pen: Pen) -> String {
    let color = |color: Option<Rgb>| color.map_or("none".into(), |color| color.to_string());
    let (stroke, fill) = (color(pen.stroke), color(pen.fill));
    let mut paint = format!(r#"stroke="{stroke}" stroke-width="{}" fill="{fill}""#, pen.width);
    paint.extend(pen.is_dashed.then(|| format!(r#" stroke-dasharray="{DASH} {DASH}""#)));
    let points = |points: &[Point]| {
        points.iter().map(|Point { x, y }| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
    };
    match element {
        &Element::Line(from, to) => {
            format!(r#"<polyline points="{}" {paint}/>"#, points(&[from, to]))
        }
        Element::Polygon(corners) => format!(r#"<polygon points="{}" {paint}/>"#, points(corners)),
        Element::Circle(Point { x, y }, radius) => {
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
        }
        Element::Text { at: Point { x, y }, text, height, align } => {
            let anchor = match align {
                Align::Start => "start",
                Align::Middle => "middle",
                Align::End => "end",
            };
            format!(
                r#"<text x="{x}" y="{y}" font-size="{height}" text-anchor="{anchor}" fill="{fill}">{}</text>"#,
                escape_xml(text)
            )
        }
    }
}
