//! A puzzle as plain data, no larger than it is: what files hold, and what gets drawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use gridlet_core::nonogram::{Line, Puzzle, Rules, Run, View};
use gridlet_core::{Cell, Size};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::palette::{Palette, letter};
use super::terms::Terms;
use super::{CELLS, CorePuzzle};
use crate::games::json_grid;
use crate::notation;

pub type Clue = Vec<Run>;

/// A puzzle of the core, whatever its capacity.
pub trait AnyPuzzle: Send + Sync {
    fn view(&self) -> View<'_>;
    fn has_picture(&self) -> bool;
}

impl<const CELLS: usize> AnyPuzzle for Puzzle<'static, CELLS> {
    fn view(&self) -> View<'_> {
        self.view()
    }

    fn has_picture(&self) -> bool {
        self.answer(Cell::default()).is_some()
    }
}

/// The credits that are kept, as `.non` and as webpbn XML call them.
pub const CREDITS: [(&str, &str); 5] = [
    ("title", "title"),
    ("by", "author"),
    ("copyright", "copyright"),
    ("license", "license"),
    ("catalogue", "source"),
];

pub const SUBJECT: &str = "subject";

/// What goes with a puzzle, and has no bearing on its solution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    pub credits: BTreeMap<String, String>,
    pub palette: Palette,
}

impl Look {
    pub fn credit(&mut self, key: &str, text: &str) {
        const LONGEST: usize = 300;
        let words: Vec<_> = text.split_whitespace().take(LONGEST).collect();
        if !words.is_empty() {
            self.credits.insert(key.to_owned(), words.join(" ").chars().take(LONGEST).collect());
        }
    }

    pub fn title(&self) -> &str {
        self.credits.get("title").map_or("", String::as_str)
    }

    /// What the picture shows. Unlike a title, it may be a secret until the puzzle is solved.
    pub fn subject(&self) -> &str {
        self.credits.get(SUBJECT).map_or(self.title(), String::as_str)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub size: Size,
    pub rows: Vec<Clue>,
    pub columns: Vec<Clue>,
    pub givens: Vec<(Cell, u8)>,
    /// The solution that came with it, in reading order. A file may well have it wrong.
    pub picture: Option<Vec<u8>>,
    pub look: Look,
    /// The rules that its file states, until they join those of the puzzle.
    pub terms: Terms,
}

impl Sheet {
    pub fn new(rows: Vec<Clue>, columns: Vec<Clue>) -> Result<Self> {
        let size = notation::size(columns.len() as i64, rows.len() as i64)?;
        let (givens, picture, look, terms) = Default::default();
        Ok(Self { size, rows, columns, givens, picture, look, terms })
    }

    /// The puzzle of a picture, with the lengths hidden that `rules` hide.
    pub fn of_picture(size: Size, cells: &[u8], rules: Rules<'static>) -> Result<Self> {
        let found = cells.len();
        ensure!(found == size.area(), "the picture has {found} cells, but the board is {size}");
        Ok(Self::of_core(&CorePuzzle::from_picture(rules, size, |cell| cells[size.index(cell)])?))
    }

    pub fn of_core(puzzle: &CorePuzzle) -> Self {
        let (clues, size) = (puzzle.clues(), puzzle.size());
        Self {
            size,
            rows: (0..size.height()).map(|row| clues.runs(Line::Row(row)).collect()).collect(),
            columns: (0..size.width()).map(|at| clues.runs(Line::Column(at)).collect()).collect(),
            givens: size.cells().filter_map(|cell| Some((cell, clues.given(cell)?))).collect(),
            picture: size.cells().map(|cell| puzzle.answer(cell)).collect(),
            look: Look::default(),
            terms: Terms::default(),
        }
    }

    /// The core's puzzle, checked against `rules`. It has the picture only if that fits.
    pub fn core(&self, rules: Rules<'static>) -> Result<CorePuzzle> {
        self.core_within(rules)
    }

    fn core_within<const CELLS: usize>(
        &self,
        rules: Rules<'static>,
    ) -> Result<Puzzle<'static, CELLS>> {
        let clue = |line| self.clue(line).iter().copied();
        let mut puzzle = Puzzle::from_clues(rules, self.size, clue)?;
        for &(cell, color) in &self.givens {
            puzzle.give(cell, color)?;
        }
        if let Some(picture) = &self.picture {
            puzzle.set_picture(|cell| picture[self.size.index(cell)]).ok();
        }
        Ok(puzzle)
    }

    /// The same in a smaller type, if it fits: one with room for the largest board takes longer to
    /// move than a small puzzle takes to solve.
    pub fn compact(&self, rules: Rules<'static>) -> Result<Arc<dyn AnyPuzzle>> {
        match self.size.area() {
            ..=1024 => self.shared::<1024>(rules),
            1025..=4096 => self.shared::<4096>(rules),
            _ => self.shared::<CELLS>(rules),
        }
    }

    /// Never inlined, so that a small puzzle does not touch the stack of a large one.
    #[inline(never)]
    fn shared<const CELLS: usize>(&self, rules: Rules<'static>) -> Result<Arc<dyn AnyPuzzle>> {
        Ok(Arc::new(self.core_within::<CELLS>(rules)?))
    }

    pub fn clue(&self, line: Line) -> &[Run] {
        match line {
            Line::Row(row) => &self.rows[usize::from(row)],
            Line::Column(column) => &self.columns[usize::from(column)],
        }
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.rows.iter().chain(&self.columns).flatten().copied()
    }

    /// Changes the colour of every run, and of every cell that has one.
    pub fn recolor(&mut self, mut change: impl FnMut(u8) -> u8) {
        for run in self.rows.iter_mut().chain(&mut self.columns).flatten() {
            *run = Run::new(run.length().unwrap_or(0), change(run.color()));
        }
        let givens = self.givens.iter_mut().map(|(_, color)| color);
        self.picture.iter_mut().flatten().chain(givens).for_each(|color| *color = change(*color));
    }

    pub fn colors(&self) -> u8 {
        self.runs().map(Run::color).max().unwrap_or(1)
    }

    /// The picture and the givens, where it has them, with a value or none for each cell.
    pub fn grids(&self) -> [Option<Vec<Option<u8>>>; 2] {
        let mut givens = vec![None; self.size.area()];
        self.givens.iter().for_each(|&(cell, color)| givens[self.size.index(cell)] = Some(color));
        let picture = self.picture.as_ref().map(|cells| cells.iter().copied().map(Some).collect());
        [picture, (!self.givens.is_empty()).then_some(givens)]
    }

    /// Takes the givens from one value, or none, for each cell in reading order.
    pub fn set_givens(&mut self, cells: &[Option<u8>]) -> Result<()> {
        let (found, size) = (cells.len(), self.size);
        ensure!(found == size.area(), "the givens cover {found} cells, but the board is {size}");
        let given = |(cell, color): (Cell, &Option<u8>)| Some((cell, (*color)?));
        self.givens = size.cells().zip(cells).filter_map(given).collect();
        Ok(())
    }

    /// The clues as run lengths, with null for a hidden one, and their colours where there are any.
    pub fn json(&self) -> Value {
        let each = |clues: &[Clue], of: fn(Run) -> Value| -> Value {
            clues.iter().map(|clue| clue.iter().copied().map(of).collect::<Value>()).collect()
        };
        let (length, color) = (|run: Run| run.length().into(), |run: Run| run.color().into());
        let mut json =
            json!({"rows": each(&self.rows, length), "columns": each(&self.columns, length)});
        if self.colors() > 1 {
            json["row_colors"] = each(&self.rows, color);
            json["column_colors"] = each(&self.columns, color);
            let rgb = |color| self.look.palette.rgb(color).to_string();
            json["palette"] = (1..=self.colors()).map(rgb).collect();
        }
        if let [_, Some(cells)] = self.grids() {
            json["givens"] = json_grid(self.size, |cell| cells[self.size.index(cell)]);
        }
        if !self.look.title().is_empty() {
            json["title"] = self.look.title().into();
        }
        json
    }
}

/// The size of `rows`, if they are a rectangle.
pub fn size_of_rows<T>(rows: &[Vec<T>]) -> Result<Size> {
    let width = rows.first().map_or(0, Vec::len);
    for (number, cells) in (1..).zip(rows.iter().map(Vec::len)) {
        ensure!(cells == width, "row {number} has {cells} cells, but the first has {width}");
    }
    notation::size(width as i64, rows.len() as i64)
}

/// A clue as people write it: `3 ?`, in a colour puzzle `3b ?a`, and `0` for an empty one.
pub fn spell_clue(clue: &[Run], in_color: bool, separator: &str) -> String {
    let spell = |run: &Run| match in_color {
        true => format!("{run}{}", letter(run.color())),
        false => run.to_string(),
    };
    let runs: Vec<_> = clue.iter().map(spell).collect();
    if runs.is_empty() { "0".into() } else { runs.join(separator) }
}
