//! What a move does, in a player's terms.

use super::plane::{Planes, cell, spot};
use super::position::{Logic, Position};
use super::worth::threat;
use super::{AlphaBeta, Win};
use crate::gomoku::{Hint, Outcome, Phase, Reason, View};
use crate::{Arena, Cell};

impl AlphaBeta {
    /// The move of a search that is over and has proved `win` or none, and why it chose that.
    pub fn hint<const POINTS: usize>(
        &self,
        view: View<'_>,
        win: Option<Win>,
        arena: Arena<'_>,
    ) -> Hint {
        let choice = self.choice(view);
        let Some(cell) = choice.next.cell() else {
            return Hint::new(choice.next, Reason::BetterColor);
        };
        let is_lost = self.lost_within.is_some();
        let findings = match Planes::linked::<POINTS>(view.size()) {
            Planes::Narrow => {
                self.carve::<16>(view.rules, arena).map(|it| it.position.judge(cell, is_lost))
            }
            Planes::Middle => {
                self.carve::<25>(view.rules, arena).map(|it| it.position.judge(cell, is_lost))
            }
            Planes::Wide => {
                self.carve::<64>(view.rules, arena).map(|it| it.position.judge(cell, is_lost))
            }
        };
        let (purpose, loses_to) = findings.unwrap_or((Reason::LooksBest, None));
        let reason = match win {
            _ if view.phase() != Phase::Play => Reason::Balances,
            Some(win) => win.into(),
            // The search found every defence forbidden.
            None if self.best.is_none() && !self.is_fresh() => Reason::Resists,
            None => purpose,
        };
        let outcome = win.map(Outcome::Win).or(self.lost_within.map(Outcome::Loss));
        Hint { next: choice.next, reason, loses_to, outcome }
    }
}

impl<const BLOCKS: usize> Position<'_, BLOCKS> {
    /// What a stone on `cell` does, and where the opponent then wins at once.
    fn judge(mut self, cell: Cell, is_lost: bool) -> (Reason, Option<Cell>) {
        let (me, purpose) = (self.turn.player, self.purpose(cell, is_lost));
        let (undo, verdict) = self.play(spot::<BLOCKS>(cell));
        let is_handed_over = verdict.is_none() && self.turn.player != me;
        let loses_to = is_handed_over.then(|| self.win_in_one()).flatten();
        self.take_back(&undo);
        (purpose, loses_to)
    }

    fn win_in_one(&self) -> Option<Cell> {
        let (goban, me) = (self.goban(), self.turn.player);
        let shows_all = self.logic != Logic::Blind && !self.rules.has_captures();
        let suspects = if shows_all { self.threats(me).having(threat::FIVE) } else { *self.empty };
        suspects.iter().map(cell::<BLOCKS>).find(|&cell| {
            let captured = goban.captures(cell, me).count();
            goban.check(cell, &self.turn).is_ok()
                && (goban.wins(cell, me) || self.turn.reaches_goal(self.rules, me, captured))
        })
    }

    /// The most urgent thing that a stone on `cell` does.
    fn purpose(&self, cell: Cell, is_lost: bool) -> Reason {
        let (goban, me, at) = (self.goban(), self.turn.player, spot::<BLOCKS>(cell));
        let (mine, theirs) = (self.threats(me).get(at), self.threats(me.opponent()).get(at));
        // Under gravity a shape may need points that cannot be played yet.
        let shown = if goban.rules.has_gravity() { 0 } else { u8::MAX };
        let (mine, theirs, pending) =
            (mine & shown, theirs & shown, self.threats(me.opponent()).union());
        let against = |threat: u8, through: u8| pending & threat != 0 && theirs & through != 0;
        let reasons = [
            (goban.wins(cell, me.opponent()), Reason::BlocksWin),
            (goban.captures(cell, me).count() > 0, Reason::Captures),
            (self.logic == Logic::Pairs && theirs & threat::FOUR != 0, Reason::BlocksWin),
            (against(threat::OPEN_FOUR, threat::FOUR), Reason::BlocksThree),
            (is_lost, Reason::Resists),
            (mine & threat::FOUR != 0, Reason::MakesFour),
            (against(threat::FOUR_THREE, threat::FOUR | threat::THREE), Reason::BlocksFourThree),
            (against(threat::DOUBLE_THREE, threat::THREE), Reason::BlocksDoubleThree),
            (mine & threat::THREE != 0, Reason::MakesThree),
        ];
        reasons.iter().find(|reason| reason.0).map_or(Reason::Develops, |reason| reason.1)
    }
}
