//! A puzzle under its rules.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use gridlet_core::nonogram::Rules;
use serde_json::Value;

use super::answer::Answer;
use super::play::NonogramPlay;
use super::sheet::{AnyPuzzle, Sheet};
use super::terms::Terms;
use super::{CoreGame, encode, formats, reports};
use crate::games::{Play, Puzzle, Report, Search, save_bytes};
use crate::options::Options;
use crate::render::{Canvas, Picture, style};
use crate::work::Work;

#[derive(Clone)]
pub struct NonogramPuzzle {
    pub rules: Rules<'static>,
    pub sheet: Arc<Sheet>,
    /// For a puzzle made from a picture: what is known of its solutions.
    pub verdict: Option<Arc<Answer>>,
    /// For one that has just been generated.
    pub level: &'static str,
    core: OnceLock<Arc<dyn AnyPuzzle>>,
}

impl NonogramPuzzle {
    pub fn new(rules: Rules<'static>, sheet: Sheet) -> Result<Self> {
        Ok(Self { core: sheet.compact(rules)?.into(), ..Self::trusted(rules, sheet) })
    }

    /// A puzzle that the core has just made or checked.
    pub fn trusted(rules: Rules<'static>, sheet: Sheet) -> Self {
        Self { rules, sheet: Arc::new(sheet), verdict: None, level: "", core: OnceLock::new() }
    }

    pub fn core(&self) -> &dyn AnyPuzzle {
        &**self.core.get_or_init(|| self.sheet.compact(self.rules).expect("it was checked"))
    }

    /// A game before its first move. Where marks are to be `judged`, the puzzle must be unique.
    pub fn game(&self, judged: bool, work: &Work) -> Result<Box<CoreGame>> {
        let mut puzzle = self.sheet.core(self.rules)?;
        if judged || self.rules.is_judged() {
            let answer = Answer::find(puzzle.view(), 2, work)?;
            let cause = "marks can be judged only in a puzzle with one solution";
            ensure!(answer.is_unique(), "{cause}. {}", answer.summary());
            puzzle.set_picture(|cell| answer.solutions[0][self.sheet.size.index(cell)])?;
        }
        Ok(Box::new(CoreGame::new(puzzle)))
    }
}

impl Report for NonogramPuzzle {
    fn json(&self) -> Value {
        let mut json = self.sheet.json();
        for (key, numbers) in Terms::of(self.rules).entries() {
            json[key] = if let [number] = numbers[..] { number.into() } else { numbers.into() };
        }
        if let Some(verdict) = &self.verdict {
            verdict.add_verdict(&mut json);
        }
        json
    }

    fn text(&self) -> Canvas {
        let mut canvas = self.sheet.look.picture(self.core().view()).canvas();
        canvas.push_text(self.sheet.look.title(), style::STRONG);
        canvas
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.sheet.look.picture(self.core().view()).at_level(self.level))
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        formats::write(format, self.rules, &self.sheet, out)
    }
}

impl Puzzle for NonogramPuzzle {
    fn solve(&self, options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        reports::solve(self, options.limit()?, search)
    }

    fn check(&self, _options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        reports::check(self, search)
    }

    fn rate(&self, _options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        reports::rate(self, search)
    }

    fn start(&self, options: &Options, _seed: u64) -> Result<Box<dyn Play>> {
        let challenge = options.is_on("challenge").then(Default::default);
        Ok(Box::new(NonogramPlay::new(self.clone(), challenge, &Work::new(options.time()?))?))
    }

    fn encode(&self) -> Result<Vec<u8>> {
        encode::encode(self.rules, &self.sheet)
    }

    fn tables(&self) -> &[u8] {
        self.rules.tables()
    }

    fn export(&self) -> Result<Vec<u8>> {
        save_bytes(&*self.game(false, &Work::default())?)
    }
}
