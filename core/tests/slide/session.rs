//! The game through the interface that all five share.

use gridlet_core::slide::*;
use gridlet_core::{
    Advice, Budget, Effort, Event, Game, Playable, Progress, Save, Session, Status, Task,
};

use crate::support::*;

fn finish(session: &mut Session<Board, 8>, memory: &mut Memory) -> Event<Board> {
    loop {
        if let Progress::Done(event) = session.step(memory.into(), &mut Budget::slice()) {
            return event;
        }
    }
}

#[test]
fn hints_lead_to_the_goal_in_the_memory_that_the_rules_ask_for() {
    let variants = [
        builder(4, 4),
        builder(5, 3).wrap(true, true),
        builder(4, 4).lines(!0, !0),
        builder(16, 16),
    ];
    let tiles = variants.map(|builder| Board::under(builder.finish().unwrap()).unwrap());
    let cases =
        tiles.into_iter().flat_map(|game| [(game.clone(), Effort::Least), (game, Effort::Usual)]);
    for (game, effort) in
        cases.chain([(klotski("HAAI/HAAI/JBBK/JNOK/P..Q", Metric::Moves), Effort::Usual)])
    {
        let (mut memory, mut session) = (exactly(game.memory(effort)), Session::new(game));
        session.new_game(Options::default(), 11);
        assert!(matches!(finish(&mut session, &mut memory), Event::Started));
        let mut saved = Vec::new();
        for turn in 0..20_000 {
            session.ask_hint(effort);
            let Event::Hint(hint) = finish(&mut session, &mut memory) else { break };
            let before = session.game().clone();
            session.play(hint.next).unwrap();
            if turn == 3 {
                assert!(session.undo() && *session.game() == before);
            } else if turn == 5 {
                saved = session.game().save(&mut [0; Board::MAX_SAVE]).unwrap().to_vec();
            }
        }
        assert_eq!(session.game().status(), Status::Won, "{effort:?} {:?}", session.game().view());
        session.restore(&saved).unwrap();
        assert_eq!(session.game().view().steps(), 5);
    }
}

#[test]
fn too_little_memory_is_an_error_at_the_first_step() {
    let start = shuffled(Rules::CLASSIC, 1).unwrap();
    let (mut memory, budget) = (exactly(quick_memory(16) / 2), || Budget::new(1));
    let refusal = Progress::Done(Err(HintError::Solve(SolveError::OutOfWorkspace)));
    assert_eq!(QuickHinter::new(start.view(), &mut memory).advance(&mut budget()), refusal);
    assert_eq!(Hinter::new(start.view(), &mut memory).advance(&mut budget()), refusal);
    let mut session = Session::new(start);
    session.new_game(Options::default(), 1);
    assert!(matches!(
        finish(&mut session, &mut memory),
        Event::NoPuzzle(GenerateError::OutOfWorkspace)
    ));
}

#[test]
fn a_hint_names_a_numbered_block() {
    let (target, mut words) = (BlockName::NUMBERED + 42, String::new());
    let rules = builder(3, 1).blocks(Metric::Steps).finish_with_goal([0, target, target]);
    let start = game(rules.unwrap(), &[target, target, 0]);
    let hint = Hinter::new(start.view(), &mut memory(4096)).finish().unwrap();
    Advice::<Board>::explain(&hint, start.view(), &mut words).unwrap();
    assert_eq!(words, "Move block 42 right. A shortest solution takes 1 step from here.");
}
