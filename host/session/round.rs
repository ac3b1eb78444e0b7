//! One puzzle being played: its turns, with undo and the variant's hooks.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Status;

use super::clock::{Clock, tenths};
use super::read_puzzles;
use super::turns::Turns;
use crate::games::{Effect, Move, Play, Puzzle, Search};
use crate::input::Input;
use crate::notation::Words;
use crate::options::Options;
use crate::render::{Canvas, style};
use crate::variant::{Id, Position, Variant};
use crate::work::{self, Resources, Work};

/// A save spells out the moves of a turn that has fewer, and otherwise holds its command.
const MANY_MOVES: usize = 16;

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

    /// The moves that the rules and the hooks allow.
    pub fn legal_moves(&self) -> Result<Vec<Move>> {
        let mut allowed = Vec::new();
        if !self.position.status().is_over() {
            for m in self.position.play.game().legal_moves() {
                if self.variant.hooks.objection(&self.position, m)?.is_none() {
                    allowed.push(m);
                }
            }
        }
        Ok(allowed)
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

    pub(super) fn words(&self, arguments: &[String]) -> Words {
        Words::new(arguments, self.variant.game.notation, self.position.size())
    }

    /// Carries out one of the game's own commands.
    pub fn command(&mut self, name: &str, arguments: &[String]) -> Result<Effect> {
        let (mut words, work) = (self.words(arguments), self.work()?);
        self.attempt(|round| {
            let mut effect =
                round.search(&work, |play, search| play.command(name, &mut words, search))?;
            words.end()?;
            // Under hooks, the same command may come to other moves when they are not asked.
            let is_repeatable =
                effect.moves.len() >= MANY_MOVES && !round.variant.hooks.have_a_say();
            let typed = is_repeatable
                .then(|| format!("{name} {}", round.words(arguments).rest().join(" ")));
            round.take_turn(&mut effect, typed, &work)?;
            round.aided |= effect.is_help;
            Ok(effect)
        })
    }

    /// Whether the game understands one of its own commands, typed as `line`, and allows it.
    pub fn takes(&self, line: &str) -> bool {
        let line: Vec<_> = line.split(' ').map(str::to_owned).collect();
        let (mut play, work) = (dyn_clone::clone_box(&*self.position.play), Work::default());
        play.command(&line[0], &mut self.words(&line[1..]), &Search::new(&work)).is_ok()
    }

    /// Makes `m` as a turn, though it may have been found in another position.
    pub fn play(&mut self, m: Move) -> Result<Effect> {
        let mut effect = Effect::moves([self.position.play.game().adopt(m)?]);
        self.attempt(|round| round.take_turn(&mut effect, None, &round.work()?))?;
        Ok(effect)
    }

    /// Runs `change`, and puts the position back if it fails.
    pub(super) fn attempt<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.position.clone();
        change(self).inspect_err(|_| self.position = before)
    }

    /// Lets the game look for moves, among those that the hooks allow.
    pub(super) fn search<T>(
        &mut self,
        work: &Work,
        look: impl FnOnce(&mut dyn Play, &Search<'_>) -> Result<T>,
    ) -> Result<T> {
        let before = self.position.clone();
        self.variant.hooks.referee(&before, work, |search| look(self.position.play_mut(), search))
    }

    /// Makes the moves of `effect` and the computer's reply, and leaves in it all that were made.
    pub(super) fn take_turn(
        &mut self,
        effect: &mut Effect,
        typed: Option<String>,
        work: &Work,
    ) -> Result<()> {
        let Some((&first, rest)) = effect.moves.split_first() else { return Ok(()) };
        let (start, meant) = (self.position.history.count(), effect.moves.len());
        self.make(first, work)?;
        for &m in rest {
            if !self.position.status().is_over() {
                work::check_interrupt()?;
                self.make(m, work)?;
            }
        }
        self.let_computer_reply(work)?;
        effect.moves = self.position.history.since(start).collect();
        self.end_turn(typed.filter(|_| effect.moves.len() == meant));
        Ok(())
    }

    pub(super) fn make(&mut self, m: Move, work: &Work) -> Result<()> {
        ensure!(self.position.ruling.outcome.is_none(), "the game is over");
        // The rules speak first: a hook sees only moves that they allow.
        let before = self.variant.hooks.forbid_moves().then(|| self.position.clone());
        self.position.play_mut().play(m, work)?;
        if let Some(before) = before
            && let Some(objection) = self.variant.hooks.objection(&before, m)?
        {
            self.position = before;
            bail!(Forbidden(objection));
        }
        self.position.history.push(m);
        self.variant.hooks.react(&mut self.position, m)
    }

    fn let_computer_reply(&mut self, work: &Work) -> Result<()> {
        while !self.position.status().is_over()
            && let Some(m) = self.search(work, |play, search| play.reply(search))?
        {
            self.make(m, work)?;
        }
        Ok(())
    }

    /// Records the moves made since the last turn as a new one.
    pub(super) fn end_turn(&mut self, command: Option<String>) {
        self.turns.push(&self.position, command);
        self.arrive();
    }

    /// Takes back `count` turns, or as many as there are. Before the first, it takes back a restart.
    pub fn undo(&mut self, count: usize) -> Result<()> {
        if let Some(turns) = self.before_restart.take_if(|_| self.turns.played() == 1) {
            return self.go_among(turns.played(), turns);
        }
        ensure!(self.turns.played() > 1, "there is nothing to undo");
        self.go_to(self.turns.played().saturating_sub(count).max(1))
    }

    pub fn redo(&mut self, count: usize) -> Result<()> {
        ensure!(self.turns.undone() > 0, "there is nothing to redo");
        self.go_to(self.turns.played() + count.min(self.turns.undone()))
    }

    /// Undoes every turn. They can be redone until a new move is made.
    pub fn restart(&mut self) -> Result<()> {
        let before = (self.turns.played() > 1).then(|| self.turns.clone());
        self.go_to(1)?;
        self.before_restart = before.or(self.before_restart.take());
        Ok(())
    }

    pub(super) fn go_to(&mut self, played: usize) -> Result<()> {
        self.go_among(played, self.turns.clone())
    }

    fn go_among(&mut self, played: usize, mut turns: Turns) -> Result<()> {
        let position = turns.go_to(played, &self.position, &self.resources.work(Duration::MAX))?;
        self.aided |= self.position.status().is_over();
        (self.turns, self.position) = (turns, position);
        self.is_given_up = false;
        self.arrive();
        Ok(())
    }

    /// Whether a move has been made, even if it was taken back.
    pub fn has_begun(&self) -> bool {
        self.turns.played() + self.turns.undone() > 1
    }

    fn arrive(&mut self) {
        self.hint_steps = 0;
        self.pause(false);
    }

    /// Stops the clock, or lets it run as it should.
    pub fn pause(&mut self, is_paused: bool) {
        let is_waiting = self.position.play.is_race() && !self.has_begun();
        self.clock.run(!is_paused && !is_waiting && !self.position.status().is_over());
    }
}

/// A move that a hook refused, with its reason.
#[derive(Debug)]
pub(super) struct Forbidden(String);

impl std::fmt::Display for Forbidden {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Forbidden {}
