//! The threat search, which is the opponent wherever fours and threes decide a game.
//!
//! From the bottom up: `shape` derives what a stone makes along a line from the rules; `worth` turns
//! the four shapes at a point into value, appeal and threats; `lines` and `position` keep those up to
//! date; `threats` says what they force and, with `network`, what they are worth; `plan`, `node` and
//! `search` are alpha-beta. The opponent, the solver and hints are that one search with different
//! goals. `workspace` lays its tables out in an arena, and `setup` fills them.

mod arrears;
mod frame;
mod lines;
mod network;
mod node;
mod opponent;
mod ordering;
mod plan;
mod plane;
mod position;
mod proof;
mod reason;
mod score;
mod search;
mod selectivity;
mod settings;
mod setup;
mod shape;
mod steps;
mod table;
mod threats;
#[cfg(feature = "internals")]
pub mod tuning;
mod weights;
mod window;
mod workspace;
mod worth;

use core::fmt;

pub use opponent::Choice;
pub(super) use plane::Planes;
pub(super) use position::scramble;
pub(super) use proof::Hunts;
pub use proof::{Means, Win};
pub(super) use search::AlphaBeta;
pub use settings::{Level, Settings};
pub use workspace::LEAST_MEMORY;
pub(super) use workspace::{least_memory, usual_memory};

/// Why a search cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SearchError {
    /// The game has ended.
    GameOver,
    /// The workspace is too small for the rules, or the game's type for so long a side.
    OutOfWorkspace,
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameOver => "the game is over",
            Self::OutOfWorkspace => "the engine has too little memory for this game",
        })
    }
}

impl core::error::Error for SearchError {}
