//! Full-screen play. Every key becomes a command, so the screen can do just what the REPL can.

mod layout;
mod terminal;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use gridlet_core::{Cell, Offset};

use self::layout::{Layout, Viewport};
use self::terminal::Terminal;
use super::signals;
use crate::commands::{Leave, Session};
use crate::games::{Effect, Key};
use crate::render::Canvas;
use crate::script::{self, Allowance};
use crate::session::{BestTimes, minutes, tenths};

const LEGEND: &str = "h hint  u undo  y redo  r restart  s solve  n new  : command  ? help  q quit";

/// A session whose scripts can open the screen.
pub(super) fn session() -> Session {
    let mut session = Session::default();
    session.screen = Some(run);
    session
}

/// Plays the session's game until the player leaves.
pub(super) fn run(session: &mut Session) -> Result<()> {
    let size = session.open_round()?.borrow().position.size();
    signals::catch();
    session.is_typed = true;
    let mut screen = Screen {
        terminal: Terminal::open()?,
        session,
        cursor: Cell::new(size.height() / 2, size.width() / 2),
        viewport: Viewport::default(),
        frame: Canvas::default(),
        said: Effect::default(),
        printed: Rc::default(),
        typed: None,
        best: None,
    };
    let printed = screen.printed.clone();
    let printer = script::redirect_output(Some(Box::new(move |line| {
        printed.replace(line.to_owned());
        Ok(())
    })));
    let outcome = screen.play();
    script::redirect_output(printer);
    drop(screen);
    signals::take_interrupt();
    outcome.and(session.keep())
}

struct Screen<'a> {
    terminal: Terminal,
    session: &'a mut Session,
    cursor: Cell,
    viewport: Viewport,
    /// What is on the screen, for the mouse to find cells in.
    frame: Canvas,
    /// What the last command said.
    said: Effect,
    /// The last line that a hook printed.
    printed: Rc<RefCell<String>>,
    /// The command being typed after `:`.
    typed: Option<String>,
    best: Option<Duration>,
}

/// Whether the player is still playing.
type Stays = bool;

impl Screen<'_> {
    fn play(&mut self) -> Result<()> {
        self.said.text = self.session.open_round()?.borrow().variant.about();
        self.look_up_best_time()?;
        let mut is_unkept = true;
        while !signals::is_ending() && !signals::take_interrupt() {
            self.draw()?;
            let stays = match self.terminal.next_event(Duration::from_millis(250))? {
                Some(Event::Key(key)) if key.kind != KeyEventKind::Release => self.press(key)?,
                Some(Event::Mouse(mouse)) => self.point(mouse)?,
                Some(_) => true,
                None => {
                    // A pause in play is the moment to keep the game. A failure is told on leaving.
                    let _ = std::mem::take(&mut is_unkept).then(|| self.session.keep());
                    continue;
                }
            };
            if !stays {
                break;
            }
            is_unkept = true;
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let round = self.session.open_round()?.borrow();
        let size = round.position.size();
        self.cursor = Cell::new(
            self.cursor.row.min(size.height() - 1),
            self.cursor.column.min(size.width() - 1),
        );
        let mut picture =
            self.said.picture.clone().unwrap_or_else(|| round.position.play.picture());
        picture.face_mut(self.cursor).has_cursor = true;
        let board = match &self.said.highlight[..] {
            [] => picture.highlighting(&round.position.play.cells_of_clue(self.cursor)).canvas(),
            cells => picture.highlighting(cells).canvas(),
        };
        let best = self.best.map(|best| format!("  best {}", tenths(best))).unwrap_or_default();
        let layout = Layout {
            title: format!("{} {size}", round.variant.name),
            clock: format!("{}{best}", minutes(round.clock.elapsed())),
            board,
            cursor: self.cursor,
            caption: round.caption(),
            message: self
                .typed
                .as_ref()
                .map_or_else(|| self.said.text.clone(), |typed| format!(":{typed}_")),
            legend: format!("{}\n{LEGEND}", round.position.play.legend()),
        };
        self.frame = layout.compose(self.terminal.size()?, &mut self.viewport);
        self.terminal.show(&self.frame)
    }

    fn press(&mut self, key: KeyEvent) -> Result<Stays> {
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return Ok(!matches!(key.code, KeyCode::Char('c' | 'd')));
        }
        if let Some(mut typed) = self.typed.take() {
            match key.code {
                KeyCode::Enter => return self.execute(&typed),
                KeyCode::Esc => return Ok(true),
                KeyCode::Backspace => drop(typed.pop()),
                KeyCode::Char(c) => typed.push(c),
                _ => {}
            }
            self.typed = Some(typed);
            return Ok(true);
        }
        match key.code {
            KeyCode::Char(c) => {
                return self.press_character(
                    crate::input::tidy(&c.to_string()).chars().next().unwrap_or(c),
                );
            }
            KeyCode::Enter => return self.offer(Key::Confirm),
            KeyCode::Backspace | KeyCode::Delete => return self.offer(Key::Erase),
            KeyCode::Up => return self.offer(Key::Up),
            KeyCode::Down => return self.offer(Key::Down),
            KeyCode::Left => return self.offer(Key::Left),
            KeyCode::Right => return self.offer(Key::Right),
            KeyCode::PageUp => self.move_cursor(Offset::new(-10, 0)),
            KeyCode::PageDown => self.move_cursor(Offset::new(10, 0)),
            KeyCode::Home => self.cursor.column = 0,
            KeyCode::End => self.cursor.column = u8::MAX,
            KeyCode::Esc => self.said = Effect::default(),
            _ => {}
        }
        Ok(true)
    }

    fn press_character(&mut self, character: char) -> Result<Stays> {
        self.execute(match character.to_ascii_lowercase() {
            'q' => "quit",
            'h' => "hint",
            'u' => "undo",
            'y' => "redo",
            'r' => "restart",
            's' => "solve",
            'n' => "new",
            '?' => {
                let variant = self.session.open_round()?.borrow().variant.clone();
                self.said = Effect::says(
                    format!("{} {}", variant.about(), variant.game.about).trim(),
                    ().into(),
                );
                return Ok(true);
            }
            ':' => {
                self.typed = Some(String::new());
                return Ok(true);
            }
            ' ' => return self.offer(Key::Confirm),
            _ => return self.offer(Key::Char(character)),
        })
    }

    fn point(&mut self, mouse: MouseEvent) -> Result<Stays> {
        let (x, y) = (usize::from(mouse.column), usize::from(mouse.row));
        match mouse.kind {
            MouseEventKind::Down(button) => {
                // The space before a cell counts as the cell, unless it is another's.
                let spots = self.frame.spots.iter().filter(|spot| {
                    spot.y == y && (spot.x.saturating_sub(1)..=spot.x + spot.width).contains(&x)
                });
                let Some(spot) = spots.min_by_key(|spot| (x >= spot.x + spot.width, x < spot.x))
                else {
                    return Ok(true);
                };
                self.cursor = spot.cell;
                return self.offer(match button {
                    MouseButton::Left => Key::Click,
                    MouseButton::Right => Key::RightClick,
                    MouseButton::Middle => Key::MiddleClick,
                });
            }
            MouseEventKind::ScrollUp => self.move_cursor(Offset::new(-3, 0)),
            MouseEventKind::ScrollDown => self.move_cursor(Offset::new(3, 0)),
            MouseEventKind::ScrollLeft => self.move_cursor(Offset::new(0, -3)),
            MouseEventKind::ScrollRight => self.move_cursor(Offset::new(0, 3)),
            _ => {}
        }
        Ok(true)
    }

    /// Lets the game say what a key means.
    fn offer(&mut self, key: Key) -> Result<Stays> {
        let command =
            self.session.open_round()?.borrow_mut().position.play_mut().key(key, self.cursor);
        match (command, key) {
            (Some(command), _) => return self.execute(&command),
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
        self.cursor = Cell::new(
            self.cursor.row.saturating_add_signed(down),
            self.cursor.column.saturating_add_signed(right),
        );
    }

    fn execute(&mut self, line: &str) -> Result<Stays> {
        Allowance::default().grant();
        let before = self.session.round.clone();
        let reply = self.terminal.lend(|| self.session.execute_line(line))?;
        // Ctrl-C has stopped the command, and must not also leave the screen.
        if signals::take_interrupt() {
            self.terminal.drop_events();
        }
        let notice = reply.as_ref().ok().and_then(|reply| reply.notice.clone());
        self.said = match reply {
            Ok(reply) if reply.leave == Some(Leave::ForGood) => return Ok(false),
            Ok(reply) => reply.effect,
            Err(error) => Effect::says(format!("{error:#}"), ().into()),
        };
        let round = self.session.open_round()?;
        if before.is_none_or(|before| !Rc::ptr_eq(&before, round)) {
            // The usual welcome is about typed commands.
            self.said.text = round.borrow().variant.about();
        }
        self.said.add_line(&notice.unwrap_or_default());
        self.said.add_line(&self.printed.take());
        self.look_up_best_time()?;
        Ok(true)
    }

    fn look_up_best_time(&mut self) -> Result<()> {
        let category = self.session.open_round()?.borrow().category();
        self.best = BestTimes::read().ok().and_then(|times| times.get(&category));
        Ok(())
    }
}
