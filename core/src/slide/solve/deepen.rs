//! Iterative deepening (IDA*) for boards with one blank.

use bytemuck::{Pod, Zeroable};

use super::SearchTables;
use super::estimate::Source;
use super::packed::{self, Outcome, Packed};
use crate::Arena;
use crate::slices::Slice;
use crate::slide::graph::Step;
use crate::slide::quick::TileGraph;
use crate::slide::{BLANK, Patterns, Rules};

/// The longest solution that it looks for.
pub(super) const MAX_DEPTH: usize = 254;
const NODES_PER_PIECE: u32 = 32;
const STEPS_PER_NODE: u32 = 10;

/// A position on the way down.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    /// A bit for each of the blank's ways that is still worth trying.
    pending: u32,
    blank: u8,
    padding: u8,
    /// For the position and for its mirror image.
    estimates: [u8; 2],
}

/// The bytes that it takes: for the distances, or for the fast path if so many are `left`.
pub(super) fn memory(rules: &Rules<'_>, patterns: Option<Patterns<'_>>, left: usize) -> usize {
    const PACKED: usize = size_of::<Packed>();
    match patterns {
        Some(patterns) if Packed::suits(rules, &patterns) && PACKED <= left => PACKED,
        Some(_) => 0,
        None => Arena::bytes_for::<u8>(rules.size().area().pow(2)),
    }
}

/// Writes the distances of the tile that belongs on `home`, for use without pattern databases.
pub(super) fn measure(tables: &mut SearchTables<'_>, distances: &mut [u8], home: usize) {
    let (rules, TileGraph { links, flood, .. }) = (&tables.rules, &mut tables.quick.board);
    flood.fill(links, links.cells().filter(|&cell| rules.goal_at(cell) == rules.goal_at(home)));
    let row = distances.span_mut(home * links.area()..(home + 1) * links.area());
    links.cells().zip(row).for_each(|(cell, distance)| *distance = flood.distance(cell));
}

#[derive(Default)]
pub(super) struct Deepen<'a> {
    pub(super) patterns: Option<Patterns<'a>>,
    /// No solution is shorter.
    pub(super) bound: usize,
    /// 2 where each move changes the blank's colour on a chessboard.
    increment: usize,
    depth: u8,
    is_packed: bool,
}

impl Deepen<'_> {
    pub(super) fn start(&mut self, tables: &mut SearchTables<'_>, mut arena: Arena<'_>) {
        let patterns = self.patterns;
        let source = source(&patterns, arena.lend());
        let SearchTables { rules, labels, quick, estimator, .. } = tables;
        let TileGraph { links, flood, .. } = &mut quick.board;
        let blank = labels.iter().position(|&label| label == BLANK).unwrap_or_default() as u8;
        let estimates = estimator.start(links, labels, blank, source);

        flood.fill(links, [rules.blank_home()]);
        let color = |cell| usize::from(flood.distance(cell) % 2);
        let alternates = |&cell: &u8| links.neighbors(cell).all(|next| color(next) != color(cell));
        self.increment = if flood.reached().iter().all(alternates) { 2 } else { 1 };
        self.bound = estimates.into_iter().max().unwrap_or_default();
        if self.increment == 2 && self.bound % 2 != color(blank) {
            self.bound += 1;
        }
        let root = Frame { blank, estimates: estimates.map(|it| it as u8), ..Frame::default() };
        let pending = promising(tables, source, root, blank, self.bound);
        tables.frames.put(0_usize, Frame { pending, ..root });
        let SearchTables { rules, quick, estimator, .. } = tables;
        if let Some(patterns) = patterns.filter(|patterns| Packed::suits(rules, patterns))
            && self.bound > packed::OPENING
            && let Ok(packed) = arena.take_one::<Packed>()
        {
            packed.start(&quick.board.links, estimator, &patterns, blank, root.estimates);
            self.is_packed = true;
        }
    }

    /// Leaves `frame` for the position where the blank is on `from`.
    #[inline(always)]
    fn descend(
        &mut self,
        tables: &mut SearchTables<'_>,
        source: Source<'_>,
        frame: Frame,
        from: u8,
    ) -> Frame {
        let estimates = tables.estimator.after(source, frame.estimates, from, frame.blank);
        tables.estimator.slide(source, from, frame.blank);
        tables.frames.put(self.depth, frame);
        self.depth = self.depth.wrapping_add(1);
        let child = Frame { blank: from, estimates, ..frame };
        let left = self.bound.saturating_sub(self.depth.into());
        Frame { pending: promising(tables, source, child, frame.blank, left), ..child }
    }

    /// Searches a few positions. Returns true at the goal, and stops whenever the bound rises.
    pub(super) fn work(&mut self, tables: &mut SearchTables<'_>, mut arena: Arena<'_>) -> bool {
        let patterns = self.patterns;
        let packed = self.is_packed.then(|| arena.take_one::<Packed>());
        let source = source(&patterns, arena);
        let (Some(Ok(packed)), Some(patterns)) = (packed, &patterns) else {
            tables.quick.board.spent += NODES_PER_PIECE * STEPS_PER_NODE;
            return self.search(tables, source);
        };
        match packed.work(patterns, self.bound, &mut tables.quick.board.spent) {
            Outcome::Working => {}
            Outcome::Exhausted => self.bound += self.increment,
            Outcome::Opening(directions) => {
                let mut frame = tables.frames.at(0_usize);
                for way in (0..packed::OPENING).map(|nth| directions >> (2 * nth)) {
                    let from = tables.quick.board.links.around(frame.blank).at(way as usize % 4);
                    frame = self.descend(tables, source, Frame { pending: 0, ..frame }, from);
                }
                tables.frames.put(self.depth, frame);
                self.is_packed = false;
            }
        }
        false
    }

    fn search(&mut self, tables: &mut SearchTables<'_>, source: Source<'_>) -> bool {
        let mut frame = tables.frames.at(self.depth);
        let mut is_solved = false;
        for _ in 0..NODES_PER_PIECE {
            while frame.pending == 0 && self.depth > 0 {
                self.depth -= 1;
                let parent = tables.frames.at(self.depth);
                tables.estimator.slide(source, parent.blank, frame.blank);
                frame = parent;
            }
            if frame.pending == 0 {
                self.bound += self.increment;
                frame.pending = promising(tables, source, frame, frame.blank, self.bound);
                break;
            }
            let way = frame.pending.trailing_zeros() as usize;
            let from = tables.quick.board.links.around(frame.blank).at(way);
            frame.pending &= frame.pending - 1;
            frame = self.descend(tables, source, frame, from);
            is_solved = frame.estimates == [0; 2] && is_goal(tables, from);
            if is_solved {
                break;
            }
        }
        tables.frames.put(self.depth, frame);
        is_solved
    }

    /// Writes the solution just found, and returns its length.
    pub(super) fn trace(&self, tables: &SearchTables<'_>, path: &mut [Step]) -> usize {
        let blanks = tables.frames.iter().map(|frame| frame.blank);
        let slides = blanks.clone().skip(1).zip(blanks).take(self.depth.into());
        for (nth, (from, to)) in slides.enumerate() {
            path.put(nth, tables.quick.board.links.step(from, to));
        }
        self.depth.into()
    }
}

/// The pattern databases if there are any, or else the distances in `arena`.
fn source<'a>(patterns: &'a Option<Patterns<'a>>, arena: Arena<'a>) -> Source<'a> {
    patterns.as_ref().map_or_else(|| Source::Distances(arena.rest()), Source::Patterns)
}

/// The directions from `frame` that may reach the goal within `left` moves. No branch depends on a
/// table entry here, so the processor fetches them all at once.
#[inline]
fn promising(
    tables: &SearchTables<'_>,
    source: Source<'_>,
    frame: Frame,
    last: u8,
    left: usize,
) -> u32 {
    tables.quick.board.links.around(frame.blank).iter().rfold(0, |pending, &from| {
        if from == frame.blank || from == last {
            return pending << 1;
        }
        let [plain, mirrored] = tables.estimator.after(source, frame.estimates, from, frame.blank);
        pending << 1 | u32::from(usize::from(plain.max(mirrored)) < left)
    })
}

#[cold]
fn is_goal(SearchTables { rules, estimator, .. }: &SearchTables<'_>, blank: u8) -> bool {
    let mut tiles = estimator.tiles.iter().zip(rules.goal()).enumerate();
    tiles.all(|(cell, (&tile, wanted))| cell == blank.into() || rules.goal_at(tile) == wanted)
}
