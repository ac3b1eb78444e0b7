//! Save files: the scripts, the puzzle and every turn, as readable JSON with a checksum.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Round;
use crate::games::{self, Search};
use crate::input::Input;
use crate::notation::split_words;
use crate::options::Options;
use crate::store::write_atomically;
use crate::variant::{Id, Recipe, Ruling, StoredHooks, Variant};
use crate::work::Work;

const FORMAT: &str = "gridlet save";
const VERSION: u64 = 1;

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
}

#[derive(Serialize, Deserialize)]
struct SavedTurn {
    moves: Vec<String>,
    #[serde(flatten)]
    ruling: Ruling,
}

/// Taken over the compact form, so that an editor may change line endings and indentation.
fn checksum(keys: &Map<String, Value>) -> Result<Value> {
    Ok(format!("{:08x}", crc32fast::hash(&serde_json::to_vec(keys)?)).into())
}

impl Round {
    pub fn save(&self, path: &Path) -> Result<()> {
        write_atomically(path, self.to_text()?.as_bytes())
    }

    pub fn restore(path: &Path) -> Result<Self> {
        let text = Input::open(path)?.text()?;
        Self::from_text(&text).with_context(|| format!("cannot restore {}", path.display()))
    }

    pub fn to_text(&self) -> Result<String> {
        let has_loose_hooks = self.variant.recipe.is_none() && self.variant.hooks.names().is_some();
        let turns = self.turns.iter().map(|turn| SavedTurn {
            moves: turn.moves.iter().map(|m| m.text.clone()).collect(),
            ruling: turn.ruling.clone(),
        });
        let file = SaveFile {
            format: FORMAT.into(),
            version: VERSION,
            game: self.variant.game.name.into(),
            state: self.position.state().into(),
            score: self.position.score(),
            seconds: self.elapsed().as_millis() as f64 / 1000.0,
            aided: self.aided,
            script: self.variant.recipe.clone(),
            hooks: has_loose_hooks.then(|| StoredHooks::of(&self.variant)).transpose()?,
            options: self.options.clone(),
            seed: self.seed,
            puzzle: self.id()?,
            memo: self.position.play.memo(),
            played: self.played,
            turns: turns.collect(),
        };
        let mut keys: Map<String, Value> = serde_json::from_value(serde_json::to_value(file)?)?;
        keys.insert("checksum".into(), checksum(&keys)?);
        let text = serde_json::to_string_pretty(&keys)? + "\n";
        ensure!(text.len() <= crate::input::MAX_FILE, "the save would be too large to read back");
        Ok(text)
    }

    pub fn from_text(text: &str) -> Result<Self> {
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
        ensure!(
            (1..=file.turns.len()).contains(&file.played),
            "it is damaged: its turns do not add up"
        );

        let mut variant = match &file.script {
            Some(recipe) => recipe.restore()?,
            None => Variant::classic(games::find(&file.game).context("its game is unknown")?),
        };
        file.hooks.iter().try_for_each(|hooks| hooks.add_to(&mut variant))?;
        let play = Id::puzzle(&file.puzzle, variant.game)?.start(&file.options, file.seed)?;
        let mut round = Self::blank(Rc::new(variant), file.options, file.seed, play);
        round.position.play_mut().recall(&file.memo)?;
        for turn in file.turns {
            for text in &turn.moves {
                round.repeat(text).with_context(|| format!("the move `{text}` fails"))?;
            }
            round.position.ruling = turn.ruling;
            round.end_turn();
        }
        round.go_to(file.played)?;
        round.position.play_mut().recall(&file.memo)?;
        round.aided = file.aided;
        round.time_before = Duration::try_from_secs_f64(file.seconds)?;
        Ok(round)
    }

    /// Makes a saved move. The hooks have had their say, and it is in the save.
    fn repeat(&mut self, text: &str) -> Result<()> {
        let line = split_words(text)?;
        let (name, arguments) = line.split_first().context("it is empty")?;
        ensure!(
            self.variant.game.commands.iter().any(|command| command.name == name),
            "it is no command"
        );
        let (mut words, work) = (self.words(arguments), Work::default());
        let effect = self.position.play_mut().command(name, &mut words, &Search::new(&work))?;
        words.end()?;
        for m in effect.moves {
            self.position.play_mut().play(&m, &work)?;
            Rc::make_mut(&mut self.position.history).push(m);
        }
        Ok(())
    }
}
