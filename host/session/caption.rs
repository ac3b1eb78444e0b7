//! What is shown of a round: its rules, its board, and the lines under that.

use gridlet_core::Status;

use super::Round;
use super::clock::tenths;
use crate::games::Effect;
use crate::render::{Canvas, style};

impl Round {
    /// The whole of its rules in words.
    pub fn rules(&self) -> String {
        match self.position.play.puzzle().basics() {
            Some(basics) => format!("{} {basics}", self.variant.about()).trim_start().to_owned(),
            None => self.variant.rules(),
        }
    }

    /// The lines under the board.
    pub fn caption(&self) -> String {
        let mut caption = self.position.play.caption();
        let mut add = |line: String| caption = format!("{}\n{line}", caption.trim_end());
        if let Some(score) = self.position.ruling.score {
            add(format!("Score: {score}"));
        }
        self.ruling_text().into_iter().for_each(&mut add);
        if self.position.play.is_race() && self.position.status().is_over() {
            add(format!("Time: {}", tenths(self.clock.elapsed())));
        }
        caption
    }

    /// How a hook has ended the game, if one has.
    pub(super) fn ruling_text(&self) -> Option<String> {
        self.position.ruling.outcome.as_ref()?;
        Some(match (self.position.winner_name(), self.position.status()) {
            (Some(winner), _) => format!("By this variant's rules, {winner} has won."),
            (None, Status::Draw) => "By this variant's rules, the game is a draw.".into(),
            (None, _) => format!("By this variant's rules, you have {}.", self.position.state()),
        })
    }

    /// The board with the cells that `effect` points to, and its caption.
    pub fn canvas(&self, effect: &Effect) -> Canvas {
        let mut canvas = effect.mark(self.position.play.picture()).canvas();
        canvas.push_text(&self.caption(), style::PLAIN);
        canvas
    }
}
