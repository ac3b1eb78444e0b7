//! Results, which the front ends render as text, JSON, SVG or a file format.

use anyhow::{Result, bail};
use gridlet_core::{Cell, Size};
use serde_json::Value;

use crate::render::{Canvas, Picture};

/// A puzzle, or an answer about one. Only the rendering that was asked for is ever made.
pub trait Report {
    /// An object.
    fn json(&self) -> Value;

    fn text(&self) -> Canvas;

    fn picture(&self) -> Result<Picture> {
        bail!("this result has no picture")
    }

    /// Appends the result in `format`, one of the game's own, with its final newline.
    fn write(&self, format: &str, _out: &mut Vec<u8>) -> Result<()> {
        bail!("this result cannot be written as `{format}`")
    }

    /// Whether a file of `format` has room for nothing beside this, so that a batch must refuse more.
    fn fills_file(&self, _format: &str) -> bool {
        false
    }

    /// What `format` has no place for, as a note for the user.
    fn leaves_out(&self, _format: &str) -> Option<&'static str> {
        None
    }

    /// Whether the puzzle had no solution or ran out of time, which makes the exit status 1.
    fn is_unsolved(&self) -> bool {
        false
    }
}

/// A result that is only a few facts and the words for them.
pub struct Facts {
    pub json: Value,
    pub text: String,
}

impl Report for Facts {
    fn json(&self) -> Value {
        self.json.clone()
    }

    fn text(&self) -> Canvas {
        Canvas::from_text(&self.text)
    }
}

/// A grid for JSON: an array of rows, top row first.
pub fn json_grid<T: Into<Value>>(size: Size, mut at: impl FnMut(Cell) -> T) -> Value {
    let mut row = |row| (0..size.width()).map(|column| at(Cell::new(row, column)).into()).collect();
    Value::Array((0..size.height()).map(|index| Value::Array(row(index))).collect())
}
