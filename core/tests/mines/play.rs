//! Moves, saves and tables.

use gridlet_core::mines::*;
use gridlet_core::random::{below, seeded};
use gridlet_core::{Arena, Budget, Cell, Game, Save, Size, Status, Task};

use crate::model::{Small, models};
use crate::shaped_model::variants;

fn game(picture: &str) -> Classic<'static> {
    let rows: Vec<_> = picture.split_whitespace().collect();
    let size = Size::new(rows[0].len() as u8, rows.len() as u8).unwrap();
    let mines = size.cells().filter(|&cell| rows.concat().as_bytes()[size.index(cell)] == b'*');
    Classic::new(Puzzle::new(Rules::CLASSIC, size, mines).unwrap())
}

fn picture(view: View<'_>) -> String {
    let sign = |cell: Cell| {
        let sign = match view.at(cell) {
            Tile::Open(shown) => char::from(b'0' + shown),
            Tile::Flagged => 'F',
            Tile::Unsure => 'u',
            Tile::Mine => '*',
            Tile::Exploded => 'X',
            Tile::WrongFlag => 'f',
            _ => '?',
        };
        if cell.column == 0 && cell.row > 0 { format!(" {sign}") } else { sign.into() }
    };
    view.size().cells().map(sign).collect()
}

#[test]
fn openings_flags_and_chords_clear_a_board() {
    let mut game = game("..*. .... *... ....");
    let at = Cell::new;
    assert_eq!(game.three_bv(), Some(4));
    game.play(Move::Open(at(3, 3))).unwrap();
    assert_eq!(picture(game.view()), "???? ?211 ?100 ?100");
    game.play(Move::Flag(at(0, 2))).unwrap();
    for (refused, error) in [
        (Move::Open(at(4, 0)), MoveError::OffBoard(at(4, 0))),
        (Move::Open(at(3, 3)), MoveError::AlreadyOpen(at(3, 3))),
        (Move::Open(at(0, 2)), MoveError::Flagged(at(0, 2))),
        (Move::Chord(at(0, 0)), MoveError::NotOpen(at(0, 0))),
        (Move::Chord(at(1, 1)), MoveError::FlagsDiffer(at(1, 1))),
        (Move::Chord(at(3, 3)), MoveError::NothingToOpen(at(3, 3))),
    ] {
        assert_eq!(game.play(refused), Err(error));
    }
    for m in
        [Move::Chord(at(1, 2)), Move::Flag(at(2, 0)), Move::Chord(at(1, 1)), Move::Chord(at(3, 1))]
    {
        game.play(m).unwrap();
    }
    assert_eq!(
        (picture(game.view()).as_str(), game.status()),
        ("01F1 1211 F100 1100", Status::Won)
    );
    assert_eq!(game.play(Move::Flag(at(0, 2))), Err(MoveError::GameOver));
}

#[test]
fn a_chord_on_a_wrong_flag_loses_and_shows_the_map() {
    let mut game = game("..*. .... *... ....");
    for m in
        [Move::Open(Cell::new(3, 3)), Move::Flag(Cell::new(0, 1)), Move::Chord(Cell::new(1, 2))]
    {
        game.play(m).unwrap();
    }
    assert_eq!(
        (picture(game.view()).as_str(), game.status()),
        ("?fX? ?211 *100 ?100", Status::Lost)
    );
    let resumed = Classic::resume(*game.mine_map().unwrap(), game.view()).unwrap();
    assert_eq!(picture(resumed.view()), "?F?? ?211 ?100 ?100");
}

#[test]
fn a_question_mark_neither_protects_nor_counts() {
    let (mut game, at) = (game("..*. .... *... ...."), Cell::new);
    for m in [
        Move::Open(at(3, 3)),
        Move::Unsure(at(0, 2)),
        Move::Unsure(at(0, 1)),
        Move::Unsure(at(0, 0)),
    ] {
        game.play(m).unwrap();
    }
    assert_eq!(game.play(Move::Chord(at(1, 2))), Err(MoveError::FlagsDiffer(at(1, 2))));
    assert_eq!(picture(game.view()), "uuu? ?211 ?100 ?100");
    for m in [Move::Flag(at(0, 2)), Move::Chord(at(1, 2)), Move::Open(at(0, 0))] {
        game.play(m).unwrap();
    }
    assert_eq!(picture(game.view()), "01F1 1211 ?100 ?100");
}

#[test]
fn flags_wait_for_the_mines() {
    let corner = Cell::new(0, 2);
    let mut game = Classic::empty(Rules::CLASSIC);
    assert_eq!(game.clear(Size::of::<3, 2>(), 6), Err(PuzzleError::TooManyMines { most: 5 }));
    assert_eq!(game.clear(Size::of::<31, 16>(), 6), Err(PuzzleError::TooLarge));
    game.clear(Size::of::<3, 1>(), 1).unwrap();
    game.play(Move::Flag(corner)).unwrap();
    assert_eq!(game.play(Move::Open(Cell::new(0, 0))), Err(MoveError::NotLaid));
    // Beside an opening, the mine has only one place.
    let options = Options::new(Size::of::<3, 1>(), 1, Cell::new(0, 0));
    Minelayer::new(&mut game, options, seeded(0), Arena::new(&mut [0; 3])).finish().unwrap();
    game.play(Move::Open(Cell::new(0, 0))).unwrap();
    assert_eq!(picture(game.view()), "01F");
}

#[test]
fn the_largest_board_opens_in_one_click() {
    let puzzle =
        Puzzle::<65_025>::new(Rules::CLASSIC, Size::of::<255, 255>(), [Cell::new(100, 100)])
            .unwrap();
    let mut game = Mines::new(puzzle);
    game.play(Move::Open(Cell::new(254, 254))).unwrap();
    assert_eq!((game.status(), game.three_bv()), (Status::Won, Some(1)));
}

#[test]
fn random_play_shows_the_model_s_numbers_and_survives_saving() {
    for (model, mut rng) in models(500) {
        let Some(mut game) = model.game(&mut rng) else { continue };
        let mines = model.mines_of(game.mine_map().unwrap());
        while game.status() == Status::Playing {
            let mut moves = Vec::new();
            game.legal_moves(|m| moves.push(m));
            game.play(moves[below(&mut rng, moves.len())]).unwrap();
            let (mut restored, mut buffer) = (Small::empty(model.rules), [0; Small::MAX_SAVE]);
            restored.restore(game.save(&mut buffer).unwrap()).unwrap();
            assert_eq!((restored.view(), restored.status()), (game.view(), game.status()));
        }
        let mut covered = 0;
        for (index, cell) in model.size.cells().enumerate() {
            match game.view().at(cell) {
                Tile::Open(shown) => {
                    assert!(
                        mines >> index & 1 == 0
                            && (model.clue)(model.count(mines, index)).contains(&shown.into())
                    );
                }
                tile => covered += u32::from(tile != Tile::Hole),
            }
        }
        assert_eq!(game.status() == Status::Won, covered == mines.count_ones());
    }
}

#[test]
fn the_builder_starts_from_the_classic_rules() {
    assert_eq!(RulesBuilder::new(&mut [0; 30]).finish(), Ok(Rules::CLASSIC));
    assert_eq!(
        RulesBuilder::new(&mut [0; 29]).finish(),
        Err(RulesError::Format(gridlet_core::FormatError::NoRoom))
    );
    let truncated = [1, 2, 4, 8, 16, 32, 64, 128, 0];
    assert_eq!(
        RulesBuilder::new(&mut [0; 200]).clues(&truncated).finish(),
        Err(RulesError::NothingToShow(8))
    );
}

#[test]
fn damaged_tables_are_refused_or_harmless() {
    let (mut workspace, mut accepted) = (vec![0; 20_000], 0);
    let plain = models(1500).map(|(model, rng)| (model.rules, model.size, rng));
    let shaped = variants(1500).map(|(variant, rng)| (variant.rules, variant.size, rng));
    for (rules, size, mut rng) in plain.chain(shaped) {
        let mut tables = rules.tables().to_vec();
        for _ in 0..=below(&mut rng, 3) {
            let (index, byte) = (below(&mut rng, tables.len()), below(&mut rng, 256) as u8);
            tables[index] = [byte, byte % 4, 128, 255][below(&mut rng, 4)];
        }
        let Ok(rules) = Rules::from_tables(&tables) else { continue };
        let options = Options::new(size, 1, Cell::new(0, 0)).with_promise(Promise::SafeStart);
        let mut game = Mines::<20>::empty(rules);
        let mut generator = Minelayer::new(&mut game, options, rng, Arena::new(&mut workspace));
        let Some(Ok(())) = generator.advance(&mut Budget::new(100_000)).done() else { continue };
        game.play(Move::Open(Cell::new(0, 0))).unwrap();
        let hint = Hinter::new(game.view(), Arena::new(&mut workspace)).with_lookahead().finish();
        assert_eq!(hint.is_ok(), game.status() == Status::Playing);
        Autoplayer::new(&mut game, Arena::new(&mut workspace)).finish().unwrap();
        assert!(game.status().is_over());
        accepted += 1;
    }
    assert!(accepted > 600, "{accepted}");
}

#[test]
fn plain_tables_are_only_those_without_limits_or_extras() {
    for (model, _) in models(100) {
        let expected =
            if model.rules.has_limits() { Err(RulesError::NotPlain) } else { Ok(model.rules) };
        assert_eq!(Rules::from_plain_tables(model.rules.tables()), expected);
    }
}

#[test]
fn tables_of_a_later_release_are_newer_however_short() {
    let mut buffer = [0; 100];
    let extended = RulesBuilder::new(&mut buffer).hidden(10).finish().unwrap().tables();
    let next = |tables: &[u8]| [&[tables[0] + 1], &tables[1..]].concat();
    for tables in [&[2][..], &next(Rules::CLASSIC.tables()), &next(extended)] {
        assert_eq!(Rules::from_tables(tables), Err(gridlet_core::FormatError::Newer.into()));
    }
}
