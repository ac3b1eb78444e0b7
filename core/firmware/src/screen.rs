//! Any game's scene, in ASCII.

use gridlet_core::scene::{Board, Face, Figure, Ground, Scene, Style};
use gridlet_core::{Cell, Player};

use crate::console::{print, print_number, put};

pub fn draw(scene: &impl Scene) {
    let board = scene.board();
    print("  ");
    for column in 0..board.size.width() {
        print_column(board, column);
    }
    for row in 0..board.size.height() {
        put(b'\n');
        print_number(board.row_number(row).into(), 2);
        for column in 0..board.size.width() {
            print_face(scene.face(Cell::new(row, column)));
        }
    }
    if board.has_stacks {
        print_stacks(scene);
    }
    put(b'\n');
}

fn print_column(board: Board, column: u8) {
    if board.is_lettered {
        print("  ");
        put(b'a' + column);
    } else {
        print_number(u32::from(column) + 1, 3);
    }
}

/// Prints three characters.
fn print_face(face: Face) {
    let sign = match (face.figure, face.ground) {
        (Figure::Number(number), _) => return print_number(number.into(), 3),
        (Figure::Letter(letter), _) => letter,
        (_, Ground::Hole) => b' ',
        (Figure::Ink(_) | Figure::Wall, _) | (Figure::Empty, Ground::Cover(_)) => b'#',
        (Figure::Cross, _) => b'x',
        (Figure::Flag, _) => b'F',
        (Figure::Mine, _) => b'*',
        (Figure::Start, _) => b'o',
        (Figure::Stone(Player::Black, _), _) => b'X',
        (Figure::Stone(Player::White, _), _) => b'O',
        _ => b'.',
    };
    print("  ");
    put(sign);
}

/// The clues beside the board, a line for each row and column.
fn print_stacks(scene: &impl Scene) {
    let mut is_first = true;
    scene.clues(&mut |clue| {
        if let Some((cell, way)) = clue.cells.get(0).zip(clue.direction).filter(|_| is_first) {
            print(if way.down == 0 { "\nrow   " } else { "\ncolumn" });
            print_number(u32::from(cell.row | cell.column) + 1, 3);
            put(b':');
        }
        put(b' ');
        clue.label.number.into_iter().for_each(|number| print_number(number as u32, 0));
        print(clue.label.text);
        is_first = clue.style == Style::Stacked(0);
    });
}
