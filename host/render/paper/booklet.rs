//! The layout of puzzles and their answers on pages. Lengths are hundredths of a millimetre.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use gridlet_core::scene::{Align, Point, UNIT};

use super::drawing::{Drawing, Page, Placed, text_width};
use crate::render::{Picture, wrap};

pub(super) const MM: i32 = 100;
const MARGIN: i32 = 13 * MM;
const GUTTER: i32 = 8 * MM;
/// The sizes of the fonts.
const TITLE: i32 = 650;
const HEADING: i32 = 400;
const SMALL: i32 = 310;
const LARGEST_CELL: i32 = 18 * MM;

pub const MOST_PER_PAGE: usize = 24;

#[derive(Clone, Copy)]
pub struct PageSize(pub(super) Point);

impl PageSize {
    pub const A4: Self = Self(Point::new(210 * MM, 297 * MM));
    pub const LETTER: Self = Self(Point::new(21590, 27940));
}

pub struct Booklet {
    pub title: String,
    /// Printed at the foot of each page of puzzles.
    pub rules: String,
    pub page: PageSize,
    /// Without it, as many as leave room to write in.
    pub per_page: Option<usize>,
    pub puzzles: Vec<Picture>,
    /// One for each puzzle, or none.
    pub answers: Vec<Picture>,
}

/// How tightly pictures may be set, unless the user says.
struct Density {
    /// The numbers to a page that are tried, in order.
    counts: &'static [usize],
    least_cell: i32,
    least_font: i32,
}

const TO_WRITE_IN: Density = Density { counts: &[6, 4, 2], least_cell: 480, least_font: 190 };
const TO_READ: Density = Density { counts: &[12, 9, 6, 4, 2], least_cell: 250, least_font: 150 };

/// The puzzles or the answers, with what each of their pages says.
struct Part<'a> {
    pictures: &'a [Picture],
    title: Vec<String>,
    foot: Vec<String>,
    per_page: Option<usize>,
    density: Density,
}

/// Equal frames in rows and columns.
#[derive(Clone, Copy)]
struct Frames {
    count: usize,
    columns: usize,
    /// From one to the next.
    step: Point,
}

impl Booklet {
    /// Untitled, on A4.
    pub fn of(puzzles: Vec<Picture>, rules: String) -> Self {
        let (title, answers) = Default::default();
        Self { title, rules, page: PageSize::A4, per_page: None, puzzles, answers }
    }

    pub(super) fn pages(&self) -> Result<Vec<Page>> {
        let lines = |text: &str, height| {
            wrap(text, ((self.page.0.x - 2 * MARGIN) / text_width(" ", height)) as usize)
        };
        let answers_title = match self.title.as_str() {
            "" => "Answers".to_owned(),
            title => format!("{title}: answers"),
        };
        let credits: BTreeSet<_> = self.puzzles.iter().map(|it| it.credit.as_str()).collect();
        let credits: Vec<_> = credits.into_iter().flat_map(|it| lines(it, SMALL)).collect();
        let mut pages = self.lay_out(Part {
            pictures: &self.puzzles,
            title: lines(&self.title, TITLE),
            foot: [lines(&self.rules, SMALL), credits.clone()].concat(),
            per_page: self.per_page,
            density: TO_WRITE_IN,
        })?;
        pages.extend(self.lay_out(Part {
            pictures: &self.answers,
            title: lines(&answers_title, TITLE),
            foot: credits,
            per_page: None,
            density: TO_READ,
        })?);
        let (count, foot) = (pages.len(), Point::new(self.page.0.x / 2, self.page.0.y - 9 * MM));
        for (number, page) in (1..).zip(&mut pages).filter(|_| count > 1) {
            page[0].drawing.text(foot, &format!("Page {number} of {count}"), SMALL, Align::Middle);
        }
        Ok(pages)
    }

    /// The first drawing of each page holds its words.
    fn lay_out(&self, part: Part<'_>) -> Result<Vec<Page>> {
        let (size, leading) = (self.page.0, |height: i32| height * 7 / 5);
        let top = MARGIN + leading(TITLE) * part.title.len() as i32;
        let bottom = size.y - MARGIN - leading(SMALL) * part.foot.len() as i32;
        ensure!(bottom - top > size.y / 3, "the title and the rules leave no room on the page");
        let drawings: Vec<_> = part.pictures.iter().map(Drawing::of).collect();
        let frames = part.frames(&drawings, Point::new(size.x - 2 * MARGIN, bottom - top));

        let mut pages: Vec<Page> = Vec::new();
        for (index, (drawing, picture)) in drawings.into_iter().zip(part.pictures).enumerate() {
            let place = index % frames.count;
            if place == 0 {
                let mut words = Drawing::default();
                for (y, line) in (MARGIN..).step_by(leading(TITLE) as usize).zip(&part.title) {
                    words.text(Point::new(size.x / 2, y + TITLE / 3), line, TITLE, Align::Middle);
                }
                for (y, line) in (bottom..).step_by(leading(SMALL) as usize).zip(&part.foot) {
                    words.text(Point::new(size.x / 2, y + SMALL / 2), line, SMALL, Align::Middle);
                }
                pages.push(vec![Placed { drawing: words, scale: 1.0, shift: Point::default() }]);
            }
            let (column, row) = ((place % frames.columns) as i32, (place / frames.columns) as i32);
            let middle = MARGIN + column * frames.step.x + frames.step.x / 2;
            let at = Point::new(middle, top + row * frames.step.y + HEADING);
            let heading = self.heading(index, picture);
            let fitting = HEADING * frames.room().x / text_width(&heading, HEADING).max(1);
            let (scale, page) = (frames.scale(&drawing), &mut pages[index / frames.count]);
            page[0].drawing.text(at, &heading, HEADING.min(fitting), Align::Middle);
            let scaled = |length: i32| (length as f32 * scale) as i32;
            let anchor = Point::new((drawing.least.x + drawing.most.x) / 2, drawing.least.y);
            let shift = at + Point::new(-scaled(anchor.x), HEADING - scaled(anchor.y));
            page.push(Placed { drawing, scale, shift });
        }
        Ok(pages)
    }

    /// As in `3. Anchor (easy)`. A lone puzzle without an answer needs no number.
    fn heading(&self, index: usize, picture: &Picture) -> String {
        let is_numbered = self.puzzles.len() + self.answers.len() > 1;
        let number = if is_numbered { format!("{}.", index + 1) } else { String::new() };
        let name = match (picture.title.as_str(), picture.level.as_str()) {
            // After the number, it would read as a decimal.
            (name, level) if is_numbered && name.starts_with(|c: char| c.is_ascii_digit()) => {
                format!("{level} ({name})").trim_start().to_owned()
            }
            (name, "") | ("", name) => name.to_owned(),
            (title, level) => format!("{title} ({level})"),
        };
        format!("{number} {name}").trim().to_owned()
    }
}

impl Part<'_> {
    fn frames(&self, drawings: &[Drawing], area: Point) -> Frames {
        let smallest =
            |frames: &Frames| drawings.iter().map(|it| frames.scale(it)).fold(f32::MAX, f32::min);
        let best = |count: usize| {
            let grids = (1..=count).rev().map(|columns| Frames::new(count, columns, area));
            grids.max_by(|a, b| smallest(a).total_cmp(&smallest(b))).expect("a page has a frame")
        };
        let is_clear = |frames: &Frames| {
            drawings.iter().all(|it| {
                let (scale, Density { least_cell, least_font, .. }) =
                    (frames.scale(it), &self.density);
                UNIT as f32 * scale >= *least_cell as f32
                    && it.finest_print() as f32 * scale >= *least_font as f32
            })
        };
        let fitting = |&count: &usize| best(count.min(drawings.len()).max(1));
        let densest = || self.density.counts.iter().map(fitting).find(is_clear);
        self.per_page.map(best).or_else(densest).unwrap_or_else(|| best(1))
    }
}

impl Frames {
    fn new(count: usize, columns: usize, area: Point) -> Self {
        let rows = count.div_ceil(columns);
        Self { count, columns, step: Point::new(area.x / columns as i32, area.y / rows as i32) }
    }

    /// What a frame leaves for its picture, under its heading.
    fn room(self) -> Point {
        self.step - Point::new(GUTTER, 2 * HEADING + GUTTER / 2)
    }

    fn scale(self, drawing: &Drawing) -> f32 {
        let (room, extent) = (self.room(), drawing.extent());
        let limits = [(room.x, extent.x), (room.y, extent.y), (LARGEST_CELL, UNIT)];
        limits.map(|(room, size)| room as f32 / size as f32).into_iter().fold(f32::MAX, f32::min)
    }
}
