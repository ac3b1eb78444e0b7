//! Save files: the scripts, the puzzle and every turn, as readable JSON with a checksum.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use json_patch::Patch;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Round;
use super::turns::{Turn, Turns, apply};
use crate::games::{self, Search};
use crate::input::{Input, MAX_FILE};
use crate::notation::split_words;
use crate::options::Options;
use crate::variant::{Id, Recipe, Ruling, StoredHooks, Variant};
use crate::work::{self, DEFAULT_TIME, Resources};

const FORMAT: &str = "gridlet save";
const VERSION: u64 = 2;
/// A memory of so many bytes is written whole, however little of it has changed.
const SMALL_MEMORY: usize = 64;

#[derive(Serialize, Deserialize)]
struct SaveFile {
    format: String,
    version: u64,
    game: String,
    /// `state` and `score` are for the reader; restoring works them out again.
    state: String,
    score: Option<i64>,
    seconds: f64,
    aided: bool,
    /// Whether its end is in the player's record.
    #[serde(default)]
    recorded: bool,
    /// Absent for a variant that a running program built. The puzzle holds its rules anyway.
    script: Option<Recipe>,
    /// The hooks of such a variant.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hooks: Option<StoredHooks>,
    options: Options,
    seed: u64,
    puzzle: String,
    memo: Value,
    played: usize,
    turns: Vec<SavedTurn>,
    /// `played` and `turns` as they stood at the last restart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    before_restart: Option<(usize, Vec<SavedTurn>)>,
}

#[derive(Serialize, Deserialize)]
struct SavedTurn {
    /// Commands, of which one may make many moves.
    moves: Vec<String>,
    /// The hooks' memory, unless `change` stands for it.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    memory: Value,
    /// From the memory of the turn before, where that is shorter.
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<Patch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<String>,
}

/// Whether `input` starts as a save does, of any release.
pub fn is_save(input: &Input) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    squeezed(&input.head_text()).starts_with(&squeezed(&format!(r#"{{"format": "{FORMAT}""#)))
}

/// Taken over the compact form, so that an editor may change line endings and indentation.
fn checksum(keys: &Map<String, Value>) -> Result<Value> {
    Ok(format!("{:08x}", crc32fast::hash(&serde_json::to_vec(keys)?)).into())
}

impl Round {
    pub fn restore(path: &Path, resources: &Resources) -> Result<Self> {
        let input = Input::open(path)?;
        // A game may be of any length, so only what is no save has a limit.
        let length = path.metadata().ok().filter(|_| is_save(&input)).map_or(0, |file| file.len());
        let text = input.text_within(MAX_FILE.max(length.try_into()?))?;
        Self::from_text(&text, resources)
            .with_context(|| format!("cannot restore {}", path.display()))
    }

    fn saved_turns(&self, turns: &Turns) -> Result<Vec<SavedTurn>> {
        let (mut memory, mut moves_before) = (Value::Null, 0);
        let save = |turn: &Turn| {
            let moves = match &turn.command {
                Some(command) => vec![command.clone()],
                None => {
                    turn.history.since(moves_before).map(|m| self.position.play.spell(m)).collect()
                }
            };
            moves_before = turn.history.count();
            apply(&mut memory, &turn.change)?;
            // Writing into a buffer of the change's length fails as soon as the memory is longer.
            let mut room = serde_json::to_vec(&turn.change)?;
            room.resize(room.len().max(SMALL_MEMORY), 0);
            let is_small = serde_json::to_writer(&mut room[..], &memory).is_ok();
            Ok(SavedTurn {
                moves,
                memory: if is_small { memory.clone() } else { Value::Null },
                change: (!is_small).then(|| turn.change.clone()),
                score: turn.score,
                outcome: turn.outcome.clone(),
            })
        };
        turns.iter().map(save).collect()
    }

    pub fn to_text(&self) -> Result<String> {
        let has_loose_hooks = self.variant.recipe.is_none() && self.variant.hooks.names().is_some();
        let file = SaveFile {
            format: FORMAT.into(),
            version: VERSION,
            game: self.variant.game.name.into(),
            state: self.position.state().into(),
            score: self.position.score(),
            seconds: self.clock.elapsed().as_millis() as f64 / 1000.0,
            aided: self.aided,
            recorded: self.is_recorded,
            script: self.variant.recipe.clone(),
            hooks: has_loose_hooks.then(|| StoredHooks::of(&self.variant)).transpose()?,
            options: self.options.clone(),
            seed: self.seed,
            puzzle: self.id()?,
            memo: self.position.play.memo(),
            played: self.turns.played(),
            turns: self.saved_turns(&self.turns)?,
            before_restart: match &self.before_restart {
                Some(turns) => Some((turns.played(), self.saved_turns(turns)?)),
                None => None,
            },
        };
        let mut keys: Map<String, Value> = serde_json::from_value(serde_json::to_value(file)?)?;
        keys.insert("checksum".into(), checksum(&keys)?);
        Ok(serde_json::to_string_pretty(&keys)? + "\n")
    }

    pub fn from_text(text: &str, resources: &Resources) -> Result<Self> {
        let mut keys: Map<String, Value> =
            serde_json::from_str(text).context("it is damaged, or not a save")?;
        ensure!(
            keys.get("format").is_some_and(|format| format == FORMAT),
            "it is not a save of gridlet"
        );
        if let Some(version) =
            keys.get("version").and_then(Value::as_u64).filter(|&version| version > VERSION)
        {
            bail!(
                "it is from a newer release of gridlet: its version is {version}, and this release reads {VERSION}"
            );
        }
        let stated = keys.shift_remove("checksum");
        ensure!(stated == Some(checksum(&keys)?), "it is damaged: its checksum does not match");
        let file: SaveFile = serde_json::from_value(keys.into()).context("it is damaged")?;

        let mut variant = match &file.script {
            Some(recipe) => recipe.restore()?,
            None => Variant::classic(games::find(&file.game).context("its game is unknown")?),
        };
        file.hooks.iter().try_for_each(|hooks| hooks.add_to(&mut variant))?;
        let (puzzle, rules) = Id::open(&file.puzzle, variant.game)?;
        let play = variant.start(&*puzzle, &file.options, file.seed)?;
        let variant = Rc::new(variant).described(rules);
        let mut round = Self::blank(variant, file.options, file.seed, play, resources);
        round.position.play_mut().recall(&file.memo)?;
        if let Some((played, turns)) = file.before_restart {
            let mut earlier = round.clone();
            earlier.replay(played, turns)?;
            round.before_restart = Some(earlier.turns);
        }
        round.replay(file.played, file.turns)?;
        round.position.play_mut().recall(&file.memo)?;
        round.aided = file.aided;
        round.is_recorded = file.recorded || round.position.status().is_over();
        round.clock.set(Duration::try_from_secs_f64(file.seconds)?);
        Ok(round)
    }

    /// Makes every one of `turns`, and takes back those after `played`.
    fn replay(&mut self, played: usize, turns: Vec<SavedTurn>) -> Result<()> {
        ensure!((1..=turns.len()).contains(&played), "it is damaged: its turns do not add up");
        for turn in turns {
            let start = self.position.history.count();
            for text in &turn.moves {
                work::check_interrupt()?;
                self.repeat(text).with_context(|| format!("the move `{text}` fails"))?;
            }
            let SavedTurn { mut moves, mut memory, change, score, outcome } = turn;
            if let Some(change) = change {
                memory = self.position.ruling.memory.take();
                apply(&mut memory, &change)?;
            }
            self.position.ruling = Ruling { memory, score, outcome };
            let is_one_for_many = moves.len() == 1 && self.position.history.count() > start + 1;
            self.end_turn(moves.pop().filter(|_| is_one_for_many));
        }
        self.go_to(played)
    }

    /// Makes a saved move. The hooks have had their say, and it is in the save.
    fn repeat(&mut self, text: &str) -> Result<()> {
        let line = split_words(text)?;
        let (name, arguments) = line.split_first().context("it is empty")?;
        ensure!(
            self.variant.game.commands.iter().any(|command| command.name == name),
            "it is no command"
        );
        let (mut words, work) = (self.words(arguments), self.resources.work(DEFAULT_TIME));
        let effect = self.position.play_mut().command(name, &mut words, &Search::new(&work))?;
        words.end()?;
        for m in effect.moves {
            self.position.play_mut().play(m, &work)?;
            self.position.history.push(m);
        }
        Ok(())
    }
}
