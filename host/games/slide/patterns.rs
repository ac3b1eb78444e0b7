//! Large pattern databases: built once, kept in the user's cache folder, and shared by threads.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use gridlet_core::slide::{PatternBuilder, Patterns, Rules};

use crate::work::{Stopped, Work};
use crate::{memory, store};

/// Boards with fewer cells need no tables, and those with more are beyond them.
const AREAS: std::ops::RangeInclusive<usize> = 10..=25;
/// Keeps a build under 140 MB.
const MAX_SCRATCH: usize = 100 << 20;
/// How many files the cache keeps, since each goal has its own.
const MAX_FILES: usize = 8;
const EXTENSION: &str = "patterns";

/// The tables last used.
static LOADED: Mutex<Option<Tables>> = Mutex::new(None);
/// Held while tables are read or built, so that threads do not repeat the work.
static MAKING: Mutex<()> = Mutex::new(());

/// A file's bytes: the rules, the tables, and a checksum of both.
#[derive(Clone)]
pub struct Tables(Arc<Vec<u8>>);

impl Tables {
    pub fn patterns(&self, rules: Rules<'_>) -> Option<Patterns<'_>> {
        let (bytes, _) = self.0.strip_prefix(rules.tables())?.split_last_chunk::<4>()?;
        Patterns::new(&rules, bytes).ok()
    }

    /// The tables for `rules`, if they are in memory.
    pub fn loaded(rules: Rules<'_>) -> Option<Self> {
        let loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        loaded.clone().filter(|tables| tables.0.starts_with(rules.tables()))
    }

    /// The tables for `rules`, if they need no building.
    pub fn cached(rules: Rules<'_>) -> Option<Self> {
        let group = group(rules)?;
        Self::loaded(rules).or_else(|| Self::read(rules, group, &path(rules)?))
    }

    /// The tables for `rules`, if it can have any. Without a cache folder they are built each time.
    /// Where memory is short, smaller ones stand in, and are not filed.
    pub fn obtain(rules: Rules<'_>, work: &Work) -> Result<Option<Self>, Stopped> {
        let Some(group) = group(rules) else { return Ok(None) };
        let _turn = wait_for_turn(work)?;
        if let Some(tables) = Self::cached(rules) {
            return Ok(Some(tables));
        }
        let Some(tables) = Self::build(rules, group, work)? else {
            let mut smaller = (1..group).rev().map(|group| Self::build(rules, group, work));
            return smaller.find_map(Result::transpose).transpose();
        };
        // Two processes may both get here. They write the same bytes, and each write is atomic.
        if let Some(path) = path(rules)
            && store::write_atomically(&path, &tables.0).is_ok()
        {
            evict(&path);
        }
        Ok(Some(tables))
    }

    fn keep(self) -> Self {
        LOADED.lock().unwrap_or_else(PoisonError::into_inner).insert(self).clone()
    }

    fn read(rules: Rules<'_>, group: u8, path: &Path) -> Option<Self> {
        let size = rules.tables().len() + Patterns::size(&rules, group)? + 4;
        (path.metadata().ok()?.len() == size as u64).then_some(())?;
        let mut bytes = memory::try_table(size)?;
        File::open(path).ok()?.read_exact(&mut bytes).ok()?;
        let (body, checksum) = bytes.split_last_chunk()?;
        let is_sound = crc32fast::hash(body).to_le_bytes() == *checksum;
        Some(Self(bytes.into()))
            .filter(|it| is_sound && it.patterns(rules).is_some())
            .map(Self::keep)
    }

    fn build(rules: Rules<'_>, group: u8, work: &Work) -> Result<Option<Self>, Stopped> {
        let sizes = Patterns::size(&rules, group).zip(PatternBuilder::memory(&rules, group));
        let Some((size, scratch)) = sizes else { return Ok(None) };
        let Some(mut bytes) = memory::try_table(rules.tables().len() + size + 4) else {
            return Ok(None);
        };
        let (body, checksum) = bytes.split_at_mut(rules.tables().len() + size);
        let (head, entries) = body.split_at_mut(rules.tables().len());
        head.copy_from_slice(rules.tables());
        let built = work.lend(scratch..=scratch, |arena| {
            let mut builder = PatternBuilder::new(rules, group, entries, arena);
            work.run_noting(&mut builder, |builder| progress_bar(builder.progress()))
        });
        let Some(Ok(())) = built.ok().transpose()? else { return Ok(None) };
        checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        Ok(Some(Self(bytes.into()).keep()))
    }
}

/// The most tiles to a group that a build has room for.
pub fn group(rules: Rules<'_>) -> Option<u8> {
    let fits =
        |&group: &u8| PatternBuilder::memory(&rules, group).is_some_and(|size| size <= MAX_SCRATCH);
    (1..=6).rev().find(fits).filter(|_| AREAS.contains(&rules.size().area()))
}

fn path(rules: Rules<'_>) -> Option<PathBuf> {
    let name =
        format!("slide-{}-{:08x}.{EXTENSION}", rules.size(), crc32fast::hash(rules.tables()));
    Some(store::cache_folder().ok()?.join(name))
}

fn wait_for_turn(work: &Work) -> Result<MutexGuard<'static, ()>, Stopped> {
    loop {
        match MAKING.try_lock() {
            Ok(turn) => return Ok(turn),
            Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
            Err(TryLockError::WouldBlock) => work.check()?,
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Removes the oldest tables beside `newest`.
fn evict(newest: &Path) {
    let entries = newest.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == EXTENSION)).collect();
    paths.sort_by_cached_key(|path| path.metadata().and_then(|about| about.modified()).ok());
    for path in paths.iter().rev().skip(MAX_FILES) {
        // One that stays only takes room.
        let _ = std::fs::remove_file(path);
    }
}

fn progress_bar((done, all): (u64, u64)) -> String {
    const WIDTH: usize = 24;
    let filled = (WIDTH as u64 * done / all.max(1)) as usize;
    let (bar, percent) = ("#".repeat(filled), 100 * done / all.max(1));
    format!("building the solver's tables, once [{bar:-<WIDTH$}] {percent}%")
}
