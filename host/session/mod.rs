//! A game in progress with its history, and the ways in which it outlasts the program.

mod advice;
mod caption;
mod clock;
mod kept;
mod ledger;
mod moves;
mod question;
mod reading;
mod record;
mod round;
mod save;
mod times;
mod turns;
mod undo;

pub use clock::{minutes, tenths};
pub use ledger::Ledger;
pub use question::Question;
pub use reading::read_puzzles;
pub use record::{Record, Tally};
pub use round::{Round, fresh_seed};
pub use save::is_save;
pub use times::BestTimes;
