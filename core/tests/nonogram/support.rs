//! Puzzles written as pictures, random ones, and a brute-force solver to judge them by.

use gridlet_core::nonogram::{
    Line, Puzzle, PuzzleError, Rules, RulesBuilder, Run, Solution, Solver, memory,
};
use gridlet_core::random::{XorShiftRng, below};
use gridlet_core::{Arena, Budget, Cell, Effort, Progress, Size, Task};

pub const CELLS: usize = 1600;
pub type Small = Puzzle<'static, CELLS>;

pub fn rules(build: impl FnOnce(RulesBuilder<'static>) -> RulesBuilder<'static>) -> Rules<'static> {
    build(RulesBuilder::new(vec![0; Rules::MAX_TABLES].leak())).finish().unwrap()
}

/// Rows are parted by spaces; `.` is blank, `#` is the first colour, and digits are colours.
pub fn picture<const N: usize>(text: &str) -> Puzzle<'static, N> {
    let rows: Vec<_> = text.split(' ').map(str::as_bytes).collect();
    let size = Size::new(rows[0].len() as u8, rows.len() as u8).unwrap();
    let color_at = |cell: Cell| match rows[usize::from(cell.row)][usize::from(cell.column)] {
        b'.' => 0,
        b'#' => 1,
        digit => digit - b'0',
    };
    Puzzle::from_picture(Rules::CLASSIC, size, color_at).unwrap()
}

/// The same picture under other rules.
pub fn under<const N: usize>(
    rules: Rules<'static>,
    puzzle: &Puzzle<'_, N>,
) -> Result<Puzzle<'static, N>, PuzzleError> {
    Puzzle::from_picture(rules, puzzle.size(), |cell| puzzle.answer(cell).unwrap())
}

pub fn words(size: Size, colors: u8) -> Vec<u64> {
    // Rubbish, since a workspace must not need clearing.
    vec![0xA5A5_A5A5_A5A5_A5A5; Arena::words(memory(size, colors, Effort::Usual) * 12 + 80_000)]
}

pub fn learning<'w, const N: usize>(puzzle: &'w Puzzle<'_, N>, words: &'w mut [u64]) -> Solver<'w> {
    Solver::new(puzzle.view(), Arena::new(words)).with_effort(Effort::Most)
}

pub fn solve<const N: usize>(puzzle: &Puzzle<'static, N>) -> Solution {
    let mut words = words(puzzle.size(), puzzle.clues().colors());
    learning(puzzle, &mut words).with_rating().finish().unwrap()
}

pub fn in_slices<T: Task>(task: &mut T, steps: u32) -> T::Output {
    loop {
        if let Progress::Done(output) = task.advance(&mut Budget::new(steps)) {
            return output;
        }
    }
}

pub fn noise<const N: usize>(
    rng: &mut XorShiftRng,
    size: Size,
    colors: u8,
    percent: usize,
) -> Puzzle<'static, N> {
    let mut color = || (below(rng, 100) < percent).then(|| 1 + below(rng, colors.into()) as u8);
    let cells: Vec<_> = size.cells().map(|_| color().unwrap_or(0)).collect();
    Puzzle::from_picture(Rules::CLASSIC, size, |cell| cells[size.index(cell)]).unwrap()
}

/// A tiny puzzle under random rules, with hidden lengths and givens. It may have no solution.
pub fn random_case(rng: &mut XorShiftRng) -> Small {
    let (gap, share) = (1 + below(rng, 4) as u8 / 3, [0, 0, 30, 100][below(rng, 4)]);
    let rules = rules(|rules| rules.gap(gap));
    let size = Size::new(1 + below(rng, 5) as u8, 1 + below(rng, 5) as u8).unwrap();
    let colors = [1, 1, 2, 3][below(rng, 4)];
    let source: Small = noise(rng, size, colors, 40);
    let hiding = self::rules(|rules| rules.hide(|_| true).hide_share(share));
    let mut source = under(hiding, &source).unwrap();
    source.hide_lengths(below(rng, 1000) as u32);
    let Ok(mut puzzle) = Small::from_clues(rules, size, |line| source.clues().runs(line)) else {
        return random_case(rng);
    };
    for cell in size.cells() {
        if below(rng, 25) == 0 {
            puzzle.give(cell, below(rng, 2) as u8).unwrap();
        }
    }
    puzzle
}

/// Whether `cells` fit `clue`, by the plainest reading of the rules.
pub fn fits(cells: &[u8], clue: &[Run], gap: u8) -> bool {
    let groups: Vec<_> = cells.chunk_by(|a, b| a == b).collect();
    let runs: Vec<_> = groups.iter().filter(|group| group[0] != 0).collect();
    let too_close = |three: &[&[u8]]| {
        three[1][0] == 0 && three[0][0] == three[2][0] && three[1].len() < gap.into()
    };
    runs.len() == clue.len()
        && !groups.windows(3).any(too_close)
        && runs.iter().zip(clue).all(|(cells, run)| {
            cells[0] == run.color() && run.length().is_none_or(|n| cells.len() == n.into())
        })
}

/// Every solution, each in reading order: all fitting rows, combined, checked against the columns.
pub fn brute_force(puzzle: &Small) -> Vec<Vec<u8>> {
    let (clues, size) = (puzzle.clues(), puzzle.size());
    let (values, width) = (usize::from(clues.colors()) + 1, u32::from(size.width()));
    let line_fits = |line: Line, cells: &[u8]| {
        let keeps = |(cell, &value)| clues.given(cell).is_none_or(|given| given == value);
        fits(cells, &clues.runs(line).collect::<Vec<_>>(), puzzle.rules().gap())
            && line.cells(size).zip(cells).all(keeps)
    };
    let spell = |code: usize| (0..width).map(move |at| (code / values.pow(at) % values) as u8);
    let mut grids = vec![Vec::new()];
    for row in 0..size.height() {
        let all = (0..values.pow(width)).map(|code| spell(code).collect::<Vec<_>>());
        let rows: Vec<_> = all.filter(|cells| line_fits(Line::Row(row), cells)).collect();
        let extend =
            |grid: &Vec<u8>| rows.iter().map(|row| [&grid[..], row].concat()).collect::<Vec<_>>();
        grids = grids.iter().flat_map(extend).collect();
    }
    grids.retain(|grid| {
        (0..size.width()).map(Line::Column).all(|line| {
            line_fits(
                line,
                &line.cells(size).map(|cell| grid[size.index(cell)]).collect::<Vec<_>>(),
            )
        })
    });
    grids
}
