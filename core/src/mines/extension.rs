//! What only rules beyond the plain ones need.

use super::board::{BoardRules, Cells, Source};
use super::logic::{self, Design, DesignStep, HintStep};
use super::{Difficulty, Promise, PuzzleError, Rules, areas, demand};
use crate::scene::{Figure, ShortText};

/// Tells whether the cell with an index is a mine.
type IsMine<'a> = &'a dyn Fn(u16) -> bool;
type NextArea = fn(&BoardRules<'_>, u16, &mut (u8, usize)) -> Option<Source>;

/// These are pointers so that a firmware with [plain tables](Rules::from_plain_tables) links none.
#[derive(Debug)]
pub(super) struct Extension {
    pub check_board: fn(&BoardRules<'_>) -> Result<(), PuzzleError>,
    pub check_map: fn(&BoardRules<'_>, IsMine<'_>) -> Result<(), PuzzleError>,
    pub next_area: NextArea,
    pub place: fn(&BoardRules<'_>, Source, &mut Cells) -> Option<u64>,
    pub count: fn(&BoardRules<'_>, u16, IsMine<'_>, &mut Cells) -> i32,
    pub figure: fn(&Rules<'_>, u8) -> Option<Figure>,
    pub design_for: fn(&BoardRules<'_>, Promise, Option<Difficulty>) -> Option<Design>,
    pub design: DesignStep,
    pub hint: HintStep,
}

impl Extension {
    /// For logic puzzles whose sets of cells take at most `WIDEST` words.
    pub const fn of<const WIDEST: usize>() -> &'static Self {
        &const {
            Self {
                check_board: areas::check_board,
                check_map: areas::check_map,
                next_area: areas::next_area,
                place: areas::place,
                count: demand::count,
                figure: |rules, shown| ShortText::new(rules.label(shown)?).map(Figure::Text),
                design_for: logic::design_for,
                design: logic::design::<WIDEST>,
                hint: logic::hint::<WIDEST>,
            }
        }
    }
}
