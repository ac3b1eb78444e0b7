//! Boards written as pictures, and the tasks run to their end.

use gridlet_core::random::{self};
use gridlet_core::slide::*;
use gridlet_core::{Arena, Budget, Effort, Game, Playable, Size, Status, Task};

pub type Board = Slide<'static, MAX_CELLS>;

/// A workspace that starts full of junk.
pub struct Memory(Vec<u64>);

impl<'w> From<&'w mut Memory> for Arena<'w> {
    fn from(memory: &'w mut Memory) -> Self {
        Self::new(&mut memory.0)
    }
}

pub fn exactly(bytes: usize) -> Memory {
    Memory(vec![0xA5A5_A5A5_A5A5_A5A5; Arena::words(bytes)])
}

/// Room for the tables of a small board, and `bytes` more.
pub fn memory(bytes: usize) -> Memory {
    exactly(5120 + bytes)
}

fn least(rules: Rules<'static>) -> Memory {
    exactly(Board::under(rules).unwrap().memory(Effort::Least))
}

pub fn at_distance(
    like: &Puzzle<'static, MAX_CELLS>,
    moves: u32,
    seed: u64,
    memory: &mut Memory,
) -> Result<Board, GenerateError> {
    let options = Options::default().with_layout(like.labels()).with_distance(moves);
    let made = Generator::<MAX_CELLS>::new(like.rules(), options, random::seeded(seed), memory)
        .finish()?;
    Ok(game(like.rules(), made.labels()))
}

pub fn builder(width: usize, height: usize) -> RulesBuilder<'static> {
    let size = Size::new(width as u8, height as u8).unwrap();
    RulesBuilder::new(vec![0; Rules::MAX_TABLES].leak()).size(size)
}

/// Reads `12#/340`: a character for each cell.
pub fn picture(text: &str) -> (usize, usize, Vec<u16>) {
    let label = |c: char| match c {
        '.' => BLANK,
        '#' => WALL,
        _ => c.to_digit(10).unwrap_or(c.into()) as u16,
    };
    let labels: Vec<_> = text.chars().filter(|&c| c != '/').map(label).collect();
    let height = text.split('/').count();
    (labels.len() / height, height, labels)
}

pub fn tiles(goal: &str) -> Rules<'static> {
    let (width, height, goal) = picture(goal);
    builder(width, height).finish_with_goal(goal).unwrap()
}

pub fn game(rules: Rules<'static>, labels: &[u16]) -> Board {
    Slide::new(Puzzle::new(rules, labels).unwrap())
}

pub fn klotski(layout: &str, metric: Metric) -> Board {
    let rules =
        builder(4, 5).blocks(metric).finish_with_goal(picture("..../..../..../.AA./.AA.").2);
    game(rules.unwrap(), &picture(layout).2)
}

pub fn shuffled(rules: Rules<'static>, seed: u64) -> Result<Board, GenerateError> {
    Generator::new(rules, Options::default(), random::seeded(seed), &mut least(rules))
        .finish()
        .map(Slide::new)
}

/// Plays `moves` to the goal, and returns how many moves the rules counted.
pub fn play_out(start: &Board, moves: impl IntoIterator<Item = Move>) -> u32 {
    let mut game = start.clone();
    moves
        .into_iter()
        .for_each(|m| game.play(m).unwrap_or_else(|e| panic!("{e}: {:?}", start.view())));
    assert_eq!(game.status(), Status::Won, "{:?}", start.view());
    game.view().moves()
}

pub fn solve(
    start: &Board,
    patterns: Option<Patterns>,
    memory: &mut Memory,
) -> Result<Solution, SolveError> {
    let mut solver = Solver::new(start.view(), memory).with_patterns(patterns);
    let solution = solver.finish()?;
    assert_eq!(play_out(start, solver.moves()), solution.moves);
    Ok(solution)
}

/// The length of the best solution after so many `steps`, once it has been played.
pub fn best_after(start: &Board, steps: u32, memory: &mut Memory) -> u32 {
    let mut solver = Solver::new(start.view(), memory);
    let _ = solver.advance(&mut Budget::new(steps));
    play_out(start, solver.moves())
}

pub fn solve_quickly(start: &Board) -> Result<Vec<Move>, SolveError> {
    let (mut game, mut workspace, mut moves) = (start.clone(), least(start.rules()), Vec::new());
    loop {
        let m = match QuickHinter::new(game.view(), &mut workspace).finish() {
            Ok(hint) => hint.next,
            Err(HintError::Solve(error)) => return Err(error),
            Err(_) => return Ok(moves),
        };
        if moves.len() < 3 {
            assert_eq!(QuickHinter::new(game.view(), &mut workspace).finish().unwrap().next, m);
        }
        game.play(m).unwrap();
        moves.push(m);
        assert!(moves.len() < 200_000, "the hints do not end: {:?}", start.view());
    }
}

pub fn patterns(rules: Rules<'_>, group: u8) -> Vec<u8> {
    let mut bytes = vec![7; Patterns::size(&rules, group).unwrap()];
    let mut scratch = exactly(PatternBuilder::memory(&rules, group).unwrap());
    PatternBuilder::new(rules, group, &mut bytes, &mut scratch).finish().unwrap();
    bytes
}

pub fn census(start: &Board) -> Vec<usize> {
    let mut memory = memory(16 << 20);
    let mut census = Census::new(start.view(), &mut memory);
    std::iter::from_fn(|| census.finish().unwrap()).collect()
}
