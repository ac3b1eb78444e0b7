//! Any game's moves, as they are typed: a verb, then a cell and a number where it needs them.

use gridlet_core::scene::Board;
use gridlet_core::{Action, Cell, Verb};

use crate::console::{Words, number, print, print_number, put};

pub fn parse(verbs: &[Verb], board: Board, mut words: Words<'_>) -> Option<Action> {
    let name = words.word();
    let verb = *verbs.iter().find(|verb| verb.name().as_bytes() == name)?;
    let first = words.word();
    let cell = match first {
        [letter @ b'a'..=b'z', row @ ..] if board.is_lettered => {
            Some(Cell::new(board.size.height().checked_sub(number(row)?)?, letter - b'a'))
        }
        _ => match words.number::<u8>() {
            Some(column) => {
                Some(Cell::new(number::<u8>(first)?.checked_sub(1)?, column.checked_sub(1)?))
            }
            None => None,
        },
    };
    let typed: u16 = if cell.is_some() { words.number() } else { number(first) }.unwrap_or(0);
    let value =
        if verb == Verb::Note { 1_u16.checked_shl(typed.checked_sub(1)?.into())? } else { typed };
    Some(Action { verb, cell, value })
}

pub fn print_action(Action { verb, cell, value }: Action, board: Board) {
    print(verb.name());
    if let Some(Cell { row, column }) = cell {
        put(b' ');
        if board.is_lettered {
            put(b'a' + column);
        }
        print_number(board.row_number(row).into(), 0);
        if !board.is_lettered {
            put(b' ');
            print_number(u32::from(column) + 1, 0);
        }
    }
    if value > 0 {
        put(b' ');
        print_number(value.into(), 0);
    }
}
