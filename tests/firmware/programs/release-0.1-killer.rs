fn play(seed: u64, workspace: &mut SmallWorkspace) -> Option<Status> {
    use gridlet_core::{Export, GameKind, sudoku::Sudoku};

    let export = Export::open(GameKind::Sudoku, include_bytes!("../killer.bin")).ok()?;
    let rules = Rules::from_tables(export.tables()).ok()?;
    let rng = random::seeded(seed);
    let puzzle = run(&mut Generator::new(rules, Options::default(), rng, &mut *workspace)).ok()?;

    // 81 cells, and 512 bytes for the cages.
    let mut game = Sudoku::<81, 512>::new(puzzle);
    while game.status() == Status::Playing {
        let hint = run(&mut Hinter::new(game.view(), &mut *workspace)).ok()?;
        game.play(hint.next).ok()?;
    }
    Some(game.status())
}
