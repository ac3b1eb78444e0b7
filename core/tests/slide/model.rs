//! The rules written again, plainly, for brute force to search.

use std::collections::{HashMap, VecDeque};

use gridlet_core::random::{self, XorShiftRng, below};
use gridlet_core::slide::{BLANK, Rules, WALL};

use crate::support::builder;

/// A variant of tiles or lines, with moves written apart from the crate's.
#[derive(Debug)]
pub struct Model {
    pub width: usize,
    pub goal: Vec<u16>,
    pub wraps: [bool; 2],
    pub lines: Option<[u16; 2]>,
}

impl Model {
    pub fn random(rng: &mut XorShiftRng, sides: std::ops::Range<usize>, most_open: usize) -> Self {
        let [width, height] = [(); 2].map(|()| sides.start + below(rng, sides.len()));
        let mut goal: Vec<u16> = (1..=(width * height) as u16).collect();
        let walls = goal
            .len()
            .saturating_sub(most_open)
            .max(below(rng, 2) * below(rng, goal.len() / 3 + 1));
        goal.iter_mut().rev().take(walls).for_each(|label| *label = WALL);
        if below(rng, 3) == 0 {
            let kinds = 2 + below(rng, goal.len()) as u16;
            goal.iter_mut()
                .filter(|label| **label != WALL)
                .for_each(|label| *label = *label % kinds + 1);
        }
        let mut some = || if below(rng, 3) == 0 { below(rng, 1 << 16) as u16 } else { u16::MAX };
        let lines = Some([some(), some()]).filter(|_| below(rng, 3) == 0);
        if lines.is_none() {
            goal.iter_mut().take(1 + below(rng, 5) / 4).for_each(|label| *label = BLANK);
        }
        random::shuffle(rng, &mut goal);
        Self { width, goal, wraps: [below(rng, 3) == 0, below(rng, 3) == 0], lines }
    }

    pub fn rules(&self) -> Option<Rules<'static>> {
        let builder = builder(self.width, self.goal.len() / self.width);
        let builder = match self.lines {
            Some([rows, columns]) => builder.lines(rows, columns),
            None => builder.wrap(self.wraps[0], self.wraps[1]),
        };
        builder.finish_with_goal(self.goal.clone()).ok()
    }

    pub fn successors(&self, position: &[u16]) -> Vec<Vec<u16>> {
        let (width, area) = (self.width, self.goal.len());
        let rows =
            (0..area / width).map(|row| (0, row, (row * width..).take(width).collect::<Vec<_>>()));
        let columns = (0..width).map(|column| (1, column, (column..area).step_by(width).collect()));
        let mut all = Vec::new();
        for (axis, number, mut line) in rows.chain(columns) {
            if let Some(lines) = self.lines {
                line.retain(|&cell| position[cell] != WALL && lines[axis] >> number & 1 != 0);
                for shift in [1, line.len().saturating_sub(1)] {
                    let mut next = position.to_vec();
                    (0..line.len())
                        .for_each(|i| next[line[(i + shift) % line.len()]] = position[line[i]]);
                    all.push(next);
                }
                continue;
            }
            line.extend(self.wraps[axis].then_some(line[0]));
            for pair in line.windows(2) {
                let held = [position[pair[0]], position[pair[1]]];
                if held.contains(&BLANK) && !held.contains(&WALL) {
                    let mut next = position.to_vec();
                    next.swap(pair[0], pair[1]);
                    all.push(next);
                }
            }
        }
        all
    }

    pub fn distances(&self) -> HashMap<Vec<u16>, u32> {
        let mut distances = HashMap::from([(self.goal.clone(), 0)]);
        let mut queue = VecDeque::from([self.goal.clone()]);
        while let Some(position) = queue.pop_front() {
            let distance = distances[&position] + 1;
            for next in self.successors(&position) {
                distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    distance
                });
            }
        }
        distances
    }

    /// The goal with everything but its walls in any order.
    pub fn any_position(&self, rng: &mut XorShiftRng) -> Vec<u16> {
        let mut loose: Vec<_> = self.goal.iter().copied().filter(|&label| label != WALL).collect();
        random::shuffle(rng, &mut loose);
        self.goal
            .iter()
            .map(|&label| if label == WALL { WALL } else { loose.pop().unwrap() })
            .collect()
    }
}
