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

    /// For boards that are no logic puzzles: deduction by sums, and the repair of a layout.
    pub const DEDUCTION: u32 = 1 << 5;

    /// For the check that a map keeps a connection.
    pub const CONNECTION: u32 = 1 << 6;
    /// For cells that show texts.
    pub const LABELS: u32 = 1 << 7;

    /// Whether `parts` has [`DEDUCTION`]. Plain rules always do.
    pub const fn deduces(parts: u32) -> bool {
        parts & (EXTENSION | DEDUCTION) != EXTENSION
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

impl Rules<'_> {
    /// The parts besides [`part::EXTENSION`] that check and show any board.
    pub(super) fn parts(&self) -> u32 {
        let connects = self.limits().any(|limit| limit.connection().is_some());
        let labels = if self.extras().has_labels() { part::LABELS } else { 0 };
        labels | if connects { part::CONNECTION } else { 0 }
    }
}

impl BoardRules<'_> {
    /// The part that makes and explains this one.
    pub(super) fn method_part(&self) -> u32 {
        if self.is_puzzle() { part::logic(self.words_per_set()) } else { part::DEDUCTION }
    }
}

impl Extension {
    /// One that links no [`part`] but `PARTS`.
    pub const fn of<const PARTS: u32>() -> &'static Self {
        &const {
            Self {
                check_board: areas::check_board,
                check_map: areas::check_map::<PARTS>,
                next_area: areas::next_area,
                place: areas::place,
                count: demand::count,
                figure: |rules, shown| match const { part::links(PARTS, part::LABELS) } {
                    true => ShortText::new(rules.label(shown)?).map(Figure::Text),
                    false => None,
                },
                design_for: logic::design_for,
                design: logic::design::<PARTS>,
                hint: logic::hint::<PARTS>,
            }
        }
    }
}
