//! A game with its undo, its opponent and its work in hand, for a main loop.

use crate::task::done;
use crate::{
    Advice, Arena, Budget, Effort, FormatError, History, Playable, Player, Progress, parts, random,
};

/// Any game, played a frame at a time. It remembers its last `DEPTH` moves.
///
/// No call takes long but [`step`](Self::step), which keeps to its budget. A call that changes the
/// game drops a hint or a reply that was under way.
pub struct Session<G: Playable, const DEPTH: usize> {
    history: History<G, DEPTH>,
    work: Work<G>,
    /// The colour that the computer begins with, in a game for two.
    pub computer: Option<Player>,
    /// For whatever play leaves to chance. A new game sets it.
    pub seed: u32,
}

enum Work<G: Playable> {
    None,
    /// With the move that waits for it.
    Generating(G::Generating, Option<G::Move>),
    Hinting(G::Thinking),
    Replying(G::Thinking),
}

/// What long work came to.
pub enum Event<G: Playable> {
    /// There was nothing to do.
    Idle,
    /// A new puzzle is on the board.
    Started,
    /// A move that had to wait, or the computer's, has been made.
    Moved(G::Move),
    /// The hint that was asked for.
    Hint(G::Hint),
    /// No puzzle could be made.
    NoPuzzle(G::GenerateError),
    /// No hint or reply could be found.
    NoHint(G::HintError),
    /// The rules refused a move that had to wait.
    Refused(G::Error),
}

impl<G: Playable, const DEPTH: usize> Session<G, DEPTH> {
    /// Plays `game`, with the computer as white if it is a game for two.
    pub fn new(game: G) -> Self {
        Self::with_history(History::new(game))
    }

    #[inline(always)]
    pub(crate) fn with_history(history: History<G, DEPTH>) -> Self {
        Self { history, work: Work::None, computer: Some(Player::White), seed: 0 }
    }

    /// The game as it stands. Its view is the scene to draw.
    pub const fn game(&self) -> &G {
        self.history.game()
    }

    /// Whether a puzzle is being made, so that there is no game to draw or to play yet.
    pub const fn is_generating(&self) -> bool {
        matches!(self.work, Work::Generating(..))
    }

    /// Whether the computer is to move. [`ask_reply`](Self::ask_reply) sets it thinking.
    pub fn is_computers_turn(&self) -> bool {
        let game = self.game();
        self.computer.is_some() && game.seat_to_move() == self.computer && !game.status().is_over()
    }

    /// Plays `game` from now on, as under other rules.
    pub fn replace(&mut self, game: G) {
        self.work = Work::None;
        self.history.reset(|old| *old = game);
    }

    /// Begins a new puzzle under the same rules, which ends in [`Event::Started`].
    pub fn new_game(&mut self, options: G::Options, seed: u32) {
        let job = self.game().generating(options, random::seeded(seed.into()));
        (self.work, self.seed) = (Work::Generating(job, None), seed);
    }

    /// Begins a hint, which ends in [`Event::Hint`].
    #[inline]
    pub fn ask_hint(&mut self, effort: Effort) {
        if self.drop_thought() {
            self.work = Work::Hinting(G::hinting(self.game().view(), effort));
        }
    }

    /// Begins the computer's move, which ends in [`Event::Moved`].
    #[inline]
    pub fn ask_reply(&mut self, effort: Effort) {
        if self.drop_thought() {
            let job = G::replying(self.game().view(), effort, self.seed);
            self.work = job.map_or(Work::None, Work::Replying);
        }
    }

    /// Makes a move or, if something must be made first, begins that. While a puzzle is being
    /// made, it does nothing.
    ///
    /// # Errors
    ///
    /// If the rules refuse it, which changes nothing.
    pub fn play(&mut self, m: G::Move) -> Result<(), G::Error> {
        if self.drop_thought() {
            match self.game().preparing(m, random::seeded(self.seed.into())) {
                Some(job) => self.work = Work::Generating(job, Some(m)),
                None => self.history.play(m)?,
            }
        }
        Ok(())
    }

    /// Takes back the player's last move, and the computer's reply with it. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        let mut undone = 0;
        while self.drop_thought() && self.history.undo().is_some() {
            if !self.is_computers_turn() {
                return true;
            }
            undone += 1;
        }
        (0..undone).for_each(|_| _ = self.history.redo());
        false
    }

    /// Makes an undone move again, and the computer's reply with it. Says whether there was one.
    pub fn redo(&mut self) -> bool {
        let is_redone = self.drop_thought() && self.history.redo().is_some();
        while is_redone && self.is_computers_turn() && self.history.redo().is_some() {}
        is_redone
    }

    /// Goes back to the start of the puzzle.
    pub fn restart(&mut self) {
        if self.drop_thought() {
            self.history.restart();
        }
    }

    /// Goes on with what [`Save::save`](crate::Save::save) wrote of a game under the same rules.
    ///
    /// # Errors
    ///
    /// As [`Save::restore`](crate::Save::restore). Nothing has then changed.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        self.history.restore(bytes)?;
        self.work = Work::None;
        Ok(())
    }

    /// Does some of the work in hand. Every step of it must be given the same memory.
    pub fn step(&mut self, arena: Arena<'_>, budget: &mut Budget) -> Progress<Event<G>> {
        self.step_with::<{ parts::ALL }>(arena, budget)
    }

    /// Without the generator among its `PARTS`, a puzzle that was asked for is dropped.
    pub(crate) fn step_with<const PARTS: u32>(
        &mut self,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Event<G>> {
        let is_reply = matches!(self.work, Work::Replying(_));
        let event = match &mut self.work {
            Work::Generating(job, waiting) if PARTS & parts::GENERATOR != 0 => {
                match done!(
                    self.history.reset(|game| game.generate_with::<PARTS>(job, arena, budget))
                ) {
                    Ok(()) => waiting.map_or(Event::Started, Event::Moved),
                    Err(error) => Event::NoPuzzle(error),
                }
            }
            Work::None | Work::Generating(..) => Event::Idle,
            Work::Hinting(job) | Work::Replying(job) => {
                match done!(G::think_with::<PARTS>(job, self.history.game().view(), arena, budget))
                {
                    Ok(hint) if is_reply => Event::Moved(hint.advised()),
                    Ok(hint) => Event::Hint(hint),
                    Err(error) => Event::NoHint(error),
                }
            }
        };
        self.work = Work::None;
        Progress::Done(match event {
            Event::Moved(m) => self.history.play(m).map_or_else(Event::Refused, |()| event),
            _ => event,
        })
    }

    /// Drops a hint or a reply that is under way, and says whether there is a game to act on.
    fn drop_thought(&mut self) -> bool {
        if !self.is_generating() {
            self.work = Work::None;
        }
        !self.is_generating()
    }
}
