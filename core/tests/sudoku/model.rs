//! Brute force, and random constraints with judges that owe nothing to the core.

use gridlet_core::random::{Rng, below};
use gridlet_core::sudoku::{Digits, KindId, RulesBuilder, logic};

use crate::support::PLAIN;

/// Judges a constraint's digits.
pub type Judge = Box<dyn Fn(&[u8]) -> bool>;

fn all_differ(digits: &[u8]) -> bool {
    digits.iter().copied().collect::<Digits>().iter().count() == digits.len()
}

fn total(digits: &[u8]) -> i32 {
    digits.iter().copied().map(i32::from).sum()
}

/// Every Latin square whose first cells are `start`.
pub fn latin_squares(side: usize, start: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
    let at = start.len();
    if at == side * side {
        return found.push(start.clone());
    }
    for digit in 1..=side as u8 {
        let shares_a_line = |other: usize| other / side == at / side || other % side == at % side;
        if !(0..at).any(|other| shares_a_line(other) && start[other] == digit) {
            start.push(digit);
            latin_squares(side, start, found);
            start.pop();
        }
    }
}

/// A random kind, with a value that suits `sample`, and what it means.
pub fn random_kind(
    builder: &mut RulesBuilder<'_>,
    side: u8,
    sample: &[u8],
    rng: &mut impl Rng,
) -> (KindId, i32, Judge) {
    let noise = rng.next_u64();
    let hash = move |key: u64| {
        (noise ^ key).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(noise | 1)
            >> 40
    };
    match below(rng, 9) {
        0 => (builder.kind(PLAIN, logic::distinct()), 0, Box::new(all_differ)),
        1 => {
            let allowed: Digits = sample.iter().copied().chain([1]).collect();
            let judge = move |all: &[u8]| all.iter().all(|&digit| allowed.contains(digit));
            (builder.kind(PLAIN, logic::digits(allowed)), 0, Box::new(judge))
        }
        2 => {
            let holds = move |a: u8, b: u8| match noise % 5 {
                0 => a == b,
                1 => a < b,
                _ => hash((a * 16 + b).into()) % 4 != 0,
            };
            let judge = move |all: &[u8]| all.windows(2).all(|pair| holds(pair[0], pair[1]));
            (builder.kind(PLAIN, logic::relation(side, holds)), 0, Box::new(judge))
        }
        3 | 4 => {
            let choices = [&[1][..], &[1, -1], &[-3, -1, 0, 1, 2, 10]][below(rng, 3)];
            let weights: Vec<i8> =
                sample.iter().map(|_| choices[below(rng, choices.len())]).collect();
            let kind = builder.kind(PLAIN, logic::sum(&weights));
            let sum = move |all: &[u8]| -> i32 {
                all.iter().zip(&weights).map(|(&d, &by)| i32::from(d) * i32::from(by)).sum()
            };
            let value = sum(sample);
            (kind, value, Box::new(move |all| sum(all) == value))
        }
        5 => {
            let value = total(sample);
            (
                builder.kind(PLAIN, logic::cage()),
                value,
                Box::new(move |all| all_differ(all) && total(all) == value),
            )
        }
        6 => {
            let class = move |set: Digits| (hash(set.bits().into()) % 2) as i32;
            let sets = (0..1 << side).map(Digits::from_bits).map(|set| (set, class(set)));
            let judge =
                move |all: &[u8]| all_differ(all) && class(all.iter().copied().collect()) == 1;
            (builder.kind(PLAIN, logic::sets(sets)), 1, Box::new(judge))
        }
        7 => {
            // The larger machines are swept in stretches.
            let states = [3, 40, 1500][below(rng, 3)];
            let step = move |state: u16, digit: u8| {
                let drawn = hash(u64::from(state) * 16 + u64::from(digit));
                (drawn % 11 != 0).then_some((drawn / 11 % u64::from(states)) as u16)
            };
            let value = |state: u16| (!state.is_multiple_of(5)).then_some(i32::from(state % 2));
            let run = move |all: &[u8]| all.iter().try_fold(0, |state, &digit| step(state, digit));
            let judge = move |all: &[u8]| run(all).and_then(value) == Some(1);
            (
                builder.kind(
                    PLAIN,
                    logic::machine((0..states).map(|at| {
                        let edge = move |digit| Some((Digits::of(digit), step(at, digit)?));
                        (value(at), (1..=side).filter_map(edge))
                    })),
                ),
                1,
                Box::new(judge),
            )
        }
        _ => {
            let between = move |all: &[u8]| {
                let [a, b] = [1, side].map(|end| all.iter().position(|&digit| digit == end));
                a.zip(b).map(|(a, b)| total(&all[a.min(b) + 1..a.max(b)]))
            };
            let value = between(sample).unwrap_or(0);
            let judge = move |all: &[u8]| all_differ(all) && between(all) == Some(value);
            (builder.kind(PLAIN, logic::sandwich([1, side])), value, Box::new(judge))
        }
    }
}
