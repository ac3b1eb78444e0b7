//! Reads files as people save and type them.

mod grids;
mod source;
mod tidy;

pub use grids::{Grid, GridSyntax, Grids, Item, Row, starts_with_sheet_error};
pub use source::{Input, Lines, MAX_FILE, MAX_LINE};
pub use tidy::{excerpt, size_title, tidy};
