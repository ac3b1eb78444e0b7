//! Shapes for SVG, measured in cells, and their layout on A4 pages.

use gridlet_core::{Cell, Size};

use super::{escape_xml, wrap};

/// Cells right and down from the board's top left corner. Negative is fine.
pub type Point = (f64, f64);

/// How a shape is outlined and filled. Colours are CSS colours.
#[derive(Clone, Copy, Debug)]
pub struct Pen<'a> {
    pub stroke: &'a str,
    pub width: f64,
    pub fill: &'a str,
    pub dashed: bool,
}

impl<'a> Pen<'a> {
    pub const THIN: Self = Self::line("#777", 0.02);
    pub const THICK: Self = Self::line("black", 0.06);

    pub const fn line(stroke: &'a str, width: f64) -> Self {
        Self { stroke, width, fill: "none", dashed: false }
    }

    pub const fn solid(fill: &'a str) -> Self {
        Self { fill, ..Self::line("none", 0.0) }
    }

    fn attributes(&self) -> String {
        let (stroke, fill) = (escape_xml(self.stroke), escape_xml(self.fill));
        let dashes = if self.dashed { r#" stroke-dasharray="0.08 0.08""# } else { "" };
        format!(r#"stroke="{stroke}" stroke-width="{}" fill="{fill}"{dashes}"#, self.width)
    }
}

/// Which part of a text lies at its point.
#[derive(Clone, Copy, Debug)]
pub enum Align {
    Start,
    Middle,
    End,
}

/// One puzzle or solution. Later shapes cover earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// Printed above the shapes.
    pub title: String,
    elements: Vec<String>,
    least: Point,
    most: Point,
}

impl Drawing {
    pub fn centre(cell: Cell) -> Point {
        (f64::from(cell.column) + 0.5, f64::from(cell.row) + 0.5)
    }

    /// An open path through `points`.
    pub fn line(&mut self, points: &[Point], pen: Pen<'_>) {
        self.path("polyline", points, pen);
    }

    pub fn polygon(&mut self, points: &[Point], pen: Pen<'_>) {
        self.path("polygon", points, pen);
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, pen: Pen<'_>) {
        self.polygon(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)], pen);
    }

    pub fn square(&mut self, cell: Cell, pen: Pen<'_>) {
        self.rectangle((cell.column.into(), cell.row.into()), (1.0, 1.0), pen);
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, pen: Pen<'_>) {
        self.cover(&[(x - radius, y - radius), (x + radius, y + radius)]);
        self.elements.push(format!(
            r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius}" {}/>"#,
            pen.attributes()
        ));
    }

    /// Text of `height`, centred vertically on its point.
    pub fn text(&mut self, (x, y): Point, text: &str, height: f64, align: Align, color: &str) {
        let width = 0.6 * height * text.chars().count() as f64;
        let (anchor, left) = match align {
            Align::Start => ("start", x),
            Align::Middle => ("middle", x - width / 2.0),
            Align::End => ("end", x - width),
        };
        self.cover(&[(left, y - height / 2.0), (left + width, y + height / 2.0)]);
        // Renderers set tiny fonts badly, so the text is set large and scaled down.
        self.elements.push(format!(
            r#"<text transform="translate({x:.2} {:.2}) scale({:.4})" text-anchor="{anchor}" fill="{}">{}</text>"#,
            y + 0.36 * height,
            height / 16.0,
            escape_xml(color),
            escape_xml(text),
        ));
    }

    /// Thin lines between cells, and thick ones around the board and around `blocks`.
    pub fn grid(&mut self, size: Size, blocks: Option<Size>) {
        let block = blocks.unwrap_or(size);
        let (width, height) = (f64::from(size.width()), f64::from(size.height()));
        for (pen, step) in [(Pen::THIN, Size::of::<1, 1>()), (Pen::THICK, block)] {
            for x in (0..size.width()).step_by(step.width().into()).skip(1).map(f64::from) {
                self.line(&[(x, 0.0), (x, height)], pen);
            }
            for y in (0..size.height()).step_by(step.height().into()).skip(1).map(f64::from) {
                self.line(&[(0.0, y), (width, y)], pen);
            }
        }
        self.rectangle((0.0, 0.0), (width, height), Pen::THICK);
    }

    fn path(&mut self, element: &str, points: &[Point], pen: Pen<'_>) {
        self.cover(points);
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
        self.elements.push(format!(
            r#"<{element} points="{}" {}/>"#,
            points.join(" "),
            pen.attributes()
        ));
    }

    fn cover(&mut self, points: &[Point]) {
        for &(x, y) in points {
            self.least = (self.least.0.min(x), self.least.1.min(y));
            self.most = (self.most.0.max(x), self.most.1.max(y));
        }
    }

    /// The drawing, fitted into a frame given in millimetres.
    fn framed(&self, (x, y): Point, (width, height): Point) -> String {
        const TITLE: f64 = 7.0;
        const LARGEST_CELL: f64 = 18.0;
        let extent = (self.most.0 - self.least.0, self.most.1 - self.least.1);
        let scale = (width / extent.0).min((height - TITLE) / extent.1).min(LARGEST_CELL);
        let left = x + (width - extent.0 * scale) / 2.0 - self.least.0 * scale;
        let top = y + TITLE - self.least.1 * scale;
        let mut heading = Self::default();
        if !self.title.is_empty() {
            let size = (width / (0.6 * self.title.chars().count() as f64)).min(4.5);
            heading.text((x + width / 2.0, y + 2.5), &self.title, size, Align::Middle, "black");
        }
        let (heading, shapes) = (heading.elements.concat(), self.elements.join("\n"));
        format!(
            "{heading}<g transform=\"translate({left:.2} {top:.2}) scale({scale:.4})\">\n{shapes}\n</g>\n"
        )
    }
}

/// An SVG document of up to six drawings to an A4 page. Further pages follow below the first,
/// and each has `rules` at its foot.
pub fn page(drawings: &[Drawing], rules: &str) -> String {
    const A4: Point = (210.0, 297.0);
    const MARGIN: f64 = 12.0;
    const LINE: f64 = 4.5;
    const MOST_LINES: usize = 8;
    let mut foot = wrap(rules, 100);
    foot.truncate(MOST_LINES);
    let foot_top = A4.1 - MARGIN - LINE * foot.len() as f64;
    let (columns, rows) = match drawings.len() {
        0 | 1 => (1, 1),
        2 => (1, 2),
        3 | 4 => (2, 2),
        _ => (2, 3),
    };
    let step = ((A4.0 - MARGIN) / columns as f64, foot_top / rows as f64);
    let pages = drawings.len().div_ceil(columns * rows).max(1);
    let (width, height) = (A4.0, A4.1 * pages as f64);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"16\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    for (index, drawing) in drawings.iter().enumerate() {
        let (page, row, column) =
            (index / (columns * rows), index / columns % rows, index % columns);
        let corner =
            (MARGIN + column as f64 * step.0, MARGIN + page as f64 * A4.1 + row as f64 * step.1);
        svg.push_str(&drawing.framed(corner, (step.0 - MARGIN, step.1 - MARGIN)));
    }
    let mut feet = Drawing::default();
    for page in 0..pages {
        for (number, line) in (1..).zip(&foot) {
            let y = page as f64 * A4.1 + foot_top + f64::from(number) * LINE;
            feet.text((A4.0 / 2.0, y), line, 3.2, Align::Middle, "black");
        }
    }
    format!("{svg}{}</svg>\n", feet.elements.concat())
}
