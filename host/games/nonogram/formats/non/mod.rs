//! `.non`: keys and their values, then a section of rows and one of columns.

mod entry;
mod write;

use anyhow::Result;

use self::entry::Entry;
pub use self::write::write;
use super::Found;
use super::clues::{Section, bare, content};
use crate::games::nonogram::sheet::CREDITS;
use crate::games::nonogram::terms::Terms;
use crate::input::{Lines, excerpt, tidy};

/// The keys that a puzzle has at most once, besides the credits and the terms.
const KEYS: [&str; 6] = ["width", "height", "rows", "columns", "goal", "givens"];

/// A line's key, in lower case, and the rest of it as it was written.
fn split_key(line: &str) -> (String, &str) {
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric() && !"#/?-".contains(c));
    let (key, value) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    (tidy(key).to_lowercase(), value)
}

fn setting(value: &str) -> String {
    bare(content(value).unwrap_or_default().trim_start_matches([':', '='])).to_owned()
}

/// Whether a line shows that its file is in this format.
pub fn is_key(line: &str) -> bool {
    let (key, value) = split_key(line);
    line.starts_with(&key)
        && !value.contains('[')
        && KEYS[..4].contains(&key.as_str())
        && setting(value).chars().all(|c| c.is_ascii_digit())
}

fn is_known(key: &str) -> bool {
    KEYS.contains(&key) || Terms::KEYS.contains(&key) || CREDITS.iter().any(|&(it, _)| it == key)
}

/// Whether `line` is the `====` that parts the puzzles of a bundle.
fn is_divider(line: &str) -> bool {
    let line = bare(line);
    line.len() >= 4 && line.bytes().all(|byte| byte == b'=')
}

pub fn read(mut file: Lines, found: Found<'_>) -> Result<()> {
    let (mut entry, mut section) = (Entry::default(), String::new());
    while let Some(line) = file.next_line()?.map(str::to_owned) {
        let (key, value) = split_key(&line);
        let is_divided = is_divider(&line) && entry.is_whole();
        let is_repeated = entry.values.contains_key(&key);
        if is_divided || (is_repeated && entry.has_clues()) {
            if let Some(loose) = entry.loose.filter(|_| !is_divided) {
                let note = "this is read as part of the puzzle above; a line of `====` parts two";
                file.note_at(loose, note);
            }
            section.clear();
            if found(std::mem::take(&mut entry).sheet(&file)).is_break() {
                return Ok(());
            }
        } else if is_repeated {
            file.note_at(file.number(), format!("this `{key}` replaces the one above"));
        }

        if key.is_empty() || entry.is_color_name(&key) {
            match (section.as_str(), content(&line)) {
                ("rows", Some(text)) => entry.rows.push(&file, text)?,
                ("columns", Some(text)) => entry.columns.push(&file, text)?,
                (_, Some(text)) if text.contains(char::is_numeric) => {
                    let note = "this is in neither `rows` nor `columns`, and is not read";
                    file.note_at(file.number(), note);
                }
                _ => {}
            }
            continue;
        }
        let here = (file.number(), value.to_owned());
        let is_color = matches!(key.as_str(), "color" | "colour");
        if entry.is_whole() && !KEYS.contains(&key.as_str()) && (is_color || is_known(&key)) {
            entry.loose.get_or_insert(here.0);
        }
        match key.as_str() {
            "rows" => entry.rows = Section::at(here.0),
            "columns" => entry.columns = Section::at(here.0),
            _ if is_color && entry.colors.len() < 256 => entry.colors.push(here.clone()),
            _ => {}
        }
        if is_known(&key) {
            entry.start = if entry.values.is_empty() { here.0 } else { entry.start };
            entry.values.insert(key.clone(), here);
        } else if !is_color && (!entry.values.is_empty() || setting(value).parse::<f64>().is_ok()) {
            // Other words above a puzzle are its title.
            file.note_at(here.0, format!("the key `{}` is not read", excerpt(&key)));
        }
        section = key;
    }
    if !entry.values.is_empty() {
        _ = found(entry.sheet(&file));
    }
    Ok(())
}
