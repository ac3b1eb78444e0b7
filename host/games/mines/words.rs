//! Phrases that several answers share.

use std::fmt::Display;

use gridlet_core::mines::List;

use crate::phrases::counted;

pub fn mines(count: u16) -> String {
    counted(count.into(), "mine")
}

pub fn listed(items: &[impl Display]) -> impl Display {
    List(items, items.len())
}
