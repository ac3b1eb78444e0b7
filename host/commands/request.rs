//! Carries out a command of the shell, over files or seeds.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::batch::{self, Feed};
use super::errors::{Exit, report_note};
use super::heading::{Heading, Origin};
use super::output::{Format, Output, is_styled};
use super::print::{self, Item};
use super::{Tool, flags};
use crate::games::Search;
use crate::input::{Input, Notes, tidy};
use crate::options::{Options, Verb};
use crate::render::Medium;
use crate::script;
use crate::session::{Question, fresh_seed, read_puzzles};
use crate::variant::{Id, Variant, WithRules};
use crate::work::Work;

/// A puzzle of a file, or the fault that spoiled it.
type Found = Result<WithRules>;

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
        // Each level of a list is checked when its generator is made.
        let mut first = options.clone();
        if let Some(list) = options.text("difficulty") {
            first.set("difficulty", tidy(list).split(',').next().unwrap_or(list).trim());
        }
        let variant = flags::variant(id.map_or(game, |id| id.name), tool.verb, &first)?;
        let request = Self { variant: Rc::new(variant), files, options };
        if tool.verb != Verb::Export {
            request.check_printing()?;
        }
        Ok(request)
    }

    /// Finds what is wrong with the options of a booklet before any work is spent on it.
    fn check_printing(&self) -> Result<()> {
        let format = self.format()?;
        let Some(Format::Pages(medium)) = format else {
            return print::refuse_options(&self.options, matches!(format, Some(Format::Own(_))));
        };
        ensure!(
            medium == Medium::Svg || !io::stdout().is_terminal(),
            "a PDF would garble the terminal; send it to a file with `> FILE.pdf`"
        );
        print::blank(&self.variant, &self.options, medium)?.write(medium).map(drop)
    }

    /// The document of `items`, if there are any.
    pub(super) fn booklet(&self, items: Vec<Item>, work: &Work) -> Result<Vec<u8>> {
        match self.format()? {
            Some(Format::Pages(medium)) if !items.is_empty() => {
                print::print(&self.variant, &self.options, medium, items, work)
            }
            _ => Ok(Vec::new()),
        }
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
            Some(id) => Some(Id::open(id, variant.game)?),
            None if files.is_empty() => {
                let own = variant.adapter.puzzle(options)?;
                if own.is_none() || !io::stdin().is_terminal() {
                    piped = Some(Input::open("-".as_ref())?)
                        .filter(|input| own.is_none() || !input.head().trim_ascii().is_empty());
                }
                own.filter(|_| piped.is_none()).map(|own| (own, String::new()))
            }
            None => None,
        };
        let inputs = piped.map(Ok).into_iter().chain(files.iter().map(|path| Input::given(path)));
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
            let answer = each_puzzle(&format, |(puzzle, _), work, output| {
                let ask = || question.ask_under(&self.variant, &*puzzle, options, work);
                output.report(&format, &*script::apart(ask)?)
            });
            batch::run_here(self, self.puzzles()?, answer)
        } else {
            let answer = each_puzzle(&format, |(puzzle, _), work, output| {
                output.report(&format, &*question.ask(&*puzzle, options, &Search::new(work))?)
            });
            batch::run(self, self.puzzles()?, answer)
        };
        Ok(total?.exit)
    }

    pub(super) fn convert(&self) -> Result<Exit> {
        let format = self.format()?.context("`convert` needs `--format`, as in `--format svg`")?;
        let heading = Heading::of(&self.variant, &self.options);
        let write = each_puzzle(&format, |(puzzle, rules), _, output| {
            output.puzzle(&format, puzzle, Origin { rules: &rules, ..Origin::under(&heading) })
        });
        Ok(batch::run(self, self.puzzles()?, write)?.exit)
    }

    /// Runs `process` on `count` seeds in a row, each with its place in that row.
    pub(super) fn each_seed(
        &self,
        format: &Format,
        count: u64,
        process: impl Fn(u64, u64, &Work, &mut Output) -> Result<()> + Sync,
    ) -> Result<Output> {
        let first = fresh_seed(&self.options)?;
        let supply = |feed: Feed<'_, u64>| {
            let _ = (0..count).try_for_each(feed);
        };
        batch::run(self, supply, |index, work, output| {
            let seed = first.wrapping_add(index);
            if let Err(error) = process(index, seed, work, output) {
                output.failure(format, error.context(format!("seed {seed}")));
            }
        })
    }

    /// The options, once for each level that `--difficulty` lists.
    fn at_each_level(&self) -> Vec<Options> {
        let Some(list) = self.options.text("difficulty") else { return vec![self.options.clone()] };
        let at = |level: &str| self.options.clone().with("difficulty", level.trim());
        tidy(list).split(',').map(at).collect()
    }

    pub(super) fn generate(&self) -> Result<Exit> {
        let usual = match self.variant.game.formats.first() {
            _ if io::stdout().is_terminal() => Format::Text { styled: is_styled() },
            Some(plainest) => Format::Plainest(plainest),
            None => Format::Id,
        };
        let format = self.format()?.unwrap_or(usual);
        let count = self.options.number("count", 0..=u64::MAX)?.unwrap_or(1);
        let mut levels = Vec::new();
        for options in self.at_each_level() {
            levels.push((self.variant.adapter.generator(&options)?, self.variant.level(&options)));
        }
        let heading = Heading::of(&self.variant, &self.options);
        let process = |index, seed, work: &Work, output: &mut Output| {
            let share = u128::from(index) * levels.len() as u128 / u128::from(count);
            let (make, level) = &levels[share as usize];
            let origin = Origin { seed: Some(seed), level, ..Origin::under(&heading) };
            output.puzzle(&format, make(seed, work)?, origin)
        };
        Ok(self.each_seed(&format, count, process)?.exit)
    }
}

/// Runs `process` on a puzzle, and reports a bad one in its place.
fn each_puzzle(
    format: &Format,
    process: impl Fn(WithRules, &Work, &mut Output) -> Result<()>,
) -> impl Fn(Found, &Work, &mut Output) {
    move |puzzle, work, output| {
        if let Err(error) = puzzle.and_then(|puzzle| process(puzzle, work, output)) {
            output.failure(format, error);
        }
    }
}
