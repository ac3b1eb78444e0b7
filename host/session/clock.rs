//! The time that a game has taken.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Default)]
pub struct Clock {
    banked: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub fn elapsed(self) -> Duration {
        self.banked + self.running_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    pub(super) fn run(&mut self, is_running: bool) {
        *self = Self { banked: self.elapsed(), running_since: is_running.then(Instant::now) };
    }

    /// Goes on from `time`, running or not as before.
    pub(super) fn set(&mut self, time: Duration) {
        *self = Self { banked: time, running_since: self.running_since.map(|_| Instant::now()) };
    }
}

/// Minutes and seconds: `3:07`.
pub fn minutes(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// A time that was achieved, to a tenth of a second: `3:07.4`.
pub fn tenths(time: Duration) -> String {
    format!("{}.{}", minutes(time), time.subsec_millis() / 100)
}
