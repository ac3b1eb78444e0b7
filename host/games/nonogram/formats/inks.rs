//! The colours that a file names, numbered.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use gridlet_core::nonogram::MAX_COLORS;
use gridlet_core::scene::Rgb;

use crate::games::nonogram::palette::Palette;
use crate::games::nonogram::sheet::Sheet;

/// A file may declare colours that it never uses, but not without end.
const MOST_NAMES: usize = 250;

#[derive(Default)]
pub struct Inks {
    named: Vec<(String, Option<Rgb>)>,
    /// The characters that stand for colours in a picture, where they are not the names.
    pub signs: HashMap<char, u8>,
    pub paper: Option<Rgb>,
}

impl Inks {
    pub fn declare(&mut self, name: &str, rgb: Option<Rgb>) -> Result<u8> {
        let index = self.named.iter().position(|(known, _)| known == name);
        let index = index.unwrap_or(self.named.len());
        ensure!(index < MOST_NAMES, "the file names more than {MOST_NAMES} colours");
        self.named.resize(self.named.len().max(index + 1), (name.to_owned(), None));
        self.named[index].1 = rgb;
        Ok(index as u8 + 1)
    }

    /// The number of a colour that has been named, perhaps in the other letter case.
    pub fn find(&self, name: &str) -> Option<u8> {
        let exact = self.named.iter().position(|(known, _)| known == name);
        let alike = || self.named.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        let sign = || self.signs.get(&name.parse().ok()?).copied();
        exact.or_else(alike).map(|index| index as u8 + 1).or_else(sign)
    }

    pub fn count(&self) -> usize {
        self.named.len()
    }

    pub fn find_or_add(&mut self, name: &str) -> Result<u8> {
        self.find(name).map_or_else(|| self.declare(name, None), Ok)
    }

    /// Renumbers the colours of `sheet` without those that it does not use, and sets its palette.
    pub fn apply(&self, sheet: &mut Sheet) -> Result<()> {
        let mut is_used = [false; 256];
        sheet.recolor(|color| {
            is_used[usize::from(color)] = true;
            color
        });
        let used: Vec<_> = (1..=self.named.len()).filter(|&color| is_used[color]).collect();
        let (count, limit) = (used.len(), usize::from(MAX_COLORS));
        ensure!(count <= limit, "the puzzle has {count} colours, past the limit of {limit}");
        sheet.recolor(|color| used.partition_point(|&old| old <= color.into()) as u8);
        let rgb = |(&old, new): (&usize, u8)| self.named[old - 1].1.unwrap_or(Rgb::stock(new));
        sheet.look.palette = Palette::new(self.paper, used.iter().zip(1..).map(rgb).collect());
        Ok(())
    }
}
