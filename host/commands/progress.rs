//! The lines on standard error that show long work. They are drawn only on a terminal.

use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::work::{PATIENCE, ProgressLine, Resources};

/// Every line, so that those of several threads do not overwrite each other.
static LINES: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

struct Spinner(ProgressBar);

/// Resources for work that a user waits for.
pub(super) fn resources() -> Resources {
    Resources::showing(|| {
        let style = ProgressStyle::with_template("{spinner} working for {elapsed}  {wide_msg}")
            .expect("the template is valid");
        let bar = LINES.add(ProgressBar::new_spinner().with_style(style).with_elapsed(PATIENCE));
        bar.enable_steady_tick(Duration::from_millis(120));
        Box::new(Spinner(bar))
    })
}

/// Runs `write` with the lines out of its way.
pub(super) fn suspend<T>(write: impl FnOnce() -> T) -> T {
    LINES.suspend(write)
}

impl ProgressLine for Spinner {
    fn say(&self, note: &str) {
        self.0.set_message(note.to_owned());
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        LINES.remove(&self.0);
    }
}
