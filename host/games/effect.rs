//! What commands and hints come to.

use gridlet_core::{Advice, Cell, Game};
use serde_json::Value;

use super::Move;
use crate::render::Picture;

/// What a command comes to: moves to make as one turn, something to say, or both.
#[derive(Default)]
pub struct Effect {
    pub moves: Vec<Move>,
    pub text: String,
    /// Keys for the JSON reply and the Rhai result: an object, or null.
    pub json: Value,
    pub highlight: Vec<Cell>,
    /// Cells that stand out from those too, as a hint's conclusions do.
    pub targets: Vec<Cell>,
    /// Shown in place of the board.
    pub picture: Option<Picture>,
    /// Whether it tells the player more than the board does, which rules out a best time.
    pub is_help: bool,
}

impl Effect {
    pub fn moves(moves: impl IntoIterator<Item = Move>) -> Self {
        Self { moves: moves.into_iter().collect(), ..Self::default() }
    }

    pub fn says(text: impl Into<String>, json: Value) -> Self {
        Self { text: text.into(), json, ..Self::default() }
    }

    /// Whether it points to any cell.
    pub fn points(&self) -> bool {
        !self.highlight.is_empty() || !self.targets.is_empty()
    }

    /// `picture` with the cells that it points to.
    pub fn mark(&self, picture: Picture) -> Picture {
        let mut picture = picture.highlighting(&self.highlight).highlighting(&self.targets);
        picture.targets.clone_from(&self.targets);
        picture
    }

    pub fn add_line(&mut self, line: &str) {
        self.text = format!("{}\n{line}", self.text.trim_end()).trim().to_owned();
    }
}

/// Advice on what to do next. Following it again and again must end the game.
pub struct Hint {
    /// From a nudge to the answer. Each `hint` in the same position shows one step more.
    pub steps: Vec<HintStep>,
    pub next: Move,
    /// Further keys, such as the technique or the risk: an object, or null.
    pub json: Value,
}

pub struct HintStep {
    pub text: String,
    /// The cells that it reasons from, and those that it draws a conclusion about.
    pub cells: Vec<Cell>,
    pub targets: Vec<Cell>,
    /// Whether it names a rule without saying what that is.
    pub needs_rule: bool,
}

impl HintStep {
    pub const fn new(text: String, cells: Vec<Cell>) -> Self {
        Self { text, cells, targets: Vec::new(), needs_rule: false }
    }

    /// The core's own words and cells for `hint`, which was found for `game`.
    pub fn of<G: Game>(hint: &impl Advice<G>, game: &G) -> Self {
        let mut step = Self::new(String::new(), Vec::new());
        hint.explain(game.view(), &mut step.text).expect("a string takes any text");
        hint.cells(game.view(), &mut |cell| step.cells.push(cell));
        step
    }
}
