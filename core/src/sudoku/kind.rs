//! Kinds of constraint: what they are called, how they look, and where the generator may put them.

use super::check::{DAMAGED, require};
use super::logic::{Demand, Logics, Relation};
use super::records::Indices;
use super::{MAX_CLUE_CELLS, RulesError, parts};
use crate::scene::Style;
use crate::slices::Slice;
use crate::{Cell, FormatError, Size};

/// Names a [`Kind`] within its [`Rules`](super::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct KindId(pub(super) u16);

/// The codes of styles in the tables.
impl Style {
    /// The styles without a character, by their code in the tables.
    const PLAIN: [Self; 15] = [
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
        Self::DirectedLine,
        Self::RingedLine,
        Self::Pill(2),
        Self::Pill(3),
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
    /// One of the kind's own [places](Traits::places).
    Listed = 7,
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
    /// Unless it is 0, bit `n` says whether a line enters another region after `n + 1` cells.
    pub crossings: u16,
}

impl Placement {
    /// As many clues as fit, of two to five cells where `shape` leaves that open.
    pub const fn new(shape: Shape) -> Self {
        Self { shape, shortest: 2, longest: 5, count: 0, is_all_given: false, crossings: 0 }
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
    /// Whether it is a rule of the whole grid, of which a key gives only the name.
    pub is_general: bool,
    /// Unless it is 0, a constraint is drawn on only so many of its cells, the first.
    pub drawn: u16,
    /// How the generator places it, if it does.
    pub placement: Option<Placement>,
    /// The cells of each clue that the generator may place, under [`Shape::Listed`].
    pub places: &'a [&'a [Cell]],
}

impl<'a> Traits<'a> {
    /// A kind that shows no number and is not generated.
    pub const fn new(label: &'a str, style: Style) -> Self {
        Self {
            label,
            style,
            is_numbered: false,
            is_general: false,
            drawn: 0,
            placement: None,
            places: &[],
        }
    }
}

/// A kind of constraint, such as a cage or a thermometer, read in place from its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind<'a> {
    pub(super) id: KindId,
    pub(super) logics: &'static Logics,
    pub(super) size: Size,
    pub(super) digits: u8,
    pub(super) lowest: u8,
    /// The logic's tag, the style, the flags, the placement (shape, shortest, longest, count), the
    /// label's length, the label, any [extras](Self::extras), and the logic's table.
    pub(super) bytes: &'a [u8],
}

impl<'a> Kind<'a> {
    pub(super) const HEADER: usize = 8;
    pub(super) const NUMBERED: u8 = 1;
    pub(super) const ALL_GIVEN: u8 = 2;
    pub(super) const GENERAL: u8 = 4;
    pub(super) const EXTRAS: u8 = 8;

    /// Its name within the rules.
    pub const fn id(&self) -> KindId {
        self.id
    }

    /// What hints call it.
    pub fn label(&self) -> &'a str {
        str::from_utf8(self.label_bytes()).unwrap_or_default()
    }

    pub(super) fn label_bytes(&self) -> &'a [u8] {
        self.bytes.span(Self::HEADER..self.label_end())
    }

    /// How it is drawn.
    pub fn style(&self) -> Style {
        Style::from_code(self.bytes.at(1_usize)).unwrap_or_default()
    }

    /// Whether each constraint shows a number of its own.
    pub fn is_numbered(&self) -> bool {
        self.has(Self::NUMBERED)
    }

    /// Whether it is a rule of the whole grid, of which a key gives only the name.
    pub fn is_general(&self) -> bool {
        self.has(Self::GENERAL)
    }

    /// Unless it is 0, a constraint is drawn on only so many of its cells, the first.
    pub fn drawn(&self) -> u16 {
        self.extras().next().unwrap_or(0)
    }

    /// How the generator places it, if it does.
    pub fn placement(&self) -> Option<Placement> {
        use Shape::{Cage, Cell, Corner, Edge, Lane, Line, Listed};
        let &[_, _, _, code, shortest, longest, count] = self.bytes.first_chunk()?;
        let shapes = [Cage, Line, Edge, Lane, Cell, Corner, Listed];
        let shape = shapes.into_iter().find(|&shape| shape as u8 == code)?;
        let (is_all_given, crossings) = (self.is_all_given(), self.extras().nth(1).unwrap_or(0));
        Some(Placement { shape, shortest, longest, count, is_all_given, crossings })
    }

    /// What it demands, as [`RulesBuilder::kind`](super::RulesBuilder::kind) took it.
    pub fn logic(&self) -> impl Iterator<Item = u8> + use<'a> {
        let Demand { tag, table, .. } = self.demand(0, 0);
        [tag].into_iter().chain(table.iter().copied())
    }

    /// The cells of each clue that the generator may place, under [`Shape::Listed`].
    pub(super) fn place_indices(&self) -> impl Iterator<Item = Indices<'a>> + Clone + use<'a> {
        let mut rest = self.extras();
        rest.split_off(2);
        core::iter::from_fn(move || rest.next().and_then(|count| rest.split_off(count.into())))
    }

    pub(super) fn is_all_given(&self) -> bool {
        self.has(Self::ALL_GIVEN)
    }

    fn has(&self, flag: u8) -> bool {
        self.bytes.at(2_usize) & flag != 0
    }

    fn label_end(&self) -> usize {
        Self::HEADER + usize::from(self.bytes.at(Self::HEADER - 1))
    }

    /// The cells that are drawn, the crossings, and each place after its length.
    fn extras(&self) -> Indices<'a> {
        self.extras_and_table().map_or(Indices::wide(&[]), |(extras, _)| extras)
    }

    /// The extras are 16-bit numbers, after a 32-bit count of them.
    #[inline]
    fn extras_and_table(&self) -> Option<(Indices<'a>, &'a [u8])> {
        let mut rest = Indices::wide(self.bytes.get(self.label_end()..)?);
        let count = if self.has(Self::EXTRAS) { rest.next_long()?.min(1 << 30) } else { 0 };
        Some((rest.split_off(count as usize)?, rest.bytes))
    }

    /// What it demands of `size` cells.
    #[inline]
    pub(super) fn demand(&self, size: usize, value: i32) -> Demand<'a> {
        let (tag, table) =
            (self.bytes.at(0_usize), self.extras_and_table().map_or(&[][..], |it| it.1));
        Demand {
            value,
            lowest: self.lowest,
            ..Demand::new(self.logics, tag, table, self.digits, size)
        }
    }

    /// Checks its bytes, and returns the [parts] of the code that it needs. A code that this release
    /// does not know is taken for a later one's.
    pub(super) fn check(&self) -> Result<u32, RulesError> {
        let &[tag, style, flags, shape, shortest, longest, _, _] =
            self.bytes.first_chunk().ok_or(DAMAGED)?;
        if Style::from_code(style).is_none()
            || flags >= 2 * Self::EXTRAS
            || shape > Shape::Listed as u8
            || tag >= Logics::TAGS
        {
            return Err(FormatError::Newer.into());
        }
        self.extras_and_table().ok_or(DAMAGED)?;
        let demand = self.demand(0, 0);
        let has_lengths =
            shape == 0 || (1..=longest).contains(&shortest) && longest <= MAX_CLUE_CELLS;
        let relates_edges = demand.tag == Relation::CODE && shape == Shape::Edge as u8;
        require(demand.is_sound().ok_or(RulesError::NotPlain)?, RulesError::Logic)?;
        require(has_lengths && (relates_edges || !self.is_all_given()), RulesError::Placement)?;
        let is_grown = shape == Shape::Cage as u8 || shape == Shape::Line as u8;
        Ok(demand.parts()
            | (u32::from(shape != 0) * parts::PLACED)
            | (u32::from(is_grown) * parts::GROWN)
            | (u32::from(shape != 0 && !is_grown && shape != Shape::Listed as u8) * parts::FIXED)
            | (u32::from(self.extras().len() > 2 || shape == Shape::Listed as u8) * parts::LISTED)
            | (u32::from(self.is_all_given()) * (parts::ARCS | parts::ABSENCES)))
    }
}
