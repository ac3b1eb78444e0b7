//! The key to a picture's clues, which says what a picture cannot.

use gridlet_core::Cell;
use gridlet_core::scene::{Ground, Scene, Style};

use super::{OwnedClue, Picture};

/// More unseen pairs of one name than this may be a rule of the whole grid, not worth listing.
const MOST_LISTED: usize = 12;

impl Picture {
    /// Each line of the key, after a clue that it is about: a family's name, or else each member
    /// whose cells are not drawn.
    pub(super) fn key(&self) -> Vec<(&OwnedClue, String)> {
        let mut lines: Vec<(&OwnedClue, String)> = Vec::new();
        for family in self.families() {
            let first = &family[0];
            let is_listed = match first.look.style {
                Style::Hidden => !self.is_everywhere(family),
                Style::Outside => !family.iter().all(|member| self.is_lane(&member.cells)),
                _ => false,
            };
            let all_given = if first.look.is_exhaustive { ", all given" } else { "" };
            let texts = match is_listed {
                true => family.iter().map(describe).collect(),
                false => vec![format!("{}{all_given}", first.name)],
            };
            let is_told = first.text.starts_with(|it: char| it.is_ascii_digit());
            let tag = if is_told { "" } else { &first.text };
            let tagged = |text| format!("{tag} {text}").trim_start().to_owned();
            for text in texts.into_iter().map(tagged) {
                // Other clues may stand between the members of a family.
                if !lines
                    .iter()
                    .any(|(it, said)| *said == text && it.look.style == first.look.style)
                {
                    lines.push((first, text));
                }
            }
        }
        lines
    }

    /// A line for each named clue with its cells, or one for a rule of the whole grid.
    pub fn listing(&self) -> Vec<String> {
        let lines = |family: &[OwnedClue]| match self.is_everywhere(family) {
            true => vec![format!("{}: in {} places", family[0].name, family.len())],
            false => family.iter().map(describe).collect(),
        };
        self.families().flat_map(lines).collect()
    }

    fn families(&self) -> impl Iterator<Item = &[OwnedClue]> {
        let families = self.clues.chunk_by(|a, b| a.name == b.name && a.look.style == b.look.style);
        families.filter(|family| !family[0].name.is_empty())
    }

    fn is_everywhere(&self, family: &[OwnedClue]) -> bool {
        let is_unseen_pair = |clue: &OwnedClue| {
            clue.look.style == Style::Hidden
                && clue.cells.len() == 2
                && clue.look.label.number.is_none()
        };
        family.len() > MOST_LISTED.max(self.board.size.area() / 2)
            && family.iter().all(is_unseen_pair)
    }

    /// Whether `cells` run straight from one edge of the board, or hole, to another.
    fn is_lane(&self, cells: &[Cell]) -> bool {
        let [first, second, ..] = cells else { return false };
        let way = first.heading(*second);
        let step = |cell: Cell, way| {
            self.board.size.step(cell, way).filter(|&next| self.face(next).ground != Ground::Hole)
        };
        let run = std::iter::successors(Some(*first), |&cell| step(cell, way));
        step(*first, way.reversed()).is_none() && run.eq(cells.iter().copied())
    }
}

fn describe(clue: &OwnedClue) -> String {
    let value = clue.look.label.number.map(|value| format!(" {value}")).unwrap_or_default();
    let cells: Vec<_> = clue.cells.iter().map(Cell::to_string).collect();
    let gap = if cells.is_empty() { "" } else { ": " };
    format!("{}{value}{gap}{}", clue.name, cells.join(" "))
}
