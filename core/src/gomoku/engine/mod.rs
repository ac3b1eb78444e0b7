//! The opponent.
//!
//! From the bottom up: `shape` derives what a stone makes along a line from the rules; `worth` turns
//! the four shapes at a point into value, appeal and threats; `lines` and `position` keep those up to
//! date; `threats` says what they force; `plan`, `node` and `search` are alpha-beta. The opponent, the
//! solver and hints are that one search with different goals.

mod frame;
mod level;
mod lines;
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
mod shape;
mod table;
mod threats;
#[cfg(feature = "internals")]
pub mod tuning;
mod weights;
mod workspace;
mod worth;

use core::fmt;

pub use level::Level;
pub use opponent::{Choice, Engine};
pub(super) use proof::Hunts;
pub use proof::{Means, Win};
pub use reason::Reason;
pub(super) use search::Search;
pub use workspace::{ClassicWorkspace, Workspace};

/// Why a search cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SearchError {
    /// The game has ended.
    GameOver,
    /// The workspace is too small for the board, or the memory for the rules.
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
