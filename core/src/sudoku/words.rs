//! Lists in sentences, without a heap.

use core::fmt::{self, Display};

/// Items that can be written more than once.
pub(super) trait List: Iterator<Item: Display> + Clone {}

impl<T: Iterator<Item: Display> + Clone> List for T {}

/// The `items`, with `gap` between two and `last_gap` before the last.
pub(super) fn joined(items: impl List, gap: &'static str, last_gap: &'static str) -> impl Display {
    fmt::from_fn(move |f| {
        let count = items.clone().count();
        items.clone().enumerate().try_for_each(|(index, item)| match index {
            0 => write!(f, "{item}"),
            _ => write!(f, "{}{item}", if index + 1 == count { last_gap } else { gap }),
        })
    })
}

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn and(items: impl List) -> impl Display {
    joined(items, ", ", " and ")
}

/// `a`, `a or b`, or `a, b or c`.
pub(super) fn or(items: impl List) -> impl Display {
    joined(items, ", ", " or ")
}
