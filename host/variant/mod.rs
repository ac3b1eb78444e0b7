//! Variants: a game's rules as a script built them, with the script's hooks.

mod bindings;
mod hooks;
mod id;
mod library;
mod loader;
mod position;
mod referee;
mod script_move;

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use serde_json::Value;

pub use bindings::{register, runtime};
pub use hooks::{HOOKS, Hooks, StoredHooks};
pub use id::{Id, WithRules, holds_ids, read_ids};
pub use library::{Function, library, shipped, shipped_source};
pub use loader::{Parameters, Recipe, is_known, load, parse_parameters};
pub use position::{History, PROPERTIES, Position, Ruling, register_properties};
pub use script_move::ScriptMove;

use crate::games::{Adapter, Block, GameInfo, Play, Puzzle};
use crate::options::Options;
use crate::script::{Arg, Call};
use crate::synonyms;

#[derive(Clone)]
pub struct Variant {
    pub game: &'static GameInfo,
    /// What messages call it: `sudoku`, `mines/torus`, or the path of its script.
    pub name: String,
    about: Vec<String>,
    pub adapter: Box<dyn Adapter>,
    pub hooks: Hooks,
    /// The calls that built it, which is all that combining needs.
    calls: Vec<Call>,
    /// How to load it again, unless a running program built it.
    pub recipe: Option<Recipe>,
    /// Whether it only stands in for the rules that a puzzle brought, and so can make no other.
    pub is_stand_in: bool,
}

impl Variant {
    pub fn classic(game: &'static GameInfo) -> Self {
        Self {
            game,
            name: game.name.to_owned(),
            about: Vec::new(),
            adapter: (game.classic)(),
            hooks: Hooks::default(),
            calls: Vec::new(),
            recipe: None,
            is_stand_in: false,
        }
    }

    /// What its scripts say about its rules.
    pub fn about(&self) -> String {
        self.about.join(" ")
    }

    /// The whole of its rules in words.
    pub fn rules(&self) -> String {
        self.game.rules_with(&self.about())
    }

    /// Under the words for the `rules` that came with a puzzle, unless it has its own.
    pub fn described(self: Rc<Self>, rules: String) -> Rc<Self> {
        match rules.is_empty() || !self.about.is_empty() {
            true => self,
            false => {
                let is_stand_in = self.calls.is_empty();
                Rc::new(Self { about: vec![rules], is_stand_in, ..Rc::unwrap_or_clone(self) })
            }
        }
    }

    /// Its name for a heading: `Killer sudoku`.
    pub fn title(&self) -> String {
        let bare = |part| Path::new(part).file_stem().unwrap_or_default().to_string_lossy();
        let mut names: Vec<_> = self.name.split('+').map(bare).collect();
        names.retain(|name| name != self.game.name);
        let title = format!("{} {}", names.join(", "), self.game.name);
        let mut letters = title.trim_start().chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// The name that its puzzles' IDs carry, which any copy of gridlet knows, and the words for
    /// whatever rules that name does not tell.
    pub fn id_head(&self) -> (&str, String) {
        let is_shipped = self.recipe.as_ref().is_some_and(Recipe::is_shipped);
        match is_shipped && self.name != self.game.name {
            true => (&self.name, String::new()),
            false => (self.game.name, self.about()),
        }
    }

    /// The name of the difficulty of the puzzles that `options` ask for, if they have one.
    pub fn level(&self, options: &Options) -> String {
        let levels = self.adapter.levels();
        match options.text("difficulty") {
            Some(asked) => synonyms::level_among(asked, levels.names),
            None if levels.option == "difficulty" && options.text("size").is_none() => {
                levels.usual.to_owned()
            }
            None => String::new(),
        }
    }

    /// What it cannot do or guarantee, a sentence each.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = self.adapter.caveats();
        caveats.extend(self.hooks.caveat());
        caveats
    }

    pub fn start(
        &self,
        puzzle: &dyn Puzzle,
        options: &Options,
        seed: u64,
    ) -> Result<Box<dyn Play>> {
        match self.hooks.may_end_game() {
            true => puzzle.start_unproved(options, seed),
            false => puzzle.start(options, seed),
        }
    }

    /// Applies a building block or a hook. The result is no longer what any file describes.
    fn apply(&mut self, call: &Call, block: Option<&Block>) -> Result<()> {
        match block {
            Some(block) => (block.apply)(&mut *self.adapter, call)?,
            None => self.hooks.add(call)?,
        }
        self.calls.push(call.clone());
        self.detach();
        Ok(())
    }

    fn detach(&mut self) {
        self.name = self.game.name.to_owned();
        self.recipe = None;
    }

    /// These rules together with those of `other`.
    fn and(mut self, other: &Self) -> Result<Self> {
        ensure!(
            self.game.kind == other.game.kind,
            "a variant of {} cannot be combined with one of {}",
            self.game.name,
            other.game.name
        );
        let (blocks, own_calls) = ((self.game.blocks)(), self.calls.clone());
        for call in &other.calls {
            let block = blocks.iter().find(|block| block.takes(call));
            let replaces =
                block.map_or_else(|| Hooks::is_setting(call.name()), |block| block.is_setting);
            let earlier = own_calls.iter().rfind(|own| own.name() == call.name());
            if replaces && earlier.is_some_and(|own| block.is_none() || !agree(own, call)) {
                bail!(
                    "the variants cannot be combined: both set `{}`, and differently",
                    call.name()
                );
            }
            self.apply(call, block)?;
        }
        self.about.extend(other.about.iter().cloned());
        self.detach();
        Ok(self)
    }
}

/// Whether two calls have the same arguments. Closures cannot be compared, so they never agree.
fn agree(a: &Call, b: &Call) -> bool {
    let data =
        |call: &Call| call.arguments().iter().map(Arg::data).collect::<Result<Vec<Value>>>().ok();
    data(a).is_some() && data(a) == data(b)
}
