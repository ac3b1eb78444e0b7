//! The terminal in raw mode, which is put back as it was on every way out.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Once};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyModifiers,
};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};

use crate::commands::is_styled;
use crate::render::Canvas;
use crate::work::INTERRUPTED;

static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    events: Receiver<Event>,
    /// Reads keys while a command works, since in raw mode Ctrl-C is only a key.
    listener: JoinHandle<()>,
    is_closing: Arc<AtomicBool>,
    /// The lines on the screen, so that only those that change are sent.
    shown: Vec<String>,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "full-screen play needs a terminal; in a pipe, use the REPL's commands"
        );
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        IS_OPEN.store(true, Ordering::Relaxed);

        let (sender, events) = mpsc::channel();
        let is_closing = Arc::<AtomicBool>::default();
        let listener = thread::spawn({
            let is_closing = is_closing.clone();
            move || drop(listen(&sender, &is_closing))
        });
        let terminal = Self { events, listener, is_closing, shown: Vec::new() };
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            EnableMouseCapture,
            DisableLineWrap,
            cursor::Hide
        )?;
        Ok(terminal)
    }

    /// Columns and lines.
    pub fn size(&self) -> Result<(usize, usize)> {
        Ok(match terminal::size()? {
            (0, _) | (_, 0) => (80, 24),
            (columns, lines) => (columns.into(), lines.into()),
        })
    }

    /// The next event, unless `patience` runs out first.
    pub fn next_event(&mut self, patience: Duration) -> Result<Option<Event>> {
        match self.events.recv_timeout(patience) {
            Ok(event) => {
                if matches!(event, Event::Resize(..)) {
                    self.shown.clear();
                }
                Ok(Some(event))
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the terminal has gone"),
        }
    }

    pub fn drop_events(&self) {
        self.events.try_iter().for_each(drop);
    }

    /// Runs `work` with the last line free for its progress.
    pub fn lend<T>(&mut self, work: impl FnOnce() -> T) -> Result<T> {
        let last_line = self.size()?.1 as u16 - 1;
        execute!(io::stdout(), cursor::MoveTo(0, last_line))?;
        let started = Instant::now();
        let result = work();
        if started.elapsed() > Duration::from_millis(100) {
            self.shown.clear();
        }
        Ok(result)
    }

    pub fn show(&mut self, frame: &Canvas) -> Result<()> {
        let frame = if is_styled() { frame } else { &frame.without_color() };
        let lines: Vec<_> = (0..self.size()?.1).map(|y| frame.render_line(y, true)).collect();
        let mut bytes = Vec::new();
        for (y, line) in
            lines.iter().enumerate().filter(|&(y, line)| self.shown.get(y) != Some(line))
        {
            queue!(bytes, cursor::MoveTo(0, y as u16), Clear(ClearType::CurrentLine))?;
            bytes.extend(line.bytes());
        }
        self.shown = lines;
        let mut stdout = io::stdout();
        stdout.write_all(&bytes)?;
        Ok(stdout.flush()?)
    }
}

fn listen(sender: &mpsc::Sender<Event>, is_closing: &AtomicBool) -> Result<()> {
    while !is_closing.load(Ordering::Relaxed) {
        if event::poll(Duration::from_millis(20))? {
            let event = event::read()?;
            let is_interrupt = event.as_key_press_event().is_some_and(|key| {
                key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL
            });
            sender.send(event)?;
            INTERRUPTED.fetch_or(is_interrupt, Ordering::Relaxed);
        }
    }
    Ok(())
}

fn restore() {
    if IS_OPEN.swap(false, Ordering::Relaxed) {
        // If the terminal has gone, there is nothing to restore.
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            EnableLineWrap,
            DisableMouseCapture,
            LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.is_closing.store(true, Ordering::Relaxed);
        // The listener must be gone before anyone else reads keys; but after a hangup it never
        // returns, and nobody will.
        let deadline = Instant::now() + Duration::from_secs(1);
        while !self.listener.is_finished() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        restore();
    }
}
