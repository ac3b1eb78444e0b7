//! The list of logics. They are reached through pointers, so that a firmware links only some.

use core::fmt;

use super::{Demand, Form, Logic, NarrowSome};
use crate::sudoku::parts;

/// Those of one [`Logic`].
pub(super) struct Methods {
    /// The part of the code that they are.
    pub part: u32,
    pub inner_parts: fn(&Demand) -> u32,
    pub is_sound: fn(&Demand) -> bool,
    pub narrow: fn(&Demand, &mut [u16]) -> Option<u16>,
    pub narrow_some: Option<NarrowSome>,
    #[cfg(not(target_os = "none"))]
    pub relax: fn(&Demand, &mut super::Relaxation) -> bool,
    pub is_exact: fn(&Demand) -> bool,
    pub has_right_size: fn(&Demand) -> bool,
    pub is_plain: fn(&Demand) -> bool,
    pub may_repeat_cells: fn(&Demand) -> bool,
    pub is_distinct: fn(&Demand) -> bool,
    pub fits: fn(&Demand, u8, u8, u8) -> bool,
    pub may_hold: fn(&Demand, &[u8]) -> Option<bool>,
    pub value: fn(&Demand, &[u8]) -> Option<i32>,
    pub may_grow: fn(&Demand, &[u8], usize) -> bool,
    pub form: for<'a> fn(&'a Demand<'a>) -> Form<'a>,
    pub cost: fn(&Demand) -> u32,
}

/// The logics that are linked, by their tags.
pub(in crate::sudoku) struct Logics([Option<&'static Methods>; Logics::TAGS as usize]);

macro_rules! logics {
    ($parts:ident; $($file:ident::$name:ident),*) => {{
        let mut table = [None; Logics::TAGS as usize];
        $({
            use super::$file::$name as This;
            const METHODS: Methods = Methods {
                part: parts::of_logic(This::TAG),
                inner_parts: |it| This(it).inner_parts(),
                is_sound: |it| This(it).is_sound(),
                narrow: |it, masks| This(it).narrow(masks),
                narrow_some: This::NARROW_SOME,
                #[cfg(not(target_os = "none"))]
                relax: |it, relaxation| This(it).relax(relaxation),
                is_exact: |it| This(it).is_exact(),
                has_right_size: |it| This(it).has_right_size(),
                is_plain: |it| This(it).is_plain(),
                may_repeat_cells: |it| This(it).may_repeat_cells(),
                is_distinct: |it| This(it).is_distinct(),
                fits: |it, before, digit, after| This(it).fits(before, digit, after),
                may_hold: |it, digits| This(it).may_hold(digits),
                value: |it, digits| This(it).value(digits),
                may_grow: |it, digits, wanted| This(it).may_grow(digits, wanted),
                form: |it| This(it).form(),
                cost: |it| This(it).cost(),
            };
            const { assert!(This::CAN_BE_PLAIN == parts::has(parts::PLAIN, METHODS.part)) };
            if parts::has($parts, METHODS.part) {
                table[This::TAG as usize] = Some(&METHODS);
                table[This::FORMER_TAG as usize] = Some(&METHODS);
            }
        })*
        Logics(table)
    }};
}

impl Logics {
    /// Every tag below this has a logic.
    pub const TAGS: u8 = 16;
    /// For rules that have no kind of constraint.
    pub const NONE: Self = Self([None; Logics::TAGS as usize]);
    pub const ALL: Self = Self::of(parts::ALL);

    /// The logics among `parts`.
    #[expect(clippy::indexing_slicing, reason = "it is evaluated when compiling")]
    pub const fn of(parts: u32) -> Self {
        logics!(parts;
            distinct::Distinct, digits::Limit, relation::Relation, sum::Sum, cage::Cage, sets::Sets,
            machine::Machine, sandwich::Sandwich, count::Count, tally::Tally, same::Same,
            variety::Variety, connected::Connected, partition::Partition, either::Either)
    }

    #[inline]
    pub(super) fn get(&self, tag: u8) -> Option<&'static Methods> {
        *self.0.get(usize::from(tag))?
    }
}

/// What is linked is no part of what a constraint is.
impl PartialEq for Logics {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Logics {}

impl fmt::Debug for Logics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Logics").finish_non_exhaustive()
    }
}
