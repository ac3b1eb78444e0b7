//! How the program ends, and what it says on standard error.

use std::io::{self, Write};

use anyhow::Error;

use crate::render::printable;
use crate::work::Stopped;

/// The program's exit status. The worst of a batch counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Done = 0,
    /// Some puzzle had no solution, or ran out of time.
    Unsolved = 1,
    /// Bad input, usage or script.
    Invalid = 2,
    /// As shells report Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    pub fn of(error: &Error) -> Self {
        match error.downcast_ref() {
            Some(Stopped::OutOfTime) => Self::Unsolved,
            Some(Stopped::Interrupted) => Self::Interrupted,
            None => Self::Invalid,
        }
    }
}

/// Whether `error` is only that the reader of our output has gone.
pub fn is_broken_pipe(error: &Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

pub fn report_error(error: &Error) {
    tell(&format!("error: {error:#}"));
}

pub(super) fn report_note(note: &str) {
    tell(&format!("note: {note}"));
}

fn tell(line: &str) {
    // If standard error is closed too, there is nobody to tell.
    let _ = super::progress::suspend(|| writeln!(io::stderr(), "{}", printable(line)));
}
