//! Deductions, hints and ratings.
//!
//! The [`ladder`] tries the techniques from easiest to hardest on the pencil [`marks`], a small
//! unit of work at a time. Hints, ratings and the generator all climb it.

mod chains;
mod deducer;
mod deduction;
mod explanation;
mod hinter;
mod ladder;
mod link;
mod marks;
mod rating;
mod reason;
mod sentences;
mod singles;
mod subsets;
mod trail;
mod unique;
mod variants;

pub use deducer::{Deducer, Deducing};
pub use deduction::{Deduction, House};
pub use explanation::Explanation;
pub use hinter::{Hint, HintError, Hinter, Hinting};
pub(super) use ladder::Ladder;
pub use link::{Contradiction, Ground, Link};
pub(super) use marks::memory;
pub use rating::{Difficulty, Grading, Rater, Rating};
pub use reason::Reason;
