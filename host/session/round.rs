//! One puzzle being played: how it starts, and what is kept of it.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};

use super::clock::Clock;
use super::read_puzzles;
use super::turns::Turns;
use crate::games::{Play, Puzzle};
use crate::input::Input;
use crate::options::Options;
use crate::variant::{Id, Position, Variant};
use crate::work::{Resources, Work};

#[derive(Clone)]
pub struct Round {
    pub variant: Rc<Variant>,
    pub options: Options,
    pub seed: u64,
    pub position: Position,
    /// What the reader said of the file that it was loaded from.
    pub notes: Vec<String>,
    pub(super) turns: Turns,
    /// How many steps of this position's hint have been shown.
    pub(super) hint_steps: usize,
    /// Whether a hint, `solve` or an undo after the end has helped, which rules out a best time.
    pub aided: bool,
    /// Whether its end is in the player's record, where a game counts once.
    pub(super) is_recorded: bool,
    /// Whether `solve` has made the moves on the board, so that a win is not the player's.
    pub(super) is_given_up: bool,
    /// The turns as they stood at the last restart, for `undo`.
    pub(super) before_restart: Option<Turns>,
    pub clock: Clock,
    pub resources: Resources,
    /// The file in which it is kept for `resume`.
    pub(super) kept_as: Option<PathBuf>,
}

/// The seed of `--seed`, or else a random one that is short enough to type.
pub fn fresh_seed(options: &Options) -> Result<u64> {
    let given = options.number("seed", 0..=u64::MAX)?;
    Ok(given.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000))
}

impl Round {
    /// Starts the puzzle of `--id`, the script's own, or a fresh one.
    pub fn new(
        mut variant: Rc<Variant>,
        options: Options,
        previous: Option<&Self>,
        resources: &Resources,
    ) -> Result<Self> {
        let (seed, work) = (fresh_seed(&options)?, resources.work(options.time()?));
        let previous = previous.map(|round| &*round.position.play);
        let play = match options.text("id") {
            Some(id) => {
                let (puzzle, rules) = Id::open(id, variant.game)?;
                variant = variant.described(rules);
                variant.start(&*puzzle, &options, seed)?
            }
            None if variant.hooks.may_end_game()
                && let Some(own) = variant.adapter.puzzle(&options)? =>
            {
                variant.start(&*own, &options, seed)?
            }
            None => variant.adapter.start(&options, seed, previous, &work)?,
        };
        drop(work);
        Self::blank(variant, options, seed, play, resources).begin()
    }

    /// Starts the puzzle of a file that `--puzzle` counts to, or else the first.
    pub fn load(
        variant: Rc<Variant>,
        path: &Path,
        options: Options,
        resources: &Resources,
    ) -> Result<Self> {
        let wanted = options.number("puzzle", 1..=u64::MAX)?.unwrap_or(1);
        let (mut count, mut found) = (0, None);
        let input = Input::given(path)?;
        let (name, notes) = (input.name().to_owned(), input.notes.clone());
        read_puzzles(&variant, input, &options, &mut |puzzle| {
            count += 1;
            found = (count == wanted).then_some(puzzle);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let (puzzle, rules) =
            found.with_context(|| format!("{name} holds only {count} puzzles"))??;
        let (variant, seed) = (variant.described(rules), fresh_seed(&options)?);
        let play = variant.start(&*puzzle, &options, seed)?;
        Ok(Self {
            notes: notes.take(),
            ..Self::blank(variant, options, seed, play, resources).begin()?
        })
    }

    /// Starts `puzzle` under the same variant.
    pub fn with_puzzle(&self, puzzle: &dyn Puzzle, options: Options) -> Result<Self> {
        let play = self.variant.start(puzzle, &options, self.seed)?;
        Self::blank(self.variant.clone(), options, self.seed, play, &self.resources).begin()
    }

    /// A round in which nothing has happened yet, not even the hooks' first ruling.
    pub(super) fn blank(
        variant: Rc<Variant>,
        options: Options,
        seed: u64,
        play: Box<dyn Play>,
        resources: &Resources,
    ) -> Self {
        Self {
            position: Position::new(variant.game, play),
            variant,
            options,
            seed,
            notes: Vec::new(),
            turns: Turns::default(),
            hint_steps: 0,
            aided: false,
            is_recorded: false,
            is_given_up: false,
            before_restart: None,
            clock: Clock::default(),
            resources: resources.clone(),
            kept_as: None,
        }
    }

    fn begin(mut self) -> Result<Self> {
        self.replay_record()?;
        self.let_computer_reply(&self.work()?)?;
        self.end_turn(None);
        Ok(self)
    }

    /// Gets the hooks' first ruling, and makes the moves of a loaded record under them.
    pub(super) fn replay_record(&mut self) -> Result<()> {
        let work = self.work()?;
        self.variant.hooks.begin(&mut self.position)?;
        for (number, m) in (1..).zip(self.position.play.record()) {
            self.end_turn(None);
            let made = self.make(m, &work);
            made.with_context(|| format!("move {number}, `{}`", self.position.play.spell(m)))?;
        }
        Ok(())
    }

    pub fn id(&self) -> Result<String> {
        Id::spell(&self.variant, &*self.position.play.puzzle())
    }

    /// The level of the opponent or of the puzzle, as far as it was asked for by name.
    pub fn level(&self) -> String {
        let asked = self.options.text("difficulty").map(|_| self.variant.level(&self.options));
        asked.or(self.position.play.opponent().map(|(_, level)| level)).unwrap_or_default()
    }

    /// Another game that stands as this one does.
    #[must_use]
    pub fn copy(&self) -> Self {
        Self { kept_as: None, ..self.clone() }
    }

    pub fn work(&self) -> Result<Work> {
        Ok(self.resources.work(self.options.time()?))
    }

    /// Records the moves made since the last turn as a new one.
    pub(super) fn end_turn(&mut self, command: Option<String>) {
        self.turns.push(&self.position, command);
        self.arrive();
    }

    /// Whether a move has been made, even if it was taken back.
    pub fn has_begun(&self) -> bool {
        self.turns.played() + self.turns.undone() > 1
    }

    pub(super) fn arrive(&mut self) {
        self.hint_steps = 0;
        self.pause(false);
    }

    /// Stops the clock, or lets it run as it should.
    pub fn pause(&mut self, is_paused: bool) {
        let is_waiting = self.position.play.is_race() && !self.has_begun();
        self.clock.run(!is_paused && !is_waiting && !self.position.status().is_over());
    }
}
