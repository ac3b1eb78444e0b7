use gridlet_core::random::{self, below};
use gridlet_core::slide::*;
use gridlet_core::{Game, Status, Task};

use crate::model::Model;
use crate::support::*;

#[test]
fn the_quick_solver_finishes_on_random_large_variants() {
    let mut rng = random::seeded(2);
    let mut solved = 0;
    for seed in 0..1500 {
        let model = Model::random(&mut rng, if seed % 20 == 0 { 8..17 } else { 2..8 }, MAX_CELLS);
        let Some(Ok(start)) = model.rules().map(|rules| shuffled(rules, seed)) else { continue };
        // A walk by the model's own moves shows that the solver does not merely share a mistake
        // with the generator.
        let walked = (0..200).fold(start.view().labels().to_vec(), |position, _| {
            let mut all = model.successors(&position);
            all.swap_remove(below(&mut rng, all.len()))
        });
        for start in [game(start.rules(), &walked), start] {
            match solve_quickly(&start) {
                Ok(moves) => solved += u32::from(play_out(&start, moves) > 0),
                Err(error) => {
                    let has_spare_blanks = model.lines.is_none() && !start.rules().has_one_blank();
                    assert!(has_spare_blanks, "{error}: {model:?} {:?}", start.view().labels());
                }
            }
        }
    }
    assert!(solved > 2400, "{solved}");
}

#[test]
fn the_quick_solver_needs_no_square_to_finish_in() {
    for goal in
        ["abcde/f#g#h/ijkl.", "abcde/f#g#h/ijklm/n#o#p/qrst.", "abcdefg/h##i##j/k##l##m/nopqrs."]
    {
        for seed in 0..5 {
            let start = shuffled(tiles(goal), seed).unwrap();
            play_out(&start, solve_quickly(&start).unwrap());
        }
    }
}

#[test]
fn the_largest_boards_are_solved_in_little_memory() {
    assert!(quick_memory(MAX_CELLS) < 7 * 1024 && quick_memory(16) < 1024);
    for builder in
        [builder(16, 16), builder(16, 16).lines(!0, !0), builder(15, 16).wrap(true, true)]
    {
        let start = shuffled(builder.finish().unwrap(), 3).unwrap();
        assert!(play_out(&start, solve_quickly(&start).unwrap()) < 12_000);
    }
}

#[test]
fn following_hints_reaches_the_goal_even_after_straying() {
    let builders = [builder(4, 4), builder(5, 5).lines(!0, !0), builder(5, 3).wrap(true, true)];
    let mut memory = memory(4096);
    for (seed, builder) in (0..).zip(builders) {
        let mut game = shuffled(builder.finish().unwrap(), seed).unwrap();
        let mut promised = None;
        while let Ok(hint) = Hinter::new(game.view(), &mut memory).with_effort(20_000).finish() {
            assert!(promised.is_none() || promised == hint.steps_left);
            let mut step = hint.next;
            promised = hint.steps_left.map(|left| left - 1);
            if game.view().steps() == 7 {
                game.legal_moves(|m| step = if m != hint.next { m } else { step });
                promised = None;
            }
            game.play(step).unwrap();
        }
        assert_eq!((game.status(), promised), (Status::Won, Some(0)));
    }
}
