//! The techniques, and their names.

use core::ops::RangeInclusive;

use super::Rating;

/// A way to deduce something. Each says what the [`Deduction`](super::Deduction)'s cells, digits and houses are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// The player's digit in the cell is wrong.
    WrongDigit,
    /// The player has struck the cell's true digit from its pencil marks.
    WrongMark,
    /// The cell is the last empty one of the house.
    FullHouse,
    /// The digit has one place in the house.
    HiddenSingle,
    /// The cell has one candidate.
    NakedSingle,
    /// The cells are the digit's only places in a region. A second house, if any, holds them all.
    Pointing,
    /// The same for a house that is no region.
    Claiming,
    /// So many cells of the house have only as many digits among them.
    NakedSubset(u8),
    /// So many digits have only as many cells in the house.
    HiddenSubset(u8),
    /// In so many lines, which are the first houses, the digit lies within as many crossing lines,
    /// which are the rest.
    Fish(u8),
    /// A chain of one digit through two parallel lines.
    Skyscraper,
    /// A chain of one digit through a row and a column.
    Kite,
    /// Any other chain of one digit through two houses.
    TurbotFish,
    /// A [wing](Self::Wing) of three cells with two candidates each.
    XyWing,
    /// Any other [wing](Self::Wing) of three cells.
    XyzWing,
    /// So many cells have as many digits. All but the last lie in the house, and the last has two
    /// candidates. Only the removed digits can repeat among them, so each must appear.
    Wing(u8),
    /// The first four cells may not all come down to the two digits, which could then be swapped
    /// for a second solution. The number is the pattern's usual type, from 1 to 4.
    UniqueRectangle(u8),
    /// Without the digit in the cells, every candidate would have one rival in its cell and in each
    /// house, which allows no solution or two: a bivalue universal grave (BUG).
    Bug,
    /// A chain of one digit, each step of which follows from the one before.
    XChain,
    /// A chain through cells with two candidates each.
    XyChain,
    /// A chain of several digits, each step of which follows from the one before.
    Chain,
    /// Chains of one digit whose steps draw on each other.
    Nishio,
    /// Several chains that together leave a cell no digit, or a digit no place.
    ForcingChain,
    /// Chains whose steps draw on each other, and on the variant's rules.
    DynamicChain,
    /// The constraint at this place in [`View::constraints`](crate::sudoku::View::constraints)
    /// cannot hold with the removed digits, or with any but the one that is placed.
    Rule(u16),
    /// That constraint needs the digit in one of the cells.
    RuleNeeds(u16),
    /// That constraint cannot hold with the removed digits, as its cells differ within each house.
    Crossing(u16),
    /// The same, as it must also leave each house a place for every digit, and each cell a digit. If
    /// the deduction has a digit, the constraint needs it in one of the cells.
    Crowding(u16),
    /// The same for two constraints together.
    Meeting(u16, u16),
    /// Along that constraint, classes of digits take turns. With the removed class, the cells of the
    /// house would be too many for the digits.
    Classes(u16),
    /// A chain of a few steps that draw on each other, and on the variant's rules.
    ShortChain,
    /// A chain without a further placement: what the candidate would remove breaks a constraint.
    Clash,
    /// Comparing the houses with the sums in them shows that the cells add up to this.
    Total(u8),
    /// The same, where some of the cells count twice or against the others.
    Balance,
    /// No other technique applies, and the digit is taken from a solution.
    Trial,
}

impl Reason {
    /// The least and the most that a step of this [name](Self::name) is rated; `None` for a mistake.
    pub const fn ratings(self) -> Option<RangeInclusive<Rating>> {
        let (least, most) = match self {
            Self::WrongDigit | Self::WrongMark => return None,
            Self::FullHouse => (10, 10),
            Self::HiddenSingle | Self::Rule(_) => (12, 15),
            Self::NakedSingle => (15, 23),
            Self::Pointing => (17, 26),
            Self::Crossing(_) => (24, 24),
            Self::Claiming | Self::RuleNeeds(_) => (28, 28),
            Self::NakedSubset(2) => (28, 30),
            Self::NakedSubset(3) => (36, 36),
            Self::NakedSubset(_) => (50, 50),
            Self::HiddenSubset(2) => (20, 34),
            Self::HiddenSubset(3) => (25, 40),
            Self::HiddenSubset(_) => (54, 54),
            Self::Total(_) | Self::Balance => (27, 59),
            Self::Fish(2) => (32, 32),
            Self::Fish(3) => (38, 38),
            Self::Fish(_) => (52, 52),
            Self::Classes(_) => (33, 33),
            Self::Crowding(_) => (35, 58),
            Self::Clash => (35, 35),
            Self::Meeting(..) => (39, 72),
            Self::Skyscraper => (40, 40),
            Self::Kite => (41, 41),
            Self::TurbotFish => (42, 43),
            Self::XyWing => (42, 42),
            Self::XyzWing => (44, 44),
            Self::UniqueRectangle(_) => (45, 45),
            Self::Wing(4) => (55, 55),
            Self::Wing(5) => (63, 63),
            Self::Wing(_) => (66, 66),
            Self::Bug => (56, 56),
            Self::ShortChain => (61, 68),
            Self::XChain => (54, 78),
            Self::XyChain => (66, 78),
            Self::Chain => (70, 82),
            Self::Nishio => (57, 87),
            Self::ForcingChain => (80, 92),
            Self::DynamicChain => (85, 97),
            Self::Trial => (98, 98),
        };
        Some(Rating::from_tenths(least)..=Rating::from_tenths(most))
    }

    /// What players call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::WrongDigit => "wrong digit",
            Self::WrongMark => "wrong pencil mark",
            Self::FullHouse => "last cell",
            Self::HiddenSingle => "hidden single",
            Self::NakedSingle => "naked single",
            Self::Pointing => "pointing",
            Self::Claiming => "claiming",
            Self::NakedSubset(2) => "naked pair",
            Self::NakedSubset(3) => "naked triple",
            Self::NakedSubset(_) => "naked quad",
            Self::HiddenSubset(2) => "hidden pair",
            Self::HiddenSubset(3) => "hidden triple",
            Self::HiddenSubset(_) => "hidden quad",
            Self::Fish(2) => "X-wing",
            Self::Fish(3) => "swordfish",
            Self::Fish(_) => "jellyfish",
            Self::Skyscraper => "skyscraper",
            Self::Kite => "two-string kite",
            Self::TurbotFish => "turbot fish",
            Self::XyWing => "XY-wing",
            Self::XyzWing => "XYZ-wing",
            Self::Wing(4) => "WXYZ-wing",
            Self::Wing(5) => "VWXYZ-wing",
            Self::Wing(_) => "UVWXYZ-wing",
            Self::UniqueRectangle(_) => "unique rectangle",
            Self::Bug => "bivalue universal grave",
            Self::XChain => "X-chain",
            Self::XyChain => "XY-chain",
            Self::Chain => "alternating chain",
            Self::Nishio => "Nishio",
            Self::ForcingChain => "forcing chains",
            Self::DynamicChain => "dynamic chains",
            Self::Rule(_) => "rule",
            Self::RuleNeeds(_) => "required digit",
            Self::Crossing(_) => "clue across houses",
            Self::Crowding(_) => "clue among neighbours",
            Self::Meeting(..) => "two clues",
            Self::Classes(_) => "digit classes",
            Self::ShortChain => "short chain",
            Self::Balance => "sum over houses",
            Self::Clash => "clash with a rule",
            Self::Total(_) => "innies and outies",
            Self::Trial => "trial and error",
        }
    }
}
