//! The scripts that are built into the program.

use include_dir::{Dir, include_dir};

use crate::games::{GAMES, GameInfo};
use crate::script::Source;

static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// Marks the name of a shipped script, which no path of the user's can be mistaken for.
pub(super) const PREFIX: &str = "gridlet:";

/// Every shipped variant: its game and its bare name.
pub fn shipped() -> impl Iterator<Item = (&'static GameInfo, &'static str)> {
    GAMES.iter().flat_map(|&game| {
        let files = SCRIPTS.get_dir(game.name).into_iter().flat_map(Dir::files);
        files.filter_map(move |file| {
            Some((game, file.path().file_name()?.to_str()?.strip_suffix(".rhai")?))
        })
    })
}

/// A function of a shipped module that has a doc comment.
pub struct Function {
    /// What `import` takes: `sudoku/lib/lines`.
    pub module: String,
    pub signature: &'static str,
    pub about: String,
}

/// The documented functions of every game's library.
pub fn library() -> impl Iterator<Item = Function> {
    let folders = GAMES.iter().filter_map(|game| SCRIPTS.get_dir(format!("{}/lib", game.name)));
    folders.flat_map(Dir::files).flat_map(|file| {
        let module = file.path().with_extension("").to_string_lossy().replace('\\', "/");
        let mut about = String::new();
        file.contents_utf8().unwrap_or_default().lines().filter_map(move |line| {
            if let Some(comment) = line.strip_prefix("///") {
                about.push_str(comment);
                return None;
            }
            let about = std::mem::take(&mut about).trim().to_owned();
            let signature = line.strip_prefix("fn ")?.split_inclusive(')').next()?;
            (!about.is_empty()).then(|| Function { module: module.clone(), signature, about })
        })
    })
}

/// The shipped script at `path`, such as `sudoku/killer.rhai`.
pub fn shipped_source(path: &str) -> Option<Source> {
    Some(Source::new(&format!("{PREFIX}{path}"), SCRIPTS.get_file(path)?.contents_utf8()?))
}
