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
/// How much the cache keeps, since each goal has its own tables.
const MAX_FILES: usize = 8;
const MAX_CACHE: u64 = 1 << 30;
const EXTENSION: &str = "patterns";

/// The tables last used.
static LOADED: Mutex<Option<Tables>> = Mutex::new(None);
/// Held while tables are read or built, so that threads do not repeat the work.
static MAKING: Mutex<()> = Mutex::new(());

/// How large tables are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// They take a few seconds to build.
    Usual,
    /// They take ten times as long, and make a hard proof several times as quick.
    Large,
}

impl Tier {
    /// The most bytes that a build takes.
    const fn memory(self) -> usize {
        match self {
            Self::Usual => 160 << 20,
            Self::Large => 1 << 30,
        }
    }
}

/// A file's bytes: the rules, the tables, and a checksum of both.
#[derive(Clone)]
pub struct Tables(Arc<Vec<u8>>, pub Tier);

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

    /// Tables for `rules` of at least `tier`, if they need no building.
    pub fn cached(rules: Rules<'_>, tier: Tier) -> Option<Self> {
        let loaded = Self::loaded(rules).filter(|tables| tables.1 >= tier);
        loaded.or_else(|| Self::read(rules, tier))
    }

    /// The tables for `rules`, if it can have any. Without a cache folder they are built each time.
    /// Where memory is short, smaller ones stand in for the usual ones, and are not filed.
    pub fn obtain(rules: Rules<'_>, tier: Tier, work: &Work) -> Result<Option<Self>, Stopped> {
        if !can_have_tables(rules) {
            return Ok(None);
        }
        let _turn = wait_for_turn(work)?;
        if let Some(tables) = Self::cached(rules, tier) {
            return Ok(Some(tables));
        }
        let mut builds = plans(rules, tier).map(|plan| Self::build(rules, tier, plan, work));
        let Some(tables) = builds.next().transpose()?.flatten() else {
            return builds
                .take_while(|_| tier == Tier::Usual)
                .find_map(Result::transpose)
                .transpose();
        };
        // Two processes may both get here. They write the same bytes, and each write is atomic.
        if let Some(path) = path(rules, tier)
            && store::write_atomically(&path, &tables.0).is_ok()
        {
            evict(&path);
        }
        Ok(Some(tables))
    }

    fn keep(self) -> Self {
        LOADED.lock().unwrap_or_else(PoisonError::into_inner).insert(self).clone()
    }

    fn read(rules: Rules<'_>, tier: Tier) -> Option<Self> {
        let mut file = File::open(path(rules, tier)?).ok()?;
        let size = file.metadata().ok()?.len().try_into().ok();
        let mut bytes = memory::try_table(size.filter(|&size| size <= tier.memory())?)?;
        file.read_exact(&mut bytes).ok()?;
        let (body, checksum) = bytes.split_last_chunk()?;
        let is_sound = crc32fast::hash(body).to_le_bytes() == *checksum;
        let tables = Some(Self(bytes.into(), tier)).filter(|_| is_sound);
        tables.filter(|it| it.patterns(rules).is_some()).map(Self::keep)
    }

    fn build(
        rules: Rules<'_>,
        tier: Tier,
        plan: Plan,
        work: &Work,
    ) -> Result<Option<Self>, Stopped> {
        let Plan { group, size, scratch } = plan;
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
        Ok(Some(Self(bytes.into(), tier).keep()))
    }
}

pub fn can_have_tables(rules: Rules<'_>) -> bool {
    rules.has_one_blank() && AREAS.contains(&rules.size().area())
}

/// The tiles to a group, and the bytes of their tables and of a build's workspace.
struct Plan {
    group: u8,
    size: usize,
    scratch: usize,
}

/// Those that `tier` has room for, the best first. Groups need be no larger than half the board.
fn plans(rules: Rules<'_>, tier: Tier) -> impl Iterator<Item = Plan> {
    let plan = move |group| {
        let size = Patterns::size(&rules, group).filter(|&size| size <= tier.memory())?;
        let scratch = PatternBuilder::memory(&rules, group)?;
        (size + scratch <= tier.memory()).then_some(Plan { group, size, scratch })
    };
    (1..=rules.size().area() as u8 / 2).rev().filter_map(plan)
}

fn path(rules: Rules<'_>, tier: Tier) -> Option<PathBuf> {
    let (size, checksum) = (rules.size(), crc32fast::hash(rules.tables()));
    let tier = if tier == Tier::Large { "large" } else { "usual" };
    let name = format!("slide-{size}-{checksum:08x}-{tier}.{EXTENSION}");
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
    let is_table = |path: &PathBuf| path.extension().is_some_and(|end| end == EXTENSION);
    let paths = entries.flatten().map(|entry| entry.path()).filter(is_table);
    let mut files: Vec<_> = paths.filter_map(|path| Some((path.metadata().ok()?, path))).collect();
    files.sort_by_key(|(about, _)| about.modified().ok());
    let mut total = 0;
    for (newer, (about, path)) in files.iter().rev().enumerate() {
        total += about.len();
        if newer >= MAX_FILES || total > MAX_CACHE {
            // One that stays only takes room.
            let _ = std::fs::remove_file(path);
        }
    }
}

fn progress_bar((done, all): (u64, u64)) -> String {
    const WIDTH: usize = 24;
    let filled = (WIDTH as u64 * done / all.max(1)) as usize;
    let (bar, percent) = ("#".repeat(filled), 100 * done / all.max(1));
    format!("building the solver's tables, once [{bar:-<WIDTH$}] {percent}%")
}
