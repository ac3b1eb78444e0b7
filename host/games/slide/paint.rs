//! The board on a terminal.

use gridlet_core::Cell;
use gridlet_core::slide::{BLANK, Direction, Rules, View, WALL};

use super::labels::{Alphabet, Layout};
use crate::render::{Canvas, Color, GridPainter, Span, Style};

/// Pale backgrounds that tell neighbouring blocks apart. Their letters do so too.
const TINTS: [u8; 7] = [153, 157, 183, 187, 152, 225, 252];
const GOAL_TINT: u8 = 210;

pub fn board_and_goal(view: View<'_>, held: Option<Cell>) -> Canvas {
    let rules = view.rules();
    let (board, goal) = (Layout::new(rules, view.labels()), Layout::goal(rules));
    let is_blocks = board.alphabet == Alphabet::Letters;
    let mut canvas = framed(rules, &board, true, |cell, label| {
        let is_held = held.is_some_and(|held| held == cell || is_blocks && board.at(held) == label);
        let style = match is_blocks {
            true => block_style(label, goal.labels.contains(&label)),
            false if goal.at(cell) == label => Style::GREEN,
            false => Style::STRONG,
        };
        Style { reverse: is_held, ..style }
    });
    let mut aside = Canvas::default();
    aside.put(2, 0, "goal", Style::FAINT);
    let goal_style = |_, label| if is_blocks { block_style(label, true) } else { Style::PLAIN };
    aside.paste(0, canvas.pinned.1, &framed(rules, &goal, false, goal_style));
    canvas.push_aside(aside);
    canvas
}

fn block_style(label: u16, has_goal: bool) -> Style {
    let tint = if has_goal { GOAL_TINT } else { TINTS[usize::from(label) % TINTS.len()] };
    Style::colored(Color::AnsiValue(16)).on(Color::AnsiValue(tint))
}

fn framed(
    rules: Rules<'_>,
    layout: &Layout,
    is_board: bool,
    style: impl Fn(Cell, u16) -> Style,
) -> Canvas {
    let (size, cell_width) = (layout.size, layout.name_width());
    let plain = GridPainter::new(size);
    let painter = GridPainter {
        cell_width,
        blocks: Some(size),
        labels: plain.labels.filter(|_| is_board),
        ..plain
    };
    let content = |cell| -> Span {
        match layout.at(cell) {
            BLANK => (".".into(), Style::FAINT),
            WALL => ("#".repeat(cell_width), Style::FAINT),
            label => (layout.alphabet.name(label), style(cell, label)),
        }
    };
    let mut canvas = painter.paint(content);
    for spot in canvas.spots.clone() {
        let (cell, label) = (spot.cell, layout.at(spot.cell));
        let right = Cell::new(cell.row, cell.column + 1);
        let is_block = layout.alphabet == Alphabet::Letters && !matches!(label, BLANK | WALL);
        if is_block && size.contains(right) && layout.at(right) == label {
            let link = if cell_width == 1 { layout.alphabet.name(label) } else { "-".into() };
            canvas.put(spot.x + spot.width, spot.y, &link, style(cell, label));
        }
        // Arrows in the frame mark the lines whose ends are joined.
        let last = spot.x + spot.width - 1;
        for (direction, x, y, arrow) in [
            (Direction::Up, last, spot.y - 1, "↕"),
            (Direction::Down, last, spot.y + 1, "↕"),
            (Direction::Left, spot.x - 2, spot.y, "↔"),
            (Direction::Right, last + 2, spot.y, "↔"),
        ] {
            if is_board
                && rules.is_joined(cell, direction)
                && size.step(cell, direction.offset()).is_none()
            {
                canvas.put(x, y, arrow, Style::FAINT);
            }
        }
    }
    canvas
}
