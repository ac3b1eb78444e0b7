//! A player's steps. A cell is decided by a few numbers if, were it the opposite, every way to
//! satisfy those numbers would break a rule. The steps with the fewest numbers are tried first.

use super::player::{ALL, Player, Reach, Stage};
use super::search::{self, Heeded, Outcome, Run, Search};
use super::state::State;
use crate::arena::OutOfWorkspace;
use crate::bits::BitSet;
use crate::mines::board::BoardRules;
use crate::slices::{Append, Slice};
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The most numbers that a step combines.
pub(super) const MOST_NUMBERS: usize = 3;
/// With more useful numbers than this, there are too many combinations of those that lie apart.
const MOST_APART: u8 = 20;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Begin,
    /// Finds the useful numbers among those that are yet to be `asked`.
    List,
    BeginStage,
    /// Takes up the numbers that are picked, if they overlap.
    Take,
    Glance,
    NextQuestion,
    /// Whether this cell can be a mine, or can be safe.
    Ask(u8, bool),
    NextNumbers,
}

/// What [`Steps`] keep outside the arena, from one slice to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Stepping {
    player: Player,
    stage: u8,
    phase: Phase,
    /// The numbers in hand, as places in the list of the useful ones, and its length.
    picked: [u8; MOST_NUMBERS],
    useful: u8,
    /// In a hurry: the stage to go on with after the glances, and the cell of its first number.
    bookmark: Option<(u8, u8)>,
    /// Whether stages or numbers have been passed over for that.
    has_skipped: bool,
}

pub(super) struct Steps<'w, const W: usize> {
    pub search: Search<'w, W>,
    at: &'w mut Stepping,
    pub known: &'w mut State<W>,
    /// The layout, if it is known. That saves asking whether a cell can be what it is.
    pub truth: &'w mut State<W>,
    /// The cells that show a number.
    pub shown: &'w mut BitSet<W>,
    /// The cells that the numbers in hand are asked about.
    asked: &'w mut BitSet<W>,
    /// The values that those numbers are found to allow. A cell may have both.
    possible: &'w mut State<W>,
    /// The numbers that still depend on an unknown cell.
    useful: &'w mut [u8],
}

/// The bytes that they take with sets of so many `words`.
pub(super) fn memory(board: &BoardRules<'_>, words: usize) -> usize {
    search::memory(board, words)
        + Arena::bytes_for::<u64>(8 * words)
        + Arena::bytes_for::<u8>(board.size.area())
}

impl<'w, const W: usize> Steps<'w, W> {
    pub fn resume<'m: 'w>(
        board: &'w BoardRules<'w>,
        (run, at): &'w mut (Run, Stepping),
        arena: &mut Arena<'m>,
    ) -> Result<Self, OutOfWorkspace> {
        let search = Search::resume(board, run, arena)?;
        let [known, truth, possible] = arena.take_one::<[State<W>; 3]>()?;
        let [shown, asked] = arena.take_one::<[BitSet<W>; 2]>()?;
        Ok(Self {
            search,
            at,
            known,
            truth,
            shown,
            asked,
            possible,
            useful: arena.take(board.size.area())?,
        })
    }

    /// Begins to look for a step.
    pub fn begin(&mut self, player: Player) {
        *self.at = Stepping { player, ..Stepping::default() };
        let limits = if player == Player::Unaware { 0 } else { u64::MAX };
        self.search.run.heeded = Heeded { limits, ..Heeded::ALL };
    }

    /// Likewise for the same player, once more is known.
    pub fn begin_again(&mut self) {
        self.begin(self.at.player);
    }

    /// Likewise, but after a glance it goes on where it has left off, and only then starts over.
    /// That spares asking again what is unlikely to have changed, though an easier step may be missed.
    pub fn hurry_on(&mut self) {
        let Stepping { player, stage, picked: [first, ..], bookmark, .. } = *self.at;
        let is_glance = player.stage(stage).is_some_and(|stage| stage.1 == Reach::Glance);
        self.begin(player);
        self.at.bookmark = if is_glance { bookmark } else { Some((stage, self.useful.at(first))) };
    }

    /// After no step is found: whether that is because the position is impossible.
    pub fn is_refuted(&self) -> bool {
        self.at.player.stage(self.at.stage).is_some()
    }

    pub fn unknown(&self) -> BitSet<W> {
        *self.search.model.cells - self.known.decided()
    }

    /// All that is known after the next step, if there is one. Its numbers are those of the search.
    pub fn advance(&mut self, budget: &mut Budget) -> Progress<Option<State<W>>> {
        while !budget.is_spent() {
            let Some(stage) = self.at.player.stage(self.at.stage) else {
                return Progress::Done(None);
            };
            self.at.phase = match self.at.phase {
                Phase::Begin => {
                    *self.asked = *self.shown;
                    Phase::List
                }
                Phase::List => self.list_next(budget),
                Phase::BeginStage => self.begin_stage(stage),
                Phase::Take => self.take(stage, budget),
                Phase::Glance => {
                    match done!(self.search.advance(budget, &mut |_, _| Progress::Done(None))) {
                        Outcome::Found if self.search.state == self.known => Phase::NextNumbers,
                        Outcome::Found => return Progress::Done(Some(*self.search.state)),
                        // The position is impossible.
                        Outcome::Refuted | Outcome::Abandoned => return Progress::Done(None),
                    }
                }
                Phase::NextQuestion => self.next_question(budget),
                Phase::Ask(cell, is_mine) => match done!(self.ask(stage, budget)) {
                    Outcome::Found => {
                        *self.possible = self.possible.with(*self.search.state);
                        Phase::NextQuestion
                    }
                    Outcome::Abandoned if self.at.player != Player::Unaware => Phase::NextQuestion,
                    Outcome::Refuted | Outcome::Abandoned => {
                        let found = State::of(BitSet::only(cell.into()), !is_mine);
                        return Progress::Done(Some(self.known.with(found)));
                    }
                },
                Phase::NextNumbers => self.next_numbers(stage),
            };
            budget.charge(1 + W as u32);
        }
        Progress::Paused
    }

    fn list_next(&mut self, budget: &mut Budget) -> Phase {
        let Some(cell) = self.asked.next() else { return Phase::BeginStage };
        budget.charge(self.search.model.steps_per_number());
        if !self.search.model.awaited_by(cell, self.known).is_empty() {
            self.useful.put(self.at.useful, cell as u8);
            self.at.useful = self.at.useful.saturating_add(1);
        }
        Phase::List
    }

    fn begin_stage(&mut self, Stage(numbers, reach): Stage) -> Phase {
        let model = &self.search.model;
        let mut first = 0;
        match self.at.bookmark.filter(|_| reach != Reach::Glance) {
            Some((stage, _)) if stage > self.at.stage => {
                self.at.stage = stage;
                return Phase::BeginStage;
            }
            Some((_, cell)) => {
                let useful = self.useful.iter().take(self.at.useful.saturating_sub(numbers).into());
                first = useful.take_while(|&&other| other < cell).count() as u8;
                (self.at.bookmark, self.at.has_skipped) = (None, true);
            }
            None => {}
        }
        self.at.picked = [first, first + 1, first.saturating_add(2)];
        let is_idle = matches!(reach, Reach::Far | Reach::Apart) && !model.board.rules.has_limits()
            || reach == Reach::Apart && self.at.useful > MOST_APART;
        if is_idle || numbers != ALL && numbers > self.at.useful {
            self.next_stage()
        } else {
            Phase::Take
        }
    }

    fn next_stage(&mut self) -> Phase {
        self.at.stage =
            if core::mem::take(&mut self.at.has_skipped) { 0 } else { self.at.stage + 1 };
        Phase::BeginStage
    }

    fn take(&mut self, Stage(numbers, reach): Stage, budget: &mut Budget) -> Phase {
        let (model, unknown) = (&self.search.model, self.unknown());
        let picked = self.at.picked.get(..numbers.into()).unwrap_or_default();
        let picked = picked.iter().map(|&at| usize::from(self.useful.at(at)));
        budget.charge((2 * W * picked.len()) as u32);
        let mut scopes = heapless::Vec::<_, MOST_NUMBERS>::new();
        picked.clone().for_each(|cell| scopes.append(model.scopes.at(cell) & unknown));
        // Among three or fewer, those that each overlap another all hang together.
        let must_overlap = scopes.len() > 1 && reach != Reach::Apart;
        // Most combinations lie apart, which their whole scopes show quickest.
        if must_overlap && overlap(&scopes).1 == 0 {
            return Phase::NextNumbers;
        }
        budget.charge(picked.len() as u32 * model.steps_per_number());
        scopes
            .iter_mut()
            .zip(picked.clone())
            .for_each(|(scope, cell)| *scope = model.awaited_by(cell, self.known));
        let (near, shared) = overlap(&scopes);
        // A number that hangs by one cell tells no more here than it has at a glance, and a step
        // without it has been looked for.
        let is_idle = || {
            shared < 2
                && reach != Reach::Glance
                && model.binds_only_by_numbers(near.len(), self.known)
                && picked.clone().all(|cell| model.is_revised_fully(cell))
        };
        if must_overlap && shared == 0 || !scopes.is_empty() && is_idle() {
            return Phase::NextNumbers;
        }
        budget.charge(4 * W as u32 + if numbers == ALL { self.at.useful.into() } else { 0 });
        let all = self.useful.iter().take(self.at.useful.into()).map(|&cell| usize::from(cell));
        *self.search.numbers = if numbers == ALL { all.collect() } else { picked.collect() };
        (*self.asked, *self.possible) =
            (if matches!(reach, Reach::Near | Reach::Apart) { near } else { unknown }, *self.truth);
        if reach != Reach::Glance {
            return Phase::NextQuestion;
        }
        // Only the first stage follows a step, which the limits have not seen.
        let changed = if self.at.stage == 0 { *model.cells } else { BitSet::EMPTY };
        self.search.begin(*self.known, changed, 0);
        Phase::Glance
    }

    fn next_question(&mut self, budget: &mut Budget) -> Phase {
        budget.charge(2 + 3 * W as u32);
        let as_mine = (*self.asked - self.possible.mines()).next().map(|cell| (cell, true));
        let as_safe = || (*self.asked - self.possible.safe()).next().map(|cell| (cell, false));
        let Some((cell, is_mine)) = as_mine.or_else(as_safe) else { return Phase::NextNumbers };
        let assumed = State::of(BitSet::only(cell), is_mine);
        *self.possible = self.possible.with(assumed);
        self.search.begin(self.known.with(assumed), assumed.decided(), self.at.player.patience());
        Phase::Ask(cell as u8, is_mine)
    }

    fn ask(&mut self, Stage(_, reach): Stage, budget: &mut Budget) -> Progress<Outcome> {
        let Self { known, truth, possible, .. } = self;
        self.search.advance(budget, &mut |search, budget| {
            search.next_for_numbers(known, budget).map(|cell| match reach {
                // A whole layout is likeliest to be near the true one.
                Reach::Whole => {
                    cell.or(search.unknown().next()).map(|it| (it, truth.mines().contains(it)))
                }
                // Otherwise each answer should settle as many other questions as it can.
                _ => cell.map(|cell| (cell, !possible.mines().contains(cell))),
            })
        })
    }

    /// Picks the next combination of numbers.
    fn next_numbers(&mut self, Stage(numbers, _): Stage) -> Phase {
        let Stepping { picked, useful, .. } = self.at;
        let picked = picked.get_mut(..numbers.into()).unwrap_or_default();
        let can_move =
            |&at: &usize| usize::from(picked.at(at)) + picked.len() - at < (*useful).into();
        let Some(at) = (0..picked.len()).rfind(can_move) else { return self.next_stage() };
        let first = picked.at(at) + 1;
        picked.iter_mut().skip(at).zip(first..=u8::MAX).for_each(|(pick, place)| *pick = place);
        Phase::Take
    }
}

/// The cells of all `scopes`, and the fewest that one of them shares with the others.
fn overlap<const W: usize>(scopes: &[BitSet<W>]) -> (BitSet<W>, usize) {
    let (mut once, mut twice) = (BitSet::EMPTY, BitSet::EMPTY);
    for &scope in scopes {
        twice |= once & scope;
        once |= scope;
    }
    let shared = |&scope: &BitSet<W>| if scope.meets(&twice) { (scope & twice).len() } else { 0 };
    (once, scopes.iter().map(shared).min().unwrap_or(0))
}
