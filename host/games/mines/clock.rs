//! The time that a game has taken, from its first move to its last.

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

    pub fn run(&mut self, running: bool) {
        *self = Self { banked: self.elapsed(), running_since: running.then(Instant::now) };
    }

    /// Goes on from `time`, running or not as before.
    pub fn set(&mut self, time: Duration) {
        *self = Self { banked: time, running_since: self.running_since.map(|_| Instant::now()) };
    }
}
