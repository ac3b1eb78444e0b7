//! Stands in for `play.rs` when `./check` weighs the classic rules and play alone.

use core::hint::black_box;

use gridlet_core::{History, Playable, scene::Scene};

use crate::console::{Line, print};
use crate::games::Variant;
use crate::{moves, screen};

pub fn play<G: Playable + Default, const BYTES: usize>(
    line: &mut Line,
    _: Option<Variant<G>>,
    _seed: u32,
) {
    // Hidden from the optimiser, so that it keeps the code for every puzzle, not only this one.
    let mut history = History::<_, 32>::new(black_box(G::default()));
    loop {
        screen::draw(&history.game().view());
        print(if history.game().status().is_over() { "over\n" } else { "" });
        line.read();
        let is_accepted = match line.command() {
            b"new" | b"quit" => return,
            b"undo" => history.undo().is_some(),
            _ => {
                let action = moves::parse(G::VERBS, history.game().view().board(), line.words());
                let m = action.and_then(|action| history.game().interpret(action));
                m.is_some_and(|m| history.play(m).is_ok())
            }
        };
        print(if is_accepted { "" } else { "error\n" });
    }
}
