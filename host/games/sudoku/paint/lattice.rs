//! A grid with a gap around every cell, for borders, lines and dots.
//!
//! Places are counted in half cells: the top left corner is `(0, 0)`, and the first cell `(1, 1)`.

use gridlet_core::Cell;
use gridlet_core::sudoku::{Constraint, Style as Look, View};

use crate::games::sudoku::key::{self, Family};
use crate::render::{Canvas, Color, Span, Spot, Style};

/// Half cells right and down.
type Place = (i32, i32);

const INKS: [Style; 4] = [Style::ORANGE, Style::GREEN, Style::PURPLE, Style::TEAL];
/// The strokes of plain lines, across and down. Each family has its own, so as not to rest on colour.
const STROKES: [(&str, &str); 3] = [("≈", "≀"), ("=", "‖"), ("~", "¦")];
const SHADE: Color = Color::AnsiValue(244);

/// The colour of the family at `index`.
pub fn ink(look: Look, index: usize) -> Style {
    match look {
        Look::Line | Look::Thermometer | Look::Arrow => INKS[index % INKS.len()],
        Look::Shade => Style::colored(SHADE),
        _ => Style::PLAIN,
    }
}

/// How the key shows the family at `index`.
pub fn sample(look: Look, index: usize) -> String {
    match look {
        Look::Cage => "┌─┐".into(),
        Look::Line => STROKES[index % STROKES.len()].0.repeat(3),
        Look::Thermometer => "()═".into(),
        Look::Arrow => "()→".into(),
        Look::Shade => "░░░".into(),
        Look::Circle => "( )".into(),
        Look::Square => "⌊ ⌉".into(),
        _ => symbol(look, &[]).map(String::from).unwrap_or_default(),
    }
}

fn symbol(look: Look, cells: &[Cell]) -> Option<char> {
    match look {
        Look::WhiteDot => Some('○'),
        Look::BlackDot => Some('●'),
        Look::Letter(letter) => Some(key::letter(letter, cells)),
        _ => None,
    }
}

fn place(cell: Cell) -> Place {
    (2 * i32::from(cell.column) + 1, 2 * i32::from(cell.row) + 1)
}

pub struct Lattice<'a> {
    canvas: Canvas,
    view: View<'a>,
    /// The columns of a cell's text, and those from one border to the next.
    text_width: usize,
    pitch: usize,
    corner: (usize, usize),
    /// The cage of each cell.
    cages: Vec<Option<usize>>,
}

impl<'a> Lattice<'a> {
    pub fn paint(
        view: View<'a>,
        families: &[Family<'_>],
        contents: &[Span],
        text_width: usize,
    ) -> Canvas {
        let of_look = |look| families.iter().filter(move |family| family.kind.style() == look);
        let numbers = of_look(Look::Outside).flat_map(|family| {
            family.members.iter().map(move |member| outside_text(family, member))
        });
        let margin = numbers.map(|text| text.chars().count() + 1).max().unwrap_or(0);
        let mut cages = vec![None; view.size().area()];
        for (index, cage) in of_look(Look::Cage).flat_map(|family| &family.members).enumerate() {
            cage.cells().for_each(|cell| cages[view.size().index(cell)] = Some(index));
        }
        let corner = (view.size().height().to_string().len() + 1 + margin, 1 + margin.min(1));
        let pitch = (text_width + 3).max(6);
        let mut lattice =
            Self { canvas: Canvas::default(), view, text_width, pitch, corner, cages };
        lattice.canvas.pinned = corner;
        lattice.labels();
        lattice.borders();
        // Marks and totals go over the lines that they meet.
        for is_line in [true, false] {
            for (index, family) in families.iter().enumerate() {
                let look = family.kind.style();
                if is_line
                    == matches!(look, Look::Line | Look::Thermometer | Look::Arrow | Look::Shade)
                {
                    family
                        .members
                        .iter()
                        .for_each(|member| lattice.constraint(member, family, index));
                }
            }
        }
        view.size().cells().zip(contents).for_each(|(cell, content)| lattice.cell(cell, content));
        lattice.canvas
    }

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
        let width = self.view.size().height().to_string().len();
        for index in 0..self.view.size().width() {
            let (x, y) = self.at(place(Cell::new(index, index)));
            self.canvas.put(x, 0, &(index + 1).to_string(), Style::FAINT);
            self.canvas.put(0, y, &format!("{:>width$}", index + 1), Style::FAINT);
        }
    }

    /// The index of the cell at `place`, if one is there.
    fn index(&self, (across, down): Place) -> Option<usize> {
        let half = |at: i32| u8::try_from(at).ok().map(|at| at / 2);
        let (cell, size) = (Cell::new(half(down)?, half(across)?), self.view.size());
        size.contains(cell).then(|| size.index(cell))
    }

    /// The border at the edge `place`: 0 for none, 1 of a cage, 2 of a region where a cage goes on
    /// across it, and 3 of a region.
    fn border(&self, (across, down): Place) -> usize {
        let (dx, dy) = if across % 2 == 0 { (1, 0) } else { (0, 1) };
        match (self.index((across - dx, down - dy)), self.index((across + dx, down + dy))) {
            (None, None) => 0,
            (Some(a), Some(b)) => {
                let parts_regions = self.view.regions().is_some_and(|map| map[a] != map[b]);
                let in_one_cage = self.cages[a].is_some() && self.cages[a] == self.cages[b];
                match parts_regions {
                    true => 3 - usize::from(in_one_cage),
                    false => usize::from(self.cages[a] != self.cages[b]),
                }
            }
            _ => 3,
        }
    }

    fn borders(&mut self) {
        let last = 2 * i32::from(self.view.size().width());
        for (across, down) in
            (0..=last).flat_map(|down| (0..=last).map(move |across| (across, down)))
        {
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
            self.canvas.put(x, y, &text, Style::FAINT);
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

    fn constraint(&mut self, constraint: &Constraint<'_>, family: &Family<'_>, index: usize) {
        let (look, cells) = (constraint.kind().style(), constraint.cells().collect::<Vec<_>>());
        let (ink, number) = (ink(look, index), family.inscription(constraint));
        let brackets = match look {
            Look::Hidden => return,
            Look::Outside => return self.outside(constraint, &outside_text(family, constraint)),
            Look::WhiteDot | Look::BlackDot | Look::Letter(_) => {
                let sum = cells
                    .iter()
                    .map(|&cell| place(cell))
                    .fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
                let middle = (sum.0 / cells.len() as i32, sum.1 / cells.len() as i32);
                let shown = symbol(look, &cells).filter(|_| !constraint.kind().is_numbered());
                let text = String::from_iter(shown) + number.as_deref().unwrap_or_default();
                // A mark on one cell goes above it, as the digit needs the cell itself.
                return self.put((middle.0, middle.1 - (middle.0 & middle.1 & 1)), &text, ink);
            }
            Look::Line | Look::Thermometer | Look::Arrow => {
                cells.windows(2).for_each(|pair| self.link(pair[0], pair[1], look, index));
                if look != Look::Line {
                    self.bracket(cells[0], ["(", ")"], ink);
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
        let first = if look == Look::Cage { cells.iter().min() } else { cells.first() };
        if let Some((number, (across, down))) = number.zip(first.map(|&cell| place(cell))) {
            let (x, y) = self.at((across - 1, down - 1));
            self.canvas.put(x + 1, y, &number, ink);
        }
    }

    fn link(&mut self, from: Cell, to: Cell, look: Look, family: usize) {
        let (a, b) = (place(from), place(to));
        let (across, down) = match look {
            Look::Thermometer => ("═", "║"),
            _ => STROKES[family % STROKES.len()],
        };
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
        self.put(middle, if crosses { "╳" } else { &stroke }, ink(look, family));
    }

    /// Writes a value where its cells would have one more before their first.
    fn outside(&mut self, clue: &Constraint<'_>, text: &str) {
        let Some(first) = clue.cells().next().map(place) else { return };
        let ((right, down), width) = (key::heading(clue), text.chars().count());
        let (across, row) = (first.0 - i32::from(right), first.1 - 2 * i32::from(down));
        let (x, y) = self.at((across, row));
        // Above and below the grid there is no border to keep clear of, and little room.
        let gap = usize::from((0..2 * i32::from(self.view.size().height())).contains(&row));
        let x = match right {
            1 => x.saturating_sub(width + gap),
            -1 => x + 2 * gap,
            _ => x - (width / 2).min(x),
        };
        self.canvas.put(x, y, text, Style::STRONG);
    }
}

/// A number outside the grid, with an arrow if it looks along a diagonal.
fn outside_text(family: &Family<'_>, clue: &Constraint<'_>) -> String {
    let number = family.inscription(clue).unwrap_or_default();
    match key::heading(clue) {
        (1, 1) => format!("{number}↘"),
        (1, -1) => format!("{number}↗"),
        (-1, 1) => format!("↙{number}"),
        (-1, -1) => format!("↖{number}"),
        _ => number,
    }
}
