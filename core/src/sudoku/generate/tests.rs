use super::*;
use crate::sudoku::ClassicWorkspace;
use crate::{Symmetry, Task};

#[test]
fn the_fast_path_makes_the_puzzles_of_a_small_chip() {
    for seed in 0..60 {
        let symmetry = if seed % 3 == 0 { Symmetry::QuarterTurn } else { Symmetry::None };
        let [fast, general] = [true, false].map(|is_fast| {
            let (rng, mut workspace) = (seeded(seed), ClassicWorkspace::new());
            let options = Options::default().with_symmetry(symmetry);
            let mut generator = Generator::new(Rules::CLASSIC, options, rng, &mut workspace);
            generator.work.as_mut().unwrap().1.is_fast = is_fast;
            if seed % 4 == 0 {
                generator = generator.with_difficulty(Difficulty::Medium);
            }
            let puzzle: Puzzle<'_, 81, 0> = generator.finish().unwrap();
            puzzle
        });
        assert_eq!(fast, general);
    }
}
