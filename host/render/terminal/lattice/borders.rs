//! The lines between cells, and those through them where stones go on crossings.

use gridlet_core::Cell;
use gridlet_core::scene::{Scene, Style as Look, Tiling};

use super::{Lattice, Place, place};
use crate::render::{OwnedClue, style};

/// By the arms that meet: up, down, left and right are the bits from the lowest.
const LIGHT: &str = " ╵╷│╴┘┐┤╶└┌├─┴┬┼";
const HEAVY: &str = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋";
const ARMS: [Place; 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Border {
    None,
    /// Between any two cells.
    Plain,
    /// Of a cage or a piece.
    Group,
    /// Of a region, where a cage goes on across it; or a gate.
    Crossed,
    Region,
}

fn junction(pieces: &str, has_arm: impl Fn(Place) -> bool) -> String {
    let bits = ARMS.into_iter().rev().fold(0, |bits, arm| 2 * bits + usize::from(has_arm(arm)));
    pieces.chars().nth(bits).into_iter().collect()
}

impl Lattice<'_> {
    fn region(&self, cell: Cell) -> (u16, u8) {
        match self.picture.board.boxes.filter(|_| !self.picture.board.has_regions) {
            Some(size) => ((cell.row / size.height()).into(), cell.column / size.width()),
            None => (self.picture.region(cell), 0),
        }
    }

    /// The border at the edge `place`.
    fn border(&self, (across, down): Place) -> Border {
        let (dx, dy) = if across % 2 == 0 { (1, 0) } else { (0, 1) };
        let sides =
            (self.cell_at((across - dx, down - dy)), self.cell_at((across + dx, down + dy)));
        let (Some(a), Some(b)) = sides else {
            return if sides == (None, None) { Border::None } else { Border::Region };
        };
        let is_here = |clue: &&OwnedClue| {
            matches!(clue.look.style, Look::Fence | Look::Gate)
                && self.before(clue, 1) == (across, down)
        };
        if let Some(bar) = self.picture.clues.iter().find(is_here) {
            return if bar.look.style == Look::Fence { Border::Region } else { Border::Crossed };
        }
        let groups = [a, b].map(|cell| self.groups[self.picture.board.size.index(cell)]);
        let is_ruled =
            || self.picture.board.tiling == Tiling::Squares && !self.has_look(Look::Cage);
        match (self.region(a) != self.region(b), groups[0] == groups[1]) {
            (true, true) if groups[0].is_some() => Border::Crossed,
            (true, _) => Border::Region,
            (false, false) => Border::Group,
            (false, true) if self.is_on_screen && is_ruled() => Border::Plain,
            (false, true) => Border::None,
        }
    }

    /// Whether the border above `row` has a line to itself.
    pub(super) fn has_rule(&self, row: u8) -> bool {
        let mut edges = (0..self.picture.board.size.width()).map(|column| {
            let (across, down) = place(Cell::new(row, column));
            self.border((across, down - 1))
        });
        self.zoom.has_gaps || edges.all(|border| border >= Border::Crossed)
    }

    pub(super) fn borders(&mut self) {
        match self.picture.board.tiling {
            Tiling::Hexagons => {}
            Tiling::Crossings { is_endless } => self.crossings(is_endless),
            _ => self.edges().for_each(|place| self.edge(place)),
        }
    }

    fn edges(&self) -> impl Iterator<Item = Place> + use<> {
        let size = self.picture.board.size;
        let row = move |down| (0..=2 * i32::from(size.width())).map(move |across| (across, down));
        (0..=2 * i32::from(size.height())).flat_map(row).filter(|(x, y)| x % 2 + y % 2 < 2)
    }

    fn edge(&mut self, (across, down): Place) {
        let ((x, y), row) = (self.at((across - across % 2, down)), down as usize / 2);
        let arm = |(dx, dy): Place| self.border((across + dx, down + dy));
        let weight = match (across % 2, down % 2) {
            (0, 0) => ARMS.map(arm).into_iter().max().unwrap_or(Border::None),
            _ => self.border((across, down)),
        };
        // On a screen the plain lines are the faint ones.
        let ink =
            if self.is_on_screen && weight > Border::Plain { style::PLAIN } else { style::FAINT };
        let (x, lines, text) = match (across % 2, down % 2) {
            (0, 1) => {
                let lines = self.tops[row]..self.tops[row] + self.zoom.height;
                (x, lines, [" ", "│", "│", "╏", "┃"][weight as usize].into())
            }
            _ if !self.has_rule(row as u8) => return,
            (0, _) if weight >= Border::Crossed => {
                (x, y..y + 1, junction(HEAVY, |way| arm(way) >= Border::Crossed))
            }
            (0, _) => (x, y..y + 1, junction(LIGHT, |way| arm(way) > Border::None)),
            _ => {
                let piece = [" ", "─", "─", "╍", "━"][weight as usize];
                (x + 1, y..y + 1, piece.repeat(self.zoom.width))
            }
        };
        lines.for_each(|y| _ = self.canvas.put(x, y, &text, ink));
    }

    /// Draws the borders that have no line to themselves, under the text of the cells above them.
    pub(super) fn underlines(&mut self) {
        let is_shared = |row: u8| !self.has_rule(row + 1);
        let rows: Vec<_> = (0..self.picture.board.size.height()).map(is_shared).collect();
        for spot in
            self.canvas.spots.clone().into_iter().filter(|it| rows[usize::from(it.cell.row)])
        {
            let (across, down) = place(spot.cell);
            let border = self.border((across, down + 1));
            for x in spot.columns().filter(|_| border > Border::None) {
                let glyph = self.canvas.glyph_mut(x, spot.lines().end - 1);
                match (glyph.character, border) {
                    (Some(' '), Border::Plain) => glyph.style = glyph.style.dimmed().underline(),
                    (Some(' '), _) => glyph.character = Some('▁'),
                    _ => glyph.style = glyph.style.underline(),
                }
            }
        }
    }

    fn crossings(&mut self, is_endless: bool) {
        for cell in self.picture.board.size.cells().filter(|&it| self.picture.is_cell(it)) {
            let ((across, down), spot) = (place(cell), self.spot(cell));
            let goes = |(dx, dy): Place| {
                is_endless || self.cell_at((across + 2 * dx, down + 2 * dy)).is_some()
            };
            let ([up, below, left, right], (x, y)) = (ARMS.map(goes), self.at((across, down)));
            let middle = junction(LIGHT, goes);
            let columns =
                if left { spot.x - 1 } else { x }..=if right { spot.columns().end } else { x };
            let lines = if up { spot.y - 1 } else { y }..=if below { spot.lines().end } else { y };
            columns.for_each(|x| _ = self.canvas.put(x, y, "─", style::FAINT));
            lines.for_each(|y| _ = self.canvas.put(x, y, "│", style::FAINT));
            self.canvas.put(x, y, &middle, style::FAINT);
        }
    }
}
