//! Runs the core's long work under a time limit, Ctrl-C and a progress line.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use gridlet_core::{Budget, Progress, Task};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

/// The time limit where `--time` sets none.
pub const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// Steps between looks at the clock: well under a millisecond.
const SLICE: u32 = 20_000;
/// Work that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(700);

/// Set by Ctrl-C, and cleared before the next command.
pub static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Every progress line, so that those of several threads do not overwrite each other. They are
/// drawn only on a terminal.
pub static PROGRESS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Why work ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    OutOfTime,
    Interrupted,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutOfTime => "the time ran out; `--time SECONDS` allows more",
            Self::Interrupted => "interrupted",
        })
    }
}

impl std::error::Error for Stopped {}

/// For loops that no time limit applies to.
pub fn check_interrupt() -> Result<(), Stopped> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Stopped::Interrupted) } else { Ok(()) }
}

/// The allowance for one puzzle or one command.
pub struct Work {
    started: Instant,
    limit: Duration,
    note: RefCell<String>,
    spinner: OnceCell<ProgressBar>,
}

impl Work {
    pub fn new(limit: Duration) -> Self {
        Self { started: Instant::now(), limit, note: RefCell::default(), spinner: OnceCell::new() }
    }

    /// For work that only Ctrl-C may stop.
    pub fn endless() -> Self {
        Self::new(Duration::MAX)
    }

    /// An allowance of at most `limit` from now, within this one.
    pub fn at_most(&self, limit: Duration) -> Self {
        Self::new(limit.min(self.left()))
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn left(&self) -> Duration {
        self.limit.saturating_sub(self.elapsed())
    }

    /// Whether work may go on. Loops that are not a [`Task`] call this now and then.
    pub fn check(&self) -> Result<(), Stopped> {
        let elapsed = self.elapsed();
        check_interrupt()?;
        if elapsed > self.limit {
            return Err(Stopped::OutOfTime);
        }
        if elapsed > PATIENCE {
            self.spinner.get_or_init(spinner).set_message(self.note.borrow().clone());
        }
        Ok(())
    }

    /// Sets the text of the progress line.
    pub fn note(&self, text: impl Into<String>) {
        self.note.replace(text.into());
    }

    /// Runs `task` to its end, unless it is stopped first.
    pub fn run<T: Task>(&self, task: &mut T) -> Result<T::Output, Stopped> {
        self.run_noting(task, |_| String::new())
    }

    /// As [`run`](Self::run), with `describe` supplying the progress line.
    pub fn run_noting<T: Task>(
        &self,
        task: &mut T,
        describe: impl Fn(&T) -> String,
    ) -> Result<T::Output, Stopped> {
        loop {
            if let Progress::Done(output) = task.advance(&mut Budget::new(SLICE)) {
                return Ok(output);
            }
            self.check()?;
            if self.spinner.get().is_some()
                && let note = describe(task)
                && !note.is_empty()
            {
                self.note(note);
            }
        }
    }
}

impl Default for Work {
    fn default() -> Self {
        Self::new(DEFAULT_TIME)
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        if let Some(spinner) = self.spinner.get() {
            spinner.finish_and_clear();
            PROGRESS.remove(spinner);
        }
    }
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} working for {elapsed}  {wide_msg}")
        .expect("the template is valid");
    let spinner = PROGRESS.add(ProgressBar::new_spinner().with_style(style).with_elapsed(PATIENCE));
    spinner.enable_steady_tick(Duration::from_millis(120));
    spinner
}
