//! A sudoku with its constraints in plain data: what scripts and files both come to.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use gridlet_core::sudoku::{
    Constraint, Digits, Geometry, KindId, Placement, Regions, Rules, RulesBuilder, RulesError,
    Style, Traits, View, logic,
};
use gridlet_core::{Cell, FormatError, Offset, Size};

use super::remarks::Remarks;

/// The label of a relation that has none of its own.
pub const RELATION: &str = "relation";

/// The most bytes that the tables of a variant may take.
const MAX_TABLES: usize = 16 << 20;

/// Rules, and perhaps a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    pub geometry: Geometry,
    pub holes: Vec<Cell>,
    /// The regions. `None` leaves them to the variant, or else to the usual boxes.
    pub layout: Option<Layout>,
    /// The digits in reading order, 0 for an empty cell; `None` if there is no puzzle.
    pub givens: Option<Vec<u8>>,
    /// Constraints fixed to cells.
    pub constraints: Vec<Fixed>,
    /// Kinds that the generator places.
    pub clue_kinds: Vec<Kind>,
    pub remarks: Remarks,
    /// What the reader left out of the file, for the user to know.
    pub notes: Vec<String>,
}

/// The regions of a grid.
#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    None,
    /// Boxes of this size.
    Boxes(Size),
    /// Each cell's region, counted from 0, in reading order.
    Map(Vec<u8>),
    /// Each puzzle has its own.
    Jigsaw,
}

impl Layout {
    /// The regions that each cell's symbol names, numbered as they first appear.
    pub fn numbered(symbols: &[impl PartialEq]) -> Self {
        let firsts = symbols.iter().map(|own| symbols.iter().take_while(|&it| it != own).count());
        let firsts: Vec<_> = firsts.collect();
        let number = |&first: &usize| (0..first).filter(|&cell| firsts[cell] == cell).count() as u8;
        Self::Map(firsts.iter().map(number).collect())
    }
}

/// One constraint.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixed {
    pub kind: Kind,
    /// Its total or other number; 0 if it needs none.
    pub value: i32,
    pub place: Place,
}

/// Where a constraint holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// On these cells, in order. Hidden ones lie below the last row.
    Cells(Vec<Cell>),
    /// On every cell and the cell at each of these offsets from it.
    Offsets(Vec<Offset>),
}

/// What constraints of one kind demand, and how they look. Most fields are those of the core's [`Traits`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Kind {
    pub label: String,
    pub style: Style,
    pub is_numbered: bool,
    pub is_general: bool,
    pub drawn: u16,
    pub placement: Option<Placement>,
    pub places: Vec<Vec<Cell>>,
    /// What it demands, as a function of the core's [`logic`] encodes it.
    pub logic: Vec<u8>,
}

impl Kind {
    /// A kind that shows no number, and that the generator does not place.
    pub fn new(label: &str, style: Style, logic: impl IntoIterator<Item = u8>) -> Self {
        Self {
            label: label.to_owned(),
            style,
            logic: logic.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn numbered(self) -> Self {
        Self { is_numbered: true, ..self }
    }

    /// A killer cage, with a total or without.
    pub fn cage(total: Option<i32>) -> Self {
        match total {
            Some(_) => Self::new("cage", Style::Cage, logic::cage()).numbered(),
            None => Self::new("cage", Style::Cage, logic::distinct()),
        }
    }

    fn build(&self, builder: &mut RulesBuilder<'_>) -> KindId {
        let places: Vec<_> = self.places.iter().map(Vec::as_slice).collect();
        let mut traits = Traits::new(&self.label, self.style);
        (traits.is_numbered, traits.is_general) = (self.is_numbered, self.is_general);
        (traits.drawn, traits.placement, traits.places) = (self.drawn, self.placement, &places);
        builder.kind(traits, self.logic.iter().copied())
    }
}

impl Description {
    /// A grid without constraints or a puzzle.
    pub fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            holes: Vec::new(),
            layout: None,
            givens: None,
            constraints: Vec::new(),
            clue_kinds: Vec::new(),
            remarks: Remarks::default(),
            notes: Vec::new(),
        }
    }

    /// The grid of `view` with its holes and regions, and nothing in it.
    pub fn grid_of(view: View<'_>) -> Self {
        let rules = view.rules();
        let layout = match (rules.regions(), view.regions()) {
            (Regions::Boxes(boxes), _) => Layout::Boxes(boxes),
            (_, map) => map.map_or(Layout::None, |map| Layout::Map(map.to_vec())),
        };
        let holes = view.size().cells().filter(|&cell| rules.is_hole(cell)).collect();
        Self { holes, layout: Some(layout), ..Self::new(rules.geometry()) }
    }

    /// The rules and clues of `view`, with a constraint for each that is [`stated`].
    pub fn of(view: View<'_>) -> Self {
        let kind = |kind: gridlet_core::sudoku::Kind<'_>| Kind {
            is_numbered: kind.is_numbered(),
            placement: kind.placement().filter(|placement| placement.is_all_given),
            ..Kind::new(kind.label(), kind.style(), kind.logic())
        };
        let mut described = Self::grid_of(view);
        described.clue_kinds =
            view.rules().kinds().map(kind).filter(|it| it.placement.is_some()).collect();
        stated(view)
            .for_each(|it| described.constrain(kind(it.kind()), it.value(), it.cells().collect()));
        described
    }

    /// A Latin square, whose `side` has been checked.
    pub fn square(side: u8) -> Self {
        Self::new(Geometry::new(Size::new(side, side).expect("the side has been checked")))
    }

    /// The same grid, without its regions, constraints or puzzle.
    pub fn bare(&self) -> Self {
        Self { holes: self.holes.clone(), layout: Some(Layout::None), ..Self::new(self.geometry) }
    }

    pub const fn size(&self) -> Size {
        self.geometry.size
    }

    /// The number of columns, which in a square is that of the rows.
    pub const fn side(&self) -> u8 {
        self.size().width()
    }

    /// Whether it is a Latin square of digits from 1, with no hole and no hidden cell.
    pub fn is_usual(&self) -> bool {
        self.holes.is_empty()
            && self.geometry.is_latin()
            && self.geometry == Geometry::new(self.size())
    }

    /// The cells of the grid, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(|cell| !self.holes.contains(cell))
    }

    /// What the player sees for `digit`.
    pub fn number(&self, digit: u8) -> i64 {
        i64::from(digit) + i64::from(self.geometry.lowest) - 1
    }

    /// The numbers of the first digit and the last.
    pub fn numbers(&self) -> std::ops::RangeInclusive<i64> {
        self.number(1)..=self.number(self.geometry.digits)
    }

    /// The digit that is shown as `number`.
    pub fn digit(&self, number: i64) -> Result<u8> {
        let (lowest, highest) = self.numbers().into_inner();
        ensure!(
            self.numbers().contains(&number),
            "{number} is not a digit from {lowest} to {highest}"
        );
        Ok((number - lowest + 1) as u8)
    }

    /// The numbers of `digits`, each after a space.
    pub fn listed(&self, digits: Digits) -> String {
        digits.iter().map(|digit| format!(" {}", self.number(digit))).collect()
    }

    /// Fixes a constraint to `cells`.
    pub fn constrain(&mut self, kind: Kind, value: i32, cells: Vec<Cell>) {
        self.constraints.push(Fixed { kind, value, place: Place::Cells(cells) });
    }

    /// A kind whose cells hold only `digits`, which its label lists.
    pub fn choice(&self, digits: Digits) -> Kind {
        Kind::new(
            &format!("choice of{}", self.listed(digits)),
            Style::Hidden,
            logic::digits(digits),
        )
    }

    /// Whether it has nothing but digits.
    pub fn is_plain(&self) -> bool {
        self.layout.is_none() && self.constraints.is_empty()
    }

    /// These rules with the regions and constraints of a `puzzle` from a file, on the same grid.
    pub fn with(&self, puzzle: Self) -> Result<Self> {
        let mut both = self.clone();
        both.layout = match (both.layout, puzzle.layout) {
            (Some(Layout::Jigsaw), None) => {
                bail!("a jigsaw needs regions, and this puzzle has none")
            }
            (None | Some(Layout::Jigsaw), layout) | (layout, None) => layout,
            (ours, theirs) if ours == theirs => ours,
            _ => bail!("the puzzle's regions are not those of the rules"),
        };
        let (size, earlier) = (self.size(), usize::from(self.geometry.hidden));
        both.geometry.hidden += puzzle.geometry.hidden;
        for mut fixed in puzzle.constraints {
            // A dot from a file must count as one of the variant's, or its absence would hold too.
            let is_alike =
                |kind: &&Kind| kind.style == fixed.kind.style && kind.logic == fixed.kind.logic;
            if let Some(kind) = self.clue_kinds.iter().find(is_alike) {
                fixed.kind = kind.clone();
            }
            if let Place::Cells(cells) = &mut fixed.place {
                let hidden = cells.iter_mut().filter(|cell| !size.contains(**cell));
                hidden.for_each(|cell| *cell = size.cell(size.index(*cell) + earlier));
            }
            both.constraints.push(fixed);
        }
        Ok(both)
    }

    pub fn regions(&self) -> Regions<'_> {
        match &self.layout {
            None if self.geometry.has_lines => {
                Regions::boxes_of(Geometry::new(self.size()).digits, self.size())
            }
            None | Some(Layout::None) => Regions::None,
            Some(Layout::Boxes(size)) => Regions::Boxes(*size),
            Some(Layout::Map(map)) => Regions::Fixed(map),
            Some(Layout::Jigsaw) => Regions::Jigsaw,
        }
    }

    /// The region of `cell`, counted from 0, if the rules fix one.
    pub fn region(&self, cell: Cell) -> Option<u8> {
        let (size, Cell { row, column }) = (self.size(), cell);
        match self.regions() {
            _ if !size.contains(cell) => None,
            Regions::Fixed(map) => Some(map[size.index(cell)]),
            Regions::Boxes(it) => {
                Some(row / it.height() * (size.width() / it.width()) + column / it.width())
            }
            _ => None,
        }
    }

    /// The tables of the rules: everything but the givens.
    pub fn tables(&self) -> Result<Vec<u8>> {
        let kinds = self.constraints.iter().map(|fixed| &fixed.kind).chain(&self.clue_kinds);
        let guess = kinds.fold(1 << 12, |bytes, kind| bytes + kind.logic.len() + 128);
        let (mut room, mut is_compact) = (guess.min(MAX_TABLES), self.is_usual());
        loop {
            match self.build(&mut vec![0; room], is_compact) {
                Err(RulesError::Format(FormatError::NoRoom)) => {
                    ensure!(
                        room < MAX_TABLES,
                        "the rules are past the limit of {} MB",
                        MAX_TABLES >> 20
                    );
                    room = (8 * room).min(MAX_TABLES);
                }
                Err(RulesError::NeedsGeometry) => is_compact = false,
                rules => return Ok(rules?.tables().to_vec()),
            }
        }
    }

    fn build<'a>(&self, buffer: &'a mut [u8], is_compact: bool) -> Result<Rules<'a>, RulesError> {
        let mut builder = match is_compact {
            true => RulesBuilder::new(buffer, self.side(), self.regions()),
            false => {
                RulesBuilder::with_geometry(buffer, self.geometry, &self.holes, self.regions())
            }
        };
        let mut built: HashMap<_, _> =
            self.clue_kinds.iter().map(|kind| (kind, kind.build(&mut builder))).collect();
        for Fixed { kind, value, place } in &self.constraints {
            let id = *built.entry(kind).or_insert_with(|| kind.build(&mut builder));
            match place {
                Place::Cells(cells) => builder.constrain(id, *value, cells),
                Place::Offsets(all) => all.iter().for_each(|&to| builder.constrain_all(id, to)),
            }
        }
        builder.finish()
    }
}

/// The constraints but for the absences, which follow from the marks.
pub fn stated(view: View<'_>) -> impl Iterator<Item = Constraint<'_>> + Clone {
    view.constraints().take_while(|constraint| !constraint.is_absence())
}
