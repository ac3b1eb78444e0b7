//! The board to make, and what it is where nobody says.

use crate::mines::Rules;
use crate::mines::limit::EVEN_SHARE;
use crate::{Cell, Size};

/// What the player can count on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Promise {
    /// The start is safe. Otherwise the layout is uniformly random.
    SafeStart,
    /// The start and its neighbours are safe. Otherwise the layout is uniformly random.
    Opening,
    /// From the start, deduction alone clears the board.
    #[default]
    NoGuess,
}

/// How many numbers a step of a puzzle may have to combine, with the rules and the known cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Difficulty {
    /// One.
    Easy,
    /// Two.
    Medium,
    /// Three.
    Hard,
}

impl Difficulty {
    /// Each of them, easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The numbers that its hardest step combines.
    pub const fn numbers(self) -> u8 {
        self as u8 + 1
    }
}

/// What a generator has made sure of, beyond its [`Promise`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Grade {
    /// Steps of this difficulty solve the puzzle, and easier ones do not.
    pub difficulty: Option<Difficulty>,
    /// Without the rules' limits, no reasoning solves it.
    pub needs_limits: bool,
}

/// One of the traditional boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Level {
    /// Its size.
    pub size: Size,
    /// Its mines under the classic rules.
    pub mines: u16,
}

impl Level {
    /// 9x9, with 10 mines.
    pub const BEGINNER: Self = Self { size: Size::of::<9, 9>(), mines: 10 };
    /// 16x16, with 40.
    pub const INTERMEDIATE: Self = Self { size: Size::of::<16, 16>(), mines: 40 };
    /// 30x16, with 99.
    pub const EXPERT: Self = Self { size: Size::of::<30, 16>(), mines: 99 };
}

/// The board to make. By default it needs no guess from its centre, and is the expert board under
/// the classic rules, and otherwise the variant's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Options {
    /// Its size.
    pub size: Option<Size>,
    /// The number of mines, if not the [usual one](Rules::mines_for) for that size.
    pub mines: Option<u16>,
    /// The cell that the player opens first.
    pub start: Option<Cell>,
    /// What the player can count on.
    pub promise: Promise,
    /// For a board that needs no guess, of at most [`MAX_PUZZLE`](crate::mines::MAX_PUZZLE) cells,
    /// under rules from [`Rules::from_tables`].
    pub difficulty: Option<Difficulty>,
}

impl Options {
    /// A board that needs no guess from `start`.
    pub const fn new(size: Size, mines: u16, start: Cell) -> Self {
        Self {
            size: Some(size),
            mines: Some(mines),
            start: Some(start),
            promise: Promise::NoGuess,
            difficulty: None,
        }
    }

    /// Sets what the player can count on.
    #[must_use]
    pub const fn with_promise(self, promise: Promise) -> Self {
        Self { promise, ..self }
    }

    /// The size and the mines that these options come to under `rules`.
    #[inline(always)]
    pub fn board(self, rules: Rules<'_>) -> (Size, u16) {
        let (size, mines) = match self.size {
            Some(size) => (size, self.mines.unwrap_or_else(|| rules.mines_for(size))),
            None if rules.tables() == Rules::CLASSIC.tables() => {
                (Level::EXPERT.size, Level::EXPERT.mines)
            }
            None => (rules.usual_size(), rules.usual_mines()),
        };
        (size, self.mines.unwrap_or(mines))
    }
}

impl Rules<'_> {
    /// The mines of a board of `size` when nobody says how many: those of the classic [`Level`] or
    /// the variant's density, moved to the nearest number that its rules can share evenly.
    pub fn mines_for(&self, size: Size) -> u16 {
        let mut levels = [Level::BEGINNER, Level::INTERMEDIATE, Level::EXPERT].into_iter();
        let like = match self.usual_size() {
            usual if usual != size && *self == Self::CLASSIC => {
                levels.find(|it| it.size.area() == size.area()).unwrap_or(Level::INTERMEDIATE)
            }
            usual => Level { size: usual, mines: self.usual_mines() },
        };
        let shared = self.limits().filter(|limit| limit.counts() == EVEN_SHARE);
        let multiple = u64::from(self.extras().multiple.max(1));
        let step =
            shared.filter_map(|limit| limit.lines(size)).fold(multiple, |step, (_, lines)| {
                let mut multiples = (1..=u64::from(lines)).map(|times| times * step);
                multiples.find(|multiple| multiple.is_multiple_of(lines.into())).unwrap_or(step)
            });
        match (step, like.size == size) {
            (1, true) => like.mines,
            (1, false) => same_density(like.mines, like.size.area(), size.area()),
            _ => {
                let (wanted, unit) =
                    (u64::from(like.mines) * size.area() as u64, step * like.size.area() as u64);
                let shares =
                    (wanted + unit / 2).checked_div(unit).unwrap_or(0).max((wanted > 0).into());
                (shares * step).try_into().unwrap_or(u16::MAX)
            }
        }
    }

    /// The cell of a board of `size` that is nearest to `wanted`, and no hole.
    pub fn nearest_cell(&self, size: Size, wanted: Cell) -> Cell {
        let mut best = (if self.weight(wanted).is_some() { 0 } else { u16::MAX }, wanted);
        for row in 0..size.height() {
            for cell in (0..size.width()).map(|column| Cell::new(row, column)) {
                let apart = u16::from(row.abs_diff(wanted.row))
                    + u16::from(cell.column.abs_diff(wanted.column));
                if apart < best.0 && self.weight(cell).is_some() {
                    best = (apart, cell);
                }
            }
        }
        best.1
    }

    /// The first click when nobody names one.
    pub fn centre(&self, size: Size) -> Cell {
        self.nearest_cell(size, Cell::new(size.height() / 2, size.width() / 2))
    }
}

/// As many mines for `to` cells as `mines` are for `from`, leaving one cell free.
pub fn same_density(mines: u16, from: usize, to: usize) -> u16 {
    let mines = (usize::from(mines) * to + from / 2) / from.max(1);
    mines.max(1).min(to.saturating_sub(1)) as u16
}
