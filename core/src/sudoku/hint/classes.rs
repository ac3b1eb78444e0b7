//! Classes of digits that take turns along a line, such as low and high or odd and even.

use bytemuck::{Pod, Zeroable};

use super::marks::PencilMarks;
use super::scratch::{Scratch, gather, overlay};
use super::{Deduction, Reason};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::up_to;
use crate::sudoku::logic::{Demand, Form};

pub(super) const MOST_CLASSES: usize = 4;
const LONGEST: usize = 16;

/// The classes of a line on which every second or every third digit is of one class, and then zeros.
/// They are found by narrowing from each first digit.
pub(super) fn classes(demand: &Demand<'_>) -> Option<[u16; MOST_CLASSES]> {
    let is_relation = matches!(demand.form(), Form::Arcs(_));
    (2..=3).find_map(|period| {
        let length = if is_relation { period + 1 } else { demand.size };
        let (mut classes, all) = ([0; MOST_CLASSES], up_to(demand.digits.into()));
        for digit in all.ones() {
            let mut masks = [all; LONGEST];
            let masks = masks.get_mut(..length).filter(|_| length > period)?;
            masks.put(0_usize, 1 << digit);
            if demand.narrow(masks).is_some() {
                let mut class = 1 << digit | masks.at(period);
                for other in &mut classes {
                    if *other & class != 0 {
                        class |= core::mem::take(other);
                    }
                }
                (2 * class.count_ones() <= all.count_ones() + 1).then_some(())?;
                *classes.iter_mut().find(|other| **other == 0)? = class;
            }
        }
        let sizes = classes.iter().map(|class| class.count_ones()).filter(|&size| size > 0);
        (sizes.clone().count() > 1 && sizes.min()? > 1).then_some(classes)
    })
}

/// A class that has been assumed of one cell, on its way along the lines. What each cell may then
/// hold is in the scratch space.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Colouring {
    classes: [u16; MOST_CLASSES],
    cell: u16,
    class: u16,
    /// The constraint that it starts on, the next to look at, and how many have given nothing.
    first: u16,
    next: u16,
    idle: u16,
}

/// Assumes one class of the first empty cell of one constraint.
#[cfg_attr(target_os = "none", inline(never))]
pub(super) fn begin(board: &PencilMarks, scratch: &mut Scratch, unit: usize) -> Result<(), usize> {
    let (first, rank) = (board.census.clues().start + unit / MOST_CLASSES, unit % MOST_CLASSES);
    let next_clue = unit - rank + MOST_CLASSES;
    let constraint =
        scratch.constraints.get(first).filter(|it| !it.is_absence()).ok_or(next_clue)?;
    let cell = constraint.indices().find(|&cell| board.marks.at(cell) != 0).ok_or(next_clue)?;
    scratch.cost += 4 * constraint.demand().steps();
    let classes = classes(&constraint.demand()).ok_or(next_clue)?;
    let (marks, class) = (board.marks.at(cell), classes.at(rank));
    if marks & class == 0 || marks & !class == 0 {
        return Err(unit + 1);
    }
    scratch.on.iter_mut().enumerate().for_each(|(cell, mask)| *mask = board.candidates(cell));
    scratch.on.put(cell, marks & class);
    let first = first as u16;
    *overlay(scratch.trail).ok_or(next_clue)? =
        Colouring { classes, cell, class, first, next: first, idle: 0 };
    Ok(())
}

/// Takes the classes along one more line of the same name. Once they have settled, it says whether
/// they overfill a house.
#[cfg_attr(target_os = "none", inline(never))]
pub(super) fn work(
    board: &PencilMarks,
    scratch: &mut Scratch,
    found: &mut Deduction,
) -> Option<bool> {
    let (Some(state), clues) = (overlay::<Colouring>(scratch.trail), board.census.clues()) else {
        return Some(false);
    };
    if usize::from(state.idle) >= clues.len() {
        scratch.cost += 200;
        return Some(overfills(board, scratch.on, state, found));
    }
    let (index, on) = (usize::from(state.next), &mut *scratch.on);
    state.next = if index + 1 < clues.end { index + 1 } else { clues.start } as u16;
    state.idle += 1;
    let line = scratch.constraints.get(index).filter(|line| !line.is_absence())?;
    line.indices().find(|&cell| on.at(cell) != board.candidates(cell.into()))?;
    scratch
        .constraints
        .get(state.first.into())
        .filter(|it| it.kind().label() == line.kind().label())?;
    let masks = gather(scratch.grid, line.indices(), |cell| on.at(cell));
    scratch.cost += line.demand().steps();
    line.demand().narrow(masks)?;
    for (cell, &mask) in line.indices().zip(&*masks) {
        let gone =
            state.classes.iter().filter(|&class| class & mask == 0).fold(0, |all, it| all | it);
        if on.at(cell) & gone != 0 {
            on.update(cell, |on| *on &= !gone);
            state.idle = 0;
        }
    }
    None
}

fn overfills(board: &PencilMarks, on: &[u16], state: &Colouring, found: &mut Deduction) -> bool {
    let classes = state.classes.into_iter().filter(|&class| class != 0);
    let sets = classes.clone().chain(classes.map(|class| board.view.rules.all() & !class));
    sets.into_iter().any(|digits| {
        let confined =
            |house| board.cells(house).iter().filter(|&&cell| on.at(cell) & !digits == 0);
        let is_overfull = |&house: &usize| confined(house).count() > digits.count_ones() as usize;
        let Some(house) = (0..board.census.houses).find(is_overfull) else { return false };
        found.begin(Reason::Classes(state.first), digits);
        found.add_clue(state.first.into());
        found.add_house(board.name(house));
        confined(house).for_each(|&cell| found.add_cell(cell.into()));
        found.remove(state.cell.into(), board.marks.at(state.cell) & state.class);
        true
    })
}
