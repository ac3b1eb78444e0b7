//! Which searches a question takes, under which rules.
//!
//! A move is first guessed, by the threat search or by playouts. Then the upper levels try to prove
//! what the position is worth, and keep the guess unless another move is proved better.

use super::engine::{AlphaBeta, Hunts, Planes};
use super::exact::{Proof, Prover};
use super::field::{self, Field, Grade, Stone};
use super::method::{PLAYOUTS, has_threats, needs_playouts};
use super::monte_carlo::{MonteCarlo, Ranking, Tree};
use super::{
    Choice, Hint, Level, Move, Outcome, Phase, Point, Reason, SearchError, Settings, Solution, View,
};
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The most positions for a win by fours, and for one by threats, before any move is considered.
const FOURS_NODES: u32 = 30_000;
const THREATS_NODES: u32 = 1_000_000;
/// With so few empty points, a proof is quicker than the tables of the threat search.
const FEW_POINTS: u16 = 12;
/// The score of a proved game, less its stones.
const DECIDED: i16 = 30_000;

type Guess = fn(&mut AlphaBeta, View<'_>, Arena<'_>, &mut Budget) -> Progress<Hint>;
/// [`Search::play_out`], which is linked only where a search may choose it.
type PlayOut = fn(&mut Search, View<'_>, Arena<'_>, &mut Budget) -> Progress<Option<Ranking>>;

#[derive(Default)]
enum Stage {
    #[default]
    Fresh,
    Threats,
    Playouts(MonteCarlo, PlayOut),
    Proving(Prover),
    /// The move is chosen, but it is not the one whose reason the threat search has given.
    Explaining,
    Done,
}

/// A search, as it waits between steps.
pub(super) struct Search {
    /// It also holds the settings.
    threats: AlphaBeta,
    stage: Stage,
    field: field::Saved,
    /// What is known so far.
    choice: Choice,
    hint: Hint,
}

impl Default for Search {
    fn default() -> Self {
        let (threats, stage, field) = Default::default();
        let (next, reason) = (Move::Defer, Reason::LooksBest);
        let choice = Choice { next, score: 0, depth: 0, nodes: 0 };
        Self { threats, stage, field, choice, hint: Hint::new(next, reason) }
    }
}

impl Search {
    pub const fn settings(&mut self) -> &mut Settings {
        &mut self.threats.settings
    }

    pub fn stop(&mut self) {
        self.threats.stop();
        if let Stage::Proving(prover) = &mut self.stage {
            prover.limit(self.threats.settings.nodes());
        }
    }

    /// Makes sure, before each step, that `view` can be searched in an arena of `bytes`.
    pub fn open<const POINTS: usize, const PARTS: u32>(
        &mut self,
        view: View<'_>,
        bytes: usize,
    ) -> Result<(), SearchError> {
        if view.status().is_over() {
            return Err(SearchError::GameOver);
        }
        let (rules, settings) = (view.rules, &self.threats.settings);
        if let Stage::Fresh = self.stage {
            self.stage = match PARTS & PLAYOUTS != 0
                && needs_playouts(rules)
                && bytes >= Tree::least_bytes(rules, settings.plies())
            {
                true => Stage::Playouts(MonteCarlo::new(settings.seed), Self::play_out),
                false if has_threats(rules) && Planes::suit::<POINTS>(view.size()) => {
                    Stage::Threats
                }
                false => return Err(SearchError::OutOfWorkspace),
            };
        }
        if let Stage::Threats = self.stage {
            self.threats.open::<POINTS>(view, bytes)
        } else {
            Ok(())
        }
    }

    /// A move, and nothing about it.
    pub fn reply<const POINTS: usize, const PROVES: bool>(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Hint> {
        let guess: Guess = |search, view, arena, budget| {
            search
                .play::<POINTS>(view, arena, budget)
                .map(|it| Hint::new(it.next, Reason::LooksBest))
        };
        self.decide::<PROVES>(guess, view, arena, budget).map(|()| self.hint)
    }

    /// A move, with its score.
    pub fn choose<const POINTS: usize>(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Choice> {
        let hint = done!(self.reply::<POINTS, true>(view, arena, budget));
        let score = match hint.outcome {
            Some(Outcome::Win(win)) => DECIDED - win.stones as i16,
            Some(Outcome::Loss(stones)) => stones as i16 - DECIDED,
            Some(Outcome::Draw) => 0,
            None => self.choice.score,
        };
        Progress::Done(Choice { next: hint.next, score, ..self.choice })
    }

    /// A move, with its reason.
    pub fn advise<const POINTS: usize, const PROVES: bool>(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Hint> {
        let guess: Guess = |search, view, mut arena, budget| {
            let nodes = search.settings.nodes();
            search.is_curious = true;
            // In a Swap2 opening the colours are not settled, so a win is not the aim.
            let hunts = Some(Hunts { fours: nodes / 8, threats: nodes / 2 })
                .filter(|_| view.phase() == Phase::Play);
            let win = done!(search.pursue::<POINTS>(
                view,
                hunts,
                AlphaBeta::begin_move,
                arena.lend(),
                budget
            ));
            Progress::Done(search.hint::<POINTS>(view, win, arena))
        };
        done!(self.decide::<PROVES>(guess, view, arena.lend(), budget));
        if let Stage::Explaining = self.stage {
            done!(self.explain(view, arena, budget));
        }
        let Hint { reason, outcome, .. } = self.hint;
        self.hint.reason = match (outcome, reason) {
            _ if view.phase().is_choice() => Reason::BetterColor,
            _ if view.phase() != Phase::Play => Reason::Balances,
            (Some(Outcome::Win(win)), _) => win.into(),
            (_, Reason::BlocksWin | Reason::BlocksThree | Reason::Loses) | (None, _) => reason,
            (Some(Outcome::Loss(_)), _) => Reason::Resists,
            (Some(Outcome::Draw), _) => Reason::HoldsDraw,
        };
        Progress::Done(self.hint)
    }

    /// What can be proved: by the hunts of the threat search, then exactly if the tree may be within
    /// reach, and otherwise by the threat search on all moves.
    pub fn solve<const POINTS: usize>(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Solution> {
        let nodes = self.threats.settings.nodes();
        if !matches!(self.stage, Stage::Proving(_)) {
            let prover = Prover::new(view, &self.threats.settings, Ranking::default());
            let is_exact = prover.is_promising(view);
            let hunts_first = self.threats.can_hunt() && view.count(Point::Empty) > FEW_POINTS;
            if matches!(self.stage, Stage::Threats) && (hunts_first || !is_exact) {
                let hunts = Some(Hunts {
                    fours: FOURS_NODES.min(nodes / 4),
                    threats: THREATS_NODES.min(nodes / 2),
                });
                let last = if is_exact { AlphaBeta::give_up } else { AlphaBeta::begin_proof };
                let win =
                    done!(self.threats.pursue::<POINTS>(view, hunts, last, arena.lend(), budget));
                if win.is_some() || !is_exact {
                    let outcome =
                        win.map(Outcome::Win).or(self.threats.lost_within.map(Outcome::Loss));
                    let next = win.map(|win| Move::Place(win.cell));
                    return Progress::Done(Solution { outcome, next, nodes: self.threats.nodes });
                }
            }
            (self.stage, self.choice.nodes) = (Stage::Proving(prover), self.threats.nodes);
        }
        let Proof { outcome, best } = done!(self.prove(view, arena, budget));
        let best = best.filter(|_| matches!(outcome, Some(Outcome::Win(_) | Outcome::Draw)));
        Progress::Done(Solution {
            outcome,
            next: best.map(|it| it.as_move(view.rules)),
            nodes: self.choice.nodes,
        })
    }

    /// Without `PROVES`, the exact search is not linked.
    fn decide<const PROVES: bool>(
        &mut self,
        guess: Guess,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<()> {
        let guessed = match self.stage {
            Stage::Threats => {
                self.hint = done!(guess(&mut self.threats, view, arena.lend(), budget));
                (self.choice, self.stage) = (self.threats.report(self.hint.next), Stage::Done);
                Some(core::array::from_fn(|place| {
                    Stone::of(view, self.hint.next).filter(|_| place == 0)
                }))
            }
            Stage::Playouts(_, play_out) => done!(play_out(self, view, arena.lend(), budget)),
            _ => None,
        };
        if let Some(ranking) = guessed.filter(|_| PROVES) {
            self.follow_guess(view, ranking);
        }
        if PROVES && matches!(self.stage, Stage::Proving(_)) {
            let Proof { outcome, best } = done!(self.prove(view, arena, budget));
            let next = best.map_or(self.hint.next, |best| best.as_move(view.rules));
            let is_explained = next == self.hint.next && self.hint.reason != Reason::LooksBest;
            self.stage = if is_explained { Stage::Done } else { Stage::Explaining };
            (self.hint.next, self.hint.outcome) = (next, outcome.or(self.hint.outcome));
            self.field = field::Saved::default();
        }
        Progress::Done(())
    }

    fn play_out(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Option<Ranking>> {
        let (settings, mut arena) = (&self.threats.settings, arena.lend());
        let field = Field::carve(view.rules, &mut self.field, &mut arena);
        let tree = field.and_then(|field| Tree::carve(field, settings.plies(), arena));
        let (Stage::Playouts(search, _), Ok(tree)) = (&mut self.stage, &mut { tree }) else {
            return Progress::Done(None);
        };
        let (choice, ranking) = done!(search.advance(tree, view, settings, budget));
        (self.choice, self.hint.next, self.stage) = (choice, choice.next, Stage::Explaining);
        self.field = field::Saved::default();
        Progress::Done(Some(ranking))
    }

    /// Goes on to a proof if one may improve on the guess.
    #[inline(never)]
    fn follow_guess(&mut self, view: View<'_>, ranking: Ranking) {
        let settings = &self.threats.settings;
        let mut prover = Prover::new(view, settings, ranking);
        let is_promising = prover.is_promising(view);
        if !is_promising {
            prover.limit(settings.nodes() / 4);
        }
        // The threat search has seen the short wins, and playouts may have missed them.
        let is_needed = match self.stage {
            Stage::Explaining => true,
            _ => is_promising && self.choice.score < DECIDED - Settings::ALL_PLIES as i16,
        };
        let is_wanted = settings.level >= Level::Hard && view.phase() == Phase::Play;
        if is_needed && is_wanted {
            self.stage = Stage::Proving(prover);
        }
    }

    #[inline(never)]
    fn prove(&mut self, view: View<'_>, arena: Arena<'_>, budget: &mut Budget) -> Progress<Proof> {
        let Stage::Proving(prover) = &mut self.stage else {
            return Progress::Done(Proof::default());
        };
        let proof =
            done!(prover.advance(&mut self.field, view, &self.threats.settings, arena, budget));
        self.choice.nodes = self.choice.nodes.saturating_add(prover.nodes());
        Progress::Done(proof)
    }

    /// Says what the move does, as far as the marks of a field show that.
    #[inline(never)]
    fn explain(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<()> {
        let hint = &mut self.hint;
        (hint.reason, hint.loses_to) = (Reason::LooksBest, None);
        let field = Field::carve(view.rules, &mut self.field, &mut arena.lend());
        if let (Ok(mut field), Some(stone)) = (field, Stone::of(view, hint.next)) {
            done!(field.load(view, budget));
            let grade = field.grade(stone);
            let goes_on = field.play(stone).1.is_none() && field.turn().player != view.to_move();
            let any = |grade| field.legal_moves().find(|&it| goes_on && field.grade(it) == grade);
            hint.loses_to = any(Grade::Wins).map(|it| it.cell(view.rules));
            hint.reason = match grade {
                Grade::Wins => Reason::Wins,
                Grade::Loses => Reason::Loses,
                Grade::Blocks => Reason::BlocksWin,
                _ if any(Grade::Blocks).is_some() => Reason::MakesFour,
                _ => Reason::Develops,
            };
        }
        Progress::Done(())
    }
}
