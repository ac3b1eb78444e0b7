//! Boards for the terminal.

use std::ops::RangeInclusive;

use gridlet_core::nonogram::{Line, Review, Run, View};
use gridlet_core::{Cell, Size};

use super::answer::reviews;
use super::palette::{Rgb, letter};
use super::sheet::{Sheet, spell, spell_clue};
use crate::render::{Canvas, Color, GridPainter, Span, Style};

/// Up to this width, a board with cells two columns wide still fits an ordinary terminal.
const ROOMY: u8 = 15;
/// Boards of these heights fit an ordinary terminal only without ruled lines.
const TIGHT: RangeInclusive<u8> = 11..=15;
/// The widest board that leaves an ordinary terminal room for words beside it.
const BESIDE_WORDS: usize = 58;
/// The columns before a row's clue: its label and the dotted line.
const ROW_LABEL: usize = 5;
const BLOCK: Size = Size::of::<5, 5>();

pub struct Painter<'a> {
    sheet: &'a Sheet,
    in_color: bool,
}

impl<'a> Painter<'a> {
    pub fn new(sheet: &'a Sheet) -> Self {
        Self { sheet, in_color: sheet.colors() > 1 }
    }

    /// The clues and the givens.
    pub fn puzzle(&self) -> Canvas {
        let (size, givens) = (self.sheet.size, self.sheet.given_cells());
        let reviews = vec![Review::default(); Line::all(size).count()];
        self.board(&reviews, |cell, width| self.mark(cell, givens[size.index(cell)], true, width))
    }

    /// A game, with finished runs dimmed and broken clues flagged. Once it is won, the crosses go.
    pub fn game(&self, view: View<'_>, is_won: bool) -> Canvas {
        self.board(&reviews(view), |cell, width| match view.at(cell) {
            None | Some(0) if is_won => (String::new(), Style::PLAIN),
            mark => self.mark(cell, mark, view.clues().given(cell).is_some(), width),
        })
    }

    /// The bare picture, with a `?` in each cell that is in doubt.
    pub fn solution(&self, cells: &[u8], doubtful: &[Cell]) -> Canvas {
        let mut canvas = Canvas::default();
        let mut put = |cell: Cell, (text, style): Span| {
            canvas.put(2 * usize::from(cell.column), cell.row.into(), &text, style);
        };
        for (cell, &color) in self.sheet.size.cells().zip(cells) {
            let blank = || ("·".into(), Style::FAINT);
            put(cell, if color > 0 { self.mark(cell, Some(color), false, 2) } else { blank() });
        }
        for &cell in doubtful {
            let is_filled = cells[self.sheet.size.index(cell)] > 0;
            put(cell, ((if is_filled { "??" } else { " ?" }).into(), Style::MARKED));
        }
        canvas
    }

    fn is_tight(&self) -> bool {
        self.sheet.size.width() <= ROOMY && TIGHT.contains(&self.sheet.size.height())
    }

    /// The clues around cells that `content` gives, for a width. Labels are numbers too, so dotted
    /// lines keep them apart from the clues.
    fn board(&self, reviews: &[Review], content: impl Fn(Cell, usize) -> Span) -> Canvas {
        let size = self.sheet.size;
        let clues = Line::all(size).zip(reviews).map(|(line, review)| self.clue(line, review));
        let mut left: Vec<_> = clues.collect();
        let mut top = left.split_off(size.height().into());
        let widest = top.iter().flatten().map(|(text, _)| text.len()).max().unwrap_or(1);
        let cell_width = widest.max(if self.has_wide_cells() { 2 } else { 1 });
        head_rows(&mut left);
        head_columns(&mut top, &"┄".repeat(cell_width));
        let block = if size.width().max(size.height()) > 6 { BLOCK } else { size };
        let blocks = (!self.is_tight()).then_some(block);
        let grid = GridPainter { cell_width, blocks, left, top, ..GridPainter::new(size) };
        grid.paint(|cell| content(cell, cell_width))
    }

    /// Square cells look best, but a tight board has no lines to spare for words under it. The
    /// clues alone decide, so that the board keeps its shape during play.
    fn has_wide_cells(&self) -> bool {
        let spelled = self.sheet.rows.iter().map(|clue| spell_clue(clue, self.in_color, " ").len());
        let cells = usize::from(self.sheet.size.width());
        let width = ROW_LABEL + spelled.max().unwrap_or(0) + 3 * cells;
        self.sheet.size.width() <= ROOMY && (!self.is_tight() || width <= BESIDE_WORDS)
    }

    fn clue(&self, line: Line, review: &Review) -> Vec<Span> {
        let style = |index: usize, run: Run| match () {
            () if review.is_broken() => Style::WRONG,
            () if review.is_finished(index) => Style::FAINT,
            () if self.in_color => self.swatch(run.color()),
            () => Style::STRONG,
        };
        let runs = self.sheet.clue(line).iter().enumerate();
        let mut spans: Vec<_> =
            runs.map(|(index, &run)| (spell(run, self.in_color), style(index, run))).collect();
        if spans.is_empty() {
            spans.push(("0".into(), if review.is_broken() { Style::WRONG } else { Style::FAINT }));
        }
        if review.is_broken() {
            spans.insert(0, ("!".into(), Style::WRONG));
        }
        spans
    }

    fn mark(&self, cell: Cell, mark: Option<u8>, is_given: bool, width: usize) -> Span {
        let is_odd_block = (cell.row / BLOCK.height() + cell.column / BLOCK.width()) % 2 == 1;
        match (mark, is_given) {
            // Without ruled lines, the dots tell the blocks apart.
            (None, _) if is_odd_block && self.is_tight() => ("∘".into(), Style::FAINT),
            (None, _) => ("·".into(), Style::FAINT),
            (Some(0), false) => ("x".into(), Style::PLAIN),
            (Some(0), true) => ("X".into(), Style::STRONG),
            (Some(color), _) if self.in_color => {
                let letter =
                    if is_given { letter(color).to_ascii_uppercase() } else { letter(color) };
                (letter.to_string().repeat(width), self.swatch(color))
            }
            (Some(_), false) => ("█".repeat(width), Style::PLAIN),
            (Some(_), true) => ("▓".repeat(width), Style::PLAIN),
        }
    }

    /// Ink with a text colour of its own, so that it reads on any terminal.
    fn swatch(&self, color: u8) -> Style {
        let terminal = |Rgb([r, g, b])| Color::Rgb { r, g, b };
        let ink = self.sheet.look.palette.rgb(color);
        Style::colored(terminal(ink.contrast())).on(terminal(ink))
    }
}

/// Puts a dotted line before each row's clue, flush left.
fn head_rows(clues: &mut [Vec<Span>]) {
    let width = |clue: &Vec<Span>| clue.iter().map(|(text, _)| text.len() + 1).sum::<usize>();
    let widest = clues.iter().map(width).max().unwrap_or(0);
    for clue in clues {
        let padding = " ".repeat(widest - width(clue));
        clue.insert(0, (format!("┆{padding}"), Style::FAINT));
    }
}

/// Puts `head` above each column's clue, flush with the top.
fn head_columns(clues: &mut [Vec<Span>], head: &str) {
    let depth = clues.iter().map(Vec::len).max().unwrap_or(0);
    for clue in clues {
        let padding = vec![Span::default(); depth - clue.len()];
        clue.splice(0..0, [(head.to_owned(), Style::FAINT)].into_iter().chain(padding));
    }
}
