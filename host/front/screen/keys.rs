//! What keys and the mouse do. None spoils a game: what cannot be undone is asked about first.

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use gridlet_core::{Cell, Offset};

use super::panel::KEYS;
use super::{Mode, Screen, Stays};
use crate::games::{Effect, Key};
use crate::input::tidy;
use crate::render::Spot;

impl Screen<'_> {
    pub(super) fn press(&mut self, key: KeyEvent) -> Result<Stays> {
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return Ok(!matches!(key.code, KeyCode::Char('c' | 'd')));
        }
        let code = match key.code {
            KeyCode::Char(c) if !matches!(self.mode, Mode::Typing(_)) => {
                KeyCode::Char(tidy(&c.to_string()).chars().next().unwrap_or(c))
            }
            code => code,
        };
        match (std::mem::replace(&mut self.mode, Mode::Playing), code) {
            (Mode::Typing(line), KeyCode::Enter) => return self.execute(&line),
            (Mode::Typing(_), KeyCode::Esc) => {}
            (Mode::Typing(mut line), _) => {
                match code {
                    KeyCode::Backspace => drop(line.pop()),
                    KeyCode::Char(c) => line.push(c),
                    _ => {}
                }
                self.mode = Mode::Typing(line);
            }
            (Mode::Asking { command, .. }, KeyCode::Char('y' | 'Y')) => {
                return self.execute(command);
            }
            (Mode::Asking { .. }, _) => {}
            (Mode::Paused, _) => {
                self.session.open_round()?.borrow_mut().pause(false);
                return Ok(!matches!(code, KeyCode::Char('q' | 'Q')));
            }
            (Mode::Playing, KeyCode::Char(character)) => return self.press_character(character),
            (Mode::Playing, _) => return self.press_in_play(code),
        }
        Ok(true)
    }

    fn press_in_play(&mut self, code: KeyCode) -> Result<Stays> {
        let (page, scroll) = (self.panel.page.max(2) - 1, self.panel.scroll.unwrap_or(0));
        match code {
            KeyCode::Enter => return self.offer(Key::Confirm),
            KeyCode::Backspace | KeyCode::Delete => return self.offer(Key::Erase),
            KeyCode::Up => return self.offer(Key::Up),
            KeyCode::Down => return self.offer(Key::Down),
            KeyCode::Left => return self.offer(Key::Left),
            KeyCode::Right => return self.offer(Key::Right),
            KeyCode::Tab => match self.said.json["move"]["text"].as_str().map(str::to_owned) {
                Some(hinted) => return self.execute(&hinted),
                None => self.say("Tab makes the move of a hint; `h` shows one."),
            },
            KeyCode::PageUp if self.panel.overflow > 0 => {
                self.panel.scroll = Some(scroll.saturating_sub(page));
            }
            KeyCode::PageDown if self.panel.overflow > 0 => self.panel.scroll = Some(scroll + page),
            KeyCode::PageUp => self.move_cursor(Offset::new(-10, 0)),
            KeyCode::PageDown => self.move_cursor(Offset::new(10, 0)),
            KeyCode::Home => self.cursor.column = 0,
            KeyCode::End => self.cursor.column = u8::MAX,
            KeyCode::Esc => self.say(""),
            _ => {}
        }
        Ok(true)
    }

    fn press_character(&mut self, character: char) -> Result<Stays> {
        let round = self.session.open_round()?.clone();
        let is_unfinished =
            round.borrow().has_begun() && !round.borrow().position.status().is_over();
        match character.to_ascii_lowercase() {
            'q' => return self.execute("quit"),
            'h' => return self.execute("hint"),
            'u' => return self.execute("undo"),
            'y' => return self.execute("redo"),
            'r' => return self.execute("restart"),
            'n' if !is_unfinished => return self.execute("new"),
            'n' => {
                self.mode =
                    Mode::Asking { question: "Leave this game for a new one?", command: "new" }
            }
            's' if character == 'S' => {
                self.mode =
                    Mode::Asking { question: "Let the computer finish it?", command: "solve" };
            }
            'p' => {
                round.borrow_mut().pause(true);
                self.mode = Mode::Paused;
            }
            '?' => {
                let round = round.borrow();
                let (rules, keys) = (round.rules(), round.position.play.legend());
                self.say(&format!("{rules}\n\n{}", format!("{keys}  {KEYS}").replace("  ", ", ")));
            }
            ':' => self.mode = Mode::Typing(String::new()),
            ' ' => return self.offer(Key::Confirm),
            _ => return self.offer(Key::Char(character)),
        }
        Ok(true)
    }

    pub(super) fn point(&mut self, mouse: MouseEvent) -> Result<Stays> {
        let cell = self.cell_at(mouse.column.into(), mouse.row.into());
        let is_on_words = cell.is_none() && self.panel.overflow > 0;
        let scroll = self.panel.scroll.unwrap_or(0);
        match (mouse.kind, cell, self.drag) {
            _ if !matches!(self.mode, Mode::Playing) => {}
            (MouseEventKind::Down(button), Some(cell), _) => {
                (self.cursor, self.drag) = (cell, Some(cell));
                return self.offer(match button {
                    MouseButton::Left => Key::Click,
                    MouseButton::Right => Key::RightClick,
                    MouseButton::Middle => Key::MiddleClick,
                });
            }
            (MouseEventKind::Drag(_), Some(cell), Some(start)) => {
                self.cursor = in_line(start, cell)
            }
            (MouseEventKind::Up(_), _, Some(start)) => {
                (self.cursor, self.drag) =
                    (cell.map_or(self.cursor, |it| in_line(start, it)), None);
                if self.cursor != start {
                    return self.offer(Key::DragFrom(start));
                }
            }
            (MouseEventKind::ScrollUp, ..) if is_on_words => {
                self.panel.scroll = Some(scroll.saturating_sub(1));
            }
            (MouseEventKind::ScrollDown, ..) if is_on_words => self.panel.scroll = Some(scroll + 1),
            (MouseEventKind::ScrollUp, ..) => self.move_cursor(Offset::new(-3, 0)),
            (MouseEventKind::ScrollDown, ..) => self.move_cursor(Offset::new(3, 0)),
            (MouseEventKind::ScrollLeft, ..) => self.move_cursor(Offset::new(0, -3)),
            (MouseEventKind::ScrollRight, ..) => self.move_cursor(Offset::new(0, 3)),
            _ => {}
        }
        Ok(true)
    }

    /// The gaps beside a cell and under it count as the cell, unless they are another.
    fn cell_at(&self, x: usize, y: usize) -> Option<Cell> {
        let is_near = |spot: &&Spot| {
            (spot.x.saturating_sub(1)..=spot.columns().end).contains(&x)
                && (spot.y..spot.lines().end + usize::from(spot.width > 2)).contains(&y)
        };
        let distance = |it: &&Spot| (!it.lines().contains(&y), x >= it.columns().end, x < it.x);
        Some(self.frame.spots.iter().filter(is_near).min_by_key(distance)?.cell)
    }

    /// Lets the game say what a key means.
    fn offer(&mut self, key: Key) -> Result<Stays> {
        let command =
            self.session.open_round()?.borrow_mut().position.play_mut().key(key, self.cursor);
        match (command, key) {
            (Some(command), _) => return self.execute(&command),
            (None, Key::Char('w')) => return self.offer(Key::Up),
            (None, Key::Char('a')) => return self.offer(Key::Left),
            (None, Key::Char('s')) => return self.offer(Key::Down),
            (None, Key::Char('d')) => return self.offer(Key::Right),
            (None, Key::Up) => self.move_cursor(Offset::new(-1, 0)),
            (None, Key::Down) => self.move_cursor(Offset::new(1, 0)),
            (None, Key::Left) => self.move_cursor(Offset::new(0, -1)),
            (None, Key::Right) => self.move_cursor(Offset::new(0, 1)),
            (None, _) => {}
        }
        Ok(true)
    }

    /// Drawing brings the cursor back from beyond the far edges.
    fn move_cursor(&mut self, Offset { down, right }: Offset) {
        self.drag = None;
        self.cursor = Cell::new(
            self.cursor.row.saturating_add_signed(down),
            self.cursor.column.saturating_add_signed(right),
        );
    }

    pub(super) fn say(&mut self, text: &str) {
        (self.said, self.panel.scroll) = (Effect::says(text, ().into()), None);
    }
}

/// The nearest cell to `end` in the row or the column of `start`, for a hand is never steady.
fn in_line(start: Cell, end: Cell) -> Cell {
    match start.row.abs_diff(end.row) > start.column.abs_diff(end.column) {
        true => Cell::new(end.row, start.column),
        false => Cell::new(start.row, end.column),
    }
}
