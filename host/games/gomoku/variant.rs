//! A variant as its script describes it.

use anyhow::{Result, ensure};
use gridlet_core::gomoku::{self, Difficulty, Outcome, Rules, RulesBuilder};
use gridlet_core::{Game, Playable, Size, random};

use super::puzzle::GomokuPuzzle;
use super::think::{self, Reach};
use super::{DIFFICULTIES, GAME, formats, lasting, position};
use crate::games::{Adapter, Levels, Play, Puzzle, Seeded, Sink};
use crate::input::Input;
use crate::options::Options;
use crate::script::{Arg, Call};
use crate::work::Work;

/// The stones of a random opening, where the board has room.
const USUAL_STONES: u16 = 3;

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
        let build = |steps: &[(Step, Call)]| -> Result<_> {
            // Each of these says which runs win. A default gives way to renju, but `wins` must
            // come after it, to be refused.
            let mut steps = steps.to_vec();
            steps.sort_by_key(|(_, call)| (call.name() != "default_wins", call.name() != "renju"));
            let mut buffer = vec![0; 8 * Rules::MAX_TABLES];
            let start = RulesBuilder::new(&mut buffer).size(size);
            let rules =
                steps.iter().try_fold(start, |rules, (step, call)| step(rules, call, size))?;
            Ok(rules.finish().and_then(lasting))
        };
        let error = match build(&self.steps)? {
            Ok(rules) => return Ok(rules),
            Err(error) => error,
        };
        // The call to blame is the last one without which the error goes away.
        for (earlier, (_, call)) in self.steps.iter().enumerate().rev() {
            if build(&self.steps[..earlier])? != Err(error) {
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

    /// What a game starts from: the givens, or else an empty board.
    fn opening(&self, options: &Options) -> Result<GomokuPuzzle> {
        let Some(givens) = &self.givens else { return self.board(options) };
        self.read_givens(givens, options).map_err(|error| givens.error(format!("{error:#}")))
    }

    fn read_givens(&self, givens: &Arg, options: &Options) -> Result<GomokuPuzzle> {
        let input = Input::from_text("the givens", givens.text()?.replace('/', "\n"));
        let mut records = Vec::new();
        formats::read(input, self, options, &mut |record| {
            records.push(record);
            std::ops::ControlFlow::Continue(())
        })?;
        let mut records = records.into_iter().collect::<Result<Vec<_>>>()?;
        ensure!(records.len() == 1, "the givens hold {} positions, not one", records.len());
        Ok(records.remove(0))
    }
}

impl Adapter for GomokuVariant {
    fn size(&self) -> Size {
        self.size.as_ref().map_or(Rules::CLASSIC.size(), |size| size.0)
    }

    fn tables(&self, options: &Options) -> Result<&'static [u8]> {
        Ok(self.opening(options)?.start.rules().tables())
    }

    fn puzzle(&self, options: &Options) -> Result<Option<Box<dyn Puzzle>>> {
        self.givens.as_ref().map(|_| Ok(Box::new(self.opening(options)?) as _)).transpose()
    }

    fn read(&self, input: Input, options: &Options, sink: Sink<'_>) -> Result<()> {
        formats::read(input, self, options, &mut |record| {
            sink(record.map(|record| Box::new(record) as _))
        })
    }

    fn levels(&self) -> Levels {
        Levels {
            option: "opponent",
            names: &["beginner", "easy", "medium", "hard", "expert", "none"],
            usual: "medium",
        }
    }

    fn paper_rules(&self, is_foreign: bool) -> Option<String> {
        // A script says in its own words how its game is won.
        let rules = if self.steps.is_empty() && !is_foreign { GAME.about } else { "" };
        let task =
            "Where a diagram asks for a win, find the moves that win whatever the other side does.";
        Some(format!("{rules} {task}").trim_start().to_owned())
    }

    fn generator(&self, options: &Options) -> Result<Seeded<Box<dyn Puzzle>>> {
        let empty = self.board(options)?;
        let size = empty.start.view().size();
        let area = size.area() as u16;
        let (stones, usual) = (options.number("stones", 0..=area - 1)?, gomoku::Options::default());
        // An opening is nothing to solve on paper.
        let printed = (options.is_printed() && stones.is_none()).then_some(Difficulty::Easy);
        let grade = options.choice("difficulty", &DIFFICULTIES)?.or(printed);
        let (wanted, bytes) = match grade {
            None => (usual.with_stones(stones.unwrap_or(USUAL_STONES.min(area / 4))), 0),
            Some(grade) => {
                ensure!(stones.is_none(), "--stones and --difficulty cannot be combined");
                ensure!(*grade.stones().start() < area, "the board is too small for so long a win");
                (usual.with_difficulty(grade), Difficulty::memory(size))
            }
        };
        Ok(Box::new(move |seed, work| {
            let mut game = empty.start.clone();
            let job = game.generating(wanted, random::seeded(seed));
            work.generate(&mut game, job, bytes..=bytes)?;
            let mut puzzle = GomokuPuzzle::new(game, empty.has_fixed_size);
            if let Some(grade) = grade {
                let found = think::solve(puzzle.start.view(), Reach::within(50_000), &[], work)?;
                let stones = found.outcome.and_then(Outcome::win).map_or(area, |win| win.stones);
                puzzle.problem = Some(stones.min(*grade.stones().end()));
            }
            Ok(Box::new(puzzle))
        }))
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
        self.opening(options)?.start(options, seed)
    }
}
