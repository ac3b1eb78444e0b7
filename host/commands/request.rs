//! Carries out a command of the shell, over files or seeds.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::batch::{self, Feed};
use super::output::{Exit, Format, Output, is_styled, report_note};
use super::{Tool, flags};
use crate::games::{Puzzle, Search};
use crate::input::{Input, Notes};
use crate::options::Options;
use crate::script;
use crate::session::{Question, fresh_seed, read_puzzles};
use crate::variant::{Id, Variant};
use crate::work::Work;

/// A puzzle of a file, or the fault that spoiled it.
type Found = Result<Box<dyn Puzzle>>;

/// One use of a tool.
pub struct Request {
    pub(super) variant: Rc<Variant>,
    files: Vec<PathBuf>,
    pub(super) options: Options,
}

impl Request {
    pub fn new(tool: &Tool, game: &str, files: Vec<PathBuf>, mut options: Options) -> Result<Self> {
        let id = Id::parse(game).filter(|_| tool.takes_files);
        if id.is_some() {
            options.set("id", game);
        }
        let variant = flags::variant(id.map_or(game, |id| id.name), tool.verb, &options)?;
        Ok(Self { variant: Rc::new(variant), files, options })
    }

    /// The format that was asked for, if any was.
    fn format(&self) -> Result<Option<Format>> {
        let named = self
            .options
            .text("format")
            .map(|name| Format::named(name, self.variant.game))
            .transpose()?;
        let json = self.options.is_on("json").then_some(Format::Json);
        ensure!(
            named.is_none() || json.is_none() || named == json,
            "give `--json` or `--format`, not both"
        );
        Ok(named.or(json))
    }

    /// What feeds each puzzle of the request to a batch, or the fault that spoiled it.
    fn puzzles(&self) -> Result<impl FnOnce(Feed<'_, Found>)> {
        let Self { variant, files, options } = self;
        let mut piped = None;
        let single = match options.text("id") {
            Some(id) => Some(Id::puzzle(id, variant.game)?),
            None if files.is_empty() => {
                let own = variant.adapter.puzzle(options)?;
                if own.is_none() || !io::stdin().is_terminal() {
                    piped = Some(Input::open("-".as_ref())?)
                        .filter(|input| own.is_none() || !input.head().trim_ascii().is_empty());
                }
                own.filter(|_| piped.is_none())
            }
            None => None,
        };
        let inputs = piped.map(Ok).into_iter().chain(files.iter().map(|path| Input::open(path)));
        Ok(move |feed: Feed<'_, Found>| {
            let mut flow = single.into_iter().try_for_each(|puzzle| feed(Ok(puzzle)));
            let notes = Notes::default();
            let tell = || notes.take().iter().for_each(|note| report_note(note));
            for input in inputs {
                if flow.is_break() {
                    return;
                }
                let mut sink = |puzzle| {
                    tell();
                    flow = feed(puzzle);
                    flow
                };
                let read = input.and_then(|input| {
                    read_puzzles(variant, input.noting(&notes), options, &mut sink)
                });
                tell();
                if let Err(error) = read {
                    flow = feed(Err(error));
                }
            }
        })
    }

    pub(super) fn answer(&self, question: Question) -> Result<Exit> {
        let format = self.format()?.unwrap_or(Format::Text { styled: is_styled() });
        let options = &self.options;
        options.limit()?;
        // Hooks are Rhai, which stays on the thread that compiled it.
        let total = if self.variant.hooks.have_a_say() {
            let answer = each_puzzle(&format, |puzzle, work, output| {
                let ask = || question.ask_under(&self.variant, puzzle, options, work);
                output.report(&format, &*script::apart(ask)?)
            });
            batch::run_here(self, self.puzzles()?, answer)
        } else {
            let answer = each_puzzle(&format, |puzzle, work, output| {
                output.report(&format, &*question.ask(puzzle, options, &Search::new(work))?)
            });
            batch::run(self, self.puzzles()?, answer)
        };
        Ok(total?.exit)
    }

    pub(super) fn convert(&self) -> Result<Exit> {
        let format = self.format()?.context("`convert` needs `--format`, as in `--format svg`")?;
        let name = self.variant.id_name();
        let write =
            each_puzzle(&format, |puzzle, _, output| output.puzzle(&format, name, puzzle, None));
        Ok(batch::run(self, self.puzzles()?, write)?.exit)
    }

    /// Runs `process` on `count` seeds in a row.
    fn each_seed(
        &self,
        format: &Format,
        count: u64,
        process: impl Fn(u64, &Work, &mut Output) -> Result<()> + Sync,
    ) -> Result<Output> {
        let first = fresh_seed(&self.options)?;
        let supply = |feed: Feed<'_, u64>| {
            let _ = (0..count).try_for_each(|index| feed(first.wrapping_add(index)));
        };
        batch::run(self, supply, |seed, work, output| {
            if let Err(error) = process(seed, work, output) {
                output.failure(format, error.context(format!("seed {seed}")));
            }
        })
    }

    pub(super) fn generate(&self) -> Result<Exit> {
        let usual = match self.variant.game.formats.first() {
            _ if io::stdout().is_terminal() => Format::Text { styled: is_styled() },
            Some(plainest) => Format::Plainest(plainest),
            None => Format::Id,
        };
        let format = self.format()?.unwrap_or(usual);
        let count = self.options.number("count", 0..=u64::MAX)?.unwrap_or(1);
        let (make, name) = (self.variant.adapter.generator(&self.options)?, self.variant.id_name());
        let process = |seed, work: &Work, output: &mut Output| {
            output.puzzle(&format, name, &*make(seed, work)?, Some(seed))
        };
        Ok(self.each_seed(&format, count, process)?.exit)
    }

    pub(super) fn autoplay(&self) -> Result<Exit> {
        let games = self.options.number("games", 1..=u64::MAX)?.unwrap_or(1000);
        let play = self.variant.adapter.autoplayer(&self.options)?;
        ensure!(
            !self.variant.hooks.have_a_say(),
            "{} cannot be autoplayed: the automatic player does not ask its `forbid` and `outcome` hooks",
            self.variant.name
        );
        // A game that fails is told on standard error only.
        let total = self.each_seed(&Format::Id, games, |seed, work, output| {
            *if play(seed, work)? { &mut output.wins } else { &mut output.losses } += 1;
            Ok(())
        })?;
        let (wins, rate) = (total.wins, total.wins as f64 / games as f64);
        let (low, high) = wilson_interval(rate, games as f64);
        let unfinished = games - wins - total.losses;
        let summary = if self.options.is_on("json") {
            json!({ "games": games, "wins": wins, "rate": rate, "interval": [low, high], "unfinished": unfinished })
                .to_string()
        } else {
            let [rate, low, high] = [rate, low, high].map(|share| format!("{:.2}%", 100.0 * share));
            let rest = if unfinished > 0 {
                format!(", with {unfinished} unfinished")
            } else {
                String::new()
            };
            format!("Won {wins} of {games} games{rest}: {rate} (95% confidence: {low} to {high}).")
        };
        writeln!(io::stdout(), "{summary}")?;
        Ok(total.exit)
    }
}

/// Runs `process` on a puzzle, and reports a bad one in its place.
fn each_puzzle(
    format: &Format,
    process: impl Fn(&dyn Puzzle, &Work, &mut Output) -> Result<()>,
) -> impl Fn(Found, &Work, &mut Output) {
    move |puzzle, work, output| {
        if let Err(error) = puzzle.and_then(|puzzle| process(&*puzzle, work, output)) {
            output.failure(format, error);
        }
    }
}

/// Wilson's 95% interval for a share that was seen in `trials`.
fn wilson_interval(share: f64, trials: f64) -> (f64, f64) {
    let weight = 1.959964_f64.powi(2) / trials;
    let centre = (share + weight / 2.0) / (1.0 + weight);
    let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    (centre - spread, centre + spread)
}

#[test]
fn the_interval_matches_the_textbook() {
    let (low, high) = wilson_interval(0.5, 100.0);
    assert_eq!(format!("{low:.4} {high:.4}"), "0.4038 0.5962");
}
