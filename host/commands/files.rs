//! The commands that write a user's files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::flags::spelled;
use super::heading::{Heading, Origin};
use super::output::{Format, Output};
use super::print::print;
use crate::games::Effect;
use crate::input::Input;
use crate::options::Options;
use crate::render::Medium;
use crate::session::{Round, is_save};
use crate::store::write_atomically;

pub(super) fn save(round: &mut Round, words: &[String]) -> Result<Effect> {
    let (words, is_forced) = without_force(words)?;
    let path = target(&words)?;
    let holds_save = || path.is_file() && Input::open(&path).is_ok_and(|input| is_save(&input));
    ensure!(
        is_forced || !path.exists() || holds_save(),
        "{} exists, and is not a save; choose another name, or add `--force` to replace it",
        path.display()
    );
    write_atomically(&path, round.to_text()?.as_bytes())?;
    Ok(Effect::says(format!("Saved to {}.", path.display()), Value::Null))
}

pub(super) fn write(round: &mut Round, words: &[String]) -> Result<Effect> {
    let (words, is_forced) = without_force(words)?;
    let (format, words) = (words.split_last().filter(|(_, name)| !name.is_empty()))
        .context("name a file and a format, as in `write puzzle.svg svg`")?;
    let mut output = Output::default();
    let (format, puzzle) =
        (Format::named(format, round.variant.game)?, round.position.play.puzzle());
    let (heading, level) = (Heading::of(&round.variant, &Options::default()), round.level());
    output.puzzle(&format, puzzle, Origin { level: &level, ..Origin::under(&heading) })?;
    let bytes = match format {
        Format::Pages(medium) => {
            print(&round.variant, &Options::default(), medium, output.pictures, &round.work()?)?
        }
        _ => output.files.pop().unwrap_or(output.bytes),
    };
    let mut effect = create(words, is_forced, &bytes)?;
    output.notes.iter().for_each(|note| effect.add_line(&format!("note: {note}")));
    Ok(effect)
}

pub(super) fn draw(round: &mut Round, words: &[String]) -> Result<Effect> {
    let (words, is_forced) = without_force(words)?;
    let picture = round.position.play.picture().with_words([round.caption()]);
    let extension = path(&words)?.extension().map(|it| it.to_string_lossy().into_owned());
    let medium = match Format::named(&extension.unwrap_or_default(), round.variant.game) {
        Ok(Format::Pages(medium)) => medium,
        _ => Medium::Svg,
    };
    let (options, items) = (Options::default(), vec![picture.into()]);
    create(&words, is_forced, &print(&round.variant, &options, medium, items, &round.work()?)?)
}

fn create(name: &[String], is_forced: bool, bytes: &[u8]) -> Result<Effect> {
    let path = target(name)?;
    ensure!(
        is_forced || !path.exists(),
        "{} exists; choose another name, or add `--force` to replace it",
        path.display()
    );
    write_atomically(&path, bytes)?;
    Ok(Effect::says(format!("Wrote {}.", path.display()), Value::Null))
}

fn without_force(words: &[String]) -> Result<(Vec<String>, bool)> {
    let (options, others): (Vec<_>, Vec<_>) =
        words.iter().cloned().partition(|word| spelled(word).starts_with("--"));
    if let Some(stranger) = options.iter().find(|word| spelled(word) != "--force") {
        bail!("there is no option `{stranger}` here, only `--force`");
    }
    Ok((others, !options.is_empty()))
}

fn target(words: &[String]) -> Result<PathBuf> {
    let path = path(words)?;
    ensure!(!path.is_dir(), "{} is a folder; name a file", path.display());
    Ok(path)
}

/// The path that `words` make. No shell stands between, so spaces and `~` are handled here.
pub(super) fn path(words: &[String]) -> Result<PathBuf> {
    let path = words.join(" ");
    if path.is_empty() || path == "-" {
        bail!("the name of the file is missing");
    }
    let in_home = path.strip_prefix("~/").zip(std::env::home_dir());
    Ok(in_home.map_or_else(|| Path::new(&path).to_owned(), |(rest, home)| home.join(rest)))
}
