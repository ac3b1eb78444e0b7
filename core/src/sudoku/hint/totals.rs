//! Sums over several houses. Their digits have a known total, and taking the sums of clues away from
//! it leaves that of a few cells: innies and outies.

use core::mem::discriminant;

use super::marks::PencilMarks;
use super::scope::Scope;
use super::scratch::Scratch;
use super::{Deduction, House, Reason};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::Constraint;
use crate::sudoku::digits::lowest;
use crate::sudoku::logic::{Demand, Form, Relation};

/// The most houses that are added up together.
const MOST_HOUSES: usize = 4;
/// Up to so many regions, they are added up in every combination.
const MOST_COMBINED: usize = 9;
/// Clues are taken away if they lie inside the houses, if they leave fewer cells, or if they touch them.
const RULES_OF_TAKING: usize = 3;

/// What may be left over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leftover {
    One,
    /// Up to four cells, all inside the houses or all outside.
    Few,
    /// Up to five that count in any way. Regions are combined too.
    Mixed,
    /// The same with up to ten.
    Many,
}

pub(super) fn units(board: &PencilMarks, leftover: Leftover) -> usize {
    let combines =
        matches!(leftover, Leftover::Mixed | Leftover::Many) && board.side <= MOST_COMBINED;
    let unions = board.census.houses * MOST_HOUSES + (usize::from(combines) << MOST_COMBINED);
    if board.census.has_sums { unions * RULES_OF_TAKING } else { 0 }
}

/// A house, a run of rows or columns, or some regions.
fn union(board: &PencilMarks, number: usize) -> Option<heapless::Vec<usize, MOST_HOUSES>> {
    let (mut houses, count) = (heapless::Vec::new(), board.census.houses);
    if let Some(chosen) = number.checked_sub(count * MOST_HOUSES) {
        (2..=MOST_HOUSES as u32).contains(&chosen.count_ones()).then_some(())?;
        let first = (0..count).find(|&house| board.is_region(house))?;
        for house in (chosen as u16).ones().map(|region| first + region) {
            (house < count && board.is_region(house)).then_some(())?;
            houses.push(house).ok()?;
        }
        return Some(houses);
    }
    let first = number / MOST_HOUSES;
    let last = Some(first + number % MOST_HOUSES).filter(|&last| last < count)?;
    let (start, end) = (board.name(first), board.name(last));
    let is_line = matches!(start, House::Row(_) | House::Column(_));
    (first == last || is_line && discriminant(&start) == discriminant(&end)).then_some(())?;
    (first..=last).try_for_each(|house| houses.push(house).ok()).map(|()| houses)
}

/// Lends the cells of a sum with their weights, as often as it is asked.
type Terms<'t> = &'t dyn Fn(&mut dyn FnMut(&mut dyn Iterator<Item = (u16, i8)>));

/// Hands `visit` each sum that `constraint` states, and what its digits, counted from 1, come to.
pub(super) fn sums(constraint: &Constraint<'_>, visit: &mut dyn FnMut(Terms, i32)) {
    let mut offer = |demand: &Demand<'_>, cell: &dyn Fn(usize) -> u16| match demand.form() {
        Form::Linear(sum) => {
            visit(&|take| take(&mut (0..demand.size).map(cell).zip(sum.weights())), sum.total());
        }
        Form::Arcs(relation) if demand.size == 2 => {
            if let Some(total) = constant_sum(relation, demand) {
                visit(&|take| take(&mut (0..2).map(|place| (cell(place), 1))), total);
            }
        }
        _ => {}
    };
    let (demand, cell) =
        (constraint.demand(), |place| constraint.indices().nth(place).unwrap_or(0));
    match demand.form() {
        Form::Parts(parts) => parts.for_each(|part| {
            offer(&part.demand, &|place| cell({ part.places }.nth(place).unwrap_or(0).into()));
        }),
        _ => offer(&demand, &cell),
    }
}

/// The total of every pair that a relation allows, if that is always the same.
fn constant_sum(relation: Relation<'_>, demand: &Demand<'_>) -> Option<i32> {
    let digits = usize::from(demand.digits);
    let partners = |first| relation.row(first).ones().filter(move |&second| second < digits);
    let mut sums = (0..digits).flat_map(|first| partners(first).map(move |it| first + it + 2));
    sums.next().filter(|&total| sums.all(|sum| sum == total)).map(|total| total as i32)
}

/// Fills `scope` with what is left over in one unit, and begins the deduction.
pub(super) fn scope(
    board: &PencilMarks,
    scratch: &mut Scratch,
    (unit, leftover): (usize, Leftover),
    scope: &mut Scope,
    deduction: &mut Deduction,
) -> Option<Reason> {
    let houses = union(board, unit / RULES_OF_TAKING)?;
    // How often each cell counts in `total`, modulo 2^16.
    let weights = scratch.grid.span_mut(0..board.marks.len());
    weights.fill(0);
    houses
        .iter()
        .flat_map(|&it| board.cells(it))
        .for_each(|&cell| weights.update(cell, |it| *it += 1));
    let mut total = (houses.len() * board.side * (board.side + 1) / 2) as i32;
    deduction.begin(Reason::Balance, 0);
    for index in board.census.clues() {
        let Some(constraint) = scratch.constraints.get(index).filter(|it| !it.is_absence()) else {
            break;
        };
        scratch.cost += 3;
        if !constraint.indices().any(|cell| weights.at(cell) != 0 && board.marks.at(cell) != 0) {
            continue;
        }
        scratch.cost += 10;
        sums(&constraint, &mut |terms, sum| {
            // The number of empty cells that drop out of the total, and of those that join it.
            let mut take = |times: i16| {
                let (mut dropped, mut joined) = (0, 0);
                terms(&mut |terms| {
                    for (cell, weight) in terms {
                        let before = weights.at(cell);
                        let after = before.wrapping_sub((times * i16::from(weight)) as u16);
                        let is_open = board.marks.at(cell) != 0;
                        weights.put(cell, after);
                        dropped += usize::from(is_open && before != 0 && after == 0);
                        joined += usize::from(is_open && before == 0 && after != 0);
                    }
                });
                (dropped, joined)
            };
            for times in [1, -1] {
                let (dropped, joined) = take(times);
                if dropped > 0 && [joined == 0, dropped > joined, true].at(unit % RULES_OF_TAKING) {
                    total = total.saturating_sub(sum.saturating_mul(times.into()));
                    return deduction.add_clue(index);
                }
                take(-times);
            }
        });
    }
    (!deduction.clues.is_empty()).then_some(())?;
    deduction.reason = state(board, weights, total, leftover, scope)?;
    houses.iter().for_each(|&house| deduction.add_house(board.name(house)));
    Some(deduction.reason)
}

/// Writes the equation of the empty cells to `scope`, if it is of the kind that is wanted.
fn state(
    board: &PencilMarks,
    weights: &[u16],
    mut total: i32,
    leftover: Leftover,
    scope: &mut Scope,
) -> Option<Reason> {
    let terms = weights.iter().map(|&it| i32::from(it as i16)).enumerate().filter(|it| it.1 != 0);
    let open = terms.clone().filter(|it| board.filled.at(it.0) == 0);
    let sign = open.clone().next()?.1.signum();
    let is_plain = open.clone().all(|(_, weight)| weight == sign);
    let is_wanted = match (leftover, open.clone().count()) {
        (Leftover::One, count) => count == 1,
        (Leftover::Few, count) => is_plain && (2..=4).contains(&count),
        (Leftover::Mixed, count) => count <= 5,
        (Leftover::Many, count) => count <= 10,
    };
    is_wanted.then_some(())?;
    for (cell, weight) in terms.filter(|it| board.filled.at(it.0) != 0) {
        total = total.saturating_sub(weight * lowest(board.filled.at(cell)));
    }
    for (cell, weight) in open {
        (board.marks.at(cell) != 0).then_some(())?;
        scope.weights.put(scope.size, i8::try_from(sign * weight).ok()? as u8);
        scope.add_cell(board, cell as u16)?;
    }
    scope.total = total.saturating_mul(sign).try_into().ok()?;
    Some(u8::try_from(scope.total).ok().filter(|_| is_plain).map_or(Reason::Balance, Reason::Total))
}
