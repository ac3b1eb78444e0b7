//! Writing the tables of a variant.

use super::{BLANK, MAX_SIDE, Metric, Motion, Rules, RulesError};
use crate::Size;
use crate::tables::TableWriter;

/// Makes [`Rules`]. Left alone, it makes the fifteen puzzle.
///
/// ```
/// use gridlet_core::Size;
/// use gridlet_core::slide::{Rules, RulesBuilder};
///
/// let mut buffer = [0; Rules::MAX_TABLES];
/// let torus = RulesBuilder::new(&mut buffer).size(Size::of::<3, 3>()).wrap(true, true).finish()?;
/// assert!(torus.goal().eq([1, 2, 3, 4, 5, 6, 7, 8, 0]));
/// # Ok::<(), gridlet_core::slide::RulesError>(())
/// ```
#[must_use]
pub struct RulesBuilder<'a> {
    buffer: &'a mut [u8],
    size: Size,
    motion: Motion,
    metric: Metric,
    lengthwise: bool,
    joined: [u16; 2],
}

impl<'a> RulesBuilder<'a> {
    /// Starts rules that will live in `buffer`, for which [`Rules::MAX_TABLES`] bytes are enough.
    pub const fn new(buffer: &'a mut [u8]) -> Self {
        Self {
            buffer,
            size: Rules::CLASSIC.size(),
            motion: Motion::Tiles,
            metric: Metric::Steps,
            lengthwise: false,
            joined: [0; 2],
        }
    }

    /// Sets the size of the board.
    pub const fn size(mut self, size: Size) -> Self {
        self.size = size;
        self
    }

    /// Joins the ends of the rows, of the columns, or of both.
    pub const fn wrap(mut self, rows: bool, columns: bool) -> Self {
        self.joined = [u16::MAX * rows as u16, u16::MAX * columns as u16];
        self
    }

    /// Makes a move turn a whole line: one of the `rows` or `columns`, each a set of bits.
    pub const fn lines(mut self, rows: u16, columns: u16) -> Self {
        self.motion = Motion::Lines;
        self.joined = [rows, columns];
        self
    }

    /// Makes cells with the same label move as one block, and counts moves by `metric`.
    pub const fn blocks(mut self, metric: Metric) -> Self {
        self.motion = Motion::Blocks;
        self.metric = metric;
        self
    }

    /// Lets a block that is one cell thick move only along its length, like a car.
    pub const fn lengthwise(mut self) -> Self {
        self.lengthwise = true;
        self
    }

    /// Finishes with the usual goal: the tiles in reading order, then any blank.
    ///
    /// # Errors
    ///
    /// As [`finish_with_goal`](Self::finish_with_goal).
    pub fn finish(self) -> Result<Rules<'a>, RulesError> {
        let area = self.size.area() as u16;
        let blank = (self.motion != Motion::Lines).then_some(area);
        self.finish_with_goal((1..=area).map(|tile| if Some(tile) == blank { BLANK } else { tile }))
    }

    /// Finishes with `goal`: a label, [`BLANK`] or [`WALL`](super::WALL) for each cell in reading
    /// order. Tiles with the same label are interchangeable.
    ///
    /// # Errors
    ///
    /// If the buffer is too small, or the options describe no game.
    pub fn finish_with_goal(
        self,
        goal: impl IntoIterator<Item = u16>,
    ) -> Result<Rules<'a>, RulesError> {
        let (width, height) = (self.size.width(), self.size.height());
        if width.max(height) > MAX_SIDE {
            return Err(RulesError::TooLarge);
        }
        let mut writer = TableWriter::new(self.buffer);
        writer.bytes(&[width, height, self.motion as u8, self.metric as u8]);
        writer.u8(self.lengthwise.into());
        self.joined.into_iter().for_each(|lines| writer.u16(lines));
        let (mut goal, area) = (goal.into_iter(), self.size.area());
        let written = goal.by_ref().take(area).map(|label| writer.u16(label)).count();
        if written < area || goal.next().is_some() {
            return Err(RulesError::GoalSize);
        }
        Rules::from_tables(writer.finish()?)
    }
}
