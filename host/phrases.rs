//! Counts and lists, as a sentence has them.

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// At most `most` of `items`, and how many more there are.
pub fn first_few(items: &[impl ToString], most: usize, separator: &str) -> String {
    let shown = Vec::from_iter(items.iter().take(most).map(ToString::to_string)).join(separator);
    match items.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
