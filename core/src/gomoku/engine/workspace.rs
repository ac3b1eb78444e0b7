//! How a search shares out its arena.
//!
//! First comes scratch, whose size follows from the board and the plies. The rest is tables: the
//! line shapes that the rules imply, caches if there is plenty of room, and the transposition table.

use super::frame::Frame;
use super::lines::{HAS_CACHES, Lines, Lookup, RECENT_ROOM, Recent, Trail, WORTHS};
use super::ordering::HistoryTable;
use super::plane::{Plane, Spots};
use super::position::{Logic, Position, Snapshot};
use super::shape::{ShapeTables, Sight};
use super::table::TranspositionTable;
use super::worth::{Scale, Shapes};
use super::{AlphaBeta, SearchError, Settings};
use crate::arena::OutOfWorkspace;
use crate::gomoku::run::Verdict;
use crate::gomoku::{Rules, View};
use crate::{Arena, Size};

/// The bytes of workspace for a small chip and boards up to 15x15: 11 KB.
pub const LEAST_MEMORY: usize = scratch(NARROW, Settings::CHIP_PLIES) + CHIP_TABLES;
/// Enough for the shapes of renju.
const CHIP_TABLES: usize = 4400;
/// Enough for the shapes of freestyle, and for what a glance finds.
const FEW_TABLES: usize = 1536;
/// The largest board for planes of 16 blocks, which are quicker than those of 64.
const NARROW: Size = Size::of::<15, 15>();
/// A game of no more points links no code for wide planes.
pub(super) const NARROW_POINTS: usize = NARROW.area();
/// The bytes of tables from which some go to caches that only buy speed.
const ROOMY: usize = 1 << 21;
const TRAIL_ENTRIES: usize = 4096;
/// The bytes that the age of the transposition table takes.
const AGE: usize = Arena::bytes_for::<u8>(1);

pub(super) const fn is_wide(size: Size) -> bool {
    size.width() > NARROW.width() || size.height() > NARROW.height()
}

/// Whether a game of `POINTS` links the planes that a board of `size` needs.
pub(in crate::gomoku) const fn fits<const POINTS: usize>(size: Size) -> bool {
    POINTS > NARROW_POINTS || !is_wide(size)
}

/// The bytes that [`AlphaBeta::carve`] takes before the tables.
pub(super) const fn scratch(size: Size, plies: u16) -> usize {
    let by_points = size_of::<([Plane<16>; 5], HistoryTable<16>, [[Shapes; 2]; 256])>()
        + size_of::<Spots<16>>() * (1 + plies as usize);
    by_points * if is_wide(size) { 4 } else { 1 }
        + Arena::bytes_for::<Recent>(RECENT_ROOM)
        + Arena::bytes_for::<Frame>(plies as usize)
}

/// The bytes in which a search with the default settings sees all that `rules` look at.
pub(in crate::gomoku) fn usual_memory(rules: &Rules<'_>) -> usize {
    let (_, words) = ShapeTables::lay_out(rules, Sight::of(rules).0);
    scratch(rules.size(), Settings::CHIP_PLIES) + CHIP_TABLES.max(AGE + 4 * words)
}

/// The bytes for a search of few plies, which does without blocked ends.
pub(in crate::gomoku) fn least_memory(rules: &Rules<'_>) -> usize {
    let (_, words) =
        ShapeTables::lay_out(rules, Sight { sees_blocks: false, ..Sight::of(rules).0 });
    scratch(rules.size(), Settings::FEW_PLIES) + FEW_TABLES.max(AGE + 4 * words)
}

/// What a search works out once from the rules and the size of its arena.
#[derive(Default)]
pub(super) struct Layout {
    /// Those of the arena; 0 until the first step.
    pub bytes: usize,
    /// The arena's stamp once its tables suit the rules and this layout.
    pub stamp: u32,
    pub plies: u16,
    pub logic: Logic,
    scales: [Scale; 2],
    sight: Sight,
    starts: [[u32; 2]; 4],
    /// The words of shapes, and the entries of each cache.
    lengths: [usize; 3],
}

impl Layout {
    pub fn of(view: View<'_>, plies: u16, bytes: usize) -> Result<Self, SearchError> {
        let (rules, size) = (view.rules, view.size());
        let tables = bytes.saturating_sub(scratch(size, plies) + AGE);
        let (mut sight, mut is_whole) = Sight::of(rules);
        let (mut starts, mut words) = ShapeTables::lay_out(rules, sight);
        if sight.sees_blocks && 4 * words > tables {
            (sight.sees_blocks, is_whole) = (false, false);
            (starts, words) = ShapeTables::lay_out(rules, sight);
        }
        if 4 * words > tables {
            return Err(SearchError::OutOfWorkspace);
        }
        let lengths = match tables - 4 * words >= ROOMY {
            true => [words, WORTHS << u8::from(rules.is_renju()), TRAIL_ENTRIES],
            false => [words, 0, 0],
        };
        let (logic, scales) = (logic(view, sight, is_whole), Scale::of(rules));
        Ok(Self { bytes, stamp: 0, plies, logic, scales, sight, starts, lengths })
    }
}

fn logic(view: View<'_>, sight: Sight, is_whole: bool) -> Logic {
    let (rules, size) = (view.rules, view.size());
    // On a small torus a line meets itself, or another line twice.
    let is_cramped =
        rules.has_wrap() && u32::from(size.width().min(size.height())) <= 2 * sight.reach;
    let has_twist = rules.has_gravity()
        || rules.has_captures()
        || sight.sees_blocks
        || rules.is_opening(view.state.turn.placed)
        || rules.any_lengths(Verdict::Loses) != 0;
    match (view.stones_left(), rules.stones_per_turn().1) {
        _ if is_cramped || !is_whole => Logic::Blind,
        _ if has_twist => Logic::Checked,
        (1, 1) => Logic::Plain,
        (1 | 2, 2) => Logic::Pairs,
        _ => Logic::Checked,
    }
}

/// An arena, shared out for one step.
pub(super) struct Parts<'a, const BLOCKS: usize> {
    pub position: Position<'a, BLOCKS>,
    pub table: TranspositionTable<'a>,
    pub history: &'a mut HistoryTable<BLOCKS>,
    /// For each ply, its node and the moves that it has yet to try.
    pub frames: &'a mut [Frame],
    pub untried: &'a mut [Spots<BLOCKS>],
    pub stamp: &'a mut u32,
}

impl AlphaBeta {
    pub(super) fn carve<'a, const BLOCKS: usize>(
        &self,
        rules: &'a Rules<'a>,
        mut arena: Arena<'a>,
    ) -> Result<Parts<'a, BLOCKS>, OutOfWorkspace> {
        let Layout { plies, logic, scales, sight, starts, lengths, .. } = self.layout;
        let Snapshot { turn, recent, stones_key, totals, trail } = self.snapshot;
        let (stamp, history) = (arena.stamp()?, arena.take_one()?);
        let lines = Lines {
            planes: arena.take_one()?,
            shapes: arena.take_one()?,
            recent: arena.take(RECENT_ROOM)?.first_chunk_mut().ok_or(OutOfWorkspace)?,
            totals,
        };
        let (empty, untried) =
            arena.take(1 + usize::from(plies))?.split_first_mut().ok_or(OutOfWorkspace)?;
        let (frames, age) = (arena.take(plies.into())?, arena.take_one()?);
        let shapes = ShapeTables { sight, starts, words: arena.take(lengths[0])? };
        let (worths, entries) = match HAS_CACHES {
            true => (arena.take(lengths[1])?, arena.take(lengths[2])?),
            false => Default::default(),
        };
        let lookup = Lookup { rules, scales, shapes, worths };
        let trail = Trail { entries, length: trail };
        let position =
            Position { rules, logic, lookup, lines, trail, turn, recent, empty, stones_key };
        let table = TranspositionTable { buckets: arena.rest(), age };
        Ok(Parts { position, table, history, frames, untried, stamp })
    }
}
