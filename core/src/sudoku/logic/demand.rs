//! The one view that the referee, the solver, the generator and the hints have of any constraint.

use super::{Form, Logics};
use crate::slices::Slice;
use crate::sudoku::digits::{bit, repeated, up_to};
use crate::sudoku::parts;
use crate::sudoku::scratch::with_scratch;

/// What one constraint demands: the logic of its kind, with its own value. It knows its cells only
/// by their places, from 0.
#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Demand<'a> {
    pub logics: &'static Logics,
    pub tag: u8,
    pub table: &'a [u8],
    /// How many digits there are, and the number of the first.
    pub digits: u8,
    pub lowest: u8,
    /// The number of its cells.
    pub size: usize,
    pub value: i32,
    /// Whether it stands for the lack of a mark, and so demands the opposite.
    pub is_absence: bool,
    /// A number below 64 for each cell, or none at all. Cells with the same number differ.
    pub groups: &'a [u16],
}

/// Calls a method of the logic of `$demand`, if that is known.
macro_rules! call {
    ($demand:ident.$method:ident($($argument:expr),*)) => {
        $demand.logics.get($demand.tag).map(|logic| (logic.$method)($demand, $($argument),*))
    };
}

/// These are the methods of its [`Logic`](super::Logic), unless they say otherwise.
impl<'a> Demand<'a> {
    #[inline]
    pub const fn new(
        logics: &'static Logics,
        tag: u8,
        table: &'a [u8],
        digits: u8,
        size: usize,
    ) -> Self {
        Self {
            logics,
            tag,
            table,
            digits,
            lowest: 1,
            size,
            value: 0,
            is_absence: false,
            groups: &[],
        }
    }

    /// `None` if the logic is unknown, or not linked.
    pub fn is_sound(&self) -> Option<bool> {
        call!(self.is_sound())
    }

    /// The [parts] of the code that it needs.
    pub fn parts(&self) -> u32 {
        let of_solver = match self.form() {
            Form::Nothing | Form::Domain(_) => 0,
            Form::Arcs(_) if self.is_plain() => 0,
            Form::Arcs(_) => parts::ARCS,
            Form::Linear(_) => parts::SUMS | parts::SETS,
            Form::Sets(_) => parts::SETS,
            Form::Parts(_) => parts::NESTED,
            Form::Narrowing => parts::NARROWING,
            Form::Grouped => parts::NARROWING | parts::GROUPS,
            Form::Labelled(_) => parts::NARROWING | parts::HIDDEN,
        };
        of_solver | self.logics.get(self.tag).map_or(0, |it| it.part | (it.inner_parts)(self))
    }

    pub fn has_right_size(&self) -> bool {
        call!(self.has_right_size()) == Some(true)
    }

    pub fn is_plain(&self) -> bool {
        call!(self.is_plain()) == Some(true)
    }

    pub fn may_repeat_cells(&self) -> bool {
        call!(self.may_repeat_cells()) == Some(true)
    }

    pub fn is_distinct(&self) -> bool {
        call!(self.is_distinct()) == Some(true)
    }

    /// Hands `visit` the place of each of the `digits` that plainly breaks it. When no cell is empty,
    /// none is visited exactly if it holds.
    pub fn offenders(&self, digits: &[u8], visit: &mut dyn FnMut(usize)) {
        let repeated = self.repeated(digits);
        let is_hopeless = repeated == 0 && !self.may_hold(digits);
        let mut before = 0;
        for (place, &here) in digits.iter().enumerate() {
            let after = digits.at_or_default(place + 1);
            let fits = || call!(self.fits(before, here, after));
            if here != 0 && (is_hopeless || repeated & bit(here) != 0 || fits() == Some(false)) {
                visit(place);
            }
            before = here;
        }
    }

    /// Whether it is true of `digits`, one for each of its cells.
    pub fn holds(&self, digits: &[u8]) -> bool {
        let mut holds = self.has_right_size();
        if holds {
            self.offenders(digits, &mut |_| holds = false);
        }
        holds
    }

    fn may_hold(&self, digits: &[u8]) -> bool {
        let at_a_glance = call!(self.may_hold(digits)).flatten();
        at_a_glance.unwrap_or_else(|| self.may_start_with(digits))
    }

    /// Whether narrowing leaves it any hope when its first cells have these `digits`.
    pub(super) fn may_start_with(&self, digits: &[u8]) -> bool {
        self.with_masks(digits, |masks| self.narrow(masks)).is_some()
    }

    /// Lends `narrow` the candidates of its cells when the first have these `digits`.
    pub(super) fn with_masks(
        &self,
        digits: &[u8],
        narrow: impl Fn(&mut [u16]) -> Option<u16>,
    ) -> Option<u16> {
        with_scratch(self.size, |masks| {
            for (place, mask) in masks.iter_mut().enumerate() {
                let digit = digits.at_or_default(place);
                *mask = if digit == 0 { self.all() } else { bit(digit) };
            }
            narrow(masks)
        })
    }

    pub fn value_of(&self, digits: &[u8]) -> Option<i32> {
        self.has_right_size().then(|| call!(self.value(digits)))??
    }

    pub fn may_grow(&self, digits: &[u8], wanted: usize) -> bool {
        self.repeated(digits) == 0 && call!(self.may_grow(digits, wanted)) == Some(true)
    }

    pub fn narrow(&self, masks: &mut [u16]) -> Option<u16> {
        call!(self.narrow(masks))?
    }

    /// Does a slice of narrowing the masks at the start of `words`, and keeps its work in the rest.
    /// `done` is 0 before the first call, and again after the last, whose result alone counts.
    pub fn narrow_some(&self, words: &mut [u16], done: &mut u16) -> Option<u16> {
        let (masks, rest) = words.split_at_mut_checked(self.size)?;
        let Some(narrow_some) = self.logics.get(self.tag)?.narrow_some else {
            return self.narrow(masks);
        };
        narrow_some(self, masks, bytemuck::pod_align_to_mut(rest).1, done)
    }

    #[cfg(not(target_os = "none"))]
    pub fn relax(&self, relaxation: &mut super::Relaxation<'_>) -> bool {
        call!(self.relax(relaxation)) == Some(true)
    }

    pub fn is_exact(&self) -> bool {
        call!(self.is_exact()) == Some(true)
    }

    pub fn form(&self) -> Form<'_> {
        call!(self.form()).unwrap_or(Form::Nothing)
    }

    pub fn cost(&self) -> u32 {
        call!(self.cost()).unwrap_or(0)
    }

    /// The steps of a budget that narrowing takes, whatever its form.
    pub fn steps(&self) -> u32 {
        match self.form() {
            Form::Narrowing | Form::Grouped | Form::Labelled(_) | Form::Parts(_) => self.cost(),
            Form::Sets(_) => 10 * self.size as u32 + self.table.len() as u32 / 32,
            _ => 8 * self.size as u32,
        }
    }

    /// What its digits, counted from 1, add up to, if it says just that.
    pub fn total(&self) -> Option<i32> {
        let Form::Linear(sum) = self.form() else { return None };
        sum.weights().all(|weight| weight == 1).then(|| sum.total())
    }

    /// What the number of a digit exceeds it by.
    pub const fn shift(&self) -> i32 {
        self.lowest as i32 - 1
    }

    /// The mask of every digit.
    pub const fn all(&self) -> u16 {
        up_to(self.digits as i32)
    }

    fn repeated(&self, digits: &[u8]) -> u16 {
        if self.is_distinct() { repeated(digits.iter().copied()) } else { 0 }
    }

    /// The 16-bit number at `index` in the table.
    #[inline]
    pub(super) fn word(&self, index: usize) -> u16 {
        u16::from_le_bytes(self.table.as_chunks().0.at(index))
    }
}
