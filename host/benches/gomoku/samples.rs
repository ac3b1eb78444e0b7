//! What self-play games teach: how positions turned out, and which moves the search chose.

use gridlet_core::gomoku::PointName;
use gridlet_core::gomoku::tuning::{self, Features};
use gridlet_core::{Arena, Cell, Game, Size};

use crate::selfplay::{DECIDED, empty_board, workspaces};

/// How much a position's target leans on what followed, against its own search.
const HINDSIGHT: f32 = 0.6;
/// A search that was over by this depth had a win by fours, which no estimate needs to see.
const SHALLOW: u8 = 4;

/// A position that was searched.
pub struct Sample<'a> {
    pub is_renju: bool,
    pub points: &'a [Features],
    pub ranks: [usize; 2],
    /// The plain estimate, as the logarithm of the odds.
    pub estimate: f32,
    /// The chance that the side to move wins, unless no estimate needs to see it.
    pub target: Option<f32>,
    /// The move that the search chose, unless all lose.
    pub chosen: Option<Cell>,
}

struct Stone {
    cell: Cell,
    /// The score and the depth, if it was searched for.
    search: Option<(i16, u8)>,
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// The cross-entropy of a `chance` of winning.
pub fn loss(chance: f32, target: f32) -> f32 {
    let chance = chance.clamp(1e-6, 1.0 - 1e-6);
    -(target * chance.ln() + (1.0 - target) * (1.0 - chance).ln())
}

/// Reads the games that self-play wrote. A line that was cut short gives what it has.
pub fn read(games: &str, mut visit: impl FnMut(Sample<'_>)) {
    let (mut workspaces, mut points) = (workspaces(), Vec::new());
    for (rule, stones) in games.lines().filter_map(|line| line.split_once(' ')) {
        let stones: Vec<_> = stones.split(' ').map_while(parse_stone).collect();
        let moves: Vec<_> = stones.iter().map(|stone| stone.cell).collect();
        let (is_renju, targets) = (rule == "renju", targets(&stones));
        let game = empty_board(is_renju).expect("both rules are sound");
        let arena = Arena::new(&mut workspaces[usize::from(is_renju)]);
        let described = tuning::describe(game.view(), &moves, arena, |it| {
            let Stone { cell, search: Some((score, depth)) } = stones[it.made] else { return };
            points.clear();
            points.extend(it.points);
            visit(Sample {
                is_renju,
                points: &points,
                ranks: it.ranks,
                estimate: log_odds(it.estimate),
                target: (score < DECIDED || depth > SHALLOW).then_some(targets[it.made]),
                chosen: (score > -DECIDED / 2).then_some(cell),
            });
        });
        described.expect("the workspace is large enough");
    }
}

fn log_odds(score: i16) -> f32 {
    f32::from(score) / f32::from(tuning::ODDS)
}

fn parse_stone(word: &str) -> Option<Stone> {
    let mut parts = word.split(':');
    let cell = PointName::parse(parts.next()?)?.cell(Size::of::<15, 15>())?;
    let mut search = || Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?));
    Some(Stone { cell, search: search() })
}

/// Each search's chance of winning, blended with those that follow it up to the next random move.
fn targets(stones: &[Stone]) -> Vec<f32> {
    let mut later: Option<f32> = None;
    let backwards = stones.iter().rev().map(|stone| {
        later = stone.search.map(|(score, _)| {
            let own = sigmoid(log_odds(score));
            let later = later.filter(|_| score.abs() < DECIDED);
            later.map_or(own, |later| own + HINDSIGHT * (1.0 - later - own))
        });
        later.unwrap_or_default()
    });
    let mut targets: Vec<_> = backwards.collect();
    targets.reverse();
    targets
}
