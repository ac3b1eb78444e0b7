//! The rule that a manager sets, and the time and the memory that it allows.

use std::time::Duration;

use gridlet_core::gomoku::Settings;

/// A game's remaining time is spread as if so many moves were still to come.
const MOVES_TO_COME: u64 = 14;
/// What the program takes beside the engine's memory.
const OVERHEAD: u64 = 6 << 20;
/// Enough for the shapes of any rule that the protocol has.
pub const LEAST_TABLES: usize = 1 << 15;
/// The most that are worth clearing.
pub const MOST_TABLES: u64 = 1 << 27;

/// Times are in milliseconds.
pub struct Limits {
    /// One that is no number is `None`, and is reported when a move is next asked for.
    pub rule: Option<i64>,
    pub turn: u64,
    pub game: Option<u64>,
    /// What the manager last said, less what has been used since.
    pub left: Option<u64>,
    pub bytes: Option<u64>,
    /// What the tables may take.
    pub table_bytes: Option<u64>,
    pub increment: u64,
    pub nodes: Option<u32>,
    pub depth: u16,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            rule: Some(0),
            turn: 5000,
            game: None,
            left: None,
            bytes: None,
            table_bytes: None,
            increment: 0,
            nodes: None,
            depth: u16::MAX,
        }
    }
}

impl Limits {
    /// Takes the value of an `INFO` key. Where 0 is no amount to work with, it lifts the limit.
    pub fn set(&mut self, key: &str, value: &str) {
        self.rule = if key == "rule" { value.parse().ok() } else { self.rule };
        let Ok(number) = value.parse::<i128>() else { return };
        let number = number.clamp(0, i64::MAX.into()) as u64;
        let limit = (number > 0).then_some(number);
        match key {
            "timeout_turn" => self.turn = number,
            "timeout_match" => (self.game, self.left) = (limit, limit),
            "time_left" => self.left = Some(number),
            "max_memory" => self.bytes = limit,
            "max_node" => self.nodes = limit.and_then(|nodes| nodes.try_into().ok()),
            "max_depth" => self.depth = limit.and_then(|it| it.try_into().ok()).unwrap_or(u16::MAX),
            "hash_size" => self.table_bytes = Some(number.saturating_mul(1024)),
            "time_increment" => self.increment = number,
            _ => {}
        }
    }

    /// How long to think, leaving a margin for the pipe and the scheduler.
    pub fn thinking_time(&self) -> Duration {
        let share = |left: u64| left / MOVES_TO_COME + self.increment.min(left / 2);
        let allowed = self.left.map_or(self.turn, |left| self.turn.min(share(left)));
        let margin = (15 + allowed / 25).min(300).min(allowed / 2);
        Duration::from_millis(allowed - margin)
    }

    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time.as_millis() as u64 + 1));
    }

    /// The bytes of the engine's tables: what a search of this length can fill, within the limit.
    pub fn tables(&self) -> usize {
        let turn = self.game.map_or(self.turn, |game| self.turn.min(game / MOVES_TO_COME));
        let allowed = self.bytes.map_or(u64::MAX, |bytes| bytes.saturating_sub(OVERHEAD) / 10 * 8);
        let allowed = allowed.min(self.table_bytes.unwrap_or(u64::MAX));
        let useful = turn.saturating_mul(32_000).max(Settings::NETWORK_TABLES as u64);
        useful.min(allowed).clamp(LEAST_TABLES as u64, MOST_TABLES) as usize
    }
}

#[test]
fn the_tighter_limit_holds() {
    let mut limits = Limits { turn: 200, ..Limits::default() };
    assert_eq!(limits.thinking_time(), Duration::from_millis(177));
    limits.left = Some(140);
    assert_eq!(limits.thinking_time(), Duration::from_millis(5));
    limits.spend(Duration::from_secs(1));
    assert_eq!(limits.thinking_time(), Duration::ZERO);
    let limits = Limits { turn: u64::MAX, bytes: Some(20 << 20), ..Limits::default() };
    assert!((10 << 20..14 << 20).contains(&limits.tables()));
}
