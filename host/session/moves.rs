//! Taking a turn: a command's moves, the variant's hooks, and the computer's reply.

use anyhow::{Result, bail, ensure};

use super::Round;
use crate::games::{Effect, Move, Play, Search};
use crate::notation::Words;
use crate::work::{self, Work};

/// A save spells out the moves of a turn that has fewer, and otherwise holds its command.
const MANY_MOVES: usize = 16;

impl Round {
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

    pub(super) fn let_computer_reply(&mut self, work: &Work) -> Result<()> {
        while !self.position.status().is_over()
            && let Some(m) = self.search(work, |play, search| play.reply(search))?
        {
            self.make(m, work)?;
        }
        Ok(())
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
