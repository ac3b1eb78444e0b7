//! Rectangles and glyphs on a display, in its colours or in patterns that stand for them.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::{FONT_4X6, FONT_6X10};
use embedded_graphics::pixelcolor::raw::RawData;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::{DrawTarget, PixelColor, Point, Size};
use embedded_graphics::primitives::Rectangle;

use crate::scene::Rgb;
use crate::slices::Slice;

/// The lightness from which a tint is pale.
pub(super) const PALE: u8 = 0xD0;

/// Five rows of three dots, an octal digit each. The small font's own 6, 8 and 9 are too much alike.
const SMALL_DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

/// Pixels from `left` and `top` up to, but without, `right` and `bottom`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub const fn width(self) -> i32 {
        self.right - self.left
    }

    pub const fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub const fn grown(self, by: i32) -> Self {
        Self::new(self.left - by, self.top - by, self.width() + 2 * by, self.height() + 2 * by)
    }

    /// What it shares with `other`, if anything.
    pub fn within(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }
}

/// A bitmap font, each of whose dots is a square of `zoom` pixels.
#[derive(Clone, Copy)]
pub(super) struct Font {
    glyphs: &'static MonoFont<'static>,
    /// The first row of a digit, and how many it has.
    digit: (i32, i32),
    zoom: i32,
}

impl Font {
    pub const SMALL: Self = Self { glyphs: &FONT_4X6, digit: (0, 5), zoom: 1 };

    pub const fn large(zoom: i32) -> Self {
        Self { glyphs: &FONT_6X10, digit: (1, 7), zoom }
    }

    /// From one character to the next.
    pub const fn advance(self) -> i32 {
        self.glyphs.character_size.width as i32 * self.zoom
    }

    /// From one line to the next.
    pub const fn leading(self) -> i32 {
        self.glyphs.character_size.height as i32 * self.zoom + 1
    }

    /// The width and height of the ink of so many digits.
    pub const fn extent(self, digits: i32) -> (i32, i32) {
        (digits * self.advance() - self.zoom, self.digit.1 * self.zoom)
    }
}

/// A display, with its type put aside so that the code which draws is linked only once.
pub(super) struct Canvas<'a> {
    put: &'a mut dyn FnMut(Area, Rgb),
    /// Nothing is drawn outside it.
    pub clip: Area,
    pub is_mono: bool,
}

/// Clears `display`, and has `draw` draw on it.
pub(super) fn with_canvas<D: DrawTarget<Color: From<Rgb888>>>(
    display: &mut D,
    draw: impl FnOnce(&mut Canvas<'_>),
) -> Result<(), D::Error> {
    let Rectangle { top_left, size } = display.bounding_box();
    let clip = Area::new(top_left.x, top_left.y, size.width as i32, size.height as i32);
    let is_mono = <D::Color as PixelColor>::Raw::BITS_PER_PIXEL == 1;
    let color = |Rgb([red, green, blue])| D::Color::from(Rgb888::new(red, green, blue));
    // Converting takes longer than a pixel does, and most are of these two.
    let (paper, ink) = (color(Rgb::WHITE), color(Rgb::BLACK));
    let mut result = display.clear(paper);
    let mut put = |area: Area, rgb| {
        let size = Size::new(area.width() as u32, area.height() as u32);
        let color = match rgb {
            Rgb::WHITE => paper,
            Rgb::BLACK => ink,
            _ => color(rgb),
        };
        if result.is_ok() {
            result =
                display.fill_solid(&Rectangle::new(Point::new(area.left, area.top), size), color);
        }
    };
    draw(&mut Canvas { put: &mut put, clip, is_mono });
    result
}

impl Canvas<'_> {
    /// In black and white, a middle tone is every second pixel, and a pale one every fourth.
    pub fn fill(&mut self, area: Area, color: Rgb) {
        self.fill_from((0, 0), area, color);
    }

    /// As [`fill`](Self::fill), with the pattern laid from `corner`, so that equal cells look alike.
    pub fn fill_from(&mut self, corner: (i32, i32), area: Area, color: Rgb) {
        let Some(area) = area.within(self.clip) else { return };
        if !self.is_mono || color == Rgb::BLACK || color == Rgb::WHITE {
            return (self.put)(area, color);
        }
        let lightness = color.lightness();
        (self.put)(area, if lightness < 0x90 { Rgb::BLACK } else { Rgb::WHITE });
        for y in (area.top..area.bottom).filter(|y| match lightness {
            0x90..PALE => true,
            PALE..0xF8 => (y - corner.1) & 1 == 1,
            _ => false,
        }) {
            for x in (area.left..area.right).filter(|x| (x - corner.0 + y - corner.1) & 1 == 0) {
                (self.put)(Area::new(x, y, 1, 1), Rgb::BLACK);
            }
        }
    }

    /// The outermost pixels of `area`.
    pub fn frame(&mut self, area: Area, color: Rgb) {
        self.fill(Area { bottom: area.top + 1, ..area }, color);
        self.fill(Area { top: area.bottom - 1, ..area }, color);
        self.fill(Area { right: area.left + 1, ..area }, color);
        self.fill(Area { left: area.right - 1, ..area }, color);
    }

    /// Draws `character` where a digit would have its top left corner at `left` and `top`.
    pub fn glyph(&mut self, character: char, left: i32, top: i32, font: Font, color: Rgb) {
        let (Font { glyphs, zoom, .. }, top) = (font, top - font.digit.0 * font.zoom);
        if Area::new(left, top, font.advance(), font.leading()).within(self.clip).is_none() {
            return;
        }
        if let (Some(digit), 5) = (character.to_digit(10), font.digit.1) {
            for dot in (0..15).filter(|dot| SMALL_DIGITS.at(digit as usize) >> (14 - dot) & 1 == 1)
            {
                self.fill(Area::new(left + dot % 3, top + dot / 3, 1, 1), color);
            }
            return;
        }
        // The font is a picture of Latin-1 without its controls, in rows of sixteen.
        let index = match character {
            ' '..='~' => character as i32 - 0x20,
            '\u{A0}'..='ÿ' => character as i32 - 0x40,
            '−' | '–' | '—' => '-' as i32 - 0x20,
            '∨' => 'v' as i32 - 0x20,
            '∧' => '^' as i32 - 0x20,
            _ => '?' as i32 - 0x20,
        };
        let (width, height) =
            (glyphs.character_size.width as i32, glyphs.character_size.height as i32);
        for y in 0..height {
            for x in 0..width {
                let dot = Point::new((index & 15) * width + x, (index >> 4) * height + y);
                if glyphs.image.pixel(dot) == Some(BinaryColor::On) {
                    self.fill(Area::new(left + x * zoom, top + y * zoom, zoom, zoom), color);
                }
            }
        }
    }
}
