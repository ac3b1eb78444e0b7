//! What a reader has to say about a file that it could read.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

/// Lines for the user, each naming its file. Clones share one list.
#[derive(Clone, Default)]
pub struct Notes(Rc<RefCell<Vec<String>>>);

impl Notes {
    pub fn add(&self, note: impl Display) {
        self.0.borrow_mut().push(note.to_string());
    }

    /// The notes since this was last asked.
    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }
}
