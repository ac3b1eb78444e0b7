//! Fits the weights that every build has to self-play games, starting from those in use: logistic regression for
//! values, and a softmax over the moves for appeal.

use std::fmt::Write as _;

use gridlet_core::gomoku::tuning::{self, IDLE_PAIRS, VALUE_SCALE};
use gridlet_core::random::XorShiftRng;

use crate::descent::{Descent, Model};
use crate::linear::{self, Decision, MoveFeatures, Outcome, PAIRS};
use crate::samples::{loss, sigmoid};

/// Appeal of this much makes a move e times as likely.
const APPEAL_SCALE: f32 = 8.0;
/// The attack and the defence of a point far from any stone.
const IDLE_APPEAL: f32 = 14.0;
/// The weights by pair: three tables for the side to move, then three for the other.
const BY_PAIR: usize = 6 * PAIRS;
const BEARINGS: usize = tuning::NEARNESS[0].len();

/// Weights as changes to a starting point. Each is the sum of a change of its own and of changes that
/// it shares with its relatives, so that a rare pair of shapes learns from the common ones.
struct Linear<S> {
    start: Vec<f32>,
    /// The parameters that add up to each weight's change.
    terms: Vec<Vec<usize>>,
    parameters: Vec<f32>,
    /// Given the weights, adds a sample's gradient by them and returns its loss.
    learn: fn(&S, &[f32], &mut [f32]) -> f32,
}

impl<S> Linear<S> {
    /// With `is_value`, a dead line stays worth nothing, and idle points are worth the same to both
    /// sides, so that the size of the board favours neither.
    fn new(start: Vec<f32>, is_value: bool, learn: fn(&S, &[f32], &mut [f32]) -> f32) -> Self {
        let shapes: Vec<_> = (0..14)
            .flat_map(|high| (0..=high).map(move |low| [high, low]))
            .chain([[14, 0], [15, 0]])
            .collect();
        let terms = (0..start.len()).map(|weight| {
            let (table, pair) = (weight / PAIRS, weight % PAIRS);
            let shared = |rank: usize| start.len() + (2 * table + rank) * 16 + shapes[pair][rank];
            match pair {
                _ if weight >= BY_PAIR => vec![weight],
                0 if is_value => vec![],
                ..IDLE_PAIRS if is_value => vec![weight % (BY_PAIR / 2)],
                _ => vec![weight, shared(0), shared(1)],
            }
        });
        let parameters = vec![0.0; start.len() + 12 * 16];
        Self { terms: terms.collect(), parameters, start, learn }
    }

    fn weights(&self) -> Vec<f32> {
        let change = |terms: &Vec<usize>| terms.iter().map(|&it| self.parameters[it]).sum::<f32>();
        self.start.iter().zip(&self.terms).map(|(start, terms)| start + change(terms)).collect()
    }
}

impl<S> Model for Linear<S> {
    type Sample = S;

    fn parameters(&mut self) -> &mut [f32] {
        &mut self.parameters
    }

    fn learn(&mut self, batch: &[&S], _: &mut XorShiftRng, gradient: &mut [f32]) -> f32 {
        let (weights, mut by_weight) = (self.weights(), vec![0.0; self.start.len()]);
        let loss = batch.iter().map(|sample| (self.learn)(sample, &weights, &mut by_weight)).sum();
        for (terms, slope) in self.terms.iter().zip(by_weight) {
            terms.iter().for_each(|&term| gradient[term] += slope);
        }
        loss
    }
}

/// The weights in use in two columns of the pair tables, one for each side.
fn columns(first: usize) -> impl Iterator<Item = f32> {
    (first..first + 2).flat_map(|column| {
        tuning::PAIRS
            .as_flattened()
            .iter()
            .map(move |&(a, b, c, d)| [a, b, c.into(), d.into()][column].into())
    })
}

fn learn_value(sample: &Outcome, weights: &[f32], gradient: &mut [f32]) -> f32 {
    let tempo = BY_PAIR + 8 * sample.ranks[0] + sample.ranks[1];
    let inputs = sample.counts.iter().map(|&(weight, count)| {
        let sign = if usize::from(weight) < BY_PAIR / 2 { 1.0 } else { -1.0 };
        (usize::from(weight), sign * f32::from(count))
    });
    let inputs = inputs.chain([(tempo, VALUE_SCALE as f32)]);
    let sum: f32 = inputs.clone().map(|(weight, input)| weights[weight] * input).sum();
    let chance = sigmoid(sum / VALUE_SCALE as f32 / f32::from(tuning::ODDS));
    inputs.for_each(|(weight, input)| gradient[weight] += (chance - sample.target) * input);
    loss(chance, sample.target)
}

fn learn_appeal(sample: &Decision, weights: &[f32], gradient: &mut [f32]) -> f32 {
    let indices = |features: &MoveFeatures| -> [usize; 8] {
        std::array::from_fn(|table| {
            table.min(6) * PAIRS + table.saturating_sub(6) * BEARINGS + usize::from(features[table])
        })
    };
    let appeal = |features| indices(features).iter().map(|&index| weights[index]).sum::<f32>();
    let chosen = appeal(&sample.chosen);
    let odds = sample.moves.iter().map(|(features, count)| {
        f32::from(*count) * ((appeal(features) - chosen) / APPEAL_SCALE).exp()
    });
    let odds: Vec<_> = odds.collect();
    let total: f32 = odds.iter().sum();
    for ((features, _), odds) in sample.moves.iter().zip(odds) {
        indices(features).iter().for_each(|&index| gradient[index] += odds / total);
    }
    indices(&sample.chosen).iter().for_each(|&index| gradient[index] -= 1.0);
    total.ln()
}

/// A softmax ignores a constant, so choose the one that keeps appeal within its byte.
fn anchor_appeal(weights: &mut [f32]) {
    let (sides, bearings) = weights.split_at_mut(BY_PAIR);
    for side in sides.chunks_mut(BY_PAIR / 2) {
        for (rank, table) in side.chunks_mut(PAIRS).enumerate() {
            let shift = if rank == 0 { IDLE_APPEAL } else { 0.0 } - table[IDLE_PAIRS - 1];
            table.iter_mut().for_each(|weight| *weight += shift);
        }
    }
    for table in bearings.chunks_mut(BEARINGS) {
        let least = table.iter().copied().fold(f32::MAX, f32::min);
        table.iter_mut().for_each(|weight| *weight -= least);
    }
}

/// The source of `weights.rs`, fitted to `games`.
pub fn fit(games: &str) -> String {
    let (outcomes, decisions) = linear::read(games);
    let tempo = tuning::TEMPO.as_flattened().iter().map(|&weight| weight.into());
    let mut value = Linear::new(columns(0).chain(tempo).collect(), true, learn_value);
    eprintln!("values, from {} positions", outcomes.len());
    Descent { epochs: 6, rate: 0.4, caution: 0.3, decay: 0.0 }.fit(&mut value, &outcomes);

    let nearness = tuning::NEARNESS.into_iter().flatten().map(f32::from);
    let mut appeal = Linear::new(columns(2).chain(nearness).collect(), false, learn_appeal);
    eprintln!("appeal, from {} moves", decisions.len());
    Descent { epochs: 4, rate: 0.12, caution: 0.3, decay: 0.0 }.fit(&mut appeal, &decisions);
    let mut appeal = appeal.weights();
    anchor_appeal(&mut appeal);
    source(&value.weights(), &appeal)
}

fn source(value: &[f32], appeal: &[f32]) -> String {
    let list = |weights: &[f32]| {
        format!("{:?},", weights.iter().map(|weight| weight.round() as i16).collect::<Vec<_>>())
    };
    let rows = |weights: &[f32], width| -> String {
        weights
            .chunks(width)
            .flat_map(|row| ["    ".to_owned(), list(row), "\n".to_owned()])
            .collect()
    };
    let mut pairs = String::new();
    for table in 0..3 {
        let entries = (table * PAIRS..(table + 1) * PAIRS).map(|own| {
            let [moving, waiting, attack, defence] =
                [value[own], value[own + BY_PAIR / 2], appeal[own], appeal[own + BY_PAIR / 2]]
                    .map(f32::round);
            format!("{:?},", (moving as i16, waiting as i16, attack as i8, defence as i8))
        });
        pairs += "    [\n";
        for line in entries.collect::<Vec<_>>().chunks(4) {
            let _ = writeln!(pairs, "        {}", line.join(" "));
        }
        pairs += "    ],\n";
    }
    format!(
        "//! Weights fitted to the engine's own games. `cargo bench --bench gomoku -- fit` writes this file.

use super::ordering::BEARINGS;
use super::worth::PAIR_COUNT;

/// For the first and second shapes of a point, the second and third, and the third and fourth: the
/// value when to move, the value when not, the appeal to attack and the appeal to defend.
#[rustfmt::skip]
pub static PAIRS: [[(i16, i16, i8, i8); PAIR_COUNT]; 3] = [
{pairs}];

/// By the strongest threat that the side to move could make, then by its opponent's.
#[rustfmt::skip]
pub static TEMPO: [[i16; 8]; 8] = [
{}];

/// The appeal of a point by its bearing from the last stone, and from the one before.
#[rustfmt::skip]
pub const NEARNESS: [[u8; BEARINGS]; 2] = [
{}];
",
        rows(&value[BY_PAIR..], 8),
        rows(&appeal[BY_PAIR..], BEARINGS),
    )
}
