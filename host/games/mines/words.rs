//! Phrases that several answers share.

use std::fmt::Display;

use gridlet_core::mines::List;

pub fn mines(count: u16) -> String {
    format!("{count} mine{}", if count == 1 { "" } else { "s" })
}

pub fn listed(items: &[impl Display]) -> impl Display {
    List(items, items.len())
}
