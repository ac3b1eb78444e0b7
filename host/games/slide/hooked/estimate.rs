//! How far a position looks from the goal.

use std::collections::{HashMap, VecDeque};

use gridlet_core::slide::{BLANK, Motion, Rules, WALL};

/// For each label of the goal, the steps from every cell to the nearest one where it belongs.
pub struct Distances(HashMap<u16, Vec<u32>>);

impl Distances {
    pub fn new(rules: Rules<'_>) -> Self {
        let pieces = rules.goal().filter(|label| !matches!(*label, BLANK | WALL));
        Self(pieces.map(|label| (label, flood(rules, label))).collect())
    }

    /// The sum over all cells, which is the Manhattan distance on a plain board.
    pub fn total(&self, labels: &[u16]) -> u32 {
        let cells = labels.iter().enumerate();
        cells.filter_map(|(cell, label)| Some(self.0.get(label)?[cell])).sum()
    }
}

/// The fewest moves that can bring a [total](Distances::total) down to nothing.
pub fn lower_bound(rules: Rules<'_>, total: u32) -> u32 {
    match rules.motion() {
        Motion::Tiles => total,
        Motion::Lines => total.div_ceil(rules.size().width().max(rules.size().height()).into()),
        _ => 0,
    }
}

/// Cells that are cut off from the homes of `label` get 0.
fn flood(rules: Rules<'_>, label: u16) -> Vec<u32> {
    let size = rules.size();
    let mut distances = vec![None; size.area()];
    let homes = size.cells().zip(rules.goal()).filter(|&(_, wanted)| wanted == label);
    let mut queue: VecDeque<_> = homes.map(|(cell, _)| (cell, 0)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        if let slot @ None = &mut distances[size.index(cell)] {
            *slot = Some(distance);
            let around = rules.directions().filter_map(|way| rules.step(cell, way));
            queue.extend(around.map(|next| (next, distance + 1)));
        }
    }
    distances.into_iter().map(Option::unwrap_or_default).collect()
}
