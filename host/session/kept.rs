//! The games that the program keeps for `resume`, each in a file of its own.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::Round;
use crate::store::{data_folder, own_folder, write_atomically};
use crate::work::Resources;

/// How many games of each kind are kept.
const MOST_KEPT: usize = 20;

impl Round {
    /// Keeps this game, if a move has been made in it. `is_typed` says that a person is playing.
    pub fn keep(&mut self, is_typed: bool) -> Result<()> {
        if !self.has_begun() {
            return Ok(());
        }
        // Neither programs nor finished games can push out what a person has left unfinished.
        let kind = match (self.position.status().is_over(), is_typed) {
            (true, _) => ".over.json",
            (false, false) => ".piped.json",
            (false, true) => ".json",
        };
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        // A new name each time makes the order of names the order of keeping.
        let path = folder()?.join(format!("{now:020}-{}{kind}", std::process::id()));
        write_atomically(&path, self.to_text()?.as_bytes())?;
        self.forget();
        self.kept_as = Some(path);
        let is_of_kind = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.find('.').is_some_and(|dot| name[dot..] == *kind)
        };
        newest_first()?.into_iter().filter(is_of_kind).skip(MOST_KEPT).for_each(remove);
        Ok(())
    }

    /// Takes this game out of those that are kept.
    pub fn forget(&mut self) {
        self.kept_as.take().into_iter().for_each(remove);
    }

    /// The last kept game other than `present`, or the one `age` places before it.
    pub fn resume(age: usize, present: Option<&Self>, resources: &Resources) -> Result<Self> {
        let own = present.and_then(|round| round.kept_as.as_ref());
        let others = Vec::from_iter(newest_first()?.into_iter().filter(|path| Some(path) != own));
        let path = others.get(age).with_context(|| match others.len() {
            0 => "there is no kept game to resume".to_owned(),
            count => format!("the kept games go back only to `resume {count}`"),
        })?;
        Ok(Self { kept_as: Some(path.clone()), ..Self::restore(path, resources)? })
    }
}

fn remove(path: PathBuf) {
    // Another running copy may have removed it first.
    let _ = fs::remove_file(path);
}

fn folder() -> Result<PathBuf> {
    own_folder(data_folder()?.join("kept"))
}

fn newest_first() -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder()?)?.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|kind| kind == "json")).collect();
    paths.sort_by(|a, b| b.cmp(a));
    Ok(paths)
}
