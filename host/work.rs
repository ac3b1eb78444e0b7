//! Runs the core's long work under a time limit and Ctrl-C, in memory that is used again.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use gridlet_core::{Arena, Budget, Job, Playable, Progress, Task};

use crate::memory;

/// The time limit where `--time` sets none.
pub const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// Work that ends sooner shows no progress.
pub const PATIENCE: Duration = Duration::from_millis(700);
/// Steps between looks at the clock: well under a millisecond.
const SLICE: u32 = 20_000;

/// Set by Ctrl-C, and cleared before the next command.
pub static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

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

/// Shows that work is going on, until it is dropped.
pub trait ProgressLine {
    fn say(&self, note: &str);
}

/// What a front end lends to all its work, on any thread.
#[derive(Clone, Default)]
pub struct Resources {
    progress: Option<fn() -> Box<dyn ProgressLine>>,
    /// Workspaces that are not in use. What is in one may save the next search some time.
    idle: Arc<Mutex<Vec<Vec<u64>>>>,
}

impl Resources {
    pub fn showing(progress: fn() -> Box<dyn ProgressLine>) -> Self {
        Self { progress: Some(progress), ..Self::default() }
    }

    pub fn work(&self, limit: Duration) -> Work {
        Work::leasing(Rc::new(Lease { resources: self.clone(), words: Cell::default() }), limit)
    }

    fn idle<T>(&self, change: impl FnOnce(&mut Vec<Vec<u64>>) -> T) -> T {
        change(&mut self.idle.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A workspace, once one has been needed. It goes back when it is dropped.
struct Lease {
    resources: Resources,
    words: Cell<Option<Vec<u64>>>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.words
            .take()
            .into_iter()
            .for_each(|words| self.resources.idle(|idle| idle.push(words)));
    }
}

/// The allowance for one puzzle or one command.
pub struct Work {
    started: Instant,
    limit: Duration,
    lease: Rc<Lease>,
    note: RefCell<String>,
    line: OnceCell<Box<dyn ProgressLine>>,
}

impl Work {
    /// Work that shows no progress, and shares no memory.
    pub fn new(limit: Duration) -> Self {
        Resources::default().work(limit)
    }

    /// A fresh allowance of `limit`, in the same memory.
    pub fn another(&self, limit: Duration) -> Self {
        Self::leasing(self.lease.clone(), limit)
    }

    /// An allowance of at most `limit` from now, within this one.
    pub fn at_most(&self, limit: Duration) -> Self {
        self.another(limit.min(self.left()))
    }

    fn leasing(lease: Rc<Lease>, limit: Duration) -> Self {
        Self {
            started: Instant::now(),
            limit,
            lease,
            note: RefCell::default(),
            line: OnceCell::new(),
        }
    }

    pub fn resources(&self) -> &Resources {
        &self.lease.resources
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
        if let Some(open) = self.resources().progress.filter(|_| elapsed > PATIENCE) {
            self.line.get_or_init(open).say(&self.note.borrow());
        }
        Ok(())
    }

    /// Sets the text of the progress line.
    pub fn note(&self, text: impl Into<String>) {
        self.note.replace(text.into());
    }

    /// Lends `task` an arena of the most `bytes`, or of as many down to the least as can be had.
    pub fn lend<T>(
        &self,
        bytes: RangeInclusive<usize>,
        task: impl FnOnce(Arena<'_>) -> T,
    ) -> Result<T> {
        let (least, mut length) = (Arena::words(*bytes.start()), Arena::words(*bytes.end()));
        let held = self.lease.words.take().or_else(|| self.resources().idle(Vec::pop));
        let mut words = held.unwrap_or_default();
        while words.len() < length {
            match memory::try_table(length) {
                Some(larger) => words = larger,
                None if length > least => length = (length / 2).max(least),
                None => {
                    bail!("there is too little memory: this needs {} MB", least.div_ceil(1 << 17))
                }
            }
        }
        let outcome = task(Arena::new(&mut words[..length]));
        self.lease.words.set(Some(words));
        Ok(outcome)
    }

    /// Makes a puzzle in `game`, by a job that [`Playable::generating`] or its like began.
    pub fn generate<G>(
        &self,
        game: &mut G,
        mut job: G::Generating,
        bytes: RangeInclusive<usize>,
    ) -> Result<()>
    where
        G: Playable<GenerateError: Send + Sync + 'static>,
    {
        let step =
            |mut arena: Arena<'_>| self.until_done(|budget| job.step(game, arena.lend(), budget));
        Ok(self.lend(bytes, step)???)
    }

    /// Finds a hint or a reply, by a job that [`Playable::hinting`] or its like began.
    pub fn think<G>(
        &self,
        game: &G,
        job: &mut G::Thinking,
        bytes: RangeInclusive<usize>,
    ) -> Result<G::Hint>
    where
        G: Playable<HintError: Send + Sync + 'static>,
    {
        let step = |mut arena: Arena<'_>| {
            self.until_done(|budget| G::think(job, game.view(), arena.lend(), budget))
        };
        Ok(self.lend(bytes, step)???)
    }

    /// Runs `task` to its end, unless it is stopped first.
    pub fn run<T: Task>(&self, task: &mut T) -> Result<T::Output, Stopped> {
        self.until_done(|budget| task.advance(budget))
    }

    /// As [`run`](Self::run), with `describe` supplying the progress line.
    pub fn run_noting<T: Task>(
        &self,
        task: &mut T,
        describe: impl Fn(&T) -> String,
    ) -> Result<T::Output, Stopped> {
        self.until_done(|budget| {
            if self.line.get().is_some() {
                self.note(describe(task));
            }
            task.advance(budget)
        })
    }

    fn until_done<T>(
        &self,
        mut step: impl FnMut(&mut Budget) -> Progress<T>,
    ) -> Result<T, Stopped> {
        loop {
            if let Progress::Done(output) = step(&mut Budget::new(SLICE)) {
                return Ok(output);
            }
            self.check()?;
        }
    }
}

impl Default for Work {
    fn default() -> Self {
        Self::new(DEFAULT_TIME)
    }
}
