//! Reads files as people save and type them.

mod grids;
mod json;
mod lines;
mod nesting;
mod notes;
mod source;
mod tidy;

pub use grids::{Grid, GridSyntax, Grids, Item, Row, starts_with_sheet_error};
pub use json::with_whole_numbers;
pub use lines::{Lines, MAX_LINE};
pub use nesting::xml_depth;
pub use notes::Notes;
pub use source::{Input, MAX_FILE};
pub use tidy::{excerpt, size_title, tidy};
