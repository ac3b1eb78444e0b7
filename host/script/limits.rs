//! Stops runaway scripts. This guards against mistakes; it is no sandbox for hostile code.
//!
//! Rhai's own counts start again in every callback, and its limits on sizes miss captured
//! variables and walk a whole array on each push. So one meter watches the thread instead.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rhai::{Dynamic, Engine, EvalAltResult};

use super::guards::{self, MAX_REQUEST};
use crate::memory;
use crate::render::printable;
use crate::work::{DEFAULT_TIME, INTERRUPTED, Stopped};

/// The most bytes in one script.
pub const MAX_SCRIPT: usize = 1 << 20;
const MAX_CALL_DEPTH: usize = 200;
const MAX_NESTING: usize = 128;
const MAX_OUTPUT: usize = 16 << 20;

/// What the scripts of one command may use between them.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub operations: u64,
    pub time: Duration,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { operations: 100_000_000, time: DEFAULT_TIME }
    }
}

impl Allowance {
    /// Gives this thread's scripts the allowance afresh. Front ends do so before each command.
    pub fn grant(self) {
        METER.with(|meter| {
            meter.allowance.set(self);
            meter.operations.take();
            meter.time.take();
            meter.output.take();
            meter.memory_at_start.take();
            meter.growth.take();
            meter.stopped.take();
        });
    }
}

/// Takes each line that a script prints.
pub type Printer = Box<dyn FnMut(&str) -> io::Result<()>>;

#[derive(Default)]
struct Meter {
    allowance: Cell<Allowance>,
    operations: Cell<u64>,
    time: Cell<Duration>,
    output: Cell<usize>,
    memory_at_start: Cell<Option<usize>>,
    /// How far the process had grown since then, when that was last measured.
    growth: Cell<usize>,
    measured: Cell<Option<Instant>>,
    /// Stays set until the next command, since `try` and `sort` can swallow the stop itself.
    stopped: RefCell<Option<String>>,
    printer: RefCell<Option<Printer>>,
}

thread_local! {
    static METER: Meter = Meter::default();
}

/// Sends what scripts print to `printer`, and returns where it went before. With none it goes to
/// standard error, clear of the results.
pub fn redirect_output(printer: Option<Printer>) -> Option<Printer> {
    METER.with(|meter| meter.printer.replace(printer))
}

/// Prints as a script's `print` does.
pub fn print(text: &str) {
    METER.with(|meter| meter.print(text));
}

/// Runs `scripts` on a fresh allowance. Neither they nor the caller pay for what the other uses.
pub fn apart<T>(scripts: impl FnOnce() -> T) -> T {
    METER.with(|Meter { operations, time, memory_at_start, growth, .. }| {
        let used = (operations.take(), time.take(), memory_at_start.take(), growth.take());
        let outcome = scripts();
        operations.set(used.0);
        time.set(used.1);
        memory_at_start.set(used.2);
        growth.set(used.3);
        outcome
    })
}

/// Counts an operation, and says why the script must stop, if it must.
pub(super) fn tick() -> Option<Dynamic> {
    METER.with(Meter::tick)
}

/// Why the script was stopped, if it was.
pub(super) fn stopped() -> Option<String> {
    METER.with(|meter| meter.stopped.borrow().clone())
}

impl Meter {
    fn stop(&self, reason: String) {
        self.stopped.borrow_mut().get_or_insert(reason);
    }

    fn tick(&self) -> Option<Dynamic> {
        self.operations.update(|count| count + 1);
        // Once values are large, no doubling of one may pass unseen.
        if self.operations.get().is_multiple_of(4) || self.growth.get() > 1 << 20 {
            self.measure();
        }
        self.stopped.borrow().clone().map(Dynamic::from)
    }

    fn measure(&self) {
        const INTERVAL: Duration = Duration::from_millis(2);
        // A longer gap was spent in a solver, which has a limit of its own.
        const LONGEST_GAP: Duration = Duration::from_millis(100);

        let Allowance { operations, time } = self.allowance.get();
        if self.operations.get() > operations {
            self.stop(format!(
                "the script passed the limit of {operations} operations; is a loop endless?"
            ));
        }
        if INTERRUPTED.load(Ordering::Relaxed) {
            self.stop(Stopped::Interrupted.to_string());
        }
        let gap = self.measured.get().map_or(INTERVAL, |at| at.elapsed());
        if gap < INTERVAL {
            return;
        }
        self.measured.set(Some(Instant::now()));
        self.time.update(|used| used + gap.min(LONGEST_GAP));
        if self.time.get() > time {
            self.stop(format!("the script passed the limit of {time:?}; is a loop endless?"));
        }
        self.measure_memory();
    }

    fn measure_memory(&self) {
        /// Closures that have captured each other are freed by recursion.
        const STACK_TO_FREE_A_CLOSURE: usize = 512;
        let held = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        let used = held + STACK_TO_FREE_A_CLOSURE * super::stored::live_closures();
        self.memory_at_start.update(|at_start| at_start.or(Some(used)));
        let growth = used.saturating_sub(self.memory_at_start.get().unwrap_or(used));
        // One operation cannot be stopped halfway, so room is left for twice the last one's needs.
        let leap = growth.saturating_sub(self.growth.replace(growth));
        let limit = memory::for_scripts();
        if growth + 2 * leap > limit - limit / 16 {
            self.stop(format!("the script passed the limit of {} MB of memory", limit >> 20));
        }
    }

    fn print(&self, text: &str) {
        // A line costs more than its bytes, so that a flood of empty ones ends too.
        self.output.update(|bytes| bytes + text.len() + 16);
        if self.output.get() > MAX_OUTPUT {
            return self
                .stop(format!("the script passed the limit of {} MB of output", MAX_OUTPUT >> 20));
        }
        let text = printable(text);
        let printed = match self.printer.borrow_mut().as_mut() {
            Some(printer) => printer(&text),
            None => writeln!(io::stderr(), "{text}"),
        };
        if let Err(error) = printed {
            self.stop(format!("cannot print: {error}"));
        }
    }
}

pub(super) fn install(engine: &mut Engine) {
    engine
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
        .set_max_variables(10_000)
        .set_max_functions(10_000)
        .disable_symbol("eval")
        .on_progress(|_| tick())
        .on_print(print)
        .on_debug(|text, _, _| print(text));

    guards::install(engine);
}

/// The message for an error that is about a limit.
pub(super) fn describe(error: &EvalAltResult) -> Option<String> {
    Some(match error {
        EvalAltResult::ErrorStackOverflow(_) => {
            format!(
                "the script passed the limit of {MAX_CALL_DEPTH} nested calls; is a recursion endless?"
            )
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            format!("the script passed the limit of {MAX_REQUEST} items or characters in one call")
        }
        EvalAltResult::ErrorTerminated(reason, _) => reason.to_string(),
        _ => return None,
    })
}
