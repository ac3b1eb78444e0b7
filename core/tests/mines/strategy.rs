//! The automatic player.

use std::collections::BTreeMap;

use gridlet_core::mines::*;
use gridlet_core::{Arena, Cell, Game, Size, Status, Task, random};

use crate::model::position;

/// The most of `layouts` that any way of playing wins, by trying every way.
fn most_wins(size: Size, layouts: &[u32]) -> usize {
    let outcomes = |cell: Cell| {
        let around = KING_MOVES.iter().filter_map(|&offset| size.step(cell, offset));
        let around: u32 = around.map(|other| 1 << size.index(other)).sum();
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &mines in layouts.iter().filter(|&&mines| mines >> size.index(cell) & 1 == 0) {
            parts.entry((mines & around).count_ones()).or_default().push(mines);
        }
        parts
    };
    let telling = size.cells().map(outcomes).filter(|parts| parts.len() > 1);
    telling.map(|parts| parts.values().map(|part| most_wins(size, part)).sum()).max().unwrap_or(1)
}

fn layouts(size: Size, count: u32) -> Vec<u32> {
    (0..1u32 << size.area()).filter(|mines| mines.count_ones() == count).collect()
}

/// How many of all the layouts of `count` mines `play` wins.
fn wins(rules: Rules<'_>, size: Size, count: u32, play: fn(&mut Classic<'_>, Arena<'_>)) -> usize {
    let mut workspace = vec![0; 1 << 17];
    let is_won = |&mines: &u32| {
        let cells = size.cells().filter(|&cell| mines >> size.index(cell) & 1 == 1);
        let mut game = Classic::new(Puzzle::new(rules, size, cells).unwrap());
        play(&mut game, Arena::new(&mut workspace));
        game.status() == Status::Won
    };
    layouts(size, count).into_iter().filter(is_won).count()
}

fn autoplay(game: &mut Classic<'_>, arena: Arena<'_>) {
    Autoplayer::new(game, arena).finish().unwrap();
}

fn open_the_safest(game: &mut Classic<'_>, mut arena: Arena<'_>) {
    while let Ok(hint) = Hinter::new(game.view(), arena.lend()).with_counting().finish() {
        game.play(hint.next).unwrap();
    }
}

#[test]
fn small_boards_are_played_perfectly() {
    for (width, height, count) in [(3, 3, 2), (5, 2, 3), (4, 3, 2), (3, 3, 4)] {
        let size = Size::new(width, height).unwrap();
        assert_eq!(
            wins(Rules::CLASSIC, size, count, autoplay),
            most_wins(size, &layouts(size, count)),
            "{size}"
        );
    }
}

#[test]
#[ignore = "long"]
fn long_the_lookahead_beats_the_safest_cell_and_the_endgame_search_beats_both() {
    // A limit that forbids nothing leaves the game as it is, but only the lookahead applies to it.
    let (mut buffer, idle) = ([0; 100], [Limit::new("", Shape::Rows, |_| true)]);
    let limited = RulesBuilder::new(&mut buffer).limits(&idle).finish().unwrap();
    for (size, count) in [(Size::of::<4, 3>(), 4), (Size::of::<5, 3>(), 3)] {
        let safest = wins(Rules::CLASSIC, size, count, open_the_safest);
        let [lookahead, search] =
            [limited, Rules::CLASSIC].map(|rules| wins(rules, size, count, autoplay));
        assert!(
            safest < lookahead && lookahead < search,
            "{size}: {safest}, {lookahead}, {search}"
        );
    }
}

#[test]
fn without_guessing_it_stops_at_the_first_doubt() {
    for (size, status) in [(Size::of::<3, 3>(), Status::Won), (Size::of::<3, 2>(), Status::Playing)]
    {
        let mut game = Classic::new(Puzzle::new(Rules::CLASSIC, size, [Cell::new(0, 2)]).unwrap());
        game.play(Move::Open(Cell::new(0, 0))).unwrap();
        let guesses =
            Autoplayer::new(&mut game, &mut ClassicWorkspace::new()).without_guessing().finish();
        assert_eq!((guesses, game.status()), (Ok(0), status));
    }
}

#[test]
fn a_coin_toss_is_taken_before_safer_guesses() {
    // Nothing will ever tell the two cells in the corner apart.
    let position = position(12, "??F????????? 14F????????? 02FF???????? 013????????? 001?????????");
    let mut workspace = vec![0; 1 << 18];
    let hint =
        Hinter::new(position.view(), Arena::new(&mut workspace)).with_lookahead().finish().unwrap();
    assert_eq!(hint.next, Move::Open(Cell::new(0, 0)));
    assert!(matches!(hint.reason, Reason::Guess { risk } if (risk - 0.5).abs() < 1e-9), "{hint:?}");
}

#[test]
fn planning_ends_when_it_is_late() {
    let rows = format!("1{} {}", "?".repeat(29), vec!["?".repeat(30); 15].join(" "));
    let (position, mut workspace) = (position(99, &rows), vec![0; 1 << 18]);
    let planned =
        Hinter::new(position.view(), Arena::new(&mut workspace)).with_lookahead().finish();
    let mut plan = |is_late| {
        let mut hinter = Hinter::new(position.view(), Arena::new(&mut workspace)).with_counting();
        let (_, asked) = (hinter.finish().unwrap(), std::cell::Cell::new(0));
        let hint = hinter.look_ahead_until(&|| {
            asked.set(asked.get() + 1);
            is_late
        });
        (hint.unwrap(), asked.get())
    };
    let ((unhurried, often), (_, once)) = (plan(false), plan(true));
    assert_eq!(Ok(unhurried), planned);
    assert!(often > 1 && once == 1, "{often} and {once}");
}

#[test]
#[ignore = "long"]
fn long_win_rates_are_near_the_published_ones() {
    let mut workspace = vec![0; 1 << 20];
    // Three standard deviations under 91.69% and 40.9%.
    for (size, mines, games, least) in
        [(Size::of::<9, 9>(), 10, 10_000, 9086), (Size::of::<30, 16>(), 99, 4000, 1543)]
    {
        let options = Options::new(size, mines, Cell::new(0, 0)).with_promise(Promise::SafeStart);
        let wins = |&seed: &u64| {
            let mut game = Classic::empty(Rules::CLASSIC);
            Minelayer::new(&mut game, options, random::seeded(seed), Arena::new(&mut workspace))
                .finish()
                .unwrap();
            game.play(Move::Open(Cell::new(0, 0))).unwrap();
            Autoplayer::new(&mut game, Arena::new(&mut workspace)).finish().unwrap();
            game.status() == Status::Won
        };
        let wins = (0..games).filter(wins).count();
        assert!(wins >= least, "{size}: {wins} of {games}");
    }
}
