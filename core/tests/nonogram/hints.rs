use std::collections::HashSet;
use std::mem::discriminant;

use gridlet_core::nonogram::{Hint, HintError, Hinter, Move, Nonogram, Reason};
use gridlet_core::random::{below, seeded};
use gridlet_core::{Advice, Arena, Cell, Effort, Game, Size, Status};

use crate::support::*;

fn hint(game: &Nonogram<'_, CELLS>, steps: u32) -> Result<Hint, HintError> {
    let mut words = words(game.view().size(), game.view().clues().colors());
    in_slices(
        &mut Hinter::new(game.view(), Arena::new(&mut words)).with_effort(Effort::Most),
        steps,
    )
}

fn explained(game: &Nonogram<'_, CELLS>) -> String {
    let mut text = String::new();
    Advice::<Nonogram<'_, CELLS>>::explain(&hint(game, 1).unwrap(), game.view(), &mut text)
        .unwrap();
    text
}

#[test]
fn a_hint_names_the_line_and_the_reason() {
    let mut game = Nonogram::new(picture("#......... .#........ ........#. ..#######. #........#"));
    let first = hint(&game, u32::MAX).unwrap();
    assert_eq!(explained(&game), "Row 4: the 7 covers columns 4 to 7 wherever it starts.");
    assert!(first.moves(game.view()).eq((3..7).map(|column| Move::Fill(Cell::new(3, column), 1))));
    game.play(Move::Cross(Cell::new(3, 4))).unwrap();
    assert_eq!(explained(&game), "Row 4: the marks break this clue; erase r4c5.");
    let colored = Nonogram::new(picture("2. 21 2."));
    assert_eq!(explained(&colored), "Column 1: the 3b covers rows 1 to 3 wherever it starts.");
}

#[test]
#[ignore = "long"]
fn long_every_hint_is_true_and_they_finish_any_position() {
    let (mut rng, mut techniques) = (seeded(6), HashSet::new());
    for _ in 0..1500 {
        let puzzle = random_case(&mut rng);
        let (size, mut game) = (puzzle.size(), Nonogram::new(puzzle.clone()));
        for _ in 0..below(&mut rng, 3) {
            let cell = size.cell(below(&mut rng, size.area()));
            game.play(Move::marking(cell, Some(below(&mut rng, 2) as u8))).ok();
        }
        let solutions = brute_force(&puzzle);
        while game.status() == Status::Playing && !solutions.is_empty() {
            let (advice, view) = (hint(&game, u32::MAX).unwrap(), game.view());
            assert_eq!(hint(&game, 3), Ok(advice));
            let keeps = |grid: &&Vec<u8>| {
                size.cells()
                    .zip(*grid)
                    .all(|(cell, &value)| view.at(cell).is_none_or(|mark| mark == value))
            };
            let left: Vec<_> = solutions.iter().filter(keeps).collect();
            assert_eq!(advice.reason == Reason::Mistake, left.is_empty());
            assert!(advice.moves(view).any(|m| m == advice.next));
            for m in advice.moves(view).filter(|_| !left.is_empty()) {
                let agree = left.iter().filter(|grid| Some(grid[size.index(m.cell())]) == m.mark());
                let agree = agree.count();
                assert!(
                    agree > 0 && (agree < left.len()) == (advice.reason == Reason::Choice),
                    "{advice:?}"
                );
            }
            techniques.insert(discriminant(&advice.reason));
            game.play(advice.next).unwrap();
        }
        let end = if solutions.is_empty() { HintError::NoSolution } else { HintError::GameOver };
        assert_eq!(hint(&game, u32::MAX), Err(end));
    }
    assert!(techniques.len() >= 8, "{techniques:?}");
}

#[test]
fn hints_finish_puzzles_that_need_search() {
    let mut rng = seeded(7);
    for colors in [1, 1, 2] {
        let mut game = Nonogram::new(noise(&mut rng, Size::of::<14, 12>(), colors, 33));
        for _ in 0..14 * 12 {
            if let Ok(hint) = hint(&game, u32::MAX) {
                game.play(hint.next).unwrap();
            }
        }
        assert_eq!(game.status(), Status::Won);
    }
}
