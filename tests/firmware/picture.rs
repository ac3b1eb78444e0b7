//! A display in memory.

use std::convert::Infallible;
use std::marker::PhantomData;
use std::path::Path;

use anyhow::Result;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;

pub struct Picture<C = Rgb888> {
    size: Size,
    pixels: Vec<Rgb888>,
    color: PhantomData<C>,
}

impl<C> Picture<C> {
    pub fn new(width: u32, height: u32) -> Self {
        let pixels = vec![Rgb888::new(0x70, 0x78, 0x88); (width * height) as usize];
        Self { size: Size::new(width, height), pixels, color: PhantomData }
    }

    fn at(&self, x: u32, y: u32) -> Rgb888 {
        self.pixels[(y * self.size.width + x) as usize]
    }

    /// As the firmware prints it.
    pub fn braille(&self) -> String {
        const DOTS: [(u32, u32); 8] =
            [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        let sign = |left: u32, top: u32| {
            let dark = DOTS.iter().map(|&(x, y)| self.at(left + x, top + y) == Rgb888::BLACK);
            char::from_u32(0x2800 + dark.rev().fold(0, |bits, it| bits << 1 | u32::from(it)))
        };
        let line =
            |top| (0..self.size.width).step_by(2).filter_map(|left| sign(left, top)).collect();
        (0..self.size.height).step_by(4).map(line).collect::<Vec<String>>().join("\n")
    }

    /// Writes `pictures` of one size as a PNG, so many `across`, with each pixel `zoom` wide.
    pub fn write_sheet(pictures: &[Self], across: u32, zoom: u32, path: &Path) -> Result<()> {
        const GAP: u32 = 4;
        let Size { width, height } = pictures[0].size + Size::new(GAP, GAP);
        let down = (pictures.len() as u32).div_ceil(across);
        let mut sheet = Picture::<Rgb888>::new(across * width + GAP, down * height + GAP);
        for (place, picture) in (0..).zip(pictures) {
            let corner = Size::new(place % across * width + GAP, place / across * height + GAP);
            let pixels = picture.bounding_box().points().zip(&picture.pixels);
            sheet.draw_iter(pixels.map(|(at, &color)| Pixel(at + corner, color)))?;
        }
        let size = sheet.size * zoom;
        let mut bytes = Vec::new();
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            let color = sheet.at(x / zoom, y / zoom);
            bytes.extend([color.r(), color.g(), color.b()]);
        }
        let mut png = png::Encoder::new(std::fs::File::create(path)?, size.width, size.height);
        png.set_color(png::ColorType::Rgb);
        Ok(png.write_header()?.write_image_data(&bytes)?)
    }
}

impl<C> OriginDimensions for Picture<C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor + Into<Rgb888>> DrawTarget for Picture<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            assert!(self.bounding_box().contains(at), "{at} is off the display");
            self.pixels[(at.y as u32 * self.size.width + at.x as u32) as usize] = color.into();
        }
        Ok(())
    }
}
