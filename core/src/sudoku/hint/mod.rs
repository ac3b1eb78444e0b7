//! Deductions, hints and ratings.
//!
//! The [`ladder`] tries the techniques from easiest to hardest on the pencil [`marks`], a small
//! unit of work at a time. Hints, ratings and the generator all climb it.

mod automatic;
mod chains;
mod classes;
mod clue;
mod clue_words;
mod deducer;
mod deduction;
mod evidence;
mod explanation;
mod fillings;
mod finder;
mod hinter;
mod ladder;
mod laws;
mod link;
mod marks;
mod rating;
mod reason;
mod rungs;
mod scope;
mod scratch;
mod sentences;
mod singles;
mod subjects;
mod subsets;
mod totals;
mod trail;
mod unique;

pub use deducer::{Deducer, Deducing};
pub use deduction::{Deduction, House};
pub use evidence::Evidence;
pub use explanation::Explanation;
pub use hinter::{Hint, HintError, Hinter, Hinting};
pub(super) use ladder::{Ladder, Stop};
pub use link::{Contradiction, Ground, Link};
pub(super) use marks::memory;
pub use rating::{Difficulty, Grading, Rater, Rating};
pub use reason::Reason;
