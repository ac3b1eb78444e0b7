//! Moves, pencil marks and saves.

use gridlet_core::random::{below, seeded};
use gridlet_core::sudoku::{
    Cause, Classic, Constraint, Digits, Move, MoveError, Placement, Puzzle, PuzzleError, Regions,
    Rules, Shape, SmallWorkspace, Solver, logic,
};
use gridlet_core::{Cell, Game, History, Offset, Save, Status, Task};

use crate::support::{HARD, Large, PLAIN, digits, rules};

#[test]
fn faulty_givens_are_refused() {
    let refusal = |givens: &[u8]| Puzzle::<81, 0>::with_givens(Rules::CLASSIC, givens).err();
    let mut givens = [9; 81];
    assert_eq!((refusal(&givens), refusal(&givens[1..])), (None, Some(PuzzleError::Length)));
    (givens[11], givens[40]) = (10, 200);
    assert_eq!(refusal(&givens), Some(PuzzleError::Digit(Cell::new(1, 2))));
    assert_eq!(Puzzle::<80, 0>::new(Rules::CLASSIC), Err(PuzzleError::TooLarge));
}

#[test]
fn undo_goes_back_past_moves_that_have_left_the_history() {
    let start = Classic::new(Puzzle::with_givens(Rules::CLASSIC, &digits(HARD)).unwrap());
    let (mut history, mut rng) = (History::<_, 3>::new(start.clone()), seeded(1));
    let mut games = vec![start];
    for _ in 0..40 {
        let mut moves = Vec::new();
        history.game().legal_moves(|m| moves.push(m));
        history.play(moves[below(&mut rng, moves.len())]).unwrap();
        games.push(history.game().clone());
        let mut undone = history.clone();
        for earlier in games.iter().rev().skip(1).take(3) {
            assert!(undone.undo().is_some() && undone.game() == earlier);
        }
    }
}

#[test]
fn each_edge_of_a_large_grid_has_a_mark_or_its_absence() {
    let rules = rules(16, Regions::None, |builder| {
        let (mut traits, mut placement) = (PLAIN, Placement::new(Shape::Edge));
        placement.is_all_given = true;
        traits.placement = Some(placement);
        builder.kind(traits, logic::relation(16, |a, b| a < b));
    });
    let (mut puzzle, mut rng) = (Large::new(rules).unwrap(), seeded(1));
    let kind = rules.kinds().next().unwrap().id();
    let steps = [Offset::new(0, 1), Offset::new(1, 0)];
    let from = |cell| steps.map(|step| Some(vec![cell, rules.size().step(cell, step)?]));
    let edges = rules.size().cells().flat_map(from).flatten();
    let (marked, bare): (Vec<_>, Vec<_>) = edges.partition(|_| below(&mut rng, 2) == 0);
    marked.iter().rev().for_each(|edge| puzzle.add_clue(kind, 0, edge).unwrap());
    let absences = puzzle.view().constraints().filter(Constraint::is_absence);
    assert!(absences.map(|it| Vec::from_iter(it.cells())).eq(bare));
}

#[test]
fn notes_are_kept_up_and_saved() {
    let mut game = Classic::new(Puzzle::with_givens(Rules::CLASSIC, &digits(HARD)).unwrap());
    let (cell, beside) = (Cell::new(0, 1), Cell::new(0, 2));
    let notes = |game: &Classic<'_>| game.view().notes(cell).iter().collect::<Vec<_>>();
    game.play(Move::AutoNotes).unwrap();
    assert_eq!(notes(&game), [1, 2, 4, 6]);
    game.play(Move::Note(cell, Digits::of(6))).unwrap();
    game.play(Move::Set(beside, 2)).unwrap();
    assert_eq!(notes(&game), [1, 4]);

    let mut buffer = [0; Classic::MAX_SAVE];
    let mut restored = Classic::empty(Rules::CLASSIC).unwrap();
    restored.restore(game.save(&mut buffer).unwrap()).unwrap();
    assert_eq!(restored, game);

    game.play(Move::Erase(beside)).unwrap();
    assert_eq!(notes(&game), [1, 2, 4]);
    game.play(Move::FillNotes).unwrap();
    game.play(Move::Set(beside, 2)).unwrap();
    assert_eq!(notes(&game), [1, 2, 4, 6]);
}

#[test]
fn a_clash_is_accepted_and_named_but_does_not_win() {
    let puzzle = Puzzle::with_givens(Rules::CLASSIC, &digits(HARD)).unwrap();
    let (mut game, mut workspace) = (Classic::new(puzzle.clone()), SmallWorkspace::new());
    let (corner, cell) = (Cell::new(0, 0), Cell::new(0, 8));
    assert_eq!(game.play(Move::Set(corner, 1)), Err(MoveError::Given(corner)));
    assert_eq!(game.play(Move::Set(cell, 10)), Err(MoveError::Digit(1, 9)));
    game.play(Move::Set(cell, 8)).unwrap();
    let mut conflicts = Vec::new();
    game.view().conflicts(|conflict| conflicts.push((conflict.cell, conflict.cause)));
    assert_eq!(conflicts[..2], [(corner, Cause::Row), (cell, Cause::Row)]);

    let mut solver = Solver::new(puzzle.view(), &mut workspace);
    assert!(solver.finish().unwrap().is_unique());
    for (other, &digit) in Rules::CLASSIC.size().cells().zip(solver.digits().unwrap()) {
        if game.view().at(other).is_none() {
            game.play(Move::Set(other, digit)).unwrap();
        }
    }
    assert_eq!(game.status(), Status::Playing);
    game.play(Move::Set(cell, 9)).unwrap();
    assert_eq!(
        (game.status(), game.play(Move::Erase(cell))),
        (Status::Won, Err(MoveError::GameOver))
    );
}
