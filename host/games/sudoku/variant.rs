//! A variant as its script describes it, compiled once the size of the grid is known.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, ensure};
use gridlet_core::Size;
use gridlet_core::sudoku::{self, Geometry, MAX_SIDE};

use super::blocks::{Draft, Grid};
use super::description::{Description, Layout};
use super::puzzle::SudokuPuzzle;
use super::{basics, formats, glossary, listing, setting, topics};
use crate::games::{Adapter, Levels, Play, Puzzle, Seeded, Sink, intern};
use crate::input::Input;
use crate::options::Options;
use crate::script::Call;
use crate::work::Work;

#[derive(Clone, Default)]
pub struct SudokuVariant {
    grid: Grid,
    /// The calls of the blocks that wait for the grid to be known.
    pub calls: Vec<Call>,
    /// By the grid that was asked for. There are few, and each puzzle of a batch looks here.
    compiled: RefCell<Vec<(Geometry, Rc<Compiled>)>>,
}

struct Compiled {
    description: Description,
    tables: &'static [u8],
}

impl SudokuVariant {
    /// For a block to change, which outdates what has been compiled.
    pub fn grid_mut(&mut self) -> &mut Grid {
        self.compiled.get_mut().clear();
        &mut self.grid
    }

    /// The size, unless both the script and the options leave it open.
    fn chosen_size(&self, options: &Options) -> Result<Option<Size>> {
        Ok(options.size_within(MAX_SIDE)?.or(self.grid.fixed_size()))
    }

    /// The rules on the grid that is `wanted`, as far as the script leaves that open.
    fn compile(&self, wanted: Geometry) -> Result<Rc<Compiled>> {
        if let Some((_, compiled)) = self.compiled.borrow().iter().find(|it| it.0 == wanted) {
            return Ok(compiled.clone());
        }
        let mut draft = Draft::new(Description::new(self.grid.geometry(wanted)?));
        draft.read(&self.calls)?;
        let description = draft.description;
        let compiled = Rc::new(Compiled { tables: intern(&description.tables()?), description });
        self.compiled.borrow_mut().push((wanted, compiled.clone()));
        Ok(compiled)
    }

    fn compile_for(&self, options: &Options) -> Result<Rc<Compiled>> {
        self.compile(Geometry::new(self.chosen_size(options)?.unwrap_or(self.size())))
    }

    /// A puzzle from a file, under these rules.
    fn adopt(&self, mut puzzle: Description) -> Result<SudokuPuzzle> {
        let compiled = self.compile(puzzle.geometry)?;
        let (ours, theirs) = (compiled.description.numbers(), puzzle.numbers());
        ensure!(
            ours == theirs,
            "the puzzle has the digits {theirs:?}, but the rules have {ours:?}"
        );
        let is_in_hole =
            |&hole: &_| puzzle.givens.as_ref().is_some_and(|it| it[puzzle.size().index(hole)] != 0);
        if let Some(hole) = compiled.description.holes.iter().copied().find(is_in_hole) {
            return Err(sudoku::PuzzleError::Hole(hole).into());
        }
        let givens = puzzle.givens.take().unwrap_or_else(|| vec![0; puzzle.size().area()]);
        let remarks = std::mem::take(&mut puzzle.remarks);
        let mut geometry = compiled.description.geometry;
        let usual = Geometry::new(puzzle.size());
        let has_own_rules = !puzzle.is_plain()
            || puzzle.geometry != usual
                && self.grid.geometry(usual).ok() != Some(self.grid.geometry(puzzle.geometry)?)
            || compiled.description.layout == Some(Layout::Jigsaw);
        geometry.hidden += if has_own_rules { puzzle.geometry.hidden } else { 0 };
        let tables = match has_own_rules {
            true => compiled.description.with(puzzle)?.tables()?.into(),
            false => compiled.tables.into(),
        };
        let mut adopted = SudokuPuzzle::new(tables, geometry, givens);
        (adopted.has_own_rules, adopted.remarks) = (has_own_rules, remarks);
        Ok(adopted)
    }
}

impl Adapter for SudokuVariant {
    fn size(&self) -> Size {
        self.grid.usual_size()
    }

    fn tables(&self, options: &Options) -> Result<&'static [u8]> {
        Ok(self.compile_for(options)?.tables)
    }

    fn paper_rules(&self, _: bool) -> Option<String> {
        let grid = &self.compile_for(&Options::default()).ok()?.description;
        // Unless the script sets them, the digits go by the size, which `--size` may have changed.
        Some(basics::words(grid.geometry, grid.regions(), self.grid.sets_digits()))
    }

    fn puzzle(&self, options: &Options) -> Result<Option<Box<dyn Puzzle>>> {
        let compiled = self.compile_for(options)?;
        let board = |givens| {
            Box::new(SudokuPuzzle::new(
                compiled.tables.into(),
                compiled.description.geometry,
                givens,
            )) as _
        };
        Ok(compiled.description.givens.clone().map(board))
    }

    fn read(&self, input: Input, options: &Options, sink: Sink<'_>) -> Result<()> {
        let mut adopt = |puzzle, note: &dyn Fn(&str)| {
            let puzzle = self.adopt(puzzle)?;
            let faults = puzzle.faults_of_stated_solution();
            if !faults.is_empty() {
                let cells = listing::some_names(&faults);
                note(&format!("the file's own solution breaks the rules as read, in {cells}"));
            }
            Ok(Box::new(puzzle) as Box<dyn Puzzle>)
        };
        let compiled = self.compile_for(options)?;
        let settings = formats::Settings {
            size: self.chosen_size(options)?,
            shaped: Some(&compiled.description).filter(|grid| formats::is_shaped(grid)),
            ignores_drawings: options.is_on("ignore-drawings"),
        };
        formats::read(input, settings, &mut adopt, sink)
    }

    fn generator(&self, options: &Options) -> Result<Seeded<Box<dyn Puzzle>>> {
        setting::generator(self.tables(options)?, options, false)
    }

    fn levels(&self) -> Levels {
        setting::levels(self.size().width().max(self.size().height()))
    }

    fn topics(&self) -> Vec<(String, String)> {
        topics::topics().into_iter().chain(glossary::topics()).collect()
    }

    fn start(
        &self,
        options: &Options,
        seed: u64,
        _previous: Option<&dyn Play>,
        work: &Work,
    ) -> Result<Box<dyn Play>> {
        let shaping = setting::SHAPING.into_iter().find(|&name| options.text(name).is_some());
        let puzzle = if options.is_on("empty") {
            ensure!(shaping.is_none(), "an empty grid has no {}", shaping.unwrap_or_default());
            Box::new(self.compile_for(options)?.empty_board()?)
        } else {
            match self.puzzle(options)?.filter(|_| shaping.is_none()) {
                Some(puzzle) => puzzle,
                None => setting::generator(self.tables(options)?, options, true)?(seed, work)?,
            }
        };
        puzzle.start(options, seed)
    }
}

impl Compiled {
    /// The grid without givens or generated clues, whose absence then says nothing either.
    fn empty_board(&self) -> Result<SudokuPuzzle> {
        let mut bare = Description { clue_kinds: Vec::new(), ..self.description.clone() };
        bare.layout.take_if(|layout| *layout == Layout::Jigsaw);
        for fixed in &mut bare.constraints {
            (fixed.kind.placement, fixed.kind.places) = (None, Vec::new());
        }
        Ok(SudokuPuzzle::new(
            Cow::Owned(bare.tables()?),
            bare.geometry,
            vec![0; bare.size().area()],
        ))
    }
}
