//! A grid with a gap around every cell, for borders, lines and dots.
//!
//! Places are counted in half cells: the top left corner is `(0, 0)`, and the first cell `(1, 1)`.

use anstyle::Style;
use gridlet_core::scene::{Cells, Ground, Label, Scene, Style as Look};
use gridlet_core::{Cell, Offset};

use super::{Figures, Span};
use crate::render::{Canvas, OwnedClue, Picture, Spot, style};

/// Half cells right and down.
type Place = (i32, i32);

const INKS: [Style; 4] = [style::ORANGE, style::GREEN, style::PURPLE, style::TEAL];
/// The strokes of plain lines, across and down. Each family has its own, so as not to rest on colour.
const STROKES: [(&str, &str); 3] = [("≈", "≀"), ("=", "‖"), ("~", "¦")];

pub(super) fn paint(picture: &Picture, figures: &Figures<'_>) -> Canvas {
    let size = picture.board.size;
    let of_look = |look| picture.clues.iter().filter(move |clue| clue.look.style == look);
    let outside = of_look(Look::Outside).map(|clue| outside_text(clue).chars().count() + 1);
    let margin = outside.max().unwrap_or(0);
    let mut cages = vec![None; size.area()];
    for (index, cage) in of_look(Look::Cage).enumerate() {
        cage.cells.iter().for_each(|&cell| cages[size.index(cell)] = Some(index));
    }
    let corner = (size.height().to_string().len() + 1 + margin, 1 + margin.min(1));
    let text_width = figures.widest().max(size.width().to_string().len());
    let pitch = (text_width + 3).max(6);
    let mut lattice =
        Lattice { canvas: Canvas::default(), picture, text_width, pitch, corner, cages };
    lattice.canvas.pinned = corner;
    lattice.labels();
    lattice.borders();
    // Marks and totals go over the lines that they meet.
    let (lines, marks): (Vec<_>, Vec<_>) = picture.clues.iter().partition(|clue| {
        matches!(clue.look.style, Look::Line | Look::Thermometer | Look::Arrow | Look::Shade)
    });
    lines.into_iter().chain(marks).for_each(|clue| lattice.clue(clue));
    size.cells().for_each(|cell| lattice.cell(cell, &figures.span(cell, text_width)));
    lattice.canvas
}

/// How the key shows the family of `clue`.
pub(super) fn sample(clue: &OwnedClue) -> Span {
    let text = match clue.look.style {
        Look::Cage => "┌─┐".into(),
        Look::Line => strokes(clue).0.repeat(3),
        Look::Thermometer => "()═".into(),
        Look::Arrow => "()→".into(),
        Look::Shade => "░░░".into(),
        Look::Circle => "( )".into(),
        Look::Square => "⌊ ⌉".into(),
        look => symbol(look, &[]).map(String::from).unwrap_or_default(),
    };
    (text, ink(clue))
}

fn ink(clue: &OwnedClue) -> Style {
    let ink = |shift: usize| INKS[(usize::from(clue.look.family) + shift) % INKS.len()];
    match clue.look.style {
        Look::Line | Look::Thermometer => ink(0),
        Look::Arrow => ink(3),
        Look::Shade => style::GREY,
        _ => style::PLAIN,
    }
}

fn strokes(clue: &OwnedClue) -> (&'static str, &'static str) {
    STROKES[usize::from(clue.look.family) % STROKES.len()]
}

fn symbol(look: Look, cells: &[Cell]) -> Option<char> {
    match look {
        Look::WhiteDot => Some('○'),
        Look::BlackDot => Some('●'),
        _ => look.letter(Cells::Listed(cells)),
    }
}

fn place(cell: Cell) -> Place {
    (2 * i32::from(cell.column) + 1, 2 * i32::from(cell.row) + 1)
}

struct Lattice<'a> {
    canvas: Canvas,
    picture: &'a Picture,
    /// The columns of a cell's text, and those from one border to the next.
    text_width: usize,
    pitch: usize,
    corner: (usize, usize),
    /// The cage of each cell.
    cages: Vec<Option<usize>>,
}

impl Lattice<'_> {
    /// The column and the line of the middle of a place.
    fn at(&self, (across, down): Place) -> (usize, usize) {
        let x = self.corner.0 as i32 + across * self.pitch as i32 / 2;
        (x.max(0) as usize, (self.corner.1 as i32 + down).max(0) as usize)
    }

    fn put(&mut self, place: Place, text: &str, style: Style) {
        let (x, y) = self.at(place);
        self.canvas.put(
            x.saturating_sub(text.chars().count().saturating_sub(1) / 2),
            y,
            text,
            style,
        );
    }

    /// The first column of a cell's text, and its line.
    fn text_at(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = self.at(place(cell));
        (x - (self.text_width - 1) / 2, y)
    }

    fn cell(&mut self, cell: Cell, (text, style): &Span) {
        let ((x, y), width) = (self.text_at(cell), self.text_width);
        self.canvas.put(x, y, &format!("{text:^width$}"), *style);
        self.canvas.spots.push(Spot { cell, x, y, width });
    }

    fn bracket(&mut self, cell: Cell, [open, close]: [&str; 2], style: Style) {
        let (x, y) = self.text_at(cell);
        self.canvas.put(x - 1, y, open, style);
        self.canvas.put(x + self.text_width, y, close, style);
    }

    fn labels(&mut self) {
        let size = self.picture.board.size;
        let width = size.height().to_string().len();
        for column in 0..size.width() {
            let (x, _) = self.at(place(Cell::new(0, column)));
            self.canvas.put(x, 0, &(column + 1).to_string(), style::FAINT);
        }
        for row in 0..size.height() {
            let (_, y) = self.at(place(Cell::new(row, 0)));
            self.canvas.put(0, y, &format!("{:>width$}", row + 1), style::FAINT);
        }
    }

    /// The cell at `place`, if one is there.
    fn cell_at(&self, (across, down): Place) -> Option<Cell> {
        let half = |at: i32| u8::try_from(at).ok().map(|at| at / 2);
        let (picture, cell) = (self.picture, Cell::new(half(down)?, half(across)?));
        (picture.board.size.contains(cell) && picture.face(cell).ground != Ground::Hole)
            .then_some(cell)
    }

    /// The border at the edge `place`: 0 for none, 1 of a cage, 2 of a region where a cage goes on
    /// across it, and 3 of a region.
    fn border(&self, (across, down): Place) -> usize {
        let (dx, dy) = if across % 2 == 0 { (1, 0) } else { (0, 1) };
        match (self.cell_at((across - dx, down - dy)), self.cell_at((across + dx, down + dy))) {
            (None, None) => 0,
            (Some(a), Some(b)) => {
                let cages = [a, b].map(|cell| self.cages[self.picture.board.size.index(cell)]);
                match self.picture.region(a) != self.picture.region(b) {
                    true => 3 - usize::from(cages[0].is_some() && cages[0] == cages[1]),
                    false => usize::from(cages[0] != cages[1]),
                }
            }
            _ => 3,
        }
    }

    fn borders(&mut self) {
        let size = self.picture.board.size;
        let row = |down| (0..=2 * i32::from(size.width())).map(move |across| (across, down));
        for (across, down) in (0..=2 * i32::from(size.height())).flat_map(row) {
            let (x, y) = self.at((across - across % 2, down));
            let (x, text) = match (across % 2, down % 2) {
                (0, 0) => (x, self.junction((across, down)).into()),
                (0, _) => (x, [" ", "│", "╏", "┃"][self.border((across, down))].into()),
                (_, 0) => (
                    x + 1,
                    [" ", "─", "╍", "━"][self.border((across, down))].repeat(self.pitch - 1),
                ),
                _ => continue,
            };
            self.canvas.put(x, y, &text, style::FAINT);
        }
    }

    fn junction(&self, (across, down): Place) -> char {
        // By the arms that meet: up, down, left and right are the bits from the lowest.
        const LIGHT: &str = " ╵╷│╴┘┐┤╶└┌├─┴┬┼";
        const HEAVY: &str = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋";
        let arms = [(0, -1), (0, 1), (-1, 0), (1, 0)]
            .map(|(dx, dy)| self.border((across + dx, down + dy)));
        let of_weight =
            |least| arms.iter().rev().fold(0, |bits, &arm| 2 * bits + usize::from(arm >= least));
        let (pieces, bits) =
            if of_weight(2) == 0 { (LIGHT, of_weight(1)) } else { (HEAVY, of_weight(2)) };
        pieces.chars().nth(bits).unwrap_or(' ')
    }

    fn clue(&mut self, clue: &OwnedClue) {
        let (look, cells, ink, label) = (clue.look.style, &clue.cells, ink(clue), clue.label());
        let Some(&first) = (if look == Look::Cage { cells.iter().min() } else { cells.first() })
        else {
            return;
        };
        let brackets = match look {
            Look::Hidden => return,
            Look::Outside => return self.outside(place(first), clue),
            Look::WhiteDot | Look::BlackDot | Look::Letter(_) => {
                let sum = cells
                    .iter()
                    .map(|&cell| place(cell))
                    .fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
                let middle = (sum.0 / cells.len() as i32, sum.1 / cells.len() as i32);
                let symbol =
                    String::from_iter(symbol(look, cells).filter(|_| label.number.is_none()));
                // A mark on one cell goes above it, as the digit needs the cell itself.
                let at = (middle.0, middle.1 - (middle.0 & middle.1 & 1));
                return self.put(at, &format!("{symbol}{label}"), ink);
            }
            Look::Line | Look::Thermometer | Look::Arrow => {
                cells.windows(2).for_each(|pair| self.link(pair[0], pair[1], clue));
                if look != Look::Line {
                    self.bracket(first, ["(", ")"], ink);
                }
                None
            }
            Look::Shade => Some(["░", "░"]),
            Look::Circle => Some(["(", ")"]),
            Look::Square => Some(["⌊", "⌉"]),
            _ => None,
        };
        if let Some(brackets) = brackets {
            cells.iter().for_each(|&cell| self.bracket(cell, brackets, ink));
        }
        if label != Label::NONE {
            let (across, down) = place(first);
            let (x, y) = self.at((across - 1, down - 1));
            self.canvas.put(x + 1, y, &label.to_string(), ink);
        }
    }

    fn link(&mut self, from: Cell, to: Cell, clue: &OwnedClue) {
        let (a, b, look) = (place(from), place(to), clue.look.style);
        let (across, down) = if look == Look::Thermometer { ("═", "║") } else { strokes(clue) };
        let stroke = match ((b.0 - a.0) / 2, (b.1 - a.1) / 2, look == Look::Arrow) {
            (dx @ -1..=1, dy @ -1..=1, true) => {
                ["↖", "↑", "↗", "←──", "", "──→", "↙", "↓", "↘"][(3 * dy + dx + 4) as usize].into()
            }
            (-1 | 1, 0, _) => across.repeat(3),
            (0, -1 | 1, _) => down.into(),
            (1, 1, _) | (-1, -1, _) => "╲".into(),
            (1, -1, _) | (-1, 1, _) => "╱".into(),
            _ => return,
        };
        let middle = ((a.0 + b.0) / 2, (a.1 + b.1) / 2);
        let (x, y) = self.at(middle);
        let crosses = matches!(
            (&*stroke, self.canvas.glyph(x, y).character),
            ("╲", Some('╱')) | ("╱", Some('╲'))
        );
        self.put(middle, if crosses { "╳" } else { &stroke }, ink(clue));
    }

    /// Writes a label where its cells would have one more before their `first`.
    fn outside(&mut self, first: Place, clue: &OwnedClue) {
        let (Offset { right, down }, text) =
            (clue.look.direction.unwrap_or_default(), outside_text(clue));
        let (across, row) = (first.0 - i32::from(right), first.1 - 2 * i32::from(down));
        let ((x, y), width) = (self.at((across, row)), text.chars().count());
        // Above and below the grid there is no border to keep clear of, and little room.
        let gap = usize::from((0..2 * i32::from(self.picture.board.size.height())).contains(&row));
        let is_in_hole = self.picture.board.boxes.is_none() && across > 0 && row > 0;
        // A hole may hold a clue for each way, so that for the cells below stands on their border.
        let (y, gap) = if is_in_hole && (right, down) == (0, 1) { (y + 1, 0) } else { (y, gap) };
        let x = match right {
            1 => x.saturating_sub(width + gap),
            -1 => x + 2 * gap,
            _ => x - (width / 2).min(x),
        };
        self.canvas.put(x, y, &text, style::STRONG);
    }
}

/// A label outside the grid, with an arrow if it looks along a diagonal.
fn outside_text(clue: &OwnedClue) -> String {
    let (label, Offset { right, down }) = (clue.label(), clue.look.direction.unwrap_or_default());
    match (right, down) {
        (1, 1) => format!("{label}↘"),
        (1, -1) => format!("{label}↗"),
        (-1, 1) => format!("↙{label}"),
        (-1, -1) => format!("↖{label}"),
        _ => label.to_string(),
    }
}
