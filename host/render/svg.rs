//! Pictures as SVG, and their layout on A4 pages.

use gridlet_core::scene::{self, Align, Label, Pen, Point, Rgb, Shape, Surface, UNIT};

use super::{Picture, escape_xml, wrap};

/// Lengths on a page are hundredths of a millimetre.
const MM: i32 = 100;
const A4: Point = Point::new(210 * MM, 297 * MM);
const MARGIN: i32 = 12 * MM;

/// Elements, and the rectangle that they cover.
#[derive(Default)]
struct Group {
    elements: String,
    least: Point,
    most: Point,
}

impl Surface for Group {
    fn draw(&mut self, shape: Shape<'_>, pen: Pen) {
        let color = |color: Option<Rgb>| color.map_or("none".into(), |color| color.to_string());
        let (stroke, fill) = (color(pen.stroke), color(pen.fill));
        let dashes = if pen.is_dashed { r#" stroke-dasharray="80 80""# } else { "" };
        let paint =
            format!(r#"stroke="{stroke}" stroke-width="{}" fill="{fill}"{dashes}"#, pen.width);
        let element = match shape {
            Shape::Line(from, to) => format!("<polyline {} {paint}/>", self.points(&[from, to])),
            Shape::Polygon(corners) => format!("<polygon {} {paint}/>", self.points(corners)),
            Shape::Circle(at @ Point { x, y }, radius) => {
                self.points(&[at - Point::new(radius, radius), at + Point::new(radius, radius)]);
                format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
            }
            Shape::Text { at: Point { x, y }, label, height, align } => {
                let width = height * 3 / 5 * label.length() as i32;
                let (anchor, left) = match align {
                    Align::Start => ("start", x),
                    Align::Middle => ("middle", x - width / 2),
                    Align::End => ("end", x - width),
                };
                self.points(&[
                    Point::new(left, y - height / 2),
                    Point::new(left + width, y + height / 2),
                ]);
                let (baseline, text) = (y + height * 36 / 100, escape_xml(&label.to_string()));
                format!(
                    r#"<text x="{x}" y="{baseline}" font-size="{height}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#
                )
            }
        };
        self.elements.extend([&element, "\n"]);
    }
}

impl Group {
    /// The picture with its key and its words below it, in the measure of its scene.
    fn of(picture: &Picture) -> Self {
        let mut group = Self::default();
        scene::draw(picture, &mut group);
        let mut y = group.most.y + UNIT / 2;
        for (clue, line) in picture.key() {
            scene::draw_sample(clue.look.style, clue.look.family, Point::new(300, y), &mut group);
            group.text(Point::new(800, y), &line, 280, Align::Start);
            y += 400;
        }
        // A line of so many characters is about as wide as the board.
        let height = UNIT * i32::from(picture.board.size.width().max(6)) / 40;
        for line in picture.words.iter().flat_map(|words| wrap(words, 70)) {
            group.text(Point::new(0, y), &line, height, Align::Start);
            y += height * 7 / 5;
        }
        group
    }

    /// Takes in `points`, and returns their attribute.
    fn points(&mut self, points: &[Point]) -> String {
        for &Point { x, y } in points {
            self.least = Point::new(self.least.x.min(x), self.least.y.min(y));
            self.most = Point::new(self.most.x.max(x), self.most.y.max(y));
        }
        let pairs: Vec<_> = points.iter().map(|Point { x, y }| format!("{x},{y}")).collect();
        format!(r#"points="{}""#, pairs.join(" "))
    }

    fn text(&mut self, at: Point, text: &str, height: i32, align: Align) {
        self.draw(
            Shape::Text { at, label: Label::text(text), height, align },
            Pen::solid(Rgb::BLACK),
        );
    }

    /// Adds `picture` under its title, fitted into the frame of `extent` at `corner`.
    fn frame(&mut self, picture: &Picture, corner: Point, extent: Point) {
        const TITLE: i32 = 7 * MM;
        const LARGEST_CELL: i32 = 18 * MM;
        if !picture.title.is_empty() {
            let height = (extent.x * 5 / 3 / picture.title.chars().count() as i32).min(450);
            self.text(
                corner + Point::new(extent.x / 2, 250),
                &picture.title,
                height,
                Align::Middle,
            );
        }
        let Self { elements, least, most } = Self::of(picture);
        let rooms = [
            (extent.x, most.x - least.x),
            (extent.y - TITLE, most.y - least.y),
            (LARGEST_CELL, UNIT),
        ];
        let scale = rooms
            .map(|(room, size)| f64::from(room) / f64::from(size))
            .into_iter()
            .fold(f64::MAX, f64::min);
        let left = f64::from(corner.x + extent.x / 2) - f64::from(least.x + most.x) / 2.0 * scale;
        let top = f64::from(corner.y + TITLE) - f64::from(least.y) * scale;
        self.elements += &*format!(
            "<g transform=\"translate({left:.0} {top:.0}) scale({scale:.5})\">\n{elements}</g>\n"
        );
    }
}

/// An SVG document of up to six pictures to an A4 page. Further pages follow below the first,
/// and each has `rules` at its foot.
pub fn page(pictures: &[Picture], rules: &str) -> String {
    const LINE: i32 = 450;
    const MOST_LINES: usize = 8;
    let mut foot = wrap(rules, 100);
    foot.truncate(MOST_LINES);
    let foot_top = A4.y - MARGIN - LINE * foot.len() as i32;
    let (columns, rows) = match pictures.len() {
        0 | 1 => (1, 1),
        2 => (1, 2),
        3 | 4 => (2, 2),
        _ => (2, 3),
    };
    let step = Point::new((A4.x - MARGIN) / columns, foot_top / rows);
    let (mut sheet, mut height) = (Group::default(), 0);
    for page in pictures.chunks((columns * rows) as usize) {
        for (place, picture) in (0..).zip(page) {
            let corner = Point::new(
                MARGIN + place % columns * step.x,
                height + MARGIN + place / columns * step.y,
            );
            sheet.frame(picture, corner, step - Point::new(MARGIN, MARGIN));
        }
        for (number, line) in (1..).zip(&foot) {
            sheet.text(
                Point::new(A4.x / 2, height + foot_top + number * LINE),
                line,
                320,
                Align::Middle,
            );
        }
        height += A4.y;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}mm\" height=\"{}mm\" viewBox=\"0 0 {} {height}\" \
         font-family=\"sans-serif\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
        A4.x / MM,
        height / MM,
        A4.x,
        sheet.elements
    )
}
