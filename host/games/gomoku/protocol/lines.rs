//! A manager's lines. A thread of their own reads them, so that one can stop a search.

use std::io::{self, BufRead, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender};

const LONGEST_LINE: u64 = 4096;
/// More lines than any board has points.
pub const LONGEST_LIST: usize = 1000;

/// The requests to stop that have been read, but whose turn has not come.
#[derive(Default)]
pub struct Stops(AtomicUsize);

impl Stops {
    pub fn is_waiting(&self) -> bool {
        self.0.load(Relaxed) > 0
    }
}

fn is_stop(line: &str) -> bool {
    ["YXSTOP", "STOP"].iter().any(|word| line.eq_ignore_ascii_case(word))
}

/// Sends on each line that is not empty, up to `END`. The rest of an overlong one is dropped.
pub fn forward(
    mut input: impl BufRead,
    lines: SyncSender<String>,
    stops: &Stops,
) -> io::Result<()> {
    let mut is_watched = false;
    loop {
        let mut bytes = Vec::new();
        if (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
        if !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{FEFF}').trim().to_ascii_uppercase();
        // Yixin-Board, which starts with this question, may close while a long search goes on.
        is_watched |= line == "YXSHOWINFO";
        stops.0.fetch_add((is_stop(&line) || (is_watched && line == "END")).into(), Relaxed);
        if line == "END" || (!line.is_empty() && lines.send(line).is_err()) {
            return Ok(());
        }
    }
}

/// The commands, in capitals and without the requests to stop.
pub struct Lines<'a> {
    pub receiver: Receiver<String>,
    pub stops: &'a Stops,
}

impl Iterator for Lines<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.receiver.iter().find(|line| {
            self.stops.0.fetch_sub(is_stop(line).into(), Relaxed);
            !is_stop(line)
        })
    }
}

impl Lines<'_> {
    /// The lines up to `DONE`, unless the session ends first.
    pub fn list(&mut self) -> Option<Vec<String>> {
        let mut list = Vec::new();
        loop {
            match self.next()? {
                line if line == "DONE" => return Some(list),
                line => list.extend((list.len() < LONGEST_LIST).then_some(line)),
            }
        }
    }
}
