//! Pictures on pages, as SVG or as PDF.

mod booklet;
mod drawing;
#[cfg(feature = "pdf")]
mod fonts;
#[cfg(feature = "pdf")]
mod pdf;
mod svg;

use anyhow::Result;
pub use booklet::{Booklet, MOST_PER_PAGE, PageSize};

/// What a booklet is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// One picture, in which each page hangs below the one before.
    Svg,
    #[cfg(feature = "pdf")]
    Pdf,
}

impl Booklet {
    pub fn write(&self, medium: Medium) -> Result<Vec<u8>> {
        let pages = self.pages()?;
        match medium {
            Medium::Svg => Ok(svg::write(&pages, self.page.0).into_bytes()),
            #[cfg(feature = "pdf")]
            Medium::Pdf => pdf::write(&pages, self.page.0, &self.title),
        }
    }
}
