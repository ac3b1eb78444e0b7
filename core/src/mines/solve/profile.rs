//! Under any rules: the order in which cells are counted, and what must be remembered meanwhile.
//!
//! Each clue or area that has both counted and uncounted cells is a small automaton, built as the
//! count goes on. Its states are the fillings so far that differ in what may follow them. A key
//! holds the state of each, and then the [`links`](super::links) of each connection.

use super::SolveError;
use super::automaton::{Automaton, BROKEN, Transition};
use super::diagram::Diagram;
use super::links::{Fields, Links};
use super::pool::{Pool, Table};
use crate::Budget;
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::mines::board::{BoardRules, Cells, Source};
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{KNOWN, MUTED, OPEN};
use crate::mines::demand::{Filling, Places};
use crate::mines::rules::Reading;
use crate::mines::sets::only;
use crate::slices::Slice;

pub(super) const WORDS: usize = 16;

#[derive(Default)]
pub(super) struct Profile {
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
    pub fn new(known: &Knowledge<'_>, pool: &mut Pool<'_>) -> Result<Self, SolveError> {
        let (board, mut places) = (&known.board, Places::new());
        // Deduction has seen only the sums, and what has no unknown cell is never opened.
        for cell in
            (0..board.area()).filter(|&cell| board.rules.is_shaped() && !board.is_hole(cell))
        {
            let own = known.areas_of(cell).filter(|area| area.cell() == cell);
            for source in own.chain(is_clue(known, cell).then(|| Source::clue(cell))) {
                let demand = board.demand(source, known.shown(cell), &mut places);
                if !demand.may_hold(demand.filling(|cell| known.is_mine(cell))) {
                    return Err(SolveError::NoSolution);
                }
            }
        }
        let mut profile = Self { links: pool.allocate(0)?, ..Self::default() };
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
    ) -> Result<Option<u16>, OutOfWorkspace> {
        let Some(cell) = self.choose(known, pool, budget) else { return Ok(None) };
        self.is_mine = known.is_mine(cell);
        known.set_link(cell, group);
        self.open_automata(known, pool, cell)?;
        (self.transitions, self.transition_count) = (pool.borrow(self.open as usize)?, self.open);
        let (mut key, mut kept) = (Fields::default(), 0);
        for index in 0..self.open as usize {
            let mut automaton = pool.get(self.automata, index);
            let transition = automaton.advance(known, pool, cell, budget)?;
            pool.set(self.transitions, index, transition);
            key.skip(transition.widths[1].into());
            pool.set(self.automata, kept, automaton);
            kept += usize::from(automaton.unknown != 0);
        }
        (self.open, self.linked) = (kept as u32, self.linked.saturating_sub(1));
        for index in 0..self.link_count.into() {
            let mut links = pool.get(self.links, index);
            links.advance(known, cell, self.linked == 0, &mut key)?;
            pool.set(self.links, index, links);
        }
        let fits = key.used as usize <= 32 * WORDS;
        fits.then_some(Some(self.is_mine.is_none().into())).ok_or(OutOfWorkspace)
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

    /// The first cell, by rank, that goes on with this component or else begins another.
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
        let is_due = |&cell: &u16| {
            let mut is_constrained = false;
            if self.link_count == 0 && known.link(cell) == 0 {
                budget.charge(8);
                sources_of(known, cell, |_, _| is_constrained = true);
            }
            is_constrained || self.link_count > 0 && !board.is_hole(cell)
        };
        let cell =
            (self.cursor..board.area()).map(|rank| cell_of_rank(board, rank)).find(is_due)?;
        self.cursor = rank_of(board, cell) + 1;
        Some(cell)
    }

    /// Adds an automaton for each clue and area that `cell` is the first of.
    fn open_automata(
        &mut self,
        known: &Knowledge<'_>,
        pool: &mut Pool<'_>,
        cell: u16,
    ) -> Result<(), OutOfWorkspace> {
        let mut most = self.open as usize;
        sources_of(known, cell, |_, _| most += 1);
        let (automata, fillings) = (pool.allocate(most)?, pool.allocate(most)?);
        (0..self.open as usize)
            .for_each(|index| pool.set(automata, index, pool.get(self.automata, index)));
        self.automata = automata;
        sources_of(known, cell, |Source(source), Filling { mines, unknown }| {
            let end = self.open as usize;
            if (0..end).all(|index| pool.get(automata, index).source != source) {
                pool.set(fillings, end, mines);
                let states = fillings.from(end);
                pool.set(
                    automata,
                    end,
                    Automaton { unknown, source, states, state_count: 1, next: 0 },
                );
                self.open += 1;
            }
        });
        Ok(())
    }
}

fn is_clue(known: &Knowledge<'_>, cell: u16) -> bool {
    known.has(cell, OPEN) && !known.has(cell, MUTED)
}

/// Hands `visit` each clue and area that an unknown `cell` may break, with what is known of it.
fn sources_of(known: &Knowledge<'_>, cell: u16, mut visit: impl FnMut(Source, Filling)) {
    if known.has(cell, KNOWN) {
        return;
    }
    let (board, mut watchers, mut places) = (&known.board, Cells::new(), Places::new());
    let anywhere = if board.rules.extras().reading == Reading::Sight { board.area() } else { 0 };
    let near = if anywhere == 0 { board.watchers(cell, &mut watchers) } else { &[] };
    let clues = near.iter().copied().chain(0..anywhere).filter(|&clue| is_clue(known, clue));
    for source in clues.map(Source::clue).chain(known.areas_of(cell)) {
        let demand = board.demand(source, known.shown(source.cell()), &mut places);
        let Filling { mines, unknown } = demand.filling(|cell| known.is_mine(cell));
        let filling = Filling { mines, unknown: unknown & demand.visible(mines) };
        if filling.unknown.ones().any(|at| demand.places.at(at).cell == cell)
            && !demand.is_idle(filling)
        {
            visit(source, filling);
        }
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
