//! The words beside the board.

use core::fmt::{self, Display, Write};

use super::text::Text;
use crate::handheld::{AnyRound, Handheld, Menu, State};
use crate::scene::{Board, Label, Scene, Style};
use crate::{Action, Cell, Player, Status, Verb};

impl Handheld<'_> {
    /// Whether there are words that the board must make room for.
    pub(super) fn has_words(&self) -> bool {
        let is_over = self.round.status().0.is_over();
        self.shows_rules || self.cursor.in_menu().is_some() || self.round.has_message() || is_over
    }

    /// Writes the menu, the rules or the message, or else how things stand at the cursor.
    pub(super) fn write_panel(&self, text: &mut Text<'_, '_>, scene: Option<&dyn Scene>) {
        let (round, export) = (&*self.round, self.round.export());
        if let Some((row, value)) = self.cursor.in_menu() {
            let (least, _) = scene.and_then(|scene| scene.board().digits).unwrap_or((1, 1));
            write_menu(text, &Menu::at(self.cursor.cell(), round), (row, value), least);
        } else if self.shows_rules {
            write_tally(text, scene);
            text.say(format_args!("{}", export.about()));
        } else if round.has_message() {
            // Drawing cannot fail.
            let _ = round.message(text);
        } else {
            text.item(true, format_args!("{}", export.name()));
            text.say(format_args!("{}", progress(round, self.cursor.is_holding())));
            if let Some(scene) = scene.filter(|_| !round.status().0.is_over()) {
                write_tally(text, Some(scene));
                write_clues(text, scene, self.cursor.cell());
            }
        }
    }
}

fn progress(round: &dyn AnyRound, is_holding: bool) -> &'static str {
    match (round.state(), round.status()) {
        (State::Generating | State::NoPuzzle, _) => "Making a puzzle...",
        (State::Hinting | State::Replying, _) => "Thinking...",
        (_, (Status::Playing, _)) if is_holding => "Arrows move it. Select lets go.",
        (_, (Status::Playing, _)) => "",
        (_, (Status::Won, None)) => "Solved!",
        (_, (Status::Won, Some(Player::Black))) => "Black wins.",
        (_, (Status::Won, Some(Player::White))) => "White wins.",
        (_, (Status::Lost, _)) => "Lost.",
        (_, (Status::Draw, _)) => "A draw.",
    }
}

fn write_tally(text: &mut Text<'_, '_>, scene: Option<&dyn Scene>) {
    if let Some((name, count)) = scene.and_then(Scene::tally) {
        text.say(format_args!("{name}: {}", Label::number(count)));
    }
}

fn write_menu(text: &mut Text<'_, '_>, menu: &Menu, (chosen, value): (usize, usize), least: u8) {
    let first = (chosen + 1).saturating_sub(text.rows() as usize);
    for (place, row) in menu.rows().enumerate().skip(first) {
        let (is_chosen, name) = (place == chosen, row.name());
        match menu.actions(row).nth(value).filter(|_| is_chosen && menu.actions(row).count() > 1) {
            Some(action) => text.item(true, format_args!("{name} < {} >", value_of(action, least))),
            None => text.item(is_chosen, format_args!("{name}")),
        }
    }
}

/// `least` is the lowest pencil mark.
fn value_of(Action { verb, value, .. }: Action, least: u8) -> Label<'static> {
    match (verb, value) {
        (Verb::Note, _) => Label::number(value.trailing_zeros() as i32 + i32::from(least)),
        (Verb::Notes, 0) => Label::text("fill"),
        (Verb::Notes, 1) => Label::text("auto"),
        (Verb::Notes, _) => Label::text("clear"),
        (Verb::Move, _) => Label::number((value >> 8).into()),
        (Verb::Take, 0) => Label::text("black"),
        (Verb::Take, _) => Label::text("white"),
        _ => Label::number(value.into()),
    }
}

/// Names `cell`, and reads out its clues, which may be out of sight or too small to read.
fn write_clues(text: &mut Text<'_, '_>, scene: &dyn Scene, cell: Cell) {
    text.say(format_args!("{}", name(scene.board(), cell)));
    let mut is_first = true;
    scene.clues(&mut |clue| match (clue.style, clue.cells.get(0).zip(clue.direction)) {
        (Style::Stacked(depth), Some((first, way))) => {
            let is_row = way.down == 0;
            if if is_row { first.row == cell.row } else { first.column == cell.column } {
                let line = if is_row { "row: " } else { "column: " };
                // Drawing cannot fail.
                let _ = write!(text, "{}{} ", if is_first { line } else { "" }, clue.label);
                is_first = depth == 0;
                if is_first {
                    text.end_line();
                }
            }
        }
        _ if !clue.name.is_empty() && clue.cells.iter().any(|it| it == cell) => {
            let is_drawn = clue.style != Style::Hidden || clue.label != Label::NONE;
            if is_drawn {
                text.say(format_args!("{} {}", clue.name, clue.label));
            }
        }
        _ => {}
    });
}

/// What hints call `cell`.
fn name(board: Board, cell: Cell) -> impl Display {
    fmt::from_fn(move |f| match board.is_lettered {
        true => write!(f, "{}{}", char::from(b'a' + cell.column), board.row_number(cell.row)),
        false => cell.fmt(f),
    })
}
