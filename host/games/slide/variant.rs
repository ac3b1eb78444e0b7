//! A slide variant as its script describes it, and its compilation into the core's rules.

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridlet_core::Size;
use gridlet_core::slide::{self, Difficulty, Metric, Rules, RulesBuilder};

use super::formats::{self, Entry, Reader};
use super::goal::{self, Wish};
use super::graph::{self, Graph};
use super::labels::{Alphabet, Layout};
use super::puzzle::SlidePuzzle;
use super::{about, cars, search};
use crate::games::{Adapter, Levels, Puzzle, Seeded, Sink, intern};
use crate::input::Input;
use crate::options::Options;
use crate::script::{Arg, Call};

pub const METRICS: &[(&str, Metric)] =
    &[("moves", Metric::Moves), ("straight", Metric::Straight), ("steps", Metric::Steps)];

const SIZES: &[&str] = &["3x3", "4x4", "5x5"];
const NO_LEVELS: Levels = Levels { option: "difficulty", names: &[], usual: "" };
const DEFAULT_SIZE: Size = Size::of::<3, 3>();

#[derive(Clone, Default)]
pub struct SlideVariant {
    pub size: Option<Size>,
    pub default_size: Option<Size>,
    pub goal: Option<Arg>,
    pub start: Option<Arg>,
    /// For rows, and for columns.
    pub wraps: [bool; 2],
    pub walls: Vec<Arg>,
    pub equals: Vec<Arg>,
    pub blanks: Option<Arg>,
    /// The call of `rotate`.
    pub turning: Option<Call>,
    /// Whether the start is a layout of blocks.
    pub has_layout: bool,
    pub targets: Vec<Call>,
    pub metric: Option<Metric>,
    pub is_lengthwise: bool,
    pub has_cars: bool,
    pub graph: Graph,
}

/// The rows and the columns that a call of `rotate` lets turn, as sets of bits.
fn turning_lines(rotate: &Call, size: Size) -> Result<[u16; 2]> {
    let [rows, columns] = rotate.arguments() else { return Ok([u16::MAX; 2]) };
    let set = |lines: &Arg, count: u8| -> Result<u16> {
        let numbers = lines.list_of(|line| line.int(1..=count))?;
        Ok(numbers.iter().fold(0, |set, number| set | 1 << (number - 1)))
    };
    Ok([set(rows, size.height())?, set(columns, size.width())?])
}

impl SlideVariant {
    fn has_blocks(&self) -> bool {
        let has_rule = self.metric.is_some() || self.is_lengthwise || self.has_cars;
        self.has_layout || has_rule || !self.targets.is_empty()
    }

    fn alphabet(&self) -> Option<Alphabet> {
        let has_tiles = self.turning.is_some() || !self.equals.is_empty() || self.blanks.is_some();
        if self.has_cars {
            Some(Alphabet::Cars)
        } else if self.has_blocks() {
            Some(Alphabet::Letters)
        } else {
            has_tiles.then_some(Alphabet::Numbers)
        }
    }

    /// Reads a grid from the script. A closure is asked for one of `size`.
    pub fn grid(&self, arg: &Arg, size: Option<Size>) -> Result<Layout> {
        let alphabet = self.alphabet().unwrap_or(Alphabet::Numbers);
        if !arg.is_closure() {
            return formats::read_value(arg, alphabet, self.size);
        }
        let size = size.unwrap_or(self.default_size());
        formats::read_value(&for_size(arg, size)?, alphabet, Some(size))
    }

    fn default_size(&self) -> Size {
        self.size.or(self.default_size).unwrap_or(if self.has_cars {
            cars::SIZE
        } else {
            DEFAULT_SIZE
        })
    }

    /// The size that the script or `--size` insists on.
    fn asked_size(&self, options: &Options) -> Result<Option<Size>> {
        let goal = self.goal.as_ref().filter(|goal| !goal.is_closure());
        let goal = goal.map(|goal| self.grid(goal, None)).transpose()?;
        match (self.size.or(goal.map(|goal| goal.size)), options.size()?) {
            (Some(fixed), Some(asked)) if fixed != asked => {
                bail!("this variant is {fixed}, so it cannot be {asked}")
            }
            (fixed, asked) => Ok(fixed.or(asked)),
        }
    }

    fn wish(&self, options: &Options) -> Result<Option<Wish>> {
        let size = self.asked_size(options)?;
        let wish = options.text("goal").map(|text| Wish::parse(text, self.alphabet(), size));
        wish.transpose().context("--goal")
    }

    /// The position of `--start`, or else the script's.
    fn start_layout(&self, options: &Options) -> Result<Option<Layout>> {
        let size = self.asked_size(options)?;
        match (options.text("start"), &self.start) {
            (Some(text), _) => {
                formats::read_one(text, self.alphabet(), size).map(Some).context("--start")
            }
            (None, Some(arg)) => self.grid(arg, size).map(Some),
            (None, None) => Ok(None),
        }
    }

    /// The rules for `start`, which may bring a size, walls and blocks of its own.
    fn rules(
        &self,
        options: &Options,
        wish: Option<&Wish>,
        start: Option<&Layout>,
    ) -> Result<Rules<'static>> {
        let sizes =
            [start.map(|start| start.size), self.asked_size(options)?, wish.and_then(Wish::size)];
        let size = sizes.into_iter().flatten().next().unwrap_or(self.default_size());
        if let Some(other) = sizes.into_iter().flatten().find(|&other| other != size) {
            let first = if start.is_some() { "the position" } else { "the board" };
            let is_goal = wish.and_then(Wish::size) == Some(other);
            let second = if is_goal { "the goal is" } else { "the size should be" };
            bail!("{first} is {size}, but {second} {other}");
        }
        ensure!(size.area() > 1, "a sliding puzzle needs at least two cells");
        let mut buffer = [0; Rules::MAX_TABLES];
        let mut builder =
            RulesBuilder::new(&mut buffer).size(size).wrap(self.wraps[0], self.wraps[1]);
        let fences = graph::edges(&self.graph.fences, size, self.wraps)?;
        let gates = graph::edges(&self.graph.gates, size, self.wraps)?;
        builder = builder.neighbors(&self.graph.neighbors).fences(&fences).gates(&gates);
        let metric = options.choice("metric", METRICS)?;
        let blocks = start.filter(|start| start.alphabet == Alphabet::Letters);
        let goal = if self.has_blocks() || blocks.is_some() {
            self.refuse_tile_rules()?;
            let blocks =
                blocks.context("the rules are for blocks, but `blocks(layout)` sets out none")?;
            builder = builder.blocks(metric.or(self.metric).unwrap_or(Metric::Moves));
            builder = if self.is_lengthwise { builder.lengthwise() } else { builder };
            builder = if self.has_cars { builder.cars() } else { builder };
            goal::for_blocks(self, wish, blocks)?
        } else {
            ensure!(
                metric.is_none_or(|metric| metric == Metric::Steps),
                "--metric is for blocks; tiles count steps"
            );
            if let Some(rotate) = &self.turning {
                let [rows, columns] = turning_lines(rotate, size)?;
                builder = builder.lines(rows, columns);
            }
            goal::for_tiles(self, wish, size, start)?
        };
        let rules =
            builder.finish_with_goal(goal).map_err(|it| self.graph.locate(it, size, self.wraps));
        Ok(Rules::from_tables(intern(rules?.tables()))?)
    }

    fn refuse_tile_rules(&self) -> Result<()> {
        if let Some(call) = &self.turning {
            return Err(call.error("rows and columns cannot rotate under `blocks`"));
        }
        match self.equals.first().or(self.blanks.as_ref()) {
            Some(arg) => Err(arg.error("this is for numbered tiles, and cannot go with `blocks`")),
            None => Ok(()),
        }
    }

    fn position(
        &self,
        options: &Options,
        wish: Option<&Wish>,
        layout: &Layout,
    ) -> Result<SlidePuzzle> {
        let rules = self.rules(options, wish, Some(layout))?;
        // Among blocks, the script's walls go on the layout's blanks.
        let is_blocks = layout.alphabet == Alphabet::Letters;
        let walled = |(&label, wanted)| {
            if is_blocks && label == slide::BLANK && wanted == slide::WALL { wanted } else { label }
        };
        let labels: Vec<_> = layout.labels.iter().zip(rules.goal()).map(walled).collect();
        SlidePuzzle::new(rules, &labels)
    }

    fn own_position(&self, options: &Options) -> Result<Option<SlidePuzzle>> {
        let Some(layout) = self.start_layout(options)? else { return Ok(None) };
        let position = self.position(options, self.wish(options)?.as_ref(), &layout);
        position.map(Some).map_err(|cause| match &self.start {
            Some(arg) if options.text("start").is_none() && cause.is::<slide::PuzzleError>() => {
                arg.error(cause)
            }
            _ => cause,
        })
    }

    /// A position with the rules and the pieces that `options` ask for.
    fn sample(&self, options: &Options) -> Result<SlidePuzzle> {
        let size = options.size()?;
        let is_other_size =
            |start: &Layout| !self.has_blocks() && size.is_some_and(|size| size != start.size);
        if !self.start_layout(options)?.as_ref().is_some_and(is_other_size)
            && let Some(position) = self.own_position(options)?
        {
            return Ok(position);
        }
        let wish = self.wish(options)?;
        if self.has_cars {
            let size = self.asked_size(options)?.or(wish.as_ref().and_then(Wish::size));
            let layout = cars::red_alone(self, size.unwrap_or(self.default_size()))?;
            return self.position(options, wish.as_ref(), &layout);
        }
        let rules = self.rules(options, wish.as_ref(), None)?;
        SlidePuzzle::new(rules, &Layout::goal(rules).labels)
    }
}

/// `arg`, or if it is a closure, what it returns for a board of `size`.
pub fn for_size(arg: &Arg, size: Size) -> Result<Arg> {
    if !arg.is_closure() {
        return Ok(arg.clone());
    }
    let value = arg.call((i64::from(size.width()), i64::from(size.height())))?;
    if value.is_closure() { Err(value.expected("an array")) } else { Ok(value) }
}

impl Adapter for SlideVariant {
    fn size(&self) -> Size {
        self.sample(&Options::default()).map_or(self.default_size(), |sample| sample.rules().size())
    }

    fn tables(&self, options: &Options) -> Result<&'static [u8]> {
        Ok(self.sample(options)?.rules().tables())
    }

    fn puzzle(&self, options: &Options) -> Result<Option<Box<dyn Puzzle>>> {
        // With a distance, it only lends its pieces.
        let is_asked = ["distance", "difficulty"].iter().any(|name| options.text(name).is_some());
        let own = self.own_position(options)?.filter(|_| !is_asked);
        Ok(own.map(SlidePuzzle::boxed))
    }

    /// A goal in the file belongs to the position before it or, if the file opens with one, to
    /// those after it.
    fn read(&self, input: Input, options: &Options, sink: Sink<'_>) -> Result<()> {
        let asked = self.wish(options)?;
        let size = self.asked_size(options)?.or(asked.as_ref().and_then(Wish::size));
        let mut reader = Reader::new(input, self.alphabet(), size)?;
        let mut next = reader.next_entry()?;
        let goals_lead = next.as_ref().is_some_and(|entry| entry.is_goal);
        let mut written = None;
        while let Some(Entry { line, is_goal, mut layout }) = next {
            next = reader.next_entry()?;
            if is_goal && goals_lead {
                written = Some((line, layout.map(Wish::Grid)));
                continue;
            } else if is_goal {
                layout = Err(anyhow!("this goal follows another, with no position between them"));
            }
            if !goals_lead {
                let goal = next.take_if(|entry| entry.is_goal);
                written = goal.map(|goal| (goal.line, goal.layout.map(Wish::Grid)));
                next = if written.is_some() { reader.next_entry()? } else { next };
            }
            let position = match (layout, &asked, &written) {
                // The usual goal must not stand in for one that cannot be read.
                (Ok(_), None, Some((line, Err(cause)))) => {
                    Err(reader.error_at(*line, anyhow!("in the goal: {cause:#}")))
                }
                (layout, ..) => {
                    let wish = asked.as_ref().or_else(|| written.as_ref()?.1.as_ref().ok());
                    let position = layout.and_then(|layout| self.position(options, wish, &layout));
                    position.map_err(|cause| reader.error_at(line, cause))
                }
            };
            if sink(position.map(SlidePuzzle::boxed)).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn generator(&self, options: &Options) -> Result<Seeded<Box<dyn Puzzle>>> {
        let (sample, distance) = (self.sample(options)?, options.number("distance", 0..=u32::MAX)?);
        let (level, designs) =
            (options.choice("difficulty", cars::LEVELS)?, sample.rules().designs_cars());
        ensure!(
            level.is_none() || distance.is_none(),
            "`--difficulty` chooses a distance, so it cannot go with `--distance`"
        );
        let has_layout = self.start_layout(options)?.is_some();
        ensure!(
            designs || !self.has_cars || has_layout && level.is_none(),
            "a new car park is at most 8x8, does not wrap, and has one target"
        );
        let distance = distance.or(level.map(|it| search::distance_of(it, sample.rules())));
        // Nobody solves a whole shuffle in their head.
        let on_paper = Some(search::distance_of(Difficulty::default(), sample.rules()))
            .filter(|_| distance.is_none() && options.is_printed() && (designs || !self.has_cars));
        Ok(Box::new(move |seed, work| {
            let make = |distance| search::generate(&sample.0, distance, seed, work);
            // A small board may have no position that far away.
            let short = on_paper.and_then(|moves| make(Some(moves)).ok());
            Ok(short.map_or_else(|| make(distance), Ok)?.boxed())
        }))
    }

    fn levels(&self) -> Levels {
        let Ok(sample) = self.sample(&Options::default()) else { return NO_LEVELS };
        let has_size = self.asked_size(&Options::default()).is_ok_and(|size| size.is_some());
        let size = sample.rules().size().to_string();
        match SIZES.iter().find(|&&it| it == size) {
            _ if self.start.is_some() => NO_LEVELS,
            _ if sample.rules().designs_cars() => {
                Levels { names: cars::LEVEL_NAMES, usual: "medium", ..NO_LEVELS }
            }
            Some(usual) if !has_size => Levels { option: "size", names: SIZES, usual },
            _ => NO_LEVELS,
        }
    }

    fn paper_rules(&self, is_foreign: bool) -> Option<String> {
        match is_foreign {
            true => Some("Find moves that bring the pieces to their places in the goal.".into()),
            false => Some(about::on_paper(self.sample(&Options::default()).ok()?.rules())),
        }
    }

    fn caveats(&self) -> Vec<String> {
        Vec::from_iter(self.sample(&Options::default()).map(|it| about::caveat(it.rules()).into()))
    }
}
