//! Giving a node its children. On a large board that is too much for one slice, so it goes through
//! the open points a few at a time: first for the best grade, then for the moves that it leaves.

use super::node::Node;
use super::{MonteCarlo, Stage, Tree};
use crate::Budget;
use crate::gomoku::Settings;
use crate::gomoku::field::{Grade, Stone};
use crate::random::Rng;
use crate::slices::Slice;

const POINTS_AT_ONCE: usize = 24;
/// How many all-moves-as-first results a move's appeal is worth.
const PRIOR: u16 = 16;

/// How far it has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Expansion {
    /// The open points that this pass has done.
    done: u16,
    best: Option<Grade>,
    /// The children so far; `None` in the first pass.
    children: Option<u16>,
    /// Whether it keeps off excluded points.
    is_choosy: bool,
}

impl Expansion {
    pub const OF_ROOT: Self = Self { done: 0, best: None, children: None, is_choosy: true };
}

impl MonteCarlo {
    /// Does a piece for the last node of the path, which stays a leaf if the tree has no room.
    pub(super) fn expand(
        &mut self,
        tree: &mut Tree<'_>,
        mut work: Expansion,
        settings: &Settings,
        budget: &mut Budget,
    ) -> Stage {
        let (field, first, start) = (&tree.field, self.nodes as usize, usize::from(work.done));
        let points = start..field.open_count().min(start + POINTS_AT_ONCE);
        budget.charge(points.len() as u32 * field.point_cost());
        let is_last = points.end == field.open_count();
        work.done = points.end as u16;
        let is_wanted =
            |stone: Stone| !work.is_choosy || !settings.is_excluded(stone.cell(field.rules));
        let least = work.children.map_or(Grade::Loses, |_| field.least_sound(work.best));
        for stone in field.legal_moves_among(points) {
            let grade = field.grade(stone);
            match &mut work.children {
                _ if grade < least || !is_wanted(stone) => {}
                None => work.best = work.best.max(Some(grade)),
                Some(count) => {
                    let Some(child) = tree.nodes.get_mut(first + usize::from(*count)) else {
                        return tree.play_out();
                    };
                    // A plain move in a little company starts at about half of the points.
                    let appeal =
                        u16::from(field.appeal(stone)) + (self.rng.next_u32() >> 29) as u16;
                    let amaf_points = (appeal.saturating_sub(48) * PRIOR / 64).min(2 * PRIOR);
                    let is_white = field.turn().player as u16;
                    *child = Node {
                        stone,
                        is_white,
                        amaf_visits: PRIOR,
                        amaf_points,
                        ..Node::default()
                    };
                    *count += 1;
                }
            }
        }
        match work {
            _ if !is_last => Stage::Expand(work),
            Expansion { children: Some(count), .. } => self.adopt(tree, count),
            // Excluded points are played only where no other is legal.
            Expansion { best: None, is_choosy: true, .. } => Stage::Expand(Expansion::default()),
            _ => Stage::Expand(Expansion { done: 0, children: Some(0), ..work }),
        }
    }

    fn adopt(&mut self, tree: &mut Tree<'_>, children: u16) -> Stage {
        tree.nodes.update(tree.path.at(self.depth) as usize, |node| {
            (node.first_child, node.children) = (self.nodes, children);
            if children == 0 {
                node.settle(tree.field.rules.full_board_winner());
            }
        });
        self.nodes += u32::from(children);
        if self.depth == 0 { Stage::Begin } else { Stage::Descend }
    }
}
