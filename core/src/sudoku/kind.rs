//! Kinds of constraint: what they are called, how they look, and where the generator may put them.

use super::logic::{Demand, Relation};
use super::{MAX_CLUE_CELLS, RulesError};
use crate::FormatError;
use crate::scene::Style;
use crate::slices::Slice;

/// Names a [`Kind`] within its [`Rules`](super::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct KindId(pub(super) u8);

/// The codes of styles in the tables.
impl Style {
    /// The styles without a character, by their code in the tables.
    const PLAIN: [Self; 11] = [
        Self::Hidden,
        Self::Cage,
        Self::Line,
        Self::Thermometer,
        Self::Arrow,
        Self::WhiteDot,
        Self::BlackDot,
        Self::Outside,
        Self::Shade,
        Self::Circle,
        Self::Square,
    ];

    pub(super) fn code(self) -> u8 {
        match self {
            Self::Letter(letter) if letter.is_ascii_graphic() => letter,
            _ => Self::PLAIN.iter().position(|&style| style == self).unwrap_or(0) as u8,
        }
    }

    fn from_code(code: u8) -> Option<Self> {
        let letter = code.is_ascii_graphic().then_some(Self::Letter(code));
        letter.or(Self::PLAIN.get(usize::from(code)).copied())
    }
}

/// The cells that a generated clue takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Shape {
    /// Cells joined by their sides.
    Cage = 1,
    /// A path of king's moves.
    Line = 2,
    /// Two cells that share a side, the upper or left one first.
    Edge = 3,
    /// A whole row from the left, or a whole column from the top.
    Lane = 4,
    /// One cell.
    Cell = 5,
    /// Four cells around a corner, clockwise from the top left.
    Corner = 6,
}

/// How the generator places the clues of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Placement {
    /// The cells that a clue takes.
    pub shape: Shape,
    /// The fewest cells of a cage or a line.
    pub shortest: u8,
    /// The most cells of a cage or a line, up to [`MAX_CLUE_CELLS`](super::MAX_CLUE_CELLS).
    pub longest: u8,
    /// The most clues to place; 0 for as many as fit.
    pub count: u8,
    /// Whether every edge that fits is marked, so that an edge without a mark of any such kind
    /// does not fit, read from its upper or left cell. Only for relations on a [`Shape::Edge`].
    pub is_all_given: bool,
}

impl Placement {
    /// As many clues as fit, of two to five cells where `shape` leaves that open.
    pub const fn new(shape: Shape) -> Self {
        Self { shape, shortest: 2, longest: 5, count: 0, is_all_given: false }
    }
}

/// All that describes a kind apart from what it demands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Traits<'a> {
    /// What hints call it, in at most 255 bytes: "thermometer".
    pub label: &'a str,
    /// How it is drawn.
    pub style: Style,
    /// Whether each constraint shows a number of its own. Generated clues without one have the
    /// value 0.
    pub is_numbered: bool,
    /// How the generator places it, if it does.
    pub placement: Option<Placement>,
}

impl<'a> Traits<'a> {
    /// A kind that shows no number and is not generated.
    pub const fn new(label: &'a str, style: Style) -> Self {
        Self { label, style, is_numbered: false, placement: None }
    }
}

/// A kind of constraint, such as a cage or a thermometer, read in place from its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind<'a> {
    pub(super) id: KindId,
    pub(super) side: u8,
    /// The logic's tag, the style, the flags, the placement (shape, shortest, longest, count), the
    /// label's length, the label, and the logic's table.
    pub(super) bytes: &'a [u8],
}

impl<'a> Kind<'a> {
    pub(super) const HEADER: usize = 8;
    pub(super) const NUMBERED: u8 = 1;
    pub(super) const ALL_GIVEN: u8 = 2;

    /// Its name within the rules.
    pub const fn id(&self) -> KindId {
        self.id
    }

    /// What hints call it.
    pub fn label(&self) -> &'a str {
        str::from_utf8(self.bytes.span(Self::HEADER..self.table_start())).unwrap_or_default()
    }

    /// How it is drawn.
    pub fn style(&self) -> Style {
        Style::from_code(self.bytes.at(1_usize)).unwrap_or_default()
    }

    /// Whether each constraint shows a number of its own.
    pub fn is_numbered(&self) -> bool {
        self.bytes.at(2_usize) & Self::NUMBERED != 0
    }

    /// How the generator places it, if it does.
    pub fn placement(&self) -> Option<Placement> {
        use Shape::{Cage, Cell, Corner, Edge, Lane, Line};
        let &[_, _, _, shape, shortest, longest, count] = self.bytes.first_chunk()?;
        let shape =
            [Cage, Line, Edge, Lane, Cell, Corner].into_iter().find(|&s| s as u8 == shape)?;
        Some(Placement { shape, shortest, longest, count, is_all_given: self.is_all_given() })
    }

    pub(super) fn is_all_given(&self) -> bool {
        self.bytes.at(2_usize) & Self::ALL_GIVEN != 0
    }

    fn table_start(&self) -> usize {
        Self::HEADER + usize::from(self.bytes.at(Self::HEADER - 1))
    }

    /// What it demands, before it has cells or a value.
    #[inline]
    pub(super) fn demand(&self) -> Demand<'a> {
        let (tag, table) =
            (self.bytes.at(0_usize), self.bytes.span(self.table_start()..self.bytes.len()));
        Demand { tag, table, side: self.side, cells: &[], value: 0, is_absence: false }
    }

    /// Checks its bytes. A code that this release does not know is taken for a later one's.
    pub(super) fn check<const FULL: bool>(&self) -> Result<(), RulesError> {
        let &[_, style, flags, shape, shortest, longest, _, label] =
            self.bytes.first_chunk().ok_or(FormatError::Damaged)?;
        if self.bytes.len() < Self::HEADER + usize::from(label) {
            return Err(FormatError::Damaged.into());
        }
        let is_known = Style::from_code(style).is_some()
            && flags <= Self::NUMBERED | Self::ALL_GIVEN
            && shape <= Shape::Corner as u8;
        let demand = self.demand();
        let has_lengths =
            shape == 0 || (1..=longest).contains(&shortest) && longest <= MAX_CLUE_CELLS;
        let relates_edges = demand.tag == Relation::CODE && shape == Shape::Edge as u8;
        match demand.is_sound::<FULL>() {
            _ if !is_known => Err(FormatError::Newer.into()),
            None if FULL => Err(FormatError::Newer.into()),
            Some(false) => Err(RulesError::Logic),
            _ if !has_lengths || self.is_all_given() && !relates_edges => {
                Err(RulesError::Placement)
            }
            Some(true) if FULL || !self.is_all_given() => Ok(()),
            _ => Err(RulesError::NotPlain),
        }
    }
}
