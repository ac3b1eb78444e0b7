//! The Rhai runtime: its limits, its errors, and script values as the games read them.

mod arg;
mod data;
mod error;
mod guards;
mod limits;
mod runtime;
mod stored;

pub use arg::{Arg, Call};
pub use data::{to_dynamic, to_json};
pub use error::ScriptError;
pub use limits::{Allowance, MAX_SCRIPT, Printer, apart, print, redirect_output};
pub use runtime::{Runtime, Source, throw};
pub use stored::StoredCalls;
