//! A variant as its script describes it, and the games that it makes.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use gridlet_core::mines::{self, Difficulty, GenerateError, MAX_PUZZLE, Move, Rules};
use gridlet_core::{Game as _, Size};

use super::engine::{self, Game};
use super::formats::{self, Known, Sheet};
use super::puzzle::MinesPuzzle;
use super::{NOTATION, generate, request};
use crate::games::{Adapter, Levels, Play, Puzzle, Seeded, Sink};
use crate::input::Input;
use crate::options::Options;
use crate::script::Call;
use crate::work::Work;

#[derive(Clone, Default)]
pub struct MinesVariant {
    /// The calls of its blocks. Most can be read only once the size is known.
    pub calls: Vec<Call>,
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
        let (size, difficulty) = self.level(options)?;
        let size = size.unwrap_or(self.size());
        let rules = self.compile(size)?;
        Ok((rules, request::board(rules, (size, difficulty), options, random)?))
    }

    fn level(&self, options: &Options) -> Result<(Option<Size>, Option<Difficulty>)> {
        request::level(options, self.is_classic())
    }

    /// Whether it sets no more than its board.
    fn is_classic(&self) -> bool {
        self.calls.iter().all(|call| matches!(call.name(), "size" | "default_size" | "mines"))
    }
}

impl Adapter for MinesVariant {
    fn size(&self) -> Size {
        let named = self.fixed_size.or(self.given_size).or(self.default_size);
        named.unwrap_or(Rules::CLASSIC.usual_size())
    }

    fn tables(&self, options: &Options) -> Result<&'static [u8]> {
        let size = self.level(options)?.0.unwrap_or(self.size());
        let rules = self.compile(size)?;
        // Otherwise an export would fail only on the chip.
        let is_generated = size != self.size() && !options.is_on("guess");
        if is_generated && rules.needs_logic() && size.area() > MAX_PUZZLE {
            bail!(GenerateError::TooLargeForLogic);
        }
        let mines = rules.mines_for(size);
        // Firmware plays on the usual board of its tables, but the classic ones stand for the expert board.
        let is_misread = rules == Rules::CLASSIC
            && options.text("size").or(options.text("difficulty")).is_some();
        let is_usual = (rules.usual_size(), rules.usual_mines()) == (size, mines);
        if self.given_size.is_some() || is_usual && !is_misread {
            return Ok(rules.tables());
        }
        let fixed_size = self.fixed_size.or(is_usual.then_some(size));
        let sized = Self {
            fixed_size,
            default_size: Some(size),
            mines: Some((mines, size)),
            ..self.clone()
        };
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
        if let Some(wanted) = self.level(options)?.0.filter(|&wanted| wanted != size) {
            return Err(call.error(format!("this puzzle is {size}, but --size says {wanted}")));
        }
        let start = start.map(|start| start[0].cell(NOTATION, size)).transpose()?;
        (sheet.details.start, sheet.mines) = (start.or(sheet.details.start), mines.or(sheet.mines));
        let board = sheet.board(self.compile(size)?, options);
        Ok(Some(Box::new(board.map_err(|cause| call.error(cause))?)))
    }

    fn read(&self, input: Input, options: &Options, sink: Sink<'_>) -> Result<()> {
        let (wanted, mut compiled) = (self.level(options)?.0, HashMap::new());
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
        let make = if options.is_on("paper") || options.is_printed() {
            generate::for_paper
        } else {
            generate::for_play
        };
        Ok(Box::new(move |seed, work| Ok(Box::new(make(rules, wanted, seed, work)?))))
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
        let puzzle = self.generator(options)?(seed, work)?;
        if options.text("start").is_some() || options.is_on("paper") {
            return puzzle.start(options, seed);
        }
        let (rules, wanted) = self.wanted(options, false)?;
        MinesPuzzle::awaited(rules, wanted, seed)?.start(options, seed)
    }

    fn levels(&self) -> Levels {
        let (names, usual) = match self.is_classic() && self.fixed_size.is_none() {
            true => (&request::BOARDS, "beginner"),
            false => (&request::DIFFICULTIES, "medium"),
        };
        Levels { option: "difficulty", names, usual }
    }

    fn paper_rules(&self, is_foreign: bool) -> Option<String> {
        let changes = ["neighbors", "sight", "pattern_clue", "clue", "weights", "wrap"];
        let number = match is_foreign || changes.iter().any(|block| self.setting(block).is_some()) {
            true => "",
            false => " A number counts the mines in the eight cells around it.",
        };
        Some(format!(
            "Find all the mines. They lie under the shaded cells, and their total stands above the \
             board.{number} A blank cell is a 0."
        ))
    }

    fn autoplayer(&self, options: &Options) -> Result<Seeded<bool>> {
        let (rules, wanted) = self.wanted(options, true)?;
        Ok(Box::new(move |seed, work| {
            let mut game = Game::empty(rules);
            generate::lay(&mut game, wanted, seed, work)?;
            game.play(Move::Open(game.view().start().context("the board has no start")?))?;
            engine::autoplay(&mut game, work)
        }))
    }

    fn caveats(&self) -> Vec<String> {
        let has = |blocks: &[&str]| blocks.iter().any(|block| self.setting(block).is_some());
        let caveats = [
            (
                has(&["limit", "pattern", "connected"]),
                "Its rules tie all covered cells together, so exact odds may be out of reach while \
                 much of a large board is covered, and random boards are not quite uniform."
                    .into(),
            ),
            (
                has(&["pattern", "connected", "pattern_clue", "sight", "hidden"]),
                format!("Boards that need no guess have at most {MAX_PUZZLE} cells."),
            ),
            (
                !self.is_classic(),
                "Where deduction needs more to go by, the first click also opens other cells.".into(),
            ),
        ];
        caveats.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect()
    }
}
