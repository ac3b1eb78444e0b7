//! A grid with rows of clues to its left and above it.

use std::ops::RangeInclusive;

use gridlet_core::Cell;
use gridlet_core::scene::{Board, Figure, Scene, Tone};
use unicode_width::UnicodeWidthStr;

use super::{Figures, Grid, Span};
use crate::render::{Canvas, Picture, style};

/// Up to this width, a board with cells two columns wide still fits an ordinary terminal.
const ROOMY: u8 = 15;
/// Boards of these heights fit an ordinary terminal only without ruled lines.
const TIGHT: RangeInclusive<u8> = 11..=15;
/// The widest board that leaves an ordinary terminal room for words beside it.
const BESIDE_WORDS: usize = 58;
/// The columns before a row's clue: its label and the dotted line.
const ROW_LABEL: usize = 4;

/// Labels are numbers too, so dotted lines keep them apart from the clues.
pub(super) fn paint(picture: &Picture, figures: &Figures<'_>) -> Canvas {
    let Board { size, boxes, .. } = picture.board;
    let mut left = vec![Vec::new(); size.height().into()];
    let mut top = vec![Vec::new(); size.width().into()];
    // The clues alone decide on the shape, so that the board keeps it during play.
    let mut spelled = vec![0; left.len()];
    for clue in &picture.clues {
        let (Cell { row, column }, tone) = (clue.cells[0], clue.look.tone);
        let span = (clue.label().to_string(), style::of(tone, |color| picture.color(color)));
        let is_row = clue.look.direction.is_none_or(|way| way.right != 0);
        spelled[usize::from(row)] += if is_row { span.0.width() + 1 } else { 0 };
        let stack =
            if is_row { &mut left[usize::from(row)] } else { &mut top[usize::from(column)] };
        if stack.is_empty() && tone == Tone::Wrong && !figures.is_steady {
            stack.push(("!".into(), span.1));
        }
        stack.push(span);
    }
    let is_tight = size.width() <= ROOMY && TIGHT.contains(&size.height());
    // Square cells look best, but a tight board has no lines to spare for words under it.
    let square = ROW_LABEL + spelled.into_iter().max().unwrap_or(0) + 3 * usize::from(size.width());
    let is_wide = size.width() <= ROOMY && (!is_tight || square <= BESIDE_WORDS);
    let widest = top.iter().flatten().map(|(text, _)| text.width()).max().unwrap_or(1);
    let cell_width = widest.max(if is_wide { 2 } else { 1 });
    head_rows(&mut left);
    head_columns(&mut top, &"┄".repeat(cell_width));
    let board = Board { boxes: boxes.filter(|_| !is_tight), ..picture.board };
    Grid { cell_width, left, top, ..Grid::new(board) }.paint(|cell| {
        let step = boxes.unwrap_or(size);
        let is_odd_box = (cell.row / step.height() + cell.column / step.width()) % 2 == 1;
        match picture.face(cell).figure {
            // Without ruled lines, the dots tell the boxes apart.
            Figure::Empty => {
                ((if is_tight && is_odd_box { "∘" } else { "·" }).into(), style::FAINT)
            }
            _ => figures.span(cell, cell_width),
        }
    })
}

/// Puts a dotted line before each row's clue, flush left.
fn head_rows(clues: &mut [Vec<Span>]) {
    let width = |clue: &Vec<Span>| clue.iter().map(|(text, _)| text.width() + 1).sum::<usize>();
    let widest = clues.iter().map(width).max().unwrap_or(0);
    for clue in clues {
        let padding = " ".repeat(widest - width(clue));
        clue.insert(0, (format!("┆{padding}"), style::FAINT));
    }
}

/// Puts `head` above each column's clue, flush with the top.
fn head_columns(clues: &mut [Vec<Span>], head: &str) {
    let depth = clues.iter().map(Vec::len).max().unwrap_or(0);
    for clue in clues {
        let padding = vec![Span::default(); depth - clue.len()];
        clue.splice(0..0, [(head.to_owned(), style::FAINT)].into_iter().chain(padding));
    }
}
