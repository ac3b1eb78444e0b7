//! Files that gridlet keeps for the user, and how it writes them without risk of loss.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;

/// The name of a file that is being written has these around a few random letters.
const DRAFT_PREFIX: &str = ".gridlet";
const DRAFT_SUFFIX: &str = ".draft";

/// Where the kept games, the best times and the typed history live.
pub fn data_folder() -> Result<PathBuf> {
    folder("data", ProjectDirs::data_dir)
}

/// Where tables live that can be built again.
pub fn cache_folder() -> Result<PathBuf> {
    folder("cache", ProjectDirs::cache_dir)
}

fn folder(name: &str, usual: fn(&ProjectDirs) -> &Path) -> Result<PathBuf> {
    let home = std::env::var_os("GRIDLET_HOME").filter(|home| !home.is_empty());
    let folder = (home.map(|home| Path::new(&home).join(name)))
        .or_else(|| ProjectDirs::from("", "", "gridlet").map(|dirs| usual(&dirs).to_owned()))
        .context("there is no home folder; set GRIDLET_HOME")?;
    own_folder(folder)
}

/// Makes a folder that holds nothing of the user's, and tidies it.
pub fn own_folder(folder: PathBuf) -> Result<PathBuf> {
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    clear_strays(&folder, "");
    Ok(folder)
}

/// Replaces the file at `path` in one step: after a kill or on a full disk, the old one is whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // Through a link, the file that it points to is the one to replace.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "the folder {} does not exist", folder.display());
        clear_strays(folder, DRAFT_SUFFIX);
        // Made by `create_new`, the file gets the user's usual permissions.
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(DRAFT_SUFFIX)
            .make_in(folder, |at| File::create_new(at))?;
        // Where files cannot be locked, none is taken for a stray either.
        let _ = draft.as_file().lock();
        if let Ok(old) = fs::metadata(&path) {
            ensure!(old.is_file(), "it is not an ordinary file");
            ensure!(!old.permissions().readonly(), "it is read-only");
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Removes the drafts that writers left when they were killed. A live one locks its draft before
/// it writes a byte.
fn clear_strays(folder: &Path, suffix: &str) {
    const TIME_TO_LOCK: Duration = Duration::from_secs(60);
    let clear = |entry: fs::DirEntry| -> io::Result<()> {
        let about = entry.metadata()?;
        let is_old = about.modified()?.elapsed().is_ok_and(|age| age > TIME_TO_LOCK);
        if about.is_file() && (about.len() > 0 || is_old) {
            File::open(entry.path())?.try_lock()?;
            fs::remove_file(entry.path())?;
        }
        Ok(())
    };
    let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(suffix);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft) {
            // One that stays does no harm.
            let _ = clear(entry);
        }
    }
}

/// Waits for sole use of `path` among running copies, and keeps it until the result is dropped.
pub fn lock(path: &Path) -> Result<File> {
    let lock = File::create(path.with_added_extension("lock"))?;
    lock.lock()?;
    Ok(lock)
}
