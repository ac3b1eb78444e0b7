//! A function that fills rectangles, as a display.

use core::convert::Infallible;
use core::ffi::{c_int, c_void};
use core::marker::PhantomData;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridlet_core::handheld::Handheld;

type Fill = extern "C" fn(*mut c_void, c_int, c_int, c_int, c_int, u32);

#[repr(C)]
pub struct Display {
    width: u16,
    height: u16,
    is_mono: bool,
    fill: Option<Fill>,
    context: *mut c_void,
}

struct Target<'a, C>(&'a Display, Fill, PhantomData<C>);

impl Display {
    /// Gives none if it has no function.
    pub fn paint(&self, handheld: &mut Handheld<'_>) -> Option<()> {
        match self.is_mono {
            true => handheld.draw(&mut Target::<BinaryColor>(self, self.fill?, PhantomData)).ok(),
            false => handheld.draw(&mut Target::<Rgb888>(self, self.fill?, PhantomData)).ok(),
        }
    }
}

impl<C> OriginDimensions for Target<'_, C> {
    fn size(&self) -> Size {
        Size::new(self.0.width.into(), self.0.height.into())
    }
}

impl<C: PixelColor + Into<Rgb888>> DrawTarget for Target<'_, C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let dot = |at| Rectangle::new(at, Size::new(1, 1));
        pixels.into_iter().try_for_each(|Pixel(at, color)| self.fill_solid(&dot(at), color))
    }

    /// The handheld draws nothing off the display.
    fn fill_solid(&mut self, area: &Rectangle, color: C) -> Result<(), Infallible> {
        let (Self(display, fill, _), Rectangle { top_left: Point { x, y }, size }) = (self, *area);
        let rgb = Into::<Rgb888>::into(color).into_storage();
        fill(display.context, x, y, size.width as c_int, size.height as c_int, rgb);
        Ok(())
    }
}
