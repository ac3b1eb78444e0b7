//! Every variant's board on the play screen.

use gridlet::commands::Session;
use gridlet::games::GAMES;
use gridlet::options::Options;
use gridlet::render::{Canvas, Picture, Spot};
use gridlet::script::Allowance;
use gridlet::session::Round;
use gridlet_core::Cell;
use gridlet_core::scene::{Face, Figure, Scene};
use rayon::prelude::*;

use crate::support::{LARGE_STACK, variants_of};

fn open(name: &str) -> Round {
    Allowance::default().grant();
    let mut session = Session::default();
    session.open(&[name.into()], Options::default().with("seed", 1).with("time", 900)).unwrap();
    session.open_round().unwrap().borrow().clone()
}

fn text(canvas: &Canvas, spot: Spot) -> String {
    spot.glyphs().filter_map(|(x, y)| canvas.glyph(x, y).character).collect()
}

/// Calls `check` with the picture at each size that a large window offers, and at the smallest.
fn at_each_size(picture: &Picture, mut check: impl FnMut(&dyn Fn(&Picture) -> Canvas)) {
    for zoom in picture.zooms((160, 50)).into_iter().map(Some).chain([None]) {
        check(&|picture| picture.on_screen(zoom));
    }
}

#[test]
fn no_board_jumps_and_no_cursor_changes_its_cell() {
    let names: Vec<_> = GAMES.iter().flat_map(|game| variants_of(game)).collect();
    let threads = rayon::ThreadPoolBuilder::new().stack_size(LARGE_STACK).build().unwrap();
    threads.install(|| {
        names.par_iter().for_each(|name| {
            let mut round = open(name);
            let start = round.position.play.picture();
            for step in 0..6 {
                let legal = round.legal_moves().unwrap();
                legal.get(step * legal.len() / 6).iter().for_each(|&&m| _ = round.play(m).unwrap());
            }
            let later = round.position.play.picture();
            at_each_size(&start, |paint| {
                let plain = paint(&later);
                assert_eq!(paint(&start).spots, plain.spots, "{name}");
                for &spot in plain.spots.iter().step_by(plain.spots.len() / 4 + 1) {
                    let mut pointed = later.clone();
                    pointed.face_mut(spot.cell).has_cursor = true;
                    let pointed = paint(&pointed);
                    assert_eq!(text(&pointed, spot), text(&plain, spot), "{name}");
                    let effects = |it: &Canvas| it.glyph(spot.x, spot.y).style.get_effects();
                    assert_eq!(effects(&pointed), effects(&plain), "{name}");
                    assert_ne!(pointed.render(true), plain.render(true), "{name}");
                }
            });
        });
    });
}

#[cfg(feature = "sudoku")]
#[test]
fn each_pencil_mark_has_its_place_in_a_killer_at_80x24() {
    crate::support::with_large_stack(|| {
        let picture = open("killer").position.play.picture();
        let fits = |canvas: &Canvas| canvas.width() <= 60 && canvas.height() <= 24;
        let zoom =
            picture.zooms((80, 24)).into_iter().find(|&it| fits(&picture.on_screen(Some(it))));
        let places = |digits: u16, cell: Cell| {
            let marked = |_, face| Face { figure: Figure::Candidates(digits), ..face };
            let canvas = picture.clone().with_faces(marked).on_screen(zoom);
            let shown = text(&canvas, canvas.spots[picture.board().size.index(cell)]);
            "¹²³⁴⁵⁶⁷⁸⁹"
                .chars()
                .map(|mark| shown.chars().position(|c| c == mark))
                .collect::<Vec<_>>()
        };
        let all = places(0x1FF, Cell::new(0, 0));
        assert!(all.iter().all(Option::is_some), "{all:?}");
        for (digit, cell) in (0..9).zip(picture.board().size.cells().step_by(7)) {
            assert_eq!(places(1 << digit, cell)[digit], all[digit]);
        }
    });
}
