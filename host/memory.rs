//! Shares out the address space, of which `ulimit -v` may leave little.

use bytemuck::Zeroable;

const MB: usize = 1 << 20;

/// A table of `length` zeros, unless it would leave the rest of the program too little.
pub fn try_table<T: Zeroable>(length: usize) -> Option<Vec<T>> {
    const MOST_SPARE: usize = 24 * MB;
    let own = length.checked_mul(size_of::<T>())?;
    let bytes = own.checked_add(own.min(MOST_SPARE))?;
    let used = || memory_stats::memory_stats().map_or(0, |stats| stats.virtual_mem);
    let fits = cap().is_none_or(|cap| bytes <= cap.saturating_sub(used()));
    fits.then(|| bytemuck::try_zeroed_vec(length).ok()).flatten()
}

/// How far scripts may make the process grow.
pub fn for_scripts() -> usize {
    const USUAL: usize = 512 * MB;
    /// What the program and a few threads need for themselves.
    const KEPT: usize = 200 * MB;
    cap().map_or(USUAL, |cap| (cap.saturating_sub(KEPT) / 5).clamp(8 * MB, USUAL) / MB * MB)
}

/// Rhai frees nested values by recursion, and a script may nest them as deep as its memory allows.
/// Only the part that is used takes memory.
pub fn for_stack() -> usize {
    2 * for_scripts()
}

#[cfg(unix)]
fn cap() -> Option<usize> {
    rustix::process::getrlimit(rustix::process::Resource::As).current?.try_into().ok()
}

#[cfg(not(unix))]
fn cap() -> Option<usize> {
    None
}
