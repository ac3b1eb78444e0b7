//! A variant as its script describes it.

use anyhow::{Context, Result, ensure};
use gridlet_core::gomoku::{Direction, Rules, RulesBuilder, RulesError, Run};
use gridlet_core::{Cell, Size};
use rhai::{Dynamic, Map};

use super::puzzle::GomokuPuzzle;
use super::{GAME, color, formats, generate, position};
use crate::games::{Adapter, Play, Puzzle, Seeded, Sink, intern};
use crate::input::Input;
use crate::options::Options;
use crate::script::{Arg, Call};
use crate::work::Work;

/// One step of building the rules, for a board of a known size.
pub type Step = for<'a> fn(RulesBuilder<'a>, &Call, Size) -> Result<RulesBuilder<'a>>;

#[derive(Clone, Default)]
pub struct GomokuVariant {
    pub size: Option<(Size, Call)>,
    pub steps: Vec<(Step, Call)>,
    pub givens: Option<Arg>,
}

impl GomokuVariant {
    /// The size that the script or `--size` asks for.
    pub fn chosen_size(&self, options: &Options) -> Result<Option<Size>> {
        let (fixed, asked) = (self.size.as_ref().map(|size| size.0), options.size()?);
        if let Some((fixed, asked)) = fixed.zip(asked) {
            ensure!(fixed == asked, "this variant is played on {fixed} only, not on {asked}");
        }
        Ok(fixed.or(asked))
    }

    /// The rules for a board of `size`.
    pub fn rules(&self, size: Size) -> Result<Rules<'static>> {
        let mut buffer = vec![0; 8 * Rules::MAX_TABLES];
        let build = |buffer: &mut [u8], steps: usize| -> Result<Result<Vec<u8>, RulesError>> {
            // Each of these says which runs win. A default gives way to renju, but `wins` must
            // come after it, to be refused.
            let mut ordered: Vec<_> = self.steps[..steps].iter().collect();
            ordered
                .sort_by_key(|(_, call)| (call.name() != "default_wins", call.name() != "renju"));
            let builder = RulesBuilder::new(buffer).size(size);
            let builder = ordered
                .into_iter()
                .try_fold(builder, |builder, (step, call)| step(builder, call, size))?;
            Ok(builder.finish().map(|rules| rules.tables().to_vec()))
        };
        let error = match build(&mut buffer, self.steps.len())? {
            Ok(tables) => return Ok(Rules::from_tables(intern(&tables))?),
            Err(error) => error,
        };
        // The call to blame is the last one without which the error goes away.
        for (earlier, (_, call)) in self.steps.iter().enumerate().rev() {
            if build(&mut buffer, earlier)? != Err(error) {
                return Err(call.error(error));
            }
        }
        Err(self.size.as_ref().map_or_else(|| error.into(), |(_, call)| call.error(error)))
    }

    /// An empty board.
    pub fn board(&self, options: &Options) -> Result<GomokuPuzzle> {
        let rules = self.rules(self.chosen_size(options)?.unwrap_or(self.size()))?;
        Ok(GomokuPuzzle::new(position(rules, [], None)?, self.size.is_some()))
    }

    /// Whether the script leaves the rules as they are, so that a file may bring its own.
    pub fn is_plain(&self) -> bool {
        self.steps.is_empty()
    }

    fn read_givens(&self, givens: &Arg, options: &Options) -> Result<GomokuPuzzle> {
        let input = Input::from_text("the givens", givens.text()?.replace('/', "\n"));
        let mut records = Vec::new();
        formats::read(input, self, options, &mut |record| {
            records.push(record);
            std::ops::ControlFlow::Continue(())
        })?;
        let mut records = records.into_iter().collect::<Result<Vec<_>>>()?;
        ensure!(records.len() < 2, "the givens hold {} positions, not one", records.len());
        records.pop().context("the givens hold no position")
    }
}

impl Adapter for GomokuVariant {
    fn size(&self) -> Size {
        self.size.as_ref().map_or(Rules::CLASSIC.size(), |size| size.0)
    }

    fn tables(&self, options: &Options) -> Result<&'static [u8]> {
        let record = match &self.givens {
            Some(givens) => self
                .read_givens(givens, options)
                .map_err(|error| givens.error(format!("{error:#}")))?,
            None => self.board(options)?,
        };
        Ok(record.start.rules().tables())
    }

    fn puzzle(&self, options: &Options) -> Result<Option<Box<dyn Puzzle>>> {
        let Some(givens) = &self.givens else { return Ok(None) };
        Ok(Some(Box::new(self.read_givens(givens, options)?)))
    }

    fn read(&self, input: Input, options: &Options, sink: Sink<'_>) -> Result<()> {
        formats::read(input, self, options, &mut |record| {
            sink(record.map(|record| Box::new(record) as _))
        })
    }

    fn generator(&self, options: &Options) -> Result<Seeded<Box<dyn Puzzle>>> {
        let make = generate::generator(self.board(options)?, options)?;
        Ok(Box::new(move |seed, work| Ok(Box::new(make(seed, work)?))))
    }

    fn start(
        &self,
        options: &Options,
        seed: u64,
        _previous: Option<&dyn Play>,
        work: &Work,
    ) -> Result<Box<dyn Play>> {
        if self.givens.is_none() {
            formats::refuse_grid_options(options)?;
        }
        if ["stones", "difficulty"].iter().any(|option| options.text(option).is_some()) {
            return self.generator(options)?(seed, work)?.start(options, seed);
        }
        match self.puzzle(options)? {
            Some(puzzle) => puzzle.start(options, seed),
            None => self.board(options)?.start(options, seed),
        }
    }

    fn caveats(&self) -> Vec<String> {
        let Ok(board) = self.board(&Options::default()) else { return Vec::new() };
        let rules = board.start.rules();
        let has_twist =
            rules.has_gravity() || rules.has_captures() || rules.stones_per_turn().1 > 1;
        let caveat = "Threes do not force a reply here, so the solver proves only short wins.";
        has_twist.then(|| caveat.to_owned()).into_iter().collect()
    }
}

/// Asks a script's `predicate` about every run, while `tabulate` writes the answers down.
pub fn judge_runs<'a>(
    predicate: &Arg,
    tabulate: impl FnOnce(&mut dyn FnMut(Run) -> bool) -> RulesBuilder<'a>,
) -> Result<RulesBuilder<'a>> {
    let mut failure = None;
    let builder = tabulate(&mut |run| {
        failure.is_none()
            && predicate.call((describe(run),)).and_then(|answer| answer.truth()).unwrap_or_else(
                |error| {
                    failure = Some(error);
                    false
                },
            )
    });
    failure.map_or(Ok(builder), Err)
}

fn describe(run: Run) -> Map {
    let direction = match run.direction {
        Direction::Horizontal => "horizontal",
        Direction::Vertical => "vertical",
        Direction::Falling => "falling",
        Direction::Rising => "rising",
    };
    let fields: [(_, Dynamic); 5] = [
        ("length", i64::from(run.length).into()),
        ("blocked", i64::from(run.blocked).into()),
        ("player", color(run.player).into()),
        ("direction", direction.into()),
        ("diagonal", matches!(run.direction, Direction::Falling | Direction::Rising).into()),
    ];
    fields.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

/// The cells that a list names, or that a closure of the row and the column picks.
pub fn chosen_cells(choice: &Arg, size: Size) -> Result<Vec<Cell>> {
    if !choice.is_closure() {
        return choice.cells(GAME.notation, size);
    }
    let pick = |cell| Ok(choice.call(GAME.notation.numbers(size, cell))?.truth()?.then_some(cell));
    size.cells().filter_map(|cell| pick(cell).transpose()).collect()
}
