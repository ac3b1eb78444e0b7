//! Mines through the interface that all games share.

use gridlet_core::mines::*;
use gridlet_core::scene::{Figure, Scene};
use gridlet_core::{Advice, Arena, Budget, Cell, Effort, Event, Game, Playable, Progress};
use gridlet_core::{Save, Session, Status};

/// A session with its memory beside it, which starts full of junk.
struct Handheld(Session<Classic<'static>, 8>, Vec<u64>);

impl Handheld {
    fn new(game: Classic<'static>, effort: Effort) -> Self {
        let junk = (0..Arena::words(game.memory(effort)) as u64).map(|word| !word.pow(3));
        Self(Session::new(game), junk.collect())
    }

    fn finish(&mut self) -> Event<Classic<'static>> {
        loop {
            if let Progress::Done(event) =
                self.0.step(Arena::new(&mut self.1), &mut Budget::slice())
            {
                return event;
            }
        }
    }

    fn hint(&mut self, effort: Effort) -> (Hint, String) {
        self.0.ask_hint(effort);
        let (Event::Hint(hint), mut words) = (self.finish(), String::new()) else {
            panic!("no hint")
        };
        Advice::<Classic<'_>>::explain(&hint, self.0.game().view(), &mut words).unwrap();
        (hint, words)
    }

    fn save(&self) -> Vec<u8> {
        self.0.game().save(&mut [0; Classic::MAX_SAVE]).unwrap().to_vec()
    }
}

#[test]
fn hints_clear_a_new_game_in_slices() {
    for effort in [Effort::Least, Effort::Usual] {
        let mut handheld = Handheld::new(Classic::default(), effort);
        handheld.0.new_game(Options::default(), 3);
        assert!(matches!(handheld.finish(), Event::Started));
        while handheld.0.game().status() == Status::Playing {
            let (before, (hint, words)) = (handheld.save(), handheld.hint(effort));
            assert!(
                words.contains(&hint.next.cell().to_string()) && words.contains("is safe"),
                "{words}"
            );
            handheld.0.play(hint.next).unwrap();
            let after = handheld.save();
            assert!(handheld.0.undo() && handheld.save() == before);
            handheld.0.restore(&after).unwrap();
        }
        let view = handheld.0.game().view();
        let flags = view.size().cells().filter(|&cell| view.face(cell).figure == Figure::Flag);
        assert_eq!((handheld.0.game().status(), flags.count()), (Status::Won, 99));
    }
}

#[test]
fn the_first_click_lays_the_mines_and_keeps_the_flags() {
    let (mut game, flagged, first) = (Classic::default(), Cell::new(8, 8), Cell::new(0, 3));
    game.clear(Level::BEGINNER.size, 20).unwrap();
    game.play(Move::Flag(flagged)).unwrap();
    let mut clicks = 0;
    game.legal_moves(|m| clicks += u32::from(matches!(m, Move::Open(_))));
    assert_eq!(clicks, 80);

    let mut handheld = Handheld::new(game, Effort::Least);
    assert_eq!(handheld.hint(Effort::Least).1, "Start at r5c5: as a first click, it is safe.");
    assert_eq!(handheld.0.play(Move::Open(flagged)), Err(MoveError::Flagged(flagged)));
    handheld.0.play(Move::Open(first)).unwrap();
    assert!(matches!(handheld.finish(), Event::Moved(Move::Open(cell)) if cell == first));
    let view = handheld.0.game().view();
    assert_eq!([view.at(first), view.at(flagged)], [Tile::Open(0), Tile::Flagged]);
    assert!(handheld.0.undo());
    assert_eq!(handheld.0.game().view().face(first).figure, Figure::Start);
}
