//! Entering a node: which moves it must try, or its score if it needs none.

use bytemuck::Zeroable;

use super::frame::{Frame, Kind, Request};
use super::lines::HAS_CACHES;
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

/// A plan, or the score of a node that needs none.
type Planned<const BLOCKS: usize> = Result<Plan<BLOCKS>, Score>;

/// A position in the tree, with what is known of it at a glance.
struct Node<'n, 'a, const BLOCKS: usize> {
    position: &'n Position<'a, BLOCKS>,
    outlook: Outlook,
    goal: Goal,
    ply: usize,
}

impl AlphaBeta {
    /// Opens a frame for the position, or fails with its score if it needs none.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn enter<const BLOCKS: usize>(
        &mut self,
        goal: Goal,
        parts: &mut Parts<'_, BLOCKS>,
        mut request: Request,
    ) -> Result<(), Score> {
        let (position, ply) = (&parts.position, self.ply);
        let outlook = position.outlook();
        let node = &Node { position, outlook, goal, ply };
        let parent = parts.frames.get(ply.wrapping_sub(1)).and_then(|frame| frame.undo.mark());
        let mut estimate = |depth: Depth| {
            // In a chain of fours, only a proof counts.
            let is_wanted = HAS_CACHES && goal == Goal::Play && depth >= 0;
            let network = parts.network.as_deref_mut().filter(|_| is_wanted).zip(parent);
            let correction =
                network.and_then(|(it, parent)| it.correction(position, parent, outlook));
            position.estimate(outlook, correction.unwrap_or(0))
        };
        let mut first = outlook.capture.map(|(at, _)| at);
        let plan = if ply == 0 {
            first = self.best.map(|best| spot::<BLOCKS>(best.cell)).or(first);
            let allowed = self.settings.allowed(position.rules.size());
            let mut plan = node.root(&allowed);
            plan.moves.keep(&allowed);
            plan
        } else if let Some(plies) = position.sure_win(outlook) {
            return Err(win_in(ply + usize::from(plies)));
        } else if position.empty.is_empty() {
            return Err(0);
        } else if ply + 1 >= parts.frames.len() || request.alpha >= win_in(ply + 1) {
            return Err(estimate(request.depth));
        } else if let Some(moves) = position.blocks(outlook) {
            node.block(moves, request)?
        } else if request.depth <= 0 && (request.depth < 0 || !node.is_defending()) {
            self.met_horizon = true;
            node.leaf(request, estimate(request.depth))?
        } else {
            let entry = self.recall(parts.table.probe(position.key(goal)), request)?;
            first = entry.and_then(|entry| entry.best).or(first);
            match goal.is_hunt() {
                true => node.hunt()?,
                false => node.play(self, entry, &mut request, estimate)?,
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

impl<const BLOCKS: usize> Node<'_, '_, BLOCKS> {
    /// Whether the side to move is the one that a hunt is after.
    fn is_defending(&self) -> bool {
        self.goal.is_hunt() && self.ply % 2 == 1
    }

    fn any_move(&self) -> Plan<BLOCKS> {
        Plan { kind: Kind::OPEN, moves: self.position.candidates(), floor: -INFINITE }
    }

    fn root(&self, allowed: &Spots<BLOCKS>) -> Plan<BLOCKS> {
        let open = self.any_move();
        if self.position.logic != Logic::Plain {
            return open;
        }
        let mut fives = self.position.threats(self.position.turn.player).having(threat::FIVE);
        fives.keep(allowed);
        if !fives.is_empty() {
            return Plan { moves: fives, ..open };
        }
        match self.position.blocks(self.outlook) {
            Some(moves) => Plan { kind: Kind::BLOCK, moves, floor: -win_in(2) },
            None if self.goal.is_hunt() => self.attack(),
            None => self.defence().unwrap_or(open),
        }
    }

    fn block(&self, moves: Spots<BLOCKS>, request: Request) -> Planned<BLOCKS> {
        let floor = -win_in(self.ply + 2);
        if self.position.logic == Logic::Plain {
            let mut fives = moves.iter();
            let (Some(only), None) = (fives.next(), fives.next()) else { return Err(floor) };
            // A chain of fours ends where its maker must block with anything less.
            let is_four =
                self.position.threats(self.position.turn.player).get(only) & threat::FOUR != 0;
            if request.depth < 0 && request.beta > 0 && !is_four {
                return Err(0);
            }
        }
        Ok(Plan { kind: Kind::BLOCK, moves, floor })
    }

    fn defence(&self) -> Option<Plan<BLOCKS>> {
        let (moves, plies) = self.position.defences(self.outlook)?;
        Some(Plan { kind: Kind::DEFEND, moves, floor: -win_in(self.ply + usize::from(plies)) })
    }

    fn attack(&self) -> Plan<BLOCKS> {
        let wanted = threat::FOUR | if self.goal == Goal::Threats { threat::THREE } else { 0 };
        let moves = self.position.threats(self.position.turn.player).having(wanted);
        Plan { kind: Kind::ATTACK, moves, floor: 0 }
    }

    fn play(
        &self,
        search: &mut AlphaBeta,
        entry: Option<Entry>,
        request: &mut Request,
        estimate: impl FnOnce(Depth) -> Score,
    ) -> Planned<BLOCKS> {
        if search.is_selective && !request.is_wide() {
            let guess = estimate(request.depth);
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
                (request.depth, search.met_horizon) = (0, true);
                return self.leaf(*request, guess);
            }
        }
        if search.is_selective && request.depth >= 3 * PLY && entry.is_none() {
            request.depth -= tuned::UNFAMILIAR as Depth;
        }
        Ok(self.defence().unwrap_or_else(|| self.any_move()))
    }

    fn hunt(&self) -> Planned<BLOCKS> {
        if self.is_defending() {
            return self.defence().ok_or(0);
        }
        let mut plan = self.attack();
        if let Some(defence) = self.defence() {
            plan.moves.keep(&defence.moves);
        }
        Ok(plan)
    }

    fn leaf(&self, request: Request, estimate: Score) -> Planned<BLOCKS> {
        if estimate >= request.beta
            || self.outlook.mine & self.position.promising_four() == 0
            || self.position.logic != Logic::Plain
            || self.goal == Goal::Fours
            || i32::from(request.depth) <= -tuned::LONGEST_CHAIN
        {
            return Err(estimate);
        }
        let moves = self.position.promising_fours(request.depth < 0);
        Ok(Plan { kind: Kind::CHAIN, moves, floor: estimate })
    }
}
