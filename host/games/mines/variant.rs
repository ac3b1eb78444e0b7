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
use crate::script::Call;
use crate::work::Work;

#[derive(Clone, Default)]
pub struct MinesVariant {
    /// The calls of its blocks. Most can be read only once the size is known.
    calls: Vec<Call>,
    pub fixed_size: Option<Size>,
    given_size: Option<Size>,
    default_size: Option<Size>,
    /// A number of mines, and the size that it is meant for.
    pub mines: Option<(u16, Size)>,
}

impl MinesVariant {
    pub fn add(&mut self, call: &Call) -> Result<()> {
        match call.name() {
            "size" => self.fixed_size = Some(call.size()?),
            "default_size" => self.default_size = Some(call.size()?),
            "givens" => self.given_size = Some(formats::read_givens(&call[0], None)?.size),
            "mines" => self.mines = Some((call[0].int(0..=u16::MAX)?, self.size())),
            _ => {}
        }
        self.calls.push(call.clone());
        Ok(())
    }

    pub fn calls(&self, block: &str) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(move |call| call.name() == block)
    }

    /// The call of a setting that is in force.
    pub fn setting(&self, block: &str) -> Option<&Call> {
        self.calls.iter().rfind(|call| call.name() == block)
    }

    /// The rules, and the board that `options` ask for. `random` is whether it is so by default.
    fn wanted(&self, options: &Options, random: bool) -> Result<(Rules<'static>, mines::Options)> {
        let (rules, size) = self.rules(options)?;
        Ok((rules, request::board(rules, size, options, random)?))
    }

    /// The size that `options` ask for, and the rules compiled for it.
    fn rules(&self, options: &Options) -> Result<(Rules<'static>, Size)> {
        let size = request::size(options)?.unwrap_or(self.size());
        Ok((self.compile(size)?, size))
    }
}

impl Adapter for MinesVariant {
    fn size(&self) -> Size {
        let named = self.fixed_size.or(self.given_size).or(self.default_size);
        named.unwrap_or(Rules::CLASSIC.usual_size())
    }

    fn tables(&self, options: &Options) -> Result<&'static [u8]> {
        let (rules, size) = self.rules(options)?;
        let mines = rules.mines_for(size);
        if self.given_size.is_some() || (rules.usual_size(), rules.usual_mines()) == (size, mines) {
            return Ok(rules.tables());
        }
        // Firmware plays on the usual board of its tables.
        let sized = Self { default_size: Some(size), mines: Some((mines, size)), ..self.clone() };
        Ok(sized.compile(size)?.tables())
    }

    fn puzzle(&self, options: &Options) -> Result<Option<Box<dyn Puzzle>>> {
        let start = self.setting("start");
        let Some(call) = self.setting("givens") else {
            let fault = |start: &Call| Err(start.error("a start needs a puzzle, from `givens`"));
            return start.map_or(Ok(None), fault);
        };
        // The total, which is known only now, bears on what the signs mean.
        let mines = self.mines.map(|(mines, _)| mines);
        let mut sheet = formats::read_givens(&call[0], mines.or(request::mine_count(options)?))?;
        let size = sheet.size;
        if let Some(wanted) = request::size(options)?.filter(|&wanted| wanted != size) {
            return Err(call.error(format!("this puzzle is {size}, but --size says {wanted}")));
        }
        let start = start.map(|start| start[0].cell(NOTATION, size)).transpose()?;
        (sheet.details.start, sheet.mines) = (start.or(sheet.details.start), mines.or(sheet.mines));
        let board = sheet.board(self.compile(size)?, options);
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
        let known =
            Known { size: wanted.or(self.fixed_size), mines: request::mine_count(options)? };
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
                "limit",
                "Limits tie all covered cells together, so exact odds may be out of reach while much \
                 of a large board is covered, and random boards are only nearly uniform.",
            ),
            (
                "clue",
                "Where no single number can start a chain of deductions, the first click also opens \
                 the safe cells near it.",
            ),
        ];
        caveats
            .iter()
            .filter_map(|&(block, text)| self.setting(block).map(|_| text.into()))
            .collect()
    }
}
