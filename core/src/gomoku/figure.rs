//! Shapes of stones that decide a game wherever they lie. The code calls them figures, since a
//! shape is what the engine sees along a line.

use super::goban::{Goban, Line};
use super::rules::layout::{FIGURE, FIGURE_DOWN, FIGURE_LOSES, FIGURE_STARTS, FIGURES};
use super::run::Verdict;
use super::{Point, Rules};
use crate::{Cell, Offset};

/// Its points, as the tables hold them.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a>(&'a [[u8; 2]]);

impl<'a> Figure<'a> {
    pub fn verdict(self) -> Verdict {
        let loses = self.0.first().is_some_and(|pair| pair[0] & FIGURE_LOSES != 0);
        if loses { Verdict::Loses } else { Verdict::Wins }
    }

    /// Its points from its anchor, the first of them in reading order.
    pub fn offsets(self) -> impl ExactSizeIterator<Item = Offset> + Clone + use<'a> {
        self.0.iter().map(|&[down, right]| Offset::new((down & FIGURE_DOWN) as i8, right as i8))
    }

    /// Its points with the anchor on `anchor`. One that is off the board is `None`.
    pub fn at(self, rules: &Rules<'_>, anchor: Cell) -> impl Iterator<Item = Option<Cell>> {
        self.offsets().map(move |offset| rules.walk(anchor, offset, 1))
    }

    /// The anchors from which it would cover `cell`.
    pub fn anchors(self, rules: &Rules<'_>, cell: Cell) -> impl Iterator<Item = Cell> {
        self.offsets().filter_map(move |offset| rules.walk(cell, offset, -1))
    }
}

impl<'a> Rules<'a> {
    pub(super) fn figures(&self) -> impl Iterator<Item = Figure<'a>> + use<'a> {
        let pairs = if self.option(FIGURES) { self.pairs() } else { &[] };
        let groups = pairs.chunk_by(|_, next| next[0] & (FIGURE | FIGURE_STARTS) == FIGURE);
        groups.filter(|group| group.first().is_some_and(|pair| pair[0] & FIGURE != 0)).map(Figure)
    }
}

/// The figure that a `stone` on `cell` completes; of several, one that wins.
pub(super) fn verdict(goban: &Goban<'_>, cell: Cell, stone: Point) -> Option<(Verdict, Line)> {
    let (rules, mut found) = (goban.rules, None);
    let is_own = |it: Option<Cell>| it.is_some_and(|it| it == cell || goban.at(it) == stone);
    for (figure, path) in rules.figures().zip(Line::FIRST_FIGURE..=u8::MAX) {
        if let Some(start) =
            figure.anchors(rules, cell).find(|&it| figure.at(rules, it).all(is_own))
        {
            found = Some((figure.verdict(), Line { start, path, length: figure.0.len() as u8 }));
            if figure.verdict() == Verdict::Wins {
                break;
            }
        }
    }
    found
}

/// A point of the figure that `line` stands for.
pub(super) fn offset(rules: &Rules<'_>, line: Line, index: u8) -> Option<Offset> {
    rules
        .figures()
        .nth(line.path.checked_sub(Line::FIRST_FIGURE)?.into())?
        .offsets()
        .nth(index.into())
}
