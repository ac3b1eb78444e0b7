//! One position with its rules.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Game;
use gridlet_core::slide::{self, Motion, Rules, SolveError, WALL};
use serde_json::{Value, json};

use super::answer::{self, Answer};
use super::labels::{Alphabet, Layout};
use super::play::SlidePlay;
use super::search::Wait;
use super::{SlideGame, about, formats, goal, search};
use crate::games::{
    Facts, Play, Puzzle, Report, Search, intern, join_parts, save_bytes, split_parts,
};
use crate::options::Options;
use crate::phrases::counted;
use crate::render::{Canvas, Picture};

/// A game in which no move has been made, and the fewest that it takes if it was made to order.
#[derive(Clone)]
pub struct SlidePuzzle(pub SlideGame, pub Option<u32>);

impl SlidePuzzle {
    pub fn new(rules: Rules<'static>, labels: &[u16]) -> Result<Self> {
        Ok(Self(SlideGame::new(slide::Puzzle::new(rules, labels)?), None))
    }

    pub fn rules(&self) -> Rules<'static> {
        self.0.rules()
    }

    pub fn boxed(self) -> Box<dyn Puzzle> {
        Box::new(self)
    }

    fn layout(&self) -> Layout {
        Layout::new(self.rules(), self.0.view().labels())
    }

    fn answer(&self, options: &Options, search: &Search<'_>) -> Result<Answer> {
        let wait = if options.text("time").is_some() { Wait::ToTheEnd } else { Wait::WhileLikely };
        Answer::find(&self.0, wait, search)
    }

    /// Whether a reader would have to be told the goal.
    fn has_own_goal(&self) -> bool {
        let goal = Layout::goal(self.rules());
        let mut usual = goal::in_order(goal.size, &goal.cells_of(WALL), false);
        if self.rules().motion() == Motion::Lines {
            goal::set_blanks(&mut usual, 0);
        }
        goal.labels != usual
    }
}

/// The labels follow the tables as characters, which takes one byte for most.
pub fn decode(bytes: &[u8]) -> Result<Box<dyn Puzzle>> {
    let [tables, labels] = split_parts(bytes)?;
    let rules = Rules::from_tables(tables)?;
    let labels = str::from_utf8(labels).ok().and_then(|text| {
        text.chars().map(|label| u16::try_from(label).ok()).collect::<Option<Vec<_>>>()
    });
    let labels = labels.context("the puzzle is damaged")?;
    let is_known = |label| Alphabet::of(rules).has(label);
    ensure!(rules.goal().chain(labels.iter().copied()).all(is_known), "the puzzle is damaged");
    Ok(SlidePuzzle::new(Rules::from_tables(intern(tables))?, &labels)?.boxed())
}

impl Report for SlidePuzzle {
    fn json(&self) -> Value {
        json!({ "puzzle": self.layout().json(), "goal": Layout::goal(self.rules()).json() })
    }

    fn text(&self) -> Canvas {
        Picture::of(&self.0.view()).canvas()
    }

    fn picture(&self) -> Result<Picture> {
        let task = self.1.map(|moves| format!("Solve it in {}.", counted(moves as usize, "move")));
        Ok(Picture::of(&self.0.view())
            .with_words(task.into_iter().chain(about::steps(self.rules()))))
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        formats::write(format, &self.layout(), out)?;
        if self.has_own_goal() {
            out.extend(if format == "line" { "goal " } else { "goal\n" }.bytes());
            formats::write(format, &Layout::goal(self.rules()), out)?;
        }
        out.extend((format == "grid").then_some(b'\n'));
        Ok(())
    }
}

impl Puzzle for SlidePuzzle {
    fn solve(&self, options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(self.answer(options, search)?))
    }

    fn check(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        let (text, json) = answer::judge(&self.0, search)?;
        Ok(Box::new(Facts { json, text }))
    }

    fn rate(&self, options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(self.answer(options, search)?.rating())
    }

    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn Play>> {
        if let Some(error @ SolveError::NoSolution(_)) = search::obstacle(self.0.view()) {
            bail!(error);
        }
        self.start_unproved(options, seed)
    }

    fn start_unproved(&self, _: &Options, _: u64) -> Result<Box<dyn Play>> {
        Ok(Box::new(SlidePlay::new(self.0.clone())))
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let labels = self.layout().labels.into_iter().map(|label| char::from_u32(label.into()));
        let labels: String = labels.collect::<Option<_>>().context("a label is out of range")?;
        Ok(join_parts(&[self.rules().tables(), labels.as_bytes()]))
    }

    fn tables(&self) -> &[u8] {
        self.rules().tables()
    }

    fn export(&self) -> Result<Vec<u8>> {
        save_bytes(&self.0)
    }
}
