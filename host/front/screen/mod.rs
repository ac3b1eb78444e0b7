//! Full-screen play. Every key becomes a command, so the screen can do just what the REPL can.

mod keys;
mod layout;
mod menu;
mod panel;
mod terminal;
mod viewport;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{Event, KeyEventKind};
use gridlet_core::Cell;
use gridlet_core::scene::{Figure, Scene};

use self::layout::Layout;
use self::panel::Panel;
use self::terminal::Terminal;
use self::viewport::Viewport;
use super::signals;
use crate::commands::{Leave, Session};
use crate::games::{Effect, Key};
use crate::render::Canvas;
use crate::script::{self, Allowance};
use crate::session::{BestTimes, Ledger, Round, minutes, tenths};

/// A session whose scripts can open the screen.
pub(super) fn session() -> Session {
    let mut session = Session::default();
    session.screen = Some(run);
    session
}

/// Plays the session's game, or else one from the menu, until the player leaves.
pub(super) fn run(session: &mut Session) -> Result<()> {
    signals::catch();
    session.is_typed = true;
    let mut terminal = Terminal::open()?;
    if session.round.is_none() && !menu::run(&mut terminal, session)? {
        signals::take_interrupt();
        return Ok(());
    }
    let mut screen = Screen {
        terminal,
        session,
        mode: Mode::Playing,
        cursor: Cell::default(),
        drag: None,
        viewport: Viewport::default(),
        panel: Panel::default(),
        frame: Canvas::default(),
        said: Effect::default(),
        printed: Rc::default(),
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
    mode: Mode,
    cursor: Cell,
    /// Where the button that is held down was pressed.
    drag: Option<Cell>,
    viewport: Viewport,
    panel: Panel,
    /// What is on the screen, for the mouse to find cells in.
    frame: Canvas,
    /// What the last command said.
    said: Effect,
    /// The last line that a hook printed.
    printed: Rc<RefCell<String>>,
    best: Option<Duration>,
}

enum Mode {
    Playing,
    /// A command, after `:`.
    Typing(String),
    Asking {
        question: &'static str,
        command: &'static str,
    },
    Paused,
}

/// Whether the player is still playing.
type Stays = bool;

impl Screen<'_> {
    fn play(&mut self) -> Result<()> {
        self.greet()?;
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

    /// Begins on another game. The REPL's welcome would be about typed commands.
    fn greet(&mut self) -> Result<()> {
        let round = self.session.open_round()?.clone();
        let (picture, size) =
            (round.borrow().position.play.picture(), round.borrow().position.size());
        let start = size.cells().find(|&cell| picture.face(cell).figure == Figure::Start);
        self.cursor = start.unwrap_or(Cell::new(size.height() / 2, size.width() / 2));
        self.say(&round.borrow().variant.about());
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let round = self.session.open_round()?.clone();
        let round = &*round.borrow();
        let size = round.position.size();
        self.cursor = Cell::new(
            self.cursor.row.min(size.height() - 1),
            self.cursor.column.min(size.width() - 1),
        );
        let picture = round.position.play.picture();
        let layout = Layout::fitting(&picture, self.terminal.size()?);
        let picture = self.said.mark(self.said.picture.clone().unwrap_or(picture));
        let mut picture = picture.highlighting(&self.marked(round));
        // Where the arrows move the pieces, a cursor would only stand in the way.
        let arrow = dyn_clone::clone_box(&*round.position.play).key(Key::Up, self.cursor);
        picture.face_mut(self.cursor).has_cursor =
            arrow.is_none() && !round.position.status().is_over();

        let best = self.best.map(|best| format!("  best {}", tenths(best))).unwrap_or_default();
        let level = if picture.level.is_empty() { round.level() } else { picture.level.clone() };
        self.panel.title = format!("{} {size} {level}", round.variant.name).trim_end().to_owned();
        self.panel.clock = format!("{}{best}", minutes(round.clock.elapsed()));
        (self.panel.caption, self.panel.keys) = (round.caption(), round.position.play.legend());
        if let Some(marks) =
            picture.marks_at(self.cursor).filter(|_| !picture.shows_marks(layout.zoom))
        {
            self.panel.caption += &format!("\nMarks at {}: {marks}", self.cursor);
        }
        self.panel.message = match &self.mode {
            Mode::Playing => self.said.text.clone(),
            Mode::Typing(line) => format!(":{line}_"),
            Mode::Asking { question, .. } => format!("{question} y says yes."),
            Mode::Paused => "Paused. Any key goes on.".into(),
        };
        let is_paused = matches!(self.mode, Mode::Paused);
        self.panel.scroll = self.panel.scroll.filter(|_| matches!(self.mode, Mode::Playing));
        let board = if is_paused { Canvas::default() } else { picture.on_screen(layout.zoom) };
        if !layout.holds(&board) {
            self.panel.title += ", scrolling";
        }
        self.panel.picture = (!is_paused).then_some(picture);
        self.frame = layout.compose(&board, self.cursor, &mut self.viewport, &mut self.panel);
        self.terminal.show(&self.frame)
    }

    /// The cells of a drag or, unless the last command points to some, of the clue under the cursor.
    fn marked(&self, round: &Round) -> Vec<Cell> {
        match self.drag.filter(|&start| start != self.cursor) {
            Some(start) => {
                let (first, last) = (start.min(self.cursor), start.max(self.cursor));
                let is_between = |cell: &Cell| {
                    (first..=last).contains(cell)
                        && (first.column..=last.column).contains(&cell.column)
                };
                round.position.size().cells().filter(is_between).collect()
            }
            None if self.said.points() => Vec::new(),
            None => round.position.play.cells_of_clue(self.cursor),
        }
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
        self.panel.scroll = None;
        let round = self.session.open_round()?;
        if before.is_none_or(|before| !Rc::ptr_eq(&before, round)) {
            self.greet()?;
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
