//! Entering a node: which moves it must try, or its score if it needs none.

use bytemuck::Zeroable;

use super::frame::{Frame, Kind, Request};
use super::plane::{Spots, spot};
use super::position::{Logic, Position};
use super::score::{DECISIVE, INFINITE, PROVED, Score, shifted, win_in};
use super::search::{AlphaBeta, Goal};
use super::selectivity::{self as tuned, Depth, PLY};
use super::table::{DEEPEST, Entry};
use super::threats::Outlook;
use super::workspace::Parts;
use super::worth::threat;
use crate::slices::Slice;

/// The moves of a node, and what it is worth without them.
struct Plan<const BLOCKS: usize> {
    kind: Kind,
    moves: Spots<BLOCKS>,
    floor: Score,
}

impl AlphaBeta {
    /// Opens a frame for the position, or fails with its score if it needs none.
    pub(super) fn enter<const BLOCKS: usize>(
        &mut self,
        goal: Goal,
        parts: &mut Parts<'_, BLOCKS>,
        mut request: Request,
    ) -> Result<(), Score> {
        let (position, ply) = (&parts.position, self.ply);
        let outlook = position.outlook();
        let mut first = outlook.capture.map(|(at, _)| at);
        let plan = if ply == 0 {
            first = self.best.map(|best| spot::<BLOCKS>(best.cell));
            let mut plan = self.plan_root(goal, position, outlook);
            plan.moves.keep(&self.settings.allowed());
            plan
        } else if let Some(plies) = position.sure_win(outlook) {
            return Err(win_in(ply + usize::from(plies)));
        } else if position.empty.is_empty() {
            return Err(0);
        } else if ply + 1 >= parts.frames.len() || request.alpha >= win_in(ply + 1) {
            return Err(position.estimate(outlook));
        } else if let Some(moves) = position.blocks(outlook) {
            self.plan_block(position, moves, request)?
        } else if request.depth <= 0 && (request.depth < 0 || !self.is_defending(goal)) {
            self.plan_leaf(goal, position, outlook, request)?
        } else {
            let entry = self.recall(parts.table.probe(position.key(goal)), request)?;
            first = entry.and_then(|entry| entry.best).or(first);
            match goal.is_hunt() {
                true => self.plan_hunt(goal, position, outlook)?,
                false => self.plan_play(goal, position, outlook, entry, &mut request)?,
            }
        };
        parts.untried.put(ply, plan.moves);
        let stands = matches!(plan.kind, Kind::CHAIN | Kind::ATTACK);
        *parts.frames.get_mut(ply).ok_or(0_i16)? = Frame {
            request,
            best: if stands { plan.floor } else { -INFINITE },
            floor: plan.floor,
            first: first.map_or(0, |at| at as u16 + 1),
            kind: plan.kind,
            ..Frame::zeroed()
        };
        Ok(())
    }

    /// Whether the side to move is the one that a hunt is after.
    fn is_defending(&self, goal: Goal) -> bool {
        goal.is_hunt() && self.ply % 2 == 1
    }

    fn plan_root<const BLOCKS: usize>(
        &self,
        goal: Goal,
        position: &Position<'_, BLOCKS>,
        outlook: Outlook,
    ) -> Plan<BLOCKS> {
        let open = Plan { kind: Kind::OPEN, moves: position.candidates(), floor: -INFINITE };
        if position.logic != Logic::Plain {
            return open;
        }
        let mut fives = position.threats(position.turn.player).having(threat::FIVE);
        fives.keep(&self.settings.allowed());
        if !fives.is_empty() {
            return Plan { moves: fives, ..open };
        }
        match position.blocks(outlook) {
            Some(moves) => Plan { kind: Kind::BLOCK, moves, floor: -win_in(2) },
            None if goal.is_hunt() => self.plan_attack(goal, position),
            None => self.plan_defence(position, outlook).unwrap_or(open),
        }
    }

    fn plan_block<const BLOCKS: usize>(
        &self,
        position: &Position<'_, BLOCKS>,
        moves: Spots<BLOCKS>,
        request: Request,
    ) -> Result<Plan<BLOCKS>, Score> {
        let floor = -win_in(self.ply + 2);
        if position.logic == Logic::Plain {
            let mut fives = moves.iter();
            let (Some(only), None) = (fives.next(), fives.next()) else { return Err(floor) };
            // A chain of fours ends where its maker must block with anything less.
            let is_four = position.threats(position.turn.player).get(only) & threat::FOUR != 0;
            if request.depth < 0 && request.beta > 0 && !is_four {
                return Err(0);
            }
        }
        Ok(Plan { kind: Kind::BLOCK, moves, floor })
    }

    fn plan_defence<const BLOCKS: usize>(
        &self,
        position: &Position<'_, BLOCKS>,
        outlook: Outlook,
    ) -> Option<Plan<BLOCKS>> {
        let (moves, plies) = position.defences(outlook)?;
        Some(Plan { kind: Kind::DEFEND, moves, floor: -win_in(self.ply + usize::from(plies)) })
    }

    fn plan_attack<const BLOCKS: usize>(
        &self,
        goal: Goal,
        position: &Position<'_, BLOCKS>,
    ) -> Plan<BLOCKS> {
        let wanted = threat::FOUR | if goal == Goal::Threats { threat::THREE } else { 0 };
        let moves = position.threats(position.turn.player).having(wanted);
        Plan { kind: Kind::ATTACK, moves, floor: 0 }
    }

    fn plan_hunt<const BLOCKS: usize>(
        &self,
        goal: Goal,
        position: &Position<'_, BLOCKS>,
        outlook: Outlook,
    ) -> Result<Plan<BLOCKS>, Score> {
        if self.is_defending(goal) {
            return self.plan_defence(position, outlook).ok_or(0);
        }
        let mut plan = self.plan_attack(goal, position);
        if let Some(defence) = self.plan_defence(position, outlook) {
            plan.moves.keep(&defence.moves);
        }
        Ok(plan)
    }

    fn plan_leaf<const BLOCKS: usize>(
        &mut self,
        goal: Goal,
        position: &Position<'_, BLOCKS>,
        outlook: Outlook,
        request: Request,
    ) -> Result<Plan<BLOCKS>, Score> {
        let (estimate, is_chain) = (position.estimate(outlook), request.depth < 0);
        self.met_horizon = true;
        if estimate >= request.beta
            || outlook.mine & position.promising_four() == 0
            || position.logic != Logic::Plain
            || goal == Goal::Fours
            || i32::from(request.depth) <= -tuned::LONGEST_CHAIN
        {
            return Err(estimate);
        }
        Ok(Plan { kind: Kind::CHAIN, moves: position.promising_fours(is_chain), floor: estimate })
    }

    fn plan_play<const BLOCKS: usize>(
        &mut self,
        goal: Goal,
        position: &Position<'_, BLOCKS>,
        outlook: Outlook,
        entry: Option<Entry>,
        request: &mut Request,
    ) -> Result<Plan<BLOCKS>, Score> {
        if self.is_selective && !request.is_wide() {
            let guess = position.estimate(outlook);
            let is_better = |entry: &Entry| {
                let is_bound = if entry.score > guess { entry.is_lower } else { entry.is_upper };
                is_bound && entry.score.abs() < DECISIVE
            };
            let estimate = entry.filter(is_better).map_or(guess, |entry| entry.score);
            let is_open_question = request.beta.abs() < DECISIVE;
            if is_open_question && estimate - tuned::futility_margin(request.depth) >= request.beta
            {
                return Err(estimate);
            }
            let razor = tuned::razor_margin(request.depth).filter(|_| is_open_question);
            if razor.is_some_and(|margin| estimate + margin <= request.alpha) {
                request.depth = 0;
                return self.plan_leaf(goal, position, outlook, *request);
            }
        }
        if self.is_selective && request.depth >= 3 * PLY && entry.is_none() {
            request.depth -= tuned::UNFAMILIAR as Depth;
        }
        let moves = position.candidates();
        Ok(self.plan_defence(position, outlook).unwrap_or(Plan {
            kind: Kind::OPEN,
            moves,
            floor: -INFINITE,
        }))
    }

    /// What the table knows of the position. It fails with the score if that answers `request`.
    fn recall(&mut self, entry: Option<Entry>, request: Request) -> Result<Option<Entry>, Score> {
        let Some(mut entry) = entry else { return Ok(None) };
        entry.score = shifted(entry.score, -(self.ply as Score));
        let is_deep = entry.depth >= request.depth.min(DEEPEST) && !request.is_wide();
        let fails_high = entry.is_lower && entry.score >= request.beta;
        let fails_low = entry.is_upper && entry.score <= request.alpha;
        if (fails_high && (is_deep || entry.score >= PROVED))
            || (fails_low && (is_deep || entry.score <= -PROVED))
        {
            self.met_horizon = true;
            return Err(entry.score);
        }
        Ok(Some(entry))
    }
}
