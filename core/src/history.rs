//! Undo and redo for any game.

use crate::slices::Slice;
use crate::{FormatError, Game, Save};

/// A game that remembers its last `DEPTH` moves.
///
/// Undo replays them from an older [`Snapshot`], so a history takes the room of the game, of that and
/// of `DEPTH` moves, and no game needs undo code of its own.
#[derive(Clone)]
// In this order the compiler builds it in place. In its own, it goes by way of a small stack.
#[repr(C)]
pub struct History<G: Game, const DEPTH: usize> {
    /// How many of `moves` are on the board. The rest can be redone.
    played: usize,
    moves: [Option<G::Move>; DEPTH],
    /// The position before the oldest remembered move.
    base: G::Snapshot,
    game: G,
}

impl<G: Game, const DEPTH: usize> History<G, DEPTH> {
    /// Starts remembering from the present position of `game`.
    pub fn new(game: G) -> Self {
        Self { base: Snapshot::of(&game), game, moves: const { [None; DEPTH] }, played: 0 }
    }

    /// As [`new`](Self::new), but both copies can be made where they will stay.
    #[inline(always)]
    pub(crate) fn copying(game: &G) -> Self {
        Self {
            game: game.clone(),
            base: Snapshot::of(game),
            moves: const { [None; DEPTH] },
            played: 0,
        }
    }

    /// The game as it stands.
    pub const fn game(&self) -> &G {
        &self.game
    }

    /// The moves that can be undone, oldest first.
    pub fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.moves.iter().take(self.played).flatten().copied()
    }

    /// Makes a move, and forgets any that were undone.
    ///
    /// # Errors
    ///
    /// If the rules refuse it, which changes nothing.
    pub fn play(&mut self, m: G::Move) -> Result<(), G::Error> {
        self.game.play(m)?;
        if self.played == DEPTH {
            // Shifting the new move in pushes the oldest out, into the base.
            let mut oldest = Some(m);
            self.moves.iter_mut().rev().for_each(|slot| core::mem::swap(slot, &mut oldest));
            oldest.into_iter().for_each(|oldest| self.base.advance(oldest, &mut self.game));
        } else {
            self.moves.span_mut(self.played..DEPTH).fill(None);
            self.moves.put(self.played, Some(m));
            self.played += 1;
        }
        Ok(())
    }

    /// Takes back the last move and returns it, if one is remembered.
    pub fn undo(&mut self) -> Option<G::Move> {
        self.played = self.played.checked_sub(1)?;
        self.base.bring_back(&mut self.game);
        for &m in self.moves.iter().take(self.played).flatten() {
            // Each was accepted in this position before, and games are deterministic.
            let _ = self.game.play(m);
        }
        self.moves.at(self.played)
    }

    /// Makes the last undone move again and returns it, if there is one.
    pub fn redo(&mut self) -> Option<G::Move> {
        let m = self.moves.at_or_default(self.played)?;
        self.game.play(m).ok()?;
        self.played += 1;
        Some(m)
    }

    /// Goes back to the start of the puzzle and forgets every move.
    pub fn restart(&mut self) {
        self.reset(G::restart);
    }

    /// Changes the game other than by a move, as to start a new puzzle, and forgets every move.
    pub fn reset<T>(&mut self, change: impl FnOnce(&mut G) -> T) -> T {
        let result = change(&mut self.game);
        self.base.retake(&self.game);
        self.moves.fill(None);
        self.played = 0;
        result
    }
}

impl<G: Game + Save, const DEPTH: usize> History<G, DEPTH> {
    /// Replaces the game with a saved one, and forgets every move.
    ///
    /// # Errors
    ///
    /// As [`Save::restore`]. The game and its history are then unchanged.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        self.game.restore(bytes)?;
        self.reset(|_| ());
        Ok(())
    }
}

/// All that moves can change in a game of `G`. A copy of the whole game always serves.
pub trait Snapshot<G: Game>: Clone {
    /// That of `game` as it stands.
    fn of(game: &G) -> Self;

    /// Becomes that of `game`.
    fn retake(&mut self, game: &G) {
        *self = Self::of(game);
    }

    /// Takes `game`, which has the same puzzle, back to this position.
    fn bring_back(&self, game: &mut G);

    /// Goes on by a move that was accepted here before. It may borrow `game`, but leaves it as it was.
    fn advance(&mut self, m: G::Move, game: &mut G);
}

impl<G: Game> Snapshot<G> for G {
    #[inline(always)]
    fn of(game: &G) -> Self {
        game.clone()
    }

    fn retake(&mut self, game: &G) {
        self.clone_from(game);
    }

    fn bring_back(&self, game: &mut G) {
        game.clone_from(self);
    }

    fn advance(&mut self, m: G::Move, _: &mut G) {
        let _ = self.play(m);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Board, Face, Scene};
    use crate::{Action, Cell, Size, Status, Verb};

    /// Writes down the digits that it is given, and refuses 0.
    #[derive(Clone)]
    struct Digits(u32);

    impl Scene for u32 {
        fn board(&self) -> Board {
            Board::new(Size::of::<1, 1>())
        }

        fn face(&self, _: Cell) -> Face {
            Face::EMPTY
        }
    }

    impl Game for Digits {
        type Move = u32;
        type Error = FormatError;
        type View<'a> = u32;
        type Snapshot = Self;

        const VERBS: &[Verb] = &[Verb::Set];

        fn interpret(&self, action: Action) -> Option<u32> {
            Some(action.value.into())
        }

        fn describe(&self, digit: u32) -> Action {
            Action::alone(Verb::Set, digit as u16)
        }

        fn play(&mut self, digit: u32) -> Result<(), FormatError> {
            if digit == 0 {
                return Err(FormatError::Damaged);
            }
            self.0 = self.0 * 10 + digit;
            Ok(())
        }
        fn legal_moves(&self, visit: impl FnMut(u32)) {
            (1..10).for_each(visit);
        }
        fn status(&self) -> Status {
            Status::Playing
        }
        fn view(&self) -> u32 {
            self.0
        }
        fn restart(&mut self) {
            self.0 = 0;
        }
    }

    fn after_1234<const DEPTH: usize>() -> History<Digits, DEPTH> {
        let mut history = History::new(Digits(0));
        (1..=4).for_each(|digit| history.play(digit).unwrap());
        history
    }

    #[test]
    fn a_full_history_forgets_its_oldest_moves() {
        let mut history = after_1234::<2>();
        assert_eq!([history.undo(), history.undo(), history.undo()], [Some(4), Some(3), None]);
        assert_eq!(history.game().view(), 12);
        assert_eq!([history.redo(), history.redo(), history.redo()], [Some(3), Some(4), None]);
        history.restart();
        assert_eq!((history.game().view(), history.undo()), (0, None));
        assert_eq!(after_1234::<0>().undo(), None);
    }

    #[test]
    fn only_an_accepted_move_ends_redo() {
        let mut history = after_1234::<8>();
        history.undo();
        history.undo();
        assert!(history.play(0).is_err());
        assert_eq!(history.redo(), Some(3));
        history.play(9).unwrap();
        assert_eq!((history.redo(), history.game().view()), (None, 1239));
        assert!(history.moves().eq([1, 2, 3, 9]));
    }
}
