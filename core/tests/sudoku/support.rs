//! What the tests share.

use gridlet_core::sudoku::{
    LargeWorkspace, Puzzle, Regions, Rules, RulesBuilder, Solver, Style, Traits, View, logic,
};
use gridlet_core::{Budget, Progress, Task};

pub type Large<'a> = Puzzle<'a, 256, 4096>;

pub const PLAIN: Traits<'_> = Traits::new("rule", Style::Hidden);
pub const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

pub fn rules(
    side: u8,
    regions: Regions<'_>,
    add: impl FnOnce(&mut RulesBuilder<'_>),
) -> Rules<'static> {
    let mut buffer = vec![0; 1 << 17];
    let mut builder = RulesBuilder::new(&mut buffer, side, regions);
    add(&mut builder);
    Rules::from_tables(builder.finish().unwrap().tables().to_vec().leak()).unwrap()
}

pub fn digits(text: &str) -> Vec<u8> {
    text.chars().map(|digit| digit.to_digit(10).unwrap_or(0) as u8).collect()
}

/// The solutions up to `limit`, on which both searches agree.
pub fn count(view: View<'_>, limit: u32) -> u32 {
    let mut workspace = LargeWorkspace::new();
    let count = Solver::new(view, &mut workspace).with_limit(limit).finish().unwrap().count;
    #[cfg(feature = "internals")]
    assert_eq!(crate::learn::count(view, limit).0, count.min(crate::learn::MOST), "by learning");
    count
}

pub fn in_slices<T: Task>(task: &mut T, steps: u32) -> T::Output {
    loop {
        if let Progress::Done(output) = task.advance(&mut Budget::new(steps)) {
            return output;
        }
    }
}

pub fn corpus(name: &str) -> String {
    let corpus = std::env::var("GRIDLET_CORPUS").expect("GRIDLET_CORPUS names the corpus");
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(corpus);
    std::fs::read_to_string(folder.join("sudoku").join(name)).unwrap()
}

/// The classic rules with an unused kind, which keeps them from the fast solver.
pub fn classic_in_disguise() -> Rules<'static> {
    rules(9, Regions::usual(9), |builder| _ = builder.kind(PLAIN, logic::distinct()))
}
