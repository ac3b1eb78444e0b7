//! What a game gives the host: a description of itself, variants, and puzzles.

use std::any::Any;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use dyn_clone::DynClone;
use gridlet_core::{GameKind, Size};

use super::{Block, Play, Report, Search, Storage};
use crate::input::Input;
use crate::notation::Notation;
use crate::options::{Flag, Options};
use crate::work::Work;

/// One of the five games. Help, completion, flags and Rhai bindings are all made from this.
pub struct GameInfo {
    pub name: &'static str,
    /// Other names that people know the game by.
    pub aliases: &'static [&'static str],
    /// The rules, for a newcomer. The first sentence stands alone in lists.
    pub about: &'static str,
    pub kind: GameKind,
    pub notation: Notation,
    /// The most rows or columns that a board can have.
    pub max_side: u8,
    /// Its options, beyond those that every game takes.
    pub flags: &'static [Flag],
    /// Its commands in play, beyond those that every game has.
    pub commands: &'static [GameCommand],
    /// What `--format` takes beyond `text`, `json`, `svg`, `pdf` and `id`. The first is the plainest,
    /// which `generate` writes to a file or a pipe.
    pub formats: &'static [&'static str],
    /// The classic rules, from which every script starts.
    pub classic: fn() -> Box<dyn Adapter>,
    /// The building blocks of its variant scripts.
    pub blocks: fn() -> Vec<Block>,
    /// Reads what [`Puzzle::encode`] wrote, or refuses it.
    pub decode: fn(&[u8]) -> Result<Box<dyn Puzzle>>,
    /// [`Storage::of`], for the largest type of this game.
    pub storage: fn(&'static [u8], &[Vec<u8>]) -> Result<Storage>,
}

impl GameInfo {
    /// The whole of the rules in words, where `variant` says how they differ from the game's.
    pub fn rules_with(&self, variant: &str) -> String {
        match variant {
            "" => self.about.to_owned(),
            _ => format!(
                "{variant}\nWhere that says nothing else, it is {}: {}",
                self.name, self.about
            ),
        }
    }
}

/// What a menu offers of a variant, and what `new GAME hard` chooses from.
#[derive(Clone, Copy)]
pub struct Levels {
    /// The option that takes them.
    pub option: &'static str,
    /// The easiest first.
    pub names: &'static [&'static str],
    /// The one that is played if none is asked for.
    pub usual: &'static str,
}

/// A command of one game, which [`command`](super::Control::command) carries out. It is a Rhai method too.
pub struct GameCommand {
    pub name: &'static str,
    /// As the help shows them: `CELL DIGIT`.
    pub arguments: &'static str,
    pub about: &'static str,
    pub example: &'static str,
}

/// Takes each puzzle of a file, or the fault that spoiled it, and says whether to read on.
pub type Sink<'a> = &'a mut dyn FnMut(Result<Box<dyn Puzzle>>) -> ControlFlow<()>;

/// Does a job for one seed. Several threads call it at once.
pub type Seeded<T> = Box<dyn Fn(u64, &Work) -> Result<T> + Send + Sync>;

/// A variant of one game, as its script described it.
///
/// It may hold script closures, and compiles them into the core's tables once the size is known.
pub trait Adapter: Any + DynClone {
    /// The size, if the script has fixed one, and otherwise the default.
    fn size(&self) -> Size;

    /// Compiles the rules for `--size`, or else for [`size`](Self::size), into the core's tables.
    /// Every script is tried this way when it loads, so this is where conflicts are refused.
    fn tables(&self, options: &Options) -> Result<&'static [u8]>;

    fn levels(&self) -> Levels {
        Levels { option: "difficulty", names: &[], usual: "" }
    }

    /// The script's own puzzle, if it carries one.
    fn puzzle(&self, _options: &Options) -> Result<Option<Box<dyn Puzzle>>> {
        Ok(None)
    }

    /// Reads every puzzle of `input`. A fault after which nothing can be read is the error.
    fn read(&self, input: Input, options: &Options, sink: Sink<'_>) -> Result<()>;

    /// Checks the options of `generate`, and returns what makes a puzzle from a seed.
    fn generator(&self, options: &Options) -> Result<Seeded<Box<dyn Puzzle>>>;

    /// Starts the game that `new` asks for. `previous` is the game that it replaces.
    fn start(
        &self,
        options: &Options,
        seed: u64,
        _previous: Option<&dyn Play>,
        work: &Work,
    ) -> Result<Box<dyn Play>> {
        match self.puzzle(options)? {
            Some(puzzle) => puzzle.start(options, seed),
            None => self.generator(options)?(seed, work)?.start(options, seed),
        }
    }

    /// Returns what plays one random board from a seed, and says whether it won.
    fn autoplayer(&self, _options: &Options) -> Result<Seeded<bool>> {
        bail!("only mines has an automatic player")
    }

    /// What a person with only paper and a pencil is to do, which is printed after the script's own
    /// words. Without it, that is the game's `about`. If the puzzle `is_foreign`, it has brought rules
    /// that may be any.
    fn paper_rules(&self, _is_foreign: bool) -> Option<String> {
        None
    }

    /// Further names that `help` explains, such as those of techniques, each with its paragraph.
    fn topics(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// What this variant cannot do or guarantee, a sentence each, for its help.
    fn caveats(&self) -> Vec<String> {
        Vec::new()
    }
}

dyn_clone::clone_trait_object!(Adapter);

/// One puzzle or position, with its compiled rules. As a [`Report`] it shows itself unsolved.
pub trait Puzzle: Report + Send + Sync {
    /// Solves it. Running out of time is an answer, `unknown`, not an error.
    fn solve(&self, options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>>;

    /// Judges the position as it stands.
    fn check(&self, options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>>;

    fn rate(&self, options: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>>;

    /// What a setter wants to know of it.
    fn analyze(&self, _search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        bail!("only sudoku can be analyzed")
    }

    /// Its own rules for the grid, where those of its game or variant could mislead.
    fn basics(&self) -> Option<String> {
        None
    }

    /// Appends it in `format`, if that is one which carries a title and the rules in words.
    fn write_titled(
        &self,
        _format: &str,
        _title: &str,
        _rules: &str,
        _out: &mut Vec<u8>,
    ) -> Option<Result<()>> {
        None
    }

    /// Names the mistakes among its moves. Any referee stands before the first of them.
    fn review(&self, _search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        bail!("only a game of gomoku can be reviewed")
    }

    /// Starts playing it. `seed` is for whatever play leaves to chance.
    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn Play>>;

    /// As [`start`](Self::start), under hooks that may win what the rules alone cannot.
    fn start_unproved(&self, options: &Options, seed: u64) -> Result<Box<dyn Play>> {
        self.start(options, seed)
    }

    /// A usual promise that the generator could not keep for it, as a note for the user.
    fn shortfall(&self) -> Option<&'static str> {
        None
    }

    /// Spells the puzzle out, rules included, for its ID and for saves. The layout is for ever.
    fn encode(&self) -> Result<Vec<u8>>;

    /// The core's tables of its rules.
    fn tables(&self) -> &[u8];

    /// The core's save of the puzzle before any move, for `export`.
    fn export(&self) -> Result<Vec<u8>>;
}
