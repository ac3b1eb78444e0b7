//! Game IDs of Mines in Simon Tatham's collection, one on each line: `9x9:4,4,m1f3a...`.
//!
//! After the size come the first click's column and row, if there was one, and a bit for each cell
//! in hexadecimal. An `m` before those says that they are masked.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Cell;
use sha1_smol::Sha1;

use super::{Content, Details, Sheet};
use crate::input::{excerpt, tidy};
use crate::notation::{self, parse_number};

pub struct GameId {
    width: i64,
    height: i64,
    /// From the `:`, or from the `#` of a random seed.
    rest: String,
}

impl GameId {
    /// The ID that `line` is, bare or at the end of a link.
    pub fn of_line(line: &str) -> Option<Self> {
        let line = tidy(line).to_lowercase();
        let id = line.rsplit("mines.html#").next()?.trim().trim_matches('"');
        let (parameters, rest) = id.split_at(id.find([':', '#'])?);
        let (width, height) = parameters.split('n').next()?.split_once('x')?;
        let is_id = match rest.strip_prefix(':') {
            Some(layout) => {
                let bits = layout.trim_start_matches(['m', 'u']);
                layout.contains(',')
                    || !bits.is_empty() && bits.chars().all(|c| c.is_ascii_hexdigit())
            }
            None => parameters.contains('n'),
        };
        let id =
            Self { width: width.parse().ok()?, height: height.parse().ok()?, rest: rest.into() };
        (is_id && !rest.contains(' ')).then_some(id)
    }

    pub fn sheet(&self) -> Result<Sheet> {
        let size = notation::size(self.width, self.height)?;
        let Some(layout) = self.rest.strip_prefix(':').filter(|layout| !layout.starts_with('r'))
        else {
            bail!(
                "this ID holds a random seed, not the mines; copy the game ID after the first click"
            );
        };
        let (start, bits) = match layout.split(',').collect::<Vec<_>>()[..] {
            [bits] => (None, bits),
            [column, row, bits] => {
                let column =
                    parse_number("the first click's column", column, 0..=size.width() - 1)?;
                let row = parse_number("the first click's row", row, 0..=size.height() - 1)?;
                (Some(Cell::new(row, column)), bits)
            }
            _ => bail!("an ID gives the first click's column and row, and then the mines"),
        };
        let digits = bits.strip_prefix(['m', 'u']).unwrap_or(bits);
        let length = size.area().div_ceil(4);
        ensure!(
            digits.len() == length,
            "the ID of a {size} board has {length} digits for its mines, but this has {}",
            digits.len()
        );
        let mut bytes = from_hex(digits)
            .with_context(|| format!("`{}` is not hexadecimal", excerpt(digits)))?;
        if bits.starts_with('m') {
            unmask(&mut bytes, size.area());
        }
        let is_mine =
            |&cell: &Cell| bytes[size.index(cell) / 8] & 0x80 >> (size.index(cell) % 8) != 0;
        let content =
            Content::Map { mines: size.cells().filter(is_mine).collect(), numbers: Vec::new() };
        let details = Details { start, ..Details::default() };
        Ok(Sheet { details, ..Sheet::new(size, None, content) })
    }
}

/// An odd digit at the end is the upper half of a byte.
fn from_hex(digits: &str) -> Option<Vec<u8>> {
    let digits: Vec<_> = digits.chars().map(|c| c.to_digit(16)).collect::<Option<_>>()?;
    Some(digits.chunks(2).map(|pair| (pair[0] << 4 | pair.get(1).unwrap_or(&0)) as u8).collect())
}

/// Each half was masked with hashes of the other, the second half last.
fn unmask(bytes: &mut [u8], bits: usize) {
    let mask = |target: &mut [u8], seed: &[u8]| {
        for (number, block) in target.chunks_mut(20).enumerate() {
            let hash = Sha1::from([seed, number.to_string().as_bytes()].concat()).digest().bytes();
            block.iter_mut().zip(hash).for_each(|(byte, mask)| *byte ^= mask);
        }
    };
    let padding = 8 * bytes.len() - bits;
    let (first, second) = bytes.split_at_mut(bytes.len() / 2);
    mask(second, first);
    if let Some(last) = second.last_mut() {
        *last &= 0xff << padding;
    }
    mask(first, second);
}

#[test]
fn the_published_examples_are_unmasked() {
    let mut bytes = from_hex("07fa650").unwrap();
    unmask(&mut bytes, 28);
    assert_eq!(bytes, [0x12, 0x34, 0x56, 0x70]);
    let halves = [
        "b202c07b990c01f6ff2d544707f60e506019b671fcb1d8b5a2",
        "10b0af913db85d37ca27f52a9f78bba3a80030db3d01d8df78",
    ];
    let mut bytes = from_hex(&halves.concat()).unwrap();
    unmask(&mut bytes, 400);
    assert_eq!(bytes, [0; 50]);
}
