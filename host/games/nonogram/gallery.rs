//! Puzzles of the built-in pictures.

use std::ops::RangeInclusive;

use anyhow::Result;
use gridlet_core::nonogram::{Difficulty, Puzzle, Rules};
use gridlet_core::{Size, random};
use zeno::{Fill, Mask, Transform};

use super::answer::Answer;
use super::icons::{COPYRIGHT, ICONS, Icon, LICENSE};
use super::sheet::{SUBJECT, Sheet};
use crate::work::Work;

const SIDES: RangeInclusive<u8> = 10..=25;
/// How much of a cell, in 255ths, an icon must cover to fill it. The first that makes a puzzle serves.
const THRESHOLDS: [u8; 3] = [120, 100, 140];

/// The pictures that have one solution at one size and level, in a fixed order that looks random.
pub struct Gallery {
    size: Size,
    pictures: Vec<(&'static str, Vec<u8>)>,
}

impl Gallery {
    /// With fewer, a player would soon have seen them all.
    pub const FEWEST: usize = 20;

    pub fn of(rules: Rules<'static>, size: Size, difficulty: Difficulty) -> Result<Self> {
        let (mut pictures, sides) = (Vec::new(), [size.width(), size.height()]);
        let fits = |least: u8| sides.iter().all(|side| SIDES.contains(side) && *side >= least);
        let icons = ICONS.iter().filter(|(least, _)| fits(*least)).flat_map(|(_, icons)| *icons);
        for &(icon, title) in icons {
            let cover = cover(icon, size);
            for threshold in THRESHOLDS {
                let cells: Vec<_> = cover.iter().map(|&it| u8::from(it >= threshold)).collect();
                if rating(rules, size, &cells)? == Some(difficulty) {
                    pictures.push((title, cells));
                    break;
                }
            }
        }
        let mut rng = random::seeded(0);
        (1..pictures.len()).for_each(|last| pictures.swap(last, random::below(&mut rng, last + 1)));
        Ok(Self { size, pictures })
    }

    pub fn len(&self) -> usize {
        self.pictures.len()
    }

    /// Seeds in a row give each picture once before any comes again.
    pub fn pick(&self, rules: Rules<'static>, seed: u64) -> Result<Sheet> {
        let (title, cells) = &self.pictures[(seed % self.len() as u64) as usize];
        let mut sheet = Sheet::of_picture(self.size, cells, rules)?;
        for (key, text) in [(SUBJECT, *title), ("copyright", COPYRIGHT), ("license", LICENSE)] {
            sheet.look.credit(key, text);
        }
        Ok(sheet)
    }
}

/// How much of each cell `icon` covers, when it is as large as the board allows.
fn cover(icon: &Icon, size: Size) -> Vec<u8> {
    // Each is one element: `<path d="..." />`.
    let path = icon.data.split('"').nth(1).unwrap_or_default();
    let bounds = zeno::bounds(path, Fill::NonZero, None);
    let (width, height) = (f32::from(size.width()), f32::from(size.height()));
    let scale = (width / bounds.width()).min(height / bounds.height());
    let middle = (bounds.min + bounds.max) / 2.0;
    let placement = Transform::translation(-middle.x, -middle.y)
        .then_scale(scale, scale)
        .then_translate(width / 2.0, height / 2.0);
    Mask::new(path)
        .size(size.width().into(), size.height().into())
        .transform(Some(placement))
        .render()
        .0
}

/// The level of a picture's puzzle, if the rules allow the picture and it is the only solution.
fn rating(rules: Rules<'static>, size: Size, cells: &[u8]) -> Result<Option<Difficulty>> {
    const CELLS: usize = (*SIDES.end() as usize).pow(2);
    let puzzle = Puzzle::<CELLS>::from_picture(rules, size, |cell| cells[size.index(cell)]);
    let Ok(puzzle) = puzzle else { return Ok(None) };
    let answer = Answer::search(puzzle.view(), 2, true, &Work::default())?;
    Ok(answer.difficulty().filter(|_| answer.is_unique()))
}
