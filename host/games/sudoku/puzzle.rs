//! One sudoku with its rules.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use gridlet_core::scene::{Face, Figure, Tone};
use gridlet_core::sudoku::{self, Geometry, KindId, Regions, Rules, View};
use gridlet_core::{Cell, Save, Size};
use serde_json::Value;

use super::analysis::Analysis;
use super::answer::Answer;
use super::count::Count;
use super::description::{Description, Layout};
use super::fog::Fog;
use super::play::SudokuPlay;
use super::remarks::Remarks;
use super::solutions::Solutions;
use super::{CoreGame, CorePuzzle, check, formats, listing, rating, setting};
use crate::games::{
    Play, Puzzle, Referee, Report, Search, intern, join_parts, json_grid, save_bytes, split_parts,
};
use crate::options::Options;
use crate::render::{Canvas, Picture, style};
use crate::work::Work;

/// A puzzle in a form that is small, and that owns whatever rules its file added.
#[derive(Clone)]
pub struct SudokuPuzzle {
    tables: Cow<'static, [u8]>,
    pub geometry: Geometry,
    givens: Vec<u8>,
    /// The regions of a jigsaw.
    regions: Option<Vec<u8>>,
    clues: Vec<(KindId, i32, Vec<Cell>)>,
    /// Whether its rules say more than those of the variant that it was asked for under.
    pub has_own_rules: bool,
    pub remarks: Remarks,
}

impl SudokuPuzzle {
    pub fn new(tables: Cow<'static, [u8]>, geometry: Geometry, givens: Vec<u8>) -> Self {
        let (clues, remarks) = (Vec::new(), Remarks::default());
        Self { tables, geometry, givens, regions: None, clues, has_own_rules: false, remarks }
    }

    /// The puzzle of `view`, whose rules are in `tables`.
    pub fn of(tables: Cow<'static, [u8]>, view: View<'_>) -> Self {
        let is_jigsaw = view.rules().regions() == Regions::Jigsaw;
        let clues =
            view.clues().map(|clue| (clue.kind().id(), clue.value(), clue.cells().collect()));
        Self {
            regions: view.regions().filter(|_| is_jigsaw).map(<[u8]>::to_vec),
            clues: clues.collect(),
            ..Self::new(tables, view.rules().geometry(), view.givens().to_vec())
        }
    }

    /// A position of this puzzle, above the setter's words.
    pub fn picture_of(&self, view: View<'_>) -> Picture {
        Picture::of(&view).with_words(self.remarks.paragraphs()).at_level(&self.remarks.level)
    }

    /// `picture` with those of `digits` that are not 0 in its empty cells.
    pub fn filled(&self, picture: Picture, digits: &[u8]) -> Picture {
        picture.with_faces(|cell, face| match digits[self.size().index(cell)] {
            digit @ 1.. if face == Face::EMPTY => {
                Face::new(Figure::Number((digit + self.geometry.lowest - 1).into()), Tone::Entered)
            }
            _ => face,
        })
    }

    /// The same rules and clues with other givens, whose level is not known.
    pub fn giving(&self, givens: &[u8]) -> Self {
        let remarks = Remarks { level: String::new(), ..self.remarks.clone() };
        Self { givens: givens.to_vec(), remarks, ..self.clone() }
    }

    /// The same puzzle with other regions.
    pub fn with_regions(&self, layout: Layout) -> Result<Self> {
        let description = Description { layout: Some(layout), ..self.with_view(Description::of) };
        Ok(Self::new(description.tables()?.into(), self.geometry, self.givens.clone()))
    }

    /// The cells in which the setter's solution breaks a constraint or changes a given.
    pub fn faults_of_stated_solution(&self) -> Vec<Cell> {
        if self.remarks.solution.is_empty() {
            return Vec::new();
        }
        let stated = Self { givens: self.remarks.solution.clone(), ..self.clone() };
        let mut cells = stated.with_view(check::conflicting);
        cells.extend(self.remarks.differences(self.size(), &self.givens));
        cells.into_iter().collect()
    }

    /// Counts its solutions up to `limit`.
    pub fn count(&self, limit: u32, search: &Search<'_>) -> Result<Count> {
        match search.referee {
            None => self.with_view(|view| Count::of(view, limit, search.work)),
            Some(referee) => self.count_refereed(limit, referee, search.work),
        }
    }

    /// Out of line, or each puzzle of a batch would probe the stack that a large game takes.
    #[inline(never)]
    fn count_refereed(&self, limit: u32, referee: &dyn Referee, work: &Work) -> Result<Count> {
        Count::refereed(&CoreGame::new(self.core()), limit, referee, work)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (tables, save, remarks) = match split_parts(bytes) {
            Ok([tables, save, remarks]) => (tables, save, serde_json::from_slice(remarks)?),
            Err(_) => {
                split_parts(bytes).map(|[tables, save]| (tables, save, Remarks::default()))?
            }
        };
        let rules = Rules::from_tables(tables)?;
        let mut game = CoreGame::empty(rules)?;
        game.restore(save)?;
        let has_own_rules =
            tables != Description::new(Geometry::new(rules.size())).tables().unwrap_or_default();
        let puzzle = Self::of(Cow::Owned(tables.to_vec()), game.puzzle().view());
        let solution = &remarks.solution;
        let is_sound = solution.is_empty() || CorePuzzle::with_givens(rules, solution).is_ok();
        ensure!(is_sound, "the puzzle is damaged");
        Ok(Self { has_own_rules, remarks, ..puzzle })
    }

    pub fn size(&self) -> Size {
        self.geometry.size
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
pub fn json_digits(geometry: Geometry, digits: &[u8]) -> Value {
    json_grid(geometry.size, |cell| json_digit(geometry, digits[geometry.size.index(cell)]))
}

/// The number of `digit`. An empty cell is 0, unless that is a digit.
pub fn json_digit(geometry: Geometry, digit: u8) -> Value {
    match (digit, geometry.lowest) {
        (0, 0) => Value::Null,
        (0, _) => 0.into(),
        (_, lowest) => (digit + lowest - 1).into(),
    }
}

impl Report for SudokuPuzzle {
    fn json(&self) -> Value {
        let mut json = listing::json(self.core().view());
        json["puzzle"] = json_digits(self.geometry, &self.givens);
        self.remarks.add_to(&mut json);
        json
    }

    fn text(&self) -> Canvas {
        let mut canvas = self.with_view(|view| Picture::of(&view)).canvas();
        canvas.push_text(&self.remarks.lines().join("\n"), style::PLAIN);
        canvas
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.picture_of(self.core().view()))
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        ensure!(
            !self.has_own_rules && self.regions.is_none() && self.clues.is_empty(),
            "`{format}` holds only digits, and would drop this puzzle's clues or regions; \
             `id`, `json`, `fpuzzles` and `svg` keep them"
        );
        formats::write(format, self.geometry, &self.givens, out)
    }
}

impl Puzzle for SudokuPuzzle {
    fn solve(&self, options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        if options.is_on("all") {
            return Ok(Box::new(Solutions::find(self, options, search)?));
        }
        Ok(Box::new(Answer::find(self, options, search)?))
    }

    fn analyze(&self, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(Analysis::of(self, search)?))
    }

    fn basics(&self) -> Option<String> {
        let regions = Rules::from_tables(&self.tables).ok()?.regions();
        let is_usual = self.geometry == Geometry::new(self.size())
            && self.geometry.is_latin()
            && matches!(regions, Regions::Boxes(_));
        (!is_usual).then(|| super::basics::words(self.geometry, regions, true))
    }

    fn write_titled(
        &self,
        format: &str,
        title: &str,
        rules: &str,
        out: &mut Vec<u8>,
    ) -> Option<Result<()>> {
        (format == "fpuzzles").then(|| formats::link(self, title, rules, out))
    }

    fn shortfall(&self) -> Option<&'static str> {
        self.remarks.is_rule_idle.then_some(setting::IDLE_RULE)
    }

    fn check(&self, _options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(check::check_fully(self.core().view(), search.work)?.0))
    }

    fn rate(&self, _options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        rating::rate(self, search)
    }

    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn Play>> {
        let (mut board, game) = (self.clone(), CoreGame::new(self.under(intern(&self.tables))));
        let lights = board.remarks.lights.take();
        let is_foggy = lights.is_some() || options.is_on("fog");
        let fog = is_foggy.then(|| Fog::over(&game, lights, &Work::default())).transpose()?;
        board.remarks.lights = fog.as_ref().map(|fog| fog.lights.clone());
        if let Some(Fog { gifts, solution, .. }) = fog.as_ref().filter(|fog| !fog.gifts.is_empty())
        {
            let mut givens = self.givens.clone();
            gifts
                .iter()
                .map(|&cell| self.size().index(cell))
                .for_each(|at| givens[at] = solution[at]);
            return board.giving(&givens).start(options, seed);
        }
        Ok(Box::new(SudokuPlay::new(board, game, seed, fog)))
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let parts: [&[u8]; 3] = [
            &self.tables,
            &save_bytes(&CoreGame::new(self.core()))?,
            &serde_json::to_vec(&self.remarks)?,
        ];
        Ok(join_parts(&parts[..if parts[2] == b"{}" { 2 } else { 3 }]))
    }

    fn tables(&self) -> &[u8] {
        &self.tables
    }

    /// A chip cannot search for the digits of hidden cells when the grid fills up, so it is given them.
    fn export(&self) -> Result<Vec<u8>> {
        let mut game = CoreGame::new(self.core());
        if self.geometry.hidden > 0 {
            let count = Count::of(game.puzzle().view(), 2, &Work::default())?;
            ensure!(
                count.status() == "unique",
                "a puzzle with hidden cells needs one solution to be exported"
            );
            game.set_hidden(&count.hidden);
        }
        save_bytes(&game)
    }
}
