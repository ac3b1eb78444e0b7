//! The rules, solvers and generators of five grid games, without `std`, a heap or panics.
//!
//! Each game is a module behind the Cargo feature of its name, and all have the same parts:
//!
//! | Part | What it is |
//! | --- | --- |
//! | `Rules` | What holds for every puzzle of a variant. It reads its tables in place, so they can stay in flash. |
//! | `Puzzle` | One instance. |
//! | The type named after the game | Play in progress: a [`Game`] that can [`Save`] itself, and is [`Playable`]. |
//! | `View` | What a player may see. It is a [`scene::Scene`]. |
//! | `Solver`, `Generator`, `Hinter` | Long work for a caller who waits: a [`Task`] in a [`Workspace`] that the caller owns. |
//!
//! A [`Session`] plays any of them from a main loop, with undo, hints and an opponent. The
//! [`handheld`] module adds five buttons, a display, and saves in flash.
//!
//! Rows and columns count from 0, from the top left.

#![no_std]
#![cfg_attr(
    not(test),
    deny(
        clippy::expect_used,
        clippy::indexing_slicing,
        clippy::panic,
        clippy::unreachable,
        clippy::unwrap_used
    )
)]
// Which shared helpers are in use depends on which games are built.
#![cfg_attr(not(feature = "all-games"), allow(dead_code, reason = "see above"))]

#[cfg(target_pointer_width = "16")]
compile_error!("gridlet needs a target with 32-bit or 64-bit pointers");

#[cfg(test)]
extern crate std;

mod action;
mod arena;
mod bits;
mod checksum;
mod connected;
mod export;
mod format;
mod game;
mod grid;
pub mod handheld;
mod history;
mod job;
pub mod parts;
mod playable;
mod portable;
pub mod random;
mod save;
pub mod scene;
mod session;
mod slices;
mod symmetry;
mod tables;
mod task;

#[cfg(feature = "gomoku")]
pub mod gomoku;
#[cfg(feature = "mines")]
pub mod mines;
#[cfg(feature = "nonogram")]
pub mod nonogram;
#[cfg(feature = "slide")]
pub mod slide;
#[cfg(feature = "sudoku")]
pub mod sudoku;

pub use action::{Action, Verb};
pub use arena::{Arena, Workspace};
pub use export::{Export, Sections};
pub use format::{FormatError, GameKind};
pub use game::{Game, Player, Status};
pub use grid::{Cell, Offset, Size};
pub use history::{History, Snapshot};
pub use job::{Bound, Job};
pub use playable::{Advice, Effort, Generator, Playable};
pub use portable::{Capacity, Portable};
pub use save::Save;
pub use session::{Event, Session};
pub use symmetry::Symmetry;
pub use task::{Budget, Progress, Task};
