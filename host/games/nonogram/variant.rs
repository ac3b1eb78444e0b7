//! A nonogram variant, as its script describes it.

use std::any::Any;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use gridlet_core::nonogram::{
    Challenge, Difficulty, MAX_COLORS, Points, Rules, RulesBuilder, RulesError, RunPlace,
};
use gridlet_core::{Size, Symmetry};

use super::design::Design;
use super::formats::{self, Reading};
use super::gallery::Gallery;
use super::make::{Recipe, Source};
use super::play::NonogramPlay;
use super::puzzle::NonogramPuzzle;
use super::reports::DIFFICULTIES;
use super::sheet::Sheet;
use super::terms::amended;
use crate::games::{Adapter, Levels, Play, Puzzle, Seeded, Sink};
use crate::input::Input;
use crate::options::Options;
use crate::script::{Arg, Call};
use crate::work::Work;

const DEFAULT_SIZE: Size = Size::of::<10, 10>();
/// Smaller boards hardly ever need search.
const HARD_SIZE: Size = Size::of::<20, 20>();
const CHALLENGE_SIZE: Size = Size::of::<5, 5>();

#[derive(Clone, Default)]
pub struct NonogramVariant {
    pub size: Option<Size>,
    pub gap: Option<u8>,
    pub colors: Option<u8>,
    pub symmetries: Vec<(Symmetry, Call)>,
    pub hidden: Vec<Arg>,
    pub hidden_share: Option<u8>,
    pub revealed: Option<u16>,
    pub lives: Option<u8>,
    pub points: Option<Points>,
    pub design: Option<Design>,
    pub givens: Option<Arg>,
}

impl NonogramVariant {
    fn rules(&self, options: &Options) -> Result<Rules<'static>> {
        let colors = options.number("colors", 1..=MAX_COLORS)?.or(self.colors).unwrap_or(1);
        if let Some((size, asked)) = self.size.zip(options.size()?) {
            ensure!(asked == size, "--size {asked} conflicts with this variant, which is {size}");
        }
        // The builder's closure cannot fail, so the first error waits for it to finish.
        let mut failure = None;
        let rules = amended(Rules::CLASSIC, |builder| {
            let builder = builder
                .gap(self.gap.unwrap_or(1))
                .colors(colors)
                .hide_share(self.hidden_share.unwrap_or(100))
                .reveal(self.revealed.unwrap_or(0))
                .lives(self.lives.unwrap_or(0));
            let builder = self.size.into_iter().fold(builder, RulesBuilder::size);
            let builder = self.points.into_iter().fold(builder, RulesBuilder::points);
            let builder = self.symmetries.iter().fold(builder, |it, &(kind, _)| it.symmetry(kind));
            let hides = |run| {
                failure.is_none() && self.hides(run).map_err(|it| failure = Some(it)) == Ok(true)
            };
            if self.may_hide() { builder.hide(hides) } else { builder }
        });
        failure.map_or(Ok(()), Err)?;
        rules.map_err(|cause| match self.symmetries.last() {
            Some((_, call)) if cause == RulesError::NotSquare => call.error(cause),
            _ => cause.into(),
        })
    }

    fn may_hide(&self) -> bool {
        !self.hidden.is_empty() || self.hidden_share.is_some()
    }

    fn hides(&self, run: RunPlace) -> Result<bool> {
        let run = rhai::Map::from([
            ("length".into(), i64::from(run.length).into()),
            ("line".into(), (if run.is_in_row { "row" } else { "column" }).into()),
            ("first".into(), run.is_first.into()),
            ("last".into(), run.is_last.into()),
        ]);
        for test in &self.hidden {
            if test.call((run.clone(),))?.truth()? {
                return Ok(true);
            }
        }
        Ok(self.hidden.is_empty())
    }

    /// The script's own puzzle.
    fn sheet(&self, rules: Rules<'static>, options: &Options) -> Result<Option<Sheet>> {
        let Some(design) = &self.design else {
            let alone = |givens: &Arg| Err(givens.error("givens need a `picture` or `clues`"));
            return self.givens.as_ref().map_or(Ok(None), alone);
        };
        let size = options.size()?.or(self.size).unwrap_or(DEFAULT_SIZE);
        let sheet = design.sheet(rules, size, self.givens.as_ref())?;
        let (own, asked) = (sheet.size, options.size()?.unwrap_or(sheet.size));
        ensure!(
            own == asked,
            "--size {asked} conflicts with this variant's puzzle, which is {own}"
        );
        Ok(Some(sheet))
    }

    fn reading(&self, options: &Options) -> Result<Reading> {
        Ok(Reading { rules: self.rules(options)?, size: options.size()?.or(self.size) })
    }

    /// The built-in pictures, if they are asked for or `are_usual` here, and some suit the rules.
    fn gallery(
        &self,
        options: &Options,
        are_usual: bool,
        size: Size,
        difficulty: Difficulty,
    ) -> Result<Option<Gallery>> {
        let (is_asked, is_refused) = (options.is_on("pictures"), options.is_on("random"));
        ensure!(!is_asked || !is_refused, "--pictures and --random cannot be combined");
        let rules = self.rules(options)?;
        let shapes_pictures = rules.colors() > 1
            || !self.symmetries.is_empty()
            || self.may_hide()
            || self.revealed.is_some();
        let is_wanted = (is_asked || are_usual) && !is_refused && !shapes_pictures;
        let gallery = is_wanted.then(|| Gallery::of(rules, size, difficulty)).transpose()?;
        let gallery = gallery.filter(|it| it.len() >= if is_asked { 1 } else { Gallery::FEWEST });
        ensure!(
            gallery.is_some() || !is_asked,
            "no built-in picture suits these rules, this size and this level; they are in one \
             colour, with sides from 10 to 25, and most are easy"
        );
        Ok(gallery)
    }

    fn recipe(&self, options: &Options, is_for_people: bool) -> Result<Recipe> {
        let (rules, difficulty) =
            (self.rules(options)?, options.choice("difficulty", DIFFICULTIES)?);
        let wants_givens = options.is_on("givens");
        let source = if let Some(path) = options.text("from") {
            ensure!(
                wants_givens || difficulty.is_none(),
                "with --from, --difficulty needs --givens"
            );
            let input = Input::open(Path::new(path))?;
            let notes = input.notes.clone();
            let sheet = formats::read_picture(input, self.reading(options)?)?;
            notes.take().iter().for_each(|note| eprintln!("note: {note}"));
            Source::Picture(sheet, wants_givens.then_some(difficulty.unwrap_or(Difficulty::Search)))
        } else if wants_givens {
            bail!("--givens needs --from PICTURE; a random puzzle is unique without any");
        } else {
            match self.sheet(rules, options)? {
                Some(sheet) if sheet.picture.is_some() => {
                    Source::Picture(sheet, Some(difficulty.unwrap_or(Difficulty::Line)))
                }
                sheet => {
                    let difficulty = difficulty.unwrap_or(Difficulty::Line);
                    let usual =
                        if difficulty == Difficulty::Search { HARD_SIZE } else { DEFAULT_SIZE };
                    let size = options.size()?.or(self.size).or(sheet.map(|sheet| sheet.size));
                    let size = size.unwrap_or(usual);
                    let gallery = self.gallery(options, is_for_people, size, difficulty)?;
                    match gallery {
                        Some(gallery) => Source::Gallery(gallery, difficulty),
                        None => Source::Random(size, difficulty),
                    }
                }
            }
        };
        Ok(Recipe { rules, source })
    }

    /// The challenge that `new` begins or goes on with, and the size of the round before.
    fn challenge(
        &self,
        options: &Options,
        previous: Option<&dyn Play>,
    ) -> Result<Option<(Challenge, Size)>> {
        let (is_asked, is_left) = (options.is_on("challenge"), options.is_on("casual"));
        ensure!(!is_asked || !is_left, "--challenge and --casual cannot be combined");
        let rules = self.rules(options)?;
        let round = previous.and_then(|play| (play as &dyn Any).downcast_ref::<NonogramPlay>());
        let round = round.filter(|round| !is_left && (is_asked || round.puzzle.rules == rules));
        let going = round.and_then(|round| Some((round.challenge?, round.puzzle.sheet.size)));
        let going = going.filter(|(challenge, _)| !challenge.is_over());
        Ok(going.or(is_asked.then_some((Challenge::new(), CHALLENGE_SIZE))))
    }
}

impl Adapter for NonogramVariant {
    fn size(&self) -> Size {
        let plain = Options::default();
        let own = || Some(self.sheet(self.rules(&plain).ok()?, &plain).ok()??.size);
        self.size.or_else(|| self.design.as_ref().and_then(|_| own())).unwrap_or(DEFAULT_SIZE)
    }

    fn tables(&self, options: &Options) -> Result<&'static [u8]> {
        let rules = self.rules(options)?;
        match (self.sheet(rules, options)?, options.size()?) {
            // A script's own puzzle has its size with it.
            (None, Some(size)) => Ok(amended(rules, |builder| builder.size(size))?.tables()),
            _ => Ok(rules.tables()),
        }
    }

    fn levels(&self) -> Levels {
        let is_fixed = self.size.is_some() || self.design.is_some();
        let names: &[_] = if is_fixed { &[] } else { &["10x10", "15x15", "20x20", "25x25"] };
        Levels { option: "size", names, usual: "10x10" }
    }

    fn puzzle(&self, options: &Options) -> Result<Option<Box<dyn Puzzle>>> {
        let rules = self.rules(options)?;
        let sheet = self.sheet(rules, options)?;
        Ok(sheet.map(|sheet| Box::new(NonogramPuzzle::trusted(rules, sheet)) as _))
    }

    fn read(&self, input: Input, options: &Options, sink: Sink<'_>) -> Result<()> {
        formats::read(input, self.reading(options)?, &mut |puzzle| {
            sink(puzzle.map(|puzzle| Box::new(puzzle) as _))
        })
    }

    fn generator(&self, options: &Options) -> Result<Seeded<Box<dyn Puzzle>>> {
        let recipe = self.recipe(options, options.is_printed())?;
        let is_authoring = options.text("from").is_some();
        Ok(Box::new(move |seed, work| {
            let puzzle = recipe.make(seed, work)?;
            if let Some(verdict) = puzzle.verdict.as_ref().filter(|_| is_authoring) {
                let advice = match (verdict.is_unique(), puzzle.sheet.givens.len()) {
                    (false, _) => " --givens makes it unique.".into(),
                    (true, 0) => String::new(),
                    (true, givens) => format!(" Cells given away: {givens}."),
                };
                eprintln!("{}{advice}", verdict.summary());
            }
            Ok(Box::new(puzzle))
        }))
    }

    fn start(
        &self,
        options: &Options,
        seed: u64,
        previous: Option<&dyn Play>,
        work: &Work,
    ) -> Result<Box<dyn Play>> {
        let (challenge, last_size) = self.challenge(options, previous)?.unzip();
        let mut options = options.clone();
        if let (Some(mut trial), Some(last_size)) = (challenge, last_size) {
            let size = options.size()?.or(self.size).unwrap_or(last_size);
            if let Err(error) = trial.begin_round(self.rules(&options)?, size) {
                bail!("{error}; `new nonogram --casual` leaves the challenge");
            }
            options.set("size", size);
        }
        let rules = self.rules(&options)?;
        let puzzle = match self.sheet(rules, &options)?.filter(|_| options.text("from").is_none()) {
            Some(sheet) => NonogramPuzzle::trusted(rules, sheet),
            None => self.recipe(&options, true)?.make(seed, work)?,
        };
        Ok(Box::new(NonogramPlay::new(puzzle, challenge, work)?))
    }

    fn paper_rules(&self, is_foreign: bool) -> Option<String> {
        let hidden =
            if is_foreign || self.may_hide() { " A ? is a run of any length." } else { "" };
        Some(format!(
            "Fill cells to uncover a picture. The numbers beside each row and above each column are \
             the lengths of its runs of filled cells, in order. Two runs of one colour never touch.{hidden}"
        ))
    }

    fn caveats(&self) -> Vec<String> {
        let caveats = [
            (
                !self.symmetries.is_empty(),
                "The symmetry shapes generated pictures; the clues alone settle each of them.",
            ),
            (
                self.may_hide(),
                "A ? stands for any length. Where too many are hidden, generated puzzles have givens.",
            ),
            (
                self.lives.is_some() || self.points.is_some(),
                "Marks are judged, so only puzzles with one solution can be played. Undo takes \
                 back what a mark cost.",
            ),
        ];
        caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()).collect()
    }
}
