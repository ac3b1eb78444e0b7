//! One sudoku with its rules.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{self, KindId, Regions, Rules, View};
use gridlet_core::{Cell, Save, Size};
use serde_json::{Value, json};

use super::answer::{self, Answer};
use super::description::Description;
use super::play::SudokuPlay;
use super::{CoreGame, CorePuzzle, draw, explain, formats, key, paint, with_workspace};
use crate::games::{
    Play, Puzzle, Report, Search, intern, join_parts, json_grid, save_bytes, split_parts,
};
use crate::options::Options;
use crate::render::{Canvas, Drawing};
use crate::work::Work;

/// A puzzle in a form that is small, and that owns whatever rules its file added.
#[derive(Clone)]
pub struct SudokuPuzzle {
    tables: Cow<'static, [u8]>,
    givens: Vec<u8>,
    /// The regions of a jigsaw.
    regions: Option<Vec<u8>>,
    clues: Vec<(KindId, i32, Vec<Cell>)>,
    /// Whether its rules say more than those of the variant that it was asked for under.
    has_own_rules: bool,
}

impl SudokuPuzzle {
    pub const fn new(tables: Cow<'static, [u8]>, givens: Vec<u8>) -> Self {
        Self { tables, givens, regions: None, clues: Vec::new(), has_own_rules: false }
    }

    /// The puzzle of `view`, whose rules are in `tables`.
    pub fn of(tables: Cow<'static, [u8]>, view: View<'_>) -> Self {
        let is_jigsaw = view.rules().regions() == Regions::Jigsaw;
        let clues =
            view.clues().map(|clue| (clue.kind().id(), clue.value(), clue.cells().collect()));
        Self {
            regions: view.regions().filter(|_| is_jigsaw).map(<[u8]>::to_vec),
            clues: clues.collect(),
            ..Self::new(tables, view.givens().to_vec())
        }
    }

    pub fn with_own_rules(self) -> Self {
        Self { has_own_rules: true, ..self }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let [tables, save] = split_parts(bytes)?;
        let rules = Rules::from_tables(tables)?;
        let mut game = CoreGame::empty(rules)?;
        game.restore(save)?;
        let has_own_rules = tables != Description::new(rules.side()).tables()?;
        Ok(Self { has_own_rules, ..Self::of(Cow::Owned(tables.to_vec()), game.puzzle().view()) })
    }

    pub fn size(&self) -> Size {
        Description::new(self.givens.len().isqrt() as u8).size()
    }

    /// Lends its view. For a classic puzzle, that saves a batch the time of making a large one.
    pub fn with_view<T>(&self, work: impl FnOnce(View<'_>) -> T) -> T {
        if *self.tables == *Rules::CLASSIC.tables()
            && let Ok(small) = &sudoku::Puzzle::<81, 0>::with_givens(Rules::CLASSIC, &self.givens)
        {
            return work(small.view());
        }
        self.with_large_view(work)
    }

    #[inline(never)]
    fn with_large_view<T>(&self, work: impl FnOnce(View<'_>) -> T) -> T {
        work(self.core().view())
    }

    pub fn core(&self) -> CorePuzzle<'_> {
        self.under(&self.tables)
    }

    fn under<'a>(&self, tables: &'a [u8]) -> CorePuzzle<'a> {
        let build = || -> Result<_> {
            let mut puzzle = CorePuzzle::with_givens(Rules::from_tables(tables)?, &self.givens)?;
            self.regions.iter().try_for_each(|map| puzzle.set_regions(map))?;
            for (kind, value, cells) in &self.clues {
                puzzle.add_clue(*kind, *value, cells)?;
            }
            Ok(puzzle)
        };
        build().expect("a board is made of parts that have been checked")
    }
}

/// Digits in reading order as a JSON grid.
pub fn json_digits(size: Size, digits: &[u8]) -> Value {
    json_grid(size, |cell| digits[size.index(cell)])
}

impl Report for SudokuPuzzle {
    fn json(&self) -> Value {
        let mut json = key::json(self.core().view());
        json["puzzle"] = json_digits(self.size(), &self.givens);
        json
    }

    fn text(&self) -> Canvas {
        paint::board(self.core().view(), &self.givens)
    }

    fn drawing(&self) -> Result<Drawing> {
        Ok(draw::board(self.core().view(), &self.givens))
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        ensure!(
            !self.has_own_rules && self.regions.is_none() && self.clues.is_empty(),
            "`{format}` holds only digits, and would drop this puzzle's clues or regions; \
             `id`, `json` and `svg` keep them"
        );
        formats::write(format, self.size().width(), &self.givens, out)
    }
}

impl Puzzle for SudokuPuzzle {
    fn solve(&self, options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(Answer::find(self, options, search.work)?))
    }

    fn check(&self, _options: &Options, _work: &Work) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::check(self.core().view()).0))
    }

    fn rate(&self, _options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        with_workspace(|workspace| explain::rate(self.core().view(), search.work, workspace))
    }

    fn start(&self, _options: &Options, seed: u64) -> Result<Box<dyn Play>> {
        let game = CoreGame::new(self.under(intern(&self.tables)));
        Ok(Box::new(SudokuPlay::new(self.clone(), game, seed)))
    }

    fn encode(&self) -> Result<Vec<u8>> {
        Ok(join_parts(&[&self.tables, &self.export()?]))
    }

    fn export(&self) -> Result<Vec<u8>> {
        save_bytes(&CoreGame::new(self.core()))
    }
}

/// A cell as JSON names it in a list of clues.
pub fn json_cell(cell: Cell) -> Value {
    json!([cell.row + 1, cell.column + 1])
}
