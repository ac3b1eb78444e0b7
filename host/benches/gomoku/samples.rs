//! What self-play games teach: how positions turned out, and which moves the search chose.

use gridlet_core::gomoku::tuning::{self, Features};
use gridlet_core::gomoku::{Move, PointName};
use gridlet_core::{Arena, Game};

use crate::selfplay::{DECIDED, Workspaces, empty_board, workspaces};

pub const PAIRS: usize = tuning::PAIRS[0].len();
/// A score of this much is odds of e to 1.
pub const SCORE_SCALE: f32 = 200.0;
/// How much a position's target leans on what followed, against its own search.
const HINDSIGHT: f32 = 0.6;
/// A search that was over by this depth had a win by fours, which no estimate needs to see.
const SHALLOW: u8 = 4;

/// A position, and the chance that the side to move wins it.
pub struct Outcome {
    /// How often each weight applies, by side, table and pair.
    pub counts: Vec<(u16, u16)>,
    pub ranks: [usize; 2],
    pub target: f32,
}

/// Three pairs for each side, then two bearings.
pub type MoveFeatures = [u8; 8];

/// The moves of a position, and the one chosen.
pub struct Decision {
    /// Moves that look the same are counted together.
    pub moves: Vec<(MoveFeatures, u8)>,
    pub chosen: MoveFeatures,
}

#[derive(Default)]
pub struct Samples {
    pub outcomes: Vec<Outcome>,
    pub decisions: Vec<Decision>,
}

struct Stone {
    name: PointName,
    /// The score and the depth, if it was searched for.
    search: Option<(i16, u8)>,
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

impl Samples {
    /// Reads the games that self-play wrote. A line that was cut short gives what it has.
    pub fn read(games: &str) -> Self {
        let mut samples = Self::default();
        let mut workspaces = workspaces();
        for line in games.lines() {
            let (rule, stones) = line.split_once(' ').unwrap_or_default();
            let stones: Vec<_> = stones.split(' ').map_while(parse_stone).collect();
            samples.add_game(rule == "renju", &stones, &mut workspaces);
        }
        samples
    }

    fn add_game(
        &mut self,
        is_renju: bool,
        stones: &[Stone],
        workspaces: &mut Workspaces,
    ) -> Option<()> {
        let (mut game, workspace) =
            (empty_board(is_renju)?, &mut workspaces[usize::from(is_renju)]);
        for (stone, target) in stones.iter().zip(targets(stones)) {
            let cell = stone.name.cell(game.view().size())?;
            let mut points = Vec::with_capacity(225);
            if let Some((score, depth)) = stone.search
                && let Ok(Some(ranks)) =
                    tuning::describe(game.view(), Arena::new(workspace), |point| points.push(point))
            {
                if score < DECIDED || depth > SHALLOW {
                    self.outcomes.push(Outcome { counts: counts(&points), ranks, target });
                }
                points.retain(|point| point.is_candidate);
                let chosen = points.iter().find(|point| point.cell == cell);
                if let Some(chosen) = chosen.filter(|_| score > -DECIDED / 2) {
                    self.decisions.push(Decision { moves: moves(&points), chosen: pack(chosen) });
                }
            }
            game.play(Move::Place(cell)).ok()?;
        }
        Some(())
    }
}

fn parse_stone(word: &str) -> Option<Stone> {
    let mut parts = word.split(':');
    let name = PointName::parse(parts.next()?)?;
    let mut search = || Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?));
    Some(Stone { name, search: search() })
}

/// Each search's chance of winning, blended with those that follow it up to the next random move.
fn targets(stones: &[Stone]) -> Vec<f32> {
    let mut later: Option<f32> = None;
    let backwards = stones.iter().rev().map(|stone| {
        later = stone.search.map(|(score, _)| {
            let own = sigmoid(f32::from(score) / SCORE_SCALE);
            let later = later.filter(|_| score.abs() < DECIDED);
            later.map_or(own, |later| own + HINDSIGHT * (1.0 - later - own))
        });
        later.unwrap_or_default()
    });
    let mut targets: Vec<_> = backwards.collect();
    targets.reverse();
    targets
}

fn counts(points: &[Features]) -> Vec<(u16, u16)> {
    let mut counts = [0; 6 * PAIRS];
    for point in points {
        for (table, pair) in point.pairs.as_flattened().iter().enumerate() {
            counts[table * PAIRS + pair] += 1;
        }
    }
    (0..).zip(counts).filter(|&(_, count)| count > 0).collect()
}

fn pack(point: &Features) -> MoveFeatures {
    let mut features = point.pairs.as_flattened().iter().chain(&point.bearings);
    [(); 8].map(|()| features.next().map_or(0, |&feature| feature as u8))
}

fn moves(points: &[Features]) -> Vec<(MoveFeatures, u8)> {
    let mut all: Vec<_> = points.iter().map(pack).collect();
    all.sort_unstable_by_key(|&features| u64::from_le_bytes(features));
    all.chunk_by(PartialEq::eq).map(|alike| (alike[0], alike.len() as u8)).collect()
}
