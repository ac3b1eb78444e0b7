//! The computer's moves, hints and solutions in a game.

use anyhow::{Result, ensure};
use gridlet_core::Game;
use gridlet_core::gomoku::{self, Level, Outcome, Reason};
use serde_json::{Value, json};

use super::analysis::{Analysis, PLAYING_OUT};
use super::play::{GomokuPlay, describe};
use super::review::JUDGING;
use super::think::Adviser;
use super::{View, answer, color, explain, word};
use crate::games::{Advise, Effect, Hint, HintStep, Move, Search};

impl GomokuPlay {
    fn choose(&self, position: &Analysis<'_>, level: Level) -> Result<gomoku::Move> {
        let stones = position.view().points().iter().filter_map(|point| point.player()).count();
        let adviser = Adviser::Opponent(level, self.seed.wrapping_add(stones as u64));
        Ok(position.advise(adviser, &[])?.next)
    }

    /// The computer's moves for what is left of this seat's turn.
    pub(super) fn turn(&self, level: Level, search: &Search<'_>) -> Result<Vec<Move>> {
        let (mut position, mut moves) = (Analysis::new(self.position(), search), Vec::new());
        while moves.is_empty()
            || (position.game.seat_to_move() == self.position().seat_to_move()
                && !position.is_over())
        {
            let m = self.choose(&position, level)?;
            moves.push(Move::of(&position.game, m));
            position = position.after(m)?;
        }
        Ok(moves)
    }

    /// In a problem, notes the moves so far if the computer's `defence` leaves no win to be found.
    fn judge_attempt(&mut self, position: &Analysis<'_>, defence: gomoku::Move) -> Result<()> {
        let next = position.after(defence)?;
        let is_answered = next.is_over() || next.view().to_move() != position.view().to_move();
        if self.game.problem.is_some() && self.wrong_attempt().is_none() && is_answered {
            let is_won = next.winner() == Some(self.game.start.view().to_move());
            if !is_won && next.solve(JUDGING)?.win().is_none() {
                self.failed = self.game.words();
            }
        }
        Ok(())
    }
}

/// The keys of a hint in JSON.
fn keys(hint: &gomoku::Hint) -> Value {
    let (status, stones) = explain::status(hint.outcome);
    json!({ "reason": explain::reason_key(hint.reason), "status": status, "stones": stones })
}

/// What one of the best moves comes to.
fn worth(view: &View<'_>, hint: &gomoku::Hint) -> String {
    let it = word(view, hint.next);
    match hint.outcome {
        Some(Outcome::Loss(1)) => format!("{it} loses at once"),
        Some(Outcome::Loss(stones)) => format!("{it} loses, within {stones} stones"),
        Some(Outcome::Draw) => Reason::HoldsDraw.sentence(it).to_string(),
        _ if hint.reason == Reason::Develops => format!("{it} forces nothing yet"),
        _ => hint.reason.sentence(it).to_string(),
    }
}

impl Advise for GomokuPlay {
    fn reply(&mut self, search: &Search<'_>) -> Result<Option<Move>> {
        let is_due =
            |it: &(_, _)| Some(it.1) == self.position().seat_to_move() && !self.game.is_over();
        let Some((level, _)) = self.computer.filter(is_due) else { return Ok(None) };
        let position = Analysis::new(self.position(), search);
        let m = self.choose(&position, level)?;
        self.judge_attempt(&position, m)?;
        Ok(Some(Move::of(self.position(), m)))
    }

    fn check(&self, search: &Search<'_>) -> Result<Effect> {
        let facts = answer::judge(&self.game, search)?;
        Ok(Effect::says(facts.text, facts.json))
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        let game = self.position();
        let hint = Analysis::new(game, search).advise(Adviser::Hinter, &[])?;
        let mut advice = hint;
        advice.outcome = None;
        let mut step = HintStep::of(&advice, game);
        // The verdict has a line of its own, above the move.
        if let (Some(Outcome::Loss(stones)), None) = (hint.outcome, hint.loses_to) {
            let side = color(game.view().to_move());
            step.text =
                format!("The game is lost: {side} {}.\n{}", explain::loses(stones), step.text);
        }
        if hint.reason == Reason::LooksBest && search.referee.is_some() {
            step.text += " Nothing is proved under this variant's hooks.";
        }
        Ok(Hint { steps: vec![step], next: Move::of(game, hint.next), json: keys(&hint) })
    }

    fn best_moves(&self, count: usize, search: &Search<'_>) -> Result<Effect> {
        let (position, view) = (Analysis::new(self.position(), search), self.position().view());
        let (mut effect, mut moves) = (Effect::default(), Vec::new());
        for (place, hint) in (1..).zip(position.best_moves(count)) {
            let hint = hint?;
            effect.add_line(&format!("{place}. {}.", worth(&view, &hint)));
            effect.highlight.extend(hint.next.cell());
            let mut keys = keys(&hint);
            keys["move"] = word(&view, hint.next).into();
            moves.push(keys);
        }
        Ok(Effect { json: json!({ "moves": moves }), ..effect })
    }

    /// Plays a forced win out, or says what else is proved.
    fn solve(&mut self, search: &Search<'_>) -> Result<Effect> {
        ensure!(!self.game.is_over(), "the game is over");
        let (position, view) = (Analysis::new(self.position(), search), self.position().view());
        let found = position.solve(PLAYING_OUT)?;
        let line = position.winning_line(&found)?;
        let (side, next) =
            (explain::side(&view, view.to_move()), found.next.map(|m| word(&view, m)));
        let text = match found.outcome {
            Some(Outcome::Win(_)) => {
                let words: Vec<_> = line.iter().map(|&m| word(&view, m)).collect();
                format!("{side} has a forced win, for example {}.", words.join(" "))
            }
            Some(Outcome::Draw) => format!(
                "Neither side can force a win. {} holds the draw.",
                next.as_deref().unwrap_or_default()
            ),
            Some(Outcome::Loss(stones)) => format!("{side} {}.", explain::loses(stones)),
            None => format!(
                "No forced win was found for {}. `hint` suggests a move.",
                color(view.to_move())
            ),
        };
        let json = json!({ "status": explain::status(found.outcome).0, "move": next });
        Ok(Effect { moves: describe(position.game.clone(), line), ..Effect::says(text, json) })
    }
}
