//! Streams a batch through any number of threads, and prints the results in the order they came.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::errors::{report_error, report_note};
use super::output::Output;
use super::{Request, progress};
use crate::work::{Resources, Work};

/// Items are handed over in chunks that take about this long, so that handing over costs little.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const LARGEST_CHUNK: usize = 512;
/// How many chunks may wait for each thread. This bounds the memory of a batch.
const BACKLOG: usize = 8;
/// The largest games are built on the stack before they move to the heap.
const THREAD_STACK: usize = 16 << 20;
/// A booklet is one document, so it is held until the batch ends.
const MOST_PICTURES: usize = 1000;

/// Takes one item of a batch, and says whether more are wanted.
pub(super) type Feed<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

struct Done {
    output: Output,
    items: usize,
    took: Duration,
}

impl Done {
    fn with<T>(
        chunk: Vec<T>,
        resources: &Resources,
        time: Duration,
        process: impl Fn(T, &Work, &mut Output),
    ) -> Self {
        let (started, items, mut output) = (Instant::now(), chunk.len(), Output::default());
        let work = resources.work(time);
        chunk.into_iter().for_each(|item| process(item, &work.another(time), &mut output));
        Self { output, items, took: started.elapsed() }
    }
}

/// Runs `process` on each item that `supply` feeds. Returns the exit status and the tally.
pub(super) fn run_here<T>(
    request: &Request,
    supply: impl FnOnce(Feed<'_, T>),
    process: impl Fn(T, &Work, &mut Output),
) -> Result<Output> {
    let (resources, time) = (&progress::resources(), request.options.time()?);
    let mut printer = Printer::new(resources);
    in_chunks(supply, |chunk| printer.print(Done::with(chunk, resources, time, &process)))?;
    printer.finish(request)
}

/// As [`run_here`], on as many threads as `--jobs` asks for.
pub(super) fn run<T: Send>(
    request: &Request,
    supply: impl FnOnce(Feed<'_, T>),
    process: impl Fn(T, &Work, &mut Output) + Sync,
) -> Result<Output> {
    let jobs = request.options.number("jobs", 1..=256)?.unwrap_or(1);
    if jobs == 1 {
        return run_here(request, supply, process);
    }
    let (resources, time) = (&progress::resources(), request.options.time()?);
    let mut printer = Printer::new(resources);
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(THREAD_STACK).build()?;
    threads.in_place_scope_fifo(|scope| {
        let mut pending: VecDeque<Receiver<Done>> = VecDeque::new();
        in_chunks(supply, |chunk| {
            let ((sender, receiver), process) = (mpsc::channel(), &process);
            // Sending fails only if the batch has been given up.
            scope.spawn_fifo(move |_| {
                drop(sender.send(Done::with(chunk, resources, time, process)))
            });
            pending.push_back(receiver);
            let is_full = pending.len() > jobs * BACKLOG;
            pending
                .pop_front_if(|_| is_full)
                .map_or(Ok(printer.chunk_size), |oldest| printer.print(oldest.recv()?))
        })?;
        pending.iter().try_for_each(|receiver| printer.print(receiver.recv()?).map(drop))
    })?;
    printer.finish(request)
}

/// Groups what `supply` feeds. `take` gets each chunk, and says how large the next should be.
fn in_chunks<T>(
    supply: impl FnOnce(Feed<'_, T>),
    mut take: impl FnMut(Vec<T>) -> Result<usize>,
) -> Result<()> {
    let (mut chunk, mut wanted) = (Vec::new(), Ok(1));
    supply(&mut |item| {
        chunk.push(item);
        if wanted.as_ref().is_ok_and(|&size| chunk.len() >= size) {
            let room = Vec::with_capacity(chunk.len());
            wanted = take(std::mem::replace(&mut chunk, room));
        }
        if wanted.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    wanted?;
    if chunk.is_empty() { Ok(()) } else { take(chunk).map(drop) }
}

struct Printer {
    total: Output,
    items: usize,
    chunk_size: usize,
    /// Shows the count so far, unless the results themselves show it.
    progress: Work,
}

impl Printer {
    fn new(resources: &Resources) -> Self {
        Self {
            total: Output::default(),
            items: 0,
            chunk_size: 1,
            progress: resources.work(Duration::MAX),
        }
    }

    /// Prints a chunk, and returns the size for the next.
    fn print(&mut self, Done { output, items, took }: Done) -> Result<usize> {
        let mut stdout = io::stdout();
        let is_watched = stdout.is_terminal() && !output.bytes.is_empty();
        let mut write = || stdout.write_all(&output.bytes).and_then(|()| stdout.flush());
        if is_watched { progress::suspend(write) } else { write() }?;
        output.errors.iter().for_each(report_error);
        output.notes.into_iter().filter(|note| self.total.notes.insert(note)).for_each(report_note);

        self.total.exit = self.total.exit.max(output.exit);
        self.total.wins += output.wins;
        self.total.losses += output.losses;
        self.total.pictures.extend(output.pictures);
        ensure!(
            self.total.pictures.len() <= MOST_PICTURES,
            "a booklet holds at most {MOST_PICTURES} pictures"
        );
        self.total.files.extend(output.files);
        ensure!(
            self.total.files.len() <= 1,
            "a file of this format holds one puzzle, but there are more; write each by itself, or choose another --format"
        );
        self.items += items;
        if !is_watched {
            self.progress.note(format!("{} done", self.items));
            self.progress.check()?;
        }
        let fitting = items as f64 * CHUNK_TIME.div_duration_f64(took);
        self.chunk_size = (fitting as usize).clamp(1, LARGEST_CHUNK.min(2 * self.chunk_size));
        Ok(self.chunk_size)
    }

    fn finish(mut self, request: &Request) -> Result<Output> {
        let booklet = request.booklet(std::mem::take(&mut self.total.pictures), &self.progress)?;
        drop(self.progress);
        io::stdout().write_all(&booklet)?;
        io::stdout().write_all(&self.total.files.concat())?;
        io::stdout().flush()?;
        Ok(self.total)
    }
}
