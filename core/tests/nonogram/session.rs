//! Whole games through the interface that a firmware uses.

use gridlet_core::nonogram::{
    Challenge, ChallengeError, Classic, GenerateError, LEAST_MEMORY, Move, Options, Rules,
};
use gridlet_core::{
    Arena, Budget, Effort, Event, Game, Playable, Progress, Save, Session, Size, Status,
};

use crate::support::rules;

struct Handheld {
    session: Session<Classic<'static>, 8>,
    words: Vec<u64>,
}

impl Handheld {
    fn new(bytes: usize) -> Self {
        let words = vec![0x5AC3_96E1_F00D_7BAD; Arena::words(bytes)];
        Self { session: Session::new(Classic::default()), words }
    }

    fn finish(&mut self) -> Event<Classic<'static>> {
        loop {
            let arena = Arena::new(&mut self.words);
            if let Progress::Done(event) = self.session.step(arena, &mut Budget::slice()) {
                return event;
            }
        }
    }

    fn start(&mut self, options: Options, seed: u32) {
        self.session.new_game(options, seed);
        assert!(matches!(self.finish(), Event::Started));
    }

    fn hint(&mut self) -> gridlet_core::nonogram::Hint {
        self.session.ask_hint(Effort::Least);
        let Event::Hint(hint) = self.finish() else { panic!("there is no hint") };
        hint
    }
}

#[test]
fn a_session_plays_to_the_end_in_the_least_memory() {
    let mut handheld = Handheld::new(LEAST_MEMORY);
    handheld.start(Options::default(), 5);
    assert_eq!(handheld.session.game().memory(Effort::Least), LEAST_MEMORY);
    while handheld.session.game().status() == Status::Playing {
        let (before, next) = (handheld.session.game().clone(), handheld.hint().next);
        let session = &mut handheld.session;
        session.play(next).unwrap();
        let saved = session.game().save(&mut [0; Classic::MAX_SAVE]).unwrap().to_vec();
        assert!(session.undo() && *session.game() == before);
        session.restore(&saved).unwrap();
    }
    assert_eq!(handheld.session.game().status(), Status::Won);
}

#[test]
fn too_little_memory_is_an_error_at_the_first_step() {
    let Handheld { mut session, mut words } = Handheld::new(LEAST_MEMORY - 8);
    session.new_game(Options::default(), 1);
    let event = session.step(Arena::new(&mut words), &mut Budget::new(1)).done();
    assert!(matches!(event, Some(Event::NoPuzzle(GenerateError::OutOfWorkspace))));
}

/// The scores are worked out from the manual's table.
#[test]
fn a_chip_scores_the_challenge_as_the_manual_says() {
    let (mut handheld, mut challenge) = (Handheld::new(LEAST_MEMORY), Challenge::new());
    let mut expected = 500;
    for (seed, side) in [(1, 3), (2, 4), (3, 5), (4, 6), (5, 4)] {
        let size = Size::new(side, side).unwrap();
        handheld.start(Options::default().with_size(size), seed);
        challenge.begin_round(Rules::CLASSIC, size).unwrap();
        let (hint, puzzle) = (handheld.hint(), handheld.session.game().puzzle().clone());
        let hinted: Vec<_> = hint.moves(puzzle.view()).map(Move::cell).collect();
        challenge.record_hint(size, hinted.iter().copied());

        let mut play = |session: &mut Session<_, 8>, m| {
            session.play(m).unwrap();
            challenge.record(session.game(), m);
        };
        let inked: Vec<_> = size.cells().filter(|&cell| puzzle.answer(cell) == Some(1)).collect();
        // A wrong mark costs once, however often it is typed; a right one that is undone pays once.
        for m in [Move::Cross(inked[0]), Move::Cross(inked[0]), Move::Fill(inked[0], 1)] {
            play(&mut handheld.session, m);
        }
        assert!(handheld.session.undo());
        inked.iter().for_each(|&cell| play(&mut handheld.session, Move::Fill(cell, 1)));

        let earning = inked.iter().filter(|cell| !hinted.contains(cell)).count() as i32;
        expected += 10 * earning - 10 + 50 * i32::from(side);
        assert_eq!(challenge.score(), expected);
    }
    assert!(challenge.is_over());
    let refused = Challenge::new().begin_round(rules(|it| it.lives(3)), Size::of::<4, 4>());
    assert_eq!(refused, Err(ChallengeError::Judged));
}
