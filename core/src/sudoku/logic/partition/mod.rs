//! Regions that the solver has to find, as in chaos construction. The table has the width and the
//! height of the grid, and the size of a region.

mod links;
#[cfg(not(target_os = "none"))]
mod refute;
mod shards;

use self::links::{Board, Links, WAYS};
use self::shards::Shards;
use super::{Demand, Form, Logic, encode, keep};
use crate::Size;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::up_to;

/// The most cells of a grid that can be partitioned.
pub const MAX_PARTITIONED: usize = Board::BITS as usize;
/// The masks of a link between two regions, and of one within a region.
pub(in crate::sudoku) const WALL: u16 = 1;
pub(in crate::sudoku) const OPEN: u16 = 2;

/// A grid of `size` falls into regions of so many `cells`, joined by their sides, whose digits differ.
///
/// The constraint's cells are those of the grid; a label for each, which names its region; and a link for
/// every two cells that touch: first those side by side, then those above each other, then those on a
/// falling diagonal, and then those on a rising one. A link holds 1 between two regions, and 2 within
/// one. The solver takes the labels to be interchangeable, so other constraints may only ask which of
/// them are equal.
pub fn partition(size: Size, cells: u8) -> impl Iterator<Item = u8> {
    encode(Partition::TAG, [size.width(), size.height(), cells])
}

/// If `demand` is a partition, the places of every two labels that touch, and of their link.
#[cfg(not(target_os = "none"))]
pub(in crate::sudoku) fn linked_labels(demand: &Demand<'_>) -> impl Iterator<Item = [usize; 3]> {
    let measures = (demand.tag == Partition::TAG).then(|| Partition(demand).measures());
    let [width, area, _] = measures.unwrap_or_default();
    let pairs = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().flat_map(move |(down, right)| {
        (0..area - down * width).filter_map(move |from| {
            let column = from.checked_rem(width)?;
            let next = column.checked_add_signed(right).filter(|&next| next < width)?;
            Some((from, from - column + down * width + next))
        })
    });
    pairs.zip(2 * area..).map(move |((a, b), link)| [area + a, area + b, link])
}

#[derive(Clone, Copy)]
pub(super) struct Partition<'a>(pub(super) &'a Demand<'a>);

impl Partition<'_> {
    /// The width and the area of the grid, and the cells of a region.
    fn measures(self) -> [usize; 3] {
        let [width, height, size] = [0_usize, 1, 2].map(|at| usize::from(self.0.table.at(at)));
        [width, width * height, size]
    }

    /// All links, those that are open, and the walls, by their `masks`.
    #[inline]
    fn links(self, masks: &mut [u16]) -> [Links; 3] {
        let [mut all, mut open, mut walls] = [Links::none(self.measures()[0]); 3];
        self.rows(masks, |way, first, masks| {
            let lacking =
                |bit| masks.iter().rev().fold(0, |row, it| row << 1 | u32::from(it & bit == 0));
            all.add(way, ((1 << masks.len()) - 1) << first);
            open.add(way, Board::from(lacking(WALL)) << first);
            walls.add(way, Board::from(lacking(OPEN)) << first);
        });
        [all, open, walls]
    }

    /// Hands `visit` the links of each way, row by row: the way, the first cell, and their masks.
    #[inline]
    fn rows(self, mut links: &mut [u16], mut visit: impl FnMut(usize, usize, &mut [u16])) {
        let [width, area, _] = self.measures();
        for way in 0..WAYS {
            let (length, end) = (width - usize::from(way != 1), area - width * way.min(1));
            for first in (0..end).step_by(width.max(1)) {
                visit(way, first + way / 3, links.split_off_mut(..length).unwrap_or_default());
            }
        }
    }
}

impl<'a> Logic<'a> for Partition<'a> {
    const TAG: u8 = 14;

    fn is_sound(self) -> bool {
        self.0.table.len() == 3 && {
            let ([width, area, size], digits) = (self.measures(), usize::from(self.0.digits));
            let fits = (1..=MAX_PARTITIONED).contains(&area) && width <= u32::BITS as usize;
            fits && (2..=digits).contains(&size)
                && area.is_multiple_of(size)
                && area <= size * digits
        }
    }

    fn has_right_size(self) -> bool {
        let [width, area, _] = self.measures();
        self.0.size + 3 * (width + usize::from(self.0.table.at(1_usize))) == 6 * area + 2
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        let [_, area, size] = self.measures();
        let (digits, rest) = masks.split_at_mut_checked(area)?;
        let (labels, links) = rest.split_at_mut_checked(area)?;
        let regions = area.checked_div(size)?;
        labels.iter_mut().try_for_each(|mask| keep(mask, up_to(regions as i32)))?;
        let [all, open, walls] = self.links(links);
        let is_house = size == self.0.digits.into();
        let mut shards = Shards::new(size, is_house, digits, labels, [all, open, walls]);
        let (outcome, blamed) = (shards.narrow(regions), shards.in_hand);
        let (mut open, mut walls) = (shards.opened, shards.walled);
        if outcome.is_none() {
            blamed.ones().for_each(|cell| digits.put(cell, 0));
            blamed.ones().for_each(|cell| labels.put(cell, 0));
            [open, walls] = [all.between(blamed, !0); 2];
        }
        self.rows(links, |way, first, masks| {
            let (mut open, mut walls) = (open.of(way) >> first, walls.of(way) >> first);
            for mask in masks {
                *mask &= ((!open as u16 & 1) * WALL) | ((!walls as u16 & 1) * OPEN);
                (open, walls) = (open >> 1, walls >> 1);
            }
        });
        outcome.filter(|()| (0..WAYS).all(|way| open.of(way) & walls.of(way) == 0)).map(|()| 0)
    }

    #[cfg(not(target_os = "none"))]
    fn relax(self, relaxation: &mut super::Relaxation<'_>) -> bool {
        self.refute(relaxation).is_some()
    }

    fn form(self) -> Form<'a> {
        let [_, area, _] = self.measures();
        Form::Labelled(area..2 * area)
    }

    fn cost(self) -> u32 {
        10 * self.0.size as u32
    }
}
