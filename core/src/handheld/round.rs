//! An export in play.

use core::fmt;
use core::mem::MaybeUninit;

use super::{AnyRound, State};
use crate::scene::Scene;
use crate::{
    Action, Advice, Arena, Budget, Capacity, Cell, Effort, Event, Export, FormatError, History,
    Playable, Player, Portable, Progress, Session, Status, parts,
};

const UNDO_DEPTH: usize = 32;
/// What a chip with 16 KB can afford.
const EFFORT: Effort = Effort::Least;

/// A variant in play, with 32 moves of undo, hints of the least [`Effort`], and an opponent in a game
/// for two. [`AnyRound`] has its methods. It links only the [`parts`] of the game that `PARTS` names.
pub struct Round<'a, G: Playable, const PARTS: u32 = { parts::ALL }> {
    export: Export<'a>,
    arena: Arena<'a>,
    state: State,
    revision: u32,
    message: Option<Message<G>>,
    session: Session<G, UNDO_DEPTH>,
}

enum Message<G: Playable> {
    Hint(G::Hint),
    NoPuzzle(G::GenerateError),
    Unreadable(FormatError),
    NoHint(G::HintError),
    Refused(G::Error),
    Text(&'static str),
}

impl<'a, G: Portable<'a>, const PARTS: u32> Round<'a, G, PARTS> {
    /// Opens the bytes of an export in `place`, which may be a `static`: a round is too large to be
    /// passed around on a small stack.
    ///
    /// # Errors
    ///
    /// If they are not an export of this game, if `G` or `arena` is too small for it, or if it needs
    /// more parts.
    #[inline(never)]
    pub fn open<'p>(
        place: &'p mut MaybeUninit<Self>,
        export: &'a [u8],
        arena: Arena<'a>,
    ) -> Result<&'p mut Self, OpenError> {
        let export = Export::open(G::KIND, export)?;
        let has_puzzles = PARTS & parts::GENERATOR != 0 || export.puzzle().is_some();
        let rules = G::read_rules::<PARTS>(export.tables()).filter(|_| has_puzzles);
        let round = Self::place(place, export, rules.ok_or(OpenError::Rules)?, arena)?;
        if let Some(puzzle) = round.export.puzzle() {
            round.session.restore(puzzle)?;
        }
        match Self::needs(round.session.game()) {
            (capacity, _) if !G::CAPACITY.holds(capacity) => Err(OpenError::TooLarge),
            (_, needed) if needed > round.arena.left() => Err(OpenError::Workspace(needed)),
            _ => Ok(round),
        }
    }

    /// The capacity, and the bytes of workspace, that a round of `game` needs.
    #[inline(never)]
    pub fn needs(game: &G) -> (Capacity, usize) {
        (game.needs(), game.memory(EFFORT))
    }

    /// Out of line, so that its copy of the game has left the stack before `restore` makes another.
    #[inline(never)]
    fn place<'p>(
        place: &'p mut MaybeUninit<Self>,
        export: Export<'a>,
        rules: G::Rules,
        arena: Arena<'a>,
    ) -> Result<&'p mut Self, OpenError> {
        let Ok(game) = &G::under(rules) else { return Err(OpenError::TooLarge) };
        let (state, revision, message) = (State::NoPuzzle, 0, None);
        Ok(place.write(Self {
            export,
            arena,
            state,
            revision,
            message,
            session: Session::with_history(History::copying(game)),
        }))
    }
}

impl<G: Playable, const PARTS: u32> Round<'_, G, PARTS> {
    /// The game as it stands.
    pub const fn game(&self) -> &G {
        self.session.game()
    }

    /// Notes that the game has changed, and goes on with whatever that calls for.
    #[inline(never)]
    fn changed(&mut self) {
        (self.revision, self.message) = (self.revision.wrapping_add(1), None);
        self.state = if self.session.is_generating() {
            State::Generating
        } else if self.session.is_computers_turn() {
            self.session.ask_reply(EFFORT);
            State::Replying
        } else {
            State::Ready
        };
    }

    /// Out of line, so that the job is not on the stack while a pack's puzzle is restored.
    #[inline(never)]
    fn generate(&mut self, seed: u32) {
        if PARTS & parts::GENERATOR != 0 {
            self.session.new_game(G::Options::default(), seed);
            self.changed();
        }
    }

    /// The player has the side that moves first in the puzzle.
    #[inline(never)]
    fn take_sides(&mut self) {
        if self.game().seat_to_move().is_some() {
            let mut start = self.game().clone();
            start.restart();
            self.session.computer = start.seat_to_move().map(Player::opponent);
        }
    }

    /// Has `change` try to change the game, and says whether it did.
    fn attempt(
        &mut self,
        change: impl FnOnce(&mut Session<G, UNDO_DEPTH>) -> Result<(), Message<G>>,
    ) -> bool {
        if !self.state.has_game() {
            return false;
        }
        let (revision, refusal) = (self.revision, change(&mut self.session).err());
        // Even a refusal has dropped a reply that was under way.
        self.changed();
        if refusal.is_some() {
            (self.revision, self.message) = (revision, refusal);
        }
        self.message.is_none()
    }

    fn found_hint(&self) -> Option<&G::Hint> {
        if let Some(Message::Hint(hint)) = &self.message { Some(hint) } else { None }
    }
}

impl<G: Playable, const PARTS: u32> AnyRound for Round<'_, G, PARTS> {
    fn export(&self) -> Export<'_> {
        self.export
    }

    fn state(&self) -> State {
        self.state
    }

    fn status(&self) -> (Status, Option<Player>) {
        (self.game().status(), self.game().winner())
    }

    fn revision(&self) -> u32 {
        self.revision
    }

    fn scene(&self, visit: &mut dyn FnMut(&dyn Scene)) {
        if self.state.has_game() {
            visit(&self.game().view());
        }
    }

    fn actions(&self, visit: &mut dyn FnMut(Action)) {
        if self.state.has_game() {
            self.game().legal_moves(|m| visit(self.game().describe(m)));
        }
    }

    fn understands(&self, action: Action) -> bool {
        self.state.has_game() && self.game().interpret(action).is_some()
    }

    fn new_game(&mut self, seed: u32) {
        let mut puzzles = self.export.puzzles();
        let place = (seed as usize).checked_rem(puzzles.clone().count());
        let Some(puzzle) = place.and_then(|place| puzzles.nth(place)) else {
            return self.generate(seed);
        };
        self.session.seed = seed;
        if let Err(error) = self.restore(puzzle) {
            (self.state, self.message) = (State::NoPuzzle, Some(Message::Unreadable(error)));
        }
    }

    fn step(&mut self) -> State {
        if self.state.is_busy()
            && let Progress::Done(event) =
                self.session.step_with::<PARTS>(self.arena.lend(), &mut Budget::slice())
        {
            let (state, message) = match event {
                Event::Idle | Event::Started | Event::Moved(_) => {
                    self.take_sides();
                    self.changed();
                    return self.state;
                }
                Event::Hint(hint) => (State::Ready, Message::Hint(hint)),
                Event::NoPuzzle(error) => (State::NoPuzzle, Message::NoPuzzle(error)),
                Event::NoHint(error) => (State::Ready, Message::NoHint(error)),
                Event::Refused(error) => (State::Ready, Message::Refused(error)),
            };
            (self.state, self.message) = (state, Some(message));
        }
        self.state
    }

    fn play(&mut self, action: Action) -> bool {
        if self.state == State::Replying {
            self.message = Some(Message::Text("it is the computer's turn"));
            return false;
        }
        self.attempt(|session| {
            let m = session.game().interpret(action).ok_or(Message::Text("that is no move"))?;
            session.play(m).map_err(Message::Refused)
        })
    }

    fn undo(&mut self) -> bool {
        self.attempt(|it| it.undo().then_some(()).ok_or(Message::Text("there is nothing to undo")))
    }

    fn redo(&mut self) -> bool {
        self.attempt(|it| it.redo().then_some(()).ok_or(Message::Text("there is nothing to redo")))
    }

    fn restart(&mut self) {
        if self.state.has_game() {
            self.session.restart();
            self.changed();
        }
    }

    fn ask_hint(&mut self) {
        if self.state == State::Ready {
            self.session.ask_hint(EFFORT);
            (self.state, self.message) = (State::Hinting, None);
        }
    }

    fn hint(&self) -> Option<Action> {
        self.found_hint().map(|hint| self.game().describe(hint.advised()))
    }

    fn hint_cells(&self, visit: &mut dyn FnMut(Cell)) {
        self.found_hint().into_iter().for_each(|hint| hint.cells(self.game().view(), visit));
    }

    fn has_message(&self) -> bool {
        self.message.is_some()
    }

    fn message(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        let error: &dyn fmt::Display = match &self.message {
            None => return Ok(()),
            Some(Message::Hint(hint)) => return hint.explain(self.game().view(), out),
            Some(Message::Text(text)) => return out.write_str(text),
            Some(Message::NoPuzzle(error)) => error,
            Some(Message::Unreadable(error)) => error,
            Some(Message::NoHint(error)) => error,
            Some(Message::Refused(error)) => error,
        };
        write!(out, "{error}")
    }

    fn dismiss(&mut self) {
        if self.state != State::NoPuzzle {
            self.message = None;
        }
    }

    fn save<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], FormatError> {
        self.game().save(buffer)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        self.session.restore(bytes)?;
        self.take_sides();
        self.changed();
        Ok(())
    }
}

/// Why an export cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum OpenError {
    /// Its bytes are damaged, from a newer release, or of another game.
    Format(FormatError),
    /// Its rules are unknown, or need parts that are not linked.
    Rules,
    /// Its board or its clues are too large for the type of game.
    TooLarge,
    /// It needs a workspace of so many bytes.
    Workspace(usize),
}

impl From<FormatError> for OpenError {
    fn from(error: FormatError) -> Self {
        if error == FormatError::NoRoom { Self::TooLarge } else { Self::Format(error) }
    }
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(error) => error.fmt(f),
            Self::Rules => f.write_str("this firmware was built without these rules"),
            Self::TooLarge => f.write_str("the variant is too large for this type of game"),
            Self::Workspace(bytes) => write!(f, "the variant needs {bytes} bytes of workspace"),
        }
    }
}

impl core::error::Error for OpenError {}
