//! A variant as its script describes it, and the games that it makes.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use gridlet_core::mines::{self, Move, Rules};
use gridlet_core::{Game as _, Size};

use super::engine;
use super::formats::{self, Known, Sheet};
use super::puzzle::MinesPuzzle;
use super::{NOTATION, request};
use crate::games::{Adapter, Play, Puzzle, Seeded, Sink};
use crate::input::Input;
use crate::options::Options;
use crate::script::{Arg, Call};
use crate::work::Work;

#[derive(Clone, Default)]
pub struct MinesVariant {
    pub fixed_size: Option<(Size, Call)>,
    pub default_size: Option<Size>,
    /// A number of mines, and the size that it is meant for.
    pub mines: Option<(u16, Size)>,
    pub neighbors: Option<Arg>,
    /// Whether the ends of the rows are joined, and whether those of the columns are.
    pub wrap: [bool; 2],
    pub hexagonal: bool,
    pub holes: Vec<Arg>,
    pub weights: Option<Arg>,
    /// The blocks of cells in which the closures of `neighbors` and `weights` repeat.
    pub neighbors_period: Option<Size>,
    pub weights_period: Option<Size>,
    pub clue: Option<Arg>,
    pub limits: Vec<Call>,
    pub givens: Option<(Sheet, Call)>,
    pub start: Option<Arg>,
}

impl MinesVariant {
    pub fn usual_size(&self) -> Size {
        let fixed = self.fixed_size.as_ref().map(|&(size, _)| size);
        let given = self.givens.as_ref().map(|(sheet, _)| sheet.size);
        fixed.or(given).or(self.default_size).unwrap_or(Rules::CLASSIC.usual_size())
    }

    /// The rules, and the board that `options` ask for. `random` is whether it is so by default.
    fn wanted(&self, options: &Options, random: bool) -> Result<(Rules<'static>, mines::Options)> {
        let (rules, size) = self.rules(options)?;
        Ok((rules, request::board(rules, size, options, random)?))
    }

    /// The size that `options` ask for, and the rules compiled for it.
    fn rules(&self, options: &Options) -> Result<(Rules<'static>, Size)> {
        let size = request::size(options)?.unwrap_or_else(|| self.usual_size());
        Ok((self.compile(size)?, size))
    }
}

impl Adapter for MinesVariant {
    fn size(&self) -> Size {
        self.usual_size()
    }

    fn tables(&self, options: &Options) -> Result<&'static [u8]> {
        let (rules, size) = self.rules(options)?;
        let mines = rules.mines_for(size);
        if self.givens.is_some() || (rules.usual_size(), rules.usual_mines()) == (size, mines) {
            return Ok(rules.tables());
        }
        // Firmware plays on the usual board of its tables.
        let sized = Self { default_size: Some(size), mines: Some((mines, size)), ..self.clone() };
        Ok(sized.compile(size)?.tables())
    }

    fn puzzle(&self, options: &Options) -> Result<Option<Box<dyn Puzzle>>> {
        let Some((sheet, call)) = &self.givens else {
            return match &self.start {
                Some(start) => Err(start.error("a start needs a puzzle, from `givens`")),
                None => Ok(None),
            };
        };
        if let Some(wanted) = request::size(options)?.filter(|&wanted| wanted != sheet.size) {
            return Err(
                call.error(format!("this puzzle is {}, but --size says {wanted}", sheet.size))
            );
        }
        let start =
            self.start.as_ref().map(|start| start.cell(NOTATION, sheet.size)).transpose()?;
        let mines = self.mines.map(|(mines, _)| mines).or(sheet.mines);
        // The total, which is known only now, bears on what the signs mean.
        let sheet = formats::read_givens(&call[0].text()?, mines.or(request::mine_count(options)?))
            .map_err(|cause| call.error(cause))?;
        let sheet = Sheet { start: start.or(sheet.start), mines, ..sheet };
        let board = sheet.board(self.compile(sheet.size)?, options);
        Ok(Some(Box::new(board.map_err(|cause| call.error(cause))?)))
    }

    fn read(&self, input: Input, options: &Options, sink: Sink<'_>) -> Result<()> {
        let (wanted, mut compiled) = (request::size(options)?, HashMap::new());
        let mut build = |sheet: Sheet| -> Result<Box<dyn Puzzle>> {
            if let Some(wanted) = wanted.filter(|&wanted| wanted != sheet.size) {
                bail!("the board is {}, but --size says {wanted}", sheet.size);
            }
            let rules = match compiled.get(&sheet.size) {
                Some(&rules) => rules,
                None => *compiled.entry(sheet.size).or_insert(self.compile(sheet.size)?),
            };
            Ok(Box::new(sheet.board(rules, options)?))
        };
        let fixed = self.fixed_size.as_ref().map(|&(size, _)| size);
        let known = Known { size: wanted.or(fixed), mines: request::mine_count(options)? };
        formats::read(input, known, options, &mut build, sink)
    }

    fn generator(&self, options: &Options) -> Result<Seeded<Box<dyn Puzzle>>> {
        let (rules, wanted) = self.wanted(options, false)?;
        Ok(Box::new(move |seed, work| {
            Ok(Box::new(MinesPuzzle::laid(engine::generate(rules, wanted, seed, work)?)))
        }))
    }

    fn start(
        &self,
        options: &Options,
        seed: u64,
        _: Option<&dyn Play>,
        work: &Work,
    ) -> Result<Box<dyn Play>> {
        if let Some(puzzle) = self.puzzle(options)? {
            return puzzle.start(options, seed);
        }
        // Making one board now shows at once whether the request can be met.
        let (rules, wanted) = self.wanted(options, false)?;
        let game = engine::generate(rules, wanted, seed, work)?;
        match options.text("start") {
            Some(_) => MinesPuzzle::laid(game).start(options, seed),
            None => MinesPuzzle::awaited(rules, wanted, seed)?.start(options, seed),
        }
    }

    fn autoplayer(&self, options: &Options) -> Result<Seeded<bool>> {
        let (rules, wanted) = self.wanted(options, true)?;
        Ok(Box::new(move |seed, work| {
            let mut game = engine::generate(rules, wanted, seed, work)?;
            game.play(Move::Open(game.view().start().context("the board has no start")?))?;
            engine::autoplay(&mut game, work)
        }))
    }

    fn caveats(&self) -> Vec<String> {
        let caveats = [
            (
                !self.limits.is_empty(),
                "Limits tie all covered cells together, so exact odds may be out of reach while much \
                 of a large board is covered, and random boards are only nearly uniform.",
            ),
            (
                self.clue.is_some(),
                "Where no single number can start a chain of deductions, the first click also opens \
                 the safe cells near it.",
            ),
        ];
        caveats.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| text.into()).collect()
    }
}
