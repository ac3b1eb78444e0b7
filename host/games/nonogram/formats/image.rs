//! Images as pictures: decoded, scaled to a board, and reduced to a few colours.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::nonogram::MAX_COLORS;
use gridlet_core::scene::Rgb;
use gridlet_core::{Cell, Size};

use super::Reading;
use crate::games::nonogram::palette::Palette;
use crate::games::nonogram::sheet::Sheet;
use crate::notation;

const LONGEST_SIDE: usize = 4096;
/// The longer side of the board for an image that is too large to be one as it is.
const SCALED_SIDE: usize = 40;
/// The lightness from which a colour would vanish on white.
const PALE: u8 = 224;
const CLUSTERING_ROUNDS: usize = 12;

pub struct Pixels {
    pub width: usize,
    pub height: usize,
    pub colors: Vec<Rgb>,
    /// White, unless a light shape on transparency has been laid on black.
    pub backdrop: Rgb,
}

fn check_size(width: usize, height: usize) -> Result<()> {
    let fits = [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side));
    ensure!(
        fits,
        "an image of {width}x{height} is past the limits: each side is from 1 to {LONGEST_SIDE}"
    );
    Ok(())
}

pub fn png(bytes: &[u8]) -> Result<Pixels> {
    const DAMAGED: &str = "the PNG cannot be read";
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().context(DAMAGED)?;
    check_size(header.width as usize, header.height as usize)?;
    let mut reader = decoder.read_info().context(DAMAGED)?;
    let mut samples = vec![0; reader.output_buffer_size().context(DAMAGED)?];
    let frame = reader.next_frame(&mut samples).context(DAMAGED)?;
    let pixel = |samples: &[u8]| match *samples {
        [gray] => (Rgb([gray; 3]), u8::MAX),
        [gray, alpha] => (Rgb([gray; 3]), alpha),
        [red, green, blue, alpha] => (Rgb([red, green, blue]), alpha),
        _ => (Rgb([samples[0], samples[1], samples[2]]), u8::MAX),
    };
    let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(pixel);
    let backdrop = backdrop(pixels.clone());
    let lay = |(Rgb(rgb), alpha): (Rgb, u8)| {
        let blend = |part: usize| {
            let (over, under) = (i32::from(rgb[part]), i32::from(backdrop.0[part]));
            (under + (over - under) * i32::from(alpha) / 255) as u8
        };
        Rgb(std::array::from_fn(blend))
    };
    let (width, height) = (frame.width as usize, frame.height as usize);
    Ok(Pixels { width, height, colors: pixels.map(lay).collect(), backdrop })
}

/// What transparency stands for: white, unless the whole shape is light and some would vanish.
fn backdrop(pixels: impl Iterator<Item = (Rgb, u8)> + Clone) -> Rgb {
    let has_clear = pixels.clone().any(|(_, alpha)| alpha < 128);
    let mut shades = pixels.filter(|&(_, alpha)| alpha >= 128).map(|(rgb, _)| rgb.lightness());
    let is_light = has_clear && shades.clone().all(|shade| shade >= 128);
    if is_light && shades.any(|shade| shade >= PALE) { Rgb::BLACK } else { Rgb::WHITE }
}

/// Reads P1, whose pixels are digits, or P4, whose pixels are bits.
pub fn pbm(bytes: &[u8]) -> Result<Pixels> {
    let mut in_comment = false;
    let mut text = bytes.iter().enumerate().filter(|&(_, &byte)| {
        in_comment = byte == b'#' || (in_comment && byte != b'\n' && byte != b'\r');
        !in_comment
    });
    let is_space = |byte: u8| byte.is_ascii_whitespace() || byte == b',';
    // A word, and where the one space that ends it is.
    let mut word = || {
        let mut word = String::new();
        for (at, &byte) in text.by_ref().skip_while(|&(_, &byte)| is_space(byte)).take(24) {
            if is_space(byte) {
                return Ok((word, at));
            }
            word.push(byte.into());
        }
        bail!("the header of the PBM is cut short or damaged")
    };
    let (magic, (width, _), (height, end)) = (word()?.0, word()?, word()?);
    let side = |what, text: &str| notation::parse_number(what, text, 0..=usize::MAX);
    let (width, height) = (side("the width", &width)?, side("the height", &height)?);
    check_size(width, height)?;

    let bits: Vec<bool> = if magic.eq_ignore_ascii_case("P4") {
        let row = |row: &'_ [u8]| {
            (0..width).map(|x| row[x / 8] << (x % 8) & 0x80 != 0).collect::<Vec<_>>()
        };
        let rest = bytes.get(end + 1 + height * width.div_ceil(8)..).unwrap_or_default();
        ensure!(rest.trim_ascii().is_empty(), "the PBM goes on after its {width}x{height} pixels");
        bytes[end + 1..].chunks_exact(width.div_ceil(8)).take(height).flat_map(row).collect()
    } else {
        let bit = |(_, &byte): (usize, &u8)| match byte {
            b'0' | b'1' => Ok(byte == b'1'),
            _ => bail!("`{}` is not a pixel of a PBM", byte.escape_ascii()),
        };
        text.filter(|&(_, &byte)| !is_space(byte)).map(bit).collect::<Result<_>>()?
    };
    let found = bits.len();
    ensure!(found == width * height, "the PBM is {width}x{height}, but has {found} pixels");
    let colors = bits.into_iter().map(|is_black| if is_black { Rgb::BLACK } else { Rgb::WHITE });
    Ok(Pixels { width, height, colors: colors.collect(), backdrop: Rgb::WHITE })
}

impl Pixels {
    pub fn sheet(&self, reading: Reading) -> Result<Sheet> {
        let size = reading.size.map_or_else(|| self.natural_size(), Ok)?;
        let inks = reading.rules.colors();
        let shade = |rgb: Rgb| if inks == 1 { Rgb([rgb.lightness(); 3]) } else { rgb };
        let samples: Vec<_> = size.cells().map(|cell| shade(self.mean(size, cell))).collect();
        let centers = cluster(&samples, inks, self.backdrop);
        let cells: Vec<_> = samples.iter().map(|&rgb| nearest(&centers, rgb) as u8).collect();
        let mut sheet = Sheet::of_picture(size, &cells, reading.rules)?;
        if inks > 1 {
            sheet.look.palette = Palette::new(Some(centers[0]), centers[1..].to_vec());
        }
        Ok(sheet)
    }

    /// What `sheet` has lost of the image without being asked to.
    pub fn losses(&self, sheet: &Sheet, reading: Reading) -> impl Iterator<Item = String> {
        let (width, height, size) = (self.width, self.height, sheet.size);
        let is_scaled = reading.size.is_none() && size.area() != width * height;
        let scaled = format!("its {width}x{height} pixels are scaled to {size}; `--size` chooses");
        let mut shades = HashSet::new();
        // More than a board can have are the shades of a photograph.
        let is_flat = self
            .colors
            .iter()
            .all(|rgb| !shades.insert(rgb.0) || shades.len() <= usize::from(MAX_COLORS) + 1);
        let inks = shades.len() - 1;
        let is_reduced = is_flat && inks > 1 && reading.rules.colors() == 1;
        let reduced = format!("its {inks} inks are reduced to one; `--colors {inks}` keeps them");
        is_scaled.then_some(scaled).into_iter().chain(is_reduced.then_some(reduced))
    }

    fn natural_size(&self) -> Result<Size> {
        let longest = self.width.max(self.height);
        let side =
            |side: usize| if longest > 255 { (side * SCALED_SIDE).div_ceil(longest) } else { side };
        notation::size(side(self.width) as i64, side(self.height) as i64)
    }

    /// The mean of the pixels under `cell`.
    fn mean(&self, size: Size, cell: Cell) -> Rgb {
        let under = |at: u8, cells: u8, pixels: usize| {
            let edge = |at: usize| at * pixels / usize::from(cells);
            edge(at.into())..edge(usize::from(at) + 1).max(edge(at.into()) + 1)
        };
        let columns = under(cell.column, size.width(), self.width);
        let rows = under(cell.row, size.height(), self.height);
        mean(rows.flat_map(|y| self.colors[y * self.width..][columns.clone()].iter().copied()))
            .unwrap_or(Rgb::WHITE)
    }
}

fn mean(colors: impl Iterator<Item = Rgb>) -> Option<Rgb> {
    let add = |(sums, count): ([u64; 3], u64), Rgb(rgb)| {
        (std::array::from_fn(|part| sums[part] + u64::from(rgb[part])), count + 1)
    };
    let (sums, count) = colors.fold(([0; 3], 0), add);
    (count > 0).then(|| Rgb(sums.map(|sum| ((sum + count / 2) / count) as u8)))
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.0.iter().zip(b.0).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

fn nearest(centers: &[Rgb], rgb: Rgb) -> usize {
    (0..centers.len()).min_by_key(|&index| distance(centers[index], rgb)).unwrap_or(0)
}

/// The paper, which is most like the backdrop, and up to `inks` more: k-means, from colours far apart.
fn cluster(samples: &[Rgb], inks: u8, backdrop: Rgb) -> Vec<Rgb> {
    let contrast = |rgb: Rgb| rgb.lightness().abs_diff(backdrop.lightness());
    let paper =
        samples.iter().copied().max_by_key(|&rgb| Reverse(contrast(rgb))).unwrap_or(backdrop);
    let is_all_ink = contrast(paper) >= 128 && samples.iter().all(|&rgb| rgb == paper);
    let mut centers = vec![if is_all_ink { backdrop } else { paper }];
    for _ in 0..inks {
        let gap = |rgb: &Rgb| distance(centers[nearest(&centers, *rgb)], *rgb);
        centers.extend(samples.iter().copied().max_by_key(gap).filter(|rgb| gap(rgb) > 0));
    }
    for _ in 0..CLUSTERING_ROUNDS {
        let owners: Vec<_> = samples.iter().map(|&rgb| nearest(&centers, rgb)).collect();
        for (index, center) in centers.iter_mut().enumerate() {
            let members = samples.iter().zip(&owners).filter(|&(_, &owner)| owner == index);
            *center = mean(members.map(|(&rgb, _)| rgb)).unwrap_or(*center);
        }
    }
    centers
}
