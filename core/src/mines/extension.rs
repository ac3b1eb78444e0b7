//! What only rules beyond the plain ones need.

use super::areas::Areas;
use super::board::{BoardRules, Cells, Source};
use super::logic::{self, Design, DesignStep, HintStep};
use super::{Difficulty, Promise, PuzzleError, Rules, areas, demand};
use crate::Budget;
use crate::scene::{Figure, ShortText};

/// The optional [parts](crate::parts) of this game.
pub(super) mod part {
    /// For all but [plain](crate::mines::Rules::from_plain_tables) rules. Each other part needs it.
    pub const EXTENSION: u32 = 1 << 1;

    /// For logic puzzles whose sets of cells take so many `words`: 1, 2 or 4.
    pub const fn logic(words: usize) -> u32 {
        (words as u32) << 2
    }

    /// Whether `parts` has all that are `needed`.
    pub const fn links(parts: u32, needed: u32) -> bool {
        parts & needed == needed
    }
}

/// Tells whether the cell with an index is a mine.
type IsMine<'a> = &'a dyn Fn(u16) -> bool;
type NextArea = fn(&mut Areas, &BoardRules<'_>, u16, &u64, &mut Budget) -> Option<Source>;

/// These are pointers so that a firmware with [plain tables](Rules::from_plain_tables) links none.
#[derive(Debug)]
pub(super) struct Extension {
    pub check_board: fn(&BoardRules<'_>) -> Result<(), PuzzleError>,
    pub check_map: fn(&BoardRules<'_>, IsMine<'_>) -> Result<(), PuzzleError>,
    pub next_area: NextArea,
    pub place: fn(&BoardRules<'_>, Source, &mut Cells, &mut Budget) -> Option<u64>,
    pub count: fn(&BoardRules<'_>, u16, IsMine<'_>, &mut Cells) -> i32,
    pub figure: fn(&Rules<'_>, u8) -> Option<Figure>,
    pub design_for: fn(&BoardRules<'_>, Promise, Option<Difficulty>) -> Option<Design>,
    pub design: DesignStep,
    pub hint: HintStep,
}

impl Extension {
    /// One that links no [`part`] but `PARTS`.
    pub const fn of<const PARTS: u32>() -> &'static Self {
        &const {
            Self {
                check_board: areas::check_board,
                check_map: areas::check_map,
                next_area: areas::next_area,
                place: areas::place,
                count: demand::count,
                figure: |rules, shown| ShortText::new(rules.label(shown)?).map(Figure::Text),
                design_for: logic::design_for,
                design: logic::design::<PARTS>,
                hint: logic::hint::<PARTS>,
            }
        }
    }
}
