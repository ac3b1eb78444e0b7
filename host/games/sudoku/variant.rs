//! A variant as its script describes it, compiled once the size of the grid is known.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Result, anyhow, bail, ensure};
use gridlet_core::sudoku::{self, GenerateError, MAX_SIDE, Rules};
use gridlet_core::{Playable, Size, random};

use super::blocks::Step;
use super::description::{Description, Layout};
use super::puzzle::SudokuPuzzle;
use super::rating::{DIFFICULTIES, difficulty_name};
use super::{CoreGame, MEMORY, formats, listing};
use crate::games::{Adapter, Play, Puzzle, Seeded, Sink, intern};
use crate::input::Input;
use crate::notation::SYMMETRIES;
use crate::options::Options;
use crate::script::Call;
use crate::work::Work;

#[derive(Clone, Default)]
pub struct SudokuVariant {
    /// The side, if the script fixes it.
    pub side: Option<u8>,
    /// The side that the script's givens or regions suggest.
    pub implied_side: Option<u8>,
    steps: Vec<(Step, Call)>,
    compiled: RefCell<BTreeMap<u8, Rc<Compiled>>>,
}

struct Compiled {
    description: Description,
    tables: &'static [u8],
}

/// The side of a sudoku of `size`.
pub fn side_of(size: Size) -> Result<u8> {
    ensure!(size.width() == size.height(), "a sudoku is square, so it cannot be {size}");
    Ok(size.width())
}

impl SudokuVariant {
    /// Keeps a call, for `step` to read when the size is known.
    pub fn defer(&mut self, step: Step, call: &Call) -> Result<()> {
        self.steps.push((step, call.clone()));
        self.compiled.get_mut().clear();
        Ok(())
    }

    /// The side, unless both the script and the options leave it open.
    fn chosen_side(&self, options: &Options) -> Result<Option<u8>> {
        let fixed = self.side.or(self.implied_side);
        let asked = options.size_within(MAX_SIDE)?.map(side_of).transpose()?;
        if let Some((fixed, asked)) = fixed.zip(asked).filter(|(fixed, asked)| fixed != asked) {
            bail!("this variant is {fixed}x{fixed}, so it cannot be {asked}x{asked}");
        }
        Ok(fixed.or(asked))
    }

    fn compile(&self, side: u8) -> Result<Rc<Compiled>> {
        if let Some(compiled) = self.compiled.borrow().get(&side) {
            return Ok(compiled.clone());
        }
        let mut description = Description::new(side);
        self.steps.iter().try_for_each(|(step, call)| step(&mut description, call))?;
        let compiled = Rc::new(Compiled { tables: intern(&description.tables()?), description });
        self.compiled.borrow_mut().insert(side, compiled.clone());
        Ok(compiled)
    }

    fn compile_for(&self, options: &Options) -> Result<Rc<Compiled>> {
        self.compile(self.chosen_side(options)?.unwrap_or(9))
    }

    /// A puzzle from a file, under these rules.
    fn adopt(&self, mut puzzle: Description) -> Result<SudokuPuzzle> {
        let compiled = self.compile(puzzle.side)?;
        let givens = puzzle.givens.take().unwrap_or_else(|| vec![0; puzzle.size().area()]);
        let remarks = std::mem::take(&mut puzzle.remarks);
        let has_own_rules =
            !puzzle.is_plain() || compiled.description.layout == Some(Layout::Jigsaw);
        let tables = match has_own_rules {
            true => compiled.description.with(puzzle)?.tables()?.into(),
            false => compiled.tables.into(),
        };
        let mut adopted = SudokuPuzzle::new(tables, givens);
        (adopted.has_own_rules, adopted.remarks) = (has_own_rules, remarks);
        Ok(adopted)
    }
}

impl Adapter for SudokuVariant {
    fn size(&self) -> Size {
        Description::new(self.side.or(self.implied_side).unwrap_or(9)).size()
    }

    fn tables(&self, options: &Options) -> Result<&'static [u8]> {
        Ok(self.compile_for(options)?.tables)
    }

    fn puzzle(&self, options: &Options) -> Result<Option<Box<dyn Puzzle>>> {
        let compiled = self.compile_for(options)?;
        let board = |givens| Box::new(SudokuPuzzle::new(compiled.tables.into(), givens)) as _;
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
        let settings = formats::Settings {
            side: self.chosen_side(options)?,
            ignores_drawings: options.is_on("ignore-drawings"),
        };
        formats::read(input, settings, &mut adopt, sink)
    }

    fn generator(&self, options: &Options) -> Result<Seeded<Box<dyn Puzzle>>> {
        let tables = self.tables(options)?;
        let rules = Rules::from_tables(tables)?;
        let difficulty = options.choice("difficulty", DIFFICULTIES)?;
        let symmetry = options.choice("symmetry", SYMMETRIES)?.unwrap_or_default();
        let wanted = sudoku::Options::default().with_symmetry(symmetry);
        let wanted = difficulty.into_iter().fold(wanted, sudoku::Options::with_difficulty);
        Ok(Box::new(move |seed, work| {
            let mut game = CoreGame::under(rules)?;
            let job = game.generating(wanted, random::seeded(seed));
            work.generate(&mut game, job, MEMORY).map_err(|error| {
                match (error.downcast_ref(), difficulty.map(difficulty_name)) {
                    (Some(GenerateError::GaveUp), Some(level)) => {
                        anyhow!("no {level} {} puzzle was found under these rules", rules.size())
                    }
                    (Some(GenerateError::GaveUp), None) => {
                        anyhow!("no regions were found that can be filled under these rules")
                    }
                    _ => error,
                }
            })?;
            Ok(Box::new(SudokuPuzzle::of(Cow::Borrowed(tables), game.puzzle().view())))
        }))
    }

    fn start(
        &self,
        options: &Options,
        seed: u64,
        _previous: Option<&dyn Play>,
        work: &Work,
    ) -> Result<Box<dyn Play>> {
        let shaping =
            ["difficulty", "symmetry"].into_iter().find(|&name| options.text(name).is_some());
        let puzzle = if options.is_on("empty") {
            ensure!(shaping.is_none(), "an empty grid has no {}", shaping.unwrap_or_default());
            Box::new(self.compile_for(options)?.empty_board()?)
        } else {
            match self.puzzle(options)?.filter(|_| shaping.is_none()) {
                Some(puzzle) => puzzle,
                None => self.generator(options)?(seed, work)?,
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
        bare.constraints.iter_mut().for_each(|fixed| fixed.kind.placement = None);
        Ok(SudokuPuzzle::new(Cow::Owned(bare.tables()?), vec![0; bare.size().area()]))
    }
}
