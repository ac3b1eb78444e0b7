//! The engine's memory, and the work that readies it for a position.

use super::SearchError;
use super::frame::Frame;
use super::lines::{Lines, Lookup, Trail, WORTHS};
use super::ordering::History;
use super::plane::{Plane, Spots, stride};
use super::position::{Logic, Position};
use super::shape::{ShapeTables, Sight};
use super::table::Table;
use super::worth::{Scale, Worth};
use crate::checksum::crc32;
use crate::gomoku::rules::layout::RINGED_STONES;
use crate::gomoku::run::Verdict;
use crate::gomoku::{Point, View};
use crate::slices::Slice;
use crate::{Budget, Progress};

/// The words of memory from which some go to caches that only buy speed.
const ROOMY: usize = 1 << 19;
const TRAIL_ENTRIES: usize = 4096;

/// What a search works in.
///
/// `BLOCKS` is 16 for boards up to 15x15, and 64 for any board. A search looks at most `PLIES` moves
/// ahead.
///
/// `M` is memory that the caller provides: an array of words, a slice or a vector. It holds the line
/// shapes that the rules imply, and the rest of it is a hash table. Freestyle needs 130 words, exactly
/// five 514, renju 1,026 and any rules at most 262,146; more plays better. Both tables are kept from one
/// search to the next while the rules stay the same, so a result depends on the searches before it,
/// back to the last [`forget`](Self::forget).
pub struct Workspace<M, const BLOCKS: usize, const PLIES: usize> {
    lines: Lines<BLOCKS>,
    points: Plane<Point, BLOCKS>,
    history: History<BLOCKS>,
    frames: [Frame<BLOCKS>; PLIES],
    memory: M,
}

/// A workspace of 11 KB, for a small chip and boards up to 15x15.
pub type ClassicWorkspace = Workspace<[u32; 1100], 16, 32>;

impl<const WORDS: usize, const BLOCKS: usize, const PLIES: usize>
    Workspace<[u32; WORDS], BLOCKS, PLIES>
{
    /// A workspace with its memory inside it, all zeros.
    pub const fn new() -> Self {
        Self::with_memory([0; WORDS])
    }
}

impl<const WORDS: usize, const BLOCKS: usize, const PLIES: usize> Default
    for Workspace<[u32; WORDS], BLOCKS, PLIES>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<M: AsMut<[u32]>, const BLOCKS: usize, const PLIES: usize> Workspace<M, BLOCKS, PLIES> {
    /// The longest side of a board that fits.
    const MAX_SIDE: u8 = stride::<BLOCKS>() as u8 - 1;

    /// A workspace that uses `memory`. What another workspace has left in it is kept.
    pub const fn with_memory(memory: M) -> Self {
        const { assert!(PLIES >= 2 && PLIES <= 900, "a workspace has from 2 to 900 plies") };
        Self {
            lines: Lines::new(),
            points: Plane::filled(Point::Empty),
            history: History::new(),
            frames: [Frame::UNUSED; PLIES],
            memory,
        }
    }

    /// Makes the next search start afresh.
    pub fn forget(&mut self) {
        self.memory.as_mut().put(0_usize, 0);
    }

    /// Shares out the workspace for a search of `view`.
    pub(super) fn open<'a>(&'a mut self, view: View<'a>) -> Result<Parts<'a, BLOCKS>, SearchError> {
        let memory = self.memory.as_mut();
        let (rules, size) = (view.rules(), view.size());
        if view.status().is_over() {
            return Err(SearchError::GameOver);
        }
        if size.width().max(size.height()) > Self::MAX_SIDE {
            return Err(SearchError::OutOfWorkspace);
        }
        let length = memory.len();
        let ([stamp, age], mut rest) =
            memory.split_first_chunk_mut().ok_or(SearchError::OutOfWorkspace)?;

        let (mut sight, mut is_whole) = Sight::of(&rules);
        let (mut starts, mut entries) = ShapeTables::lay_out(&rules, sight);
        if sight.sees_blocks && entries / 8 > rest.len() {
            (sight.sees_blocks, is_whole) = (false, false);
            (starts, entries) = ShapeTables::lay_out(&rules, sight);
        }
        let words = rest.split_off_mut(..entries / 8).ok_or(SearchError::OutOfWorkspace)?;
        let is_roomy = rest.len() >= ROOMY;
        let mut pairs = |count: usize| {
            let taken = rest.split_off_mut(..if is_roomy { 2 * count } else { 0 });
            taken.unwrap_or_default().as_chunks_mut().0
        };
        let worths = pairs(WORTHS << u8::from(rules.is_renju()));
        let trail = Trail { entries: pairs(TRAIL_ENTRIES), length: 0 };
        let buckets = rest.as_chunks_mut().0.as_chunks_mut().0;

        let checksum = crc32(&[rules.tables(), &(length as u32).to_le_bytes()]);
        let fingerprint = u32::from_le_bytes(checksum) | 1;
        let is_ready = *stamp == fingerprint;
        *age = if is_ready { age.wrapping_add(1) } else { 0 };
        *stamp = if is_ready { fingerprint } else { 0 };
        self.history.clear();
        let shapes = ShapeTables { sight, starts, words };
        Ok(Parts {
            position: Position {
                rules,
                logic: logic(&view, sight, is_whole),
                lookup: Lookup { size, scales: Scale::of(&rules), shapes, worths },
                lines: &mut self.lines,
                points: &mut self.points,
                trail,
                turn: view.state.turn,
                recent: [0; 2],
                empty: Spots::NONE,
                stones_key: 0,
            },
            table: Table { buckets, age: *age as u8 },
            history: &mut self.history,
            frames: &mut self.frames,
            setup: Setup {
                view,
                stamp,
                fingerprint,
                chore: if is_ready { Chore::Stones } else { Chore::Clear },
                done: 0,
            },
        })
    }
}

fn logic(view: &View<'_>, sight: Sight, is_whole: bool) -> Logic {
    let (rules, size) = (view.rules(), view.size());
    // On a small torus a line meets itself, or another line twice.
    let is_cramped = sight.wraps && u32::from(size.width().min(size.height())) <= 2 * sight.reach;
    let is_opening = (view.state.turn.placed..RINGED_STONES as u16)
        .any(|stone| rules.ring(stone) != (0, u8::MAX));
    let has_twist = rules.has_gravity()
        || rules.has_captures()
        || sight.sees_blocks
        || is_opening
        || rules.any_lengths(Verdict::Loses) != 0;
    match (view.stones_left(), rules.stones_per_turn().1) {
        _ if is_cramped || !is_whole => Logic::Blind,
        _ if has_twist => Logic::Checked,
        (1, 1) => Logic::Plain,
        (1 | 2, 2) => Logic::Pairs,
        _ => Logic::Checked,
    }
}

/// A workspace and its memory, in use.
pub(super) struct Parts<'a, const BLOCKS: usize> {
    pub position: Position<'a, BLOCKS>,
    pub table: Table<'a>,
    pub history: &'a mut History<BLOCKS>,
    pub frames: &'a mut [Frame<BLOCKS>],
    pub setup: Setup<'a>,
}

pub(super) struct Setup<'a> {
    pub view: View<'a>,
    /// Gets the fingerprint of the rules once the memory is ready for them.
    stamp: &'a mut u32,
    fingerprint: u32,
    chore: Chore,
    /// The items of this chore that are done.
    done: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Chore {
    Clear,
    Shapes,
    Worths,
    Stones,
    Survey,
    None,
}

impl<const BLOCKS: usize> Parts<'_, BLOCKS> {
    /// Builds the tables if they are new, and sets up the position.
    pub fn prepare(&mut self, budget: &mut Budget) -> Progress<()> {
        while self.setup.chore != Chore::None {
            if budget.is_spent() {
                return Progress::Paused;
            }
            self.setup.done += 1;
            if let Some(next) = self.work(self.setup.done - 1, budget) {
                (self.setup.chore, self.setup.done) = (next, 0);
            }
        }
        Progress::Done(())
    }

    /// Does one item of the chore. After the last, it says what is next.
    fn work(&mut self, item: usize, budget: &mut Budget) -> Option<Chore> {
        const CLEARED_AT_ONCE: usize = 512;
        let position = &mut self.position;
        let lookup = &mut position.lookup;
        match self.setup.chore {
            Chore::Clear => {
                budget.charge(30);
                let table = self.table.buckets.as_flattened_mut().as_flattened_mut();
                let mut is_finished = true;
                for words in [table, lookup.shapes.words] {
                    let end = words.len().min((item + 1) * CLEARED_AT_ONCE);
                    words.span_mut(item * CLEARED_AT_ONCE..end).fill(0);
                    is_finished &= end == words.len();
                }
                is_finished.then_some(Chore::Shapes)
            }
            Chore::Shapes => {
                budget.charge(40);
                let entry = (8 * lookup.shapes.words.len()).saturating_sub(item + 1);
                lookup.shapes.derive(&position.rules, entry);
                (entry == 0).then_some(Chore::Worths)
            }
            Chore::Worths => {
                budget.charge(2);
                let scale = if item < WORTHS { lookup.scales[1] } else { lookup.scales[0] };
                lookup.worths.put(item, Worth::of(item as u16, scale).0);
                (item >= lookup.worths.len()).then_some(Chore::Stones)
            }
            Chore::Stones => {
                budget.charge(300);
                *self.setup.stamp = self.setup.fingerprint;
                position.load(&self.setup.view);
                Some(Chore::Survey)
            }
            Chore::Survey | Chore::None => {
                budget.charge(80);
                if position.empty.contains(item) {
                    position.lines.survey(&position.lookup, item);
                }
                (item + 1 == 16 * BLOCKS).then_some(Chore::None)
            }
        }
    }
}
