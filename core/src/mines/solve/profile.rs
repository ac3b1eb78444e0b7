//! Under any rules: the order in which cells are counted, and what must be remembered meanwhile.
//!
//! Each clue or area that has both counted and uncounted cells is a small automaton, built as the
//! count goes on. Its states are the fillings so far that differ in what may follow them. A key
//! holds the state of each, and then the [`links`](super::links) of each connection.

use super::SolveError;
use super::automaton::{Automaton, BROKEN, Merging, Transition};
use super::diagram::Diagram;
use super::links::{Fields, Links};
use super::pool::{Pool, Table};
use super::sources::{Check, Sources};
use crate::arena::OutOfWorkspace;
use crate::mines::board::{BoardRules, Source};
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::KNOWN;
use crate::mines::demand::Filling;
use crate::mines::sets::only;
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

pub(super) const WORDS: usize = 16;

/// How far the next cell has come.
#[derive(Default)]
enum Stage {
    /// Only before the first.
    Check(Check),
    #[default]
    Choose,
    /// Finds its clues and areas, so many so far.
    Survey(usize),
    /// Adds an automaton for each that it is the first of, with room for the first state here.
    Open(Table<u64>),
    /// Counts it into this automaton. So many of those before it stay open.
    Advance(usize, usize, Option<Merging>),
    /// Counts it into this connection.
    Link(u8),
}

#[derive(Default)]
pub(super) struct Profile {
    stage: Stage,
    cell: u16,
    sources: Sources,
    /// The bits that the next key has so far.
    key_bits: u32,
    automata: Table<Automaton>,
    open: u32,
    transitions: Table<Transition>,
    transition_count: u32,
    links: Table<Links>,
    link_count: u8,
    /// What the cell in hand is, if that is known.
    is_mine: Option<bool>,
    /// No component starts before this rank.
    cursor: u16,
    /// Under a connection, all cells are one component. So many of them are left.
    linked: u16,
}

impl Profile {
    #[inline(never)]
    pub fn new(known: &Knowledge<'_>, pool: &mut Pool<'_>) -> Result<Self, OutOfWorkspace> {
        let board = &known.board;
        let stage =
            if board.rules.is_shaped() { Stage::Check(Check::default()) } else { Stage::Choose };
        let mut profile = Self { stage, links: pool.allocate(0)?, ..Self::default() };
        for (limit, number) in board.rules.limits().zip(0..) {
            if limit.connection().is_some() && known.state.muted_limits & only(number) == 0 {
                pool.push(Links::new(number as u8))?;
                (profile.link_count, profile.linked) = (profile.link_count + 1, board.playable());
            }
        }
        Ok(profile)
    }

    /// Whether the cells counted so far share no rule with the rest.
    pub const fn is_closed(&self) -> bool {
        self.open == 0 && self.linked == 0
    }

    /// Makes the next cell, if one is left, the `group` of that number. Returns the cells that this
    /// leaves open to choice: a known cell takes its turn only to join others.
    #[inline(never)]
    pub fn next_cell(
        &mut self,
        known: &mut Knowledge<'_>,
        pool: &mut Pool<'_>,
        group: u16,
        budget: &mut Budget,
    ) -> Progress<Result<Option<u16>, SolveError>> {
        while !budget.is_spent() {
            let turn = (&*known, self.cell);
            self.stage = match &mut self.stage {
                Stage::Check(check) => match done!(check.advance(known, budget)) {
                    true => Stage::Choose,
                    false => return Progress::Done(Err(SolveError::NoSolution)),
                },
                Stage::Choose => {
                    let Some(cell) = self.choose(known, pool, budget) else {
                        return Progress::Done(Ok(None));
                    };
                    self.cell = cell;
                    Stage::Survey(0)
                }
                Stage::Survey(found) => {
                    done!(self.sources.visit(turn, budget, |_, _, _| *found += 1));
                    let found = *found;
                    match found {
                        0 if self.is_closed() => Stage::Choose,
                        _ => {
                            self.is_mine = known.is_mine(self.cell);
                            known.set_link(self.cell, group);
                            Stage::Open(or_fail!(self.make_room(found, pool, budget)))
                        }
                    }
                }
                &mut Stage::Open(fillings) => {
                    done!(self.open_automata(known, fillings, pool, budget));
                    self.transitions = or_fail!(pool.borrow(self.open as usize));
                    (self.transition_count, self.key_bits) = (self.open, 0);
                    Stage::Advance(0, 0, None)
                }
                &mut Stage::Advance(index, kept, _) if index == self.open as usize => {
                    (self.open, self.linked) = (kept as u32, self.linked.saturating_sub(1));
                    Stage::Link(0)
                }
                &mut Stage::Advance(index, kept, ref mut merging) => {
                    let mut automaton = pool.get(self.automata, index);
                    let progress = automaton.advance(merging, turn, pool, budget);
                    pool.set(self.automata, index, automaton);
                    let transition = or_fail!(done!(progress));
                    pool.set(self.transitions, index, transition);
                    pool.set(self.automata, kept, automaton);
                    self.lay_out(|key| key.skip(transition.widths[1].into()));
                    Stage::Advance(index + 1, kept + usize::from(automaton.unknown != 0), None)
                }
                &mut Stage::Link(index) if index < self.link_count => {
                    let (mut links, (known, cell)) = (pool.get(self.links, index.into()), turn);
                    let is_last = self.linked == 0;
                    or_fail!(self.lay_out(|key| links.advance(known, cell, is_last, key)));
                    pool.set(self.links, index.into(), links);
                    budget.charge(20 * links.border_length());
                    Stage::Link(index + 1)
                }
                Stage::Link(_) => {
                    self.stage = Stage::Choose;
                    let (fits, cells) =
                        (self.key_bits as usize <= 32 * WORDS, self.is_mine.is_none());
                    return Progress::Done(
                        fits.then_some(Some(cells.into())).ok_or(SolveError::OutOfWorkspace),
                    );
                }
            };
        }
        Progress::Paused
    }

    /// Lets `add` add fields to the next key.
    fn lay_out<T>(&mut self, add: impl FnOnce(&mut Fields) -> T) -> T {
        let mut key = Fields { used: self.key_bits, ..Fields::default() };
        let result = add(&mut key);
        self.key_bits = key.used;
        result
    }

    /// What it costs to [`branch`](Self::branch).
    pub const fn steps_per_branch(&self) -> usize {
        (50 + 4 * self.transition_count + self.key_bits) as usize
    }

    /// See [`Diagram::branch`]. Out of line, so as not to slow the count of classic positions.
    #[inline(never)]
    pub fn branch(
        &self,
        diagram: &mut Diagram,
        pool: &mut Pool<'_>,
        parent: usize,
        most: u16,
    ) -> Result<(), OutOfWorkspace> {
        diagram.branch(pool, parent, most, |pool, key, mines| self.apply(pool, key, mines))
    }

    /// The key after the cell in hand has so many `mines`, unless that breaks a rule.
    fn apply(&self, pool: &Pool<'_>, key: [u32; WORDS], mines: usize) -> Option<[u32; WORDS]> {
        let is_mine = self.is_mine.unwrap_or(mines > 0);
        let (mut before, mut after) = (Fields { key, used: 0 }, Fields::default());
        for index in 0..self.transition_count as usize {
            let Transition { next, widths, is_touched } = pool.get(self.transitions, index);
            let mut state = before.read(widths[0].into());
            if is_touched != 0 {
                let next = pool.get(next, state as usize).at(is_mine);
                state = (next != BROKEN).then_some(next.into())?;
            }
            after.write(state, widths[1].into());
        }
        for index in 0..self.link_count.into() {
            pool.get(self.links, index).apply(is_mine, &mut before, &mut after)?;
        }
        Some(after.key)
    }

    /// The first cell, by rank, that goes on with this component or else may begin another.
    fn choose(
        &mut self,
        known: &Knowledge<'_>,
        pool: &Pool<'_>,
        budget: &mut Budget,
    ) -> Option<u16> {
        let board = &known.board;
        let awaited =
            (0..self.open as usize).map(|index| pool.get(self.automata, index).next).min();
        if let Some(rank) = awaited.filter(|_| self.link_count == 0) {
            return Some(cell_of_rank(board, rank as u16));
        }
        budget.charge(self.open);
        let is_due = |&cell: &u16| {
            budget.charge(1);
            match self.link_count {
                0 => !known.has(cell, KNOWN) && known.link(cell) == 0,
                _ => !board.is_hole(cell),
            }
        };
        let cell =
            (self.cursor..board.area()).map(|rank| cell_of_rank(board, rank)).find(is_due)?;
        self.cursor = rank_of(board, cell) + 1;
        Some(cell)
    }

    /// Moves the automata to where so many `more` fit, and returns room for their first states.
    fn make_room(
        &mut self,
        more: usize,
        pool: &mut Pool<'_>,
        budget: &mut Budget,
    ) -> Result<Table<u64>, OutOfWorkspace> {
        budget.charge(4 * self.open);
        let (open, automata) = (self.open as usize, pool.allocate(self.open as usize + more)?);
        (0..open).for_each(|index| pool.set(automata, index, pool.get(self.automata, index)));
        self.automata = automata;
        pool.allocate(open + more)
    }

    fn open_automata(
        &mut self,
        known: &Knowledge<'_>,
        fillings: Table<u64>,
        pool: &mut Pool<'_>,
        budget: &mut Budget,
    ) -> Progress<()> {
        let Self { sources, automata, open, cell, .. } = self;
        sources.visit(
            (known, *cell),
            budget,
            |Source(source), Filling { mines, unknown }, budget| {
                let end = *open as usize;
                budget.charge(2 * *open);
                if (0..end).all(|index| pool.get(*automata, index).source != source) {
                    pool.set(fillings, end, mines);
                    let states = fillings.from(end);
                    pool.set(
                        *automata,
                        end,
                        Automaton { unknown, source, states, state_count: 1, next: 0 },
                    );
                    *open += 1;
                }
            },
        )
    }
}

/// Cells are ranked along the shorter side first, which keeps the keys few.
pub(super) fn rank_of(board: &BoardRules<'_>, index: u16) -> u16 {
    let (cell, size) = (board.cell(index), board.size);
    if size.width() <= size.height() {
        index
    } else {
        u16::from(cell.column) * u16::from(size.height()) + u16::from(cell.row)
    }
}

fn cell_of_rank(board: &BoardRules<'_>, rank: u16) -> u16 {
    let (width, height) = (u16::from(board.size.width()), u16::from(board.size.height()));
    match rank.checked_div(height).filter(|_| width > height) {
        Some(column) => (rank - column * height) * width + column,
        None => rank,
    }
}
