//! A game in progress with its history, and the ways in which it outlasts the program.

mod advice;
mod kept;
mod question;
mod round;
mod save;
mod times;

pub use kept::Keeper;
pub use question::Question;
pub use round::{Round, fresh_seed, read_puzzles};
pub use times::{BestTimes, clock};
