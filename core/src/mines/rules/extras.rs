//! What tables of version 2 add.
//!
//! | Part | Bytes |
//! | --- | --- |
//! | Header | length of the rest (4), the reading, percent hidden, multiple of the mines, cells in a table, length of the meaning, number of labels |
//! | Meaning | its text |
//! | Labels | the text of each, padded with zeros (12) |
//! | Kinds | with tables, for each cell of the pattern: the number of its table |
//! | Tables | for each filling of the offsets that a cell counts, the first in the lowest bit: the count |

use core::ops::Range;

use super::{HIDDEN, MAX_CLUE, MAX_LABELS, MAX_PATTERN, MAX_SHAPE, Rules, flag, header};
use crate::scene::ShortText;
use crate::slices::Slice;
use crate::tables::TableReader;
use crate::{Cell, FormatError};

/// How a cell comes by its count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::mines) enum Reading {
    /// It adds up the weights of the mines among its neighbours.
    #[default]
    Sum,
    /// It looks up which of them are mines.
    Table,
    /// It counts itself, and the safe cells along each offset up to the first mine.
    Sight,
}

impl Reading {
    /// The counts of [`Sight`](Self::Sight).
    pub const SIGHTS: Range<i32> = 1..MAX_SHAPE as i32 + 2;
}

#[derive(Clone, Copy, Default)]
pub(in crate::mines) struct Extras<'a> {
    pub reading: Reading,
    /// The percentage of the safe cells that show `?`.
    pub hidden: u8,
    /// The number of mines is a multiple of this, unless it is 0.
    pub multiple: u8,
    table_cells: u8,
    meaning: &'a [u8],
    labels: &'a [[u8; ShortText::CAPACITY]],
    kinds: &'a [u8],
    tables: &'a [u8],
}

impl<'a> Extras<'a> {
    fn read(reader: &mut TableReader<'a>, kinds: usize) -> Result<Self, FormatError> {
        let length = reader.u32()? as usize;
        let mut reader = TableReader::new(reader.bytes(length)?);
        let [reading, hidden, multiple, table_cells, meaning, labels] = reader.array()?;
        let readings = [Reading::Sum, Reading::Table, Reading::Sight];
        let reading = *readings.get(usize::from(reading)).ok_or(FormatError::Damaged)?;
        let meaning = reader.bytes(meaning.into())?;
        let labels = reader.bytes(usize::from(labels) * ShortText::CAPACITY)?.as_chunks().0;
        let kinds = reader.bytes(if reading == Reading::Table { kinds } else { 0 })?;
        let tables = reader.rest();
        Ok(Self { reading, hidden, multiple, table_cells, meaning, labels, kinds, tables })
    }

    pub const fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    /// The count that the clue in `cell` has for each filling of its neighbours.
    pub fn table(&self, rules: &Rules<'_>, cell: Cell) -> &'a [u8] {
        let number = usize::from(self.kinds.at(rules.kind(cell)));
        self.tables.span(number << self.table_cells..(number + 1) << self.table_cells)
    }
}

impl<'a> Rules<'a> {
    pub(in crate::mines) fn extras(&self) -> Extras<'a> {
        self.checked_extras().unwrap_or_default()
    }

    fn checked_extras(&self) -> Result<Extras<'a>, FormatError> {
        if !self.has(flag::EXTRAS) {
            return Ok(Extras::default());
        }
        let sides = [header::PATTERN_WIDTH, header::PATTERN_HEIGHT].map(|at| self.byte(at));
        Extras::read(&mut self.after_clues(), usize::from(sides[0]) * usize::from(sides[1]))
    }

    /// What a number means, in words that can follow "Here". Empty if that needs no saying.
    pub fn meaning(&self) -> &'a str {
        core::str::from_utf8(self.extras().meaning).unwrap_or_default()
    }

    /// The text that a cell shows in place of `shown`, under rules that have texts.
    pub fn label(&self, shown: u8) -> Option<&'a str> {
        let padded = self.extras().labels.get(usize::from(shown))?;
        core::str::from_utf8(padded.split(|&byte| byte == 0).next()?).ok()
    }

    /// The numbers from 0 that a truthful cell may show.
    pub(super) fn numbers(&self) -> usize {
        Some(self.extras().labels.len()).filter(|&count| count > 0).unwrap_or(MAX_CLUE as usize + 1)
    }

    /// Checks the extras of a pattern whose cells have at most so many `neighbors`. Returns the
    /// counts that there can be, unless those are sums, and notes which clears the neighbours.
    pub(super) fn check_extras(
        &mut self,
        neighbors: usize,
    ) -> Result<Option<Range<i32>>, FormatError> {
        let Extras { reading, hidden, table_cells, labels, kinds, tables, .. } =
            self.checked_extras()?;
        let (cells, is_sum) = (usize::from(table_cells), reading == Reading::Sum);
        let has_table = |&number: &u8| usize::from(number) < tables.len() >> cells;
        let is_sound = is_sum == self.has_sums()
            && (is_sum || !self.weighted)
            && hidden < 100
            && labels.len() <= MAX_LABELS
            && (labels.is_empty() || reading == Reading::Table && self.is_truthful())
            && (reading != Reading::Table || neighbors <= cells)
            && cells <= MAX_PATTERN
            && kinds.iter().all(has_table)
            && tables.iter().all(|&count| usize::from(count) < self.numbers());
        if !is_sound {
            return Err(FormatError::Damaged);
        }
        if !is_sum {
            let is_its_own = |&empty: &u8| {
                tables
                    .iter()
                    .enumerate()
                    .all(|(at, &count)| (count == empty) == (at % (1 << cells) == 0))
            };
            self.clearing = tables.first().copied().filter(is_its_own).unwrap_or(HIDDEN);
        }
        Ok(match reading {
            Reading::Sum => None,
            Reading::Table => Some(0..tables.iter().max().map_or(0, |&most| i32::from(most) + 1)),
            Reading::Sight => Some(Reading::SIGHTS),
        })
    }
}
