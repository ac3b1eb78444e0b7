//! The game that the program keeps on leaving, for `resume`.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::Round;
use crate::store::data_folder;

/// Older kept games than these are removed.
const MOST_KEPT: usize = 20;

/// Keeps one running copy's game in a file of its own, so that two copies cannot spoil each other's.
#[derive(Default)]
pub struct Keeper {
    path: Option<PathBuf>,
}

impl Keeper {
    pub fn keep(&mut self, round: &Round) -> Result<()> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        // A new name each time makes the order of names the order of keeping.
        let path = folder()?.join(format!("{now:020}-{}.json", std::process::id()));
        round.save(&path)?;
        let stale = self
            .path
            .replace(path)
            .into_iter()
            .chain(newest_first()?.into_iter().skip(MOST_KEPT + 1));
        for path in stale {
            // Another copy may have removed it first.
            let _ = fs::remove_file(path);
        }
        Ok(())
    }

    /// Keeps `round` for good: the next game to be kept will not take its place.
    pub fn set_aside(&mut self, round: &Round) -> Result<()> {
        self.keep(round)?;
        self.path = None;
        Ok(())
    }

    /// The last kept game, other than the one in progress, or the one `age` places before it.
    pub fn resume(&self, age: usize) -> Result<Round> {
        let mut others =
            newest_first()?.into_iter().filter(|path| Some(path) != self.path.as_ref());
        Round::restore(&others.nth(age).context("there is no kept game to resume")?)
    }
}

fn folder() -> Result<PathBuf> {
    let folder = data_folder()?.join("kept");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

fn newest_first() -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder()?)?.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|kind| kind == "json")).collect();
    paths.sort_by(|a, b| b.cmp(a));
    Ok(paths)
}
