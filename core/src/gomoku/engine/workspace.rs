//! How a search shares out its arena.
//!
//! First comes scratch, whose size follows from the board and the plies. The rest is tables: the
//! line shapes that the rules imply, caches if there is plenty of room, and the transposition table.

use super::frame::Frame;
use super::lines::{HAS_CACHES, Lines, Lookup, Trail, WORTHS};
use super::network::Network;
use super::ordering::HistoryTable;
use super::plane::{Plane, Planes, Spots};
use super::position::{Logic, Position, Snapshot};
use super::shape::{ShapeTables, Sight};
use super::table::{Bucket, TranspositionTable};
use super::worth::{Scale, Shapes};
use super::{AlphaBeta, SearchError, Settings};
use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::gomoku::run::Verdict;
use crate::gomoku::{Rules, View};

/// The bytes of workspace for a small chip and boards up to 15x15: 11 KB.
pub const LEAST_MEMORY: usize = scratch(Planes::Narrow, Settings::CHIP_PLIES) + CHIP_TABLES;
/// Enough for the shapes of renju or caro, and for some positions.
const CHIP_TABLES: usize = 5872;
/// What a search of few plies keeps of positions, beside the shapes.
const FEW_POSITIONS: usize = 16 * size_of::<Bucket>();
/// The bytes of tables from which some go to caches that only buy speed.
const ROOMY: usize = 1 << 21;
/// The sets of spots that a position has.
const SETS: usize = 3;
const TRAIL_ENTRIES: usize = 4096;
/// The bytes that the age of the transposition table takes.
const AGE: usize = Arena::bytes_for::<u8>(1);

/// The bytes that [`AlphaBeta::carve`] takes before the tables.
pub(super) const fn scratch(planes: Planes, plies: u16) -> usize {
    let (blocks, plies) = (planes as usize, plies as usize);
    blocks * size_of::<([Plane<1>; 5], HistoryTable<1>, [[Shapes; 2]; 16])>()
        + Arena::bytes_for::<Spots<1>>(blocks * (SETS + plies))
        + Arena::bytes_for::<Frame>(plies)
}

/// The bytes in which a search with the default settings sees all that `rules` look at.
pub(in crate::gomoku) fn usual_memory(rules: &Rules<'_>, planes: Planes) -> usize {
    let (_, words) = ShapeTables::lay_out(rules, Sight::of(rules).0);
    scratch(planes, Settings::CHIP_PLIES) + CHIP_TABLES.max(AGE + Arena::bytes_for::<u32>(words))
}

/// The bytes for a search of few plies, which does without blocked ends.
pub(in crate::gomoku) fn least_memory(rules: &Rules<'_>, planes: Planes) -> usize {
    let (_, words) =
        ShapeTables::lay_out(rules, Sight { sees_blocks: false, ..Sight::of(rules).0 });
    scratch(planes, Settings::FEW_PLIES) + AGE + Arena::bytes_for::<u32>(words) + FEW_POSITIONS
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
    pub has_network: bool,
    scales: [Scale; 2],
    sight: Sight,
    starts: [[u32; 2]; 4],
    /// The words of shapes, and the entries of each cache.
    lengths: [usize; 3],
}

impl Layout {
    pub fn of(
        view: View<'_>,
        planes: Planes,
        settings: &Settings,
        bytes: usize,
    ) -> Result<Self, SearchError> {
        let (rules, plies) = (view.rules, settings.plies());
        let tables = bytes.saturating_sub(scratch(planes, plies) + AGE);
        let (mut sight, mut is_whole) = Sight::of(rules);
        let fits = |sight, spare| {
            Arena::bytes_for::<u32>(ShapeTables::lay_out(rules, sight).1) + spare <= tables
        };
        if sight.sees_blocks && !fits(sight, 0) {
            (sight.sees_blocks, is_whole) = (false, false);
        }
        sight.is_roomy = HAS_CACHES && fits(Sight { is_roomy: true, ..sight }, ROOMY);
        let (starts, words) = ShapeTables::lay_out(rules, sight);
        let lengths = match sight.is_roomy {
            true => [words, WORTHS << u8::from(rules.is_renju()), TRAIL_ENTRIES],
            false if Arena::bytes_for::<u32>(words) <= tables => [words, 0, 0],
            false => return Err(SearchError::OutOfWorkspace),
        };
        let (logic, scales) = (logic(view, sight, is_whole), Scale::of(rules));
        let is_plain = logic == Logic::Plain && scales == [Scale::Five; 2] && !sight.is_bent;
        let has_network = HAS_CACHES && settings.has_network && is_plain;
        if has_network && !sight.is_roomy {
            return Err(SearchError::OutOfWorkspace);
        }
        Ok(Self { bytes, stamp: 0, plies, logic, has_network, scales, sight, starts, lengths })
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
    pub network: Option<&'a mut Network>,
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
        let Snapshot { turn, recent, stones_key, totals, trail, arrears } = self.snapshot;
        let (stamp, history) = (arena.stamp()?, arena.take_one()?);
        let lines =
            Lines { planes: arena.take_one()?, shapes: arena.take_one()?, totals, revisions: 0 };
        let sets = arena.take(SETS + usize::from(plies))?;
        let ([empty, stale, capturing], untried) =
            sets.split_first_chunk_mut::<SETS>().ok_or(OutOfWorkspace)?;
        let (frames, age) = (arena.take(plies.into())?, arena.take_one()?);
        let shapes = ShapeTables { sight, starts, words: arena.take(lengths[0])? };
        let (worths, entries) = match HAS_CACHES {
            true => (arena.take(lengths[1])?, arena.take(lengths[2])?),
            false => Default::default(),
        };
        let lookup = Lookup { rules, scales, shapes, worths };
        let trail = Trail { entries, length: trail };
        let position = Position {
            rules,
            logic,
            lookup,
            lines,
            trail,
            turn,
            recent,
            empty,
            stones_key,
            stale,
            capturing,
            arrears,
        };
        let network =
            (HAS_CACHES && self.layout.has_network).then(|| arena.take_one()).transpose()?;
        let table = TranspositionTable { buckets: arena.rest(), age };
        Ok(Parts { position, network, table, history, frames, untried, stamp })
    }
}
