//! Monte Carlo tree search, for rules under which threats do not tell who stands better. Playing
//! games out shows who runs out of safe points.
//!
//! Moves are chosen as in PUCT, with all-moves-as-first (RAVE) statistics counted in at a lower
//! weight. Results that are certain are passed up the tree.

mod expansion;
mod node;

use self::expansion::Expansion;
use self::node::{Node, ONE, VISIT, points};
use super::field::{Field, Stone};
use super::{Choice, Colors, Level, Move, Phase, Rules, Settings, View};
use crate::arena::OutOfWorkspace;
use crate::random::XorShiftRng;
use crate::slices::Slice;
use crate::{Arena, Budget, Player, Progress};

/// The stones that playouts may place, for each position that the threat search would take.
const STONES_A_NODE: u32 = 4;
/// More would overflow a node's value.
const MOST_PLAYOUTS: u32 = 400_000;
/// When a node has so many all-moves-as-first results, the older half is forgotten.
const MOST_AMAF: u16 = 1024;
const EXPLORATION: u32 = 2 * ONE;
const RANKED: usize = 8;

/// The moves that a search liked best, the best first.
pub(super) type Ranking = [Option<Stone>; RANKED];

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Begin,
    Descend,
    Expand(Expansion),
    /// With the stones that are left before it counts as a draw, as captures can go on for ever.
    PlayOut(u16),
    BackUp(Option<Player>),
    /// It has a slice to itself, in which the caller also makes the move.
    End,
}

/// A search, as it waits between steps.
pub(super) struct MonteCarlo {
    stage: Stage,
    /// The nodes in use.
    nodes: u32,
    /// How far down the path the playout in hand is, and how far any has been.
    depth: usize,
    deepest: usize,
    stones: u32,
    /// The steps that have been charged.
    spent: u32,
    rng: XorShiftRng,
}

pub(super) struct Tree<'a> {
    field: Field<'a>,
    /// The nodes from the root to the playout in hand.
    path: &'a mut [u32],
    /// For each stone, who has placed it in that playout, plus one.
    makers: &'a mut [u8],
    nodes: &'a mut [Node],
}

impl<'a> Tree<'a> {
    /// The bytes for a root with all its moves.
    pub fn least_bytes(rules: &Rules<'_>, plies: u16) -> usize {
        let area = rules.size().area();
        let moves = area << u8::from(rules.colors() == Colors::Either);
        Field::bytes(area)
            + Arena::bytes_for::<u32>(plies.into())
            + Arena::bytes_for::<u8>(2 * area)
            + Arena::bytes_for::<Node>(1 + moves)
    }

    pub fn carve(
        field: Field<'a>,
        plies: u16,
        mut arena: Arena<'a>,
    ) -> Result<Self, OutOfWorkspace> {
        let (path, makers) =
            (arena.take(plies.into())?, arena.take(2 * field.rules.size().area())?);
        Ok(Self { field, path, makers, nodes: arena.rest() })
    }

    fn children(&self, node: Node) -> &[Node] {
        let first = node.first_child as usize;
        self.nodes.span(first..first + usize::from(node.children))
    }

    fn play_out(&self) -> Stage {
        Stage::PlayOut(2 * self.field.rules.size().area() as u16)
    }

    /// Makes a move, and says who has won by it.
    fn play(&mut self, stone: Stone) -> Option<Player> {
        self.makers.put(stone.0, self.field.turn().player as u8 + 1);
        self.field.play(stone).1
    }
}

impl MonteCarlo {
    pub fn new(seed: u32) -> Self {
        let rng = crate::random::seeded(seed.into());
        Self { stage: Stage::Begin, nodes: 0, depth: 0, deepest: 0, stones: 0, spent: 0, rng }
    }

    pub fn advance(
        &mut self,
        tree: &mut Tree<'_>,
        view: View<'_>,
        settings: &Settings,
        budget: &mut Budget,
    ) -> Progress<(Choice, Ranking)> {
        crate::task::done!(tree.field.load(view, budget));
        let cost = tree.field.cost();
        while !budget.is_spent() {
            if let Stage::End = self.stage {
                return Progress::Done(self.conclude(tree, view));
            }
            let ((), spent) = budget.measure(|budget| {
                budget.charge(cost);
                self.stage = self.take(tree, settings, budget);
            });
            self.spent = self.spent.saturating_add(spent);
        }
        Progress::Paused
    }

    /// Does one piece of the stage in hand, and gives the stage that follows.
    #[inline]
    fn take(&mut self, tree: &mut Tree<'_>, settings: &Settings, budget: &mut Budget) -> Stage {
        match self.stage {
            Stage::Begin if self.nodes == 0 => {
                tree.nodes.put(0_usize, Node::default());
                tree.path.put(0_usize, 0);
                self.nodes = 1;
                Stage::Expand(Expansion::OF_ROOT)
            }
            Stage::Begin if !self.is_over(tree.nodes.at(0_usize), settings) => {
                tree.field.reset();
                tree.makers.fill(0);
                Stage::Descend
            }
            Stage::Descend => self.descend(tree, budget),
            Stage::Expand(work) => self.expand(tree, work, settings, budget),
            Stage::PlayOut(left) => self.play_on(tree, left, budget),
            Stage::BackUp(winner) => self.back_up(tree, winner, budget),
            Stage::Begin | Stage::End => {
                budget.charge(Budget::slice().left());
                Stage::End
            }
        }
    }

    fn is_over(&self, root: Node, settings: &Settings) -> bool {
        let playouts = match settings.level {
            Level::Beginner => 1,
            Level::Easy => 30,
            Level::Medium => 250,
            Level::Hard | Level::Expert => MOST_PLAYOUTS,
        };
        let is_spent = root.visits >= playouts || self.stones / STONES_A_NODE >= settings.nodes();
        is_spent || settings.is_exhausted(self.spent) || root.certain != 0 || root.children < 2
    }

    fn descend(&mut self, tree: &mut Tree<'_>, budget: &mut Budget) -> Stage {
        let index = tree.path.at(self.depth) as usize;
        let (node, moves) = (tree.nodes.at(index), tree.nodes.at(0_usize).children);
        if let Some(winner) = node.ending() {
            return Stage::BackUp(winner);
        }
        let play_out = tree.play_out();
        if node.children == 0 {
            let has_room = self.nodes as usize + usize::from(moves) < tree.nodes.len()
                && self.depth + 1 < tree.path.len();
            let is_due = has_room && node.visits > u32::from(moves / 32);
            return if is_due { Stage::Expand(Expansion::default()) } else { play_out };
        }
        budget.charge(2 * u32::from(node.children));
        let bonus = VISIT * EXPLORATION * node.visits.isqrt() / u32::from(node.children.min(32));
        let (mut place, mut least) = (usize::from(node.children) - 1, 0);
        for (index, child) in tree.children(node).iter().enumerate().rev() {
            if let Some(value) = child.value_from(bonus, least)
                && child.certain != Node::LOST
            {
                (place, least) = (index, value + 1);
            }
        }
        let chosen = node.first_child + place as u32;
        let child = tree.nodes.at(chosen as usize);
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        tree.path.put(self.depth, chosen);
        self.stones += 1;
        if let Some(winner) = tree.play(child.stone) {
            tree.nodes.update(chosen as usize, |child| child.settle(Some(winner)));
        }
        Stage::Descend
    }

    fn play_on(&mut self, tree: &mut Tree<'_>, left: u16, budget: &mut Budget) -> Stage {
        budget.charge(tree.field.listing_cost() / 4);
        self.stones += 1;
        let Some(stone) = tree.field.quick_move(&mut self.rng) else {
            return Stage::BackUp(tree.field.rules.full_board_winner());
        };
        match tree.play(stone) {
            None if left > 0 => Stage::PlayOut(left - 1),
            winner => Stage::BackUp(winner),
        }
    }

    /// Tells the deepest node of the path, and its children, who has won.
    fn back_up(
        &mut self,
        tree: &mut Tree<'_>,
        winner: Option<Player>,
        budget: &mut Budget,
    ) -> Stage {
        let index = tree.path.at(self.depth) as usize;
        let mut node = tree.nodes.at(index);
        budget.charge(node.children.into());
        (node.visits, node.points) =
            (node.visits + 1, node.points + u32::from(points(winner, node.maker())));
        // Under gravity, when a point is played matters as much as that it is.
        let counts_all = !tree.field.rules.has_gravity();
        let (mut best, mut is_known) = (Node::default(), node.children > 0);
        let first = node.first_child as usize;
        for child in tree.nodes.span_mut(first..first + usize::from(node.children)) {
            if counts_all && tree.makers.at(child.stone.0) == child.is_white as u8 + 1 {
                let forget = u8::from(child.amaf_visits == MOST_AMAF);
                child.amaf_visits = (child.amaf_visits >> forget) + 1;
                child.amaf_points =
                    (child.amaf_points >> forget) + u16::from(points(winner, child.maker()));
            }
            is_known &= child.certain != 0;
            if child.certain > best.certain {
                best = *child;
            }
        }
        if let Some(winner) = best.ending().filter(|_| is_known || best.certain == Node::WON) {
            node.settle(winner);
        }
        tree.nodes.put(index, node);
        let Some(depth) = self.depth.checked_sub(1) else { return Stage::Begin };
        self.depth = depth;
        Stage::BackUp(winner)
    }

    fn conclude(&self, tree: &Tree<'_>, view: View<'_>) -> (Choice, Ranking) {
        let root = tree.nodes.at(0_usize);
        let seeks_balance = matches!(view.phase(), Phase::FirstThree | Phase::TwoMore);
        // What cannot reach `least` may count as nothing.
        let merit = |child: &Node, least: u32| match child.certain {
            _ if seeks_balance => ONE - child.value(0).abs_diff(ONE / 2),
            Node::WON => u32::MAX,
            Node::LOST => child.visits,
            _ => {
                let by_visits = (child.visits + 1) * 2 * ONE + MOST_PLAYOUTS;
                child.value_from(0, least.saturating_sub(by_visits)).map_or(0, |it| by_visits + it)
            }
        };
        let (mut ranking, mut merits, mut score) = (Ranking::default(), [0; RANKED], 0);
        for child in tree.children(root) {
            let (mut stone, mut merit) =
                (Some(child.stone), merit(child, merits[RANKED - 1]).saturating_add(1));
            if merit <= merits[RANKED - 1] {
                continue;
            }
            if merit > merits[0] {
                score = child.value(0) as i16 - ONE as i16 / 2;
            }
            for (placed, its_merit) in ranking.iter_mut().zip(&mut merits) {
                if merit > *its_merit {
                    core::mem::swap(placed, &mut stone);
                    core::mem::swap(its_merit, &mut merit);
                }
            }
        }
        let next = match view.phase().is_choice() {
            true => Move::Take(if score < 0 { Player::Black } else { Player::White }),
            false => ranking[0].unwrap_or_default().as_move(view.rules),
        };
        let (depth, nodes) = (self.deepest.min(u8::MAX.into()) as u8, self.stones / STONES_A_NODE);
        (Choice { next, score, depth, nodes }, ranking)
    }
}
