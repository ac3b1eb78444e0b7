//! The one interface through which a front end uses any game.

use core::error::Error;
use core::fmt;

use crate::random::XorShiftRng;
use crate::task::done;
use crate::{Arena, Budget, Cell, Game, Job, Progress, Save, Task};

/// How hard a hint or a reply is thought about. A larger workspace never changes that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Effort {
    /// The least that gives a true move. A firmware that asks for no more links the least code.
    Least,
    /// Every technique, and as much search as a small chip can afford.
    #[default]
    Usual,
    /// As much as a desktop can afford.
    Most,
}

/// A game with its long work: making a puzzle, giving a hint, and playing the other side.
///
/// With [`Game`] for moves and the scene, [`Save`] and [`History`](crate::History), this is all
/// that a front end needs. A [`Session`](crate::Session) puts them together.
pub trait Playable: Game + Save {
    /// What holds for every puzzle of a variant.
    type Rules: Copy;
    /// One instance.
    type Puzzle: Clone;
    /// What a new puzzle should be like. The default suits any rules.
    type Options: Default;
    /// The making of a puzzle. The game is not fit to play until that has succeeded.
    type Generating: for<'g> Job<&'g mut Self, Output = Result<(), Self::GenerateError>>;
    /// Why no puzzle was made.
    type GenerateError: Error + Copy;
    /// The search for a hint or a reply, which [`think`](Self::think) advances.
    type Thinking;
    /// A move, and the reason for it.
    type Hint: Advice<Self>;
    /// Why there is no hint or reply.
    type HintError: Error + Copy;

    /// A game under `rules`, in which to make a puzzle or restore a save.
    ///
    /// # Errors
    ///
    /// If the rules ask for a larger board than this type holds.
    fn under(rules: Self::Rules) -> Result<Self, Self::GenerateError>;

    /// The puzzle, without the moves that were made in it.
    fn puzzle(&self) -> &Self::Puzzle;

    /// The bytes of workspace that making puzzles like this one takes, and thinking about them with `effort`.
    fn memory(&self, effort: Effort) -> usize;

    /// Begins to replace the puzzle with another under the same rules.
    fn generating(&self, options: Self::Options, rng: XorShiftRng) -> Self::Generating;

    /// Begins what must be made before `m` can be played, if anything: as the first click lays the mines.
    fn preparing(&self, _m: Self::Move, _rng: XorShiftRng) -> Option<Self::Generating> {
        None
    }

    /// Begins a hint.
    fn hinting(view: Self::View<'_>, effort: Effort) -> Self::Thinking;

    /// Begins the computer's move, in a game for two. `seed` varies its play.
    fn replying(_view: Self::View<'_>, _effort: Effort, _seed: u32) -> Option<Self::Thinking> {
        None
    }

    /// Takes a [step](Job::step) of `job`, which sees no more than a player does.
    fn think(
        job: &mut Self::Thinking,
        view: Self::View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Self::Hint, Self::HintError>>;

    /// The same, where only the [parts](crate::parts) that `PARTS` names need be linked.
    fn think_with<const PARTS: u32>(
        job: &mut Self::Thinking,
        view: Self::View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Self::Hint, Self::HintError>> {
        Self::think(job, view, arena, budget)
    }

    /// Likewise a step of making a puzzle.
    fn generate_with<const PARTS: u32>(
        &mut self,
        job: &mut Self::Generating,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), Self::GenerateError>> {
        job.step(self, arena, budget)
    }
}

/// A hint in a game of `G`. Each method takes the view that the hint was found for.
pub trait Advice<G: Game> {
    /// The move to make.
    fn advised(&self) -> G::Move;

    /// Hands `visit` the cells to look at.
    fn cells(&self, view: G::View<'_>, visit: &mut dyn FnMut(Cell));

    /// Writes the reason in whole sentences. A firmware that never calls this links no words.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    fn explain(&self, view: G::View<'_>, out: &mut dyn fmt::Write) -> fmt::Result;
}

/// Makes a puzzle, for a caller who waits for it. Each game has a name for its own.
#[must_use]
pub struct Generator<'w, G: Playable> {
    pub(crate) work: Result<(G, G::Generating), G::GenerateError>,
    arena: Arena<'w>,
}

impl<'w, G: Playable> Generator<'w, G> {
    /// Prepares to make a puzzle under `rules`.
    // Out of line, so that its copies of the game do not stay on a small stack.
    #[inline(never)]
    pub fn new(
        rules: G::Rules,
        options: G::Options,
        rng: XorShiftRng,
        workspace: impl Into<Arena<'w>>,
    ) -> Self {
        match G::under(rules) {
            Ok(game) => {
                let job = game.generating(options, rng);
                Self { work: Ok((game, job)), arena: workspace.into() }
            }
            Err(error) => Self { work: Err(error), arena: workspace.into() },
        }
    }
}

impl<G: Playable> Task for Generator<'_, G> {
    type Output = Result<G::Puzzle, G::GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        /// Out of line, so that no step has a copy of the puzzle under it on the stack.
        #[inline(never)]
        fn copy<G: Playable, E>(game: &G) -> Progress<Result<G::Puzzle, E>> {
            Progress::Done(Ok(game.puzzle().clone()))
        }
        match &mut self.work {
            Ok((game, job)) => match done!(job.step(game, self.arena.lend(), budget)) {
                Ok(()) => copy(game),
                Err(error) => Progress::Done(Err(error)),
            },
            Err(error) => Progress::Done(Err(*error)),
        }
    }
}
