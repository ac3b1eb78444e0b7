//! The fixed place of each pencil mark in a cell.

use gridlet_core::scene::Style as Look;

use crate::render::Picture;
use crate::render::terminal::Zoom;

/// What a cell must have room for.
#[derive(Clone, Copy)]
pub struct Marks {
    count: usize,
    /// Of the widest label in a cell's corner.
    pub label_width: usize,
    /// Whether a line or a dot may pass from one cell to the one below.
    pub has_links: bool,
}

impl Marks {
    pub fn of(picture: &Picture) -> Self {
        let count = picture.board.digits.map_or(0, |(least, most)| (least..=most).count());
        let mut marks = Self { count, label_width: 0, has_links: false };
        for clue in &picture.clues {
            let look = clue.look.style;
            let is_dot = matches!(look, Look::WhiteDot | Look::BlackDot | Look::Letter(_));
            marks.has_links |= is_dot || look.is_line();
            if !is_dot && !matches!(look, Look::Hidden | Look::Outside | Look::Stacked(_)) {
                marks.label_width = marks.label_width.max(clue.label().length());
            }
        }
        marks
    }

    /// The columns of a cell's first line that a label takes, where it cannot stand above the cell.
    fn label_columns(self) -> usize {
        self.label_width - usize::from(self.label_width > 1)
    }

    /// The smallest cell of two lines, without gaps, that has a place for each mark.
    pub fn packed(self) -> Zoom {
        let places = self.count + self.label_columns() + usize::from(self.has_links);
        Zoom { width: places.div_ceil(2).max(super::TEXT_WIDTH), height: 2, has_gaps: false }
    }

    /// The column and the line of each digit's mark, if they all fit.
    pub fn places(picture: &Picture, zoom: Zoom) -> Option<Vec<(usize, usize)>> {
        let (marks, Zoom { width, height, has_gaps }) = (Self::of(picture), zoom);
        let is_free = |&(x, y): &(usize, usize)| {
            let is_label = !has_gaps && y == 0 && x < marks.label_columns();
            let is_link = marks.has_links && height == 2 && (x, y) == (width.div_ceil(2) - 1, 1);
            x < width && !is_label && !is_link
        };
        // As on a keypad if that fits, and otherwise wherever there is room.
        let lines = height.min(marks.count.isqrt()).max(1);
        let per_line = marks.count.div_ceil(lines).max(1);
        let step = (width.div_ceil(2) / per_line).min(1) + 1;
        let (left, top) =
            (width.saturating_sub(step * (per_line - 1) + 1) / 2, (height - lines) / 2);
        let key = |index| (left + step * (index % per_line), top + index / per_line);
        let keypad: Vec<_> = (0..marks.count).map(key).collect();
        let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let places =
            if keypad.iter().all(is_free) { keypad } else { all.filter(is_free).collect() };
        (places.len() >= marks.count).then_some(places)
    }
}
