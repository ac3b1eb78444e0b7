//! Any picture in characters.

mod figures;
mod focus;
mod grid;
mod grounds;
mod lattice;
mod stacks;
mod zoom;

use anstyle::Style;
use gridlet_core::Offset;
use gridlet_core::scene::{self, Figure, Ground, Scene, Tiling};

use self::figures::Figures;
use self::grid::Grid;
pub use self::zoom::Zoom;
use super::{Canvas, Picture, Spot, style, wrap};

/// Text in one style.
type Span = (String, Style);

/// Boards of so many columns have the room for labels that are not stacked.
const ROOMY: std::ops::RangeInclusive<u8> = 10..=25;

impl Picture {
    /// The board with a spot for every cell, and its goal or its key beside it.
    pub fn canvas(&self) -> Canvas {
        let figures = Figures::of(self);
        let mut canvas = self.small(&figures);
        focus::highlights(self, &figures, &mut canvas);
        self.add_goal(&mut canvas);
        let key = self.key_lines(usize::MAX);
        if key.height() > 0 {
            canvas.push_aside(key);
        }
        canvas.push_text(&figures.legend(), style::FAINT);
        canvas
    }

    /// What the clues and the signs mean, in lines of at most `width`.
    pub fn key_canvas(&self, width: usize) -> Canvas {
        let mut key = self.key_lines(width);
        key.push_text(&wrap(&Figures::steady(self).legend(), width).join("\n"), style::FAINT);
        key
    }

    fn key_lines(&self, width: usize) -> Canvas {
        let mut key = Canvas::default();
        for (clue, text) in self.key() {
            let ((sample, ink), top) = (lattice::sample(clue), key.height());
            let indent = if sample.is_empty() { 0 } else { 4 };
            key.put(0, top, &sample, ink);
            for (y, line) in (top..).zip(wrap(&text, width.saturating_sub(indent).max(1))) {
                key.put(indent, y, &line, style::FAINT);
            }
        }
        key
    }

    /// The board in as few characters as its clues allow.
    fn small(&self, figures: &Figures<'_>) -> Canvas {
        use scene::Style::{Hidden, Passage, Stacked};
        let is_drawn_across = |style| !matches!(style, Hidden | Stacked(_) | Passage);
        if self.board.has_stacks {
            stacks::paint(self, figures)
        } else if self.board.has_regions
            || self.clues.iter().any(|it| is_drawn_across(it.look.style))
        {
            lattice::paint(self, figures, None)
        } else {
            self.plain(figures, true)
        }
    }

    fn add_goal(&self, canvas: &mut Canvas) {
        if let Some(goal) = self.goal_picture() {
            let mut aside = Canvas::default();
            aside.put(2, 0, "goal", style::FAINT);
            aside.paste(0, canvas.pinned.1, &goal.plain(&Figures::of(&goal), false));
            canvas.push_aside(aside);
        }
    }

    /// Only the cells, each two columns wide, with a `?` in those that are highlighted.
    pub fn bare_canvas(&self) -> Canvas {
        let (mut canvas, figures) = (Canvas::default(), Figures::of(self));
        for (cell, face) in self.board.size.cells().zip(self.faces()) {
            let is_inked = matches!(face.figure, Figure::Ink(_));
            let (text, style) = match face.is_highlighted {
                true => ((if is_inked { "??" } else { " ?" }).into(), style::MARKED),
                false if is_inked => figures.span(cell, 2),
                false => ("·".into(), style::FAINT),
            };
            canvas.put(2 * usize::from(cell.column), cell.row.into(), &text, style);
        }
        canvas
    }

    fn plain(&self, figures: &Figures<'_>, has_labels: bool) -> Canvas {
        let board = self.board;
        let is_roomy = ROOMY.contains(&board.size.width()) && board.tiling == Tiling::Squares;
        let cell_width = figures.widest().max(if is_roomy && !board.is_lettered { 2 } else { 1 });
        let grid = Grid { cell_width, has_labels, ..Grid::new(board) };
        let mut canvas = grid.paint(|cell| figures.span(cell, cell_width));
        for spot in canvas.spots.clone() {
            let face = self.face(spot.cell);
            let right = board.size.step(spot.cell, Offset::new(0, 1)).map(|cell| self.face(cell));
            if matches!(face.ground, Ground::Block { .. })
                && right.is_some_and(|it| it.figure == face.figure)
            {
                let (name, style) = figures.span(spot.cell, 1);
                let link = if cell_width == 1 { &name } else { "-" };
                canvas.put(spot.x + spot.width, spot.y, link, style);
            }
        }
        for spot in canvas.spots.clone().iter().filter(|_| board.tiling == Tiling::Triangles) {
            let [left, right] =
                if board.tiling.points_up(spot.cell) { ["/", "\\"] } else { ["\\", "/"] };
            canvas.put(spot.x - 1, spot.y, left, style::FAINT);
            canvas.put(spot.x + spot.width, spot.y, right, style::FAINT);
        }
        for passage in self.clues.iter().filter(|clue| clue.look.style == scene::Style::Passage) {
            let Spot { x, y, width, .. } = canvas.spots[board.size.index(passage.cells[0])];
            let way = passage.look.direction.unwrap_or_default();
            let (x, y) = match way {
                Offset { right: 1.., .. } => (x - 2, y),
                Offset { right: ..=-1, .. } => (x + width + 1, y),
                Offset { down, .. } => (x + width - 1, y.saturating_add_signed(-isize::from(down))),
            };
            canvas.put(x, y, passage_arrow(way), style::FAINT);
        }
        canvas
    }
}

fn passage_arrow(way: Offset) -> &'static str {
    if way.right == 0 { "↕" } else { "↔" }
}
