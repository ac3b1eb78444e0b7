//! A game in progress with its history, and the ways in which it outlasts the program.

mod advice;
mod clock;
mod kept;
mod question;
mod reading;
mod round;
mod save;
mod times;
mod turns;

pub use clock::{minutes, tenths};
pub use question::Question;
pub use reading::read_puzzles;
pub use round::{Round, fresh_seed};
pub use save::is_save;
pub use times::BestTimes;
