//! How a puzzle and its marks look.

use super::{Line, MAX_COLORS, Run, View};
use crate::scene::{Board, Cells, Clue, Face, Figure, Label, Scene, Style, Tone};
use crate::{Cell, Offset, Size};

/// A letter for each colour, and the same after the sign of a hidden length.
const LETTERS: &str = "?a?b?c?d?e?f?g?h?i?j?k?l?m?n?o?p";
const _: () = assert!(LETTERS.len() == 2 * MAX_COLORS as usize);

impl Scene for View<'_> {
    fn board(&self) -> Board {
        let size = self.size();
        let boxes = if size.width().max(size.height()) > 6 { Size::of::<5, 5>() } else { size };
        Board { boxes: Some(boxes), has_stacks: true, ..Board::new(size) }
    }

    fn face(&self, cell: Cell) -> Face {
        self.face_of(cell, self.at(cell))
    }

    /// A line's runs come together and in order, rows before columns.
    fn clues(&self, visit: &mut dyn FnMut(&Clue<'_>)) {
        let is_in_color = self.clues.colors > 1;
        for line in Line::all(self.size()) {
            let (first, is_row) = ([line.cell(0)], matches!(line, Line::Row(_)));
            let direction = Some(Offset::new((!is_row).into(), is_row.into()));
            let mut runs = self.clues.runs(line);
            for depth in (0..runs.clone().count().max(1) as u8).rev() {
                let (label, tone) = match runs.next() {
                    None => (Label::number(0), Tone::Faint),
                    Some(run) if is_in_color => (self.label(run), Tone::Color(run.color())),
                    Some(run) => (self.label(run), Tone::Given),
                };
                let bare = Clue::new(Style::Stacked(depth), Cells::Listed(&first));
                visit(&Clue { label, direction, tone, ..bare });
            }
        }
    }
}

impl View<'_> {
    /// A run as it is written: `3`, `?`, or in a colour puzzle `3b`.
    pub(super) fn label(&self, run: Run) -> Label<'static> {
        let (number, sign) = (run.length().map(i32::from), 2 * usize::from(run.color() - 1));
        let text =
            sign + usize::from(number.is_some())..sign + 1 + usize::from(self.clues.colors > 1);
        Label { number, text: LETTERS.get(text).unwrap_or_default() }
    }

    /// How `cell` would look with `mark` on it.
    pub fn face_of(&self, cell: Cell, mark: Option<u8>) -> Face {
        let tone = if self.clues.given(cell).is_some() { Tone::Given } else { Tone::Plain };
        match mark {
            None => Face::EMPTY,
            Some(0) => Face::new(Figure::Cross, tone),
            Some(color) => {
                Face::new(Figure::Ink(if self.clues.colors > 1 { color } else { 0 }), tone)
            }
        }
    }
}
