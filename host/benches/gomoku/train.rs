//! Trains the network on self-play games, from random weights, by backpropagation.

use bytemuck::Zeroable;
use gridlet_core::gomoku::tuning::{IDLE_PAIRS, LANES, PATCH, POOLING, Weights};
use gridlet_core::random::{self, XorShiftRng, below};

use crate::descent::{Descent, Model};
use crate::samples::{self, loss, sigmoid};

/// The patches along a side: those of a board that is shifted, and an empty one at each end.
const SIDE: usize = 15 / PATCH + 3;

type Vector = [f32; LANES];
type Patches = [[Vector; SIDE]; SIDE];

/// One player's shapes at a point.
struct Point {
    row: u8,
    column: u8,
    role: u8,
    pairs: [u8; 3],
}

pub struct Position {
    points: Box<[Point]>,
    ranks: [usize; 2],
    estimate: f32,
    target: f32,
}

fn add(sum: &mut [f32], vector: &[f32], times: f32) {
    sum.iter_mut().zip(vector).for_each(|(sum, term)| *sum += times * term);
}

/// The patches of each window.
fn windows() -> impl Iterator<Item = [[usize; 2]; 4]> {
    let corners = (1..SIDE).flat_map(|row| (1..SIDE).map(move |column| (row, column)));
    corners.map(|(y, x)| [[y - 1, x - 1], [y - 1, x], [y, x - 1], [y, x]])
}

/// Adds the gradient of one position, which lies `shift` points off the patches, and gives its loss.
fn learn(weights: &Weights, position: &Position, shift: [usize; 2], slopes: &mut Weights) -> f32 {
    let patch = |point: &Point| {
        [(point.row, shift[0]), (point.column, shift[1])]
            .map(|(place, shift)| 1 + (usize::from(place) + shift) / PATCH)
    };
    let mut patches = Patches::default();
    for point in &position.points {
        let [row, column] = patch(point);
        for (table, pair) in weights.pairs[usize::from(point.role)].iter().zip(point.pairs) {
            add(&mut patches[row][column], &table[usize::from(pair)], 1.0);
        }
    }
    let excess = |window: [[usize; 2]; 4]| {
        let mut sum = weights.thresholds.map(|threshold| -threshold);
        window.iter().for_each(|&[row, column]| add(&mut sum, &patches[row][column], 1.0));
        sum.map(|lane| lane.max(0.0))
    };
    let mut pooled = Vector::default();
    windows().for_each(|window| add(&mut pooled, &excess(window), POOLING));
    let units = weights.activate(pooled, position.ranks);
    let chance = sigmoid(position.estimate + weights.conclude(units));

    let error = chance - position.target;
    add(&mut slopes.output, &units, error);
    let mut by_unit = weights.output.map(|weight| error * weight);
    by_unit.iter_mut().zip(units).for_each(|(slope, unit)| *slope *= f32::from(unit > 0.0));
    add(&mut slopes.biases[position.ranks[0]][position.ranks[1]], &by_unit, 1.0);
    slopes.hidden.iter_mut().zip(pooled).for_each(|(row, input)| add(row, &by_unit, input));
    let by_lane =
        weights.hidden.map(|row| row.iter().zip(by_unit).map(|(a, b)| a * b).sum::<f32>());
    let mut by_patch = Patches::default();
    for window in windows() {
        let mut slope = excess(window);
        slope.iter_mut().zip(by_lane).for_each(|(it, by)| *it = if *it > 0.0 { by } else { 0.0 });
        add(&mut slopes.thresholds, &slope, -POOLING);
        window.iter().for_each(|&[row, column]| add(&mut by_patch[row][column], &slope, POOLING));
    }
    for point in &position.points {
        let [row, column] = patch(point);
        for (table, pair) in slopes.pairs[usize::from(point.role)].iter_mut().zip(point.pairs) {
            add(&mut table[usize::from(pair)], &by_patch[row][column], 1.0);
        }
    }
    loss(chance, position.target)
}

impl Model for Weights {
    type Sample = Position;

    fn parameters(&mut self) -> &mut [f32] {
        self.thresholds = self.thresholds.map(|threshold| threshold.max(0.0));
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    fn learn(&mut self, batch: &[&Position], rng: &mut XorShiftRng, gradient: &mut [f32]) -> f32 {
        let slopes = &mut bytemuck::cast_slice_mut(gradient)[0];
        let mut shift = || [(); 2].map(|()| below(rng, PATCH));
        batch.iter().map(|position| learn(self, position, shift(), slopes)).sum()
    }
}

/// The bytes of `weights.bin`, fitted to the freestyle games among `games`.
pub fn train(games: &str, epochs: usize) -> Vec<u8> {
    let mut positions = Vec::new();
    samples::read(games, |sample| {
        let Some(target) = sample.target.filter(|_| !sample.is_renju) else { return };
        let points = sample.points.iter().flat_map(|point| {
            let (row, column) = (point.cell.row, point.cell.column);
            let active = (0..).zip(point.pairs).filter(|(_, pairs)| pairs[0] >= IDLE_PAIRS);
            active.map(move |(role, it)| Point { row, column, role, pairs: it.map(|it| it as u8) })
        });
        let (ranks, estimate) = (sample.ranks, sample.estimate);
        positions.push(Position { points: points.collect(), ranks, estimate, target });
    });
    eprintln!("the network, from {} positions", positions.len());

    let (mut weights, rng) = (Weights::zeroed(), &mut random::seeded(1));
    let mut scatter = |numbers: &mut [f32], width: f32| {
        numbers.fill_with(|| width * (below(rng, 1000) as f32 / 1000.0 - 0.5));
    };
    scatter(bytemuck::cast_slice_mut(&mut weights.pairs), 0.1);
    scatter(weights.hidden.as_flattened_mut(), 0.5);
    scatter(&mut weights.output, 0.2);
    Descent { epochs, rate: 0.008, caution: 0.01, decay: 0.01 }.fit(&mut weights, &positions);
    weights.parameters().iter().flat_map(|weight| weight.to_le_bytes()).collect()
}
