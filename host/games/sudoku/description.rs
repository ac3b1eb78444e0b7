//! A sudoku with its constraints in plain data: what scripts and files both come to.

use anyhow::{Result, bail, ensure};
use gridlet_core::sudoku::{
    Digits, KindId, MAX_KINDS, Placement, Regions, Rules, RulesBuilder, RulesError, Style, Traits,
    logic,
};
use gridlet_core::{Cell, FormatError, Offset, Size};

use super::remarks::Remarks;

/// The most bytes that the tables of a variant may take.
const MAX_TABLES: usize = 4 << 20;

/// Rules, and perhaps a puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    /// The number of rows, of columns and of digits.
    pub side: u8,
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
    /// Rows and columns only.
    Latin,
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
    /// On these cells, in order.
    Cells(Vec<Cell>),
    /// On every cell and the cell at each of these offsets from it.
    Offsets(Vec<Offset>),
}

/// What constraints of one kind demand, and how they look.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub label: String,
    pub style: Style,
    /// Whether each shows its value.
    pub is_numbered: bool,
    pub placement: Option<Placement>,
    /// What it demands, as a function of the core's [`logic`] encodes it.
    pub logic: Vec<u8>,
    /// Whether that covers only the lengths of its placement.
    pub is_tabulated: bool,
}

impl Kind {
    /// A kind that shows no number, and that the generator does not place.
    pub fn new(label: &str, style: Style, logic: impl IntoIterator<Item = u8>) -> Self {
        let (label, logic) = (label.to_owned(), logic.into_iter().collect());
        Self { label, style, is_numbered: false, placement: None, logic, is_tabulated: false }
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

    /// A kind whose cells hold only `digits`, which its label lists.
    pub fn choice(digits: Digits) -> Self {
        let listed: String = digits.iter().map(|digit| format!(" {digit}")).collect();
        Self::new(&format!("choice of{listed}"), Style::Hidden, logic::digits(digits))
    }

    fn build(&self, builder: &mut RulesBuilder<'_>) -> KindId {
        let mut traits = Traits::new(&self.label, self.style);
        (traits.is_numbered, traits.placement) = (self.is_numbered, self.placement);
        builder.kind(traits, self.logic.iter().copied())
    }
}

impl Description {
    /// A grid without constraints or a puzzle.
    pub fn new(side: u8) -> Self {
        Self { side, ..Self::default() }
    }

    /// Fixes a constraint to `cells`.
    pub fn constrain(&mut self, kind: Kind, value: i32, cells: Vec<Cell>) {
        self.constraints.push(Fixed { kind, value, place: Place::Cells(cells) });
    }

    /// Makes the digits of a long diagonal differ.
    pub fn add_diagonal(&mut self, rising: bool) {
        let last = self.side - 1;
        let cell = |column| Cell::new(if rising { last - column } else { column }, column);
        let kind = Kind::new("diagonal", Style::Line, logic::distinct());
        self.constrain(kind, 0, (0..=last).map(cell).collect());
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        Size::new(self.side, self.side).expect("the side has been checked")
    }

    /// Whether it has nothing but digits.
    pub fn is_plain(&self) -> bool {
        self.layout.is_none() && self.constraints.is_empty()
    }

    /// These rules with the regions and constraints of a `puzzle` from a file.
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
        for mut fixed in puzzle.constraints {
            // A dot from a file must count as one of the variant's, or its absence would hold too.
            let is_alike =
                |kind: &&Kind| kind.style == fixed.kind.style && kind.logic == fixed.kind.logic;
            if let Some(kind) = self.clue_kinds.iter().find(is_alike) {
                fixed.kind = kind.clone();
            }
            both.constraints.push(fixed);
        }
        Ok(both)
    }

    /// The tables of the rules: everything but the givens.
    pub fn tables(&self) -> Result<Vec<u8>> {
        let mut room = 1 << 12;
        loop {
            match self.build(&mut vec![0; room]) {
                Err(RulesError::Format(FormatError::NoRoom)) => room *= 4,
                rules => return Ok(rules?.tables().to_vec()),
            }
            ensure!(room <= MAX_TABLES, "the rules are past the limit of {} MB", MAX_TABLES >> 20);
        }
    }

    fn build<'a>(&self, buffer: &'a mut [u8]) -> Result<Rules<'a>, RulesError> {
        let regions = match &self.layout {
            None => Regions::usual(self.side),
            Some(Layout::Latin) => Regions::None,
            Some(Layout::Boxes(size)) => Regions::Boxes(*size),
            Some(Layout::Map(map)) => Regions::Fixed(map),
            Some(Layout::Jigsaw) => Regions::Jigsaw,
        };
        let mut builder = RulesBuilder::new(buffer, self.side, regions);
        let mut built: Vec<(&Kind, KindId)> =
            self.clue_kinds.iter().map(|kind| (kind, kind.build(&mut builder))).collect();
        for Fixed { kind, value, place } in &self.constraints {
            let known = built.iter().find(|(other, _)| *other == kind).map(|&(_, id)| id);
            let id = known.unwrap_or_else(|| kind.build(&mut builder));
            if known.is_none() && built.len() <= MAX_KINDS {
                built.push((kind, id));
            }
            match place {
                Place::Cells(cells) => builder.constrain(id, *value, cells),
                Place::Offsets(all) => all.iter().for_each(|&to| builder.constrain_all(id, to)),
            }
        }
        builder.finish()
    }
}
