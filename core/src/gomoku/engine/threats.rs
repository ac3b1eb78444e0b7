//! What a position settles without a search, and which moves it leaves worth trying.
//!
//! All of this is exact: a move that is left out loses by force. That is what lets the search call
//! a win proved.

use super::lines::Span;
use super::plane::{Spot, Spots, cell};
use super::position::{Logic, Position};
use super::score::Score;
use super::shape::Shape;
use super::weights::TEMPO;
use super::worth::{Scale, threat};
use crate::Player;
use crate::gomoku::Direction;
use crate::slices::Slice;

/// Values are kept four times finer than scores.
pub(super) const VALUE_SHIFT: u32 = 2;
const CAPTURED_STONE: i32 = 110;
const CAPTURE_AT_HAND: i32 = 170;
const MOST_ESTIMATE: i32 = 6000;

/// The threats on the whole board.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// What the side to move could make.
    pub mine: u8,
    pub theirs: u8,
    /// A point where the side to move captures the most stones, and how many.
    pub capture: Option<(Spot, u16)>,
}

impl<const BLOCKS: usize> Position<'_, BLOCKS> {
    #[inline]
    pub fn outlook(&self) -> Outlook {
        let me = self.turn.player;
        Outlook {
            mine: self.threats(me).union(),
            theirs: self.threats(me.opponent()).union(),
            capture: self.best_capture(),
        }
    }

    /// How good the position looks for the side to move, with the network's `correction`.
    pub fn estimate(&self, outlook: Outlook, correction: Score) -> Score {
        let me = self.turn.player as usize;
        let (mine, theirs) = (self.lines.totals.at(me), self.lines.totals.at(1 - me));
        let waiting = (theirs.wrapping_add(0x8000) >> 16) as i16;
        let mut estimate = i32::from((mine as i16).wrapping_sub(waiting)) >> VALUE_SHIFT;
        if self.lookup.scales[1] != Scale::Other {
            let tempo = TEMPO.at(threat::rank(outlook.mine)).at(threat::rank(outlook.theirs));
            estimate += i32::from(tempo);
        }
        if self.rules.has_captures() {
            let lead =
                i32::from(self.turn.captured.at(me)) - i32::from(self.turn.captured.at(1 - me));
            estimate += CAPTURED_STONE * lead + outlook.capture.map_or(0, |_| CAPTURE_AT_HAND);
        }
        (estimate + i32::from(correction)).clamp(-MOST_ESTIMATE, MOST_ESTIMATE) as Score
    }

    /// The plies in which the side to move is sure to win, if that is plain to see.
    #[inline]
    pub fn sure_win(&self, outlook: Outlook) -> Option<u8> {
        let Outlook { mine, theirs, capture } = outlook;
        let me = self.turn.player;
        match self.logic {
            Logic::Plain | Logic::Pairs if mine & threat::FIVE != 0 => Some(1),
            Logic::Plain if theirs & threat::FIVE != 0 => None,
            Logic::Plain if mine & threat::OPEN_FOUR != 0 => Some(3),
            Logic::Plain => {
                let has_fork = mine & (threat::FOUR_THREE | threat::DOUBLE_THREE) != 0;
                (has_fork && theirs & threat::FOUR == 0 && !self.is_restricted(me)).then_some(5)
            }
            Logic::Pairs => {
                (mine & threat::FOUR != 0 && self.turn.stones_left(self.rules) > 1).then_some(2)
            }
            Logic::Checked | Logic::Blind => {
                let by_capture = capture
                    .is_some_and(|(_, stones)| self.turn.reaches_goal(self.rules, me, stones));
                let wins =
                    by_capture || (mine & threat::FIVE != 0 && self.winning_point(me).is_some());
                (wins && self.is_past_opening()).then_some(1)
            }
        }
    }

    /// If the opponent would win in his next turn, the moves that might stop him. The side to move
    /// must have no [`sure_win`](Self::sure_win).
    #[inline]
    pub fn blocks(&self, outlook: Outlook) -> Option<Spots<BLOCKS>> {
        let opponent = self.turn.player.opponent();
        let urgent = threat::FIVE | if self.logic == Logic::Pairs { threat::FOUR } else { 0 };
        if outlook.theirs & urgent == 0 {
            return None;
        }
        match self.logic {
            Logic::Plain | Logic::Pairs => Some(self.threats(opponent).having(urgent)),
            Logic::Checked if self.turn.stones_left(self.rules) == 1 && self.is_past_opening() => {
                self.winning_point(opponent).map(|at| self.checked_blocks(at))
            }
            Logic::Checked | Logic::Blind => None,
        }
    }

    /// If the opponent threatens an open four or a four-three, the moves that might stop him, and
    /// the plies in which any other loses. Nobody may have a five to make.
    pub fn defences(&self, outlook: Outlook) -> Option<(Spots<BLOCKS>, u8)> {
        let me = self.turn.player;
        let (mut defences, plies) = match self.logic {
            Logic::Plain if outlook.theirs & threat::OPEN_FOUR != 0 => {
                (self.against_open_fours(), 4)
            }
            Logic::Plain if outlook.theirs & threat::FOUR_THREE != 0 => (self.against_forks()?, 6),
            _ => return None,
        };
        if outlook.mine & threat::FOUR != 0 {
            defences.add(&self.threats(me).having(threat::FOUR));
        }
        Some((defences, plies))
    }

    /// The fours worth trying at the end of a line of search. Once a chain has begun, those are the
    /// ones that build on its last stone.
    pub fn promising_fours(&self, is_chain: bool) -> Spots<BLOCKS> {
        let threats = self.threats(self.turn.player);
        let wanted = self.promising_four();
        if !is_chain {
            return threats.having(wanted);
        }
        let mut fours = Spots::NONE;
        for direction in Direction::ALL {
            self.add_along(&mut fours, (self.recent[1].into(), direction), |at| {
                threats.get(at) & wanted != 0
            });
        }
        fours
    }

    /// Any four can win, if its block is forbidden.
    pub fn promising_four(&self) -> u8 {
        let may_trap = self.is_restricted(self.turn.player.opponent());
        if may_trap { threat::FOUR } else { threat::FOUR_PLUS }
    }

    pub fn is_restricted(&self, player: Player) -> bool {
        matches!(self.lookup.scales.at(player as usize), Scale::Renju | Scale::NoDoubleThree)
    }

    fn is_past_opening(&self) -> bool {
        !self.rules.is_opening(self.turn.placed)
    }

    /// A stone must spoil every open four: on its point, or on one that would complete it.
    fn against_open_fours(&self) -> Spots<BLOCKS> {
        let attacker = self.turn.player.opponent();
        let mut common = *self.empty;
        for at in self.threats(attacker).having(threat::OPEN_FOUR).iter().take(4) {
            let mut spoilers = Spots::NONE;
            spoilers.insert(at);
            for direction in Direction::ALL {
                if self.lines.shape(at, attacker, direction) >= Shape::FOUR {
                    let line = (at, direction);
                    self.lines
                        .completions(&self.lookup, line, attacker, |end| spoilers.insert(end));
                }
            }
            common.keep(&spoilers);
        }
        common
    }

    /// A stone must spoil the four or the three, or prepare a four that the forced block would make.
    fn against_forks(&self) -> Option<Spots<BLOCKS>> {
        let (me, attacker) = (self.turn.player, self.turn.player.opponent());
        if self.is_restricted(attacker) {
            return None;
        }
        let mut common = None;
        for at in self.threats(attacker).having(threat::FOUR_THREE).iter().take(2) {
            let (mut spoilers, mut block) = (Spots::NONE, at);
            for direction in Direction::ALL {
                let shape = self.lines.shape(at, attacker, direction);
                if shape == Shape::FOUR {
                    self.lines
                        .completions(&self.lookup, (at, direction), attacker, |end| block = end);
                } else if shape.is_open_three() {
                    self.add_threes(&mut spoilers, (at, direction), attacker);
                }
            }
            if self.threats(me).get(block) & threat::FOUR != 0 {
                continue;
            }
            for direction in Direction::ALL {
                if self.lines.shape(block, me, direction) >= Shape::THREE {
                    self.add_threes(&mut spoilers, (block, direction), me);
                }
            }
            spoilers.insert(at);
            spoilers.insert(block);
            common.get_or_insert(*self.empty).keep(&spoilers);
        }
        common
    }

    /// Adds the points of `line` where `player` would make a three or better along it.
    fn add_threes(&self, spots: &mut Spots<BLOCKS>, line: Span, player: Player) {
        self.add_along(spots, line, |at| self.lines.shape(at, player, line.1) >= Shape::THREE);
    }

    fn add_along(&self, spots: &mut Spots<BLOCKS>, line: Span, is_wanted: impl Fn(Spot) -> bool) {
        let reach = self.lookup.shapes.sight.reach as i32;
        let track = self.lookup.track::<BLOCKS>(line);
        (-reach..reach + 1)
            .map(|steps| track.at(steps))
            .filter(|&at| is_wanted(at))
            .for_each(|at| spots.insert(at));
    }

    /// A point where `player` wins at once, as the referee confirms.
    fn winning_point(&self, player: Player) -> Option<Spot> {
        let (goban, mut fives) = (self.goban(), self.threats(player).having(threat::FIVE));
        fives.keep(&self.candidates());
        fives.iter().find(|&at| goban.wins(cell::<BLOCKS>(at), player))
    }

    /// The winning point itself, the ends of its run if they matter, and any capture.
    fn checked_blocks(&self, at: Spot) -> Spots<BLOCKS> {
        let mut blocks = *self.capturing;
        blocks.insert(at);
        if self.lookup.shapes.sight.sees_blocks {
            for direction in Direction::ALL {
                if self.lines.shape(at, self.turn.player.opponent(), direction) == Shape::FIVE {
                    self.add_along(&mut blocks, (at, direction), |end| self.empty.contains(end));
                }
            }
        }
        blocks
    }
}
