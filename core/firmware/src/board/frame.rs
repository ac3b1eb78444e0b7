//! A picture of 128x64, laid out as an SSD1306 takes it.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::primitives::Rectangle;

use crate::print;

const WIDTH: usize = 128;
const HEIGHT: usize = 64;

/// A byte is eight pixels of a column, with the top one in its lowest bit.
pub struct Frame([[u8; WIDTH]; HEIGHT / 8]);

impl Frame {
    pub(crate) const DARK: Self = Self([[0; _]; _]);

    pub(crate) fn pages(&self) -> &[u8] {
        self.0.as_flattened()
    }

    fn set(&mut self, Point { x, y }: Point, color: BinaryColor) {
        if let Some(byte) = self.0.get_mut(y as usize / 8).and_then(|page| page.get_mut(x as usize))
        {
            *byte = *byte & !(1 << (y & 7)) | u8::from(color.is_on()) << (y & 7);
        }
    }

    /// Prints it at the top of the terminal, with a dot for each dark pixel.
    pub(crate) fn print_braille(&self) {
        print(b"\x1b[H");
        for (page, shift) in self.0.iter().flat_map(|page| [(page, 0), (page, 4)]) {
            for pair in page.as_chunks::<2>().0 {
                let [left, right] = pair.map(|byte| !byte >> shift);
                let dots = left & 7 | (right & 7) << 3 | (left & 8) << 3 | (right & 8) << 4;
                print(&[0xE2, 0xA0 | dots >> 6, 0x80 | dots & 63]);
            }
            print(b"\x1b[K\r\n");
        }
        print(b"\x1b[J");
    }
}

impl OriginDimensions for Frame {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Frame {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        pixels.into_iter().for_each(|Pixel(at, color)| self.set(at, color));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: BinaryColor) -> Result<(), Infallible> {
        area.rows().for_each(|y| area.columns().for_each(|x| self.set(Point::new(x, y), color)));
        Ok(())
    }

    fn clear(&mut self, color: BinaryColor) -> Result<(), Infallible> {
        self.0.as_flattened_mut().fill(if color.is_on() { 0xFF } else { 0 });
        Ok(())
    }
}
