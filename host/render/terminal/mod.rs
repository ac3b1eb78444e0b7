//! Any picture in characters.

mod figures;
mod grid;
mod lattice;
mod stacks;

use anstyle::{Effects, Style};
use gridlet_core::scene::{self, Figure, Ground, Scene, Tiling};
use gridlet_core::{Cell, Offset};

use self::figures::Figures;
use self::grid::Grid;
use super::{Canvas, Picture, Spot, style};

/// Text in one style.
type Span = (String, Style);

/// Boards of so many columns have the room for labels that are not stacked.
const ROOMY: std::ops::RangeInclusive<u8> = 10..=25;

impl Picture {
    /// The board with a spot for every cell, and its goal or its key beside it.
    pub fn canvas(&self) -> Canvas {
        let figures = Figures::of(self);
        let is_drawn_across = |style| {
            !matches!(
                style,
                scene::Style::Hidden | scene::Style::Stacked(_) | scene::Style::Passage
            )
        };
        let mut canvas = if self.board.has_stacks {
            stacks::paint(self, &figures)
        } else if self.board.has_regions
            || self.clues.iter().any(|it| is_drawn_across(it.look.style))
        {
            lattice::paint(self, &figures)
        } else {
            self.plain(&figures, true)
        };
        self.mark(&mut canvas);
        if let Some(goal) = self.goal_picture() {
            let mut aside = Canvas::default();
            aside.put(2, 0, "goal", style::FAINT);
            aside.paste(0, canvas.pinned.1, &goal.plain(&Figures::of(&goal), false));
            canvas.push_aside(aside);
        }
        let mut key = Canvas::default();
        for (y, (clue, line)) in self.key().into_iter().enumerate() {
            let (sample, ink) = lattice::sample(clue);
            key.put(0, y, &sample, ink);
            key.put(if sample.is_empty() { 0 } else { 4 }, y, &line, style::FAINT);
        }
        if key.height() > 0 {
            canvas.push_aside(key);
        }
        canvas.push_text(&figures.legend(), style::FAINT);
        canvas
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
            let (x, y, arrow) = match passage.look.direction.unwrap_or_default() {
                Offset { right: 1.., .. } => (x - 2, y, "↔"),
                Offset { right: ..=-1, .. } => (x + width + 1, y, "↔"),
                Offset { down, .. } => {
                    (x + width - 1, y.saturating_add_signed(-isize::from(down)), "↕")
                }
            };
            canvas.put(x, y, arrow, style::FAINT);
        }
        canvas
    }

    /// Highlights cells by colour and, where there is room, by brackets that need none.
    fn mark(&self, canvas: &mut Canvas) {
        let face = |cell: Cell| self.face(cell);
        for Spot { cell, x, y, width } in canvas.spots.clone() {
            if face(cell).is_highlighted {
                for x in x..x + width {
                    let style = &mut canvas.glyph_mut(x, y).style;
                    let effects = style.get_effects().remove(Effects::DIMMED | Effects::INVERT);
                    *style = style::MARKED.effects(effects);
                }
                for (x, bracket) in [(x.saturating_sub(1), '['), (x + width, ']')] {
                    let edge = canvas.glyph_mut(x, y);
                    edge.character = match edge.character {
                        Some(' ' | '/' | '\\') => Some(bracket),
                        // Neighbours share one pair of brackets.
                        Some('[' | ']') => Some(' '),
                        _ => continue,
                    };
                    edge.style = style::MARKED;
                }
            }
            for x in (x..x + width).filter(|_| face(cell).has_cursor) {
                let style = &mut canvas.glyph_mut(x, y).style;
                let effects = style.get_effects().remove(Effects::DIMMED);
                *style =
                    style.effects(effects.set(Effects::INVERT, !effects.contains(Effects::INVERT)));
            }
        }
    }
}
